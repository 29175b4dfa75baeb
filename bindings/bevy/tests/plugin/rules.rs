//! Decals and LDtk levels, as Bevy's renderer draws them.

use std::fs;

use bevy::prelude::*;
use bevy_tilewright::{LdtkLevel, LdtkMap};
use tilewright_art::Image as Picture;
use tilewright_project::demo;

use crate::{game::Game, offscreen::Screen};

/// It fires across the chunk borders, at every turn, and its frames are out of step.
const WHIRL: &str = r#"
[[rule]]
name = "whirl"
layer = "ground"
pattern = ["?"]
sheet = "props.png"
at = [0, 64]
size = [3, 2]
frames = 2
out_of_step = true
mirror = "x"
turn = true
matches = "random"
jitter = 7
chance = 0.03
sort = true
"#;

/// The platformer, twice as wide, so that it has more than one chunk.
fn platformer(game: &Game) {
    for &(name, bytes) in demo::PLATFORMER {
        let text = String::from_utf8_lossy(bytes);
        match name.rsplit('.').next() {
            Some("toml") => game.write(name, format!("{text}{WHIRL}")),
            Some("txt") => {
                game.write(name, String::from_iter(text.lines().map(|it| it.repeat(2) + "\n")))
            }
            _ => game.write(name, bytes),
        }
    }
}

#[test]
fn decals_are_what_render_draws_through_edits_and_animation() {
    let mut screen = Screen::new(platformer);
    assert!(screen.is_as_rendered(), "at first");
    let earth = screen.game.layer("ground").material("earth").unwrap();
    screen.game.layer("ground").fill(ivec2(32, 12), uvec2(3, 1), earth).unwrap();
    assert!(screen.is_as_rendered(), "in the frame of an edit that makes a slope");
    screen.game.pass_time(200);
    assert!(screen.is_as_rendered(), "in the next frame of the props");

    let crystals = |game: &mut Game| {
        let (layer, mut count) = (game.layer("ground"), 0);
        let rules = tilewright::Terrain::rules(layer.map()).unwrap();
        tilewright::Decorator::new().owned_by(layer.map(), layer.map().bounds(), |decal| {
            count += usize::from(rules.get(decal.rule).unwrap().name == "crystals");
        });
        count
    };
    assert!(crystals(&mut screen.game) > 0);
    screen.game.layer("behind").fill(IVec2::ZERO, uvec2(64, 18), 0).unwrap();
    assert!(screen.is_as_rendered(), "in the frame of an edit to a layer that is read");
    assert_eq!(crystals(&mut screen.game), 0, "they need a cave behind them");
}

#[test]
fn an_ldtk_level_shows_its_tiles_as_it_is_dug() {
    let mut screen = Screen::empty(uvec2(16, 16));
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../crates/tilewright-cli/tests/samples");
    for file in fs::read_dir(format!("{samples}/0.1/ldtk")).unwrap().map(Result::unwrap) {
        screen.game.write(file.file_name().to_str().unwrap(), fs::read(file.path()).unwrap());
    }
    let map = LdtkMap::new(screen.game.assets().load("project.ldtk"), "Level_0");
    let map = screen.game.app.world_mut().spawn(map).id();
    screen.game.until("the level appears", |game| game.app.world().get::<LdtkLevel>(map).is_some());
    (0..5).for_each(|_| screen.game.app.update());

    let before = screen.shoot();
    assert!(before == drawn(&screen.game, map).as_bytes(), "at first");
    let mut level = screen.game.app.world_mut().get_mut::<LdtkLevel>(map).unwrap();
    let grid = level.level().layers().iter().find(|it| it.get(0, 0).is_some()).unwrap().clone();
    let middle = Vec2::new(1.5, -1.5) * grid.cell_size() as f32;
    assert_eq!(level.cell_at(grid.name(), middle), Some(ivec2(1, 1)));
    level.set(grid.name(), ivec2(1, 1), u32::from(grid.get(1, 1) == Some(0))).unwrap();
    let after = screen.shoot();
    assert!(after != before && after == drawn(&screen.game, map).as_bytes(), "after an edit");

    screen.game.app.world_mut().entity_mut(map).remove::<LdtkMap>();
    assert!(screen.shoot().iter().all(|&byte| byte == 0), "once it is removed");
}

/// The level's tiles, which are clear or opaque, laid on one another.
fn drawn(game: &Game, map: Entity) -> Picture {
    let mut picture = Picture::new(16, 16).unwrap();
    for layer in game.app.world().get::<LdtkLevel>(map).unwrap().level().layers() {
        let Some(tileset) = layer.tileset().filter(|_| layer.is_visible()) else { continue };
        let bytes = fs::read(game.folder().join(tileset.path().unwrap())).unwrap();
        let (sheet, side) = (Picture::from_png(&bytes).unwrap(), tileset.tile_size());
        layer.tiles(|tile| {
            let source =
                tilewright::Rect::new(tile.source.0 as i32, tile.source.1 as i32, side, side);
            let (x, y) = (tile.position.0 + layer.offset().0, tile.position.1 + layer.offset().1);
            let stamp = sheet.crop(source).unwrap().flipped(tile.flip);
            let place = tilewright::Rect { x, y, ..source };
            for ((x, y), &pixel) in place.cells().zip(stamp.pixels()) {
                if pixel[3] > 0 && x >= 0 && y >= 0 {
                    picture.pixels_mut()[(y * 16 + x) as usize] = pixel;
                }
            }
        });
    }
    picture
}
