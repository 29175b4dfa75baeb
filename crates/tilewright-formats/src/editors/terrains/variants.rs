//! From variants of single tiles, and their separate clocks, to variants and frames of whole sheets.
//!
//! An editor picks among each shape's tiles, while a material picks among whole sheets. Lay each
//! shape's tiles along the range of the dice, and cut wherever any shape changes tile. Each slice is
//! then a sheet, and every tile keeps its probability:
//!
//! ```text
//! top    | a         | b         |
//! left   | c               | d   |
//! sheets | a c       | b c | b d |
//! ```
//!
//! Animations are cut in the same way, along time.

use std::collections::BTreeSet;

use tilewright::Material;

use super::Drawing;

/// With more slices than this, probabilities are rounded to multiples of one in as many.
pub(super) const MAX_SHEETS: usize = 32;
/// Editors round the probabilities that they store.
const ALIKE: f64 = 1e-5;
/// Animations of different lengths play until they end together, if that takes no more frames.
const MAX_JOINT_FRAMES: usize = 64;

/// One whole sheet.
pub(super) struct Slice {
    /// Of all the sheets together.
    pub(super) share: f64,
    /// Which of its tiles each shape shows.
    pub(super) picks: Vec<usize>,
}

/// `shapes` holds the weights of each shape's tiles.
pub(super) fn slices(shapes: &[Vec<f64>]) -> Vec<Slice> {
    let ends: Vec<Vec<f64>> = shapes.iter().map(|weights| ends(weights)).collect();
    let mut cuts: Vec<f64> = ends.iter().flatten().copied().chain([0.0, 1.0]).collect();
    cuts.sort_by(f64::total_cmp);
    cuts.dedup_by(|later, earlier| *later - *earlier < ALIKE);
    if cuts.len() > MAX_SHEETS + 1 {
        cuts.iter_mut()
            .for_each(|cut| *cut = (*cut * MAX_SHEETS as f64).round() / MAX_SHEETS as f64);
        cuts.dedup();
    }
    let slice = |cuts: &[f64]| {
        let middle = cuts[0].midpoint(cuts[1]);
        let pick = |ends: &Vec<f64>| ends.partition_point(|&end| end <= middle).min(ends.len() - 1);
        Slice { share: cuts[1] - cuts[0], picks: ends.iter().map(pick).collect() }
    };
    cuts.windows(2).map(slice).collect()
}

fn ends(weights: &[f64]) -> Vec<f64> {
    let total: f64 = weights.iter().sum();
    let ends = weights.iter().scan(0.0, |end, weight| {
        *end += weight / total;
        Some(*end)
    });
    ends.collect()
}

/// How many of the fill's tiles go into the sheets, the rest being variants of the fill alone. Each
/// sheet has a fill of its own if their weights are alike, as in a set that was made from sheets.
pub(super) fn fills_in_sheets(fills: &[f64], slices: &[Slice]) -> usize {
    let is_alike = |(fill, slice): (&f64, &Slice)| {
        (fill / fills[0] / (slice.share / slices[0].share) - 1.0).abs() < 100.0 * ALIKE
    };
    if fills.len() >= slices.len() && fills.iter().zip(slices).all(is_alike) {
        slices.len()
    } else {
        1
    }
}

/// When each frame of the whole terrain starts, and how long it lasts. Still art has one, of no length.
pub(super) fn timeline<'d>(drawings: impl Iterator<Item = &'d Drawing>) -> Vec<(u64, u32)> {
    let clocks: BTreeSet<Vec<u64>> = drawings.map(|it| it.ends().collect()).collect();
    let periods = || clocks.iter().filter_map(|ends| ends.last().copied());
    let Some(longest) = periods().max() else { return vec![(0, 0)] };
    let changes = |until: u64| {
        let played = clocks.iter().filter_map(|ends| Some((ends, *ends.last()?))).flat_map(
            |(ends, period)| {
                let all = (0..)
                    .flat_map(move |turn: u64| ends.iter().map(move |end| turn * period + end));
                all.take_while(|&end| end <= until).take(Material::MAX_FRAMES)
            },
        );
        BTreeSet::from_iter(played)
    };
    let mut lengths = (1..=MAX_JOINT_FRAMES as u64).map(|turns| turns * longest);
    let joint = lengths.find(|length| periods().all(|period| length.is_multiple_of(period)));
    let ends = joint.map(changes).filter(|ends| ends.len() <= MAX_JOINT_FRAMES);
    let ends = ends.unwrap_or_else(|| changes(longest)).into_iter().take(Material::MAX_FRAMES);
    let frames =
        ends.scan(0, |start, end| Some((*start, (end - std::mem::replace(start, end)) as u32)));
    frames.collect()
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*};

    use super::*;
    use crate::editors::terrains::Frame;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn every_tile_keeps_its_probability(shapes in vec(vec(0.01..30.0, 1..5), 1..10)) {
            let slices = slices(&shapes);
            for (shape, weights) in shapes.iter().enumerate() {
                for (tile, weight) in weights.iter().enumerate() {
                    let shown = slices.iter().filter(|it| it.picks[shape] == tile);
                    let share: f64 = shown.map(|it| it.share).sum();
                    prop_assert!((share - weight / weights.iter().sum::<f64>()).abs() < 1e-4);
                }
            }
        }
    }

    #[test]
    fn animations_of_different_lengths_play_until_they_end_together() {
        let drawing = |millis: &[u32]| Drawing {
            frames: millis.iter().map(|&millis| Frame { pieces: Vec::new(), millis }).collect(),
        };
        let drawings = [drawing(&[100, 100]), drawing(&[0]), drawing(&[150, 150])];
        let starts = [0, 100, 150, 200, 300, 400, 450, 500];
        let lengths = [100, 50, 50, 100, 100, 50, 50, 100];
        assert_eq!(timeline(drawings.iter()), Vec::from_iter(starts.into_iter().zip(lengths)));
    }
}
