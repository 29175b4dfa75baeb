//! A scene's tile layers as the engine draws them.

use std::collections::HashMap;

use tilewright::advice::Message;

use super::{
    cells::Cell,
    project::Project,
    scene::{Layer, Scene, tinted},
    terrains::Drawer,
    tile_set::TileSet,
};
use crate::{
    Error,
    editors::own_art::{Drawing, Stamp},
    editors::terrains::Piece,
    error::quote,
};

/// The engine draws a layer in squares of this many cells a side, each row from the right.
const QUADRANT: i16 = 16;

/// A piece, and the pixel of its top left.
struct Placed {
    /// A place in the scene's layers.
    layer: usize,
    z_index: i32,
    at: (i64, i64),
    piece: Piece,
}

pub(super) fn draw(drawing: Drawing<'_>) -> Result<(), Error> {
    let Drawing { text, layer: chosen, frame, referenced, canvas, .. } = drawing;
    let project = &mut Project::new(referenced.name, referenced.files);
    let mut scene = Scene::read(project, text, referenced.name)?;
    let hidden = scene.keep_shown(chosen)?;
    scene.notes.drain(..).chain(hidden).for_each(|note| canvas.notes.push(note));

    if scene.layers.iter().any(|layer| layer.look.is_turned || layer.look.scale != [1.0; 2]) {
        canvas.notes.push("layers are drawn without their scale and rotation");
    }

    let (mut placed, mut bounds, mut cell) = (Vec::new(), None::<[i64; 4]>, None);
    for (number, layer) in scene.layers.iter().enumerate() {
        let Some(set) = layer.tile_set()? else { continue };

        let (mut drawer, mut known, mut lost) = (Drawer::new(set), HashMap::new(), 0);
        for one in in_drawing_order(layer, set) {
            let draw = || drawer.drawing(project, one.tile, one.flip);
            let Some(drawing) = known.entry((one.tile, one.flip)).or_insert_with(draw) else {
                lost += 1;
                continue;
            };
            let piece = &drawing.frames[frame % drawing.frames.len()].pieces[0];
            let (x, y) = corner(layer, set, one);
            let at = (x + i64::from(piece.at.0), y + i64::from(piece.at.1));
            let (width, height) = piece.flip.size((piece.area.width, piece.area.height));
            for ((x, y), (width, height)) in [((x, y), set.cell), (at, (width, height))] {
                let own = [x, y, x + i64::from(width), y + i64::from(height)];
                let [left, top, right, bottom] = bounds.unwrap_or(own);
                bounds = Some([
                    left.min(own[0]),
                    top.min(own[1]),
                    right.max(own[2]),
                    bottom.max(own[3]),
                ]);
            }
            cell.get_or_insert(set.cell);
            let z_index = layer.look.z_index.saturating_add(set.tiles[&one.tile].z_index);
            let piece = Piece { tint: tinted(piece.tint, layer.look.tint), ..piece.clone() };
            placed.push(Placed { layer: number, z_index, at, piece });
        }
        if lost > 0 {
            let cause =
                format!("cells that hold scenes, or tiles with no picture, are left out: {lost}");
            let about = format!("layer {}", quote(&scene.short_name(layer)));
            canvas.warnings.push(Message::new(cause).about(about));
        }
    }

    canvas.start(bounds.unwrap_or_default(), cell.unwrap_or((1, 1)))?;
    placed.sort_by_key(|it| it.z_index);
    let names = Vec::from_iter(scene.layers.iter().map(|layer| scene.short_name(layer)));
    for Placed { layer, at, piece: Piece { picture, area, flip, tint, .. }, .. } in placed {
        canvas.enter_layer(&names[layer]);
        let picture = canvas.picture(project.files, &picture.path, None)?;
        canvas.stamp(Stamp { picture, source: area, flip, tint }, at)?;
    }
    Ok(())
}

fn in_drawing_order(layer: &Layer, set: &TileSet) -> Vec<Cell> {
    let mut cells = layer.cells();
    let side = if layer.look.is_y_sorted { 1 } else { QUADRANT };
    cells.sort_by_key(|it| {
        let [x, y] = [it.x, it.y].map(|at| at.div_euclid(side).into());
        let (across, down) = set.lattice.steps((x, y));
        (down, if layer.look.is_y_sorted { 0 } else { -across }, it.x, it.y)
    });
    cells
}

/// The pixel at the top left of a cell's box.
fn corner(layer: &Layer, set: &TileSet, cell: Cell) -> (i64, i64) {
    let corner = set.corner((cell.x.into(), cell.y.into()));
    let along = |axis: usize| {
        let start = (layer.look.position[axis] / layer.look.scale[axis]).round() as i32;
        // A half goes up and left, as the pixel whose centre lies on a tile's edge is drawn.
        i64::from(start) + (corner[axis] - 0.5).ceil() as i64
    };
    (along(0), along(1))
}
