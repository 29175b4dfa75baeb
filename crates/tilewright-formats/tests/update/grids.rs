//! Diamonds and hexes, in every way that Tiled and Godot number them. What is expected follows
//! from where each editor draws a cell, and from nothing else.

use std::collections::{BTreeMap, BTreeSet};

use base64::{Engine, engine::general_purpose::STANDARD};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use tilewright::{GridKind, Projection};
use tilewright_formats::{Legend, MapReader, NoFiles, update::Updater};

type Cell = (i32, i32);
type Tiles = BTreeMap<Cell, u32>;

const SIDE: i32 = 6;
/// From a cell of 8x8 pixels to those at its sides, in the order of their bits.
const DIAMOND: &[Cell] = &[(4, -4), (4, 4), (-4, 4), (-4, -4)];
const POINTY: &[Cell] = &[(4, -6), (8, 0), (4, 6), (-4, 6), (-8, 0), (-4, -6)];
const FLAT: &[Cell] = &[(0, -8), (6, -4), (6, 4), (0, 8), (-6, 4), (-6, -4)];

/// A level whose tile `n` joins the sides in the mask `n`.
struct Level {
    name: &'static str,
    grid: GridKind,
    /// Where the editor draws each cell.
    pixel: Box<dyn Fn(Cell) -> Cell>,
    text: Box<dyn Fn(&Tiles) -> String>,
}

fn sides(grid: GridKind) -> &'static [Cell] {
    match grid {
        GridKind::HexPointy => POINTY,
        GridKind::HexFlat => FLAT,
        _ => DIAMOND,
    }
}

fn cells() -> impl Iterator<Item = Cell> {
    (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE))
}

