//! Aseprite files: each frame's visible layers, flattened.

use aseprite_loader::loader::{AsepriteFile, LayerSelection};

use super::Source;
use crate::{Error, Image, error::check_size, image::MAX_SHEET};

fn damaged(cause: impl ToString) -> Error {
    Error::Damaged { format: "Aseprite", cause: cause.to_string() }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Source, Error> {
    let file = AsepriteFile::load(bytes).map_err(damaged)?;
    let (width, height) = check_size("a sheet", file.size(), MAX_SHEET)?;
    let mut frames = Vec::new();
    for frame in 0..file.frames.len() {
        let mut image = Image::new(width, height)?;
        let bytes = image.pixels_mut().as_flattened_mut();
        file.render_frame(frame, bytes, &LayerSelection::Visible).map_err(damaged)?;
        frames.push(image);
    }
    if frames.is_empty() {
        return Err(damaged("it has no frames"));
    }
    let durations = file.frames.iter().map(|frame| frame.duration.into()).collect();
    Ok(Source { frames, durations })
}
