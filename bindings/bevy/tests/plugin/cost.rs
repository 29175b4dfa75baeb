//! Not tests but measurements, here so that they need no program of their own.

use std::time::{Duration, Instant};

use bevy::{
    prelude::*,
    sprite_render::{TilemapChunk, TilemapChunkTileData},
};
use bevy_tilewright::Tilemap;

use crate::editing::cave;

/// Prints the best time of a whole frame with one edit, on 64x64 cells and on 1024x1024.
#[test]
#[ignore = "`cargo xtask bench` runs it"]
fn one_edit() {
    let mut games = [64, 1024].map(|side| (cave(side), Duration::MAX));
    for round in 0..200 {
        for (game, best) in &mut games {
            let start = Instant::now();
            game.layer("cave").set(ivec2(40, 40), round % 2).unwrap();
            game.app.update();
            *best = start.elapsed().min(*best);
        }
    }
    println!("\nnanoseconds: {} {}", games[0].1.as_nanos(), games[1].1.as_nanos());
}

/// Prints the best time of a frame that spawns the chunks of 256x256 cells ready-made, and of one in
/// which the plugin makes them from the cells.
#[test]
#[ignore = "`cargo xtask bench` runs it"]
fn new_layer() {
    let mut game = cave(256);
    let app = &mut game.app;
    let world = app.world_mut();
    let tilemap = world.query::<&Tilemap>().single(world).unwrap().clone();
    let mut chunks = world.query::<(&TilemapChunkTileData, &TilemapChunk, &Transform)>();
    let chunks = Vec::from_iter(chunks.iter(world).map(|it| (it.0.clone(), it.1.clone(), *it.2)));
    let mut best = [Duration::MAX; 2];
    for job in (0..2).cycle().take(40) {
        let start = Instant::now();
        let spawned = match job {
            0 => Vec::from_iter(app.world_mut().spawn_batch(chunks.clone())),
            _ => vec![app.world_mut().spawn(tilemap.clone()).id()],
        };
        app.update();
        best[job] = start.elapsed().min(best[job]);
        spawned.into_iter().for_each(|entity| app.world_mut().entity_mut(entity).despawn());
        app.update();
    }
    println!("\nnanoseconds: {} {}", best[0].as_nanos(), best[1].as_nanos());
}
