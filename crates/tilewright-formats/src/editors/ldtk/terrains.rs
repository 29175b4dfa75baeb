//! The groups of rules that amount to a set of tiles.
//!
//! Rules say nothing of terrains, so they are tried: on each of the 47 shapes, made of one IntGrid
//! value on empty ground. Whatever a group may place there, with the odds of it, is that shape's
//! art. Stamps and shifted tiles reach beyond their cell, and are left out.

use std::{cmp::Reverse, collections::BTreeSet};

use tilewright::{Flip, Rect, Tiling};
use tilewright_art::Matching;

use super::auto::{
    Tileset,
    document::{Document, LayerDef, RuleDef},
};
use crate::{
    Error,
    cells::lattice::AROUND,
    editors::terrains::{Choice, Drawing, Picture, Piece, Terrain},
    files::Referenced,
    json,
};

const ANYTHING: u32 = 1_000_001;
/// Of one shape. Rules that would multiply them further are taken at their likeliest.
const MAX_OUTCOMES: usize = 64;
/// Rules tried on values, for one file.
const MAX_TRIALS: usize = 1 << 20;

pub(super) fn read(text: &str, referenced: Referenced<'_>) -> Result<Vec<Terrain>, Error> {
    let Document { defs, .. } = json::parse(text)?;
    let (mut terrains, mut trials) = (Vec::new(), 0);
    for layer in &defs.layers {
        let source = layer.auto_source_layer_def_uid.unwrap_or(layer.uid);
        let source = defs.layers.iter().find(|it| it.uid == source);
        let tileset = defs.tilesets.iter().find(|it| Some(it.uid) == layer.tileset_uid());
        let tileset = tileset.map(|def| Tileset::new(def, referenced.name));
        if let (Some(source), Some(tileset)) = (source, tileset.filter(|it| it.path().is_some())) {
            let rules: usize = layer.auto_rule_groups.iter().map(|it| it.rules.len() + 1).sum();
            trials += rules * source.int_grid_values.len();
            if trials > MAX_TRIALS {
                let cause = "its rules times its IntGrid values are over 2^20";
                return Err(Error::new(
                    crate::ErrorKind::TooLarge,
                    cause,
                    "copy the rules that you want into a smaller project",
                ));
            }
            terrains.extend(of_layer(layer, source, &tileset));
        }
    }
    // A map's value then finds the borders that are drawn for it, before any shadow or backdrop.
    terrains.sort_by_cached_key(|terrain| {
        let pieces = terrain.choices.iter().flat_map(|it| &it.drawing.frames[0].pieces);
        let tiles = BTreeSet::from_iter(pieces.map(|it| (it.area.x, it.area.y)));
        (terrain.matching.is_none(), Reverse(tiles.len()))
    });
    Ok(terrains)
}

fn of_layer(layer: &LayerDef, source: &LayerDef, tileset: &Tileset) -> Vec<Terrain> {
    let mut terrains: Vec<Terrain> = Vec::new();
    for (value, def) in source.values() {
        let trial = Trial { value, group: def.group_uid, tileset };
        let names: Vec<String> =
            def.identifier.iter().cloned().chain([value.to_string()]).collect();
        let groups = layer.auto_rule_groups.iter();
        let by_group =
            groups.clone().filter_map(|it| trial.terrain(&it.name, &Vec::from_iter(&it.rules)));
        let mut found: Vec<Terrain> = by_group.collect();
        // The fill and the borders may be in different groups.
        if found.iter().all(|terrain| terrain.matching.is_none()) {
            let applied = groups.filter(|it| it.active && !it.is_optional).flat_map(|it| &it.rules);
            let name =
                def.identifier.clone().unwrap_or_else(|| format!("{} {value}", layer.identifier));
            let whole = trial.terrain(&name, &Vec::from_iter(applied));
            found.extend(whole.filter(|it| it.matching.is_some()));
        }
        for terrain in found {
            match terrains.iter_mut().find(|other| other.choices == terrain.choices) {
                Some(same) => same.aliases.extend(names.clone()),
                None => terrains.push(Terrain {
                    set: layer.identifier.clone(),
                    aliases: names.clone(),
                    ..terrain
                }),
            }
        }
    }
    terrains
}

