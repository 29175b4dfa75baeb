//! A user who does anything at all, and never finishes typing first.

use eframe::egui::vec2;
use egui_kittest::kittest::NodeT;

use super::*;
use crate::{
    model::tests::{dice, recoloured, sheet},
    studio::Command,
};

/// Buttons that lead out of the window, or to another document.
const LEAVING: [&str; 11] = [
    "File",
    "Sheet",
    "Save",
    "Export",
    "Add a",
    "Pick the art",
    "Use another",
    "Open…",
    "Browse…",
    "Get a template",
    "Make a set",
];
const NAMES: [&str; 6] = ["hedge", "ground", "wall", " ", "7", "a \"b\" ../c"];

fn act(user: &mut User, random: &mut impl FnMut(usize) -> usize) {
    let canvas = user.studio().stage.unwrap().window;
    match random(12) {
        0..4 => {
            let buttons = user.harness.query_all_by_role(Role::Button).filter(|button| {
                let label = button.accesskit_node().label().unwrap_or_default();
                !LEAVING.iter().any(|start| label.starts_with(start))
            });
            let buttons = Vec::from_iter(buttons);
            buttons[random(buttons.len())].click();
        }
        4 | 5 => {
            let boxes = Vec::from_iter(user.harness.query_all_by_role(Role::TextInput));
            if !boxes.is_empty() {
                boxes[random(boxes.len())].focus();
                user.harness.step();
                user.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
                user.harness.event(Event::Text(NAMES[random(NAMES.len())].into()));
            }
        }
        6..9 => {
            let points = [0; 3].map(|_| {
                canvas.lerp_inside(vec2(random(60) as f32 + 10.0, random(60) as f32 + 20.0) / 100.0)
            });
            user.drag([PointerButton::Primary, PointerButton::Secondary][random(5) / 4], &points);
        }
        9 | 10 => {
            use Command::{Export, New, Open, Quit, Save, SaveAs};
            let commands =
                Command::all().filter(|it| ![New, Open, Save, SaveAs, Export, Quit].contains(it));
            let keys = Vec::from_iter(commands.flat_map(Command::keys));
            let keys = keys[random(keys.len())];
            user.harness.key_press_modifiers(keys.modifiers, keys.logical_key);
        }
        _ => match random(4) {
            0 => user.drop_file("room.txt", b"###\n#g#\n###"),
            1 => user.drop_file("wall.png", &recoloured(&sheet("", "godot", 1).bytes)),
            2 => user.drop_file("brick.png", &sheet("", "binary16", 1).bytes),
            _ => user.harness.key_press(Key::Enter),
        },
    }
    user.harness.run_steps(2);
}

#[test]
fn whatever_is_done_undoing_it_all_gives_back_the_start() {
    for seed in 1..=3 {
        let (mut user, mut random) = (User::new(LAPTOP), dice(seed));
        let start = user.files();
        (0..100).for_each(|_| act(&mut user, &mut random));
        let (end, studio) = (user.files(), user.studio_mut());
        let mut steps = 0;
        while studio.can(Command::Undo) {
            studio.document.undo().unwrap();
            steps += 1;
        }
        assert!(
            steps > 5 && studio.document.files_for(None).unwrap() == start,
            "seed {seed}, {steps} steps"
        );
        (0..steps).for_each(|_| studio.document.redo().unwrap());
        assert!(user.files() == end, "seed {seed}");
    }
}
