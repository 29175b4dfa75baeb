//! Our grids as a Godot 4 tile set has them.
//!
//! Diamonds are laid out "diamond down" and hexes "stacked", in which Godot's cells are ours.

use tilewright::{GridKind, Projection};

use crate::export::CellShape;

/// The properties of the tile set, a line each.
pub(super) fn properties(grid: GridKind) -> &'static str {
    match grid {
        GridKind::Isometric => "tile_shape = 1\ntile_layout = 5\n",
        GridKind::HexPointy => "tile_shape = 3\n",
        GridKind::HexFlat => "tile_shape = 3\ntile_offset_axis = 1\n",
        _ => "",
    }
}

/// Godot's cell for a map's first. Which hexes are shifted is fixed by the tile set, which all maps
/// share, so a map that has it the other way starts one row or column in.
pub(super) fn first_cell(projection: Projection) -> (i32, i32) {
    match projection.grid() {
        _ if !projection.staggers_even() => (0, 0),
        GridKind::HexFlat => (1, 0),
        _ => (0, 1),
    }
}

/// How far [`first_cell`] moves the tiles, and so what is placed among them by its pixel.
pub(super) fn shift(projection: Projection) -> (i32, i32) {
    let (x, y) = first_cell(projection);
    let (ours, godots) = (projection.position(0, 0), projection.with_origin(0, 0).position(x, y));
    ((godots.0 - ours.0) as i32, (godots.1 - ours.1) as i32)
}

/// The middle of the cell, in its image.
pub(super) fn centre(projection: Projection) -> (f64, f64) {
    let ((left, top), (width, height)) = (projection.box_in_image(), projection.cell_size());
    (f64::from(left) + f64::from(width) / 2.0, f64::from(top) + f64::from(height) / 2.0)
}

/// How far that is from the middle of the image.
pub(super) fn texture_origin(projection: Projection) -> (i32, i32) {
    let ((x, y), (width, height)) = (centre(projection), projection.art_size());
    ((x - f64::from(width) / 2.0) as i32, (y - f64::from(height) / 2.0) as i32)
}
