use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use tilewright_project::{Loader, demo::PROJECT, disk::Disk};

use crate::{output, report};

const EXAMPLES: &str = "\
Examples:
  tilewright atlas -o atlas.png
  tilewright atlas --project art/cave.toml --columns 16 --extrude 1 -o atlas.png";

/// Write a project's tiles as the library numbers them, for a game that solves its own maps
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Atlas {
    /// The project file
    #[arg(long, value_name = "FILE", default_value = PROJECT)]
    project: String,

    /// How many tiles go in a row
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = clap::value_parser!(u32).range(1..))]
    columns: u32,

    /// Repeat each tile's border this many pixels outwards, so that nothing bleeds when zoomed
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=64))]
    extrude: u32,

    /// Where to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

impl Atlas {
    pub(crate) fn run(&self) -> Result<()> {
        let mut disk = Disk::new();
        let project = Loader::new().project(&self.project).load(&mut disk)?;
        let art = project.art();
        output::write_image(&self.output, &disk, &art.atlas(self.columns, self.extrude)?)?;
        let (name, count, (width, height)) =
            (output::name(&self.output), art.materials().atlas_len(), art.tile_size());
        report::summary(
            format_args!(
                "wrote {name}: {count} tiles of {width}x{height}, {} to a row",
                self.columns
            ),
            project.level(),
        );
        Ok(())
    }
}
