//! An export as an LDtk 1.5.3 project with one level.

use tilewright::Grid;

use super::{
    definitions, iid,
    layers::{LEVEL_UID, RuleLayer, Stack, Stacks, TILESET_UID},
    project_iid,
};
use crate::{
    Error, ErrorKind,
    export::{
        Collision, Export,
        atlas::SHARED_PICTURE,
        json_writer::JsonWriter,
        scene::{Scene, SceneLayer},
    },
};

/// The editor reads a project as one JavaScript string, and none can be longer than about this.
const MAX_BYTES: usize = 500 << 20;
/// The level to start painting on when there is no map.
const BLANK_LEVEL: (u32, u32) = (32, 24);

pub(crate) fn write(scene: &Scene<'_, '_>, export: &mut Export) -> Result<(), Error> {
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

    let mut json = JsonWriter::new();
    json.put("jsonVersion", "1.5.3").put("appBuildId", 473_702).put("nextUid", stacks.next_uid);
    json.put("iid", project_iid()).put("dummyWorldIid", iid(TILESET_UID));
    for key in ["defaultGridSize", "defaultEntityWidth", "defaultEntityHeight"] {
        json.put(key, tile);
    }
    for key in ["worldGridWidth", "worldGridHeight", "defaultLevelWidth", "defaultLevelHeight"] {
        json.put(key, 16 * tile);
    }
    json.fixed(
        r##""identifierStyle":"Free","toc":[],"worldLayout":"Free","defaultPivotX":0,
        "defaultPivotY":0,"bgColor":"#40465B","defaultLevelBgColor":"#696A79","minifyJson":false,
        "externalLevels":false,"exportTiled":false,"simplifiedExport":false,
        "imageExportMode":"None","exportLevelBg":true,"pngFilePattern":null,"backupOnSave":false,
        "backupLimit":10,"backupRelPath":null,"levelNamePattern":"Level_%idx","tutorialDesc":null,
        "customCommands":[],"flags":[],"worlds":[]"##,
    );
    definitions::write(&mut json, scene, &stacks, &picture);

    json.array("levels").object().put("uid", LEVEL_UID).put("iid", iid(LEVEL_UID));
    json.put("identifier", "Level_0").put("pxWid", size.0 * tile).put("pxHei", size.1 * tile);
    json.fixed(
        r##""worldX":0,"worldY":0,"worldDepth":0,"__bgColor":"#696A79","bgColor":null,
        "__smartColor":"#ADADB5","bgRelPath":null,"bgPos":null,"__bgPos":null,"bgPivotX":0.5,
        "bgPivotY":0.5,"useAutoIdentifier":true,"externalRelPath":null,"fieldInstances":[],
        "__neighbours":[]"##,
    );
    json.array("layerInstances");
    stacks
        .layers()
        .try_for_each(|(stack, layer)| instance(&mut json, scene, stack, layer, size))?;
    export.add_tileset("project.ldtk", json.finish()?);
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

fn instance(
    json: &mut JsonWriter,
    scene: &Scene<'_, '_>,
    stack: &Stack<'_, '_>,
    layer: &RuleLayer,
    size: (u32, u32),
) -> Result<(), Error> {
    json.object().put("iid", iid(layer.uid)).put("__identifier", &layer.identifier);
    json.put("__type", stack.type_of(layer))
        .put("layerDefUid", layer.uid)
        .put("levelId", LEVEL_UID);
    json.put("__cWid", size.0).put("__cHei", size.1).put("__gridSize", scene.tile_size().0);
    json.put("__tilesetDefUid", TILESET_UID).put("__tilesetRelPath", SHARED_PICTURE);
    json.fixed(
        r#""__opacity":1,"__pxTotalOffsetX":0,"__pxTotalOffsetY":0,"pxOffsetX":0,"pxOffsetY":0,
        "visible":true,"optionalRules":[],"seed":0,"overrideTilesetUid":null,"gridTiles":[],
        "entityInstances":[]"#,
    );
    let blank = Grid::default();
    let grid = stack.source.map_or(&blank, |source| source.map.grid());
    json.array("intGridCsv");
    for y in (0..size.1 as i32).filter(|_| layer.uid == stack.grid_uid()) {
        json.item(|out| out.list((0..size.0 as i32).map(|x| grid.get(x, y).unwrap_or(0))));
    }
    json.end().array("autoLayerTiles");
    if let Some(source) = stack.source {
        tiles(json, scene, source, layer, size)?;
    }
    json.end().end();
    Ok(())
}

/// The tiles already placed, each filed under the rule that gives it.
fn tiles(
    json: &mut JsonWriter,
    scene: &Scene<'_, '_>,
    source: &SceneLayer<'_>,
    layer: &RuleLayer,
    size: (u32, u32),
) -> Result<(), Error> {
    let mut groups = [None; 256];
    layer.groups.iter().for_each(|group| groups[usize::from(group.material)] = Some(group));
    let tile = scene.tile_size().0 as i32;
    let offset = if layer.plane.is_dual { scene.dual_offset().0 } else { 0 };
    scene.rows(source, &layer.plane, size, |y, row| {
        for (x, placed) in (0..).zip(row).filter_map(|(x, cell)| Some((x, (*cell)?))) {
            let Some(group) = groups[usize::from(placed.look.material)] else { continue };
            let cell = source.map.grid().get(x, y as i32).unwrap_or(0);
            let rule = group
                .rule_uid(group.rules.test_of[usize::from(cell)].into(), placed.look.shape.index());
            json.item(|out| {
                out.text("{\"px\":[")?;
                out.list([x * tile + offset, y as i32 * tile + offset])?;
                out.text("],\"src\":[")?;
                out.list(<[u64; 2]>::from(scene.atlas.geometry.pixel(placed.slot)))?;
                out.text("],\"f\":0,\"t\":")?;
                out.number(placed.slot)?;
                out.text(",\"d\":[")?;
                out.list([rule, y * size.0 + x as u32])?;
                out.text("],\"a\":1}")
            });
        }
        check_length(json.len())
    })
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
