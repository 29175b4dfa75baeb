//! Sets that lack shapes, completed and held to the whole sets that they were cut from.

use tilewright::{BlobMask, Rect, Shape, Tile, Tiling, Vertex};
use tilewright_art::{
    Edging, Image, Lack, Layout, Matching, Note, Rgba, Sheet, SheetOptions, Slot, Table, TileSet,
    Turns, Warning,
};

use crate::art::*;

const GREEN: Rgba = [60, 160, 50, 255];
const SAND: Rgba = [220, 200, 140, 255];

/// Art that looks the same whichever way it is turned.
fn plain() -> TileSet {
    let edging = Edging::default().colour(RED).inset(2);
    TileSet::from_fill(&painted(16, 16, |_, _| GREEN), &edging).unwrap()
}

fn table(matching: Matching, rows: &str) -> Table {
    Table::new(matching, rows.split('/').map(|row| row.split_whitespace().map(Slot::parse)))
}

fn options(table: Table) -> SheetOptions {
    SheetOptions::default().layout(Layout::from_table(table).unwrap()).tile(16, 16).at(0, 0)
}

/// `set`, written in the table and read back.
fn through(set: &TileSet, table: Table) -> Sheet {
    let image = set.convert(&Layout::from_table(table.clone()).unwrap(), 0).unwrap().image;
    read(&image, &options(table))
}

fn lack(sheet: &Sheet) -> Option<Lack> {
    match sheet.warnings() {
        [] => None,
        [Warning::Incomplete { lack, .. }] => Some(*lack),
        more => panic!("{more:?}"),
    }
}

fn shape(mask: u8) -> Shape {
    Shape::Blob(BlobMask::from_neighbours(mask).tile())
}

/// Asserts that each tile is that of the whole set for `meant(tile)`.
fn assert_shows(sheet: &Sheet, whole: &TileSet, meant: impl Fn(Tile) -> Tile) {
    for tile in Tile::ALL {
        let (found, wanted) = (Shape::Blob(tile), Shape::Blob(meant(tile)));
        assert!(
            sheet.frames()[0].tile(found) == whole.tile(wanted),
            "{}: {tile:?}",
            sheet.layout()
        );
    }
}

#[test]
fn a_box_gives_all_but_its_inner_corners_even_without_a_centre() {
    let whole = grass(16, 16);
    let mut image = sheet_of(&whole, "box-3x3");
    for _ in 0..2 {
        let sheet = read(&image, &named("box-3x3").tile(16, 16));
        assert_shows(&sheet, &whole, Tile::base);
        assert_eq!(lack(&sheet), Some(Lack::InnerCorners));
        image.paste(&Image::new(16, 16).unwrap(), 16, 16);
    }
}

#[test]
fn a_box_with_inner_corners_gives_every_shape() {
    for name in ["box-hole-below", "kenney-8x3", "rpgmaker-a4"] {
        let sheet = read(&sheet_of(&grass(16, 16), name), &named(name).tile(16, 16));
        assert_shows(&sheet, &grass(16, 16), |tile| tile);
        assert_eq!(lack(&sheet), None);
    }
}

#[test]
fn paths_and_fences_give_their_forks_and_ends() {
    for (set, rows) in
        [(grass(16, 16), "20 68 80 / 17 . 17 / 5 68 65"), (plain(), "17 20 21 85 16")]
    {
        let sheet = through(&set, table(Matching::Sides, rows));
        assert_shows(&sheet, &set, |tile| {
            BlobMask::from_neighbours(tile.mask().bits() & 85).tile()
        });
        assert_eq!(lack(&sheet), None);
    }
}

#[test]
fn platforms_ladders_and_tops_are_never_turned_on_their_sides() {
    let keeping = |sides: u8| move |tile: Tile| Tile::from_byte(tile.sides() & sides).unwrap();
    let tops = |tile: Tile| if tile.sides() & 1 == 0 { tile.base() } else { Tile::FILL };
    let whole = grass(16, 16);
    let cases: [(_, &dyn Fn(Tile) -> Tile, _); 3] = [
        ("4 68 64", &keeping(10), Lack::Rows),
        ("16 / 17 / 1", &keeping(5), Lack::Columns),
        ("255 28 124 112 16 4 68 64 0", &tops, Lack::SidesAndBottoms),
    ];
    for (rows, meant, lacking) in cases {
        let sheet = through(&whole, table(Matching::Sides, rows));
        assert_shows(&sheet, &whole, meant);
        assert_eq!(lack(&sheet), Some(lacking));
    }
}

