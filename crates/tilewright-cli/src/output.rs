//! Results go out whole or not at all, and never over an input.

use std::{
    fmt, fs,
    io::{self, BufWriter, IsTerminal, Write},
    path::{Path, PathBuf},
    process,
    sync::{Mutex, Once},
};

use anyhow::{Result, anyhow, bail};
use tilewright_art::Image;
use tilewright_project::disk::{Disk, Draft};

/// Temporary files to remove if we are interrupted.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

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
    let written = if is_stdout(path) {
        let mut out = BufWriter::new(io::stdout().lock());
        content(&mut out).and_then(|()| out.flush())
    } else {
        draft(path).and_then(|draft| {
            let mut out = BufWriter::new(draft);
            content(&mut out)?;
            out.into_inner()?.commit()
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
    write(path, disk, content)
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
pub(crate) fn draft(path: &Path) -> io::Result<Draft> {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without the handler an interrupt only leaves a hidden temporary file behind.
        let _ = ctrlc::try_set_handler(|| {
            let unfinished = UNFINISHED.lock();
            for path in unfinished.iter().flat_map(|paths| paths.iter()) {
                let _ = fs::remove_file(path);
            }
            process::exit(130);
        });
    });
    let unfinished = UNFINISHED.lock();
    let draft = Draft::new(path)?;
    if let Ok(mut unfinished) = unfinished {
        unfinished.retain(|earlier| earlier.exists());
        unfinished.extend(draft.temporary_path().map(Path::to_owned));
    }
    Ok(draft)
}

pub(crate) fn cannot_write(path: &Path, error: &io::Error) -> anyhow::Error {
    let way_out = match error.kind() {
        io::ErrorKind::BrokenPipe => return anyhow!(ReaderLeft),
        // Our own errors, which bring their own way out.
        io::ErrorKind::Other => return anyhow!("{} was not written: {error}", name(path)),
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
