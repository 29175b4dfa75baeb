use std::fs;

use eframe::egui::{PointerButton::Primary, ViewportCommand, ViewportEvent, ViewportId};
use tilewright_project::{Loader, Project, demo, disk::Disk};

use super::*;
use crate::{
    host::Purpose,
    model::{
        Destination,
        tests::{ldtk, recoloured, sheet},
    },
};

impl User {
    pub(super) fn save_in(&mut self, folder: &str) {
        self.press(Modifiers::COMMAND, Key::S);
        self.type_into("Folder", self.path(folder).to_str().unwrap());
        self.click("Save here");
    }

    pub(super) fn load(&self, folder: &str) -> Project {
        let path = self.path(folder).join(demo::PROJECT);
        Loader::new().project(path.to_str().unwrap()).load(&mut Disk::new()).unwrap()
    }

    fn begin_long_export(&mut self) {
        self.studio_mut().document.edit("", |it| it.resize((4000, 4000), (0, 0))).unwrap();
        self.click("Export");
        self.click("PNG");
        self.type_into("Folder", self.path("out").to_str().unwrap());
        self.click("Write files");
        self.wait_until(|user| user.sees("Exporting… ") && user.sees("%"));
    }

    fn has_commanded_window(&self, command: &ViewportCommand) -> bool {
        self.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(command)
    }
}

#[test]
fn saving_asks_before_it_replaces_what_it_has_not_seen() {
    let mut user = User::new(LAPTOP);
    user.save_in("game");
    user.paint(Primary, &[(24, 17)]);
    let map = user.path("game/things.txt");
    fs::write(&map, "T").unwrap();
    user.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&map).unwrap(), "T");
    user.click("Replace");
    let copies = fs::read_dir(user.path("game/.tilewright")).unwrap().map(|it| it.unwrap().path());
    let copy = copies.into_iter().find(|it| fs::read(it).is_ok_and(|it| it == b"T")).unwrap();
    assert!(user.sees(copy.file_name().unwrap().to_str().unwrap()));
    assert_eq!(user.load("game").level().layers()[1].map().grid().get(24, 17), Some(WALL));
    assert!(!user.studio().document.is_modified());
}

#[test]
fn a_map_saved_elsewhere_is_taken_in_when_nothing_would_be_lost() {
    let mut user = User::new(LAPTOP);
    user.save_in("game");
    fs::write(user.path("game/things.txt"), "#").unwrap();
    user.wait_until(|user| user.cell((0, 0)) == WALL);
}

#[test]
fn closing_with_unsaved_changes_asks_first() {
    let mut user = User::new(LAPTOP);
    user.paint(Primary, &[(24, 17)]);
    user.harness
        .input_mut()
        .viewports
        .entry(ViewportId::ROOT)
        .or_default()
        .events
        .push(ViewportEvent::Close);
    user.harness.step();
    assert!(user.has_commanded_window(&ViewportCommand::CancelClose));
    user.settle();
    user.click("Cancel");
    assert!(!user.has_commanded_window(&ViewportCommand::Close));
    user.press(Modifiers::COMMAND, Key::Q);
    user.click("Discard");
    assert!(user.has_commanded_window(&ViewportCommand::Close));

    let folder = Arc::clone(&user.folder);
    drop(user);
    assert_eq!(User::in_folder(LAPTOP, folder).cell((24, 17)), 0);
}

#[test]
fn unsaved_work_comes_back_after_a_crash_but_is_not_taken_from_an_open_window() {
    let mut user = User::new(LAPTOP);
    user.paint(Primary, &[(24, 17)]);
    user.wait_until(|user| user.path("state/unsaved-1.zip").exists());
    let folder = Arc::clone(&user.folder);
    assert_eq!(User::in_folder(LAPTOP, Arc::clone(&folder)).cell((24, 17)), 0);
    drop(user);
    let user = User::in_folder(LAPTOP, folder);
    assert!(user.cell((24, 17)) == WALL && user.studio().document.is_modified());
}

