//! Every way in which a layout might lie in a picture, going by sizes alone.

use crate::{Image, Layout, Rgba, SheetOptions, colour::is_clear, sheet::Placement};

/// The spacings that sheets are saved with.
const SPACINGS: [u32; 6] = [0, 1, 2, 3, 4, 8];
const MAX_MARGIN: u32 = 16;
/// Tried for a block in a larger picture, whose own size says nothing.
const USUAL_TILES: [u32; 9] = [8, 12, 16, 20, 24, 32, 48, 64, 128];
const MAX_EXTRA_COLUMNS: u32 = 2;
const MAX_EXTRUSION: u32 = 4;

/// Options that place a layout in the picture.
#[derive(Clone, Debug)]
pub(super) struct Guess {
    pub(super) options: SheetOptions,
    pub(super) fit: Fit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    /// The layout fills the picture.
    Exact,
    /// The picture holds something else too.
    Part,
    /// The picture holds this many blocks, across and down, and nothing says which is meant.
    Blocks(u32, u32),
}

pub(super) fn guesses(picture: &Image, layout: &Layout, given: &SheetOptions) -> Vec<Guess> {
    let is_named = given.layout.is_some();
    let given = given.clone().layout(layout.clone());
    let mut guesses = filling(picture, layout, &given, is_named);
    for guess in partial(picture, layout, &given) {
        let fits = Placement::new(picture.size(), layout, &guess.options).is_ok();
        if fits && guesses.iter().all(|other| other.options != guess.options) {
            guesses.push(guess);
        }
    }
    guesses
}

/// The block fills the picture, with or without gutters.
fn filling(picture: &Image, layout: &Layout, given: &SheetOptions, is_named: bool) -> Vec<Guess> {
    let tile_with = |options: &SheetOptions| {
        let options = SheetOptions { tile: None, ..options.clone() };
        Some(Placement::new(picture.size(), layout, &options).ok()?.tile)
    };
    let is_open = given.margin.is_none() && given.spacing.is_none() && given.at.is_none();
    let with_gutters = |margin, spacing| given.clone().margin(margin).spacing(spacing);

    let mut found = Vec::new();
    if let Some((width, height)) = tile_with(given) {
        // Some plain art is, pixel for pixel, an extrusion of smaller tiles. Round sizes decide.
        let is_round =
            |less: u32| [width, height].iter().all(|side| (side - less).is_multiple_of(8));
        let rounds =
            (1..=MAX_EXTRUSION).any(|depth| 2 * depth < width.min(height) && is_round(2 * depth));
        let may_be =
            is_open && (given.tile.is_some() || rounds && (width == height || !is_round(0)));
        let (repeated, is_sure) =
            if may_be { extrusion(picture, (width, height)) } else { (0, false) };
        // Enlarged art hides how deep its extrusion is, so 34 px may well be 32 and 1 each side.
        let makes_usual =
            |depth: &u32| [width, height].iter().all(|side| (side - 2 * depth).is_multiple_of(16));
        let depth = if is_sure { repeated } else { (1..=repeated).find(makes_usual).unwrap_or(0) };
        let is_extruded = depth > 0 && (given.tile.is_some() || is_round(2 * depth));
        if is_extruded {
            found.push((with_gutters(depth, 2 * depth), (width - 2 * depth, height - 2 * depth)));
        }
        if !is_extruded || !is_sure || is_round(0) || given.tile.is_some() {
            found.push((given.clone(), (width, height)));
        }
    }
    found.retain(|&(_, tile)| is_named || given.tile.is_some() || is_shapely(tile));
    let is_plain = |pixel: &Rgba| is_same(*pixel, picture.at(0, 0));
    let is_margin = |&row: &u32| row < picture.height() && picture.row(row).iter().all(is_plain);
    let margins = 0..=(0..MAX_MARGIN).take_while(is_margin).count() as u32;
    let gutters = margins.flat_map(|margin| SPACINGS.map(|spacing| (margin, spacing)));
    for (margin, spacing) in gutters.skip(1).filter(|_| is_open) {
        let options = with_gutters(margin, spacing);
        let tile = tile_with(&options).filter(|&(w, h)| w == h || given.tile.is_some());
        let is_new = found.iter().all(|(other, _)| *other != options);
        let tile = tile.filter(|&tile| is_new && has_plain_gutters(picture, tile, &options));
        found.extend(tile.map(|tile| (options, tile)));
    }
    found.retain(|&(_, tile)| given.tile.is_none_or(|given| given == tile));
    let guess = |(options, (width, height)): (SheetOptions, _)| Guess {
        options: options.tile(width, height),
        fit: Fit::Exact,
    };
    found.into_iter().map(guess).collect()
}

