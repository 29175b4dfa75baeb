//! A `TileMapLayer`'s `tile_map_data`: a format number, then six 16-bit numbers for each cell.

use std::{collections::BTreeMap, ops::Range, rc::Rc};

use base64::{Engine, engine::general_purpose::STANDARD};
use tilewright::Flip;

use super::resource::Value;
use crate::{Error, marks::TileId};

const HEAD: usize = 2;
const CELL: usize = 12;
/// The bits of an alternative's number that mirror the cell.
const FLIP_X: u16 = 0x1000;
const FLIP_Y: u16 = 0x2000;
const DIAGONAL: u16 = 0x4000;
/// The source of a cell that has been erased.
const NO_SOURCE: u16 = u16::MAX;

/// A source, a column and row in it, and an alternative.
pub(super) fn tile_id(numbers: [u16; 4]) -> TileId {
    numbers.into_iter().fold(0, |id, number| id << 16 | TileId::from(number))
}

pub(super) fn tile_numbers(id: TileId) -> [u16; 4] {
    [48, 32, 16, 0].map(|shift| (id >> shift) as u16)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub(super) x: i16,
    pub(super) y: i16,
    pub(super) tile: TileId,
    pub(super) flip: Flip,
}

impl Cell {
    fn decode(bytes: &[u8; CELL]) -> Self {
        let [x, y, source, column, row, alternative] =
            std::array::from_fn(|at| u16::from_le_bytes(bytes.as_chunks().0[at]));
        let has = |bit| alternative & bit != 0;
        Self {
            x: x as i16,
            y: y as i16,
            tile: tile_id([source, column, row, alternative & !(FLIP_X | FLIP_Y | DIAGONAL)]),
            flip: Flip { x: has(FLIP_X), y: has(FLIP_Y), diagonal: has(DIAGONAL) },
        }
    }

    fn encode(self) -> [u8; CELL] {
        let [source, column, row, alternative] = tile_numbers(self.tile);
        let Flip { x, y, diagonal } = self.flip;
        let flip =
            (u16::from(x) * FLIP_X) | (u16::from(y) * FLIP_Y) | (u16::from(diagonal) * DIAGONAL);
        let numbers = [self.x as u16, self.y as u16, source, column, row, alternative | flip];
        std::array::from_fn(|at| numbers[at / 2].to_le_bytes()[at % 2])
    }

    pub(super) fn erased(x: i16, y: i16) -> Self {
        Self { x, y, tile: tile_id([NO_SOURCE, 0, 0, 0]), flip: Flip::NONE }
    }

    fn is_erased(self) -> bool {
        tile_numbers(self.tile)[0] == NO_SOURCE
    }
}

/// The data as one file holds it.
pub(super) struct Stored {
    pub(super) file: Rc<str>,
    pub(super) span: Range<usize>,
    is_base64: bool,
    bytes: Vec<u8>,
}

impl Stored {
    /// Takes base64 or a list of numbers, as Godot spells long and short arrays.
    pub(super) fn read(file: &Rc<str>, value: Value<'_>) -> Result<Self, Error> {
        let items = value.arguments("PackedByteArray");
        let mut items = items.ok_or_else(|| value.fault("is not a PackedByteArray"))?.peekable();
        let text =
            items.peek().filter(|it| it.raw().starts_with('"')).map(|it| it.text()).transpose()?;
        let bytes: Vec<u8> = match &text {
            Some(text) => STANDARD.decode(&**text).map_err(|_| value.fault("is not base64"))?,
            None => items.map(Value::scalar).collect::<Result<_, _>>()?,
        };
        match bytes.split_first_chunk::<HEAD>() {
            Some(([0, 0], cells)) if cells.len().is_multiple_of(CELL) => {}
            Some(([0, 0], _)) => return Err(value.fault("ends in the middle of a cell")),
            None if bytes.is_empty() => {}
            _ => return Err(value.fault("is in an unknown format of cells")),
        }
        Ok(Self { file: Rc::clone(file), span: value.span(), is_base64: text.is_some(), bytes })
    }

    /// A value that holds just these cells. Where one is given twice, the last counts.
    pub(super) fn value_of(cells: Vec<Cell>) -> String {
        let blank = Self { file: "".into(), span: 0..0, is_base64: true, bytes: Vec::new() };
        blank.with(cells.into_iter())
    }

    fn records(&self) -> &[[u8; CELL]] {
        self.bytes.get(HEAD..).unwrap_or_default().as_chunks().0
    }

    /// The cells that hold a tile, row by row. Where one is given twice, the last counts.
    pub(super) fn cells(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.records().iter().rev().map(Cell::decode).collect();
        cells.sort_by_key(|cell| (cell.y, cell.x));
        cells.dedup_by_key(|cell| (cell.y, cell.x));
        cells.retain(|cell| !cell.is_erased());
        cells
    }

    /// The value with these cells changed, spelt as it was and with every cell in its old place.
    pub(super) fn with(&self, changes: impl Iterator<Item = Cell>) -> String {
        self.spell(&self.changed(changes))
    }

    /// As [`with`](Self::with), less every record of a cell that ends up [erased](Cell::erased).
    pub(super) fn painted(&self, changes: impl Iterator<Item = Cell>) -> String {
        let mut records = self.changed(changes);
        let last =
            BTreeMap::from_iter(records.iter().map(Cell::decode).map(|it| ((it.y, it.x), it)));
        records.retain(|record| {
            let Cell { x, y, .. } = Cell::decode(record);
            !last[&(y, x)].is_erased()
        });
        self.spell(&records)
    }

    fn changed(&self, changes: impl Iterator<Item = Cell>) -> Vec<[u8; CELL]> {
        let mut changes = BTreeMap::from_iter(changes.map(|cell| ((cell.y, cell.x), cell)));
        let mut records = self.records().to_vec();
        for record in records.iter_mut().rev() {
            let Cell { x, y, .. } = Cell::decode(record);
            *record = changes.remove(&(y, x)).map_or(*record, Cell::encode);
        }
        records.extend(changes.into_values().map(Cell::encode));
        records
    }

    fn spell(&self, records: &[[u8; CELL]]) -> String {
        let bytes = [&[0; HEAD], records.as_flattened()].concat();
        match self.is_base64 {
            true => format!("PackedByteArray(\"{}\")", STANDARD.encode(bytes)),
            false => {
                let numbers = Vec::from_iter(bytes.iter().map(u8::to_string));
                format!("PackedByteArray({})", numbers.join(", "))
            }
        }
    }
}
