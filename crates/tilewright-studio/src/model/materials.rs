//! Changes to materials, each made by editing the project file.

use tilewright_art::{Donor, Image, Layout, Note, Sheet, SheetOptions};
use tilewright_formats::Symbol;
use toml_edit::{InlineTable, Item, Table, TableLike, Value};

use super::{
    Contents,
    borrowed::Borrowed,
    comments::{push, remove_item, remove_key},
    files::{digest, unique},
    plain_name,
    settings::{
        self, MATERIAL, edit_list, items, items_mut, pair, remove_from_list, replace, set,
        set_or_remove, symbol_value, tile_value,
    },
};
use crate::error::{Error, Result};

/// One entry of a material's `variants`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct VariantEntry {
    pub(crate) file: String,
    pub(crate) is_fill: bool,
    pub(crate) weight: f64,
}

impl Contents {
    fn table(&self, id: u8) -> Option<&Table> {
        self.settings.tables(MATERIAL).nth(usize::from(id).wrapping_sub(1))
    }

    pub(super) fn edit_table(&mut self, id: u8, change: impl FnOnce(&mut Table)) {
        if let Some(table) = self.settings.tables_mut(MATERIAL).nth(usize::from(id).wrapping_sub(1))
        {
            change(table);
        }
    }

    fn edit_material(&mut self, id: u8, change: impl FnOnce(&mut Table)) -> Result {
        self.edit_table(id, change);
        self.reload()
    }

    pub(crate) fn name_of(&self, id: u8) -> &str {
        self.materials().get(id).map_or("nothing", |material| &material.name)
    }

    /// The file of a material's main sheet, or of its first frame.
    pub(crate) fn sheet_file(&self, id: u8) -> Option<String> {
        Some(self.resolve(items(self.table(id)?.get("sheet")).first()?.as_str()?))
    }

    pub(crate) fn variants(&self, id: u8) -> Vec<VariantEntry> {
        let list =
            self.table(id).and_then(|table| table.get("variants")?.clone().into_value().ok());
        let entry = |value: &Value| {
            let table: &dyn TableLike = value.as_inline_table()?;
            let file =
                items(table.get("fill").or(table.get("sheet"))).first()?.as_str()?.to_owned();
            let weight = table
                .get("weight")
                .and_then(|it| it.as_float().or(it.as_integer().map(|it| it as f64)));
            Some(VariantEntry {
                file,
                is_fill: table.contains_key("fill"),
                weight: weight.unwrap_or(1.0),
            })
        };
        items(list.map(Into::into).as_ref()).into_iter().filter_map(entry).collect()
    }

    pub(crate) fn rename_material(&mut self, id: u8, name: &str) -> Result {
        if name.trim().is_empty() || self.materials().id(name).is_some() {
            return Err(Error::Refused(
                "a material needs a name that is not blank and not another's",
            ));
        }
        let old = self.name_of(id).to_owned();
        // A map may spell a material by its name, and must still be readable.
        let spelling = Symbol::parse(&old);
        let may_be_spelt =
            |layer: &super::Layer| layer.filed.is_some() && layer.kind.can_spell(&spelling);
        let is_needed = self.borrowed.is_some() || self.layers.iter().any(may_be_spelt);
        if is_needed && !self.claimed().contains(&spelling) {
            self.claim(id, &spelling);
        }
        for table in self.settings.tables_mut(MATERIAL) {
            for key in ["name", "over", "connects"] {
                let mentions = items_mut(table.get_mut(key)).into_iter();
                mentions.filter(|it| it.as_str() == Some(&old)).for_each(|it| replace(it, name));
            }
        }
        self.reload()
    }

    pub(crate) fn set_over(&mut self, id: u8, beneath: Option<u8>) -> Result {
        let name = beneath.map(|beneath| self.name_of(beneath).to_owned());
        self.edit_material(id, |table| set_or_remove(table, "over", name))
    }

    pub(crate) fn set_connects(&mut self, id: u8, other: u8, connects: bool) -> Result {
        let name = self.name_of(other).to_owned();
        self.edit_material(id, |table| {
            remove_from_list(table, "connects", &name);
            if connects {
                edit_list(table, "connects", |list| push(list, name));
            }
        })
    }

    pub(crate) fn set_solid(&mut self, id: u8, solid: bool) -> Result {
        self.edit_material(id, |table| set(table, "solid", solid))
    }

    pub(crate) fn set_cut(&mut self, id: u8, cut: (u32, u32)) -> Result {
        self.edit_material(id, |table| set(table, "cut", pair(cut)))
    }

