//! The terrains that a scan finds in a picture, and taking them into the project.

use serde::{Deserialize, Serialize};
use tilewright_art::{Layout, Scan, Sheet, SheetOptions, Source, Terrain};
use tilewright_project::Key;

use super::{Contents, Import};
use crate::error::Result;

/// What a block's other fill tiles weigh together, where its own weighs 1.
const FILLS_WEIGHT: f64 = 0.5;

/// A terrain of a pack, as plain data that a browser's worker can hand back.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Block {
    /// The name of a built-in one, or else the text of a layout file.
    layout: String,
    tile: Option<(u32, u32)>,
    at: Option<(u32, u32)>,
    margin: Option<u32>,
    spacing: Option<u32>,
    frames: Option<u32>,
    colour_key: Option<[u8; 3]>,
    fills: Vec<(u32, u32)>,
    pub(crate) is_sure: bool,
}

/// This may take seconds.
pub(crate) fn scan(picture: &Source) -> Result<Vec<Block>> {
    Ok(Scan::new(picture, &SheetOptions::default())?.blocks().iter().map(Block::of).collect())
}

impl Block {
    fn of(terrain: &Terrain) -> Self {
        let (layout, options) = (terrain.layout(), terrain.options());
        Self {
            layout: if layout.is_built_in() { layout.name().to_owned() } else { layout.to_toml() },
            tile: options.get_tile(),
            at: options.get_at(),
            margin: options.get_margin(),
            spacing: options.get_spacing(),
            frames: options.get_frames(),
            colour_key: options.get_colour_key(),
            fills: terrain.fill_variants().to_vec(),
            is_sure: terrain.is_sure(),
        }
    }

    fn options(&self, layout: Layout, at: Option<(u32, u32)>) -> SheetOptions {
        let options = SheetOptions::default().layout(layout);
        let options = self.tile.into_iter().fold(options, |it, (x, y)| it.tile(x, y));
        let options = at.into_iter().fold(options, |it, (x, y)| it.at(x, y));
        self.colour_key.into_iter().fold(options, SheetOptions::colour_key)
    }

    pub(crate) fn read(&self, picture: &Source) -> Result<Sheet> {
        let layout = match self.layout.contains('\n') {
            true => Layout::from_toml(&self.layout)?,
            false => Layout::named(&self.layout)?,
        };
        let options =
            self.margin.into_iter().fold(self.options(layout, self.at), SheetOptions::margin);
        let options = self.spacing.into_iter().fold(options, SheetOptions::spacing);
        Ok(Sheet::read(picture, &self.frames.into_iter().fold(options, SheetOptions::frames))?)
    }
}

impl Contents {
    /// Makes a material of each block. Gives the first.
    pub(crate) fn import_blocks(&mut self, import: &Import, blocks: &[Block]) -> Result<u8> {
        let first = self.materials().count().saturating_add(1);
        for block in blocks {
            let id = self.import(import, &block.read(&import.source)?)?;
            self.add_fills(id, import, block)?;
        }
        Ok(first)
    }

    /// Adds the other tiles that can stand in for the fill of a material made from `block`.
    pub(crate) fn add_fills(&mut self, id: u8, import: &Import, block: &Block) -> Result {
        let file = self.sheet_file(id).unwrap_or_default().to_owned();
        for &at in &block.fills {
            let fill =
                Sheet::read(&import.source, &block.options(Layout::named("single")?, Some(at)))?;
            let entry = self.settings.add_variant(id, &file, &fill);
            self.settings.set(entry, Key::Weight(FILLS_WEIGHT / block.fills.len() as f64));
        }
        self.reload()
    }
}
