//! All that places decals: each `[[rule]]`, and the ready-made keys of a material.

mod pattern;
mod prop;
mod ready_made;

use std::collections::BTreeSet;

use tilewright::{
    Corner,
    decor::{Matches, Noise, Rule, Rules},
};

pub(super) use self::ready_made::READY_MADE;
use self::{pattern::Names, prop::PICTURE};
pub(crate) use self::{
    prop::PropSpec,
    ready_made::{FaceSpec, ReadyMade},
};
use super::{
    MaterialSpec, Text,
    value::{Table, Value},
};
use crate::{Error, error::Place};

/// The keys that every rule has, ready-made or not.
const COMMON: &[&str] = &["name", "layer", "choices", "opacity", "duration", "out_of_step"];
/// Those that say at which cells it fires, and how its art is dealt out.
const DEALING: &[&str] = &[
    "every", "start", "stagger", "noise", "group", "apart", "jitter", "sort", "mirror", "turn",
    "matches", "flip_art",
];
const OWN: &[&str] = &["pattern", "legend", "origin", "chance", "under", "replace", "cut"];

#[derive(Clone, Default)]
pub(crate) struct DecorSpec {
    /// In drawing order: scatter, slopes and fillers, and then each `[[rule]]`.
    pub(crate) rules: Vec<RuleSpec>,
    /// They are drawn after the scatter.
    pub(crate) faces: Vec<FaceSpec>,
}

#[derive(Clone)]
pub(crate) struct RuleSpec {
    /// All but its choices, its frames and a ready-made pattern.
    pub(crate) rule: Rule,
    pub(crate) place: Place,
    pub(crate) layer: Option<Text>,
    /// The other layers that its legend names.
    pub(crate) reads: Vec<Text>,
    pub(crate) choices: Vec<PropSpec>,
    /// Milliseconds: one for every frame, or one for each.
    pub(crate) durations: Option<(Vec<u32>, Place)>,
    /// With the id of its material.
    pub(crate) ready_made: Option<(ReadyMade, u8)>,
}

impl DecorSpec {
    pub(super) fn read(root: &Table<'_>, materials: &[MaterialSpec]) -> Result<Self, Error> {
        let names = Names(materials.iter().map(|material| material.name.text.as_str()).collect());
        let mut spec = ready_made::read(root, materials)?;
        spec.rules.extend(root.list("rule", |value| RuleSpec::read(value, &names))?);

        if let Some(extra) = spec.rules.get(Rules::MAX_RULES) {
            return Err(extra.place.error("a project may have at most 4096 rules"));
        }
        let mut seen = BTreeSet::new();
        match spec.rules.iter().find(|it| !seen.insert(&it.rule.name)) {
            Some(RuleSpec { rule, place, .. }) => {
                Err(place.error(format!("two rules are named {:?}; rename one", rule.name)))
            }
            None => Ok(spec),
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rules.is_empty() && self.faces.is_empty()
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Text> {
        let faces = self.faces.iter().filter_map(|face| face.block.as_ref());
        self.rules.iter().flat_map(|rule| &rule.choices).chain(faces).flat_map(|prop| &prop.files)
    }
}

impl RuleSpec {
    fn read(value: &Value<'_>, names: &Names<'_>) -> Result<Self, Error> {
        let table = value.table(&[COMMON, OWN, PICTURE, DEALING])?;
        let name = table.require("name")?;
        let mut spec = Self::from_table(&table, name.text()?, &PropSpec::new(&table.place))?;
        spec.place = name.place;
        (spec.rule.pattern, spec.reads) = pattern::read(&table, names)?;
        spec.rule.under = table.optional("under", |value| names.material(value))?;
        Ok(spec)
    }

    /// Reads whichever keys the table has, but for the pattern.
    fn from_table(table: &Table<'_>, name: &str, art: &PropSpec) -> Result<Self, Error> {
        let text = |value: &Value<'_>| value.text().map(str::to_owned);
        let flag = |key| table.optional(key, Value::boolean);
        let cells = |key, least| table.optional(key, |it| it.pair(|it| it.within(least..=65_536)));
        let mut rule = Rule::new(table.optional("name", text)?.unwrap_or_else(|| name.to_owned()));

        rule.mirror = table.optional("mirror", mirror)?.unwrap_or_default();
        rule.turn = flag("turn")? == Some(true);
        rule.flip_art = flag("flip_art")? != Some(false);
        if let Some(word) =
            table.optional("matches", |it| it.choice(&["first", "every", "random"]))?
        {
            rule.matches = [Matches::First, Matches::Every, Matches::Random][word];
        }
        rule.lattice.every = cells("every", 1)?.unwrap_or((1, 1));
        rule.lattice.stagger = cells("stagger", 0)?.unwrap_or_default();
        rule.lattice.start = table.optional("start", signed_pair)?.unwrap_or_default();
        rule.chance = table.optional("chance", share)?.unwrap_or(1.0);
        rule.noise = table.optional("noise", noise)?;
        rule.group = table.optional("group", text)?;
        rule.apart = flag("apart")? == Some(true);

        let (across, down) = cells("jitter", 0)?.unwrap_or_default();
        rule.jitter = [across, down].map(|most| (-(most as i32), most as i32));
        rule.opacity = (table.optional("opacity", share)?.unwrap_or(1.0) * 255.0).round() as u8;
        rule.out_of_step = flag("out_of_step")? == Some(true);
        rule.sort = flag("sort")? == Some(true);
        rule.replace = flag("replace")? == Some(true);
        rule.cut =
            table.optional("cut", |it| Ok(Corner::ALL[it.choice(&["NE", "SE", "SW", "NW"])?]))?;

        let durations = |value: &Value<'_>| {
            Ok((value.each(|millis| millis.within(1..=3_600_000))?, value.place.clone()))
        };
        Ok(Self {
            rule,
            place: table.place.clone(),
            layer: table.optional("layer", Text::read)?,
            reads: Vec::new(),
            choices: art.choices(table)?,
            durations: table.optional("duration", durations)?,
            ready_made: None,
        })
    }
}

fn mirror(value: &Value<'_>) -> Result<(bool, bool), Error> {
    match value.boolean() {
        Ok(is_mirrored) => Ok((is_mirrored, false)),
        Err(_) => {
            Ok([(true, false), (false, true), (true, true)][value.choice(&["x", "y", "both"])?])
        }
    }
}

/// A size alone, or a table.
fn noise(value: &Value<'_>) -> Result<Noise, Error> {
    const COVER: f64 = 0.5;
    let size = |value: &Value<'_>| value.within(1..=65_536);
    if value.number().is_some() {
        return Ok(Noise::new(size(value)?, COVER));
    }
    let table = value.table(&[&["size", "cover", "name"]])?;
    let cover = table.optional("cover", share)?.unwrap_or(COVER);
    let mut noise = Noise::new(size(&table.require("size")?)?, cover);
    noise.name = table.optional("name", |value| value.text().map(str::to_owned))?;
    Ok(noise)
}

fn share(value: &Value<'_>) -> Result<f64, Error> {
    let share = value.number().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or_else(|| value.expected("a number from 0 to 1"))
}

fn signed_pair(value: &Value<'_>) -> Result<(i32, i32), Error> {
    value.pair(|value| {
        let number = value.integer().filter(|number| (-65_536..=65_536).contains(number));
        number
            .map(|it| it as i32)
            .ok_or_else(|| value.expected("a whole number from -65536 to 65536"))
    })
}
