use eframe::egui::{
    MouseWheelSource, MouseWheelUnit, PointerButton::*, TouchPhase, ViewportId, vec2,
};

use super::*;
use crate::{
    model::Tool,
    studio::{Command, Tone},
};

#[test]
fn it_opens_ready_to_paint_and_a_fast_drag_is_one_unbroken_step() {
    let mut user = User::new(LAPTOP);
    let row = |user: &User| Vec::from_iter((16..=30).map(|x| user.cell((x, 17))));
    let before = row(&user);
    user.paint(Primary, &[(16, 17), (30, 17)]);
    assert_eq!(row(&user), [WALL; 15]);
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(row(&user), before);
    user.click("Redo");
    user.paint(Secondary, &[(17, 17), (30, 17)]);
    assert_eq!(row(&user)[..3], [WALL, 0, 0]);
}

#[test]
fn keys_choose_tools_and_tooltips_name_them() {
    let mut user = User::new(LAPTOP);
    for (key, tool) in [
        (Key::U, Tool::Rectangle),
        (Key::F, Tool::Fill),
        (Key::I, Tool::Picker),
        (Key::B, Tool::Brush),
    ] {
        user.press(Modifiers::NONE, key);
        assert_eq!(user.studio().toolbox.tool, tool);
    }
    user.press(Modifiers::SHIFT, Key::Plus);
    assert!(user.sees("Size 2"));
    user.harness.get_by_label("Fill").hover();
    user.wait_until(|user| user.sees("G  or  F"));
    user.type_into("Name", "hedge");
    assert_eq!(
        (user.contents().layers()[1].name.as_str(), user.studio().toolbox.tool),
        ("hedge", Tool::Brush)
    );
}

#[test]
fn clicks_on_toolbars_menus_and_hidden_layers_paint_nothing() {
    let mut user = User::new(LAPTOP);
    user.click("Line");
    user.click("File");
    user.paint(Primary, &[(24, 17)]);
    user.click("Hide things");
    user.paint(Primary, &[(24, 17)]);
    assert!(user.sees("this layer is hidden") && !user.studio().document.is_modified());
}

#[test]
fn the_wheel_zooms_at_the_pointer_and_the_middle_button_pans() {
    let mut user = User::new(LAPTOP);
    let at = user.point((17, 9));
    user.harness.hover_at(at);
    let (unit, phase, source) = (MouseWheelUnit::Line, TouchPhase::Move, MouseWheelSource::Wheel);
    user.harness.event(Event::MouseWheel {
        unit,
        delta: vec2(0.0, 1.0),
        phase,
        source,
        modifiers: Modifiers::NONE,
    });
    user.settle();
    assert!(user.sees("300%") && user.view().cell_at(at) == (17, 9));
    user.drag(Middle, &[at, at + vec2(96.0, 0.0)]);
    assert_eq!(user.view().cell_at(at), (15, 9));
}

#[test]
fn the_inspector_tells_the_rule_for_the_cell_under_the_pointer() {
    let mut user = User::new(LAPTOP);
    user.press(Modifiers::NONE, Key::Delete);
    // .#.
    // .##
    // .##
    user.paint(Primary, &[(24, 12), (24, 14), (25, 14), (25, 13)]);
    for (cell, facts) in [
        (
            (24, 13),
            [
                "tile 23 · blob mask 29",
                "0111 = 7",
                "6 reads",
                "Not final",
                "NE, SE",
                "SW, NW",
                "NE",
            ],
        ),
        (
            (24, 12),
            [
                "tile 4 · blob mask 16",
                "0100 = 4",
                "4 reads",
                "Final",
                "none",
                "NE, SE, SW, NW",
                "none",
            ],
        ),
    ] {
        user.harness.hover_at(user.point(cell));
        user.settle();
        facts.iter().for_each(|fact| {
            assert!(user.harness.query_all_by_label(fact).next().is_some(), "{fact}")
        });
    }
}

#[test]
fn nothing_is_repainted_unless_something_moves() {
    let mut user = User::new(LAPTOP);
    let wait = |user: &User| user.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay;
    user.harness.run_steps(30);
    assert!(wait(&user) <= Duration::from_millis(250) && !wait(&user).is_zero());
    user.press(Modifiers::NONE, Key::Enter);
    user.harness.run_steps(30);
    assert_eq!(wait(&user), Duration::MAX);
}

#[test]
fn a_frame_draws_no_more_on_a_huge_map_than_on_a_small_one() {
    let vertices = |side: u32, key: Key| {
        let mut user = User::new(LAPTOP);
        let studio = user.studio_mut();
        studio.document.edit("", |it| it.resize((side, side), (1, 1))).unwrap();
        studio.camera = None;
        user.settle();
        user.press(Modifiers::NONE, key);
        user.vertices()
    };
    let small = vertices(64, Key::Num1);
    assert!(small > 4000);
    assert_eq!(vertices(4096, Key::Num1), small);
    assert!(vertices(4096, Key::Num0) < small);
}

