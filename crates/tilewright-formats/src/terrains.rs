//! The terrains of an editor's tile set, as art.
//!
//! An editor lists tiles one by one, each with its marks, its probability and its frames, anywhere
//! in any number of pictures. [`Terrain::sheets`] gathers them into ordinary sheets, so that nothing
//! later knows where the art came from. Shapes come from marks or rules, and never from pixels.
//!
//! ```no_run
//! use tilewright_art::Sheet;
//! use tilewright_formats::terrains::Terrains;
//!
//! let mut files = |path: &str| std::fs::read(path);
//! let terrains = Terrains::read("desert.tsx", std::fs::read("desert.tsx")?, &mut files)?;
//! let sheets = terrains.choose(Some("Brick"))?.sheets(&mut files)?;
//! let main = Sheet::read(sheets[0].source(), sheets[0].options())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use crate::editors::terrains::{Terrain, TerrainSheet, Terrains};
use crate::{Error, Files, editors, encoding::decode, files::Referenced};

/// More than any one project can use.
const MAX_TERRAINS: usize = 1_024;

/// Whether a file of this name holds an editor's tile sets, rather than a picture. Maps and scenes
/// count, as tile sets may lie inside them.
pub fn is_tile_set(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    ["tsx", "tsj", "tmx", "tmj", "json", "tres", "tscn", "ldtk"]
        .iter()
        .any(|known| known.eq_ignore_ascii_case(extension))
}

impl Terrains {
    /// Reads the marks or rules in the file called `name`, whose extension says which editor's it
    /// is. Pictures are not needed yet. Fails if the file has no terrain.
    pub fn read(
        name: &str,
        bytes: impl Into<Vec<u8>>,
        files: &mut dyn Files,
    ) -> Result<Self, Error> {
        Self::read_any(name, bytes.into(), files).map_err(|error| error.in_file(name))
    }

    fn read_any(name: &str, bytes: Vec<u8>, files: &mut dyn Files) -> Result<Self, Error> {
        let extension = name.rsplit_once('.').map_or("", |(_, it)| it).to_ascii_lowercase();
        let read = editors::terrain_reader(&extension).ok_or_else(|| {
            Error::unsupported(
                "this is no editor's tile set",
                "give a .tsx, .tsj, .tres or .ldtk file",
            )
        })?;
        let all = read(&decode(bytes)?, Referenced { name, files })?;
        match all.len() {
            0 => {
                let cause = "it has no terrain: no tile is marked with one, and no rules draw one";
                Err(Error::unsupported(cause, "mark one in the editor")
                    .or("give its picture instead"))
            }
            1..=MAX_TERRAINS => Ok(Self::new(name, all)),
            _ => Err(Error::new(
                crate::ErrorKind::TooLarge,
                format!("it has over {MAX_TERRAINS} terrains"),
                "split it",
            )),
        }
    }
}
