//! Several levels in one project.

use tilewright_formats::NoFiles;
use tilewright_project::{
    Loader, Project, demo,
    export::{Collision, Exporter, Target},
};

use super::*;
use crate::model::EngineExport;

/// Every level, as the command line loads what would be saved.
fn saved(user: &User) -> Project {
    let files = user.files();
    let mut read = |path: &str| Ok(files[path].to_vec());
    Loader::new().project(demo::PROJECT).load_levels(&[""; 0], &mut read).unwrap()
}

fn cell_counts(project: &Project) -> Vec<usize> {
    let filled = |layer: &tilewright_project::Layer| {
        layer.map().grid().as_slice().iter().filter(|&&cell| cell != 0).count()
    };
    project.levels().map(|level| level.layers().iter().map(filled).sum()).collect()
}

fn go_to(user: &mut User, name: &str) {
    user.harness.get_by_label("Open level").click();
    user.settle();
    user.harness.get_all_by_label(name).last().unwrap().click();
    user.settle();
    assert_eq!(user.contents().level_name(), name);
}

#[test]
fn a_new_level_is_blank_and_each_keeps_its_own_cells() {
    let mut user = User::new(LAPTOP);
    let island = cell_counts(&saved(&user))[0];
    user.click("New level");
    assert_eq!(user.layer_names(), ["ground", "things"]);
    user.paint(PointerButton::Primary, &[(20, 12), (22, 12)]);
    user.type_into("Called", "cellar");
    assert_eq!(cell_counts(&saved(&user)), [island, 3]);

    go_to(&mut user, "map");
    user.paint(PointerButton::Primary, &[(20, 17)]);
    go_to(&mut user, "cellar");
    assert_eq!((user.cell((21, 12)), user.cell((20, 17))), (WALL, 0));
    assert_eq!(cell_counts(&saved(&user)), [island + 1, 3]);

    // Undoing goes back to the level that it is about to change.
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!((user.contents().level(), user.cell((20, 17))), (0, WALL));
    user.press(Modifiers::COMMAND, Key::Z);
    go_to(&mut user, "cellar");
    (0..2).for_each(|_| user.press(Modifiers::COMMAND, Key::Y));
    assert_eq!((user.contents().level(), user.cell((20, 17))), (0, WALL));

    go_to(&mut user, "cellar");
    let user = user.come_back();
    assert_eq!((&*user.contents().level_name(), user.cell((21, 12))), ("cellar", WALL));
    assert_eq!(cell_counts(&saved(&user)), [island + 1, 3]);
}

#[test]
fn levels_are_copied_blanked_and_removed() {
    let mut user = User::new(LAPTOP);
    let island = cell_counts(&saved(&user))[0];
    for (command, counts) in [
        ("Duplicate level", &[island, island][..]),
        ("Duplicate level", &[island, island, island]),
        ("Blank map", &[island, island, 0]),
        ("Remove level", &[island, island]),
    ] {
        user.click("More for the level");
        user.harness.get_by_label_contains(command).click();
        user.settle();
        assert_eq!(cell_counts(&saved(&user)), counts, "{command}");
    }
    go_to(&mut user, "map");
    user.studio().queue(crate::studio::Command::RemoveLevel);
    user.settle();
    assert_eq!(user.contents().levels(), [(1, "map copy".to_owned())]);
    assert_eq!(cell_counts(&saved(&user)), [island]);
    assert!(!user.files().contains_key("ground.txt"));
}

#[test]
fn looking_at_another_level_changes_no_file() {
    let mut user = User::new(LAPTOP);
    user.click("New level");
    let (folder, files) = (user.path("game"), user.files());
    user.studio_mut().save_in(folder, None).unwrap();
    go_to(&mut user, "map");
    assert!(!user.studio().document.is_modified());
    assert_eq!(user.files(), files);
}

#[test]
fn a_material_goes_from_every_level_and_all_are_exported() {
    let mut user = User::new(LAPTOP);
    user.click("New level");
    user.studio().edit("", |it: &mut Contents| it.remove_material(PATH));
    user.settle();
    let project = saved(&user);
    let ground = project.level().layers()[0].map().grid();
    let was_path = demo::read("ground.txt").unwrap().iter().filter(|it| b"=g".contains(it)).count();
    assert_eq!(ground.as_slice().iter().filter(|&&cell| cell == GRASS).count(), was_path);

    let (target, collision) = (Target::Tiled, Collision::default());
    let export = EngineExport { target, extrude: None, collision, with_map: true, force: false };
    let ours = export.plan(user.contents(), &mut NoFiles, |_| {}).unwrap();
    let theirs = Exporter::new(target).plan(&project, &mut NoFiles, |_| {}).unwrap();
    assert!(ours.files().eq(theirs.files()));
    assert_eq!(ours.files().filter(|(name, _)| name.ends_with(".tmx")).count(), 2);
}

#[test]
fn a_layer_stays_hidden_while_a_level_that_lacks_it_is_open() {
    let mut user = User::new(LAPTOP);
    user.click("New level");
    user.click("New layer");
    let (level, layer) = (user.contents().level_name(), user.contents().layers()[2].name.clone());
    user.click(&format!("Hide {layer}"));
    go_to(&mut user, "map");
    assert_eq!(user.layer_names(), ["ground", "things"]);
    go_to(&mut user, &level);
    assert!(!user.studio().toolbox.shows(&user.contents().layers()[2]));
}
