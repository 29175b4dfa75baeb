//! What users stored with each release still opens, whole. The samples are never edited.

use std::{fs, path::Path};

use tilewright_art::{Image, Rgba};

use crate::sandbox::Sandbox;

const TARGETS: [&str; 6] = ["tiled", "tiled-json", "godot4", "godot3", "ldtk", "json"];
const EXPORTED_MAPS: [&str; 4] =
    ["tiled/map.tmx", "tiled-json/map.tmj", "ldtk/project.ldtk", "json/map.json"];

/// A project whose sheet is in a layout of its own, one map in each kind that we write, and an
/// export to each target. In `0.1-variants`, the project has variants, frames and a dual grid.
fn release(version: &str) -> Sandbox {
    let (sandbox, samples) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples"));
    let mut folders = vec![samples.join(version)];
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.strip_prefix(samples.join(version)).unwrap().to_str().unwrap();
            if path.is_dir() {
                folders.push(path.clone());
            } else {
                sandbox.write(name, fs::read(&path).unwrap());
            }
        }
    }
    sandbox
}

#[test]
fn maps_and_exports_draw_as_they_did() {
    let sandbox = release("0.1");
    for map in ["map.txt", "map.csv", "map.tsv", "map.json", "map.png", "map.map"]
        .into_iter()
        .chain(EXPORTED_MAPS)
    {
        sandbox.ok(&format!("render {map} -o now.png"));
        assert!(
            sandbox.image("now.png").pixels() == sandbox.image("picture.png").pixels(),
            "{map}"
        );
    }
}

#[test]
fn manifests_keep_every_tile_in_its_place() {
    let sandbox = release("0.1");
    let project = String::from_utf8(sandbox.read("tilewright.toml")).unwrap();
    let mut tables: Vec<&str> = project.split("\n\n").collect();
    tables.swap(1, 2);
    sandbox.write("tilewright.toml", tables.join("\n\n"));

    for target in TARGETS {
        let names = fs::read_dir(sandbox.path(target))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap());
        let atlases: Vec<String> = names
            .filter(|name| name.ends_with(".png"))
            .map(|name| format!("{target}/{name}"))
            .collect();
        let pixels =
            || atlases.iter().map(|name| sandbox.image(name).pixels().to_vec()).collect::<Vec<_>>();
        let before = pixels();
        atlases.iter().for_each(|name| fs::remove_file(sandbox.path(name)).unwrap());
        sandbox.ok(&format!("export map.txt --to {target} -o {target}"));
        assert!(!before.is_empty() && pixels() == before, "{target}");
    }
}

/// The samples' tiles are 2 pixels a side, extruded by 1. Editors number them row by row.
fn tiles(atlas: &Image) -> Vec<[Rgba; 4]> {
    let (width, pixels) = (atlas.width() as usize, atlas.pixels());
    let rows = (1..atlas.height() as usize).step_by(4);
    let corners = rows.flat_map(|y| (1..width).step_by(4).map(move |x| y * width + x));
    corners.map(|at| [at, at + 1, at + width, at + width + 1].map(|at| pixels[at])).collect()
}

/// A release's folders as they were, and refreshed after a material was put in front of the rest.
fn before_and_after_a_new_material(version: &str) -> [Sandbox; 2] {
    let (before, after) = (release(version), release(version));
    let project = String::from_utf8(before.read("tilewright.toml")).unwrap();
    let lava = "[[material]]\nname = \"lava\"\nsheet = \"lava.png\"\nlayout = \"mine.toml\"\n\n";
    after.write(
        "tilewright.toml",
        project.replacen("[[material]]", &format!("{lava}[[material]]"), 1),
    );
    after.write("lava.png", release("0.1").read("moss.png"));
    for target in TARGETS {
        after.ok(&format!("export map.txt --to {target} -o {target}"));
    }
    [before, after]
}

#[test]
fn painted_tiles_keep_their_meaning_when_a_material_is_added() {
    for version in ["0.1", "0.1-variants"] {
        let [before, after] = before_and_after_a_new_material(version);
        for target in TARGETS {
            let names = fs::read_dir(before.path(target)).unwrap();
            let names =
                names.map(|entry| format!("{target}/{}", entry.unwrap().file_name().display()));
            for atlas in names.filter(|name| name.ends_with(".png")) {
                let (was, is) = (before.image(&atlas), after.image(&atlas));
                // Godot knows a tile by its column and row, and LDtk by its pixels.
                let goes_by_number = ["tiled", "tiled-json", "json"].contains(&target);
                assert!(goes_by_number || was.width() == is.width(), "{version}/{atlas}");
                let (was, is) = (tiles(&was), tiles(&is));
                let is_kept = |(was, is): (&[Rgba; 4], _)| was == is || *was == [[0; 4]; 4];
                assert!(was.len() <= is.len(), "{version}/{atlas}");
                assert!(was.iter().zip(&is).all(is_kept), "{version}/{atlas}");
            }
        }

        // The maps as they were painted, beside the new tile sets.
        for map in EXPORTED_MAPS {
            if !map.starts_with("ldtk") {
                after.write(map, before.read(map));
            }
            after.ok(&format!("render {map} -o now.png"));
            let is_same = after.image("now.png").pixels() == before.image("picture.png").pixels();
            assert!(is_same, "{version}/{map}");
        }

        // Godot's scenes know a material by these numbers.
        for tile_set in ["godot4/tileset.tres", "godot3/tileset.tres"] {
            let [was, is] =
                [&before, &after].map(|it| String::from_utf8(it.read(tile_set)).unwrap());
            let numbered =
                was.lines().filter(|it| it.contains("/name = ") || it.starts_with("sources/"));
            let kept: Vec<bool> = numbered.map(|line| is.lines().any(|it| it == line)).collect();
            assert!(kept.len() >= 2 && !kept.contains(&false), "{version}/{tile_set}");
            assert!(is.contains("\"lava\""), "{version}/{tile_set}");
        }
    }
}
