//! A terrain's tiles, gathered into sheets.

use tilewright::{Flip, HexMask};
use tilewright_art::{Image, Layout, Matching, SheetOptions, Slot, Source, Table, Turns};

use super::{
    Choice, Terrain,
    drawing::{Pictures, failure},
    variants::{MAX_SHEETS, fills_in_sheets, slices, timeline},
};
use crate::{Error, ErrorKind, Files, error::quote};

const COLUMNS: usize = 8;
/// A tile is rare if another of its shape is over this many times as likely.
const RARE: f64 = 4.0;
const MAX_TILE: u32 = 1_024;
/// Of one shape. A material has up to 256 variants.
const MAX_CHOICES: usize = 256 - MAX_SHEETS;
/// Of one terrain, in all its variants and frames.
const MAX_PIXELS: u64 = 1 << 27;

/// One variant of a [`Terrain`], ready for [`Sheet::read`](tilewright_art::Sheet::read).
#[derive(Clone, Debug)]
pub struct TerrainSheet {
    source: Source,
    options: SheetOptions,
    weight: f64,
    is_fill_only: bool,
}

impl TerrainSheet {
    /// Its tiles, in every frame.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// How to read them.
    pub fn options(&self) -> &SheetOptions {
        &self.options
    }

    /// How often it is picked, where the terrain's first sheet weighs 1.
    pub fn weight(&self) -> f64 {
        self.weight
    }

    /// Whether it is one more fill tile, rather than a whole sheet.
    pub fn is_fill_only(&self) -> bool {
        self.is_fill_only
    }
}

/// The ways to draw one shape.
#[derive(Default)]
struct Drawn {
    weights: Vec<f64>,
    /// By way, then frame.
    images: Vec<Vec<Image>>,
}

impl Terrain {
    /// Reads its pictures, and gives its main sheet and then its variants. Between them, they show
    /// each tile as often as the editor picks it.
    pub fn sheets(&self, files: &mut dyn Files) -> Result<Vec<TerrainSheet>, Error> {
        self.gather(files).map_err(|error| error.in_file(&self.file))
    }

    fn gather(&self, files: &mut dyn Files) -> Result<Vec<TerrainSheet>, Error> {
        let timeline = timeline(self.choices.iter().map(|choice| &choice.drawing));
        let fill_mask = match self.matching {
            _ if self.is_hex => Some(HexMask::FILL.bits()),
            // Its middle tile also serves where inner corners would be, as no fill variant does.
            Some(Matching::Sides) => None,
            Some(Matching::Corners) => Some(0b1010_1010),
            _ => Some(u8::MAX),
        };
        self.check_size(self.choices.len(), timeline.len())?;
        let mut pictures = Pictures::new(files);
        let (mut masks, mut shapes, mut fill) = (Vec::new(), Vec::new(), None);
        for choices in self.choices.chunk_by(|a, b| a.mask == b.mask) {
            let drawn = self.draw(choices, &timeline, &mut pictures)?;
            if Some(choices[0].mask) == fill_mask {
                fill = Some(drawn);
            } else {
                masks.push(choices[0].mask);
                shapes.push(drawn);
            }
        }
        masks.extend(fill_mask.filter(|_| fill.is_some()));
        let fill = fill.unwrap_or_default();

        let slices = slices(&Vec::from_iter(shapes.iter().map(|shape| shape.weights.clone())));
        self.check_size(slices.len() * 47 + fill.weights.len(), timeline.len())?;
        let in_sheets = fills_in_sheets(&fill.weights, &slices);
        let sheet = |tiles: &[&Vec<Image>], layout: &Layout, share: f64, is_fill_only| {
            let frames = timeline.iter().enumerate().map(|(frame, &(_, millis))| {
                let columns = tiles.len().min(COLUMNS) as u32;
                Ok((Image::grid(tiles.iter().map(|it| &it[frame]), columns, 0)?, millis))
            });
            let frames = frames.collect::<Result<Vec<_>, _>>();
            Ok(TerrainSheet {
                source: frames.and_then(Source::from_frames).map_err(failure)?,
                options: self.fit.clone().layout(layout.clone()).tile(self.tile.0, self.tile.1),
                weight: share / slices[0].share,
                is_fill_only,
            })
        };

        let single = Layout::named("single").map_err(failure)?;
        let layout = self.layout(&masks)?.unwrap_or_else(|| single.clone());
        let whole = slices.iter().enumerate().map(|(number, slice)| {
            let borders = shapes.iter().zip(&slice.picks).map(|(shape, &pick)| &shape.images[pick]);
            let tiles = Vec::from_iter(borders.chain(fill.images.get(number % in_sheets)));
            sheet(&tiles, &layout, slice.share, false)
        });
        let weight_of_sheets: f64 = fill.weights.iter().take(in_sheets).sum();
        let fills = fill.images.iter().zip(&fill.weights).skip(in_sheets);
        let fills =
            fills.map(|(tile, weight)| sheet(&[tile], &single, weight / weight_of_sheets, true));
        whole.chain(fills).collect()
    }

