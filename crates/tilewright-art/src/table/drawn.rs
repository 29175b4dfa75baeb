//! The tiles that a table's artist drew, and the turned copies of them that fill its gaps.

use std::fmt;

use super::{Cutter, Matching, Slot, Table, Turns, blob, dual, face, turn::Turn};
use crate::{
    Error, Image, TileSet,
    colour::{is_clear, over},
    tileset::Quarters,
};

/// What a set has no art for, and what is shown in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lack {
    /// Bends show the fill.
    InnerCorners,
    /// It is one row, so each row of a map is drawn as if it stood alone.
    Rows,
    /// It is one column, so each column of a map is drawn as if it stood alone.
    Columns,
    /// It has only tops, so every cell below another shows the fill.
    SidesAndBottoms,
    /// Some edges or outer corners show the nearest that there is.
    Borders,
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::InnerCorners => "the set lacks inner corners, so bends show the fill",
            Self::Rows => "the set is one row of tiles, so it does not join up or down",
            Self::Columns => "the set is one column of tiles, so it does not join sideways",
            Self::SidesAndBottoms => "the set has only tops, so all below them shows the fill",
            Self::Borders => "the set lacks some edges or corners, which show the fill",
        })
    }
}

/// A table's art, with nothing missing.
pub(crate) struct Completed {
    pub(crate) frames: Vec<TileSet>,
    /// See [`Sheet::face`](crate::Sheet::face).
    pub(crate) face: Vec<[Image; 4]>,
    pub(crate) lack: Option<Lack>,
}

/// A tile to make shapes from.
pub(super) struct Drawn {
    pub(super) mask: u8,
    pub(super) image: Image,
    pub(super) is_turned: bool,
}

pub(super) fn complete(
    table: &Table,
    quarters: Quarters,
    cut: Cutter<'_>,
) -> Result<Completed, Error> {
    let (mut frames, mut lack) = (Vec::new(), None);
    for &start in table.starts() {
        let drawn = gather(table, start, quarters, cut)?;
        let (set, lacking) = match table.matching {
            Matching::Blob | Matching::Sides => blob::complete(&drawn, table.matching, quarters)?,
            Matching::Corners => dual::complete(&drawn, quarters)?,
        };
        frames.push(set);
        lack = lack.or(lacking).filter(|_| !table.is_whole);
    }
    Ok(Completed { frames, face: face::rows(table, quarters, cut)?, lack })
}

/// One tile for each mask that is drawn or can be had by turning: at least one.
fn gather(
    table: &Table,
    start: (u32, u32),
    quarters: Quarters,
    cut: Cutter<'_>,
) -> Result<Vec<Drawn>, Error> {
    let mut tiles: Vec<(Slot, u8, Image)> = Vec::new();
    for (slot, at) in table.entries(start) {
        let is_new = |&mask: &u8| table.matching.draws(mask) && tiles.iter().all(|it| it.1 != mask);
        let Some(mask) = slot.mask().filter(is_new) else { continue };
        let image = cut(at)?;
        // Artists leave out tiles that they share between blocks, or had no use for.
        if !image.pixels().iter().all(|&pixel| is_clear(pixel)) {
            tiles.push((slot, mask, image));
        }
    }
    if tiles.is_empty() {
        return Err(Error::Options("nothing is drawn in any tile of the table"));
    }

    let masks: Vec<u8> = tiles.iter().map(|tile| tile.1).collect();
    let fill = tiles.iter().find(|tile| tile.0 == Slot::Shape(u8::MAX)).map(|tile| &tile.2);
    let mut drawn: Vec<Drawn> = Vec::new();
    for &turn in turns(table, &masks, quarters) {
        for (slot, mask, image) in &tiles {
            let mask = turn.mask(*mask);
            if drawn.iter().any(|it| it.mask == mask) {
                continue;
            }
            let mut image = turn.on_screen(quarters).image(image)?;
            if let (Slot::Overlay(_), Some(fill)) = (slot, fill) {
                let pixels = image.pixels_mut().iter_mut().zip(fill.pixels());
                pixels.for_each(|(top, &below)| *top = over(*top, below));
            }
            drawn.push(Drawn { mask, image, is_turned: turn != Turn::NONE });
        }
    }
    Ok(drawn)
}

/// The mildest set of turns that makes as much of `masks` as any does.
fn turns(table: &Table, masks: &[u8], quarters: Quarters) -> &'static [Turn] {
    let is_corner_set = table.matching == Matching::Corners;
    let allowed = table.turns.unwrap_or(match blob::reach(masks) {
        // Platforms and ladders stand the right way up.
        Some(_) if !is_corner_set => Turns::Mirror,
        _ => Turns::Any,
    });
    let variety = |turns: &&[Turn]| {
        let turned = turns.iter().flat_map(|turn| masks.iter().map(|&mask| turn.mask(mask)));
        if is_corner_set { dual::variety(turned) } else { blob::variety(turned, table.matching) }
    };
    let choices = allowed.choices(quarters).iter().copied();
    choices.rev().max_by_key(variety).unwrap_or(&[Turn::NONE])
}
