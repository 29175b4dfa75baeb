//! A `[[material]]` table.

use tilewright::{BlobMask, GridKind, HexMask, Material, Shape, Tile, Variant};
use tilewright_formats::Symbol;

use super::{
    SheetSpec, Text,
    decor::READY_MADE,
    sheet::{FITTING, PLACING, READING},
    symbol, table,
    value::{Table, Value},
};
use crate::{Collider, Error, error::Place};

/// Weights are written as decimals, and picked as whole numbers of this fraction.
pub(super) const WEIGHT_OF_ONE: u32 = 10_000;

#[derive(Clone, Default)]
pub(crate) struct MaterialSpec {
    pub(crate) name: Text,
    pub(crate) symbols: Vec<(Symbol, Option<Place>)>,
    pub(crate) over: Option<Text>,
    pub(crate) connects: Vec<Text>,
    pub(crate) solid: bool,
    pub(crate) collider: Collider,
    pub(crate) main: VariantSpec,
    pub(crate) variants: Vec<VariantSpec>,
    /// Milliseconds: one for every frame, or one for each.
    pub(crate) durations: Option<(Vec<u32>, Place)>,
}

#[derive(Clone)]
pub(crate) struct VariantSpec {
    pub(crate) sheet: SheetSpec,
    pub(crate) variant: Variant,
    pub(crate) overrides: Vec<(Case, SheetSpec)>,
}

/// The tile that an override replaces. Its number means one thing on squares, and another on hexes.
#[derive(Clone)]
pub(crate) struct Case {
    tile: Option<Tile>,
    hex: Option<HexMask>,
    number: Text,
}

impl Case {
    pub(crate) fn on(&self, grid: GridKind) -> Result<Shape, Error> {
        let (shape, count) = match grid.is_hex() {
            true => (self.hex.map(Shape::Hex), 64),
            false => (self.tile.map(Shape::Blob), 47),
        };
        let number = &self.number;
        shape
            .ok_or_else(|| number.error(format!("{} is not one of the {count} cases", number.text)))
    }
}

impl Default for VariantSpec {
    fn default() -> Self {
        Self {
            sheet: SheetSpec::default(),
            variant: Variant::sheet(WEIGHT_OF_ONE),
            overrides: Vec::new(),
        }
    }
}

impl MaterialSpec {
    pub(super) fn read(value: &Value<'_>) -> Result<Self, Error> {
        let own =
            ["name", "symbols", "sheet", "over", "connects", "variants", "weight", "overrides"];
        let table = value.table(&[
            &own,
            &["duration", "solid", "collision", "one_way"],
            READING,
            table::KEYS,
            PLACING,
            FITTING,
            READY_MADE,
        ])?;
        let name = Text::read(&table.require("name")?)?;
        if name.text.trim().is_empty() {
            return Err(name.error("a material needs a name that is not blank"));
        }
        let flag = |key| table.optional(key, Value::boolean).map(|flag| flag == Some(true));
        let shape = table.optional("collision", |value| value.choice(&["box", "alpha"]))?;
        let durations = |value: &Value<'_>| {
            Ok((value.each(|millis| millis.within(1..=3_600_000))?, value.place.clone()))
        };
        Ok(Self {
            name,
            symbols: table
                .list("symbols", |value| Ok((symbol(value)?, Some(value.place.clone()))))?,
            over: table.optional("over", Text::read)?,
            connects: table.list("connects", Text::read)?,
            solid: flag("solid")?,
            collider: Collider::default().traced(shape == Some(1)).one_way(flag("one_way")?),
            main: VariantSpec::from_table(&table, "sheet")?,
            variants: table.list("variants", VariantSpec::read)?,
            durations: table.optional("duration", durations)?,
        })
    }

    /// Where each variant's art comes from, which stays the same when variants are reordered.
    pub(crate) fn variant_names(&self) -> Vec<String> {
        let name = |VariantSpec { sheet, .. }: &VariantSpec| {
            if let Some(gathered) = &sheet.gathered {
                return gathered.name.clone();
            }
            let file = sheet.files.first().map_or("", Text::path_in_project).to_owned();
            let places = [("at", sheet.options.get_at()), ("block", sheet.options.get_block())];
            places.into_iter().fold(file, |name, place| match place {
                (key, Some((x, y))) => format!("{name} {key} {x},{y}"),
                (_, None) => name,
            })
        };
        self.variants.iter().map(name).collect()
    }

    /// The first file and the weight of the main sheet, and then of each variant.
    pub(crate) fn weighted_files(&self) -> Vec<(String, f64)> {
        let entry = |spec: &VariantSpec| {
            let weight = f64::from(spec.variant.weight) / f64::from(WEIGHT_OF_ONE);
            Some((spec.sheet.files.first()?.text.clone(), weight))
        };
        let is_listed =
            |it: &&VariantSpec| it.sheet.gathered.as_ref().is_none_or(|it| !it.is_extra);
        std::iter::once(&self.main)
            .chain(&self.variants)
            .filter(is_listed)
            .filter_map(entry)
            .collect()
    }

    /// All that is known without the art, which settles the tiling and the frames.
    pub(crate) fn rules(&self) -> Material {
        let variants = std::iter::once(&self.main).chain(&self.variants).map(|spec| spec.variant);
        let mut material = Material::new(&self.name.text).solid(self.solid).variants(variants);
        material.over = self.over.as_ref().map(|name| name.text.clone());
        material.connects = self.connects.iter().map(|name| name.text.clone()).collect();
        material
    }
}

