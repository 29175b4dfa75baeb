//! Borders that are marked against no terrain, but are used against one.
//!
//! People mark the dirt in a tile of dirt on grass, and leave the grass unmarked. By its marks, such
//! a set cannot draw the two side by side. But the level shows what was meant: if those borders face
//! grass nearly wherever they lie, their unmarked corners are taken for grass.

use std::collections::BTreeMap;

use super::layer::{MarkedLayer, Seen};
use crate::marks::Terrain;

/// For a corner set and one of its terrains, the terrain that its unmarked corners stand for.
pub(super) type Grounds = BTreeMap<(u32, Terrain), Terrain>;

pub(super) fn of(layer: &MarkedLayer<'_>) -> Grounds {
    let is_doubtful = Vec::from_iter(layer.palette.sets.iter().map(|set| set.may_omit_ground()));
    if !is_doubtful.contains(&true) {
        return Grounds::new();
    }
    // How often each terrain's bare sides face each fill, and as 0, an empty cell.
    let mut faced = BTreeMap::<_, BTreeMap<Terrain, usize>>::new();
    for cell in layer.board.filled() {
        let members = layer.palette.members(layer.board.get(cell)).iter();
        for own in members.filter(|own| is_doubtful[own.set as usize] && !own.is_fill) {
            let is_bare = |side: &usize| [7, 1].iter().all(|by| own.marks.0[(side + by) % 8] == 0);
            for side in [0, 2, 4, 6].into_iter().filter(is_bare) {
                let terrain = match layer.seen(layer.beside(cell, side), own.set) {
                    Seen::Tile(tile) if tile.is_fill && tile.owner != own.owner => tile.owner,
                    Seen::Empty => 0,
                    _ => continue,
                };
                *faced.entry((own.set, own.owner)).or_default().entry(terrain).or_default() += 1;
            }
        }
    }
    let ground = |((set, terrain), counts): ((u32, Terrain), BTreeMap<Terrain, usize>)| {
        let all: usize = counts.values().sum();
        let (ground, _) = counts.into_iter().find(|&(_, count)| 3 * count > 2 * all)?;
        let mut shapes = layer.palette.sets[set as usize].shapes(terrain);
        let is_drawn = shapes.any(|marks| marks.0.contains(&terrain) && marks.0.contains(&ground));
        (ground != 0 && !is_drawn).then_some(((set, terrain), ground))
    };
    faced.into_iter().filter_map(ground).collect()
}
