//! Our art in someone's LDtk project.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A project with no art, whose values are 4 for `name` and 7 for something of its own.
fn write_project(sandbox: &Sandbox, name: &str, map: &str) {
    let (columns, rows) = (map.lines().next().unwrap().len(), map.lines().count());
    let cells = Vec::from_iter(map.lines().flat_map(str::chars).map(|it| match it {
        '#' => 4,
        'x' => 7,
        _ => 0,
    }));
    let values =
        json!([{ "value": 7, "identifier": "spikes" }, { "value": 4, "identifier": name }]);
    let project = json!({
        "jsonVersion": "1.5.3", "nextUid": 50, "worldLayout": "Free",
        "defs": {
            "tilesets": [], "entities": [],
            "layers": [{ "uid": 1, "identifier": "Grid", "__type": "IntGrid", "gridSize": 16, "intGridValues": values }],
        },
        "levels": [{
            "identifier": "Cave", "uid": 2, "pxWid": 16 * columns, "pxHei": 16 * rows,
            "layerInstances": [{ "layerDefUid": 1, "__cWid": columns, "__cHei": rows, "intGridCsv": cells }],
        }],
    });
    sandbox.write("world.ldtk", serde_json::to_string_pretty(&project).unwrap());
    sandbox.write("same.txt", map.replace('x', "."));
}

fn read(sandbox: &Sandbox) -> Value {
    serde_json::from_slice(&sandbox.read("world.ldtk")).unwrap()
}

#[track_caller]
fn assert_looks_as(sandbox: &Sandbox, art: &str) {
    sandbox.ok("render world.ldtk --own-art -o own.png");
    sandbox.ok(&format!("render same.txt {art} -o same.png"));
    assert!(sandbox.image("own.png").pixels() == sandbox.image("same.png").pixels());
}

#[test]
fn a_sheet_becomes_a_tileset_and_rules_that_are_refreshed_in_place() {
    let sandbox = Sandbox::with_demo();
    write_project(&sandbox, "Wall", "###.x\n##x.#\n.#..#\n");
    let before = String::from_utf8(sandbox.read("world.ldtk")).unwrap();
    sandbox
        .ok("update world.ldtk --sheet wall=wall.png")
        .says(&["Cave/Grid_wall", "8 cells changed"]);
    assert_looks_as(&sandbox, "--no-project --sheet wall.png");

    // Lines are only added, but for the counter and the list that was empty.
    let after = String::from_utf8(sandbox.read("world.ldtk")).unwrap();
    let mut lines = after.lines();
    let is_changed = |line: &&str| line.contains("nextUid") || line.contains("tilesets");
    assert!(before.lines().filter(|line| !is_changed(line)).all(|line| lines.any(|it| it == line)));

    // The editor's own run of those rules gives the same tiles.
    sandbox.ok("update world.ldtk --check");
    sandbox.ok("update world.ldtk --sheet wall=wall.png --check");

    let first = read(&sandbox);
    sandbox.ok("update world.ldtk --sheet wall=wall.png --sheet 7=path.png");
    let (second, group) = (read(&sandbox), "/defs/layers/0/autoRuleGroups/0");
    assert_eq!(second["defs"]["tilesets"].as_array().unwrap().len(), 1);
    assert_eq!(second["defs"]["layers"].as_array().unwrap().len(), 2);
    assert_eq!(second.pointer(group), first.pointer(group));
    assert_eq!(
        second["levels"][0]["layerInstances"][0]["autoLayerTiles"].as_array().unwrap().len(),
        10
    );
    sandbox.ok("update world.ldtk --check");
}

