//! Working out layouts and tile sizes, and learning orders.

use tilewright::{Tile, advice::Flags};
use tilewright_art::{Error, Image, Layout, Sheet, SheetOptions};

use crate::art::*;

fn detected(image: &Image, given: &SheetOptions) -> String {
    read(image, given).notes()[0].message().worded(&Flags)
}

fn candidates(image: &Image) -> Vec<String> {
    match Sheet::read(&image.clone().into(), &SheetOptions::default()) {
        Err(Error::Ambiguous { candidates, .. }) => {
            candidates.iter().map(ToString::to_string).collect()
        }
        other => panic!("expected a question, not {:?}", other.map(|it| it.options().to_string())),
    }
}

#[test]
fn every_layout_is_recognised() {
    for layout in Layout::all().iter().filter(|layout| layout.name() != "single") {
        for image in [sheet_of(&grass(16, 16), layout.name()), layout.template(16, 16).unwrap()] {
            let found = detected(&image, &SheetOptions::default());
            assert_eq!(found, format!("read as --layout {layout} --tile 16"));
        }
    }
}

#[test]
fn binary16_is_recognised_at_any_size() {
    for (width, height) in
        [(4, 4), (5, 5), (7, 9), (8, 16), (15, 15), (16, 24), (18, 18), (24, 16), (33, 33)]
    {
        for name in ["binary16", "binary16-strip"] {
            let set = grass(width, height);
            for given in
                [SheetOptions::default(), named(name), SheetOptions::default().tile(width, height)]
            {
                let sheet = Sheet::read(&sheet_of(&set, name).into(), &given);
                assert_eq!(sheet.unwrap().frames()[0], set, "{name} {width}x{height} {given}");
            }
        }
    }
}

#[test]
fn art_that_does_not_join_up_is_read_as_named_and_otherwise_asked_about() {
    for (seed, (width, height)) in
        (0..).zip([(16, 16), (8, 8), (32, 32), (16, 24), (7, 5), (18, 18), (2, 2)])
    {
        let flat =
            |x: u32, y: u32| (noise(x / width + seed, y / height) | 0xFF00_0000).to_le_bytes();
        for image in [painted(5 * width, 4 * height, flat), numbered(5 * width, 4 * height)] {
            assert_eq!(
                read(&image, &named("binary16")).options().get_tile(),
                Some((width, height))
            );
            let asked = candidates(&image);
            assert!(asked.iter().any(|it| it.starts_with("--layout binary16 ")), "{asked:?}");
        }
    }
    let strip = painted(17 * 8, 8, |x, _| (noise(x / 8, 0) | 0xFF00_0000).to_le_bytes());
    assert_eq!(
        detected(&strip, &SheetOptions::default()),
        "read as --layout binary16-strip --tile 8"
    );
    assert!(
        refusal(&numbered(83, 61), &SheetOptions::default()).starts_with("no known layout fits")
    );
}

#[test]
fn gutters_extrusion_and_extra_columns_are_found() {
    let set = grass(16, 16);
    let (plain, nothing) = (sheet_of(&set, "godot"), SheetOptions::default());
    let mut spaced = Image::new(12 * 17 + 1, 4 * 17 + 1).unwrap();
    for (x, y) in tilewright::Rect::new(0, 0, 12, 4).cells() {
        spaced.paste(&plain.crop(cell(x, y)).unwrap(), 1 + 17 * x, 1 + 17 * y);
    }
    for (image, given, flags) in [
        (spaced, &nothing, "--margin 1 --spacing 1"),
        (set.convert(&layout("godot"), 2).unwrap().image, &nothing, "--margin 2 --spacing 4"),
        (among_props(&plain, 16, 0, (208, 64)), &nothing, "--at 16,0"),
        (among_props(&plain, 21, 7, (300, 200)), &nothing.clone().at(21, 7), "--at 21,7"),
    ] {
        assert_eq!(detected(&image, given), format!("read as --layout godot --tile 16 {flags}"));
    }
}

#[test]
fn enlarged_art_that_is_extruded_is_never_misread() {
    let enlarged = read(&sheet_of(&grass(16, 16), "godot").scaled(2).unwrap(), &named("godot"));
    let extruded = enlarged.convert(&layout("godot"), 1).unwrap().image;
    let readings = match Sheet::read(&extruded.clone().into(), &SheetOptions::default()) {
        Ok(sheet) => vec![sheet.options().to_string()],
        Err(_) => candidates(&extruded),
    };
    assert!(readings.iter().any(|it| it.contains("--tile 32 --margin 1")), "{readings:?}");
}

#[test]
fn a_large_picture_is_not_cut_into_absurd_tiles() {
    assert!(refusal(&numbered(480, 256), &named("rpgmaker-xp")).contains("--at"));
}

#[test]
fn several_blocks_are_asked_about() {
    let block = sheet_of(&grass(16, 16), "wolf");
    let asked = candidates(&Image::grid([&block; 3], 3, 0).unwrap());
    assert_eq!(
        asked[..2],
        ["--layout wolf --tile 16 --frames 3", "--layout wolf --tile 16 --block 0,0"]
    );
}

#[test]
fn an_unknown_order_is_learnt() {
    let mask = |at: usize| Tile::ALL.get(at * 11 % 50).map_or(-1, |tile| tile.mask().bits().into());
    let cells: Vec<i32> = (0..50).map(mask).collect();
    let order =
        Layout::from_toml(&format!("cells = {:?}", cells.chunks(10).collect::<Vec<_>>())).unwrap();
    let source = grass(12, 12).convert(&order, 0).unwrap().image.into();
    assert!(Sheet::read(&source, &SheetOptions::default()).is_err());

    let learnt = Layout::learn(&source, &SheetOptions::default(), "custom").unwrap();
    assert_eq!((learnt.layout, learnt.tile, learnt.warnings), (order, (12, 12), vec![]));
}

#[test]
fn learning_names_a_known_order_and_refuses_noise() {
    let learn = |image: Image| Layout::learn(&image.into(), &SheetOptions::default(), "mine");
    assert_eq!(learn(sheet_of(&grass(8, 8), "godot")).unwrap().layout.name(), "godot");
    let props = among_props(&numbered(1, 1), 0, 0, (96, 32));
    assert!(matches!(learn(props), Err(Error::Unlearnable(_))));
}
