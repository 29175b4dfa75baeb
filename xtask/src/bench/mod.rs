//! Speed and memory, each as a ratio of two things measured in the same run.

mod bindings;
mod commands;
mod edits;
mod export;
mod ldtk;
mod maps;
mod packs;
mod peers;
mod rules;
mod sheets;
mod solver;
mod studio;
mod timing;
mod update;

use std::env;

use anyhow::{Context, Result, ensure};
use clap::{Args, builder::PossibleValuesParser};
use serde::Serialize;

use crate::shell::cargo;

type Measure = fn() -> Result<Vec<Row>>;

const GROUPS: &[(&str, Measure)] = &[
    ("solver", solver::rows),
    ("edits", edits::rows),
    ("rules", rules::rows),
    ("bindings", bindings::rows),
    ("sheets", sheets::rows),
    ("packs", packs::rows),
    ("render", commands::render_rows),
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

    /// Race Godot 3, other Rust crates and an LDtk interpreter too; needs TILEWRIGHT_CORPUS
    #[arg(long)]
    peers: bool,

    /// Print a list of objects in place of the table
    #[arg(long)]
    json: bool,
}

/// One measured ratio and its target.
#[derive(Serialize)]
pub(crate) struct Row {
    name: String,
    ratio: f64,
    target: f64,
    /// Which side of the target is good: "at least" or "at most".
    bound: &'static str,
    met: bool,
}

impl Row {
    pub(crate) fn at_least(name: impl Into<String>, ratio: f64, target: f64) -> Self {
        Self { name: name.into(), ratio, target, bound: "at least", met: ratio >= target }
    }

    pub(crate) fn at_most(name: impl Into<String>, ratio: f64, target: f64) -> Self {
        Self { name: name.into(), ratio, target, bound: "at most", met: ratio <= target }
    }
}

impl Bench {
    pub(crate) fn run(&self) -> Result<()> {
        if cfg!(debug_assertions) {
            let status = cargo("run --quiet --release --package xtask --")
                .args(env::args_os().skip(1))
                .status()?;
            ensure!(status.success(), "the benchmarks did not finish");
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
            println!("| Measure | Ratio | Target | Met |\n|---|--:|---|---|");
            for Row { name, ratio, target, bound, met } in rows {
                let decimals = if ratio < 10.0 { 2 } else { 0 };
                println!(
                    "| {name} | {ratio:.decimals$} | {bound} {target} | {} |",
                    if met { "yes" } else { "**no**" }
                );
            }
        }
        Ok(())
    }
}
