//! Which rules apply, files of every age, and refusals.

use serde_json::{Value, json};
use tilewright_formats::{ErrorKind, NoFiles, ldtk::Project};

use crate::{assert_says, group, load, picture, project, rule, tiles, with};

fn ids(project: &Project) -> Vec<u32> {
    tiles(&project.levels()[0]).iter().map(|tile| tile.id).collect()
}

fn refusal(project: &Value) -> String {
    Project::read("a.ldtk", project.to_string(), &mut NoFiles).unwrap_err().to_string()
}

/// A rule that lets the next be tried, unless its tile is opaque.
fn placing(tile: u32) -> Value {
    rule(100 + tile, json!({ "tileRectsIds": [[tile]], "breakOnMatch": false }))
}

#[test]
fn groups_apply_by_being_active_chosen_or_of_the_biome() {
    let groups = [
        json!({ "active": false }),
        json!({ "isOptional": true }),
        json!({ "isOptional": true }),
        json!({ "requiredBiomeValues": ["Ice", "Fire"], "isOptional": true }),
        json!({ "requiredBiomeValues": ["Ice", "Fire"], "biomeRequirementMode": 1 }),
    ];
    let groups = (4..).zip(groups).map(|(id, changes)| with(group(id, [placing(id)]), changes));
    let mut json = project(1, &[1], groups);
    json["levels"][0]["layerInstances"][2]["optionalRules"] = json!([6]);
    assert_eq!(ids(&load(&json)), [8, 6], "with no biome field");

    json["defs"]["layers"][2]["biomeFieldUid"] = 50.into();
    for (biome, wanted) in
        [(json!(null), &[6][..]), (json!("Ice"), &[7, 6]), (json!(["Fire", "Ice"]), &[8, 7, 6])]
    {
        json["levels"][0]["fieldInstances"] = json!([{ "defUid": 50, "__value": biome }]);
        assert_eq!(ids(&load(&json)), wanted);
    }
}

#[test]
fn opaque_tiles_are_found_in_the_picture_if_the_project_has_no_record() {
    let mut json = project(1, &[1], [group(10, [placing(5), placing(2), placing(6)])]);
    assert_eq!(ids(&load(&json)), [2, 5]);

    json["defs"]["tilesets"][0]["cachedPixelData"] = Value::Null;
    let seen = Project::read("a.ldtk", json.to_string(), &mut |_: &str| Ok(picture())).unwrap();
    assert_eq!((ids(&seen), seen.warnings().len()), (vec![5], 0));
    assert_eq!(ids(&load(&json)), [6, 2, 5]);
    assert_says(&load(&json).warnings()[0], &["\"Set\"", "opaque"]);
}

#[test]
fn since_1_5_the_outside_supplies_only_a_value_that_is_near() {
    let below_wall =
        json!({ "size": 3, "pattern": [0, 1, 0, 0, -1, 0, 0, 0, 0], "outOfBoundsValue": 1 });
    let mut cells = [0; 20];
    cells[0] = 1;
    let mut json = project(20, &cells, [group(10, [rule(100, below_wall)])]);
    let columns =
        |json: &Value| Vec::from_iter(tiles(&load(json).levels()[0]).iter().map(|it| it.x));
    assert_eq!(columns(&json), Vec::from_iter(1..=10));
    json["jsonVersion"] = "1.4.1".into();
    assert_eq!(columns(&json), Vec::from_iter(1..20));
}

#[test]
fn files_from_before_0_8_run() {
    let stamp = json!({
        "uid": 7, "size": 1, "pattern": [2], "tileIds": [0, 1], "tileMode": "Stamp", "chance": 1,
    });
    let json = json!({
        "jsonVersion": "0.6.2",
        "defs": {
            "tilesets": [{ "uid": 9, "pxWid": 12, "pxHei": 7, "tileGridSize": 4, "spacing": 1, "padding": 1 }],
            "layers": [{
                "uid": 1, "identifier": "Walls", "__type": "IntGrid", "gridSize": 4,
                "autoTilesetDefUid": 9, "intGridValues": [{}, {}],
                "autoRuleGroups": [{ "uid": 6, "rules": [stamp] }],
            }],
        },
        "levels": [{ "identifier": "Old", "pxWid": 12, "pxHei": 4, "layerInstances": [{
            "layerDefUid": 1, "__cWid": 3, "__cHei": 1, "intGrid": [{ "coordId": 1, "v": 1 }],
        }] }],
    });
    let found = tiles(&load(&json).levels()[0]);
    let found = found.iter().map(|tile| (tile.position, tile.source));
    assert_eq!(Vec::from_iter(found), [((4, 0), (1, 1)), ((8, 0), (6, 1))]);
}

