//! From what is painted to our tiles, for the editors whose levels hold tiles and nothing else.

use std::collections::{BTreeSet, HashMap};

use tilewright::{Grid, GridKind, Map, advice::Message};

use super::{OurArt, Redrawn, Shelf, Sketch};
use crate::{
    Error, Symbol,
    editors::updating::Updating,
    error::list,
    export::{Atlas, Exporter, Places, Scene},
    path_beside,
};

/// What an editor does to bring our art into one of its files.
#[derive(Clone, Copy)]
pub(crate) struct Bringer {
    pub(crate) survey: fn(&mut Updating<'_>) -> Result<Needs, Error>,
    pub(crate) bring: fn(&OurArt<'_>, &mut Updating<'_>) -> Result<(), Error>,
}

/// What art must be like to draw a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Needs {
    /// The grid that it is on, if it has any layer.
    pub grid: Option<GridKind>,
    /// The terrains that are painted in it, and those that art was brought for beside it.
    pub terrains: BTreeSet<String>,
}

/// The levels as they are to be.
pub(crate) struct Redrawing<'r, 's, 'a> {
    pub(crate) atlas: &'r Atlas<'a>,
    /// For each sketch that has layers, in order, its scene and what becomes of each layer.
    pub(crate) levels: Vec<(&'r Scene<'s, 'a>, Vec<Redrawn>)>,
    /// The text of our tile set, or `None` if the tiles are those of the levels' export.
    pub(crate) tile_set: Option<String>,
}

impl<'a> OurArt<'a> {
    /// The material for a tile of these terrains, the most exact name first.
    pub(crate) fn claim_of(&self, names: &[String], is_ours: bool) -> u8 {
        let own = names.last().filter(|_| is_ours).and_then(|name| self.materials().id(name));
        let spellings = names.iter().flat_map(|name| [name.clone(), name.to_lowercase()]);
        own.unwrap_or_else(|| self.material(spellings.map(|name| Symbol::parse(&name))))
    }

    pub(crate) fn check_fit(&self, grid: GridKind, cell: (u32, u32)) -> Result<(), Error> {
        let (own_grid, own) = (self.materials().grid(), self.exporter.art.cell_size());
        let (cause, help) = if grid != own_grid {
            (format!("its grid is {grid}, but the art's is {own_grid}"), "use art for that grid")
        } else if cell != own {
            let ((a, b), (c, d)) = (cell, own);
            (format!("its cells are {a}x{b}, but the art's are {c}x{d}"), "use art of that size")
        } else {
            return Ok(());
        };
        Err(Error::unsupported(cause, help))
    }

    /// Says why nothing is drawn in a level that has these terrains.
    pub(crate) fn hint(&self, terrains: &BTreeSet<String>, tile_set: &str) -> Message {
        if terrains.is_empty() {
            let help = format!("paint with the tiles of {tile_set}, and update again");
            return Message::new("nothing is painted with a terrain yet").or(help);
        }
        let names = list(terrains.iter().map(String::as_str));
        Message::new(format!("the art names none of its terrains, {names}"))
            .or("give a sheet or a material one of those names")
    }

