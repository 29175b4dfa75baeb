//! Finding terrain in packs that are made here, so that the truth is known.

use proptest::prelude::*;
use tilewright::{BlobMask, Rect, Shape};
use tilewright_art::{
    Edging, Image, Lack, Matching, Rgba, Scan, Sheet, SheetOptions, Slot, Terrain, TileSet, Warning,
};

use crate::art::*;

const BOX: &str = "28 124 112 / 31 255 241 / 7 199 193";
const BOX_AND_HOLE: &str = "28 124 112 247 223 / 31 255 241 253 127 / 7 199 193";
const GREEN: Rgba = [60, 130, 50, 255];
const BLUE: Rgba = [40, 70, 170, 255];

/// Tiles of 16 px, by column and row.
#[derive(Default)]
struct Pack(Vec<((i32, i32), Image)>);

/// Each mask of rows that are parted by `/`, and where it lies.
fn masks(rows: &str) -> impl Iterator<Item = ((i32, i32), u8)> {
    (0..).zip(rows.split('/')).flat_map(|(y, row)| {
        let cells = (0..).zip(row.split_whitespace());
        cells.filter_map(move |(x, mask)| Some(((x, y), mask.parse().ok()?)))
    })
}

fn shape(mask: u8) -> Shape {
    Shape::Blob(BlobMask::from_neighbours(mask).tile())
}

/// A speckled terrain that ends `inset` pixels inside its cells.
fn terrain([r, g, b, a]: Rgba, inset: u32, seed: u32) -> TileSet {
    let fill = painted(16, 16, |x, y| [r, g + (noise(x + 16 * seed, y) % 3 * 12) as u8, b, a]);
    TileSet::from_fill(&fill, &Edging::default().colour([30, 20, 20, 255]).inset(inset)).unwrap()
}

impl Pack {
    /// So many columns and rows of round things, each of its own size and colour.
    fn of_props(columns: u32, rows: u32) -> Self {
        let prop = |(x, y): (i32, i32)| {
            let seed = noise(x as u32, y as u32);
            let is_inside = |x: u32, y: u32| {
                (2 * x).abs_diff(15).pow(2) + (2 * y).abs_diff(15).pow(2) < 60 + seed % 120
            };
            let colour = |x: u32, y: u32| (noise(seed + x / 4, y / 4) | 0xFF00_0000).to_le_bytes();
            ((x, y), painted(16, 16, |x, y| if is_inside(x, y) { colour(x, y) } else { CLEAR }))
        };
        Self(Rect::new(0, 0, columns, rows).cells().map(prop).collect())
    }

    fn with(mut self, set: &TileSet, (left, top): (i32, i32), rows: &str) -> Self {
        let tile = |mask: u8| set.tile(shape(mask)).unwrap().clone();
        self.0.extend(masks(rows).map(|((x, y), mask)| ((left + x, top + y), tile(mask))));
        self
    }

    fn spaced(&self, margin: u32, spacing: u32) -> Image {
        let start = |at: i32| margin as i32 + at * (16 + spacing as i32);
        let end = |at: Option<i32>| start(at.unwrap()) as u32 + 16 + margin;
        let spots = || self.0.iter().map(|it| it.0);
        let (width, height) =
            (end(spots().map(|it| it.0).max()), end(spots().map(|it| it.1).max()));
        let mut image = Image::new(width, height).unwrap();
        self.0.iter().for_each(|((x, y), tile)| image.paste(tile, start(*x), start(*y)));
        image
    }

    fn image(&self) -> Image {
        self.spaced(0, 0)
    }
}

fn scan(image: &Image) -> Scan {
    Scan::new(&image.clone().into(), &SheetOptions::default()).unwrap()
}

fn only_block(image: &Image) -> Terrain {
    match scan(image).blocks() {
        [only] => only.clone(),
        blocks => panic!("blocks at {:?}", blocks.iter().map(Terrain::at).collect::<Vec<_>>()),
    }
}

