//! An export as an LDtk 1.5.3 project with a level for each map.

pub(super) mod decals;
pub(super) mod definitions;
pub(super) mod layers;
pub(super) mod parts;
pub(super) mod rules;

use std::cell::Cell;

use layers::{DecalRun, LEVEL_UID, Layer, RuleLayer, Stack, Stacks, TILESET_UID, identifier};
use parts::changed;
use serde::Serialize;
use serde_json::{Value, json};
use tilewright::Terrain;
use twox_hash::XxHash64;

use super::iid;
use crate::{
    Error, ErrorKind,
    export::{
        Collision, Export, Row, Scene, SceneLayer, filled,
        json::{With, document, lazy},
    },
    names::UniqueNames,
};

/// The editor reads a project as one JavaScript string, and none can be longer than about this.
const MAX_BYTES: usize = 500 << 20;
/// The level to start painting on when there is no map.
const BLANK_LEVEL: (u32, u32) = (32, 24);

pub(super) fn write(scenes: &[Scene<'_, '_>], export: &mut Export) -> Result<(), Error> {
    let scene = &scenes[0];
    let (tile, tile_height) = scene.tile_size();
    if tile != tile_height {
        let cause = format!("LDtk's tiles are square, and these are {tile}x{tile_height}");
        return Err(Error::unsupported(cause, "use square tiles, or export to another target"));
    }
    let picture = export.add_shared_picture(scene.atlas)?;
    let stacks = Stacks::new(scenes);
    let levels = Level::all(scenes, &stacks);
    check_length(levels.iter().map(Level::least_length).fold(0, usize::saturating_add))?;

    let (identity, tile_bytes) = (scene.atlas.places.identity, Cell::new(0));
    let next_uid = stacks.next_uid + levels.len() as u32 - 1;
    let project = json!({
        "jsonVersion": "1.5.3", "appBuildId": 473_702, "nextUid": next_uid,
        "iid": iid(identity, 0), "dummyWorldIid": iid(identity, TILESET_UID.into()),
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
    .with("levels", lazy(levels.iter().map(|one| level(one, &stacks, &tile_bytes))));
    let project = document(project)?;
    check_length(project.0.len().max(tile_bytes.get()))?;
    export.add_tileset("project.ldtk", project);
    warn(scene, &stacks, export);
    Ok(())
}

/// One map, and its place in the project.
struct Level<'l, 's, 'a> {
    scene: &'l Scene<'s, 'a>,
    index: usize,
    uid: u32,
    /// `None` for a map that comes alone, which LDtk names.
    identifier: Option<String>,
    /// In cells.
    left: u64,
    size: (u32, u32),
}

impl<'l, 's, 'a> Level<'l, 's, 'a> {
    /// Side by side, and apart, so that none is taken for another's neighbour.
    fn all(scenes: &'l [Scene<'s, 'a>], stacks: &Stacks<'_, '_>) -> Vec<Self> {
        const GAP: u64 = 4;
        let (mut right, mut identifiers) = (0, UniqueNames::default());
        let level = |(index, scene): (usize, &'l Scene<'s, 'a>)| {
            let is_blank = scene.layers.is_empty();
            let size =
                if is_blank { BLANK_LEVEL } else { scene.size_with(stacks.has_spare_border) };
            let uid = if index == 0 { LEVEL_UID } else { stacks.next_uid + index as u32 - 1 };
            let identifier = (scenes.len() > 1 || scene.name != "map")
                .then(|| identifiers.claim(&identifier(&scene.name)));
            let left = right;
            right += u64::from(size.0) + GAP;
            Self { scene, index, uid, identifier, left, size }
        };
        scenes.iter().enumerate().map(level).collect()
    }

    /// That of the level or of one of its layers. It goes by the level's name, not its place.
    fn iid(&self, uid: u64) -> String {
        let name = self.scene.name.as_bytes();
        let own = if self.identifier.is_some() { XxHash64::oneshot(0, name) >> 16 } else { 0 };
        iid(self.scene.atlas.places.identity, own ^ uid)
    }

    /// Its length in the file if every number were short.
    fn least_length(&self) -> usize {
        const SHORTEST_TILE: usize = 56;
        let length = |layer: &SceneLayer<'_>| {
            let filled = layer.map.grid().as_slice().iter().filter(|&&cell| cell != 0).count();
            filled
                .saturating_mul(SHORTEST_TILE)
                .saturating_add(2 * self.size.0 as usize * self.size.1 as usize)
        };
        self.scene.layers.iter().map(length).fold(0, usize::saturating_add)
    }
}

