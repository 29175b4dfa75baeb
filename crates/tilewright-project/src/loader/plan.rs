//! Settles which map, value and sheet goes with which material.

use std::collections::BTreeMap;

use tilewright::{
    Edges, Grid, GridKind, LayerStyle, Map, Material, Materials,
    advice::{Message, Messages, Phrase, Setting},
};
use tilewright_art::SheetOptions;
use tilewright_formats::{
    Files, Legend, MapFile, MapKind, MapReader, Symbol, names, terrains::is_tile_set,
};

use super::{Loader, summary::legend_line};
use crate::{
    Error, Layer, Level,
    decor::Decor,
    demo,
    error::suggest,
    level::{Remarks, padded},
    loose::{self, LooseSheet},
    open::file_name,
    open::{read, stem},
    spec::{LayerSpec, LevelSpec, MaterialSpec, Spec},
    tile_sets::{TileSets, no_terrains},
};

/// What is known before any art is opened.
#[derive(Default)]
pub(super) struct Plan {
    pub(super) spec: Spec,
    pub(super) grid: GridKind,
    /// Each editor's file that is not square, and its grid.
    own_grids: Vec<(String, GridKind)>,
    layers: Vec<ReadLayer>,
    /// The symbols met in the maps, for each cell value.
    found: BTreeMap<u8, Vec<Symbol>>,
    pub(super) remarks: Remarks,
    /// Those of every level, where levels have layers of their own.
    pub(super) layer_names: Vec<String>,
}

#[derive(Default)]
struct ReadLayer {
    name: String,
    label: String,
    style: LayerStyle,
    /// What the pixels of the style are measured against.
    tile_size: Option<(u32, u32)>,
    grid: Grid,
    origin: (i32, i32),
    neighbours: Vec<(i32, i32, u8)>,
    edges: Option<Edges>,
    file: Option<(String, MapKind)>,
    entry: Option<usize>,
}

impl Plan {
    fn add(&mut self, spec: &LayerSpec, entry: Option<usize>, map: MapFile) {
        for (id, symbol) in (0..=u8::MAX)
            .flat_map(|id| map.symbols(id).iter().take(8).map(move |symbol| (id, symbol)))
        {
            let found = self.found.entry(id).or_default();
            if !found.contains(symbol) {
                found.push(symbol.clone());
            }
        }
        self.remarks.notes.extend(map.note_messages().iter().cloned());
        self.remarks.warnings.extend(map.warning_messages().iter().cloned());
        let own_grid = map.grid().filter(|&grid| grid != GridKind::Square);
        self.own_grids.extend(own_grid.map(|grid| (spec.map.text.clone(), grid)));
        let (kind, is_alone) = (map.kind(), map.layers().len() == 1);
        self.layers.extend(map.into_layers().into_iter().map(|layer| ReadLayer {
            name: spec.name.clone().filter(|_| is_alone).unwrap_or_else(|| layer.name().to_owned()),
            label: layer.label().to_owned(),
            style: layer.style(),
            tile_size: layer.tile_size(),
            origin: layer.origin(),
            neighbours: layer.neighbours().to_vec(),
            grid: layer.into_grid(),
            edges: spec.edges,
            file: Some((spec.map.text.clone(), kind)),
            entry,
        }));
    }

    /// Squares can be drawn on any grid, but an editor's diamonds and hexes only on their own.
    fn settle_grid(&mut self, given: Option<GridKind>) -> Result<(), Error> {
        let own = self.own_grids.first().map(|&(_, grid)| grid);
        self.grid = given.or(self.spec.grid).or(own).unwrap_or_default();
        let Some((path, own)) = self.own_grids.iter().find(|(_, own)| *own != self.grid) else {
            return Ok(());
        };
        let cause = Message::new(format!("its cells are {own}, but the grid is {}", self.grid));
        Err(Error::new(cause.or(Phrase::new("give {}", [Setting::Grid.to(own.name())])))
            .in_file(path))
    }

