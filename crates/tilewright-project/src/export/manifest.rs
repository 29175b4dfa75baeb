//! The record that an export leaves in its folder.

use std::{collections::BTreeMap, hash::Hasher, io};

use serde::{Deserialize, Serialize};
use tilewright_formats::{
    Files,
    export::{Footing, Places, Target},
};
use twox_hash::XxHash64;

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
    pub(super) footing: Footing,
}

impl Manifest {
    pub(super) fn new(target: Target) -> Self {
        Self { format: FORMAT, target, files: BTreeMap::new(), places: Places::default() }
    }

    /// The folder's manifest, or a new one if it has none.
    pub(super) fn read(folder: &mut dyn Files, target: Target) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }

        let Some(bytes) = present(folder, NAME)? else { return Ok(Self::new(target)) };
        let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
        let refusal = |message: String| Error::new(message).in_file(NAME);
        let damaged = |error: serde_json::Error| {
            refusal(format!(
                "it is damaged ({:.200}); restore it, or use --force to start afresh, which may move tiles",
                error.to_string()
            ))
        };
        let Header { format } = serde_json::from_slice(json).map_err(damaged)?;
        if format > FORMAT {
            return Err(refusal(format!(
                "its format, {format}, is newer than this program; update Tilewright"
            )));
        }
        let manifest: Self = serde_json::from_slice(json).map_err(damaged)?;
        if let Some(name) = manifest.files.keys().find(|name| !is_plain(name)) {
            return Err(damaged(serde::de::Error::custom(format!("no export writes {name:?}"))));
        }
        if manifest.target != target {
            return Err(refusal(format!(
                "this folder holds an export to {}; choose another folder, or use --force to start afresh, which may move tiles",
                manifest.target.name()
            )));
        }
        Ok(manifest)
    }

    pub(super) fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let mut bytes = serde_json::to_vec_pretty(self).map_err(Error::new)?;
        bytes.push(b'\n');
        Ok(bytes)
    }
}

/// Whether a name stays inside the folder.
fn is_plain(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '-' | '.'))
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
pub(super) fn hash(name: &str, bytes: &[u8]) -> String {
    let mut hasher = XxHash64::with_seed(0);
    let mut start = 0;
    if !name.ends_with(".png") {
        for end in memchr::memchr_iter(b'\r', bytes) {
            hasher.write(&bytes[start..end]);
            start = end + 1;
        }
    }
    hasher.write(&bytes[start..]);
    format!("{:016x}", hasher.finish())
}
