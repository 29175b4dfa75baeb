//! Changes to materials, each made by editing the project file and loading it again.

use tilewright::{Grid, GridKind};
use tilewright_art::{Image, Layout, Sheet, SheetOptions};
use tilewright_formats::Symbol;
use tilewright_project::{Entry, Key, ProjectFile};

use super::{
    Contents, FileSet, PaintLayer,
    editor_layers::EditorLayers,
    files::{digest, unique},
    plain_name, stem,
};
use crate::error::{Error, Result};

impl Contents {
    /// Sets a key that has no bearing on the cells.
    pub(crate) fn set(&mut self, entry: Entry, key: Key<'_>) -> Result {
        self.settings.set(entry, key);
        self.reload()
    }

    pub(crate) fn name_of(&self, id: u8) -> &str {
        self.materials().get(id).map_or("nothing", |material| &material.name)
    }

    /// The file of a material's main sheet, or of its first frame.
    pub(crate) fn sheet_file(&self, id: u8) -> Option<&str> {
        self.project.variants(id).next().map(|(file, _)| file)
    }

    pub(crate) fn rename_material(&mut self, id: u8, name: &str) -> Result {
        if name.trim().is_empty() || self.materials().id(name).is_some() {
            return Err(Error::Refused(
                "a material needs a name that is not blank and not another's",
            ));
        }
        // A map may spell a material by its name, and must still be readable.
        let spelling = Symbol::parse(self.name_of(id));
        let may_be_spelt =
            |layer: &PaintLayer| layer.stored_digest.is_some() && layer.kind.can_spell(&spelling);
        let is_needed = self.editor_layers.is_some()
            || !self.level_files.is_empty()
            || self.layers.iter().any(may_be_spelt);
        if is_needed && !self.is_claimed(&spelling) {
            self.settings.set(Entry::Material(id), Key::Symbol(&spelling));
        }
        self.set(Entry::Material(id), Key::Name(Some(name)))
    }

    pub(crate) fn set_over(&mut self, id: u8, beneath: Option<u8>) -> Result {
        let name = beneath.map(|beneath| self.name_of(beneath).to_owned());
        self.set(Entry::Material(id), Key::Over(name.as_deref()))
    }

    pub(crate) fn set_connects(&mut self, id: u8, other: u8, connects: bool) -> Result {
        let name = self.name_of(other).to_owned();
        self.set(Entry::Material(id), Key::Connects(&name, connects))
    }

    pub(crate) fn remove_variant(&mut self, id: u8, at: usize) -> Result {
        self.settings.remove(Entry::Variant(id, at));
        self.reload()
    }

    /// Removes a material, its cells, and every mention of it.
    pub(crate) fn remove_material(&mut self, id: u8) -> Result {
        if self.materials().count() == 1 {
            return Err(Error::Refused("a project needs one material; add another first"));
        }
        // What it lay over is laid bare.
        let bare = self.materials().stack(id).nth(1).unwrap_or(0);
        self.in_other_levels(|level| {
            let lay_bare = |grid: &mut Grid| {
                grid.as_mut_slice().iter_mut().filter(|it| **it == id).for_each(|it| *it = bare)
            };
            (0..level.layers.len()).try_for_each(|at| level.redraw(at, lay_bare))
        })?;
        self.settings.remove(Entry::Material(id));
        self.material_ids.remove(usize::from(id) - 1);
        let renumber = |cell: &mut u8| {
            let kept = if *cell == id { bare } else { *cell };
            *cell = kept - u8::from(kept > id);
        };
        let mut editor_layers = self.editor_layers.take().filter(|it| it.holds_for(self));
        for at in 0..self.layers.len() {
            // Other numbers are no reason to write a map again.
            let is_as_stored =
                self.layers[at].stored_digest == Some(digest(self.layers[at].map.grid()));
            self.redraw(at, |grid| grid.as_mut_slice().iter_mut().for_each(renumber))?;
            self.layers[at].stored_digest =
                is_as_stored.then(|| digest(self.layers[at].map.grid()));
        }
        editor_layers.iter_mut().flat_map(EditorLayers::neighbours_mut).for_each(renumber);
        self.editor_layers = editor_layers.map(|it| it.holding_for(self));
        self.reload()
    }

