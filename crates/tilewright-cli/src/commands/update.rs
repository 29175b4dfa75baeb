use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgGroup, Args};
use tilewright::Edges;
use tilewright_project::{
    Error, Loader,
    disk::Disk,
    update::{UpdatedLayer, Updater},
};

use crate::{
    args::{ArtFlags, parse},
    output, report, watch,
};

const EXAMPLES: &str = "\
Examples:
  tilewright update level.tmx                Mend the borders of what you painted or erased
  tilewright update levels/*.tscn --check    Only say what would change; exits with 1 if anything would
  tilewright update world.ldtk --watch       Again at every save
  tilewright update level.tmx --sheet a.png  Draw its terrains anew with other art

Only tile data changes: every other byte stays. The earlier file is kept in .tilewright/ beside it.";

/// Mend the tiles inside your own Tiled, LDtk or Godot files
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("other_art").args(["project", "sheets"]).multiple(true))]
pub(crate) struct Update {
    /// Tiled maps or worlds, LDtk projects or Godot 4 scenes
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,

    /// Only this layer, or group of layers
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,

    /// What lies beyond a finite map: empty, extend or wrap [default: what faces out of it stays]
    #[arg(long, value_name = "X[,Y]", value_parser = parse::edges)]
    edge: Option<Edges>,

    /// Apply the rule to every marked cell, those placed by hand too
    #[arg(long)]
    all: bool,

    /// Write nothing, list what would change, and exit with 1 if anything would
    #[arg(long)]
    check: bool,

    /// Update again whenever one of the files, or a tile set, is saved
    #[arg(long)]
    watch: bool,

    /// List each layer's changed cells on standard output, as a line of JSON
    #[arg(long)]
    json: bool,

    /// Bring this project's art in, for the terrains or IntGrid values that it names
    #[arg(long, value_name = "FILE")]
    project: Option<String>,

    /// Deals the variants of that art anew
    #[arg(long, value_name = "N", requires = "other_art")]
    seed: Option<u64>,

    /// Give every tile of that art collision
    #[arg(long, requires = "other_art")]
    solid: bool,

    #[command(flatten)]
    art: ArtFlags,
}

/// What one run over the files came to.
#[derive(Default)]
struct Tally {
    has_changes: bool,
    failures: usize,
}

impl Update {
    pub(crate) fn run(&self) -> Result<ExitCode> {
        let (mut tally, mut is_first) = (Tally::default(), true);
        watch::run(self.watch, |disk| {
            tally = Tally::default();
            for file in &self.files {
                if let Err(error) = self.update(file, disk, is_first, &mut tally) {
                    tally.failures += usize::from(report::failure(&error) == ExitCode::FAILURE);
                }
            }
            is_first = false;
            Ok(())
        })?;
        let has_failed = tally.failures > 0 || self.check && tally.has_changes;
        Ok(if has_failed { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    fn update(&self, file: &str, disk: &mut Disk, is_first: bool, tally: &mut Tally) -> Result<()> {
        let mut updater = Updater::new().all(self.all);
        updater = self.layer.iter().fold(updater, Updater::layer);
        updater = self.edge.into_iter().fold(updater, Updater::edges);
        let update = if self.project.is_some() || self.art.has_sheets() {
            let mut loader =
                self.project.iter().fold(Loader::new().solid(self.solid), Loader::project);
            loader = self.edge.into_iter().fold(loader, Loader::edges);
            loader = self.seed.into_iter().fold(loader, Loader::seed);
            self.art.add_to(loader, disk)?.update(&updater, file, disk)?
        } else {
            updater.update(file, disk).map_err(Error::from)?
        };
        for failure in update.failures() {
            report::failure(&Error::from(failure.clone()).into());
            tally.failures += 1;
        }
        let has_changes = update.files().len() > 0;
        tally.has_changes |= has_changes;
        // Our own save wakes the watch too, and there is then nothing to say.
        if !has_changes && !is_first {
            return Ok(());
        }

        let writing = output::hold_interrupts();
        let copies = disk.replace(update.files().filter(|_| !self.check))?;
        drop(writing);
        update.warnings().iter().for_each(report::advise);
        update.layers().iter().try_for_each(|layer| self.summarise(layer))?;
        let is_told =
            |path| update.layers().iter().any(|it| it.file == path && !it.changed.is_empty());
        let mut others = update.files().map(|(path, _)| path).filter(|path| !is_told(*path));
        others.try_for_each(|path| self.mention(path))?;
        copies.iter().for_each(report::say);
        Ok(())
    }

    /// Tells of a file that changes in something other than its cells.
    fn mention(&self, path: &str) -> Result<()> {
        if self.check && !self.json {
            return output::print(format_args!("{path} would be written\n"));
        }
        report::say(format_args!("{path} {} written", if self.check { "would be" } else { "is" }));
        Ok(())
    }

    fn summarise(&self, UpdatedLayer { file, name, changed, .. }: &UpdatedLayer) -> Result<()> {
        let cells = if changed.len() == 1 { "cell" } else { "cells" };
        let layer = format!("{file}, layer {name:?}: {} {cells}", changed.len());
        if self.json {
            let line = serde_json::json!({ "file": file, "layer": name, "changed": changed });
            output::print(format_args!("{line}\n"))
        } else if self.check && !changed.is_empty() {
            let places = Vec::from_iter(changed.iter().take(10).map(|(x, y)| format!("{x},{y}")));
            let more = if changed.len() > places.len() { " and more" } else { "" };
            output::print(format_args!("{layer} would change, at {}{more}\n", places.join("  ")))
        } else {
            report::say(format_args!(
                "{layer} {}",
                if self.check { "would change" } else { "changed" }
            ));
            Ok(())
        }
    }
}
