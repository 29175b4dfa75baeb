//! What to draw for a rectangle of terrain: sprites, atlas indices or quads.

use std::mem::MaybeUninit;

use tilewright::{Grid, GridKind, Materials, Painter, Projection, Quad, Rect, Sprite};

use crate::{
    TW_ERROR_ARGUMENT, TW_ERROR_TOO_LARGE, TwImage, TwRect, TwSprite, TwStatus, TwTerrain,
    arguments::{lend, output, required, with},
    sprite::{Plane, Planes},
    status::{Failure, Result},
    terrain::{Kind, either},
};

/// A rectangle of one of the artist's sheets, and where it goes.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwQuad {
    /// Where its left edge goes, in pixels from the left of the area asked for.
    pub x: i32,
    /// Where its top edge goes, in pixels from the top of the area asked for.
    pub y: i32,
    /// The pixels to take from the sheet.
    pub source: TwRect,
    /// The material whose sheet it is.
    pub material: u32,
    /// Which of that material's sheets; 0 is the main one.
    pub variant: u32,
    /// Which frame of that sheet.
    pub frame: u32,
}

/// The settings for drawing one terrain, and the memory in which the results are lent.
#[derive(Debug)]
pub(crate) struct Drawing {
    pub(crate) planes: Planes,
    pub(crate) painter: Painter,
    /// Known once there is a cell size.
    pub(crate) projection: Option<Projection>,
    pub(crate) millis: u64,
    sprites: Vec<TwSprite>,
    quads: Vec<TwQuad>,
}

impl Drawing {
    pub(crate) fn new(materials: &Materials) -> Self {
        let (planes, painter) = (Planes::new(materials), Painter::new());
        let (sprites, quads) = (Vec::new(), Vec::new());
        Self { planes, painter, projection: None, millis: 0, sprites, quads }
    }
}

/// Makes `list` hold what `items` makes of each sprite of `area`.
fn collect<T, I: IntoIterator<Item = T>>(
    painter: &mut Painter,
    terrain: &Kind,
    area: Rect,
    list: &mut Vec<T>,
    items: impl Fn(Sprite) -> I,
) -> Result {
    list.clear();
    let mut room = Ok(());
    // One copy of the painter serves every kind of list, which keeps the WebAssembly small.
    let keep: &mut dyn FnMut(Sprite) = &mut |sprite| {
        if room.is_ok() {
            room = list.try_reserve(4).map(|()| list.extend(items(sprite)));
        }
    };
    either!(terrain, it => painter.draw(it, area, keep));
    Ok(room?)
}

/// Sets the clock that picks each animation's frame, in milliseconds. The default is 0.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_set_time(terrain: Option<&mut TwTerrain>, millis: u64) -> TwStatus {
    with(terrain, |TwTerrain { drawing, .. }| {
        drawing.planes.set_time(millis);
        drawing.millis = millis;
        Ok(())
    })
}

/// Leaves out of sprites, indices and quads the tiles that lie wholly behind opaque ones. `atlas`
/// comes from `tw_atlas_bake` with the same materials. NULL, the default, leaves nothing out.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_skip_hidden(
    terrain: Option<&mut TwTerrain>,
    atlas: Option<&TwImage>,
) -> TwStatus {
    with(terrain, |TwTerrain { kind, drawing, .. }| {
        let atlas = atlas.map(|atlas| atlas.tiles_of(kind.materials())).transpose()?;
        let opaque = atlas.into_iter().flat_map(|atlas| atlas.opaque.iter().copied());
        drawing.painter = Painter::new().skip_hidden(opaque);
        Ok(())
    })
}

/// Lends every sprite that shows in `area`, from back to front. The area may reach past the
/// terrain.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_sprites(
    terrain: Option<&mut TwTerrain>,
    area: TwRect,
    out: Option<&mut MaybeUninit<*const TwSprite>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwStatus {
    lend(out, count, || {
        let TwTerrain { kind, drawing, .. } = required(terrain, "terrain")?;
        let Drawing { planes, painter, sprites, .. } = drawing;
        collect(painter, kind, area.into(), sprites, |sprite| [planes.sprite(sprite)])?;
        Ok(sprites)
    })
}

