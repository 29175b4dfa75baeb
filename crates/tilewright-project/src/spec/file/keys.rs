//! How each key is written.

use tilewright::{Edges, GridKind};
use tilewright_art::{Donor, Note, Sheet};
use tilewright_formats::Symbol;
use toml_edit::{DocumentMut, TableLike, Value};

use super::{
    TABLE_KEYS,
    comments::{push, remove_key},
    values::{edit_list, remove_from_list, set, set_or_remove},
};

/// A key of the project file, with the value to give it. `None` takes the key out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Key<'a> {
    /// The project's `tile`: a width and a height.
    Tile((u32, u32)),
    /// The project's `grid`, and the size of its cells: its `tile` for squares, or else its `cell`.
    Cells(GridKind, (u32, u32)),
    /// The project's `seed`.
    Seed(u64),
    /// The `edge` of the project or of a layer.
    Edge(Edges),
    /// The `name` of a layer, or of a material, which is then renamed wherever it is mentioned.
    Name(Option<&'a str>),
    /// A layer's `map`, all of which it then reads.
    Map(&'a str),
    /// One more of a material's `symbols`.
    Symbol(&'a Symbol),
    /// What a material lies `over`.
    Over(Option<&'a str>),
    /// Whether a material `connects` to the one named.
    Connects(&'a str, bool),
    /// Whether a material is `solid`.
    Solid(bool),
    /// The `duration` of every frame, in milliseconds.
    Duration(Option<u32>),
    /// A variant's `weight`, where the main sheet weighs 1.
    Weight(f64),
    /// The path of a `sheet` that is a picture, and so has no `terrain`.
    Sheet(&'a str),
    /// Every key that says how to read a sheet, set as this one was read.
    Reading(&'a Sheet),
    /// A `layout`, by its name or the path of its file.
    Layout(&'a str),
    /// A sheet's `cut`.
    Cut((u32, u32)),
    /// A sheet's `donor`.
    Donor(Donor),
    /// The path of a `donor_sheet`.
    DonorSheet(Option<&'a str>),
}

impl Key<'_> {
    pub(super) fn write(self, table: &mut dyn TableLike) {
        match self {
            Self::Tile((width, height)) if width == height => set(table, "tile", i64::from(width)),
            Self::Tile(size) => set(table, "tile", pair(size)),
            Self::Cells(GridKind::Square, size) => Self::Tile(size).write(table),
            Self::Cells(grid, size) => {
                set(table, "grid", grid.name());
                set(table, "cell", pair(size));
            }
            // TOML's integers are signed, and a negative seed is read as its unsigned twin.
            Self::Seed(seed) => set(table, "seed", seed as i64),
            Self::Edge(Edges { x, y }) if x == y => set(table, "edge", x.name()),
            Self::Edge(Edges { x, y }) => {
                set(table, "edge", Value::from_iter([x.name(), y.name()]))
            }
            Self::Name(name) => set_or_remove(table, "name", name),
            Self::Map(path) => {
                ["layer", "level"].into_iter().for_each(|key| remove_key(table, key));
                set(table, "map", path);
            }
            Self::Symbol(symbol) => {
                let value = symbol.as_integer().map_or(symbol.to_string().into(), Value::from);
                edit_list(table, "symbols", |list| push(list, value));
            }
            Self::Over(name) => set_or_remove(table, "over", name),
            Self::Connects(name, connects) => {
                remove_from_list(table, "connects", name);
                if connects {
                    edit_list(table, "connects", |list| push(list, name));
                }
            }
            Self::Solid(solid) => set(table, "solid", solid),
            Self::Duration(millis) => set_or_remove(table, "duration", millis.map(i64::from)),
            Self::Weight(weight) => set(table, "weight", (weight * 1e4).round() / 1e4),
            Self::Sheet(path) => {
                remove_key(table, "terrain");
                set(table, "sheet", path);
            }
            Self::Reading(sheet) => {
                // A fill is always one tile, and takes no layout.
                for (key, value) in reading(sheet).skip(table.contains_key("fill").into()) {
                    set_or_remove(table, key, value);
                }
            }
            Self::Layout(layout) => {
                TABLE_KEYS.iter().for_each(|key| remove_key(table, key));
                set(table, "layout", layout);
            }
            Self::Cut(cut) => set(table, "cut", pair(cut)),
            Self::Donor(donor) => set(table, "donor", donor.to_string()),
            Self::DonorSheet(path) => set_or_remove(table, "donor_sheet", path),
        }
    }
}

pub(super) fn pair((x, y): (u32, u32)) -> Value {
    [x, y].into_iter().map(i64::from).collect()
}

/// The keys that say how a sheet is read, `layout` first, with a value where it is not the default.
pub(crate) fn reading(sheet: &Sheet) -> impl Iterator<Item = (&'static str, Option<Value>)> {
    let options = sheet.options();
    let (width, height) = sheet.frames()[0].tile_size();
    let above =
        |least, number: Option<u32>| number.filter(|&it| it > least).map(|it| i64::from(it).into());
    let is_overlay =
        sheet.notes().contains(&Note::OverlayDonor) || options.get_donor() == Some(Donor::Overlay);
    let colour =
        |[red, green, blue]: [u8; 3]| Symbol::colour([red, green, blue, 255]).to_string().into();
    let layout = sheet.layout();
    let table = layout.table().filter(|_| !layout.is_built_in());
    let table = table.and_then(|table| table.to_toml().parse::<DocumentMut>().ok());
    let keys = [
        ("layout", table.is_none().then(|| layout.name().into())),
        ("at", options.get_at().map(pair)),
        ("block", options.get_block().map(pair)),
        ("margin", above(0, options.get_margin())),
        ("spacing", above(0, options.get_spacing())),
        ("frames", above(1, options.get_frames())),
        ("cut", options.get_cut().filter(|&cut| cut != (width / 2, height / 2)).map(pair)),
        ("donor", is_overlay.then(|| Donor::Overlay.to_string().into())),
        ("colour_key", options.get_colour_key().map(colour)),
    ];
    let spelt = move |&key| (key, table.as_ref().and_then(|it| it.get(key)?.as_value().cloned()));
    keys.into_iter().chain(TABLE_KEYS.iter().map(spelt))
}
