//! The keys that spell a block of a pack as a table of which tile shows which shape.

use tilewright_art::{Layout, Matching, Slot, Table as Block, Turns};

use super::value::{Table, Value};
use crate::Error;

pub(super) const KEYS: &[&str] = &["tiling", "cells", "elsewhere", "frames_at", "turns"];

/// No picture is more tiles across than this.
const FURTHEST: u32 = 16_384;

/// The layout that the keys spell, if there are any. Without `cells`, they amend `named`.
pub(super) fn read(keys: &Table<'_>, named: Option<&Layout>) -> Result<Option<Layout>, Error> {
    let Some(first) = KEYS.iter().find_map(|key| keys.get(key)) else { return Ok(None) };
    let tiling = keys.optional("tiling", |value| one_of(value, Matching::ALL, Matching::name))?;
    let mut block = match (keys.get("cells"), keys.get("layout")) {
        (Some(_), Some(layout)) => {
            return Err(layout.place.error("`cells` takes the place of `layout`; give just one"));
        }
        (Some(cells), None) => {
            let matching = tiling.unwrap_or_default();
            Block::new(matching, rows(&cells, matching)?)
        }
        (None, _) => named.and_then(Layout::to_table).ok_or_else(|| {
            first.place.error("this needs `cells`, or the name of a `layout` of whole tiles")
        })?,
    };
    let matching = tiling.unwrap_or(block.matching());
    block = block.matched_by(matching);

    for entry in keys.list("elsewhere", |value| value.table(&[&["cell", "from"]]))? {
        let from = entry.require("from")?.pair(offset)?;
        if let Some(slot) = slot(&entry.require("cell")?, matching)? {
            block = block.with(slot, from);
        }
    }
    if let Some(starts) = keys.get("frames_at") {
        block = block.frames(starts.each(frame_start)?);
    }
    if let Some(turns) = keys.get("turns") {
        block = block.turns(one_of(&turns, Turns::ALL, Turns::name)?);
    }
    let blamed = keys.get("cells").unwrap_or(first);
    Layout::from_table(block).map(Some).map_err(|error| blamed.place.error(error))
}

fn one_of<T: Copy>(value: &Value<'_>, all: &[T], name: fn(T) -> &'static str) -> Result<T, Error> {
    Ok(all[value.choice(&Vec::from_iter(all.iter().copied().map(name)))?])
}

fn rows(cells: &Value<'_>, matching: Matching) -> Result<Vec<Vec<Option<Slot>>>, Error> {
    let mut width = None;
    cells.each(|row| {
        if !row.is_list() {
            return Err(row.expected("a row in brackets of its own, as in [[4, 68, 64]]"));
        }
        let slots = row.each(|value| slot(value, matching))?;
        match (slots.len(), *width.get_or_insert(slots.len())) {
            (found, first) if found == first => Ok(slots),
            (found, first) => Err(row
                .place
                .error(format!("this row is {found} wide, the first {first}; pad with -1"))),
        }
    })
}

fn slot(value: &Value<'_>, matching: Matching) -> Result<Option<Slot>, Error> {
    let text = match value.integer() {
        Some(number) => number.to_string(),
        None => value.text().map_err(|_| value.expected("a mask, -1 or \"face\""))?.to_owned(),
    };
    matching.read_cell(&text).map_err(|cause| value.place.error(cause))
}

fn offset(value: &Value<'_>) -> Result<i32, Error> {
    let tiles = value.integer().filter(|tiles| tiles.unsigned_abs() <= FURTHEST.into());
    tiles.map(|tiles| tiles as i32).ok_or_else(|| value.expected("a whole number of tiles"))
}

fn frame_start(value: &Value<'_>) -> Result<(u32, u32), Error> {
    match value.is_list() {
        true => value.pair(|tiles| tiles.within(0..=FURTHEST)),
        false => Err(value.expected("where a frame starts, in tiles: [column, row]")),
    }
}