    pub(crate) fn set_donor(&mut self, id: u8, donor: Donor) -> Result {
        self.edit_material(id, |table| set(table, "donor", donor.to_string()))
    }

    pub(crate) fn set_duration(&mut self, id: u8, millis: u32) -> Result {
        self.edit_material(id, |table| set(table, "duration", i64::from(millis)))
    }

    pub(crate) fn set_variant_weight(&mut self, id: u8, at: usize, weight: f64) -> Result {
        self.edit_material(id, |table| {
            let variant = table.get_mut("variants").and_then(|list| match list.is_table_like() {
                true => list.as_table_like_mut(),
                false => list.get_mut(at)?.as_table_like_mut(),
            });
            variant.into_iter().for_each(|it| set(it, "weight", (weight * 1e4).round() / 1e4));
        })
    }

    pub(crate) fn remove_variant(&mut self, id: u8, at: usize) -> Result {
        self.edit_material(id, |table| match table.get_mut("variants") {
            Some(Item::ArrayOfTables(tables)) => drop(tables.remove(at)),
            _ => edit_list(table, "variants", |list| remove_item(list, at)),
        })
    }

    /// Removes a material, its cells, and every mention of it.
    pub(crate) fn remove_material(&mut self, id: u8) -> Result {
        if self.materials().count() == 1 {
            return Err(Error::Refused("a project needs one material; add another first"));
        }
        let name = self.name_of(id).to_owned();
        let beneath = self.materials().get(id).and_then(|material| material.over.clone());
        self.settings.remove(MATERIAL, usize::from(id) - 1);
        for table in self.settings.tables_mut(MATERIAL) {
            if table.get("over").and_then(|over| over.as_str()) == Some(&name) {
                set_or_remove(table, "over", beneath.as_ref());
            }
            remove_from_list(table, "connects", &name);
        }
        // What it lay over is laid bare.
        let bare = self.materials().stack(id).nth(1).unwrap_or(0);
        let renumber = |cell: &mut u8| {
            let kept = if *cell == id { bare } else { *cell };
            *cell = kept - u8::from(kept > id);
        };
        let mut borrowed = self.borrowed.take().filter(|borrowed| borrowed.holds_for(self));
        for at in 0..self.layers.len() {
            // Other numbers are no reason to write a map again.
            let was_filed = self.layers[at].filed == Some(digest(self.layers[at].map.grid()));
            self.redraw(at, |grid| grid.as_mut_slice().iter_mut().for_each(renumber))?;
            self.layers[at].filed = was_filed.then(|| digest(self.layers[at].map.grid()));
        }
        borrowed.iter_mut().flat_map(Borrowed::neighbours_mut).for_each(renumber);
        self.borrowed = borrowed.map(|borrowed| borrowed.holding_for(self));
        self.reload()
    }

    /// Every symbol that the project file gives a meaning.
    pub(super) fn claimed(&self) -> Vec<Symbol> {
        let lists = self.settings.tables(MATERIAL).map(|table| table.get("symbols"));
        lists.chain([self.settings.root().get("empty")]).flat_map(settings::symbols).collect()
    }

    pub(super) fn claim(&mut self, id: u8, symbol: &Symbol) {
        self.edit_table(id, |table| {
            edit_list(table, "symbols", |list| push(list, symbol_value(symbol)))
        });
    }

    pub(super) fn add_material(&mut self, name: &str, file: &str, sheet: &Sheet) -> Result<u8> {
        let name = if name.trim().is_empty() { "material" } else { name };
        let mut table = Table::new();
        let names = self.settings.tables(MATERIAL).filter_map(|table| table.get("name")?.as_str());
        // A map may spell a material by its name, so that cannot be another's symbol.
        let is_claimed = self.claimed().contains(&Symbol::parse(name));
        let taken = names.chain(is_claimed.then_some(name));
        set(&mut table, "name", unique(name, "", taken));
        set(&mut table, "sheet", file);
        self.describe(&mut table, file, sheet);
        self.settings.arrange(MATERIAL, |tables| tables.push(table));
        self.reload()?;
        Ok(self.materials().count())
    }

