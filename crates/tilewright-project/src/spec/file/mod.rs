//! The project file as its author wrote it, to be edited.
//!
//! The text is the only record. An edit changes a few words of it, and what it means is learnt by
//! loading it again, so there is one reader, and an editor can show nothing that the command line
//! would not. No edit checks anything for that reason: the next load does.

mod comments;
mod keys;
mod levels;
mod mentions;
mod pattern;
mod rules;
mod values;

use std::{collections::BTreeMap, fmt};

use tilewright::Tiling;
use tilewright_art::Sheet;
use tilewright_formats::terrains::is_tile_set;
use tilewright_formats::{Files, path_beside};
use toml_edit::{
    ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value, visit_mut::VisitMut,
};

pub(crate) use self::keys::reading as reading_keys;
use self::{
    comments::{above, push, put_above, remove_item},
    values::{EachValue, edit_list, replace, set},
};
pub use self::{
    keys::Key,
    pattern::{Pattern, PatternCell},
    rules::{RuleArt, RuleEntry, RuleId, RuleKey, Switch},
};
use super::{FORMAT, invalid_toml, read_text, table::KEYS as TABLE_KEYS};
use crate::{Error, Level, Project};

const MATERIAL: &str = "material";
const LAYER: &str = "layer";
const RULE: &str = "rule";
/// The keys that may hold paths.
const PATHS: [&str; 7] = ["sheet", "fill", "donor_sheet", "layout", "map", "levels", "layers"];

/// A project file that can be edited with its comments, order and spacing kept. It displays as the
/// text to save. An edit to an entry that does not exist does nothing.
///
/// ```
/// use tilewright_project::{Entry, Key, ProjectFile, demo};
///
/// let mut file = ProjectFile::open(&mut demo::read, demo::PROJECT)?;
/// file.set(Entry::Project, Key::Seed(8));
/// assert!(file.to_string().contains("seed = 8 # another number"));
/// assert_eq!(file.load_art(&mut demo::read, None)?.level().seed(), 8);
/// # Ok::<(), tilewright_project::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct ProjectFile {
    path: String,
    document: DocumentMut,
    ends_lines_with_crlf: bool,
    /// Which level's layers are in the `[[layer]]` tables.
    level: usize,
    /// The project's own, while another level's have their place.
    own_layers: Vec<Table>,
}

/// One table of a [`ProjectFile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Entry {
    /// The keys at the top of the file.
    Project,
    /// A material, by its id, which counts from 1.
    Material(u8),
    /// One of a material's `variants`, counted from 0.
    Variant(u8, usize),
    /// A `[[layer]]`, counted from 0.
    Layer(usize),
}

impl ProjectFile {
    /// A project with nothing in it yet, which is to lie at `path`.
    pub fn new(path: &str) -> Self {
        let mut document = DocumentMut::new();
        set(document.as_table_mut(), "format", i64::from(FORMAT));
        Self {
            path: path.to_owned(),
            document,
            ends_lines_with_crlf: false,
            level: 0,
            own_layers: Vec::new(),
        }
    }

