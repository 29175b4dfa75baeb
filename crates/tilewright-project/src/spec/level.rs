//! An item of `levels`.

use super::{LayerSpec, Text, value::Value};
use crate::{Error, open::stem};

#[derive(Clone)]
pub(crate) enum LevelSpec {
    /// One file, which stands in for all of the project's layers.
    Map(Text),
    /// A name, and layers of its own.
    Layers(String, Vec<LayerSpec>),
}

impl LevelSpec {
    pub(super) fn read(value: &Value<'_>) -> Result<Self, Error> {
        if value.entries().is_none() {
            return Text::read_path(value).map(Self::Map);
        }
        let table = value.table(&[&["name", "layers"]])?;
        let layer = |value: &Value<'_>| match value.entries() {
            Some(_) => LayerSpec::read(value),
            None => Ok(LayerSpec { map: Text::read_path(value)?, ..LayerSpec::default() }),
        };
        let (name, list) = (table.require("name")?, table.require("layers")?);
        let (text, layers) = (name.text()?, table.list("layers", layer)?);
        if text.trim().is_empty() || text.contains(['/', '\\']) {
            return Err(name.expected("a name with no slash, as exports name files after it"));
        }
        if layers.is_empty() {
            return Err(list.expected("at least one map"));
        }
        Ok(Self::Layers(text.to_owned(), layers))
    }

    pub(crate) fn layers(&self) -> &[LayerSpec] {
        match self {
            Self::Map(_) => &[],
            Self::Layers(_, layers) => layers,
        }
    }

    pub(crate) fn lone_map(&self) -> Option<&Text> {
        match self {
            Self::Map(path) => Some(path),
            Self::Layers(..) => None,
        }
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &Text> {
        self.lone_map().into_iter().chain(self.layers().iter().map(|layer| &layer.map))
    }
}

impl LayerSpec {
    pub(crate) fn own_name(&self) -> &str {
        self.name.as_deref().unwrap_or(stem(&self.map.text))
    }
}
