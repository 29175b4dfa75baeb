//! Bad arguments give errors that say what is wrong, and never a panic.

use tilewright::{
    Cells, Edge, Error, Grid, Map, Material, Materials, Painter, Rect, Solver, Terrain, Tiling,
    Variant, World,
};

fn refusal(materials: impl IntoIterator<Item = Material>) -> String {
    Materials::new(materials).unwrap_err().to_string()
}

#[test]
fn a_cycle_of_over_is_named() {
    let over = |name, beneath| Material::new(name).over(beneath);
    assert_eq!(
        refusal([over("road", "grass"), over("grass", "sand"), over("sand", "grass")]),
        "materials lie over each other in a circle: grass over sand over grass"
    );
    assert!(refusal([over("a", "a")]).ends_with("a over a"));
}

#[test]
fn bad_materials_are_named() {
    let a = || Material::new("a");
    for (materials, words) in [
        (vec![a(), a()], "two materials are named \"a\""),
        (vec![a().connects("b")], "\"a\" refers to \"b\""),
        (vec![a().tiling(Tiling::DualGrid).connects("a")], "takes no `connects`"),
        (vec![a().variants([])], "first variant"),
        (vec![a().variants([Variant::sheet(0), Variant::fill(1)])], "weight above 0"),
        (vec![a().variants([Variant::sheet(u32::MAX); 2])], "add up"),
        (vec![a().frames([5, 0])], "0 ms"),
        (vec![a(); 256], "limit of 255"),
    ] {
        assert!(refusal(materials).contains(words), "{words}");
    }
}

#[test]
fn sizes_and_buffers_are_checked() {
    assert!(matches!(Grid::new(65_537, 1), Err(Error::TooLarge { .. })));
    assert!(matches!(Grid::new(65_536, 65_536), Err(Error::TooLarge { .. })));
    assert!(matches!(Grid::check_size(u64::MAX, u64::MAX), Err(Error::TooLarge { .. })));
    assert!(matches!(Cells::new(&[0; 7], 2, 3), Err(Error::BufferLength { .. })));
    assert!(matches!(Cells::with_stride(&[0; 9], 3, 3, 2), Err(Error::Stride { .. })));
    assert!(matches!(
        Cells::with_stride(&[0; 9], 3, 3, usize::MAX),
        Err(Error::BufferLength { .. })
    ));

    let cells = Cells::new(&[1, 0, 0, 2], 4, 1).unwrap();
    assert!(matches!(Solver::new().solve(cells, &mut [0; 3]), Err(Error::BufferLength { .. })));
    let first = cells.window(Rect::new(0, 0, 1, 1)).unwrap();
    let rock = Materials::new([Material::new("rock")]).unwrap();
    assert_eq!(Solver::new().solve_top(&rock, first, &mut [0]), Ok(()));
    let wrapped = Solver::new().solve_top(&rock, first.edges(Edge::Wrap), &mut [0]);
    assert!(matches!(wrapped, Err(Error::NoSuchMaterial { id: 2, .. })));
}

#[test]
fn extreme_coordinates_never_panic() {
    let materials = Materials::new([
        Material::new("a").solid(true),
        Material::new("b").tiling(Tiling::DualGrid),
    ])
    .unwrap();
    let places = [i32::MIN, -(1 << 30), -1, 0, (1 << 30) - 1, i32::MAX];
    for (side, edge) in [(0, Edge::Wrap), (1, Edge::Wrap), (3, Edge::Extend)] {
        let mut map =
            Map::new(Grid::new(side, side).unwrap(), materials.clone()).unwrap().with_edges(edge);
        let mut world = World::new(materials.clone(), 1).unwrap();
        for (x, y) in places.into_iter().flat_map(|x| places.map(|y| (x, y))) {
            let in_range = [x, y].iter().all(|at| (-(1 << 30)..1 << 30).contains(at));
            assert_eq!(world.load((x, y), &[2]).is_ok(), in_range);
            assert_eq!(world.set(x, y, 1).is_ok(), in_range);
            assert_eq!(world.look(x, y, 1).is_some(), in_range);
            assert_eq!(map.set(x, y, 1).is_ok(), map.bounds().contains(x, y));
            assert_eq!(map.cells().tile(x, y).is_some(), map.neighbourhood(x, y).is_some());
            assert!(map.set(x, y, 3).is_err() && map.look(x, y, 3).is_none());

            let huge = Rect::new(x, y, u32::MAX, u32::MAX);
            assert!(map.fill(huge, 1).is_err() && world.fill(huge, 1).is_err());
            assert!(map.outlines(huge).is_ok());
            assert!(world.rectangles(huge).is_ok());
            Painter::new().draw(&map, huge, |_| {});
            Painter::new().draw(&world, huge, |_| {});
            Painter::new()
                .indices(&world, 2, Rect::new(x, y, 2, 2), u64::MAX, &mut [0; 4])
                .unwrap();
            assert_eq!(world.unload((x, y)).is_ok(), world.chunk_area((x, y)).is_some());
        }
    }
}
