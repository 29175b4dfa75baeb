//! Pictures of any size and at any pixel, drawn as one mesh for each chunk.
//!
//! They overlap in an order that no z could hold. A mesh draws its triangles in order, and each
//! chunk's is clipped to that chunk, so the order holds across their borders too.

use bevy::{
    asset::{LoadContext, RenderAssetUsages},
    image::ImageSampler,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use tilewright::{Flip, Rect as Area};

/// A texture to take stamps from.
#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pub(crate) material: Handle<ColorMaterial>,
    size: Vec2,
}

/// Part of a texture, and where it goes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub(crate) source: Area,
    /// The pixel of its top left, with y growing downwards.
    pub(crate) position: IVec2,
    pub(crate) flip: Flip,
    pub(crate) opacity: f32,
}

impl Texture {
    pub(crate) fn new(
        picture: &tilewright_art::Image,
        label: &str,
        context: &mut LoadContext<'_>,
    ) -> Self {
        let (width, height) = picture.size();
        let mut image = Image::new(
            Extent3d { width, height, depth_or_array_layers: 1 },
            TextureDimension::D2,
            picture.as_bytes().to_vec(),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::all(),
        );
        image.sampler = ImageSampler::nearest();
        let texture = Some(context.add_labeled_asset(label.to_owned(), image));
        let material = ColorMaterial { texture, ..default() };
        let material = context.add_labeled_asset(format!("{label}/material"), material);
        Self { material, size: uvec2(width, height).as_vec2() }
    }

    /// The parts of `stamps` that lie within the pixels of `clip`, from back to front. `None` if
    /// there are none.
    pub(crate) fn mesh(&self, stamps: impl Iterator<Item = Stamp>, clip: IRect) -> Option<Mesh> {
        let (mut positions, mut uvs, mut colours) = (Vec::new(), Vec::new(), Vec::new());
        for Stamp { source, position, flip, opacity } in stamps {
            let size = UVec2::from(flip.size((source.width, source.height))).as_ivec2();
            let part = IRect { min: position, max: position.saturating_add(size) }.intersect(clip);
            if part.is_empty() {
                continue;
            }
            let IRect { min, max } = part;
            for corner in [min, ivec2(min.x, max.y), max, ivec2(max.x, min.y)] {
                let within = corner - position;
                let within = IVec2::select(BVec2::new(flip.x, flip.y), size - within, within);
                let within = if flip.diagonal { ivec2(within.y, within.x) } else { within };
                // A hair inside, so that rounding never reaches the next picture of the texture.
                let most = uvec2(source.width, source.height).as_vec2() - 0.01;
                let within = within.as_vec2().min(most).max(Vec2::splat(0.01));
                uvs.push((ivec2(source.x, source.y).as_vec2() + within) / self.size);
                positions.push([corner.x as f32, -corner.y as f32, 0.0]);
                colours.push([1.0, 1.0, 1.0, opacity]);
            }
        }
        let firsts = (0..positions.len() as u32).step_by(4);
        let indices = firsts.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        (!positions.is_empty()).then(|| {
            Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::all())
                .with_inserted_indices(Indices::U32(indices.collect()))
                .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
                .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
                .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
        })
    }

    /// What an entity needs to show such a mesh.
    pub(crate) fn parts(&self, mesh: Handle<Mesh>, place: Vec3) -> impl Bundle + use<> {
        let material = MeshMaterial2d(self.material.clone());
        (Mesh2d(mesh), material, Transform::from_translation(place), Visibility::default())
    }
}