fn tiled(orientation: &'static str, axis: &'static str, index: &'static str) -> Level {
    let grid = match (orientation, axis) {
        ("hexagonal", "y") => GridKind::HexPointy,
        ("hexagonal", _) => GridKind::HexFlat,
        _ => GridKind::Isometric,
    };
    let (pitch, shift) = (if grid.is_hex() { 6 } else { 4 }, move |n: i32| {
        4 * i32::from((n % 2 == 1) == (index == "odd"))
    });
    let pixel = move |(x, y): Cell| match (orientation, axis) {
        ("isometric", _) => (4 * (x - y), 4 * (x + y)),
        (_, "y") => (8 * x + shift(y), pitch * y),
        _ => (pitch * x, 8 * y + shift(x)),
    };
    let text = move |tiles: &Tiles| {
        let tile = |n: u32| {
            format!(
                r#"<tile id="{n}"><properties><property name="material" value="rock"/><property name="mask" type="int" value="{n}"/></properties></tile>"#
            )
        };
        let marks = |n: u32| {
            let sides = Vec::from_iter((0..4).map(|side| format!("{},0", n >> side & 1)));
            format!(r#"<wangtile tileid="{n}" wangid="{}"/>"#, sides.join(","))
        };
        let gids = cells().map(|cell| tiles.get(&cell).map_or(0, |n| n + 1).to_string());
        format!(
            r#"<map orientation="{orientation}" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="4" width="{SIDE}" height="{SIDE}" tilewidth="8" tileheight="8">
<tileset firstgid="1">{}<wangsets><wangset type="edge"><wangcolor name="rock"/>{}</wangset></wangsets></tileset>
<layer name="a" width="{SIDE}" height="{SIDE}"><data encoding="csv">{}</data></layer></map>"#,
            String::from_iter((0..64).map(tile)),
            String::from_iter((0..16).map(marks)),
            Vec::from_iter(gids).join(",")
        )
    };
    Level { name: "a.tmx", grid, pixel: Box::new(pixel), text: Box::new(text) }
}

fn godot(shape: u8, axis: u8, layout: u8) -> Level {
    let (grid, names) = match (shape, axis) {
        (1, _) => (GridKind::Isometric, "top_right bottom_right bottom_left top_left"),
        (_, 0) => (GridKind::HexPointy, "top_right right bottom_right bottom_left left top_left"),
        _ => (GridKind::HexFlat, "top top_right bottom_right bottom bottom_left top_left"),
    };
    // Half of the cells have a negative x or y.
    let stored = |(x, y): Cell| (x - 3, y - 3);
    let pixel = move |cell: Cell| {
        let (x, y) = stored(cell);
        let (odd_x, odd_y, x, y) = (f64::from(x & 1), f64::from(y & 1), f64::from(x), f64::from(y));
        let (u, v) = match (layout, axis) {
            (0, 0) => (x + odd_y / 2.0, y),
            (1, 0) => (x + (1.0 - odd_y) / 2.0, y),
            (2, 0) => (x + y / 2.0, y),
            (3, 0) => (x / 2.0, 2.0 * y + x),
            (4, 0) => ((x + y) / 2.0, y - x),
            (_, 0) => ((x - y) / 2.0, x + y),
            (0, _) => (x, y + odd_x / 2.0),
            (1, _) => (x, y + (1.0 - odd_x) / 2.0),
            (2, _) => (2.0 * x + y, y / 2.0),
            (3, _) => (x, y + x / 2.0),
            (4, _) => (x + y, (y - x) / 2.0),
            _ => (x - y, (x + y) / 2.0),
        };
        let pitch = if shape == 1 { 4.0 } else { 6.0 };
        let (x, y) = if axis == 0 { (8.0 * u, pitch * v) } else { (pitch * u, 8.0 * v) };
        (x as i32, y as i32)
    };
    let text = move |tiles: &Tiles| {
        let tile = |n: usize| {
            let joined = names.split(' ').enumerate().filter(|(side, _)| n >> side & 1 == 1);
            let bits =
                joined.map(|(_, name)| format!("{n}:0/0/terrains_peering_bit/{name}_side = 0\n"));
            format!(
                "{n}:0/0 = 0\n{n}:0/0/terrain_set = 0\n{n}:0/0/terrain = 0\n{}",
                String::from_iter(bits)
            )
        };
        let cell = |(&cell, &n): (&Cell, &u32)| [stored(cell).0, stored(cell).1, 0, n as i32, 0, 0];
        let numbers = [0].into_iter().chain(tiles.iter().flat_map(cell));
        format!(
            "[gd_scene format=4]\n[sub_resource type=\"TileSetAtlasSource\" id=\"a\"]\n{}\
             [sub_resource type=\"TileSet\" id=\"b\"]\ntile_shape = {shape}\ntile_layout = {layout}\ntile_offset_axis = {axis}\n\
             terrain_set_0/mode = 2\nterrain_set_0/terrain_0/name = \"rock\"\nsources/0 = SubResource(\"a\")\n\
             [node name=\"a\" type=\"TileMapLayer\"]\ntile_map_data = PackedByteArray(\"{}\")\ntile_set = SubResource(\"b\")\n",
            String::from_iter((0..1 << sides(grid).len()).map(tile)),
            STANDARD.encode(Vec::from_iter(numbers.flat_map(|it| (it as i16).to_le_bytes())))
        )
    };
    Level { name: "a.tscn", grid, pixel: Box::new(pixel), text: Box::new(text) }
}

fn levels() -> impl Iterator<Item = Level> {
    let staggered = ["staggered", "hexagonal"].into_iter().flat_map(|orientation| {
        [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")]
            .map(|(axis, index)| tiled(orientation, axis, index))
    });
    let scenes = (0..24).map(|at| godot([1, 3][usize::from(at % 2)], at / 2 % 2, at / 4));
    staggered.chain([tiled("isometric", "y", "odd")]).chain(scenes)
}

/// Moved so that the least is at 0,0.
fn from_first(pixels: impl Iterator<Item = (i64, i64)>) -> BTreeSet<(i64, i64)> {
    let pixels = BTreeSet::from_iter(pixels);
    let first = pixels.first().copied().unwrap_or_default();
    pixels.iter().map(|(x, y)| (x - first.0, y - first.1)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(17), failure_persistence: None, ..Default::default() })]

    #[test]
    fn fills_become_the_tiles_that_join_the_cells_drawn_beside_them(filled in vec(0..4u8, 36)) {
        for Level { name, grid, pixel, text } in levels() {
            let mut filled = Vec::from_iter(cells().zip(&filled).filter(|it| *it.1 > 0).map(|it| it.0));
            let masks = |filled: &[Cell]| {
                let drawn = BTreeSet::from_iter(filled.iter().map(|&cell| pixel(cell)));
                let mask = |(x, y): Cell| {
                    let joins = |(dx, dy): &Cell| u32::from(drawn.contains(&(x + dx, y + dy)));
                    sides(grid).iter().zip(0..).map(|(step, bit)| joins(step) << bit).sum()
                };
                BTreeMap::<Cell, u32>::from_iter(filled.iter().map(|&cell| (cell, mask(pixel(cell)))))
            };
            // A set of Tiled's own has no tile that joins nothing.
            let lone = masks(&filled);
            filled.retain(|cell| grid.is_hex() || lone[cell] != 0);
            let rough = text(&filled.iter().map(|&cell| (cell, (1 << sides(grid).len()) - 1)).collect());
            let updater = Updater::new().edges(tilewright::Edge::Empty.into());
            let update = updater.update(name, &mut |_: &str| Ok(rough.clone().into())).unwrap();
            let mended = String::from_utf8_lossy(update.files().next().unwrap().1);
            prop_assert_eq!(&*mended, &*text(&masks(&filled)));
        }
    }

    #[test]
    fn a_map_is_read_so_that_its_cells_lie_where_the_editor_draws_them(filled in vec(0..2u8, 36)) {
        for Level { name, grid, pixel, text } in levels() {
            let tiles = BTreeMap::from_iter(cells().zip(&filled).filter(|it| *it.1 > 0).map(|it| (it.0, 15)));
            let map = MapReader::new(Legend::guess()).read(name, text(&tiles), &mut NoFiles).unwrap();
            prop_assert_eq!(map.grid(), Some(grid));
            let layer = map.only_layer().unwrap();
            let projection = Projection::new(grid, (8, 8)).unwrap().with_origin(layer.origin().0, layer.origin().1);
            let ours = layer.grid().bounds().cells().filter(|&(x, y)| layer.grid().get(x, y) != Some(0));
            let theirs = tiles.keys().map(|&cell| pixel(cell)).map(|(x, y)| (x.into(), y.into()));
            prop_assert_eq!(from_first(ours.map(|(x, y)| projection.position(x, y))), from_first(theirs));
        }
    }
}

#[test]
fn a_mirrored_hex_that_is_right_stays() {
    let level = tiled("hexagonal", "y", "odd");
    // Each joins to the east, and the second is mirrored.
    let text = (level.text)(&BTreeMap::from([((2, 2), 2), ((3, 2), 2 | 1 << 31)]));
    let update = Updater::new().update(level.name, &mut |_: &str| Ok(text.clone().into())).unwrap();
    assert_eq!((update.layers().len(), update.files().len()), (1, 0));
}
