//! The project as the files that the command line reads.
//!
//! A map that was not painted on keeps its bytes. But the project file may have changed what those
//! bytes mean, so the result is read back, and if it differs every map is written anew.

use tilewright_formats::{MapKind, MapWriter, Symbol};
use tilewright_project::{Entry, Key};

use super::{
    Contents, FileSet, PaintLayer,
    files::{self, digest, leaves_folder, tidy},
};
use crate::error::{InFile, Result};

impl Contents {
    /// Every file of the project, by its path from the project file.
    pub(crate) fn into_files(mut self) -> Result<FileSet> {
        self.editor_layers = self.editor_layers.take().filter(|it| it.holds_for(&self));
        for layer in &mut self.layers {
            layer.stored_digest.take_if(|stored_digest| *stored_digest != digest(layer.map.grid()));
        }
        let files = self.write()?;
        let spares_a_map = self.editor_layers.is_some()
            || self.layers.iter().any(|layer| layer.stored_digest.is_some());
        if !spares_a_map || self.is_read_from(&files) {
            return Ok(files);
        }
        // The same bytes have come to mean something else, as when a material is named `0`.
        self.editor_layers = None;
        self.layers.iter_mut().for_each(|layer| layer.stored_digest = None);
        self.write()
    }

    /// Maps that an editor's file or their own still holds are left as they are.
    fn write(&self) -> Result<FileSet> {
        let (mut files, mut settings) = (FileSet::new(), self.settings.clone());
        let mut spellings = self.spellings();
        let mut kept: Vec<String> = self
            .art_files
            .iter()
            .chain(self.editor_files())
            .chain(&self.level_files)
            .cloned()
            .collect();
        for layer @ PaintLayer { file, stored_digest, .. } in &self.layers {
            if stored_digest.is_some() {
                kept.push(file.clone());
            } else if self.editor_layers.as_ref().is_none_or(|it| it.plain.contains(file)) {
                for (symbol, id) in self.missing_symbols(layer, &mut spellings) {
                    settings.set(Entry::Material(id), Key::Symbol(&symbol));
                }
                files.insert(file.clone(), write_map(layer, &spellings)?.into());
            }
        }
        files.extend(self.files.clone().into_iter().filter(|(name, _)| kept.contains(name)));
        if let Some(editor_layers) = &self.editor_layers {
            settings.copy_layers(&editor_layers.declared);
        }
        files.insert(settings.path().to_owned(), settings.to_string().into_bytes().into());
        Ok(files)
    }

    /// Whether the command line would find these very cells in `files`.
    fn is_read_from(&self, files: &FileSet) -> bool {
        let loader = self.settings.loader(self.level());
        loader.load_level(&mut |path: &str| files::read(files, path)).is_ok_and(|level| {
            let theirs = level.layers().iter().map(|layer| layer.map().grid());
            theirs.eq(self.layers.iter().map(|layer| layer.map.grid()))
        })
    }

    /// Adds to `spellings` a symbol for each material on the layer that its map cannot spell, and
    /// gives those that were added.
    fn missing_symbols(
        &self,
        layer: &PaintLayer,
        spellings: &mut Vec<(Symbol, u8)>,
    ) -> Vec<(Symbol, u8)> {
        let (kind, known, mut is_used) = (layer.kind, spellings.len(), [false; 256]);
        layer.map.grid().as_slice().iter().for_each(|&cell| is_used[usize::from(cell)] = true);
        for id in (1..=self.materials().count()).filter(|&id| is_used[usize::from(id)]) {
            if !spellings.iter().any(|(symbol, owner)| *owner == id && kind.can_spell(symbol)) {
                let is_free = |symbol: &Symbol| spellings.iter().all(|(taken, _)| taken != symbol);
                let symbol = spare_symbols(kind, self.name_of(id), id).find(is_free);
                spellings.extend(symbol.map(|symbol| (symbol, id)));
            }
        }
        spellings[known..].to_vec()
    }

