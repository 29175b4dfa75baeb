//! What a tile is for, in an artist's words.

use std::fmt;

use tilewright::{Corner, Shape, Side, Tile, Vertex};

/// Displays what the tile for a shape shows: "the top left outer corner, which joins east and
/// south".
pub(crate) struct Role(pub(crate) Shape);

const SIDES: [&str; 4] = ["north", "east", "south", "west"];
const CORNERS: [&str; 4] = ["top right", "bottom right", "bottom left", "top left"];

/// By a tile's side bits.
const BLOB: [&str; 16] = [
    "the lone tile",
    "the bottom end of a column",
    "the left end of a row",
    "the bottom left outer corner",
    "the top end of a column",
    "the middle of a column",
    "the top left outer corner",
    "the left edge",
    "the right end of a row",
    "the bottom right outer corner",
    "the middle of a row",
    "the bottom edge",
    "the top right outer corner",
    "the right edge",
    "the top edge",
    "the fill",
];

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Shape::Blob(tile) if !self.0.is_fill() => blob(tile, f),
            Shape::Dual(vertex) if !self.0.is_fill() => dual(vertex, f),
            Shape::Hex(mask) if !self.0.is_fill() => write!(f, "the hex of mask {}", mask.bits()),
            Shape::HexDual(_) => f.write_str("a triangle"),
            Shape::Blob(_) | Shape::Dual(_) | Shape::Single | Shape::Hex(_) => {
                f.write_str("the fill")
            }
            _ => f.write_str("a tile"),
        }
    }
}

fn blob(tile: Tile, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(BLOB[usize::from(tile.sides())])?;
    match tile.corners() {
        0 => {}
        15 => f.write_str(" with all four inner corners")?,
        corners => write!(f, " with an inner corner at the {}", listed(CORNERS, corners))?,
    }
    match Side::ALL.into_iter().filter(|&side| tile.connects(side)).count() {
        0 | 4 => Ok(()),
        _ => write!(f, ", which joins {}", listed(SIDES, tile.sides())),
    }
}

fn dual(vertex: Vertex, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let kind = match Corner::ALL.map(|corner| vertex.has(corner)) {
        [true, false, true, false] | [false, true, false, true] => "diagonal",
        _ => ["outer corner", "edge", "inner corner"][vertex.corners().count_ones() as usize - 1],
    };
    write!(f, "the {kind} that has the material at its {}", listed(CORNERS, vertex.corners()))
}

/// The names of the bits that are set: "a, b and c".
fn listed(names: [&str; 4], bits: u8) -> String {
    let set: Vec<_> = (0..4).filter(|bit| bits >> bit & 1 != 0).map(|bit| names[bit]).collect();
    match set.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => set.concat(),
    }
}
