//! Work whose result does not fit in memory is refused, and leaves the cells as they were.
//! The limit is the whole program's, so this is one test in a program of its own.

use std::alloc::System;

use cap::Cap;
use tilewright::{Error, Grid, Map, Material, Materials, Rect, Terrain, World};

#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

const SIDE: u32 = 1100;
const ALL: Rect = Rect::new(0, 0, SIDE, SIDE);

/// Too little to copy the cells; then enough for that, but not to list what changed.
const ROOM: [usize; 2] = [1 << 18, 1 << 23];

fn is_refused<T>(room: usize, work: impl FnOnce() -> Result<T, Error>) -> bool {
    MEMORY.set_limit(MEMORY.allocated() + room).unwrap();
    let outcome = work().map(drop);
    MEMORY.set_limit(usize::MAX).unwrap();
    matches!(outcome, Err(Error::OutOfMemory { .. }))
}

#[test]
fn vast_edits_are_refused_whole_and_give_their_memory_back() {
    let materials = Materials::new([Material::new("a").solid(true), Material::new("b")]).unwrap();
    let cells: Vec<u8> = (0..SIDE * SIDE).map(|at| u8::from(at % 3 > 0)).collect();
    let others = vec![2; cells.len()];
    let grid = Grid::from_vec(cells.clone(), SIDE, SIDE).unwrap();
    let mut map = Map::new(grid, materials.clone()).unwrap();

    for room in ROOM {
        assert!(is_refused(room, || map.fill(ALL, 2)));
        assert!(is_refused(room, || map.set_many(ALL.cells().map(|(x, y)| (x, y, 2)))));
        assert!(map.grid().as_slice() == cells && map.changes().looks().is_empty());
        assert!(is_refused(room, || map.outlines(ALL)) && is_refused(room, || map.rectangles(ALL)));

        let mut world = World::new(materials.clone(), SIDE).unwrap();
        world.load((0, 0), &cells).unwrap();
        world.set(9, 9, cells[9 * SIDE as usize + 9]).unwrap();
        assert!(is_refused(room, || world.fill(ALL, 2)));
        assert!(is_refused(room, || world.load((0, 0), &others)));
        assert!(is_refused(room, || world.load((1, 0), &others)));
        assert!(is_refused(room, || world.unload((0, 0))));
        assert!(world.chunks().eq([((0, 0), &cells[..])]));
    }

    let at_rest = MEMORY.allocated();
    assert!(map.fill(ALL, 2).unwrap().looks().len() > cells.len());
    map.set(9, 9, 0).unwrap();
    assert!(MEMORY.allocated() < at_rest + 4096);
}
