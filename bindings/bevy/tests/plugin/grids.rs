//! Diamonds and hexes, as Bevy's renderer draws them.

use bevy::prelude::*;
use bevy_tilewright::Tilemap;
use tilewright::{Grid, GridKind};
use tilewright_project::demo;

use crate::{game::Game, offscreen::Screen};

fn starter(game: &Game, grid: GridKind) {
    demo::on_grid(grid).iter().for_each(|(name, bytes)| game.write(name, bytes));
}

#[test]
fn frames_are_what_render_draws_through_edits_and_animation() {
    for grid in [GridKind::Isometric, GridKind::HexPointy, GridKind::HexFlat] {
        let mut screen = Screen::new(|game| starter(game, grid));
        assert!(screen.is_as_rendered(), "{grid}, at first");
        // On diamonds, these lie on the border of two blocks.
        let wall = screen.game.layer("ground").material("wall").unwrap();
        screen.game.layer("ground").set_many((0..8).map(|at| (IVec2::splat(at), wall))).unwrap();
        assert!(screen.is_as_rendered(), "{grid}, in the frame of an edit");
        screen.game.pass_time(300);
        assert!(screen.is_as_rendered(), "{grid}, in the next frame of the water");
    }
}

#[test]
fn a_hex_has_its_place_its_neighbours_and_its_outline() {
    let mut game = Game::headless_with(|app: &mut App| {
        app.init_asset::<ColorMaterial>();
    });
    starter(&game, GridKind::HexPointy);
    game.show(Tilemap::new(game.tileset(demo::PROJECT)).with_layer("a", Grid::new(3, 3).unwrap()));
    let (mut layer, cell) = (game.layer("a"), ivec2(0, 1));
    let size = UVec2::from(layer.projection().cell_size()).as_vec2();
    let middle = size * vec2(1.0, -1.25);
    assert_eq!((layer.position_of(cell), layer.cell_at(middle)), (middle, Some(cell)));
    assert_eq!(layer.cell_at(vec2(0.5, -0.5)), None, "beside the first hex's point");
    let around = [(1, 0), (1, 1), (1, 2), (0, 2), (-1, 1), (0, 0)].map(IVec2::from);
    assert!(layer.neighbours(cell).eq(around));

    let wall = layer.material("wall").unwrap();
    layer.set(cell, wall).unwrap();
    let ring = &layer.outlines(IVec2::ZERO)[0].outer;
    assert_eq!((ring.len(), ring.iter().sum::<Vec2>() / 6.0), (6, middle));
    assert!(layer.rectangles(IVec2::ZERO).is_empty());
}
