//! Changes to the layers as wholes.

use std::collections::BTreeSet;

use tilewright::{Edges, Grid, GridKind, Look, Map, Rect, Shape, Terrain};
use tilewright_formats::MapKind;
use tilewright_project::{Entry, Key};

use super::{
    Cell, Contents, LayerId, PaintLayer,
    contents::{rebuild, take},
    files::{digest, unique},
    generate, plain_name, shapes, stem,
};
use crate::error::{Error, Result};

/// Something to generate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scene {
    Cave,
    Island,
}

impl Contents {
    /// Puts a layer on top, whose entry is in the project file already. It keeps the file that it
    /// was read from only if that can be written.
    pub(super) fn push_layer(
        &mut self,
        wanted: String,
        map: Map,
        read_from: Option<(String, MapKind)>,
    ) {
        let entry = Entry::Layer(self.layers.len());
        let name = unique(&wanted, "", self.layers.iter().map(|layer| &layer.name));
        let is_free = |path: &String| self.layers.iter().all(|layer| layer.file != *path);
        let id = LayerId::fresh();
        let layer = match read_from {
            Some((file, kind)) if kind.is_writable() && is_free(&file) => {
                PaintLayer { id, name, stored_digest: Some(digest(map.grid())), map, file, kind }
            }
            _ => {
                let file = self.free_name(&format!("{}.txt", plain_name(&name)));
                if map.edges() != Edges::default() {
                    self.settings.set(entry, Key::Edge(map.edges()));
                }
                self.settings.set(entry, Key::Map(&file));
                PaintLayer { id, name, stored_digest: None, map, file, kind: MapKind::Text }
            }
        };
        if layer.name != stem(&layer.file) || layer.name != wanted {
            self.settings.set(entry, Key::Name(Some(&layer.name)));
        }
        self.layers.push(layer);
    }

    pub(crate) fn add_layer(&mut self) -> Result {
        let grid = Grid::new(self.bounds().width, self.bounds().height)?;
        let map = Map::new(grid, self.materials().clone())?.with_seed(self.seed());
        self.settings.move_rules(None, &self.layers[0].name);
        let entry = self.settings.add_layer();
        self.push_layer(format!("layer {}", self.layers.len() + 1), map, None);
        if self.project.level().edges() != Edges::default() {
            self.settings.set(entry, Key::Edge(Edges::default()));
        }
        self.reload()
    }

    pub(crate) fn remove_layer(&mut self, at: usize) -> Result {
        if self.layers.len() == 1 {
            return Err(Error::Refused("a map needs one layer; clear it instead"));
        }
        if self.settings.has_rules_for(&self.layers[at].name) {
            return Err(Error::Refused(
                "rules use this layer; give them another in the project file, or clear it instead",
            ));
        }
        self.layers.remove(at);
        self.settings.remove(Entry::Layer(at));
        Ok(())
    }

    pub(crate) fn swap_layers(&mut self, a: usize, b: usize) -> Result {
        self.layers.swap(a, b);
        self.settings.swap_layers(a, b);
        Ok(())
    }

    pub(crate) fn rename_layer(&mut self, at: usize, name: &str) -> Result {
        if name.trim().is_empty() || self.layers.iter().any(|layer| layer.name == name) {
            return Err(Error::Refused("a layer needs a name that is not blank and not another's"));
        }
        if self.settings.has_rules_for(&self.layers[at].name) {
            self.settings.rename_namesakes(&self.layers[at].name, name);
        }
        self.settings.move_rules(Some(&self.layers[at].name), name);
        self.layers[at].name = name.to_owned();
        let name = Some(name).filter(|&name| name != stem(&self.layers[at].file));
        self.set(Entry::Layer(at), Key::Name(name))
    }

    pub(crate) fn clear_layer(&mut self, at: usize) -> Result {
        self.redraw(at, |grid| grid.as_mut_slice().fill(0))
    }

    /// Empties all but the `hidden` layers.
    pub(crate) fn blank(&mut self, hidden: &BTreeSet<LayerId>) -> Result {
        let shown = (0..self.layers.len()).filter(|&at| !hidden.contains(&self.layers[at].id));
        Vec::from_iter(shown).into_iter().try_for_each(|at| self.clear_layer(at))
    }

    pub(super) fn redraw(&mut self, at: usize, change: impl FnOnce(&mut Grid)) -> Result {
        rebuild(&mut self.layers[at].map, self.project.art().materials(), |mut grid| {
            change(&mut grid);
            Ok(grid)
        })
    }

    pub(crate) fn set_edges(&mut self, at: usize, edges: Edges) -> Result {
        self.grid().check_edges(edges, (self.bounds().width, self.bounds().height))?;
        self.layers[at].map = take(&mut self.layers[at].map).with_edges(edges);
        self.set(Entry::Layer(at), Key::Edge(edges))
    }

    pub(crate) fn seed(&self) -> u64 {
        self.layers[0].map.seed()
    }