    /// Every symbol that the project file gives a meaning, with the cell that it stands for.
    pub(super) fn claims(&self) -> impl Iterator<Item = (&Symbol, u8)> {
        let level = self.project.level();
        (0..=level.materials().count()).flat_map(move |id| {
            let symbols = if id == 0 { level.empty_symbols() } else { level.symbols(id) };
            symbols.iter().map(move |symbol| (symbol, id))
        })
    }

    fn is_claimed(&self, symbol: &Symbol) -> bool {
        self.claims().any(|(claimed, _)| claimed == symbol)
    }

    pub(super) fn add_material(&mut self, name: &str, file: &str, sheet: &Sheet) -> Result<u8> {
        let name = material_name(name);
        let names = self.materials().iter().map(|(_, material)| material.name.as_str());
        // A map may spell a material by its name, so that cannot be another's symbol.
        let taken = names.chain(self.is_claimed(&Symbol::parse(name)).then_some(name));
        let name = unique(name, "", taken);
        let entry = self.settings.add_material(&name, file, sheet);
        describe_layout(&mut self.settings, &mut self.files, entry, file, sheet);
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
        let options = with_cells(SheetOptions::default(), self.grid(), self.art().cell_size());
        let options = options.layout(layout.clone());
        let sheet = Sheet::read(&image.clone().into(), &options)?;
        let file = self.free_name(&format!("{}.png", plain_name(name)));
        self.files.insert(file.clone(), image.to_png()?.into());
        self.add_material(name, &file, &sheet)
    }

    /// Gives a material another main sheet, or another reading of the same one.
    pub(super) fn set_sheet(&mut self, id: u8, file: &str, sheet: &Sheet) {
        let entry = Entry::Material(id);
        if self.sheet_file(id) != Some(file) {
            self.settings.set(entry, Key::Sheet(file));
        }
        if self.materials().get(id).is_some_and(|old| old.frame_count() != sheet.frames().len()) {
            self.settings.set(entry, Key::Duration(None));
        }
        if sheet.options().get_donor_image().is_none() {
            self.settings.set(entry, Key::DonorSheet(None));
        }
        self.settings.set(entry, Key::Reading(sheet));
        describe_layout(&mut self.settings, &mut self.files, entry, file, sheet);
        self.settings.set(Entry::Project, cells_of(sheet));
    }

    pub(super) fn add_variant(&mut self, id: u8, file: &str, sheet: &Sheet) -> Result {
        let entry = self.settings.add_variant(id, file, sheet);
        describe_layout(&mut self.settings, &mut self.files, entry, file, sheet);
        self.set(entry, Key::Weight(0.25))
    }
}

/// Says what cells a picture is drawn for. The tiles of diamonds and hexes may be larger.
pub(super) fn with_cells(
    options: SheetOptions,
    grid: GridKind,
    (x, y): (u32, u32),
) -> SheetOptions {
    if grid == GridKind::Square { options.tile(x, y) } else { options.grid(grid).cell(x, y) }
}

pub(super) fn cells_of(sheet: &Sheet) -> Key<'static> {
    Key::Cells(sheet.frames()[0].grid(), sheet.frames()[0].cell_size())
}

pub(super) fn material_name(wanted: &str) -> &str {
    if wanted.trim().is_empty() { "material" } else { wanted }
}

/// Gives a layout that is not built in a file of its own, named after the sheet's.
pub(super) fn describe_layout(
    settings: &mut ProjectFile,
    files: &mut FileSet,
    entry: Entry,
    file: &str,
    sheet: &Sheet,
) {
    if !sheet.layout().is_built_in() && sheet.layout().table().is_none() {
        let name = unique(&format!("{}-layout", stem(file)), ".toml", files.keys());
        files.insert(name.clone(), sheet.layout().to_toml().into_bytes().into());
        settings.set(entry, Key::Layout(&name));
    }
}
