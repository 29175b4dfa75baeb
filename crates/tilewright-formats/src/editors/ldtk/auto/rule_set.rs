//! A layer's rules, as the core's.
//!
//! The core's cells are bytes, and a layer can have more values than that. So each is given a
//! *class*: values that no rule can tell apart share one. A class is a material to the core.

use tilewright::{
    Material, Materials, Tiling,
    decor::{Choice, Decal, Lattice, LdtkNoise, LdtkRule, Matches, Prop, Rule, Rules, Test},
};

use super::{
    Tile, Tileset,
    document::{Checker, LayerDef, RuleDef, TileMode},
    tile::flip_number,
};
use crate::{Error, ErrorKind, cells::numbers::SAVE_AGAIN};

/// In a pattern: any value but 0.
const ANYTHING: u32 = 1_000_001;
/// In a pattern, each multiple of this stands for a group of values.
const GROUP: u32 = 1000;
/// The class of a cell that the layer has, but the IntGrid that it reads does not.
pub(super) const OUTSIDE: u8 = 1;
/// The size that the core is told a cell and every tile have. With the two alike, a flip simply
/// negates an offset, as in the editor; and with the largest, an offset can be the longest.
const UNIT: (u32, u32) = (1024, 1024);

type Pattern = Vec<((i32, i32), Test)>;

/// The rules that apply to one layer in one or more levels.
#[derive(Debug)]
pub(super) struct RuleSet {
    pub(super) rules: Rules,
    /// The class of each [rank](super::values::Values).
    pub(super) class_of: Vec<u8>,
    pub(super) needs: Vec<Need>,
    /// What each of the core's props stands for.
    pieces: Vec<Piece>,
    cell_size: i32,
}

/// A value that must be [near](super::blocks) for some rules to be tried.
#[derive(Debug, PartialEq)]
pub(super) struct Need {
    /// The name by which rules read the layer that says where it is.
    pub(super) name: String,
    pub(super) classes: Vec<u8>,
    pub(super) radius: i32,
}

#[derive(Debug)]
struct Piece {
    id: u32,
    source: (u32, u32),
    rule: u32,
    alpha: f64,
}

/// An IntGrid value, and the `uid` of its group.
#[derive(Clone, Copy, PartialEq)]
struct Value {
    number: u32,
    group: Option<i64>,
}

impl Value {
    /// Whether it passes the test that a pattern writes as `code`, or as its negative.
    fn passes(self, code: u32) -> bool {
        match code {
            ANYTHING => self.number != 0,
            GROUP.. => self.group == Some(i64::from(code / GROUP) - 1),
            _ => self.number == code,
        }
    }
}

/// All that a layer's rules depend on.
pub(super) struct Setting<'a> {
    pub(super) layer: &'a LayerDef,
    /// The IntGrid that it reads.
    pub(super) source: &'a LayerDef,
    pub(super) tileset: &'a Tileset,
    pub(super) has_shortcut: bool,
    /// Whether the layer has cells that the IntGrid does not.
    pub(super) outgrows_source: bool,
}

impl RuleSet {
    /// `applied` says which of the layer's groups of rules are in force.
    pub(super) fn new(setting: &Setting<'_>, applied: &[bool]) -> Result<Self, Error> {
        let groups = setting.layer.auto_rule_groups.iter().zip(applied).filter(|(_, on)| **on);
        let places_tiles = |rule: &RuleDef| rule.choices().iter().any(|tiles| !tiles.is_empty());
        let defs = groups.flat_map(|(group, _)| &group.rules);
        let defs: Vec<_> = defs.filter(|rule| rule.active && places_tiles(rule)).collect();

        let (classes, class_of) = classes(setting.source, &defs)?;
        let names = (OUTSIDE..=u8::MAX).take(1 + classes.len()).map(|class| class.to_string());
        let materials = names.map(|name| Material::new(name).tiling(Tiling::Single));
        let materials = Materials::new(materials).map_err(beyond_limits)?;

        let mut builder = Builder { setting, classes, needs: Vec::new(), pieces: Vec::new() };
        let rules = defs.iter().map(|def| {
            builder.rule(def).map_err(|error| error.within(format_args!("rule {}", def.uid)))
        });
        let rules = rules.collect::<Result<Vec<_>, _>>()?;
        let rules = Rules::new(&materials, UNIT, rules).map_err(beyond_limits)?;
        let Builder { needs, pieces, .. } = builder;
        Ok(Self { rules, class_of, needs, pieces, cell_size: setting.layer.grid_size as i32 })
    }

