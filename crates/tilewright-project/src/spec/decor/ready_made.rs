//! The keys of a material that stand for rules.

use tilewright::decor::Matches;

use super::{
    super::{
        MaterialSpec, Text,
        sheet::MAX_PIXELS,
        value::{Table, Value},
    },
    COMMON, DEALING, DecorSpec, PICTURE, PropSpec, RuleSpec, share,
};
use crate::{Error, error::Place};

pub(in crate::spec) const READY_MADE: &[&str] = &["face", "scatter", "slope", "fillers"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ReadyMade {
    /// `inside` keeps it off the material's border.
    Scatter {
        inside: bool,
    },
    RisingSlope,
    FallingSlope,
    Fillers,
}

#[derive(Clone)]
pub(crate) struct FaceSpec {
    pub(crate) material: u8,
    pub(crate) layer: Option<Text>,
    /// One to four columns of art, or `None` for the face of the material's own sheet.
    pub(crate) block: Option<PropSpec>,
    /// Where the lone, left and right pieces lie, if not in that block.
    pub(crate) strays: [Option<PropSpec>; 3],
    /// In rows, if not as many as are drawn.
    pub(crate) height: Option<u32>,
    pub(crate) place: Place,
}

pub(super) fn read(root: &Table<'_>, materials: &[MaterialSpec]) -> Result<DecorSpec, Error> {
    let tables = root.get("material").map(|list| list.items()).unwrap_or_default();
    let mut spec = DecorSpec::default();
    for ((id, material), keys) in (1..=u8::MAX).zip(materials).zip(tables) {
        let owner = Owner { id, material };
        for (at, value) in keys.peek("scatter").iter().flat_map(Value::items).enumerate() {
            spec.rules.push(owner.scatter(&value, at)?);
        }
        if let Some(value) = keys.peek("slope") {
            spec.rules.extend(owner.slopes(&value)?);
        }
        if let Some(value) = keys.peek("fillers") {
            let table = value.table(&[COMMON, PICTURE, &["chance"]])?;
            spec.rules.push(owner.rule(&table, "fillers", ReadyMade::Fillers, (1, 1))?);
        }
        if let Some(value) = keys.peek("face").filter(|it| it.boolean().ok() != Some(false)) {
            spec.faces.push(owner.face(&value)?);
        }
    }
    spec.rules.sort_by_key(|it| !matches!(it.ready_made, Some((ReadyMade::Scatter { .. }, _))));
    Ok(spec)
}

/// The material whose keys are being read.
struct Owner<'a> {
    id: u8,
    material: &'a MaterialSpec,
}

impl Owner<'_> {
    /// Art that names no `sheet` lies in the material's own picture.
    fn art(&self, table: &Table<'_>, size: (u32, u32)) -> PropSpec {
        let (sheet, mut art) = (&self.material.main.sheet, PropSpec::new(&table.place));
        if table.get("sheet").is_none() {
            art.files.extend(sheet.files.first().cloned());
            art.spacing = sheet.options.get_spacing().unwrap_or(0);
            art.colour_key = sheet.options.get_colour_key();
        }
        PropSpec { size, ..art }
    }

    fn rule(
        &self,
        table: &Table<'_>,
        what: &str,
        kind: ReadyMade,
        size: (u32, u32),
    ) -> Result<RuleSpec, Error> {
        if ["sheet", "at", "choices"].iter().all(|key| table.get(key).is_none()) {
            return Err(table.place.error("this has no art; give it a `sheet`, an `at` or both"));
        }
        let name = format!("{} {what}", self.material.name.text);
        let spec = RuleSpec::from_table(table, &name, &self.art(table, size))?;
        Ok(RuleSpec { ready_made: Some((kind, self.id)), ..spec })
    }

    fn scatter(&self, value: &Value<'_>, at: usize) -> Result<RuleSpec, Error> {
        let table = value.table(&[&["density", "inside"], COMMON, PICTURE, DEALING])?;
        let inside = table.optional("inside", Value::boolean)? == Some(true);
        let what = if at == 0 { "scatter".to_owned() } else { format!("scatter {}", at + 1) };
        let mut spec = self.rule(&table, &what, ReadyMade::Scatter { inside }, (1, 1))?;
        spec.rule.chance = share(&table.require("density")?)?;
        // Its pattern fits every way round, so the first would always be the one.
        if table.get("matches").is_none() {
            spec.rule.matches = Matches::Random;
        }
        Ok(spec)
    }

    fn slopes(&self, value: &Value<'_>) -> Result<Vec<RuleSpec>, Error> {
        let table = value.table(&[COMMON, PICTURE, &["falling"]])?;
        let mut rising = self.rule(&table, "slope", ReadyMade::RisingSlope, (1, 2))?;
        let Some(art) = moved(&rising.choices[0], &table, "falling")? else {
            rising.rule.mirror = (true, false);
            return Ok(vec![rising]);
        };
        let ready_made = Some((ReadyMade::FallingSlope, self.id));
        let mut falling = RuleSpec { choices: vec![art], ready_made, ..rising.clone() };
        falling.rule.name += ", falling";
        Ok(vec![rising, falling])
    }

    fn face(&self, value: &Value<'_>) -> Result<FaceSpec, Error> {
        let (material, place) = (self.id, value.place.clone());
        let (layer, block, strays, height) = Default::default();
        let mut face = FaceSpec { material, layer, block, strays, height, place };
        if value.boolean().is_ok() {
            return Ok(face);
        }
        let placing = ["sheet", "at", "size", "spacing", "colour_key", "lone", "left", "right"];
        let table = value.table(&[&placing, &["height", "layer"]])?;
        face.layer = table.optional("layer", Text::read)?;
        face.height = table.optional("height", |value| value.within(1..=8))?;
        if placing.iter().any(|key| table.get(key).is_some()) {
            let block = self.art(&table, (1, 1)).with_keys(&table)?;
            if let Some(size) = table.get("size").filter(|_| block.size.0 > 4 || block.size.1 > 8) {
                return Err(size.expected("1 to 4 columns and 1 to 8 rows"));
            }
            let column = PropSpec { size: (1, block.size.1), ..block.clone() };
            for (stray, key) in face.strays.iter_mut().zip(["lone", "left", "right"]) {
                *stray = moved(&column, &table, key)?;
            }
            face.block = Some(block);
        }
        Ok(face)
    }
}

/// The same art at the place that `key` gives, if the table has it.
fn moved(art: &PropSpec, table: &Table<'_>, key: &str) -> Result<Option<PropSpec>, Error> {
    table.optional(key, |value| {
        let at = value.pair(|value| value.within(0..=MAX_PIXELS))?;
        Ok(PropSpec { at, place: value.place.clone(), ..art.clone() })
    })
}
