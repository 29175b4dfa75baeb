//! A tile set that was edited in its editor keeps the edits, and takes what is new.

use tilewright_project::{
    Project,
    export::{Collision, Exporter, Target},
};

use crate::{Folder, assert_says, material, project};

const MANIFEST: &str = "tilewright-manifest.json";
const TILE_SETS: [(Target, &str); 3] = [
    (Target::Tiled, "tileset.tsx"),
    (Target::TiledJson, "tileset.tsj"),
    (Target::Godot4, "tileset.tres"),
];

fn wall(more: &str) -> Project {
    project(2, &[material("wall", 1, more)], "1")
}

fn grown() -> Project {
    let wall = material("wall", 1, "solid = true\nvariants = [{ sheet = '3.png', weight = 0.5 }]");
    project(2, &[wall, material("ice", 2, "")], "12")
}

impl Folder {
    #[track_caller]
    fn replace(&mut self, name: &str, from: &str, to: &str) {
        assert!(self.text(name).contains(from), "{name} lacks {from:?}");
        self.0.insert(name.into(), self.text(name).replacen(from, to, 1).into());
    }

    /// The words of a file, in no order.
    fn words(&self, name: &str) -> Vec<&str> {
        let words = self.text(name).split(|c: char| c.is_whitespace() || ",{}[]</>".contains(c));
        let mut words =
            Vec::from_iter(words.filter(|it| !it.is_empty() && !it.starts_with("load_steps")));
        words.sort_unstable();
        words
    }
}

#[test]
fn a_tile_set_whose_edits_mean_nothing_follows_every_change() {
    let animated = material("wall", 1, "duration = 9").replace("'1.png'", "['1.png', '2.png']");
    for (target, name) in TILE_SETS {
        let exporter = Exporter::new(target);
        let (mut edited, mut plain) =
            (Folder::of(exporter, &wall("")), Folder::of(exporter, &wall("")));
        edited.edit(name);
        for (exporter, project) in [
            (exporter, grown()),
            (exporter.extrude(3), project(2, std::slice::from_ref(&animated), "1")),
            (exporter, wall("solid = true\none_way = true")),
            (exporter.collision(Collision::Outline), grown()),
        ] {
            plain.export(exporter, &project).unwrap();
            let plan = edited.export(exporter, &project).unwrap();
            assert!(!plan.warnings().concat().contains("edit"), "{:?}", plan.warnings());
            // A physics layer stays, for any shapes of the user's.
            let is_physics =
                |word: &&str| ["physics_layer_0", "collision_layer", "=", "1"].contains(word);
            let words = |folder: &Folder| {
                Vec::from_iter(folder.words(name).into_iter().filter(|it| !is_physics(it)))
                    .join(" ")
            };
            assert!(words(&edited) == words(&plain), "{}", edited.text(name));
            assert_eq!(edited.export(exporter, &project).unwrap().files().len(), 0);
        }
    }
}

#[test]
fn an_edit_wins_over_a_change_of_the_same_thing_and_is_named() {
    let weighing = |weight| wall(&format!("variants = [{{ sheet = '3.png', weight = {weight} }}]"));
    for (target, name) in TILE_SETS {
        let mut folder = Folder::of(Exporter::new(target), &weighing("0.25"));
        folder.replace(name, "0.25", "0.75");
        let plan = folder.export(Exporter::new(target), &weighing("0.125")).unwrap();
        assert_says(
            plan.warnings().concat(),
            &[name, "your edits are kept", "tile", "probability"],
        );
        assert_eq!(
            ["0.75", "0.125", "0.25"].map(|it| folder.text(name).matches(it).count()),
            [1, 46, 0]
        );
    }
}

#[test]
fn with_no_baseline_tiles_stay_as_they_are_and_new_ones_are_added() {
    for (target, name) in TILE_SETS {
        let mut folder = Folder::of(Exporter::new(target), &wall(""));
        folder.replace(MANIFEST, "\"baseline\"", "\"unknown\"");
        folder.edit(name);
        folder.export(Exporter::new(target), &grown()).unwrap();
        let shapes = folder.text(name).matches(if target == Target::Godot4 {
            "/points"
        } else {
            "\"solid\""
        });
        assert!(
            shapes.count() == 47 && folder.text(name).matches("\"ice\"").count() > 47,
            "{target}"
        );
    }
}

#[test]
fn a_renamed_terrain_set_takes_its_new_tiles() {
    let exporter = Exporter::new(Target::Tiled);
    let mut folder = Folder::of(exporter, &wall(""));
    folder.replace(
        "tileset.tsx",
        "<wangset name=\"wall\"",
        "<!-- mine -->\r\n<wangset name=\"Walls\"",
    );
    folder.export(exporter, &grown()).unwrap();
    let text = folder.text("tileset.tsx");
    assert_says(text, &["<!-- mine -->\r\n<wangset name=\"Walls\"", "<wangset name=\"ice\""]);
    assert_eq!(
        [text.matches("<wangset ").count(), text.matches("<wangtile ").count()],
        [2, 3 * 47]
    );
}

