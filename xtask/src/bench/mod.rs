//! Speed and memory, each as a ratio of two things measured in the same run.

mod addon;
mod bindings;
mod commands;
mod edits;
mod export;
mod ldtk;
mod maps;
mod packs;
mod painter;
mod peers;
mod report;
mod rules;
mod sheets;
mod solver;
mod studio;
mod timing;
mod update;

use std::{env, fs, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};
use clap::{Args, builder::PossibleValuesParser};
use tempfile::TempDir;

use self::report::Row;
use crate::shell::{Run, cargo};

type Measure = fn() -> Result<Vec<Row>>;

const GROUPS: &[(&str, Measure)] = &[
    ("painter", painter::rows),
    ("solver", solver::rows),
    ("edits", edits::rows),
    ("rules", rules::rows),
    ("bindings", bindings::rows),
    ("addon", addon::rows),
    ("sheets", sheets::rows),
    ("packs", packs::rows),
    ("render", commands::render_rows),
    ("isometric", commands::isometric_rows),
    ("csv", commands::csv_rows),
    ("export", export::rows),
    ("update", update::rows),
    ("scaling", commands::scaling_rows),
    ("studio", studio::rows),
    ("ldtk", ldtk::rows),
];

#[derive(Args)]
pub(crate) struct Bench {
    /// Which groups to run [default: all but `ldtk`, which needs TILEWRIGHT_CORPUS]
    #[arg(value_name = "GROUP", value_parser = PossibleValuesParser::new(GROUPS.iter().map(|group| group.0)))]
    groups: Vec<String>,

    /// Race other Rust crates and an LDtk interpreter too; needs TILEWRIGHT_CORPUS
    #[arg(long)]
    peers: bool,

    /// Print a list of objects in place of the table
    #[arg(long)]
    json: bool,

    /// Draw the headline figures as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

impl Bench {
    pub(crate) fn run(&self) -> Result<()> {
        if cfg!(debug_assertions) {
            let status = cargo("run --quiet --release --package xtask --")
                .args(env::args_os().skip(1))
                .status()?;
            ensure!(status.success(), "the benchmarks failed");
            return Ok(());
        }
        let is_chosen = |name| match self.groups.is_empty() {
            true => name != "ldtk" || self.peers,
            false => self.groups.iter().any(|group| group == name),
        };
        let mut rows = Vec::new();
        let peers: Option<(_, Measure)> = self.peers.then_some(("peers", peers::rows));
        for (name, measure) in GROUPS.iter().filter(|group| is_chosen(group.0)).chain(&peers) {
            eprintln!("measuring {name}");
            rows.extend(measure().with_context(|| format!("measuring {name}"))?);
        }
        if self.json {
            println!("{}", serde_json::to_string_pretty(&rows)?);
        } else {
            print!("{}", report::tables(&rows));
        }
        if let Some(path) = &self.chart {
            fs::write(path, report::chart(&rows))
                .with_context(|| format!("writing {}", path.display()))?;
        }
        let missed = Vec::from_iter(rows.iter().filter_map(Row::missed));
        ensure!(missed.is_empty(), "these targets were missed:\n{}", missed.join("\n"));
        Ok(())
    }
}

/// A folder in memory, so that what is measured is the programs and not the disk.
fn scratch() -> Result<TempDir> {
    Ok(TempDir::new_in("/dev/shm").or_else(|_| TempDir::new())?)
}

/// Runs `command` once now, so that a fault is an error, and then whenever it is called.
fn job(mut command: Command) -> Result<impl FnMut()> {
    command.read()?;
    Ok(move || drop(command.read().expect("it ran a moment ago")))
}
