//! A solved layer, dealt out between the layer that was painted and those that we add round it.
//!
//! The painted layer gets each cell's top tile, so that the next update can read it again. Where
//! that tile cannot move there, because it is off the cell or something lies on it, the cell gets a
//! clear marker, and the tile goes in an added layer with all that lies beneath and above.

use tilewright::{GridKind, Materials, Rect};

use super::Painted;
use crate::{
    editors::added::Kind,
    export::{AtlasPlace, CellTile, Plane, Scene, SceneLayer, Stratum, filled},
    marks::mend::Cell,
};

/// In no order. Cells are numbered as the editor has them, and may lie beyond a finite map.
pub(crate) type Tiles = Vec<(Cell, AtlasPlace)>;

pub(crate) struct Redrawn {
    /// For the layer that was painted.
    pub(crate) top: Tiles,
    /// Lowest first.
    pub(crate) added: Vec<Added>,
    /// The first cell of the map that was solved.
    pub(crate) first_cell: Cell,
    /// Where that cell's box lies among the props.
    pub(crate) first_pixel: (i64, i64),
}

pub(crate) struct Added {
    pub(crate) name: String,
    /// Those whose tiles it holds, unless it is of decals.
    pub(crate) materials: Vec<String>,
    pub(crate) kind: Kind,
    pub(crate) is_beneath: bool,
    /// In pixels, from the painted layer.
    pub(crate) offset: (i32, i32),
    /// Whether its tiles join what their marks cannot account for.
    pub(crate) connects: bool,
    pub(crate) tiles: Tiles,
    /// If it is of props, its place among the decal layers of its [`SceneLayer`].
    pub(crate) props: Option<usize>,
}

impl Redrawn {
    /// `corner` is which of our cells the first of the layer's map is.
    pub(super) fn new(
        scene: &Scene<'_, '_>,
        layer: &SceneLayer<'_>,
        painted: &Painted,
        corner: Cell,
    ) -> Self {
        let (strata, grid) = (layer.strata(), layer.map.grid());
        let index = |(x, y): Cell| {
            grid.bounds().contains(x, y).then(|| y as usize * grid.width() as usize + x as usize)
        };
        let is_on_cells = |plane: &Plane| {
            let mut members = plane.members.iter().filter_map(|&id| scene.materials.get(id));
            members.all(|material| !material.tiling.is_dual())
        };
        let is_plane_on_cells =
            |it: &Stratum<'_>| matches!(it, Stratum::Plane(it) if is_on_cells(it));
        let above = strata.iter().rposition(is_plane_on_cells).map_or(strata.len(), |at| at + 1);

        let mut top = vec![None; grid.as_slice().len()];
        let mut is_covered = vec![painted.is_planes; top.len()];
        let mut added = Vec::new();
        for (turn, stratum) in strata.iter().enumerate().rev() {
            let mut one = Added::new(scene, layer, *stratum, turn < above);
            let covered = one.covers(scene, layer);
            if is_plane_on_cells(stratum) {
                one.tiles.retain(|&(cell, tile)| {
                    let is_top = |&at: &usize| {
                        let material = grid.as_slice()[at];
                        material != 0 && scene.atlas.terrain_of(material) == tile.0
                    };
                    let free = index(cell).filter(|&at| !is_covered[at]).filter(is_top);
                    free.map(|at| top[at] = Some(tile)).is_none()
                });
            }
            for cell in covered.into_iter().flat_map(Rect::cells) {
                index(cell).into_iter().for_each(|at| is_covered[at] = true);
            }
            if !one.tiles.is_empty() || one.props.is_some() {
                added.push(one);
            }
        }
        added.reverse();

        let to_editor = |(x, y): Cell| painted.lattice.to_editor((x + corner.0, y + corner.1));
        added.iter_mut().flat_map(|it| &mut it.tiles).for_each(|it| it.0 = to_editor(it.0));
        let markers = scene.materials.iter().map(|(_, material)| scene.atlas.marker(material));
        let markers = Vec::from_iter(markers);
        let own = painted.cells.iter().filter(|_| !painted.is_planes).filter_map(|&(cell, id)| {
            let (x, y) = painted.lattice.to_ours(cell);
            let tile = top[index((x - corner.0, y - corner.1))?];
            Some((cell, tile.unwrap_or(markers[usize::from(id) - 1])))
        });
        let (first_cell, first_pixel) = (to_editor((0, 0)), scene.projection.position(0, 0));
        Self { top: own.collect(), added, first_cell, first_pixel }
    }

