//! The maps that are measured. They are the same on every run.

use tilewright::Grid;

pub(crate) type Generator = fn(u32, u8) -> Grid;

pub(crate) const KINDS: [(&str, Generator); 2] = [("cave", cave), ("noise", noise)];

pub(crate) fn hash(x: u32, y: u32) -> u32 {
    let bits =
        (u64::from(x) << 32 | u64::from(y)).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    ((bits ^ bits >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32
}

fn square(side: u32, cell: impl Fn(u32, u32) -> u8) -> Grid {
    let cells = (0..side * side).map(|at| cell(at % side, at / side)).collect();
    Grid::from_vec(cells, side, side).expect("a benchmark's map is within the limits")
}

/// Every cell is empty or any material, with equal odds.
pub(crate) fn noise(side: u32, materials: u8) -> Grid {
    square(side, |x, y| (hash(x, y) % (u32::from(materials) + 1)) as u8)
}

/// Winding rock, a little over half of all cells, in ragged patches of each material.
pub(crate) fn cave(side: u32, materials: u8) -> Grid {
    let smooth = |x: u32, y: u32, period: u32| {
        let corner =
            |dx, dy| (hash(x / period + dx, y / period + dy + period * 9999) >> 24) as f32 / 255.0;
        let blend = |a: f32, b: f32, at: u32| a + (b - a) * (at % period) as f32 / period as f32;
        blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y)
    };
    square(side, |x, y| {
        let (broad, fine) = (smooth(x, y, 9), smooth(x, y, 3));
        let patch = hash((x + (broad * 12.0) as u32) / 20, (y + (fine * 6.0) as u32) / 20);
        if broad * 0.7 + fine * 0.3 > 0.47 { 1 + (patch % u32::from(materials)) as u8 } else { 0 }
    })
}

/// A map of up to three materials as a text file, spelt as the built-in art expects.
pub(crate) fn text(grid: &Grid) -> Vec<u8> {
    let rows = grid.as_slice().chunks(grid.width() as usize);
    rows.flat_map(|row| row.iter().map(|&cell| b".#g:"[usize::from(cell)]).chain(*b"\n")).collect()
}
