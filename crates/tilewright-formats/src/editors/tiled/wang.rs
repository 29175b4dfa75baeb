//! A tileset's terrain marks, in each of the three ways that Tiled has spelt them.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
};

use tilewright::Flip;

use super::{MATERIAL, item::Item};
use crate::{
    Error,
    error::quote,
    marks::{MarkedTile, Marks, Matching, Terrain, TerrainSet, TileId},
};

/// Tiled itself may refuse such a file.
const MEND_MARK: &str = "correct that mark in a text editor";

/// The terrain sets of `tileset`. A tile's id is its number in the tileset.
pub(super) fn terrain_sets(tileset: Item<'_, '_>) -> Result<Vec<TerrainSet>, Error> {
    let tiles = tileset.list(&["tile"], "tiles").into_iter();
    let tiles = tiles.map(|tile| Ok((tile.required::<u32>("id")?.into(), tile)));
    let reader = Reader { tileset, tiles: tiles.collect::<Result<_, Error>>()? };
    let sets = tileset.list(&["wangsets", "wangset"], "wangsets").into_iter();
    reader
        .old_terrains()
        .transpose()
        .into_iter()
        .chain(sets.map(|it| reader.wang_set(it)))
        .collect()
}

struct Reader<'d, 'a> {
    tileset: Item<'d, 'a>,
    tiles: BTreeMap<TileId, Item<'d, 'a>>,
}

impl<'d, 'a> Reader<'d, 'a> {
    /// Before Tiled 1.5, a tile could name the terrains at its corners, counted from 0.
    fn old_terrains(&self) -> Result<Option<TerrainSet>, Error> {
        let terrains = self.tileset.list(&["terraintypes", "terrain"], "terrains");
        if terrains.is_empty() {
            return Ok(None);
        }
        let mut marked = Vec::new();
        for (&id, &tile) in &self.tiles {
            let Some(corners) = tile.get("terrain") else { continue };
            let corners = corners
                .split(',')
                .map(|it| it.trim().parse().map_or(0, |it: u16| it.saturating_add(1)));
            let [nw, ne, sw, se] = Vec::from_iter(corners)[..] else {
                return Err(tile.fault("has a `terrain` that is not four corners"));
            };
            marked.push((id, tile, [0, ne, 0, se, 0, sw, 0, nw]));
        }
        self.set(self.tileset, &terrains, marked).map(Some)
    }

    fn wang_set(&self, set: Item<'d, 'a>) -> Result<TerrainSet, Error> {
        // Before Tiled 1.5, sides and corners each counted in a list of their own.
        let of_sides = set.list(&["wangedgecolor"], "edgecolors");
        let corners_start = u16::try_from(of_sides.len()).unwrap_or(u16::MAX);
        let of_corners = set.list(&["wangcornercolor"], "cornercolors");
        let terrains = [of_sides, of_corners, set.list(&["wangcolor"], "colors")].concat();

        let mut marked = Vec::new();
        for tile in set.list(&["wangtile"], "wangtiles") {
            let is_on = |key: &&str| matches!(tile.get(key).as_deref(), Some("1" | "true"));
            if ["hflip", "vflip", "dflip"].iter().any(is_on) {
                continue;
            }
            let (id, spelt) =
                (tile.required::<u32>("tileid")?, tile.get("wangid").unwrap_or_default());
            let mut marks = wang_id(&spelt).ok_or_else(|| {
                let spelt = quote(&spelt);
                tile.fault(format_args!(
                    "gives tile {id} the `wangid` {spelt}, which is not eight numbers"
                ))
                .or(MEND_MARK)
            })?;
            for corner in marks.iter_mut().skip(1).step_by(2).filter(|it| **it != 0) {
                *corner = corner.saturating_add(corners_start);
            }
            marked.push((id.into(), tile, marks));
        }
        self.set(set, &terrains, marked)
    }