#[test]
fn a_bad_file_gives_a_message_and_leaves_the_work_alone() {
    let mut user = User::new(LAPTOP);
    user.paint(Primary, &[(24, 17)]);
    let (revision, png) = (user.studio().document.revision(), demo::read("wall.png").unwrap());
    let files: [(&str, &[u8]); 7] = [
        ("wall.png", &png[..200]),
        ("empty.aseprite", b""),
        ("ragged.csv", b"1,2\n3\n4,5"),
        ("broken.tmx", b"<map"),
        ("tilewright.toml", b"[[material]]\nnmae = 1"),
        ("cut.zip", b"PK"),
        ("notes.docx", b"?"),
    ];
    for (name, bytes) in files {
        user.drop_file(name, bytes);
        assert!(user.sees(name) && user.studio().prompts.is_empty(), "{name}");
        assert_eq!(user.studio().document.revision(), revision, "{name}");
    }
}

#[test]
fn every_target_is_exported_and_the_picture_is_the_saved_projects() {
    let mut user = User::new(LAPTOP);
    user.paint(Primary, &[(24, 17)]);
    user.save_in("game");
    for (target, file) in [
        ("Tiled", "tiled/map.tmx"),
        ("Tiled JSON", "tiled-json/map.tmj"),
        ("Godot 4", "godot4/map.tscn"),
        ("Godot 3", "godot3/map.tscn"),
        ("LDtk", "ldtk/atlas.png"),
        ("JSON", "json/atlas.png"),
        ("PNG", "picture/map.png"),
    ] {
        user.click("Export");
        user.click(target);
        user.click("Write files");
        user.wait_until(|user| user.studio().exporting.is_none());
        assert!(
            user.path("game/export").join(file).exists(),
            "{file}: {:?}",
            user.studio().messages
        );
        while user.sees("Dismiss") {
            user.click("Dismiss");
        }
    }
    let picture = tilewright_art::Image::from_png(
        &fs::read(user.path("game/export/picture/map.png")).unwrap(),
    );
    let expected = user.load("game").picture().unwrap().to_image().unwrap();
    assert!(picture.unwrap().pixels() == expected.pixels());
}

#[test]
fn a_long_export_shows_progress_and_stopping_it_leaves_nothing() {
    let mut user = User::new(LAPTOP);
    user.begin_long_export();
    user.click("Stop");
    user.wait_until(|user| fs::read_dir(user.path("out")).unwrap().next().is_none());
}

#[test]
fn closing_while_an_export_runs_leaves_nothing_half_written() {
    let mut user = User::new(LAPTOP);
    user.begin_long_export();
    let folder = Arc::clone(&user.folder);
    drop(user);
    assert!(fs::read_dir(folder.path().join("out")).unwrap().next().is_none());
}

#[test]
fn saving_asks_before_it_replaces_a_file_that_was_dropped_under_another_name() {
    let mut user = User::new(LAPTOP);
    let (path, original) = (user.path("wall.png"), recoloured(&demo::read("wall.png").unwrap()));
    fs::write(&path, &original).unwrap();
    user.studio().host.open(
        Purpose::Art(Destination::VariantOf(user.contents().material_id(WALL))),
        vec![path.clone()],
    );
    user.save_in("");
    assert!(user.sees("Replace what is there?"));
    assert_eq!(fs::read(path).unwrap(), original);
}

#[test]
fn what_is_dropped_while_a_save_waits_for_an_answer_is_saved_too() {
    let mut user = User::new(LAPTOP);
    fs::create_dir(user.path("game")).unwrap();
    fs::write(user.path("game/things.txt"), "T").unwrap();
    user.save_in("game");
    user.drop_file("brick.png", &sheet("", "binary16", 1).bytes);
    user.click("Replace");
    assert_eq!(user.load("game").level().materials().id("brick"), Some(8));
}

