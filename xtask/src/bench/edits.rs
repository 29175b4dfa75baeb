//! The cost of one edit, and the memory of an endless world.

use std::hint::black_box;

use anyhow::Result;
use tilewright::{Map, Material, Materials, Rect, World};

use super::{Row, maps, painter::CarefulLoop, timing::quickest};

const EDITS: u32 = 4096;

fn materials() -> Result<Materials> {
    Ok(Materials::new(["rock", "ore", "ice"].map(|name| Material::new(name).solid(true)))?)
}

/// A job that makes `EDITS` edits scattered over the whole map. Each changes its cell.
/// The side of the map is a power of two, up to 4096.
fn editing(mut map: Map) -> impl FnMut() {
    let (side, mut count) = (map.grid().width(), 0);
    move || {
        for _ in 0..EDITS {
            count += 1;
            let random = maps::hash(count, 0);
            let [x, y] = [0, 12].map(|shift| (random >> shift & (side - 1)) as i32);
            let cell = (map.cells().get(x, y) + 1 + (random >> 24) as u8 % 3) % 4;
            black_box(map.set(x, y, cell).expect("the cell is on the map"));
        }
    }
}

pub(super) fn rows() -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (kind, generate) in maps::KINDS {
        let mut careful = CarefulLoop::new(&generate(1024, 3));
        let [careful_time, small, medium, large] = quickest([
            &mut || careful.run(),
            &mut editing(Map::new(generate(256, 3), materials()?)?),
            &mut editing(Map::new(generate(1024, 3), materials()?)?),
            &mut editing(Map::new(generate(4096, 3), materials()?)?),
        ]);
        let in_cells = medium / f64::from(EDITS) / (careful_time / f64::from(1 << 20));
        rows.push(Row::at_most(
            format!("one edit anywhere in 1024², {kind}: time in cells of the careful loop"),
            in_cells,
            80.0,
        ));
        // The work is the same, but the larger map does not fit the cache.
        rows.push(Row::at_most(
            format!("one edit anywhere, {kind}: time at 4096² over that at 256²"),
            large / small,
            4.0,
        ));
    }

    let (materials, chunk) = (materials()?, maps::cave(32, 3));
    // Walks east with 20x20 chunks loaded, and gives the most bytes ever held.
    let peak_after = |columns: i32| {
        let walk = || {
            let mut world = World::new(materials.clone(), 32).expect("32 is a chunk size");
            for (y, x) in Rect::new(0, 0, 20, columns as u32).cells() {
                world.load((x, y), chunk.as_slice()).expect("the chunk is in range");
                world.unload((x - 20, y)).expect("the chunk is in range");
            }
        };
        allocation_counter::measure(walk).bytes_max as f64
    };
    let (early, late) = (peak_after(50), peak_after(5000));
    rows.push(Row::at_most("world: bytes for each loaded cell", late / (400.0 * 1024.0), 3.0));
    rows.push(Row::at_most(
        "world: peak memory after 100,000 chunks over that after 1,000",
        late / early,
        1.01,
    ));
    Ok(rows)
}
