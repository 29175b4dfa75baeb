//! Props of any sizes, packed into one picture.

use std::cmp::Reverse;

use tilewright::Rect;

use crate::{Art, Error, Image};

/// Every frame of every prop of an [`Art`] in one texture. Each has its border repeated a pixel
/// outwards, so that filtering shows no seams.
#[derive(Clone, Debug)]
pub struct PropAtlas {
    image: Image,
    /// By id, then frame.
    places: Vec<Vec<Rect>>,
}

impl PropAtlas {
    /// The picture. With no props, it is one clear pixel.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// Where one frame of a prop lies. One that has fewer frames loops.
    pub fn place(&self, id: u32, frame: usize) -> Option<Rect> {
        let frames = self.places.get(id as usize)?;
        frames.get(frame.checked_rem(frames.len())?).copied()
    }
}

impl Art {
    /// Packs the props in rows, the tallest first, into a picture that is about square.
    pub fn prop_atlas(&self) -> Result<PropAtlas, Error> {
        let mut padded = Vec::new();
        for (id, frames) in self.props().iter().enumerate() {
            for (frame, image) in frames.iter().enumerate() {
                padded.push((id, frame, Image::grid([image], 1, 1)?));
            }
        }
        padded.sort_by_key(|(.., image)| Reverse(image.height()));
        let area: usize = padded.iter().map(|(.., image)| image.pixels().len()).sum();
        let widths = padded.iter().map(|(.., image)| image.width());
        let width = widths.fold(area.isqrt() as u32 + 1, u32::max);

        let mut places: Vec<_> =
            self.props().iter().map(|frames| vec![Rect::default(); frames.len()]).collect();
        let (mut x, mut y, mut height) = (0, 0, 1);
        for (id, frame, image) in &padded {
            if x + image.width() > width {
                (x, y) = (0, height);
            }
            places[*id][*frame] =
                Rect::new(x as i32 + 1, y as i32 + 1, image.width() - 2, image.height() - 2);
            (x, height) = (x + image.width(), height.max(y + image.height()));
        }
        let mut atlas = Image::new(width, height)?;
        for (id, frame, image) in &padded {
            let Rect { x, y, .. } = places[*id][*frame];
            atlas.paste(image, x - 1, y - 1);
        }
        Ok(PropAtlas { image: atlas, places })
    }
}
