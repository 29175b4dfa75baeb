//! Which layout a sheet of diamonds or hexes is in: of those that fill the picture, the one whose
//! borders lie where it says.

use tilewright::{GridKind, Tiling};

use crate::{
    Error, Image, Layout, Sheet, SheetOptions, Source, Warning,
    colour::is_clear,
    grid::Footprint,
    probe::Survey,
    sheet::{Reader, keyed},
};

/// A reading with more than this share of its sides and corners wrong does not join up.
const JOINS_UP: f32 = 0.12;
/// A table with fewer tiles fits too much by chance.
const LEAST_TILES: usize = 9;
/// A larger picture that is no square sheet is more likely a pack than an island.
const MOST_PIXELS_TRIED: usize = 1 << 20;

/// `given`, with a layout, and a warning if that is in doubt.
pub(super) fn settle(
    picture: &Image,
    grid: GridKind,
    given: &SheetOptions,
) -> Result<(SheetOptions, Option<Warning>), Error> {
    if given.layout.is_some() {
        return Ok((given.clone(), None));
    }
    let picture = &*keyed(picture, given)?;
    let is_plain_table = |layout: &&Layout| {
        layout.serves(grid)
            && layout.tile_count() >= LEAST_TILES
            && layout.table().is_some_and(|table| table.get_frames().is_empty())
    };
    let layouts = Layout::for_grid(grid).chain(Layout::tables().iter().filter(is_plain_table));
    let source = Source::from(picture.clone());
    let mut readings: Vec<(f32, SheetOptions)> = layouts
        .filter(|layout| layout.tiling() != Tiling::Single)
        .filter_map(|layout| weigh(&source, grid, given.clone().layout(layout.clone())))
        .collect();
    // With the tile size given, a small layout may be a corner of the picture.
    let count = |options: &SheetOptions| options.layout.as_ref().map_or(0, Layout::tile_count);
    readings.sort_by(|a, b| a.0.total_cmp(&b.0).then(count(&b.1).cmp(&count(&a.1))));
    match &readings[..] {
        [(best, options), rest @ ..] if *best <= JOINS_UP => {
            let is_rival =
                |(misfit, other): &(f32, _)| misfit == best && count(other) == count(options);
            Ok((options.clone(), rest.iter().any(is_rival).then_some(Warning::Guessed)))
        }
        [] => {
            let as_usual = Reader::new(picture, &Layout::usual(grid), grid, given);
            Err(as_usual.err().unwrap_or(Error::Unrecognised { size: picture.size() }))
        }
        _ => Err(Error::Ambiguous {
            candidates: readings.into_iter().take(8).map(|it| it.1).collect(),
        }),
    }
}

/// The grid on which a picture that was given for squares plainly joins up, if there is one.
pub(super) fn other_grid(source: &Source, given: &SheetOptions) -> Option<GridKind> {
    let picture = &source.frames()[0];
    let is_small = picture.pixels().len() <= MOST_PIXELS_TRIED;
    let joins_up = |&grid: &GridKind| {
        let usual = given.clone().grid(grid).layout(Layout::usual(grid));
        weigh(source, grid, usual).is_some_and(|(misfit, _)| misfit == 0.0)
    };
    let is_open = given.layout.is_none() && is_small && is_clear(picture.at(0, 0));
    [GridKind::HexPointy, GridKind::HexFlat].into_iter().filter(|_| is_open).find(joins_up)
}

/// Whether hexes that were taken to fill their tiles are drawn out, or leave cracks, as they would
/// if the tiles also held cliffs or room to spare.
pub(super) fn may_be_tall(sheet: &Sheet) -> bool {
    let set = &sheet.frames()[0];
    let (width, height) = set.cell_size();
    let tallest = match set.grid() {
        _ if set.tiling() == Tiling::Single => return false,
        GridKind::HexPointy => width * 5 / 4,
        GridKind::HexFlat => width,
        _ => return false,
    };
    let Ok(hex) = Footprint::flat(set.grid(), (width, height)) else { return false };
    let fill = set.get(set.tiling().fill());
    let pixels = fill.bounds().cells().map(|(x, y)| (x as u32, y as u32));
    let cracks = pixels.filter(|&(x, y)| hex.holds(x, y) && is_clear(fill.at(x, y))).count() as u32;
    // Artists differ over the pixels on the very edge, and a river is mostly clear.
    height > tallest || (2 * (width + height)..width * height * 3 / 8).contains(&cracks)
}

/// How badly a reading fits, and the reading with its tile size. `None` if it is out of the question.
fn weigh(source: &Source, grid: GridKind, options: SheetOptions) -> Option<(f32, SheetOptions)> {
    let picture = &source.frames()[0];
    let reader = Reader::new(picture, options.layout.as_ref()?, grid, &options).ok()?;
    let (width, height) = reader.tile;
    if options.tile.is_none() && (width > 4 * height || height > 2 * width) {
        return None;
    }
    let sheet = Sheet::bake(source, &options).ok()?;
    let parts = reader.parts(picture, 0).ok()?;
    let blank = parts.iter().filter(|part| part.is_blank()).count() as f32 / parts.len() as f32;
    let misfit = Survey::new(&reader, &parts, &sheet.frames()[0]).misfit();
    Some((misfit + blank, options.tile(width, height)))
}
