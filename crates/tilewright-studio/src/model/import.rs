//! A picture on its way into the project.

use tilewright::{Grid, GridKind, Map, Rect};
use tilewright_art::{Error as ArtError, Layout, Sheet, SheetOptions, Source};
use tilewright_project::{Entry, ProjectFile, demo};

use super::{
    Contents, FileSet, Incoming, MaterialId, file_name, generate,
    materials::{cells_of, describe_layout, material_name},
    stem,
};
use crate::error::{Error, InFile, Result};

/// What a picture is to become.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    NewMaterial,
    SheetOf(MaterialId),
    VariantOf(MaterialId),
}

/// What the user has said about how to read a picture. The rest is detected.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Hints {
    pub(crate) grid: GridKind,
    /// The size of a diamond or a hex.
    pub(crate) cell: Option<(u32, u32)>,
    pub(crate) layout: Option<Layout>,
    pub(crate) tile: Option<(u32, u32)>,
    pub(crate) spacing: Option<u32>,
    pub(crate) colour_key: Option<[u8; 3]>,
}

impl Hints {
    pub(crate) fn on(grid: GridKind) -> Self {
        Self { grid, ..Self::default() }
    }

    fn options(&self) -> SheetOptions {
        let mut options = SheetOptions::default();
        if self.grid != GridKind::Square {
            options =
                self.cell.into_iter().fold(options.grid(self.grid), |it, (x, y)| it.cell(x, y));
        }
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
    /// Whether the first of the candidates needs no question.
    pub(crate) is_sure: bool,
    project_tile: (u32, u32),
    /// The cut of the sheet that it replaces.
    cut: Option<(u32, u32)>,
}

impl Import {
    #[cfg(test)]
    pub(crate) fn new(
        file: Incoming,
        destination: Destination,
        contents: &Contents,
    ) -> Result<Self> {
        Self::with_hints(file, destination, Hints::on(contents.grid()), contents)
    }

    pub(crate) fn with_hints(
        file: Incoming,
        destination: Destination,
        hints: Hints,
        contents: &Contents,
    ) -> Result<Self> {
        let mut import = Self { hints, ..Self::unread(file, destination, contents)? };
        import.detect();
        Ok(import)
    }

    /// The picture decoded, with no reading looked for yet.
    pub(crate) fn unread(
        file: Incoming,
        destination: Destination,
        contents: &Contents,
    ) -> Result<Self> {
        let source = Source::decode(&file.bytes).in_file(&file.name)?;
        Ok(Self {
            file,
            source,
            destination,
            area: None,
            hints: Hints::on(contents.grid()),
            candidates: Vec::new(),
            problem: None,
            project_tile: contents.art().cell_size(),
            is_sure: false,
            cut: None,
        })
    }

    /// Whether looking for terrain in it may take long enough to be felt.
    pub(crate) fn is_large(&self) -> bool {
        self.is_square() && self.source.frames()[0].pixels().len() > 160 * 160
    }

    /// Only square tiles are scanned for, or learnt.
    pub(crate) fn is_square(&self) -> bool {
        self.hints.grid == GridKind::Square
    }

    /// Whether it is one sheet in an order of its own, in which a scan finds only parts.
    pub(crate) fn can_be_learnt(&self) -> bool {
        self.source.frames()[0].pixels().len() <= 512 * 512
            && Layout::learn(&self.source, &SheetOptions::default(), "").is_ok()
    }

