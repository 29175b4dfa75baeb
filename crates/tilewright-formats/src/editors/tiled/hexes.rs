//! Terrains on hexes. Tiled has none, so each tile says its own in two properties.

use super::{MASK, MATERIAL, item::Item, wang};
use crate::{
    Error,
    marks::{MarkedTile, Marks, Matching, Terrain, TerrainSet},
};

/// The tiles of `tileset` that have both a material and a mask of six sides.
pub(super) fn terrain_set(tileset: Item<'_, '_>) -> Result<TerrainSet, Error> {
    let (mut terrains, mut tiles) = (Vec::<String>::new(), Vec::new());
    for tile in tileset.list(&["tile"], "tiles") {
        let mask = tile.property(MASK).and_then(|it| it.trim().parse::<u8>().ok());
        let material = tile.property(MATERIAL).filter(|it| !it.is_empty());
        let Some((mask @ ..64, material)) = mask.zip(material) else { continue };
        let place = terrains.iter().position(|it| *it == material).unwrap_or(terrains.len());
        let Ok(centre) = Terrain::try_from(place + 1) else { continue };
        terrains.extend((place == terrains.len()).then_some(material));
        tiles.push(MarkedTile {
            id: tile.required::<u32>("id")?.into(),
            marks: Marks(std::array::from_fn(|side| centre * (mask >> side & 1))),
            centre,
            probability: wang::probability(tile)?,
            behaviour: wang::behaviour(Some(tile), MASK),
            collision: wang::collision(Some(tile)),
        });
    }
    let (mut flips, prefers_unflipped) = wang::flips(tileset);
    flips.retain(|flip| !flip.diagonal);
    let name = tileset.name().into();
    Ok(TerrainSet { name, matching: Matching::Sides, terrains, tiles, flips, prefers_unflipped })
}
