//! LDtk's rules as they read, a cell at a time, with no code of the library's. The tests hold the
//! library to this, and the benchmark races it.

use serde::Deserialize;
use serde_json::Value;

const ANYTHING: i64 = 1_000_001;

/// A tile's `px`, `f`, `t`, rule and cell.
pub(crate) type Placed = ((i64, i64), i64, i64, i64, (i64, i64));

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Rule {
    uid: i64,
    active: bool,
    size: i64,
    pattern: Vec<i64>,
    out_of_bounds_value: Option<i64>,
    flip_x: bool,
    flip_y: bool,
    break_on_match: bool,
    chance: f64,
    x_modulo: i64,
    y_modulo: i64,
    x_offset: i64,
    y_offset: i64,
    checker: String,
    perlin_active: bool,
    perlin_seed: i64,
    perlin_scale: f64,
    perlin_octaves: i64,
    tile_rects_ids: Vec<Vec<i64>>,
    tile_mode: String,
    pivot_x: f64,
    pivot_y: f64,
    alpha: f64,
    tile_x_offset: i64,
    tile_y_offset: i64,
    tile_random_x_min: i64,
    tile_random_x_max: i64,
    tile_random_y_min: i64,
    tile_random_y_max: i64,
}

/// One layer of a project's first level, whose groups of rules all apply.
pub(crate) struct Interpreter {
    rules: Vec<Rule>,
    seed: i64,
    cell_size: i64,
    size: (i64, i64),
    source_size: (i64, i64),
    cells: Vec<i64>,
    /// Each value, with its group.
    groups: Vec<(i64, i64)>,
    columns: i64,
    opaque: Vec<u8>,
    killed: Vec<(i64, i64)>,
    gradients: Vec<[f64; 2]>,
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value) -> i64 {
    value.as_i64().expect("a whole number")
}

fn find<'v>(all: &'v Value, key: &str, value: &Value) -> &'v Value {
    list(all).iter().find(|it| it[key] == *value).unwrap_or(&Value::Null)
}

impl Interpreter {
    /// Only rules with noise need the `gradients`.
    pub(crate) fn new(project: &Value, layer: &str, gradients: &[[f64; 2]]) -> Self {
        let (defs, instances) = (&project["defs"], &project["levels"][0]["layerInstances"]);
        let def = find(&defs["layers"], "identifier", &layer.into());
        let source = &def[if def["__type"] == "IntGrid" { "uid" } else { "autoSourceLayerDefUid" }];
        let instance = |uid| find(instances, "layerDefUid", uid);
        let size = |uid| (number(&instance(uid)["__cWid"]), number(&instance(uid)["__cHei"]));
        let tileset = find(&defs["tilesets"], "uid", &def["tilesetDefUid"]);
        let groups = list(&def["autoRuleGroups"]).iter().filter(|group| group["active"] == true);
        let rules = groups.flat_map(|group| list(&group["rules"]));
        let rules = rules.map(|rule| Rule::deserialize(rule).expect("a whole rule"));
        let values = list(&find(&defs["layers"], "uid", source)["intGridValues"]).iter();
        let killer = instance(&def["autoTilesKilledByOtherLayerUid"]);
        let cell = |tile: &Value, axis: usize| number(&tile["px"][axis]) / number(&def["gridSize"]);
        Self {
            rules: rules.filter(|rule| rule.active && !rule.tile_rects_ids.is_empty()).collect(),
            seed: number(&instance(&def["uid"])["seed"]),
            cell_size: number(&def["gridSize"]),
            size: size(&def["uid"]),
            source_size: size(source),
            cells: list(&instance(source)["intGridCsv"]).iter().map(number).collect(),
            groups: values.map(|it| (number(&it["value"]), number(&it["groupUid"]))).collect(),
            columns: number(&tileset["__cWid"]),
            opaque: tileset["cachedPixelData"]["opaqueTiles"].as_str().unwrap_or("").into(),
            killed: list(&killer["gridTiles"])
                .iter()
                .map(|it| (cell(it, 0), cell(it, 1)))
                .collect(),
            gradients: gradients.to_vec(),
        }
    }

