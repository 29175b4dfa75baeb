//! The `tilewright` command: arguments, files and messages round the libraries.

mod addon;
mod args;
mod commands;
mod output;
mod report;
mod watch;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;

const EXAMPLES: &str = "\
Examples:
  tilewright render -o demo.png                    Draw the built-in scene
  tilewright render level.txt --sheet wall.png -o level.png
  tilewright new my-game                           Start a project
  tilewright export level.txt --sheet wall.png --to godot4 -o tiles

Every command has its own --help, with examples. `-` is standard input or output.
Exit codes: 0 done; 1 bad input, or `check` found a fault; 2 bad usage.";

/// Autotiling for 2D games: draw 17 tiles, and get all 47 shapes in the right places.
#[derive(Parser)]
#[command(name = "tilewright", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    Cli::parse().command.run().unwrap_or_else(|error| report::failure(&error))
}
