//! The tiles of rules, spliced into a project's own files.

use std::{collections::BTreeMap, io};

use proptest::prelude::*;
use serde_json::{Value, json};
use tilewright_formats::update::{Update, Updater};

use crate::{
    assert_says,
    generated::{config, projects},
    group,
    interpreter::Interpreter,
    project, rule, with,
};

fn update(updater: Updater, files: &[(&str, &str)]) -> Update {
    let files = BTreeMap::from_iter(files.iter().copied());
    let mut read =
        |path: &str| Ok(files.get(path).ok_or(io::ErrorKind::NotFound)?.as_bytes().to_vec());
    updater.update("a.ldtk", &mut read).unwrap_or_else(|error| panic!("{error}"))
}

/// `None` if it needs no change.
fn updated(text: &str) -> Option<String> {
    let update = update(Updater::new(), &[("a.ldtk", text)]);
    update.files().next().map(|(_, bytes)| String::from_utf8(bytes.into()).unwrap())
}

fn walls(cells: &[u32]) -> Value {
    project(cells.len(), cells, [group(10, [rule(100, json!({}))])])
}

/// The text, with nothing between the brackets of each list of tiles.
fn without_tiles(text: &str) -> String {
    let mut parts = text.split("\"autoLayerTiles\"");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |kept, part| {
        let (start, mut depth) = (part.find('[').unwrap(), 0);
        let end = part[start..].find(|it| {
            depth += i32::from(it == '[') - i32::from(it == ']');
            depth == 0
        });
        kept + &part[..start] + &part[start + end.unwrap()..]
    })
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_interpreters_tiles_go_in_and_every_other_byte_stays(json in projects(), style in 0..3) {
        let pretty = serde_json::to_string_pretty(&json).unwrap();
        let windows = format!("\u{feff}{}\r\n", pretty.replace('\n', "\r\n"));
        let before = &[json.to_string(), pretty, windows][style as usize];
        let after = updated(before).unwrap_or(before.clone());
        prop_assert_eq!(without_tiles(&after), without_tiles(before));
        prop_assert!(style != 2 || !after.replace("\r\n", "").contains('\n'));
        prop_assert_eq!(updated(&after), None);

        let saved: Value = serde_json::from_str(after.trim_start_matches('\u{feff}')).unwrap();
        for (at, name) in [(1, "Trim"), (2, "Walls")] {
            let layer = &saved["levels"][0]["layerInstances"][at];
            let columns = layer["__cWid"].as_i64().unwrap();
            let wanted = Interpreter::new(&json, name, &[]).tiles().into_iter();
            let wanted = wanted.map(|(px, f, t, rule, (x, y))| json!([px, f, t, [rule, y * columns + x]]));
            let found = layer["autoLayerTiles"].as_array().unwrap().iter();
            prop_assert!(found.map(|it| json!([it["px"], it["f"], it["t"], it["d"]])).eq(wanted));
        }
    }
}

#[test]
fn tiles_that_stay_keep_their_bytes_and_changed_cells_are_listed() {
    let kept = r#"{"d":[100,0],"px":[0,0],"src":[2,0],"t":1,"f":0,"a":1.0,"mine":true}"#;
    let with_tiles = |tiles: &str| {
        let mut json = walls(&[1, 0, 1]);
        json["levels"][0]["layerInstances"][2]["autoLayerTiles"] = "TILES".into();
        json.to_string().replace("\"TILES\"", &format!("[{kept},{tiles}]"))
    };
    let before = with_tiles(r#"{"px":[2,0],"src":[2,0],"f":0,"t":1,"d":[100,1],"a":1},"junk""#);
    let after = with_tiles(r#"{"px":[4,0],"src":[2,0],"f":0,"t":1,"d":[100,2],"a":1}"#);
    assert_eq!(updated(&before), Some(after));
    let update = update(Updater::new(), &[("a.ldtk", &before)]);
    let [layer] = update.layers() else { panic!("{update:?}") };
    assert_eq!((&*layer.name, &*layer.changed), ("Cave/Walls", &[(1, 0), (2, 0)][..]));
}

#[test]
fn a_list_that_is_null_or_missing_is_made() {
    let whole: Value = serde_json::from_str(&updated(&walls(&[1]).to_string()).unwrap()).unwrap();
    let mut json = walls(&[1]);
    json["levels"][0]["layerInstances"][2]["autoLayerTiles"] = Value::Null;
    for text in [json.to_string(), json.to_string().replace("\"autoLayerTiles\":null,", "")] {
        assert_eq!(serde_json::from_str::<Value>(&updated(&text).unwrap()).unwrap(), whole);
    }
}

#[test]
fn a_faulty_level_file_spoils_no_other_level_or_world() {
    let mut json = walls(&[1]);
    let level = json["levels"][0].take();
    let stub =
        |path| with(level.clone(), json!({ "layerInstances": null, "externalRelPath": path }));
    json["levels"] = json!([]);
    json["worlds"] = json!([
        { "identifier": "Up", "levels": [stub("a/bad.ldtkl"), stub("a/good.ldtkl")] },
        { "identifier": "Down", "levels": [level] },
    ]);
    let (project, good) = (json.to_string(), level.to_string());
    let files = [("a.ldtk", &*project), ("a/bad.ldtkl", &good[..40]), ("a/good.ldtkl", &good)];
    let update = update(Updater::new(), &files);
    assert!(update.files().map(|(path, _)| path).eq(["a/good.ldtkl", "a.ldtk"]));
    assert!(update.layers().iter().map(|it| &it.name).eq(["Up/Cave/Walls", "Down/Cave/Walls"]));
    assert_says(&update.failures()[0], &["a/bad.ldtkl", "ends too soon"]);
}

#[test]
fn only_the_chosen_layer_changes_and_a_project_without_rules_gets_a_hint() {
    let text = walls(&[1]).to_string();
    assert_eq!(update(Updater::new().layer("Trim"), &[("a.ldtk", &text)]).files().len(), 0);
    let bare = update(Updater::new(), &[("a.ldtk", &project(1, &[1], []).to_string())]);
    assert_says(&bare.warnings()[0], &["a.ldtk", "rules"]);
}
