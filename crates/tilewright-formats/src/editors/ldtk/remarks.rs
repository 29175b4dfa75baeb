//! What an export needs to read back exactly, kept as JSON in an IntGrid layer's `doc`.

use std::{borrow::Cow, collections::BTreeMap};

use serde::{Deserialize, Serialize};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Remarks {
    /// The names of materials by identifier, where a name is not fit to be one.
    materials: BTreeMap<String, Name>,
    /// Whether the last row and column are there only to hold dual-grid tiles.
    pub(super) spare_border: bool,
}

/// The editor adds and removes backslashes in a `doc`, so a name that JSON would escape is
/// given as its UTF-8 bytes.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Name {
    Text(String),
    Bytes(Vec<u8>),
}

impl Remarks {
    /// A `doc` that someone has written themselves makes none.
    pub(super) fn from_doc(doc: Option<&str>) -> Self {
        doc.and_then(|doc| serde_json::from_str(doc).ok()).unwrap_or_default()
    }

    /// `None` if there is nothing to say.
    pub(super) fn to_doc(&self) -> Option<String> {
        serde_json::to_string(self).ok().filter(|_| *self != Self::default())
    }

    pub(super) fn note_name(&mut self, identifier: &str, name: &str) {
        if identifier != name {
            let is_escaped = name.contains(|c| matches!(c, '"' | '\\' | '\0'..' '));
            let name = if is_escaped { Name::Bytes(name.into()) } else { Name::Text(name.into()) };
            self.materials.insert(identifier.into(), name);
        }
    }

    /// The name of the material that `identifier` stands for.
    pub(super) fn name<'a>(&'a self, identifier: &'a str) -> Cow<'a, str> {
        match self.materials.get(identifier) {
            Some(Name::Text(name)) => name.into(),
            Some(Name::Bytes(name)) => String::from_utf8_lossy(name),
            None => identifier.into(),
        }
    }
}
