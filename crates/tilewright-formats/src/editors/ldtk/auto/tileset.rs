//! A picture, and how LDtk numbers the tiles in it.

use super::document::TilesetDef;
use crate::path_beside;

/// The picture that a layer's tiles come from.
#[derive(Clone, Debug)]
pub struct Tileset {
    pub(super) uid: i64,
    name: String,
    path: Option<String>,
    tile: u32,
    pitch: u32,
    padding: u32,
    columns: u32,
    rows: u32,
    /// Whether each tile has no clear or translucent pixel, if the file's record fits the picture.
    pub(super) opaque: Option<Vec<bool>>,
}

impl Tileset {
    /// `project` is the name of the project's file.
    pub(crate) fn new(def: &TilesetDef, project: &str) -> Self {
        let tile = def.tile_grid_size.max(1);
        let pitch = tile.saturating_add(def.spacing);
        // A tile that the picture's edge cuts short still counts.
        let count =
            |pixels: u32| pixels.saturating_sub(def.padding.saturating_mul(2)).div_ceil(pitch);
        let (columns, rows) = (count(def.px_wid).max(1), count(def.px_hei));
        let record = def.cached_pixel_data.as_ref().and_then(|data| data.opaque_tiles.as_deref());
        let record =
            record.filter(|flags| flags.len() as u64 == u64::from(columns) * u64::from(rows));
        Self {
            uid: def.uid,
            name: def.identifier.clone(),
            path: def.rel_path.as_deref().map(|path| path_beside(project, path)),
            tile,
            pitch,
            padding: def.padding,
            columns,
            rows,
            opaque: record.map(|flags| flags.bytes().map(|flag| flag == b'1').collect()),
        }
    }

    /// Its identifier.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The picture's path, joined to the folder in the project's own name. `None` for the icons
    /// that are built into the editor.
    pub fn path(&self) -> Option<&str> {
        self.path.as_deref()
    }

    /// The side of a tile, in pixels.
    pub fn tile_size(&self) -> u32 {
        self.tile
    }

    /// A tile's column and row.
    pub(crate) fn cell(&self, id: u32) -> (u32, u32) {
        (id % self.columns, id / self.columns)
    }

    /// A tile's top left pixel.
    pub(crate) fn source(&self, id: u32) -> (u32, u32) {
        let pixel = |cell: u32| cell.saturating_mul(self.pitch).saturating_add(self.padding);
        let (column, row) = self.cell(id);
        (pixel(column), pixel(row))
    }

    pub(crate) fn is_opaque(&self, id: u32) -> bool {
        self.opaque.as_ref().is_some_and(|flags| flags.get(id as usize) == Some(&true))
    }

    /// Finds the opaque tiles from the picture, as the editor does when it has no record of them.
    #[cfg(feature = "export")]
    pub(super) fn look_at_picture(&mut self, files: &mut dyn crate::Files) {
        let bytes = self.path().and_then(|path| files.read(path).ok());
        let source = bytes.and_then(|bytes| tilewright_art::Source::decode(&bytes).ok());
        let Some(picture) = source.as_ref().and_then(|source| source.frames().first()) else {
            return;
        };
        let is_opaque = |id| {
            let (x, y) = self.source(id);
            let area = tilewright::Rect::new(x as i32, y as i32, self.tile, self.tile);
            picture.crop(area).is_ok_and(|tile| tile.pixels().iter().all(|pixel| pixel[3] == 255))
        };
        let count = self.columns.saturating_mul(self.rows).min(picture.pixels().len() as u32);
        self.opaque = Some((0..count).map(is_opaque).collect());
    }
}
