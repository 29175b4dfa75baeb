//! The built-in project: an island with a keep, whose walls show all 47 shapes. Two more, which
//! show rules, are here to start from.

use std::io;

use tilewright::Grid;
use tilewright_formats::Symbol;

macro_rules! files {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../", $folder, "/", $name)))),*]
    };
}

/// The name of the project file, here and wherever a project is looked for.
pub const PROJECT: &str = "tilewright.toml";

/// The name and content of each of its files.
pub const FILES: &[(&str, &[u8])] = files![
    "demo":
    "tilewright.toml",
    "ground.txt",
    "things.txt",
    "wall.png",
    "water.png",
    "grass.png",
    "grass-flowers.png",
    "grass-tufts.png",
    "sand.png",
    "path.png",
    "tree.png"
];

/// The files of a top-down dungeon, with wall faces, shadows and torches.
pub const DUNGEON: &[(&str, &[u8])] = files![
    "starters/dungeon":
    "tilewright.toml",
    "rooms.txt",
    "things.txt",
    "carpet.png",
    "face.png",
    "floor.png",
    "glow.png",
    "props.png",
    "torch.png",
    "wall.png",
    "water.png"
];

/// The files of a side-on level, with slopes, grass and vines.
pub const PLATFORMER: &[(&str, &[u8])] = files![
    "starters/platformer":
    "tilewright.toml",
    "behind.txt",
    "ground.txt",
    "sky.txt",
    "cave.png",
    "coin.png",
    "earth.png",
    "hills.png",
    "mountains.png",
    "planks.png",
    "props.png",
    "sky.png",
    "water.png"
];

/// Reads one of the [`FILES`]. This function is itself a [`Files`](crate::Files).
pub fn read(name: &str) -> io::Result<Vec<u8>> {
    let found = FILES.iter().find(|(other, _)| *other == name);
    found.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| io::ErrorKind::NotFound.into())
}

/// A sheet for maps that come with no art.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    pub(crate) frames: u32,
    /// The characters that ask for it.
    characters: &'static str,
}

pub(crate) const BUILT_IN: [BuiltIn; 5] = [
    BuiltIn { name: "wall", frames: 1, characters: "#@" },
    BuiltIn { name: "water", frames: 4, characters: "~W" },
    BuiltIn { name: "grass", frames: 1, characters: "gT" },
    BuiltIn { name: "sand", frames: 1, characters: ":" },
    BuiltIn { name: "path", frames: 1, characters: "=" },
];

impl BuiltIn {
    /// The sheet that `symbol` asks for, by its character or by name.
    pub(crate) fn named_by(symbol: &Symbol) -> Option<Self> {
        let word = symbol.as_word()?;
        BUILT_IN.into_iter().find(|sheet| {
            sheet.name.eq_ignore_ascii_case(word)
                || word.len() == 1 && sheet.characters.contains(word)
        })
    }
}

/// A map to try art on: the demo's walls, once in each material.
pub(crate) fn sample_map(materials: u8) -> Result<Grid, tilewright::Error> {
    const WIDTH: usize = 39;
    const HEIGHT: usize = 13;
    let rows = include_str!("../demo/things.txt").lines().skip(2).take(HEIGHT);
    let walls: Vec<&[u8]> = rows.map(|row| &row.as_bytes()[5..][..WIDTH]).collect();

    let columns = usize::from(materials).isqrt().max(1);
    let (width, height) = (columns * WIDTH, usize::from(materials).div_ceil(columns) * HEIGHT);
    let cell = |at: usize| {
        let (x, y) = (at % width, at / width);
        let id = u8::try_from(1 + y / HEIGHT * columns + x / WIDTH).ok();
        id.filter(|&id| id <= materials && walls[y % HEIGHT][x % WIDTH] == b'#').unwrap_or(0)
    };
    Grid::from_vec((0..width * height).map(cell).collect(), width as u32, height as u32)
}
