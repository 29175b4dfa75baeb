use std::{alloc::System, env, process::Command};

use bevy::prelude::*;
use bevy_tilewright::{TileLayer, Tilemap, tilewright::Grid};
use cap::Cap;

use crate::game::Game;

#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

/// The limit holds for every thread, so the test runs again in a process of its own.
#[test]
fn collision_shapes_are_whole_or_absent_when_memory_runs_out() {
    if env::var_os("TILEWRIGHT_TEST_ALONE").is_none() {
        let mut alone = Command::new(env::current_exe().unwrap());
        let output = alone.arg("memory::").env("TILEWRIGHT_TEST_ALONE", "1").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
        return;
    }
    let mut game = Game::headless();
    let cells = Grid::from_vec((0..1024).map(|at| u8::from(at % 3 == 0)).collect(), 32, 32);
    game.show(Tilemap::new(game.tileset("wall.png")).with_layer("rock", cells.unwrap()));
    let world = game.app.world_mut();
    let entity = world.query_filtered::<Entity, With<TileLayer>>().single(world).unwrap();
    let layer = world.entity_mut(entity).take::<TileLayer>().unwrap();
    // Its file watcher must be gone before memory is.
    drop(game);
    std::thread::sleep(std::time::Duration::from_millis(500));

    let whole = (layer.outlines(IVec2::ZERO), layer.rectangles(IVec2::ZERO));
    let (mut absent, mut complete) = (0, 0);
    for spare in (0..200).map(|step| step * 1024) {
        MEMORY.set_limit(MEMORY.allocated() + spare).unwrap();
        let (outlines, rectangles) = (layer.outlines(IVec2::ZERO), layer.rectangles(IVec2::ZERO));
        MEMORY.set_limit(usize::MAX).unwrap();
        assert!(outlines.is_empty() || outlines == whole.0);
        assert!(rectangles.is_empty() || rectangles == whole.1);
        absent += usize::from(outlines.is_empty() && rectangles.is_empty());
        complete += usize::from(!outlines.is_empty() && !rectangles.is_empty());
    }
    assert!(absent > 0 && complete > 0, "{absent} absent, {complete} complete");
}