    fn renumber(&mut self, ids: &[u8; 256]) {
        if ids.is_sorted_by(|a, b| a < b) {
            return;
        }
        for ReadLayer { grid, neighbours, .. } in &mut self.layers {
            let cells =
                grid.as_mut_slice().iter_mut().chain(neighbours.iter_mut().map(|it| &mut it.2));
            cells.for_each(|cell| *cell = ids[usize::from(*cell)]);
        }
        let found = std::mem::take(&mut self.found).into_iter();
        self.found = found.map(|(id, symbols)| (ids[usize::from(id)], symbols)).collect();
    }

    /// Layers taken one by one from a Tiled map lie as they do in it, though a hidden one may start
    /// further left or up than the rest.
    fn align_layers(&mut self) -> Result<(), Error> {
        let origins = Vec::from_iter(self.layers.iter().map(|it| (it.file.clone(), it.origin)));
        for layer in
            self.layers.iter_mut().filter(|it| matches!(it.file, Some((_, MapKind::Tiled))))
        {
            let others = origins.iter().filter(|(file, _)| *file == layer.file);
            let origin = others.fold(layer.origin, |(x, y), (_, at)| (x.min(at.0), y.min(at.1)));
            let at = (layer.origin.0.abs_diff(origin.0), layer.origin.1.abs_diff(origin.1));
            let size =
                (at.0.saturating_add(layer.grid.width()), at.1.saturating_add(layer.grid.height()));
            (layer.grid, layer.origin) =
                (padded(std::mem::take(&mut layer.grid), at, size)?, origin);
        }
        Ok(())
    }

    /// Measures offsets in the pixels of art whose tiles have this size.
    pub(super) fn scale_offsets(&mut self, (width, height): (u32, u32)) {
        for ReadLayer { style, tile_size, .. } in &mut self.layers {
            let Some(from) = tile_size.replace((width, height)) else { continue };
            let scale = |pixels: i32, from: u32, to: u32| {
                (f64::from(pixels) * f64::from(to) / f64::from(from.max(1))).round() as i32
            };
            style.offset =
                (scale(style.offset.0, from.0, width), scale(style.offset.1, from.1, height));
        }
    }
}

impl Loader {
    /// Reads the project file and the maps, and settles which sheet draws what.
    pub(super) fn plan(&self, files: &mut dyn Files) -> Result<Plan, Error> {
        let mut plan = match &self.project {
            Some(path) => self.plan_project(Spec::load(path, files)?, files)?,
            None => self.plan_loose(files)?,
        };
        let grid = self.grid.or(self.sheet_options.get_grid());
        plan.settle_grid(grid)?;
        let tile = self.sheet_options.get_tile().or(plan.spec.tile);
        let mut is_terrain_used = false;
        let sized =
            tile.map_or_else(SheetOptions::default, |(x, y)| SheetOptions::default().tile(x, y));
        let sized = plan.spec.cell.into_iter().fold(sized, |sized, (x, y)| sized.cell(x, y));
        for material in &mut plan.spec.materials {
            material.solid |= self.solid;
            let sheet = &mut material.main.sheet;
            let is_loose = sheet.files.iter().all(|file| file.place.is_none());
            if !sheet.is_built_in && (is_loose || self.sheets.is_empty()) {
                sheet.options = self.sheet_options.clone().or(sheet.options.clone());
                if self.terrain.is_some() && sheet.files.iter().any(|it| is_tile_set(&it.text)) {
                    (sheet.terrain, is_terrain_used) =
                        (self.terrain.as_deref().map(Into::into), true);
                }
            }
            let usual = if sheet.is_built_in { demo::reading(plan.grid) } else { sized.clone() };
            sheet.options = sheet.options.clone().or(usual);
        }
        if self.terrain.is_some() && !is_terrain_used {
            return Err(no_terrains());
        }
        TileSets::new(files, &mut plan.remarks)
            .gather(&mut plan.spec.materials, self.project.is_none())?;
        for sheet in plan.spec.materials.iter().map(|material| &material.main.sheet) {
            let own = sheet.gathered.as_ref().and_then(|it| it.grid);
            plan.own_grids.extend(own.map(|own| (sheet.files[0].text.clone(), own)));
        }
        plan.settle_grid(grid)?;
        if self.project.is_none()
            && self.sheets.is_empty()
            && self.sheet_options != SheetOptions::default()
        {
            plan.remarks.warnings.push(
                Message::new(
                    self.sheet_options.phrase().then(" has no effect on the built-in art"),
                )
                .or(Phrase::new("add a {}", [Setting::Sheet])),
            );
        }
        Ok(plan)
    }

