//! Levels drawn with their own tilesets.

use serde_json::{Value, json};
use tilewright::Rect;
use tilewright_formats::{Drawn, Error, NoFiles, OwnArt};

use crate::{assert_says, group, picture, project, rule, with};

fn draw(how: OwnArt, project: &Value) -> Result<Drawn, Error> {
    how.draw("a.ldtk", project.to_string(), &mut |_: &str| Ok(picture()))
}

fn top_row(how: OwnArt, project: &Value) -> Vec<[u8; 4]> {
    draw(how, project).unwrap().image().row(0).to_vec()
}

#[test]
fn layers_are_stacked_flipped_faded_moved_and_clipped_to_their_level() {
    let mut json = project(2, &[1, 0], [group(10, [rule(100, json!({}))])]);
    assert_eq!(top_row(OwnArt::new(), &json), [[10, 255, 0, 255], [10, 0, 0, 255], [0; 4], [0; 4]]);

    json["defs"]["layers"][0]["displayOpacity"] = 0.2.into();
    json["defs"]["layers"][0]["pxOffsetX"] = 1.into();
    json["levels"][0]["layerInstances"][0]["gridTiles"] =
        json!([{ "t": 6, "f": 1, "d": [0] }, { "t": 2, "f": 0, "d": [1] }]);
    let level = [[10, 255, 0, 255], [20, 0, 0, 255], [60, 255, 0, 51], [20, 255, 0, 51]];
    let beside = with(json["levels"][0].clone(), json!({ "identifier": "East", "worldX": 5 }));
    json["levels"].as_array_mut().unwrap().push(beside);
    assert_eq!(top_row(OwnArt::new(), &json), [&level[..], &[[0; 4]], &level].concat());
    assert_eq!(top_row(OwnArt::new().level("East"), &json), level);
    assert_eq!(top_row(OwnArt::new().region(Rect::new(1, 0, 1, 1)), &json), level[2..]);

    json["levels"][0]["layerInstances"][0]["visible"] = false.into();
    assert_eq!(top_row(OwnArt::new(), &json)[2], [0; 4]);
    assert_eq!(top_row(OwnArt::new().layer("Hand"), &json)[..2], [[0; 4], [60, 0, 0, 51]]);
}

#[test]
fn with_no_tiles_the_values_show() {
    let mut json = project(2, &[0, 1], []);
    json["defs"]["tilesets"] = json!([]);
    assert_eq!(top_row(OwnArt::new(), &json)[1..3], [[0; 4], [0x10, 0x20, 0x30, 255]]);
}

#[test]
fn what_cannot_be_drawn_is_named() {
    let json = project(1, &[1], [group(10, [rule(100, json!({}))])]);
    let refusal = |how| draw(how, &json).unwrap_err();
    assert_says(refusal(OwnArt::new().level("Lake")), &["\"Lake\"", "\"Cave\""]);
    assert_says(refusal(OwnArt::new().layer("Sky")), &["\"Sky\"", "\"Trim\""]);
    assert_says(refusal(OwnArt::new().region(Rect::new(0, 0, 2, 1))), &["1x1 cells"]);
    let alone = |name, text: String| OwnArt::new().draw(name, text, &mut NoFiles).unwrap_err();
    assert_says(alone("a.ldtk", json.to_string()), &["a.ldtk", "set.png"]);
    assert_says(alone("a.txt", "##\n".into()), &["a.txt", "no art of its own"]);
}
