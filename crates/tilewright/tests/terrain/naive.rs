//! The rules written the slow and obvious way, by name, sharing no logic with the library.

use std::collections::BTreeMap;

use tilewright::{
    Edge, Edges, GridKind, HexMask, HexPatch, Material, Shape, Terrain, Tile, Tiling, Vertex,
};

/// The shape and variant at each `(x, y, material)`.
pub(crate) type Picture = BTreeMap<(i32, i32, u8), (Shape, u8)>;

pub(crate) fn stack(materials: &[Material], cell: u8) -> Vec<&str> {
    let mut names = Vec::new();
    let mut next = cell.checked_sub(1).map(|at| &materials[at as usize]);
    while let Some(material) = next {
        names.push(material.name.as_str());
        next = materials.iter().find(|other| Some(&other.name) == material.over.as_ref());
    }
    names
}

pub(crate) fn beyond(
    cells: &[u8],
    (width, height): (i32, i32),
    edges: Edges,
    x: i32,
    y: i32,
) -> u8 {
    let along = |edge, at: i32, len: i32| match edge {
        Edge::Wrap => Some(at.rem_euclid(len)),
        Edge::Extend => Some(at.clamp(0, len - 1)),
        _ => (0..len).contains(&at).then_some(at),
    };
    match (along(edges.x, x, width), along(edges.y, y, height)) {
        (Some(x), Some(y)) => cells[(y * width + x) as usize],
        _ => 0,
    }
}

/// The six hexes round one, clockwise, found by where their centres lie in half cells.
pub(crate) fn round_hex(grid: GridKind, origin: (i32, i32), x: i32, y: i32) -> Vec<(i32, i32)> {
    let is_pointy = grid == GridKind::HexPointy;
    let centre = |(x, y): (i32, i32)| match is_pointy {
        true => (2 * x + (y + origin.1).rem_euclid(2), y),
        false => (x, 2 * y + (x + origin.0).rem_euclid(2)),
    };
    let ways = match is_pointy {
        true => [(1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1)],
        false => [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)],
    };
    let (own, near) = (centre((x, y)), tilewright::Rect::new(x - 1, y - 1, 3, 3));
    let find = |(dx, dy)| near.cells().find(|&it| centre(it) == (own.0 + dx, own.1 + dy)).unwrap();
    ways.map(find).to_vec()
}

/// Every look at `positions`, each given with whether it is a cell or only a vertex.
pub(crate) fn picture(
    terrain: &impl Terrain,
    seed: u64,
    cell: impl Fn(i32, i32) -> u8,
    positions: impl Iterator<Item = (i32, i32, bool)>,
) -> Picture {
    let (grid, origin) = (terrain.materials().grid(), terrain.origin());
    let (materials, mut picture) = (&crate::scenes::described(terrain), Picture::new());
    for (x, y, is_cell) in positions {
        for (id, material) in (1..).zip(materials) {
            let names = |dx, dy| stack(materials, cell(x + dx, y + dy));
            let holds = |dx, dy| u8::from(names(dx, dy).contains(&material.name.as_str()));
            let joins = |dx, dy| {
                let connected = |name: &String| names(dx, dy).contains(&name.as_str());
                holds(dx, dy) | u8::from(material.connects.iter().any(connected))
            };
            let six_sides = || -> u8 {
                let round = (0..).zip(round_hex(grid, origin, x, y));
                round.map(|(side, it)| joins(it.0 - x, it.1 - y) << side).sum()
            };
            let shape = match material.tiling {
                Tiling::DualGrid => {
                    let corners =
                        holds(0, -1) + 2 * holds(0, 0) + 4 * holds(-1, 0) + 8 * holds(-1, -1);
                    Vertex::new(corners).map(Shape::Dual)
                }
                _ if !is_cell => None,
                Tiling::HexDual => {
                    HexPatch::new(six_sides() + 64 * holds(0, 0)).map(Shape::HexDual)
                }
                _ if holds(0, 0) == 0 => None,
                Tiling::Single => Some(Shape::Single),
                Tiling::Hex => HexMask::new(six_sides()).map(Shape::Hex),
                Tiling::Blob => {
                    let sides = joins(0, -1) + 2 * joins(1, 0) + 4 * joins(0, 1) + 8 * joins(-1, 0);
                    let notch = |dx, dy| joins(dx, 0) * joins(0, dy) * (1 - joins(dx, dy));
                    let corners =
                        notch(1, -1) + 2 * notch(1, 1) + 4 * notch(-1, 1) + 8 * notch(-1, -1);
                    Tile::from_byte(sides + 16 * corners).map(Shape::Blob)
                }
                _ => unreachable!("a tiling that the reference does not know"),
            };
            if let Some(shape) = shape {
                let variant = variant(material, shape, seed, x + origin.0, y + origin.1);
                picture.insert((x, y, id), (shape, variant));
            }
        }
    }
    picture
}

/// As the documentation of `Variant` words it.
pub(crate) fn hash(seed: u64, name: &str, x: i32, y: i32) -> u64 {
    let mix = |z: u64| {
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58476d1ce4e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d049bb133111eb);
        z ^ (z >> 31)
    };
    let mut key = 14695981039346656037_u64;
    for byte in name.bytes() {
        key = (key ^ byte as u64).wrapping_mul(1099511628211);
    }
    mix(mix(seed ^ key) ^ (x as u32 as u64 + ((y as u32 as u64) << 32)))
}

fn variant(material: &Material, shape: Shape, seed: u64, x: i32, y: i32) -> u8 {
    let hash = hash(seed, &material.name, x, y);
    let mut tickets = Vec::new();
    for (number, variant) in (0..).zip(&material.variants) {
        if !variant.fill_only || shape == material.tiling.fill() {
            tickets.extend(std::iter::repeat_n(number, variant.weight as usize));
        }
    }
    tickets[(((hash >> 32) * tickets.len() as u64) >> 32) as usize]
}
