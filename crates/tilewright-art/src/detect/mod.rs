//! Working out a sheet's layout and tile size from its pixels.
//!
//! Sizes give the readings that are possible. Each is scored by whether the borders that it says
//! should meet look more alike than those that it says should not. One must win clearly.

mod guess;
mod score;

use std::cell::LazyCell;

use tilewright::Tiling;

use self::guess::{Fit, Guess, guesses};
pub(crate) use self::score::roughness;
use crate::{
    Donor, Error, Image, Layout, SheetOptions,
    border::{Piece, pieces},
    colour::is_clear,
    sheet::{Block, Placement, keyed, quarters},
};

/// A reading that costs more than this does not join up.
pub(crate) const JOINS_UP: f32 = 0.6;
const JOINS_WELL: f32 = 0.3;
const HOPELESS: f32 = 0.8;
/// Of a picture full of blocks, this many are scored.
const SAMPLED_BLOCKS: u32 = 9;
const MAX_LISTED: usize = 8;

/// A guess, and what the pixels say of it.
struct Reading {
    guess: Guess,
    /// Roughness, with a handicap for each thing that the reading leaves unexplained.
    cost: f32,
}

impl Reading {
    /// Whether this is what `given` comes to with no detection at all.
    fn is_as(&self, given: &SheetOptions) -> bool {
        self.guess.fit == Fit::Exact
            && self.guess.options.spacing == given.spacing
            && self.guess.options.margin == given.margin
    }

    /// Whether this has the same tiles as `other`, and more of them.
    fn holds(&self, other: &Self) -> bool {
        let [a, b] =
            [self, other].map(|it| it.guess.options.layout.as_ref().map_or((0, 0), Layout::size));
        self.guess.options.tile == other.guess.options.tile && a != b && a.0 >= b.0 && a.1 >= b.1
    }

    /// Whether this is `other`, whose tiles are of an odd size, less an extrusion. The two have the
    /// same borders, so their scores cannot choose between them.
    fn is_inside(&self, other: &Self) -> bool {
        let (inner, outer) = (&self.guess.options, &other.guess.options);
        let depth = inner.margin.filter(|&depth| depth > 0 && inner.spacing == Some(2 * depth));
        let grown = depth.zip(inner.tile).map(|(depth, (x, y))| (x + 2 * depth, y + 2 * depth));
        inner.layout == outer.layout
            && grown == outer.tile
            && grown.is_some_and(|(x, _)| !x.is_multiple_of(8))
    }

    fn is_square(&self) -> bool {
        self.guess.options.tile.is_some_and(|(width, height)| width == height)
    }
}

/// `given`, with a layout and a tile size.
pub(crate) fn settle(picture: &Image, given: &SheetOptions) -> Result<SheetOptions, Error> {
    let is_single = |layout: &Layout| layout.tiling() == Tiling::Single;
    if given.layout.as_ref().is_some_and(|layout| given.tile.is_some() || is_single(layout)) {
        return Ok(given.clone());
    }
    let picture = &*keyed(picture, given)?;
    let layouts = given.layout.as_ref().map_or(Layout::all(), std::slice::from_ref);
    let layouts = layouts.iter().filter(|layout| !is_single(layout));
    let layouts = layouts.filter(|layout| given.donor_image.is_none() || layout.has_donor());
    let layouts: Vec<_> =
        layouts.map(|it| (it, guesses(picture, it, given), LazyCell::new(|| pieces(it)))).collect();

    let mut readings: Vec<Reading> = Vec::new();
    // Pictures full of blocks are slow to score, and are no rival to one block that joins up well.
    for of_blocks in [false, true] {
        if readings.iter().any(|reading| reading.cost < JOINS_WELL) {
            break;
        }
        for (layout, guesses, pieces) in &layouts {
            let guesses =
                guesses.iter().filter(|it| matches!(it.fit, Fit::Blocks(..)) == of_blocks);
            readings.extend(guesses.filter_map(|it| read(picture, layout, pieces, it.clone())));
        }
    }
    readings.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let size = picture.size();
    let chosen = choose(&readings, given, size)?;
    // A large picture of many things can be cut into any layout, but only into absurd tiles.
    let layout = chosen.layout.as_ref().filter(|_| given.tile.is_none());
    match layout.and_then(|layout| Placement::new(size, layout, &chosen).ok()).map(|it| it.tile) {
        Some((width, height)) if width.max(height) > 64.max(2 * width.min(height)) => {
            Err(Error::Unrecognised { size })
        }
        _ => Ok(chosen),
    }
}

