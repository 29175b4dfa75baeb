//! The Godot add-on in the real engine and editor. The checks are in `bindings/godot/tests`.

mod cases;

use std::{fs, process::Command};

use anyhow::{Context, Result, ensure};

use crate::{
    addon::{self, Project},
    shell::{self, Run, corpus, target},
};

/// Tile sets from other people's games, in all three modes.
const REAL: [&str; 6] = [
    "projects/godot-open-rpg/overworld/maps/tilesets/kenney_terrain.tres",
    "projects/godot-moddable-platformer/spaces/tileset-a.tres",
    "formats/data/godot4/open-rpg/kenney_terrain.tres",
    "formats/data/godot4/skeleton/tileset.tres",
    "formats/data/godot4/dual/square.tres",
    "formats/data/grids/dual/iso.tres",
];
const SCREENSHOTS: [&str; 4] = ["demo", "palette", "own-tools", "reopened"];

pub(super) fn check() -> Result<()> {
    let (project, cli) = (Project::new()?, shell::tilewright()?);
    let tilewright = |folder, arguments: &str| {
        Command::new(&cli).current_dir(project.path(folder)).args(arguments.split(' ')).read()
    };
    tilewright("", "new ../starter")?;
    tilewright("", "export --project ../starter/tilewright.toml --to godot4 --addon -o level")?;
    tilewright("demo/art", "export --to godot4 -o ../../../terrain")?;
    cases::write(&project)?;
    for (number, file) in REAL.iter().enumerate() {
        let text = without_pictures(&fs::read_to_string(corpus(file)?)?);
        project.write(&format!("real/{number}.tres"), text)?;
    }
    project.run("--import")?;

    let outcomes = [
        demo_is_current(&project),
        report(project.run("--script tests/own_tile_sets.gd")),
        report(project.run("--script tests/exports.gd")),
        report(project.show("--fixed-fps 60 --script tests/demo.gd")),
        report(drive_editor(&project)),
        report(open_without_addon(&project)),
    ];
    super::all(outcomes)?;
    for name in SCREENSHOTS.map(|name| format!("{name}.png")) {
        fs::copy(project.path(&name), target().join("addon").join(&name)).context(name)?;
    }
    println!("  the screenshots are in {}", target().join("addon").display());
    Ok(())
}

fn report(printed: Result<String>) -> Result<()> {
    let printed = printed?;
    let passed = Vec::from_iter(printed.lines().filter(|line| line.starts_with("ok: ")));
    ensure!(!passed.is_empty(), "no check ran:\n{printed}");
    passed.iter().for_each(|line| println!("  {line}"));
    Ok(())
}

fn demo_is_current(project: &Project) -> Result<()> {
    let kept = fs::read_to_string(addon::source().join("demo/terrain/tileset.tres"))?;
    let fresh = fs::read_to_string(project.path("../terrain/tileset.tres"))?;
    ensure!(kept == fresh, "export the demo's tile set again, as demo/art/tilewright.toml says");
    Ok(())
}

fn drive_editor(project: &Project) -> Result<String> {
    let settings = fs::read_to_string(project.path("project.godot"))?;
    let plugins = r#"plugin.cfg", "res://tests/editor/plugin.cfg")"#;
    project.write("project.godot", settings.replace(r#"plugin.cfg")"#, plugins))?;
    project.show("--editor --resolution 1440x900 --position 0,0 level/map.tscn")
}

fn open_without_addon(project: &Project) -> Result<String> {
    fs::remove_dir_all(project.path("addons"))?;
    project.run("--script tests/removed.gd")
}

/// The corpus lacks some of the pictures, and marks need none.
fn without_pictures(tile_set: &str) -> String {
    let line = |line: &str| {
        match line.split_once(' ') {
        Some(("[gd_resource", _)) => concat!(
            "[gd_resource type=\"TileSet\" format=3]\n",
            "[sub_resource type=\"PlaceholderTexture2D\" id=\"blank\"]\nsize = Vector2(2048, 2048)\n"
        )
        .into(),
        Some(("[ext_resource", _)) => String::new(),
        Some(("texture", _)) => {
            "texture = SubResource(\"blank\")\nuse_texture_padding = false\n".into()
        }
        _ => format!("{line}\n"),
    }
    };
    tile_set.lines().map(line).collect()
}
