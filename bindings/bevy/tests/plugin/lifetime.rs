//! Maps that come and go, and live side by side.

use bevy::{
    app::{HierarchyPropagatePlugin, Propagate},
    camera::visibility::RenderLayers,
    prelude::*,
    sprite_render::TilemapChunk,
};
use bevy_tilewright::{TileLayer, Tilemap, TilewrightSystems, tilewright::Grid};

use crate::game::Game;

fn room(game: &Game, name: &str) -> Tilemap {
    let cells = Grid::from_vec(vec![1, 0], 2, 1).unwrap();
    Tilemap::new(game.tileset("wall.png")).with_layer(name, cells)
}

/// How many layers and chunks there are after one more frame.
fn census(game: &mut Game) -> [usize; 2] {
    game.app.update();
    let world = game.app.world_mut();
    let layers = world.query::<&TileLayer>().iter(world).count();
    [layers, world.query::<&TilemapChunk>().iter(world).count()]
}

#[test]
fn maps_of_one_tileset_are_edited_and_removed_apart() {
    let mut game = Game::headless();
    let [a, b, _] = ["a", "b", "c"].map(|name| game.show(room(&game, name)));
    game.layer("a").set(IVec2::X, 1).unwrap();
    assert_eq!(census(&mut game), [3, 3]);
    game.app.world_mut().entity_mut(a).remove::<Tilemap>();
    assert_eq!(census(&mut game), [2, 2]);
    game.app.world_mut().despawn(b);
    assert_eq!(census(&mut game), [1, 1]);
    assert_eq!(game.layer("c").get(IVec2::X), Some(0));

    let again = room(&game, "a");
    game.app.world_mut().entity_mut(a).insert(again);
    assert_eq!(census(&mut game), [2, 2]);
}

#[test]
fn a_map_despawned_in_the_frame_that_builds_it_leaves_nothing() {
    #[derive(Component)]
    struct Doomed;

    let mut game = Game::headless();
    let despawn = |mut commands: Commands, doomed: Single<Entity, With<Doomed>>| {
        commands.entity(*doomed).despawn();
    };
    game.app.add_systems(Update, despawn.before_ignore_deferred(TilewrightSystems));
    game.show(room(&game, "kept"));
    let doomed = room(&game, "doomed");
    game.app.world_mut().spawn((doomed, Doomed));
    assert_eq!(census(&mut game), [1, 1]);
}

#[test]
fn render_layers_can_be_propagated_to_the_chunks() {
    let mut game = Game::headless_with(HierarchyPropagatePlugin::<RenderLayers>::new(PostUpdate));
    let map = game.show(room(&game, "a"));
    game.app.world_mut().entity_mut(map).insert(Propagate(RenderLayers::layer(1)));
    game.layer("a").set(IVec2::ZERO, 0).unwrap();
    assert_eq!(census(&mut game), [1, 0]);
    game.layer("a").set(IVec2::ZERO, 1).unwrap();
    assert_eq!(census(&mut game), [1, 1]);

    let world = game.app.world_mut();
    let mut chunks = world.query_filtered::<&RenderLayers, With<TilemapChunk>>();
    assert_eq!(*chunks.single(world).unwrap(), RenderLayers::layer(1));
}
