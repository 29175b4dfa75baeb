//! Serde for the types that must be checked as they are read. These forms are kept for good.

use alloc::{borrow::Cow, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use crate::{Edges, Error, Grid, GridKind, Map, Material, Materials, Terrain, World};

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(rename = "Grid")]
        struct Unchecked {
            width: u32,
            height: u32,
            cells: Vec<u8>,
        }
        let Unchecked { width, height, cells } = Unchecked::deserialize(deserializer)?;
        Self::from_vec(cells, width, height).map_err(D::Error::custom)
    }
}

/// Materials are stored as a bare list, so any grid but the square one is one more entry at its end:
/// the grid's name with no variants, which no material can be.
impl Serialize for Materials {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let grid = Some(self.grid()).filter(|&grid| grid != GridKind::Square);
        let grid = grid.map(|grid| Material::new(grid.name()).variants([]));
        serializer.collect_seq(self.iter().map(|(_, material)| material).chain(&grid))
    }
}

impl<'de> Deserialize<'de> for Materials {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut materials = Vec::<Material>::deserialize(deserializer)?;
        let last = materials.last().filter(|last| last.variants.is_empty());
        let grid = last.and_then(|last| last.name.parse().ok());
        materials.pop_if(|_| grid.is_some());
        Self::on_grid(grid.unwrap_or_default(), materials).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Map")]
struct StoredMap<'a> {
    materials: Materials,
    edges: Edges,
    seed: u64,
    origin: (i32, i32),
    chunk_size: u32,
    grid: Cow<'a, Grid>,
    #[serde(default)]
    neighbours: Vec<(i32, i32, u8)>,
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredMap {
            materials: self.materials().clone(),
            edges: self.edges(),
            seed: self.seed(),
            origin: self.origin(),
            chunk_size: self.chunk_size(),
            grid: Cow::Borrowed(self.grid()),
            neighbours: self.neighbours().to_vec(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Map {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredMap { materials, edges, seed, origin, chunk_size, grid, neighbours } =
            StoredMap::deserialize(deserializer)?;
        Self::new(grid.into_owned(), materials)
            .and_then(|map| map.with_chunk_size(chunk_size)?.with_neighbours(neighbours))
            .map(|map| map.with_edges(edges).with_seed(seed).with_origin(origin.0, origin.1))
            .map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "World")]
struct StoredWorld<'a> {
    materials: Materials,
    seed: u64,
    unloaded: u8,
    chunk_size: u32,
    chunks: Vec<StoredChunk<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Chunk")]
struct StoredChunk<'a> {
    at: (i32, i32),
    cells: Cow<'a, [u8]>,
}

impl StoredWorld<'_> {
    fn restore(self) -> Result<World, Error> {
        let world = World::new(self.materials, self.chunk_size)?;
        let mut world = world.with_seed(self.seed).with_unloaded(self.unloaded)?;
        for chunk in self.chunks {
            world.load(chunk.at, &chunk.cells)?;
        }
        Ok(world)
    }
}

impl Serialize for World {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = StoredWorld {
            materials: self.materials().clone(),
            seed: self.seed(),
            unloaded: self.unloaded(),
            chunk_size: self.chunk_size(),
            chunks: self
                .chunks()
                .map(|(at, cells)| StoredChunk { at, cells: cells.into() })
                .collect(),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for World {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredWorld::deserialize(deserializer)?.restore().map_err(D::Error::custom)
    }
}
