use serde_json::{Value, json};
use tilewright::LayerStyle;
use tilewright_formats::{Legend, MapReader, NoFiles};

use crate::{assert_says, beside, cells, guess, read, refusal};

fn level(name: &str, [x, y, depth]: [i32; 3], values: [u32; 2]) -> Value {
    json!({
        "identifier": name, "worldX": x, "worldY": y, "worldDepth": depth, "pxWid": 16, "pxHei": 8,
        "layerInstances": [{ "layerDefUid": 1, "__cWid": 2, "__cHei": 1, "intGridCsv": values }],
    })
}

fn project(layout: &str, levels: &[Value]) -> Value {
    let values = json!([{ "value": 1, "identifier": "Wall" }, { "value": 2, "identifier": null }]);
    json!({
        "jsonVersion": "1.5.3", "worldLayout": layout, "levels": levels,
        "defs": { "layers": [
            { "uid": 1, "identifier": "Solid", "__type": "IntGrid", "gridSize": 8, "intGridValues": values },
            { "uid": 2, "identifier": "Things", "__type": "Entities", "gridSize": 16 },
        ] },
    })
}

fn three_levels() -> [Value; 3] {
    [level("A", [-16, 0, 0], [0, 1]), level("B", [0, 0, 0], [1, 2]), level("C", [0, 0, 1], [2, 2])]
}

#[test]
fn levels_at_one_depth_are_one_world() {
    let file = project("Free", &three_levels()).to_string();
    let map = read("-", &*file).unwrap();
    assert_eq!(map.layers()[0].origin(), (-2, 0));
    assert_eq!(map.notes(), ["levels at other depths are left out: \"C\""]);
    assert_eq!(cells(Ok(map)), "_ Wall Wall 2");
    assert_eq!(cells(guess().level("C").read("a.ldtk", file, &mut NoFiles)), "2 2");
}

#[test]
fn a_chosen_level_knows_the_cells_that_touch_it() {
    let file = project("Free", &three_levels()).to_string();
    let neighbours = |name| {
        let map = guess().level(name).read("a.ldtk", &*file, &mut NoFiles).unwrap();
        map.layers()[0].neighbours().to_vec()
    };
    assert_eq!(["A", "B", "C"].map(neighbours), [vec![(2, 0, 1)], vec![(-1, 0, 1)], vec![]]);
}

#[test]
fn a_needed_choice_lists_the_names() {
    let file = project("LinearVertical", &three_levels()).to_string();
    assert_says(&refusal("a.ldtk", &*file), &["`level`: \"A\", \"B\", \"C\""]);
    let error = guess().layer("Things").read("a.ldtk", file, &mut NoFiles).unwrap_err();
    assert_says(&error.to_string(), &["`layer`: \"Solid\""]);

    let [a, b, c] = three_levels();
    let mut file = project("Free", &[]);
    file["worlds"] = json!([
        { "identifier": "Up", "worldLayout": "GridVania", "levels": [a, b] },
        { "identifier": "Down", "worldLayout": "LinearHorizontal", "levels": [c] },
    ]);
    assert_says(&refusal("a.ldtk", file.to_string()), &["\"Up\", \"A\", \"B\", \"C\""]);
    let choose = |name| cells(guess().level(name).read("a.ldtk", file.to_string(), &mut NoFiles));
    assert_eq!([choose("Up"), choose("Up/B")], ["_ Wall Wall 2", "Wall 2"]);
}

#[test]
fn values_match_by_name_before_number() {
    let file = project("Free", &[level("A", [0; 3], [1, 2])]).to_string();
    let ids = |legend: Legend| {
        let map =
            MapReader::new(legend.claim(1, 7).claim(2, 8)).read("a.ldtk", &*file, &mut NoFiles);
        map.unwrap().layers()[0].grid().as_slice().to_vec()
    };
    assert_eq!(ids(Legend::project()), [7, 8]);
    assert_eq!(ids(Legend::project().claim("wall", 3)), [3, 8]);
    assert_eq!(ids(Legend::project().claim("Wall", 3).empty([1.into()])), [0, 8]);
}

