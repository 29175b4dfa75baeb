//! Pictures in memory.

use std::{fmt, sync::Arc};

use tilewright::{Flip, Rect};

use crate::{
    Error, Rgba,
    colour::{CLEAR, over},
    error::check_size,
};

/// The longest side of a sheet, in pixels.
pub(crate) const MAX_SHEET: u32 = 16_384;
/// The longest side of a tile, in pixels.
pub(crate) const MAX_TILE: u32 = 1_024;
const MAX_SIDE: u32 = i32::MAX as u32;
const MAX_PIXELS: u64 = 1 << 32;

/// A picture of at least one pixel, row by row from the top.
#[derive(Clone, PartialEq, Eq)]
pub struct Image {
    width: u32,
    height: u32,
    pixels: Vec<Rgba>,
    palette: Option<Arc<[Rgba]>>,
}

impl Image {
    /// A clear picture. Fails if it would be empty, or too large for the limits or the memory.
    pub fn new(width: u32, height: u32) -> Result<Self, Error> {
        check_size("a picture", (width, height), MAX_SIDE)?;
        let pixels = filled(CLEAR, u64::from(width) * u64::from(height))?;
        Ok(Self { width, height, pixels, palette: None })
    }

    /// A picture from four bytes a pixel.
    pub fn from_rgba(bytes: Vec<u8>, width: u32, height: u32) -> Result<Self, Error> {
        let (pixels, rest) = bytes.as_chunks();
        if !rest.is_empty() || pixels.len() as u64 != u64::from(width) * u64::from(height) {
            return Err(Error::ByteCount { size: (width, height), found: bytes.len() });
        }
        let mut image = Self::new(width, height)?;
        image.pixels.copy_from_slice(pixels);
        Ok(image)
    }

