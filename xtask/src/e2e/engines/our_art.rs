//! `update` with our art: Tiled and Godot must draw the result as `render` draws the project, and
//! once they have saved it again there must be nothing left to update.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result};
use tilewright::GridKind;
use tilewright_project::{Layer, Loader, Project};

use super::{Cli, godot4, picture, update::evaluate};
use crate::shell::{Run, tiled};

/// A folder, and what `new` is given for it.
const STARTERS: [(&str, &str); 3] =
    [("island", ""), ("dungeon", "--starter dungeon"), ("platformer", "--starter platformer")];

const SAVE: &str = r#"
const [path, tileset] = tiled.scriptArguments;
const [maps, tilesets] = [tiled.mapFormatForFile(path), tiled.tilesetFormatForFile(tileset)];
maps.write(maps.read(path), path);
tilesets.write(tilesets.read(tileset), tileset);
tiled.log("done");"#;

pub(super) fn check(cli: &Cli, scratch: &Path) -> Result<()> {
    let root = scratch.join("our-art");
    fs::create_dir_all(&root)?;
    // Godot would otherwise change the colours of the faintest pixels.
    let settings =
        "config_version=5\n[importer_defaults]\ntexture={\"process/fix_alpha_border\": false}\n";
    fs::write(root.join("project.godot"), settings)?;
    let mut scenes = Vec::new();
    for (name, flags) in STARTERS {
        let folder = root.join(name);
        cli.command(&root, &format!("new {name} {flags}")).read()?;
        cli.command(&folder, "render -o wanted.png").read()?;
        let project = load(&folder)?;
        check_tiled(cli, &folder, &project).with_context(|| format!("{name} in Tiled"))?;

        write_scene(&folder, &project)?;
        update(cli, &folder, "level.tscn").read()?;
        let (width, height) = picture::load(&folder.join("wanted.png"))?.size();
        scenes.push(format!("res://{name}/level.tscn,{width},{height}"));
    }

    // Tiled cuts off what overhangs a map, so these are held to its picture of their export.
    for grid in ["isometric", "hex-pointy", "hex-flat"] {
        let folder = root.join(grid);
        cli.command(&root, &format!("new {grid} --grid {grid}")).read()?;
        cli.command(&folder, "export --to tiled -o export").read()?;
        tiled("tmxrasterizer")
            .current_dir(&folder)
            .args(["--no-smoothing", "export/map.tmx", "wanted.png"])
            .read()?;
        check_tiled(cli, &folder, &load(&folder)?).with_context(|| format!("{grid} in Tiled"))?;
    }

    godot4::run_script(&root, include_str!("our_art.gd"), scenes)?;
    STARTERS.iter().try_for_each(|(name, _)| {
        let folder = root.join(name);
        let checked = expect_wanted(&folder, "level.png")
            .and_then(|()| update(cli, &folder, "level.tscn --check").read().map(drop));
        checked.with_context(|| format!("{name} in Godot"))
    })
}

fn load(folder: &Path) -> Result<Project> {
    let loader = Loader::new().project(folder.join("tilewright.toml").to_string_lossy());
    Ok(loader.load(&mut |path: &str| fs::read(path))?)
}

fn update(cli: &Cli, folder: &Path, arguments: &str) -> Command {
    cli.command(folder, &format!("update --project tilewright.toml {arguments}"))
}

fn expect_wanted(folder: &Path, drawn: &str) -> Result<()> {
    let wanted = picture::load(&folder.join("wanted.png"))?;
    picture::expect_pixels(&picture::load(&folder.join(drawn))?, (0, 0), &wanted, 3)
}

fn check_tiled(cli: &Cli, folder: &Path, project: &Project) -> Result<()> {
    fs::write(folder.join("level.tmx"), map(project))?;
    tiled("tiled")
        .current_dir(folder)
        .args(["--export-map", "json", "level.tmx", "level.tmj"])
        .read()?;
    for (level, tileset) in [("level.tmx", "tileset.tsx"), ("level.tmj", "tileset.tsj")] {
        update(cli, folder, level).read()?;
        tiled("tmxrasterizer")
            .current_dir(folder)
            .args(["--no-smoothing", level, "drawn.png"])
            .read()?;
        expect_wanted(folder, "drawn.png").context(level)?;
        evaluate(folder, SAVE, &[level, &format!("tilewright-tiled/{tileset}")])?;
        update(cli, folder, &format!("{level} --check")).read()?;
    }
    Ok(())
}

