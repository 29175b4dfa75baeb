//! The folder that holds our tiles for all the levels beside it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    Error, ErrorKind, Files,
    editors::updating::Updating,
    export::{Baseline, Export, Footing, Places, Target},
    json::parse,
    path_beside,
};

const RECORD: &str = "places.json";
/// What an export leaves in its folder.
const MANIFEST: &str = "tilewright-manifest.json";

#[derive(Clone, PartialEq)]
pub(crate) struct Shelf {
    pub(crate) target: Target,
    /// It ends in a slash.
    pub(crate) folder: String,
    /// The tile set that the levels use, if it may be an export's.
    pub(crate) exported: Option<String>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) places: Places,
    /// Each as it was made, so that edits to it can be told and kept.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tile_sets: BTreeMap<String, (Footing, Option<Baseline>)>,
}

impl Shelf {
    pub(crate) fn path(&self, name: &str) -> String {
        format!("{}{name}", self.folder)
    }

    /// The materials that it has tiles for.
    pub(crate) fn material_names(&self, updating: &mut Updating<'_>) -> Result<Vec<String>, Error> {
        Ok(self.record(updating)?.places.material_names().map(String::from).collect())
    }

    pub(super) fn record(&self, updating: &mut Updating<'_>) -> Result<Record, Error> {
        match updating.open(&self.path(RECORD)) {
            Ok(file) => parse(&file.text).map_err(|error| error.in_file(&file.path)),
            Err(error) if error.kind() == ErrorKind::Io(std::io::ErrorKind::NotFound) => {
                Ok(Record::default())
            }
            Err(error) => Err(error),
        }
    }

    /// Where the export's tiles lie, if there is one for this target.
    pub(crate) fn exported_places(&self, files: &mut dyn Files) -> Option<Places> {
        #[derive(Deserialize)]
        struct Manifest {
            target: Target,
            places: Places,
        }

        let bytes = files.read(&path_beside(self.exported.as_ref()?, MANIFEST)).ok()?;
        let manifest: Manifest = parse(&crate::encoding::decode(bytes).ok()?).ok()?;
        (manifest.target == self.target).then_some(manifest.places)
    }

    /// Has its files written, and gives the text of the tile set. Godot's is no file of the folder,
    /// as its tiles go into the level's own.
    pub(super) fn stock(
        &self,
        export: &Export,
        earlier: &Record,
        updating: &mut Updating<'_>,
    ) -> Result<String, Error> {
        let mut record = Record { places: export.places().clone(), ..earlier.clone() };
        let Some((tile_set, pictures)) = export.files().split_last() else {
            return Ok(String::new());
        };
        pictures.iter().for_each(|it| updating.put(&self.path(&it.name), it.bytes.clone()));
        if self.target != Target::Godot4 {
            let (name, path) = (&tile_set.name, self.path(&tile_set.name));
            let made = earlier.tile_sets.get(name).cloned();
            let (footing, baseline) = made.unwrap_or((tile_set.footing, None));
            let edited = updating.files.read(&path).ok().filter(|it| *it != tile_set.bytes);
            match edited.and_then(|it| export.merge(name, &it, &footing, baseline.as_ref())) {
                Some(merged) => {
                    let merged = merged?;
                    merged.warning.into_iter().for_each(|it| updating.warn(it.about(&path)));
                    merged.bytes.into_iter().for_each(|bytes| updating.put(&path, bytes));
                }
                None => updating.put(&path, tile_set.bytes.clone()),
            }
            record.tile_sets.insert(name.clone(), (tile_set.footing, export.baseline(name)));
        }
        if record != *earlier {
            let text = serde_json::to_string_pretty(&record).map_err(std::io::Error::from)?;
            updating.put(&self.path(RECORD), (text + "\n").into_bytes());
        }
        Ok(String::from_utf8_lossy(&tile_set.bytes).into())
    }
}
