//! What is exported: real maps, and projects that between them use every feature.

use std::{
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use tilewright_art::Image;

use super::{Cli, picture};
use crate::{e2e::dice::Dice, shell::Run};

pub(super) struct Case {
    pub(super) name: &'static str,
    pub(super) folder: PathBuf,
    /// For `render` and `export` alike.
    pub(super) arguments: Vec<OsString>,
    pub(super) export_flags: &'static str,
    pub(super) tile: (u32, u32),
    /// What `render` draws for the first frames.
    pub(super) frames: Vec<Image>,
    /// How far a channel may be off.
    pub(super) tolerance: u8,
    /// Whether it has what a brush cannot know: `connects`, or an edge policy.
    pub(super) is_beyond_brushes: bool,
    /// Whether it has neither those nor a dual grid.
    pub(super) is_plain: bool,
    /// Whether LDtk's rules can express it.
    pub(super) has_exact_rules: bool,
    /// Whether it has [`RULES`], whose frames last 100 ms each.
    pub(super) has_decals: bool,
}

impl Case {
    /// In milliseconds. Every animation has left its first frame by then.
    pub(super) const LATER: u32 = 260;

    /// What `render` draws at that moment.
    pub(super) fn later_frame(&self) -> &Image {
        &self.frames[if self.has_decals { 2 } else { 1 } % self.frames.len()]
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = &'static str> {
        let targets = ["tiled", "tiled-json", "godot3", "godot4", "json", "ldtk"];
        targets.into_iter().filter(|&target| target != "ldtk" || self.tile.0 == self.tile.1)
    }
}

/// Stacks, variants, animation and collision, under names that need care.
const STACKED: &str = r##"
[[material]]
name = 'a"b<c>&]\'
symbols = ["a"]
sheet = ["blob1.png", "blob2.png", "blob3.png"]
layout = "binary16"
duration = [100, 250, 50]
variants = [{ sheet = ["blob4.png", "blob5.png", "blob6.png"], weight = 0.5 }]
solid = true

[[material]]
name = "../x"
symbols = ["b"]
sheet = "blob7.png"
layout = "binary16"
over = 'a"b<c>&]\'
variants = [{ fill = "single1.png", weight = 2 }]

[[material]]
name = "苔 3"
symbols = ["c"]
sheet = "blob8.png"
layout = "binary16"
over = "../x"
solid = true
collision = "alpha"
one_way = true
"##;

const WALL_AND_PROP: &str = r#"
[[material]]
name = "prop"
symbols = ["p"]
sheet = "single2.png"
layout = "single"
variants = [{ fill = "single3.png" }]

[[material]]
name = "wall"
symbols = ["w"]
sheet = "blob9.png"
layout = "binary16"
solid = true
"#;

const DUAL: &str = r#"
[[material]]
name = "dual"
symbols = ["d"]
sheet = "dual1.png"
layout = "dual-grid"
over = 'a"b<c>&]\'
solid = true
"#;

/// Decals on the grid and off it: large, flipped, turned, faded, stacked, sorted, animated and
/// beneath the wall. It follows [`WALL_AND_PROP`], so its first line gives the wall slopes.
const RULES: &str = r#"slope = { sheet = "blob8.png", at = [0, 0] }

[[rule]]
name = 'trees "<&>'
pattern = ["p"]
legend = { p = "prop" }
sheet = "blob1.png"
size = [2, 3]
offset = [-8, -16]
mirror = "x"
matches = "random"
chance = 0.3
sort = true

[[rule]]
name = "torch"
pattern = ["w", "."]
legend = { w = "wall" }
sheet = ["blob2.png", "blob3.png", "blob4.png"]
duration = 100
pixels = [5, 11]
jitter = [2, 1]
turn = true
out_of_step = true
chance = 0.3

[[rule]]
name = "glow"
pattern = [".."]
sheet = ["blob5.png", "blob6.png", "blob7.png"]
duration = 100
turn = true
opacity = 0.4
chance = 0.2

[[rule]]
name = "roots"
pattern = ["w"]
legend = { w = "wall" }
sheet = ["blob7.png", "blob6.png", "blob5.png"]
duration = 100
out_of_step = true
size = [1, 2]
under = "wall"
chance = 0.1

[[rule]]
name = "pebble"
pattern = ["."]
sheet = "blob6.png"
offset = [3, -2]
chance = 0.1
"#;

#[derive(Default)]
struct Recipe {
    name: &'static str,
    /// A real map.
    map: Option<&'static str>,
    flags: &'static str,
    export_flags: &'static str,
    /// The project's materials, and the symbols of each of its layers.
    project: Option<(String, &'static [&'static str])>,
    tile: (u32, u32),
    /// How many translucent pixels can lie on each other. Tiled rounds at each.
    translucent_depth: u8,
    is_beyond_brushes: bool,
    is_beyond_rules: bool,
}

