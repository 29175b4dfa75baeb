//! Results go out whole or not at all, never over an input, and over other work only with a copy.

use std::{
    fmt, fs,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
    process,
    sync::{Mutex, MutexGuard, Once, PoisonError},
};

use anyhow::{Result, anyhow, bail};
use tilewright_art::Image;
use tilewright_project::disk::{Disk, Draft, Sealed, is_sealed, project_naming};

use crate::report;

/// The temporary file to remove if we are interrupted. An interrupt waits while this is locked.
static UNFINISHED: Mutex<Option<PathBuf>> = Mutex::new(None);

/// The other end of the pipe has all that it wants, as with `| head`. That is no fault.
#[derive(Debug)]
pub(crate) struct ReaderLeft;

impl fmt::Display for ReaderLeft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the pipe was closed")
    }
}

pub(crate) fn is_stdout(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call `path` in a message.
pub(crate) fn name(path: &Path) -> String {
    if is_stdout(path) { "standard output".to_owned() } else { path.display().to_string() }
}

/// Writes to `path`, or for `-` to standard output. `disk` knows the inputs.
pub(crate) fn write(
    path: &Path,
    disk: &Disk,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    if disk.is_input(path) {
        bail!("{} is one of the inputs, and would be lost; give another name after -o", name(path));
    }
    if let Some(project) = project_naming(path).filter(|_| !is_stdout(path)) {
        let (name, project) = (name(path), project.display());
        bail!(
            "{name} belongs to the project {project}, and would be lost; give another name after -o"
        );
    }
    let written = if is_stdout(path) {
        let mut out = BufWriter::new(io::stdout().lock());
        content(&mut out).and_then(|()| out.flush())
    } else {
        draft(path).and_then(|draft| {
            let mut out = BufWriter::new(draft);
            content(&mut out)?;
            let mut draft = out.into_inner()?;
            if !is_sealed(path) {
                draft.keep_copy();
            }
            let _finishing = hold_interrupts();
            draft.finish().map(|copy| copy.iter().for_each(report::say))
        })
    };
    written.map_err(|error| cannot_write(path, &error))
}

/// As [`write`], where the content is a PNG.
pub(crate) fn write_png(
    path: &Path,
    disk: &Disk,
    content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    if ["jpg", "jpeg", "gif", "bmp", "webp", "ase", "aseprite"]
        .iter()
        .any(|other| extension == *other)
    {
        bail!("{}: pictures are written as PNG; end the name in .png", name(path));
    }
    if is_stdout(path) && io::stdout().is_terminal() {
        bail!("a PNG would garble the terminal; give a file after -o, or redirect the output");
    }
    write(path, disk, |out| {
        let mut sealed = Sealed::new(out);
        content(&mut sealed).and_then(|()| sealed.finish()).map(drop)
    })
}

/// As [`write_png`], for a picture that is already in memory.
pub(crate) fn write_image(path: &Path, disk: &Disk, image: &Image) -> Result<()> {
    let png = image.to_png()?;
    write_png(path, disk, |out| out.write_all(&png))
}

pub(crate) fn print(text: impl fmt::Display) -> Result<()> {
    write(Path::new("-"), &Disk::new(), |out| write!(out, "{text}"))
}

/// Starts a file that Ctrl-C will not leave lying about.
fn draft(path: &Path) -> io::Result<Draft> {
    let mut unfinished = hold_interrupts();
    let draft = Draft::new(path)?;
    *unfinished = draft.temporary_path().map(Path::to_owned);
    Ok(draft)
}

/// Ctrl-C waits until the result is dropped.
pub(crate) fn hold_interrupts() -> MutexGuard<'static, Option<PathBuf>> {
    static HANDLER: Once = Once::new();
    let lock = || UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner);
    HANDLER.call_once(|| {
        // Without the handler an interrupt only leaves a hidden temporary file behind.
        let _ = ctrlc::try_set_handler(move || {
            let unfinished = lock();
            unfinished.iter().for_each(|path| _ = fs::remove_file(path));
            process::exit(130);
        });
    });
    lock()
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> anyhow::Error {
    let way_out = match error.kind() {
        io::ErrorKind::BrokenPipe => return anyhow!(ReaderLeft),
        // Our own errors, which bring their own way out.
        io::ErrorKind::Other => return anyhow!("{} was not written: {error}", name(path)),
        io::ErrorKind::ResourceBusy => "close it there and try again",
        io::ErrorKind::NotFound => "make its folder first",
        io::ErrorKind::IsADirectory => "give the name of a file",
        io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => {
            "free some space and try again"
        }
        io::ErrorKind::OutOfMemory => "try a smaller map or region",
        _ => "choose a place that you may write to",
    };
    anyhow!("{} cannot be written: {error}; {way_out}", name(path))
}
