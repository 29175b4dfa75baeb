//! Where a tile's pixels lie, and how they are put together.

use std::sync::Arc;

use tilewright::{Flip, Rect};
use tilewright_art::{Image, Rgba};

use crate::{
    Error, ErrorKind, Files,
    editors::own_art::{Canvas, Stamp},
};

/// A tile as its editor shows it. A still one has one frame.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Drawing {
    pub(crate) frames: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Frame {
    /// Lowest first.
    pub(crate) pieces: Vec<Piece>,
    pub(crate) millis: u32,
}

/// Part of a picture, laid on a tile.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Piece {
    pub(crate) picture: Picture,
    pub(crate) area: Rect,
    /// From the tile's top left.
    pub(crate) at: (i32, i32),
    pub(crate) flip: Flip,
    pub(crate) tint: Rgba,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Picture {
    pub(crate) path: Arc<str>,
    /// The colour that stands for transparent.
    pub(crate) colour_key: Option<[u8; 3]>,
}

impl Piece {
    pub(crate) fn new(picture: Picture, area: Rect) -> Self {
        Self { picture, area, at: (0, 0), flip: Flip::NONE, tint: [255; 4] }
    }
}

impl Drawing {
    pub(crate) fn still(pieces: Vec<Piece>) -> Self {
        Self { frames: vec![Frame { pieces, millis: 0 }] }
    }

    /// When each frame ends, in milliseconds. Empty if it is still.
    pub(super) fn ends(&self) -> impl Iterator<Item = u64> {
        let frames = self.frames.iter().filter(|_| self.frames.len() > 1);
        frames.scan(0, |end, frame| {
            *end += u64::from(frame.millis.max(1));
            Some(*end)
        })
    }

    /// What shows so many milliseconds into the animation.
    pub(super) fn at(&self, millis: u64) -> &[Piece] {
        let millis = millis % self.ends().last().unwrap_or(1);
        let frame = self.ends().take_while(|&end| end <= millis).count();
        self.frames.get(frame).map_or(&[], |frame| &frame.pieces)
    }
}

/// Draws tiles, and decodes each picture once.
pub(super) struct Pictures<'f> {
    files: &'f mut dyn Files,
    canvas: Canvas,
}

impl<'f> Pictures<'f> {
    pub(super) fn new(files: &'f mut dyn Files) -> Self {
        Self { files, canvas: Canvas::default() }
    }

    pub(super) fn draw(
        &mut self,
        pieces: &[Piece],
        size: (u32, u32),
        flip: Flip,
    ) -> Result<Image, Error> {
        self.canvas.start([0, 0, size.0.into(), size.1.into()], size)?;
        for &Piece { picture: Picture { ref path, colour_key }, area, at, flip, tint } in pieces {
            let picture = self.canvas.picture(self.files, path, colour_key)?;
            let (width, height) = self.canvas.size_of(picture);
            if area.intersection(Rect::new(0, 0, width, height)).is_none() {
                let Rect { x, y, .. } = area;
                let cause = format!("the tile at {x},{y} lies outside its {width}x{height} pixels");
                let error = Error::malformed(cause, "check that this is the tile set's picture");
                return Err(error.in_file(path));
            }
            self.canvas
                .stamp(Stamp { picture, source: area, flip, tint }, (at.0.into(), at.1.into()))?;
        }
        let tile = self.canvas.image.take().map_or_else(|| Image::new(size.0, size.1), Ok);
        Ok(tile.map_err(failure)?.flipped(flip))
    }
}

pub(super) fn failure(error: tilewright_art::Error) -> Error {
    Error::new(ErrorKind::TooLarge, error, "use smaller tiles, or fewer variants and frames")
}
