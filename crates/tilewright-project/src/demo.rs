//! The built-in project: an island with a keep, whose walls show all 47 shapes. More are here
//! to start from: two that show rules, and an island on each of the other grids.

use std::io;

use tilewright::{Grid, GridKind};
use tilewright_art::{Layout, SheetOptions};
use tilewright_formats::Symbol;

macro_rules! files {
    ($folder:literal: $($name:literal),*) => {
        &[$(($name, include_bytes!(concat!("../", $folder, "/", $name)))),*]
    };
}

/// Each grid's island has files of the same names.
macro_rules! island {
    ($folder:literal) => {
        files![
            $folder:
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
        ]
    };
}

/// The name of the project file, here and wherever a project is looked for.
pub const PROJECT: &str = "tilewright.toml";

/// The name and content of each of its files.
pub const FILES: &[(&str, &[u8])] = island!("demo");

/// The files of the island on a grid: [`FILES`], for squares.
pub fn on_grid(grid: GridKind) -> &'static [(&'static str, &'static [u8])] {
    match grid {
        GridKind::Isometric => island!("starters/isometric"),
        GridKind::HexPointy => island!("starters/hex-pointy"),
        GridKind::HexFlat => island!("starters/hex-flat"),
        _ => FILES,
    }
}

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
    read_on(GridKind::Square, name)
}

/// Reads one of the files of the island [on a grid](on_grid).
pub fn read_on(grid: GridKind, name: &str) -> io::Result<Vec<u8>> {
    let found = on_grid(grid).iter().find(|(other, _)| *other == name);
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

/// How the built-in sheets of a grid are read, but for their frames.
pub(crate) fn reading(grid: GridKind) -> SheetOptions {
    let options = SheetOptions::default().layout(Layout::usual(grid));
    match grid {
        GridKind::Isometric => options.cell(32, 16),
        GridKind::HexPointy => options.cell(28, 32),
        GridKind::HexFlat => options.cell(32, 28),
        _ => options.tile(16, 16),
    }
}

/// Holds all 64 masks of pointy hexes, and with its rows as columns, those of flat ones.
const HEXES: [&str; 14] = [
    "..................",
    "..###..####.##....",
    ".#.#......#####...",
    ".#.#..###.######..",
    ".#......#.#.....#.",
    ".##..#.###..###.#.",
    "...##########..##.",
    "..###.##..#..##.#.",
    "..####..#.#...###.",
    ".#.#..#######.##..",
    ".##.###.###...##..",
    "..##.##..##...#.#.",
    "...####.##...#..#.",
    "..................",
];

/// Rows in which the `#`s show every shape: the demo's walls, or else [`HEXES`].
fn every_shape(grid: GridKind) -> Vec<Vec<u8>> {
    let column = |x: usize| HEXES.iter().map(|row| row.as_bytes()[x]).collect();
    let walls = include_str!("../demo/things.txt").lines().skip(2).take(13);
    match grid {
        GridKind::HexPointy => HEXES.iter().map(|row| row.as_bytes().to_vec()).collect(),
        GridKind::HexFlat => (0..HEXES[0].len()).map(column).collect(),
        _ => walls.map(|row| row.as_bytes()[5..][..39].to_vec()).collect(),
    }
}

/// A map to try art on: every shape, once in each material.
pub(crate) fn sample_map(grid: GridKind, materials: u8) -> Result<Grid, tilewright::Error> {
    let walls = every_shape(grid);
    let (across, down) = (walls[0].len(), walls.len());

    let columns = usize::from(materials).isqrt().max(1);
    let (width, height) = (columns * across, usize::from(materials).div_ceil(columns) * down);
    let cell = |at: usize| {
        let (x, y) = (at % width, at / width);
        let id = u8::try_from(1 + y / down * columns + x / across).ok();
        id.filter(|&id| id <= materials && walls[y % down][x % across] == b'#').unwrap_or(0)
    };
    Grid::from_vec((0..width * height).map(cell).collect(), width as u32, height as u32)
}
