//! Writing tile sets as sheets, in any layout.

mod projected;

use std::borrow::Cow;

use tilewright::{Corner, Rect, Shape, Tile, Tiling, Vertex};

use crate::{
    Donor, Error, Image, Layout, Sheet, SheetOptions, Source, Table, TileSet, Warning,
    colour::is_clear,
    layout::Cell,
    sheet::quarters,
    tileset::{Quarters, opposite},
};

/// A sheet in a new layout.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Converted {
    /// The picture, with any frames side by side.
    pub image: Image,
    /// How to read it.
    pub options: SheetOptions,
    /// What the new layout could not hold.
    pub warnings: Vec<Warning>,
}

impl Sheet {
    /// The same art in another layout, with each tile's border repeated `extrude` pixels outwards.
    ///
    /// Any blob sheet goes to a layout of 47 tiles exactly. Otherwise the result is read back and
    /// compared, and a warning says what was lost.
    pub fn convert(&self, to: &Layout, extrude: u32) -> Result<Converted, Error> {
        Ok(self.without_durations(convert(self.frames(), to, extrude)?))
    }

    /// The same square art as [diamonds](TileSet::to_isometric) of this size.
    pub fn convert_to_isometric(
        &self,
        to: &Layout,
        width: u32,
        height: u32,
    ) -> Result<Converted, Error> {
        let frames = self.frames().iter().map(|frame| frame.to_isometric(width, height));
        Ok(self.without_durations(convert(&frames.collect::<Result<Vec<_>, _>>()?, to, 0)?))
    }

    fn without_durations(&self, mut converted: Converted) -> Converted {
        if self.durations().len() > 1 {
            converted
                .warnings
                .push(Warning::DurationsLost { durations: self.durations().to_vec() });
        }
        converted
    }
}

impl TileSet {
    /// These tiles as a sheet. See [`Sheet::convert`].
    pub fn convert(&self, to: &Layout, extrude: u32) -> Result<Converted, Error> {
        convert(std::slice::from_ref(self), to, extrude)
    }
}

fn convert(frames: &[TileSet], to: &Layout, extrude: u32) -> Result<Converted, Error> {
    if let Some(footprint) = frames[0].footprint() {
        return projected::convert(frames, footprint, to, extrude);
    }
    let (tile, to) = (frames[0].tile_size(), &to.on(frames[0].grid())?);
    let Quarters { cut, .. } = match to.tiling() == frames[0].tiling() {
        true => quarters(to, tile, Some(frames[0].cut())).or_else(|_| quarters(to, tile, None))?,
        false => quarters(to, tile, None)?,
    };
    let plain = lay_out(frames, to, 0)?;
    let mut options = SheetOptions::default().layout(to.clone()).tile(tile.0, tile.1);
    let has_own_frames = to.table().is_some_and(|table| !table.get_frames().is_empty());
    options.frames = Some(frames.len() as u32).filter(|&count| count > 1 && !has_own_frames);

    let mut warnings = Vec::new();
    let is_spliced = to.tiling().shapes().any(|shape| to.index_of(shape).is_none());
    if is_spliced && cut != Quarters::centred(tile).cut {
        options = options.cut(cut.0, cut.1);
        warnings.push(Warning::NeedsCut { cut });
    }
    let source = Source::from(plain);
    let read_back = Sheet::bake(&source, &options.clone().donor(Donor::Replace))?;
    warnings.extend(loss(frames, read_back.frames())?);

    let image = lay_out(frames, to, extrude)?;
    if extrude > 0 {
        options = options.margin(extrude).spacing(extrude.saturating_mul(2));
    }
    Ok(Converted { image, options, warnings })
}

fn lay_out(frames: &[TileSet], layout: &Layout, extrude: u32) -> Result<Image, Error> {
    let frames = frames.iter().map(|frame| retiled(frame, layout.tiling()));
    let frames = frames.collect::<Result<Vec<_>, _>>()?;
    if let Some(table) = layout.table() {
        return lay_out_table(&frames, layout, table, extrude);
    }
    let (columns, rows) = layout.size();
    let mut tiles = Vec::new();
    for row in 0..rows {
        for frame in &frames {
            for cell in (row * columns..(row + 1) * columns).map(|cell| cell as usize) {
                let tile = layout.shape_in(cell).map(|shape| frame.get(shape));
                tiles.push(match (tile, layout.cells()[cell]) {
                    (Some(tile), Cell::Hole) => Some(Cow::Owned(inside_out(tile)?)),
                    _ => tile.map(Cow::Borrowed),
                });
            }
        }
    }
    Image::grid(tiles.iter().map(Option::as_deref), columns * frames.len() as u32, extrude)
}

