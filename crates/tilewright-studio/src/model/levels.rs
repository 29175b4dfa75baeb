//! The levels of a project.
//!
//! Only one is held as cells. The others are held as their files, so going to one is saving in
//! memory and opening again, and a level can show nothing that the command line would not.

use tilewright::{Grid, Map, Terrain};
use tilewright_formats::{Files, MapKind};
use tilewright_project::{Entry, Key, ProjectFile};

use super::{
    Contents, PaintLayer,
    contents::take,
    files::{self, unique},
    plain_name, stem,
};
use crate::error::{Error, Result};

impl Contents {
    /// The number and the name of each.
    pub(crate) fn levels(&self) -> Vec<(usize, String)> {
        match self.in_place().map(|it| &it.level) {
            Some(level) if level.levels().is_empty() => vec![(0, stem(level.path()).to_owned())],
            Some(level) => level.levels().iter().cloned().enumerate().collect(),
            None => self.settings.levels(),
        }
    }

    /// The number of the one that is open.
    pub(crate) fn level(&self) -> usize {
        self.in_place().map_or(self.settings.level(), |it| it.number)
    }

    pub(crate) fn level_name(&self) -> String {
        let open = self.levels().into_iter().find(|(number, _)| *number == self.level());
        open.map(|(_, name)| name).unwrap_or_default()
    }

    fn other_levels(&self) -> Vec<usize> {
        let numbers = self.levels().into_iter().map(|(number, _)| number);
        numbers.filter(|&number| number != self.level()).collect()
    }

    /// Reads the files of the levels that are not open.
    pub(super) fn take_other_levels(&mut self, source: &mut dyn Files) {
        for level in self.other_levels() {
            // One that cannot be read is complained of when it is opened. Its files are kept.
            _ = self.settings.loader(level).load_level(&mut |path: &str| {
                if !self.files.contains_key(path) {
                    self.files.insert(path.to_owned(), source.read(path)?.into());
                }
                let is_open = |layer: &PaintLayer| layer.file == path;
                let is_shared = path == self.settings.path() || self.art_files.contains(path);
                if !is_shared && !self.layers.iter().any(is_open) {
                    self.level_files.insert(path.to_owned());
                }
                files::read(&self.files, path)
            });
        }
    }

    pub(crate) fn go_to_level(&mut self, number: usize) -> Result {
        match self.in_place.clone() {
            Some(in_place) => self.go_to_editors_level(&in_place, number),
            None => self.reopen(number, |_| {}),
        }
    }

    /// Opens a level of the project as it would be saved, after a change to its file.
    fn reopen(&mut self, number: usize, change: impl FnOnce(&mut ProjectFile)) -> Result {
        if self.in_place.is_some() {
            return Err(Error::OnlyCells);
        }
        let (name, mut files) = (self.settings.path(), self.files.clone());
        files.extend(self.clone().into_files()?);
        let mut settings = ProjectFile::open(&mut |path: &str| files::read(&files, path), name)?;
        change(&mut settings);
        files.insert(name.to_owned(), settings.to_string().into_bytes().into());
        let (mut fresh, _) = Self::open(name, number, &mut |path: &str| files::read(&files, path))?;
        fresh.inherit_identities(self);
        files.append(&mut fresh.files);
        *self = Self { files, sources: self.sources.clone(), ..fresh };
        Ok(())
    }

    /// Adds a level with the size and the layers of this one, and opens it.
    pub(crate) fn add_level(&mut self, is_copy: bool) -> Result {
        let levels = self.levels();
        let wanted = match is_copy {
            true => format!("{} copy", self.level_name()),
            false => format!("level {}", levels.len() + 1),
        };
        let name = unique(&wanted, "", levels.iter().map(|(_, name)| name));
        // Once it has been written, this level can be left behind as its files.
        self.reopen(self.level(), |_| {})?;
        let (own, bounds) = (self.layers.iter().map(|layer| &layer.file), self.bounds());
        let left = own.chain(self.editor_files()).filter(|it| self.files.contains_key(*it));
        self.level_files.extend(Vec::from_iter(left.cloned()));
        let mut settings = self.settings.clone();
        settings.add_level(&name);
        if let Some(editor_layers) = self.editor_layers.take() {
            let new = settings.level();
            settings.turn_to_level(self.level());
            settings.copy_layers(&editor_layers.declared);
            settings.turn_to_level(new);
        }
        self.settings = settings;

        for at in 0..self.layers.len() {
            let layer_name = self.layers[at].name.clone();
            let file = self.free_name(&(plain_name(&format!("{name} {layer_name}")) + ".txt"));
            self.settings.set(Entry::Layer(at), Key::Map(&file));
            let own_name = Some(&*layer_name).filter(|&it| it != stem(&file));
            self.settings.set(Entry::Layer(at), Key::Name(own_name));
            let layer = &mut self.layers[at];
            let (old, kind) = (take(&mut layer.map), MapKind::Text);
            let grid = match is_copy {
                true => old.grid().clone(),
                false => Grid::new(bounds.width, bounds.height)?,
            };
            let map = Map::new(grid, old.materials().clone())?;
            layer.map = map.with_edges(old.edges()).with_seed(old.seed()).with_style(old.style());
            (layer.file, layer.kind, layer.stored_digest) = (file, kind, None);
        }
        self.reload()
    }

    pub(crate) fn rename_level(&mut self, name: &str) -> Result {
        let is_taken = |(number, other): &(usize, String)| {
            *number != self.level() && other.to_lowercase() == name.to_lowercase()
        };
        if name.trim().is_empty() || self.levels().iter().any(is_taken) {
            return Err(Error::Refused("a level needs a name that is not blank and not another's"));
        }
        let number = self.level();
        self.reopen(number, |settings| settings.rename_level(number, name))
    }

    /// Takes the open level out of the project, and opens its neighbour. Its files stay on disk.
    pub(crate) fn remove_level(&mut self) -> Result {
        let (number, others) = (self.level(), self.other_levels());
        let earlier = others.iter().copied().rfind(|&other| other < number);
        let next = earlier.or(others.first().map(|_| number.max(1)));
        let next = next.ok_or(Error::Refused("a project needs one level; blank it instead"))?;
        self.reopen(next, |settings| match number {
            0 => settings.copy_layers(&ProjectFile::new("")),
            _ => settings.remove_level(number),
        })
    }

    /// Makes a change to each level that is not open, and can be.
    pub(super) fn in_other_levels(&mut self, change: impl Fn(&mut Self) -> Result) -> Result {
        let open = self.level();
        for level in self.other_levels() {
            if self.go_to_level(level).is_ok() {
                change(self)?;
            }
        }
        if self.level() != open {
            self.go_to_level(open)?;
        }
        Ok(())
    }
}