    fn plan_project(&self, mut spec: Spec, files: &mut dyn Files) -> Result<Plan, Error> {
        let listed = Vec::from_iter(spec.levels.iter().flat_map(LevelSpec::layers));
        let all = spec.layers.iter().filter(|_| !listed.is_empty()).chain(listed.iter().copied());
        let layer_names = all.map(|layer| layer.own_name().to_owned()).collect();
        if let Some(level) = self.listed_level.and_then(|at| spec.levels.get(at)) {
            spec.layers = level.layers().to_vec();
        }
        spec.layers.retain(|_| !self.skips_layers);
        // Those with no value go first, so that the others win over them.
        let (unnamed, named): (Vec<_>, Vec<_>) =
            self.sheets.iter().partition(|sheet| sheet.value.is_none());
        self.check_one_default()?;
        // The project's tile size is that of its own art.
        (spec.tile, spec.cell) =
            if unnamed.is_empty() { (spec.tile, spec.cell) } else { (None, None) };
        for sheet in unnamed.into_iter().chain(named) {
            for material in drawn_by(sheet, &mut spec.materials)? {
                (material.main.sheet, material.durations) = (sheet.spec(), None);
                material.main.overrides.clear();
                material.variants.clear();
            }
        }

        let numbered = || (1..=u8::MAX).zip(&spec.materials);
        let symbols = numbered().flat_map(|(id, spec)| {
            spec.symbols.iter().map(move |(symbol, _)| (symbol.clone(), id))
        });
        let names = numbered().map(|(id, spec)| (Symbol::parse(&spec.name.text), id));
        let legend = symbols
            .chain(names)
            .fold(Legend::project(), |legend, (symbol, id)| legend.claim(symbol, id));
        let mut plan = Plan { layer_names, ..Plan::default() };
        let legend = self.with_settings(legend.empty(spec.empty.clone()));
        let layers = self.map_layer().map_or_else(|| spec.layers.clone(), |layer| vec![layer]);
        for (at, layer) in layers.into_iter().enumerate() {
            let map = self.read_map(&layer, &legend, files)?;
            plan.add(&layer, self.map.is_none().then_some(at), map);
        }
        if self.map.is_some() {
            // One of the project's own maps, or an export of it, must tile as it does there.
            for ReadLayer { name, edges, .. } in &mut plan.layers {
                let is_namesake = |own: &&LayerSpec| {
                    own.name.as_ref() == Some(name) || stem(&own.map.text) == name
                };
                *edges = spec.layers.iter().find(is_namesake).and_then(|own| own.edges);
            }
            return Ok(Plan { spec, ..plan });
        }
        plan.align_layers()?;
        let labels = names::labels(plan.layers.iter().map(|layer| layer.name.as_str()));
        plan.layers
            .iter_mut()
            .zip(&labels)
            .for_each(|(layer, label)| layer.label.clone_from(label));
        if let Some(name) = &self.layer {
            plan.layers.retain(|layer| layer.name == *name || layer.label == *name);
            if plan.layers.is_empty() {
                let help = suggest(name, labels.iter().map(String::as_str));
                return Err(Error::new(format!("the project has no layer {name:?}; {help}")));
            }
        }
        Ok(Plan { spec, ..plan })
    }

