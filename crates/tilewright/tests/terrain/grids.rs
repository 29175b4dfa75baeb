//! Where diamonds and hexes lie on screen, and what is drawn there.

use std::collections::BTreeSet;

use proptest::prelude::*;
use tilewright::{
    Composition, Decorator, Edge, Edges, Error, Grid, GridKind, LayerStyle, Map, Material,
    Materials, Painter, Placed, Projection, Rect, Subject, Terrain, Tiling,
    decor::{Matches, Prop, Rule, Rules, Test},
};

use crate::{
    naive,
    scenes::{self, seeded},
};

const AROUND_ZERO: Rect = Rect::new(-3, -4, 7, 8);

/// Every grid at either parity, with odd sizes and sides too.
fn projections() -> impl Iterator<Item = Projection> {
    let sizes = [((28, 32), 16), ((14, 12), 6), ((15, 11), 3), ((8, 8), 8), ((16, 8), 0)];
    GridKind::ALL.iter().flat_map(move |&grid| {
        sizes.into_iter().flat_map(move |(cell, side)| {
            let projection = Projection::new(grid, cell).unwrap().with_side(side).unwrap();
            [projection, projection.with_origin(-1, 3)]
        })
    })
}

fn field(grid: GridKind, side: u32) -> Map {
    let materials = Materials::on_grid(grid, [Material::new("grass")]).unwrap();
    Map::new(Grid::from_vec(vec![1; (side * side) as usize], side, side).unwrap(), materials)
        .unwrap()
}

#[test]
fn boxes_and_pictures_are_those_of_tiled() {
    let on = |grid, cell| Projection::new(grid, cell).unwrap();
    let map = Rect::new(0, 0, 5, 3);

    let diamonds = on(GridKind::Isometric, (64, 32));
    assert_eq!(
        (diamonds.position(4, 1), diamonds.bounds(map)),
        ((96, 80), Rect::new(-64, 0, 256, 128))
    );

    let pointy = on(GridKind::HexPointy, (14, 12)).with_side(6).unwrap();
    assert_eq!((pointy.position(2, 1), pointy.bounds(map)), ((35, 9), Rect::new(0, 0, 77, 30)));
    let even = pointy.with_origin(0, 1);
    assert_eq!((even.position(0, 0), even.position(2, -1)), ((7, 0), (28, -9)));

    let flat = on(GridKind::HexFlat, (32, 28));
    assert_eq!((flat.position(-1, 2), flat.bounds(map)), ((-24, 70), Rect::new(0, 0, 128, 98)));
    assert_eq!(flat.with_art((40, 50), (-4, 3)).art_bounds(map), Rect::new(-4, -19, 136, 120));
}

#[test]
fn every_pixel_is_in_the_cell_whose_corners_enclose_it() {
    for projection in projections() {
        // With an odd size, corners are rounded.
        let slack = if projection.cell_size().0 % 2 == 0 { 0.0 } else { 1.0 };
        for (x, y) in Rect::new(-40, -40, 80, 80).cells() {
            let cell = projection.cell_at(x.into(), y.into());
            let corners = Vec::from_iter(projection.corners(cell.0, cell.1));
            for (a, b) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                let along = ((b.0 - a.0) as f64, (b.1 - a.1) as f64);
                let to = (f64::from(x) + 0.5 - a.0 as f64, f64::from(y) + 0.5 - a.1 as f64);
                let inwards = along.0 * to.1 - along.1 * to.0;
                assert!(inwards >= -slack * along.0.hypot(along.1), "{projection:?} {x},{y}");
            }
            for pixels in
                [Rect::new(x, y, 1, 1), Rect::new(x - 9, y, 10, 30), Rect::new(x, y - 4, 50, 5)]
            {
                assert!(projection.cells_under(pixels).contains(cell.0, cell.1), "{projection:?}");
            }
        }
    }
}

#[test]
fn neighbours_share_the_side_that_their_bit_names() {
    for projection in projections() {
        for (x, y) in AROUND_ZERO.cells() {
            let (centre, own) = (projection.centre(x, y), Vec::from_iter(projection.corners(x, y)));
            assert_eq!(projection.cell_at(centre.0, centre.1), (x, y), "{projection:?}");
            for (side, (x, y)) in projection.neighbours(x, y).enumerate() {
                let theirs = Vec::from_iter(projection.corners(x, y));
                let (count, opposite) = (own.len(), side + own.len() / 2);
                assert_eq!(own[side], theirs[(opposite + 1) % count]);
                assert_eq!(own[(side + 1) % count], theirs[opposite % count]);
            }
            if projection.grid().is_hex() {
                let expected = naive::round_hex(projection.grid(), projection.origin(), x, y);
                assert!(projection.neighbours(x, y).eq(expected));
            }
        }
    }
}