    /// Finds the readings that agree with `area` and `hints`.
    pub(crate) fn detect(&mut self) {
        let picture = &self.source.frames()[0];
        let area = self.area.unwrap_or(Rect::new(0, 0, picture.width(), picture.height()));
        let mut known = self.hints.options();
        let is_one_tile = self.hints == Hints::on(self.hints.grid)
            && (area.width, area.height) == self.project_tile;
        if let Ok(single) = Layout::named("single")
            && is_one_tile
        {
            known = known.layout(single).tile(area.width, area.height);
        }

        let block = picture.crop(area).map(Source::from);
        // Tall art does not show where its ground ends, so the project's cell is tried first.
        if let Some(block) =
            block.as_ref().ok().filter(|_| !self.is_square() && self.hints.cell.is_none())
        {
            let (width, height) = self.project_tile;
            let trial = known.clone().cell(width, height);
            let fits = |sheet: Sheet| sheet.frames()[0].tile_size().0 == width;
            if area.width == width || Sheet::read(block, &trial).is_ok_and(fits) {
                known = trial;
            }
        }
        let found = block.as_ref().ok().map(|block| Sheet::read(block, &known));
        // One tile is a variant's fill, but by itself it may be meant to make a whole set from.
        let may_be_texture = is_one_tile && self.destination == Destination::NewMaterial;
        (self.is_sure, self.problem) = (matches!(found, Some(Ok(_))) && !may_be_texture, None);
        // Some of a sheet in an order of its own may pass for a smaller block.
        let is_partial =
            matches!((&found, &block), (Some(Ok(sheet)), Ok(it)) if is_part_of_pack(sheet, it));
        let mut readings = match found {
            Some(Ok(sheet)) => vec![sheet.options().clone()],
            Some(Err(ArtError::Ambiguous { candidates, .. })) => candidates,
            failure => {
                self.problem = failure.and_then(Result::err);
                Vec::new()
            }
        };
        // A sheet in an order of its own may still be the size of some that are known.
        let is_open = self.is_square() && known.get_layout().is_none();
        let in_doubt = block.ok().filter(|_| (!self.is_sure || is_partial) && is_open);
        if let Some(Ok(learnt)) =
            in_doubt.map(|it| Layout::learn(&it, &known, stem(&self.file.name)))
            && readings.iter().all(|it| it.get_layout() != Some(&learnt.layout))
        {
            self.is_sure = false;
            readings
                .insert(0, known.clone().layout(learnt.layout).tile(learnt.tile.0, learnt.tile.1));
        }
        if readings.is_empty() && self.is_square() && self.hints.layout.is_none() {
            // The pixels say nothing, but the size may, given the project's tiles.
            let (width, height) = self.hints.tile.unwrap_or(self.project_tile);
            let fills = |it: &&Layout| {
                (it.size().0 * width, it.size().1 * height) == (area.width, area.height)
            };
            let layouts = Layout::all().iter().filter(fills).cloned();
            readings.extend(layouts.map(|layout| known.clone().layout(layout).tile(width, height)));
        }
        if !self.is_sure && !self.is_square() && self.hints.layout.is_none() {
            // A prop, such as a tree, is one tile of any size.
            readings.extend(Layout::named("single").map(|single| known.clone().layout(single)));
        }
        let in_place = |options: SheetOptions| {
            let (x, y) = options.get_at().unwrap_or_default();
            let placed =
                self.area.iter().fold(options, |it, _| it.at(x + area.x as u32, y + area.y as u32));
            Some(self.with_cut(Sheet::read(&self.source, &placed).ok()?))
        };
        self.candidates = readings.into_iter().filter_map(in_place).collect();
    }

    fn with_cut(&self, sheet: Sheet) -> Sheet {
        let cut = self.cut.filter(|_| sheet.frames()[0].tile_size() == self.project_tile);
        let recut = |(x, y)| Sheet::read(&self.source, &sheet.options().clone().cut(x, y)).ok();
        cut.and_then(recut).unwrap_or(sheet)
    }

    /// Has every reading keep the cut that was set on `old`.
    pub(super) fn keep_cut_of(&mut self, old: &Sheet) {
        let (width, height) = self.project_tile;
        self.cut = old.options().get_cut().filter(|&cut| cut != (width / 2, height / 2));
        let candidates = std::mem::take(&mut self.candidates);
        self.candidates = candidates.into_iter().map(|sheet| self.with_cut(sheet)).collect();
    }

