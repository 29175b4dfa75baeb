mod hex;
mod rules;

use std::fmt::{self, Display, Formatter};

use anyhow::{Context, Result};
use clap::Args;
use tilewright::{Corner, GridKind, Look, Map, Rect, Shape, Side, Terrain, Tile, Vertex};
use tilewright_project::{Level, disk::Disk};

use crate::{args::MapFlags, output, report};

const EXAMPLES: &str = "\
Examples:
  tilewright explain level.txt 12 7";

/// Show how the rule arrives at one cell's tile, and which of a project's rules fire there
#[derive(Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub(crate) struct Explain {
    /// A text, CSV, JSON, PNG, Moving AI, Tiled or LDtk map
    map: String,

    /// The column, from 0 at the left
    x: i32,

    /// The row, from 0 at the top
    y: i32,

    #[command(flatten)]
    map_flags: MapFlags,
}

impl Explain {
    pub(crate) fn run(&self) -> Result<()> {
        let Self { x, y, .. } = *self;
        let level = self.map_flags.loader(Some(&self.map)).load_level(&mut Disk::new())?;
        let map = level.only_layer()?.map();
        let Rect { width, height, .. } = map.bounds();
        let cells = map.neighbourhood(x, y).with_context(|| {
            format!("{}: cell {x},{y} is outside the map; it has {width}x{height} cells, counted from 0,0", self.map)
        })?;
        let planes = level.materials().passes().flatten();
        let looks = planes.rev().filter_map(|&material| map.look(x, y, material)).collect();
        output::print(Explanation { level: &level, map, position: (x, y), cells, looks })?;
        report::summary(format_args!("read {width}x{height} cells"), &level);
        Ok(())
    }
}

struct Explanation<'a> {
    level: &'a Level,
    map: &'a Map,
    position: (i32, i32),
    cells: [[u8; 3]; 3],
    /// From the top down.
    looks: Vec<Look>,
}

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (x, y) = self.position;
        writeln!(f, "cell {x},{y} is {}\n", self.name(self.cells[1][1]))?;
        let symbols = self.cells.map(|row| row.map(|cell| self.symbol(cell)));
        let (grid, origin) = (self.level.grid(), self.map.origin());
        let rows = if grid.is_hex() {
            hex::arranged(grid, (x.wrapping_add(origin.0), y.wrapping_add(origin.1)), &symbols)
        } else {
            symbols.iter().map(|row| row.iter().map(String::as_str).collect()).collect()
        };
        let width = rows.iter().flatten().map(|symbol| symbol.chars().count()).max().unwrap_or(1);
        for row in rows {
            let row: String = row.iter().map(|symbol| format!(" {symbol:width$}")).collect();
            writeln!(f, "   {}", row.trim_end())?;
        }
        if grid == GridKind::Isometric {
            writeln!(f, "\non screen, N is the upper right side, and NW the top corner")?;
        }
        for look in &self.looks {
            writeln!(f, "\n{}", self.name(look.material))?;
            match look.shape {
                Shape::Blob(tile) => explain_tile(f, tile)?,
                Shape::Dual(vertex) => explain_vertex(f, vertex)?,
                Shape::Single => writeln!(f, "  a plain tile, which never changes shape")?,
                Shape::Hex(mask) => hex::explain_mask(f, grid, mask)?,
                Shape::HexDual(patch) => hex::explain_patch(f, grid, patch)?,
                _ => {}
            }
            if self.level.materials().get(look.material).is_some_and(|it| it.variants.len() > 1) {
                writeln!(f, "  variant    {} (the main sheet is 0)", look.variant)?;
            }
        }
        rules::explain(f, self.map, self.position)
    }
}

impl Explanation<'_> {
    fn name(&self, cell: u8) -> &str {
        self.level.materials().get(cell).map_or("empty", |material| &material.name)
    }

    fn symbol(&self, cell: u8) -> String {
        match self.level.symbols(cell).first() {
            Some(symbol) => symbol.to_string(),
            None if cell == 0 => ".".to_owned(),
            None => self.name(cell).to_owned(),
        }
    }
}

fn explain_tile(f: &mut Formatter<'_>, tile: Tile) -> fmt::Result {
    let sides = tile.sides();
    let joined = names(Side::ALL, |side| tile.connects(side));
    writeln!(f, "  sides      {sides:04b} (W S E N) = {sides}; joined: {joined}")?;
    writeln!(f, "  base       tile {sides} of the sheet: column {}, row {}", sides % 4, sides / 4)?;
    if tile.is_final() {
        writeln!(f, "  final      yes: no corner is open, so no diagonal is read")?;
    } else {
        writeln!(
            f,
            "  final      no: open corners {}",
            names(Corner::ALL, |corner| tile.is_open(corner))
        )?;
        let read = Corner::ALL.into_iter().filter(|&corner| tile.is_open(corner)).map(|corner| {
            format!("{corner:?} {}", if tile.has_piece(corner) { "does not join" } else { "joins" })
        });
        let skipped = names(Corner::ALL, |corner| !tile.is_open(corner));
        writeln!(f, "  diagonals  read: {}; skipped: {skipped}", Vec::from_iter(read).join(", "))?;
    }
    let pieces = names(Corner::ALL, |corner| tile.has_piece(corner));
    writeln!(f, "  pieces     from the donor: {pieces}; corners = {}", tile.corners())?;
    writeln!(
        f,
        "  tile       {} = {sides} + 16 * {}; blob mask {}",
        tile.byte(),
        tile.corners(),
        tile.mask().bits()
    )?;
    writeln!(f, "  cost       {} reads", tile.reads())
}

fn explain_vertex(f: &mut Formatter<'_>, vertex: Vertex) -> fmt::Result {
    let (bits, filled) = (vertex.corners(), names(Corner::ALL, |corner| vertex.has(corner)));
    writeln!(f, "  a dual-grid tile, on this cell's top left vertex")?;
    writeln!(f, "  corners    {bits:04b} (NW SW SE NE) = {bits}; filled: {filled}")
}

fn names<T: Copy + fmt::Debug>(all: [T; 4], is_named: impl Fn(T) -> bool) -> String {
    let named: Vec<String> =
        all.into_iter().filter(|&it| is_named(it)).map(|it| format!("{it:?}")).collect();
    if named.is_empty() { "none".to_owned() } else { named.join(" ") }
}