#[test]
fn back_to_front_is_by_pixel_row_and_then_column() {
    for projection in projections().filter(|it| it.cell_size() == (28, 32)) {
        let mut cells = Vec::from_iter(AROUND_ZERO.cells());
        cells.sort_by_key(|&(x, y)| (projection.position(x, y).1, projection.position(x, y).0));
        assert!(cells.is_sorted_by_key(|&(x, y)| projection.depth(x, y)));
        assert_eq!(Vec::from_iter(projection.back_to_front(AROUND_ZERO)), cells);
    }
}

#[test]
fn the_furthest_cells_and_pixels_do_not_overflow() {
    let all = Rect::new(i32::MIN, i32::MIN, u32::MAX, u32::MAX);
    for &grid in GridKind::ALL {
        for cell in [(1, 1), (1024, 1024)] {
            let projection = Projection::new(grid, cell).unwrap().with_origin(i32::MAX, i32::MIN);
            assert!(projection.bounds(all).area() > 0 && projection.cells_under(all).area() > 0);
            assert_ne!(projection.cell_at(i64::MIN, i64::MAX), (0, 0));
            let mut count = 0;
            let map = field(grid, 2);
            Composition::projected([&map], projection)
                .draw(&mut Painter::new(), all, |_| count += 1);
            assert_eq!(count, 4, "{projection:?}");
        }
        let projection = Projection::new(grid, (1024, 512)).unwrap();
        let (x, y) = projection.centre(i32::MAX, i32::MIN);
        assert_eq!(projection.cell_at(x, y), (i32::MAX, i32::MIN));
    }
}

fn drawn_in(map: &Map, projection: Projection, pixels: Rect) -> Vec<Placed> {
    let mut drawn = Vec::new();
    Composition::projected([map], projection)
        .draw_pixels(&mut Painter::new(), pixels, |it| drawn.push(it));
    drawn
}

proptest! {
    #![proptest_config(seeded(200))]

    /// The map is repeated, so as to have more rows than one part of an isometric strip has.
    #[test]
    fn a_view_has_just_the_images_that_touch_it_in_the_order_of_the_whole(
        small in scenes::map_on_any_grid(),
        art in (9..30_u32, 8..40_u32),
        offset in (-20..20, -20..20),
        view in (-150..300, -30..300, 1..200_u32, 1..40_u32),
    ) {
        let cells = Rect::new(0, 0, 20, 37).cells().map(|(x, y)| small.cells().edges(Edge::Wrap).get(x, y));
        let (materials, (x, y)) = (small.materials(), small.origin());
        let map = Map::new(Grid::from_vec(cells.collect(), 20, 37).unwrap(), materials.clone()).unwrap();
        let map = map.with_origin(x, y).with_style(LayerStyle::default().offset(offset.1, 3));
        let projection = Projection::of(&map, (16, 8)).unwrap().with_art(art, offset);
        let mut prop = Prop::new(0, art);
        prop.offset = offset;
        let tree = Rule::scatter("tree", "m0", Rect::new(0, 0, 1, 1), 0.3).places(prop);
        let map = map.with_rules(Rules::projected(materials, projection, [tree]).unwrap()).unwrap();

        let whole = drawn_in(&map, projection, Rect::new(-999, -999, 1999, 1999));
        let mut count = 0;
        Painter::new().draw(&map, map.bounds(), |_| count += 1);
        Decorator::new().owned_by(&map, map.bounds(), |_| count += 1);
        prop_assert_eq!(whole.len(), count);
        let pass = |it: &Placed| match it.subject {
            Subject::Tile(look) => materials.passes().position(|pass| pass.contains(&look.material)),
            _ => None,
        };
        prop_assert!(whole.iter().filter_map(|it| Some((pass(it)?, it.position.1, it.position.0))).is_sorted());

        let view = Rect::new(view.0, view.1, view.2, view.3);
        let touches = |it: &Placed| {
            Rect::new(it.position.0 as i32, it.position.1 as i32, art.0, art.1).intersection(view).is_some()
        };
        let mut seen = drawn_in(&map, projection, view);
        // On squares, decals come by whole cells.
        seen.retain(|it| touches(it) || materials.grid() != GridKind::Square || pass(it).is_some());
        prop_assert_eq!(seen, Vec::from_iter(whole.into_iter().filter(touches)));
    }
}

