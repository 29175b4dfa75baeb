//! Editors' tile sets as art. Each terrain becomes ordinary sheets before any other art is opened.

use std::{collections::BTreeMap, hash::Hasher, sync::Arc};

use tilewright::{
    GridKind, Variant,
    advice::{Message, Messages, Phrase, Setting},
};
use tilewright_art::{SheetOptions, Source};
use tilewright_formats::{
    Files,
    names::stem,
    terrains::{Terrain, TerrainSheet, Terrains, is_tile_set},
};
use twox_hash::XxHash64;

use crate::{
    Error,
    level::Remarks,
    loose,
    open::read,
    open_art,
    spec::{MaterialSpec, SheetSpec, Text, VariantSpec},
};

/// So that 256 weights add up to less than 2^32.
const MAX_WEIGHT: f64 = 16e6;

/// Reads the terrains of the tile set at `path`. Their pictures are not opened yet.
pub fn open_terrains(files: &mut dyn Files, path: &str) -> Result<Terrains, Error> {
    Ok(Terrains::read(path, read(files, path)?, files)?)
}

/// Opens a picture, or the main sheet of one of a tile set's terrains, and gives the options to
/// read it with. `terrain` may be left out if there is only one.
pub fn open_sheet(
    files: &mut dyn Files,
    path: &str,
    terrain: Option<&str>,
    options: &SheetOptions,
) -> Result<(Source, SheetOptions), Error> {
    if is_tile_set(path) {
        let sheets = open_terrains(files, path)?.choose(terrain)?.sheets(files)?;
        Ok((sheets[0].source().clone(), options_for(&sheets[0], options)))
    } else if terrain.is_some() {
        Err(no_terrains().in_file(path))
    } else {
        Ok((open_art(files, path)?, options.clone()))
    }
}

pub(crate) fn no_terrains() -> Error {
    let cause =
        Phrase::new("{} chooses among the terrains of an editor's tile set", [Setting::Terrain]);
    Error::new(Message::new(cause).or("give a .tsx, .tsj, .tres or .ldtk file, or leave it out"))
}

/// A tile set says where its tiles lie, so all that is left to choose is how they are used.
fn options_for(sheet: &TerrainSheet, given: &SheetOptions) -> SheetOptions {
    let options = sheet.options().clone();
    let options = given.get_cut().into_iter().fold(options, |options, (x, y)| options.cut(x, y));
    let options = given.get_grid().into_iter().fold(options, SheetOptions::grid);
    let options = given.get_cell().into_iter().fold(options, |options, (x, y)| options.cell(x, y));
    let options =
        given.get_offset().into_iter().fold(options, |options, (x, y)| options.offset(x, y));
    given.get_colour_key().into_iter().fold(options, SheetOptions::colour_key)
}

/// The tiles of one sheet, as they were gathered from a tile set.
pub(crate) struct Gathered {
    pub(crate) checksum: u64,
    pub(crate) source: Arc<Source>,
    /// Its terrain, and which of that terrain's sheets it is.
    pub(crate) name: String,
    /// Whether the tile set brought it along, and the project file does not list it.
    pub(crate) is_extra: bool,
    /// If the tile set says that it is not square.
    pub(crate) grid: Option<GridKind>,
}

pub(crate) struct TileSets<'a> {
    files: &'a mut dyn Files,
    remarks: &'a mut Remarks,
    opened: BTreeMap<String, Terrains>,
}

impl<'a> TileSets<'a> {
    pub(crate) fn new(files: &'a mut dyn Files, remarks: &'a mut Remarks) -> Self {
        Self { files, remarks, opened: BTreeMap::new() }
    }

    /// Gives the materials whose sheets are tile sets their tiles and variants. Those that were made
    /// up for a map, with no project, also take their names and `over` from their terrains.
    pub(crate) fn gather(
        &mut self,
        materials: &mut [MaterialSpec],
        are_made_up: bool,
    ) -> Result<(), Error> {
        let mut terrains = Vec::new();
        for material in materials.iter_mut() {
            let symbols = material.symbols.iter().map(|(symbol, _)| symbol.to_string());
            let own = (!are_made_up).then(|| material.name.text.clone());
            let names: Vec<String> = own.into_iter().chain(symbols).collect();
            let mut extras = Vec::new();
            for (number, variant) in
                [&mut material.main].into_iter().chain(&mut material.variants).enumerate()
            {
                let terrain = self.terrain(&variant.sheet, &names)?;
                if let Some(terrain) = &terrain {
                    extras.extend(self.fill_in(variant, terrain)?);
                }
                terrains.extend((number == 0).then_some(terrain));
            }
            material.variants.extend(extras);
        }
        if are_made_up {
            self.take_after(materials, &terrains);
        }
        Ok(())
    }

