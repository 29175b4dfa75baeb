//! The desktop program under Xvfb.

use std::{
    env, fs,
    path::{Path, PathBuf},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use tilewright_art::Image;

use super::{Expected, SESSION, screenshots, xdnd};
use crate::{
    screen::{Running, Screen},
    shell::{Run, build, target},
};

pub(super) fn check(expected: &Expected) -> Result<()> {
    build("tilewright-studio", "--bin tilewright-studio")?;
    let screen = Screen::start()?;
    let folder = expected.scratch.join("desktop");
    fs::create_dir(&folder)?;
    let kept = || fs::read(folder.join("state/unsaved-1.zip")).unwrap_or_default();

    let window = Window::open(&screen, &folder)?;
    window.stroke(SESSION.wall)?;
    window.stroke(SESSION.undone)?;
    window.keys("ctrl+z")?;
    xdnd::drop_file(screen.display(), window.id, &expected.sheet)?;
    wait_for("the sheet to be taken in", || {
        Ok(kept().windows(9).any(|name| name == b"brick.png"))
    })?;
    let before = kept();
    window.stroke(SESSION.brick)?;
    window.shows(expected, &expected.project)?;
    wait_for("the last stroke to be kept", || Ok(kept() != before))?;
    drop(window);

    let mut window = Window::open(&screen, &folder)?;
    window.shows(expected, &expected.project).context("after a crash")?;
    let saved = folder.join("my-tiles");
    for (keys, made) in
        [("ctrl+s", "tilewright.toml"), ("ctrl+e", "export/tiled/tilewright-manifest.json")]
    {
        window.keys(keys)?;
        window.keys("Return")?;
        wait_for(made, || Ok(saved.join(made).exists()))?;
    }
    expected.check_export(&saved.join("export/tiled"), &saved)?;

    // Another program saves the sheet, by renaming as careful ones do.
    let mut sheet = Image::from_png(&fs::read(&expected.sheet)?)?;
    sheet.pixels_mut().iter_mut().for_each(|pixel| pixel.swap(0, 2));
    fs::write(saved.join("brick.new"), sheet.to_png()?)?;
    fs::rename(saved.join("brick.new"), saved.join("brick.png"))?;
    window.shows(expected, &saved).context("after the sheet was saved elsewhere")?;

    window.keys("ctrl+q")?;
    wait_for("the window to close", || Ok(window.process.0.try_wait()?.is_some()))?;
    ensure!(
        window.process.0.wait()?.success() && kept().is_empty(),
        "the studio did not close cleanly"
    );
    println!(
        "  window: painted, undid, took a drop, survived a kill, exported and followed a save"
    );
    Ok(())
}

fn wait_for(what: &str, mut is_done: impl FnMut() -> Result<bool>) -> Result<()> {
    let start = Instant::now();
    while !is_done()? {
        ensure!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(200));
    }
    Ok(())
}

struct Window<'s> {
    process: Running,
    screen: &'s Screen,
    id: u32,
    screenshot: PathBuf,
}

impl<'s> Window<'s> {
    fn open(screen: &'s Screen, folder: &Path) -> Result<Self> {
        let program =
            target().join("debug/tilewright-studio").with_extension(env::consts::EXE_EXTENSION);
        let mut studio = screen.command(program);
        studio.current_dir(folder).env("TILEWRIGHT_STUDIO_STATE", folder.join("state"));
        studio.env("WINIT_X11_SCALE_FACTOR", "1");
        let (process, screenshot) =
            (Running(studio.spawn()?), screenshots()?.join("studio-window.png"));
        let mut window = Self { process, screen, id: 0, screenshot };
        window.xdotool("version")?;
        wait_for("the window to open", || {
            ensure!(window.process.0.try_wait()?.is_none(), "the studio stopped");
            // It has this title once it has drawn a frame.
            let found = window.xdotool("search --onlyvisible --name Untitled").unwrap_or_default();
            Ok(found.trim().parse().map(|id| window.id = id).is_ok())
        })?;
        window.xdotool(&format!("windowfocus --sync {}", window.id))?;
        Ok(window)
    }

    fn xdotool(&self, arguments: &str) -> Result<String> {
        self.screen.command("xdotool").args(arguments.split(' ')).read()
    }

    fn move_to(&self, (x, y): (i32, i32)) -> String {
        format!("mousemove --window {} {x} {y}", self.id)
    }

    fn stroke(&self, [from, to]: [(i32, i32); 2]) -> Result<()> {
        let steps =
            format!("{} mousedown 1 {} mouseup 1 sleep 0.3", self.move_to(from), self.move_to(to));
        self.xdotool(&steps).map(drop)
    }

    fn keys(&self, keys: &str) -> Result<()> {
        self.xdotool(&format!("key {keys} sleep 1")).map(drop)
    }

    fn shows(&self, expected: &Expected, project: &Path) -> Result<()> {
        self.xdotool(&self.move_to(SESSION.rest))?;
        wait_for(
            &format!("{} to show the command line's picture", self.screenshot.display()),
            || {
                let mut import = self.screen.command("import");
                import.args(["-window", &self.id.to_string()]);
                import.arg(&self.screenshot).read()?;
                expected.is_on_screen(project, &self.screenshot)
            },
        )
    }
}
