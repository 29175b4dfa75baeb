//! Faults planted in sound sheets.

use tilewright::{Corner, Rect, Side};
use tilewright_art::{
    Edging, Fault, Finding, Image, Layout, Matching, Report, SheetOptions, Slot, Table, TileSet,
};

use crate::art::*;

fn findings(image: &Image, options: &SheetOptions) -> Vec<Finding> {
    Report::check(&image.clone().into(), options).unwrap().findings().to_vec()
}

fn swap(image: &mut Image, a: Rect, b: Rect) {
    let (first, second) = (image.crop(a).unwrap(), image.crop(b).unwrap());
    image.paste(&first, b.x, b.y);
    image.paste(&second, a.x, a.y);
}

#[test]
fn templates_and_made_sets_are_sound_in_every_layout() {
    for layout in Layout::all() {
        for (width, height) in [(4, 4), (8, 8), (16, 16), (15, 21), (32, 16), (48, 48)] {
            if layout.name() == "subblob" && width % 2 == 1 {
                continue;
            }
            let options = named(layout.name()).tile(width, height);
            for image in [
                layout.template(width, height).unwrap(),
                sheet_of(&grass(width, height), layout.name()),
            ] {
                assert_eq!(findings(&image, &options), [], "{options}");
            }
        }
    }
}

#[test]
fn a_blank_tile_is_the_only_finding() {
    let mut image = sheet_of(&grass(16, 16), "binary16");
    image.paste(&Image::new(16, 16).unwrap(), 32, 16);
    let found = findings(&image, &named("binary16"));
    assert_eq!(found.len(), 1);
    assert_eq!(
        found[0].to_string(),
        "tile 2,1 (pixels 16x16 at 32,16): nothing is drawn; it is the top left outer corner, \
         which joins east and south"
    );
}

#[test]
fn swapped_tiles_show_edges_on_the_wrong_sides() {
    let mut image = sheet_of(&grass(16, 16), "binary16");
    swap(&mut image, cell(1, 0), cell(1, 1));
    let found: Vec<_> = findings(&image, &named("binary16"))
        .iter()
        .map(|it| (it.fault, it.cell, it.side))
        .collect();
    let south = Some(Side::S);
    assert_eq!(found, [(Fault::MissingEdge, (1, 0), south), (Fault::StrayEdge, (1, 1), south)]);
}

#[test]
fn a_swap_in_a_small_sheet_is_named() {
    let mut image = sheet_of(&grass(16, 16), "minitiles");
    swap(&mut image, cell(1, 0), cell(2, 0));
    let found = findings(&image, &named("minitiles"));
    assert_eq!((found.len(), found[0].cell), (1, (1, 0)));
    assert!(matches!(found[0].fault, Fault::Swapped { with: (2, 0), .. }));
}

#[test]
fn the_wrong_layout_is_found() {
    let image = sheet_of(&grass(16, 16), "island-plus");
    let found = findings(&image, &named("binary16"));
    assert!(found.iter().any(|it| matches!(it.fault, Fault::StrayEdge | Fault::MissingEdge)));
}

#[test]
fn a_shifted_edge_is_traced_to_its_pixels() {
    let mut image = sheet_of(&grass(16, 16), "binary16");
    // Tile 14 has only a top edge, whose outline is its third row.
    let top = image.crop(Rect::new(32, 48, 16, 6)).unwrap();
    image.paste(&top, 32, 50);
    let found = findings(&image, &named("binary16"));
    let places: Vec<_> = found.iter().map(|it| (it.cell, it.side, it.pixels)).collect();
    for (side, x) in [(Side::E, 47), (Side::W, 32)] {
        assert!(places.contains(&((2, 3), Some(side), Rect::new(x, 50, 1, 3))), "{places:?}");
    }
    assert!(found.iter().all(|it| it.cell == (2, 3) && matches!(it.fault, Fault::Seam { .. })));
}

#[test]
fn a_donor_that_lacks_a_corner_or_does_not_match_is_found() {
    let sound = sheet_of(&grass(16, 16), "binary16");
    let mut lacking = sound.clone();
    lacking.paste(&sound.crop(Rect::new(56, 56, 8, 8)).unwrap(), 72, 8);
    let found: Vec<_> = findings(&lacking, &named("binary16"))
        .iter()
        .map(|it| (it.fault, it.cell, it.quarter))
        .collect();
    assert_eq!(found, [(Fault::MissingCorner, (4, 0), Some(Corner::SE))]);

    let fill = sound.crop(cell(3, 3)).unwrap();
    let deeper = Edging::default().colour([70, 40, 20, 255]).inset(4).radius(2);
    for donor in [
        TileSet::from_fill(&fill, &deeper).unwrap().tile(blob(255)).unwrap(),
        &painted(16, 16, |_, _| RED),
    ] {
        let mut mismatched = sound.clone();
        mismatched.paste(donor, 64, 0);
        let found = findings(&mismatched, &named("binary16"));
        assert!(found.iter().any(|it| it.cell == (4, 0)), "{found:?}");
    }
}

