//! What users stored with each release still opens, whole. The samples are never edited.

use std::{fs, path::Path};

use crate::sandbox::Sandbox;

/// A project whose sheet is in a layout of its own, one map in each kind that we write, and an
/// export to each target.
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
    let exported = ["tiled/map.tmx", "tiled-json/map.tmj", "ldtk/project.ldtk", "json/map.json"];
    for map in ["map.txt", "map.csv", "map.tsv", "map.json", "map.png", "map.map"]
        .into_iter()
        .chain(exported)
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

    for target in ["tiled", "tiled-json", "godot4", "godot3", "ldtk", "json"] {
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
