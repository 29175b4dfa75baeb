//! Making maps and worlds, and their settings.

use std::mem::{self, MaybeUninit};

use tilewright::{Grid, Map, Materials, Terrain, World};

use crate::{
    TW_ERROR_ARGUMENT, TwEdge, TwMaterials, TwStatus,
    arguments::{create, input, refill, required, with},
    draw::Drawing,
    edit::LastEdit,
    outline::Outlines,
    status::{Failure, Result},
    types,
};

/// One layer of cells that can be edited and drawn: a bounded map, or an endless world of chunks.
/// `tw_terrain_` functions take either; `tw_map_` and `tw_world_` ones refuse the other kind.
#[derive(Debug)]
pub struct TwTerrain {
    pub(crate) kind: Kind,
    pub(crate) last_edit: LastEdit,
    pub(crate) drawing: Drawing,
    pub(crate) outlines: Outlines,
    #[cfg(feature = "rules")]
    pub(crate) decor: crate::rules::Decor,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Map(Map),
    World(World),
}

/// Evaluates one expression for a map or a world, whichever this is.
macro_rules! either {
    ($kind:expr, $name:ident => $body:expr) => {
        match $kind {
            $crate::terrain::Kind::Map($name) => $body,
            $crate::terrain::Kind::World($name) => $body,
        }
    };
}
pub(crate) use either;

impl TwTerrain {
    pub(crate) fn new(kind: Kind) -> Self {
        Self {
            drawing: Drawing::new(kind.materials()),
            kind,
            last_edit: LastEdit::default(),
            outlines: Outlines::default(),
            #[cfg(feature = "rules")]
            decor: crate::rules::Decor::default(),
        }
    }
}

impl Kind {
    pub(crate) fn materials(&self) -> &Materials {
        either!(self, it => it.materials())
    }

    pub(crate) fn not_a_map() -> Failure {
        Failure::new(TW_ERROR_ARGUMENT, "this is a world, not a map")
    }

    pub(crate) fn world(&mut self) -> Result<&mut World> {
        match self {
            Self::World(world) => Ok(world),
            Self::Map(_) => Err(Failure::new(TW_ERROR_ARGUMENT, "this is a map, not a world")),
        }
    }

    /// A builder method consumes the map even when it fails, so it is tried on an empty one first.
    pub(crate) fn rebuild_map(&mut self, build: &dyn Fn(Map) -> Result<Map>) -> Result {
        let Self::Map(map) = self else { return Err(Self::not_a_map()) };
        let stand_in = build(Map::new(Grid::default(), map.materials().clone())?)?;
        *map = build(mem::replace(map, stand_in))?;
        Ok(())
    }

    pub(crate) fn rebuild_world(&mut self, build: &dyn Fn(World) -> Result<World>) -> Result {
        let world = self.world()?;
        let stand_in = build(World::new(world.materials().clone(), 1)?)?;
        *world = build(mem::replace(world, stand_in))?;
        Ok(())
    }
}

/// Makes a map from a copy of `width * height` cells. If `cells` is NULL and `cells_len` is 0, it
/// is empty. A map has at most 65,536 cells a side and 2^30 in all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_map_new(
    materials: Option<&TwMaterials>,
    cells: *const u8,
    cells_len: usize,
    width: u32,
    height: u32,
    out: Option<&mut MaybeUninit<*mut TwTerrain>>,
) -> TwStatus {
    create(out, || {
        let materials = required(materials, "materials")?.checked()?.clone();
        Grid::check_size(width.into(), height.into())?;
        let grid = if cells.is_null() && cells_len == 0 {
            Grid::new(width, height)?
        } else {
            let (needed, mut copy) = (u64::from(width) * u64::from(height), Vec::new());
            // SAFETY: the header asks for a buffer of the length given.
            let cells = unsafe { input(cells, cells_len, needed, "cells") }?;
            refill(&mut copy, cells.iter().copied())?;
            Grid::from_vec(copy, width, height)?
        };
        Ok(TwTerrain::new(Kind::Map(Map::new(grid, materials)?)))
    })
}

/// Makes a world with nothing loaded, whose square chunks are 1 to 4096 cells a side. It reaches
/// 2^30 cells from the origin each way.
#[unsafe(no_mangle)]
pub extern "C" fn tw_world_new(
    materials: Option<&TwMaterials>,
    chunk_size: u32,
    out: Option<&mut MaybeUninit<*mut TwTerrain>>,
) -> TwStatus {
    create(out, || {
        let materials = required(materials, "materials")?.checked()?.clone();
        Ok(TwTerrain::new(Kind::World(World::new(materials, chunk_size)?)))
    })
}

/// Frees a map or a world, and the lists that it has lent.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_free(terrain: Option<Box<TwTerrain>>) {
    drop(terrain);
}

/// Deals the variants and decals anew. The default is 0. Settings are not edits: they report no changes.
#[unsafe(no_mangle)]
pub extern "C" fn tw_terrain_set_seed(terrain: Option<&mut TwTerrain>, seed: u64) -> TwStatus {
    with(terrain, |TwTerrain { kind, .. }| match kind {
        Kind::Map(_) => kind.rebuild_map(&|map| Ok(map.with_seed(seed))),
        Kind::World(_) => kind.rebuild_world(&|world| Ok(world.with_seed(seed))),
    })
}

/// Says what lies beyond a map, left and right (`x`) and above and below (`y`).
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_set_edges(map: Option<&mut TwTerrain>, x: TwEdge, y: TwEdge) -> TwStatus {
    with(map, |TwTerrain { kind, .. }| {
        let edges = types::edges(x, y)?;
        if let Kind::Map(map) = kind {
            map.materials().grid().check_edges(edges, (map.grid().width(), map.grid().height()))?;
        }
        kind.rebuild_map(&|map| Ok(map.with_edges(edges)))
    })
}

/// Picks variants, and staggers hexes, as if the map's first cell lay at this position of a larger
/// world.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_set_origin(map: Option<&mut TwTerrain>, x: i32, y: i32) -> TwStatus {
    with(map, |map| map.kind.rebuild_map(&|map| Ok(map.with_origin(x, y))))
}

/// Sets the side of the chunks in `tw_terrain_stale_chunks`, 1 to 4096. The default is 32.
#[unsafe(no_mangle)]
pub extern "C" fn tw_map_set_chunk_size(map: Option<&mut TwTerrain>, size: u32) -> TwStatus {
    with(map, |map| map.kind.rebuild_map(&|map| Ok(map.with_chunk_size(size)?)))
}

/// Says what the cells of an unloaded chunk count as to their neighbours. The default is 0, so
/// that terrain ends in a border; underground, choose the rock.
#[unsafe(no_mangle)]
pub extern "C" fn tw_world_set_unloaded(world: Option<&mut TwTerrain>, cell: u8) -> TwStatus {
    with(world, |world| world.kind.rebuild_world(&|world| Ok(world.with_unloaded(cell)?)))
}
