//! Everything said on standard error. None of it panics if nobody is listening.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressStyle};
use tilewright::advice::{Flags, Message, Value, Wording};
use tilewright_art::{Sheet, SheetOptions, Warning};
use tilewright_project::{Keys, Level};

pub(crate) fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

pub(crate) fn warn(message: impl Display) {
    say(format_args!("warning: {message}"));
}

pub(crate) fn advise(message: &Message) {
    warn(message.worded(&Flags));
}

pub(crate) fn sheet_warnings(warnings: &[Warning]) {
    warnings.iter().for_each(|warning| advise(&warning.message()));
}

/// Warns of any sheet flags, where the art is a tile set.
pub(crate) fn unused_on_tile_set(options: &SheetOptions) {
    if *options != SheetOptions::default() {
        warn("a tile set says where its tiles lie, so the sheet flags have no effect");
    }
}

/// The level's warnings, then one line: what was done, and all that was worked out on the way.
pub(crate) fn summary(done: impl Display, level: &Level) {
    remarks(done, level.warning_messages(), level.note_messages());
}

/// The same, from its parts.
pub(crate) fn remarks(done: impl Display, warnings: &[Message], notes: &[Message]) {
    warnings.iter().for_each(advise);
    let notes = notes.iter().map(|note| format!("; {}", note.worded(&Flags)));
    say(format_args!("{done}{}", notes.collect::<String>()));
}

/// The same for a sheet.
pub(crate) fn sheet_summary(done: impl Display, sheet: &Sheet) {
    sheet_warnings(sheet.warnings());
    let notes = sheet.notes().iter().map(|note| format!("; {}", note.message().worded(&Flags)));
    say(format_args!("{done}{}", notes.collect::<String>()));
}

pub(crate) fn failure(error: &anyhow::Error) -> ExitCode {
    if error.is::<crate::output::ReaderLeft>() {
        return ExitCode::SUCCESS;
    }
    say(format_args!("error: {}", Vec::from_iter(error.chain().map(worded)).join(": ")));
    if let Some(excerpt) = error.downcast_ref().and_then(tilewright_project::Error::excerpt) {
        say(excerpt);
    }
    ExitCode::FAILURE
}

/// An error, with its advice as flags. What the project file caused is mended with its keys.
pub(crate) fn worded(error: &(dyn std::error::Error + 'static)) -> String {
    let keys =
        |setting, value: Option<&Value>| Keys.word(setting, value).or(Flags.word(setting, value));
    if let Some(error) = error.downcast_ref::<tilewright_project::Error>() {
        error.message().worded(if error.is_in_project_file() { &keys } else { &Flags })
    } else if let Some(error) = error.downcast_ref::<tilewright_art::Error>() {
        error.message().worded(&Flags)
    } else {
        error.to_string()
    }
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