    /// Each symbol that a map may hold, once, with the cell that the loader reads it as.
    fn spellings(&self) -> Vec<(Symbol, u8)> {
        let mut spellings: Vec<_> = self.claims().map(|(it, id)| (it.clone(), id)).collect();
        for (id, material) in self.materials().iter() {
            let name = Symbol::parse(&material.name);
            if spellings.iter().all(|(taken, _)| *taken != name) {
                spellings.push((name, id));
            }
        }
        spellings
    }

    /// Brings files from outside the project's folder into it, so that it can go elsewhere whole.
    pub(super) fn gather(&mut self) -> Result {
        self.editor_layers
            .take_if(|it| it.files.iter().chain(&it.plain).any(|name| leaves_folder(name)));
        self.gather_linked_art()?;
        let layers = self.layers.iter().map(|layer| &layer.file);
        let outside: Vec<_> = self
            .art_files
            .iter()
            .chain(layers)
            .chain(&self.level_files)
            .filter(|it| leaves_folder(it))
            .cloned()
            .collect();

        for old in outside {
            let new = self.free_name(&old);
            self.files.extend(self.files.get(&old).cloned().map(|bytes| (new.clone(), bytes)));
            self.layers.iter_mut().filter(|it| it.file == old).for_each(|it| it.file = new.clone());
            if self.level_files.remove(&old) {
                self.level_files.insert(new.clone());
            }
            self.settings.move_file(&old, &new);
        }
        self.reload()
    }

    /// An editor's tile set finds its pictures by paths of its own, which are not ours to change. So
    /// if one leads out of the folder, all the art moves together, and lies as it did.
    fn gather_linked_art(&mut self) -> Result {
        let is_linked = |name: &String| {
            let mut moved = self.settings.clone();
            moved.move_file(name, "");
            moved.to_string() == self.settings.to_string()
        };
        if !self.art_files.iter().filter(|name| leaves_folder(name)).any(is_linked) {
            return Ok(());
        }
        let climb = |name: &String| tidy(name).matches("../").count();
        let highest = self.art_files.iter().map(climb).max().unwrap_or(0);
        for old in self.art_files.clone() {
            let folders = "project/".repeat(highest - climb(&old));
            let new = format!("art/{folders}{}", tidy(&old).trim_start_matches("../"));
            self.files.insert(new.clone(), self.files[&old].clone());
            self.settings.move_file(&old, &new);
        }
        self.reload()
    }
}

fn write_map(layer: &PaintLayer, spellings: &[(Symbol, u8)]) -> Result<Vec<u8>> {
    let offer = |writer: MapWriter, (symbol, id): &(Symbol, u8)| writer.symbol(*id, symbol.clone());
    let (writer, mut bytes) =
        (spellings.iter().fold(MapWriter::new(layer.kind), offer), Vec::new());
    writer.write(layer.map.grid(), &mut bytes).in_file(&layer.file)?;
    Ok(bytes)
}

/// Symbols that a map of `kind` could spell a material with, the easiest to remember first.
fn spare_symbols(kind: MapKind, name: &str, id: u8) -> Box<dyn Iterator<Item = Symbol>> {
    match kind {
        MapKind::Png => {
            let colour = move |step: u8| {
                [id.wrapping_mul(97), id.wrapping_mul(57).wrapping_add(step), 128, 255]
            };
            Box::new((0..=u8::MAX).map(colour).map(Symbol::colour))
        }
        MapKind::Text | MapKind::MovingAi => {
            let own: Vec<char> = name.chars().filter(char::is_ascii_alphabetic).collect();
            let all = own.into_iter().chain('a'..='z').chain('A'..='Z').chain('À'..='ɏ');
            // Moving AI's maps take `G` for ground.
            Box::new(all.filter(|&letter| letter != 'G').map(Symbol::from))
        }
        _ => Box::new((i64::from(id)..).map(Symbol::from)),
    }
}
