//! A picture on its way into the project.

use tilewright::{Grid, Map, Rect};
use tilewright_art::{Error as ArtError, Layout, Sheet, SheetOptions, Source};
use tilewright_project::{Entry, Key, ProjectFile, demo};

use super::{
    Contents, FileSet, Incoming, file_name, generate,
    materials::{describe_layout, material_name},
    stem,
};
use crate::error::{Error, InFile, Result};

/// What a picture is to become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    NewMaterial,
    SheetOf(u8),
    VariantOf(u8),
}

/// What can be done with a picture without asking.
#[derive(Debug)]
pub(crate) enum Landing {
    /// It is a new drawing of this file of the project, whose settings still fit.
    Redraws(String),
    Settled(Box<Sheet>),
    InDoubt,
}

/// What the user has said about how to read a picture. The rest is detected.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Hints {
    pub(crate) layout: Option<Layout>,
    pub(crate) tile: Option<(u32, u32)>,
    pub(crate) spacing: Option<u32>,
    pub(crate) colour_key: Option<[u8; 3]>,
}

impl Hints {
    fn options(&self) -> SheetOptions {
        let mut options = SheetOptions::default();
        options = self.layout.iter().cloned().fold(options, SheetOptions::layout);
        options = self.tile.into_iter().fold(options, |it, (width, height)| it.tile(width, height));
        options = self.spacing.into_iter().fold(options, SheetOptions::spacing);
        self.colour_key.into_iter().fold(options, SheetOptions::colour_key)
    }
}

#[derive(Debug)]
pub(crate) struct Import {
    pub(crate) file: Incoming,
    pub(crate) source: Source,
    pub(crate) destination: Destination,
    /// The block that the user picked out of the picture.
    pub(crate) area: Option<Rect>,
    pub(crate) hints: Hints,
    /// The readings that fit, the likeliest first.
    pub(crate) candidates: Vec<Sheet>,
    /// Why detection gave nothing.
    pub(crate) problem: Option<ArtError>,
    project_tile: (u32, u32),
    is_sure: bool,
}

impl Import {
    pub(crate) fn new(
        file: Incoming,
        destination: Destination,
        contents: &Contents,
    ) -> Result<Self> {
        Self::with_hints(file, destination, Hints::default(), contents)
    }

    pub(crate) fn with_hints(
        file: Incoming,
        destination: Destination,
        hints: Hints,
        contents: &Contents,
    ) -> Result<Self> {
        let source = Source::decode(&file.bytes).in_file(&file.name)?;
        let mut import = Self {
            file,
            source,
            destination,
            area: None,
            hints,
            candidates: Vec::new(),
            problem: None,
            project_tile: contents.art().tile_size(),
            is_sure: false,
        };
        import.detect();
        Ok(import)
    }

    /// Finds the readings that agree with `area` and `hints`.
    pub(crate) fn detect(&mut self) {
        let picture = &self.source.frames()[0];
        let area = self.area.unwrap_or(Rect::new(0, 0, picture.width(), picture.height()));
        let known = self.hints.options();

        let block = picture.crop(area).map(Source::from);
        let found = block.as_ref().ok().map(|block| Sheet::read(block, &known));
        (self.is_sure, self.problem) = (matches!(found, Some(Ok(_))), None);
        let mut readings = match found {
            Some(Ok(sheet)) => vec![sheet.options().clone()],
            Some(Err(ArtError::Ambiguous { candidates, .. })) => candidates,
            failure => {
                self.problem = failure.and_then(Result::err);
                Vec::new()
            }
        };
        // A sheet in an order of its own may still be the size of some that are known.
        let in_doubt = block.ok().filter(|_| !self.is_sure && self.hints.layout.is_none());
        if let Some(Ok(learnt)) =
            in_doubt.map(|it| Layout::learn(&it, &known, stem(&self.file.name)))
            && readings.iter().all(|it| it.get_layout() != Some(&learnt.layout))
        {
            readings
                .insert(0, known.clone().layout(learnt.layout).tile(learnt.tile.0, learnt.tile.1));
        }
        if readings.is_empty() && self.hints.layout.is_none() {
            // The pixels say nothing, but the size may, given the project's tiles.
            let (width, height) = self.hints.tile.unwrap_or(self.project_tile);
            let fills = |it: &&Layout| {
                (it.size().0 * width, it.size().1 * height) == (area.width, area.height)
            };
            let layouts = Layout::all().iter().filter(fills).cloned();
            readings.extend(layouts.map(|layout| known.clone().layout(layout).tile(width, height)));
        }
        let in_place = |options: SheetOptions| {
            let (x, y) = options.get_at().unwrap_or_default();
            let placed =
                self.area.iter().fold(options, |it, _| it.at(x + area.x as u32, y + area.y as u32));
            Sheet::read(&self.source, &placed).ok()
        };
        self.candidates = readings.into_iter().filter_map(in_place).collect();
    }