#[test]
fn a_project_brings_its_variants_and_decals() {
    let sandbox = Sandbox::with_demo();
    let toml = r##"
        tile = 16
        [[material]]
        name = "grass"
        symbols = ["#"]
        sheet = "grass.png"
        variants = [{ fill = "grass-flowers.png" }]
        [[rule]]
        name = "tree"
        pattern = [".", "g"]
        legend = { g = "grass" }
        sheet = "tree.png"
    "##;
    sandbox.write("art.toml", toml);
    write_project(&sandbox, "Grass", "......\n######\n######\n######\n");
    sandbox.ok("update world.ldtk --project art.toml");
    assert_looks_as(&sandbox, "--project art.toml");
    sandbox.ok("update world.ldtk --check");

    sandbox.write("art.toml", format!("{toml}offset = [3, 0]"));
    sandbox.ok("update world.ldtk --project art.toml");
    sandbox.ok("update world.ldtk --project art.toml --check");
    let (project, count) = (read(&sandbox), |list: &Value| list.as_array().map_or(0, Vec::len));
    let layers = project["levels"][0]["layerInstances"].as_array().unwrap();
    let total = |key: &str| layers.iter().map(|layer| count(&layer[key])).sum::<usize>();
    assert_eq!(
        [total("gridTiles"), total("entityInstances"), count(&project["defs"]["entities"])],
        [0, 6, 1]
    );
}

#[test]
fn art_that_does_not_fit_changes_nothing() {
    let sandbox = Sandbox::with_demo();
    write_project(&sandbox, "Wall", "#\n");
    sandbox.ok("template --tile 8 -o small.png");
    let before = sandbox.read("world.ldtk");
    sandbox.fails("update world.ldtk --sheet small.png", &["world.ldtk", "16 pixels", "8x8"]);
    sandbox.fails("update world.ldtk --sheet lava=wall.png", &["names none"]);
    assert_eq!(sandbox.read("world.ldtk"), before);
}

#[test]
fn an_export_is_up_to_date_with_its_art_or_without_and_takes_new_art_in_its_own_layers() {
    for starter in ["", "--starter dungeon", "--starter platformer"] {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!("new . {starter}"));
        sandbox.ok("export --to ldtk -o .");
        let counts = || {
            let project: Value = serde_json::from_slice(&sandbox.read("project.ldtk")).unwrap();
            ["layers", "tilesets"].map(|key| project["defs"][key].as_array().unwrap().len())
        };
        let ([layers, _], update) = (counts(), "update project.ldtk --project tilewright.toml");
        sandbox.ok("update project.ldtk --check");
        sandbox.ok(&format!("{update} --check"));

        sandbox.ok(&format!("{update} --seed 1"));
        assert_eq!(counts(), [layers, 1], "{starter}");
        // Without the manifest, nothing says that the picture is of this art.
        std::fs::remove_file(sandbox.path("tilewright-manifest.json")).unwrap();
        sandbox.ok(update);
        assert_eq!(counts(), [layers, 2], "{starter}");
        sandbox.ok(&format!("{update} --check"));
        sandbox.ok("update project.ldtk --check");
    }
}

#[test]
fn without_the_art_an_export_changes_only_round_the_cell_that_was_painted() {
    let sandbox = Sandbox::with_demo();
    sandbox.ok("export --to ldtk -o .");
    let mut project: Value = serde_json::from_slice(&sandbox.read("project.ldtk")).unwrap();
    let layers = project["levels"][0]["layerInstances"].as_array_mut().unwrap();
    let ground = layers.last_mut().unwrap();
    let columns = ground["__cWid"].as_u64().unwrap() as usize;
    ground["intGridCsv"][12 * columns + 20] = 0.into();
    sandbox.write("project.ldtk", project.to_string());
    let lines = sandbox.ok("update project.ldtk --json");
    let changed = lines.text().lines().flat_map(|line| {
        let layer: Value = serde_json::from_str(line).unwrap();
        serde_json::from_value::<Vec<(i32, i32)>>(layer["changed"].clone()).unwrap()
    });
    let changed = Vec::from_iter(changed);
    assert!(changed.contains(&(20, 12)) && changed.len() > 4, "{changed:?}");
    assert!(
        changed.iter().all(|&(x, y)| x.abs_diff(20) <= 1 && y.abs_diff(12) <= 1),
        "{changed:?}"
    );
    sandbox.ok("update project.ldtk --check");
}
