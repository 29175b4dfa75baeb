//! A manifest that version control has had its way with never moves a tile.

use tilewright_project::export::{Exporter, Target};

use crate::{Folder, assert_says, material, project};

const MANIFEST: &str = "tilewright-manifest.json";

/// `base` after a project of these materials is exported into it. Each has a sheet of its own.
fn branch(base: &Folder, exporter: Exporter, names: &str) -> Result<Folder, String> {
    let materials = names.bytes().map(|name| material(&char::from(name).to_string(), name, ""));
    let mut folder = base.clone();
    let plan = folder.export(exporter, &project(2, &Vec::from_iter(materials), ""));
    plan.map(|_| folder).map_err(|error| error.to_string())
}

fn with_manifest(folder: &Folder, manifest: String) -> Folder {
    let mut folder = folder.clone();
    folder.0.insert(MANIFEST.into(), manifest.into());
    folder
}

fn conflict(ours: &Folder, theirs: &Folder) -> Folder {
    let (one, other) = (ours.text(MANIFEST), theirs.text(MANIFEST));
    with_manifest(ours, format!("<<<<<<< HEAD\n{one}=======\n{other}>>>>>>> theirs\n"))
}

#[test]
fn a_conflict_whose_sides_agree_on_every_place_is_resolved() {
    for exporter in Target::ALL.iter().copied().map(Exporter::new) {
        let ours = branch(&Folder::default(), exporter, "b").unwrap();
        let theirs = branch(&ours, exporter, "ab").unwrap();
        let merged = branch(&conflict(&theirs, &ours), exporter, "ab").unwrap();
        assert!(merged == theirs);
    }
}

#[test]
fn places_that_are_in_doubt_are_refused_even_with_force() {
    for exporter in Target::ALL.iter().copied().map(Exporter::new) {
        let base = branch(&Folder::default(), exporter, "c").unwrap();
        let [ours, theirs] = ["ac", "bc"].map(|names| branch(&base, exporter, names).unwrap());
        let text = ours.text(MANIFEST);
        let mut both = ours.json(MANIFEST);
        let their_block = theirs.json(MANIFEST)["places"]["blocks"][1].clone();
        both["places"]["blocks"].as_array_mut().unwrap().push(their_block);
        for (folder, words) in [
            (conflict(&ours, &theirs), "line 1 starts a merge conflict"),
            (with_manifest(&ours, both.to_string()), "merged from two branches"),
            (with_manifest(&ours, text[..text.len() / 2].into()), "cut short"),
            (with_manifest(&ours, text.replace("\"format\": 1", "\"format\": 9")), "newer"),
        ] {
            for force in [false, true] {
                let Err(message) = branch(&folder, exporter.force(force), "abc") else {
                    panic!("{exporter:?} took a manifest that is {words}");
                };
                assert_says(message, &[MANIFEST, words]);
            }
        }
    }
}
