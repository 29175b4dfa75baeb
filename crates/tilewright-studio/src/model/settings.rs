//! The project file as its author wrote it. Edits leave comments, order and spacing alone.

use std::fmt;

use tilewright::Edges;
use tilewright_formats::Symbol;
use toml_edit::{
    Array, ArrayOfTables, Decor, DocumentMut, Item, KeyMut, Table, TableLike, Value,
    visit_mut::{self, VisitMut},
};

use super::comments::{self, above, put_above, remove_key};
use crate::error::Result;

pub(super) const MATERIAL: &str = "material";
pub(super) const LAYER: &str = "layer";

#[derive(Clone, Debug)]
pub(super) struct Settings {
    document: DocumentMut,
    ends_lines_with_crlf: bool,
}

impl Settings {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut document: DocumentMut = text.parse()?;
        // The loader also takes these as inline lists, or as one table for a list of one.
        for key in [MATERIAL, LAYER] {
            if document.get(key).is_some_and(|item| !item.is_array_of_tables())
                && let Some((name, item)) = document.remove_entry(key)
            {
                let mut tables = match item {
                    Item::Value(Value::Array(list)) => comments::into_tables(list),
                    item => item.into_table().into_iter().collect(),
                };
                if let Some((first, lines)) = tables.first_mut().zip(above(name.leaf_decor())) {
                    put_above(first.decor_mut(), &lines, "");
                }
                document[key] = ArrayOfTables::from_iter(tables).into();
            }
        }
        Ok(Self { document, ends_lines_with_crlf: text.contains("\r\n") })
    }

    pub(super) fn root(&self) -> &Table {
        &self.document
    }

    pub(super) fn root_mut(&mut self) -> &mut Table {
        &mut self.document
    }

    /// The `[[key]]` tables.
    pub(super) fn tables(&self, key: &str) -> impl Iterator<Item = &Table> {
        self.document.get(key).and_then(Item::as_array_of_tables).into_iter().flatten()
    }

    pub(super) fn tables_mut(&mut self, key: &str) -> impl Iterator<Item = &mut Table> {
        let tables = self.document.get_mut(key).and_then(Item::as_array_of_tables_mut);
        tables.into_iter().flat_map(ArrayOfTables::iter_mut)
    }

    /// Adds or reorders the `[[key]]` tables. Each takes its comments with it.
    pub(super) fn arrange(&mut self, key: &str, change: impl FnOnce(&mut Vec<Table>)) {
        let mut tables: Vec<Table> = self.tables(key).cloned().collect();
        let first_place = tables.iter().filter_map(Table::position).min();
        change(&mut tables);
        for table in &mut tables {
            settle(table, first_place);
        }
        self.document[key] = ArrayOfTables::from_iter(tables).into();
    }

    /// Removes one of the `[[key]]` tables. The comments above it stay.
    pub(super) fn remove(&mut self, key: &str, at: usize) {
        let lines = self.tables(key).nth(at).and_then(|table| above(table.decor()));
        self.arrange(key, |tables| drop(tables.remove(at)));
        let Some(lines) = lines else { return };
        if let Some(next) = self.tables_mut(key).nth(at) {
            return put_above(next.decor_mut(), &lines, "\n");
        }
        let end = self.document.trailing().as_str().unwrap_or_default();
        self.document.set_trailing(format!("{lines}{end}"));
    }

    /// Lets `change` give any path in the file another.
    pub(super) fn change_paths(&mut self, change: impl FnMut(&str) -> Option<String>) {
        Paths(change).visit_document_mut(&mut self.document);
    }
}

/// Tables are printed by position, and in the order of their list where that is equal.
fn settle(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => settle(inner, position),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(|inner| settle(inner, position)),
            _ => {}
        }
    }
}

impl fmt::Display for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = self.document.to_string().replace("\r\n", "\n");
        f.write_str(&if self.ends_lines_with_crlf { text.replace('\n', "\r\n") } else { text })
    }
}