#[test]
fn turning_completes_a_set_unless_it_is_forbidden() {
    for rows in ["255 31 28 127", "28 124 247 / 31 255 253 / 7 199 ."] {
        let sheet = through(&plain(), table(Matching::Blob, rows));
        assert_shows(&sheet, &plain(), |tile| tile);
        assert_eq!(lack(&sheet), None);
        let unturned = through(&plain(), table(Matching::Blob, rows).turns(Turns::Never));
        assert_eq!(lack(&unturned), Some(Lack::Borders));
    }
}

#[test]
fn half_a_set_is_mirrored_and_keeps_its_top_on_top() {
    let image = numbered(32, 48);
    let set = tiles(&image, &options(table(Matching::Sides, "28 124 / 31 255 / 7 199")));
    let mirrored = painted(16, 16, |x, y| pixel(&image, 15 - x, y));
    assert!(set.tile(shape(112)) == Some(&mirrored));
}

#[test]
fn an_overlay_is_turned_but_the_fill_beneath_it_is_not() {
    let fill = numbered(16, 16);
    let top = painted(16, 16, |_, y| if y < 2 { RED } else { CLEAR });
    let image = Image::grid([&fill, &top], 2, 0).unwrap();
    let set = tiles(&image, &options(table(Matching::Sides, "255 over124").turns(Turns::Any)));
    let left = painted(16, 16, |x, y| if x < 2 { RED } else { pixel(&fill, x, y) });
    assert!(set.tile(shape(31)) == Some(&left));
}

/// A corner set on sand: square patches that reach `depth` pixels from each of their corners.
fn patches(corners: u8, depth: u32) -> Image {
    let holds = |x: u32, y: u32| {
        let reaches = [(15 - x, y), (15 - x, 15 - y), (x, 15 - y), (x, y)];
        (0..4).any(|bit| corners >> bit & 1 != 0 && reaches[bit].0.max(reaches[bit].1) < depth)
    };
    painted(16, 16, |x, y| if holds(x, y) { GREEN } else { SAND })
}

#[test]
fn a_corner_set_is_tiled_on_the_dual_grid_with_its_gaps_composed() {
    let island = [2, 6, 4, 3, 15, 12, 1, 9, 8].map(|corners| patches(corners, 8));
    let image = Image::grid(&island, 3, 0).unwrap();
    let rows = "28 124 112 / 31 255 241 / 7 199 193";
    let sheet = read(&image, &options(table(Matching::Corners, rows)));
    assert_eq!((sheet.layout().tiling(), lack(&sheet)), (Tiling::DualGrid, None));
    for corners in 1..=15 {
        let found = sheet.frames()[0].tile(Shape::Dual(Vertex::new(corners).unwrap()));
        assert!(found == Some(&patches(corners, 8)), "{corners}");
    }
}

#[test]
fn a_diagonal_keeps_what_crosses_the_middle_of_the_tile() {
    let image = Image::grid(&[patches(8, 9), patches(2, 9)], 2, 0).unwrap();
    let set = tiles(&image, &options(table(Matching::Corners, "193 28")));
    assert!(set.tile(Shape::Dual(Vertex::new(10).unwrap())) == Some(&patches(10, 9)));
}

#[test]
fn a_tile_may_lie_anywhere_in_the_picture_but_not_outside_it() {
    let image = numbered(64, 32);
    let platform =
        |at| options(table(Matching::Sides, "4 . 64").with(Slot::Shape(68), at)).at(16, 16);
    assert!(
        tiles(&image, &platform((-1, -1))).tile(shape(68)) == image.crop(cell(0, 0)).ok().as_ref()
    );
    assert!(refusal(&image, &platform((-2, 0))).contains("reaches outside the 64x32 picture"));
    assert!(refusal(&image, &platform((i32::MAX, i32::MIN))).contains("reaches outside"));
}

/// Which half tile of its block RPG Maker draws in the quarter `(i, j)` of a tile.
fn rpg_maker_half(name: &str, tile: Tile, (i, j): (u32, u32)) -> (u32, u32) {
    let joins = |bit: u8| tile.sides() & bit != 0;
    let (level, upright) = (joins([8, 2][i as usize]), joins([1, 4][j as usize]));
    let (p, q) = (if level { 2 - i } else { 3 * i }, if upright { 2 - j } else { 3 * j });
    match name {
        "rpgmaker-a3" => (p, q),
        "rpgmaker-waterfall" => (p, j),
        _ if tile.corners() & [[8, 4], [1, 2]][i as usize][j as usize] != 0 => (2 + i, j),
        _ => (p, q + 2),
    }
}