#[test]
fn a_level_may_have_a_file_of_its_own() {
    let whole = level("A", [0; 3], [1, 2]);
    let mut stub = whole.clone();
    stub["layerInstances"] = Value::Null;
    stub["externalRelPath"] = "a/A.ldtkl".into();
    let file = project("Free", &[stub]).to_string();
    assert_eq!(
        cells(guess().read("x/a.ldtk", &*file, &mut beside("x/a/A.ldtkl", &whole.to_string()))),
        "Wall 2"
    );
    assert_says(&refusal("a.ldtk", file), &["level file \"a/A.ldtkl\""]);
}

#[test]
fn levels_must_line_up_and_lie_near_each_other() {
    let pair = |x| {
        project("Free", &[level("A", [0; 3], [1, 1]), level("B", [x, 0, 0], [1, 1])]).to_string()
    };
    assert_says(&refusal("a.ldtk", pair(19)), &["level \"B\"", "line up"]);
    assert_says(&refusal("a.ldtk", pair(2_000_000_000)), &["limit"]);
}

/// A level whose layer has these keys besides.
fn level_with(name: &str, x: i32, keys: Value) -> Value {
    let mut level = level(name, [x, 0, 0], [1, 2]);
    level["layerInstances"][0]
        .as_object_mut()
        .unwrap()
        .append(&mut keys.as_object().unwrap().clone());
    level
}

#[test]
fn an_offset_moves_cells_and_what_is_left_moves_pixels() {
    let keys = json!({ "__pxTotalOffsetX": 11, "__pxTotalOffsetY": -2, "__opacity": 0.4 });
    let map = read("a.ldtk", project("Free", &[level_with("A", 0, keys)]).to_string()).unwrap();
    assert_eq!(map.layers()[0].style(), LayerStyle::default().offset(3, -2).opacity(102));
    assert_says(&map.notes().concat(), &["out of their level"]);
    assert_eq!(cells(Ok(map)), "_ Wall");
}

#[test]
fn a_level_may_lie_off_the_grid_by_its_layers_offset() {
    for offset in [-3, 5] {
        let off = level_with("B", 16 - offset, json!({ "__pxTotalOffsetX": offset }));
        let on = level("A", [0; 3], [1, 1]);
        for levels in [[on.clone(), off.clone()], [off, on]] {
            let file = project("Free", &levels).to_string();
            let map = read("a.ldtk", &*file).unwrap();
            assert_eq!(map.layers()[0].style(), LayerStyle::default());
            assert_eq!(cells(Ok(map)), "Wall Wall Wall 2");
            let alone = guess().level("B").read("a.ldtk", file, &mut NoFiles).unwrap();
            assert_eq!(alone.layers()[0].neighbours(), [(-1, 0, 1)]);
        }
    }
}

#[test]
fn a_layer_is_left_out_where_it_is_hidden_unless_it_is_chosen() {
    let hidden = level_with("B", 16, json!({ "visible": false }));
    let file = project("Free", &[level("A", [0; 3], [1, 1]), hidden]).to_string();
    assert_eq!(cells(read("a.ldtk", &*file)), "Wall Wall _ _");
    assert_eq!(
        cells(guess().layer("Solid").read("a.ldtk", &*file, &mut NoFiles)),
        "Wall Wall Wall 2"
    );
    assert_eq!(cells(guess().level("B").read("a.ldtk", file, &mut NoFiles)), "Wall 2");
}

#[test]
fn cells_may_be_listed_as_before_0_8_or_stop_short() {
    let file = |keys| project("Free", &[level_with("A", 0, keys)]).to_string();
    let old = file(json!({ "intGridCsv": null, "intGrid": [{ "coordId": 1, "v": 0 }] }));
    assert_eq!(cells(read("a.ldtk", old)), "_ Wall");
    let short = read("a.ldtk", file(json!({ "intGridCsv": [1] }))).unwrap();
    assert_says(
        &short.warning_messages()[0].to_string(),
        &["\"A\"", "\"Solid\"", "last 1 of its 2"],
    );
    assert_eq!(cells(Ok(short)), "Wall _");
    assert_says(
        &refusal("a.ldtk", file(json!({ "intGridCsv": [1, 1, 1] }))),
        &["holds 3", "change a cell"],
    );
    assert_says(
        &refusal("a.ldtk", file(json!({ "__cWid": 30_000, "__cHei": 30_000 }))),
        &["holds 2"],
    );
}
