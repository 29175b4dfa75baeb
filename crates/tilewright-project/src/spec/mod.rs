//! What a project asks for, checked as far as it can be without opening another file.
//!
//! Every key is read here, and those that can be edited are written in `file`.

mod decor;
mod file;
mod level;
mod material;
mod sheet;
mod table;
mod value;

use std::{collections::HashMap, ops::Range, sync::Arc};

use tilewright::{Edge, Edges, GridKind};
use tilewright_formats::{Files, Symbol, decode_text, path_beside};
use toml::de::{DeTable, DeValue};

pub use self::file::{
    Entry, Key, Pattern, PatternCell, ProjectFile, RuleArt, RuleEntry, RuleId, RuleKey, Switch,
};
use self::value::Value;
pub(crate) use self::{
    decor::{DecorSpec, FaceSpec, PropSpec, ReadyMade, RuleSpec},
    file::reading_keys,
    level::LevelSpec,
    material::{MaterialSpec, VariantSpec},
    sheet::SheetSpec,
};
use crate::{
    Error,
    error::{Document, Place, suggest},
    open::{file_name, read},
};

/// The newest `format` that this version reads.
const FORMAT: u32 = 1;
pub(crate) const MAX_BYTES: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Spec {
    pub(crate) grid: Option<GridKind>,
    pub(crate) tile: Option<(u32, u32)>,
    pub(crate) cell: Option<(u32, u32)>,
    pub(crate) edges: Edges,
    pub(crate) seed: u64,
    pub(crate) empty: Vec<Symbol>,
    pub(crate) materials: Vec<MaterialSpec>,
    pub(crate) layers: Vec<LayerSpec>,
    /// More maps, for an export to write round one tile set.
    pub(crate) levels: Vec<LevelSpec>,
    pub(crate) decor: DecorSpec,
}

/// A name or a path, and where the project file gives it, if it does.
#[derive(Clone, Default)]
pub(crate) struct Text {
    pub(crate) text: String,
    pub(crate) place: Option<Place>,
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self { text: text.to_owned(), place: None }
    }
}

impl Text {
    fn read(value: &Value<'_>) -> Result<Self, Error> {
        Ok(Self { text: value.text()?.to_owned(), place: Some(value.place.clone()) })
    }

    /// A path as the project file gives it, from wherever that was opened. An absolute one, which
    /// is one machine's alone, gives only its last part.
    fn path_in_project(&self) -> &str {
        let project = self.place.as_ref().map_or("", |place| &place.document.name);
        let folder = &project[..project.len() - file_name(project).len()];
        let path = self.text.strip_prefix(folder).filter(|path| !path.starts_with('/'));
        path.unwrap_or_else(|| file_name(&self.text)).trim_start_matches("./")
    }

    /// Paths are relative to the project file.
    fn read_path(value: &Value<'_>) -> Result<Self, Error> {
        let text = path_beside(&value.place.document.name, value.text()?);
        Ok(Self { text, ..Self::read(value)? })
    }

    pub(crate) fn error(
        &self,
        cause: impl Into<Box<dyn std::error::Error + Send + Sync>>,
    ) -> Error {
        Error::new(cause).at(self.place.as_ref())
    }

    /// Opens the file at this path, with any error pointing here.
    pub(crate) fn open<T>(
        &self,
        files: &mut dyn Files,
        open: fn(&mut dyn Files, &str) -> Result<T, Error>,
    ) -> Result<T, Error> {
        open(files, &self.text).map_err(|error| error.at(self.place.as_ref()))
    }
}

#[derive(Clone, Default)]
pub(crate) struct LayerSpec {
    pub(crate) name: Option<String>,
    pub(crate) map: Text,
    pub(crate) layer: Option<String>,
    pub(crate) level: Option<String>,
    pub(crate) edges: Option<Edges>,
}

fn read_text(files: &mut dyn Files, path: &str) -> Result<Arc<Document>, Error> {
    let bytes = read(files, path)?;
    if bytes.len() > MAX_BYTES {
        return Err(Error::new("a project file may be at most 1 MiB; is this the right file?")
            .in_file(path));
    }
    Ok(Arc::new(Document { name: path.to_owned(), text: decode_text(path, bytes)? }))
}

fn invalid_toml(document: &Arc<Document>, span: Option<Range<usize>>, cause: &str) -> Error {
    let place = Place { document: Arc::clone(document), span: span.unwrap_or_default() };
    let before = document.text.get(..place.span.start).unwrap_or_default();
    if before.rsplit(['\n', '"']).next().is_some_and(|string| string.contains('\\')) {
        return place
            .error(format!("this is not valid TOML: {}", crate::open::BACKSLASH_IN_QUOTES));
    }
    place.error(format!("this is not valid TOML: {cause}"))
}

impl Spec {
    pub(crate) fn load(path: &str, files: &mut dyn Files) -> Result<Self, Error> {
        let document = read_text(files, path)?;
        let root = DeTable::parse(&document.text)
            .map_err(|error| invalid_toml(&document, error.span(), error.message()))?;
        let top = Place { document: Arc::clone(&document), span: 0..0 };
        let spec = Self::read(&Value::new(top, &DeValue::Table(root.into_inner())))?;
        spec.paths().for_each(|path| files.mention(&path.text));
        Ok(spec)
    }

    fn paths(&self) -> impl Iterator<Item = &Text> {
        let variants = self.materials.iter().flat_map(|it| it.variants.iter().chain([&it.main]));
        let sheets =
            variants.flat_map(|it| it.overrides.iter().map(|(_, sheet)| sheet).chain([&it.sheet]));
        let art =
            sheets.flat_map(|it| it.files.iter().chain(&it.layout_file).chain(&it.donor_file));
        art.chain(self.decor.paths())
            .chain(self.layers.iter().map(|layer| &layer.map))
            .chain(self.levels.iter().flat_map(LevelSpec::paths))
    }

