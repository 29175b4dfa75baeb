//! Mending the tile layers of a map, or of all the maps of a world, with their own tile sets.
//!
//! Each tile layer of each map is a [`Part`]. Parts of one name that touch are mended as one layer.

mod encode;
#[cfg(feature = "export")]
pub(super) mod ours;
#[cfg(feature = "export")]
pub(super) mod paint;
mod part;
mod tilesets;
mod world;

use std::collections::HashMap;

use self::{
    part::Part,
    tilesets::{Numbering, Tilesets},
};
use super::{
    document::Document,
    gid,
    layers::{self, Leaf},
};
use crate::{
    Error,
    cells::canvas,
    editors::updating::{Original, Splice, Updating},
    files::Referenced,
    marks::mend::{MarkedLayer, Mended, Palette},
};

/// A map's file, and its place in its world in pixels.
type Opened = (Original, (i64, i64));

/// A map that has been read.
struct Level<'a> {
    original: &'a Original,
    numbering: Numbering,
    parts: Vec<Part<'a>>,
}

pub(super) fn map(updating: &mut Updating<'_>) -> Result<(), Error> {
    update(updating, vec![(updating.name.to_owned(), (0, 0))])
}

pub(super) fn world(updating: &mut Updating<'_>) -> Result<(), Error> {
    let maps = world::maps(updating)?;
    update(updating, maps)
}

/// Those of the maps that can be opened.
fn open(updating: &mut Updating<'_>, maps: Vec<world::PlacedMap>) -> Result<Vec<Opened>, Error> {
    let mut originals = Vec::new();
    for (path, origin) in maps {
        let original = updating.open(&path);
        originals.extend(updating.unless_failed(&path, original)?.map(|it| (it, origin)));
    }
    Ok(originals)
}

fn update(updating: &mut Updating<'_>, maps: Vec<world::PlacedMap>) -> Result<(), Error> {
    let originals = open(updating, maps)?;
    let (mut tilesets, mut levels) = (Tilesets::default(), Vec::new());
    for (original, origin) in &originals {
        let level = Level::read(original, *origin, &mut tilesets, updating);
        levels.extend(updating.unless_failed(&original.path, level)?);
    }
    updating.check_layer(levels.iter().flat_map(|level| &level.parts).map(|part| &*part.name))?;

    let (sets, mut palettes) = (tilesets.into_sets(), HashMap::new());
    for grid in levels.iter().flat_map(|level| &level.parts).map(|part| part.lattice().grid) {
        let sets = sets.iter().filter(|set| set.0 == grid.is_hex()).map(|set| &set.1);
        palettes.entry(grid).or_insert_with(|| Palette::new(sets, grid));
    }
    for level in &mut levels {
        let Level { original, parts, numbering } = level;
        parts.retain(|part| {
            let (file, name) = (&original.path, &part.name);
            if part.is_left_alone || !updating.is_chosen(name) || updating.has_drawn(file, name) {
                return false;
            }
            if numbering.holds_ours(part.tiles().map(|(_, gid)| gid)) {
                updating.warn_of_our_tiles(file, name);
            }
            let palette = &palettes[&part.lattice().grid];
            let is_marked = |(_, gid)| palette.is_marked(numbering.tile(gid).0);
            part.tiles().any(is_marked)
        });
    }
    let mut outcomes =
        Vec::from_iter(levels.iter().map(|level| vec![Mended::default(); level.parts.len()]));
    for group in touching(&levels) {
        let parts = Vec::from_iter(
            group.iter().map(|&(level, at)| (&levels[level].parts[at], &levels[level].numbering)),
        );
        let mended = mend(&parts, &palettes[&parts[0].0.lattice().grid], updating)?;
        for (&(level, at), (part, _)) in group.iter().zip(parts) {
            outcomes[level][at] = part.share_of(&mended);
        }
    }
    for (level, outcomes) in levels.iter().zip(outcomes) {
        let saved = level.save(outcomes, updating);
        updating.unless_failed(&level.original.path, saved)?;
    }
    Ok(())
}