    /// A material's own picture, to be read in another way. Until then it is read as it is now.
    pub(crate) fn again(contents: &Contents, id: u8) -> Result<Self> {
        let missing = || Error::Refused("this material has no sheet");
        let (name, old) =
            contents.sheet_file(id).zip(contents.project.sheet(id)).ok_or_else(missing)?;
        let file = Incoming::new(name, contents.file(name).ok_or_else(missing)?.clone());
        let mut import =
            Self::unread(file, Destination::SheetOf(contents.material_id(id)), contents)?;
        import.hints.colour_key = old.options().get_colour_key();
        if is_part_of_pack(old, &import.source) {
            import.area = Some(block_of(old));
            import.hints.spacing = old.options().get_spacing().filter(|&pixels| pixels > 0);
        }
        import.keep_cut_of(old);
        import.detect();
        let tiles = |sheet: &Sheet| (sheet.layout().clone(), block_of(sheet), sheet.frames().len());
        import.candidates.retain(|sheet| tiles(sheet) != tiles(old));
        import.candidates.insert(0, old.clone());
        Ok(import)
    }
}

/// Where a reading takes each tile of its first frame from.
pub(crate) fn tile_places(sheet: &Sheet) -> impl Iterator<Item = Rect> {
    let (options, (columns, rows)) = (sheet.options(), sheet.layout().size());
    let (width, height) = sheet.frames()[0].tile_size();
    let (margin, spacing) = (options.get_margin().unwrap_or(0), options.get_spacing().unwrap_or(0));
    let (at, block) =
        (options.get_at().unwrap_or_default(), options.get_block().unwrap_or_default());
    Rect::new(0, 0, columns, rows).cells().map(move |(column, row)| {
        let x = at.0 + margin + (block.0 * columns + column as u32) * (width + spacing);
        let y = at.1 + margin + (block.1 * rows + row as u32) * (height + spacing);
        Rect::new(x as i32, y as i32, width, height)
    })
}

/// The pixels that a reading takes up, with the frames that lie beside the first.
pub(crate) fn block_of(sheet: &Sheet) -> Rect {
    let first = tile_places(sheet).next().unwrap_or_default();
    let (options, (columns, rows)) = (sheet.options(), sheet.layout().size());
    let (frames, spacing) = (options.get_frames().unwrap_or(1), options.get_spacing().unwrap_or(0));
    let length = |tiles: u32, tile: u32| tiles * (tile + spacing) - spacing;
    Rect {
        width: length(columns * frames, first.width),
        height: length(rows, first.height),
        ..first
    }
}

/// Whether the picture has room for other tiles beside those that `sheet` reads.
pub(crate) fn is_part_of_pack(sheet: &Sheet, picture: &Source) -> bool {
    let (block, tile) = (block_of(sheet), sheet.frames()[0].tile_size());
    let (width, height) = picture.frames()[0].size();
    let has_room = width >= block.width + tile.0 || height >= block.height + tile.1;
    has_room && sheet.frames()[0].grid() == GridKind::Square
}

impl Contents {
    pub(crate) fn redraw_file(&mut self, name: &str, file: &Incoming) -> Result {
        self.store(name, file);
        self.reload()
    }

    /// Puts a picture where it was meant to go, read as `sheet`. Gives the material's id.
    pub(crate) fn import(&mut self, import: &Import, sheet: &Sheet) -> Result<u8> {
        let is_only_art =
            matches!(import.destination, Destination::SheetOf(_)) && self.materials().count() == 1;
        if !is_only_art || sheet.frames()[0].grid() != self.grid() {
            self.check_fit(sheet)?;
        }
        let material = match import.destination {
            Destination::NewMaterial => None,
            Destination::SheetOf(id) | Destination::VariantOf(id) => Some(
                self.find_material(id).ok_or(Error::Refused("its material has been removed"))?,
            ),
        };
        let replaced = material.filter(|_| matches!(import.destination, Destination::SheetOf(_)));
        // Those that share a pack keep the picture that their blocks lie in.
        let is_reusable = |name: &String| {
            self.files[name] == import.file.bytes
                || replaced.and_then(|id| self.sheet_file(id)) == Some(name) && !self.is_pack(name)
        };
        let name = self.namesake(&import.file).map(|it| it.name).filter(is_reusable);
        let name = name.unwrap_or_else(|| self.name_for(&import.file));
        let is_redrawn = self.art_files.contains(&name) && self.files[&name] != import.file.bytes;
        if is_redrawn || !self.art_files.contains(&name) {
            self.store(&name, &import.file);
        }
        match (material, replaced) {
            (None, _) => self.add_material(&self.name_after(&import.file.name), &name, sheet),
            (Some(id), None) => self.add_variant(id, &name, sheet).map(|()| id),
            (_, Some(id)) => {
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

    /// What to call a material: after its file, and that file's folder too if the name is taken.
    fn name_after(&self, path: &str) -> String {
        match path.rsplit('/').nth(1).filter(|_| self.materials().id(stem(path)).is_some()) {
            Some(folder) => format!("{folder}-{}", stem(path)),
            None => stem(path).to_owned(),
        }
    }

    /// A project of one sheet, with a cave as large as this map to see it on.
    pub(super) fn with_only(&self, import: &Import, sheet: &Sheet) -> Result<Self> {
        let name = file_name(&import.file.name);
        let (mut settings, mut files) = (ProjectFile::new(demo::PROJECT), FileSet::new());
        settings.set(Entry::Project, cells_of(sheet));
        let entry = settings.add_material(material_name(stem(name)), name, sheet);
        describe_layout(&mut settings, &mut files, entry, name, sheet);
        files.insert(name.into(), import.file.bytes.clone());
        let mut contents = Self::new(settings, files, self.project.clone())?;
        contents.store(name, &import.file);
        contents.with_cave(self.bounds())
    }

    /// Gives contents that have no layer yet a cave of their first material.
    pub(super) fn with_cave(mut self, bounds: Rect) -> Result<Self> {
        let mut grid = Grid::new(bounds.width, bounds.height)?;
        generate::cave(&mut grid, 1, 1);
        self.settings.add_layer();
        self.push_layer("level".into(), Map::new(grid, self.materials().clone())?, None);
        Ok(self)
    }
}
