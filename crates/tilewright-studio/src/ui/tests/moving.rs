//! Moving cells, and moving about the map.

use eframe::egui::{PointerButton::Primary, vec2};

use super::*;

impl User {
    /// The walls of some rows of the top layer, from cell (20, 10).
    fn walls(&self, width: i32, height: i32) -> String {
        let cell = |x, y| if self.cell((20 + x, 10 + y)) == WALL { '#' } else { '.' };
        Vec::from_iter((0..height).map(|y| String::from_iter((0..width).map(|x| cell(x, y)))))
            .join(" ")
    }
}

/// An L of three cells by two, which is selected, and a post to its right.
fn with_an_ell() -> User {
    let mut user = User::new(LAPTOP);
    user.press(Modifiers::NONE, Key::Delete);
    user.click("Dismiss");
    user.paint(Primary, &[(20, 10), (20, 11), (22, 11)]);
    user.paint(Primary, &[(24, 11)]);
    user.click("Select");
    user.paint(Primary, &[(20, 10), (22, 11)]);
    user
}

#[test]
fn a_selection_passes_over_other_cells_without_harming_them() {
    let mut user = with_an_ell();
    user.paint(Primary, &[(21, 11), (22, 11), (24, 11)]);
    assert_eq!(user.walls(7, 3), "...#... ...###. .......");
    user.paint(Primary, &[(24, 11), (21, 12)]);
    assert_eq!(user.walls(7, 3), "....... #...#.. ###....");
    user.click("Undo");
    user.click("Undo");
    assert_eq!(user.walls(7, 3), "#...... ###.#.. .......");
}

#[test]
fn a_selection_is_mirrored_and_turned() {
    let mut user = with_an_ell();
    for (key, walls) in [
        (Key::X, "..# ### ..."),
        (Key::Y, "### ..# ..."),
        (Key::Z, ".#. .#. ##."),
        (Key::Z, "#.. ### ..."),
    ] {
        user.press(Modifiers::NONE, key);
        assert_eq!(user.walls(3, 3), walls);
    }
}

#[test]
fn what_is_cut_is_pasted_at_the_pointer_even_after_materials_are_renumbered() {
    let mut user = with_an_ell();
    user.harness.event(Event::Cut);
    user.settle();
    assert_eq!(user.walls(5, 2), "..... ....#");
    user.studio_mut().document.edit("", |it| it.remove_material(PATH)).unwrap();
    user.harness.hover_at(user.point((22, 12)));
    user.settle();
    user.harness.event(Event::Paste("cells".into()));
    user.settle();
    assert_eq!([(21, 12), (23, 13)].map(|at| user.contents().name_of(user.cell(at))), ["wall"; 2]);
}

#[test]
fn a_stamp_is_laid_side_by_side() {
    let mut user = with_an_ell();
    user.click("Stamp");
    user.paint(Primary, &[(21, 12), (25, 12)]);
    assert_eq!(user.walls(7, 4), "#...... ###.#.. #..#... ######.");
}

#[test]
fn the_wand_takes_a_patch_and_all_layers_move_but_the_hidden() {
    let mut user = with_an_ell();
    let ground = |user: &User, cell| user.contents().layers()[0].cell(cell);
    let beneath = ground(&user, (20, 10));
    user.press(Modifiers::NONE, Key::Escape);
    user.click("Select by material");
    user.click("Select on all layers");
    user.paint(Primary, &[(21, 11)]);
    user.paint(Primary, &[(21, 11), (21, 13)]);
    assert_eq!(user.walls(5, 4), "..... ....# #.... ###..");
    assert_eq!([(20, 10), (20, 12)].map(|at| ground(&user, at)), [0, beneath]);
    assert_ne!(ground(&user, (21, 10)), 0);

    user.click("Hide ground");
    user.press(Modifiers::NONE, Key::Delete);
    assert_eq!((user.cell((20, 12)), ground(&user, (20, 12))), (0, beneath));
}

#[test]
fn arrows_the_minimap_and_a_drag_past_the_edge_move_the_view() {
    let mut user = User::new(LAPTOP);
    let middle = |user: &User| user.view().cell_at(user.view().window.center());
    let start = middle(&user);
    user.press(Modifiers::NONE, Key::ArrowRight);
    assert!(middle(&user).0 > start.0 && middle(&user).1 == start.1);

    let overview = user.harness.get_by_label("Overview").rect();
    user.drag(Primary, &[overview.lerp_inside(vec2(12.5 / 48.0, 0.5))]);
    assert_eq!((middle(&user), user.studio().document.is_modified()), ((12, 13), false));

    let from = user.point((12, 17));
    user.harness.drag_at(from);
    user.harness.hover_at(eframe::egui::pos2(user.view().window.right() + 60.0, from.y));
    user.harness.run_steps(30);
    let last = middle(&user).0 + 11;
    assert!(last > 27 && (12..last).all(|x| user.cell((x, 17)) == WALL), "{last}");
}

#[test]
fn the_map_stays_in_view_when_undoing_shrinks_it() {
    let mut user = User::new(LAPTOP);
    user.studio_mut().document.edit("", |it| it.resize((900, 900), (0, 0))).unwrap();
    user.studio_mut().camera = None;
    user.settle();
    user.click("Undo");
    assert!(user.view().visible(user.contents().bounds()).is_some());
}

#[test]
fn a_selection_goes_to_the_layer_that_has_something_in_it() {
    let mut user = with_an_ell();
    user.paint(Primary, &[(26, 14), (28, 15)]);
    assert_eq!(user.studio().toolbox.layer(), 0);
    user.click("Select by material");
    user.paint(Primary, &[(21, 11)]);
    assert_eq!(user.studio().toolbox.layer(), 1);
}
