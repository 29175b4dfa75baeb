//! A virtual X server, for programs that need a window.

use std::{
    ffi::OsStr,
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
};

use anyhow::{Context, Result, ensure};

/// A process that ends when this is dropped.
pub(crate) struct Running(pub(crate) Child);

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended already.
        _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The server picks a free display itself, so checks can run side by side.
pub(crate) struct Screen {
    _server: Running,
    display: String,
}

impl Screen {
    pub(crate) fn start() -> Result<Self> {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -noreset -nolisten tcp -screen 0 1440x900x24".split(' '));
        let server = server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Running(server.context("Xvfb could not be started; is it installed?")?);
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().context("Xvfb has no output")?)
            .read_line(&mut number)?;
        ensure!(!number.is_empty(), "Xvfb stopped before it had a display");
        Ok(Self { _server: server, display: format!(":{}", number.trim()) })
    }

    pub(crate) fn display(&self) -> &str {
        &self.display
    }

    /// Has `program` open its windows here.
    pub(crate) fn show<'c>(&self, program: &'c mut Command) -> &'c mut Command {
        program.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY")
    }

    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        self.show(&mut command);
        command
    }
}
