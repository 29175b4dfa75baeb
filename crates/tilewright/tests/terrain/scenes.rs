//! Random materials and maps that use every feature.

use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};
use tilewright::{
    Edge, Edges, Grid, GridKind, Map, Material, Materials, Painter, Rect, Terrain, Tiling, Variant,
};

use crate::naive::{self, Picture};

pub(crate) const MATERIALS: u8 = 4;

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(47),
        failure_persistence: None,
        ..Default::default()
    }
}

pub(crate) fn cell() -> impl Strategy<Value = u8> {
    prop_oneof![Just(1), 0..=MATERIALS]
}

pub(crate) fn materials() -> impl Strategy<Value = Vec<Material>> {
    let tiling = select(&[Tiling::Blob, Tiling::Blob, Tiling::DualGrid, Tiling::Single]);
    let traits = (tiling, 0..MATERIALS, vec(0..MATERIALS, 0..3), any::<bool>(), 1..4_usize);
    let material =
        |(at, (tiling, over, connects, solid, variants)): (u8, (_, u8, Vec<u8>, _, _))| {
            let all_variants = [Variant::sheet(3), Variant::fill(2), Variant::sheet(1)];
            let mut material = Material::new(format!("m{at}")).tiling(tiling).solid(solid);
            material.variants = all_variants[..variants].to_vec();
            material.over = (over < at).then(|| format!("m{over}"));
            if tiling != Tiling::DualGrid {
                material.connects = connects.iter().map(|other| format!("m{other}")).collect();
            }
            material
        };
    vec(traits, MATERIALS as usize)
        .prop_map(move |all| (0..).zip(all).map(material).collect())
        .prop_shuffle()
}

pub(crate) fn map() -> impl Strategy<Value = Map> {
    let grid = (1..12_u32, 1..12_u32).prop_flat_map(|(width, height)| {
        vec(cell(), (width * height) as usize)
            .prop_map(move |cells| Grid::from_vec(cells, width, height).unwrap())
    });
    (materials(), grid, select(Edge::ALL), select(Edge::ALL), any::<u64>()).prop_map(
        |(materials, grid, x, y, seed)| {
            let map = Map::new(grid, Materials::new(materials).unwrap()).unwrap();
            map.with_edges(Edges { x, y }).with_seed(seed).with_chunk_size(4).unwrap()
        },
    )
}

/// The same on any grid, with rows and columns of either parity.
pub(crate) fn map_on_any_grid() -> impl Strategy<Value = Map> {
    (map(), select(GridKind::ALL), -2..2, -2..2).prop_map(|(square, grid, x, y)| {
        let materials = Materials::on_grid(grid, described(&square)).unwrap();
        let map = Map::new(square.grid().clone(), materials).unwrap().with_chunk_size(4).unwrap();
        map.with_edges(square.edges()).with_seed(square.seed()).with_origin(x, y)
    })
}

pub(crate) fn described(terrain: &impl Terrain) -> Vec<Material> {
    terrain.materials().iter().map(|(_, material)| material.clone()).collect()
}

/// What the reference makes of a map.
pub(crate) fn expected(map: &Map) -> Picture {
    let size @ (width, height) = (map.grid().width() as i32, map.grid().height() as i32);
    let cell = |x, y| naive::beyond(map.grid().as_slice(), size, map.edges(), x, y);
    let positions =
        (0..=height).flat_map(|y| (0..=width).map(move |x| (x, y, x < width && y < height)));
    naive::picture(map, map.seed(), cell, positions)
}

/// What the bulk path draws, checking that nothing is drawn twice.
pub(crate) fn drawn(terrain: &impl Terrain, area: Rect) -> Picture {
    let mut picture = Picture::new();
    Painter::new().draw(terrain, area, |sprite| {
        let look = sprite.look;
        assert_eq!(
            picture.insert((sprite.x, sprite.y, look.material), (look.shape, look.variant)),
            None
        );
    });
    picture
}

pub(crate) fn is_solid(terrain: &impl Terrain, x: i32, y: i32) -> bool {
    let material = terrain.get(x, y).and_then(|cell| terrain.materials().get(cell));
    material.is_some_and(|material| material.solid)
}