#[test]
fn a_new_material_takes_no_number_that_the_user_has_taken_in_godot() {
    let (exporter, name) = (Exporter::new(Target::Godot4), "tileset.tres");
    let mut folder = Folder::of(exporter, &wall(""));
    folder.replace(name, "format=3]", "format=3 uid=\"uid://mine\"]");
    folder.replace(
        name,
        "[resource]",
        "[sub_resource type=\"TileSetAtlasSource\" id=\"own\"]\n\n[resource]",
    );
    folder.replace(
        name,
        "custom_data_layer_0/name",
        "terrain_set_1/mode = 2\ncustom_data_layer_0/name",
    );
    folder.0.get_mut(name).unwrap().extend(b"sources/1 = SubResource(\"own\")\n");
    folder.export(exporter, &grown()).unwrap();
    let ours = "sources/2 = SubResource(\"TileSetAtlasSource_1\")";
    assert_says(
        folder.text(name),
        &[
            "uid://mine",
            "sources/1 = SubResource(\"own\")",
            ours,
            "terrain_set_1/mode = 2",
            "terrain_set_2/terrain_0/name = \"ice\"",
            "0:0/0/terrain_set = 2",
        ],
    );
    // Levels have been painted with that number by now.
    folder.0.remove(name);
    folder.export(exporter, &grown()).unwrap();
    assert_says(folder.text(name), &[ours]);
}

#[test]
fn godot_files_keep_their_uids_when_they_are_written_over() {
    let exporter = Exporter::new(Target::Godot4);
    let mut folder = Folder::of(exporter, &wall(""));
    let uids = [("tileset.tres", "uid://tiles"), ("map.tscn", "uid://level")];
    for (name, uid) in uids {
        folder.replace(name, "]\n", &format!(" uid=\"{uid}\"]\n; mine\n"));
    }
    // The second export finds them unedited, and replaces them without being forced to.
    for (exporter, project) in [(exporter.force(true), wall("")), (exporter, grown())] {
        folder.export(exporter, &project).unwrap();
        for (name, uid) in uids {
            assert!(folder.text(name).lines().next().unwrap().contains(uid), "{name}");
            assert!(!folder.text(name).contains("; mine"), "{name}");
        }
    }
}

#[test]
fn a_tile_set_that_cannot_be_understood_or_has_other_tiles_is_left_alone() {
    for (target, name) in TILE_SETS {
        let mut folder = Folder::of(Exporter::new(target), &wall(""));
        folder.edit(name);
        let larger = project(4, &[material("wall", 1, "")], "");
        assert_says(folder.export(Exporter::new(target), &larger).unwrap_err(), &[name, "4x4"]);
        folder.0.get_mut(name).unwrap().truncate(700);
        assert_says(
            folder.export(Exporter::new(target), &grown()).unwrap_err(),
            &[name, "cannot be merged"],
        );
    }
}

#[test]
fn a_source_that_has_lost_its_picture_is_not_added_again_under_the_same_id() {
    let exporter = Exporter::new(Target::Godot4);
    let mut folder = Folder::of(exporter, &wall(""));
    folder.replace(MANIFEST, "\"baseline\"", "\"unknown\"");
    folder.replace("tileset.tres", "texture = ExtResource(\"1\")\n", "");
    let refusal = folder.export(exporter, &grown()).unwrap_err();
    assert_says(refusal, &["tileset.tres", "cannot be merged", "TileSetAtlasSource_0"]);
}

/// The files in `saved` are exports of this project, as Tiled 1.12 and Godot 4.6 saved them again.
#[test]
fn saving_in_the_editor_is_no_edit() {
    let project = |wall: &str, duration: u32, weight: f64| {
        let wall = material("wall", 1, &format!("layout = 'dual-grid'\nat = [0, 0]\n{wall}"));
        let variants =
            format!("variants = [{{ sheet = '1.png', at = [0, 0], weight = {weight} }}]");
        let torch = material(
            "torch",
            2,
            &format!("layout = 'single'\nat = [0, 0]\nduration = {duration}\n{variants}"),
        );
        project(2, &[wall, torch.replace("'2.png'", "['2.png', '3.png']")], "")
    };
    let first = project("solid = true\none_way = true", 130, 0.3333);
    let saved = [
        include_str!("saved/tileset.tsx"),
        include_str!("saved/tileset.tsj"),
        include_str!("saved/tileset.tres"),
    ];
    for ((target, name), saved) in TILE_SETS.into_iter().zip(saved) {
        let mut folder = Folder::of(Exporter::new(target), &first);
        folder.0.insert(name.into(), saved.into());
        assert_eq!(folder.export(Exporter::new(target), &first).unwrap().files().len(), 0);

        let plan =
            folder.export(Exporter::new(target), &project("solid = true", 777, 0.625)).unwrap();
        assert!(!plan.warnings().concat().contains("edit"), "{:?}", plan.warnings());
        assert_says(folder.text(name), &["777", "0.625"]);
        assert!(
            ["one_way", "0.333"].iter().all(|gone| !folder.text(name).contains(gone)),
            "{name}"
        );
    }
}