fn choose(
    readings: &[Reading],
    given: &SheetOptions,
    size: (u32, u32),
) -> Result<SheetOptions, Error> {
    let best = readings.first().filter(|best| best.cost < JOINS_UP);
    let Some(best) = best else { return choose_by_size(readings, given, size) };
    // The rougher the best reading, the less a small lead means.
    let lead = 1.08 + best.cost / 2.0;
    let is_close = |other: &Reading| other.cost < best.cost * lead;
    // A small layout may be a corner of a large one, which `at` alone does not rule out.
    let covers = |large: &Reading, small: &Reading| {
        given.at.is_some() && large.holds(small) && large.cost < JOINS_WELL
    };
    let gives_way =
        |it: &Reading| readings.iter().any(|by| covers(by, it) && by.cost < 2.0 * it.cost);
    let is_rival =
        |it: &&Reading| (is_close(it) || covers(it, best) || it.is_inside(best)) && !gives_way(it);
    let rivals: Vec<_> = readings.iter().filter(is_rival).collect();
    match &rivals[..] {
        [only] if !matches!(only.guess.fit, Fit::Blocks(..)) => Ok(only.guess.options.clone()),
        // A named layout that fills the picture gives way only to a clearly better placing.
        rivals if given.layout.is_some() && rivals.iter().any(|it| it.is_as(given)) => {
            Ok(given.clone())
        }
        rivals => Err(ask(rivals.iter().copied())),
    }
}

/// For art whose borders say nothing, such as a flat colour for each tile.
fn choose_by_size(
    readings: &[Reading],
    given: &SheetOptions,
    size: (u32, u32),
) -> Result<SheetOptions, Error> {
    let exact = || readings.iter().filter(|reading| reading.guess.fit == Fit::Exact);
    if given.layout.is_some() {
        // The caller's own placing gives the result, or the most exact complaint.
        let is_settled = readings.is_empty() || readings.iter().any(|it| it.is_as(given));
        return match readings {
            _ if is_settled => Ok(given.clone()),
            [only] if only.guess.fit == Fit::Exact => Ok(only.guess.options.clone()),
            _ => Err(ask(readings)),
        };
    }
    let is_small = |it: &&Reading| {
        it.guess.options.tile.is_some_and(|(w, h)| w.max(h) <= 64.min(w.min(h) * 3 / 2))
    };
    let square: Vec<_> = exact().filter(|it| it.is_square()).collect();
    let mut likely = if square.is_empty() { exact().filter(is_small).collect() } else { square };
    // These scores are noise, so the commoner layouts come first.
    likely.sort_by_key(|it| {
        Layout::all().iter().position(|known| it.guess.options.get_layout() == Some(known))
    });
    // No other tool's sheet is one row of 17.
    let is_strip = |it: &Reading| it.guess.options.layout.as_ref() == Some(&Layout::all()[1]);
    match likely[..] {
        [] => Err(Error::Unrecognised { size }),
        [only] if is_strip(only) => Ok(only.guess.options.clone()),
        _ => Err(ask(likely)),
    }
}

fn ask<'a>(readings: impl IntoIterator<Item = &'a Reading>) -> Error {
    let mut candidates = Vec::new();
    for Reading { guess: Guess { options, fit }, .. } in readings {
        let Fit::Blocks(across, down) = *fit else {
            candidates.push(options.clone());
            continue;
        };
        if down == 1 && options.frames.is_none() {
            candidates.push(options.clone().frames(across));
        }
        let blocks = (0..down).flat_map(|row| (0..across).map(move |column| (column, row)));
        candidates.extend(blocks.take(3).map(|(column, row)| options.clone().block(column, row)));
    }
    candidates.truncate(MAX_LISTED);
    Error::Ambiguous { candidates }
}

fn read(picture: &Image, layout: &Layout, pieces: &[Piece], guess: Guess) -> Option<Reading> {
    let (roughness, blank) = match guess.fit {
        Fit::Blocks(across, down) => {
            let count = across * down;
            let blocks = (0..count).step_by(count.div_ceil(SAMPLED_BLOCKS) as usize | 1);
            let options = blocks.map(|at| guess.options.clone().block(at % across, at / across));
            let mut scores: Vec<_> =
                options.filter_map(|options| score(picture, layout, pieces, &options)).collect();
            scores.sort_by(|a, b| a.0.total_cmp(&b.0));
            // Such pictures hold plain and empty blocks too.
            *scores.get(scores.len() / 3)?
        }
        _ => score(picture, layout, pieces, &guess.options)?,
    };
    let (width, height) = guess.options.tile?;
    let mut cost = roughness * (1.0 + blank);
    cost *= match guess.fit {
        Fit::Exact => 1.0,
        Fit::Part => 1.15,
        // Small parts of flat art join up by chance.
        Fit::Blocks(..) if width < 16 => 2.5,
        Fit::Blocks(..) => 1.4,
    };
    if width != height {
        cost *= 1.15;
    }
    Some(Reading { guess, cost })
}

/// The roughness of one block, and the share of its pieces that lie in blank cells.
fn score(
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
