//! A picture that is one known layout, or a regular array of them.
//!
//! Sizes give the readings that are possible. Each is scored by whether the borders that it says
//! should meet look more alike than those that it says should not. One must win clearly.

mod guess;

use std::cell::LazyCell;

use tilewright::Tiling;

use self::guess::{Fit, Guess, guesses};
use super::roughness;
use crate::{
    Error, Image, Layout, SheetOptions,
    border::{Piece, pieces},
    sheet::{Placement, keyed},
};

/// A reading that costs more than this does not join up.
pub(crate) const JOINS_UP: f32 = 0.6;
const JOINS_WELL: f32 = 0.3;
/// Of a picture full of blocks, this many are scored.
const SAMPLED_BLOCKS: u32 = 9;
const MAX_LISTED: usize = 8;

/// The one reading of a picture that leads all others.
pub(super) struct Whole {
    /// What was given, with a layout and a tile size.
    pub(super) options: SheetOptions,
    pub(super) joins_up: bool,
    /// Whether it is so good that nothing else need be looked for.
    pub(super) is_plain: bool,
    /// Whether it leaves no part of the picture over.
    pub(super) is_exact: bool,
}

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

/// Fails with the question to ask, if no reading leads.
pub(super) fn read(picture: &Image, given: &SheetOptions) -> Result<Whole, Error> {
    let is_single = |layout: &Layout| layout.tiling() == Tiling::Single;
    if given.layout.as_ref().is_some_and(|layout| given.tile.is_some() || is_single(layout)) {
        return Ok(Whole {
            options: given.clone(),
            joins_up: false,
            is_plain: false,
            is_exact: false,
        });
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
            readings.extend(guesses.filter_map(|it| weigh(picture, layout, pieces, it.clone())));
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
        _ => {
            let reading = readings.iter().find(|it| {
                it.guess.options == chosen || it.is_as(&chosen) && chosen.tile.is_none()
            });
            let joins_up = reading.is_some_and(|it| it.cost < JOINS_UP);
            // A bare box can be cut into the oblong tiles of a small layout.
            let is_large = chosen.layout.as_ref().is_some_and(|it| it.tile_count() > 16);
            let is_plain =
                reading.is_some_and(|it| it.cost < JOINS_WELL && (it.is_square() || is_large));
            let is_exact = reading.is_some_and(|it| it.guess.fit == Fit::Exact);
            Ok(Whole { options: chosen, joins_up, is_plain, is_exact })
        }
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
        it.guess.options.tile.is_some_and(|(w, h)| w != h && w.max(h) <= 64.min(w.min(h) * 3 / 2))
    };
    // Any picture can be cut into 4x4 squares of some size.
    let is_usual = |it: &&Reading| {
        let side = it.guess.options.tile.map_or(0, |tile| tile.0);
        given.tile.is_some() || side <= 32 || side <= 128 && side.is_multiple_of(8)
    };
    let square: Vec<_> = exact().filter(|it| it.is_square()).filter(is_usual).collect();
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

fn weigh(picture: &Image, layout: &Layout, pieces: &[Piece], guess: Guess) -> Option<Reading> {
    let (roughness, blank) = match guess.fit {
        Fit::Blocks(across, down) => {
            let count = across * down;
            let blocks = (0..count).step_by(count.div_ceil(SAMPLED_BLOCKS) as usize | 1);
            let options = blocks.map(|at| guess.options.clone().block(at % across, at / across));
            let mut scores: Vec<_> = options
                .filter_map(|options| roughness::of_block(picture, layout, pieces, &options))
                .collect();
            scores.sort_by(|a, b| a.0.total_cmp(&b.0));
            // Such pictures hold plain and empty blocks too.
            *scores.get(scores.len() / 3)?
        }
        _ => roughness::of_block(picture, layout, pieces, &guess.options)?,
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
