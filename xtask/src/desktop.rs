//! A program in a real window on a virtual X server, driven by xdotool.

use std::{
    process::Command,
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use tilewright_art::Image;

use crate::{
    screen::{Running, Screen},
    shell::Run,
};

const PATIENCE: Duration = Duration::from_secs(90);

pub(crate) struct Window {
    program: Running,
    screen: Screen,
    id: String,
}

impl Window {
    /// Starts `program` on a screen of its own, and waits for a window with this title.
    pub(crate) fn open(program: &mut Command, title: &str) -> Result<Self> {
        let screen = Screen::start()?;
        let program = Running(screen.show(program).spawn()?);
        let mut window = Self { program, screen, id: String::new() };
        window.screen.command("xdotool").arg("version").read()?;
        window.id = window.wait_for(&format!("a window called {title:?}"), |window| {
            let mut search = window.screen.command("xdotool");
            let found = search.args(["search", "--onlyvisible", "--name", title]).read();
            Ok(found.ok().and_then(|ids| Some(ids.lines().next()?.to_owned())))
        })?;
        Ok(window)
    }

    /// Points at a pixel of the window, then gives xdotool `actions`, such as `click 1`.
    pub(crate) fn act(&self, (x, y): (u32, u32), actions: &str) -> Result<()> {
        let script = format!("mousemove --window {} {x} {y} sleep 0.2 {actions}", self.id);
        self.screen.command("xdotool").args(script.split_whitespace()).run()
    }

    /// The first screenshot that `is_right` accepts.
    pub(crate) fn shows(
        &mut self,
        what: &str,
        mut is_right: impl FnMut(&Image) -> bool,
    ) -> Result<Image> {
        self.wait_for(what, |window| {
            let png = window
                .screen
                .command("import")
                .args(["-window", &window.id, "png:-"])
                .read_bytes()?;
            Ok(Some(Image::from_png(&png)?).filter(&mut is_right))
        })
    }

    fn wait_for<T>(
        &mut self,
        what: &str,
        mut look: impl FnMut(&Self) -> Result<Option<T>>,
    ) -> Result<T> {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(status) = self.program.0.try_wait()? {
                bail!("the program ended with {status} before it showed {what}");
            }
            if let Some(found) = look(self)? {
                return Ok(found);
            }
            thread::sleep(Duration::from_millis(100));
        }
        bail!("the program did not show {what} within {PATIENCE:?}")
    }
}
