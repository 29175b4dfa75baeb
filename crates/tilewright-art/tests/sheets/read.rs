//! Cutting a picture up as its options say.

use tilewright::{Rect, Shape, Tile};
use tilewright_art::{Donor, Error, Image, Layout, Note, Sheet, SheetOptions, Warning};

use crate::art::*;

#[test]
fn every_pixel_of_every_tile_comes_from_where_the_rule_says() {
    for (width, height, cut) in
        [(16, 16, None), (7, 5, None), (1, 1, None), (6, 9, Some((1, 7))), (4, 4, Some((0, 4)))]
    {
        for (name, columns, donor) in [("binary16", 4, 4), ("binary16-strip", 17, 16)] {
            let grid = layout(name).size();
            let sheet = numbered(grid.0 * width, grid.1 * height);
            let options = cut.into_iter().fold(named(name), |options, (x, y)| options.cut(x, y));
            let set = tiles(&sheet, &options.tile(width, height));
            let cut = cut.unwrap_or((width / 2, height / 2));
            for tile in Tile::ALL {
                let expected = painted(width, height, |x, y| {
                    let corner = [[8, 1], [4, 2]][usize::from(y >= cut.1)][usize::from(x >= cut.0)];
                    let cell = if tile.corners() & corner != 0 {
                        (donor, 0)
                    } else {
                        (u32::from(tile.sides()) % columns, u32::from(tile.sides()) / columns)
                    };
                    pixel(&sheet, cell.0 * width + x, cell.1 * height + y)
                });
                assert!(set.tile(Shape::Blob(tile)) == Some(&expected), "{name} {tile:?}");
            }
        }
    }
}

/// Green tiles, and a donor that has `tip` at its four corners and `rest` elsewhere.
fn with_donor(tip: [u8; 4], rest: [u8; 4]) -> Image {
    painted(40, 32, |x, y| match (x, y) {
        (32 | 39, 0 | 7) => tip,
        (32.., _) => rest,
        _ => [0, 200, 0, 255],
    })
}

#[test]
fn a_replacing_donor_can_cut_a_hole() {
    let sheet = read(&with_donor(CLEAR, RED), &named("binary16").tile(8, 8));
    let tile = sheet.frames()[0].tile(blob(15 + 16 * 8)).unwrap();
    assert_eq!(
        [pixel(tile, 0, 0), pixel(tile, 1, 1), pixel(tile, 7, 0)],
        [CLEAR, RED, [0, 200, 0, 255]]
    );
    assert_eq!((sheet.options().get_donor(), sheet.notes()), (Some(Donor::Replace), &[][..]));
}

#[test]
fn an_overlay_donor_is_recognised_and_blended() {
    let (image, options) = (with_donor([200, 0, 0, 128], CLEAR), named("binary16").tile(8, 8));
    let sheet = read(&image, &options);
    let tile = sheet.frames()[0].tile(blob(15 + 16 * 8)).unwrap();
    assert_eq!([pixel(tile, 0, 0), pixel(tile, 1, 1)], [[100, 100, 0, 255], [0, 200, 0, 255]]);
    assert_eq!(sheet.notes(), [Note::OverlayDonor]);

    let forced = tiles(&image, &options.donor(Donor::Replace));
    assert_eq!(pixel(forced.tile(blob(15 + 16 * 8)).unwrap(), 1, 1), CLEAR);
}

#[test]
fn a_donor_may_have_a_file_of_its_own() {
    let set = grass(16, 16);
    let whole = sheet_of(&set, "binary16");
    let (sixteen, donor) =
        (whole.crop(Rect::new(0, 0, 64, 64)).unwrap(), whole.crop(cell(4, 0)).unwrap());
    for options in [named("binary16"), named("binary16").tile(16, 16), SheetOptions::default()] {
        assert_eq!(tiles(&sixteen, &options.donor_image(donor.clone())), set);
    }
    let wrong = named("binary16").tile(16, 16).donor_image(numbered(8, 8));
    assert_eq!(refusal(&sixteen, &wrong), "the donor is 8x8 pixels, but must be 16x16");
}

#[test]
fn a_block_is_found_by_position_margin_spacing_or_number() {
    let set = grass(16, 16);
    let a2 = named("rpgmaker-a2").tile(16, 16);
    let spaced = set.convert(&layout("rpgmaker-a2"), 3).unwrap().image;
    let among = among_props(&spaced, 5, 9, (101, 103));
    assert_eq!(tiles(&among, &a2.clone().at(5, 9).margin(3).spacing(6)), set);
    assert_eq!(tiles(&spaced, &named("rpgmaker-a2").margin(3).spacing(6)), set);

    let whole = among_props(&sheet_of(&set, "rpgmaker-a2"), 96, 48, (256, 192));
    assert_eq!(tiles(&whole, &a2.block(3, 1)), set);
    assert_eq!(tiles(&whole, &named("rpgmaker-a2").block(3, 1)), set);
}

#[test]
fn tiles_that_are_left_over_are_mentioned() {
    let sheet = read(&numbered(160, 64), &named("binary16").tile(16, 16));
    assert!(matches!(sheet.notes(), [Note::TopLeft { width: 80, height: 64, .. }]));
}