/// A layer's cells, each with its material.
fn cells(layer: &Layer) -> impl Iterator<Item = ((i32, i32), u8)> {
    layer.map().bounds().cells().zip(layer.map().grid().as_slice().iter().copied())
}

/// The project's layers, painted with one plain tile for each material.
fn map(project: &Project) -> String {
    let (level, (cell_width, cell_height)) = (project.level(), project.art().cell_size());
    let (width, height, count) =
        (level.bounds().width, level.bounds().height, level.materials().count());
    let orientation = match level.materials().grid() {
        GridKind::Square => r#"orientation="orthogonal""#.into(),
        GridKind::Isometric => r#"orientation="isometric""#.into(),
        hexes => {
            let (axis, side) =
                if hexes == GridKind::HexFlat { ("x", cell_width) } else { ("y", cell_height) };
            format!(
                r#"orientation="hexagonal" staggeraxis="{axis}" staggerindex="odd" hexsidelength="{}""#,
                side / 2
            )
        }
    };
    let tiles = String::from_iter(level.materials().iter().map(|(id, material)| {
        let property = format!(r#"<property name="material" value="{}"/>"#, material.name);
        format!(r#"<tile id="{}"><properties>{property}</properties></tile>"#, id - 1)
    }));
    let layers = String::from_iter(level.layers().iter().map(|layer| {
        let gids = Vec::from_iter(cells(layer).map(|(_, id)| id.to_string())).join(",");
        let size = format!(r#"width="{width}" height="{height}""#);
        format!(
            "\n <layer name=\"{}\" {size}>\n  <data encoding=\"csv\">{gids}</data>\n </layer>",
            layer.name()
        )
    }));
    format!(
        r#"<map {orientation} width="{width}" height="{height}" tilewidth="{cell_width}" tileheight="{cell_height}">
 <tileset firstgid="1" name="rough" tilewidth="1" tileheight="1" tilecount="{count}" columns="{count}"><image source="wanted.png"/>{tiles}</tileset>{layers}
</map>
"#
    )
}

/// The same as a scene, and a tile set in a folder of its own.
fn write_scene(folder: &Path, project: &Project) -> Result<()> {
    let (level, (width, height)) = (project.level(), project.art().cell_size());
    let tiles = String::from_iter(level.materials().iter().map(|(id, material)| {
        format!("{id}:0/0 = 0\n{id}:0/0/custom_data_0 = \"{}\"\n", material.name)
    }));
    fs::create_dir_all(folder.join("tiles"))?;
    let tile_set = format!(
        r#"[gd_resource type="TileSet" format=3]
[ext_resource type="Texture2D" path="../wanted.png" id="1"]
[sub_resource type="TileSetAtlasSource" id="a"]
texture = ExtResource("1")
{tiles}[resource]
tile_size = Vector2i({width}, {height})
custom_data_layer_0/name = "material"
custom_data_layer_0/type = 4
sources/0 = SubResource("a")
"#
    );
    fs::write(folder.join("tiles/rough.tres"), tile_set)?;

    let mut scene = r#"[gd_scene format=3]
[ext_resource type="TileSet" path="tiles/rough.tres" id="1"]
[node name="Level" type="Node2D"]
"#
    .to_owned();
    for layer in level.layers() {
        let filled = cells(layer).filter(|cell| cell.1 != 0);
        let bytes =
            filled.map(|((x, y), id)| format!(", {x}, 0, {y}, 0, 0, 0, {id}, 0, 0, 0, 0, 0"));
        scene += &format!(
            "[node name=\"{}\" type=\"TileMapLayer\" parent=\".\"]\ntile_map_data = PackedByteArray(0, 0{})\ntile_set = ExtResource(\"1\")\n",
            layer.name(),
            String::from_iter(bytes)
        );
    }
    Ok(fs::write(folder.join("level.tscn"), scene)?)
}
