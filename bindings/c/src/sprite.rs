//! Sprites, with all that C needs to draw one spelt out.

use tilewright::{Materials, Shape, SheetGeometry, Sprite};

use crate::{TW_NO_TILE, TwTiling, materials::slot, status::Result, types::tiling_constant};

/// The tile that one material shows at one cell.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TwSprite {
    /// The cell's column. For a dual grid it can be one past the last of a map.
    pub x: i32,
    /// The cell's row. For a dual grid it can be one past the last of a map.
    pub y: i32,
    /// The tile's place in the atlas, or -1 for a change that leaves no tile.
    pub index: i32,
    /// The material's id.
    pub material: u32,
    /// The material's pass: see `tw_materials_pass`.
    pub pass: u32,
    /// The material's tiling. A dual-grid tile goes half a cell up and, unless the grid is
    /// isometric, half a cell left.
    pub tiling: TwTiling,
    /// A tile byte, a dual-grid tile's filled corners (NE=1, SE=2, SW=4, NW=8), a dual hex's sides
    /// and 64 for its centre, or 0 for a single tile. `TW_NO_TILE` for a change that leaves no tile.
    pub shape: u32,
    /// Which of the material's variants; 0 is the main sheet.
    pub variant: u32,
    /// Which frame of its animation.
    pub frame: u32,
}

/// A shape as a solver writes it. A hex's bare mask could be `TW_NO_TILE`.
pub(crate) fn byte(shape: Shape) -> u8 {
    if let Shape::Hex(mask) = shape { mask.byte() } else { shape.number() }
}

/// How each material is being drawn.
#[derive(Debug)]
pub(crate) struct Planes {
    materials: Materials,
    list: Vec<Plane>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Plane {
    pub(crate) pass: u32,
    tiling: TwTiling,
    pub(crate) frame: u32,
    pub(crate) cut: Option<(u32, u32)>,
    pub(crate) strip: bool,
    /// Known once there is a tile size.
    pub(crate) geometry: Option<SheetGeometry>,
}

impl Planes {
    pub(crate) fn new(materials: &Materials) -> Self {
        let mut list = vec![Plane::default(); materials.count().into()];
        for (pass, members) in (0..).zip(materials.passes()) {
            for &id in members {
                let tiling = materials.get(id).map(|it| it.tiling).unwrap_or_default();
                let tiling = tiling_constant(tiling);
                list[usize::from(id) - 1] = Plane { pass, tiling, ..Plane::default() };
            }
        }
        Self { materials: materials.clone(), list }
    }

    pub(crate) fn set_time(&mut self, millis: u64) {
        for (plane, (_, material)) in self.list.iter_mut().zip(self.materials.iter()) {
            plane.frame = material.frame_at(millis) as u32;
        }
    }

    pub(crate) fn set_tile(&mut self, width: u32, height: u32) -> Result {
        let centred = SheetGeometry::new(width, height)?;
        for plane in &mut self.list {
            let geometry = plane.cut.map_or(Ok(centred), |(x, y)| centred.cut(x, y))?;
            plane.geometry = Some(if plane.strip { geometry.strip() } else { geometry });
        }
        Ok(())
    }

    /// For an id that the terrain gave.
    pub(crate) fn get(&self, material: u8) -> Plane {
        self.list[usize::from(material) - 1]
    }

    pub(crate) fn gone(&self, x: i32, y: i32, material: u8) -> TwSprite {
        let Plane { pass, tiling, frame, .. } = self.get(material);
        let (material, shape) = (material.into(), TW_NO_TILE.into());
        TwSprite { x, y, index: -1, material, pass, tiling, shape, variant: 0, frame }
    }

    pub(crate) fn sprite(&self, Sprite { x, y, look, .. }: Sprite) -> TwSprite {
        let place = self.gone(x, y, look.material);
        let index = self.materials.atlas_index(look, place.frame as usize);
        let (shape, variant) = (byte(look.shape).into(), look.variant.into());
        TwSprite { index: index.map_or(-1, |at| at as i32), shape, variant, ..place }
    }

    /// For an id that the caller gave.
    pub(crate) fn get_mut(&mut self, material: u8) -> Result<&mut Plane> {
        let at = slot(material, self.list.len())?;
        Ok(&mut self.list[at])
    }
}
