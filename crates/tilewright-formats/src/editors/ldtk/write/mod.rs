//! An export as an LDtk 1.5.3 project with one level.

mod definitions;
mod layers;
mod rules;

use std::cell::Cell;

use layers::{LEVEL_UID, RuleLayer, Stack, Stacks, TILESET_UID};
use serde::Serialize;
use serde_json::json;

use super::{iid, project_iid};
use crate::{
    Error, ErrorKind,
    export::{
        Collision, Export,
        atlas::SHARED_PICTURE,
        json::{With, document, lazy},
        output::Row,
        scene::{Scene, SceneLayer, filled},
    },
};

/// The editor reads a project as one JavaScript string, and none can be longer than about this.
const MAX_BYTES: usize = 500 << 20;
/// The level to start painting on when there is no map.
const BLANK_LEVEL: (u32, u32) = (32, 24);

pub(super) fn write(scene: &Scene<'_, '_>, export: &mut Export) -> Result<(), Error> {
    let (tile, tile_height) = scene.tile_size();
    if tile != tile_height {
        let cause = format!("LDtk's tiles are square, and these are {tile}x{tile_height}");
        return Err(Error::unsupported(cause, "use square tiles, or export to another target"));
    }
    let picture = export.add_shared_picture(scene.atlas)?;
    let stacks = Stacks::new(scene);
    let size = if scene.layers.is_empty() {
        BLANK_LEVEL
    } else {
        scene.size_with(stacks.has_spare_border)
    };
    check_least_length(scene, size)?;

    let tile_bytes = Cell::new(0);
    let instances =
        stacks.layers().map(|(stack, layer)| instance(scene, stack, layer, size, &tile_bytes));
    let level = json!({
        "uid": LEVEL_UID, "iid": iid(LEVEL_UID), "identifier": "Level_0",
        "pxWid": size.0 * tile, "pxHei": size.1 * tile, "worldX": 0, "worldY": 0, "worldDepth": 0,
        "__bgColor": "#696A79", "bgColor": null, "__smartColor": "#ADADB5", "bgRelPath": null,
        "bgPos": null, "__bgPos": null, "bgPivotX": 0.5, "bgPivotY": 0.5, "useAutoIdentifier": true,
        "externalRelPath": null, "fieldInstances": [], "__neighbours": [],
    });
    let project = json!({
        "jsonVersion": "1.5.3", "appBuildId": 473_702, "nextUid": stacks.next_uid,
        "iid": project_iid(), "dummyWorldIid": iid(TILESET_UID),
        "defaultGridSize": tile, "defaultEntityWidth": tile, "defaultEntityHeight": tile,
        "worldGridWidth": 16 * tile, "worldGridHeight": 16 * tile,
        "defaultLevelWidth": 16 * tile, "defaultLevelHeight": 16 * tile,
        "identifierStyle": "Free", "toc": [], "worldLayout": "Free", "defaultPivotX": 0,
        "defaultPivotY": 0, "bgColor": "#40465B", "defaultLevelBgColor": "#696A79",
        "minifyJson": false, "externalLevels": false, "exportTiled": false,
        "simplifiedExport": false, "imageExportMode": "None", "exportLevelBg": true,
        "pngFilePattern": null, "backupOnSave": false, "backupLimit": 10, "backupRelPath": null,
        "levelNamePattern": "Level_%idx", "tutorialDesc": null, "customCommands": [], "flags": [],
        "worlds": [],
    })
    .with("defs", definitions::all(scene, &stacks, &picture))
    .with("levels", [level.with("layerInstances", lazy(instances))]);
    let project = document(project)?;
    check_length(project.0.len().max(tile_bytes.get()))?;
    export.add_tileset("project.ldtk", project);
    warn(scene, &stacks, export);
    Ok(())
}

/// Refuses at once a map that could not fit even with the shortest numbers.
fn check_least_length(scene: &Scene<'_, '_>, (width, height): (u32, u32)) -> Result<(), Error> {
    const SHORTEST_TILE: usize = 56;
    let length = |layer: &SceneLayer<'_>| {
        let filled = layer.map.grid().as_slice().iter().filter(|&&cell| cell != 0).count();
        filled.saturating_mul(SHORTEST_TILE).saturating_add(2 * width as usize * height as usize)
    };
    check_length(scene.layers.iter().map(length).fold(0, usize::saturating_add))
}

fn check_length(bytes: usize) -> Result<(), Error> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    let cause =
        format!("the project would be over {} MiB, which LDtk cannot open", MAX_BYTES >> 20);
    Err(Error::new(ErrorKind::TooLarge, cause, "split the map, or export to tiled or json"))
}

