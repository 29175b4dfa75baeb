//! The asset: materials, their art, and any layers that came with them.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use bevy::{asset::LoadContext, prelude::*};
use tilewright::Materials;
use tilewright_art::{Error, PropAtlas};
use tilewright_project::Project;

use crate::{
    pages::{Pages, show_frames},
    stamps::Texture,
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
    /// If it has rules.
    pub(crate) props: Option<(PropAtlas, Texture)>,
    /// For each material, the frame that the pages hold.
    frames: Vec<AtomicUsize>,
}

impl Tileset {
    pub(crate) fn new(project: Project, context: &mut LoadContext<'_>) -> Result<Self, Error> {
        let pages = Pages::new(project.art(), context);
        let atlas =
            project.art().props().first().map(|_| project.art().prop_atlas()).transpose()?;
        let props = atlas.map(|atlas| {
            let texture = Texture::new(atlas.image(), "props", context);
            (atlas, texture)
        });
        let frames = project.art().materials().iter().map(|_| AtomicUsize::new(0)).collect();
        Ok(Self(Arc::new(Contents { project, pages, props, frames })))
    }

    /// What the ids in the cells mean.
    pub fn materials(&self) -> &Materials {
        self.0.project.art().materials()
    }

    /// The size of a tile, in pixels.
    pub fn tile_size(&self) -> UVec2 {
        self.0.project.art().tile_size().into()
    }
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