#[test]
fn a_phone_reaches_every_panel_and_every_control_fits() {
    for size in [PHONE, [740.0, 360.0]] {
        let mut user = User::new(size);
        let screen = eframe::egui::Rect::from_min_size(Pos2::ZERO, size.into());
        for (tab, text) in [
            ("Materials", "grass"),
            ("Layers", "Layer ground"),
            ("Settings", "Seed"),
            ("Inspector", "Diagonals read"),
            ("Art", "On a map"),
            ("Settings", "Connects to"),
            ("New art", "Get a template"),
            ("Get a template…", "Paint over it"),
        ] {
            user.click(tab);
            assert!(user.sees(text), "{tab}");
            // The palette scrolls sideways.
            let buttons = user.harness.get_all_by_role(Role::Button);
            for button in buttons.filter(|_| tab != "Art") {
                assert!(screen.x_range().contains(button.rect().right()), "{tab}: {button:?}");
            }
        }
    }
}

#[test]
fn the_inspector_finds_a_dual_grid_tile_on_an_empty_cell() {
    let mut user = User::new(LAPTOP);
    user.press(Modifiers::NONE, Key::Delete);
    let dual = tilewright_art::Layout::named("dual-grid").unwrap();
    let template = dual.template(16, 16).unwrap();
    let add = |it: &mut Contents| it.add_drawn_material("moss", &template, &dual);
    let moss = user.studio_mut().document.edit("", add).unwrap();
    user.studio_mut().select(moss);
    user.paint(Primary, &[(24, 12)]);
    user.harness.hover_at(user.point((25, 13)));
    user.settle();
    for fact in ["tile 8", "4 reads", "NW", "NE, SE, SW"] {
        assert!(user.harness.query_by_label(fact).is_some(), "{fact}");
    }
}

#[test]
fn keys_still_work_after_tab_has_moved_the_focus() {
    let mut user = User::new(LAPTOP);
    user.press(Modifiers::NONE, Key::Tab);
    user.press(Modifiers::NONE, Key::L);
    assert_eq!(user.studio().toolbox.tool, Tool::Line);
}

#[test]
fn a_layer_is_never_cleared_out_of_sight() {
    let mut user = User::new(LAPTOP);
    user.click("Art");
    user.press(Modifiers::NONE, Key::Delete);
    assert!(user.sees("Canvas") && user.sees("Cleared the layer things"));
}

#[test]
fn a_hidden_layer_stays_so_when_renamed_and_hands_that_on_to_no_other() {
    let mut user = User::new(LAPTOP);
    user.click("Hide things");
    user.type_into("Name", "layer 2");
    assert!(user.sees("Show layer 2"));
    user.click("Remove layer");
    user.click("New layer");
    assert!(user.sees("Hide layer 2"));
}