impl<'a> Level<'a> {
    fn read(
        original: &'a Original,
        origin: (i64, i64),
        tilesets: &mut Tilesets,
        updating: &mut Updating<'_>,
    ) -> Result<Self, Error> {
        let mut document = Document::parse(&original.text)?;
        let beside = Referenced { name: &original.path, files: updating.files };
        let numbering = tilesets.number(&mut document, beside)?;
        let leaves = layers::flatten(&document.layers);
        let parts = leaves
            .iter()
            .map(|leaf| Part::read(leaf, &document, origin).map_err(|it| leaf.locate(it)));
        let mut parts = parts.collect::<Result<Vec<_>, _>>()?;
        // An export with a dual grid has one more row and column, for its last vertices.
        let has_dual = leaves.iter().any(Leaf::is_dual);
        let of_cells =
            parts.iter_mut().zip(&leaves).filter(|(_, leaf)| has_dual && !leaf.is_dual());
        of_cells.for_each(|(part, _)| part.leave_out_spare_border());
        Ok(Self { original, numbering, parts })
    }

    fn save(&self, mut outcomes: Vec<Mended>, updating: &mut Updating<'_>) -> Result<(), Error> {
        let mut splices: Vec<Splice> = Vec::new();
        for (part, mended) in self.parts.iter().zip(&mut outcomes) {
            let unreachable = mended
                .changes
                .extract_if(.., |&mut (_, id, flip)| self.numbering.gid(id, flip).is_none());
            mended.lacking.extend(unreachable.map(|(cell, ..)| cell));
            let gids = mended
                .changes
                .iter()
                .filter_map(|&(cell, id, flip)| Some((cell, self.numbering.gid(id, flip)?)));
            splices.extend(part.splices(&self.original.text, &Vec::from_iter(gids))?);
        }
        for (part, mended) in self.parts.iter().zip(&outcomes) {
            updating.report_mended(&self.original.path, &part.name, mended);
        }
        updating.save(self.original, splices);
        Ok(())
    }
}

/// The parts in groups that are each one layer, as places in `levels` and in their parts.
fn touching(levels: &[Level<'_>]) -> Vec<Vec<(usize, usize)>> {
    let places = levels
        .iter()
        .enumerate()
        .flat_map(|(level, it)| (0..it.parts.len()).map(move |at| (level, at)));
    let (mut left, mut groups) = (Vec::from_iter(places), Vec::new());
    let part = |(level, at): (usize, usize)| &levels[level].parts[at];
    while let Some(first) = left.pop() {
        let (mut group, mut looked) = (vec![first], 0);
        while let Some(&member) = group.get(looked) {
            left.retain(|&other| {
                let joins = part(member).touches(part(other))
                    && group.iter().all(|&it| !part(it).overlaps(part(other)));
                group.extend(joins.then_some(other));
                !joins
            });
            looked += 1;
        }
        groups.push(group);
    }
    groups
}

fn mend(
    parts: &[(&Part<'_>, &Numbering)],
    palette: &Palette,
    updating: &Updating<'_>,
) -> Result<Mended, Error> {
    let areas = Vec::from_iter(parts.iter().map(|(part, _)| part.bounds));
    let bounds = canvas::bounds(areas.iter().copied())?;
    let lattice = parts[0].0.lattice();
    let mut layer = match parts[0].0.is_infinite() {
        true => MarkedLayer::unbounded(palette, lattice, bounds),
        false => MarkedLayer::of_maps(palette, lattice, bounds, &areas),
    };
    for (part, numbering) in parts {
        part.tiles().for_each(|(cell, gid)| {
            let (id, mut flip) = numbering.tile(gid);
            flip.diagonal |= lattice.grid.is_hex() && gid::is_turned_hex(gid);
            layer.put(cell, id, flip);
        });
    }
    Ok(layer.mend(updating.mending))
}
