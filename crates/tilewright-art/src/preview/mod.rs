//! A scan as a picture: the pack with its blocks boxed and numbered, and a small map of each.

mod label;

use tilewright::{Rect, Side};

use crate::{
    Error, Image, Rgba, Scan, Sheet, Source, TileSet,
    border::strip,
    layout::Cell,
    marks::{GAP, PAPER, SampleMap, fill, on_chequer},
};

/// Bends, arms, a hole, a diagonal and a lone cell.
const MAP: [&str; 8] = [
    "..........",
    "...###..#.",
    ".######.#.",
    ".#..###...",
    ".#..####..",
    ".######.#.",
    "...#.##...",
    "..........",
];
const SURE: Rgba = [64, 255, 160, 255];
const DOUBTFUL: Rgba = [255, 184, 48, 255];
/// A tile is drawn about this many pixels wide: in the pack, and in a map.
const TILE: (u32, u32) = (32, 24);
/// A pack is not enlarged past this many pixels a side.
const LARGEST: u32 = 2_048;
const LINE: u32 = 2;

/// A picture of a pack with each block outlined and numbered from 1, beside a small map in each
/// one's art. A block that is in doubt is amber, and has a question mark.
#[derive(Clone, Debug)]
pub struct Preview {
    pack: Image,
    blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
struct Block {
    tiles: Vec<Rect>,
    art: TileSet,
    is_sure: bool,
}

impl Scan {
    /// The [`Preview`] of the picture that was scanned.
    pub fn picture(&self, source: &Source) -> Result<Image, Error> {
        let pack = &source.frames()[0];
        let keyed = self.colour_key().map_or_else(|| Ok(pack.clone()), |key| pack.keyed(key))?;
        let mut preview = Preview::new(keyed);
        for block in self.blocks() {
            let sheet = Sheet::bake(source, block.options())?;
            preview.add(tiles(&sheet), &sheet.frames()[0], block.is_sure());
        }
        preview.draw()
    }
}

impl Preview {
    /// With no blocks yet.
    pub fn new(pack: Image) -> Self {
        Self { pack, blocks: Vec::new() }
    }

    /// Adds the next block: the pixels of its tiles in the pack, and what they make.
    pub fn add(&mut self, tiles: impl IntoIterator<Item = Rect>, art: &TileSet, is_sure: bool) {
        let tiles = tiles.into_iter().filter_map(|tile| tile.intersection(self.pack.bounds()));
        self.blocks.push(Block { tiles: tiles.collect(), art: art.clone(), is_sure });
    }

    /// The picture.
    pub fn draw(&self) -> Result<Image, Error> {
        let maps = self.blocks.iter().map(|block| map(&block.art));
        let mut maps = maps.collect::<Result<Vec<_>, _>>()?;
        let zoom = self.zoom(maps.first().map_or(0, Image::height) * maps.len().isqrt() as u32);
        let mut pack = on_chequer(self.pack.scaled(zoom)?);
        self.blocks.iter().for_each(|block| block.outline(&mut pack, zoom));
        for ((number, block), map) in (1..).zip(&self.blocks).zip(&mut maps) {
            label::draw(map, (0, 0), number, block.is_sure, block.colour());
            // Blocks that share tiles seldom share their first.
            if let Some((x, y)) = block.tiles.iter().map(|tile| (tile.x, tile.y)).min() {
                let corner = (x * zoom as i32, y * zoom as i32);
                label::draw(&mut pack, corner, number, block.is_sure, block.colour());
            }
        }
        side_by_side(&pack, &maps)
    }

    /// A low pack is enlarged further, towards the `height` of the maps beside it.
    fn zoom(&self, height: u32) -> u32 {
        let tile = self.blocks.first().map_or(TILE.0, |block| longer(block.art.tile_size()));
        let zoom = (height / self.pack.height()).clamp(TILE.0 / tile, 2 * TILE.0 / tile);
        zoom.min(LARGEST / longer(self.pack.size())).max(1)
    }
}

impl Block {
    fn colour(&self) -> Rgba {
        if self.is_sure { SURE } else { DOUBTFUL }
    }

    /// Draws a line just inside each side that has no other of its tiles beyond it.
    fn outline(&self, pack: &mut Image, zoom: u32) {
        for &Rect { x, y, width, height } in &self.tiles {
            let area = Rect::new(x * zoom as i32, y * zoom as i32, width * zoom, height * zoom);
            for side in Side::ALL {
                // The middle of where the next tile would lie is in it, whatever the spacing.
                let beyond =
                    |at: i32, step: i32, size: u32| at + step * size as i32 + size as i32 / 2;
                let (dx, dy) = side.offset();
                let next = Rect::new(beyond(x, dx, width), beyond(y, dy, height), 1, 1);
                if !self.tiles.iter().any(|tile| tile.encloses(next)) {
                    let depth = LINE.min(area.width).min(area.height);
                    fill(pack, strip(area, side, depth), self.colour());
                }
            }
        }
    }
}

fn longer((width, height): (u32, u32)) -> u32 {
    width.max(height)
}

/// The pixels of each tile that a sheet uses, in every frame.
fn tiles(sheet: &Sheet) -> Vec<Rect> {
    let (layout, placement) = (sheet.layout(), sheet.placement());
    let one: Vec<(i32, i32)> = match layout.table() {
        Some(table) => {
            let entries = table.starts().iter().flat_map(|&start| table.own_entries(start));
            entries.map(|(_, at)| at).collect()
        }
        None => {
            let used = (0..layout.cells().len()).filter(|&at| layout.cells()[at] != Cell::Blank);
            used.map(|at| layout.place(at)).map(|(x, y)| (x as i32, y as i32)).collect()
        }
    };
    let frame = |frame| one.iter().map(move |&at| placement.far_area(frame, at));
    (0..placement.frames).flat_map(frame).collect()
}

fn map(set: &TileSet) -> Result<Image, Error> {
    let map = SampleMap::new(&MAP, set)?.image;
    let tile = longer(set.tile_size());
    let (zoom, step) = (TILE.1.div_ceil(tile), (tile / TILE.1).max(1));
    let mut small = map.blank((map.width().div_ceil(step), map.height().div_ceil(step)))?;
    for (x, y) in small.bounds().cells().map(|(x, y)| (x as u32, y as u32)) {
        small.row_mut(y)[x as usize] = map.at(x * step, y * step);
    }
    Ok(on_chequer(small.scaled(zoom)?))
}

/// The maps go to the right of the pack, in as many rows as make the whole least wide.
fn side_by_side(pack: &Image, maps: &[Image]) -> Result<Image, Error> {
    let (across, down) = maps.iter().fold((0, 1), |(across, down), map| {
        (u32::max(across, map.width() + GAP), u32::max(down, map.height() + GAP))
    });
    let count = maps.len() as u32;
    let rows = ((pack.height() + GAP) / down).max(count.isqrt()).max(1);
    let (columns, left) = (count.div_ceil(rows), pack.width() + 2 * GAP);
    let height = (pack.height() + GAP).max(count.div_ceil(columns.max(1)) * down) + GAP;
    let mut picture = Image::new(left + columns * across, height)?;
    picture.pixels_mut().fill(PAPER);
    picture.paste(pack, GAP as i32, GAP as i32);
    for (at, map) in (0..).zip(maps) {
        picture.paste(
            map,
            (left + at % columns * across) as i32,
            (GAP + at / columns * down) as i32,
        );
    }
    Ok(picture)
}
