//! Tiles as Bevy's chunks want them: array textures, with a layer for each tile.

use bevy::{
    asset::{LoadContext, RenderAssetUsages},
    image::ImageSampler,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use tilewright::{Look, Tiling};
use tilewright_art::Art;

/// The most layers that every graphics card, WebGL's included, allows in one texture.
const MAX_LAYERS: usize = 256;

/// One texture, of tiles from one pass. It holds the current frame of each, so that animation
/// touches no chunk.
#[derive(Debug)]
pub(crate) struct Page {
    pub(crate) texture: Handle<Image>,
    pub(crate) looks: Vec<Look>,
    pub(crate) pass: usize,
    pub(crate) is_dual_grid: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Pages {
    pub(crate) list: Vec<Page>,
    /// The page and layer of each look, by the atlas index of its first frame.
    places: Vec<(usize, u16)>,
}

impl Pages {
    pub(crate) fn new(art: &Art, context: &mut LoadContext<'_>) -> Self {
        let materials = art.materials();
        let (mut list, mut places) = (Vec::new(), vec![(0, 0); materials.atlas_len() as usize]);
        for (pass, members) in materials.passes().enumerate() {
            let (entries, looks): (Vec<usize>, Vec<Look>) = (materials.atlas_entries().enumerate())
                .filter(|(_, (look, frame))| *frame == 0 && members.contains(&look.material))
                .map(|(entry, (look, _))| (entry, look))
                .unzip();
            for (entries, looks) in entries.chunks(MAX_LAYERS).zip(looks.chunks(MAX_LAYERS)) {
                for (layer, &entry) in (0..).zip(entries) {
                    places[entry] = (list.len(), layer);
                }
                let label = format!("page{}", list.len());
                list.push(Page {
                    texture: context.add_labeled_asset(label, texture(art, looks)),
                    looks: looks.to_vec(),
                    pass,
                    is_dual_grid: looks[0].shape.tiling() == Tiling::DualGrid,
                });
            }
        }
        Self { list, places }
    }

    /// The page and layer for the atlas index of a first frame.
    pub(crate) fn place(&self, index: usize) -> (usize, u16) {
        self.places[index]
    }
}

fn texture(art: &Art, looks: &[Look]) -> Image {
    // OpenGL would take one layer for a flat texture, and a multiple of six for cube maps.
    let layers = looks.len() as u32;
    let layers = layers + u32::from(layers == 1 || layers.is_multiple_of(6));
    let (width, height) = art.tile_size();
    let mut texture = Image::new_fill(
        Extent3d { width, height, depth_or_array_layers: layers },
        TextureDimension::D2,
        &[0; 4],
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    );
    texture.sampler = ImageSampler::nearest();
    show_frames(&mut texture, art, looks, |_| Some(0));
    texture
}

/// Copies in the frame that `frame_of` gives for each material, where it gives one.
pub(crate) fn show_frames(
    texture: &mut Image,
    art: &Art,
    looks: &[Look],
    frame_of: impl Fn(u8) -> Option<usize>,
) {
    let (width, height) = art.tile_size();
    let layers =
        texture.data.iter_mut().flat_map(|it| it.chunks_exact_mut(4 * (width * height) as usize));
    for (layer, &look) in layers.zip(looks) {
        if let Some(tile) = frame_of(look.material).and_then(|frame| art.tile(look, frame)) {
            layer.copy_from_slice(tile.as_bytes());
        }
    }
}