    /// Adds a material whose sheet was made here, as a PNG named after it.
    pub(crate) fn add_drawn_material(
        &mut self,
        name: &str,
        image: &Image,
        layout: &Layout,
    ) -> Result<u8> {
        let (width, height) = self.art().tile_size();
        let options = SheetOptions::default().layout(layout.clone()).tile(width, height);
        let sheet = Sheet::read(&image.clone().into(), &options)?;
        let file = self.free_name(&format!("{}.png", plain_name(name)));
        self.files.insert(file.clone(), image.to_png()?.into());
        self.add_material(name, &file, &sheet)
    }

    /// Gives a material another main sheet, or another reading of the same one.
    pub(super) fn set_sheet(&mut self, id: u8, file: &str, sheet: &Sheet) {
        let Some(mut table) = self.table(id).cloned() else { return };
        if self.sheet_file(id).as_deref() != Some(file) {
            set(&mut table, "sheet", file);
        }
        if self.materials().get(id).is_some_and(|old| old.frame_count() != sheet.frames().len()) {
            remove_key(&mut table, "duration");
        }
        remove_key(&mut table, "donor_sheet");
        self.describe(&mut table, file, sheet);
        self.edit_table(id, |old| *old = table);
        set(self.settings.root_mut(), "tile", tile_value(sheet.frames()[0].tile_size()));
    }

    pub(super) fn add_variant(&mut self, id: u8, file: &str, sheet: &Sheet) -> Result {
        let is_fill = sheet.layout().tiling() == tilewright::Tiling::Single;
        let mut variant = InlineTable::new();
        set(&mut variant, if is_fill { "fill" } else { "sheet" }, file);
        self.describe(&mut variant, file, sheet);
        if is_fill {
            variant.remove("layout");
        }
        set(&mut variant, "weight", 0.25);
        self.edit_material(id, |table| match table.get_mut("variants") {
            Some(Item::ArrayOfTables(tables)) => tables.push(variant.into_table()),
            _ => edit_list(table, "variants", |list| push(list, variant)),
        })
    }

    /// Makes `table` say how `sheet` was read, and nothing else about reading it.
    fn describe(&mut self, table: &mut dyn TableLike, file: &str, sheet: &Sheet) {
        for (key, value) in reading(sheet) {
            set_or_remove(table, key, value);
        }
        if !Layout::all().contains(sheet.layout()) {
            let name = self.free_name(&format!("{}-layout.toml", super::stem(file)));
            self.files.insert(name.clone(), sheet.layout().to_toml().into_bytes().into());
            set(table, "layout", name);
        }
    }

    /// Adds the keys that the loader had to work out, so that the next redrawing cannot change them.
    pub(super) fn write_down_what_was_detected(&mut self) {
        let mut written = self.settings.clone();
        if !written.root().contains_key("tile") {
            set(written.root_mut(), "tile", tile_value(self.art().tile_size()));
        }
        for (table, id) in written.tables_mut(MATERIAL).zip(1..=u8::MAX) {
            for (key, value) in self.project.sheet(id).into_iter().flat_map(reading) {
                if let Some(value) = value.filter(|_| !table.contains_key(key)) {
                    set(table, key, value);
                }
            }
        }
        if written.to_string() != self.settings.to_string() {
            // Variants inherit these keys, which could change how one that differs is read.
            let mut trial = Self { settings: written, ..self.clone() };
            if trial.reload().is_ok() && trial.art().tiles().eq(self.art().tiles()) {
                *self = trial;
            }
        }
    }
}

/// The keys that say how a sheet is read, with a value for each that is not the default.
fn reading(sheet: &Sheet) -> [(&'static str, Option<Value>); 9] {
    let options = sheet.options();
    let (width, height) = sheet.frames()[0].tile_size();
    let above =
        |least, number: Option<u32>| number.filter(|&it| it > least).map(|it| i64::from(it).into());
    let is_overlay =
        sheet.notes().contains(&Note::OverlayDonor) || options.get_donor() == Some(Donor::Overlay);
    let colour =
        |[red, green, blue]: [u8; 3]| Symbol::colour([red, green, blue, 255]).to_string().into();
    [
        ("layout", Some(sheet.layout().name().into())),
        ("at", options.get_at().filter(|&at| at != (0, 0)).map(pair)),
        ("block", options.get_block().map(pair)),
        ("margin", above(0, options.get_margin())),
        ("spacing", above(0, options.get_spacing())),
        ("frames", above(1, options.get_frames())),
        ("cut", options.get_cut().filter(|&cut| cut != (width / 2, height / 2)).map(pair)),
        ("donor", is_overlay.then(|| Donor::Overlay.to_string().into())),
        ("colour_key", options.get_colour_key().map(colour)),
    ]
}
