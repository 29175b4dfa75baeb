//! Our grids as Tiled has them.

use tilewright::{GridKind, Projection};

use super::element::{Element, Part, element};
use crate::export::CellShape;

/// The `orientation` of a map.
pub(super) fn name(grid: GridKind) -> &'static str {
    match grid {
        GridKind::Isometric => "isometric",
        _ if grid.is_hex() => "hexagonal",
        _ => "orthogonal",
    }
}

/// Says how the hexes of a map are staggered, if it has any.
pub(super) fn staggered(map: Element<'_>, projection: Projection) -> Element<'_> {
    if !projection.grid().is_hex() {
        return map;
    }
    let axis = if projection.grid() == GridKind::HexFlat { "x" } else { "y" };
    let index = if projection.staggers_even() { "even" } else { "odd" };
    map.with("hexsidelength", Part::Attribute(projection.side().into()))
        .with("staggeraxis", Part::Attribute(axis.into()))
        .with("staggerindex", Part::Attribute(index.into()))
}

/// Says where the images of a tile set go, and what their cells are. Tiled has no word for hexes
/// here, so they give only their box.
pub(super) fn placed(tileset: Element<'_>, projection: Projection) -> Element<'_> {
    let ((x, y), (width, height)) = (projection.art_offset(), projection.cell_size());
    let offset = element!("tileoffset", x = x, y = y);
    let orientation = if projection.grid().is_hex() { "orthogonal" } else { "isometric" };
    let grid = element!("grid", orientation = orientation, width = width, height = height);
    tileset
        .with("tileoffset", ((x, y) != (0, 0)).then_some(Part::Child(offset)))
        .with("grid", (projection.grid() != GridKind::Square).then_some(Part::Child(grid)))
}

/// A pixel of a map, as its objects measure it. Among diamonds that is along the map's axes, with
/// a cell's height as the length of each side.
fn object_point(projection: Projection, (x, y): (f64, f64)) -> (f64, f64) {
    if projection.grid() != GridKind::Isometric {
        return (x, y);
    }
    let (width, height) = projection.cell_size();
    let across = (x / f64::from(width) - 0.5) * f64::from(height);
    (y + across, y - across)
}

/// A corner of a shape in a map.
pub(super) fn in_map(projection: Projection, (x, y): (i32, i32)) -> (i32, i32) {
    let (x, y) = object_point(projection, (x.into(), y.into()));
    // Halves all go one way, so that a moved shape keeps its size.
    ((x + 0.5).floor() as i32, (y + 0.5).floor() as i32)
}

/// A corner of a shape on a tile. Diamonds count from a cell in the bottom left of the image.
pub(super) fn on_tile(projection: Projection, (x, y): (i32, i32)) -> (i32, i32) {
    if projection.grid() != GridKind::Isometric {
        return (x, y);
    }
    let (_, top) = projection.with_art(projection.art_size(), (0, 0)).box_in_image();
    in_map(projection, (x, y - top))
}

/// The position of a tile object whose image is to start at this pixel. It hangs from its bottom
/// left, or among diamonds from its bottom middle, and the tile set's offset moves it too.
pub(super) fn anchor(projection: Projection, (left, top): (i32, i32)) -> [serde_json::Value; 2] {
    let ((width, height), offset) = (projection.art_size(), projection.art_offset());
    let middle = if projection.grid() == GridKind::Isometric { width } else { 0 };
    let x = f64::from(left - offset.0) + f64::from(middle) / 2.0;
    let point = object_point(projection, (x, f64::from(top - offset.1) + f64::from(height)));
    <[f64; 2]>::from(point).map(|it| if it.fract() == 0.0 { (it as i64).into() } else { it.into() })
}
