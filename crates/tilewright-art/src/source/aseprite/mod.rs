//! Aseprite files: each frame's visible layers, flattened as the editor shows them.
//!
//! A library parses the chunks, from which [`sprite`] gathers layers, cels and palettes, with
//! pixels still packed. [`flatten`] unpacks and draws only what shows, so a hidden layer can hold
//! anything at all.

mod blend;
mod flatten;
mod pixels;
mod sprite;

use self::{flatten::Flattener, sprite::Sprite};
use super::Source;
use crate::Error;

fn damaged(cause: &str) -> Error {
    Error::Damaged { format: "Aseprite", cause: cause.to_owned() }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Source, Error> {
    let sprite = Sprite::parse(bytes)?;
    let flattener = Flattener::new(&sprite)?;
    let frames = sprite.frames.iter().map(|frame| flattener.draw(frame));
    let durations = sprite.frames.iter().map(|frame| frame.duration).collect();
    Ok(Source { frames: frames.collect::<Result<_, _>>()?, durations })
}