    /// A new material with the name of one of the project's files is a new drawing of that file.
    pub(crate) fn landing(&mut self, contents: &Contents) -> Landing {
        let sure = self.candidates.first().filter(|_| self.is_sure).cloned();
        if self.destination == Destination::NewMaterial
            && let Some(file) = contents.namesake(&self.file)
        {
            let is_owner = |id: &u8| contents.sheet_file(*id) == Some(&file);
            let owner = (1..=contents.materials().count()).find(is_owner);
            let Some((owner, old)) = owner.and_then(|id| Some((id, contents.project.sheet(id)?)))
            else {
                return Landing::Redraws(file);
            };
            let old_size = contents.project.source(&file).map(|old| old.frames()[0].size());
            let as_before = Sheet::read(&self.source, old.options()).ok();
            let is_placed = old.options().get_at().is_some_and(|at| at != (0, 0))
                || old.options().get_block().is_some();
            if old_size.is_some_and(|size| size == self.source.frames()[0].size())
                || is_placed && as_before.is_some()
            {
                return Landing::Redraws(file);
            }
            self.destination = Destination::SheetOf(owner);
            self.candidates.extend(as_before.filter(|_| sure.is_none()));
        }
        sure.map(Box::new).map_or(Landing::InDoubt, Landing::Settled)
    }
}

impl Contents {
    /// The art that came from this very file, or else has its name, in whatever folder.
    fn namesake(&self, file: &Incoming) -> Option<String> {
        let is_same = |name: &&String| {
            file.place.as_ref().unwrap_or(&file.name) == *name
                || self.sources.get(*name).is_some_and(|path| file.path.as_ref() == Some(path))
        };
        let is_alike =
            |name: &&String| file_name(name).to_lowercase() == file_name(&file.name).to_lowercase();
        self.art_files
            .iter()
            .find(is_same)
            .or_else(|| self.art_files.iter().find(is_alike))
            .cloned()
    }

    pub(crate) fn redraw_file(&mut self, name: &str, file: &Incoming) -> Result {
        self.store(name, file);
        self.reload()
    }

    /// Puts a picture where it was meant to go, read as `sheet`. Gives the material's id.
    pub(crate) fn import(&mut self, import: &Import, sheet: &Sheet) -> Result<u8> {
        let (found, wanted) = (sheet.frames()[0].tile_size(), self.art().tile_size());
        let is_only_art =
            matches!(import.destination, Destination::SheetOf(_)) && self.materials().count() == 1;
        if found != wanted && !is_only_art {
            return Err(Error::OtherTileSize { found, wanted });
        }
        let replaced = match import.destination {
            Destination::SheetOf(id) => self.sheet_file(id),
            _ => None,
        };
        let is_reusable =
            |name: &String| self.files[name] == import.file.bytes || replaced == Some(name);
        let name = self.namesake(&import.file).filter(is_reusable);
        let name = name.unwrap_or_else(|| self.name_for(&import.file));
        let is_redrawn = self.art_files.contains(&name) && self.files[&name] != import.file.bytes;
        if is_redrawn || !self.art_files.contains(&name) {
            self.store(&name, &import.file);
        }
        match import.destination {
            Destination::NewMaterial => self.add_material(stem(&import.file.name), &name, sheet),
            Destination::VariantOf(id) => self.add_variant(id, &name, sheet).map(|()| id),
            Destination::SheetOf(id) => {
                // The old reading of a redrawn file holds for none of those that share it.
                for other in 1..=self.materials().count() {
                    if other == id || is_redrawn && self.sheet_file(other) == Some(&name) {
                        self.set_sheet(other, &name, sheet);
                    }
                }
                self.reload().map(|()| id)
            }
        }
    }

    /// A project of one sheet, with a cave as large as this map to see it on.
    pub(super) fn with_only(&self, import: &Import, sheet: &Sheet) -> Result<Self> {
        let name = file_name(&import.file.name);
        let (mut settings, mut files) = (ProjectFile::new(demo::PROJECT), FileSet::new());
        settings.set(Entry::Project, Key::Tile(sheet.frames()[0].tile_size()));
        let entry = settings.add_material(material_name(stem(name)), name, sheet);
        describe_layout(&mut settings, &mut files, entry, name, sheet);
        files.insert(name.into(), import.file.bytes.clone());
        let mut contents = Self::new(settings, files, &self.project)?;
        contents.store(name, &import.file);
        let mut grid = Grid::new(self.bounds().width, self.bounds().height)?;
        generate::cave(&mut grid, 1, 1);
        contents.settings.add_layer();
        contents.push_layer("level".into(), Map::new(grid, contents.materials().clone())?, None);
        Ok(contents)
    }
}
