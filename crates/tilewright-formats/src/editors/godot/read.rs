//! From a Godot 4 scene to layers of materials.

use std::collections::HashMap;

use tilewright::{GridKind, Rect};

use super::{
    DECALS,
    cells::{Cell, tile_numbers},
    project::Project,
    scene::{Layer, Scene},
    tile_set::TileSet,
};
use crate::{
    Error, MapLayer, Symbol,
    cells::{canvas, resolver::Resolver, rows},
    editors::Reading,
    error::list,
};

/// A layer's cells, each with its material.
struct Plane {
    name: String,
    /// The name of the map's layer, if this may be one of its planes in an export.
    owner: Option<String>,
    grid: GridKind,
    /// The size of a cell, and the pixels by which cells that are not squares are moved.
    offset: Option<((u32, u32), (i32, i32))>,
    cells: Vec<(i32, i32, u8)>,
}

pub(super) fn read(reading: Reading<'_, '_>) -> Result<Vec<MapLayer>, Error> {
    let Reading { text, layer: chosen, referenced, resolver, .. } = reading;
    let project = &mut Project::new(referenced.name, referenced.files);
    let mut scene = Scene::read(project, text, referenced.name)?;
    scene.notes.drain(..).for_each(|note| resolver.note(note));
    if let Some(note) = scene.keep_shown(chosen)? {
        resolver.note(note);
    }

    scene.layers.sort_by_key(|layer| layer.look.z_index);
    let layers = scene
        .layers
        .iter()
        .filter(|layer| layer.look.role.as_deref() != Some(DECALS) && !layer.is_added());
    let planes = layers.map(|layer| plane(&scene, layer, resolver));
    let mut planes = planes.collect::<Result<Vec<_>, _>>()?;
    planes.retain(|plane| !plane.cells.is_empty());
    let Some(grid_kind) = planes.first().map(|plane| plane.grid) else {
        return Err(Error::unsupported(
            "no layer of the scene has any cells",
            "paint some in Godot",
        ));
    };
    let others = Vec::from_iter(planes.extract_if(.., |plane| plane.grid != grid_kind));
    if !others.is_empty() {
        let names = list(others.iter().map(|plane| &*plane.name));
        resolver.note(format!("layers on another grid are left out: {names}"));
    }
    let cells = planes.iter().flat_map(|plane| &plane.cells);
    let bounds = canvas::bounds(cells.map(|&(x, y, _)| Rect::new(x, y, 1, 1)))?;
    let stacks = || planes.chunk_by(|a, b| a.owner.is_some() && a.owner == b.owner);
    canvas::check_total(bounds, stacks().count())?;
    let layer = |stack: &[Plane]| {
        let width = bounds.width as usize;
        let mut grid = rows::empty_grid(width, bounds.height as usize)?;
        for &(x, y, material) in stack.iter().flat_map(|plane| &plane.cells).filter(|it| it.2 != 0)
        {
            let (x, y) = (x.abs_diff(bounds.x) as usize, y.abs_diff(bounds.y) as usize);
            grid.as_mut_slice()[y * width + x] = material;
        }
        let name = stack[0].owner.as_ref().filter(|_| stack.len() > 1).unwrap_or(&stack[0].name);
        let layer = MapLayer::new(name, grid, (bounds.x, bounds.y));
        let layer = MapLayer { grid_kind: Some(grid_kind), ..layer };
        Ok(stack[0].offset.into_iter().fold(layer, |it, (cell, by)| it.styled(cell, by, 1.0)))
    };
    stacks().map(layer).collect()
}