/// One IntGrid value, to try rules on.
struct Trial<'t> {
    value: u32,
    group: i64,
    tileset: &'t Tileset,
}

/// What a cell may come to show.
#[derive(Clone)]
struct Outcome {
    odds: f64,
    /// The top one first.
    pieces: Vec<Piece>,
    is_final: bool,
}

impl Trial<'_> {
    fn terrain(&self, name: &str, rules: &[&RuleDef]) -> Option<Terrain> {
        let is_dual = is_dual(rules);
        let rules = rules.iter().filter(|rule| rule.active && (is_dual || !is_shifted(rule)));
        let rules: Vec<_> = rules.map(|&rule| (rule, rule.choices())).collect();
        let tiling = if is_dual { Tiling::DualGrid } else { Tiling::Blob };

        let (mut choices, mut looks, mut shapes) = (Vec::new(), Vec::new(), 0);
        for mask in tiling.shapes().map(|shape| shape.mask()) {
            let outcomes = self.run(&rules, &|x, y| holds(mask, is_dual, (x, y)));
            if outcomes.iter().any(|outcome| outcome.pieces.is_empty()) {
                continue;
            }
            shapes += 1;
            let choice = |Outcome { odds, mut pieces, .. }| {
                pieces.reverse();
                Choice { mask, weight: odds, drawing: Drawing::still(pieces), flip: Flip::NONE }
            };
            let first = choices.len();
            choices.extend(outcomes.into_iter().map(choice));
            if !looks.contains(&choices[first].drawing) {
                looks.push(choices[first].drawing.clone());
            }
        }

        let (tile, fill) =
            ((self.tileset.tile_size(), self.tileset.tile_size()), tiling.fill().mask());
        let name = if name.trim().is_empty() { "rules" } else { name };
        let fills = choices.iter().filter(|choice| choice.mask == fill);
        let plain =
            Terrain::plain(name, tile, fills.map(|it| (it.weight, it.drawing.clone())).collect());
        if plain.choices.is_empty() || 2 * shapes < tiling.shapes().count() {
            None
        } else if looks.len() == 1 {
            Some(plain)
        } else {
            let matching = Some(if is_dual { Matching::Corners } else { Matching::Blob });
            Some(Terrain { matching, choices, ..plain })
        }
    }

    fn run(
        &self,
        rules: &[(&RuleDef, Vec<Vec<u32>>)],
        holds: &dyn Fn(i32, i32) -> bool,
    ) -> Vec<Outcome> {
        let mut outcomes = vec![Outcome { odds: 1.0, pieces: Vec::new(), is_final: false }];
        for (rule, choices) in rules {
            let flips = self.flips_that_fit(rule, holds);
            if flips.is_empty() || choices.is_empty() || choices.iter().any(|it| it.len() != 1) {
                continue;
            }
            let (mut chance, mut tiles) = (chance(rule), choices.concat());
            let open = outcomes.iter().filter(|outcome| !outcome.is_final).count();
            if open > 1 && outcomes.len() + open * BTreeSet::from_iter(&tiles).len() > MAX_OUTCOMES
            {
                (chance, tiles) = (chance.round(), tiles[..1].to_vec());
            }
            for before in std::mem::take(&mut outcomes) {
                let chance = if before.is_final { 0.0 } else { chance };
                let placed = tiles.iter().map(|&tile| {
                    let pieces = flips.iter().rev().map(|&flip| self.piece(tile, flip, rule));
                    Outcome {
                        odds: before.odds * chance / tiles.len() as f64,
                        pieces: before.pieces.iter().cloned().chain(pieces).collect(),
                        is_final: rule.break_on_match
                            || rule.alpha >= 1.0 && self.tileset.is_opaque(tile),
                    }
                });
                let passed = Outcome { odds: before.odds * (1.0 - chance), ..before.clone() };
                for new in [passed].into_iter().chain(placed).filter(|it| it.odds > 0.0) {
                    // A tile is listed twice to make it twice as likely.
                    let is_same =
                        |it: &&mut Outcome| it.is_final == new.is_final && it.pieces == new.pieces;
                    match outcomes.iter_mut().find(is_same) {
                        Some(same) => same.odds += new.odds,
                        None => outcomes.push(new),
                    }
                }
            }
        }
        outcomes
    }

    fn flips_that_fit(&self, rule: &RuleDef, holds: &dyn Fn(i32, i32) -> bool) -> Vec<Flip> {
        let fits = |flip: &Flip| {
            tests(rule).all(|((x, y), test)| {
                let is_there = holds(if flip.x { -x } else { x }, if flip.y { -y } else { y });
                let is_named = match test.unsigned_abs() {
                    ANYTHING => true,
                    value @ ..1_000 => value == self.value,
                    group => i64::from(group / 1_000) - 1 == self.group,
                };
                (is_there && is_named) == (test > 0)
            })
        };
        let flips = (0..4).map(|bits| Flip { x: bits & 1 != 0, y: bits & 2 != 0, diagonal: false });
        let allowed = flips.filter(|flip| (rule.flip_x || !flip.x) && (rule.flip_y || !flip.y));
        allowed.filter(fits).take(if rule.break_on_match { 1 } else { 4 }).collect()
    }

    fn piece(&self, tile: u32, flip: Flip, rule: &RuleDef) -> Piece {
        let ((x, y), side) = (self.tileset.source(tile), self.tileset.tile_size());
        let picture =
            Picture { path: self.tileset.path().unwrap_or_default().into(), colour_key: None };
        let area = Rect::new(x.min(1 << 20) as i32, y.min(1 << 20) as i32, side, side);
        let tint = [255, 255, 255, (rule.alpha * 255.0).round() as u8];
        Piece { flip, tint, ..Piece::new(picture, area) }
    }
}

