//! Exports for Godot 4, loaded, repainted and drawn by the engine. It takes seconds to start, so
//! each launch gets many exports at once, in a [`Gallery`].

use std::{ffi::OsStr, fs, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

use super::{cases::Case, gallery::Gallery, picture};
use crate::{
    screen::Screen,
    shell::{Run, corpus, godot4},
};

/// The engine's solver takes a tenth of a millisecond a cell.
const MOST_REPAINTED: u32 = 256 * 256;

pub(super) fn check(cases: &[Case], scratch: &Path) -> Result<()> {
    let can_repaint = |case: &&Case| {
        let (width, height) = case.frames[0].size();
        !case.is_beyond_brushes && width / case.tile.0 * (height / case.tile.1) <= MOST_REPAINTED
    };
    // The oracle goes over a picture pixel by pixel if any is translucent, so large ones go apart.
    let (real, generated): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.frames.len() == 1);
    let repainted = real.iter().copied().filter(can_repaint);
    let later = generated.iter().chain(real.iter().filter(|case| !can_repaint(case))).copied();
    let launches = [
        ("real", Vec::from_iter(repainted), Launch::Repaint),
        ("first", Vec::from_iter(generated.iter().copied().filter(can_repaint)), Launch::Repaint),
        ("later", Vec::from_iter(later), Launch::Animate),
    ];
    crate::e2e::all(
        launches.map(|(name, cases, launch)| {
            launch.check(&cases, &scratch.join(format!("godot4-{name}")))
        }),
    )
}

#[derive(Clone, Copy)]
enum Launch {
    /// The engine's brush paints every terrain again, and the first frame is drawn.
    Repaint,
    /// Each animation is drawn as it stands after [`Case::LATER`].
    Animate,
}

impl Launch {
    fn check(self, cases: &[&Case], folder: &Path) -> Result<()> {
        let exports =
            cases.iter().map(|case| (case.folder.join("godot4"), (0, 0), case.frames[0].size()));
        let gallery = Gallery::new(folder, exports)?;
        let (drawn, (width, height)) = (folder.with_extension("png"), gallery.size);
        let mut oracle = Command::new("python3");
        oracle.arg("-B").arg(corpus("oracles/godot4-check-export")?);
        oracle.arg(folder.join(Gallery::FOLDER)).arg("--root").arg(folder);
        if let Self::Animate = self {
            oracle.args(["--no-repaint", "--time", &Case::LATER.to_string()]);
        }
        oracle.args(["--size", &format!("{width}x{height}"), "--picture"]).arg(&drawn).read()?;

        let drawn = picture::load(&drawn)?;
        crate::e2e::all(cases.iter().zip(gallery.places).map(|(case, at)| {
            let wanted = match self {
                Self::Repaint => &case.frames[0],
                Self::Animate => case.later_frame(),
            };
            picture::expect_pixels(&drawn, at, wanted, case.tolerance).context(case.name)
        }))
    }
}

/// Imports the project at `root`, and runs `script` in a window. Gives what it prints, and the
/// engine's errors and warnings.
pub(super) fn run_script(
    root: &Path,
    script: &str,
    arguments: impl IntoIterator<Item: AsRef<OsStr>>,
) -> Result<(String, Vec<String>)> {
    const FLAGS: &str = "--rendering-driver opengl3 --audio-driver Dummy --resolution 64x64 \
                         --quit-after 99 --script check.gd --";
    fs::write(root.join("check.gd"), script)?;
    Command::new(godot4()).current_dir(root).args(["--headless", "--import"]).read()?;
    let screen = Screen::start()?;
    let mut engine = screen.command(godot4());
    let output = engine.current_dir(root).args(FLAGS.split(' ')).args(arguments).output()?;
    let [report, messages] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    ensure!(
        output.status.success(),
        "{engine:?} ended with {}:\n{report}{messages}",
        output.status
    );
    // A bare system has no certificates, and a virtual display no V-Sync.
    let is_complaint = |line: &&str| {
        ["ERROR:", "WARNING:"].iter().any(|word| line.contains(word))
            && !["X509", "V-Sync"].iter().any(|word| line.contains(word))
    };
    Ok((report.into_owned(), messages.lines().filter(is_complaint).map(Into::into).collect()))
}
