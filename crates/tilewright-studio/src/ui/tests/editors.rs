//! Other editors' levels and tile sets. An export stands for the editor's files.

use tilewright_art::Image;
use tilewright_formats::NoFiles;
use tilewright_project::{
    Loader, OwnArt, Project, demo, draw_own_art,
    export::{Exporter, Target},
};

use super::*;
use crate::studio::Command;

const ROOM: &str = "......\n.###..\n.#....\n......\n";
const PAINTED: &str = "......\n.####.\n....#.\n......\n";
const EDITORS: [(Target, &str); 3] =
    [(Target::Tiled, "map.tmx"), (Target::Ldtk, "project.ldtk"), (Target::Godot4, "map.tscn")];

fn project(map: &str) -> Project {
    let mut read = |path: &str| {
        match path {
        demo::PROJECT => Ok("[[material]]\nname = 'wall'\nsymbols = '#'\nsheet = 'wall.png'\n[[layer]]\nmap = 'room.txt'".into()),
        "room.txt" => Ok(map.into()),
        _ => demo::read(path),
    }
    };
    Loader::new().project(demo::PROJECT).load(&mut read).unwrap()
}

fn exported(target: Target, map: &str) -> FileSet {
    let plan = Exporter::new(target).plan(&project(map), &mut NoFiles, |_| {}).unwrap();
    plan.files().map(|(name, bytes)| (name.to_owned(), bytes.into())).collect()
}

fn drawn(files: &FileSet, level: &str) -> Image {
    let mut read = |path: &str| {
        files.get(path).map(|it| it.to_vec()).ok_or(std::io::ErrorKind::NotFound.into())
    };
    draw_own_art(&mut read, level, &OwnArt::new()).unwrap().image().clone()
}

impl User {
    fn opening(files: &FileSet, name: &str) -> Self {
        let mut user = Self::new(LAPTOP);
        files.iter().for_each(|(name, bytes)| std::fs::write(user.path(name), bytes).unwrap());
        user.drop_file(name, &files[name]);
        user
    }

    fn on_disk(&self, files: &FileSet) -> FileSet {
        files.keys().map(|it| (it.clone(), std::fs::read(self.path(it)).unwrap().into())).collect()
    }

    /// Turns `ROOM` into `PAINTED`, wherever it lies in the room that there is.
    fn paint_the_room(&mut self) {
        let bounds = self.contents().bounds();
        let (x, y) = bounds.cells().find(|&cell| self.cell(cell) != 0).unwrap();
        self.paint(PointerButton::Primary, &[(x + 3, y), (x + 3, y + 1)]);
        self.paint(PointerButton::Secondary, &[(x, y + 1)]);
    }
}

#[test]
fn an_editors_level_is_painted_with_its_own_art_and_saved_in_place() {
    for (target, name) in EDITORS {
        let files = exported(target, ROOM);
        let mut user = User::opening(&files, name);
        assert_eq!(user.studio().document.title(), name, "{:?}", user.studio().messages);
        let vertices = user.vertices();
        user.paint_the_room();
        assert_eq!(user.vertices(), vertices + 4, "{name} has one tile more");
        user.press(Modifiers::COMMAND, Key::S);
        let saved = user.on_disk(&files);
        assert!(drawn(&saved, name) == drawn(&exported(target, PAINTED), name), "{name}");
        assert!(saved.iter().all(|(other, bytes)| other == name || files[other] == *bytes));

        (0..2).for_each(|_| user.press(Modifiers::COMMAND, Key::Z));
        user.press(Modifiers::COMMAND, Key::S);
        assert!(user.on_disk(&files) == files, "{name} is as it was, byte for byte");
    }
}

#[test]
fn unsaved_painting_comes_back_and_only_what_changed_is_downloaded() {
    for (target, name) in EDITORS {
        let mut files = exported(target, ROOM);
        let mut user = User::new(LAPTOP);
        user.drop_file("level.zip", &crate::model::zip(&files).unwrap());
        user.paint_the_room();
        let download = user.come_back().files();
        assert_eq!(Vec::from_iter(download.keys()), [name]);
        files.extend(download);
        assert!(drawn(&files, name) == drawn(&exported(target, PAINTED), name), "{name}");
    }
}

#[test]
fn what_the_editor_saves_shows_and_nothing_but_cells_can_be_changed() {
    let mut user = User::opening(&exported(Target::Tiled, ROOM), "map.tmx");
    std::fs::write(user.path("map.tmx"), &exported(Target::Tiled, PAINTED)["map.tmx"]).unwrap();
    user.wait_until(|user| user.cell((4, 2)) == 1);

    for command in [Command::AddLayer, Command::Resize, Command::Export, Command::AddLevel] {
        assert!(!user.studio().can(command) && user.studio_mut().run(command).is_err());
    }
    user.drop_file("tree.png", &crate::model::tests::sheet("", "binary16", 1).bytes);
    assert!(user.sees("only its cells can be changed") && !user.studio().document.is_modified());
}

#[test]
fn a_tile_sets_terrains_are_ticked_and_draw_as_they_do_there() {
    for (target, name) in [(Target::Tiled, "tileset.tsx"), (Target::Godot4, "tileset.tres")] {
        let mut user = User::opening(&exported(target, ROOM), name);
        assert!(user.sees("1 of 1 ticked"), "{:?}", user.studio().messages);
        user.click("Add ticked");
        let files = user.files();
        let mut read = |path: &str| {
            files.get(path).map(|it| it.to_vec()).ok_or(std::io::ErrorKind::NotFound.into())
        };
        let saved = Loader::new().project(demo::PROJECT).load(&mut read).unwrap();
        assert_eq!(saved.art().materials().id("wall-2"), Some(8));
        let tiles = |id| crate::model::tests::tiles(user.contents(), id);
        assert!(tiles(8) == tiles(WALL), "{name}");
    }
}
