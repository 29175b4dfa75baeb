//! Not a test but a measurement, here so that it needs no program of its own.

use std::time::{Duration, Instant};

use bevy::prelude::*;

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
