//! Lays parts of a file's pictures over each other.

use std::collections::{HashMap, hash_map::Entry};

use tilewright::{Flip, Rect, advice::Messages};
use tilewright_art::{Image, Rgba, Source};

use super::scenery::List;
use crate::{Error, ErrorKind, Files};

/// The whole picture is held in memory, at four bytes a pixel.
const MAX_PIXELS: u64 = 1 << 30;
/// The most pixels of cut, flipped and tinted tiles that are kept for another use.
const KEPT_PIXELS: u64 = 1 << 24;

/// One of the pictures that a canvas holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct PictureId(usize);

/// A part of a picture, and how it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stamp {
    pub(crate) picture: PictureId,
    /// What lies outside the picture is clear.
    pub(crate) source: Rect,
    pub(crate) flip: Flip,
    /// Multiplies each channel, so that its alpha is an opacity.
    pub(crate) tint: Rgba,
}

impl Stamp {
    /// The tint that only fades, for an opacity from 0 to 1.
    pub(crate) fn fade(opacity: f64) -> Rgba {
        [255, 255, 255, (opacity * 255.0).round() as u8]
    }
}

/// Positions are in the file's own pixels.
#[derive(Default)]
pub(crate) struct Canvas {
    pub(crate) image: Option<Image>,
    pub(crate) notes: Messages,
    pub(crate) warnings: Messages,
    /// If there is one, stamps are added to it and nothing is drawn.
    pub(super) list: Option<List>,
    region: Option<Rect>,
    /// What the image shows.
    window: Rect,
    /// The part of the window that can be drawn on.
    clip: Option<Rect>,
    pictures: Vec<Image>,
    ids: HashMap<(String, Option<[u8; 3]>), PictureId>,
    prepared: HashMap<Stamp, Image>,
    prepared_pixels: u64,
}

impl Canvas {
    pub(super) fn new(region: Option<Rect>) -> Self {
        Self { region, ..Self::default() }
    }

    /// Makes room for a picture from `left` and `top` up to `right` and `bottom`. A region is
    /// counted in cells of this size.
    pub(crate) fn start(
        &mut self,
        [left, top, right, bottom]: [i64; 4],
        cell: (u32, u32),
    ) -> Result<(), Error> {
        if self.list.is_some() {
            return Ok(());
        }
        let along = |start: i64, end: i64, cell: u32, part: Option<(i32, u32)>| {
            let Some((first, count)) = part else {
                return Some((start, end.saturating_sub(start)));
            };
            let pixels = |cells: i64| cells.saturating_mul(cell.into());
            let from = start.saturating_add(pixels(first.into()));
            let len = pixels(count.into());
            // The last cell can be cut short.
            let fits = first >= 0 && from.saturating_add(len) < end.saturating_add(cell.into());
            fits.then(|| (from, len.min(end.saturating_sub(from))))
        };
        let across = along(left, right, cell.0, self.region.map(|it| (it.x, it.width)));
        let down = along(top, bottom, cell.1, self.region.map(|it| (it.y, it.height)));
        let Some(((x, width), (y, height))) = across.zip(down) else {
            let cells = |pixels: u64, cell: u32| pixels.div_ceil(cell.max(1).into());
            let size = (cells(right.abs_diff(left), cell.0), cells(bottom.abs_diff(top), cell.1));
            let help = format!("stay within its {}x{} cells", size.0, size.1);
            return Err(Error::unsupported("the region reaches beyond the picture", help));
        };
        if width <= 0 || height <= 0 {
            return Err(Error::unsupported("there is nothing to draw", "paint some tiles first"));
        }
        let is_far = x.unsigned_abs().max(y.unsigned_abs()) >= 1 << 30;
        if is_far || width.saturating_mul(height) as u64 > MAX_PIXELS {
            return Err(too_large(format_args!(
                "the picture would be {width}x{height} pixels from {x},{y}, over the limit of 2^30"
            )));
        }
        self.window = Rect::new(x as i32, y as i32, width as u32, height as u32);
        self.image = Some(Image::new(width as u32, height as u32).map_err(too_large)?);
        self.clip = Some(self.window);
        Ok(())
    }

    /// Says which layer the next stamps are of.
    pub(crate) fn enter_layer(&mut self, name: &str) {
        self.list.iter_mut().for_each(|list| list.enter_layer(name));
    }

    pub(super) fn pictures(&self) -> &[Image] {
        &self.pictures
    }

