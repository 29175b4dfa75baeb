//! The map of an export, as the tile layers that an engine draws.
//!
//! An engine's layer holds one tile a cell, so each layer of ours becomes a [`Plane`] for each of its
//! passes. A plane's rows come from the core's stream of placed images, a band at a time, so that
//! no more than a band of a large map is ever held as tiles.

use std::cell::RefCell;

use tilewright::{
    Composition, Edges, Look, Map, Materials, Painter, Placed, Polygon, Rect, Subject, Terrain,
    Tiling,
};

use super::{Collision, Exporter, atlas::Atlas};
use crate::Error;

/// How many cells are solved at once.
const BAND_CELLS: u32 = 32 << 10;

pub(crate) struct Scene<'s, 'a> {
    pub(crate) exporter: &'s Exporter<'a>,
    pub(crate) atlas: &'s Atlas<'a>,
    pub(crate) materials: &'a Materials,
    /// Lowest first. Empty if only the tile set is wanted.
    pub(crate) layers: Vec<SceneLayer<'a>>,
    /// Of the largest layer, in cells.
    pub(crate) size: (u32, u32),
    progress: RefCell<Progress<'s>>,
}

struct Progress<'s> {
    report: &'s mut dyn FnMut(f32),
    rows_done: u64,
}

pub(crate) struct SceneLayer<'a> {
    pub(crate) name: &'a str,
    pub(crate) map: &'a Map,
    /// In drawing order.
    pub(crate) planes: Vec<Plane>,
}

/// One tile layer of the engine: materials whose tiles never overlap.
pub(crate) struct Plane {
    /// Those that the layer uses.
    pub(crate) members: Vec<u8>,
    /// Made from the members' names.
    pub(crate) name: String,
    pub(crate) is_dual: bool,
    pass: usize,
}

/// What a plane shows at a cell.
#[derive(Clone, Copy)]
pub(crate) struct CellTile {
    pub(crate) look: Look,
    pub(crate) slot: u32,
}

/// The cells of a row that have a tile, each with its column.
pub(crate) fn filled(row: &[Option<CellTile>]) -> impl Iterator<Item = (u32, CellTile)> {
    (0..).zip(row).filter_map(|(x, cell)| Some((x, (*cell)?)))
}

impl Plane {
    /// A plane for each group of materials that has any `wanted`.
    pub(crate) fn all(materials: &Materials, wanted: impl Fn(u8) -> bool) -> Vec<Self> {
        let plane = |(pass, all): (usize, &[u8])| {
            let members: Vec<u8> = all.iter().copied().filter(|&id| wanted(id)).collect();
            let is_dual = materials.get(*members.first()?)?.tiling == Tiling::DualGrid;
            let names = members.iter().take(4).filter_map(|&id| materials.get(id));
            let mut name = names.map(|material| &*material.name).collect::<Vec<_>>().join(", ");
            if members.len() > 4 {
                name += &format!(" and {} more", members.len() - 4);
            }
            Some(Self { members, name, is_dual, pass })
        };
        materials.passes().enumerate().filter_map(plane).collect()
    }
}

impl<'a> SceneLayer<'a> {
    fn new(name: &'a str, map: &'a Map) -> Self {
        let (mut present, mut shown) = ([false; 256], [false; 256]);
        map.grid().as_slice().iter().for_each(|&cell| present[usize::from(cell)] = true);
        for top in (1..=255).filter(|&id| present[usize::from(id)]) {
            map.materials().stack(top).for_each(|id| shown[usize::from(id)] = true);
        }
        // An empty layer is there to be painted on.
        let is_empty = !shown.contains(&true);
        Self {
            name,
            map,
            planes: Plane::all(map.materials(), |id| is_empty || shown[usize::from(id)]),
        }
    }

    pub(crate) fn uses(&self, material: u8) -> bool {
        self.planes.iter().any(|plane| plane.members.contains(&material))
    }

    /// Whether anything lies beyond the border.
    pub(crate) fn sees_beyond(&self) -> bool {
        self.map.edges() != Edges::default() || self.map.neighbours().iter().any(|cell| cell.2 != 0)
    }

    /// A name for one of its planes that holds among all layers.
    pub(crate) fn full_name(&self, plane: &Plane) -> String {
        if self.planes.len() == 1 {
            self.name.into()
        } else {
            format!("{} {}", self.name, plane.name)
        }
    }

    /// Whether none of the cells that a tile lies on has its material on top.
    fn is_covered(&self, (x, y): (i32, i32), look: Look, is_dual: bool) -> bool {
        let cells = if is_dual { Rect::new(x - 1, y - 1, 2, 2) } else { Rect::new(x, y, 1, 1) };
        cells.cells().all(|(x, y)| self.map.grid().get(x, y) != Some(look.material))
    }
}