    /// Reads the project file at `path`, and none of the files that it names.
    pub fn open(files: &mut dyn Files, path: &str) -> Result<Self, Error> {
        let source = read_text(files, path)?;
        let mut document = (source.text.parse::<DocumentMut>())
            .map_err(|error| invalid_toml(&source, error.span(), error.message()))?;
        // These may also be written as inline lists, or as one table for a list of one.
        for key in [MATERIAL, LAYER, RULE] {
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
        let ends_lines_with_crlf = source.text.contains("\r\n");
        Ok(Self {
            path: path.to_owned(),
            document,
            ends_lines_with_crlf,
            level: 0,
            own_layers: Vec::new(),
        })
    }

    /// Where it lies. The paths in it are relative to this one.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Sets one key of an entry.
    pub fn set(&mut self, entry: Entry, key: Key<'_>) {
        if let (Entry::Material(_), Key::Name(Some(new))) = (entry, key)
            && let Some(old) = self.text(entry, "name")
        {
            self.rename_material_mentions(&old, new);
        }
        self.table(entry).into_iter().for_each(|table| key.write(table));
    }

    /// Adds a material after the others, drawn by the picture at `path` as `sheet` was read.
    pub fn add_material(&mut self, name: &str, path: &str, sheet: &Sheet) -> Entry {
        let mut table = Table::new();
        for key in [Key::Name(Some(name)), Key::Sheet(path), Key::Reading(sheet)] {
            key.write(&mut table);
        }
        self.arrange(MATERIAL, |tables| tables.push(table));
        Entry::Material(self.tables(MATERIAL).count().try_into().unwrap_or(0))
    }

    /// Adds a material after the others, drawn by a terrain of the editor's tile set at `path`.
    pub fn add_terrain(&mut self, name: &str, path: &str, terrain: &str) -> Entry {
        let table = Table::from_iter([("name", name), ("sheet", path), ("terrain", terrain)]);
        self.arrange(MATERIAL, |tables| tables.push(table));
        Entry::Material(self.tables(MATERIAL).count().try_into().unwrap_or(0))
    }

    /// Adds a variant to a material: a `fill` if `sheet` is a single tile.
    pub fn add_variant(&mut self, material: u8, path: &str, sheet: &Sheet) -> Entry {
        let is_free = |&at: &usize| self.table(Entry::Variant(material, at)).is_none();
        let entry = Entry::Variant(material, (0..).find(is_free).unwrap_or_default());
        let Some(table) = self.table(Entry::Material(material)) else { return entry };
        let (mut variant, is_fill) =
            (InlineTable::new(), sheet.layout().tiling() == Tiling::Single);
        set(&mut variant, if is_fill { "fill" } else { "sheet" }, path);
        Key::Reading(sheet).write(&mut variant);
        match table.get_mut("variants") {
            Some(Item::ArrayOfTables(tables)) => tables.push(variant.into_table()),
            _ => edit_list(table, "variants", |list| push(list, variant)),
        }
        entry
    }

    /// Adds a layer on top, which needs a [`Key::Map`].
    pub fn add_layer(&mut self) -> Entry {
        self.arrange(LAYER, |tables| tables.push(Table::new()));
        Entry::Layer(self.tables(LAYER).count() - 1)
    }

    /// Removes an entry, but not the comments above it. What lay over a material then lies over
    /// whatever that did, and nothing connects to it.
    pub fn remove(&mut self, entry: Entry) {
        if self.table(entry).is_none() {
            return;
        }
        match entry {
            Entry::Project => {}
            Entry::Layer(at) => self.remove_table(LAYER, at),
            Entry::Material(id) => {
                let [name, beneath] = ["name", "over"].map(|key| self.text(entry, key));
                let name = name.unwrap_or_default();
                self.remove_table(MATERIAL, usize::from(id) - 1);
                for table in self.tables(MATERIAL) {
                    if table.get("over").and_then(Item::as_str) == Some(&name) {
                        Key::Over(beneath.as_deref()).write(table);
                    }
                    Key::Connects(&name, false).write(table);
                }
            }
            Entry::Variant(id, at) => {
                let Some(table) = self.table(Entry::Material(id)) else { return };
                match table.get_mut("variants") {
                    Some(Item::ArrayOfTables(tables)) => drop(tables.remove(at)),
                    _ => edit_list(table, "variants", |list| remove_item(list, at)),
                }
            }
        }
    }

    /// Exchanges two layers, each with its comments.
    pub fn swap_layers(&mut self, a: usize, b: usize) {
        if a.max(b) < self.tables(LAYER).count() {
            self.arrange(LAYER, |tables| tables.swap(a, b));
        }
    }

    /// Gives each layer of `level`, which was loaded from this file, an entry of its own. Where one
    /// entry gave several, as a Tiled map may, the first keeps it and the others need a [`Key::Map`].
    pub fn split_layers(&mut self, level: &Level) {
        // A level that is one map was loaded as that, and not from its entry.
        let lone = (self.level > 0).then_some(0);
        self.arrange(LAYER, |tables| {
            let mut declared: BTreeMap<_, _> = tables.drain(..).enumerate().collect();
            for layer in level.layers() {
                let mut table =
                    layer.entry.or(lone).and_then(|at| declared.remove(&at)).unwrap_or_default();
                if table.get("name").is_some_and(|name| name.as_str() != Some(layer.name())) {
                    set(&mut table, "name", layer.name());
                }
                tables.push(table);
            }
        });
    }

    /// Puts the layers of `other`, as they are written there, in the place of these.
    pub fn copy_layers(&mut self, other: &Self) {
        let theirs = other.document.get(LAYER).and_then(Item::as_array_of_tables);
        self.arrange(LAYER, |tables| *tables = theirs.into_iter().flatten().cloned().collect());
    }

    /// Changes every mention of the file that is loaded as `from` to the path `to`.
    pub fn move_file(&mut self, from: &str, to: &str) {
        let level = self.level;
        self.turn_to_level(0);
        let mut moving = EachValue(|key: &str, value: &mut Value| {
            let path = value.as_str().filter(|_| PATHS.contains(&key));
            if path.is_some_and(|path| path_beside(&self.path, path) == from) {
                replace(value, to);
            }
        });
        moving.visit_document_mut(&mut self.document);
        self.turn_to_level(level);
    }

    /// Adds the keys that had to be worked out when `project` was loaded from this file, so that a
    /// new drawing cannot change them.
    pub fn add_detected(&mut self, project: &Project) {
        // Diamonds and hexes share the size of their cell, and not that of their tiles.
        let is_square = project.art().grid() == tilewright::GridKind::Square;
        if is_square && !self.document.contains_key("tile") {
            self.set(Entry::Project, Key::Tile(project.art().tile_size()));
        } else if !is_square && !self.document.contains_key("cell") {
            set(self.document.as_table_mut(), "cell", keys::pair(project.art().cell_size()));
        }
        for (table, id) in self.tables(MATERIAL).zip(1..=u8::MAX) {
            // An editor's tile set says for itself how it is read.
            if table.get("sheet").and_then(|sheet| sheet.as_str()).is_some_and(is_tile_set) {
                continue;
            }
            let has_layout = table.contains_key("layout");
            for (key, value) in project.sheet(id).into_iter().flat_map(keys::reading) {
                let is_said = table.contains_key(key) || has_layout && TABLE_KEYS.contains(&key);
                if let Some(value) = value.filter(|_| !is_said) {
                    set(table, key, value);
                }
            }
        }
    }

    fn table(&mut self, entry: Entry) -> Option<&mut dyn TableLike> {
        Some(match entry {
            Entry::Project => self.document.as_table_mut(),
            Entry::Material(id) => self.tables(MATERIAL).nth(usize::from(id).checked_sub(1)?)?,
            Entry::Layer(at) => self.tables(LAYER).nth(at)?,
            Entry::Variant(id, at) => match self.table(Entry::Material(id))?.get_mut("variants")? {
                lone if lone.is_table_like() => lone.as_table_like_mut().filter(|_| at == 0)?,
                list => list.get_mut(at)?.as_table_like_mut()?,
            },
        })
    }

    fn text(&mut self, entry: Entry, key: &str) -> Option<String> {
        Some(self.table(entry)?.get(key)?.as_str()?.to_owned())
    }

    /// The `[[key]]` tables.
    fn tables(&mut self, key: &str) -> impl Iterator<Item = &mut Table> {
        let tables = self.document.get_mut(key).and_then(Item::as_array_of_tables_mut);
        tables.into_iter().flat_map(ArrayOfTables::iter_mut)
    }

    /// Adds or reorders the `[[key]]` tables. Each takes its comments with it.
    fn arrange(&mut self, key: &str, change: impl FnOnce(&mut Vec<Table>)) {
        let mut tables: Vec<Table> = self.tables(key).map(std::mem::take).collect();
        let first_place = tables.iter().filter_map(Table::position).min();
        change(&mut tables);
        tables.iter_mut().for_each(|table| set_position(table, first_place));
        self.document[key] = ArrayOfTables::from_iter(tables).into();
    }

    fn remove_table(&mut self, key: &str, at: usize) {
        let lines = self.tables(key).nth(at).and_then(|table| above(table.decor()));
        self.arrange(key, |tables| drop(tables.remove(at)));
        let Some(lines) = lines else { return };
        if let Some(next) = self.tables(key).nth(at) {
            return put_above(next.decor_mut(), &lines, "\n");
        }
        let end = self.document.trailing().as_str().unwrap_or_default();
        self.document.set_trailing(format!("{lines}{end}"));
    }
}

/// Tables are printed by position, and in the order of their list where that is equal.
fn set_position(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => set_position(inner, position),
            Item::ArrayOfTables(list) => list.iter_mut().for_each(|it| set_position(it, position)),
            _ => {}
        }
    }
}

impl fmt::Display for ProjectFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.level > 0 {
            let mut whole = self.clone();
            whole.turn_to_level(0);
            return whole.fmt(f);
        }
        let text = self.document.to_string().replace("\r\n", "\n");
        f.write_str(&if self.ends_lines_with_crlf { text.replace('\n', "\r\n") } else { text })
    }
}