    fn plan_loose(&self, files: &mut dyn Files) -> Result<Plan, Error> {
        let claimed = self.sheets.iter().filter_map(|sheet| sheet.value.as_deref());
        let mut values: Vec<Vec<Symbol>> = Vec::new();
        for symbol in claimed.map(Symbol::parse) {
            if values.iter().any(|symbols| symbols[0] == symbol) {
                return Err(Error::new(format!(
                    "the value `{symbol}` is given two sheets; leave one out"
                )));
            }
            values.push(vec![symbol]);
        }

        let mut plan = Plan::default();
        match self.map_layer() {
            None => values.resize(self.sheets.len(), Vec::new()),
            Some(_) if self.merge && self.sheets.len() > 1 => {
                let settings = [Setting::Merge, Setting::Sheet];
                let cause = Phrase::new("{} makes one material, so it takes one {}", settings);
                return Err(Error::new(Message::new(cause)));
            }
            Some(layer) => {
                self.check_one_default()?;
                let claims = (1..=u8::MAX).zip(&values);
                let legend = claims.fold(Legend::guess(), |legend, (id, symbols)| {
                    legend.claim(symbols[0].clone(), id)
                });
                let map = self.read_map(&layer, &self.with_settings(legend), files)?;
                for (_, symbols) in (1..=u8::MAX)
                    .zip(&values)
                    .filter(|&(id, _)| map.symbols(id).is_empty() && self.shared_values.is_none())
                {
                    plan.remarks.warnings.push(format!(
                        "{} has no value `{}`, so its sheet is not used",
                        layer.map.text, symbols[0]
                    ));
                }
                let ids =
                    self.add_values(&map, &mut values).map_err(|it| it.in_file(&layer.map.text))?;
                values.resize(values.len().max(1), Vec::new());
                plan.add(&layer, None, map);
                plan.renumber(&ids);
            }
        }
        plan.spec.materials = loose::materials(&values, &self.sheets, &mut plan.remarks)?;
        Ok(plan)
    }

    /// The map or else the project, with the part that was chosen. It is stored in manifests, so an
    /// absolute path, which is one machine's alone, gives only its last part.
    fn source(&self) -> String {
        let path = self.map.as_deref().or(self.project.as_deref()).unwrap_or_default();
        let path = if std::path::Path::new(path).has_root() { file_name(path) } else { path };
        let path = path.replace('\\', "/");
        let parts = self.level.iter().chain(&self.layer).map(|part| format!(" ({part})"));
        path.trim_start_matches("./").to_owned() + &String::from_iter(parts)
    }

    /// Adds a map's values to those that sheets claim and other maps have. Gives the material that
    /// each of the map's own numbers becomes.
    fn add_values(&self, map: &MapFile, values: &mut Vec<Vec<Symbol>>) -> Result<[u8; 256], Error> {
        let (claimed, mut ids) = (values.len(), std::array::from_fn(|id| id as u8));
        if let Some(shared) = self.shared_values.as_ref().filter(|shared| !shared.is_empty()) {
            values.clone_from(shared);
        }
        for (id, symbols) in map.values() {
            let at = match usize::from(id) {
                id if self.merge || id <= claimed => id - 1,
                _ => values
                    .iter()
                    .position(|known| known.contains(&symbols[0]))
                    .unwrap_or(values.len()),
            };
            values.resize(values.len().max(at + 1), Vec::new());
            if self.shared_values.is_none() {
                values[at].clear();
            }
            let new = Vec::from_iter(symbols.iter().filter(|it| !values[at].contains(it)).cloned());
            values[at].extend(new);
            ids[usize::from(id)] = u8::try_from(at + 1).map_err(|_| {
                let merge = Phrase::new("make them one material with {}", [Setting::Merge]);
                Error::new(Message::new("the maps have over 255 values between them").or(merge))
            })?;
        }
        Ok(ids)
    }

    pub(super) fn check_one_default(&self) -> Result<(), Error> {
        let mut defaults = self.sheets.iter().filter(|sheet| sheet.value.is_none());
        let Some(second) = defaults.nth(1) else { return Ok(()) };
        let message = Message::new("only one sheet can draw all the other values")
            .or(Phrase::new("say what this one draws, as {}", [Setting::Sheet.to("VALUE")]));
        Err(Error::new(message).in_file(&second.path))
    }

    fn with_settings(&self, legend: Legend) -> Legend {
        let legend = legend.empty(self.empty.clone());
        if self.merge { legend.merge() } else { legend }
    }

    fn map_layer(&self) -> Option<LayerSpec> {
        Some(LayerSpec {
            map: self.map.as_deref()?.into(),
            layer: self.layer.clone(),
            ..LayerSpec::default()
        })
    }

