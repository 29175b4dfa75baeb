//! Prints a line for each race: the peer, the kind of map, and how many times faster we are.

#[expect(dead_code, reason = "no files are written here")]
#[path = "../../xtask/src/bench/maps.rs"]
mod maps;
mod rules;
#[path = "../../xtask/src/bench/timing.rs"]
mod timing;

use std::hint::black_box;

use tilewright::{Grid, Solver, Tile};

/// The peer's function on every cell that is not empty, as its own region code calls it.
fn peer(grid: &Grid, masks: &mut [Option<u8>]) {
    let (cells, width, height) =
        (black_box(grid.as_slice()), grid.width() as i32, grid.height() as i32);
    for y in 0..height {
        for x in 0..width {
            let at = (y * width + x) as usize;
            let is_same = |x: i32, y: i32| {
                x >= 0
                    && y >= 0
                    && x < width
                    && y < height
                    && cells[(y * width + x) as usize] == cells[at]
            };
            masks[at] =
                (cells[at] != 0).then(|| bevy_map_autotile::calculate_bitmask(x, y, is_same));
        }
    }
    black_box(masks);
}

fn main() {
    for (kind, generate) in maps::KINDS {
        let grid = generate(1024, 3);
        let (mut solver, mut tiles, mut masks) =
            (Solver::new().threads(1), vec![0; 1 << 20], vec![None; 1 << 20]);
        let mut solve = |tiles: &mut [u8]| {
            solver.solve(black_box(&grid).cells(), tiles).expect("the buffer fits")
        };

        solve(&mut tiles);
        peer(&grid, &mut masks);
        let ours = tiles.iter().map(|&byte| Some(Tile::from_byte(byte)?.mask().bits()));
        assert!(ours.eq(masks.iter().copied()), "the peer gives other masks for the {kind} map");

        let [ours, theirs] = timing::quickest([&mut || solve(black_box(&mut tiles)), &mut || {
            peer(&grid, &mut masks)
        }]);
        println!("bevy_map_autotile {kind} {}", theirs / ours);
        println!("micro_autotile {kind} {}", rules::speed_over_micro_autotile(generate(1024, 1)));
    }
}
