//! Pictures that come in beside, or in the place of, those that the project has.

use std::fs;

use tilewright_art::{Image, Layout};
use tilewright_project::{Entry, Key as Setting, demo};

use super::{art::built_in, *};
use crate::{
    host::Purpose,
    model::{
        Destination,
        tests::{recoloured, sheet, tiles},
        zip,
    },
};

impl User {
    pub(super) fn pick_file(&mut self, purpose: Purpose, name: &str, image: &Image) {
        fs::write(self.path(name), image.to_png().unwrap()).unwrap();
        self.studio().host.open(purpose, vec![self.path(name)]);
        self.settle();
    }

    fn cut(&self, material: u8) -> (u32, u32) {
        self.contents().art().tile_set(material, 0, 0).unwrap().cut()
    }
}

fn pack(left: &str, right: &str, height: u32) -> Image {
    let mut pack = Image::new(176, height).unwrap();
    pack.paste(&built_in(left), 0, 0);
    pack.paste(&built_in(right), 96, 16);
    pack
}

/// A project of two materials from one picture: grass, and a wall with a cut of its own.
fn with_pack() -> User {
    let mut user = User::new(LAPTOP);
    fs::write(user.path("pack.png"), pack("grass.png", "wall.png", 80).to_png().unwrap()).unwrap();
    let material = |name, rest| {
        format!("[[material]]\nname = '{name}'\nsheet = 'pack.png'\nlayout = 'binary16'\n{rest}\n")
    };
    let project = [
        "tile = 16\n".into(),
        material("a", "at = [0, 0]"),
        material("b", "at = [96, 16]\ncut = [7, 9]"),
    ];
    user.drop_file(demo::PROJECT, project.concat().as_bytes());
    user
}

#[test]
fn a_namesake_of_the_same_size_in_another_layout_is_read_as_that() {
    let mut user = User::new(LAPTOP);
    let template = Layout::named("island-plus").unwrap().template(16, 16).unwrap();
    assert_eq!(template.size(), built_in("wall.png").size());
    user.drop_file("wall.png", &template.to_png().unwrap());
    assert_eq!(user.contents().project().sheet(WALL).unwrap().layout().name(), "island-plus");
}

#[test]
fn pictures_of_one_name_from_two_folders_are_two_materials() {
    let mut user = User::new(LAPTOP);
    let cave = sheet("", "godot", 1).bytes.to_vec();
    let archive =
        zip([("cave/tiles.png", &cave), ("desert/tiles.png", &recoloured(&cave))]).unwrap();
    for _ in 0..2 {
        user.drop_file("pack.zip", &archive);
        assert_eq!(user.contents().materials().count(), 9);
        assert_ne!(tiles(user.contents(), 8), tiles(user.contents(), 9));
    }
    for folder in ["east", "west"] {
        fs::create_dir(user.path(folder)).unwrap();
    }
    user.drop_file("east/moss.png", &cave);
    user.drop_file("west/moss.png", &recoloured(&cave));
    user.click("Keep both");
    assert_ne!(tiles(user.contents(), 10), tiles(user.contents(), 11));
}

#[test]
fn materials_that_share_a_picture_keep_their_blocks_when_it_grows() {
    let mut user = with_pack();
    let [grass, wall] = [1, 2].map(|id| tiles(user.contents(), id));
    let grown = pack("sand.png", "wall.png", 112).to_png().unwrap();
    user.drop_file("update.zip", &zip([("pack.png", grown)]).unwrap());
    assert!(user.sees("Replaced pack.png"));
    assert!(tiles(user.contents(), 1) != grass && tiles(user.contents(), 2) == wall);
}

#[test]
fn another_file_or_another_look_at_it_keeps_the_cut_and_the_block() {
    let mut user = with_pack();
    let before = user.files();
    user.click("b");
    user.click("Art");
    user.click("Change layout or block…");
    user.click("Use this");
    assert_eq!(user.files(), before);

    let b = Purpose::Art(Destination::SheetOf(user.contents().material_id(2)));
    user.pick_file(b, "winter.png", &pack("wall.png", "sand.png", 80));
    let at = user.contents().project().sheet(2).unwrap().options().get_at();
    assert_eq!(
        (user.contents().sheet_file(2), at, user.cut(2)),
        (Some("winter.png"), Some((96, 16)), (7, 9))
    );
    user.pick_file(b, "plain.png", &built_in("wall.png"));
    assert_eq!((user.contents().sheet_file(2), user.cut(2)), (Some("plain.png"), (7, 9)));
    assert_eq!(user.contents().sheet_file(1), Some("pack.png"));
}

