use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use tilewright_project::disk::Disk;

use crate::{
    args::{parse, sheet::LayoutChoice},
    output, report,
};

const EXAMPLES: &str = "\
Examples:
  tilewright template --layout island-plus -o wall.png   The easiest to draw: its tiles lie joined up
  tilewright template --layout minitiles --tile 32 -o wall.png   Only five tiles
  tilewright template --tile 16x24 -o wall.png";

/// Write a guide sheet to paint over
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Template {
    /// A name from `tilewright layouts`, or a .toml file of your own
    #[arg(long, value_name = "NAME", default_value = "binary16", value_parser = LayoutChoice::parse)]
    layout: LayoutChoice,

    /// The size of a tile, in pixels
    #[arg(long, value_name = "W[xH]", default_value = "16", value_parser = parse::size)]
    tile: (u32, u32),

    /// Where to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

impl Template {
    pub(crate) fn run(&self) -> Result<()> {
        let mut disk = Disk::new();
        let (layout, (width, height)) = (self.layout.open(&mut disk)?, self.tile);
        let template = layout.template(width, height)?;
        output::write_image(&self.output, &disk, &template)?;
        report::say(format_args!(
            "wrote {}: the {layout} template with {width}x{height} tiles, {} to draw",
            output::name(&self.output),
            layout.tile_count()
        ));
        Ok(())
    }
}
