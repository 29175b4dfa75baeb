use bevy::{
    prelude::*,
    sprite_render::{TilemapChunk, TilemapChunkTileData},
};
use bevy_tilewright::{OutlinesChanged, Tilemap, tilewright::Grid};
use tilewright_project::Loader;

use crate::game::{Game, project};

/// A square of wall.
pub(crate) fn cave(side: u32) -> Game {
    let mut game = Game::headless();
    let cells = Grid::from_vec(vec![1; (side * side) as usize], side, side).unwrap();
    game.show(Tilemap::new(game.tileset("wall.png")).with_layer("cave", cells));
    game
}

/// How many chunks a frame writes to or spawns, after `edit`.
fn touched(game: &mut Game, edit: impl FnOnce(&mut Game)) -> usize {
    let before = game.app.world_mut().increment_change_tick();
    edit(game);
    game.app.update();
    let world = game.app.world_mut();
    let mut chunks = world.query::<Ref<TilemapChunkTileData>>();
    let now = world.change_tick();
    chunks.iter(world).filter(|it| it.last_changed().is_newer_than(before, now)).count()
}

fn stale_chunks(game: &mut Game) -> Vec<(i32, i32)> {
    let mut messages = game.app.world_mut().resource_mut::<Messages<OutlinesChanged>>();
    messages.drain().map(|message| message.chunk.into()).collect()
}

#[test]
fn an_edit_touches_only_the_chunks_whose_tiles_change() {
    let mut game = cave(128);
    let mut dig = |x, y| touched(&mut game, |it| it.layer("cave").set(ivec2(x, y), 0).unwrap());
    assert_eq!([dig(10, 10), dig(10, 10), dig(31, 10), dig(64, 64)], [1, 0, 2, 4]);
    assert!(game.matches(Loader::new().sheet("wall.png").solid(true)));
}

#[test]
fn chunks_come_and_go_with_their_tiles() {
    let mut game = cave(64);
    let count = |game: &mut Game| {
        game.app.update();
        let world = game.app.world_mut();
        world.query::<&TilemapChunk>().iter(world).count()
    };
    game.layer("cave").fill(IVec2::ZERO, uvec2(64, 32), 0).unwrap();
    assert_eq!(count(&mut game), 2);
    game.layer("cave").set(IVec2::ZERO, 1).unwrap();
    assert_eq!(count(&mut game), 3);
}

#[test]
fn layers_stacks_and_variants_follow_many_edits() {
    let mut game = Game::headless();
    game.show(Tilemap::new(game.tileset("tilewright.toml")));
    assert!(game.matches(project()));
    for round in 1..4 {
        for name in ["ground", "things"] {
            let mut layer = game.layer(name);
            let size = layer.size().as_ivec2();
            let edits = (0..200).map(|at| (ivec2(at * 7 * round, at * at) % size, (at % 8) as u8));
            layer.set_many(edits).unwrap();
        }
        assert!(!game.matches(project()));
        game.app.update();
        assert!(game.matches(project()));
    }
}

#[test]
fn animation_touches_no_chunk() {
    let mut game = Game::headless();
    game.show(Tilemap::new(game.tileset("tilewright.toml")));
    let first = game.rendered(project());
    assert_eq!(touched(&mut game, |game| game.pass_time(600)), 0);
    assert!(game.rendered(project()) != first && game.matches(project()));
}

#[test]
fn north_is_up() {
    let mut game = cave(4);
    let layer = game.layer("cave");
    assert_eq!(layer.position_of(ivec2(1, 0)), vec2(24.0, -8.0));
    assert_eq!(layer.cell_at(vec2(24.0, -63.0)), Some(ivec2(1, 3)));
    for outside in [vec2(24.0, 1.0), vec2(-1.0, -1.0), Vec2::NAN] {
        assert_eq!(layer.cell_at(outside), None);
    }
}

#[test]
fn outlines_are_positions_with_the_solid_side_on_the_left() {
    let mut game = cave(35);
    assert_eq!(stale_chunks(&mut game), [(0, 0), (0, 1), (1, 0), (1, 1)]);
    game.layer("cave").set(ivec2(33, 1), 0).unwrap();
    game.app.update();
    assert_eq!(stale_chunks(&mut game), [(1, 0)]);

    let area = |ring: &[Vec2]| -> f32 {
        ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b) / 2.0).sum()
    };
    let layer = game.layer("cave");
    let [outline] = &layer.outlines(ivec2(1, 0))[..] else { panic!("not one outline") };
    assert_eq!([area(&outline.outer), area(&outline.holes[0])], [48.0 * 512.0, -256.0]);
    assert!(outline.holes[0].contains(&vec2(33.0 * 16.0, -16.0)));
    assert_eq!(layer.rectangles(ivec2(1, 1)), [Rect::new(512.0, -512.0, 560.0, -560.0)]);
    assert_eq!(layer.outlines(IVec2::MAX), []);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut game = cave(4);
    let refuse = |game: &mut Game| {
        let mut layer = game.layer("cave");
        assert!(layer.set(ivec2(-1, 0), 0).is_err() && layer.set(IVec2::ZERO, 2).is_err());
        assert!(layer.set_many([(IVec2::ZERO, 0), (ivec2(4, 0), 0)]).is_err());
    };
    assert_eq!(touched(&mut game, refuse), 0);
}
