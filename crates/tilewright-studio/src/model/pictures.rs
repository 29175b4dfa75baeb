//! Whether a picture that comes in is a new one, or a new drawing of one that the project has.
//!
//! A picture is known by its path in the project, and by the file on disk that it came from. Its
//! bare name is only a hint, which is believed if nothing speaks against it and the drawing fits.

use tilewright_art::{Sheet, Source};
use tilewright_formats::terrains::is_tile_set;

use super::{Contents, Destination, Import, Incoming, file_name, import::is_part_of_pack};

/// The project's picture that a file may be a new drawing of.
#[derive(Clone, Debug)]
pub(crate) struct Namesake {
    pub(crate) name: String,
    /// If not, it came from another place, or others have the name too.
    pub(crate) is_sure: bool,
}

/// What can be done with a picture without asking.
#[derive(Debug)]
pub(crate) enum Landing {
    /// It is a new drawing of this file of the project, whose settings still fit.
    Redraws(String),
    /// It has this file's name, but may well be something else.
    Clashes(Namesake),
    Settled(Box<Sheet>),
    InDoubt,
}

impl Contents {
    pub(crate) fn namesake(&self, file: &Incoming) -> Option<Namesake> {
        let from_elsewhere = |name: &String| {
            self.sources.get(name).zip(file.path.as_ref()).map(|(source, path)| source != path)
        };
        let path = file.place.as_ref().unwrap_or(&file.name).to_lowercase();
        let pictures = || self.art_files.iter();
        let exact = (pictures().find(|name| from_elsewhere(name) == Some(false)))
            .or_else(|| pictures().find(|name| name.to_lowercase() == path));
        // A file that names its folder is no namesake of one in another.
        let mut alike = pictures().filter(|name| file_name(name).to_lowercase() == path);
        let name = exact.or_else(|| alike.next())?;
        let is_sure =
            from_elsewhere(name) != Some(true) && (exact.is_some() || alike.next().is_none());
        Some(Namesake { name: name.clone(), is_sure })
    }

    /// The picture that a sheet was read from. An editor's tile set has one for each terrain.
    pub(crate) fn picture_of(&self, file: &str, sheet: &Sheet) -> Option<&Source> {
        let set = &sheet.frames()[0];
        let is_same = |other: &Sheet| {
            set.tiling().shapes().all(|it| set.tile(it) == other.frames()[0].tile(it))
        };
        let mut readings = self.project.sheets().zip(self.project.sources());
        readings
            .find(|&((path, other), _)| path == file && is_same(other))
            .map(|(_, source)| source)
    }

    /// Whether any sheet is only a part of this picture.
    pub(crate) fn is_pack(&self, name: &str) -> bool {
        let mut readings = self.project.sheets().zip(self.project.sources());
        !is_tile_set(name)
            && readings
                .any(|((path, sheet), picture)| path == name && is_part_of_pack(sheet, picture))
    }
}

impl Import {
    pub(crate) fn landing(&mut self, namesake: Option<Namesake>, contents: &Contents) -> Landing {
        let replaced = |import: &Self| match import.destination {
            Destination::SheetOf(id) => contents.find_material(id),
            Destination::NewMaterial | Destination::VariantOf(_) => None,
        };
        let own_file = replaced(self).and_then(|id| contents.sheet_file(id));
        let namesake = match namesake {
            Some(it) if own_file == Some(&it.name) => Some(Namesake { is_sure: true, ..it }),
            other => other.filter(|_| self.destination == Destination::NewMaterial),
        };
        if let Some(landing) = namesake.and_then(|it| self.as_new_drawing(it, contents)) {
            return landing;
        }
        if let Some(id) = replaced(self) {
            self.keep_settings_of(id, contents);
        }
        let sure = self.candidates.first().filter(|_| self.is_sure);
        sure.map_or(Landing::InDoubt, |sheet| Landing::Settled(sheet.clone().into()))
    }

    /// `None` if it is still to be read: as the sheet of the material that had the old drawing.
    fn as_new_drawing(&mut self, namesake: Namesake, contents: &Contents) -> Option<Landing> {
        let name = &namesake.name;
        let old = Incoming::new(name, contents.file(name)?.clone());
        let old = Self::unread(old, self.destination, contents).ok().filter(|_| namesake.is_sure);
        let Some(mut old) = old else { return Some(Landing::Clashes(namesake)) };
        let is_same_size = old.source.frames()[0].size() == self.source.frames()[0].size();
        let owner =
            (1..=contents.materials().count()).find(|&id| contents.sheet_file(id) == Some(name));
        let is_pack = contents.is_pack(name);
        let Some(owner) = owner.filter(|_| !is_pack) else {
            let fits = || contents.clone().redraw_file(name, &self.file).is_ok();
            // A pack may grow. But a whole sheet in its place would be read in the wrong places.
            let is_whole = |sheet: &Sheet| self.is_sure && !is_part_of_pack(sheet, &self.source);
            let has_grown = is_pack && !self.candidates.first().is_some_and(is_whole) && fits();
            return Some(match is_same_size || has_grown {
                true => Landing::Redraws(namesake.name),
                false => Landing::Clashes(namesake),
            });
        };
        if is_same_size && !self.is_laid_out_anew(&mut old, contents.project.sheet(owner)?) {
            return Some(Landing::Redraws(namesake.name));
        }
        if self.destination == Destination::NewMaterial {
            self.destination = Destination::SheetOf(contents.material_id(owner));
        }
        None
    }

    /// Whether its pixels speak for another layout than `sheet`'s, as those of `old` did not.
    fn is_laid_out_anew(&self, old: &mut Self, sheet: &Sheet) -> bool {
        let Some(likeliest) = self.candidates.first() else { return false };
        if self.candidates.iter().any(|it| it.layout() == sheet.layout()) {
            return false;
        }
        old.detect();
        old.candidates.first().is_none_or(|it| it.layout() != likeliest.layout())
    }

    /// Keeps the material's cut, and its block if this is another picture of the same pack.
    fn keep_settings_of(&mut self, id: u8, contents: &Contents) {
        let Some(old) = contents.project.sheet(id) else { return };
        self.keep_cut_of(old);
        let picture = contents.sheet_file(id).and_then(|name| contents.project.source(name));
        let Some((picture, as_before)) = picture.zip(Sheet::read(&self.source, old.options()).ok())
        else {
            return;
        };
        let is_same_size = picture.frames()[0].size() == self.source.frames()[0].size();
        match (is_part_of_pack(old, picture), self.is_sure) {
            (true, _) if is_same_size => (self.candidates, self.is_sure) = (vec![as_before], true),
            (true, false) => self.candidates.insert(0, as_before),
            (false, false) => self.candidates.push(as_before),
            (_, true) => {}
        }
    }
}
