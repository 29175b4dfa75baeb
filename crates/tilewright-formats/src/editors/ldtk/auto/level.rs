//! A level that can be dug into and built on.

use std::collections::BTreeMap;

use super::{
    Changes, Layer,
    rule_set::beyond_limits,
    ruled::{Output, Ruled},
    values::Values,
};
use crate::{
    Error, ErrorKind,
    error::{Part, quote},
};

/// The most cells in all the layers of a project, or of a level that is made afresh.
pub(super) const MAX_CELLS: u64 = 1 << 28;
/// The longest side of a layer, in pixels.
const MAX_PIXELS: u64 = 1 << 30;

/// One level of a project, which says what each edit changed.
#[derive(Clone, Debug)]
pub struct Level {
    pub(super) name: String,
    pub(super) iid: String,
    pub(super) world: String,
    pub(super) position: (i32, i32),
    pub(super) depth: i32,
    pub(super) size: (u32, u32),
    pub(super) layers: Vec<Layer>,
    pub(super) changes: Changes,
}

impl Level {
    /// Its identifier.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The `iid` by which the project refers to it. Empty before LDtk 1.0.
    pub fn iid(&self) -> &str {
        &self.iid
    }

    /// The identifier of its world.
    pub fn world(&self) -> &str {
        &self.world
    }

    /// The pixel of its world at which it starts. The levels of a linear world lie 32 pixels apart.
    pub fn position(&self) -> (i32, i32) {
        self.position
    }

    /// Its `worldDepth`: greater is above.
    pub fn depth(&self) -> i32 {
        self.depth
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// Its layers, lowest first. Those of entities are left out.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The layer with this identifier.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name() == name)
    }

    /// Sets one cell of an IntGrid layer to a value, or to 0.
    pub fn set(&mut self, layer: &str, x: i32, y: i32, value: u32) -> Result<&Changes, Error> {
        self.set_many(layer, [(x, y, value)])
    }

    /// Sets each `(x, y, value)` in turn and reports the net change. If one is refused, none is
    /// made.
    pub fn set_many(
        &mut self,
        layer: &str,
        edits: impl IntoIterator<Item = (i32, i32, u32)>,
    ) -> Result<&Changes, Error> {
        self.changes.clear();
        let found = self.layers.iter_mut().enumerate().find(|(_, it)| it.name() == layer);
        let Some((source, Layer { values: Some(values), .. })) = found else {
            let grids = self.layers.iter().filter(|layer| layer.values.is_some());
            let cause = format!("no IntGrid layer is called {}", quote(layer));
            return Err(Error::choice(cause, Part::Layer, grids.map(Layer::name)));
        };
        let edits = write(values, edits).map_err(|error| in_layer(error, layer))?;
        let readers = self.layers.iter_mut().filter_map(|layer| layer.ruled.as_mut());
        for ruled in readers.filter(|ruled| ruled.source == source) {
            ruled.follow(&edits, &mut self.changes).map_err(Error::too_large)?;
        }
        self.changes.settle();
        Ok(&self.changes)
    }

    /// What the last edit returned, for use while reading the level. Empty if it was refused.
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    /// An empty level of any size in pixels, with this one's layers, biome and optional rules, for
    /// a game to generate. `seed` deals the dice of every layer.
    pub fn blank(&self, (width, height): (u32, u32), seed: u32) -> Result<Self, Error> {
        let (mut layers, mut cells) = (Vec::new(), 0);
        for like in &self.layers {
            let size = (width.div_ceil(like.cell_size()), height.div_ceil(like.cell_size()));
            count_cells(&mut cells, size, like.cell_size())?;
            layers.push(Layer {
                def: like.def.clone(),
                size,
                own_offset: (0, 0),
                is_visible: like.is_visible,
                tileset: like.tileset.clone(),
                values: like.values.as_ref().map(|_| Values::empty(&like.def, size)).transpose()?,
                by_hand: Vec::new(),
                ruled: None,
            });
        }
        for (at, like) in self.layers.iter().enumerate() {
            let Some(Ruled { output, source, .. }) = &like.ruled else { continue };
            let Some(values) = &layers[*source].values else { continue };
            let (killed, kept) = Default::default();
            let (set, bounds) = (output.set.clone(), layers[at].bounds());
            let output = Output { set, layer: at, bounds, killed, kept };
            let ruled =
                Ruled::new(output, (*source, values), seed.into()).map_err(beyond_limits)?;
            layers[at].ruled = Some(ruled);
        }
        Ok(Self {
            name: self.name.clone(),
            iid: String::new(),
            world: self.world.clone(),
            size: (width, height),
            layers,
            changes: Changes::default(),
            ..*self
        })
    }
}

pub(crate) fn in_layer(error: Error, name: &str) -> Error {
    error.within(format_args!("layer {}", quote(name)))
}

/// Adds a layer's cells to the `total`, unless that or the layer would be over the limits.
pub(super) fn count_cells(total: &mut u64, size: (u32, u32), cell_size: u32) -> Result<(), Error> {
    let (columns, rows) = (u64::from(size.0), u64::from(size.1));
    tilewright::Grid::check_size(columns, rows).map_err(Error::too_large)?;
    *total += columns * rows;
    if columns.max(rows).max(1) * u64::from(cell_size) > MAX_PIXELS {
        return Err(Error::too_large("a layer is over the limit of 2^30 pixels a side"));
    }
    if *total > MAX_CELLS {
        return Err(Error::too_large("the layers are over the limit of 2^28 cells in all"));
    }
    Ok(())
}

/// Checks the edits and makes them. Gives each cell that has changed, once, with its new rank.
fn write(
    values: &mut Values,
    edits: impl IntoIterator<Item = (i32, i32, u32)>,
) -> Result<Vec<(i32, i32, u16)>, Error> {
    let mut last = BTreeMap::new();
    for (x, y, value) in edits {
        let Some(index) = values.index(x, y) else {
            let (width, height) = (values.bounds.width, values.bounds.height);
            let help = format!("stay within its {width}x{height} cells");
            return Err(Error::unsupported(format_args!("it has no cell {x},{y}"), help));
        };
        let Some(rank) = values.rank_of(value) else {
            let cause = format!("it has no value {value}");
            return Err(Error::new(ErrorKind::Unclaimed, cause, "add that value in LDtk"));
        };
        last.insert(index, (x, y, rank));
    }
    last.retain(|&index, &mut (.., rank)| {
        std::mem::replace(&mut values.ranks[index], rank) != rank
    });
    Ok(last.into_values().collect())
}
