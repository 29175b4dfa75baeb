//! From any layout to any other.

use tilewright::{Corner, Rect, Shape, Tile, Tiling, Vertex};
use tilewright_art::{Image, Layout, SheetOptions, TileSet, Warning};

use crate::art::*;

fn sheet_in(layout: &Layout, (width, height): (u32, u32)) -> (Image, SheetOptions) {
    let (columns, rows) = layout.size();
    let options = SheetOptions::default().layout(layout.clone()).tile(width, height);
    (numbered(columns * width, rows * height), options)
}

/// A map of noise, drawn in the plainest way.
fn map_of(set: &TileSet) -> Image {
    let holds = |x: i32, y: i32| {
        (1..30).contains(&x) && (1..30).contains(&y) && !noise(x as u32, y as u32).is_multiple_of(3)
    };
    let (width, height) = set.tile_size();
    let mut map = Image::new(31 * width, 31 * height).unwrap();
    for (x, y) in Rect::new(0, 0, 31, 31).cells() {
        let (left, top) = (x * width as i32, y * height as i32);
        if set.tiling() == Tiling::DualGrid {
            let is_in = |it: &Corner| holds(x + it.offset().0.min(0), y + it.offset().1.min(0));
            if let Some(vertex) =
                Vertex::new(Corner::ALL.into_iter().filter(is_in).map(Corner::bit).sum())
            {
                let tile = set.tile(Shape::Dual(vertex)).unwrap();
                map.paste(tile, left - width as i32 / 2, top - height as i32 / 2);
            }
        } else if holds(x, y) {
            let tile = Tile::solve(|dx, dy| holds(x + dx, y + dy));
            map.paste(set.tile(Shape::Blob(tile)).unwrap(), left, top);
        }
    }
    map
}

#[test]
fn every_layout_of_47_goes_to_every_other_and_back() {
    let full: Vec<_> = blob_layouts().filter(|layout| layout.tile_count() == 47).collect();
    assert_eq!(full.len(), 12);
    for from in &full {
        let (image, options) = sheet_in(from, (3, 2));
        let set = tiles(&image, &options);
        for to in &full {
            let there = set.convert(to, 0).unwrap();
            let back = read(&there.image, &there.options).convert(from, 0).unwrap();
            assert_eq!(tiles(&back.image, &back.options), set, "{from} to {to}");
            assert_eq!(back.image, set.convert(from, 0).unwrap().image);
            assert!(there.warnings.is_empty() && back.warnings.is_empty());
        }
    }
}

#[test]
fn a_small_sheet_draws_the_same_map_as_its_conversion() {
    for from in blob_layouts().filter(|layout| layout.tile_count() < 47) {
        let (image, options) = sheet_in(from, (4, 6));
        let set = tiles(&image, &options);
        for to in [&layout("godot"), from] {
            let converted = set.convert(to, 1).unwrap();
            assert_eq!(converted.warnings, [], "{from} to {to}");
            assert_eq!(map_of(&tiles(&converted.image, &converted.options)), map_of(&set));
        }
    }
}

#[test]
fn art_of_five_cases_draws_the_same_map_on_a_dual_grid() {
    for size in [(4, 6), (5, 3)] {
        let (image, options) = sheet_in(&layout("minitiles"), size);
        let set = tiles(&image, &options.cut(size.0.div_ceil(2), size.1.div_ceil(2)));
        let dual = set.convert(&layout("dual-grid"), 0).unwrap();
        assert_eq!(dual.warnings, []);
        assert_eq!(map_of(&tiles(&dual.image, &dual.options)), map_of(&set));
    }
}

#[test]
fn lost_detail_is_counted() {
    let mut set = grass(8, 8);
    let mut flowered = set.tile(blob(23)).unwrap().clone();
    flowered.pixels_mut()[27..30].fill(RED);
    set.set_tile(blob(23), flowered).unwrap();
    for name in ["binary16", "minitiles", "dual-grid"] {
        let warnings = set.convert(&layout(name), 0).unwrap().warnings;
        assert!(
            matches!(warnings[..], [Warning::DetailLost { tiles: 1, of: 47, pixels: 3, .. }]),
            "{warnings:?}"
        );
    }
    let (dual, options) = sheet_in(&layout("dual-grid"), (4, 4));
    let overhanging = read(&dual, &options).convert(&layout("godot"), 0).unwrap();
    assert!(matches!(overhanging.warnings[..], [Warning::DetailLost { tiles: 14, of: 15, .. }]));
}

#[test]
fn an_off_centre_cut_and_frames_carry_over() {
    let sheet = read(&numbered(16, 40), &named("wolf").frames(2).cut(3, 6));
    let converted = sheet.convert(&layout("binary16"), 0).unwrap();
    assert!(matches!(converted.warnings[..], [Warning::NeedsCut { cut: (3, 6), .. }]));
    assert_eq!(converted.options.to_string(), "--layout binary16 --tile 8 --frames 2 --cut 3,6");
    assert_eq!(read(&converted.image, &converted.options).frames(), sheet.frames());
}

#[test]
fn a_palette_keeps_its_order_through_a_conversion() {
    let palette = [[9, 9, 9, 255], RED, [1, 2, 3, 0], [0, 0, 200, 255]];
    let image = painted(20, 4, |x, _| palette[3 - x as usize % 3]).with_palette(&palette);
    let converted = read(&image, &named("minitiles")).convert(&layout("godot"), 1).unwrap();
    let saved = Image::from_png(&converted.image.to_png().unwrap()).unwrap();
    assert_eq!(saved.palette().unwrap(), palette);
}