    fn draw(
        &self,
        choices: &[Choice],
        timeline: &[(u64, u32)],
        pictures: &mut Pictures<'_>,
    ) -> Result<Drawn, Error> {
        let mut drawn = Drawn::default();
        for Choice { weight, drawing, flip, .. } in choices.iter().take(MAX_CHOICES) {
            let frames = timeline
                .iter()
                .map(|&(start, _)| pictures.draw(drawing.at(start), self.tile, *flip));
            let frames = frames.collect::<Result<Vec<_>, _>>()?;
            // Within these bounds, sums and ratios stay finite.
            let weight = weight.clamp(1e-100, 1e100);
            // Many tiles look the same when flipped.
            match drawn.images.iter().position(|other| *flip != Flip::NONE && *other == frames) {
                Some(twin) => drawn.weights[twin] += weight,
                None => {
                    drawn.weights.push(weight);
                    drawn.images.push(frames);
                }
            }
        }
        // The first way goes into the main sheet, where a rare one would look odd.
        let is_common = |weight: &f64| drawn.weights.iter().all(|other| *other <= RARE * weight);
        let first = drawn.weights.iter().position(is_common).unwrap_or(0);
        drawn.weights.swap(0, first);
        drawn.images.swap(0, first);
        Ok(drawn)
    }

    fn layout(&self, masks: &[u8]) -> Result<Option<Layout>, Error> {
        if self.is_hex {
            let masks = Vec::from_iter(masks.iter().copied().filter_map(HexMask::new));
            let layout = Layout::of_hexes(&masks, masks.len().min(COLUMNS) as u32);
            let cause =
                format!("the terrain {} has too few hexes to make all 64", quote(&self.name));
            let help = "mark the seven of an island, at the least";
            return layout.map(Some).ok_or_else(|| Error::unsupported(cause, help));
        }
        let rows = masks.chunks(COLUMNS).map(|row| row.iter().copied().map(Slot::Shape));
        // The flips that the editor allows are among the tiles already.
        let table = self.matching.map(|matching| Table::new(matching, rows).turns(Turns::Never));
        table.map(Layout::from_table).transpose().map_err(failure)
    }

    fn check_size(&self, tiles: usize, frames: usize) -> Result<(), Error> {
        let (width, height) = self.tile;
        let cause = if width.min(height) == 0 || width.max(height) > MAX_TILE {
            format!("has tiles of {width}x{height}, and a side is from 1 to {MAX_TILE} pixels")
        } else if u64::from(width * height).saturating_mul(tiles as u64 * frames as u64)
            > MAX_PIXELS
        {
            format!("needs {tiles} tiles in {frames} frames, which is over 2^27 pixels")
        } else {
            return Ok(());
        };
        let cause = format!("the terrain {} {cause}", quote(&self.name));
        Err(Error::new(
            ErrorKind::TooLarge,
            cause,
            "use smaller tiles, or fewer variants and frames",
        ))
    }
}