#[test]
fn files_from_within_the_projects_folder_stay_where_they_are() {
    let mut user = User::new(LAPTOP);
    user.save_in("game");
    fs::create_dir(user.path("game/more")).unwrap();
    user.drop_file("game/more/brick.png", &sheet("", "binary16", 1).bytes);
    user.drop_file("game/more/cave.txt", b"#..");
    user.click("Replace the map");
    user.paint(Primary, &[(2, 0)]);
    user.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(user.path("game/more/cave.txt")).unwrap(), "#.#\n");
    let project = fs::read_to_string(user.path("game/tilewright.toml")).unwrap();
    assert!(project.contains("\"more/brick.png\"") && project.contains("# Layers, lowest first."));
}

#[test]
fn an_editors_file_is_not_replaced_even_when_asked_and_a_message_says_when_it_is_no_longer_read() {
    let mut user = User::new(LAPTOP);
    fs::create_dir(user.path("other")).unwrap();
    fs::write(user.path("other/world.ldtk"), "theirs").unwrap();
    fs::write(user.path("world.ldtk"), ldtk("GridVania")).unwrap();
    fs::write(user.path("wall.png"), demo::read("wall.png").unwrap()).unwrap();
    let project = "[[material]]\nname = '1'\nsheet = 'wall.png'\n[[layer]]\nmap = 'world.ldtk'";
    user.drop_file(demo::PROJECT, project.as_bytes());
    let other = user.path("other");
    let refusal = user.studio_mut().save_in(other, None).unwrap_err().to_string();
    assert!(refusal.contains("never written over"), "{refusal}");

    user.paint(Primary, &[(0, 0)]);
    user.press(Modifiers::COMMAND, Key::S);
    assert!(user.sees("world.ldtk was left as it is"));
    assert_eq!(fs::read_to_string(user.path("world.ldtk")).unwrap(), ldtk("GridVania"));
}

#[test]
fn of_two_maps_dropped_together_the_one_left_out_is_named() {
    let mut user = User::new(LAPTOP);
    fs::write(user.path("first.txt"), "#").unwrap();
    let first = Arc::new(Dropped(user.path("first.txt")));
    user.harness.input_mut().dropped_files.push(first);
    user.drop_file("second.txt", b".");
    assert_eq!(user.cell((0, 0)), WALL);
    assert!(user.sees("second.txt was not opened"));
}

#[test]
fn a_level_is_picked_from_a_list() {
    let mut user = User::new(LAPTOP);
    user.drop_file("world.ldtk", ldtk("LinearHorizontal").as_bytes());
    user.click("east");
    user.click("Open");
    assert_eq!([user.cell((0, 0)), user.cell((1, 0))], [WALL, 0]);
}

#[test]
fn a_sheet_and_a_project_file_that_only_fit_each_other_are_taken_in_together() {
    let mut user = User::new(LAPTOP);
    user.drop_file("big.png", &sheet("", "binary16", 2).bytes);
    user.save_in("game");
    let path = user.path("game/tilewright.toml");
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("32", "16")).unwrap();
    fs::write(user.path("game/big.png"), demo::read("wall.png").unwrap()).unwrap();
    user.wait_until(|user| user.contents().art().tile_size() == (16, 16));
}

#[test]
fn kept_work_that_cannot_be_read_is_set_aside() {
    let folder = Arc::new(TempDir::new().unwrap());
    fs::create_dir(folder.path().join("state")).unwrap();
    fs::write(folder.path().join("state/unsaved-1.zip"), "abc").unwrap();
    let user = User::in_folder(LAPTOP, folder);
    let name = "unreadable-44bc2cf5ad770999.zip";
    assert!(user.sees(name));
    assert_eq!(fs::read(user.path("state").join(name)).unwrap(), b"abc");
}

#[test]
fn work_that_came_back_can_be_given_up_by_opening_the_project_again() {
    let mut user = User::new(LAPTOP);
    user.save_in("game");
    user.paint(Primary, &[(24, 17)]);
    let folder = Arc::clone(&user.folder);
    drop(user);
    let mut user = User::in_folder(LAPTOP, folder);
    user.studio().host.open(Purpose::Anything, vec![user.path("game")]);
    user.settle();
    user.click("Discard");
    assert_eq!(user.cell((24, 17)), 0);
}