impl Scene {
    /// Keeps the layers under `chosen`, or else all. Hidden ones are left out, with a note, unless
    /// they are all there is.
    pub(super) fn keep_shown(&mut self, chosen: Option<&str>) -> Result<Option<String>, Error> {
        if self.layers.is_empty() {
            let cause = "the scene has no TileMapLayer node";
            return Err(Error::unsupported(cause, "give the scene that holds the level"));
        }
        chosen.map(|name| self.keep_only(name)).transpose()?;
        self.layers.retain(|layer| layer.stored.is_some());
        let hidden = self.layers.iter().filter(|layer| !layer.is_shown(chosen));
        let hidden: Vec<String> = hidden.map(|layer| self.short_name(layer)).collect();
        if hidden.is_empty() || hidden.len() == self.layers.len() {
            return Ok(None);
        }
        self.layers.retain(|layer| layer.is_shown(chosen));
        Ok(Some(format!("hidden layers are left out: {}", list(hidden.iter().map(String::as_str)))))
    }
}

fn plane(scene: &Scene, layer: &Layer, resolver: &mut Resolver<'_>) -> Result<Plane, Error> {
    let (name, mut cells) = (scene.short_name(layer), layer.cells());
    let Some(set) = layer.tile_set()? else {
        // As Godot draws nothing for it.
        resolver.note(format!("layer {name:?} has no tile set, so it is left out"));
        return Ok(Plane {
            name,
            owner: None,
            grid: GridKind::Square,
            offset: None,
            cells: Vec::new(),
        });
    };
    cells.retain(|cell| !set.tiles.get(&cell.tile).is_some_and(|tile| tile.is_fringe));
    let (look, size) = (&layer.look, [set.cell.0, set.cell.1].map(|side| f64::from(side.max(1))));
    let position = [0, 1].map(|it| look.position[it] / look.scale[it]);
    let (is_square, lift) = (set.lattice.is_square(), set.dual_lift());
    let is_dual = (0..2).all(|it| (position[it] + lift[it]) % size[it] == 0.0)
        && cells.iter().all(|cell| set.holds_south_east(cell.tile).is_some());
    if is_dual {
        // An export's last vertices show what lies beyond its map.
        let bounds = layer.plane.as_ref().and_then(|plane| plane.bounds);
        let is_on_map = |it: &Cell| bounds.is_none_or(|map| map.contains(it.x.into(), it.y.into()));
        cells.retain(|cell| set.holds_south_east(cell.tile) == Some(true) && is_on_map(cell));
    } else if is_square && (0..2).any(|it| position[it] % size[it] != 0.0) {
        resolver.note("layer positions are cut to whole cells");
    }
    if look.is_turned {
        resolver.note("the rotation of layers is ignored");
    }
    let position = [0, 1].map(|it| position[it] + if is_dual { lift[it] } else { 0.0 });
    let [left, top] = [0, 1].map(|it| (position[it] / size[it]).clamp(-1e9, 1e9) as i32);
    let (left, top) = if is_square { (left, top) } else { (0, 0) };
    let offset = (!is_square).then(|| (set.cell, position.map(|it| it.round() as i32).into()));

    let mut known = HashMap::new();
    let place = |Cell { x, y, tile, .. }| {
        let material = match known.get(&tile) {
            Some(&material) => material,
            None => {
                let [source, column, row, _] = tile_numbers(tile);
                let unmarked = || Symbol::parse(&format!("{source}:{column}:{row}"));
                let material =
                    resolver.material(&set.name_of(tile).map_or_else(unmarked, Symbol::parse));
                material
                    .map_err(|error| layer.locate(error.within(format_args!("cell {x},{y}"))))?
            }
        };
        known.insert(tile, material);
        let (x, y) = set.lattice.to_ours((left + i32::from(x), top + i32::from(y)));
        Ok((x, y, material))
    };
    let cells = cells.into_iter().map(place).collect::<Result<_, Error>>()?;
    Ok(Plane { owner: owner(&name, set), name, grid: set.lattice.grid, offset, cells })
}

/// An export names each plane after its layer and then its materials: `ground grass, sand`.
fn owner(name: &str, set: &TileSet) -> Option<String> {
    let is_material = |word: &str| {
        let mut materials = set.tiles.values().filter_map(|tile| tile.material.as_deref());
        materials.any(|material| material == word)
    };
    let first = name.split(", ").next()?;
    let (space, _) = first.match_indices(' ').find(|&(at, _)| is_material(&first[at + 1..]))?;
    Some(first[..space].to_owned())
}
