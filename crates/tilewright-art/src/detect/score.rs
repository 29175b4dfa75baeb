//! How well a reading of a sheet joins up.

use crate::{
    Rgba,
    border::{Border, Profile, difference, lines, mean},
};

/// Borders are compared as this many averaged stretches, which evens out texture.
const STRETCHES: usize = 8;
/// A mean difference of this much in a stretch is noise. It keeps featureless art from scoring.
const NOISE: f32 = 4.0;

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f32,
    count: f32,
}

impl Mean {
    fn add(&mut self, value: f32, times: usize) {
        self.sum += value * times as f32;
        self.count += times as f32;
    }

    fn get(self) -> Option<f32> {
        (self.count > 0.0).then(|| self.sum / self.count)
    }
}

/// How much the borders that should look alike differ, over how much the others do. A perfect
/// reading nears 0; one that says nothing about the pixels is about 1.
pub(crate) fn roughness(borders: &[Border]) -> f32 {
    let (mut alike, mut unlike) = (Mean::default(), Mean::default());
    for line in lines(borders) {
        // Sheets repeat themselves, so each look is compared once and counted many times.
        let look = |it: &Border| (it.profile as usize, it.side, stretches(&it.pixels));
        let mut looks: Vec<_> = line.iter().map(look).collect();
        looks.sort_unstable();
        let looks: Vec<_> = looks.chunk_by(|a, b| a == b).map(|it| (&it[0], it.len())).collect();
        // Each pairing of profiles weighs the same, however many tiles have it.
        let mut pairings = [[Mean::default(); Profile::ALL.len()]; Profile::ALL.len()];
        for (at, &((p, side, a), count)) in looks.iter().enumerate() {
            pairings[*p][*p].add(0.0, count * (count - 1) / 2);
            for &((q, other_side, b), others) in &looks[..at] {
                // A top edge need not look like a bottom edge.
                if side == other_side || [*p, *q] != [Profile::Closed as usize; 2] {
                    pairings[*q][*p]
                        .add(difference(a, b) as f32 / STRETCHES as f32, count * others);
                }
            }
        }
        for (p, row) in pairings.iter().enumerate() {
            for (q, gap) in row.iter().enumerate().filter_map(|(q, it)| Some((q, it.get()?))) {
                if p == q { alike.add(gap, 1) } else { unlike.add(gap, 1) }
            }
        }
    }
    alike.get().zip(unlike.get()).map_or(1.0, |(alike, unlike)| (alike + NOISE) / (unlike + NOISE))
}

fn stretches(pixels: &[Rgba]) -> [Rgba; STRETCHES] {
    std::array::from_fn(|at| {
        let start = at * pixels.len() / STRETCHES;
        let end = ((at + 1) * pixels.len() / STRETCHES).max(start + 1);
        mean(pixels[start..end].iter().copied())
    })
}
