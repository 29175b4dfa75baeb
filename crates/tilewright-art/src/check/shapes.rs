//! Tiles that do not show the shape that their cell stands for.

use tilewright::{Shape, Tile};

use super::{Subject, texture::is_close};
use crate::{
    border::{Border, Case, Piece, Profile, difference, lines},
    colour::is_clear,
    scan::roughness,
};

/// A border is mistaken if it is this many times further from its own kind than from another...
const MISTAKEN: u32 = 4;
/// ...and further by this much, summed over the channels, for each of its pixels.
const NOTICEABLE: u32 = 12;
/// With more cells than this, each kind of border has enough examples to judge the rest by.
const FEW_CELLS: usize = 10;
/// A sheet as smooth as this has no tiles swapped.
const SMOOTH: f32 = 0.1;
/// A swap must cut the roughness to this share of what it was.
const SWAP_GAIN: f32 = 0.8;

/// The pieces of each cell in which nothing is drawn.
pub(super) fn blank_cells<'a>(subject: &'a Subject<'_>, borders: &[Border]) -> Vec<&'a [Piece]> {
    let is_blank = |piece: &Piece| {
        let pixel = subject.block.reader(piece, subject.donor);
        subject.block.quarters.area(piece.quarter).cells().all(|(x, y)| is_clear(pixel(x, y)))
    };
    let cells = subject.pieces.chunk_by(|a, b| a.cell == b.cell);
    let mut blank: Vec<_> = cells.filter(|cell| cell.iter().all(is_blank)).collect();
    // Art that is only an outline has a clear fill on purpose.
    let full = || borders.iter().filter(|border| border.profile == Profile::Full);
    let clear = full().filter(|border| border.pixels.iter().all(|&pixel| is_clear(pixel))).count();
    if blank.len() == 1 && clear * 4 > full().count() * 3 {
        blank.retain(|cell| !cell[0].drawn.is_fill());
    }
    blank
}

/// The inner corners that are the same as the fill, pixel for pixel, where that would show.
pub(super) fn undrawn_corners<'a>(
    subject: &'a Subject<'_>,
    borders: &'a [Border],
) -> impl Iterator<Item = &'a Piece> {
    let is_undrawn = |piece: &&Piece| {
        let is_fill =
            |it: &&Piece| it.quarter == piece.quarter && it.drawn == Shape::Blob(Tile::FILL);
        let any_fill = |it: &&Piece| it.quarter == piece.quarter && it.case() == Some(Case::Fill);
        let fill = subject.pieces.iter().find(is_fill).or(subject.pieces.iter().find(any_fill));
        fill.is_some_and(|fill| {
            let [a, b] = [*piece, fill].map(|it| subject.block.reader(it, subject.donor));
            subject.block.quarters.area(piece.quarter).cells().all(|(x, y)| a(x, y) == b(x, y))
        })
    };
    // Some art has no outline on some sides, and so needs no corner between them.
    let shows = |piece: &&Piece| {
        let own = borders.iter().filter(|it| it.piece == **piece && it.profile == Profile::Rim);
        own.into_iter().all(|border| {
            let mut edges =
                borders.iter().filter(|it| it.line == border.line && !it.piece.is_inner_corner());
            edges.any(|edge| {
                subject.meetings.has(border, edge) && !is_close(border.pixels[0], edge.pixels[0])
            })
        })
    };
    subject.pieces.iter().filter(|piece| piece.is_inner_corner()).filter(is_undrawn).filter(shows)
}