impl<'s, 'a> Scene<'s, 'a> {
    pub(super) fn new(
        exporter: &'s Exporter<'a>,
        atlas: &'s Atlas<'a>,
        report: &'s mut dyn FnMut(f32),
    ) -> Result<Self, Error> {
        let materials = exporter.art.materials();
        let mut size = (0, 0);
        for (name, map) in &exporter.layers {
            if map.materials() != materials {
                let cause = format!("layer {name:?} has other materials than the art");
                return Err(Error::unsupported(cause, "make both from one list of materials"));
            }
            size = (size.0.max(map.grid().width()), size.1.max(map.grid().height()));
            crate::cells::rows::check_map_size(size.0 as usize, size.1 as usize)?;
        }
        let layers =
            exporter.layers.iter().map(|&(name, map)| SceneLayer::new(name, map)).collect();
        let progress = RefCell::new(Progress { report, rows_done: 0 });
        Ok(Self { exporter, atlas, materials, layers, size, progress })
    }

    pub(crate) fn tile_size(&self) -> (u32, u32) {
        self.atlas.geometry.tile
    }

    /// Where a plane's first tile lies, in pixels.
    pub(crate) fn offset_of(&self, plane: &Plane) -> (i32, i32) {
        let (width, height) = self.tile_size();
        if plane.is_dual { (-(width as i32 / 2), -(height as i32 / 2)) } else { (0, 0) }
    }

    pub(crate) fn has_dual_grid(&self) -> bool {
        self.layers.iter().flat_map(|layer| &layer.planes).any(|plane| plane.is_dual)
    }

    /// The size, with a row and column for the last vertices if `for_dual_grid`.
    pub(crate) fn size_with(&self, for_dual_grid: bool) -> (u32, u32) {
        (self.size.0 + u32::from(for_dual_grid), self.size.1 + u32::from(for_dual_grid))
    }

    /// Each row of a plane, from the top, as far as `size` reaches.
    pub(crate) fn rows(
        &self,
        layer: &SceneLayer<'_>,
        plane: &Plane,
        (width, height): (u32, u32),
    ) -> impl Iterator<Item = Vec<Option<CellTile>>> {
        let mut members = [None; 256];
        for &id in &plane.members {
            let can_be_covered = self.exporter.can_be_covered(id);
            members[usize::from(id)] = self.materials.get(id).map(|m| (m, can_be_covered));
        }
        let (images, mut painter) =
            (Composition::new([layer.map], self.tile_size()), Painter::new());
        let band_height = (BAND_CELLS / width).max(4);
        (0..height).step_by(band_height as usize).flat_map(move |top| {
            let area = Rect::new(0, top as i32, width, band_height.min(height - top));
            let mut band = vec![vec![None; width as usize]; area.height as usize];
            images.draw_pass(
                &mut painter,
                0,
                plane.pass,
                area,
                |Placed { subject, cell, .. }| {
                    if let Subject::Tile(look) = subject
                        && let Some((material, can_be_covered)) =
                            members[usize::from(look.material)]
                    {
                        let is_covered =
                            can_be_covered && layer.is_covered(cell, look, plane.is_dual);
                        let slot = self.atlas.slot(look, material, is_covered);
                        band[(cell.1 - area.y) as usize][cell.0 as usize] =
                            Some(CellTile { look, slot });
                    }
                },
            );
            self.advance(area.height);
            band
        })
    }

    fn advance(&self, rows: u32) {
        let planes: usize = self.layers.iter().map(|layer| layer.planes.len()).sum();
        let progress = &mut *self.progress.borrow_mut();
        progress.rows_done += u64::from(rows);
        let share = progress.rows_done as f32 / (planes as f32 * (self.size.1 + 1) as f32);
        (progress.report)(share.min(1.0));
    }

    pub(super) fn finish(self) {
        (self.progress.into_inner().report)(1.0);
    }

    /// A layer's solid cells as polygons, in pixels.
    pub(crate) fn outlines(&self, layer: &SceneLayer<'_>) -> Result<Vec<Polygon>, Error> {
        if !self.materials.iter().any(|(id, material)| material.solid && layer.uses(id)) {
            return Ok(Vec::new());
        }
        let (width, height) = self.tile_size();
        let mut polygons = layer.map.outlines(layer.map.bounds()).map_err(Error::too_large)?;
        for polygon in &mut polygons {
            for (x, y) in polygon.holes.iter_mut().flatten().chain(&mut polygon.outer) {
                (*x, *y) = (*x * width as i32, *y * height as i32);
            }
        }
        Ok(polygons)
    }

    /// The outlines, if that is where collision is to go.
    pub(crate) fn collision_outlines(&self, layer: &SceneLayer<'_>) -> Result<Vec<Polygon>, Error> {
        if self.exporter.collision == Collision::Outline {
            self.outlines(layer)
        } else {
            Ok(Vec::new())
        }
    }
}
