//! Ways in which work could be lost.

use eframe::egui::{PointerButton::Primary, vec2};

use super::*;
use crate::{
    model::{tests::sheet, zip},
    studio::Command,
};

const LICENCE: &str = "Tiles by somebody.\n\nYou may use these in any game, and need not say so.\n";

fn painted() -> User {
    let mut user = User::new(LAPTOP);
    user.paint(Primary, &[(24, 17)]);
    user
}

#[test]
fn the_papers_in_a_pack_are_not_taken_for_a_map() {
    let mut user = painted();
    for (picture, paper) in [("brick.png", "License.txt"), ("slate.png", "about this pack.txt")] {
        let files = [(paper, LICENCE.as_bytes()), (picture, &sheet("", "godot", 1).bytes[..])];
        user.drop_file("pack.zip", &zip(files).unwrap());
        assert!(user.studio().prompts.is_empty(), "{paper}");
    }
    assert_eq!((user.contents().materials().count(), user.cell((24, 17))), (9, WALL));
}

#[test]
fn a_map_is_replaced_only_when_asked_and_stays_on_the_shelf() {
    let mut user = painted();
    let before = user.files();
    user.drop_file("room.txt", b"##\n#.");
    user.click("Cancel");
    assert_eq!(user.files(), before);
    user.drop_file("room.txt", b"##\n#.");
    user.click("Replace the map");
    assert_eq!(user.layer_names(), ["room"]);

    let mut user = user.come_back();
    user.studio().queue(Command::Shelf);
    user.wait_until(|user| user.sees("State 2"));
    user.click("State 2");
    user.click("Bring back");
    assert_eq!(user.files(), before);
}

#[test]
fn the_shelf_holds_the_last_few_states_once_each() {
    let mut user = User::new(LAPTOP);
    for x in [14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 24] {
        user.paint(Primary, &[(x, 17)]);
        user.press(Modifiers::COMMAND, Key::N);
        user.click("Discard");
    }
    user.studio().queue(Command::Shelf);
    user.wait_until(|user| user.sees("State 10"));
    assert!(!user.sees("State 11"));
    user.click("State 2");
    user.click("Bring back");
    assert_eq!([23, 24].map(|x| user.cell((x, 17))), [WALL, 0]);
}

#[test]
fn a_saved_project_comes_back_as_it_was_left() {
    let mut user = painted();
    user.save_in("castle");
    user.click("Hide things");
    user.click("Layer ground");
    user.click("tree");
    user.click("Zoom in");
    user.press(Modifiers::NONE, Key::ArrowLeft);
    let view = user.view();
    let user = user.come_back();
    let Studio { document, toolbox, .. } = user.studio();
    assert_eq!((document.title().as_str(), document.is_modified()), ("castle", false));
    assert_eq!((toolbox.layer(), toolbox.material(), user.view()), (0, TREE, view));
    assert!(user.cell((24, 17)) == WALL && user.sees("Show things"));
}

#[test]
fn unsaved_work_keeps_its_name() {
    let mut user = painted();
    user.type_into("Project", "castle");
    assert_eq!(user.come_back().studio().document.title(), "castle");
}

#[test]
fn a_name_that_is_being_typed_goes_to_its_layer_before_a_click_acts() {
    for (button, names) in [
        ("Remove layer", &["ground"][..]),
        ("Lower layer", &["hedge", "ground"]),
        ("Undo", &["ground", "things"]),
    ] {
        for is_one_frame in [false, true] {
            let mut user = painted();
            user.begin_typing("Name", if is_one_frame { "hed" } else { "hedge" });
            user.settle();
            if is_one_frame {
                let pos = user.harness.get_by_role_and_label(Role::Button, button).rect().center();
                let press = |pressed| Event::PointerButton {
                    pos,
                    button: Primary,
                    pressed,
                    modifiers: Modifiers::NONE,
                };
                let events =
                    [Event::Text("ge".into()), Event::PointerMoved(pos), press(true), press(false)];
                user.harness.input_mut().events.extend(events);
                user.settle();
            } else {
                user.click(button);
            }
            assert_eq!(user.layer_names(), names, "{button} {is_one_frame}");
            user.click(if button == "Undo" { "Redo" } else { "Undo" });
            assert_eq!(user.layer_names(), ["ground", "hedge"], "{button} {is_one_frame}");
        }
    }
}

#[test]
fn a_name_that_is_being_typed_is_saved_and_does_not_cut_a_stroke_short() {
    let mut user = User::new(LAPTOP);
    user.save_in("game");
    user.begin_typing("Name", "hedge");
    user.click("Save");
    assert_eq!(user.load("game").level().layers()[1].name(), "hedge");
    user.begin_typing("Name", "fence");
    let from = user.point((20, 17));
    user.drag(Primary, &[from, from + vec2(64.0, 0.0), from + vec2(128.0, 0.0)]);
    assert_eq!(
        (user.layer_names()[1], [20, 22, 24].map(|x| user.cell((x, 17)))),
        ("fence", [WALL; 3])
    );
}

#[test]
fn undoing_leaves_the_same_layer_and_material_in_hand() {
    let mut user = User::new(LAPTOP);
    user.studio_mut().document.edit("", |it| it.remove_material(GRASS)).unwrap();
    user.click("Lower layer");
    user.click("Undo");
    user.click("Undo");
    user.paint(Primary, &[(24, 17)]);
    assert_eq!(user.cell((24, 17)), WALL);
}

#[test]
fn what_cannot_be_opened_is_named() {
    let mut user = User::new(LAPTOP);
    user.drop_file("empty.zip", &zip::<&str, &[u8]>([]).unwrap());
    assert!(user.sees("empty.zip: there is nothing"));
    let files = [("photo.jpg", &b"?"[..]), ("brick.png", &sheet("", "godot", 1).bytes[..])];
    user.drop_file("both.zip", &zip(files).unwrap());
    assert!(
        user.sees("photo.jpg was not opened") && user.contents().materials().id("brick").is_some()
    );
}
