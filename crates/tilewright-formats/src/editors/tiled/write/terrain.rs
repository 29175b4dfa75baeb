//! Terrain sets, and the tiles that they mark.

use tilewright::{Shape, Tile, Tiling};

use crate::export::atlas::{Atlas, AtlasTile, Terrain};

/// The colour that marks the lone tile, as Tiled forgets a tile that has no marks at all.
pub(super) const LONE_COLOUR: &str = "#ff00ff";

/// The type of a material's terrain set, if it has one.
pub(super) fn set_type(terrain: &Terrain<'_>) -> Option<&'static str> {
    match terrain.tiling {
        Tiling::Blob => Some("mixed"),
        Tiling::DualGrid => Some("corner"),
        Tiling::Single => None,
        _ => None,
    }
}

/// The name and colour of each terrain in a material's set.
pub(super) fn colours(terrain: &Terrain<'_>) -> Vec<(String, String)> {
    let lone = || (format!("{} (lone cell)", terrain.name), LONE_COLOUR.to_owned());
    let lone = (terrain.tiling == Tiling::Blob).then(lone);
    [(terrain.name.clone(), terrain.hex_colour())].into_iter().chain(lone).collect()
}

/// The colour at each side and corner, clockwise from north.
pub(super) fn marks(tile: &AtlasTile) -> [u8; 8] {
    if tile.shape == Shape::Blob(Tile::LONE) {
        return [0, 0, 0, 0, 0, 0, 0, 2];
    }
    std::array::from_fn(|bit| tile.shape.mask() >> bit & 1)
}

/// Every slot in use, in order. A later frame has its material, and nothing else.
pub(super) fn tiles<'t, 'a>(
    atlas: &'t Atlas<'a>,
) -> Vec<(u32, &'t Terrain<'a>, Option<&'t AtlasTile>)> {
    let mut tiles = Vec::new();
    for terrain in &atlas.terrains {
        for tile in &terrain.tiles {
            tiles.push((tile.slot, terrain, Some(tile)));
            tiles.extend(tile.frame_slots.iter().skip(1).map(|&slot| (slot, terrain, None)));
        }
        tiles.extend(terrain.idle_frames.iter().map(|&(slot, _)| (slot, terrain, None)));
    }
    tiles.sort_by_key(|&(slot, ..)| slot);
    tiles.dedup_by_key(|&mut (slot, ..)| slot);
    tiles
}
