//! A running game does not allocate to edit, solve or draw.

use tilewright::{Grid, Map, Material, Materials, Painter, Rect, Solver, World};

#[test]
fn a_warm_frame_allocates_nothing() {
    let materials =
        Materials::new([Material::new("dirt").solid(true), Material::new("grass").over("dirt")])
            .unwrap();
    let mut map = Map::new(Grid::new(40, 40).unwrap(), materials.clone()).unwrap();
    let mut world = World::new(materials.clone(), 40).unwrap();
    world.load((0, 0), map.grid().as_slice()).unwrap();
    let (mut painter, mut solver, mut tiles) = (Painter::new(), Solver::new(), [0; 1600]);

    let mut frame = || {
        for cell in [1, 2, 0] {
            for at in 0..40 {
                map.set(at, at, cell).unwrap();
                world.set(at, at, cell).unwrap();
            }
            map.fill(Rect::new(3, 9, 5, 5), cell).unwrap();
            map.set_many((0..9).map(|x| (x, 20, cell))).unwrap();
            world.set_many((0..9).map(|x| (x, 20, cell))).unwrap();
            painter.draw(&world, map.bounds(), |_| {});
            painter.pass_indices(&map, 1, map.bounds(), 0, &mut [0; 1600]).unwrap();
            solver.solve_top(&materials, map.cells(), &mut tiles).unwrap();
        }
    };
    assert!(allocation_counter::measure(&mut frame).count_total > 0);
    assert_eq!(allocation_counter::measure(&mut frame).count_total, 0);
}