    /// Every tile, but for those of props.
    pub(super) fn tiles_mut(&mut self) -> impl Iterator<Item = &mut AtlasPlace> {
        let added = self.added.iter_mut().flat_map(|layer| &mut layer.tiles);
        self.top.iter_mut().chain(added).map(|(_, tile)| tile)
    }
}

impl Added {
    /// With cells as the layer's map numbers them.
    fn new(
        scene: &Scene<'_, '_>,
        layer: &SceneLayer<'_>,
        stratum: Stratum<'_>,
        is_beneath: bool,
    ) -> Self {
        let tiles = |rows: &mut dyn Iterator<Item = Vec<Option<CellTile>>>| {
            let mut tiles = Tiles::new();
            for (y, row) in (0..).zip(rows) {
                tiles.extend(filled(&row).map(|(x, it)| ((x as i32, y), (it.terrain, it.slot))));
            }
            tiles
        };
        let plain = |name: &str, kind, tiles| Self {
            name: name.into(),
            materials: Vec::new(),
            kind,
            is_beneath,
            offset: (0, 0),
            connects: false,
            tiles,
            props: None,
        };
        match stratum {
            Stratum::Plane(plane) => {
                let kind = if plane.is_dual { Kind::Vertices } else { Kind::Tiles };
                let tiles = tiles(&mut scene.rows(layer, plane, scene.size_with(plane.is_dual)));
                let (offset, connects) =
                    (scene.offset_of(plane), plane.is_beyond_marks(scene.materials));
                let members = plane.members.iter().filter_map(|&id| scene.materials.get(id));
                let materials = members.map(|material| material.name.clone()).collect();
                Self { materials, offset, connects, ..plain(&plane.name, kind, tiles) }
            }
            Stratum::Decals(decals) if decals.run.is_on_grid => {
                plain(&decals.name, Kind::Decals, tiles(&mut decals.rows(scene.size)))
            }
            Stratum::Decals(decals) => {
                let props = layer.decals.iter().position(|it| std::ptr::eq(it, decals));
                Self { props, ..plain(&decals.name, Kind::Props, Tiles::new()) }
            }
        }
    }

    /// The cells whose tiles it would come to lie under, if they moved to the painted layer.
    fn covers(&self, scene: &Scene<'_, '_>, layer: &SceneLayer<'_>) -> Vec<Rect> {
        let side = if self.kind == Kind::Vertices { 2 } else { 1 };
        // A tile that is larger than its cell lies on its neighbours too.
        let (tile, cell) = (scene.tile_size(), scene.projection.cell_size());
        let steps = |tile: u32, cell: u32| (2 * tile).div_ceil(cell) * u32::from(tile > cell);
        let reach = steps(tile.0, cell.0).max(steps(tile.1, cell.1));
        let (before, side) = ((side - 1 + reach) as i32, side + 2 * reach);
        let under = |(x, y): Cell| Rect::new(x - before, y - before, side, side);
        match self.props {
            _ if !self.is_beneath => Vec::new(),
            None => self.tiles.iter().map(|&(cell, _)| under(cell)).collect(),
            Some(props) if scene.materials.grid() == GridKind::Square => {
                let (width, height) = scene.tile_size();
                let under = |(x, y): Cell| {
                    Rect::new(x.div_euclid(width as i32), y.div_euclid(height as i32), 2, 2)
                };
                layer.decals[props].pieces.iter().map(|piece| under(piece.at)).collect()
            }
            Some(_) => vec![layer.map.grid().bounds()],
        }
    }

    /// For each `wanted` layer in turn, which of those that a file `has` takes its tiles, or else
    /// before which it is to be put. Both lists are lowest first.
    pub(crate) fn pair(
        wanted: &[&Self],
        has: &[(Kind, &str)],
        materials: &Materials,
    ) -> Vec<Result<usize, usize>> {
        let mut next = 0;
        let pair = |layer: &&Self| {
            let is_plane = !layer.materials.is_empty();
            let mentions = |name: &str, material: &str| {
                name.split(", ").any(|it| it == material || it.ends_with(&format!(" {material}")))
            };
            let is_named = |name: &str| layer.materials.iter().any(|it| mentions(name, it));
            let is_renamed = |name: &str| materials.iter().all(|(_, it)| !mentions(name, &it.name));
            let find = |fits: &dyn Fn(&str) -> bool| {
                (next..has.len())
                    .find(|&at| has[at].0 == layer.kind && (!is_plane || fits(has[at].1)))
            };
            let found = find(&is_named).or_else(|| find(&is_renamed)).ok_or(next);
            next = found.map_or(next, |at| at + 1);
            found
        };
        wanted.iter().map(pair).collect()
    }
}
