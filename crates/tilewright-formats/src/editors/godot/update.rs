//! Mending a scene's `TileMapLayer` nodes in place.

use tilewright::{Rect, advice::Message};

use super::{
    DECALS, FINITE, IGNORE,
    cells::{Cell, Stored},
    project::Project,
    scene::{Layer, Scene},
};
use crate::{
    Error,
    editors::updating::{Splice, Updating},
    error::quote,
    marks::mend::{MarkedLayer, Palette},
};

pub(super) fn update(updating: &mut Updating<'_>) -> Result<(), Error> {
    let original = updating.open(updating.name)?;
    let path = &original.path;
    let mut scene = Scene::read(&mut Project::new(path, updating.files), &original.text, path)?;
    scene.notes.drain(..).for_each(|note| updating.warn(Message::new(note).about(path)));
    let names: Vec<String> = scene.layers.iter().map(|layer| scene.short_name(layer)).collect();
    let paths: Vec<String> = scene.layers.iter().map(|layer| layer.path.join("/")).collect();
    updating.check_layer(paths.iter().map(String::as_str))?;

    let mut splices = Vec::new();
    for ((layer, name), full_name) in scene.layers.iter().zip(&names).zip(&paths) {
        let is_wanted = updating.is_chosen(full_name)
            && !matches!(layer.look.role.as_deref(), Some(IGNORE | DECALS))
            && !layer.is_added()
            && !updating.has_drawn(path, name);
        let Some(stored) = layer.stored.as_deref().filter(|_| is_wanted) else { continue };
        let about = format!("{path}, layer {}", quote(name));
        let has_terrains =
            layer.tile_set().is_ok_and(|set| set.is_some_and(|it| it.has_terrains()));
        if *stored.file != **path {
            // Cells written here would cut the layer off from the scene that it comes from.
            let hint =
                Message::new(format!("its cells lie in {}", stored.file)).or("update that file");
            has_terrains.then(|| updating.warn(hint.about(about)));
        } else if layer.is_tiled_by_script {
            updating.warn(
                Message::new("TileMapDual tiles it as the game runs, so it is left alone")
                    .about(about),
            );
        } else {
            if layer.tile_set()?.is_some_and(|set| set.has_hex_corners) {
                let warning = Message::new("hexes that match corners alone are left as they are");
                updating.warn(warning.or("have their terrain set match sides").about(about));
            }
            splices.extend(mend(updating, layer, stored, name)?);
        }
    }
    // A scene that holds an instance of itself has each layer twice.
    splices.sort_by_key(|(span, _)| span.start);
    splices.dedup_by_key(|(span, _)| span.start);
    updating.save(&original, splices);
    Ok(())
}

fn mend(
    updating: &mut Updating<'_>,
    layer: &Layer,
    stored: &Stored,
    name: &str,
) -> Result<Option<Splice>, Error> {
    let (Some(set), cells) = (layer.tile_set()?, stored.cells()) else { return Ok(None) };
    if cells.iter().any(|cell| set.is_brought(cell.tile)) {
        updating.warn_of_our_tiles(&stored.file, name);
    }
    if !set.has_terrains() {
        return Ok(None);
    }
    let extent = |axis: fn(&Cell) -> i16| {
        let (least, most) = (cells.iter().map(axis).min()?, cells.iter().map(axis).max()?);
        Some((i32::from(least), u32::from(most.abs_diff(least)) + 1))
    };
    let Some(((x, width), (y, height))) = extent(|it| it.x).zip(extent(|it| it.y)) else {
        return Ok(None);
    };
    let palette = Palette::new(&set.terrain_sets, set.lattice.grid);
    let bounds = Rect::new(x, y, width, height);
    let mut marked = match finite_map(layer).filter(|map| map.encloses(bounds)) {
        Some(map) => MarkedLayer::of_maps(&palette, set.lattice, map, &[map]),
        None => MarkedLayer::unbounded(&palette, set.lattice, bounds),
    };
    cells.iter().for_each(|it| marked.put((it.x.into(), it.y.into()), it.tile, it.flip));
    let mended = marked.mend(updating.mending);
    updating.report_mended(&stored.file, name, &mended);

    let changes = mended.changes.iter().filter_map(|&((x, y), tile, flip)| {
        Some(Cell { x: x.try_into().ok()?, y: y.try_into().ok()?, tile, flip })
    });
    Ok((!mended.changes.is_empty()).then(|| (stored.span.clone(), stored.with(changes))))
}

/// The map that an export made the layer from, if its tiles join what lies outside that.
fn finite_map(layer: &Layer) -> Option<Rect> {
    let (width, height) = layer.look.role.as_deref()?.strip_prefix(FINITE)?.split_once('x')?;
    let side = |side: &str| side.parse::<u16>().ok().map(u32::from);
    Some(Rect::new(0, 0, side(width)?, side(height)?))
}
