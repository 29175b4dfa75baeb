//! Fill tiles put into a scene's `TileMapLayer` nodes, and cells emptied.

use super::{
    DECALS, IGNORE,
    cells::Cell,
    project::Project,
    scene::{Layer, Scene},
};
use crate::{
    Error,
    editors::{
        painting::{Found, Painter, Stroke, Survey, plain_brush, share_room},
        updating::{Original, Updating},
    },
    marks::mend::Brushes,
};

pub(super) const PAINTER: Painter = Painter { survey, paint, mends_each_layer: true };

fn read(updating: &mut Updating<'_>) -> Result<(Original, Scene), Error> {
    let original = updating.open(updating.name)?;
    let path = &original.path;
    let scene = Scene::read(&mut Project::new(path, updating.files), &original.text, path)?;
    Ok((original, scene))
}

/// Whether it shows, and its cells are this file's to change.
fn is_open(layer: &Layer, path: &str) -> bool {
    layer.stored.as_ref().is_some_and(|stored| *stored.file == *path)
        && layer.is_shown(None)
        && !layer.is_tiled_by_script
        && !matches!(layer.look.role.as_deref(), Some(IGNORE | DECALS))
}

fn survey(updating: &mut Updating<'_>, _: usize) -> Result<Survey, Error> {
    let ((original, scene), mut survey) = (read(updating)?, Survey::default());
    let mut layers = Vec::from_iter(scene.layers.iter().enumerate());
    layers.sort_by_key(|(_, layer)| layer.look.z_index);
    for (index, layer) in layers.into_iter().filter(|(_, it)| is_open(it, &original.path)) {
        let Some(set) = layer.square_tile_set()? else { continue };
        let (brushes, cells) = (Brushes::new(&set.terrain_sets), layer.cells());
        let is_on_grid = survey.layers.is_empty() || set.cell == survey.cell;
        if !is_on_grid || !cells.iter().any(|cell| brushes.is_marked(cell.tile)) {
            continue;
        }
        let [x, y] = [0, 1].map(|axis| layer.look.position[axis] / layer.look.scale[axis]);
        let mut found = Found::new(scene.short_name(layer), index, (x, y), set.cell);
        (survey.cell, found.brushes) = (set.cell, brushes.names().map(plain_brush).collect());
        let cells = cells.iter().map(|it| ((it.x.into(), it.y.into()), brushes.of(it.tile)));
        survey.layers.push((found, cells.collect()));
    }
    share_room(&mut survey.layers)?;
    Ok(survey)
}

fn paint(updating: &mut Updating<'_>, _: usize, strokes: &[Stroke<'_>]) -> Result<(), Error> {
    let ((original, scene), mut splices) = (read(updating)?, Vec::new());
    for (found, dabs) in strokes {
        let layer = &scene.layers[found.index];
        let Some((set, stored)) = layer.tile_set()?.zip(layer.stored.as_deref()) else { continue };
        let brushes = Brushes::new(&set.terrain_sets);
        let changes = dabs.iter().filter_map(|&(cell, brush)| {
            let (x, y) = (cell.0.try_into().ok()?, cell.1.try_into().ok()?);
            let fill = brush.map(|brush| brushes.fill(brush, cell));
            Some(fill.map_or(Cell::erased(x, y), |(tile, flip)| Cell { x, y, tile, flip }))
        });
        splices.push((stored.span.clone(), stored.painted(changes)));
    }
    // A scene that holds an instance of itself has each layer twice.
    splices.sort_by_key(|(span, _)| span.start);
    splices.dedup_by_key(|(span, _)| span.start);
    updating.save(&original, splices);
    Ok(())
}
