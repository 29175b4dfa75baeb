//! Nobody's work is lost, whatever is written and however the writing ends.

use std::fs;

use crate::{
    render::numbered_sheet,
    sandbox::Sandbox,
    watch::{Watching, wait_until},
};

fn names_in(sandbox: &Sandbox, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(sandbox.path(folder)).unwrap();
    let mut names =
        Vec::from_iter(entries.map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

fn project_of(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let material =
        |name| format!("[[material]]\nname = 'm{name}'\nsheet = 'a.png'\nlayout = 'binary16'\n");
    names.into_iter().map(material).collect()
}

#[test]
fn no_command_writes_over_a_file_that_the_project_names() {
    let sandbox = Sandbox::with_demo();
    sandbox.ok("template -o other.png");
    for command in ["template", "convert other.png --to godot", "check other.png"] {
        for target in ["wall.png", "ground.txt", "tilewright.toml"] {
            let before = sandbox.read(target);
            sandbox.fails(&format!("{command} -o {target}"), &[target, "would be lost"]);
            assert!(sandbox.read(target) == before);
        }
    }
}

#[test]
fn a_painted_picture_is_copied_and_our_own_is_not() {
    let sandbox = Sandbox::new();
    sandbox.write("wall.png", numbered_sheet(1));
    sandbox.ok("template -o wall.png").says(&["wall.1.png"]);
    sandbox.ok("template --layout minitiles --tile 24 -o wall.png");
    assert_eq!(names_in(&sandbox, ".tilewright"), [".gitignore", "wall.1.png"]);
    assert!(sandbox.read(".tilewright/wall.1.png") == numbered_sheet(1));
}

#[test]
fn the_first_copy_and_the_last_five_stay() {
    let sandbox = Sandbox::new();
    sandbox.write("map.txt", "#\n");
    for number in 1..=9 {
        sandbox.write("notes.csv", format!("work {number}")).ok("solve map.txt -o notes.csv");
    }
    assert_eq!(names_in(&sandbox, ".tilewright").len(), 7);
    for number in [1, 5, 6, 7, 8, 9] {
        let copy = sandbox.read(&format!(".tilewright/notes.{number}.csv"));
        assert_eq!(copy, format!("work {number}").as_bytes());
    }
}

#[test]
fn force_keeps_a_copy_of_what_was_painted() {
    let sandbox = Sandbox::new();
    sandbox.write("one.txt", "##\n").ok("export one.txt --to tiled -o out");
    sandbox.write("out/map.tmx", "painted");
    sandbox.ok("export one.txt --to tiled -o out --force").says(&["map.1.tmx"]);
    assert_eq!(sandbox.read("out/.tilewright/map.1.tmx"), b"painted");
}

#[test]
fn a_second_level_names_the_first_and_a_changed_level_does_not() {
    for target in ["tiled", "godot4", "ldtk", "json"] {
        let sandbox = Sandbox::new();
        let export = |map| sandbox.ok(&format!("export {map} --to {target} -o out"));
        sandbox.write("one.txt", "##\n").write("two.txt", "#\n#\n");
        export("one.txt");
        sandbox.write("one.txt", "###\n");
        assert!(!export("./one.txt").stderr.contains("replaces"));
        export("two.txt").says(&["the level one.txt", "kept as"]);
    }
}

#[test]
fn variants_of_one_file_name_keep_their_places() {
    let sandbox = Sandbox::new();
    for (path, tag) in [("a.png", 1), ("dry/a.png", 2), ("snow/a.png", 3)] {
        sandbox.write(path, numbered_sheet(tag));
    }
    let atlases = [["dry", "snow"], ["snow", "dry"]].map(|[first, second]| {
        let variants =
            format!("variants = [{{ sheet = '{first}/a.png' }}, {{ sheet = '{second}/a.png' }}]");
        sandbox
            .write("tilewright.toml", project_of([1]) + &variants)
            .ok("export --to tiled -o out");
        sandbox.read("out/atlas.png")
    });
    assert!(atlases[0] == atlases[1]);
}

#[test]
#[cfg(unix)]
fn hundreds_of_pictures_need_few_open_files() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", numbered_sheet(1)).write("tilewright.toml", project_of(0..255));
    let run = sandbox.run_after("ulimit -n 32", "export --to godot4 -o out");
    assert_eq!((run.code, names_in(&sandbox, "out").len()), (Some(0), 257), "{}", run.stderr);
}

#[test]
fn exports_into_one_folder_at_once_take_turns() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", numbered_sheet(1));
    let start = |number| {
        sandbox.write(&format!("{number}.toml"), project_of([number]));
        sandbox
            .command(&format!("export --project {number}.toml --to godot4 -o out"))
            .spawn()
            .unwrap()
    };
    for child in Vec::from_iter((0..6).map(start)) {
        assert!(child.wait_with_output().unwrap().status.success());
    }
    // Each saw the places of those before it, so none took another's.
    let names = names_in(&sandbox, "out");
    let numbers =
        Vec::from_iter(names.iter().filter_map(|name| name.strip_prefix("atlas-")?.get(..1)));
    assert_eq!((numbers.concat(), names.len()), ("012345".into(), 8), "{names:?}");
}

#[test]
fn watching_outlives_its_folder() {
    let sandbox = Sandbox::new();
    sandbox.write("game/art/map.txt", "#\n");
    let _watching = Watching::start(&sandbox, "render game/art/map.txt --watch -o out.png");
    let cell = sandbox.image("out.png").width();
    fs::rename(sandbox.path("game"), sandbox.path("old")).unwrap();
    for width in [2, 3] {
        sandbox.write("game/art/map.txt", "#".repeat(width));
        wait_until(|| sandbox.image("out.png").width() == width as u32 * cell);
    }
}
