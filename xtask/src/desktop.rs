//! A program in a real window on a virtual X server, driven by xdotool.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail, ensure};
use tilewright_art::Image;

use crate::shell::Run;

const PATIENCE: Duration = Duration::from_secs(90);

/// A process that ends when this is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub(crate) struct Window {
    program: Running,
    _server: Running,
    display: String,
    id: String,
}

impl Window {
    /// Starts `program` on a screen of its own, and waits for a window with this title.
    pub(crate) fn open(program: &mut Command, title: &str) -> Result<Self> {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1440x900x24".split(' '));
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.context("Xvfb could not be started; is it installed?")?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().context("Xvfb has no output")?)
            .read_line(&mut number)?;
        ensure!(!number.is_empty(), "Xvfb stopped before it had a display");

        let display = format!(":{}", number.trim());
        let program =
            Running(program.env("DISPLAY", &display).env_remove("WAYLAND_DISPLAY").spawn()?);
        let mut window = Self { program, _server: server, display, id: String::new() };
        window.command("xdotool").arg("version").read()?;
        window.id = window.wait_for(&format!("a window called {title:?}"), |window| {
            let mut search = window.command("xdotool");
            let found = search.args(["search", "--onlyvisible", "--name", title]).read();
            Ok(found.ok().and_then(|ids| Some(ids.lines().next()?.to_owned())))
        })?;
        Ok(window)
    }

    /// Points at a pixel of the window, then gives xdotool `actions`, such as `click 1`.
    pub(crate) fn act(&self, (x, y): (u32, u32), actions: &str) -> Result<()> {
        let script = format!("mousemove --window {} {x} {y} sleep 0.2 {actions}", self.id);
        self.command("xdotool").args(script.split_whitespace()).run()
    }

    /// The first screenshot that `is_right` accepts.
    pub(crate) fn shows(
        &mut self,
        what: &str,
        mut is_right: impl FnMut(&Image) -> bool,
    ) -> Result<Image> {
        self.wait_for(what, |window| {
            let png =
                window.command("import").args(["-window", &window.id, "png:-"]).read_bytes()?;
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

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display);
        command
    }
}