struct Paths<F>(F);

impl<F: FnMut(&str) -> Option<String>> VisitMut for Paths<F> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        if !["sheet", "fill", "donor_sheet", "layout", "map"].contains(&key.get()) {
            return visit_mut::visit_table_like_kv_mut(self, key, item);
        }
        for value in items_mut(Some(item)) {
            if let Some(path) = value.as_str().and_then(&mut self.0) {
                replace(value, path);
            }
        }
    }
}

/// Gives `slot` a new value, keeping the comment beside it.
pub(super) fn replace(slot: &mut Value, value: impl Into<Value>) {
    let decor = slot.decor().clone();
    *slot = value.into();
    *slot.decor_mut() = decor;
}

pub(super) fn set(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(slot) => replace(slot, value),
        None => {
            // In an inline table, the space before the brace belongs to the last value.
            let last = table.iter_mut().last().and_then(|(_, item)| item.as_value_mut());
            let last = last.map(Value::decor_mut);
            let is_space = |it: &&mut Decor| it.suffix().and_then(|it| it.as_str()) == Some(" ");
            last.filter(is_space).into_iter().for_each(|decor| decor.set_suffix(""));
            table.insert(key, Item::Value(value.into()));
        }
    }
}

pub(super) fn set_or_remove(table: &mut dyn TableLike, key: &str, value: Option<impl Into<Value>>) {
    match value {
        Some(value) => set(table, key, value),
        None => remove_key(table, key),
    }
}

/// The items of a list. A lone value counts as a list of one.
pub(super) fn items(item: Option<&Item>) -> Vec<&Value> {
    match item.and_then(Item::as_value) {
        Some(Value::Array(list)) => list.iter().collect(),
        value => value.into_iter().collect(),
    }
}

pub(super) fn items_mut(item: Option<&mut Item>) -> Vec<&mut Value> {
    match item.and_then(Item::as_value_mut) {
        Some(Value::Array(list)) => list.iter_mut().collect(),
        value => value.into_iter().collect(),
    }
}

/// Changes the list under `key`, and removes the key if nothing is left.
pub(super) fn edit_list(table: &mut Table, key: &str, change: impl FnOnce(&mut Array)) {
    let mut list = match table.get(key).cloned().map(Item::into_value) {
        Some(Ok(Value::Array(list))) => list,
        lone => lone.into_iter().flatten().map(|value| value.decorated("", "")).collect(),
    };
    change(&mut list);
    if !list.to_string().contains('\n') {
        list.fmt();
    }
    set_or_remove(table, key, (!list.is_empty()).then_some(list));
}

/// Takes every mention of `name` out of the list under `key`.
pub(super) fn remove_from_list(table: &mut Table, key: &str, name: &str) {
    while let Some(at) = items(table.get(key)).iter().position(|it| it.as_str() == Some(name)) {
        edit_list(table, key, |list| comments::remove_item(list, at));
    }
}

pub(super) fn pair((x, y): (u32, u32)) -> Value {
    [x, y].into_iter().map(i64::from).collect()
}

pub(super) fn tile_value(size: (u32, u32)) -> Value {
    if size.0 == size.1 { i64::from(size.0).into() } else { pair(size) }
}

pub(super) fn edges_value(Edges { x, y, .. }: Edges) -> Value {
    if x == y { x.name().into() } else { [x.name(), y.name()].into_iter().collect() }
}

pub(super) fn symbol_value(symbol: &Symbol) -> Value {
    symbol.as_integer().map_or_else(|| symbol.to_string().into(), Value::from)
}

pub(super) fn symbols(item: Option<&Item>) -> Vec<Symbol> {
    let symbol =
        |value: &Value| value.as_integer().map(Symbol::from).or(value.as_str().map(Symbol::parse));
    items(item).into_iter().filter_map(symbol).collect()
}
