use std::fs;

use eframe::egui::{PointerButton::Primary, ViewportCommand, ViewportEvent, ViewportId};
use tilewright_project::{Loader, Project, demo, disk::Disk};

use super::*;

impl User {
    fn save_in(&mut self, folder: &str) {
        self.press(Modifiers::COMMAND, Key::S);
        self.type_into("Folder", self.path(folder).to_str().unwrap());
        self.click("Save here");
    }

    fn load(&self, folder: &str) -> Project {
        let path = self.path(folder).join(demo::PROJECT);
        Loader::new().project(path.to_str().unwrap()).load(&mut Disk::new()).unwrap()
    }

    fn has_told_window(&self, command: &ViewportCommand) -> bool {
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
    assert!(user.has_told_window(&ViewportCommand::CancelClose));
    user.settle();
    user.click("Cancel");
    assert!(!user.has_told_window(&ViewportCommand::Close));
    user.press(Modifiers::COMMAND, Key::Q);
    user.click("Discard");
    assert!(user.has_told_window(&ViewportCommand::Close));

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
        assert!(user.sees(name) && user.studio().dialogs.is_empty(), "{name}");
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
    let studio = &mut user.harness.state_mut().as_mut().unwrap().studio;
    studio.document.edit("", |it| it.resize((4000, 4000), (0, 0))).unwrap();
    user.click("Export");
    user.click("PNG");
    user.type_into("Folder", user.path("out").to_str().unwrap());
    user.click("Write files");
    user.wait_until(|user| user.sees("Exporting… ") && user.sees("%"));
    user.click("Stop");
    user.wait_until(|user| fs::read_dir(user.path("out")).unwrap().next().is_none());
}
