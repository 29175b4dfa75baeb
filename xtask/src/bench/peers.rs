//! Our rules and solver against other people's crates, which `peers/` builds and checks.

use anyhow::{Result, bail};

use super::Row;
use crate::shell::{Run, cargo};

pub(super) fn rows() -> Result<Vec<Row>> {
    let report = cargo("run --quiet --release --manifest-path peers/Cargo.toml").read()?;
    report.lines().map(row).collect()
}

fn row(line: &str) -> Result<Row> {
    let [peer, kind, ratio] = line.split(' ').collect::<Vec<_>>()[..] else {
        bail!("the peers print a name, a kind of map and a ratio, not {line:?}");
    };
    let is_rules = peer == "micro_autotile";
    let (job, target) = if is_rules { ("47 rules on", 200.0) } else { ("solve", 50.0) };
    let name = format!("{job} 1024², {kind}: speed over `{peer}`");
    let label = (is_rules && kind == "cave").then_some("Pattern rules, over micro_autotile");
    Ok(Row::at_least(name, ratio.parse()?, target).headline(label))
}
