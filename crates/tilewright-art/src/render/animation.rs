//! One loop of all the animations together.

use super::RenderError;

const MOST_STEPS: usize = 1024;

/// A stretch of time in which nothing changes its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub(super) start: u64,
    pub(super) millis: u32,
}

/// The steps from the start until every animation ends at the same moment. Empty if all is still.
pub(super) fn steps<'a>(
    animations: impl Iterator<Item = &'a [u32]>,
) -> Result<Vec<Step>, RenderError> {
    let animations = animations.filter(|frames| frames.len() > 1);
    let mut playing: Vec<_> = animations.map(|frames| (frames, 0, frames[0])).collect();
    let (mut steps, mut start) = (Vec::new(), 0);
    while let Some(millis) = playing.iter().map(|&(_, _, left)| left).min() {
        if steps.len() == MOST_STEPS {
            return Err(RenderError::LongLoop { limit: MOST_STEPS });
        }
        steps.push(Step { start, millis });
        start += u64::from(millis);
        for (frames, frame, left) in &mut playing {
            *left -= millis;
            if *left == 0 {
                *frame = (*frame + 1) % frames.len();
                *left = frames[*frame];
            }
        }
        if playing.iter().all(|&(frames, frame, left)| (frame, left) == (0, frames[0])) {
            break;
        }
    }
    Ok(steps)
}
