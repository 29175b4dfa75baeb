use eframe::egui::{PointerButton::Primary, vec2};
use tilewright_art::Image;
use tilewright_project::demo;

use super::*;
use crate::{
    host::Purpose,
    model::{
        Destination,
        tests::{aseprite, recoloured, sheet, tiles},
    },
};

pub(super) fn built_in(name: &str) -> Image {
    Image::from_png(&demo::read(name).unwrap()).unwrap()
}

#[test]
fn a_dropped_sheet_is_in_hand_at_once_and_follows_saves_in_another_program() {
    let mut user = User::new(LAPTOP);
    let file = sheet("brick.png", "ascending-8x6", 1);
    user.drop_file("brick.png", &file.bytes);
    user.paint(Primary, &[(24, 17)]);
    assert_eq!(user.contents().name_of(user.cell((24, 17))), "brick");

    let before = tiles(user.contents(), 8);
    std::fs::write(user.path("brick.tmp"), recoloured(&file.bytes)).unwrap();
    std::fs::rename(user.path("brick.tmp"), user.path("brick.png")).unwrap();
    user.wait_until(|user| tiles(user.contents(), 8) != before);
}

#[test]
fn a_sheet_in_doubt_offers_its_candidates() {
    let mut user = User::new(LAPTOP);
    let both = Image::grid([&built_in("grass.png"), &built_in("wall.png")], 2, 0).unwrap();
    let path = Purpose::Art(Destination::SheetOf(user.contents().material_id(PATH)));
    user.pick_file(path, "pack.png", &both);
    user.click("binary16, 16×16 · at 80, 0");
    user.click("Use this");
    assert_eq!(tiles(user.contents(), PATH), tiles(user.contents(), WALL));
}

#[test]
fn a_box_is_dragged_round_a_block() {
    let mut user = User::new(LAPTOP);
    let mut large = Image::new(208, 176).unwrap();
    large.paste(&built_in("tree.png"), 0, 0);
    large.paste(&built_in("wall.png"), 112, 96);
    user.drop_file("pack.png", &large.to_png().unwrap());
    user.click("Pick by hand");
    let picture = user.harness.get_by_label("Picture").rect();
    let at = |x: f32, y: f32| picture.lerp_inside(vec2(x / 208.0, y / 176.0));
    user.drag(Primary, &[at(110.0, 99.0), at(150.0, 130.0), at(195.0, 158.0)]);
    user.click("Use this");
    assert_eq!(tiles(user.contents(), 8), tiles(user.contents(), WALL));
}

#[test]
fn the_cut_is_dragged_as_one_step() {
    let mut user = User::new(LAPTOP);
    user.click("Art");
    let line = user.harness.get_by_label("Cut across").rect();
    let (from, pixel) = (line.center_top() + vec2(0.0, 20.0), line.height() / 16.0);
    user.drag(Primary, &[from, from + vec2(pixel, 0.0), from + vec2(2.0 * pixel, 0.0)]);
    assert_eq!(user.contents().art().tile_set(WALL, 0, 0).unwrap().cut(), (10, 8));
    user.click("Undo");
    assert!(!user.studio().document.is_modified());
}

#[test]
fn faults_are_listed_beside_the_tiles() {
    let mut user = User::new(LAPTOP);
    user.click("Art");
    assert!(user.sees("All 47 tiles") && user.sees("No faults found"));
    let mut wall = built_in("wall.png");
    wall.paste(&Image::new(16, 16).unwrap(), 16, 16);
    user.drop_file("wall.png", &wall.to_png().unwrap());
    assert!(user.sees("tile 1,1") && user.sees("nothing is drawn"));
}