fn level(
    level: &Level<'_, '_, '_>,
    stacks: &Stacks<'_, '_>,
    tile_bytes: &Cell<usize>,
) -> impl Serialize {
    let (tile, (width, height)) = (level.scene.tile_size().0, level.size);
    let instances = stacks.all_layers().map(move |(stack, layer)| match layer {
        Layer::Rules(layer) => Layer::Rules(instance(level, stack, layer, tile_bytes)),
        Layer::Decals(run) => Layer::Decals(decal_instance(level, stacks, stack, run)),
    });
    json!({
        "uid": level.uid, "iid": level.iid(LEVEL_UID.into()), "useAutoIdentifier": level.identifier.is_none(),
        "identifier": level.identifier.as_deref().unwrap_or("Level_0"), "pxWid": width * tile,
        "pxHei": height * tile, "worldX": level.left * u64::from(tile), "worldY": 0, "worldDepth": 0,
        "__bgColor": "#696A79", "bgColor": null, "__smartColor": "#ADADB5", "bgRelPath": null,
        "bgPos": null, "__bgPos": null, "bgPivotX": 0.5, "bgPivotY": 0.5,
        "externalRelPath": null, "fieldInstances": [], "__neighbours": [],
    })
    .with("layerInstances", lazy(instances))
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
    level: &Level<'_, '_, '_>,
    stack: &Stack<'_, '_>,
    layer: &RuleLayer,
    tile_bytes: &Cell<usize>,
) -> impl Serialize {
    let (scene, size, source) = (level.scene, level.size, stack.sources[level.index]);
    let grid = source.map(|source| source.map.grid());
    let values = (0..size.1 as i32).filter(|_| layer.uid == stack.grid_uid()).map(move |y| {
        Row::default()
            .numbers((0..size.0 as i32).map(|x| grid.and_then(|it| it.get(x, y)).unwrap_or(0)))
    });
    let tiles = source.into_iter().flat_map(move |source| tiles(scene, source, layer, size));
    let tiles = tiles.take_while(|row| {
        tile_bytes.update(|bytes| bytes + row.0.len());
        tile_bytes.get() <= MAX_BYTES
    });
    let head = instance_head(level, stack, (layer.uid, &layer.identifier, stack.type_of(layer)));
    changed(head, json!({ "gridTiles": [], "entityInstances": [] }))
        .with("intGridCsv", lazy(values))
        .with("autoLayerTiles", lazy(tiles))
}

fn decal_instance(
    level: &Level<'_, '_, '_>,
    stacks: &Stacks<'_, '_>,
    stack: &Stack<'_, '_>,
    layer: &DecalRun,
) -> impl Serialize {
    let (scene, (kind, list)) = (level.scene, decals::kind(layer.run));
    let origin = ((level.left * u64::from(scene.tile_size().0)) as i64, 0);
    let pieces =
        stack.sources[level.index].into_iter().flat_map(|it| decals::pieces(it, layer.run));
    let items = pieces.zip(1..).map(move |(piece, number): (_, u64)| match layer.run.is_on_grid {
        true => decals::grid_tile(scene.atlas, piece, level.size.0),
        false => {
            let iid = level.iid(number << 20 | u64::from(layer.uid));
            decals::entity(&stacks.entities[&piece.slot], &iid, piece.at, origin)
        }
    });
    let mut head = instance_head(level, stack, (layer.uid, &layer.identifier, kind));
    for other in ["intGridCsv", "autoLayerTiles", "gridTiles", "entityInstances"] {
        if other != list {
            head[other] = json!([]);
        }
    }
    head.with(list, lazy(items))
}

fn instance_head(
    level: &Level<'_, '_, '_>,
    stack: &Stack<'_, '_>,
    (uid, identifier, kind): (u32, &str, &'static str),
) -> Value {
    let (scene, source) = (level.scene, stack.sources[level.index]);
    let tileset = (TILESET_UID, &*scene.atlas.places.shared_picture());
    let head = parts::LayerHead { uid, identifier, kind, cell_size: scene.tile_size().0, tileset };
    let offset = source.map_or((0, 0), |source| source.map.style().offset);
    let instance = head.instance(&level.iid(uid.into()), level.uid, level.size, offset);
    changed(instance, json!({ "__opacity": stack.opacity() }))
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
            let Some((look, group)) =
                placed.look.and_then(|look| Some((look, groups[usize::from(look.material)]?)))
            else {
                return row;
            };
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
                .numbers([group.rule_uid(test, look.shape.index()), y * size.0 + x])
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
    let loses_edges = |stack: &Stack<'_, '_>| {
        !stack.extends && stack.sources.iter().flatten().any(|it| it.sees_beyond())
    };
    if stacks.stacks.iter().any(loses_edges) {
        export.warn(
            "LDtk's rules cannot follow this edge policy: the placed tiles do, but repainting at the level's border will not",
        );
    }
    let rules = || scene.layers.iter().filter_map(|it| it.map.rules()).flat_map(|it| it.iter());
    if rules().next().is_some() {
        let frames = if rules().any(|rule| rule.frames.len() > 1) { " and still" } else { "" };
        export.warn(format!(
            "in LDtk, decals are fixed{frames} tiles and entities: they do not follow repainting"
        ));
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
