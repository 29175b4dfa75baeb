//! Layouts made from tables, and the tables that are common enough to have names.

use std::{
    borrow::Cow,
    sync::{Arc, LazyLock},
};

use tilewright::Tiling;

use super::{CROSS, Cell, Layout};
use crate::{
    Error,
    table::{
        Matching::{self, Blob, Corners, Sides},
        Slot, Table,
    },
};

/// In milliseconds.
const RPG_MAKER_FRAME: u32 = 500;

/// A name, who draws it, and its rows, parted by `/`. A `.` is a tile to skip.
type Named = (&'static str, &'static str, Matching, &'static str);

#[rustfmt::skip]
const NAMED: [Named; 21] = [
    ("box-3x3", "Most packs: a plain island", Sides,
        "28 124 112 / 31 255 241 / 7 199 193"),
    ("box-strips", "Packs: an island, with strips to its right and below", Sides,
        "28 124 112 16 / 31 255 241 17 / 7 199 193 1 / 4 68 64 0"),
    ("box-strips-left", "Packs: an island, with strips to its left and below", Sides,
        "16 28 124 112 / 17 31 255 241 / 1 7 199 193 / 0 4 68 64"),
    ("box-hole-below", "Packs: an island above its inner corners", Blob,
        "28 124 112 / 31 255 241 / 7 199 193 / 247 223 . / 253 127 ."),
    ("box-hole-corners", "Packs: box-hole-2x2 with a deep border", Corners,
        "28 124 112 247 223 / 31 255 241 253 127 / 7 199 193 . ."),
    ("box-hole-diagonals", "Tilesetter's Wang set", Corners,
        "28 124 112 247 223 / 31 255 241 253 127 / 7 199 193 221 119"),
    ("lpc-3x6", "Liberated Pixel Cup", Corners,
        ". 247 223 / . 253 127 / 28 124 112 / 31 255 241 / 7 199 193 / 255 255 255"),
    ("kenney-8x3", "Kenney's town packs", Blob,
        "28 124 112 20 80 247 223 16 / 31 255 241 5 65 253 127 17 / 7 199 193 4 68 64 0 1"),
    ("binary16-sides", "Tutorials: binary16 without its donor", Sides,
        "0 1 4 7 / 16 17 28 31 / 64 193 68 199 / 112 241 124 255"),
    ("strip-3x1", "Platforms: left, middle, right", Sides, "4 68 64"),
    ("strip-4x1", "Platforms: left, middle, right, alone", Sides, "4 68 64 0"),
    ("strip-1x3", "Ladders and pillars: top, middle, foot", Sides, "16 / 17 / 1"),
    ("tops-3x2", "Platformers: a top row, over plain fill", Sides, "28 124 112 / . 255 ."),
    ("fence-ring", "Fences and walls: a ring of eight", Sides,
        "20 68 80 / 17 . 17 / 5 68 65"),
    ("path-turn-5", "Paths to turn: straight, bend, fork, cross, end", Sides, "17 20 21 85 16"),
    ("area-turn-4", "Areas to turn: fill, edge, outer and inner corner", Blob, "255 31 28 127"),
    ("overlay-turn-4", "TilePipe: a fill, and borders to turn and lay over it", Blob,
        "255 over253 over124 over112"),
    ("rpgmaker-a1", "RPG Maker VX, MV and MZ water, in three frames", Blob,
        ". 85 / 28 112 / 7 193"),
    ("rpgmaker-waterfall", "RPG Maker VX, MV and MZ waterfalls, in three frames", Sides, "4 64"),
    ("rpgmaker-a3", "RPG Maker VX, MV and MZ roofs and walls", Sides, "28 112 / 7 193"),
    ("rpgmaker-a4", "RPG Maker VX, MV and MZ wall tops, with their faces", Blob,
        ". 85 / 28 112 / 7 193 / face face / face face"),
];

fn named(&(name, used_by, matching, rows): &Named) -> Layout {
    let rows = rows.split('/').map(|row| row.split_whitespace().map(Slot::parse));
    let frames: &[(u32, u32)] = match name {
        "rpgmaker-a1" => &[(0, 0), (2, 0), (4, 0), (2, 0)],
        "rpgmaker-waterfall" => &[(0, 0), (0, 1), (0, 2)],
        _ => &[],
    };
    let mut table = Table::new(matching, rows).frames(frames.iter().copied());
    table.is_whole = name.starts_with("rpgmaker");
    table.duration = (!frames.is_empty()).then_some(RPG_MAKER_FRAME);
    Layout { name: name.into(), used_by, ..Layout::of_table(table) }
}

impl Layout {
    /// The layout of a block in a pack. The shapes that it lacks are made when art is read, and
    /// [`Warning::Incomplete`](crate::Warning::Incomplete) tells of those that cannot be.
    pub fn from_table(table: Table) -> Result<Self, Error> {
        table.validate().map(|()| Self::of_table(table))
    }

    /// The tables that have names: sets that are common in packs, and lack some shapes. They are
    /// not among [`all`](Self::all), whose layouts each give every shape as it was drawn.
    pub fn tables() -> &'static [Self] {
        static TABLES: LazyLock<Vec<Layout>> = LazyLock::new(|| NAMED.iter().map(named).collect());
        &TABLES
    }

    /// The table that it was made from, if it was.
    pub fn table(&self) -> Option<&Table> {
        self.table.as_deref()
    }

    /// Its tiles as a table, to amend. `None` if some are not whole tiles of a terrain, but a donor
    /// or a plain tile.
    pub fn to_table(&self) -> Option<Table> {
        if let Some(table) = self.table() {
            return Some(table.clone());
        }
        let has = |mask: u8| self.cells.contains(&Cell::Drawn(mask));
        let matching = match self.tiling {
            Tiling::Blob if has(u8::MAX) => Blob,
            Tiling::Blob => Sides,
            Tiling::DualGrid => Corners,
            Tiling::Single => return None,
            Tiling::Hex | Tiling::HexDual => return None,
            _ => return None,
        };
        let slot = |cell: &Cell| match *cell {
            Cell::Donor(CROSS) | Cell::Hole => None,
            Cell::Drawn(mask) | Cell::Donor(mask) => Some(Some(Slot::Shape(mask))),
            Cell::Blank | Cell::Spare(_) => Some(None),
        };
        let slots = self.cells.iter().map(slot).collect::<Option<Vec<_>>>()?;
        Some(Table::new(matching, slots.chunks(self.columns as usize).map(<[_]>::to_vec)))
    }

    /// Whether [`named`](Self::named) gives it.
    pub fn is_built_in(&self) -> bool {
        !self.used_by.is_empty()
    }

    fn of_table(table: Table) -> Self {
        let (columns, rows) = table.extent();
        let counted = if table.matching() == Corners { !CROSS } else { u8::MAX };
        let cell = |at: u32| match table.slot(at % columns, at / columns).and_then(Slot::mask) {
            Some(mask) => Cell::Drawn(mask & counted),
            None => Cell::Blank,
        };
        Self {
            name: "table".into(),
            used_by: "",
            tiling: table.tiling(),
            columns,
            cells: (0..columns * rows).map(cell).collect(),
            splices: Cow::Borrowed(&[]),
            table: Some(Arc::new(table)),
        }
    }
}