#[test]
fn a_material_is_edited() {
    let mut user = User::new(LAPTOP);
    user.click("Art");
    user.type_into("Name", "keep");
    user.click("Connect to tree");
    user.harness.get_by_label("Solid").click();
    user.harness.get_by_role(Role::ComboBox).click();
    user.settle();
    user.click("grass");
    let wall = user.contents().materials().get(WALL).unwrap();
    assert_eq!(
        (wall.name.as_str(), &wall.connects[..], wall.solid),
        ("keep", &["tree".to_owned()][..], false)
    );
    assert_eq!(wall.over.as_deref(), Some("grass"));
}

#[test]
fn someone_with_no_art_can_begin() {
    let mut user = User::new(LAPTOP);
    user.click("Art");
    for way in ["Make a set from one tile…", "Get a template…"] {
        user.click(way);
        user.click("Add as a material");
    }
    assert_eq!([8, 9].map(|id| user.contents().name_of(id)), ["new-terrain", "island-plus"]);
    for (way, file) in [
        ("Get a template…", "island-plus.png"),
        ("Save in another layout…", "island-plus-island-plus.png"),
    ] {
        user.click(way);
        user.type_into("Folder", user.path("out").to_str().unwrap());
        user.click("Save");
        let saved = std::fs::read(user.path("out").join(file)).unwrap();
        assert_eq!(
            Image::from_png(&saved).unwrap().height(),
            16 * user.contents().project().sheet(9).unwrap().layout().size().1
        );
    }
}

#[test]
fn a_block_with_gaps_and_a_key_colour_is_picked_out_of_an_enlarged_picture() {
    const PINK: [u8; 4] = [255, 0, 255, 255];
    let mut user = User::new(LAPTOP);
    let (wall, mut large) = (built_in("wall.png"), Image::new(601, 503).unwrap());
    for (x, y) in tilewright::Rect::new(0, 0, 5, 4).cells() {
        let tile = wall.crop(tilewright::Rect::new(x * 16, y * 16, 16, 16)).unwrap();
        large.paste(&tile, 34 + x * 17, 17 + y * 17);
    }
    large.pixels_mut().iter_mut().filter(|it| it[3] == 0).for_each(|pixel| *pixel = PINK);
    large.pixels_mut()[0] = [0, 0, 0, 255];
    user.drop_file("pack.png", &large.to_png().unwrap());
    user.click("Pick by hand");
    user.click("Use this");
    assert!(user.sees("No reading fits yet"));

    user.click("Closer");
    user.click("Closer");
    for hint in ["Spacing", "Key"] {
        user.harness.get_by_role_and_label(Role::CheckBox, hint).click();
        user.settle();
    }
    let picture = user.harness.get_by_label("Picture").rect();
    let at = |x: f32, y: f32| picture.lerp_inside(vec2(x / 601.0, y / 503.0));
    user.drag(Primary, &[at(10.0, 10.0)]);
    user.drag(Primary, &[at(34.0, 17.0), at(60.0, 60.0), at(118.0, 84.0)]);
    user.click("Use this");
    assert_eq!(tiles(user.contents(), 8), tiles(user.contents(), WALL));
}

#[test]
fn frames_of_unequal_length_are_shown_as_such() {
    let mut user = User::new(LAPTOP);
    let frames = [100, 300, 50].map(|millis| (built_in("wall.png"), millis));
    user.drop_file("keep.aseprite", &aseprite(&frames));
    user.click("Art");
    assert!(user.sees("then 300, 50"));
}

#[test]
fn a_long_palette_leaves_the_layers_in_view_and_scrolls_to_what_is_in_hand() {
    let mut user = User::new(LAPTOP);
    user.drop_file(
        "many.csv",
        Vec::from_iter((1..60).map(|it| format!("m{it}"))).join(",").as_bytes(),
    );
    user.studio_mut().select(66);
    user.harness.run_steps(60);
    let [swatch, layer] = ["m59", "Layer many"]
        .map(|name| user.harness.get_by_role_and_label(Role::Button, name).rect());
    assert!(swatch.bottom() < layer.top() && layer.bottom() < 600.0, "{swatch} {layer}");
}