    fn read(root: &Value<'_>) -> Result<Self, Error> {
        // A newer file may well have keys that we do not know, so this comes first.
        if let Some(value) = root.peek("format")
            && let format = value.within(1..=u32::MAX)?
            && format > FORMAT
        {
            return Err(value.place.error(format!(
                "this project is in format {format}, but this version of Tilewright reads up to format {FORMAT}; install a newer one"
            )));
        }
        let table = root.table(&[&[
            "format", "grid", "tile", "cell", "edge", "seed", "empty", "levels", "material",
            "layer", "rule",
        ]])?;
        let materials = table.list("material", MaterialSpec::read)?;
        let spec = Self {
            grid: table.optional("grid", grid)?,
            tile: table.optional("tile", sheet::size)?,
            cell: table.optional("cell", sheet::size)?,
            edges: table.optional("edge", edges)?.unwrap_or_default(),
            seed: table.optional("seed", seed)?.unwrap_or(0),
            empty: table.list("empty", symbol)?,
            decor: DecorSpec::read(&table, &materials)?,
            materials,
            layers: table.list("layer", LayerSpec::read)?,
            levels: table.list("levels", LevelSpec::read)?,
        };
        match spec.materials.get(255) {
            Some(extra) => Err(extra.name.error("a project may have at most 255 materials")),
            None if spec.materials.is_empty() => {
                Err(root.place.error("the project has no [[material]]; add one"))
            }
            None => spec.check_names().and_then(|()| spec.check_symbols()).map(|()| spec),
        }
    }

    fn check_names(&self) -> Result<(), Error> {
        let names = self.materials.iter().map(|material| material.name.text.as_str());
        for (at, MaterialSpec { name, over, connects, .. }) in self.materials.iter().enumerate() {
            if names.clone().take(at).any(|earlier| earlier == name.text) {
                return Err(
                    name.error(format!("two materials are named {:?}; rename one", name.text))
                );
            }
            let is_unknown = |other: &&Text| names.clone().all(|name| name != other.text);
            if let Some(other @ Text { text, .. }) = over.iter().chain(connects).find(is_unknown) {
                return Err(
                    other.error(format!("there is no material {text:?}; {}", suggest(text, names)))
                );
            }
        }
        Ok(())
    }

    fn check_symbols(&self) -> Result<(), Error> {
        let mut claims = HashMap::new();
        // Exported maps spell materials by name, so a name is a claim too.
        let names =
            self.materials.iter().map(|it| (it, Symbol::parse(&it.name.text), &it.name.place));
        let symbols = self.materials.iter().flat_map(|material| {
            material.symbols.iter().map(move |(symbol, place)| (material, symbol.clone(), place))
        });
        for (material, symbol, place) in names.chain(symbols.clone()) {
            let (owner, first) =
                *claims.entry(symbol.clone()).or_insert((&material.name.text, place));
            if *owner != material.name.text {
                let line = first.as_ref().map_or(0, Place::line_number);
                let cause = format!(
                    "the symbol `{symbol}` is claimed twice: {owner:?} has it on line {line}; give one of them another"
                );
                return Err(Error::new(cause).at(place.as_ref()));
            }
        }
        match symbols.into_iter().find(|(_, symbol, _)| self.empty.contains(symbol)) {
            Some((_, symbol, place)) => {
                let cause =
                    format!("the symbol `{symbol}` is listed in `empty` too; take it out of one");
                Err(Error::new(cause).at(place.as_ref()))
            }
            None => Ok(()),
        }
    }
}

impl LayerSpec {
    fn read(value: &Value<'_>) -> Result<Self, Error> {
        let table = value.table(&[&["name", "map", "layer", "level", "edge"]])?;
        let text = |key| table.optional(key, |value| value.text().map(str::to_owned));
        Ok(Self {
            name: text("name")?,
            map: Text::read_path(&table.require("map")?)?,
            layer: text("layer")?,
            level: text("level")?,
            edges: table.optional("edge", edges)?,
        })
    }
}

fn grid(value: &Value<'_>) -> Result<GridKind, Error> {
    let words: Vec<&str> = GridKind::ALL.iter().map(|grid| grid.name()).collect();
    Ok(GridKind::ALL[value.choice(&words)?])
}

fn edges(value: &Value<'_>) -> Result<Edges, Error> {
    let words: Vec<&str> = Edge::ALL.iter().map(|edge| edge.name()).collect();
    let (x, y) = value.pair(|word| Ok(Edge::ALL[word.choice(&words)?]))?;
    Ok(Edges { x, y })
}

/// TOML's integers are signed, so a seed of 2^63 or more is written as its negative twin.
fn seed(value: &Value<'_>) -> Result<u64, Error> {
    let fits = |seed: &i128| (i64::MIN.into()..=u64::MAX.into()).contains(seed);
    value
        .integer()
        .filter(fits)
        .map(|seed| seed as u64)
        .ok_or_else(|| value.expected("a whole number of 64 bits"))
}

fn symbol(value: &Value<'_>) -> Result<Symbol, Error> {
    let number = value.integer().and_then(|integer| i64::try_from(integer).ok()).map(Symbol::from);
    number.or_else(|| value.text().ok().map(Symbol::parse)).ok_or_else(|| {
        value.expected(
            "a character or word in quotes, a whole number, or a colour such as \"#8b5a2b\"",
        )
    })
}
