//! Several maps round one tile set.

use tilewright_project::{
    Loader, Project, demo,
    export::{Exporter, Target},
};

use crate::{Folder, assert_says};

fn load(loader: Loader, maps: &[&str]) -> Project {
    let mut files = |path: &str| match path {
        "one.txt" | "b/one.txt" => Ok(b"#~".into()),
        "a/one.txt" | "höhle_2.txt" => Ok(b"~g#".into()),
        "listed.toml" => Ok(b"levels = ['one.txt', 'a/one.txt']
            [[material]]\nname = 'wall'\nsymbols = ['#', '~', 'g']\nsheet = 'wall.png'"
            .into()),
        other => demo::read(other),
    };
    loader.load_levels(maps, &mut files).unwrap()
}

fn maps_of(project: &Project) -> Vec<String> {
    let folder = Folder::of(Exporter::new(Target::Tiled), project);
    folder.0.into_keys().filter(|name| name.ends_with(".tmx")).collect()
}

#[test]
fn each_map_is_named_after_its_input_unless_it_comes_alone() {
    assert_eq!(maps_of(&load(Loader::new(), &["one.txt"])), ["map.tmx"]);
    assert_eq!(
        maps_of(&load(Loader::new(), &["one.txt", "höhle_2.txt"])),
        ["höhle_2.tmx", "one.tmx"]
    );
    assert_eq!(
        maps_of(&load(Loader::new(), &["a/one.txt", "b/one.txt"])),
        ["a-one.tmx", "b-one.tmx"]
    );
    assert_eq!(maps_of(&load(Loader::new().project("listed.toml"), &[])), ["a-one.tmx", "one.tmx"]);
}

#[test]
fn a_value_is_one_material_in_every_map() {
    let project = load(Loader::new(), &["one.txt", "höhle_2.txt"]);
    let cells =
        Vec::from_iter(project.levels().map(|level| level.layers()[0].map().grid().as_slice()));
    assert_eq!(cells, [&[1, 2][..], &[2, 3, 1]]);
    let merged = load(Loader::new().merge(true), &["one.txt", "höhle_2.txt"]);
    assert!(merged.levels().all(|level| level.materials() == merged.art().materials()));
}

#[test]
fn no_level_is_dropped_in_silence() {
    let two = ["one.txt", "höhle_2.txt"];
    for &target in Target::ALL {
        let exporter = Exporter::new(target);
        let mut folder = Folder::of(exporter, &load(Loader::new(), &two));
        assert_eq!(folder.export(exporter, &load(Loader::new(), &two)).unwrap().files().len(), 0);
        let plan = folder.export(exporter, &load(Loader::new(), &two[..1])).unwrap();
        if target == Target::Ldtk {
            assert_says(plan.warnings().concat(), &["held the level höhle_2.txt"]);
        } else {
            assert!(folder.0.keys().any(|name| name.starts_with("höhle_2.")));
        }
    }
}
