//! LDtk cannot run here, so this replays its auto-layer rules. The interpreter first reproduces
//! the tiles of projects that the editor saved, and then our export is held to it.

use std::{
    collections::{BTreeSet, HashMap},
    fs,
    path::Path,
    process::Command,
};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use super::{
    cases::Case,
    picture::{self, Stamp},
};
use crate::shell::Run;

const ANYTHING: i64 = 1_000_001;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Project {
    next_uid: i64,
    defs: Definitions,
    levels: Vec<Level>,
}

#[derive(Deserialize)]
struct Definitions {
    layers: Vec<LayerDefinition>,
    tilesets: Vec<Tileset>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Tileset {
    uid: i64,
    rel_path: Option<String>,
    px_wid: i64,
    tile_grid_size: i64,
    spacing: i64,
    padding: i64,
    cached_pixel_data: Option<HashMap<String, Option<String>>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct LayerDefinition {
    uid: i64,
    identifier: String,
    grid_size: i64,
    tileset_def_uid: Option<i64>,
    auto_source_layer_def_uid: Option<i64>,
    int_grid_values: Vec<GridValue>,
    auto_rule_groups: Vec<Group>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct GridValue {
    value: i64,
    identifier: Option<String>,
    group_uid: i64,
}

#[derive(Deserialize)]
struct Group {
    uid: i64,
    rules: Vec<Rule>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    uid: i64,
    size: i64,
    pattern: Vec<i64>,
    tile_rects_ids: Vec<Vec<i64>>,
    break_on_match: bool,
    out_of_bounds_value: Option<i64>,
    chance: f64,
    perlin_active: bool,
    flip_x: bool,
    flip_y: bool,
    x_modulo: i64,
    y_modulo: i64,
    tile_x_offset: i64,
    tile_y_offset: i64,
    tile_random_x_min: i64,
    tile_random_x_max: i64,
    tile_random_y_min: i64,
    tile_random_y_max: i64,
}

impl Rule {
    fn jitters(&self) -> bool {
        [
            self.tile_random_x_min,
            self.tile_random_x_max,
            self.tile_random_y_min,
            self.tile_random_y_max,
        ] != [0; 4]
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Level {
    uid: i64,
    layer_instances: Vec<Instance>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Instance {
    layer_def_uid: i64,
    #[serde(rename = "__cWid")]
    width: i64,
    #[serde(rename = "__cHei")]
    height: i64,
    int_grid_csv: Vec<i64>,
    auto_layer_tiles: Vec<Tile>,
}

#[derive(Deserialize)]
struct Tile {
    px: (i64, i64),
    src: (i64, i64),
    f: u8,
    t: i64,
    /// The rule and the cell.
    d: (i64, i64),
}

/// A rule, the cell that it matched, and its flips.
type Match = (i64, i64, u8);

/// A layer of one level, with all that its rules read.
struct View<'a> {
    layer: &'a LayerDefinition,
    instance: &'a Instance,
    tileset: &'a Tileset,
    values: &'a [GridValue],
    cells: &'a [i64],
}

impl Project {
    fn load(path: &Path) -> Result<Self> {
        Ok(serde_json::from_slice(
            &fs::read(path).with_context(|| format!("reading {}", path.display()))?,
        )?)
    }

    /// The layers that have rules, lowest first.
    fn views(&self) -> Result<Vec<View<'_>>> {
        let layer =
            |uid| self.defs.layers.iter().find(|layer| layer.uid == uid).context("no such layer");
        let mut views = Vec::new();
        for level in &self.levels {
            for instance in level.layer_instances.iter().rev() {
                let own = layer(instance.layer_def_uid)?;
                if own.auto_rule_groups.is_empty() {
                    continue;
                }
                let source = layer(own.auto_source_layer_def_uid.unwrap_or(own.uid))?;
                let grid =
                    level.layer_instances.iter().find(|grid| grid.layer_def_uid == source.uid);
                let cells = &grid.context("no source layer")?.int_grid_csv;
                ensure!(cells.len() as i64 == instance.width * instance.height);
                let tileset =
                    self.defs.tilesets.iter().find(|set| Some(set.uid) == own.tileset_def_uid);
                let tileset = tileset.context("no such tileset")?;
                views.push(View {
                    layer: own,
                    instance,
                    tileset,
                    values: &source.int_grid_values,
                    cells,
                });
            }
        }
        Ok(views)
    }
}

impl View<'_> {
    fn rules(&self) -> impl Iterator<Item = &Rule> {
        self.layer.auto_rule_groups.iter().flat_map(|group| &group.rules)
    }

    fn fits(&self, rule: &Rule, (x, y): (i64, i64), flips: u8) -> bool {
        let Instance { width, height, .. } = *self.instance;
        let sign = |bit| if flips & bit == 0 { 1 } else { -1 };
        (0..).zip(&rule.pattern).filter(|&(_, &test)| test != 0).all(|(at, &test)| {
            let x = x + sign(1) * (at % rule.size - rule.size / 2);
            let y = y + sign(2) * (at / rule.size - rule.size / 2);
            let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
            let value = if is_inside {
                Some(self.cells[(y * width + x) as usize])
            } else {
                rule.out_of_bounds_value
            };
            let passes = |value| match test.abs() {
                ANYTHING => value != 0,
                group @ 1000.. => {
                    self.values.iter().any(|v| v.value == value && v.group_uid == group / 1000 - 1)
                }
                wanted => value == wanted,
            };
            value.is_some_and(|value| passes(value) == (test > 0))
        })
    }

    /// Applies the rules to every cell, and expects just the saved tiles. Where a rule rolls dice,
    /// the roll is taken from the file.
    fn replay(&self) -> Result<()> {
        let saved: HashMap<Match, i64> =
            self.instance.auto_layer_tiles.iter().map(|t| ((t.d.0, t.d.1, t.f), t.t)).collect();
        let opaque = self
            .tileset
            .cached_pixel_data
            .as_ref()
            .and_then(|data| data.get("opaqueTiles")?.as_ref());
        let is_opaque = |tile: &i64| {
            opaque.is_some_and(|flags| flags.as_bytes().get(*tile as usize) == Some(&b'1'))
        };
        let mut count = 0;
        for cell in 0..self.cells.len() as i64 {
            let (x, y) = (cell % self.instance.width, cell / self.instance.width);
            'rules: for rule in
                self.rules().filter(|rule| x % rule.x_modulo == 0 && y % rule.y_modulo == 0)
            {
                let allowed = u8::from(rule.flip_x) | u8::from(rule.flip_y) << 1;
                for flips in
                    (0..4).filter(|&flips| flips & !allowed == 0 && self.fits(rule, (x, y), flips))
                {
                    let tile = saved.get(&(rule.uid, cell, flips));
                    if tile.is_none() && (rule.chance < 1.0 || rule.perlin_active) {
                        continue;
                    }
                    let tile = tile.with_context(|| {
                        format!("rule {} fits cell {x},{y}, which lacks its tile", rule.uid)
                    })?;
                    count += 1;
                    let is_shifted =
                        (rule.tile_x_offset, rule.tile_y_offset) != (0, 0) || rule.jitters();
                    if rule.break_on_match || is_opaque(tile) && !is_shifted {
                        break 'rules;
                    }
                }
            }
        }
        let placed = self.instance.auto_layer_tiles.len();
        ensure!(count == placed, "the rules give {count} tiles, but {placed} are saved");
        Ok(())
    }

    /// Each tile must be one that its rule offers, and lie where the rule and tileset put it.
    fn check_tiles(&self) -> Result<()> {
        let rules: HashMap<i64, &Rule> = self.rules().map(|rule| (rule.uid, rule)).collect();
        let Tileset { px_wid, tile_grid_size, spacing, padding, .. } = *self.tileset;
        let pitch = tile_grid_size + spacing;
        let columns = (px_wid - 2 * padding + pitch - 1) / pitch;
        for tile in &self.instance.auto_layer_tiles {
            let rule = rules.get(&tile.d.0).context("a tile is filed under no rule")?;
            ensure!(
                rule.tile_rects_ids.iter().any(|ids| *ids == [tile.t]),
                "rule {} has no tile {}",
                rule.uid,
                tile.t
            );
            ensure!(
                tile.src
                    == (padding + tile.t % columns * pitch, padding + tile.t / columns * pitch)
            );
            let (x, y) = (tile.d.1 % self.instance.width, tile.d.1 / self.instance.width);
            let px = (
                x * self.layer.grid_size + rule.tile_x_offset,
                y * self.layer.grid_size + rule.tile_y_offset,
            );
            ensure!(
                tile.px == px || tile.f != 0 || rule.jitters(),
                "cell {x},{y} has a tile at {:?}",
                tile.px
            );
        }
        Ok(())
    }
}

pub(super) fn prove_interpreter(data: &Path) -> Result<()> {
    let mut tiles = 0;
    for name in [
        "AutoLayers_4_Assistant",
        "AutoLayers_1_basic",
        "Typical_TopDown_example",
        "WorldMap_Free_layout",
    ] {
        for view in Project::load(&data.join(format!("ldtk/{name}.ldtk")))?.views()? {
            view.replay()
                .and_then(|()| view.check_tiles())
                .with_context(|| format!("{name}, {}", view.layer.identifier))?;
            tiles += view.instance.auto_layer_tiles.len();
        }
    }
    ensure!(tiles == 249 + 14_950, "{tiles} tiles of the samples were replayed");
    Ok(())
}

/// `is_exact` says whether the export claims that its rules give its tiles.
pub(super) fn check(case: &Case, folder: &Path, data: &Path, is_exact: bool) -> Result<()> {
    let path = folder.join("project.ldtk");
    if fs::metadata(&path)?.len() < 2 << 20 {
        let mut validate = Command::new("python3");
        validate
            .args(["-W", "ignore", "-m", "jsonschema", "-i"])
            .arg(&path)
            .arg(data.join("ldtk/JSON_SCHEMA.json"));
        validate.read().context("validating with the Python package `jsonschema`")?;
    }
    let project = Project::load(&path)?;
    check_names(&project)?;
    if case.has_decals {
        return super::decals::check_ldtk(case, folder);
    }
    let mut stamps = Vec::new();
    for view in project.views()? {
        view.check_tiles()?;
        if is_exact {
            view.replay()?;
        }
        let file =
            folder.join(view.tileset.rel_path.as_ref().context("the tileset has no picture")?);
        let size = (view.tileset.tile_grid_size, view.tileset.tile_grid_size);
        let stamp = |tile: &Tile| Stamp { file: file.clone(), from: tile.src, size, to: tile.px };
        stamps.extend(view.instance.auto_layer_tiles.iter().map(stamp));
    }
    picture::expect_drawing(&stamps, &case.frames[0], case.tolerance)
}

/// What the schema leaves unchecked.
fn check_names(Project { next_uid, defs, levels }: &Project) -> Result<()> {
    let groups = || defs.layers.iter().flat_map(|layer| &layer.auto_rule_groups);
    let uids: Vec<i64> = (defs.layers.iter().map(|layer| layer.uid))
        .chain(defs.tilesets.iter().map(|tileset| tileset.uid))
        .chain(levels.iter().map(|level| level.uid))
        .chain(groups().map(|group| group.uid))
        .chain(groups().flat_map(|group| &group.rules).map(|rule| rule.uid))
        .collect();
    let distinct: BTreeSet<i64> = uids.iter().copied().collect();
    ensure!(distinct.len() == uids.len() && distinct.last() < Some(next_uid), "uids clash");
    let values = defs
        .layers
        .iter()
        .flat_map(|layer| &layer.int_grid_values)
        .flat_map(|value| &value.identifier);
    for name in defs.layers.iter().map(|layer| &layer.identifier).chain(values) {
        let is_word = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        ensure!(
            is_word && name.starts_with(|c: char| !c.is_ascii_digit()),
            "{name:?} is no identifier"
        );
    }
    Ok(())
}
