//! Rules made by eye. What is saved is held to a project file that says the same in its own words.

use eframe::egui::vec2;
use tilewright_art::Image;
use tilewright_project::{Loader, demo};

use super::*;

const ROOM: &str = "tile = 16
[[material]]
name = 'wall'
symbols = '#'
sheet = 'wall.png'
layout = 'binary16'
";
const LAYER: &str = "[[layer]]\nmap = 'room.txt'\n";
const MAP: &str = "........\n....###.\n.######.\n.######.\n........\n.##...#.\n........\n";

/// Four tiles by three, each of its own colour.
fn props() -> Vec<u8> {
    let mut image = Image::new(64, 48).unwrap();
    for (at, pixel) in image.pixels_mut().iter_mut().enumerate() {
        *pixel = [(at % 64 / 16 * 60) as u8, (at / 64 / 16 * 90) as u8, 200, 255];
    }
    image.to_png().unwrap()
}

fn files(project: String) -> FileSet {
    let files = [
        (demo::PROJECT, project.into_bytes()),
        ("room.txt", MAP.into()),
        ("wall.png", demo::read("wall.png").unwrap()),
        ("props.png", props()),
    ];
    files.into_iter().map(|(name, bytes)| (name.to_owned(), bytes.into())).collect()
}

fn picture(files: &FileSet) -> Image {
    let project = Loader::new().project(demo::PROJECT).load(&mut |it: &str| Ok(files[it].to_vec()));
    project.unwrap().picture().unwrap().to_image().unwrap()
}

impl User {
    fn with_room(size: [f32; 2]) -> Self {
        let mut user = Self::new(size);
        user.drop_file("room.zip", &crate::model::zip(files(format!("{ROOM}{LAYER}"))).unwrap());
        user.click("Rules");
        user
    }

    /// Drags from one tile of the props to another, and takes them.
    fn pick_props(&mut self, from: (u8, u8), to: (u8, u8)) {
        self.drop_file("props.png", &props());
        let picture = self.harness.get_by_role_and_label(Role::Canvas, "Tiles").rect();
        let middle = |(x, y): (u8, u8)| {
            picture.lerp_inside(vec2((f32::from(x) + 0.5) / 4.0, (f32::from(y) + 0.5) / 3.0))
        };
        self.drag(PointerButton::Primary, &[middle(from), middle(to)]);
        self.press(Modifiers::NONE, Key::Enter);
        assert!(self.studio().prompts.is_empty(), "{:?}", self.studio().messages);
    }

    fn shows_what(&self, rules: &str) {
        let (ours, bare) = (picture(&self.files()), picture(&files(format!("{ROOM}{LAYER}"))));
        let said = String::from_utf8_lossy(&self.files()[demo::PROJECT]).into_owned();
        assert!(ours != bare, "no rule fires: {said}");
        assert!(ours == picture(&files(format!("{ROOM}{rules}\n{LAYER}"))), "{said}");
    }
}

#[test]
fn scatter_faces_and_slopes_take_a_button_and_a_drag() {
    for (button, from, to, rules) in [
        (
            "Scatter on wall…",
            (2, 1),
            (2, 1),
            "scatter = { sheet = 'props.png', at = [32, 16], density = 0.15 }",
        ),
        (
            "A face for wall…",
            (3, 2),
            (1, 2),
            "face = { sheet = 'props.png', at = [16, 32], size = [3, 1] }",
        ),
        ("Slopes for wall…", (1, 0), (1, 0), "slope = { sheet = 'props.png', at = [16, 0] }"),
    ] {
        let mut user = User::with_room(LAPTOP);
        user.click(button);
        user.pick_props(from, to);
        user.shows_what(rules);
        user.click("Remove rule");
        assert_eq!(user.files()[demo::PROJECT].len(), {
            (0..2).for_each(|_| user.press(Modifiers::COMMAND, Key::Z));
            user.files()[demo::PROJECT].len()
        });
    }
}

#[test]
fn a_pattern_is_drawn_and_its_tall_art_stands_on_the_cell() {
    let mut user = User::with_room(LAPTOP);
    user.click("A pattern of your own…");
    user.pick_props((0, 0), (0, 1));
    user.type_into("Name", "torch");
    for name in [
        "Pattern cell 1, -1",
        "Pattern cell 0, -1",
        "Pattern cell 1, -1",
        "Is not",
        "Pattern cell 0, 0",
        "Empty",
        "Pattern cell -1, 0",
    ] {
        user.click(name);
    }
    user.shows_what(
        "[[rule]]\nname = 'torch'\npattern = ['?W', '.o']\nlegend = { W = 'wall', o = { not = 'wall' } }
        origin = [1, 1]\nsheet = 'props.png'\nsize = [1, 2]\noffset = [0, -16]\nsort = true",
    );
    user.harness.hover_at(user.point((3, 4)));
    user.settle();
    assert!(user.sees("Decals: torch"));
}

#[test]
fn the_map_follows_a_dragged_chance_which_is_one_step() {
    let mut user = User::with_room(LAPTOP);
    user.pick_props((1, 1), (1, 1));
    let slider = user.harness.get_by_role_and_label(Role::Slider, "Density").rect();
    let (start, before) = (user.vertices(), user.files());
    user.harness.drag_at(slider.center());
    user.settle();
    let half_way = user.vertices();
    user.harness.hover_at(slider.right_center() + vec2(20.0, 0.0));
    user.settle();
    assert!(start < half_way && half_way < user.vertices());
    user.harness.drop_at(slider.right_center());
    user.settle();
    user.shows_what("scatter = { sheet = 'props.png', at = [16, 16], density = 1 }");
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.files(), before);
}

#[test]
fn scatter_is_kept_to_patches_and_to_every_other_column() {
    let mut user = User::with_room(LAPTOP);
    user.pick_props((1, 1), (1, 1));
    for slider in ["Density", "Patches"] {
        let slider = user.harness.get_by_role_and_label(Role::Slider, slider).rect();
        user.drag(
            PointerButton::Primary,
            &[slider.center(), slider.right_center() + vec2(20.0, 0.0)],
        );
    }
    user.harness.get_by_role_and_label(Role::SpinButton, "Every so many columns").focus();
    user.settle();
    user.press(Modifiers::COMMAND, Key::A);
    user.harness.event(Event::Text("2".into()));
    user.press(Modifiers::NONE, Key::Enter);
    let saved = String::from_utf8_lossy(&user.files()[demo::PROJECT]).into_owned();
    assert!(saved.contains("noise = 32, every = [2, 1] }"), "{saved}");
}

#[test]
fn a_phone_can_make_and_edit_a_rule() {
    let mut user = User::with_room(PHONE);
    user.click("All rules");
    user.click("A face for wall…");
    user.pick_props((0, 0), (0, 0));
    user.click("This rule");
    assert!(user.sees("Height"));
    user.shows_what("face = { sheet = 'props.png' }");
}
