//! Cuts props out of pictures, and numbers them.

use std::{collections::BTreeMap, sync::Arc};

use tilewright::{Material, Rect, decor::Prop};
use tilewright_art::{Image, Source};

use crate::{
    Error,
    error::Place,
    sheets::Sheets,
    spec::{PropSpec, Text},
};

/// In all the frames of all of a project's props: 256 MiB.
const MOST_PIXELS: u64 = 1 << 26;

pub(super) struct Props<'a, 'files> {
    sheets: &'a mut Sheets<'files>,
    pub(super) tile: (u32, u32),
    /// By path.
    pictures: BTreeMap<String, Arc<Source>>,
    /// By id, then frame.
    images: Vec<Vec<Image>>,
    pixels: u64,
}

impl<'a, 'files> Props<'a, 'files> {
    pub(super) fn new(sheets: &'a mut Sheets<'files>, tile: (u32, u32)) -> Self {
        Self { sheets, tile, pictures: BTreeMap::new(), images: Vec::new(), pixels: 0 }
    }

    pub(super) fn into_images(self) -> Vec<Vec<Image>> {
        self.images
    }

    /// Gives some frames of one size an id.
    pub(super) fn add(&mut self, frames: Vec<Image>) -> Prop {
        let prop = Prop::new(self.images.len() as u32, frames[0].size());
        self.images.push(frames);
        prop
    }

    /// The frames of a prop, and how long each lasts if its file says.
    pub(super) fn cut(&mut self, spec: &PropSpec) -> Result<(Vec<Image>, Vec<u32>), Error> {
        // A prop that is sized in pixels is cut as one tile of that size.
        let (part, parts) = spec.pixels.map_or((self.tile, spec.size), |pixels| (pixels, (1, 1)));
        let (mut frames, mut durations) = (Vec::new(), Vec::new());
        for file in &spec.files {
            let source = self.picture(file)?;
            durations.extend(source.durations());
            for (picture, frame) in
                source.frames().iter().flat_map(|it| (0..spec.frames).map(move |at| (it, at)))
            {
                if frames.len() == Material::MAX_FRAMES {
                    return Err(file.error("a prop may have at most 256 frames"));
                }
                self.check(spec, file, picture, part, parts)?;
                frames.push(one_frame(spec, picture, frame, part, parts)?);
            }
        }
        if frames.is_empty() {
            return Err(spec.place.error("this has no `sheet`; add one"));
        }
        Ok((frames, durations))
    }

    /// Refuses a frame whose prop is not wholly in the picture, or that there is no room for.
    fn check(
        &mut self,
        spec: &PropSpec,
        file: &Text,
        picture: &Image,
        part: (u32, u32),
        parts: (u32, u32),
    ) -> Result<(), Error> {
        let end = |start: u32, side: u32, count: u32| {
            start + count * (side + spec.spacing) - spec.spacing
        };
        let needed =
            (end(spec.at.0, part.0, parts.0 * spec.frames), end(spec.at.1, part.1, parts.1));
        let (width, height) = picture.size();
        if needed.0 > width || needed.1 > height {
            return Err(spec.place.error(format!(
                "this reaches to {},{}, but {} is {width}x{height} pixels; `at` is in pixels, and `size` in tiles",
                needed.0, needed.1, file.text
            )));
        }
        self.spend(u64::from(part.0 * parts.0) * u64::from(part.1 * parts.1), &spec.place)
    }

    /// Counts pixels that are about to be made against the limit.
    pub(super) fn spend(&mut self, pixels: u64, place: &Place) -> Result<(), Error> {
        self.pixels += pixels;
        match self.pixels {
            ..=MOST_PIXELS => Ok(()),
            _ => Err(place.error(
                "a project's props may have at most 2^26 pixels in all; use fewer or smaller ones",
            )),
        }
    }

    fn picture(&mut self, file: &Text) -> Result<Arc<Source>, Error> {
        if !self.pictures.contains_key(&file.text) {
            self.pictures.insert(file.text.clone(), self.sheets.picture(file, false)?.1);
        }
        Ok(Arc::clone(&self.pictures[&file.text]))
    }
}

/// Puts the tiles of one frame together, without the spacing between them.
fn one_frame(
    spec: &PropSpec,
    picture: &Image,
    frame: u32,
    (width, height): (u32, u32),
    (columns, rows): (u32, u32),
) -> Result<Image, Error> {
    let tiles = Rect::new((frame * columns) as i32, 0, columns, rows).cells().map(|(x, y)| {
        let left = spec.at.0 + x as u32 * (width + spec.spacing);
        let top = spec.at.1 + y as u32 * (height + spec.spacing);
        picture.crop(Rect::new(left as i32, top as i32, width, height))
    });
    let mut image = Image::grid(&tiles.collect::<Result<Vec<_>, _>>()?, columns, 0)?;
    for pixel in image.pixels_mut() {
        if spec.colour_key.is_some_and(|key| pixel[..3] == key) {
            pixel[3] = 0;
        }
    }
    Ok(image)
}
