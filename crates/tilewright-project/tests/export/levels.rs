//! Several maps round one tile set.

use tilewright_project::{
    Entry, Key, Loader, Project, ProjectFile, demo,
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

#[test]
fn a_level_may_have_layers_of_its_own_and_is_edited_with_the_rest_of_the_file_kept() {
    let text = "levels = [\n  'one.txt', # the first\n  { name = 'keep', layers = ['one.txt', { map = 'one.txt', name = 'roof' }] },\n]
[[material]]\nname = 'wall'\nsymbols = '#'\nsheet = 'wall.png'\n";
    let files = |text: String| {
        move |path: &str| match path {
            "p.toml" => Ok(text.clone().into()),
            "one.txt" | "two.txt" => Ok(b"#.".into()),
            other => demo::read(other),
        }
    };
    let load = |text| Loader::new().project("p.toml").load_levels(&[""; 0], &mut files(text));
    let project = load(text.into()).unwrap();
    assert_eq!(maps_of(&project), ["keep.tmx", "one.tmx"]);
    let layers = project.levels().flat_map(|level| level.layers()).map(|layer| layer.name());
    assert_eq!(Vec::from_iter(layers), ["one", "one", "roof"]);

    let mut file = ProjectFile::open(&mut files(text.into()), "p.toml").unwrap();
    file.turn_to_level(2);
    assert_eq!(file.to_string(), text);
    file.set(Entry::Layer(0), Key::Map("two.txt"));
    let edited = file.to_string();
    assert!(edited.contains("'one.txt', # the first") && edited.contains("two.txt"), "{edited}");
    assert_eq!(load(edited).unwrap().levels().last().unwrap().layers()[0].name(), "two");

    let error = load(text.replace("'keep'", "'../keep'")).unwrap_err();
    assert_says(error, &["a name with no slash"]);
}