#[test]
fn a_border_across_the_cut_gets_a_cut_that_works() {
    // A deep cap on every top edge, as platformers have.
    let image = painted(80, 16, |x, y| match (x / 16, x % 16, y) {
        (0 | 2, _, 0..11) | (3, 0..2 | 14.., 0..11) => RED,
        (0 | 1, 0..2 | 14.., _) | (0 | 2, _, 14..) | (3, 0..2 | 14.., 14..) => RED,
        _ => [90, 90, 200, 255],
    });
    let found = findings(&image, &named("minitiles"));
    let [Finding { fault: Fault::CrossesCut { better: (x, y), .. }, .. }] = found[..] else {
        panic!("{found:?}")
    };
    assert!(x == 8 && (11..14).contains(&y), "{x},{y}");
    assert_eq!(findings(&image, &named("minitiles").cut(x, y)), []);
}

#[test]
fn each_frame_is_checked_and_the_picture_marks_the_fault() {
    let sound = sheet_of(&grass(16, 16), "wolf");
    let mut image = Image::grid([&sound; 2], 2, 0).unwrap();
    let options = named("wolf").frames(2);
    let is_marked = |image: &Image| {
        let picture = Report::check(&image.clone().into(), &options).unwrap().picture().unwrap();
        picture.pixels().contains(&[255, 32, 96, 255])
    };
    assert!(!is_marked(&image));
    image.paste(&Image::new(16, 16).unwrap(), 16, 32);
    let found = findings(&image, &options);
    assert_eq!((found[0].frame, found[0].pixels), (1, cell(1, 2)));
    assert!(is_marked(&image));
}

fn table(matching: Matching, rows: &str) -> Table {
    Table::new(matching, rows.split('/').map(|row| row.split_whitespace().map(Slot::parse)))
}

#[test]
fn sets_that_lack_shapes_are_sound() {
    for layout in Layout::tables().iter().filter(|it| it.table().unwrap().get_frames().is_empty()) {
        let image = sheet_of(&grass(16, 16), layout.name());
        assert_eq!(findings(&image, &named(layout.name()).tile(16, 16)), [], "{layout}");
    }
}

#[test]
fn a_hollow_box_is_sound_but_a_blank_edge_is_not() {
    let mut image = sheet_of(&grass(16, 16), "box-3x3");
    let options = named("box-3x3").tile(16, 16);
    image.paste(&Image::new(16, 16).unwrap(), 16, 16);
    assert_eq!(findings(&image, &options), []);
    image.paste(&Image::new(16, 16).unwrap(), 0, 16);
    let found: Vec<_> = findings(&image, &options).iter().map(|it| (it.fault, it.cell)).collect();
    assert_eq!(found, [(Fault::Blank, (0, 1))]);
}

#[test]
fn a_fault_in_a_table_is_placed_in_the_picture_whatever_its_frame() {
    let island = sheet_of(&grass(16, 16), "box-3x3");
    let mut image = among_props(&island, 5, 7, (80, 112));
    image.paste(&island, 21, 55);
    // The top edge of the second frame slips down.
    image.paste(&island.crop(Rect::new(16, 0, 16, 6)).unwrap(), 37, 57);
    let frames =
        table(Matching::Sides, "28 124 112 / 31 255 241 / 7 199 193").frames([(0, 0), (1, 3)]);
    let options = SheetOptions::default().layout(Layout::from_table(frames).unwrap());
    let found = findings(&image, &options.tile(16, 16).at(5, 7));
    let is_there = |it: &Finding| {
        (it.frame, it.cell) == (1, (1, 0)) && Rect::new(37, 55, 16, 16).encloses(it.pixels)
    };
    assert!(!found.is_empty() && found.iter().all(is_there), "{found:?}");
}

#[test]
fn a_deep_border_is_sound_as_a_corner_set_and_is_told_so() {
    // An island and a hole, with an outline 11 px into the tiles round them.
    let image = painted(80, 48, |x, y| {
        let within = |x: u32, y: u32, from: u32, to: u32| x.min(y) >= from && x.max(y) < to;
        match (x, y) {
            (0..48, _) if within(x, y, 13, 35) => [60, 160, 50, 255],
            (0..48, _) if within(x, y, 11, 37) => RED,
            (48.., 0..32) if !within(x - 48, y, 3, 29) => [60, 160, 50, 255],
            (48.., 0..32) if !within(x - 48, y, 5, 27) => RED,
            _ => CLEAR,
        }
    });
    assert_eq!(findings(&image, &named("box-hole-corners")), []);
    let found: Vec<_> =
        findings(&image, &named("box-hole-2x2")).iter().map(|it| it.fault).collect();
    assert!(
        matches!(found[..], [Fault::DeepBorder { layout: "box-hole-corners", .. }]),
        "{found:?}"
    );
}

#[test]
fn an_inner_corner_may_carry_on_only_one_of_its_edges() {
    // Turf lies on every top, but stops at the foot of a wall.
    let mut image = sheet_of(&grass(16, 16), "box-hole-below");
    for (x, y) in Rect::new(3, 3, 42, 4).cells() {
        image.paste(&painted(1, 1, |_, _| [240, 240, 250, 255]), x, y);
    }
    assert_eq!(findings(&image, &named("box-hole-below").tile(16, 16)), []);
}