    fn read_map(
        &self,
        spec: &LayerSpec,
        legend: &Legend,
        files: &mut dyn Files,
    ) -> Result<MapFile, Error> {
        let takes_level =
            self.map.is_some() || MapKind::from_name(&spec.map.text) == Some(MapKind::Ldtk);
        let level = self.level.iter().filter(|_| takes_level).chain(&spec.level).next();
        let reader = level.into_iter().fold(MapReader::new(legend.clone()), MapReader::level);
        let reader = spec.layer.iter().fold(reader, MapReader::layer);
        Ok(reader.read(&spec.map.text, spec.map.open(files, read)?, files)?)
    }

    /// Makes the level, now that the materials are known in full.
    pub(super) fn finish(&self, plan: Plan, materials: Vec<Material>) -> Result<Level, Error> {
        let Plan { spec, grid: kind, mut layers, found, mut remarks, .. } = plan;
        let materials =
            Materials::on_grid(kind, materials).map_err(|error| blame(error, &spec.materials))?;
        let mut notes = Messages::default();
        if !layers.is_empty() {
            notes.push(legend_line(&found, &materials));
        } else if self.sample_map {
            let grid = demo::sample_map(kind, materials.count())?;
            layers.push(ReadLayer { name: "sample".into(), grid, ..ReadLayer::default() });
            notes.push("there is no map, so this is a sample of every shape");
        }
        notes.extend(remarks.notes.values().iter().cloned());
        remarks.notes = notes;

        let largest = |side: fn(&Grid) -> u32| {
            layers.iter().map(|layer| side(&layer.grid)).max().unwrap_or(0)
        };
        let (width, height) = (largest(Grid::width), largest(Grid::height));
        let seed = self.seed.unwrap_or(spec.seed);
        let layer =
            |ReadLayer {
                 name, label, style, grid, origin, neighbours, edges, file, entry, ..
             }| {
                if (grid.width(), grid.height()) != (width, height) {
                    remarks.notes.push(format!(
                        "layer {name:?} is padded with empty cells to {width}x{height}"
                    ));
                }
                let edges = self.edges.or(edges).unwrap_or(spec.edges);
                kind.check_edges(edges, (width, height))?;
                let map = Map::new(padded(grid, (0, 0), (width, height))?, materials.clone())?
                    .with_neighbours(neighbours)?
                    .with_edges(edges)
                    .with_style(style)
                    .with_seed(seed)
                    .with_origin(origin.0, origin.1);
                Ok(Layer { name, label, map, file, entry })
            };
        let layers = layers.into_iter().map(layer).collect::<Result<_, Error>>()?;
        let symbols = spec
            .materials
            .into_iter()
            .map(|spec| spec.symbols.into_iter().map(|(symbol, _)| symbol).collect());
        let edges = self.edges.unwrap_or(spec.edges);
        Ok(Level {
            name: None,
            source: self.source(),
            materials,
            symbols: symbols.collect(),
            empty: spec.empty,
            layers,
            edges,
            seed,
            decor: Decor::default(),
            remarks,
        })
    }
}

/// The project's materials whose art a loose sheet replaces.
fn drawn_by<'a>(
    sheet: &LooseSheet,
    materials: &'a mut [MaterialSpec],
) -> Result<&'a mut [MaterialSpec], Error> {
    let Some(value) = &sheet.value else { return Ok(materials) };
    let symbol = Symbol::parse(value);
    let by_symbol =
        || materials.iter().position(|spec| spec.symbols.iter().any(|(other, _)| *other == symbol));
    match materials.iter().position(|spec| spec.name.text == *value).or_else(by_symbol) {
        Some(at) => Ok(&mut materials[at..=at]),
        None => {
            let help = suggest(value, materials.iter().map(|spec| spec.name.text.as_str()));
            Err(Error::new(format!("the project has no material or symbol {value:?}; {help}")))
        }
    }
}

/// Points at the material that the core refused.
fn blame(error: tilewright::Error, materials: &[MaterialSpec]) -> Error {
    let named = |name: &String| materials.iter().find(|spec| spec.name.text == *name);
    let culprit = match &error {
        tilewright::Error::OverCycle { names, .. } => {
            names.first().and_then(named).and_then(|spec| spec.over.as_ref())
        }
        tilewright::Error::BadMaterial { material, .. } => named(material).map(|spec| &spec.name),
        _ => None,
    };
    Error::new(error).at(culprit.and_then(|text| text.place.as_ref()))
}
