//! From a Tiled map to layers of materials.

use tilewright::Rect;

use super::{
    data,
    document::Document,
    layers::{self, Leaf},
    tiles::{Tiles, UNMARKED},
};
use crate::{
    Error, MapLayer,
    cells::{
        canvas::{self, Canvas},
        numbers::{Cells, Known},
        resolver::Resolver,
    },
    editors::Reading,
};

pub(super) fn read(reading: Reading<'_, '_>) -> Result<Vec<MapLayer>, Error> {
    let Reading { text, layer, referenced, resolver, .. } = reading;
    let mut map = Document::parse(text)?;
    let tilesets = std::mem::take(&mut map.tilesets);
    let mut leaves = layers::flatten(&map.layers);
    leaves.retain(|leaf| !leaf.is_decals() && !leaf.is_added());
    let chosen = layers::choose(&leaves, layer, resolver)?;
    // One layer lies where it does in the whole map, unless that is too large to be read.
    let whole = leaves.iter().filter(|leaf| leaf.is_visible()).chain(chosen.iter().copied());
    let bounds = bounds_of(whole, &map).or_else(|_| bounds_of(chosen.iter().copied(), &map))?;
    let stacks = Vec::from_iter(chosen.chunk_by(|a, b| std::ptr::eq(a.owner(), b.owner())));
    canvas::check_total(map.orientation.lattice.bounds(bounds)?, stacks.len())?;

    let (mut tiles, unused) = (Tiles::new(tilesets, referenced), resolver.clone());
    let mut read = paint(&stacks, bounds, &map, &mut tiles, resolver);
    if tiles.ran_out_of_materials {
        let warnings = std::mem::replace(resolver, unused).warnings;
        (tiles.pools_unmarked, resolver.warnings) = (true, warnings);
        resolver.note(format!(
            "over 255 different tiles are in use, so those with no terrain or `material` are one material, `{UNMARKED}`"
        ));
        read = paint(&stacks, bounds, &map, &mut tiles, resolver);
    }
    let mut read = read?;
    if leaves.iter().any(Leaf::is_dual) {
        canvas::drop_spare_border(&mut read)?;
    }
    read.into_iter().map(|layer| map.orientation.lattice.rearrange(layer)).collect()
}

/// The least rectangle round the layers' chunks, or if there are none, the map's own.
fn bounds_of<'l, 'd: 'l, 'a: 'd>(
    leaves: impl Iterator<Item = &'l Leaf<'d, 'a>>,
    map: &Document<'_>,
) -> Result<Rect, Error> {
    let size = map.size;
    let areas = leaves.map(|leaf| leaf.areas(map)).collect::<Result<Vec<_>, _>>()?.concat();
    canvas::bounds(if areas.is_empty() { vec![canvas::area(0, 0, size.0, size.1)?] } else { areas })
}

/// A layer of materials for each stack of tile layers.
fn paint(
    stacks: &[&[&Leaf<'_, '_>]],
    bounds: Rect,
    map: &Document<'_>,
    tiles: &mut Tiles<'_>,
    resolver: &mut Resolver<'_>,
) -> Result<Vec<MapLayer>, Error> {
    let mut known = [Known::default(), Known::default()];
    let mut read = Vec::new();
    for stack in stacks {
        let mut canvas = Canvas::new(bounds);
        for leaf in *stack {
            let is_dual = leaf.is_dual();
            let mut meaning = |gid| tiles.material(gid, is_dual, resolver);
            for (chunk, area) in leaf.chunks.iter().zip(leaf.areas(map)?) {
                let cells = Cells::new(area, &mut known[usize::from(is_dual)], &mut meaning);
                let mut cells = data::decode(&chunk.data, cells).map_err(|e| leaf.locate(e))?;
                if is_dual && area == bounds {
                    clear_last_vertices(&mut cells, area.width as usize);
                }
                canvas.paint(area, cells)?;
            }
        }
        read.push(stack[0].layer_of(canvas, map)?);
    }
    Ok(read)
}

/// The last row and column of vertices tell of cells beyond the map.
fn clear_last_vertices(cells: &mut [u8], width: usize) {
    cells.iter_mut().skip(width - 1).step_by(width).for_each(|cell| *cell = 0);
    cells.iter_mut().rev().take(width).for_each(|cell| *cell = 0);
}