/// Outer borders that look like another profile than their own, and which.
pub(super) fn mistaken(borders: &[Border]) -> Vec<(&Border, Profile)> {
    let mut found: Vec<(&Border, Profile)> = Vec::new();
    for line in lines(borders).filter(|line| !line[0].line.is_cut) {
        for border in line {
            let nearest = |profile: Profile| {
                let others = line.iter().filter(|it| it.piece.cell != border.piece.cell);
                // A top edge says nothing of a bottom edge.
                let others =
                    others.filter(|it| it.side == border.side || profile != Profile::Closed);
                let others = others.filter(|it| it.profile == profile);
                let mut gaps: Vec<u32> =
                    others.map(|it| difference(&it.pixels, &border.pixels)).collect();
                // Edges differ from corner to corner, so it takes several to know them.
                if profile == Profile::Closed && gaps.len() < 3 {
                    return None;
                }
                gaps.sort_unstable();
                // Among many, the very nearest may be another faulty tile.
                gaps.get(usize::from(gaps.len() > 6)).copied()
            };
            let Some(own) = nearest(border.profile).filter(|&own| own > 0) else { continue };
            let rivals = Profile::ALL.into_iter().filter(|&it| it != border.profile);
            let rival = rivals.filter_map(|it| Some((nearest(it)?, it))).min_by_key(|it| it.0);
            let least = NOTICEABLE * border.pixels.len().min(16) as u32;
            let rival = rival.filter(|&(gap, _)| own > gap * MISTAKEN + least);
            // Two tiles that agree on a look are drawn so on purpose.
            let is_twin = |it: &Border| {
                (it.side, it.profile) == (border.side, border.profile)
                    && it.piece.cell != border.piece.cell
                    && difference(&it.pixels, &border.pixels) * MISTAKEN < own
            };
            let rival = rival.filter(|_| !line.iter().any(is_twin));
            found.extend(rival.map(|(_, profile)| (border, profile)));
        }
    }
    found.iter().copied().filter(|&(border, seen)| is_borne_out(border, seen, &found)).collect()
}

/// One border alone proves little at two places. Half of a closed side may be drawn like the end
/// of an edge, or be left open on left and right alike, as ground that has only tops is. And an
/// inner corner may carry on just one of its edges, as a wall does on grass.
fn is_borne_out(border: &Border, seen: Profile, all: &[(&Border, Profile)]) -> bool {
    let mut others = all.iter().map(|it| it.0).filter(|&it| !std::ptr::eq(it, border));
    match (border.profile, seen) {
        (Profile::Closed, _) if border.piece.case().is_some() => {
            let (upright, level) = border.piece.quarter.sides();
            let is_mirror_image = |it: &Border| {
                it.profile == Profile::Closed
                    && (border.side, it.side) == (level, level.opposite())
                    && it.piece.quarter.sides() == (upright, level.opposite())
            };
            others.clone().any(|it| (it.piece.cell, it.side) == (border.piece.cell, border.side))
                || seen != Profile::Rim && !others.any(is_mirror_image)
        }
        (Profile::Rim, Profile::Full) if border.piece.is_inner_corner() => {
            others.any(|it| it.piece == border.piece)
        }
        _ => true,
    }
}

/// In a small sheet, the two cells that join up far better in each other's places.
pub(super) fn swapped(subject: &Subject<'_>, borders: &[Border]) -> Option<(usize, usize)> {
    let mut cells: Vec<usize> = subject.pieces.iter().map(|piece| piece.cell).collect();
    cells.dedup();
    let now = (cells.len() <= FEW_CELLS).then(|| roughness(borders))?;
    if now < SMOOTH {
        return None;
    }
    let pairs = (0..cells.len()).flat_map(|i| (0..i).map(move |j| (j, i)));
    let tried = pairs.map(|(i, j)| (cells[i], cells[j])).map(|(a, b)| {
        let other = |cell: usize| {
            if cell == a {
                b
            } else if cell == b {
                a
            } else {
                cell
            }
        };
        let pieces: Vec<_> =
            subject.pieces.iter().map(|it| Piece { cell: other(it.cell), ..*it }).collect();
        (roughness(&subject.block.borders(&pieces, subject.donor)), (a, b))
    });
    let (best, pair) = tried.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (best < now * SWAP_GAIN).then_some(pair)
}
