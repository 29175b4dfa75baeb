//! How well a reading of a sheet joins up.

use crate::{
    Donor, Image, Layout, Rgba, SheetOptions,
    border::{Border, Piece, Profile, difference, lines, mean},
    colour::is_clear,
    sheet::{Block, Placement, quarters},
};

/// Borders are compared as this many averaged stretches, which evens out texture.
const STRETCHES: usize = 8;
/// A mean difference of this much in a stretch is noise. It keeps featureless art from scoring.
const NOISE: f32 = 4.0;
const HOPELESS: f32 = 0.8;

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

/// The roughness of one block, and the share of its pieces that lie in blank cells.
pub(super) fn of_block(
    picture: &Image,
    layout: &Layout,
    pieces: &[Piece],
    options: &SheetOptions,
) -> Option<(f32, f32)> {
    let placement = Placement::new(picture.size(), layout, options).ok()?;
    let quarters = quarters(layout, placement.tile, options.cut).ok()?;
    let donor = options.donor_image.as_ref().map(|image| (image, 0));
    let block = Block { picture, donor, layout, placement, quarters, frame: 0 };
    let kind = options.donor.or_else(|| layout.has_donor().then(|| block.donor_kind()));
    let roughness =
        |pieces: &[Piece]| roughness(&block.borders(pieces, kind.unwrap_or(Donor::Replace)));
    let cells = || pieces.chunk_by(|a, b| a.cell == b.cell);
    // A fifth of a large layout's cells is enough to tell a hopeless reading.
    if cells().count() > 40 {
        let sampled = roughness(&cells().step_by(5).flatten().copied().collect::<Vec<_>>());
        if sampled > HOPELESS {
            return Some((sampled, 0.0));
        }
    }

    let is_blank = |cell: &&[Piece]| {
        let area = placement.area(0, layout.place(cell[0].cell));
        !(donor.is_some() && layout.cells()[cell[0].cell].is_donor())
            && area.cells().all(|(x, y)| is_clear(picture.at(x as u32, y as u32)))
    };
    let blank = cells().filter(is_blank).count() as f32 / cells().count() as f32;
    Some((roughness(pieces), blank))
}

fn stretches(pixels: &[Rgba]) -> [Rgba; STRETCHES] {
    std::array::from_fn(|at| {
        let start = at * pixels.len() / STRETCHES;
        let end = ((at + 1) * pixels.len() / STRETCHES).max(start + 1);
        mean(pixels[start..end].iter().copied())
    })
}
