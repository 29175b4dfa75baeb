use anyhow::Result;
use clap::Args;
use tilewright_art::Layout;

use crate::{args::sheet::named_layout, output, report};

const EXAMPLES: &str = "\
Examples:
  tilewright layouts                               List them
  tilewright layouts --packs                       List boxes, platforms, paths and the like
  tilewright layouts godot > mine.toml             Start a layout of your own from one";

/// List the layouts and the tools that use each
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Layouts {
    /// Print this layout as a layout file
    #[arg(value_name = "NAME", value_parser = named_layout)]
    layout: Option<Layout>,

    /// List the sets that packs hold, whose missing shapes are made from the rest
    #[arg(long, conflicts_with = "layout")]
    packs: bool,
}

impl Layouts {
    pub(crate) fn run(&self) -> Result<()> {
        if let Some(layout) = &self.layout {
            return output::print(layout.to_toml());
        }
        let line = |name: &str, grid: &str, tiles: &str, used_by: &str| {
            format!("{name:<21}{grid:<6}{tiles:>5}  {used_by}\n")
        };
        let layouts = match self.packs {
            true => Vec::from_iter(Layout::tables()),
            false => Layout::all().iter().chain(Layout::hexes()).collect(),
        };
        let lines = layouts.iter().map(|layout| {
            let grid = format!("{}x{}", layout.size().0, layout.size().1);
            line(layout.name(), &grid, &layout.tile_count().to_string(), layout.used_by())
        });
        output::print(line("NAME", "GRID", "TILES", "USED BY") + &lines.collect::<String>())?;
        if !self.packs {
            report::say(format_args!(
                "--packs lists {} more, such as box-3x3 and lpc-3x6",
                Layout::tables().len()
            ));
        }
        Ok(())
    }
}
