//! Checks that need real programs or outside files.

mod addon;
mod bindings;
mod corpus;
mod dice;
mod engines;
mod promises;
mod studio;

use std::{panic, thread, time::Instant};

use anyhow::{Context, Result, ensure};
use clap::{Args, builder::PossibleValuesParser};

type Check = fn() -> Result<()>;

/// Two lanes run side by side, as most parts keep only one core busy.
const LANES: [&[(&str, Check)]; 2] = [
    &[
        ("corpus", corpus::check),
        ("engines", engines::check),
        ("exports", engines::check_exports),
        ("grids", engines::check_grids),
        ("addon", addon::check),
        ("promises", promises::check),
    ],
    &[("studio", studio::check), ("bindings", bindings::check)],
];

#[derive(Args)]
pub(crate) struct E2e {
    /// Which parts to run [default: all]
    #[arg(value_name = "PART", value_parser = PossibleValuesParser::new(LANES.concat().into_iter().map(|part| part.0)))]
    parts: Vec<String>,
}

impl E2e {
    pub(crate) fn run(&self) -> Result<()> {
        thread::scope(|scope| {
            let lanes = LANES.map(|lane| scope.spawn(move || self.run_lane(lane)));
            all(lanes.map(|lane| lane.join().unwrap_or_else(|cause| panic::resume_unwind(cause))))
        })
    }

    fn run_lane(&self, lane: &[(&str, Check)]) -> Result<()> {
        let is_chosen = |name| self.parts.is_empty() || self.parts.iter().any(|part| part == name);
        all(lane.iter().filter(|part| is_chosen(part.0)).map(|(name, check)| {
            let (start, outcome) = (Instant::now(), check());
            let verdict = if outcome.is_ok() { "passed" } else { "FAILED" };
            println!("e2e {name} {verdict} in {} s", start.elapsed().as_secs());
            outcome.with_context(|| format!("e2e {name} failed"))
        }))
    }
}

/// Fails with every failure among `outcomes`, so that one run shows them all.
fn all(outcomes: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let failures = outcomes.into_iter().filter_map(Result::err).map(|error| format!("{error:#}"));
    let failures = Vec::from_iter(failures);
    ensure!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}
