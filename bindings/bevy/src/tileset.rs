//! The asset: materials, their art, and any layers that came with them.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use bevy::{asset::LoadContext, prelude::*};
use tilewright::{GridKind, Materials};
use tilewright_art::{Art, Error};
use tilewright_project::Project;

use crate::{
    pages::{Pages, show_frames},
    pictures::Pictures,
};

/// Materials and their art, loaded from a `tilewright.toml` with its layers, or from one sheet.
///
/// A single sheet gives one solid material, whose id is 1.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct Tileset(pub(crate) Arc<Contents>);

/// One load of a tileset. Layers keep theirs until they are rebuilt, so that their cells and their
/// art always agree.
#[derive(Debug)]
pub(crate) struct Contents {
    pub(crate) project: Project,
    pub(crate) pages: Pages,
    pub(crate) pictures: Option<Pictures>,
    /// For each material, the frame that the pages hold.
    frames: Vec<AtomicUsize>,
}

impl Tileset {
    pub(crate) fn new(project: Project, context: &mut LoadContext<'_>) -> Result<Self, Error> {
        let art = project.art();
        let pages = if fits_chunks(art) { Pages::new(art, context) } else { Pages::default() };
        let pictures = Pictures::new(art, !fits_chunks(art), context)?;
        let frames = art.materials().iter().map(|_| AtomicUsize::new(0)).collect();
        Ok(Self(Arc::new(Contents { project, pages, pictures, frames })))
    }

    /// What the ids in the cells mean.
    pub fn materials(&self) -> &Materials {
        self.0.project.art().materials()
    }

    /// The size of a tile, in pixels.
    pub fn tile_size(&self) -> UVec2 {
        self.0.project.art().tile_size().into()
    }

    /// The size of a cell's box, in pixels: the rectangle that it fills, or that holds its diamond
    /// or hexagon. Tall tiles reach out of it.
    pub fn cell_size(&self) -> UVec2 {
        self.0.project.art().cell_size().into()
    }

    pub(crate) fn fits_chunks(&self) -> bool {
        fits_chunks(self.0.project.art())
    }
}

/// Bevy's tilemap chunks draw only rectangles that lie side by side.
fn fits_chunks(art: &Art) -> bool {
    art.grid() == GridKind::Square && art.tile_size() == art.cell_size() && art.offset() == (0, 0)
}

/// Rewrites the textures of the materials whose frame has changed.
pub(crate) fn animate(
    time: Res<Time>,
    tilesets: Res<Assets<Tileset>>,
    mut images: ResMut<Assets<Image>>,
    mut due: Local<Vec<Option<usize>>>,
) {
    let millis = time.elapsed().as_millis() as u64;
    for (_, tileset) in tilesets.iter() {
        let Contents { project, pages, frames, .. } = &*tileset.0;
        due.clear();
        due.extend(tileset.materials().iter().zip(frames).map(|((_, material), shown)| {
            let frame = material.frame_at(millis);
            (shown.swap(frame, Ordering::Relaxed) != frame).then_some(frame)
        }));
        if due.iter().all(Option::is_none) {
            continue;
        }
        let frame_of = |material: u8| due[usize::from(material) - 1];
        for page in &pages.list {
            if page.looks.iter().any(|look| frame_of(look.material).is_some())
                && let Some(mut texture) = images.get_mut(&page.texture)
            {
                show_frames(&mut texture, project.art(), &page.looks, frame_of);
            }
        }
    }
}
