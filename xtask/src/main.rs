//! `cargo xtask`: the development tasks that need more than `cargo test`.

mod addon;
mod bench;
mod c;
mod desktop;
mod e2e;
mod npm;
mod pictures;
mod screen;
mod shell;
mod wasm;
mod web;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check the product against real programs and the outside files in TILEWRIGHT_CORPUS
    E2e(e2e::E2e),
    /// Measure every speed target, as ratios within one run
    Bench(bench::Bench),
    /// Zip the Godot add-on for the asset library, and print the zip's path
    Addon,
    /// Build the npm package, and print the path of its tarball
    Npm,
    /// Draw the manual's pictures again
    Pictures,
    /// Build the studio as a folder for any static host
    Web(web::Web),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::E2e(task) => task.run(),
        Task::Bench(task) => task.run(),
        Task::Addon => addon::pack().map(|zip| println!("{}", zip.display())),
        Task::Npm => npm::pack().map(|tarball| println!("{}", tarball.display())),
        Task::Pictures => pictures::draw(),
        Task::Web(task) => task.run(),
    }
}
