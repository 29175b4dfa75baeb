//! Turns the rules that a project asks for into the core's, with their props cut from its pictures.

mod face;
mod props;

use tilewright::{
    GridKind, Material, Materials, Rect,
    decor::{Choice, Prop, Rule, Rules},
};
use tilewright_art::Image;

use self::props::Props;
use crate::{
    Error,
    error::Place,
    sheets::{DEFAULT_MILLIS, MaterialArt, Sheets},
    spec::{DecorSpec, ReadyMade, RuleSpec, Text},
};

/// Every rule of a project, in drawing order.
#[derive(Clone, Default)]
pub(crate) struct Decor {
    pub(crate) entries: Vec<Entry>,
    tile: (u32, u32),
}

/// One rule, and where it applies.
#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) rule: Rule,
    pub(crate) layer: Option<Text>,
    /// The other layers that it reads.
    pub(crate) reads: Vec<Text>,
    /// If so, and it names no layer, it serves them all.
    pub(crate) is_ready_made: bool,
    pub(crate) place: Place,
}

impl std::fmt::Debug for Decor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.entries.iter().map(|entry| &entry.rule.name)).finish()
    }
}

impl Decor {
    /// Gives the frames of each prop too, by id.
    pub(crate) fn load(
        spec: &DecorSpec,
        materials: &[MaterialArt],
        sheets: &mut Sheets<'_>,
    ) -> Result<(Self, Vec<Vec<Image>>), Error> {
        let Some(tile) = materials.first().map(|art| art.sets[0][0].cell_size()) else {
            return Ok(Default::default());
        };
        let grid = materials[0].sets[0][0].grid();
        if let Some(face) = spec.faces.first().filter(|_| grid != GridKind::Square) {
            return Err(face.place.error(format!(
                "a `face` hangs below square tiles, but the grid is {grid}; draw the sides in tiles that are taller than their cell"
            )));
        }
        let (mut props, mut entries) = (Props::new(sheets, tile), Vec::new());
        let art_of = |id: u8| &materials[usize::from(id) - 1];
        for spec in &spec.rules {
            let rule = with_art(spec, &mut props)?;
            let rules = match spec.ready_made {
                Some((kind, id)) => ready_made(kind, rule, &art_of(id).material, grid, tile),
                None => vec![rule],
            };
            entries.extend(rules.into_iter().map(|rule| Entry {
                rule,
                layer: spec.layer.clone(),
                reads: spec.reads.clone(),
                is_ready_made: spec.ready_made.is_some(),
                place: spec.place.clone(),
            }));
        }

        // Faces hide what is strewn on the ground, and torches hang on them.
        let is_scatter =
            |it: &&RuleSpec| matches!(it.ready_made, Some((ReadyMade::Scatter { .. }, _)));
        let above = entries.split_off(spec.rules.iter().take_while(is_scatter).count());
        for spec in &spec.faces {
            let art = art_of(spec.material);
            let rules = Rule::face(&art.material, &face::rows(spec, &art.main, &mut props)?);
            entries.extend(rules.into_iter().map(|rule| Entry {
                rule,
                layer: spec.layer.clone(),
                reads: Vec::new(),
                is_ready_made: true,
                place: spec.place.clone(),
            }));
        }
        entries.extend(above);
        Ok((Self { entries, tile }, props.into_images()))
    }

