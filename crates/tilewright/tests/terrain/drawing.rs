//! Every way of asking what to draw gives the same answer.

use std::collections::BTreeMap;

use proptest::{collection::vec, prelude::*};
use tilewright::{
    Error, Grid, GridKind, Look, Map, Material, Materials, NO_INDEX, NO_TILE, Painter, Rect, Shape,
    SheetGeometry, Solver, Sprite, Terrain, Tile, Tiling, Variant,
};

use crate::{
    naive,
    scenes::{self, MATERIALS, described, drawn, expected, seeded},
};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn cells_planes_and_regions_match_the_whole(map in scenes::map_on_any_grid(), x in -2..9, y in -2..9) {
        let (whole, area) = (expected(&map), Rect::new(x, y, 5, 4));
        let mut part = whole.clone();
        part.retain(|&(x, y, _), (shape, _)| {
            let more = u32::from(matches!(shape, Shape::Dual(_)));
            Rect { width: 5 + more, height: 4 + more, ..area }.contains(x, y)
        });
        prop_assert_eq!(drawn(&map, area), part);

        for id in 1..=MATERIALS {
            let mut indices = [0; 20];
            Painter::new().indices(&map, id, area, 0, &mut indices).unwrap();
            for ((x, y), index) in area.cells().zip(indices) {
                let look = whole.get(&(x, y, id)).map(|&(shape, variant)| Look::new(id, shape, variant));
                prop_assert_eq!(map.look(x, y, id), look);
                let entry = usize::try_from(index).ok().and_then(|at| map.materials().atlas_entries().nth(at));
                prop_assert_eq!(entry, look.map(|look| (look, 0)));
            }
        }
    }

    #[test]
    fn the_solver_agrees_on_planes_and_tops(map in scenes::map_on_any_grid()) {
        let (whole, materials) = (expected(&map), map.materials());
        let mut tops = vec![0; map.grid().as_slice().len()];
        let mut plane = tops.clone();
        Solver::new().solve_top(materials, map.cells(), &mut tops).unwrap();
        for (id, _) in materials.iter().filter(|(_, material)| matches!(material.tiling, Tiling::Blob | Tiling::Hex)) {
            Solver::new().solve_plane(materials, id, map.cells(), &mut plane).unwrap();
            for (at, (x, y)) in map.bounds().cells().enumerate() {
                let byte = match whole.get(&(x, y, id)) {
                    Some((Shape::Blob(tile), _)) => tile.byte(),
                    Some((Shape::Hex(mask), _)) => mask.byte(),
                    _ => NO_TILE,
                };
                prop_assert_eq!(plane[at], byte);
                prop_assert!(map.get(x, y) != Some(id) || tops[at] == byte);
            }
        }
    }

    /// Each tile is 2x2 pixels, and a pixel shows the tiles from the last opaque one upwards.
    #[test]
    fn order_is_by_depth_and_hidden_tiles_change_no_pixel(map in scenes::map(), opaque in vec(prop::bool::weighted(0.8), 400)) {
        let materials = described(&map);
        let pixels = |mut painter: Painter| {
            let mut pixels = BTreeMap::<_, Vec<u8>>::new();
            painter.draw(&map, map.bounds(), |sprite| {
                let (x, y) = sprite.position((2, 2));
                for pixel in Rect::new(x as i32, y as i32, 2, 2).cells() {
                    let shown = pixels.entry(pixel).or_default();
                    let rank = |id: &u8| (naive::stack(&materials, *id).len(), *id);
                    assert!(shown.last().map(rank) < Some(rank(&sprite.look.material)));
                    if opaque[map.materials().atlas_index(sprite.look, 0).unwrap() as usize] {
                        shown.clear();
                    }
                    shown.push(sprite.look.material);
                }
            });
            pixels
        };
        for id in 1..=MATERIALS {
            let (mut painter, area) = (Painter::new().skip_hidden(opaque.clone()), Rect::new(0, 0, 12, 12));
            let (mut indices, mut drawn) = ([0; 144], [-1; 144]);
            painter.indices(&map, id, area, 0, &mut indices).unwrap();
            painter.draw_plane(&map, id, area, |it| {
                drawn[(it.y * 12 + it.x) as usize] = map.materials().atlas_index(it.look, 0).unwrap() as i32;
            }).unwrap();
            prop_assert_eq!(indices, drawn);
        }
        prop_assert_eq!(pixels(Painter::new().skip_hidden(opaque.clone())), pixels(Painter::new()));
    }
}