fn recipes() -> Vec<Recipe> {
    let real = |name, map, flags, side| Recipe {
        name,
        map: Some(map),
        flags,
        tile: (side, side),
        ..Recipe::default()
    };
    let project = |name, parts: &[&str], layers, side| Recipe {
        name,
        project: Some((parts.concat(), layers)),
        tile: (side, side),
        ..Recipe::default()
    };
    let (noise, connects) = ("--sheet blob1.png --layout binary16", "connects = ['prop']\n");
    vec![
        real("Paris", "movingai/Paris_0_256.map", "", 16),
        Recipe {
            export_flags: "--solid --collision outline",
            ..real("a maze", "movingai/maze512-1-0.map", noise, 2)
        },
        Recipe {
            export_flags: "--solid --extrude 0",
            ..real("Tiled's desert", "tiled/examples/desert.tmx", noise, 8)
        },
        real("LDtk's world", "ldtk/WorldMap_Free_layout.ldtk", noise, 4),
        Recipe {
            name: "the demo",
            tile: (16, 16),
            translucent_depth: 1,
            is_beyond_brushes: true,
            is_beyond_rules: true,
            ..Recipe::default()
        },
        project("stacks and variants", &[STACKED, WALL_AND_PROP], &[".abbbbbc", "...wwp"], 8),
        Recipe {
            flags: "--edge extend",
            is_beyond_brushes: true,
            ..project(
                "connections to the edge",
                &[STACKED, WALL_AND_PROP, connects],
                &[".abc", "..wwp"],
                6,
            )
        },
        Recipe {
            export_flags: "--extrude 3",
            ..project("a dual grid", &[STACKED, DUAL], &[".abcdd"], 7)
        },
        Recipe {
            flags: "--edge wrap,extend --seed 9",
            export_flags: "--collision outline",
            is_beyond_brushes: true,
            is_beyond_rules: true,
            ..project(
                "everything at once",
                &[STACKED, DUAL, WALL_AND_PROP, connects],
                &[".abcdwp", "....dw"],
                5,
            )
        },
        Recipe {
            tile: (6, 9),
            translucent_depth: 1,
            ..project("tall translucent tiles", &[STACKED], &[".aa"], 0)
        },
        Recipe { translucent_depth: 2, ..project("translucent stacks", &[STACKED], &[".aab"], 6) },
        Recipe {
            translucent_depth: 2,
            ..project("decals", &[WALL_AND_PROP, RULES], &["...wwwwp"], 8)
        },
    ]
}

pub(super) fn all(cli: &Cli, data: &Path, scratch: &Path) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for (number, recipe) in recipes().into_iter().enumerate() {
        let folder = scratch.join(format!("case{number}"));
        fs::create_dir(&folder)?;
        let mut dice = Dice(number as u64);
        write_sheets(&folder, &recipe, &mut dice)?;
        if let Some((materials, layers)) = &recipe.project {
            let mut text = format!("tile = [{}, {}]\n{materials}", recipe.tile.0, recipe.tile.1);
            for (number, symbols) in layers.iter().enumerate() {
                let mut cell = || char::from(dice.pick(symbols.as_bytes()));
                let map: String =
                    (0..41 * 30).map(|at| if at % 41 == 40 { '\n' } else { cell() }).collect();
                fs::write(folder.join(format!("layer{number}.txt")), map)?;
                text += &format!("\n[[layer]]\nmap = 'layer{number}.txt'\n");
            }
            fs::write(folder.join("tilewright.toml"), text)?;
        }

        let mut arguments: Vec<OsString> =
            recipe.flags.split_whitespace().map(Into::into).collect();
        arguments.extend(recipe.map.map(|map| data.join(map).into()));
        let render = |frame| {
            cli.command(&folder, &format!("render -o render.png --frame {frame}"))
                .args(&arguments)
                .read()?;
            picture::load(&folder.join("render.png"))
        };
        let frames =
            (0..if recipe.map.is_some() { 1 } else { 3 }).map(render).collect::<Result<_>>()?;
        let has = |part| recipe.project.as_ref().is_some_and(|(text, _)| text.contains(part));
        cases.push(Case {
            name: recipe.name,
            folder,
            arguments,
            export_flags: recipe.export_flags,
            tile: recipe.tile,
            frames,
            tolerance: recipe.translucent_depth,
            is_beyond_brushes: recipe.is_beyond_brushes,
            is_plain: !recipe.is_beyond_brushes && !has(DUAL),
            has_decals: has(RULES),
            has_exact_rules: !recipe.is_beyond_rules,
        });
    }
    Ok(cases)
}

fn write_sheets(folder: &Path, recipe: &Recipe, dice: &mut Dice) -> Result<()> {
    for (kind, count, columns, rows) in [("blob", 9, 5, 4), ("dual", 1, 4, 4), ("single", 3, 1, 1)]
    {
        for number in 1..=count {
            let size = (columns * recipe.tile.0, rows * recipe.tile.1);
            let sheet = dice.noise(size, recipe.translucent_depth > 0)?;
            fs::write(folder.join(format!("{kind}{number}.png")), sheet.to_png()?)?;
        }
    }
    Ok(())
}