/// Whether anyone would draw tiles of this size: nobody draws 46x56.
fn is_shapely((width, height): (u32, u32)) -> bool {
    let (short, long) = (width.min(height), width.max(height));
    let is_round = short.is_multiple_of(8) && long.is_multiple_of(8);
    short == long || long <= 2 * short && (long <= 16 || is_round)
}

/// The block has company: extra columns, or other blocks.
fn partial(picture: &Image, layout: &Layout, given: &SheetOptions) -> Vec<Guess> {
    let (width, height) = picture.size();
    let tiles: Vec<(u32, u32)> = match (given.tile, given.at) {
        (Some(tile), _) => vec![tile],
        (None, Some(_)) => USUAL_TILES.map(|side| (side, side)).into(),
        (None, None) => {
            let tallest = (height / layout.size().1).min(256);
            let has_gutters = given.margin.is_some() || given.spacing.is_some();
            let sides = (8..=tallest).filter(|&side| has_gutters || height.is_multiple_of(side));
            sides.map(|side| (side, side)).collect()
        }
    };
    let mut guesses = Vec::new();
    for tile in tiles {
        let options = || given.clone().tile(tile.0, tile.1);
        let spacing = given.spacing.unwrap_or(0);
        let count = |side: u32, tile: u32| {
            side.saturating_add(spacing).checked_div(tile.saturating_add(spacing)).unwrap_or(0)
        };
        let (columns, rows) = (count(width, tile.0), count(height, tile.1));
        let span = layout.size().0.saturating_mul(given.frames.unwrap_or(1).max(1));
        let (blocks, extra) = ((columns / span, rows / layout.size().1), columns % span);
        let is_tidy = rows % layout.size().1 == 0 && extra <= MAX_EXTRA_COLUMNS;

        if given.at.is_some() || given.block.is_some() && given.tile.is_some() {
            guesses.push(Guess { options: options(), fit: Fit::Part });
        } else if !is_tidy || Placement::new(picture.size(), layout, &options()).is_err() {
            continue;
        } else if given.block.is_some() {
            guesses.push(Guess { options: options(), fit: Fit::Part });
        } else if blocks != (1, 1) {
            guesses.push(Guess { options: options(), fit: Fit::Blocks(blocks.0, blocks.1) });
        } else if extra > 0 {
            let shifted = (1..=extra).map(|columns| options().at(columns * (tile.0 + spacing), 0));
            let all = [options()].into_iter().chain(shifted);
            guesses.extend(all.map(|options| Guess { options, fit: Fit::Part }));
        }
    }
    guesses
}

/// Whether everything between the tiles is one colour, and the tiles themselves are not.
fn has_plain_gutters(picture: &Image, tile: (u32, u32), options: &SheetOptions) -> bool {
    let (margin, spacing) = (options.margin.unwrap_or(0), options.spacing.unwrap_or(0));
    let is_gutter = |at: u32, tile: u32| at < margin || (at - margin) % (tile + spacing) >= tile;
    let columns: Vec<u32> = (0..picture.width()).filter(|&x| is_gutter(x, tile.0)).collect();
    let rows = (0..picture.height()).filter(|&y| is_gutter(y, tile.1));
    let down = (0..picture.height()).flat_map(|y| columns.iter().map(move |&x| picture.at(x, y)));
    let mut pixels = rows.flat_map(|y| picture.row(y).iter().copied()).chain(down);
    let first = pixels.next().unwrap_or_default();
    let is_plain = |pixel: Rgba| is_same(pixel, first);
    pixels.all(is_plain) && !picture.pixels().iter().copied().all(is_plain)
}

fn is_same(a: Rgba, b: Rgba) -> bool {
    a == b || is_clear(a) && is_clear(b)
}

/// How many times the border of every tile is repeated outwards, and whether that is surely an
/// extrusion: flat and enlarged art repeats its rows further in as well.
fn extrusion(picture: &Image, (width, height): (u32, u32)) -> (u32, bool) {
    let repeats = |depth: u32| {
        let pairs = move |side: u32, tile: u32| {
            let starts = (0..side / tile).map(move |index| index * tile);
            starts.flat_map(move |start| [start + depth, start + tile - 2 - depth])
        };
        let same_columns =
            |x| (0..picture.height()).all(|y| picture.at(x, y) == picture.at(x + 1, y));
        pairs(picture.height(), height).all(|y| picture.row(y) == picture.row(y + 1))
            && pairs(picture.width(), width).all(same_columns)
    };
    let most = MAX_EXTRUSION.min(width.min(height).saturating_sub(8) / 2);
    let depth = (0..most).take_while(|&depth| repeats(depth)).count() as u32;
    (depth, depth > 0 && !(depth..depth + 4).any(repeats))
}
