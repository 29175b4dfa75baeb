//! Lines that stand out where tiles meet.
//!
//! Between two columns of pixels there may be a *cut*, where one tile's colours stop and another's
//! start, or a *lull*, where sprites keep clear of their tiles' sides. Each line gets a score for
//! both, against the lines near it, and a grid sums the scores under its teeth. Dividing by the
//! root of their number makes the true pitch beat both its half, which has idle teeth, and its
//! double, which has too few.

use super::Grid;
use crate::{Image, Rgba, border::premultiplied};

/// A step of colour counts for no more than this, so that faint art is heard beside bold.
const LOUDEST: u32 = 96;
const MAX_ZOOM: u32 = 4;

/// For each line, in standard deviations: how much of a cut it is, and how much of a lull.
type Scores = Vec<[f32; 2]>;

pub(super) struct Comb {
    /// Enlarged art steps only at every few pixels, which would favour every multiple of that.
    zoom: u32,
    /// The upright lines, then the level ones.
    lines: [Scores; 2],
}

impl Comb {
    pub(super) fn new(picture: &Image) -> Self {
        let zoom = (2..=MAX_ZOOM).rev().find(|&zoom| is_enlarged(picture, zoom)).unwrap_or(1);
        let (width, height) = (picture.width() / zoom, picture.height() / zoom);
        let mut sums = [Sums::new(width), Sums::new(height)];
        let row = |y: u32| -> Vec<Rgba> {
            picture
                .row(y * zoom)
                .iter()
                .step_by(zoom as usize)
                .map(|&it| premultiplied(it))
                .collect()
        };
        let mut above = row(0);
        // The steps into the two rows before this one.
        let mut earlier = [vec![0; width as usize], vec![0; width as usize]];
        for y in 0..height as usize {
            let here = row(y as u32);
            let across: Vec<u32> = here.iter().zip(&here[1..]).map(|(&a, &b)| step(a, b)).collect();
            let down: Vec<u32> = above.iter().zip(&here).map(|(&a, &b)| step(a, b)).collect();
            let [upright, level] = &mut sums;
            for (cut, near) in upright.cuts.iter_mut().skip(2).zip(across.windows(3)) {
                *cut += peak(near[0], near[1], near[2]);
            }
            upright.detail.iter_mut().zip(&down).for_each(|(detail, step)| *detail += step);
            let near = earlier[0].iter().zip(&earlier[1]).zip(&down);
            level.cuts[y.saturating_sub(1)] = near.map(|((&a, &b), &c)| peak(a, b, c)).sum();
            level.detail[y] = across.iter().sum();
            earlier.swap(0, 1);
            (earlier[1], above) = (down, here);
        }
        Self { zoom, lines: sums.map(|sums| sums.scores()) }
    }

    /// By how many standard deviations the lines of `grid` stand out.
    pub(super) fn strength(&self, grid: Grid) -> f32 {
        // An extruded tile ends halfway across the gutter.
        let start = |origin: u32, pitch: u32| (origin % pitch + pitch - grid.spacing / 2) % pitch;
        let (across, down) = grid.pitch();
        let upright = self.teeth(0, start(grid.origin.0, across), across);
        strength(upright.chain(self.teeth(1, start(grid.origin.1, down), down)))
    }

    /// Where the lines stand out most for tiles of this size, without gutters.
    pub(super) fn best_origin(&self, tile: (u32, u32)) -> (u32, u32) {
        let best = |axis: usize, pitch: u32| {
            let all = (0..pitch).map(|start| (start, strength(self.teeth(axis, start, pitch))));
            all.rev().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(start, _)| start)
        };
        (best(0, tile.0), best(1, tile.1))
    }

    fn teeth(&self, axis: usize, start: u32, pitch: u32) -> impl Iterator<Item = [f32; 2]> {
        let lines = &self.lines[axis];
        let places = (start..lines.len() as u32 * self.zoom).step_by(pitch as usize);
        places.filter(|&at| at > 0).map(|at| match at % self.zoom {
            0 => lines[(at / self.zoom) as usize],
            _ => [-1.0; 2],
        })
    }
}