#[test]
fn a_hidden_window_keeps_its_work_at_once_and_asks_before_it_closes() {
    let mut user = User::new(LAPTOP);
    user.studio_mut().document.edit("", |it| it.resize((600, 600), (0, 0))).unwrap();
    user.settle();
    let mut input = user.harness.input().clone();
    let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
    (viewport.minimized, viewport.events) = (Some(true), vec![ViewportEvent::Close]);
    let context = user.harness.ctx.clone();
    let output = context.run_logic(&input, |context| user.studio_mut().while_hidden(context));
    assert!(output.viewport_commands[&ViewportId::ROOT].contains(&ViewportCommand::CancelClose));
    let folder = Arc::clone(&user.folder);
    drop(user);
    assert_eq!(User::in_folder(LAPTOP, folder).contents().bounds().width, 600);
}

#[test]
fn a_large_map_is_kept_even_if_the_painter_never_pauses() {
    let mut user = User::new(LAPTOP);
    for second in 0..22 {
        let resize = |it: &mut Contents| it.resize((600 + second, 600), (0, 0));
        user.studio_mut().document.edit("", resize).unwrap();
        user.harness.input_mut().time = Some(second.into());
        user.harness.step();
    }
    let folder = Arc::clone(&user.folder);
    drop(user);
    assert_eq!(User::in_folder(LAPTOP, folder).contents().bounds().width, 620);
}

#[test]
fn saving_takes_in_a_name_that_is_still_being_typed() {
    let mut user = User::new(LAPTOP);
    user.save_in("game");
    user.harness.get_by_role_and_label(Role::TextInput, "Name").focus();
    user.settle();
    user.press(Modifiers::COMMAND, Key::A);
    user.harness.event(Event::Text("hedge".into()));
    user.press(Modifiers::COMMAND, Key::S);
    assert_eq!(user.load("game").level().layers()[1].name(), "hedge");
}

#[test]
fn no_message_names_a_flag() {
    let mut user = User::new(LAPTOP);
    fs::write(user.path("odd.png"), tilewright_art::Image::new(37, 23).unwrap().to_png().unwrap())
        .unwrap();
    for keys in ["", "layout = 'godot'", "layout = 'godot'\nat = [9, 9]"] {
        let project = format!("[[material]]\nname = 'odd'\nsheet = 'odd.png'\n{keys}");
        user.drop_file(demo::PROJECT, project.as_bytes());
        assert!(user.sees("odd.png") && !user.sees("--"), "{:?}", user.studio().messages);
    }
    fs::create_dir(user.path("out")).unwrap();
    fs::write(user.path("out/atlas.png"), "theirs").unwrap();
    user.click("Export");
    user.type_into("Folder", user.path("out").to_str().unwrap());
    user.click("Write files");
    user.wait_until(|user| user.sees("atlas.png"));
    assert!(!user.sees("--"), "{:?}", user.studio().messages);
}

#[test]
fn a_file_that_is_named_like_a_flag_keeps_its_name_in_messages() {
    let mut user = User::new(LAPTOP);
    for name in ["--tile.png", "a --force.png", "b --cut .png"] {
        let project = format!("[[material]]\nname = 'odd'\nsheet = '{name}'");
        fs::write(user.path(name), "no picture").unwrap();
        user.drop_file(demo::PROJECT, project.as_bytes());
        assert!(user.sees(&format!(": {name}: ")), "{:?}", user.studio().messages);
    }
}

#[test]
fn enter_in_a_box_answers_a_dialog_but_held_down_does_not_answer_the_next() {
    let mut user = User::new(LAPTOP);
    fs::write(user.path("things.txt"), "T").unwrap();
    user.press(Modifiers::COMMAND, Key::S);
    user.type_into("Folder", user.path("").to_str().unwrap());
    user.harness.get_by_role_and_label(Role::TextInput, "Folder").focus();
    for _ in 0..3 {
        user.settle();
        user.harness.key_down(Key::Enter);
    }
    user.settle();
    assert!(user.sees("Replace what is there?"));
}