impl VariantSpec {
    fn read(value: &Value<'_>) -> Result<Self, Error> {
        let (table, key) = match (value.peek("sheet"), value.peek("fill")) {
            (Some(_), Some(fill)) => {
                return Err(fill.place.error("a variant has a `sheet` or a `fill`, not both"));
            }
            (None, Some(_)) => (value.table(&[&["fill", "weight"], PLACING, FITTING])?, "fill"),
            _ => (
                value.table(&[
                    &["sheet", "fill", "weight", "overrides"],
                    READING,
                    table::KEYS,
                    PLACING,
                    FITTING,
                ])?,
                "sheet",
            ),
        };
        table.require(key)?;
        Self::from_table(&table, key)
    }

    fn from_table(table: &Table<'_>, key: &str) -> Result<Self, Error> {
        let weight = table.optional("weight", weight)?.unwrap_or(WEIGHT_OF_ONE);
        Ok(Self {
            sheet: SheetSpec::read(table, key)?.fitted(table)?,
            variant: if key == "fill" { Variant::fill(weight) } else { Variant::sheet(weight) },
            overrides: table.list("overrides", read_override)?,
        })
    }
}

pub(super) fn weight(value: &Value<'_>) -> Result<u32, Error> {
    let weight =
        value.number().filter(|&weight| weight == 0.0 || (0.0001..=1000.0).contains(&weight));
    let whole = weight.map(|weight| (weight * f64::from(WEIGHT_OF_ONE)).round() as u32);
    whole.ok_or_else(|| value.expected("a number from 0.0001 to 1000, or 0 for never"))
}

fn read_override(value: &Value<'_>) -> Result<(Case, SheetSpec), Error> {
    let table = value.table(&[&["tile", "mask", "sheet"], PLACING])?;
    let (number, tile): (_, fn(u8) -> Option<Tile>) = match (table.get("tile"), table.get("mask")) {
        (Some(number), None) => (number, Tile::from_byte),
        (None, Some(number)) => (number, |bits| BlobMask::new(bits).map(BlobMask::tile)),
        _ => {
            return Err(table
                .place
                .error("an override names its case by `tile` or by `mask`: give just one"));
        }
    };
    let bits = number.within(0..=255)? as u8;
    let number = Text { text: bits.to_string(), place: Some(number.place.clone()) };
    let case = Case { tile: tile(bits), hex: HexMask::new(bits), number };
    table.require("sheet")?;
    Ok((case, SheetSpec::read(&table, "sheet")?))
}