#[test]
fn a_dual_diamond_is_centred_on_the_top_of_its_cell() {
    let materials =
        Materials::on_grid(GridKind::Isometric, [Material::new("a").tiling(Tiling::DualGrid)]);
    let map = Map::new(Grid::from_vec(vec![1], 1, 1).unwrap(), materials.unwrap()).unwrap();
    let drawn = drawn_in(&map, Projection::of(&map, (32, 16)).unwrap(), Rect::new(0, 0, 32, 16));
    assert!(drawn.iter().map(|it| it.position).eq([(0, -8), (-16, 0), (16, 0), (0, 8)]));
}

#[test]
fn scattered_props_follow_edits_and_sort_by_their_feet_on_every_grid() {
    for &grid in GridKind::ALL {
        let map = field(grid, 12).with_origin(1, 1);
        let mut prop = Prop::new(0, (16, 40));
        prop.offset = (0, -24);
        let mut tree = Rule::scatter("tree", "grass", Rect::new(0, 0, 1, 1), 0.5).places(prop);
        (tree.sort, tree.apart) = (true, grid != GridKind::Square);
        let rules = Rules::new(map.materials(), (16, 16), [tree]).unwrap();
        let mut map = map.with_rules(rules).unwrap();
        let decals = |map: &Map| {
            let mut decals = Vec::new();
            Decorator::new().draw(map, map.bounds(), |decal| decals.push(decal));
            decals
        };

        let (before, projection) = (decals(&map), Projection::of(&map, (16, 16)).unwrap());
        assert!(before.is_sorted_by_key(|decal| projection.decal(decal).1));
        let lucky =
            map.bounds().cells().filter(|&(x, y)| naive::hash(0, "tree", x + 1, y + 1) >> 63 == 0);
        assert_eq!(BTreeSet::from_iter(before.iter().map(|it| (it.x, it.y))), lucky.collect());

        let changes = map.set(before[20].x, before[20].y, 0).unwrap();
        assert_eq!((changes.removed_decals(), changes.added_decals()), (&before[20..21], &[][..]));
    }
}

#[test]
fn a_pattern_on_diamonds_is_mirrored_as_it_is_seen() {
    let map = field(GridKind::Isometric, 3);
    let mut rail = Rule::new("rail").when(1, 0, Test::empty()).places(Prop::new(0, (32, 16)));
    (rail.mirror.0, rail.matches) = (true, Matches::Every);
    let rules = Rules::new(map.materials(), (32, 16), [rail]).unwrap();
    let mut rails = Vec::new();
    let map = map.with_rules(rules).unwrap();
    Decorator::new().owned_by(&map, map.bounds(), |it| rails.push((it.x, it.y, it.flip.x)));
    // The lower right side, and mirrored, the lower left.
    assert_eq!(
        rails,
        [(2, 0, false), (2, 1, false), (0, 2, true), (1, 2, true), (2, 2, false), (2, 2, true)]
    );
}

#[test]
fn what_a_grid_cannot_do_is_refused_by_name() {
    let words = |error: Option<Error>| error.unwrap().to_string();
    let hexes = field(GridKind::HexFlat, 3);
    let house =
        Rule::scatter("house", "grass", Rect::new(0, 0, 2, 1), 1.0).places(Prop::new(0, (8, 8)));
    let refusal = words(Rules::new(hexes.materials(), (16, 16), [house]).err());
    assert!(refusal.contains("\"house\" tests other cells than its own"), "{refusal}");

    let on_squares = Materials::new([Material::new("land").tiling(Tiling::Hex)]);
    assert!(words(on_squares.err()).contains("\"land\" has tiles for hexes"));

    let wrapped = Edges { x: Edge::Wrap, y: Edge::Empty };
    assert!(words(GridKind::HexFlat.check_edges(wrapped, (3, 4)).err()).starts_with("3 columns"));
    assert_eq!(GridKind::HexFlat.check_edges(wrapped, (4, 3)), Ok(()));
    assert_eq!(GridKind::HexPointy.check_edges(wrapped, (3, 3)), Ok(()));

    let long_side = Projection::new(GridKind::HexFlat, (16, 32)).unwrap().with_side(17);
    assert!(words(long_side.err()).contains("17 pixels"));
    assert!(words("triangle".parse::<GridKind>().err()).contains("hex-pointy"));
    assert_eq!(" Hex-Flat".parse(), Ok(GridKind::HexFlat));
}