    fn set(
        &self,
        set: Item<'d, 'a>,
        terrains: &[Item<'d, 'a>],
        marked: Vec<(TileId, Item<'d, 'a>, [u16; 8])>,
    ) -> Result<TerrainSet, Error> {
        if terrains.len() > Terrain::MAX.into() {
            return Err(set.fault("has over 255 terrains"));
        }
        // Tiled leaves a new terrain without a name, so it goes by its set's name and its number.
        let name = |(terrain, number): (&Item<'_, '_>, usize)| match terrain.name() {
            name if name.is_empty() => format!("{} {number}", set.name()),
            name => name.into(),
        };
        let names: Vec<String> = terrains.iter().zip(1..).map(name).collect();
        let chances: Vec<f64> =
            terrains.iter().copied().map(probability).collect::<Result<_, _>>()?;

        let is_used =
            |first| marked.iter().any(|it| it.2.iter().skip(first).step_by(2).any(|&it| it != 0));
        let matching = match (set.get("type").as_deref(), is_used(0), is_used(1)) {
            (Some("mixed"), ..) => Matching::Both,
            (Some("edge"), ..) => Matching::Sides,
            (Some("corner"), ..) | (_, false, _) => Matching::Corners,
            (_, true, false) => Matching::Sides,
            (_, true, true) => Matching::Both,
        };
        let counts = |place: usize| match matching {
            Matching::Sides => place.is_multiple_of(2),
            Matching::Corners => !place.is_multiple_of(2),
            Matching::Both => true,
        };

        let mut tiles = Vec::new();
        for (id, item, marks) in marked {
            if let Some(mark) = marks.iter().find(|&&mark| usize::from(mark) > names.len()) {
                let (key, count) =
                    (if item.get("wangid").is_some() { "wangid" } else { "terrain" }, names.len());
                return Err(item
                    .fault(format_args!(
                        "gives tile {id} a `{key}` with terrain {mark}, but the set has {count}"
                    ))
                    .or(MEND_MARK));
            }
            let marks =
                Marks(std::array::from_fn(|at| if counts(at) { marks[at] as Terrain } else { 0 }));
            let tile = self.tiles.get(&id).copied();
            let material = tile.and_then(|tile| tile.property(MATERIAL));
            let centre = names.iter().position(|name| Some(name) == material.as_ref());
            let of_terrains =
                marks.0.iter().filter_map(|&it| chances.get(usize::from(it).checked_sub(1)?));
            tiles.push(MarkedTile {
                id,
                marks,
                centre: centre.map_or(0, |at| at as Terrain + 1),
                probability: tile.map_or(Ok(1.0), probability)? * of_terrains.product::<f64>(),
                behaviour: behaviour(tile, ""),
                collision: collision(tile),
            });
        }
        let (flips, prefers_unflipped) = flips(self.tileset);
        Ok(TerrainSet {
            name: set.name().into(),
            matching,
            terrains: names,
            tiles,
            flips,
            prefers_unflipped,
        })
    }
}

/// Eight numbers, or before Tiled 1.5 a hexadecimal digit for each, the first mark lowest.
fn wang_id(spelt: &str) -> Option<[u16; 8]> {
    if let Some(digits) = spelt.trim().strip_prefix("0x") {
        let packed = u32::from_str_radix(digits, 16).ok()?;
        return Some(std::array::from_fn(|at| (packed >> (4 * at) & 15) as u16));
    }
    let marks: Option<Vec<u16>> = spelt.split(',').map(|it| it.trim().parse().ok()).collect();
    marks?.try_into().ok()
}

pub(super) fn probability(item: Item<'_, '_>) -> Result<f64, Error> {
    let probability = item.optional::<f64>("probability")?.unwrap_or(1.0);
    Ok(if probability.is_finite() { probability.max(0.0) } else { 0.0 })
}

/// The property `of_shape` only says which shape a tile has, and does not count.
pub(super) fn behaviour(tile: Option<Item<'_, '_>>, of_shape: &str) -> u64 {
    let class = tile.and_then(|tile| tile.get("class").or_else(|| tile.get("type")));
    let properties = tile.into_iter().flat_map(|tile| {
        let all = tile.list(&["properties", "property"], "properties").into_iter();
        let all = all.filter(|it| !it.name().eq_ignore_ascii_case(of_shape));
        all.map(move |it| (it.name(), tile.property(&it.name())))
    });
    let collides = !objects(tile).is_empty();
    let mut hasher = DefaultHasher::new();
    (class.unwrap_or_default(), BTreeMap::from_iter(properties), collides).hash(&mut hasher);
    hasher.finish()
}

pub(super) fn collision(tile: Option<Item<'_, '_>>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for object in objects(tile) {
        let points = object.list(&["polygon"], "polygon");
        for item in [object].into_iter().chain(points) {
            ["x", "y", "width", "height", "points"].map(|key| item.get(key)).hash(&mut hasher);
        }
    }
    hasher.finish()
}

/// A tile's collision shapes.
pub(super) fn objects<'d, 'a>(tile: Option<Item<'d, 'a>>) -> Vec<Item<'d, 'a>> {
    match tile {
        Some(Item::Json(tile)) => Item::Json(&tile["objectgroup"]).list(&[], "objects"),
        Some(tile) => tile.list(&["objectgroup", "object"], ""),
        None => Vec::new(),
    }
}

/// The flips that the tileset allows, and whether it would rather do without them.
pub(super) fn flips(tileset: Item<'_, '_>) -> (Vec<Flip>, bool) {
    let allowed = match tileset {
        Item::Xml(_) => tileset.list(&["transformations"], "").pop(),
        Item::Json(object) => object.get("transformations").map(Item::Json),
    };
    let is_on = |key| matches!(allowed.and_then(|it| it.get(key)).as_deref(), Some("1" | "true"));
    let (across, down, turns) = (is_on("hflip"), is_on("vflip"), is_on("rotate"));
    let is_allowed = |&Flip { diagonal, x, y }: &Flip| match turns {
        // A turn is an even number of mirrorings, and with any one more, all eight can be had.
        true => across || down || !(diagonal ^ x ^ y),
        false => !diagonal && (across || !x) && (down || !y),
    };
    let all =
        (1..8).map(|bits| Flip { x: bits & 1 != 0, y: bits & 2 != 0, diagonal: bits & 4 != 0 });
    (all.filter(is_allowed).collect(), is_on("preferuntransformed"))
}
