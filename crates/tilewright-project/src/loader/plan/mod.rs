//! Settles which map, value and sheet goes with which material.

mod finish;
mod loose;
mod project;

use std::collections::BTreeMap;

use tilewright::{
    Edges, Grid, GridKind, LayerStyle,
    advice::{Message, Phrase, Setting},
};
use tilewright_art::SheetOptions;
use tilewright_formats::{
    Files, Legend, MapFile, MapKind, MapReader, Symbol, terrains::is_tile_set,
};

use super::Loader;
use crate::{
    Error, demo,
    level::Remarks,
    open::read,
    spec::{LayerSpec, Spec},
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
}
