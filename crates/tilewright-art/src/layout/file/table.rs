//! A table's keys, which a layout file and a project's material share.

use std::fmt::Write;

use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Fault, File, Layout};
use crate::table::{Matching, Slot, Table, Turns};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Elsewhere {
    cell: Spanned<Value>,
    from: (i32, i32),
}

impl Table {
    /// The keys that spell it in a project or a layout file, with the cells lined up as they lie.
    pub fn to_toml(&self) -> String {
        let (columns, rows) = self.size();
        let cell = |x: u32, y: u32| spell(self.slot(x, y));
        let width = |x: u32| (0..rows).map(|y| cell(x, y).len()).fold(3, usize::max);
        let widths: Vec<usize> = (0..columns).map(width).collect();

        let mut text = format!("tiling = \"{}\"\ncells = [\n", self.matching());
        for y in 0..rows {
            let row = (0..).zip(&widths).map(|(x, &width)| format!("{:>width$}", cell(x, y)));
            _ = writeln!(text, "  [{}],", row.collect::<Vec<_>>().join(", "));
        }
        text.push_str("]\n");
        let far = self.elsewhere().iter().map(|&(slot, (x, y))| {
            format!("{{ cell = {}, from = [{x}, {y}] }}", spell(Some(slot)))
        });
        let frames = self.get_frames().iter().map(|(x, y)| format!("[{x}, {y}]"));
        for (key, items) in
            [("elsewhere", far.collect::<Vec<_>>()), ("frames_at", frames.collect())]
        {
            if !items.is_empty() {
                _ = writeln!(text, "{key} = [{}]", items.join(", "));
            }
        }
        if let Some(turns) = self.get_turns() {
            _ = writeln!(text, "turns = \"{}\"", turns.name());
        }
        text
    }
}

fn spell(slot: Option<Slot>) -> String {
    match slot {
        None => "-1".to_owned(),
        Some(Slot::Shape(mask)) => mask.to_string(),
        Some(slot) => format!("\"{slot}\""),
    }
}

pub(super) fn parse(file: File, matching: Matching) -> Result<Layout, Fault> {
    if let Some(splice) = file.splices.first() {
        return Err(Fault(splice.span(), "a partial set takes no splices".to_owned()));
    }
    let row = |row: &Spanned<Vec<Spanned<Value>>>| {
        row.get_ref().iter().map(|value| slot(value, matching)).collect::<Result<Vec<_>, _>>()
    };
    let rows = file.cells.get_ref().iter().map(row).collect::<Result<Vec<_>, _>>()?;
    let mut table = Table::new(matching, rows).frames(file.frames_at);
    for Elsewhere { cell, from } in file.elsewhere {
        if let Some(slot) = slot(&cell, matching)? {
            table = table.with(slot, from);
        }
    }
    if let Some(name) = file.turns {
        let turns = Turns::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(name.get_ref()));
        let unknown = || Fault(name.span(), "write \"never\", \"mirror\" or \"any\"".to_owned());
        table = table.turns(*turns.ok_or_else(unknown)?);
    }
    let layout =
        Layout::from_table(table).map_err(|it| Fault(file.cells.span(), it.to_string()))?;
    Ok(Layout { name: file.name.unwrap_or_else(|| "custom".to_owned()).into(), ..layout })
}

fn slot(value: &Spanned<Value>, matching: Matching) -> Result<Option<Slot>, Fault> {
    let text = match value.get_ref() {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    matching.read_cell(&text).map_err(|cause| Fault(value.span(), cause))
}