/// Writes the atlas index that one material shows at each cell of `area`, on top or beneath, or -1
/// for none. For a dual grid on a map, ask for one more column and row than the map has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_terrain_indices(
    terrain: Option<&mut TwTerrain>,
    material: u8,
    area: TwRect,
    indices: *mut i32,
    indices_len: usize,
) -> TwStatus {
    with(terrain, |TwTerrain { kind, drawing: Drawing { painter, millis, .. }, .. }| {
        let area = Rect::from(area);
        // SAFETY: the header asks for a buffer of the length given.
        let indices = unsafe { output(indices, indices_len, area.area(), "indices", &[]) }?;
        Ok(either!(kind, it => painter.indices(it, material, area, *millis, indices))?)
    })
}

/// Writes the atlas index that one pass shows at each cell of `area`, or `TW_NO_INDEX`: a tile map
/// as a graphics card takes it. See `tw_materials_pass`. The atlas may have up to 65,535 tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_terrain_pass_indices(
    terrain: Option<&mut TwTerrain>,
    pass: u32,
    area: TwRect,
    indices: *mut u16,
    indices_len: usize,
) -> TwStatus {
    with(terrain, |TwTerrain { kind, drawing: Drawing { painter, millis, .. }, .. }| {
        let (pass, area) = (pass as usize, Rect::from(area));
        // SAFETY: the header asks for a buffer of the length given.
        let indices = unsafe { output(indices, indices_len, area.area(), "indices", &[]) }?;
        Ok(either!(kind, it => painter.pass_indices(it, pass, area, *millis, indices))?)
    })
}

/// For quads: makes the NW quarter of a material's tiles `x` by `y` pixels. The default is half.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_set_cut(
    terrain: Option<&mut TwTerrain>,
    material: u8,
    x: u32,
    y: u32,
) -> TwStatus {
    with(terrain, |it| it.drawing.planes.get_mut(material).map(|plane| plane.cut = Some((x, y))))
}

/// For quads: says whether a material's sheets are "binary16-strip", not "binary16".
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_set_strip(
    terrain: Option<&mut TwTerrain>,
    material: u8,
    strip: bool,
) -> TwStatus {
    with(terrain, |it| it.drawing.planes.get_mut(material).map(|plane| plane.strip = strip))
}

/// Lends the quads that draw `area` straight from the artist's sheets, from back to front. They
/// cover each pixel of a sprite once. Sheets are "binary16" with a `TW_DONOR_REPLACE` donor (as
/// `tw_sheet_bake` makes them), "dual-grid" or "single", and the grid is square.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_quads(
    terrain: Option<&mut TwTerrain>,
    area: TwRect,
    tile_width: u32,
    tile_height: u32,
    out: Option<&mut MaybeUninit<*const TwQuad>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> TwStatus {
    lend(out, count, || {
        let TwTerrain { kind, drawing, .. } = required(terrain, "terrain")?;
        let Drawing { planes, painter, quads, .. } = drawing;
        if kind.materials().grid() != GridKind::Square {
            return Err(Failure::new(TW_ERROR_ARGUMENT, "quads need a square grid: use an atlas"));
        }
        planes.set_tile(tile_width, tile_height)?;
        // This keeps every pixel's position well within 32 bits.
        if area.width.max(area.height) > Grid::MAX_SIDE {
            let message = "an area of quads is at most 65536 cells a side";
            return Err(Failure::new(TW_ERROR_TOO_LARGE, message));
        }
        collect(painter, kind, area.into(), quads, |Sprite { x, y, look, .. }| {
            let Plane { frame, geometry, .. } = planes.get(look.material);
            let (material, variant) = (look.material.into(), look.variant.into());
            let sprite = Sprite::new(x - area.x, y - area.y, look);
            let quads = geometry.into_iter().flat_map(move |geometry| geometry.quads(sprite));
            quads.map(move |Quad { source, x, y, .. }| TwQuad {
                x: x as i32,
                y: y as i32,
                source: source.into(),
                material,
                variant,
                frame,
            })
        })?;
        Ok(quads)
    })
}