fn strength(teeth: impl Iterator<Item = [f32; 2]>) -> f32 {
    let add = |(count, cuts, lulls): (f32, f32, f32), [cut, lull]: [f32; 2]| {
        (count + 1.0, cuts + cut, lulls + lull)
    };
    let (count, cuts, lulls) = teeth.fold((0.0, 0.0, 0.0), add);
    cuts.max(0.0).hypot(lulls.max(0.0)) / count.max(1.0).sqrt()
}

/// For each column or row: the cut along its near side, and the detail within it.
struct Sums {
    cuts: Vec<u32>,
    detail: Vec<u32>,
}

impl Sums {
    fn new(count: u32) -> Self {
        Self { cuts: vec![0; count as usize], detail: vec![0; count as usize] }
    }

    fn scores(&self) -> Scores {
        let count = self.cuts.len() as i32;
        let read = |values: &[u32], at: i32| values[at.clamp(0, count - 1) as usize] as f32;
        // Keeps faint lines from standing out over nothing.
        let mean = |values: &[u32]| values.iter().map(|&it| it as f32).sum::<f32>() / count as f32;
        let floors = (1.0 + 12.0 * mean(&self.cuts), 1.0 + 0.6 * mean(&self.detail));
        let cut = |at: i32| {
            let near = [-2, -1, 1, 2].map(|by| read(&self.cuts, at + by));
            let usual = near.into_iter().fold(0.0, f32::max) / 2.0 + near.iter().sum::<f32>() / 8.0;
            contrast(read(&self.cuts, at), usual, floors.0)
        };
        let detail = |at: i32| read(&self.detail, at - 1) + read(&self.detail, at);
        let lull = |at: i32| {
            let beside = |way: i32| (2..5).map(|by| detail(at + way * by)).sum::<f32>() / 3.0;
            contrast(beside(-1).min(beside(1)), detail(at), floors.1)
        };
        let cuts = standardised((0..count).map(cut).collect());
        cuts.zip(standardised((0..count).map(lull).collect())).map(Into::into).collect()
    }
}

fn contrast(high: f32, low: f32, floor: f32) -> f32 {
    (high - low) / (high + low + floor)
}

/// Odd and even lines each have their own mean, as art that is mostly doubled steps on one kind.
fn standardised(mut values: Vec<f32>) -> impl Iterator<Item = f32> {
    for first in 0..values.len().min(2) {
        let alike = values[first..].iter().step_by(2);
        let mean = alike.clone().sum::<f32>() / alike.len() as f32;
        values[first..].iter_mut().step_by(2).for_each(|value| *value -= mean);
    }
    let spread = (values.iter().map(|it| it * it).sum::<f32>() / values.len() as f32).sqrt();
    values.into_iter().map(move |it| it / (spread + 0.001))
}

#[inline]
fn step(a: Rgba, b: Rgba) -> u32 {
    (0..4).map(|channel| u32::from(a[channel].abs_diff(b[channel]))).sum::<u32>().min(LOUDEST)
}

/// How much a step exceeds those on either side, which texture seldom does.
#[inline]
fn peak(before: u32, step: u32, after: u32) -> u32 {
    step.saturating_sub(before.max(after))
}

fn is_enlarged(picture: &Image, zoom: u32) -> bool {
    let is_even = |run: &[Rgba]| run.iter().all(|&pixel| pixel == run[0]);
    picture.width().is_multiple_of(zoom)
        && picture.height().is_multiple_of(zoom)
        && (0..picture.height()).all(|y| match y % zoom {
            0 => picture.row(y).chunks(zoom as usize).all(is_even),
            _ => picture.row(y) == picture.row(y - 1),
        })
}
