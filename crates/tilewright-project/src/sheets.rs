//! Opens the art that a project names.
//!
//! A picture is known by a checksum of its bytes. It is decoded once however many materials use it,
//! and not at all if an earlier load has it, which is what makes an edit cheap.

use std::{collections::BTreeMap, sync::Arc};

use tilewright::{
    GridKind, Material, Shape, Tiling,
    advice::{Message, Phrase, Setting},
};
use tilewright_art::{Layout, Sheet, SheetOptions, Source, TileSet, Warning};
use tilewright_formats::Files;
use twox_hash::XxHash64;

use crate::{
    Error, demo,
    level::Remarks,
    open::read,
    open_layout,
    spec::{MaterialSpec, SheetSpec, Text, VariantSpec},
};

/// For art whose file does not say.
pub(crate) const DEFAULT_MILLIS: u32 = 200;

pub(crate) struct MaterialArt {
    pub(crate) material: Material,
    pub(crate) main: Sheet,
    /// By variant, then frame. A still variant of an animation has one frame.
    pub(crate) sets: Vec<Vec<TileSet>>,
}

pub(crate) struct Sheets<'a> {
    files: &'a mut dyn Files,
    remarks: &'a mut Remarks,
    grid: GridKind,
    /// The size of the first sheet's cells, which all others must share.
    cell: Option<(u32, u32)>,
    opened: Opened,
    earlier: Option<&'a Opened>,
    /// The materials whose sets lack shapes, by file and warning: a pack has many that lack the same.
    incomplete: BTreeMap<(String, String), Vec<String>>,
}

/// The art that one load opened.
#[derive(Clone, Debug, Default)]
pub(crate) struct Opened {
    /// By checksum.
    pub(crate) pictures: BTreeMap<u64, Arc<Source>>,
    pub(crate) readings: Vec<Reading>,
}

/// One reading of one file. Many materials may share it.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub(crate) path: String,
    pub(crate) picture: u64,
    asked: SheetOptions,
    pub(crate) sheet: Sheet,
}

/// The frames of one entry, from all of its files.
struct Frames {
    first: Sheet,
    sets: Vec<TileSet>,
    durations: Vec<u32>,
}

impl<'a> Sheets<'a> {
    pub(crate) fn new(
        files: &'a mut dyn Files,
        remarks: &'a mut Remarks,
        grid: GridKind,
        earlier: Option<&'a Opened>,
    ) -> Self {
        Self {
            files,
            remarks,
            grid,
            cell: None,
            opened: Opened::default(),
            earlier,
            incomplete: BTreeMap::new(),
        }
    }

    pub(crate) fn into_opened(self) -> Opened {
        for ((file, warning), materials) in self.incomplete {
            self.remarks.warnings.push(format!("{file}: {warning} ({})", materials.join(", ")));
        }
        self.opened
    }

    /// Opens the sheet only if the project does not name its layout.
    pub(crate) fn tiling(&mut self, spec: &MaterialSpec) -> Result<Tiling, Error> {
        let sheet = &spec.main.sheet;
        let options = self.options(sheet)?;
        Ok(match options.get_layout() {
            Some(layout) => layout.tiling(),
            None if sheet.files.is_empty() => Tiling::Blob,
            None => self.frames(sheet, &options, &spec.name)?.first.layout().tiling(),
        })
    }

    pub(crate) fn material(&mut self, spec: &MaterialSpec) -> Result<MaterialArt, Error> {
        let options = self.options(&spec.main.sheet)?;
        let Frames { first: main, sets, durations } =
            self.frames(&spec.main.sheet, &options, &spec.name)?;
        for warning in main.warnings().iter().filter(is_incomplete) {
            let key = (spec.main.sheet.files[0].text.clone(), warning.to_string());
            self.incomplete.entry(key).or_default().push(format!("{:?}", spec.name.text));
        }
        let (tiling, count) = (main.layout().tiling(), sets.len());
        let durations = match &spec.durations {
            Some((each, _)) if each.len() == count => each.clone(),
            Some((all, _)) if all.len() == 1 => vec![all[0]; count],
            Some((each, place)) => {
                let cause = format!(
                    "there are {} durations for {count} frames; give one for all, or one for each",
                    each.len()
                );
                return Err(place.error(cause));
            }
            None if durations.len() == count => {
                durations.into_iter().map(|millis| millis.max(1)).collect()
            }
            None => vec![DEFAULT_MILLIS; count],
        };

        let (width, height) = main.options().get_tile().unwrap_or(sets[0].tile_size());
        let options = &options.tile(width, height);
        let parent = Parent { options, main: &main, frames: count, name: &spec.name };
        let mut sets = vec![self.with_overrides(sets, &spec.main, &parent)?];
        for variant in &spec.variants {
            let tiling = if variant.variant.fill_only { Tiling::Single } else { tiling };
            let frames = self.dependent(&variant.sheet, tiling, &parent)?;
            sets.push(self.with_overrides(frames, variant, &parent)?);
        }
        let material =
            spec.rules().tiling(tiling).frames(durations.into_iter().filter(|_| count > 1));
        Ok(MaterialArt { material, main, sets })
    }