    #[inline]
    pub(super) fn tile(&self, layer: usize, decal: &Decal) -> Tile {
        let Piece { id, source, rule, alpha } = self.pieces[decal.prop as usize];
        let Decal { x, y, offset, flip, .. } = *decal;
        Tile {
            layer,
            turn: u16::MAX - decal.rule,
            y,
            x,
            way: flip_number(flip),
            serial: decal.prop,
            id,
            position: (x * self.cell_size + offset.0, y * self.cell_size + offset.1),
            source,
            flip,
            rule: Some(rule),
            alpha: alpha.to_bits(),
        }
    }
}

pub(super) fn beyond_limits(error: tilewright::Error) -> Error {
    Error::new(ErrorKind::TooLarge, error, "make it smaller in LDtk")
}

/// One value of each class after [`OUTSIDE`], and the class of each rank.
fn classes(source: &LayerDef, rules: &[&RuleDef]) -> Result<(Vec<Value>, Vec<u8>), Error> {
    let codes = rules.iter().flat_map(|rule| &rule.pattern).map(|code| code.unsigned_abs());
    let codes = std::collections::BTreeSet::from_iter(codes.filter(|&code| code != 0));
    let (mut classes, mut class_of) = (Vec::<Value>::new(), vec![0]);
    for (number, def) in source.values() {
        let value = Value { number, group: Some(def.group_uid) };
        let is_alike = |other: &Value| codes.iter().all(|&it| value.passes(it) == other.passes(it));
        let at = classes.iter().position(is_alike).unwrap_or_else(|| {
            classes.push(value);
            classes.len() - 1
        });
        class_of.push(u8::try_from(at + 1 + usize::from(OUTSIDE)).map_err(|_| {
            let cause = "its rules tell more than 254 IntGrid values apart";
            Error::new(ErrorKind::TooLarge, cause, "move some rules to another layer")
        })?);
    }
    Ok((classes, class_of))
}

struct Builder<'a> {
    setting: &'a Setting<'a>,
    classes: Vec<Value>,
    needs: Vec<Need>,
    pieces: Vec<Piece>,
}