#[test]
fn frames_lie_side_by_side() {
    let image = numbered(3 * 4, 5 * 4);
    let sheet = read(&image, &named("wolf").frames(3));
    let corner = |frame: usize| pixel(sheet.frames()[frame].tile(blob(15)).unwrap(), 0, 0);
    assert_eq!([0, 1, 2].map(corner), [0, 4, 8].map(|x| pixel(&image, x, 16)));
    assert!(sheet.durations().is_empty());
}

#[test]
fn a_colour_key_keeps_its_place_in_the_palette() {
    let pink = [255, 0, 255, 255];
    let image = painted(2, 1, |x, _| [pink, RED][x as usize]).with_palette(&[RED, pink]);
    let set = tiles(&image, &named("single").colour_key([255, 0, 255]));
    assert_eq!(set.tile(Shape::Single).unwrap().pixels(), [[255, 0, 255, 0], RED]);
    assert_eq!(set.palette().unwrap(), [RED, [255, 0, 255, 0]]);
}

#[test]
fn a_sheet_one_pixel_short_is_read_with_a_warning() {
    let sheet = read(&numbered(80, 63), &named("binary16").tile(16, 16));
    assert!(matches!(sheet.warnings(), [Warning::Short { across: 0, down: 1, .. }]));
    assert_eq!(sheet.frames()[0].tile(blob(15)).unwrap().row(15), [CLEAR; 16]);
}

#[test]
fn a_sheet_that_does_not_fit_says_why() {
    let sized = named("binary16").tile(16, 16);
    for (size, options, words) in [
        ((84, 67), sized.clone(), "84x67, not a whole number of 16x16 tiles"),
        ((83, 64), named("binary16"), "which is 5x4 tiles"),
        ((64, 64), sized.clone(), "needs 80x64"),
        ((80, 64), sized.clone().cut(17, 0), "the cut 17,0 lies outside"),
        ((80, 64), sized.clone().frames(0), "at least 1 frame"),
        ((80, 64), named("binary16").tile(0, 16), "cannot be 0x16"),
        ((80, 64), named("binary16").tile(1_025, 1), "from 1 to 1024"),
        ((30, 45), named("subblob").tile(15, 15), "even tile size"),
    ] {
        let message = refusal(&numbered(size.0, size.1), &options);
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn extreme_options_are_refused_without_a_panic() {
    let source = sheet_of(&grass(8, 8), "binary16").into();
    let setters: [fn(SheetOptions, u32) -> SheetOptions; 7] = [
        |it, n| it.tile(n, n),
        |it, n| it.at(n, n),
        |it, n| it.cut(n, n),
        |it, n| it.block(n, n),
        SheetOptions::margin,
        SheetOptions::spacing,
        SheetOptions::frames,
    ];
    for start in [SheetOptions::default(), named("binary16")] {
        for (first, second) in setters.iter().flat_map(|a| setters.iter().map(move |b| (a, b))) {
            for other in [0, 8, u32::MAX] {
                let options = first(second(start.clone(), other), u32::MAX);
                assert!(Sheet::read(&source, &options).is_err(), "{options}");
                assert!(Layout::learn(&source, &options, "").is_err());
            }
        }
    }
}

#[test]
fn a_case_can_be_overridden_with_a_tile_of_the_same_size() {
    let mut set = grass(8, 8);
    set.set_tile(blob(0), numbered(8, 8)).unwrap();
    assert_eq!(set.tile(blob(0)), Some(&numbered(8, 8)));
    assert!(matches!(set.set_tile(blob(0), numbered(8, 9)), Err(Error::Mismatch { .. })));
    assert!(set.set_tile(Shape::Single, numbered(8, 8)).is_err());
}

#[test]
fn a_mistyped_layout_suggests_the_nearest() {
    assert_eq!(layout("RPGMaker_A2").name(), "rpgmaker-a2");
    for (typed, meant) in [("godto", "godot"), ("a2", "rpgmaker-a2"), ("binary", "binary16")] {
        assert!(
            matches!(Layout::named(typed), Err(Error::UnknownLayout { nearest, .. }) if nearest == meant)
        );
    }
}

#[test]
fn pictures_are_pasted_cropped_and_gridded_within_their_edges() {
    let mut image = Image::new(2, 2).unwrap();
    let from = numbered(3, 3);
    for far in [i32::MIN, i32::MAX] {
        image.paste(&from, far, far);
    }
    image.paste(&from, -2, 1);
    assert_eq!(image.pixels(), [CLEAR, CLEAR, pixel(&from, 2, 0), CLEAR]);
    assert!(from.crop(Rect::new(1, 1, 3, 1)).is_err());
    assert!(Image::from_rgba(vec![0; 15], 2, 2).is_err());
    assert!(Image::new(1 << 20, 1 << 20).is_err());

    let extruded = painted(7, 7, |x, y| pixel(&from, x.clamp(2, 4) - 2, y.clamp(2, 4) - 2));
    assert_eq!(Image::grid([&from], 1, 2).unwrap(), extruded);
    assert_eq!(from.scaled(2).unwrap(), painted(6, 6, |x, y| pixel(&from, x / 2, y / 2)));
}
