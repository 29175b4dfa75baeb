//! The `levels` of a project file.
//!
//! A file is *turned* to one level at a time. That level's layers then take the place of the
//! `[[layer]]` tables, so that every edit of a layer serves every level, and they go back to their
//! item of `levels` when the file is written.

use tilewright_formats::path_beside;
use toml_edit::{Array, InlineTable, Item, Table, TableLike, Value};

use super::{
    LAYER, ProjectFile,
    comments::{push, remove_item},
    values::{edit_list, set},
};
use crate::open::stem;

const LEVELS: &str = "levels";
const LAYERS: &str = "layers";
/// What an export calls the project's own layers.
const FIRST: &str = "map";

/// The items of a list, of any kind. A lone value counts as a list of one.
fn items(item: Option<&Item>) -> Vec<Value> {
    match item.cloned().map(Item::into_value) {
        Some(Ok(Value::Array(list))) => list.into_iter().collect(),
        lone => lone.into_iter().flatten().collect(),
    }
}

/// A layer as a `[[layer]]`, whether it is written as a table or as the path of its map.
fn as_table(layer: Value) -> Table {
    match layer {
        Value::InlineTable(table) => table.into_table(),
        path => Table::from_iter([("map", path.decorated(" ", ""))]),
    }
}

fn as_value(layer: &Table) -> Value {
    match layer.get("map").and_then(Item::as_str) {
        Some(path) if layer.len() == 1 => path.into(),
        _ => layer.clone().into_inline_table().into(),
    }
}

fn layers_of(level: &Value) -> Vec<Table> {
    let layers = match level {
        Value::InlineTable(table) => items(TableLike::get(table, LAYERS)),
        path => vec![path.clone()],
    };
    layers.into_iter().map(as_table).collect()
}

fn name_of(entry: &dyn TableLike) -> &str {
    let text = |key| entry.get(key).and_then(Item::as_str);
    text("name").or(text("map").map(stem)).unwrap_or_default()
}

fn level_name(level: &Value) -> &str {
    level.as_inline_table().map_or(stem(level.as_str().unwrap_or_default()), |it| name_of(it))
}

fn spelt(name: &str, layers: &[Table]) -> Value {
    let layers = Array::from_iter(layers.iter().map(as_value));
    InlineTable::from_iter([("name", Value::from(name)), (LAYERS, layers.into())]).into()
}

impl ProjectFile {
    /// The number and name of each level. The project's own layers are number 0, unless it has only
    /// `levels`, which count from 1.
    pub fn levels(&self) -> Vec<(usize, String)> {
        let others = items(self.document.get(LEVELS));
        let has_own = match self.level {
            0 => self.document.get(LAYER).and_then(|tables| tables.get(0)).is_some(),
            _ => !self.own_layers.is_empty(),
        };
        let first = (has_own || others.is_empty()).then(|| (0, FIRST.to_owned()));
        first.into_iter().chain((1..).zip(others.iter().map(|it| level_name(it).into()))).collect()
    }

    /// The number of the level that it is [turned to](Self::turn_to_level).
    pub fn level(&self) -> usize {
        self.level
    }

    /// Has [`Entry::Layer`](super::Entry::Layer), and all else that edits layers, mean those of
    /// this level. The text that the file displays as does not change.
    pub fn turn_to_level(&mut self, number: usize) {
        if self.level > 0 {
            let layers = Vec::from_iter(self.tables(LAYER).map(std::mem::take));
            self.document[LAYER] = Item::ArrayOfTables(self.own_layers.drain(..).collect());
            self.set_layers(self.level, &layers);
        }
        let level = self.item(number);
        self.level = if level.is_some() { number } else { 0 };
        if let Some(level) = level {
            self.own_layers = self.tables(LAYER).map(std::mem::take).collect();
            self.document[LAYER] = Item::ArrayOfTables(layers_of(&level).into_iter().collect());
        }
    }

    /// Nothing if `levels` has no such item, or else the path of its map if it is just that.
    pub(crate) fn listed(&self, level: usize) -> Option<Option<String>> {
        let mut whole = self.clone();
        whole.turn_to_level(0);
        Some(whole.item(level)?.as_str().map(|map| path_beside(&self.path, map)))
    }

    /// Whether the level that it is turned to is one map that stands in for every layer, and so
    /// has [all their rules](crate::Level::all_rules).
    pub fn is_lone_map(&self) -> bool {
        let layers = self.document.get(LAYER).and_then(Item::as_array_of_tables);
        let only = layers.filter(|it| it.len() == 1).and_then(|it| it.get(0));
        let is_own = |name: &str| self.own_layers.iter().any(|own| name_of(own) == name);
        self.item(self.level).is_some_and(|level| level.is_str())
            && only.is_some_and(|layer| as_value(layer).is_str() && !is_own(name_of(layer)))
    }

    /// Adds a level with a copy of the present level's layers, each of which needs a
    /// [`Key::Map`](super::Key::Map) of its own, and turns to it.
    pub fn add_level(&mut self, name: &str) {
        let level = spelt(name, &Vec::from_iter(self.tables(LAYER).map(|table| table.clone())));
        self.turn_to_level(0);
        let mut number = 0;
        edit_list(self.document.as_table_mut(), LEVELS, |list| {
            if list.is_empty() {
                list.push_formatted(level.decorated("\n  ", ""));
                list.set_trailing_comma(true);
                list.set_trailing("\n");
            } else {
                push(list, level);
            }
            number = list.len();
        });
        self.turn_to_level(number);
    }

    /// Renames one of the `levels`. The project's own layers have no name to change.
    pub fn rename_level(&mut self, number: usize, name: &str) {
        self.change_level(number, |level| match level {
            Value::InlineTable(table) => set(table, "name", name),
            path => super::values::replace(path, spelt(name, &layers_of(path))),
        });
    }

    /// Takes out one of the `levels`, and turns to the project's own layers.
    pub fn remove_level(&mut self, number: usize) {
        self.turn_to_level(0);
        if self.item(number).is_some() {
            edit_list(self.document.as_table_mut(), LEVELS, |list| remove_item(list, number - 1));
        }
    }

    /// Renames the layers called `from` in every level but this one, so that rules can follow.
    pub fn rename_namesakes(&mut self, from: &str, to: &str) {
        let (present, count) = (self.level, items(self.document.get(LEVELS)).len());
        for number in (0..=count).filter(|&number| number != present) {
            if self.item(number).is_none_or(|level| !level.is_str()) {
                self.turn_to_level(number);
                let is_free = self.tables(LAYER).all(|layer| name_of(layer) != to);
                let namesakes = self.tables(LAYER).filter(|it| is_free && name_of(*it) == from);
                namesakes.for_each(|layer| set(layer, "name", to));
            }
        }
        self.turn_to_level(present);
    }

    fn item(&self, number: usize) -> Option<Value> {
        items(self.document.get(LEVELS)).into_iter().nth(number.checked_sub(1)?)
    }

    fn change_level(&mut self, number: usize, change: impl FnOnce(&mut Value)) {
        edit_list(self.document.as_table_mut(), LEVELS, |list| {
            number.checked_sub(1).and_then(|at| list.get_mut(at)).map(change);
        });
    }

    /// A level whose layers are as they were keeps its spelling.
    fn set_layers(&mut self, number: usize, layers: &[Table]) {
        let Some(old) = self.item(number) else { return };
        let [before, after] = [&layers_of(&old), layers].map(|it| spelt(level_name(&old), it));
        if before.to_string() != after.to_string() {
            self.change_level(number, |level| super::values::replace(level, after));
        }
    }
}