/// Each entry of a pattern that tests anything, and how far from the cell.
fn tests(rule: &RuleDef) -> impl Iterator<Item = ((i32, i32), i32)> {
    let size = rule.size.clamp(1, 9) as i32;
    let entries = (0..size * size).zip(&rule.pattern).filter(|&(_, &test)| test != 0);
    entries.map(move |(at, &test)| ((at % size - size / 2, at / size - size / 2), test))
}

/// Whether the value lies so far from a cell of this shape. Beyond its neighbours, the shape goes on.
fn holds(mask: u8, is_dual: bool, (x, y): (i32, i32)) -> bool {
    let step = |along: i32| if is_dual && along == 0 { 1 } else { along.signum() };
    let place = AROUND.iter().position(|&it| it == (step(x), step(y)));
    place.is_none_or(|place| mask >> place & 1 != 0)
}

/// Whether the rules look at just the four cells round a vertex, and draw outside the value too.
fn is_dual(rules: &[&RuleDef]) -> bool {
    let all = || rules.iter().flat_map(|rule| tests(rule));
    all().all(|(at, _)| matches!(at, (-1 | 0, -1 | 0)))
        && all().any(|(at, test)| at == (0, 0) && test < 0)
        && all().any(|(at, test)| at == (0, 0) && test > 0)
        && rules.len() >= Tiling::DualGrid.shapes().count()
}

fn is_shifted(rule: &RuleDef) -> bool {
    let random = [
        rule.tile_random_x_min,
        rule.tile_random_x_max,
        rule.tile_random_y_min,
        rule.tile_random_y_max,
    ];
    (rule.tile_x_offset, rule.tile_y_offset, random) != (0, 0, [0; 4])
}

/// How often a rule fires where its pattern fits, over a large map.
fn chance(rule: &RuleDef) -> f64 {
    let lattice = f64::from(rule.x_modulo.max(1)) * f64::from(rule.y_modulo.max(1));
    rule.chance.clamp(0.0, 1.0) / lattice / if rule.perlin_active { 2.0 } else { 1.0 }
}
