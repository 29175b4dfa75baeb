//! The project as the files that the command line reads.

use std::collections::BTreeMap;

use tilewright_formats::{MapKind, MapWriter, Symbol};
use tilewright_project::Loader;

use super::{
    Contents, FileSet, Layer,
    files::{self, digest, leaves_folder},
    settings::{self, LAYER, MATERIAL},
};
use crate::error::{InFile, Result};

impl Contents {
    /// Every file of the project, by its path from the project file.
    pub(crate) fn into_files(mut self) -> Result<FileSet> {
        self.borrowed = self.borrowed.take().filter(|borrowed| borrowed.holds_for(&self));
        for layer in &mut self.layers {
            layer.filed.take_if(|filed| *filed != digest(layer.map.grid()));
        }
        let files = self.write()?;
        let spares_a_map =
            self.borrowed.is_some() || self.layers.iter().any(|layer| layer.filed.is_some());
        if !spares_a_map || self.is_read_from(&files) {
            return Ok(files);
        }
        // The same bytes have come to mean something else, as when a material is named `0`.
        self.borrowed = None;
        self.layers.iter_mut().for_each(|layer| layer.filed = None);
        self.write()
    }

    /// Maps that are borrowed or filed are left as they are.
    fn write(&mut self) -> Result<FileSet> {
        let mut files = FileSet::new();
        let mut kept: Vec<String> =
            self.art_files.iter().chain(self.borrowed_files()).cloned().collect();
        for at in 0..self.layers.len() {
            let Layer { file, filed, .. } = &self.layers[at];
            if filed.is_some() {
                kept.push(file.clone());
            } else if self.borrowed.as_ref().is_none_or(|it| it.plain.contains(file)) {
                files.insert(file.clone(), self.write_layer(at)?.into());
            }
        }
        files.extend(self.files.clone().into_iter().filter(|(name, _)| kept.contains(name)));
        let mut settings = self.settings.clone();
        if let Some(borrowed) = &self.borrowed {
            settings.arrange(LAYER, |tables| tables.clone_from(&borrowed.tables));
        }
        files.insert(self.name.clone(), settings.to_string().into_bytes().into());
        Ok(files)
    }

    /// Whether the command line would find these very cells in `files`.
    fn is_read_from(&self, files: &FileSet) -> bool {
        let loader = Loader::new().project(&self.name);
        loader.load_level(&mut |path: &str| files::read(files, path)).is_ok_and(|level| {
            let theirs = level.layers().iter().map(|layer| layer.map().grid());
            theirs.eq(self.layers.iter().map(|layer| layer.map.grid()))
        })
    }

    /// Gives a symbol to any material on the layer that has none.
    fn write_layer(&mut self, at: usize) -> Result<Vec<u8>> {
        let layer = &self.layers[at];
        let (kind, mut is_used) = (layer.kind, [false; 256]);
        layer.map.grid().as_slice().iter().for_each(|&cell| is_used[usize::from(cell)] = true);
        for id in (1..=self.materials().count()).filter(|&id| is_used[usize::from(id)]) {
            let spellings = self.spellings();
            if !spellings.iter().any(|(symbol, owner)| *owner == id && kind.can_spell(symbol)) {
                let is_free = |symbol: &Symbol| spellings.iter().all(|(taken, _)| taken != symbol);
                let symbol = spare_symbols(kind, self.name_of(id), id).find(is_free);
                symbol.into_iter().for_each(|symbol| self.claim(id, &symbol));
            }
        }
        let offer = |writer: MapWriter, (symbol, id)| writer.symbol(id, symbol);
        let writer = self.spellings().into_iter().fold(MapWriter::new(kind), offer);
        let (layer, mut bytes) = (&self.layers[at], Vec::new());
        writer.write(layer.map.grid(), &mut bytes).in_file(&layer.file)?;
        Ok(bytes)
    }

    /// Each symbol that a map may hold, once, with the cell that the loader reads it as.
    fn spellings(&self) -> Vec<(Symbol, u8)> {
        let empty = (self.settings.root().get("empty"), 0);
        let lists =
            self.settings.tables(MATERIAL).map(|table| table.get("symbols")).zip(1..=u8::MAX);
        let claim =
            |(list, id)| settings::symbols(list).into_iter().map(move |symbol| (symbol, id));
        let mut spellings: Vec<_> = std::iter::once(empty).chain(lists).flat_map(claim).collect();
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
        self.borrowed
            .take_if(|it| it.files.iter().chain(&it.plain).any(|name| leaves_folder(name)));
        let layers = self.layers.iter().map(|layer| &layer.file);
        let outside: Vec<_> =
            self.art_files.iter().chain(layers).filter(|it| leaves_folder(it)).cloned().collect();
        let mut moves = BTreeMap::new();
        for old in outside {
            let new = self.free_name(&old);
            self.files.extend(self.files.get(&old).cloned().map(|bytes| (new.clone(), bytes)));
            self.layers.iter_mut().filter(|it| it.file == old).for_each(|it| it.file = new.clone());
            moves.insert(old, new);
        }
        let project = self.name.clone();
        self.settings.change_paths(|path| {
            moves.get(&tilewright_formats::path_beside(&project, path)).cloned()
        });
        self.reload()
    }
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