    pub(crate) fn set_seed(&mut self, seed: u64) -> Result {
        let reseed = |layer: PaintLayer| PaintLayer { map: layer.map.with_seed(seed), ..layer };
        self.layers = self.layers.drain(..).map(reseed).collect();
        self.set(Entry::Project, Key::Seed(seed))
    }

    /// `anchor` is where the old cells stay on each axis: 0 at the start, 1 the middle, 2 the end.
    pub(crate) fn resize(&mut self, (width, height): (u32, u32), anchor: (u8, u8)) -> Result {
        let old = self.bounds();
        let shift =
            |new: u32, old: u32, anchor: u8| (new as i32 - old as i32) * i32::from(anchor) / 2;
        let (x, y) = (shift(width, old.width, anchor.0), shift(height, old.height, anchor.1));
        // Moved by an odd number of lines, hexes would have other neighbours.
        let (x, y) = match self.grid() {
            GridKind::HexPointy => (x, y / 2 * 2),
            GridKind::HexFlat => (x / 2 * 2, y),
            _ => (x, y),
        };
        for layer in &mut self.layers {
            self.project.art().grid().check_edges(layer.map.edges(), (width, height))?;
            rebuild(&mut layer.map, self.project.art().materials(), |from| {
                let mut to = Grid::new(width, height)?;
                shapes::copy_cells(&from, &mut to, (x, y));
                Ok(to)
            })?;
        }
        Ok(())
    }

    /// Replaces all but the `hidden` layers with a scene of `material` on layer `at`.
    pub(crate) fn generate(
        &mut self,
        scene: Scene,
        material: u8,
        at: usize,
        seed: u64,
        hidden: &BTreeSet<LayerId>,
    ) -> Result {
        if self.in_place.is_some() {
            return Err(Error::OnlyCells);
        }
        let ground = if at > 0 { self.commonest_ground() } else { 0 };
        let shown = (0..self.layers.len()).filter(|&at| !hidden.contains(&self.layers[at].id));
        for layer in Vec::from_iter(shown) {
            self.redraw(layer, |grid| {
                grid.as_mut_slice().fill(if layer == 0 { ground } else { 0 })
            })?;
        }
        // What the material lies over makes its shore and its sea.
        let mut bands: Vec<u8> = self.materials().stack(material).collect();
        if bands.len() == 1 {
            bands.push(0);
        }
        bands.reverse();
        self.redraw(at, |grid| match scene {
            Scene::Cave => {
                generate::cave(grid, material, seed);
                let floor = bands[bands.len() - 2];
                grid.as_mut_slice()
                    .iter_mut()
                    .filter(|cell| **cell == 0)
                    .for_each(|cell| *cell = floor);
            }
            Scene::Island => generate::island(grid, &bands, seed),
        })
    }

    /// The material that can be walked on and covers most of the lowest layer, or 0.
    fn commonest_ground(&self) -> u8 {
        let mut counts = [0_usize; 256];
        self.layers[0]
            .map
            .grid()
            .as_slice()
            .iter()
            .for_each(|&cell| counts[usize::from(cell)] += 1);
        let count = |&id: &u8| counts[usize::from(id)];
        let walkable = self.materials().iter().filter(|(_, it)| !it.solid).map(|(id, _)| id);
        walkable.filter(|id| count(id) > 0).max_by_key(count).unwrap_or(0)
    }

    /// The layer that holds `material`, if only one does.
    pub(crate) fn only_layer_with(&self, material: u8) -> Option<usize> {
        let holds = |at: &usize| self.layers[*at].map.grid().as_slice().contains(&material);
        let mut holders = (0..self.layers.len()).filter(holds);
        holders.next().filter(|_| holders.next().is_none())
    }
}

impl PaintLayer {
    pub(crate) fn cell(&self, (x, y): Cell) -> u8 {
        self.map.get(x, y).unwrap_or(0)
    }

    /// What is drawn for a cell: its top material, or in an empty one, the topmost dual-grid tile
    /// that a neighbour puts on its north-west vertex.
    pub(crate) fn look(&self, (x, y): Cell) -> Option<Look> {
        let materials = self.map.materials();
        match self.cell((x, y)) {
            0 => {
                let duals = materials.iter().filter(|(_, it)| it.tiling.is_dual());
                let looks = duals.filter_map(|(id, _)| self.map.look(x, y, id));
                looks.max_by_key(|look| materials.stack(look.material).count())
            }
            material => self.map.look(x, y, material),
        }
    }

    /// The cell nearest the middle that shows the whole rule: some diagonals skipped, and a piece.
    pub(crate) fn example_cell(&self) -> Option<Cell> {
        let middle = (self.map.bounds().width as i32 / 2, self.map.bounds().height as i32 / 2);
        let is_example = |&(x, y): &Cell| {
            let shape = self.look((x, y)).map(|look| look.shape);
            matches!(shape, Some(Shape::Blob(tile)) if tile.corners() != 0 && tile.reads() == 6)
        };
        let near = Rect::new(middle.0 - 8, middle.1 - 8, 16, 16).cells().filter(is_example);
        near.min_by_key(|(x, y)| x.abs_diff(middle.0) + y.abs_diff(middle.1))
    }
}