    /// Lays equal-sized tiles out row by row, `columns` to a row; `None` leaves a cell clear.
    ///
    /// Each tile's border is repeated `extrude` pixels outwards, so the result has a margin of
    /// `extrude` and a spacing of twice that. It takes the first palette among the tiles.
    pub fn grid<'a>(
        tiles: impl IntoIterator<Item = impl Into<Option<&'a Image>>>,
        columns: u32,
        extrude: u32,
    ) -> Result<Self, Error> {
        let tiles: Vec<Option<&Image>> = tiles.into_iter().map(Into::into).collect();
        let Some(first) = tiles.iter().flatten().next().filter(|_| columns > 0) else {
            return Err(Error::Options("a grid needs at least one tile and one column"));
        };
        let pitch = |side: u32| u64::from(side) + 2 * u64::from(extrude);
        let (across, down) = (pitch(first.width), pitch(first.height));
        let rows = (tiles.len() as u64).div_ceil(columns.into());
        let size = (across.saturating_mul(columns.into()), down.saturating_mul(rows));
        let (width, height) = check_size("a picture", size, MAX_SIDE)?;
        let mut grid = Self::new(width, height)?;
        grid.palette = tiles.iter().flatten().find_map(|tile| tile.palette.clone());
        for (cell, tile) in (0..).zip(&tiles) {
            let Some(tile) = tile else { continue };
            tile.expect_size("a tile", first.size())?;
            let (left, top) = (cell % columns * across as u32, cell / columns * down as u32);
            for y in 0..down as u32 {
                let from = tile.row(y.saturating_sub(extrude).min(tile.height - 1));
                let to = &mut grid.row_mut(top + y)[left as usize..][..across as usize];
                let (before, rest) = to.split_at_mut(extrude as usize);
                let (middle, after) = rest.split_at_mut(from.len());
                before.fill(from[0]);
                middle.copy_from_slice(from);
                after.fill(from[from.len() - 1]);
            }
        }
        Ok(grid)
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The width and the height.
    pub fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    /// Every pixel.
    pub fn pixels(&self) -> &[Rgba] {
        &self.pixels
    }

    /// Every pixel, to change.
    pub fn pixels_mut(&mut self) -> &mut [Rgba] {
        &mut self.pixels
    }

    /// One row of pixels.
    ///
    /// # Panics
    ///
    /// If `y` is not less than the height.
    #[inline]
    pub fn row(&self, y: u32) -> &[Rgba] {
        &self.pixels[y as usize * self.width as usize..][..self.width as usize]
    }

    /// Every pixel, as four bytes.
    pub fn as_bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The palette of the indexed file that this came from, in its order.
    pub fn palette(&self) -> Option<&[Rgba]> {
        self.palette.as_deref()
    }

    /// The same pixels, to be saved with `palette`. Colours that it lacks are added at its end.
    #[must_use]
    pub fn with_palette(mut self, palette: &[Rgba]) -> Self {
        self.palette = Some(palette.into());
        self
    }

    /// A copy of `area`, which must lie inside.
    pub fn crop(&self, area: Rect) -> Result<Self, Error> {
        if !self.bounds().encloses(area) {
            return Err(Error::Outside { area, size: self.size() });
        }
        self.cut_out(area)
    }

    /// Replaces pixels, alpha and all, with those of `other` placed at `(x, y)`. What falls
    /// outside is dropped.
    pub fn paste(&mut self, other: &Image, x: i32, y: i32) {
        self.copy(other, other.bounds(), (x, y));
    }

    /// Lays `other` over this picture at `(x, y)`, blending by its alpha. What falls outside is
    /// dropped.
    pub fn lay(&mut self, other: &Image, x: i32, y: i32) {
        let Some(part) = Rect { x, y, ..other.bounds() }.intersection(self.bounds()) else {
            return;
        };
        for row in 0..part.height {
            let from = &other.row(part.y.abs_diff(y) + row)[part.x.abs_diff(x) as usize..];
            let to = &mut self.row_mut(part.y as u32 + row)[part.x as usize..];
            to.iter_mut().zip(from).for_each(|(below, &top)| *below = over(top, *below));
        }
    }

    /// With each pixel made a square of `factor` pixels a side.
    pub fn scaled(&self, factor: u32) -> Result<Self, Error> {
        let times = |side: u32| u64::from(side) * u64::from(factor);
        let size = check_size("a picture", (times(self.width), times(self.height)), MAX_SIDE)?;
        let mut scaled = self.blank(size)?;
        for y in 0..scaled.height {
            let squares = scaled.row_mut(y).chunks_exact_mut(factor as usize);
            squares.zip(self.row(y / factor)).for_each(|(square, &pixel)| square.fill(pixel));
        }
        Ok(scaled)
    }

    /// Mirrored or turned.
    #[must_use]
    pub fn flipped(&self, flip: Flip) -> Self {
        let (width, height) = flip.size(self.size());
        let source = |x: u32, y: u32| {
            let x = if flip.x { width - 1 - x } else { x };
            let y = if flip.y { height - 1 - y } else { y };
            if flip.diagonal { self.at(y, x) } else { self.at(x, y) }
        };
        let pixels = (0..height).flat_map(|y| (0..width).map(move |x| source(x, y))).collect();
        Self { width, height, pixels, palette: self.palette.clone() }
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    #[inline]
    pub(crate) fn row_mut(&mut self, y: u32) -> &mut [Rgba] {
        &mut self.pixels[y as usize * self.width as usize..][..self.width as usize]
    }

    /// The pixel at `(x, y)`; clear beyond the edges.
    #[inline]
    pub(crate) fn at(&self, x: u32, y: u32) -> Rgba {
        if x < self.width && y < self.height { self.row(y)[x as usize] } else { CLEAR }
    }

    /// A clear picture with this one's palette.
    pub(crate) fn blank(&self, (width, height): (u32, u32)) -> Result<Self, Error> {
        Ok(Self { palette: self.palette.clone(), ..Self::new(width, height)? })
    }

    /// A picture painted pixel by pixel, with this one's palette.
    pub(crate) fn painted(
        &self,
        size: (u32, u32),
        colour: impl Fn(u32, u32) -> Rgba,
    ) -> Result<Self, Error> {
        let mut image = self.blank(size)?;
        for y in 0..image.height {
            (0..).zip(image.row_mut(y)).for_each(|(x, pixel)| *pixel = colour(x, y));
        }
        Ok(image)
    }

    /// A copy of `area`, clear where that lies outside.
    pub(crate) fn cut_out(&self, area: Rect) -> Result<Self, Error> {
        let mut part = self.blank((area.width, area.height))?;
        part.copy(self, area, (0, 0));
        Ok(part)
    }

    /// Copies `area` of `from` to `to`, leaving out what lies outside either picture.
    pub(crate) fn copy(&mut self, from: &Image, area: Rect, to: (i32, i32)) {
        let Some(read) = area.intersection(from.bounds()) else { return };
        let (x, y) = (to.0.saturating_add(read.x - area.x), to.1.saturating_add(read.y - area.y));
        let Some(write) = Rect { x, y, ..read }.intersection(self.bounds()) else { return };
        let (left, top) = (read.x + (write.x - x), read.y + (write.y - y));
        let width = write.width as usize;
        for row in 0..write.height {
            let pixels = &from.row(top as u32 + row)[left as usize..][..width];
            self.row_mut(write.y as u32 + row)[write.x as usize..][..width].copy_from_slice(pixels);
        }
    }

    /// With `key` made transparent, in the palette too, where it keeps its place.
    pub(crate) fn keyed(&self, key: [u8; 3]) -> Result<Self, Error> {
        let clear = |&[r, g, b, a]: &Rgba| [r, g, b, if [r, g, b] == key { 0 } else { a }];
        let mut keyed = Self::new(self.width, self.height)?;
        keyed.pixels.iter_mut().zip(&self.pixels).for_each(|(to, from)| *to = clear(from));
        keyed.palette = self.palette().map(|palette| palette.iter().map(clear).collect());
        Ok(keyed)
    }

    pub(crate) fn expect_size(&self, what: &'static str, wanted: (u32, u32)) -> Result<(), Error> {
        let found = self.size();
        if found == wanted { Ok(()) } else { Err(Error::Mismatch { what, found, wanted }) }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}

/// `count` copies of `value`, or an error where `vec!` would abort.
pub(crate) fn filled<T: Clone>(value: T, count: u64) -> Result<Vec<T>, Error> {
    let mut buffer = Vec::new();
    match usize::try_from(count) {
        Ok(length) if count <= MAX_PIXELS && buffer.try_reserve_exact(length).is_ok() => {
            buffer.resize(length, value);
            Ok(buffer)
        }
        _ => Err(Error::OutOfMemory { pixels: count }),
    }
}
