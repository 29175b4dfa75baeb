//! All that a terrain shows, as pictures that are placed and in order.

use std::mem::MaybeUninit;

use tilewright::{Composition, Moment, Placed, Subject};

use super::{TwFlip, decals::flip};
use crate::{
    TwImage, TwPoint, TwRect, TwStatus, TwTerrain,
    arguments::{lend, required},
    grid::pixel,
    terrain::either,
};

/// Which picture a stamp is taken from: a `TW_PICTURE_` constant.
pub type TwPicture = u32;
/// The atlas of tiles.
pub const TW_PICTURE_ATLAS: TwPicture = 0;
/// `tw_project_props`.
pub const TW_PICTURE_PROPS: TwPicture = 1;

/// A tile or a decal, ready to draw.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwStamp {
    /// The pixels to take.
    pub source: TwRect,
    /// The picture to take them from.
    pub picture: TwPicture,
    /// The pixel at which their top left goes, with the layer's offset.
    pub position: TwPoint,
    /// How they are mirrored or turned.
    pub flip: TwFlip,
    /// From 0, unseen, to 255, as drawn. It includes the layer's.
    pub opacity: u32,
    /// The cell that it is drawn for.
    pub cell: TwPoint,
}

/// Lends every tile and decal that shows in the pixels of `view`, from back to front, on any grid.
/// `atlas` comes from `tw_project_atlas` or `tw_atlas_bake`, with the terrain's materials.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_stamps(
    terrain: Option<&mut TwTerrain>,
    atlas: Option<&TwImage>,
    view: TwRect,
    out: Option<&mut MaybeUninit<*const TwStamp>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwStatus {
    lend(out, count, || {
        let terrain = required(terrain, "terrain")?;
        let atlas = required(atlas, "atlas")?.tiles_of(terrain.kind.materials())?;
        let (size, offset) = (atlas.projection.art_size(), atlas.projection.art_offset());
        let projection = terrain.projection()?.with_art(size, offset);
        let TwTerrain { kind, drawing, decor, .. } = terrain;
        let (materials, props, stamps) = (kind.materials(), &decor.props, &mut decor.stamps);

        let stamp = |Placed { subject, frame, position, opacity, cell, flip: mirrored, .. }| {
            let (picture, source) = match subject {
                Subject::Tile(look) => {
                    (TW_PICTURE_ATLAS, atlas.source(materials.atlas_index(look, frame)?))
                }
                Subject::Decal(it) => (TW_PICTURE_PROPS, props.as_ref()?.place(it.prop, frame)?),
                _ => return None,
            };
            let (source, position) = (source.into(), pixel(position).ok()?);
            let (flip, opacity, cell) = (flip(mirrored), opacity.into(), cell.into());
            Some(TwStamp { source, picture, position, flip, opacity, cell })
        };
        stamps.clear();
        let mut room = Ok(());
        let keep: &mut dyn FnMut(Placed) = &mut |placed| {
            if room.is_ok() {
                room = stamps.try_reserve(1).map(|()| stamps.extend(stamp(placed)));
            }
        };
        let (moment, painter) = (Moment::Millis(drawing.millis), &mut drawing.painter);
        either!(&*kind, it => {
            Composition::projected([it], projection).at(moment).draw_pixels(painter, view.into(), keep)
        });
        room?;
        Ok(stamps)
    })
}