#[test]
fn one_tile_is_a_fill_variant_and_a_sheet_of_its_name_is_asked_about() {
    let mut user = User::new(LAPTOP);
    let wall = Purpose::Art(Destination::VariantOf(user.contents().material_id(WALL)));
    user.pick_file(wall, "cracked.png", &built_in("grass-tufts.png"));
    assert!(user.contents().materials().get(WALL).unwrap().variants[1].fill_only);
    let before = user.files();
    user.drop_file("more.zip", &zip([("cracked.png", demo::read("wall.png").unwrap())]).unwrap());
    assert!(user.sees("Is this a new picture?") && user.files() == before);
}

#[test]
fn a_fault_in_a_variant_is_listed() {
    let mut user = User::new(LAPTOP);
    let wall = Purpose::Art(Destination::VariantOf(user.contents().material_id(WALL)));
    let mut mossy = built_in("wall.png");
    user.pick_file(wall, "mossy.png", &mossy);
    user.click("Art");
    assert!(user.sees("No faults found"));
    mossy.paste(&Image::new(16, 16).unwrap(), 16, 16);
    user.drop_file("mossy.png", &mossy.to_png().unwrap());
    assert!(user.sees("mossy.png: ") && !user.sees("No faults found"));
}

#[test]
fn making_a_set_keeps_what_was_set_and_fits_the_corners_to_the_inset() {
    let mut user = User::new(LAPTOP);
    user.click("Art");
    user.click("Make a set from one tile…");
    user.type_into("Name", "hedge");
    for slider in ["Corners", "Inset"] {
        let rect = user.harness.get_by_role_and_label(Role::Slider, slider).rect();
        user.drag(PointerButton::Primary, &[rect.center(), rect.right_center()]);
    }
    user.pick_file(Purpose::Tile, "leaves.png", &built_in("grass-tufts.png"));
    assert!(user.sees("4 px") && user.sees("8 px") && !user.sees("must each fit"));
    user.click("Add as a material");
    assert_eq!(user.contents().name_of(8), "hedge");
}

#[test]
fn the_sample_of_an_animation_plays() {
    let mut user = User::new(LAPTOP);
    user.studio_mut()
        .document
        .edit("", |it| it.set(Entry::Material(1), Setting::Duration(Some(20))))
        .unwrap();
    user.click("water");
    user.click("Art");
    let mut seen = std::collections::HashSet::new();
    for _ in 0..12 {
        user.harness.step();
        let shapes = user.harness.output().shapes.iter();
        seen.insert(Vec::from_iter(shapes.map(|it| it.shape.texture_id())));
    }
    assert_eq!(seen.len(), 4);
}

#[test]
fn the_terrains_of_a_pack_are_ticked_and_more_are_taken_later() {
    for scale in [1, 2] {
        let mut user = User::new(LAPTOP);
        let picture = pack("grass.png", "wall.png", 160).scaled(scale).unwrap();
        user.drop_file("pack.png", &picture.to_png().unwrap());
        user.click("None");
        user.click("Block 2");
        assert!(user.sees("1 of 2 ticked"));
        user.click("Add ticked");
        user.click("Art");
        user.click("Take more terrains…");
        user.wait_until(|user| user.sees("0 of 2 ticked"));
        user.click("Terrain 1");
        user.click("Add ticked");

        let last = user.contents().materials().count();
        let at = |id| {
            user.contents().project().sheet(id).unwrap().options().get_at().unwrap_or_default()
        };
        assert_eq!([at(last - 1), at(last)], [(96 * scale, 16 * scale), (0, 0)]);
        assert_eq!(user.files().keys().filter(|name| name.starts_with("pack")).count(), 1);
        assert_eq!(last, 2, "the sample art is gone");
    }
}