impl Builder<'_> {
    fn rule(&mut self, def: &RuleDef) -> Result<Rule, Error> {
        let mut rule = Rule::new(def.uid.to_string());
        rule.pattern = self.pattern(def)?;
        rule.mirror = (def.flip_x, def.flip_y);
        rule.matches = if def.break_on_match { Matches::First } else { Matches::Every };
        rule.chance = def.chance.clamp(0.0, 1.0);
        rule.lattice = lattice(def);
        rule.choices = def.choices().iter().map(|tiles| self.choice(def, tiles)).collect();

        let ranges = [
            (def.tile_random_x_min, def.tile_random_x_max),
            (def.tile_random_y_min, def.tile_random_y_max),
        ];
        // The editor takes a remainder by the range's length, whose sign does not matter.
        rule.jitter = ranges.map(|(least, most)| {
            let length = most.saturating_sub(least).saturating_add(1).saturating_abs().max(1);
            (least, least.saturating_add(length - 1))
        });
        let is_in_place = ranges == [(0, 0); 2] && (def.tile_x_offset, def.tile_y_offset) == (0, 0);

        let mut theirs = LdtkRule::new(def.uid.into());
        theirs.break_on_match = def.break_on_match;
        theirs.break_on_opaque = is_in_place && def.alpha >= 1.0;
        theirs.noise = def.perlin_active.then(|| {
            let octaves = def.perlin_octaves.unwrap_or(2.0) as u32;
            LdtkNoise::new(def.perlin_seed as i64, def.perlin_scale.unwrap_or(0.2), octaves)
        });
        rule.ldtk = Some(theirs);
        Ok(rule)
    }

    fn pattern(&mut self, def: &RuleDef) -> Result<Pattern, Error> {
        let (size, count) = (def.size, def.pattern.len());
        if size % 2 == 0 || size > Rules::MAX_PATTERN || count != (size * size) as usize {
            let cause = format!("its pattern has {count} cells, and a `size` of {size}");
            return Err(Error::malformed(cause, "give it 1x1, 3x3, 5x5, 7x7 or 9x9").or(SAVE_AGAIN));
        }
        let (side, radius) = (size as i32, size as i32 / 2);
        let outside = def.out_of_bounds_value.map(|number| {
            let defined = self.setting.source.values().find(|&(other, _)| other == number);
            Value { number, group: defined.map(|(_, def)| def.group_uid) }
        });

        let (mut tests, mut needed) = (Vec::new(), Vec::new());
        for (at, &entry) in (0..).zip(&def.pattern).filter(|(_, entry)| **entry != 0) {
            let (code, is_wanted) = (entry.unsigned_abs(), entry > 0);
            let passes_outside = outside.is_some_and(|value| value.passes(code) == is_wanted);
            let named =
                self.classes_of(code).chain((passes_outside == is_wanted).then_some(OUTSIDE));
            let test = Test::is(named.map(|class| class.to_string()));
            let test = if is_wanted { test } else { !test };
            tests.push(((at % side - radius, at / side - radius), test.beyond(passes_outside)));

            let is_in_own_cell = entry == def.pattern[count / 2] && !self.setting.outgrows_source;
            let is_doubtful = is_wanted && passes_outside && !is_in_own_cell;
            if self.setting.has_shortcut
                && is_doubtful
                && code != ANYTHING
                && !needed.contains(&code)
            {
                needed.push(code);
            }
        }
        for code in needed {
            let name = format!("{code} within {radius}");
            tests.push(((0, 0), (!Test::empty()).on_layer(&name)));
            let need = Need { name, classes: self.classes_of(code).collect(), radius };
            if !self.needs.contains(&need) {
                self.needs.push(need);
            }
        }
        Ok(tests)
    }

    fn classes_of(&self, code: u32) -> impl Iterator<Item = u8> {
        let numbered = (OUTSIDE + 1..=u8::MAX).zip(&self.classes);
        numbered.filter(move |(_, value)| value.passes(code)).map(|(class, _)| class)
    }

    fn choice(&mut self, def: &RuleDef, tiles: &[u32]) -> Choice {
        let Setting { layer, tileset, .. } = *self.setting;
        let (columns, rows): (Vec<_>, Vec<_>) = tiles.iter().map(|&id| tileset.cell(id)).unzip();
        // How far each tile of a stamp lies from the rule's cell, along one axis.
        let spread = |cells: Vec<u32>, pivot: f64, layer_pivot: f64| {
            let first = cells.iter().copied().min().unwrap_or(0);
            let span = f64::from(cells.iter().copied().max().unwrap_or(0) - first);
            cells.into_iter().map(move |cell| match def.tile_mode {
                TileMode::Single => 0,
                TileMode::Stamp => {
                    let cells = f64::from(cell - first) - pivot * span + layer_pivot;
                    (cells * f64::from(layer.grid_size)) as i32
                }
            })
        };
        let offsets = spread(columns, def.pivot_x, layer.tile_pivot_x).zip(spread(
            rows,
            def.pivot_y,
            layer.tile_pivot_y,
        ));
        Choice::new(tiles.iter().zip(offsets).map(|(&id, (dx, dy))| {
            let prop = Prop::new(self.pieces.len() as u32, UNIT).opaque(tileset.is_opaque(id));
            let source = tileset.source(id);
            self.pieces.push(Piece { id, source, rule: def.uid, alpha: def.alpha });
            prop.offset(dx.saturating_add(def.tile_x_offset), dy.saturating_add(def.tile_y_offset))
        }))
    }
}

/// Along the axis of a checker, the offset is ignored and every other band moves by one cell.
fn lattice(def: &RuleDef) -> Lattice {
    let mut lattice = Lattice::every(def.x_modulo.max(1), def.y_modulo.max(1));
    (lattice.start, lattice.stagger) = match def.checker {
        Checker::None => ((def.x_offset, def.y_offset), (0, 0)),
        Checker::Horizontal => ((0, def.y_offset), (1, 0)),
        Checker::Vertical => ((def.x_offset, 0), (0, 1)),
    };
    lattice
}
