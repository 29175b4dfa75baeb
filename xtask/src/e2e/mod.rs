//! Checks that need real programs or outside files.

mod addon;
mod bindings;
mod corpus;
mod engines;
mod promises;
mod studio;

use anyhow::{Context, Result, ensure};
use clap::{Args, builder::PossibleValuesParser};

type Check = fn() -> Result<()>;

const PARTS: &[(&str, Check)] = &[
    ("corpus", corpus::check),
    ("engines", engines::check),
    ("exports", engines::check_exports),
    ("grids", engines::check_grids),
    ("addon", addon::check),
    ("studio", studio::check),
    ("bindings", bindings::check),
    ("promises", promises::check),
];

#[derive(Args)]
pub(crate) struct E2e {
    /// Which parts to run [default: all]
    #[arg(value_name = "PART", value_parser = PossibleValuesParser::new(PARTS.iter().map(|part| part.0)))]
    parts: Vec<String>,
}

impl E2e {
    pub(crate) fn run(&self) -> Result<()> {
        let is_chosen = |name| self.parts.is_empty() || self.parts.iter().any(|part| part == name);
        all(PARTS.iter().filter(|part| is_chosen(part.0)).map(|(name, check)| {
            println!("e2e {name}");
            check().with_context(|| format!("e2e {name} failed"))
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
