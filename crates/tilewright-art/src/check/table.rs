//! A table's tiles, gathered into a sheet of their own.
//!
//! They may lie apart, repeat, or move from frame to frame. Gathered, each lies in the column and
//! row that the table gives it, and is checked as any sheet's is. Those that lie elsewhere make a
//! last row.

use std::collections::BTreeMap;

use tilewright::Rect;

use crate::{
    Error, Image, Layout, Matching, SheetOptions, Slot, Table,
    colour::is_clear,
    layout::{CROSS, Cell},
    sheet::{Block, Placement},
};

/// One frame of a table.
pub(super) struct Gathered {
    picture: Image,
    layout: Layout,
    placement: Placement,
    /// The tiles, by their column and row here.
    tiles: BTreeMap<(u32, u32), Entry>,
}

struct Entry {
    slot: Slot,
    image: Image,
    /// Where it lies in the artist's picture.
    area: Rect,
}

impl Entry {
    fn is_blank(&self) -> bool {
        self.image.pixels().iter().all(|&pixel| is_clear(pixel))
    }
}

impl Gathered {
    /// The frame that starts at `start` in `block`, whose layout is `table`.
    pub(super) fn new(block: &Block<'_>, table: &Table, start: (u32, u32)) -> Result<Self, Error> {
        let (columns, rows) = table.size();
        let own = table.own_entries((0, 0)).map(|(_, (x, y))| (x as u32, y as u32));
        let apart = (0..).map(|at| (at % columns, rows + at / columns));
        let mut tiles = BTreeMap::new();
        for ((slot, at), cell) in table.entries(start).zip(own.chain(apart)) {
            let image = block.placement.cut_out(block.picture, block.frame, at)?;
            let area = block.placement.far_area(block.frame, at);
            tiles.insert(cell, Entry { slot, image, area });
        }

        let rows = rows + (table.elsewhere().len() as u32).div_ceil(columns);
        let mut cells = vec![Cell::Blank; (columns * rows) as usize];
        for (mask, (x, y)) in tiles_read(&tiles, table.matching()) {
            cells[(y * columns + x) as usize] = Cell::Drawn(mask);
        }
        let layout = Layout::of_tiles("table", columns, cells).tiled(table.tiling());
        let (width, height) = block.quarters.tile;
        let mut picture = Image::new(columns.saturating_mul(width), rows.saturating_mul(height))?;
        for (&(x, y), tile) in &tiles {
            picture.paste(&tile.image, (x * width) as i32, (y * height) as i32);
        }
        let options = SheetOptions::default().tile(width, height);
        let placement = Placement::new(picture.size(), &layout, &options)?;
        Ok(Self { picture, layout, placement, tiles })
    }

    pub(super) fn block(&self, original: &Block<'_>) -> Block<'_> {
        let Self { picture, layout, placement, .. } = self;
        let quarters = original.quarters;
        Block { picture, donor: None, layout, placement: *placement, quarters, frame: 0 }
    }

    /// Where some pixels of a tile lie in the artist's picture.
    pub(super) fn in_original(&self, cell: (u32, u32), pixels: Rect) -> Rect {
        let here = self.placement.area(0, cell);
        let there = self.tiles.get(&cell).map_or(here, |tile| tile.area);
        Rect { x: pixels.x - here.x + there.x, y: pixels.y - here.y + there.y, ..pixels }
    }
}

/// The tile that maps show for each mask.
fn tiles_read(tiles: &BTreeMap<(u32, u32), Entry>, matching: Matching) -> BTreeMap<u8, (u32, u32)> {
    let counted = if matching == Matching::Corners { !CROSS } else { u8::MAX };
    // An overlay need not reach the sides of its tile, so there is nothing to hold it to.
    let whole = tiles.iter().filter_map(|(&cell, tile)| match tile.slot {
        Slot::Shape(mask) => Some((tile.is_blank(), mask, cell)),
        Slot::Overlay(_) | Slot::Face => None,
    });
    // Boxes are often drawn hollow.
    let mut ranked: Vec<_> =
        whole.filter(|&(is_blank, mask, _)| !(is_blank && mask & counted == counted)).collect();
    ranked.sort_by_key(|&(is_blank, mask, (x, y))| (is_blank, mask.count_ones(), y, x));
    ranked.into_iter().rev().map(|(_, mask, cell)| (mask & counted, cell)).collect()
}
