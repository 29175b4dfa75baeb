//! Where a sheet's tiles lie in its picture.

use tilewright::Rect;

use super::{SheetOptions, Warning};
use crate::{
    Error, Image, Layout,
    error::check_size,
    image::{MAX_SHEET, MAX_TILE},
};

/// A picture may end this many pixels early, if that is a small part of a tile.
const MAX_SHORTFALL: u32 = 2;

/// A block of tiles that is known to fit its picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub(crate) tile: (u32, u32),
    pub(crate) frames: u32,
    origin: (u32, u32),
    spacing: u32,
    columns: u32,
    shortfall: (u32, u32),
}

/// One direction of a placement, in pixels unless it says otherwise.
struct Axis {
    picture: u64,
    start: u64,
    margin: u64,
    spacing: u64,
    tiles_before: u64,
    tiles: u64,
}

impl Axis {
    fn origin(&self, tile: u32) -> u64 {
        self.start + self.margin + self.tiles_before * (u64::from(tile) + self.spacing)
    }

    fn end(&self, tile: u32) -> u64 {
        self.origin(tile) + self.tiles * (u64::from(tile) + self.spacing) - self.spacing
    }

    /// The tile size at which the block fills the picture. The far margin may be left off.
    fn filling_tile(&self) -> Option<u32> {
        [self.margin, 0, self.spacing].into_iter().find_map(|after| {
            let room = self.picture.checked_sub(self.end(0) + after)?;
            let count = self.tiles_before + self.tiles;
            (room > 0 && room.is_multiple_of(count)).then_some((room / count) as u32)
        })
    }

    fn is_whole(&self, tile: u32) -> bool {
        let beyond = self.picture.saturating_sub(self.end(tile));
        beyond % (u64::from(tile) + self.spacing) <= self.margin + self.spacing
    }
}

impl Placement {
    /// Places `layout` as `options` say. Without a tile size, the block must fill the picture.
    pub(crate) fn new(
        picture: (u32, u32),
        layout: &Layout,
        options: &SheetOptions,
    ) -> Result<Self, Error> {
        let whole = Self::of_grid(picture, layout, layout.size(), options.tile, options);
        if options.donor_image.is_none() {
            return whole;
        }
        // The sheet may or may not have kept the donor's room: prefer the one with square tiles.
        let trimmed =
            Self::of_grid(picture, layout, layout.size_without_donor(), options.tile, options);
        let tile = options.donor_image.as_ref().map(|donor| donor.height());
        let is_square = |it: &Self| Some(it.tile.0) == tile;
        match (whole, trimmed) {
            (Ok(whole), Ok(trimmed)) if !is_square(&whole) => Ok(trimmed),
            (whole, trimmed) => whole.or(trimmed),
        }
    }

    /// Places an island of hexes as one tile, of `size` if that is known.
    pub(crate) fn of_island(
        picture: (u32, u32),
        layout: &Layout,
        size: Option<(u32, u32)>,
        options: &SheetOptions,
    ) -> Result<Self, Error> {
        Self::of_grid(picture, layout, (1, 1), size, options)
    }

    fn of_grid(
        picture: (u32, u32),
        layout: &Layout,
        grid: (u32, u32),
        tile: Option<(u32, u32)>,
        options: &SheetOptions,
    ) -> Result<Self, Error> {
        check_size("a sheet", picture, MAX_SHEET)?;
        options.check_limits()?;
        let frames = options.frames.unwrap_or(1);
        let (at, block) = (options.at.unwrap_or_default(), options.block.unwrap_or_default());
        // Anything past the largest sheet fails alike, and cannot overflow.
        let capped = |value: u32| u64::from(value.min(MAX_SHEET));
        let axis = |picture: u32, start: u32, block: u32, tiles: u32, frames: u32| Axis {
            picture: picture.into(),
            start: start.into(),
            margin: options.margin.unwrap_or(0).into(),
            spacing: capped(options.spacing.unwrap_or(0)),
            tiles_before: capped(block) * u64::from(tiles),
            tiles: u64::from(tiles) * capped(frames),
        };
        let across = axis(picture.0, at.0, block.0, grid.0, frames);
        let down = axis(picture.1, at.1, block.1, grid.1, 1);

        let name = || layout.name().to_owned();
        let tile = tile.or_else(|| across.filling_tile().zip(down.filling_tile()));
        let tile = tile.ok_or_else(|| Error::NoTileSize { layout: name(), grid, size: picture })?;
        check_size("a tile", tile, if layout.is_island() { MAX_SHEET } else { MAX_TILE })?;

        let needed = (across.end(tile.0), down.end(tile.1));
        let short =
            (needed.0.saturating_sub(across.picture), needed.1.saturating_sub(down.picture));
        let allowed = |side: u32| u64::from(MAX_SHORTFALL.min(side / 8));
        if short.0 > allowed(tile.0) || short.1 > allowed(tile.1) {
            return Err(Error::TooSmall { layout: name(), tile, size: picture, needed });
        }
        let is_placed = options.at.is_some() || options.block.is_some();
        if !(is_placed || across.is_whole(tile.0) && down.is_whole(tile.1)) {
            return Err(Error::NotWholeTiles { size: picture, tile });
        }
        Ok(Self {
            tile,
            frames,
            origin: (across.origin(tile.0) as u32, down.origin(tile.1) as u32),
            spacing: across.spacing as u32,
            columns: grid.0,
            shortfall: (short.0 as u32, short.1 as u32),
        })
    }

    /// The pixels of the tile at this column and row of a frame's block.
    pub(crate) fn area(&self, frame: u32, (column, row): (u32, u32)) -> Rect {
        let x = self.origin.0 + (frame * self.columns + column) * (self.tile.0 + self.spacing);
        let y = self.origin.1 + row * (self.tile.1 + self.spacing);
        Rect::new(x as i32, y as i32, self.tile.0, self.tile.1)
    }

    /// The same for a tile that may lie beyond the block, and beyond the picture.
    pub(crate) fn far_area(&self, frame: u32, (column, row): (i32, i32)) -> Rect {
        let first = self.area(frame, (0, 0));
        let step = |from: i32, tiles: i32, side: u32| {
            let far = MAX_SHEET as i32;
            from + tiles.clamp(-far, far) * (side + self.spacing) as i32
        };
        let (x, y) = (step(first.x, column, self.tile.0), step(first.y, row, self.tile.1));
        Rect { x, y, ..first }
    }

    /// A copy of such a tile.
    pub(crate) fn cut_out(
        &self,
        picture: &Image,
        frame: u32,
        at: (i32, i32),
    ) -> Result<Image, Error> {
        let (area, size) = (self.far_area(frame, at), picture.size());
        match Rect::new(0, 0, size.0 + self.shortfall.0, size.1 + self.shortfall.1).encloses(area) {
            true => picture.cut_out(area),
            false => Err(Error::Outside { area, size }),
        }
    }

    pub(crate) fn warning(&self) -> Option<Warning> {
        let (across, down) = self.shortfall;
        (across > 0 || down > 0).then_some(Warning::Short { across, down })
    }
}