    fn with_overrides(
        &mut self,
        mut frames: Vec<TileSet>,
        spec: &VariantSpec,
        parent: &Parent<'_>,
    ) -> Result<Vec<TileSet>, Error> {
        for (case, sheet) in &spec.overrides {
            let shape = case.on(self.grid)?;
            let own = self.dependent(sheet, Tiling::Single, parent)?;
            frames.resize(frames.len().max(own.len()), frames[0].clone());
            let images = own.iter().filter_map(|set| set.tile(Shape::Single)).cycle();
            for (set, image) in frames.iter_mut().zip(images) {
                set.set_tile(shape, image.clone()).map_err(|error| sheet.files[0].error(error))?;
            }
        }
        Ok(frames)
    }

    /// A variant or an override. It is read like the main sheet, except where it says otherwise.
    fn dependent(
        &mut self,
        sheet: &SheetSpec,
        tiling: Tiling,
        parent: &Parent<'_>,
    ) -> Result<Vec<TileSet>, Error> {
        let mut own = self.options(sheet)?;
        if tiling == Tiling::Single {
            own = own.layout(Layout::named("single")?);
        }
        let still = inherit(parent.fitted(own, tiling), parent.options);
        let is_placed = still.get_at().is_some() || still.get_block().is_some();
        let frames = match parent
            .options
            .get_frames()
            .filter(|_| still.get_frames().is_none() && !is_placed)
        {
            // A picture too narrow for all the frames is a still one.
            Some(count) => self
                .frames(sheet, &still.clone().frames(count), parent.name)
                .or_else(|_| self.frames(sheet, &still, parent.name)),
            None => self.frames(sheet, &still, parent.name),
        }?;

        let (found, wanted) = (frames.sets.len(), parent.frames);
        let cause = if frames.first.layout().tiling() != tiling {
            format!(
                "a `{}` sheet is not tiled as the material's main sheet is; convert it",
                frames.first.layout()
            )
        } else if found != 1 && found != wanted {
            format!(
                "it has {found} frames, but the material's main sheet has {wanted}; give it as many, or one"
            )
        } else {
            return Ok(frames.sets);
        };
        Err(sheet.files[0].error(cause).in_file(&sheet.files[0].text))
    }

    /// The entry's options, with the files that they name opened.
    fn options(&mut self, sheet: &SheetSpec) -> Result<SheetOptions, Error> {
        let mut options = sheet.options.clone();
        if self.grid != GridKind::Square {
            options = options.grid(self.grid);
        }
        if let Some(file) = sheet.layout_file.as_ref().filter(|_| options.get_layout().is_none()) {
            options = options.layout(file.open(self.files, open_layout)?);
        }
        if let Some(file) = &sheet.donor_file {
            let strip = self.picture(file, false)?.1.strip();
            options = options.donor_image(strip.map_err(blame(file))?);
        }
        Ok(options)
    }

    fn frames(
        &mut self,
        spec: &SheetSpec,
        options: &SheetOptions,
        material: &Text,
    ) -> Result<Frames, Error> {
        let Some(file) = spec.files.first() else {
            return Err(
                material.error(format!("{:?} has no art; give it a `sheet`", material.text))
            );
        };
        let first = self.sheet(file, spec, options)?;
        let (mut sets, mut durations) = (first.frames().to_vec(), first.durations().to_vec());
        for file in &spec.files[1..] {
            let sheet = self.sheet(file, spec, first.options())?;
            sets.extend_from_slice(sheet.frames());
            durations.extend(sheet.durations());
        }
        Ok(Frames { first, sets, durations })
    }

    /// Gives the picture's checksum too.
    pub(crate) fn picture(
        &mut self,
        file: &Text,
        is_built_in: bool,
    ) -> Result<(u64, Arc<Source>), Error> {
        let grid = self.grid;
        let built_in = &mut |name: &str| demo::read_on(grid, name);
        let files: &mut dyn Files = if is_built_in { built_in } else { &mut *self.files };
        let bytes = file.open(files, read)?;
        let checksum = XxHash64::oneshot(0, &bytes);
        let mut loads = std::iter::once(&self.opened).chain(self.earlier);
        let source = match loads.find_map(|opened| opened.pictures.get(&checksum)) {
            Some(source) => Arc::clone(source),
            None => Arc::new(Source::decode(&bytes).map_err(blame(file))?),
        };
        self.opened.pictures.insert(checksum, Arc::clone(&source));
        Ok((checksum, source))
    }