/// Rows of several vectors with a ragged end, more than one band, and more materials than one
/// shuffle looks up. The per-cell path is the reference here, as the naive one is too slow.
#[test]
fn passes_of_large_maps_match_the_per_cell_path() {
    let material = |at: u32| {
        let tiling = match at {
            3 => Tiling::DualGrid,
            5 | 18 => Tiling::Single,
            _ => Tiling::Blob,
        };
        let variants = [
            Variant::sheet(at % 2),
            Variant::sheet(1 << 30),
            Variant::fill(1 << 31),
            Variant::sheet(0),
        ];
        let mut material =
            Material::new(format!("m{at}")).tiling(tiling).frames(vec![100; at as usize % 3]);
        material.over = (at % 4 == 1).then(|| "m0".into());
        if at < 6 { material.variants(variants) } else { material }
    };
    let cell = |(x, y): (i32, i32)| match naive::hash(0, "", x, y) % 100 {
        0..75 => (naive::hash(1, "", x / 30, y / 9) % 7) as u8,
        rare => rare as u8 % 21,
    };
    for (&grid, (width, height)) in
        GridKind::ALL.iter().zip([(131, 255), (64, 9), (193, 171), (201, 165)])
    {
        let cells = Rect::new(0, 0, width, height).cells().map(cell).collect();
        let materials = Materials::on_grid(grid, (0..20).map(material)).unwrap();
        let map =
            Map::new(Grid::from_vec(cells, width, height).unwrap(), materials.clone()).unwrap();
        let (map, area) =
            (map.with_origin(i32::MAX - 70, -7), Rect::new(-1, -1, width + 3, height + 3));
        let (mut painter, mut indices) = (Painter::new(), vec![7; area.area() as usize]);
        for (pass, members) in materials.passes().enumerate() {
            painter.pass_indices(&map, pass, area, 150, &mut indices).unwrap();
            for ((x, y), &found) in area.cells().zip(&indices) {
                let mut stack = materials.stack(map.get(x, y).unwrap_or(0));
                let id = stack.find(|id| members.contains(id)).unwrap_or(members[0]);
                let index = map.look(x, y, id).and_then(|it| materials.atlas_index_at(it, 150));
                assert_eq!(found, index.map_or(NO_INDEX, |at| at as u16), "{grid} {pass} {x},{y}");
            }
        }
    }
}

#[test]
fn sixteen_bits_refuse_what_they_cannot_number() {
    let map = |variants| {
        let water = Material::new("water").variants(vec![Variant::sheet(1); variants]);
        let materials = Materials::new([water.frames([1; 256])]).unwrap();
        Map::new(Grid::from_vec(vec![1], 1, 1).unwrap(), materials).unwrap()
    };
    let fill =
        |map: &Map, pass| Painter::new().pass_indices(map, pass, map.bounds(), 255, &mut [0]);
    assert_eq!(fill(&map(5), 0), Ok(()));
    assert!(matches!(fill(&map(5), 1), Err(Error::NoSuchPass { pass: 1, count: 1, .. })));
    assert!(matches!(fill(&map(6), 0), Err(Error::AtlasTooLarge { tiles: 72_192, .. })));
}

#[test]
fn hidden_tiles_are_left_out_under_either_grid() {
    for (tiling, dirt_left) in [(Tiling::Blob, 0), (Tiling::DualGrid, 16)] {
        let grass = Material::new("grass").over("dirt").tiling(tiling);
        let materials = Materials::new([Material::new("dirt"), grass]).unwrap();
        let opaque = materials
            .atlas_entries()
            .map(|(look, _)| tiling == Tiling::Blob || look.shape.is_fill());
        let mut painter = Painter::new().skip_hidden(opaque);
        let map = Map::new(Grid::from_vec(vec![2; 25], 5, 5).unwrap(), materials).unwrap();
        let mut dirt = 0;
        painter.draw(&map, map.bounds(), |sprite| dirt += u32::from(sprite.look.material == 1));
        assert_eq!(dirt, dirt_left);
    }
}

#[test]
fn the_atlas_numbers_every_frame_and_variant_once() {
    let water =
        Material::new("water").variants([Variant::sheet(1), Variant::fill(1)]).frames([100, 300]);
    let materials = Materials::new([water, Material::new("crate").tiling(Tiling::Single)]).unwrap();
    assert_eq!(materials.atlas_len(), 2 * 48 + 1);
    let places = materials.atlas_entries().map(|(look, frame)| materials.atlas_index(look, frame));
    assert!(places.eq((0..97).map(Some)));

    let lone = Look::new(1, Shape::Blob(Tile::LONE), 0);
    let at = |millis| materials.atlas_index_at(lone, millis).unwrap();
    assert_eq!([0, 99, 100, 399, 400].map(at), [0, 0, 48, 48, 0]);
    assert_eq!(materials.atlas_index(Look::new(1, lone.shape, 1), 0), None);
    assert_eq!(materials.atlas_index(Look::new(2, lone.shape, 0), 0), None);
    assert_eq!(materials.atlas_index(lone, 2), None);
}

#[test]
fn quads_cover_each_pixel_once_for_any_cut() {
    for (cut_x, cut_y) in Rect::new(0, 0, 6, 4).cells() {
        let sheet = SheetGeometry::new(5, 3).unwrap().cut(cut_x as u32, cut_y as u32).unwrap();
        for tile in Tile::ALL {
            let quads = sheet.quads(Sprite::new(-1, 2, Look::new(1, Shape::Blob(tile), 0)));
            let placed =
                quads.map(|quad| Rect { x: quad.x as i32, y: quad.y as i32, ..quad.source });
            let mut pixels: Vec<_> = placed.flat_map(Rect::cells).collect();
            pixels.sort_by_key(|&(x, y)| (y, x));
            assert_eq!(pixels, Vec::from_iter(Rect::new(-5, 6, 5, 3).cells()));
        }
    }
}
