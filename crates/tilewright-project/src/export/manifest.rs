//! The record that an export leaves in its folder.
//!
//! Painted levels hold tile numbers, and only the manifest says what those mean. So one that cannot
//! be trusted is never simply thrown away: it is mended where that is certain to move no tile, and
//! refused otherwise.

use std::{collections::BTreeMap, hash::Hasher, io};

use serde::{Deserialize, Serialize};
use tilewright::advice::{Message, Phrase, Setting};
use tilewright_formats::{
    Files,
    export::{Baseline, Footing, Places, Target},
};
use twox_hash::XxHash64;

use super::conflict;
use crate::Error;

pub(super) const NAME: &str = "tilewright-manifest.json";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    format: u32,
    target: Target,
    pub(super) files: BTreeMap<String, Record>,
    pub(super) places: Places,
}

/// A file as it was when an export last wrote it.
#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    pub(super) hash: String,
    #[serde(rename = "footing")]
    pub(super) assumptions: Footing,
    /// For a map, what it was made from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) level: Option<String>,
    /// For a tile set that can be merged with, what the export made, whatever the folder has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) baseline: Option<Baseline>,
}

/// What a folder's manifest turned out to be.
pub(super) enum Found {
    /// Whole, or new if the folder has none.
    Sound(Manifest),
    /// Made of the two sides of a merge conflict, which agree on every place that both have.
    Mended(Manifest),
    /// Whole, but for another program.
    OtherTarget(Target),
    /// It does not say where the tiles are.
    Unusable(Message),
}

impl Manifest {
    pub(super) fn new(target: Target) -> Self {
        Self { format: FORMAT, target, files: BTreeMap::new(), places: Places::default() }
    }

    pub(super) fn find(folder: &mut dyn Files, target: Target) -> Result<Found, Error> {
        let Some(bytes) = present(folder, NAME)? else {
            return Ok(Found::Sound(Self::new(target)));
        };
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{feff}');
        let found = match conflict::sides(text) {
            Some((line, sides)) => Self::mend(line, &sides, folder).map(Found::Mended),
            None => Self::parse(text).map(Found::Sound),
        };
        Ok(match found {
            Ok(Found::Sound(it) | Found::Mended(it)) if it.target != target => {
                Found::OtherTarget(it.target)
            }
            found => found.unwrap_or_else(Found::Unusable),
        })
    }

    fn parse(text: &str) -> Result<Self, Message> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }

        let damaged = |cause: String| {
            Message::new(format!(
                "it is damaged or cut short ({cause:.200}), so it does not say where the tiles are"
            ))
            .or("restore it from version control")
        };
        let Header { format } = serde_json::from_str(text).map_err(|it| damaged(it.to_string()))?;
        if format > FORMAT {
            let cause = format!("its format, {format}, is newer than this program");
            return Err(Message::new(cause).or("update Tilewright"));
        }
        let manifest: Self = serde_json::from_str(text).map_err(|it| damaged(it.to_string()))?;
        if let Some(name) = manifest.files.keys().find(|name| !is_plain(name)) {
            return Err(damaged(format!("no export writes {name:?}")));
        }
        match manifest.places.doubt(manifest.files.values().map(|record| &record.assumptions)) {
            Some(doubt) => {
                Err(take_one_side(format!("it seems to be merged from two branches: {doubt}")))
            }
            None => Ok(manifest),
        }
    }

    /// Each file keeps the record of the side that wrote it. The atlas's side gives the geometry.
    fn mend(line: usize, sides: &[String; 2], folder: &mut dyn Files) -> Result<Self, Message> {
        let refusal =
            |why: &str| take_one_side(format!("line {line} starts a merge conflict, {why}"));
        let [Ok(mut kept), Ok(mut other)] = sides.each_ref().map(|side| Self::parse(side)) else {
            return Err(refusal("whose sides cannot both be read"));
        };
        let mut is_true = |name: &String, record: &Record| {
            folder.read(name).is_ok_and(|bytes| hash(name, &bytes) == record.hash)
        };
        let mut true_pictures = |side: &Self| {
            side.files
                .iter()
                .filter(|&(name, record)| is_picture(name) && is_true(name, record))
                .count()
        };
        if true_pictures(&other) > true_pictures(&kept) {
            std::mem::swap(&mut kept, &mut other);
        }
        let places = kept.places.joined(&other.places).filter(|_| kept.target == other.target);
        kept.places = places.ok_or_else(|| {
            refusal("in which both branches gave the same places to different tiles")
        })?;
        kept.files.extend(other.files.into_iter().filter(|(name, record)| is_true(name, record)));
        Ok(kept)
    }

    pub(super) fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = serde_json::to_vec_pretty(self).map_err(Error::new)?;
        bytes.push(b'\n');
        Ok(bytes)
    }
}

fn take_one_side(cause: String) -> Message {
    Message::new(cause).or(
        "take the manifest, the tile set and its pictures whole from the branch whose new tiles \
         were painted with, and export again, which adds the other's after them",
    )
}

/// The remedy of forcing an export, which `effect` goes on to describe.
pub(super) fn force_to(effect: &'static str) -> Phrase {
    Phrase::new("use {} to ", [Setting::Force]).then(effect)
}

/// Whether a name stays inside the folder.
pub(crate) fn is_plain(name: &str) -> bool {
    name.starts_with(|c: char| c.is_alphanumeric() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '.' | '_'))
}

pub(super) fn is_picture(name: &str) -> bool {
    name.ends_with(".png")
}

/// The content of a file of the folder, or `None` if there is no such file.
pub(super) fn present(folder: &mut dyn Files, name: &str) -> Result<Option<Vec<u8>>, Error> {
    match folder.read(name) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => {
            let message =
                format!("it cannot be read ({error}); check the folder, or choose another");
            Err(Error::new(message).in_file(name))
        }
    }
}

/// Git may check text out with other line ends, which is no edit.
pub(crate) fn hash(name: &str, bytes: &[u8]) -> String {
    let mut hasher = XxHash64::with_seed(0);
    let mut start = 0;
    if !is_picture(name) {
        for end in memchr::memchr_iter(b'\r', bytes) {
            hasher.write(&bytes[start..end]);
            start = end + 1;
        }
    }
    hasher.write(&bytes[start..]);
    format!("{:016x}", hasher.finish())
}
