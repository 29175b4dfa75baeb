//! Maps that are too much for the engine.

use tilewright::{
    HexMask, Map, Terrain,
    advice::{Message, Phrase, Setting},
};

use crate::{
    Error, ErrorKind,
    export::{CellShape, Collision, Export, Scene},
};

/// Both versions store a cell's position in 16 signed bits.
const MAX_SIDE: u32 = 1 << 15;
/// Godot 4 drops any collision shapes beyond these, with an error for each.
const MAX_SHAPES: u64 = 1 << 18;
/// Godot 4 merges the shapes of a block of cells this wide, and cuts that into convex parts.
const BLOCK: i32 = 16;

pub(super) fn check_size(scene: &Scene<'_, '_>) -> Result<(), Error> {
    let (width, height) =
        scene.size_with(scene.has_dual_grid() || scene.projection.staggers_even());
    if width.max(height) <= MAX_SIDE {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::TooLarge,
        format_args!(
            "the map needs {width}x{height} cells, but Godot's 16-bit coordinates reach only {MAX_SIDE} a side"
        ),
        "split the map, or export to tiled or json",
    ))
}

pub(super) fn warn_of_shapes(scene: &Scene<'_, '_>, export: &mut Export) {
    let cells = u64::from(scene.size.0) * u64::from(scene.size.1) * scene.layers.len() as u64;
    let has_solids = scene.materials.iter().any(|(_, material)| material.solid);
    if scene.exporter.collision != Collision::Tiles || !has_solids || cells <= MAX_SHAPES {
        return;
    }
    let shapes: u64 = scene.layers.iter().map(|layer| convex_parts(layer.map)).sum();
    // The count is an estimate, and the rest of the game needs shapes too.
    if shapes > MAX_SHAPES / 10 * 9 {
        let (name, about) = (&scene.name, shapes.next_multiple_of(1000));
        let cause = format!(
            "the tiles of {name}.tscn come to about {about} collision shapes, and Godot 4 drops all beyond {MAX_SHAPES}"
        );
        let outline = Phrase::new("use {}", [Setting::Collision.to(Collision::Outline.name())]);
        export.warn(Message::new(cause).or(outline).or("split the map"));
    }
}

/// One for each island less its holes, and one more for each inner corner. Round a ring there are
/// four more outer corners than inner ones, or six on hexes, so the corners alone give that.
fn convex_parts(map: &Map) -> u64 {
    let mut solid = [false; 256];
    map.materials().iter().for_each(|(id, material)| solid[usize::from(id)] = material.solid);
    let (grid, mut twelfths) = (map.grid(), 0);
    let (kind, origin) = (map.materials().grid(), map.origin());
    for (x, y) in map.bounds().cells() {
        let is_solid = |dx: i32, dy: i32| {
            let is_in_block = |at: i32, step| (0..BLOCK).contains(&(at % BLOCK + step));
            is_in_block(x, dx)
                && is_in_block(y, dy)
                && grid.get(x + dx, y + dy).is_some_and(|cell| solid[usize::from(cell)])
        };
        let corner = |(dx, dy)| match (is_solid(dx, 0), is_solid(0, dy)) {
            (false, false) => 1,
            (true, true) if !is_solid(dx, dy) => 3,
            _ => 0,
        };
        if !is_solid(0, 0) {
            continue;
        }
        if kind.is_hex() {
            // Two hexes that touch have an inner corner at each end of their side, unless a third
            // fills it. Each of the two counts half of it.
            let at = ((x ^ origin.0) & 1, (y ^ origin.1) & 1);
            let mask = HexMask::solve(kind, at.0, at.1, is_solid);
            let corner =
                |side| u8::from(mask.connects(side)) + u8::from(mask.connects((side + 1) % 6));
            twelfths += (0..6).map(|side| [2, 5, 0][usize::from(corner(side))]).sum::<u64>();
        } else {
            twelfths += 3 * [(-1, -1), (1, -1), (1, 1), (-1, 1)].map(corner).iter().sum::<u64>();
        }
    }
    twelfths / 12
}

#[cfg(test)]
mod tests {
    use tilewright::{Grid, Material, Materials};

    use super::*;

    #[test]
    fn shapes_are_counted_as_they_are_cut() {
        let parts = |cells: &[u8], width: u32| {
            let grid = Grid::from_vec(cells.into(), width, cells.len() as u32 / width).unwrap();
            let materials = Materials::new([Material::new("a").solid(true), Material::new("b")]);
            convex_parts(&Map::new(grid, materials.unwrap()).unwrap())
        };
        assert_eq!(parts(&[1, 1, 1, 1], 2), 1);
        assert_eq!(parts(&[1, 2, 1, 1], 2), 2);
        assert_eq!(parts(&[1, 0, 0, 1], 2), 2);
        assert_eq!(parts(&[1, 1, 1, 1, 0, 1, 1, 1, 1], 3), 4);
        assert_eq!(parts(&[1; 17], 17), 2);
    }
}