    /// From now on, draws only inside `area`.
    pub(crate) fn clip(&mut self, area: Rect) {
        self.clip = area.intersection(self.window);
    }

    /// The picture at `path`, read once. Pixels of the colour `key` are made clear.
    pub(crate) fn picture(
        &mut self,
        files: &mut dyn Files,
        path: &str,
        key: Option<[u8; 3]>,
    ) -> Result<PictureId, Error> {
        let Self { ids, pictures, .. } = self;
        let entry = match ids.entry((path.into(), key)) {
            Entry::Occupied(known) => return Ok(*known.get()),
            Entry::Vacant(entry) => entry,
        };
        let bytes = files.read(path).map_err(|error| {
            let cause = format!("its picture {path:?} cannot be read: {error}");
            Error::new(
                ErrorKind::Io(error.kind()),
                cause,
                "put that file where the editor expects it",
            )
        })?;
        let source = Source::decode(&bytes).map_err(|error| {
            let cause = error.message().cause().worded(&tilewright::advice::Plain);
            Error::unsupported(cause, "save it as a PNG").in_file(path)
        })?;
        let mut picture = source.frames()[0].clone();
        let keyed = picture.pixels_mut().iter_mut().filter(|it| Some([it[0], it[1], it[2]]) == key);
        keyed.for_each(|pixel| *pixel = [0; 4]);
        pictures.push(picture);
        Ok(*entry.insert(PictureId(pictures.len() - 1)))
    }

    /// A picture of one plain square.
    pub(crate) fn square(&mut self, side: u32, colour: Rgba) -> Result<PictureId, Error> {
        let mut square = Image::new(side.min(1024), side.min(1024)).map_err(too_large)?;
        square.pixels_mut().fill(colour);
        self.pictures.push(square);
        Ok(PictureId(self.pictures.len() - 1))
    }

    pub(crate) fn size_of(&self, picture: PictureId) -> (u32, u32) {
        self.pictures[picture.0].size()
    }

    /// Draws a stamp whose top left, once it is flipped, is at `(x, y)`.
    pub(crate) fn stamp(&mut self, stamp: Stamp, (x, y): (i64, i64)) -> Result<(), Error> {
        if let Some(list) = &mut self.list {
            list.add(stamp.picture.0, stamp, (x, y));
            return Ok(());
        }
        let (width, height) = stamp.flip.size((stamp.source.width, stamp.source.height));
        let (Ok(x), Ok(y)) = (i32::try_from(x), i32::try_from(y)) else { return Ok(()) };
        let place = Rect::new(x, y, width, height);
        let part = self.clip.and_then(|clip| clip.intersection(place));
        let (Some(part), Some(image)) = (part, &mut self.image) else { return Ok(()) };
        if self.prepared_pixels > KEPT_PIXELS {
            (self.prepared, self.prepared_pixels) = Default::default();
        }
        let tile = match self.prepared.entry(stamp) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(entry) => {
                self.prepared_pixels += place.area();
                entry.insert(prepare(&self.pictures[stamp.picture.0], stamp)?)
            }
        };
        let to = (part.x - self.window.x, part.y - self.window.y);
        if part == place {
            image.lay(tile, to.0, to.1);
        } else {
            let shown = tile.crop(Rect { x: part.x - x, y: part.y - y, ..part });
            image.lay(&shown.map_err(too_large)?, to.0, to.1);
        }
        Ok(())
    }
}

fn prepare(picture: &Image, Stamp { source, flip, tint, .. }: Stamp) -> Result<Image, Error> {
    const MAX_SIDE: u32 = 16_384;
    if source.width.max(source.height) > MAX_SIDE {
        let cause =
            format!("a tile of {}x{} pixels is over the limit", source.width, source.height);
        return Err(Error::new(
            ErrorKind::TooLarge,
            cause,
            format!("use at most {MAX_SIDE} a side"),
        ));
    }
    let mut tile = Image::new(source.width, source.height).map_err(too_large)?;
    tile.paste(picture, source.x.saturating_neg(), source.y.saturating_neg());
    for pixel in tile.pixels_mut() {
        *pixel = std::array::from_fn(|at| {
            ((u16::from(pixel[at]) * u16::from(tint[at]) + 127) / 255) as u8
        });
    }
    Ok(tile.flipped(flip))
}

fn too_large(cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::TooLarge, cause, "draw one level, or a region")
}
