//! A user's own layout, as a small TOML file.

mod table;

use std::{borrow::Cow, fmt::Write, ops::Range};

use serde::Deserialize;
use tilewright::{BlobMask, Corner, HexMask, Shape, Tiling};
use toml::{Spanned, Value};

use super::{CROSS, Cell, Layout, Splice};
use crate::{Error, table::Matching};

const FORMAT: u32 = 1;
const MAX_BYTES: usize = 1 << 20;
const MAX_CELLS: usize = 1_024;
const CORNER_BITS: u8 = !CROSS;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: Option<Spanned<u32>>,
    name: Option<String>,
    #[serde(default)]
    tiling: Kind,
    /// Whether a `blob` layout is a table, which may lack shapes.
    #[serde(default)]
    partial: bool,
    turns: Option<Spanned<String>>,
    #[serde(default)]
    frames_at: Vec<(u32, u32)>,
    #[serde(default)]
    elsewhere: Vec<table::Elsewhere>,
    cells: Spanned<Vec<Spanned<Vec<Spanned<Value>>>>>,
    #[serde(default)]
    splices: Vec<Spanned<SpliceEntry>>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    #[default]
    Blob,
    DualGrid,
    Single,
    Sides,
    Corners,
    Hex,
    HexIsland,
    HexDual,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpliceEntry {
    sides: u8,
    quarter: Corner,
    from: (u32, u32),
}

/// What is wrong, and which bytes of the file say it.
struct Fault(Range<usize>, String);

impl Layout {
    /// Reads a layout file.
    ///
    /// ```
    /// # use tilewright_art::Layout;
    /// let layout = Layout::from_toml(r#"cells = [[0, 17, 68, "donor", 255]]"#)?;
    /// assert_eq!(layout.size(), (5, 1));
    /// # Ok::<(), tilewright_art::Error>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        parse(text).map_err(|Fault(span, cause)| {
            let before = text.get(..span.start).unwrap_or_default();
            let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
            Error::LayoutFile { line: before.matches('\n').count() + 1, column, cause }
        })
    }

    /// The layout as a file that [`from_toml`](Self::from_toml) reads back.
    pub fn to_toml(&self) -> String {
        if let Some(table) = self.table() {
            let name = Value::from(self.name());
            return format!(
                "format = {FORMAT}\nname = {name}\npartial = true\n{}",
                table.to_toml()
            );
        }
        let tiling = match self.tiling {
            Tiling::Blob => "blob",
            Tiling::DualGrid => "dual-grid",
            Tiling::Single => "single",
            Tiling::Hex if self.is_island() => "hex-island",
            Tiling::Hex => "hex",
            Tiling::HexDual => "hex-dual",
            _ => "unknown",
        };
        let name = Value::from(self.name());
        let numbers = if self.tiling == Tiling::HexDual {
            "apex=1, left=2, right=4, and 8 if the\n# triangle points down"
        } else if self.tiling == Tiling::Hex {
            "1, 2, 4, 8, 16 and 32, clockwise from\n# the upper right of a pointy hex, or the top of a flat one"
        } else {
            "N=1, NE=2, E=4, SE=8, S=16, SW=32,\n# W=64, NW=128"
        };
        let mut text = format!(
            "format = {FORMAT}\nname = {name}\ntiling = \"{tiling}\"\n\n\
             # Each number adds up where the material lies: {numbers}. -1 is a cell to skip.\n\
             cells = [\n"
        );
        for row in self.cells.chunks(self.columns as usize) {
            let row: Vec<String> = row.iter().map(|&cell| spell(cell)).collect();
            _ = writeln!(text, "  [{}],", row.join(", "));
        }
        text.push_str("]\n");
        for Splice { sides, quarter, cell } in self.splices.iter() {
            let (column, row) = self.place((*cell).into());
            _ = write!(text, "\n[[splices]]\nsides = {sides}\nquarter = \"{quarter:?}\"\n");
            _ = writeln!(text, "from = [{column}, {row}]");
        }
        text
    }
}

