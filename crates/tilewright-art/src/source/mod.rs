//! Art files, decoded.

#[cfg(feature = "png")]
mod apng;
#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "png")]
mod png;

#[cfg(feature = "png")]
pub(crate) use self::png::set_palette;
use crate::{Error, Image};

/// Deflate cannot expand data by more than this, so a size that a header claims can be refused
/// before any room is made for it.
#[cfg(any(feature = "png", feature = "aseprite"))]
const MAX_INFLATION: u64 = 1_032;
/// All the frames of an animation together, at four bytes each. An empty frame takes only a few
/// bytes of the file.
#[cfg(any(feature = "png", feature = "aseprite"))]
const MAX_PIXELS: u64 = 1 << 26;

/// A decoded art file: one picture, or the frames of an animation, all of one size.
#[derive(Clone, Debug)]
pub struct Source {
    frames: Vec<Image>,
    durations: Vec<u32>,
}

impl Source {
    /// Decodes a PNG, animated or still, or an `.aseprite` file, telling which by its first bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        let found = match bytes {
            #[cfg(feature = "png")]
            [0x89, b'P', b'N', b'G', ..] => return png::decode(bytes, u32::MAX),
            #[cfg(feature = "aseprite")]
            [_, _, _, _, 0xE0, 0xA5, ..] => return aseprite::decode(bytes),
            [] => "an empty file",
            [0xFF, 0xD8, 0xFF, ..] => "a JPEG file",
            [b'G', b'I', b'F', b'8', ..] => "a GIF file",
            [b'B', b'M', ..] => "a BMP file",
            [b'8', b'B', b'P', b'S', ..] => "a Photoshop file",
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "a WebP file",
            _ if bytes.starts_with(b"version https://git-lfs") => "a Git LFS pointer",
            _ => "not a picture that can be read",
        };
        Err(Error::UnknownFormat { found })
    }

    /// An animation of these pictures, each with its milliseconds. One alone is a still picture.
    /// Fails if there are none, or they differ in size.
    pub fn from_frames(frames: impl IntoIterator<Item = (Image, u32)>) -> Result<Self, Error> {
        let (frames, mut durations): (Vec<Image>, Vec<u32>) = frames.into_iter().unzip();
        let first = frames.first().ok_or(Error::Options("an animation has at least 1 frame"))?;
        frames.iter().try_for_each(|frame| frame.expect_size("a frame", first.size()))?;
        durations.retain(|_| frames.len() > 1);
        Ok(Self { frames, durations })
    }

    /// The frames: at least one.
    pub fn frames(&self) -> &[Image] {
        &self.frames
    }

    /// All the frames in one picture, side by side.
    pub fn strip(&self) -> Result<Image, Error> {
        Image::grid(&self.frames, self.frames.len() as u32, 0)
    }

    /// How long each frame shows, in milliseconds. Empty if the file does not say.
    pub fn durations(&self) -> &[u32] {
        &self.durations
    }
}

impl From<Image> for Source {
    fn from(image: Image) -> Self {
        Self { frames: vec![image], durations: Vec::new() }
    }
}