    /// Has the shelf stocked, unless the levels' export has every tile, and hands them to `write`.
    pub(crate) fn redraw(
        &self,
        shelf: &Shelf,
        sketches: &[&Sketch],
        updating: &mut Updating<'_>,
        write: &mut dyn FnMut(Redrawing<'_, '_, '_>, &mut Updating<'_>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let sketches = Vec::from_iter(sketches.iter().filter(|it| !it.layers.is_empty()));
        for sketch in &sketches {
            self.warn_of_missing_layers(
                &Vec::from_iter(sketch.layers.iter().map(|it| &*it.name)),
                updating,
            );
        }
        let maps = sketches.iter().map(|it| it.maps(self)).collect::<Result<Vec<_>, _>>()?;
        let names = Vec::from_iter((0..maps.len()).map(|number| number.to_string()));
        let every_rule = self.with_every_rule()?;
        let mut exporter = self.exporter.clone().for_update(shelf.target).layer("", &every_rule);
        for ((name, sketch), (maps, _)) in names.iter().zip(&sketches).zip(&maps) {
            let layers = sketch.layers.iter().zip(maps);
            exporter =
                layers.fold(exporter.map(name), |it, (layer, map)| it.layer(&layer.name, map));
        }
        let redrawn = |scenes: &[Scene<'_, '_>]| {
            let levels = scenes[1..].iter().zip(&sketches).zip(&maps);
            Vec::from_iter(levels.map(|((scene, sketch), &(_, corner))| {
                let layers = scene.layers.iter().zip(&sketch.layers);
                Vec::from_iter(layers.map(|(it, painted)| Redrawn::new(scene, it, painted, corner)))
            }))
        };

        if let Some((places, atlas)) = exported_atlas(shelf, &exporter, updating) {
            let is_written = exporter.with_scenes(&atlas, |scenes| {
                let mut levels = redrawn(scenes);
                let is_enough = is_enough(&places, &scenes[1..], &mut levels);
                let levels = scenes[1..].iter().zip(levels).collect();
                let redrawing = Redrawing { atlas: &atlas, levels, tile_set: None };
                is_enough.then(|| write(redrawing, updating)).transpose()
            })?;
            if is_written.is_some() {
                return Ok(());
            }
        }

        let record = shelf.record(updating)?;
        if let Some(tile_set) =
            shelf.exported.as_ref().filter(|_| record.places.tile_size().is_none())
            && shelf.exported_places(updating.files).is_some()
        {
            let cause = format!(
                "this is not the art that {tile_set} was exported with, so its cells take new tiles, which lack any edits to those"
            );
            let help = "to keep the export's tiles, restore the level and export again first";
            updating.warn(Message::new(cause).or(help).about(updating.name));
        }
        if let Some((width, height)) =
            record.places.tile_size().filter(|&size| size != self.exporter.art.tile_size())
        {
            let cause = format!("{} holds tiles of {width}x{height} pixels", shelf.folder);
            return Err(Error::unsupported(cause, "use art of that size, or another folder"));
        }
        let mut earlier = |name: &str| updating.files.read(&shelf.path(name));
        let atlas = exporter.atlas(&record.places, &mut earlier)?;
        let export = exporter.tile_set_files(&atlas)?;
        let tile_set = Some(shelf.stock(&export, &record, updating)?);
        exporter.with_scenes(&atlas, |scenes| {
            let levels = scenes[1..].iter().zip(redrawn(scenes)).collect();
            write(Redrawing { atlas: &atlas, levels, tile_set }, updating)
        })
    }

    /// An empty map that gives the atlas the props of all layers, so that it is the same whichever
    /// level is updated.
    fn with_every_rule(&self) -> Result<Map, Error> {
        let maps = Grid::from_vec(vec![0], 1, 1).and_then(|it| self.maps(vec![("", it)], (0, 0)));
        Ok(maps.map_err(|error| Error::unsupported(error, "change the rules"))?.remove(0))
    }
}

/// The atlas on the places of the levels' export, if that was made of this very art.
fn exported_atlas<'a>(
    shelf: &Shelf,
    exporter: &Exporter<'a>,
    updating: &mut Updating<'_>,
) -> Option<(Places, Atlas<'a>)> {
    let (places, tile_set) = shelf.exported_places(updating.files).zip(shelf.exported.as_ref())?;
    let mut folder = |name: &str| updating.files.read(&path_beside(tile_set, name));
    let atlas = exporter.clone().padded_as(&places).atlas(&places, &mut folder).ok()?;
    atlas.is_shown_by(&places, exporter, &mut folder).then_some((places, atlas))
}

/// Whether an export with these places can show the levels, whose tiles then become its own.
fn is_enough(places: &Places, scenes: &[Scene<'_, '_>], levels: &mut [Vec<Redrawn>]) -> bool {
    let mut known = HashMap::new();
    scenes.iter().zip(levels).all(|(scene, layers)| {
        let mut among = |tile| {
            *known.entry(tile).or_insert_with(|| scene.atlas.among(places, scene.exporter, tile))
        };
        scene.layers.iter().zip(layers).all(|(layer, redrawn)| {
            // An export's tiles have marks, by which a plain update would undo all but one plane.
            let is_plain = redrawn.added.is_empty()
                && layer.planes.iter().all(|plane| !plane.is_beyond_marks(scene.materials));
            let mut pieces = layer.decals.iter().flat_map(|decals| &decals.pieces);
            (redrawn.top.is_empty() || is_plain)
                && pieces.all(|piece| among((piece.terrain, piece.slot)).is_some())
                && redrawn.tiles_mut().all(|tile| among(*tile).map(|it| *tile = it).is_some())
        })
    })
}