#[test]
fn the_other_tiles_of_a_box_are_found_wherever_they_lie() {
    let set = terrain(GREEN, 1, 0);
    for rows in [
        BOX_AND_HOLE,
        "247 223 28 124 112 / 253 127 31 255 241 / . . 7 199 193",
        "28 124 112 / 31 255 241 / 7 199 193 / . / 127 253 / 223 247",
        "28 124 112 / 31 255 241 / 7 199 193 127 253 247 223",
        "28 124 112 247 199 223 / 31 255 241 241 . 31 / 7 199 193 253 124 127",
        "0 4 68 64 247 223 / 16 28 124 112 253 127 / 17 31 255 241 / 1 7 199 193",
    ] {
        let image = Pack::of_props(14, 10).with(&set, (3, 2), rows).image();
        let block = only_block(&image);
        assert_eq!((block.at(), block.matching()), ((48, 32), Matching::Blob), "{rows}");
        assert!(block.is_sure(), "{rows}");
        let read = tiles(&image, block.options());
        for (_, mask) in masks(rows) {
            assert!(read.tile(shape(mask)) == set.tile(shape(mask)), "{mask} of {rows}");
        }
    }
}

#[test]
fn the_grid_is_found_whatever_its_gutters() {
    let pack = Pack::of_props(12, 9).with(&terrain(GREEN, 1, 0), (0, 0), BOX_AND_HOLE);
    let pack = pack.with(&terrain(BLUE, 0, 1), (6, 5), BOX_AND_HOLE);
    for (margin, spacing) in [(0, 0), (0, 1), (1, 1), (3, 0), (1, 2), (5, 4)] {
        let found = scan(&pack.spaced(margin, spacing));
        let grid = (found.tile(), found.margin(), found.spacing());
        assert_eq!(grid, (Some((16, 16)), margin, spacing));
        let second = (margin + 6 * (16 + spacing), margin + 5 * (16 + spacing));
        let places: Vec<_> = found.blocks().iter().map(Terrain::at).collect();
        assert_eq!(places, [(margin, margin), second]);
    }
}

#[test]
fn a_deep_border_makes_a_corner_set() {
    for (inset, matching) in [(0, Matching::Blob), (2, Matching::Blob), (7, Matching::Corners)] {
        let set = terrain(GREEN, inset, 0);
        for (pack, at) in [(Pack::default(), (0, 0)), (Pack::of_props(10, 8), (2, 3))] {
            let image = pack.with(&set, at, BOX_AND_HOLE).image();
            assert_eq!(only_block(&image).matching(), matching, "{inset} px at {at:?}");
        }
    }
}

#[test]
fn frames_are_one_terrain_and_colours_are_several() {
    let pack = |colours: [Rgba; 3]| {
        let add = |pack: Pack, (at, colour): (u32, Rgba)| {
            pack.with(&terrain(colour, 1, at), (5 * at as i32, 1), BOX_AND_HOLE)
        };
        (0..).zip(colours).fold(Pack::of_props(16, 7), add).image()
    };
    let water = pack([BLUE; 3]);
    assert_eq!(read(&water, only_block(&water).options()).frames().len(), 3);
    let frames: Vec<_> =
        scan(&pack([BLUE, GREEN, RED])).blocks().iter().map(Terrain::frames).collect();
    assert_eq!(frames, [1, 1, 1]);
}

#[test]
fn variants_of_the_fill_are_listed() {
    let pack = Pack::of_props(9, 8).with(&terrain(GREEN, 1, 0), (1, 1), BOX_AND_HOLE);
    let pack = pack.with(&terrain(GREEN, 1, 1), (1, 4), "255");
    let pack = pack.with(&terrain(BLUE, 1, 2), (2, 4), "255");
    assert_eq!(only_block(&pack.image()).fill_variants(), [(16, 64)]);
}

#[test]
fn a_wall_has_its_face() {
    let pack = Pack::of_props(8, 8).with(&terrain(GREEN, 0, 0), (2, 1), BOX);
    let image = pack.with(&terrain(RED, 0, 1), (2, 4), "7 199 193").image();
    let block = only_block(&image);
    assert_eq!(block.layout().table().unwrap().slot(1, 3), Some(Slot::Face));
    assert_eq!(read(&image, block.options()).face().len(), 1);
}