fn spell(cell: Cell) -> String {
    match cell {
        Cell::Blank => " -1".to_owned(),
        Cell::Drawn(mask) => format!("{mask:3}"),
        Cell::Donor(CROSS) => "\"donor\"".to_owned(),
        Cell::Donor(mask) => format!("\"donor {mask}\""),
        Cell::Hole => "\"hole\"".to_owned(),
        Cell::Spare(mask) => format!("\"spare {mask}\""),
    }
}

fn parse(text: &str) -> Result<Layout, Fault> {
    if text.len() > MAX_BYTES {
        return Err(Fault(0..0, "a layout file may be 1 MiB at most".to_owned()));
    }
    let file: File = toml::from_str(text)
        .map_err(|error| Fault(error.span().unwrap_or_default(), error.message().to_owned()))?;
    if let Some(format) = file.format.as_ref().filter(|format| *format.get_ref() != FORMAT) {
        let cause = format!("this version reads format {FORMAT}, not {format}; update Tilewright");
        return Err(Fault(format.span(), cause));
    }

    let has_table_keys = file.turns.is_some() || file.frames_at.len() + file.elsewhere.len() > 0;
    let tiling = match file.tiling {
        Kind::Blob if file.partial || has_table_keys => return table::parse(file, Matching::Blob),
        Kind::Sides => return table::parse(file, Matching::Sides),
        Kind::Corners => return table::parse(file, Matching::Corners),
        _ if file.partial || has_table_keys => {
            let cause = "only `blob`, `sides` and `corners` take the keys of a partial set";
            return Err(Fault(file.cells.span(), cause.to_owned()));
        }
        Kind::Blob => Tiling::Blob,
        Kind::DualGrid => Tiling::DualGrid,
        Kind::Single => Tiling::Single,
        Kind::Hex | Kind::HexIsland => Tiling::Hex,
        Kind::HexDual => Tiling::HexDual,
    };

    let rows = file.cells.get_ref();
    let columns = rows.first().map_or(0, |row| row.get_ref().len());
    if !(1..=MAX_CELLS).contains(&columns.saturating_mul(rows.len())) {
        return Err(Fault(file.cells.span(), format!("a layout has from 1 to {MAX_CELLS} cells")));
    }
    let mut cells = Vec::new();
    for row in rows {
        let length = row.get_ref().len();
        if length != columns {
            let cause = format!("this row is {length} wide, the first {columns}; pad with -1");
            return Err(Fault(row.span(), cause));
        }
        for value in row.get_ref() {
            cells.push(cell(value.get_ref(), tiling).map_err(|it| Fault(value.span(), it))?);
        }
    }

    if matches!(file.tiling, Kind::HexIsland) {
        let island = Some(&Layout::hexes()[0]).filter(|island| island.cells == cells).cloned();
        let cause = "the hexes of an island cannot be moved; for tiles that lie apart, use `hex`";
        return island.ok_or_else(|| Fault(file.cells.span(), cause.to_owned()));
    }
    let mut layout = Layout {
        name: file.name.map_or(Cow::Borrowed("custom"), Cow::Owned),
        used_by: "",
        tiling,
        columns: columns as u32,
        cells: cells.into(),
        splices: Cow::Borrowed(&[]),
        table: None,
    };
    layout.splices = file.splices.iter().map(|it| splice(it, &layout)).collect::<Result<_, _>>()?;
    match missing_case(&layout) {
        Some(cause) => Err(Fault(file.cells.span(), cause)),
        None => Ok(layout),
    }
}

