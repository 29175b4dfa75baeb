//! The real packs, and which tile of each shows which shape.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::Value;
use tilewright::{Rect, Shape, Tile, Vertex};
use tilewright_art::{Image, Layout, Matching, SheetOptions, Slot, Table};

/// A column and a row.
pub(crate) type Spot = (i32, i32);

/// The corners and edges of a box, row by row.
pub(crate) const RING: [u8; 8] = [28, 124, 112, 31, 241, 7, 199, 193];
/// As they lie round a hole.
pub(crate) const INNER_CORNERS: [u8; 4] = [247, 223, 253, 127];
pub(crate) const FILL: u8 = u8::MAX;

#[derive(Clone)]
pub(crate) struct Pack {
    pub(crate) name: String,
    pub(crate) image: Image,
    pub(crate) tile: u32,
    pub(crate) margin: u32,
    pub(crate) spacing: u32,
    /// Whether it holds one terrain, which needs no choosing.
    pub(crate) is_sheet: bool,
    /// Whether any area that is not among its blocks is a false find.
    pub(crate) is_exhaustive: bool,
    pub(crate) is_clean: bool,
    pub(crate) blocks: Vec<Block>,
}

#[derive(Clone)]
pub(crate) struct Block {
    pub(crate) name: String,
    pub(crate) matching: Matching,
    /// The tiles that are drawn, and the mask of each.
    pub(crate) masks: Vec<(Spot, u8)>,
    /// The true flags, then any others that read it soundly.
    pub(crate) readings: Vec<SheetOptions>,
}

#[derive(Deserialize)]
struct PackEntry {
    file: String,
    kind: String,
    tile: (u32, u32),
    margin: u32,
    spacing: u32,
    exhaustive: bool,
    clean: bool,
    blocks: Vec<BlockEntry>,
}

#[derive(Deserialize)]
struct BlockEntry {
    name: String,
    at: (u32, u32),
    layout: String,
    tiling: String,
    cells: Option<Vec<Vec<Value>>>,
    #[serde(default)]
    blank: Vec<Spot>,
    fill_at: Option<(u32, u32)>,
    #[serde(default)]
    also: Vec<String>,
}

pub(crate) fn load(folder: &Path) -> Result<Vec<Pack>> {
    let read = |name: &str| fs::read(folder.join(name)).with_context(|| format!("reading {name}"));
    let entries: Vec<PackEntry> = serde_json::from_slice(&read("truth.json")?)?;
    let pack = |entry: &PackEntry| {
        Ok(Pack {
            name: entry.file.trim_end_matches(".png").to_owned(),
            image: Image::from_png(&read(&entry.file)?)?,
            tile: entry.tile.0,
            margin: entry.margin,
            spacing: entry.spacing,
            is_sheet: entry.kind == "sheet",
            is_exhaustive: entry.exhaustive,
            is_clean: entry.clean,
            blocks: entry.blocks.iter().map(|it| it.block(entry)).collect::<Result<_>>()?,
        })
    };
    entries.iter().map(pack).collect()
}

impl BlockEntry {
    fn block(&self, pack: &PackEntry) -> Result<Block> {
        let matching = Matching::ALL.iter().find(|it| it.name() == self.tiling);
        let matching = *matching.with_context(|| format!("no tiling is {}", self.tiling))?;
        let slot = |cell: &Value| Slot::parse(cell.to_string().trim_matches('"'));
        let layout = match (&self.cells, self.layout.as_str(), matching) {
            (Some(rows), ..) => {
                Layout::from_table(Table::new(matching, rows.iter().map(|it| it.iter().map(slot))))?
            }
            (None, "box-hole-2x2", Matching::Corners) => Layout::named("box-hole-corners")?,
            (None, name, _) => Layout::named(name)?,
        };

        let pitch = pack.tile.0 + pack.spacing;
        let spot = |(x, y): (u32, u32)| ((x / pitch) as i32, (y / pitch) as i32);
        let (left, top) = spot(self.at);
        let drawn = masks_of(&layout).into_iter().filter(|it| !self.blank.contains(&it.0));
        let masks = drawn.map(|((x, y), mask)| ((left + x, top + y), mask));
        let masks = masks.chain(self.fill_at.map(|at| (spot(at), FILL))).collect();

        let placed = SheetOptions::default().tile(pack.tile.0, pack.tile.1);
        let placed = placed.at(self.at.0, self.at.1).margin(pack.margin).spacing(pack.spacing);
        let mut readings = vec![placed.clone().layout(layout)];
        for name in &self.also {
            readings.push(placed.clone().layout(Layout::named(name)?));
        }
        Ok(Block { name: self.name.clone(), matching, masks, readings })
    }
}

/// The tiles of a layout that show a whole shape, from its top left.
pub(crate) fn masks_of(layout: &Layout) -> Vec<(Spot, u8)> {
    let (columns, rows) = layout.size();
    if let Some(table) = layout.table() {
        let cells = Rect::new(0, 0, columns, rows).cells();
        let own = cells.filter_map(|(x, y)| Some((table.slot(x as u32, y as u32)?, (x, y))));
        let slots = own.chain(table.elsewhere().iter().copied());
        return slots.filter_map(|(slot, spot)| Some((spot, slot.mask()?))).collect();
    }
    let blobs = Tile::ALL.map(|tile| (Shape::Blob(tile), tile.mask().bits()));
    let duals = (1..16_u8).filter_map(|bits| {
        let corners: u8 = (0..4).map(|bit| (bits >> bit & 1) << (2 * bit + 1)).sum();
        let mask = corners | corners.rotate_left(1) | corners.rotate_right(1);
        Some((Shape::Dual(Vertex::new(bits)?), mask))
    });
    let whole = blobs.into_iter().chain(duals).filter_map(|(shape, mask)| {
        let cell = layout.index_of(shape)?;
        Some((((cell % columns) as i32, (cell / columns) as i32), mask))
    });
    let hole: &[Spot] = match layout.name() {
        "box-hole-2x2" => &[(3, 0), (4, 0), (3, 1), (4, 1)],
        "box-hole-3x3" => &[(3, 0), (5, 0), (3, 2), (5, 2)],
        _ => &[],
    };
    whole.chain(hole.iter().copied().zip(INNER_CORNERS)).collect()
}

impl Pack {
    /// The top left pixel of a tile.
    pub(crate) fn corner(&self, (column, row): Spot) -> (i32, i32) {
        let pitch = (self.tile + self.spacing) as i32;
        (self.margin as i32 + column * pitch, self.margin as i32 + row * pitch)
    }

    /// The tile whose top left pixel this is, if all of it lies in the picture.
    pub(crate) fn tile_at(&self, (x, y): (i32, i32)) -> Option<Image> {
        self.image.crop(Rect::new(x, y, self.tile, self.tile)).ok()
    }

    /// The columns and rows.
    pub(crate) fn bounds(&self) -> Rect {
        let count = |side: u32| (side - self.margin + self.spacing) / (self.tile + self.spacing);
        Rect::new(0, 0, count(self.image.width()), count(self.image.height()))
    }
}

impl Block {
    pub(crate) fn spot_of(&self, mask: u8) -> Option<Spot> {
        self.masks.iter().find(|it| it.1 == mask).map(|it| it.0)
    }

    pub(crate) fn has(&self, masks: &[u8]) -> bool {
        masks.iter().all(|&mask| self.spot_of(mask).is_some())
    }
}
