//! `cargo xtask`: the development tasks that need more than `cargo test`.

mod bench;
mod e2e;
mod pictures;
mod shell;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check the product against real programs and the outside files in TILEWRIGHT_CORPUS
    E2e(e2e::E2e),
    /// Measure every speed target, as ratios within one run
    Bench(bench::Bench),
    /// Draw the manual's pictures again
    Pictures,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::E2e(task) => task.run(),
        Task::Bench(task) => task.run(),
        Task::Pictures => pictures::draw(),
    }
}
