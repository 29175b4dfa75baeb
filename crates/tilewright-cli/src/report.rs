//! Everything said on standard error. None of it panics if nobody is listening.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use tilewright_art::Sheet;
use tilewright_project::Level;

pub(crate) fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(crate) fn warn(message: impl Display) {
    say(format_args!("warning: {message}"));
}

/// The level's warnings, then one line: what was done, and all that was worked out on the way.
pub(crate) fn summary(done: impl Display, level: &Level) {
    level.warnings().iter().for_each(warn);
    let notes = level.notes().iter().flat_map(|note| ["; ", note]);
    say(format_args!("{done}{}", notes.collect::<String>()));
}

/// The same for a sheet.
pub(crate) fn sheet_summary(done: impl Display, sheet: &Sheet) {
    sheet.warnings().iter().for_each(warn);
    let notes = sheet.notes().iter().map(|note| format!("; {note}"));
    say(format_args!("{done}{}", notes.collect::<String>()));
}

pub(crate) fn failure(error: &anyhow::Error) -> ExitCode {
    if error.is::<crate::output::ReaderLeft>() {
        return ExitCode::SUCCESS;
    }
    say(format_args!("error: {error:#}"));
    if let Some(excerpt) = error.downcast_ref().and_then(tilewright_project::Error::excerpt) {
        say(excerpt);
    }
    ExitCode::FAILURE
}

/// A bar that appears once work has gone on for a moment, and only on a terminal.
pub(crate) struct Progress {
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub(crate) fn new() -> Self {
        Self { started: Instant::now(), bar: None }
    }

    pub(crate) fn update(&mut self, done: u64, total: u64) {
        if self.started.elapsed() > Duration::from_millis(300) {
            let style = || ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left");
            let new = || {
                ProgressBar::new(total)
                    .with_style(style().unwrap_or_else(|_| ProgressStyle::default_bar()))
            };
            self.bar.get_or_insert_with(new).set_position(done);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
