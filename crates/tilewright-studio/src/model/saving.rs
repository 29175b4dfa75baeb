//! The project as the files that the command line reads.

use std::collections::BTreeMap;

use tilewright_formats::{MapKind, MapWriter, Symbol};

use super::{
    Contents, FileSet, digest,
    files::leaves_folder,
    settings::{self, LAYER, MATERIAL},
};
use crate::error::{InFile, Result};

impl Contents {
    /// Every file of the project, by its path from the project file.
    pub(crate) fn into_files(mut self) -> Result<FileSet> {
        let mut names: Vec<String> = self.art_files.iter().cloned().collect();
        match self.borrowed.take().filter(|it| it.digest == self.layers_digest()) {
            Some(borrowed) => {
                self.settings.arrange(LAYER, |tables| *tables = borrowed.tables);
                names.extend(borrowed.files);
            }
            None => {
                (0..self.layers.len()).try_for_each(|at| self.write_layer(at))?;
                names.extend(self.layers.iter().map(|layer| layer.file.clone()));
            }
        }
        self.files.retain(|name, _| names.contains(name));
        self.files.insert(self.name, self.settings.to_string().into_bytes().into());
        Ok(self.files)
    }

    fn write_layer(&mut self, at: usize) -> Result {
        let layer = &self.layers[at];
        if layer.filed == Some(digest(layer.map.grid())) {
            return Ok(());
        }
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
        self.files.insert(layer.file.clone(), bytes.into());
        Ok(())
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
        self.borrowed.take_if(|borrowed| borrowed.files.iter().any(|name| leaves_folder(name)));
        let layers = self.layers.iter().map(|layer| &layer.file);
        let outside: Vec<_> =
            self.art_files.iter().chain(layers).filter(|it| leaves_folder(it)).cloned().collect();
        let mut moves = BTreeMap::new();
        for old in outside {
            let new = self.free_name(&old);
            self.files.extend(self.files.get(&old).cloned().map(|bytes| (new.clone(), bytes)));
            self.layers.iter_mut().filter(|it| it.file == old).for_each(|it| it.file = new.clone());
            // So that the next file of the same name is given another.
            self.art_files.insert(new.clone());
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