/// A table that has frames of its own takes the art's in turn. Its faces are left for the artist.
fn lay_out_table(
    frames: &[Cow<'_, TileSet>],
    layout: &Layout,
    table: &Table,
    extrude: u32,
) -> Result<Image, Error> {
    if !table.elsewhere().is_empty() {
        return Err(Error::Options("art cannot be written to a table that has tiles elsewhere"));
    }
    let (columns, rows) = layout.size();
    let starts = match table.get_frames() {
        [] => (0..frames.len() as u32).map(|frame| (frame * columns, 0)).collect(),
        own => own.to_vec(),
    };
    let width = starts.iter().map(|start| start.0 + table.size().0).fold(columns, u32::max);
    let mut tiles = vec![None; width as usize * rows as usize];
    for (&(left, top), frame) in starts.iter().zip(frames.iter().cycle()) {
        for cell in 0..layout.cells().len() {
            let ((x, y), Some(shape)) = (layout.place(cell), layout.shape_in(cell)) else {
                continue;
            };
            tiles[((top + y) * width + left + x) as usize].get_or_insert(frame.get(shape));
        }
    }
    Image::grid(tiles, width, extrude)
}

/// With each quarter swapped for the one across the tile.
fn inside_out(tile: &Image) -> Result<Image, Error> {
    let quarters = Quarters::centred(tile.size());
    let mut swapped = tile.blank(tile.size())?;
    for quarter in Corner::ALL {
        let to = quarters.area(opposite(quarter));
        swapped.copy(tile, quarters.area(quarter), (to.x, to.y));
    }
    Ok(swapped)
}

/// The tiles of another tiling that draw the most nearly the same map.
fn retiled(set: &TileSet, tiling: Tiling) -> Result<Cow<'_, TileSet>, Error> {
    if set.tiling() == tiling {
        return Ok(Cow::Borrowed(set));
    }
    if let Some(footprint) = set.footprint() {
        return projected::retiled(set, footprint, tiling).map(Cow::Owned);
    }
    let fill = set.get(set.tiling().fill());
    let centred = Quarters::centred(set.tile_size());
    // A dual-grid tile lies half a tile, rounded down, up and left of its cell.
    let (width, height) = centred.tile;
    let on_cell = Quarters { cut: (width - width / 2, height - height / 2), ..centred };
    let (from, to) =
        if tiling == Tiling::DualGrid { (on_cell, centred) } else { (centred, on_cell) };
    let retiled = TileSet::from_fn(tiling, centred, |shape| {
        if shape == Shape::Single || set.tiling() == Tiling::Single && tiling == Tiling::Blob {
            return Ok(fill.clone());
        }
        let mut tile = fill.blank(centred.tile)?;
        for quarter in Corner::ALL {
            if let Some(under) = overlapping(shape, quarter) {
                let Rect { x, y, .. } = to.area(quarter);
                tile.copy(set.tile(under).unwrap_or(fill), from.area(opposite(quarter)), (x, y));
            }
        }
        Ok(tile)
    });
    retiled.map(Cow::Owned)
}

/// The tile of the other grid that covers `quarter` of `shape`.
fn overlapping(shape: Shape, quarter: Corner) -> Option<Shape> {
    let (qx, qy) = quarter.offset();
    match shape {
        // The four cells at that vertex. A diagonal that the rule does not read counts as empty.
        Shape::Blob(tile) => {
            let (upright, level) = quarter.sides();
            let holds = |corner: &Corner| match (corner.offset().0 == qx, corner.offset().1 == qy) {
                (false, false) => true,
                (true, false) => tile.connects(level),
                (false, true) => tile.connects(upright),
                (true, true) => tile.is_open(quarter) && !tile.has_piece(quarter),
            };
            Vertex::new(Corner::ALL.into_iter().filter(holds).map(Corner::bit).sum())
                .map(Shape::Dual)
        }
        // The cell at that corner. The material is taken to go on away from the vertex.
        Shape::Dual(vertex) if vertex.has(quarter) => {
            let holds = |dx: i32, dy: i32| {
                let at = ((qx + 2 * dx).signum(), (qy + 2 * dy).signum());
                Corner::ALL.into_iter().any(|corner| corner.offset() == at && vertex.has(corner))
            };
            Some(Shape::Blob(Tile::solve(holds)))
        }
        Shape::Dual(_) | Shape::Single => None,
        Shape::Hex(_) | Shape::HexDual(_) => None,
        _ => None,
    }
}

fn loss(before: &[TileSet], after: &[TileSet]) -> Result<Option<Warning>, Error> {
    let (mut tiles, mut of, mut pixels) = (0, 0, 0);
    for (before, after) in before.iter().zip(after.iter().cycle()) {
        let after = retiled(after, before.tiling())?;
        for shape in before.tiling().shapes() {
            let pairs = before.get(shape).pixels().iter().zip(after.get(shape).pixels());
            let changed = pairs.filter(|&(&a, &b)| a != b && !(is_clear(a) && is_clear(b))).count();
            tiles += usize::from(changed > 0);
            of += 1;
            pixels += changed;
        }
    }
    Ok((tiles > 0).then_some(Warning::DetailLost { tiles, of, pixels }))
}
