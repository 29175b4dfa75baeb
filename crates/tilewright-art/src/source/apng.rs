//! Animated PNG files. Each stored frame is a patch on a canvas, and says what becomes of its area
//! before the next.

use png::{BlendOp, DisposeOp, FrameControl};
use tilewright::Rect;

use super::{
    MAX_PIXELS, Source,
    png::{Decoder, damaged},
};
use crate::{Error, Image, colour::over};

/// What browsers give a frame that asks for no time at all.
const DEFAULT_DURATION: u32 = 100;

/// The first `count` frames, as they show.
pub(super) fn play(mut decoder: Decoder<'_>, count: u32) -> Result<Source, Error> {
    let (width, height) = decoder.info().size();
    if count > 1 && u64::from(width) * u64::from(height) * u64::from(count) > MAX_PIXELS {
        return Err(Error::Unsupported { what: "an animation of over 2^26 pixels" });
    }
    if decoder.info().frame_control.is_none() {
        // The picture for programs that cannot animate is no frame.
        decoder.next_image()?;
    }
    let mut canvas = decoder.with_palette(Image::new(width, height)?);
    let mut source = Source { frames: Vec::new(), durations: Vec::new() };
    for _ in 0..count {
        let mut patch = decoder.next_image()?;
        let control = decoder.info().frame_control.ok_or_else(|| damaged("a frame is lost"))?;
        let (x, y) = (control.x_offset as i32, control.y_offset as i32);
        let before = canvas.crop(Rect::new(x, y, patch.width(), patch.height()))?;
        if control.blend_op == BlendOp::Over {
            let pixels = patch.pixels_mut().iter_mut().zip(before.pixels());
            pixels.for_each(|(top, &below)| *top = over(*top, below));
        }
        canvas.paste(&patch, x, y);
        source.frames.push(canvas.clone());
        source.durations.push(duration(&control));
        match control.dispose_op {
            DisposeOp::None => {}
            DisposeOp::Background => canvas.paste(&patch.blank(patch.size())?, x, y),
            DisposeOp::Previous => canvas.paste(&before, x, y),
        }
    }
    Ok(source)
}

/// In milliseconds, rounded to nearest.
fn duration(control: &FrameControl) -> u32 {
    let per_second = if control.delay_den == 0 { 100 } else { u32::from(control.delay_den) };
    match u32::from(control.delay_num) {
        0 => DEFAULT_DURATION,
        ticks => ((ticks * 1000 + per_second / 2) / per_second).max(1),
    }
}