#[test]
fn a_map_of_one_cell_survives_every_command_and_undoing_them_all() {
    let mut user = User::new(LAPTOP);
    let before = user.studio().document.files_for(None).unwrap();
    user.studio_mut().document.edit("", |it| it.resize((1, 1), (1, 1))).unwrap();
    while user.studio_mut().document.edit("", |it| it.remove_material(1)).is_ok() {
        let fit = user.studio_mut().run(Command::Fit);
        user.studio_mut().report(fit);
    }
    // These would open a picker of the system's, or leave the document.
    let leaves = [Command::Open, Command::OpenMap, Command::AddSheet, Command::New, Command::Quit];
    user.studio().queue(Command::SelectAll);
    user.studio().queue(Command::Copy);
    for command in Command::all().filter(|command| !leaves.contains(command)) {
        user.studio().queue(command);
        user.settle();
        if user.sees("Replace the map?") {
            user.click("Replace the map");
        }
        user.press(Modifiers::NONE, Key::Escape);
        user.paint(Primary, &[(0, 0), (1, 1)]);
        assert!(user.studio().messages.0.iter().all(|it| it.tone == Tone::Done), "{command:?}");
    }
    while user.studio().document.is_modified() {
        user.press(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(user.studio().document.files_for(None).unwrap(), before);
}

#[test]
fn all_the_inspectors_facts_fit_a_laptops_browser() {
    for height in [600.0, 680.0, 800.0] {
        let user = User::new([1280.0, height]);
        let [last, map] = ["Donor pieces", "Canvas"].map(|it| user.harness.get_by_label(it).rect());
        assert!(last.bottom() <= map.bottom(), "{last} {map}");
    }
}

#[test]
fn a_layer_that_was_chosen_stays_when_a_material_is() {
    let mut user = User::new(LAPTOP);
    user.click("New layer");
    user.click("tree");
    user.paint(Primary, &[(24, 17)]);
    assert_eq!((user.layer_names().len(), user.cell((24, 17))), (3, TREE));
}

#[test]
fn a_room_is_given_a_floor_and_a_door() {
    let mut user = User::new(LAPTOP);
    let ground = |user: &User| user.contents().layers()[0].map.grid().clone();
    user.press(Modifiers::NONE, Key::Delete);
    user.click("grass");
    user.click("Rectangle");
    user.paint(Primary, &[(18, 8), (30, 18)]);
    user.click("wall");
    user.press(Modifiers::NONE, Key::PageUp);
    user.click("Hollow");
    user.paint(Primary, &[(20, 10), (24, 14)]);
    user.click("Picker");
    user.paint(Primary, &[(22, 12)]);
    user.click("path");
    let before = ground(&user);
    user.click("Fill");
    user.paint(Primary, &[(22, 12)]);
    let paved = ground(&user);
    let changed = paved.bounds().cells().filter(|&(x, y)| paved.get(x, y) != before.get(x, y));
    assert!(changed.eq(tilewright::Rect::new(21, 11, 3, 3).cells()));
    assert_eq!((before.get(22, 12), paved.get(22, 12)), (Some(GRASS), Some(PATH)));

    user.click("Eraser");
    user.paint(Primary, &[(22, 14)]);
    assert_eq!((user.cell((21, 14)), user.cell((22, 14)), ground(&user)), (WALL, 0, paved));
}

#[test]
fn a_hidden_layer_is_left_alone_and_the_complaint_goes_when_it_shows() {
    let mut user = User::new(LAPTOP);
    user.paint(Primary, &[(24, 17)]);
    let things = |user: &User| user.contents().layers()[1].map.grid().clone();
    let before = things(&user);
    user.click("Hide things");
    user.press(Modifiers::NONE, Key::Delete);
    user.click("Cave");
    assert!(user.sees("this layer is hidden"));
    user.click("Show things");
    assert!(!user.sees("this layer is hidden"));

    user.click("Hide things");
    user.click("Picker");
    user.paint(Primary, &[(24, 17)]);
    assert_eq!(user.studio().toolbox.layer(), 0);
    user.click("Cave");
    user.click("Replace the map");
    assert_eq!((user.studio().document.undo_label(), things(&user)), (Some("generating"), before));
}

#[test]
fn a_pinned_cell_stays_in_the_inspector() {
    let mut user = User::new(LAPTOP);
    for (cell, inspected) in [((20, 12), (20, 12)), ((25, 15), (20, 12)), ((26, 16), (26, 16))] {
        user.harness.hover_at(user.point(cell));
        user.settle();
        assert_eq!(user.studio().inspected, Some(inspected));
        user.press(Modifiers::NONE, Key::K);
    }
}

#[test]
fn a_resize_past_a_limit_says_which() {
    let mut user = User::new(LAPTOP);
    user.press(Modifiers::NONE, Key::C);
    for (side, cells, limit) in [
        ("wide", "70000", "A side of 70000"),
        ("wide", "60000", "New cells"),
        ("high", "60000", "in all"),
    ] {
        user.harness.get_by_role_and_label(Role::SpinButton, side).focus();
        user.settle();
        user.press(Modifiers::COMMAND, Key::A);
        user.harness.event(Event::Text(cells.into()));
        user.settle();
        assert!(user.sees(limit), "{limit}");
    }
}

#[test]
fn decals_are_drawn_and_the_inspector_names_their_rule() {
    let rule = "[[rule]]\nname = 'oak'\npattern = ['W', '.']\nlegend = { W = 'wall' }\norigin = [0, 1]\nsheet = 'tree.png'";
    let vertices = [("", false), (rule, true)].map(|(rule, has_oak)| {
        let mut user = User::new(LAPTOP);
        let project = format!("[[material]]\nname = 'wall'\nsymbols = '#'\nsheet = 'wall.png'\n[[layer]]\nmap = 'm.txt'\n{rule}");
        let art = ["wall.png", "tree.png"].map(|name| (name, tilewright_project::demo::read(name).unwrap()));
        let files = [("tilewright.toml", project.into_bytes()), ("m.txt", b"#..\n...\n...".into())];
        user.drop_file("castle.zip", &crate::model::zip(files.into_iter().chain(art)).unwrap());
        user.harness.hover_at(user.point((0, 1)));
        user.settle();
        assert_eq!((user.sees("Decals: oak"), user.studio().document.name()), (has_oak, Some("castle")));
        user.vertices()
    });
    assert_eq!(vertices[1], vertices[0] + 4);
}
