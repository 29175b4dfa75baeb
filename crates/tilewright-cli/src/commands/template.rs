use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use tilewright::GridKind;
use tilewright_art::Layout;
use tilewright_project::disk::Disk;

use crate::{
    args::{GridFlag, parse, sheet::LayoutChoice},
    output, report,
};

const EXAMPLES: &str = "\
Examples:
  tilewright template --layout island-plus -o wall.png   The easiest to draw: its tiles lie joined up
  tilewright template --layout minitiles --tile 32 -o wall.png   Only five tiles
  tilewright template --tile 16x24 -o wall.png
  tilewright template --grid hex-pointy -o grass.png     An island of seven hexes
  tilewright template --grid isometric --tile 64x32 -o grass.png";

/// Write a guide sheet to paint over
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Template {
    /// A name from `tilewright layouts`, or a .toml file of your own [default: binary16, or
    /// hex-island for hexes]
    #[arg(long, value_name = "NAME", value_parser = LayoutChoice::parse)]
    layout: Option<LayoutChoice>,

    /// The size of a tile, in pixels [default: 16; diamonds 32x16; hexes 28x32 or 32x28]
    #[arg(long, value_name = "W[xH]", value_parser = parse::size)]
    tile: Option<(u32, u32)>,

    #[command(flatten)]
    grid: GridFlag,

    /// Where to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

impl Template {
    pub(crate) fn run(&self) -> Result<()> {
        let mut disk = Disk::new();
        let grid = self.grid.or_square();
        let layout =
            self.layout.as_ref().map_or(Ok(Layout::usual(grid)), |it| it.open(&mut disk))?;
        let (width, height) = self.tile.unwrap_or(match grid {
            GridKind::Isometric => (32, 16),
            GridKind::HexPointy => (28, 32),
            GridKind::HexFlat => (32, 28),
            _ => (16, 16),
        });
        let template = layout.template_on(grid, width, height)?;
        output::write_image(&self.output, &disk, &template)?;
        report::say(format_args!(
            "wrote {}: the {layout} template with {width}x{height} tiles, {} to draw",
            output::name(&self.output),
            layout.tile_count()
        ));
        Ok(())
    }
}
