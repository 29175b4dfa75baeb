//! Terrains of diamonds and hexes.

use tilewright::{Flip, GridKind};
use tilewright_art::{Matching, SheetOptions};

use super::{Choice, Drawing, Terrain};
use crate::{
    Error,
    marks::{TerrainSet, TileId},
};

/// The terrains of a set of hexes that have any tile. Whatever else lies beside one is a border.
pub(crate) fn from_hex_marks(
    set: &TerrainSet,
    draw: &mut dyn FnMut(TileId) -> Result<((u32, u32), Drawing), Error>,
) -> Result<Vec<Terrain>, Error> {
    let mut terrains = Vec::new();
    for (number, name) in (1..).zip(&set.terrains) {
        let (mut choices, mut size) = (Vec::new(), None);
        for tile in set.tiles.iter().filter(|tile| tile.centre == number) {
            let (own, drawing) = draw(tile.id)?;
            let mask = (0..6).map(|side| u8::from(tile.marks.0[side] == number) << side).sum();
            let weight = tile.probability.max(f64::MIN_POSITIVE);
            choices.push(Choice { mask, weight, drawing, flip: Flip::NONE });
            size = size.or(Some(own));
        }
        choices.sort_by_key(|choice| choice.mask);
        let Some(tile) = size else { continue };
        let is_hex = choices.iter().any(|choice| choice.mask != choices[0].mask);
        let (matching, plain) =
            (is_hex.then_some(Matching::Sides), Terrain::plain(name, tile, Vec::new()));
        if !is_hex {
            choices.iter_mut().for_each(|choice| choice.mask = u8::MAX);
        }
        terrains.push(Terrain { set: set.name.clone(), matching, is_hex, choices, ..plain });
    }
    Ok(terrains)
}

impl Terrain {
    /// Puts it on `grid`, and grows its tiles from the cell's box to hold all that overhangs it.
    pub(crate) fn grow_from_cell(&mut self, grid: GridKind) {
        let (width, height) = self.tile;
        let [mut left, mut top, mut right, mut bottom] = [0, 0, width as i32, height as i32];
        let frames = self.choices.iter_mut().flat_map(|choice| &mut choice.drawing.frames);
        let mut pieces = Vec::from_iter(frames.flat_map(|frame| &mut frame.pieces));
        for piece in &pieces {
            let ((x, y), size) = (piece.at, piece.flip.size((piece.area.width, piece.area.height)));
            (left, right) = (left.min(x), right.max(x.saturating_add_unsigned(size.0)));
            (top, bottom) = (top.min(y), bottom.max(y.saturating_add_unsigned(size.1)));
        }
        pieces.iter_mut().for_each(|piece| piece.at = (piece.at.0 - left, piece.at.1 - top));
        self.tile = (right.abs_diff(left), bottom.abs_diff(top));
        let on_cell = SheetOptions::default().grid(grid).cell(width, height);
        self.fit = on_cell.offset(left, bottom - height as i32);
    }
}
