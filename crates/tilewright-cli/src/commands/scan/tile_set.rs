//! The terrains that an editor's tile set marks.

use anyhow::{Context, Result};
use serde_json::Map;
use tilewright::Rect;
use tilewright_art::{Preview, Sheet, Slot, Table};
use tilewright_project::{Error, disk::Disk, open_art, open_terrains, terrains::Terrain};

use super::listing::{Block, Listing, notes};
use crate::{args::GridFlag, report};

/// A table of more tiles than this is not listed.
const MAX_CELLS: u64 = 65_536;

pub(super) fn list(
    disk: &mut Disk,
    path: &str,
    cells: &GridFlag,
    is_drawn: bool,
) -> Result<Listing> {
    let terrains = open_terrains(disk, path)?;
    let first = terrains.iter().next().context("it has no terrains")?;
    let shown = terrains.iter().find_map(picture_of).unwrap_or_default();
    let tiles_shown =
        |terrain: &Terrain| Vec::from_iter(tiles_in(terrain, shown).map(|(area, _)| area));
    let grid = Grid::of(first.tile_size(), &Vec::from_iter(terrains.iter().flat_map(tiles_shown)));

    let mut preview = None;
    if is_drawn {
        preview = Some(Preview::new(open_art(disk, shown)?.frames()[0].clone()));
    }
    let (mut blocks, mut failures) = (Vec::new(), Vec::new());
    for terrain in terrains.iter() {
        let sheets = match terrain.sheets(disk) {
            Ok(sheets) => sheets,
            Err(error) => {
                failures.push((terrain.name(), Error::from(error)));
                continue;
            }
        };
        let options = cells.add_to(sheets[0].options().clone());
        let sheet = Sheet::read(sheets[0].source(), &options).context(path.to_owned())?;
        if let Some(preview) = &mut preview {
            preview.add(tiles_shown(terrain), &sheet.frames()[0], true);
        }
        let mut block = block(terrain);
        block.notes.extend(notes(&sheet, sheets.len() - 1));
        block.details.insert("frames".into(), sheet.frames().len().into());
        blocks.push(block);
    }
    for (name, error) in failures {
        if blocks.is_empty() {
            return Err(error.into());
        }
        report::warn(format_args!("{name:?} is left out: {}", report::worded(&error)));
    }
    Ok(Listing {
        tile: Some(first.tile_size()),
        margin: grid.at.0 % grid.step.0,
        spacing: grid.spacing,
        blocks,
        picture: preview.as_ref().map(Preview::draw).transpose()?,
        ..Listing::default()
    })
}

fn picture_of(terrain: &Terrain) -> Option<&str> {
    terrain.tiles().next().map(|(picture, ..)| picture)
}

fn tiles_in<'a>(terrain: &'a Terrain, picture: &'a str) -> impl Iterator<Item = (Rect, u8)> + 'a {
    terrain.tiles().filter(move |tile| tile.0 == picture).map(|(_, area, mask)| (area, mask))
}

fn block(terrain: &Terrain) -> Block {
    let picture = picture_of(terrain).unwrap_or_default();
    let tiles: Vec<_> = tiles_in(terrain, picture).collect();
    let grid = Grid::of(terrain.tile_size(), &Vec::from_iter(tiles.iter().map(|tile| tile.0)));
    let places = || tiles.iter().map(|&(area, mask)| (grid.place(area), mask));
    let (columns, rows) =
        places().fold((0, 0), |(w, h), ((x, y), _)| (u32::max(w, x + 1), u32::max(h, y + 1)));
    let table = (u64::from(columns) * u64::from(rows) <= MAX_CELLS).then(|| {
        let mut cells = vec![vec![None; columns as usize]; rows as usize];
        for ((x, y), mask) in places() {
            cells[y as usize][x as usize].get_or_insert(Slot::Shape(mask));
        }
        Table::new(terrain.matching().unwrap_or_default(), cells)
    });

    let details =
        [("name", Some(terrain.name())), ("picture", Some(picture)), ("over", terrain.over())];
    let over = terrain.over().map(|below| format!("over {below:?}"));
    Block {
        at: grid.at,
        size: (columns, rows),
        matching: terrain.matching(),
        table,
        is_sure: true,
        notes: [format!("{:?}", terrain.name())].into_iter().chain(over).collect(),
        details: Map::from_iter(details.map(|(key, value)| (key.to_owned(), value.into()))),
    }
}

/// The closest grid that some tiles lie on.
struct Grid {
    at: (u32, u32),
    step: (u32, u32),
    spacing: u32,
}

impl Grid {
    fn of((width, height): (u32, u32), tiles: &[Rect]) -> Self {
        let least = |of: fn(&Rect) -> i32| tiles.iter().map(of).min().unwrap_or(0);
        let (left, top) = (least(|tile| tile.x), least(|tile| tile.y));
        let fits = |spacing: &u32| {
            tiles.iter().all(|tile| {
                tile.x.abs_diff(left).is_multiple_of(width + spacing)
                    && tile.y.abs_diff(top).is_multiple_of(height + spacing)
            })
        };
        let spacing = (0..=width).find(fits).unwrap_or(0);
        Self { at: (left as u32, top as u32), step: (width + spacing, height + spacing), spacing }
    }

    fn place(&self, tile: Rect) -> (u32, u32) {
        let steps = |pixel: i32, from: u32, step: u32| pixel.abs_diff(from as i32) / step;
        (steps(tile.x, self.at.0, self.step.0), steps(tile.y, self.at.1, self.step.1))
    }
}
