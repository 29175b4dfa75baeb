//! Variants are fair, patternless, and stay where they are.

use tilewright::{Grid, Map, Material, Materials, Painter, Terrain, Variant};

/// The variants of a square of grass whose top left lies at `origin`.
fn picks(variants: &[Variant], origin: (i32, i32), side: u32) -> Vec<u8> {
    let materials = Materials::new([Material::new("grass").variants(variants.to_vec())]).unwrap();
    let grid = Grid::from_vec(vec![1; (side * side) as usize], side, side).unwrap();
    let map = Map::new(grid, materials).unwrap().with_seed(7).with_origin(origin.0, origin.1);
    let mut picks = Vec::new();
    Painter::new().draw(&map, map.bounds(), |sprite| picks.push(sprite.look.variant));
    picks
}

/// Within four standard deviations of what a fair draw gives.
fn assert_share(hits: usize, draws: usize, share: f64) {
    let (mean, deviation) = (draws as f64 * share, (draws as f64 * share * (1.0 - share)).sqrt());
    assert!((hits as f64 - mean).abs() <= 4.0 * deviation, "{hits} of {draws} is far from {share}");
}

/// With 256 even variants the pick is the top byte of the hash. These came from the documented
/// formula, written out in Python.
#[test]
fn the_hash_is_pinned() {
    for (position, pick) in
        [((0, 0), 49), ((1, 0), 81), ((0, 1), 224), ((-1, -1), 61), ((100000, -7), 190)]
    {
        assert_eq!(picks(&[Variant::sheet(1); 256], position, 1), [pick]);
    }
}

#[test]
fn shares_follow_the_weights() {
    let picks = picks(&[12, 0, 3, 1].map(Variant::sheet), (-128, -128), 256);
    for (variant, share) in (0..).zip([0.75, 0.0, 0.1875, 0.0625]) {
        assert_share(picks.iter().filter(|&&pick| pick == variant).count(), picks.len(), share);
    }
}

#[test]
fn there_is_no_mirror_line_or_repeat() {
    let picks = picks(&[Variant::sheet(1); 2], (-128, -128), 257);
    let at = |(x, y): (i32, i32)| picks[((y + 128) * 257 + x + 128) as usize];
    type Partner = fn(i32, i32) -> (i32, i32);
    let partners: [Partner; 8] = [
        |x, y| (-x, y),
        |x, y| (-x - 1, y),
        |x, y| (x, -y),
        |x, y| (-x, -y),
        |x, y| (-y, -x),
        |x, y| (x - 1, y),
        |x, y| (x, y - 1),
        |x, y| (x - 128, y),
    ];
    for partner in partners {
        let quadrant = tilewright::Rect::new(1, 1, 120, 120).cells();
        assert_share(
            quadrant.filter(|&(x, y)| at((x, y)) == at(partner(x, y))).count(),
            120 * 120,
            0.5,
        );
    }
}

#[test]
fn reordering_materials_changes_no_pick() {
    let grass = Material::new("grass").variants([Variant::sheet(1); 5]);
    let [first, second] = [[grass.clone(), Material::new("rock")], [Material::new("rock"), grass]]
        .map(|list| {
            let materials = Materials::new(list).unwrap();
            let id = materials.id("grass").unwrap();
            let map = Map::new(Grid::from_vec(vec![id; 64], 8, 8).unwrap(), materials).unwrap();
            map.bounds()
                .cells()
                .map(|(x, y)| map.look(x, y, id).unwrap().variant)
                .collect::<Vec<_>>()
        });
    assert_eq!(first, second);
}
