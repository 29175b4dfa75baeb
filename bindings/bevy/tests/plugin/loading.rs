use bevy::{
    asset::{AssetLoadFailedEvent as LoadFailed, LoadState},
    prelude::*,
};
use bevy_tilewright::{
    TileLayer, Tilemap, Tileset, TilesetSettings,
    tilewright::{Edge, Grid, Terrain},
};
use tilewright_art::{Layout, Sheet, SheetOptions, Source};
use tilewright_project::{Loader, demo};

use crate::game::{Game, project};

fn material(name: &str, more: &str) -> String {
    let symbol = &name[..1];
    format!(
        "[[material]]\nname = '{name}'\nsymbols = ['{symbol}']\nsheet = '../{name}.png'\n{more}\n"
    )
}

fn level(materials: &[String]) -> String {
    format!("format = 1\n{}[[layer]]\nmap = 'map.txt'\n", materials.concat())
}

const LEVEL: &str = "levels/one.toml";

fn show_level(materials: &[String], map: &str) -> Game {
    let mut game = Game::headless();
    game.write(LEVEL, level(materials));
    game.write("levels/map.txt", map);
    game.show(Tilemap::new(game.tileset(LEVEL)));
    game
}

fn failure(game: &mut Game, tileset: &Handle<Tileset>) -> String {
    game.until("the load fails", |game| game.assets().load_state(tileset).is_failed());
    let LoadState::Failed(error) = game.assets().load_state(tileset) else { unreachable!() };
    error.to_string()
}

fn grass_as(layout: &str) -> Vec<u8> {
    let source = Source::decode(&demo::read("grass.png").unwrap()).unwrap();
    let sheet = Sheet::bake(&source, &SheetOptions::default()).unwrap();
    sheet.convert(&Layout::named(layout).unwrap(), 0).unwrap().image.to_png().unwrap()
}

#[test]
fn a_saved_sheet_shows_and_the_edits_stay() {
    let mut game = show_level(&[material("wall", "")], "www\nwww\n");
    game.layer("map").set(ivec2(1, 0), 0).unwrap();
    game.write("wall.png", demo::read("sand.png").unwrap());
    assert!(!game.matches(Loader::new().project(LEVEL)));
    game.until("the new art shows", |game| game.matches(Loader::new().project(LEVEL)));
    assert_eq!(game.layer("map").map().grid().as_slice(), [1, 0, 1, 1, 1, 1]);
}

#[test]
fn edits_follow_reordered_materials_but_yield_to_a_new_map() {
    let (wall, sand) = (material("wall", ""), material("sand", ""));
    let mut game = show_level(&[wall.clone(), sand.clone()], "wws\n");
    game.layer("map").set(IVec2::ZERO, 2).unwrap();
    game.write(LEVEL, level(&[sand, wall]));
    game.until("the project reloads", |game| game.layer("map").material("sand") == Some(1));
    assert_eq!(game.layer("map").map().grid().as_slice(), [1, 2, 1]);

    game.write("levels/map.txt", "sw\n");
    game.until("the map reloads", |game| game.layer("map").size() == uvec2(2, 1));
    assert!(game.matches(Loader::new().project(LEVEL)));
}

#[test]
fn a_reload_leaves_a_layer_where_the_game_put_it() {
    let wall = [material("wall", "")];
    let mut game = show_level(&wall, "w\n");
    let world = game.app.world_mut();
    let layer = world.query_filtered::<Entity, With<TileLayer>>().single(world).unwrap();
    world.entity_mut(layer).insert(Transform::from_xyz(3.0, 4.0, 50.0));

    let beneath = "[[layer]]\nname = 'beneath'\nmap = 'map.txt'\n[[layer]]";
    game.write(LEVEL, format!("seed = 9\n{}", level(&wall).replace("[[layer]]", beneath)));
    game.until("the project reloads", |game| game.layer("map").map().seed() == 9);
    assert_eq!(game.app.world().get::<Transform>(layer).unwrap().translation, vec3(3.0, 4.0, 51.0));
}

#[test]
fn a_broken_save_keeps_the_map_until_it_is_mended() {
    let mut game = show_level(&[material("wall", "")], "ww\n");
    game.layer("map").set(IVec2::ZERO, 0).unwrap();
    game.write("wall.png", "half written");
    game.until("the reload fails", |game| {
        let mut failures = game.app.world_mut().resource_mut::<Messages<LoadFailed<Tileset>>>();
        failures.drain().count() > 0
    });
    assert_eq!(game.layer("map").map().grid().as_slice(), [0, 1]);

    game.write("wall.png", demo::read("sand.png").unwrap());
    game.until("the new art shows", |game| game.matches(Loader::new().project(LEVEL)));
    assert_eq!(game.layer("map").map().grid().as_slice(), [0, 1]);
}

#[test]
fn a_project_that_never_loaded_appears_once_each_fault_is_mended() {
    let mut game = Game::headless();
    game.write(LEVEL, level(&[material("lava", "")]));
    game.write("levels/map.txt", "l?\n");
    let tileset = game.tileset(LEVEL);
    let map = game.app.world_mut().spawn(Tilemap::new(tileset.clone())).id();
    assert!(failure(&mut game, &tileset).contains("\"?\""));

    let fails_with = |game: &mut Game, words: &str| {
        game.until(words, |game| {
            let state = game.assets().load_state(&tileset);
            matches!(state, LoadState::Failed(error) if error.to_string().contains(words))
        });
    };
    game.write("levels/map.txt", "ll\n");
    fails_with(&mut game, "lava.png");
    let sheet = demo::read("wall.png").unwrap();
    game.write("lava.png", &sheet[..100]);
    fails_with(&mut game, "cut short");
    game.write("lava.png", sheet);
    game.until("the layers appear", |game| game.app.world().get::<Children>(map).is_some());
    assert!(game.matches(Loader::new().project(LEVEL)));
}