    /// In the order in which the editor saves them.
    pub(crate) fn tiles(&self) -> Vec<Placed> {
        let mut by_rule = vec![Vec::new(); self.rules.len()];
        let cells = (0..self.size.1).flat_map(|y| (0..self.size.0).map(move |x| (x, y)));
        for cell in cells.filter(|cell| !self.killed.contains(cell)) {
            for (rule, tiles) in self.rules.iter().zip(&mut by_rule) {
                if self.may_fire(rule, cell) && self.apply(rule, cell, tiles) {
                    break;
                }
            }
        }
        by_rule.into_iter().rev().flatten().collect()
    }

    fn may_fire(&self, rule: &Rule, (x, y): (i64, i64)) -> bool {
        let (a, b) = match &*rule.checker {
            "Horizontal" => (x + y / rule.y_modulo % 2, y - rule.y_offset),
            "Vertical" => (x - rule.x_offset, y + x / rule.x_modulo % 2),
            _ => (x - rule.x_offset, y - rule.y_offset),
        };
        let lot = || roll(self.seed + rule.uid, (x, y), 100) as f64;
        (rule.x_modulo == 1 || a % rule.x_modulo == 0)
            && (rule.y_modulo == 1 || b % rule.y_modulo == 0)
            && (rule.chance >= 1.0 || lot() < 100.0 * rule.chance)
            && (!rule.perlin_active || self.noise(rule, (x, y)) >= 0.0)
    }

    /// Says whether the cell is finished.
    fn apply(&self, rule: &Rule, cell: (i64, i64), tiles: &mut Vec<Placed>) -> bool {
        let before = tiles.len();
        let allowed = i64::from(rule.flip_x) | i64::from(rule.flip_y) << 1;
        for flip in (0..4).filter(|flip| flip & !allowed == 0) {
            if self.fits(rule, cell, flip) && self.is_relevant(rule, cell) {
                self.place(rule, cell, flip, tiles);
                if rule.break_on_match {
                    return true;
                }
            }
        }
        let offsets = [
            rule.tile_x_offset,
            rule.tile_y_offset,
            rule.tile_random_x_min,
            rule.tile_random_x_max,
            rule.tile_random_y_min,
            rule.tile_random_y_max,
        ];
        tiles[before..].iter().any(|tile| self.opaque[tile.2 as usize] == b'1')
            && rule.alpha >= 1.0
            && offsets == [0; 6]
    }

    fn value(&self, x: i64, y: i64) -> Option<i64> {
        let (width, height) = self.source_size;
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        is_inside.then(|| self.cells[(y * width + x) as usize])
    }

    fn passes(&self, value: i64, test: i64) -> bool {
        match test {
            ANYTHING => value != 0,
            1000.. => self.groups.contains(&(value, test / 1000 - 1)),
            _ => value == test,
        }
    }

    fn fits(&self, rule: &Rule, (x, y): (i64, i64), flip: i64) -> bool {
        let (radius, mut tests) = (rule.size / 2, rule.pattern.iter());
        (-radius..=radius).all(|dy| {
            (-radius..=radius).zip(&mut tests).filter(|(_, test)| **test != 0).all(|(dx, &test)| {
                let value = self.value(x + sign(flip, 1) * dx, y + sign(flip, 2) * dy);
                let value = value.or(rule.out_of_bounds_value);
                value.is_some_and(|value| self.passes(value, test.abs()) == (test > 0))
            })
        })
    }