#[test]
fn rpg_maker_blocks_are_drawn_as_its_games_draw_them() {
    let blocks: [(_, &[(u32, u32)]); 4] = [
        ("rpgmaker-a1", &[(0, 0), (32, 0), (64, 0), (32, 0)]),
        ("rpgmaker-waterfall", &[(0, 0), (0, 16), (0, 32)]),
        ("rpgmaker-a3", &[(0, 0)]),
        ("rpgmaker-a4", &[(0, 0)]),
    ];
    let image = numbered(96, 80);
    for (name, frames) in blocks {
        let sheet = read(&image, &named(name).tile(16, 16));
        assert_eq!((sheet.frames().len(), lack(&sheet)), (frames.len(), None));
        assert!(frames.len() == 1 || sheet.durations() == vec![500; frames.len()]);
        for ((set, start), tile) in
            sheet.frames().iter().zip(frames).flat_map(|it| Tile::ALL.map(|tile| (it, tile)))
        {
            let wanted = painted(16, 16, |x, y| {
                let (p, q) = rpg_maker_half(name, tile, (x / 8, y / 8));
                pixel(&image, start.0 + p * 8 + x % 8, start.1 + q * 8 + y % 8)
            });
            assert!(set.tile(Shape::Blob(tile)) == Some(&wanted), "{name}: {tile:?}");
        }
    }
}

#[test]
fn a_face_gets_its_ends_and_middle_from_the_tiles_above_it() {
    let image = numbered(32, 80);
    let sheet = read(&image, &named("rpgmaker-a4").tile(16, 16));
    assert_eq!(sheet.face().len(), 2);
    for (row, top) in sheet.face().iter().zip([48, 64]) {
        for (tile, halves) in row.iter().zip([[0, 3], [0, 1], [2, 1], [2, 3]]) {
            let wanted =
                painted(16, 16, |x, y| pixel(&image, halves[x as usize / 8] * 8 + x % 8, top + y));
            assert!(*tile == wanted, "{halves:?}");
        }
    }
}

#[test]
fn a_table_reads_the_same_from_its_file() {
    let own = table(Matching::Corners, "28 over124 / face").with(Slot::Shape(255), (-1, 2));
    let own = Layout::from_table(own.frames([(0, 0), (0, 2)]).turns(Turns::Mirror)).unwrap();
    for layout in Layout::tables().iter().chain([&own]) {
        let copy = Layout::from_toml(&layout.to_toml()).unwrap();
        let [a, b] = [layout, &copy].map(|it| {
            let options = SheetOptions::default().layout(it.clone()).tile(2, 2).at(2, 0);
            read(&numbered(20, 12), &options)
        });
        assert_eq!((a.frames(), a.face()), (b.frames(), b.face()), "{layout}");
    }
}

#[test]
fn a_table_that_cannot_be_read_is_refused() {
    for (table, words) in [
        (table(Matching::Blob, ""), "spans from 1"),
        (table(Matching::Blob, ". face"), "no tile of the table shows a shape"),
        (table(Matching::Blob, "3"), "not one of the 47"),
        (table(Matching::Blob, "0").frames([(u32::MAX, u32::MAX)]), "spans from 1"),
    ] {
        assert!(Layout::from_table(table).unwrap_err().to_string().contains(words), "{words}");
    }
    let blank = Image::new(48, 48).unwrap();
    assert!(refusal(&blank, &named("box-3x3").tile(16, 16)).contains("nothing is drawn"));
}

#[test]
fn blank_tiles_of_a_whole_layout_are_warned_of() {
    for (blanked, words) in [
        (cell(4, 0), "the donor, tile 4,0, is blank, so inner corners are missing"),
        (cell(2, 1), "it is the top left outer corner, which joins east and south"),
    ] {
        let mut image = sheet_of(&grass(16, 16), "binary16");
        image.paste(&Image::new(16, 16).unwrap(), blanked.x, blanked.y);
        let sheet = read(&image, &named("binary16").tile(16, 16));
        assert!(matches!(sheet.warnings(), [only] if only.to_string().contains(words)));
        assert_eq!(sheet.notes(), []);
    }
}

#[test]
fn spare_pixels_are_left_out_and_noted() {
    let clean = sheet_of(&grass(16, 16), "binary16");
    let sheet = read(&among_props(&clean, 0, 0, (85, 71)), &named("binary16").tile(16, 16));
    assert_eq!(sheet.frames(), [grass(16, 16)]);
    assert!(matches!(sheet.notes(), [Note::TopLeft { width: 80, height: 64, .. }]));
    let extruded = grass(16, 16).convert(&layout("binary16"), 1).unwrap().image;
    let cropped = extruded.crop(Rect::new(0, 0, 89, 71)).unwrap();
    assert!(refusal(&cropped, &named("binary16").tile(16, 16)).contains("not a whole number"));
}