#[test]
fn an_ldtk_level_joins_the_level_beside_it() {
    let room = |name: &str, x: i32| {
        format!(
            r#"{{ "identifier": "{name}", "worldX": {x}, "worldY": 0, "worldDepth": 0, "pxWid": 16,
            "pxHei": 16, "layerInstances": [
                {{ "layerDefUid": 1, "__cWid": 1, "__cHei": 1, "intGridCsv": [1] }}] }}"#
        )
    };
    let world = format!(
        r#"{{ "jsonVersion": "1.5.3", "worldLayout": "Free", "levels": [{}, {}], "defs": {{
            "layers": [{{ "uid": 1, "identifier": "Solid", "__type": "IntGrid", "gridSize": 16,
                "intGridValues": [{{ "value": 1, "identifier": "wall" }}] }}] }} }}"#,
        room("West", 0),
        room("East", 16),
    );
    let mut game = Game::headless();
    game.write("levels/world.ldtk", world);
    let project = level(&[material("wall", "")]).replace("map.txt'", "world.ldtk'\nlevel = 'West'");
    game.write(LEVEL, project);
    game.show(Tilemap::new(game.tileset(LEVEL)));
    assert_eq!(game.layer("Solid").map().neighbourhood(0, 0), Some([[0; 3], [0, 1, 1], [0; 3]]));
    assert!(game.matches(Loader::new().project(LEVEL)));
}

#[test]
fn a_pass_of_more_than_256_tiles_is_split_between_textures() {
    let variants = format!("variants = [{}]", "{ sheet = '../sand.png', weight = 1 },".repeat(7));
    let map = "www.w.ww.wwwww\nw.wwwww..wwwww\n".repeat(20);
    let mut game = show_level(&[material("wall", &variants)], &map);
    assert!(game.layer("map").map().materials().atlas_len() > 256);
    assert!(game.matches(Loader::new().project(LEVEL)));
}

#[test]
fn an_atlas_too_large_for_16_bit_indices_is_drawn() {
    let mut sheet = tilewright_art::Image::new(256 * 10, 8).unwrap();
    for (at, pixel) in (0_u32..).zip(sheet.pixels_mut()) {
        *pixel = [(at % 251) as u8, (at / 2560) as u8, 0, 255];
    }
    let variants = "{ sheet = 'tiny.png', weight = 1 },".repeat(5);
    let keys = "name = 'a'\nsheet = 'tiny.png'\nlayout = 'binary16'\nframes = 256";
    let mut game = Game::headless();
    game.write("tiny.png", sheet.to_png().unwrap());
    game.write("tiny.toml", format!("tile = 2\n[[material]]\n{keys}\nvariants = [{variants}]"));
    let cells = Grid::from_vec((0..40 * 40).map(|at| u8::from(at % 7 > 1)).collect(), 40, 40);
    game.show(Tilemap::new(game.tileset("tiny.toml")).with_layer("map", cells.unwrap()));
    assert!(game.layer("map").map().materials().atlas_len() > u16::MAX.into());
    assert!(game.matches(Loader::new().project("tiny.toml")));
}

#[test]
fn a_dual_grid_reaches_into_the_next_chunk() {
    let mut game = Game::headless();
    game.write("dual.png", grass_as("dual-grid"));
    let settings = |settings: &mut TilesetSettings| settings.layout = Some("dual-grid".into());
    let tileset = game.assets().load_builder().with_settings(settings).load("dual.png");
    game.show(Tilemap::new(tileset).with_layer("lawn", Grid::new(32, 32).unwrap()));
    game.layer("lawn").set_many([(IVec2::ZERO, 1), (IVec2::splat(31), 1)]).unwrap();
    game.app.update();
    let options = SheetOptions::default().layout(Layout::named("dual-grid").unwrap());
    assert!(game.matches(Loader::new().sheet("dual.png").solid(true).sheet_options(options)));
}

#[test]
fn a_layer_of_ones_own_takes_the_projects_seed_and_edge() {
    let mut game = Game::headless();
    game.write(LEVEL, format!("seed = 9\nedge = 'wrap'\n{}", material("grass", "")));
    game.show(Tilemap::new(game.tileset(LEVEL)).with_layer("own", Grid::new(2, 2).unwrap()));
    let layer = game.layer("own");
    assert_eq!((layer.map().seed(), layer.map().edges()), (9, Edge::Wrap.into()));
}

#[test]
fn another_tilemap_starts_afresh() {
    let mut game = Game::headless();
    let tilemap = Tilemap::new(game.tileset("tilewright.toml"));
    let map = game.show(tilemap.clone());
    let own = tilemap.with_seed(3).with_layer("own", Grid::from_vec(vec![3; 64], 8, 8).unwrap());
    let broken = own.with_layer("broken", Grid::from_vec(vec![200], 1, 1).unwrap());
    game.app.world_mut().entity_mut(map).insert(broken);
    game.app.update();

    let world = game.app.world_mut();
    assert_eq!(world.query::<&TileLayer>().single(world).unwrap().map().seed(), 3);
    assert!(game.matches(project()));
}

#[test]
fn a_failed_load_names_the_file() {
    let mut game = Game::headless();
    game.write(LEVEL, level(&[material("lava", "")]));
    game.write("levels/map.txt", "l\n");
    game.write("short.png", &demo::read("wall.png").unwrap()[..100]);
    for (path, words) in [(LEVEL, "lava.png"), ("short.png", "cut short")] {
        let tileset = game.tileset(path);
        let message = failure(&mut game, &tileset);
        assert!(message.contains(words), "{message}");
    }
}