    /// The terrain that a sheet names, or else the only one, or else one that has any of `names`.
    fn terrain(&mut self, sheet: &SheetSpec, names: &[String]) -> Result<Option<Terrain>, Error> {
        let Some(file) = sheet.files.iter().find(|file| is_tile_set(&file.text)) else {
            return sheet
                .terrain
                .as_ref()
                .map_or(Ok(None), |name| Err(no_terrains().at(name.place.as_ref())));
        };
        if sheet.files.len() > 1 {
            return Err(file.error("a tile set holds its own frames, so give it alone"));
        }
        if !self.opened.contains_key(&file.text) {
            self.opened.insert(file.text.clone(), file.open(self.files, open_terrains)?);
        }
        let all = &self.opened[&file.text];
        let name = match &sheet.terrain {
            Some(name) => Some(&name.text),
            None if all.iter().len() == 1 => None,
            None => names.iter().find(|name| all.find(name).is_some()).or(names.first()),
        };
        let chosen = all.choose(name.map(String::as_str));
        Ok(Some(
            chosen.map_err(|error| sheet.terrain.as_ref().unwrap_or(file).error(error))?.clone(),
        ))
    }

    /// Makes `entry` the terrain's first sheet, and gives the others.
    fn fill_in(
        &mut self,
        entry: &mut VariantSpec,
        terrain: &Terrain,
    ) -> Result<Vec<VariantSpec>, Error> {
        let file = entry.sheet.files[0].clone();
        let sheets = terrain.sheets(self.files).map_err(|error| file.error(error))?;
        say_once(
            &mut self.remarks.notes,
            Message::new(summary(terrain, &sheets)).about(&file.text),
        );
        let given = entry.sheet.options.clone();
        if given.clone().or(sheets[0].options().clone()) != options_for(&sheets[0], &given) {
            let cause = "a tile set says where its tiles lie, so their layout, size and place cannot be set";
            say_once(&mut self.remarks.warnings, Message::new(cause).about(&file.text));
        }

        let mut counts = [0, 0];
        let variant = |(number, sheet): (usize, &TerrainSheet)| {
            let is_fill = sheet.is_fill_only();
            counts[usize::from(is_fill)] += 1;
            let (kind, count) =
                (if is_fill { "fill" } else { "sheet" }, counts[usize::from(is_fill)]);
            let mut hasher = XxHash64::default();
            sheet.source().frames().iter().for_each(|frame| hasher.write(frame.as_bytes()));
            sheet.source().durations().iter().for_each(|&millis| hasher.write_u32(millis));
            hasher.write_u32(sheet.source().frames()[0].width());
            let gathered = Gathered {
                checksum: hasher.finish(),
                source: Arc::new(sheet.source().clone()),
                name: format!("{} {kind} {count}", terrain.name()),
                is_extra: number > 0,
                grid: sheet.options().get_grid(),
            };
            let weight = (f64::from(entry.variant.weight) * sheet.weight()).round().min(MAX_WEIGHT);
            let weight = (weight as u32).max(entry.variant.weight.min(1));
            VariantSpec {
                sheet: SheetSpec {
                    files: vec![file.clone()],
                    options: options_for(sheet, &given),
                    gathered: Some(Arc::new(gathered)),
                    ..SheetSpec::default()
                },
                variant: if is_fill { Variant::fill(weight) } else { Variant::sheet(weight) },
                overrides: if is_fill { Vec::new() } else { entry.overrides.clone() },
            }
        };
        let mut variants: Vec<VariantSpec> = sheets.iter().enumerate().map(variant).collect();
        *entry = variants.remove(0);
        Ok(variants)
    }

    fn take_after(&mut self, materials: &mut [MaterialSpec], terrains: &[Option<Terrain>]) {
        let path =
            |material: &MaterialSpec| material.main.sheet.files.first().map(|it| it.text.clone());
        let paths: Vec<_> = materials.iter().map(path).collect();
        let users = |at: usize, name: &str| -> Vec<usize> {
            let uses =
                |&other: &usize| terrains[other].as_ref().is_some_and(|it| it.name() == name);
            (0..paths.len()).filter(|&other| paths[other] == paths[at]).filter(uses).collect()
        };
        let drawn = || {
            (0..paths.len())
                .filter_map(|at| Some((at, terrains[at].as_ref()?, paths[at].as_ref()?)))
        };
        for (at, terrain, path) in drawn() {
            let (name, sharing) = (&materials[at].name.text, users(at, terrain.name()));
            let is_named_after_file = name
                .strip_prefix(stem(path))
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('-'));
            if sharing.len() > 1 {
                say_once(&mut self.remarks.warnings, loose::shared_sheet(sharing.len(), path));
            } else if is_named_after_file
                && materials.iter().all(|it| it.name.text != terrain.name())
            {
                materials[at].name = Text::from(terrain.name());
            }
        }
        for (at, terrain, _) in drawn() {
            let below = terrain.over().and_then(|name| users(at, name).first().copied());
            materials[at].over = below.map(|below| materials[below].name.clone());
        }
    }
}

fn say_once(messages: &mut Messages, message: Message) {
    if !messages.values().contains(&message) {
        messages.push(message);
    }
}

fn summary(terrain: &Terrain, sheets: &[TerrainSheet]) -> String {
    let mut text = format!("the terrain {:?} ", terrain.name());
    text += &match terrain.matching() {
        Some(matching) => format!("has {} shapes ({matching})", terrain.shape_count()),
        None => "has no borders".to_owned(),
    };
    for (count, what) in [(sheets.len(), "variants"), (sheets[0].source().frames().len(), "frames")]
    {
        if count > 1 {
            text += &format!(", in {count} {what}");
        }
    }
    text
}
