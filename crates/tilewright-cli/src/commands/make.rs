use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{ArgGroup, Args};
use tilewright_art::{Edging, Image, Symmetry, TileSet};
use tilewright_project::{disk::Disk, open_art};

use crate::{
    args::sheet::{LayoutChoice, colour, input_name},
    output, report,
};

const EXAMPLES: &str = "\
Examples:
  tilewright make --fill dirt.png -o dirt-set.png  An outline and rounded corners
  tilewright make --fill dirt.png --edge turf.png --radius 3 -o ground.png
  tilewright make --pieces four.png --mirror --layout island-plus -o wall.png
  tilewright make --pieces fill.png edge.png outer.png inner.png -o wall.png";

/// Make a whole sheet from one fill tile, or from four quarter pieces
#[derive(Args)]
#[command(after_help = EXAMPLES, group = ArgGroup::new("art").required(true))]
pub(crate) struct Make {
    /// One tile that repeats
    #[arg(long, value_name = "FILE", group = "art")]
    fill: Option<String>,

    /// The fill, top edge, top left outer corner and top left inner corner, each a square of half
    /// a tile: four files, or one with the four in a row
    #[arg(long, value_name = "FILE", num_args = 1..=4, group = "art")]
    pieces: Vec<String>,

    /// The layout to write: a name from `tilewright layouts`, or a .toml file of your own
    #[arg(long, alias = "to", value_name = "NAME", default_value = "binary16", value_parser = LayoutChoice::parse)]
    layout: LayoutChoice,

    /// Where to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,

    /// Mirror the pieces rather than turn them
    #[arg(long, conflicts_with = "fill", help_heading = "With --pieces")]
    mirror: bool,

    #[command(flatten)]
    edging: EdgingFlags,
}

#[derive(Args)]
#[command(next_help_heading = "With --fill")]
#[group(conflicts_with = "pieces")]
struct EdgingFlags {
    /// A drawing of the top edge, at most half a tile high, to run all the way round
    #[arg(long, value_name = "FILE")]
    edge: Option<String>,

    /// The width of the outline [default: 1, or 0 with --edge]
    #[arg(long, value_name = "N")]
    outline: Option<u32>,

    /// The colour of the outline [default: a dark shade of the fill]
    #[arg(long, alias = "color", value_name = "RRGGBB[AA]", value_parser = colour)]
    colour: Option<[u8; 4]>,

    /// The radius of outer corners; 0 is square [default: a quarter of the tile]
    #[arg(long, value_name = "N")]
    radius: Option<u32>,

    /// How far inside its cell the material ends
    #[arg(long, value_name = "N", default_value_t = 0)]
    inset: u32,
}

impl EdgingFlags {
    fn edging(&self, disk: &mut Disk) -> Result<Edging> {
        let strip = self.edge.as_ref().map(|path| still(path, disk)).transpose()?;
        let mut edging = strip.into_iter().fold(Edging::default().inset(self.inset), Edging::strip);
        edging = self.outline.into_iter().fold(edging, Edging::outline);
        edging = self.colour.into_iter().fold(edging, Edging::colour);
        Ok(self.radius.into_iter().fold(edging, Edging::radius))
    }
}

impl Make {
    pub(crate) fn run(&self) -> Result<()> {
        let mut disk = Disk::new();
        let layout = self.layout.open(&mut disk)?;
        let set = if let Some(path) = &self.fill {
            let (fill, edging) = (still(path, &mut disk)?, self.edging.edging(&mut disk)?);
            TileSet::from_fill(&fill, &edging).with_context(|| input_name(path))?
        } else {
            let pieces = self.pieces.iter().map(|path| still(path, &mut disk));
            let symmetry = if self.mirror { Symmetry::Mirror } else { Symmetry::Turn };
            TileSet::from_pieces(&pieces.collect::<Result<Vec<_>>>()?, symmetry)
                .with_context(|| self.pieces.join(", "))?
        };
        let sheet = set.convert(&layout, 0)?;
        output::write_image(&self.output, &disk, &sheet.image)?;
        report::sheet_warnings(&sheet.warnings);
        report::say(format_args!("wrote {} ({})", output::name(&self.output), sheet.options));
        Ok(())
    }
}

fn still(path: &str, disk: &mut Disk) -> Result<Image> {
    let source = open_art(disk, path)?;
    if source.frames().len() > 1 {
        report::warn(format_args!("{}: only the first frame is used", input_name(path)));
    }
    Ok(source.frames()[0].clone())
}
