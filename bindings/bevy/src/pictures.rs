//! The one texture that a tileset's meshes are drawn from.

use bevy::asset::LoadContext;
use tilewright::{Rect as Area, Subject};
use tilewright_art::{Art, Error, PropAtlas};

use crate::stamps::Texture;

/// The props and, unless chunks draw them, the tiles after those.
#[derive(Debug)]
pub(crate) struct Pictures {
    atlas: PropAtlas,
    pub(crate) texture: Texture,
}

impl Pictures {
    /// `None` if chunks draw all that there is.
    pub(crate) fn new(
        art: &Art,
        with_tiles: bool,
        context: &mut LoadContext<'_>,
    ) -> Result<Option<Self>, Error> {
        let tiles = art.tiles().filter(|_| with_tiles).map(|tile| vec![tile.clone()]);
        let all = art.clone().with_props(art.props().iter().cloned().chain(tiles));
        if all.props().is_empty() {
            return Ok(None);
        }
        let atlas = all.prop_atlas()?;
        Ok(Some(Self { texture: Texture::new(atlas.image(), "props", context), atlas }))
    }

    pub(crate) fn place(&self, art: &Art, subject: Subject, frame: usize) -> Option<Area> {
        let id = match subject {
            Subject::Tile(it) => {
                art.props().len() as u32 + art.materials().atlas_index(it, frame)?
            }
            Subject::Decal(decal) => decal.prop,
            _ => return None,
        };
        self.atlas.place(id, frame)
    }
}
