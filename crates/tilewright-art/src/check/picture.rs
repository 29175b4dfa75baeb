//! The faults, marked on the sheet and on a small map.

use tilewright::{Rect, Shape, Tiling};

use super::{Finding, Report, union};
use crate::{
    Error, Image, Layout, Rgba,
    marks::{GAP, PAPER, SampleMap, on_chequer, outline},
    sheet::{Block, Part},
};

/// Holds all 47 blob tiles and all 15 dual-grid ones, inside an empty border.
const MAP: [&str; 13] = [
    "...............",
    ".#.##.##...#...",
    "..#####.#.#....",
    ".##.#.####.#...",
    ".#.##.#.######.",
    ".##########.#..",
    ".####.#.####.#.",
    ".#.######.###..",
    "..#######......",
    ".###.#..####.#.",
    "..#.####.####..",
    ".#####..###.#..",
    "...............",
];
const MARK: Rgba = [255, 32, 96, 255];
const HALO: Rgba = [255, 255, 255, 255];
/// How many pixels a tile is enlarged to, or just past, on the sheet and on the map.
const ZOOMS: (u32, u32) = (96, 32);

/// A frame's block, and where its faults lie in it.
#[derive(Clone, Debug)]
pub(super) struct Exhibit {
    block: Image,
    faults: Vec<Rect>,
}

impl Exhibit {
    pub(super) fn new(block: &Block<'_>, findings: &[Finding]) -> Result<Self, Error> {
        let first = block.placement.area(block.frame, (0, 0));
        let place = |finding: &Finding| {
            let cell = block.placement.area(block.frame, finding.cell);
            // Only the pixels of a donor from another file lie outside their cell.
            let area = match cell.encloses(finding.pixels) {
                true => finding.pixels,
                false => moved(finding.pixels_in_tile, (cell.x, cell.y)),
            };
            moved(area, (-first.x, -first.y))
        };
        Ok(Self { block: cut_out(block)?, faults: findings.iter().map(place).collect() })
    }

    /// The same for diamonds or hexes.
    pub(super) fn of_parts(
        picture: &Image,
        parts: &[Part],
        findings: &[Finding],
    ) -> Result<Self, Error> {
        let block = parts.iter().map(|part| part.area).reduce(union).unwrap_or(picture.bounds());
        let faults = findings.iter().map(|it| moved(it.pixels, (-block.x, -block.y))).collect();
        Ok(Self { block: picture.cut_out(block)?, faults })
    }
}

fn cut_out(block: &Block<'_>) -> Result<Image, Error> {
    let (columns, rows) = block.layout.size();
    let [first, last] =
        [(0, 0), (columns - 1, rows - 1)].map(|it| block.placement.area(block.frame, it));
    let (width, height) =
        ((last.x - first.x) as u32 + last.width, (last.y - first.y) as u32 + last.height);
    let mut image = block.picture.cut_out(Rect { width, height, ..first })?;
    // A donor from another file is shown in the cell that it stands in for.
    if let Some((donor, x)) = block.donor {
        for cell in
            (0..block.layout.cells().len()).filter(|&it| block.layout.cells()[it].is_donor())
        {
            let to = block.placement.area(block.frame, block.layout.place(cell));
            image.copy(donor, Rect { x: x as i32, y: 0, ..to }, (to.x - first.x, to.y - first.y));
        }
    }
    Ok(image)
}

impl Report {
    /// The sheet, enlarged, beside a small map that uses every tile, with each fault boxed on both.
    /// Of an animation, it shows the first frame that has a fault.
    pub fn picture(&self) -> Result<Image, Error> {
        let frame = self.findings.first().map_or(0, |finding| finding.frame);
        let findings: Vec<_> = self.findings.iter().filter(|it| it.frame == frame).collect();
        let (sheet, map) = (self.marked_sheet()?, self.marked_map(frame, &findings)?);
        let height = sheet.height().max(map.height()) + 2 * GAP;
        let mut picture = Image::new(sheet.width() + map.width() + 3 * GAP, height)?;
        picture.pixels_mut().fill(PAPER);
        picture.paste(&sheet, GAP as i32, GAP as i32);
        picture.paste(&map, (sheet.width() + 2 * GAP) as i32, GAP as i32);
        Ok(picture)
    }

    fn zoom(&self, to: u32) -> u32 {
        let (width, height) = self.sheet.frames()[0].tile_size();
        to.div_ceil(width.max(height))
    }

    fn marked_sheet(&self) -> Result<Image, Error> {
        let (columns, rows) = self.sheet.layout().size();
        let zoom = self.zoom(if columns.max(rows) > 8 { ZOOMS.0 * 2 / 3 } else { ZOOMS.0 });
        let mut sheet = on_chequer(self.exhibit.block.scaled(zoom)?);
        self.exhibit.faults.iter().for_each(|&area| mark(&mut sheet, area, zoom));
        Ok(sheet)
    }

    fn marked_map(&self, frame: usize, findings: &[&Finding]) -> Result<Image, Error> {
        let set = &self.sheet.frames()[frame];
        let SampleMap { image, tiles } = SampleMap::new(&MAP, set)?;
        let zoom = self.zoom(ZOOMS.1);
        let mut map = on_chequer(image.scaled(zoom)?);
        // A triangle is no one tile of the map.
        for finding in findings.iter().filter(|_| set.tiling() != Tiling::HexDual) {
            let showing =
                tiles.iter().filter(|(shape, _)| shows(self.sheet.layout(), *shape, finding));
            for &(_, at) in showing.take(4) {
                mark(&mut map, moved(finding.pixels_in_tile, at), zoom);
            }
        }
        Ok(map)
    }
}

/// Whether the tile for `shape` is made from the faulty pixels.
fn shows(layout: &Layout, shape: Shape, finding: &Finding) -> bool {
    let is_from_cell =
        |quarter| layout.source(shape, quarter).map(|it| layout.place(it)) == Some(finding.cell);
    shape == finding.shape || finding.quarter.is_some_and(is_from_cell)
}

fn moved(area: Rect, (dx, dy): (i32, i32)) -> Rect {
    Rect { x: area.x + dx, y: area.y + dy, ..area }
}

/// Draws a box round `area`, clear of the pixels themselves.
fn mark(image: &mut Image, area: Rect, zoom: u32) {
    for (reach, colour) in [(2, MARK), (3, MARK), (4, HALO)] {
        let start = |at: i32| at * zoom as i32 - reach as i32;
        let ring = Rect::new(
            start(area.x),
            start(area.y),
            area.width * zoom + 2 * reach,
            area.height * zoom + 2 * reach,
        );
        outline(image, ring, colour);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Sheet, SheetOptions};

    #[test]
    fn the_map_uses_every_tile() -> Result<(), Error> {
        for name in ["binary16", "dual-grid"] {
            let layout = Layout::named(name)?;
            let source = layout.template(8, 8)?.into();
            let sheet = Sheet::bake(&source, &SheetOptions::default().layout(layout.clone()))?;
            let used = SampleMap::new(&MAP, &sheet.frames()[0])?.tiles;
            assert!(layout.tiling().shapes().all(|shape| used.iter().any(|it| it.0 == shape)));
        }
        Ok(())
    }
}