#[test]
fn a_sheet_that_is_one_table_needs_no_flags() {
    let set = terrain(GREEN, 1, 0);
    let mut misread = Vec::new();
    for (name, rows) in [
        ("box-3x3", BOX),
        ("box-strips", "28 124 112 16 / 31 255 241 17 / 7 199 193 1 / 4 68 64 0"),
        ("box-hole-below", "28 124 112 / 31 255 241 / 7 199 193 / 247 223 / 253 127"),
        ("binary16-sides", "0 1 4 7 / 16 17 28 31 / 64 193 68 199 / 112 241 124 255"),
        ("strip-3x1", "4 68 64"),
        ("strip-4x1", "4 68 64 0"),
        ("path-turn-5", "17 20 21 85 16"),
        ("area-turn-4", "255 31 28 127"),
    ] {
        for zoom in [1, 2, 3] {
            let image = Pack::default().with(&set, (0, 0), rows).image().scaled(zoom).unwrap();
            let sheet = Sheet::read(&image.into(), &SheetOptions::default());
            let reading = sheet.map_or_else(|it| it.to_string(), |it| it.options().to_string());
            if !reading.starts_with(&format!("--layout {name} --tile {} ", 16 * zoom)) {
                misread.push(format!("{name} x{zoom}: {reading}"));
            }
        }
    }
    assert!(misread.is_empty(), "{misread:#?}");
    let plain = read(&Pack::default().with(&set, (0, 0), BOX).image(), &SheetOptions::default());
    assert!(matches!(plain.warnings(), [Warning::Incomplete { lack: Lack::InnerCorners, .. }]));
}

#[test]
fn margins_and_spare_pixels_do_not_change_the_tiles() {
    let set = grass(16, 16);
    for name in ["binary16", "godot"] {
        let sheet = sheet_of(&set, name);
        let margins = (1..=8).map(|margin| (margin, 2 * margin, 2 * margin));
        for (margin, across, down) in margins.chain([(0, 5, 7), (0, 3, 0), (0, 0, 9)]) {
            let mut image = Image::new(sheet.width() + across, sheet.height() + down).unwrap();
            image.paste(&sheet, margin as i32, margin as i32);
            for given in [SheetOptions::default(), named(name)] {
                let case = format!("{name}, margin {margin} in {:?}, {given}", image.size());
                let read = Sheet::read(&image.clone().into(), &given);
                let read = read.unwrap_or_else(|error| panic!("{case}: {error}"));
                assert!(read.frames()[0] == set, "{case}: {}", read.options());
            }
        }
    }
}

#[test]
fn a_picture_of_one_tile_is_single() {
    for side in [8, 16, 24, 32, 48, 64] {
        let tile = grass(side, side).tile(shape(255)).unwrap().clone();
        assert_eq!(read(&tile, &SheetOptions::default()).layout().name(), "single", "{side}");
    }
}

#[test]
fn noise_clouds_and_props_hold_no_terrain() {
    let wave = |at: f32| (127.0 + 120.0 * at.sin()) as u8;
    let clouds = painted(400, 300, |x, y| {
        let (x, y) = (x as f32 / 37.0, y as f32 / 23.0);
        [wave(x + y.cos()), wave(y * 1.3 + (x * 0.7).sin() * 2.0), wave(x * y / 9.0), 255]
    });
    let speckle = among_props(&numbered(1, 1), 0, 0, (384, 256));
    for (at, image) in [speckle, clouds, Pack::of_props(20, 20).image()].iter().enumerate() {
        assert_eq!(scan(image).blocks().len(), 0, "picture {at}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        failure_persistence: None,
        rng_seed: proptest::test_runner::RngSeed::Fixed(13),
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_is_found_in_part_of_a_pack_can_be_read(
        (x, y, width, height) in (0..40, 0..40, 1..=120_u32, 1..=88_u32),
        tile in proptest::option::weighted(0.3, (1..40_u32, 1..40_u32)),
    ) {
        let pack = Pack::of_props(10, 8).with(&terrain(GREEN, 1, 0), (2, 2), BOX_AND_HOLE);
        let source = pack.image().crop(Rect::new(x, y, width, height)).unwrap().into();
        let given = tile.map_or_else(SheetOptions::default, |(x, y)| SheetOptions::default().tile(x, y));
        for block in Scan::new(&source, &given).unwrap().blocks() {
            prop_assert_eq!(Sheet::read(&source, block.options()).err().map(|it| it.to_string()), None);
        }
    }
}