/// Its tiles are counted in `tile_bytes`, and stop once that is past the limit.
fn instance(
    scene: &Scene<'_, '_>,
    stack: &Stack<'_, '_>,
    layer: &RuleLayer,
    size: (u32, u32),
    tile_bytes: &Cell<usize>,
) -> impl Serialize {
    let grid = stack.source.map(|source| source.map.grid());
    let values = (0..size.1 as i32).filter(|_| layer.uid == stack.grid_uid()).map(move |y| {
        Row::default()
            .numbers((0..size.0 as i32).map(|x| grid.and_then(|it| it.get(x, y)).unwrap_or(0)))
    });
    let tiles = stack.source.into_iter().flat_map(move |source| tiles(scene, source, layer, size));
    let tiles = tiles.take_while(|row| {
        tile_bytes.update(|bytes| bytes + row.0.len());
        tile_bytes.get() <= MAX_BYTES
    });
    json!({
        "iid": iid(layer.uid), "__identifier": layer.identifier, "__type": stack.type_of(layer),
        "layerDefUid": layer.uid, "levelId": LEVEL_UID, "__cWid": size.0, "__cHei": size.1,
        "__gridSize": scene.tile_size().0, "__tilesetDefUid": TILESET_UID,
        "__tilesetRelPath": SHARED_PICTURE, "__opacity": 1, "__pxTotalOffsetX": 0,
        "__pxTotalOffsetY": 0, "pxOffsetX": 0, "pxOffsetY": 0, "visible": true, "optionalRules": [],
        "seed": 0, "overrideTilesetUid": null, "gridTiles": [], "entityInstances": [],
    })
    .with("intGridCsv", lazy(values))
    .with("autoLayerTiles", lazy(tiles))
}

/// The tiles already placed, a line each, and each filed under the rule that gives it.
fn tiles(
    scene: &Scene<'_, '_>,
    source: &SceneLayer<'_>,
    layer: &RuleLayer,
    size: (u32, u32),
) -> impl Iterator<Item = Row> {
    let mut groups = [None; 256];
    layer.groups.iter().for_each(|group| groups[usize::from(group.material)] = Some(group));
    let (tile, offset) = (scene.tile_size().0 as i32, scene.offset_of(&layer.plane).0);
    let rows = scene.rows(source, &layer.plane, size).zip(0..).map(move |(cells, y)| {
        filled(&cells).fold(Row::default(), |row, (x, placed)| {
            let Some(group) = groups[usize::from(placed.look.material)] else { return row };
            let cell = source.map.grid().get(x as i32, y as i32).unwrap_or(0);
            let test = group.rules.test_of[usize::from(cell)].into();
            if row.0.is_empty() { row } else { row.text(",\n\t\t\t") }
                .text("{\"px\":[")
                .numbers([x, y].map(|cell| cell as i32 * tile + offset))
                .text("],\"src\":[")
                .numbers(<[u64; 2]>::from(scene.atlas.geometry.pixel(placed.slot)))
                .text("],\"f\":0,\"t\":")
                .numbers([placed.slot])
                .text(",\"d\":[")
                .numbers([group.rule_uid(test, placed.look.shape.index()), y * size.0 + x])
                .text("],\"a\":1}")
        })
    });
    rows.filter(|row| !row.0.is_empty())
}

fn warn(scene: &Scene<'_, '_>, stacks: &Stacks<'_, '_>, export: &mut Export) {
    let groups = || stacks.layers().flat_map(|(_, layer)| &layer.groups);
    if let Some(names) =
        scene.names_where(|id, _| groups().any(|g| g.material == id && !g.rules.is_exact))
    {
        export.warn(format!(
            "LDtk's rules cannot test for all that {names} joins through `over` or `connects`: the placed tiles are right, but repainting draws some extra borders"
        ));
    }
    let loses_edges =
        |stack: &Stack<'_, '_>| !stack.extends && stack.source.is_some_and(SceneLayer::sees_beyond);
    if stacks.stacks.iter().any(loses_edges) {
        export.warn(
            "LDtk's rules cannot follow this edge policy: the placed tiles do, but repainting at the level's border will not",
        );
    }
    if let Some(names) = scene.names_where(|_, material| material.frame_count() > 1) {
        export.warn(format!(
            "LDtk has no tile animation ({names}): only the first frame is exported"
        ));
    }
    if let Some(names) = scene.names_where(|_, material| material.variants.len() > 1) {
        export.warn(format!(
            "LDtk deals variants ({names}) anew where it applies the rules, with weights rounded to about 1%"
        ));
    }
    let wants_collision = scene.exporter.collision != Collision::None;
    if let Some(names) = scene.names_where(|_, material| material.solid && wants_collision) {
        export.warn(format!(
            "LDtk has no collision shapes: take the IntGrid values of {names} as solid"
        ));
    }
}