    fn sheet(
        &mut self,
        file: &Text,
        spec: &SheetSpec,
        options: &SheetOptions,
    ) -> Result<Sheet, Error> {
        let gathered = spec.gathered.as_ref();
        let is_same = |it: &&Reading| {
            it.path == file.text
                && it.asked == *options
                && gathered.is_none_or(|tiles| tiles.checksum == it.picture)
        };
        if let Some(reading) = self.opened.readings.iter().find(is_same) {
            return Ok(reading.sheet.clone());
        }
        let (picture, source) = match gathered {
            Some(tiles) => {
                self.opened.pictures.insert(tiles.checksum, Arc::clone(&tiles.source));
                (tiles.checksum, Arc::clone(&tiles.source))
            }
            None => self.picture(file, spec.is_built_in)?,
        };
        let earlier = self.earlier.and_then(|earlier| earlier.readings.iter().find(is_same));
        let sheet = match earlier.filter(|reading| reading.picture == picture) {
            Some(reading) => reading.sheet.clone(),
            None => self.read(&source, options).map_err(blame(file))?,
        };

        let found = sheet.frames()[0].cell_size();
        let wanted = *self.cell.get_or_insert(found);
        if found != wanted && self.grid != GridKind::Square {
            let cause = format!(
                "its cells are {}x{}, but the others are {}x{}",
                found.0, found.1, wanted.0, wanted.1
            );
            let cell = Phrase::new("if it overhangs them, give {}", [Setting::Cell.to(wanted)]);
            return Err(file
                .error(Message::new(cause).or("resize it").or(cell))
                .in_file(&file.text));
        } else if found != wanted {
            let cause = format!(
                "its tiles are {}x{}, but the others are {}x{}; all must be one size, so resize it, or give the tile size if it lies in a larger picture",
                found.0, found.1, wanted.0, wanted.1
            );
            return Err(file.error(cause).in_file(&file.text));
        }
        self.remarks
            .notes
            .extend(sheet.notes().iter().map(|note| note.message().about(&file.text)));
        let warnings = sheet.warnings().iter().filter(|warning| !is_incomplete(warning));
        self.remarks.warnings.extend(warnings.map(|warning| warning.message().about(&file.text)));
        let (path, asked) = (file.text.clone(), options.clone());
        self.opened.readings.push(Reading { path, picture, asked, sheet: sheet.clone() });
        Ok(sheet)
    }

    /// A diamond or a hex that is taller than the others, or is a plain tile, shares their cell.
    fn read(
        &self,
        source: &Source,
        options: &SheetOptions,
    ) -> Result<Sheet, tilewright_art::Error> {
        let own = Sheet::read(source, options);
        let shared =
            self.cell.filter(|_| self.grid != GridKind::Square && options.get_cell().is_none());
        let Some(cell) = shared else { return own };
        let fits = |sheet: &Sheet| {
            let set = &sheet.frames()[0];
            set.tiling() == Tiling::Single
                || set.tile_size().0 == cell.0 && set.tile_size().1 >= cell.1
        };
        match own {
            Ok(sheet) if sheet.frames()[0].cell_size() == cell => Ok(sheet),
            own => Sheet::read(source, &options.clone().cell(cell.0, cell.1))
                .ok()
                .filter(fits)
                .map_or(own, Ok),
        }
    }
}

/// What a variant or an override takes after.
struct Parent<'a> {
    options: &'a SheetOptions,
    main: &'a Sheet,
    frames: usize,
    name: &'a Text,
}

impl Parent<'_> {
    /// `own`, lying on its cell as the main sheet's diamonds or hexes do unless it says otherwise.
    fn fitted(&self, own: SheetOptions, tiling: Tiling) -> SheetOptions {
        let set = &self.main.frames()[0];
        if set.grid() == GridKind::Square {
            return own;
        }
        let (cell, mut fit) = (set.cell_size(), SheetOptions::default());
        let mut offset = self.main.options().get_offset();
        // Beside triangles, a plain tile is a whole hex.
        if tiling == Tiling::Single {
            (fit, offset) = (fit.tile(set.tile_size().0, set.tile_size().1), Some(set.offset()));
        }
        if let Some((x, y)) = offset.filter(|_| own.get_tile().is_none()) {
            fit = fit.offset(x, y);
        }
        own.or(fit.cell(cell.0, cell.1))
    }
}

fn is_incomplete(warning: &&Warning) -> bool {
    matches!(warning, Warning::Incomplete { .. })
}

fn blame(file: &Text) -> impl Fn(tilewright_art::Error) -> Error {
    |error| file.error(error).in_file(&file.text)
}

/// A sheet that names no layout of its own is taken to be drawn just as its parent is.
fn inherit(own: SheetOptions, parent: &SheetOptions) -> SheetOptions {
    let mut inherited = SheetOptions::default();
    if let Some((width, height)) = parent.get_tile() {
        inherited = inherited.tile(width, height);
    }
    if let Some(colour) = parent.get_colour_key() {
        inherited = inherited.colour_key(colour);
    }
    if own.get_layout().is_none() {
        inherited = parent.get_layout().cloned().into_iter().fold(inherited, SheetOptions::layout);
        inherited = parent.get_margin().into_iter().fold(inherited, SheetOptions::margin);
        inherited = parent.get_spacing().into_iter().fold(inherited, SheetOptions::spacing);
        inherited = parent.get_donor().into_iter().fold(inherited, SheetOptions::donor);
        inherited =
            parent.get_cut().into_iter().fold(inherited, |options, (x, y)| options.cut(x, y));
    }
    own.or(inherited)
}
