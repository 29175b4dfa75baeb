//! The macroquad game, played in a window.

use std::{env, process::Command};

use anyhow::{Result, ensure};
use tilewright::Rect;
use tilewright_art::Image;

use super::keep;
use crate::{
    desktop::Window,
    shell::{Run, cargo_in, root},
};

const GAME: &str = "examples/dig";
const CELL: u32 = 32;

/// Cells of the window, which starts with the miner in its middle: a tunnel east, with a branch.
const TUNNEL: [(u32, u32); 8] =
    [(15, 7), (16, 7), (17, 7), (18, 7), (19, 7), (17, 8), (17, 9), (17, 10)];

/// Digs a tunnel and walks into it.
pub(super) fn check() -> Result<()> {
    cargo_in(GAME, "build --quiet").run()?;
    let game =
        root().join(GAME).join("target/debug/dig").with_extension(env::consts::EXE_EXTENSION);
    let mut window = Window::open(&mut Command::new(game), "Dig")?;
    let mut shot = window.shows("the cave", |shot| shot.pixels().iter().any(|it| it[0] > 200))?;

    for (x, y) in TUNNEL {
        window.act((CELL * x + CELL / 2, CELL * y + CELL / 2), "mousedown 1")?;
        let before = shot;
        let cell = Rect::new((CELL * x) as i32, (CELL * y) as i32, CELL, CELL);
        shot = window
            .shows("a hole", |shot| differences(shot, &before).any(|(x, y)| cell.contains(x, y)))?;
        window.act((CELL * x + CELL / 2, CELL * y + CELL / 2), "mouseup 1")?;

        let near = Rect::new(cell.x - CELL as i32, cell.y - CELL as i32, 3 * CELL, 3 * CELL);
        let stray = differences(&shot, &before).find(|&(x, y)| !near.contains(x, y));
        ensure!(stray.is_none(), "digging at {x},{y} changed the pixel at {stray:?}");
    }

    keep("dig.png", &shot)?;

    window.act((9, 9), "keydown Right")?;
    window.shows("the view moving", |moved| differences(moved, &shot).any(|(x, _)| x < 100))?;
    println!("  macroquad: the game digs where it is clicked, and walks");
    Ok(())
}

fn differences<'a>(a: &'a Image, b: &'a Image) -> impl Iterator<Item = (i32, i32)> + 'a {
    let pairs = a.pixels().iter().zip(b.pixels());
    let places = Rect::new(0, 0, a.width(), a.height()).cells();
    places.zip(pairs).filter(|(_, (a, b))| a != b).map(|(place, _)| place)
}
