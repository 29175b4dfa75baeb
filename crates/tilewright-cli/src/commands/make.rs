use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args};
use tilewright::GridKind;
use tilewright_art::{Converted, Edging, Image, Layout, Sheet, SheetOptions, Symmetry, TileSet};
use tilewright_project::{disk::Disk, open_art};

use crate::{
    args::{
        GridFlag, parse,
        sheet::{LayoutChoice, colour, input_name},
    },
    output, report,
};

const EXAMPLES: &str = "\
Examples:
  tilewright make --fill dirt.png -o dirt-set.png  An outline and rounded corners
  tilewright make --fill dirt.png --edge turf.png --radius 3 -o ground.png
  tilewright make --pieces four.png --mirror --layout island-plus -o wall.png
  tilewright make --pieces fill.png edge.png outer.png inner.png -o wall.png
  tilewright make --sheet wall.png --grid isometric -o diamonds.png
  tilewright make --fill dirt.png --grid hex-pointy -o island.png";

/// Make a whole sheet from one fill tile or four quarter pieces, or diamonds from squares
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

    /// A sheet of square tiles, to project into diamonds
    #[arg(long, value_name = "FILE", group = "art", conflicts_with_all = ["mirror", "EdgingFlags"])]
    sheet: Option<String>,

    /// How many frames of an animation lie side by side in --sheet
    #[arg(long, value_name = "N", requires = "sheet", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,

    /// The layout to write: a name from `tilewright layouts`, or a .toml file of your own
    /// [default: binary16, hex-island for hexes, or that of --sheet]
    #[arg(long, alias = "to", value_name = "NAME", value_parser = LayoutChoice::parse)]
    layout: Option<LayoutChoice>,

    #[command(flatten)]
    grid: GridFlag,

    /// The size of the diamonds [default: twice as wide as the squares, and as high]
    #[arg(long, value_name = "WxH", value_parser = parse::size)]
    cell: Option<(u32, u32)>,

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
        let layout = self.layout.as_ref().map(|it| it.open(&mut disk)).transpose()?;
        let grid = self.grid.or_square();
        ensure!(
            grid == GridKind::Isometric || self.sheet.is_none() && self.cell.is_none(),
            "--sheet and --cell make diamonds; add --grid isometric"
        );
        let sheet = match &self.sheet {
            Some(path) => self.project(path, layout, &mut disk)?,
            None => {
                self.set(grid, &mut disk)?.convert(&layout.unwrap_or(Layout::usual(grid)), 0)?
            }
        };
        output::write_image(&self.output, &disk, &sheet.image)?;
        report::sheet_warnings(&sheet.warnings);
        report::say(format_args!("wrote {} ({})", output::name(&self.output), sheet.options));
        Ok(())
    }

    fn set(&self, grid: GridKind, disk: &mut Disk) -> Result<TileSet> {
        let set = if let Some(path) = &self.fill {
            let (fill, edging) = (still(path, disk)?, self.edging.edging(disk)?);
            let grid = if grid.is_hex() { grid } else { GridKind::Square };
            TileSet::from_fill_on(grid, &fill, &edging).with_context(|| input_name(path))?
        } else {
            ensure!(!grid.is_hex(), "quarter pieces make no hexes; use --fill");
            let pieces = self.pieces.iter().map(|path| still(path, disk));
            let symmetry = if self.mirror { Symmetry::Mirror } else { Symmetry::Turn };
            TileSet::from_pieces(&pieces.collect::<Result<Vec<_>>>()?, symmetry)
                .with_context(|| self.pieces.join(", "))?
        };
        let (width, height) = self.diamond(&set);
        Ok(if grid == GridKind::Isometric { set.to_isometric(width, height)? } else { set })
    }

    fn project(&self, path: &str, layout: Option<Layout>, disk: &mut Disk) -> Result<Converted> {
        let options = self.frames.into_iter().fold(SheetOptions::default(), SheetOptions::frames);
        let square = Sheet::read(&open_art(disk, path)?, &options).with_context(|| {
            format!("{} (`tilewright convert` takes the flags below)", input_name(path))
        })?;
        let (width, height) = self.diamond(&square.frames()[0]);
        // A table may lack shapes, which the projected set has been given.
        let own = Some(square.layout()).filter(|it| it.table().is_none()).cloned();
        let whole = if square.frames()[0].tiling().is_dual() { "dual-grid" } else { "binary16" };
        let layout = layout.or(own).map_or_else(|| Layout::named(whole), Ok)?;
        report::sheet_summary(format_args!("read {}", input_name(path)), &square);
        Ok(square.convert_to_isometric(&layout, width, height)?)
    }

    fn diamond(&self, square: &TileSet) -> (u32, u32) {
        let (width, height) = square.tile_size();
        self.cell.unwrap_or((2 * width, height))
    }
}

fn still(path: &str, disk: &mut Disk) -> Result<Image> {
    let source = open_art(disk, path)?;
    if source.frames().len() > 1 {
        report::warn(format_args!("{}: only the first frame is used", input_name(path)));
    }
    Ok(source.frames()[0].clone())
}
