//! A map of an export, as the tile layers that an engine draws.
//!
//! An engine's layer holds one tile a cell, so each layer of ours becomes a [`Plane`] for each of its
//! passes. A plane's rows come from the core's stream of placed images, a band at a time, so that
//! no more than a band of a large map is ever held as tiles.

use std::{
    cell::{Cell, RefCell},
    collections::{BTreeMap, HashMap},
};

use tilewright::{
    Composition, Edges, GridKind, Look, Map, Materials, Painter, Placed, Polygon, Projection, Rect,
    Subject, Terrain, Tiling,
};

use super::{
    CellShape, Collision, Exporter, atlas::Atlas, decal_layers::DecalLayer, decals::StandIn,
};
use crate::Error;

/// How many cells are solved at once.
const BAND_CELLS: u32 = 32 << 10;

pub(crate) struct Scene<'s, 'a> {
    pub(crate) exporter: &'s Exporter<'a>,
    pub(crate) atlas: &'s Atlas<'a>,
    pub(crate) materials: &'a Materials,
    /// Of its file, without the extension.
    pub(crate) name: String,
    /// Lowest first. Empty if only the tile set is wanted.
    pub(crate) layers: Vec<SceneLayer<'a>>,
    /// Of the largest layer, in cells.
    pub(crate) size: (u32, u32),
    pub(crate) projection: Projection,
    progress: &'s Progress<dyn FnMut(f32) + 's>,
}

/// Counts the rows of every plane as they are made.
pub(super) struct Progress<F: ?Sized> {
    rows: Cell<u64>,
    done: Cell<u64>,
    report: RefCell<F>,
}

impl<F: FnMut(f32)> Progress<F> {
    pub(super) fn new(report: F) -> Self {
        Self { rows: Cell::new(0), done: Cell::new(0), report: RefCell::new(report) }
    }
}

impl<F: FnMut(f32) + ?Sized> Progress<F> {
    fn advance(&self, rows: u32) {
        self.done.update(|done| done + u64::from(rows));
        self.report.borrow_mut()((self.done.get() as f32 / self.rows.get() as f32).min(1.0));
    }

    pub(super) fn finish(&self) {
        self.report.borrow_mut()(1.0);
    }
}

/// A name that stays in its folder on any system, and is none of the tile set's.
fn file_stem(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|it| !it.is_empty());
    match format!("{:.60}", Vec::from_iter(words).join("-")) {
        stem if stem.is_empty() => "map".into(),
        stem if ["tileset", "tilewright-manifest"].contains(&&*stem.to_lowercase()) => {
            stem + "-map"
        }
        stem => stem,
    }
}

pub(crate) struct SceneLayer<'a> {
    pub(crate) name: &'a str,
    pub(crate) map: &'a Map,
    /// In drawing order.
    pub(crate) planes: Vec<Plane>,
    /// In drawing order.
    pub(crate) decals: Vec<DecalLayer>,
    /// By row and then column.
    stand_ins: BTreeMap<(i32, i32), StandIn>,
}