#[test]
fn levels_are_found_in_their_own_files_and_worlds() {
    let mut json = project(2, &[1, 0], [group(10, [placing(1)])]);
    let level = json["levels"][0].take();
    let stub =
        with(level.clone(), json!({ "layerInstances": null, "externalRelPath": "a/0.ldtkl" }));
    json["levels"] = json!([]);
    json["worlds"] = json!([
        { "identifier": "Up", "worldLayout": "LinearVertical", "levels": [level, stub] },
        { "identifier": "Down", "worldLayout": "Free", "levels": [with(stub.clone(), json!({ "worldX": -6 }))] },
    ]);
    let mut files = |path: &str| {
        assert_eq!(path, "game/a/0.ldtkl");
        Ok(format!("\u{feff}{level}").into_bytes())
    };
    let project = Project::read("game/a.ldtk", json.to_string(), &mut files).unwrap();
    let found = project.levels().iter().map(|it| (it.world(), it.position(), tiles(it).len()));
    assert_eq!(
        Vec::from_iter(found),
        [("Up", (0, 0), 1), ("Up", (0, 34), 1), ("Down", (-6, 0), 1)]
    );
    let level = project.level("Down/Cave").unwrap();
    assert_eq!(level.layers()[0].tileset().unwrap().path(), Some("game/set.png"));
    assert_eq!(level.world(), "Down");
    assert_says(refusal(&json), &["a.ldtk", "level file", "a/0.ldtkl"]);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut project = load(&project(2, &[1, 700], [group(10, [placing(1)])]));
    let level = project.level_mut("Cave").unwrap();
    let error = level.set_many("Walls", [(0, 0, 0), (1, 0, 3)]).unwrap_err();
    assert_says(&error, &["layer \"Walls\"", "no value 3"]);
    assert_says(level.set("Walls", 2, 0, 1).unwrap_err(), &["no cell 2,0", "2x1"]);
    assert_eq!(level.set("Trim", 0, 0, 1).unwrap_err().layers().unwrap(), ["Walls"]);
    let walls = level.layer("Walls").unwrap();
    assert_eq!([0, 1, 2].map(|x| walls.get(x, 0)), [Some(1), Some(700), None]);
    assert_eq!(level.set("Walls", 0, 0, 0).unwrap().removed().len(), 1);
}

#[test]
fn a_blank_level_is_tiled_as_a_saved_one_with_its_seed() {
    let varied = [group(10, [rule(100, json!({ "tileRectsIds": [[1], [2], [3]] }))])];
    let small = load(&project(1, &[1], varied.clone()));
    let mut level = small.levels()[0].blank((16, 4), 1_234_567).unwrap();
    assert_eq!(tiles(&level), []);
    level.set_many("Walls", (0..16).map(|at| (at % 8, at / 8, 1))).unwrap();
    assert_eq!(tiles(&level), tiles(&load(&project(8, &[1; 16], varied)).levels()[0]));
    assert_eq!(level.blank((60_000, 60_000), 0).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn a_value_that_the_layer_lacks_is_empty_with_a_warning() {
    let anything = rule(100, json!({ "pattern": [1_000_001] }));
    let project = load(&project(2, &[5, 2], [group(10, [anything])]));
    assert_eq!(ids(&project).len(), 1);
    assert_says(&project.warnings()[0], &["\"Cave\"", "\"Walls\"", "no value 5"]);
}

#[test]
fn faults_are_placed() {
    let broken = |changes| refusal(&project(1, &[1], [group(10, [rule(100, changes)])]));
    let place = "a.ldtk, level \"Cave\", layer \"Walls\"";
    assert_says(broken(json!({ "size": 3 })), &[place, "rule 100", "1 cells"]);
    assert_says(broken(json!({ "tileXOffset": 2_000_000_000 })), &[place, "100"]);
    assert_says(
        broken(json!({ "perlinActive": true, "perlinOctaves": 99 })),
        &[place, "16 octaves"],
    );

    let mut json = project(2, &[1, 1], []);
    for (cells, words) in [(json!([1]), "holds 1 values"), (json!([1, "x"]), "row 1, column 2")] {
        json["levels"][0]["layerInstances"][2]["intGridCsv"] = cells;
        assert_says(refusal(&json), &[place, words, "2x1"]);
    }
    json["levels"][0]["layerInstances"][2] = crate::instance(1, (30_000, 30_000), &[]);
    assert_says(refusal(&json), &[place, "2^28"]);
}
