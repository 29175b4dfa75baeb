//! One layer of one level.

use std::sync::Arc;

use tilewright::{Flip, Rect};

use super::{
    Tile, Tileset,
    document::{LayerDef, TileJson},
    ruled::Ruled,
    values::Values,
};

/// An IntGrid, an auto-layer or a layer of hand-placed tiles.
#[derive(Clone, Debug)]
pub struct Layer {
    pub(crate) def: Arc<LayerDef>,
    pub(super) size: (u32, u32),
    /// What resizing the level has added to the definition's offset.
    pub(crate) own_offset: (i32, i32),
    pub(super) is_visible: bool,
    pub(super) tileset: Option<Arc<Tileset>>,
    pub(super) values: Option<Values>,
    /// In drawing order.
    pub(super) by_hand: Vec<Tile>,
    pub(super) ruled: Option<Ruled>,
}

impl Layer {
    /// Its identifier.
    pub fn name(&self) -> &str {
        &self.def.identifier
    }

    /// How many columns and rows it has.
    pub fn size(&self) -> (u32, u32) {
        self.size
    }

    /// The side of a cell, in pixels.
    pub fn cell_size(&self) -> u32 {
        self.def.grid_size
    }

    /// Pixels from the level's top left to its own.
    pub fn offset(&self) -> (i32, i32) {
        let (x, y) = self.own_offset;
        (x.saturating_add(self.def.px_offset_x), y.saturating_add(self.def.px_offset_y))
    }

    /// From 0, unseen, to 1, as drawn.
    pub fn opacity(&self) -> f64 {
        self.def.display_opacity.clamp(0.0, 1.0)
    }

    /// Whether the editor shows it.
    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    /// Where its tiles come from, if it has any.
    pub fn tileset(&self) -> Option<&Tileset> {
        self.tileset.as_deref()
    }

    /// The values of an IntGrid, each with its identifier. Other layers have none.
    pub fn values(&self) -> impl Iterator<Item = (u32, Option<&str>)> {
        let all = self.def.values().filter(|_| self.is_int_grid());
        all.map(|(number, def)| (number, def.identifier.as_deref()))
    }

    /// The value in a cell of an IntGrid, or 0 if it is empty. `None` outside, and on other layers.
    pub fn get(&self, x: i32, y: i32) -> Option<u32> {
        let values = self.values.as_ref()?;
        let place = usize::from(values.ranks[values.index(x, y)?]).checked_sub(1);
        Some(place.and_then(|place| self.def.values().nth(place)).map_or(0, |(number, _)| number))
    }

    /// Gives every tile from back to front, which is the order in which the editor saves those of
    /// rules. Rules are run afresh, whatever tiles the file holds for them.
    #[inline]
    pub fn tiles(&self, visit: impl FnMut(Tile)) {
        self.tiles_of(self.bounds(), visit);
    }

    /// Gives the tiles that are placed for the cells of `area`, wherever they lie. Chunks that are
    /// listed in this way have no tile in common.
    #[inline]
    pub fn tiles_of(&self, area: Rect, visit: impl FnMut(Tile)) {
        match &self.ruled {
            Some(ruled) => ruled.tiles(area, visit),
            None => {
                self.by_hand.iter().copied().filter(|it| area.contains(it.x, it.y)).for_each(visit)
            }
        }
    }

    pub(crate) fn is_int_grid(&self) -> bool {
        self.values.is_some()
    }

    /// Whether it has any rules, in force or not, and all that they need to be run.
    pub(crate) fn has_rules(&self) -> bool {
        self.ruled.is_some() && self.def.auto_rule_groups.iter().any(|it| !it.rules.is_empty())
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.size.0, self.size.1)
    }

    /// Takes saved tiles, for the layer at position `layer`. Like the editor, it goes by their
    /// numbers and cells, and not by their pixels.
    pub(super) fn place_by_hand(&mut self, layer: usize, saved: &[TileJson]) {
        let (columns, side) = (self.size.0.max(1), self.cell_size() as i32);
        let tiles = (0..).zip(saved).filter_map(|(serial, tile)| {
            let by_pixels = (tile.px.0.div_euclid(side), tile.px.1.div_euclid(side));
            let cell = |&cell: &u32| ((cell % columns) as i32, (cell / columns) as i32);
            let (x, y) = tile.d.first().map_or(by_pixels, cell);
            let id = tile.t.or(tile.d.get(1).copied()).unwrap_or(0);
            self.bounds().contains(x, y).then(|| Tile {
                layer,
                turn: 0,
                y,
                x,
                way: 0,
                serial,
                id,
                position: (x * side, y * side),
                source: self.tileset().map_or((0, 0), |tileset| tileset.source(id)),
                flip: Flip { x: tile.f & 1 != 0, y: tile.f & 2 != 0, diagonal: false },
                rule: None,
                alpha: 1_f64.to_bits(),
            })
        });
        self.by_hand = tiles.collect();
        self.by_hand.sort_unstable();
    }
}