/// One layer of the engine.
#[derive(Clone, Copy)]
pub(crate) enum Stratum<'l> {
    Plane(&'l Plane),
    Decals(&'l DecalLayer),
}

/// One tile layer of the engine: materials whose tiles never overlap.
pub(crate) struct Plane {
    /// Those that the layer uses.
    pub(crate) members: Vec<u8>,
    /// Made from the members' names.
    pub(crate) name: String,
    pub(crate) is_dual: bool,
    pub(crate) pass: usize,
}

/// What a tile layer holds at a cell.
#[derive(Clone, Copy)]
pub(crate) struct CellTile {
    /// `None` for a piece of a decal, or a stand-in.
    pub(crate) look: Option<Look>,
    /// Its index in the atlas's terrains.
    pub(crate) terrain: usize,
    pub(crate) slot: u32,
}

/// The cells of a row that have a tile, each with its column.
pub(crate) fn filled(row: &[Option<CellTile>]) -> impl Iterator<Item = (u32, CellTile)> {
    (0..).zip(row).filter_map(|(x, cell)| Some((x, (*cell)?)))
}

impl Plane {
    /// Whether its tiles join other materials or spread to other cells, which an update would
    /// take for damage.
    pub(crate) fn is_beyond_marks(&self, materials: &Materials) -> bool {
        let mut members = self.members.iter().filter_map(|&id| materials.get(id));
        members.any(|material| !material.connects.is_empty() || material.tiling == Tiling::HexDual)
    }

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

fn projection_of(map: &Map, exporter: &Exporter<'_>) -> Projection {
    exporter.art.projection().with_origin(map.origin().0, map.origin().1)
}

impl<'a> SceneLayer<'a> {
    fn new(name: &'a str, map: &'a Map, exporter: &Exporter<'_>, atlas: &Atlas<'_>) -> Self {
        let (mut present, mut shown) = ([false; 256], [false; 256]);
        map.grid().as_slice().iter().for_each(|&cell| present[usize::from(cell)] = true);
        for top in (1..=255).filter(|&id| present[usize::from(id)]) {
            map.materials().stack(top).for_each(|id| shown[usize::from(id)] = true);
        }
        // An empty layer is there to be painted on.
        let is_empty = !shown.contains(&true);
        // A dual grid next door reaches over the border.
        for id in map.neighbours().iter().flat_map(|cell| map.materials().stack(cell.2)) {
            shown[usize::from(id)] |= map.materials().get(id).is_some_and(|it| it.tiling.is_dual());
        }
        Self {
            name,
            map,
            planes: Plane::all(map.materials(), |id| is_empty || shown[usize::from(id)]),
            decals: DecalLayer::all(map, atlas, projection_of(map, exporter)),
            stand_ins: StandIn::all(map, exporter),
        }
    }

    /// Its planes and its decals together, in drawing order.
    pub(crate) fn strata(&self) -> Vec<Stratum<'_>> {
        let decals = self.decals.iter().map(Stratum::Decals);
        let mut all = Vec::from_iter(decals.chain(self.planes.iter().map(Stratum::Plane)));
        all.sort_by_key(|stratum| match stratum {
            Stratum::Plane(plane) => plane.pass,
            Stratum::Decals(decals) => decals.run.beneath,
        });
        all
    }

    pub(crate) fn uses(&self, material: u8) -> bool {
        self.planes.iter().any(|plane| plane.members.contains(&material))
    }

    /// From 0 to 1, rounded up, so that an editor which cuts it to a byte gets the same one.
    pub(crate) fn opacity(&self) -> f64 {
        f64::from((u32::from(self.map.style().opacity) * 10_000).div_ceil(255)) / 10_000.0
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
    /// One for each map, and at least one.
    pub(super) fn all(
        exporter: &'s Exporter<'a>,
        atlas: &'s Atlas<'a>,
        progress: &'s Progress<dyn FnMut(f32) + 's>,
    ) -> Result<Vec<Self>, Error> {
        let materials = exporter.art.materials();
        let (mut scenes, mut names) = (Vec::new(), HashMap::new());
        for (given, layers) in &exporter.maps {
            let name = file_stem(given);
            if let Some(other) = names.insert(name.to_lowercase(), given) {
                let cause = format!("the maps {other:?} and {given:?} would both be called {name}");
                return Err(Error::unsupported(cause, "rename one"));
            }
            let mut size = (0, 0);
            let first = layers.first().map(|(_, map)| projection_of(map, exporter));
            let projection = first.unwrap_or(exporter.art.projection());
            for (name, map) in layers {
                if map.materials() != materials {
                    let cause = format!("layer {name:?} has other materials than the art");
                    return Err(Error::unsupported(cause, "make both from one list of materials"));
                }
                if projection_of(map, exporter).staggers_even() != projection.staggers_even() {
                    let cause = format!("the hexes of layer {name:?} are staggered the other way");
                    return Err(Error::unsupported(cause, "export it as a map of its own"));
                }
                size = (size.0.max(map.grid().width()), size.1.max(map.grid().height()));
                crate::cells::rows::check_map_size(size.0 as usize, size.1 as usize)?;
            }
            let layers = Vec::from_iter(
                layers.iter().map(|&(name, map)| SceneLayer::new(name, map, exporter, atlas)),
            );
            let planes: usize = layers.iter().map(|layer| layer.planes.len()).sum();
            progress.rows.update(|rows| rows + planes as u64 * u64::from(size.1 + 1));
            scenes.push(Self {
                exporter,
                atlas,
                materials,
                name,
                layers,
                size,
                projection,
                progress,
            });
        }
        Ok(scenes)
    }

    /// Those that have a map to write.
    pub(crate) fn maps(scenes: &[Self]) -> impl Iterator<Item = &Self> {
        scenes.iter().filter(|scene| !scene.layers.is_empty())
    }

    pub(crate) fn is_named_as(&self, layer: &SceneLayer<'_>) -> bool {
        file_stem(layer.name) == self.name
    }

    /// Of a tile's image, which can be larger than its cell.
    pub(crate) fn tile_size(&self) -> (u32, u32) {
        self.atlas.geometry.tile
    }

    /// Where a plane's first tile lies in its layer, in pixels.
    pub(crate) fn offset_of(&self, plane: &Plane) -> (i32, i32) {
        let (width, height) = self.projection.cell_size();
        match self.projection.grid() {
            _ if !plane.is_dual => (0, 0),
            GridKind::Isometric => (0, -(height as i32 / 2)),
            _ => (-(width as i32 / 2), -(height as i32 / 2)),
        }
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
            (Composition::projected([layer.map], self.projection), Painter::new());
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
                        band[(cell.1 - area.y) as usize][cell.0 as usize] = Some(CellTile {
                            look: Some(look),
                            terrain: self.atlas.terrain_of(look.material),
                            slot,
                        });
                    }
                },
            );
            let rows = (area.y, 0)..(area.y + area.height as i32, 0);
            for (&(y, x), stand_in) in layer.stand_ins.range(rows) {
                let is_member = members[usize::from(stand_in.material)].is_some();
                if let Some(key) = stand_in.key(self.materials).filter(|_| is_member) {
                    let (terrain, slot) = self.atlas.place_of(&key);
                    band[(y - area.y) as usize][x as usize] =
                        Some(CellTile { look: None, terrain, slot });
                }
            }
            self.progress.advance(area.height);
            band
        })
    }

    /// A layer's solid cells as polygons, in pixels.
    pub(crate) fn outlines(&self, layer: &SceneLayer<'_>) -> Result<Vec<Polygon>, Error> {
        if !self.materials.iter().any(|(id, material)| material.solid && layer.uses(id)) {
            return Ok(Vec::new());
        }
        let mut polygons = layer.map.outlines(layer.map.bounds()).map_err(Error::too_large)?;
        for polygon in &mut polygons {
            for point in polygon.holes.iter_mut().flatten().chain(&mut polygon.outer) {
                let (x, y) = self.projection.point(*point);
                *point = (x as i32, y as i32);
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