    /// The rules that name no layer, or one that is `wanted`. `None` if there are none.
    pub(crate) fn rules(
        &self,
        materials: &Materials,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Option<Rules>, Error> {
        let is_wanted = |it: &&Entry| it.layer.as_ref().is_none_or(|layer| wanted(&layer.text));
        let entries: Vec<&Entry> = self.entries.iter().filter(is_wanted).collect();
        if entries.is_empty() {
            return Ok(None);
        }
        let rules = entries.iter().map(|entry| {
            // A test that names the rule's own layer needs no copy of it to be kept up to date.
            let mut rule = entry.rule.clone();
            rule.pattern.iter_mut().for_each(|(_, test)| drop(test.layer.take_if(|it| wanted(it))));
            rule
        });
        let rules = Rules::new(materials, self.tile, rules);
        rules.map(Some).map_err(|error| {
            let is_named = |it: &&&Entry| {
                matches!(&error, tilewright::Error::BadRule { rule, .. } if *rule == it.rule.name)
            };
            let place = entries.iter().rfind(is_named).map(|entry| &entry.place);
            Error::new(error).at(place)
        })
    }
}

/// The rule with its choices and its frames.
fn with_art(spec: &RuleSpec, props: &mut Props<'_, '_>) -> Result<Rule, Error> {
    let (mut rule, mut own_durations, mut count) = (spec.rule.clone(), Vec::new(), 1);
    for choice in &spec.choices {
        let (frames, durations) = props.cut(choice)?;
        match frames.len() {
            1 => {}
            found if count == 1 => (count, own_durations) = (found, durations),
            found if found == count => {}
            found => {
                return Err(choice.place.error(format!(
                    "this has {found} frames, but an earlier choice has {count}; give it as many, or one"
                )));
            }
        }
        let prop = props.add(frames).offset(choice.offset.0, choice.offset.1);
        rule.choices.push(Choice::from(prop).weight(choice.weight));
    }
    let durations = match &spec.durations {
        Some((each, _)) if each.len() == count => each.clone(),
        Some((all, _)) if all.len() == 1 => vec![all[0]; count],
        Some((each, place)) => {
            return Err(place.error(format!(
                "there are {} durations for {count} frames; give one for all, or one for each",
                each.len()
            )));
        }
        None if own_durations.len() == count => own_durations.iter().map(|&it| it.max(1)).collect(),
        None => vec![DEFAULT_MILLIS; count],
    };
    rule.frames = if count > 1 { durations } else { Vec::new() };
    Ok(rule)
}

/// The ready-made rules of one kind, each with the art and dice of `own`.
fn ready_made(
    kind: ReadyMade,
    own: Rule,
    material: &Material,
    grid: GridKind,
    tile: (u32, u32),
) -> Vec<Rule> {
    let patterns = match kind {
        ReadyMade::Scatter { inside } => {
            // On a diamond or a hex, a prop stands on one cell however large it is.
            let props =
                own.choices.iter().filter(|it| it.weight > 0).flat_map(|choice| &choice.props);
            let ground = ground(props.filter(|_| grid == GridKind::Square), tile, inside);
            vec![Rule::scatter(&own.name, &material.name, ground, own.chance)]
        }
        ReadyMade::RisingSlope => vec![Rule::rising_slope(&own.name, material)],
        ReadyMade::FallingSlope => vec![Rule::falling_slope(&own.name, material)],
        ReadyMade::Fillers => Rule::fillers(&own.name, material).into(),
    };
    let with_own_keys = |pattern: Rule| {
        let mut rule = own.clone();
        if kind == ReadyMade::Fillers {
            (rule.mirror, rule.matches) = (pattern.mirror, pattern.matches);
        }
        (rule.name, rule.pattern) = (pattern.name, pattern.pattern);
        (rule.replace, rule.cut) = (pattern.replace, pattern.cut);
        rule
    };
    patterns.into_iter().map(with_own_keys).collect()
}

/// The cells that scattered props stand on: from their own to their lower right corner.
fn ground<'a>(props: impl Iterator<Item = &'a Prop>, tile: (u32, u32), inside: bool) -> Rect {
    let cells = |start: i32, len: u32, tile: u32| len.saturating_add_signed(start).div_ceil(tile);
    let (width, height) = props.fold((1, 1), |(width, height), Prop { offset, size, .. }| {
        (cells(offset.0, size.0, tile.0).max(width), cells(offset.1, size.1, tile.1).max(height))
    });
    // No pattern sees further than this.
    let (most, margin) = (Rules::MAX_PATTERN - 1, u32::from(inside));
    let (width, height) = (width.min(most) + 2 * margin, height.min(most) + 2 * margin);
    Rect::new(-(margin as i32), -(margin as i32), width, height)
}