    /// The editor's shortcut. It can only matter where a pattern that fits reaches outside.
    fn is_relevant(&self, rule: &Rule, (x, y): (i64, i64)) -> bool {
        let radius = rule.size / 2;
        let blocks = |at: i64| (at - radius) / 10 * 10..(at + radius) / 10 * 10 + 10;
        let near = || blocks(y).flat_map(|y| blocks(x).filter_map(move |x| self.value(x, y)));
        let mut needed = rule.pattern.iter().filter(|&&test| test > 0 && test != ANYTHING);
        self.value(x - radius, y - radius).and(self.value(x + radius, y + radius)).is_some()
            || needed.all(|&test| near().any(|value| self.passes(value, test)))
    }

    fn place(&self, rule: &Rule, cell: (i64, i64), flip: i64, tiles: &mut Vec<Placed>) {
        let seed = self.seed + rule.uid;
        let ids = &rule.tile_rects_ids;
        let ids = &ids[roll(seed + flip, cell, ids.len() as i64) as usize];
        let shift = |seed, least: i64, most: i64| least + roll(seed, cell, most - least + 1);
        let dx = shift(seed + flip, rule.tile_random_x_min, rule.tile_random_x_max);
        let dy = shift(seed + 1, rule.tile_random_y_min, rule.tile_random_y_max);
        for &id in ids {
            let stamp = |along: &dyn Fn(&i64) -> i64, pivot: f64| {
                let (first, last) = (ids.iter().map(along).min()?, ids.iter().map(along).max()?);
                let cells = (along(&id) - first) as f64 - pivot * (last - first) as f64;
                Some((cells * self.cell_size as f64) as i64)
            };
            let stamp = match &*rule.tile_mode {
                "Stamp" => stamp(&|id| id % self.columns, rule.pivot_x)
                    .zip(stamp(&|id| id / self.columns, rule.pivot_y)),
                _ => None,
            };
            let (across, down) = stamp.unwrap_or_default();
            let x = cell.0 * self.cell_size + sign(flip, 1) * (across + rule.tile_x_offset + dx);
            let y = cell.1 * self.cell_size + sign(flip, 2) * (down + rule.tile_y_offset + dy);
            tiles.push(((x, y), flip, id, rule.uid, cell));
        }
    }

    fn noise(&self, rule: &Rule, (x, y): (i64, i64)) -> f64 {
        let octave = |number: i64| {
            let times = f64::from(1 << number);
            let [u, v] = [x, y].map(|at| at as f64 * rule.perlin_scale * times);
            let slope = |i: i64, j: i64| {
                let seed = self.seed + rule.perlin_seed + number;
                let hash = 1013 * seed + 1619 * (i % 50) + 31337 * (j % 50);
                let [gx, gy] = self.gradients[((hash ^ hash >> 8) & 255) as usize];
                (gx * (u - i as f64) + gy * (v - j as f64)) * 2.12
            };
            let blend =
                |p: f64, q: f64, t: f64| p + t * t * t * (t * (t * 6. - 15.) + 10.) * (q - p);
            let (i, j) = (u as i64, v as i64);
            let row = |j| blend(slope(i, j), slope(i + 1, j), u - i as f64);
            blend(row(j), row(j + 1), v - j as f64) / times
        };
        (0..rule.perlin_octaves).map(octave).sum()
    }
}

fn sign(flip: i64, bit: i64) -> i64 {
    if flip & bit == 0 { 1 } else { -1 }
}

fn roll(seed: i64, (x, y): (i64, i64), count: i64) -> i64 {
    let a = (seed + 374_761_393 * x + 668_265_263 * y) as i32;
    let b = (f64::from(a ^ a >> 13) * 1_274_126_177.0) as i64 as i32;
    i64::from(b ^ b >> 16) % count
}

/// A tile of the library's, in the same terms.
pub(crate) fn placed(tile: tilewright_formats::ldtk::Tile) -> Placed {
    let position = (tile.position.0.into(), tile.position.1.into());
    let flip = i64::from(tile.flip.x) | i64::from(tile.flip.y) << 1;
    (position, flip, tile.id.into(), tile.rule.unwrap_or(0).into(), (tile.x.into(), tile.y.into()))
}