fn cell(value: &Value, tiling: Tiling) -> Result<Cell, String> {
    let unknown =
        || format!("{value} is not a cell; write a mask from 0 to 255, -1, \"donor\" or \"hole\"");
    let mask = |number: Option<u8>| {
        let mask = number.ok_or_else(unknown)?;
        let normal = BlobMask::from_neighbours(mask).bits();
        match tiling {
            Tiling::Blob if mask != normal => Err(format!(
                "{mask} is not one of the 47 masks, as a corner counts only with both of its \
                 sides; did you mean {normal}?"
            )),
            Tiling::DualGrid if mask & !CORNER_BITS != 0 => {
                Err(format!("{mask} has side bits; a dual-grid tile adds up 2, 8, 32 and 128"))
            }
            Tiling::Hex if HexMask::new(mask).is_none() => {
                Err(format!("{mask} is not the mask of a hex, which is from 0 to 63"))
            }
            Tiling::HexDual if mask > 15 || mask.is_multiple_of(8) => {
                Err(format!("{mask} is not a triangle; write 1 to 7, 9 to 15, or -1 for none"))
            }
            Tiling::Blob | Tiling::DualGrid | Tiling::Single | Tiling::Hex | Tiling::HexDual => {
                Ok(mask)
            }
            _ => Ok(mask),
        }
    };
    let words = match value {
        Value::Integer(-1) => return Ok(Cell::Blank),
        Value::Integer(number) => return mask(u8::try_from(*number).ok()).map(Cell::Drawn),
        Value::String(words) => words.to_ascii_lowercase(),
        _ => return Err(unknown()),
    };
    match words.split_whitespace().collect::<Vec<_>>()[..] {
        ["spare", number] => mask(number.parse().ok()).map(Cell::Spare),
        ["donor" | "hole", ..] if tiling != Tiling::Blob => {
            Err("only a blob layout has a donor".to_owned())
        }
        ["donor"] => Ok(Cell::Donor(CROSS)),
        ["donor", number] => mask(number.parse().ok()).map(Cell::Donor),
        ["hole"] => Ok(Cell::Hole),
        _ => Err(unknown()),
    }
}

fn splice(entry: &Spanned<SpliceEntry>, layout: &Layout) -> Result<Splice, Fault> {
    let SpliceEntry { sides, quarter, from } = *entry.get_ref();
    let is_source =
        |&at: &usize| layout.place(at) == from && matches!(layout.cells[at], Cell::Drawn(_));
    match (0..layout.cells.len()).find(is_source) {
        Some(cell) if sides < 16 => Ok(Splice { sides, quarter, cell: cell as u16 }),
        _ => {
            let cause = "a splice needs `sides` from 0 to 15, and `from` on a cell with a mask";
            Err(Fault(entry.span(), cause.to_owned()))
        }
    }
}

fn missing_case(layout: &Layout) -> Option<String> {
    if layout.tiling == Tiling::HexDual {
        let missing = (1..=7).chain(9..=15).find(|&it| !layout.cells.contains(&Cell::Drawn(it)))?;
        return Some(format!("no cell has triangle {missing}; a hex-dual layout needs all 14"));
    }
    if layout.tiling == Tiling::Hex {
        let mask = layout.missing_hex()?.bits();
        return Some(format!("the cells do not hold the pieces of mask {mask}; add that tile"));
    }
    layout.tiling.shapes().find_map(|shape| {
        let quarter = Corner::ALL.into_iter().find(|&it| layout.source(shape, it).is_none())?;
        Some(match shape {
            Shape::Blob(tile) => format!(
                "no cell can give the {quarter:?} quarter of mask {}; add that tile, or set `partial = true`",
                tile.mask().bits()
            ),
            Shape::Dual(_) => {
                format!("no cell has the corners {}; a dual-grid layout needs all 15", shape.mask())
            }
            Shape::Single => "every cell is skipped; write 255 for the tile".to_owned(),
            Shape::Hex(_) | Shape::HexDual(_) => format!("no cell has {shape:?}"),
            _ => format!("no cell has {shape:?}"),
        })
    })
}
