//! Brings our art into someone's maps.
//!
//! A map gets one more tileset. Each layer with terrains that the art names gets their top tiles,
//! and layers of ours beside it get the rest. Those are found again by a property, which holds the
//! id of the layer that they belong to. An export's group of planes is redrawn as it stands.

mod markup;
mod spelling;
mod stacks;
mod tilesets;
mod write;

use std::collections::BTreeSet;

use tilewright::Rect;

use self::{markup::Markup, stacks::Stack, tilesets::Tilesets};
use super::{Opened, part::Part, world};
use crate::{
    Error,
    cells::canvas,
    editors::{
        OurArt,
        our_art::{Bringer, Needs, Shelf, Sketch},
        tiled::{document::Document, layers},
        updating::{Original, Updating},
    },
    files::Referenced,
};

pub(in crate::editors::tiled) const BRINGER: Bringer = Bringer { survey, bring };

/// A map that has been read.
struct Level<'a> {
    original: &'a Original,
    map: Document<'a>,
    markup: Markup<'a>,
    tilesets: Tilesets,
    /// One for each tile layer.
    parts: Vec<Part<'a>>,
    stacks: Vec<Stack>,
    /// The terrains that are painted in the stacks.
    terrains: BTreeSet<String>,
}

fn open(updating: &mut Updating<'_>) -> Result<Vec<Opened>, Error> {
    let is_world = updating.name.to_ascii_lowercase().ends_with(".world");
    let maps = if is_world { world::maps(updating)? } else { vec![(updating.name.into(), (0, 0))] };
    super::open(updating, maps)
}

fn read<'a>(originals: &'a [Opened], updating: &mut Updating<'_>) -> Result<Vec<Level<'a>>, Error> {
    let mut levels = Vec::new();
    for (original, origin) in originals {
        let level = Level::read(original, *origin, updating);
        levels.extend(updating.unless_failed(&original.path, level)?);
    }
    updating.check_layer(levels.iter().flat_map(|level| &level.parts).map(|part| &*part.name))?;
    Ok(levels)
}

fn survey(updating: &mut Updating<'_>) -> Result<Needs, Error> {
    let (originals, mut needs) = (open(updating)?, Needs::default());
    for level in read(&originals, updating)? {
        needs.grid.get_or_insert(level.map.orientation.lattice.grid);
        needs.terrains.extend(level.tilesets.shelf.material_names(updating)?);
        needs.terrains.extend(level.terrains);
    }
    Ok(needs)
}

fn bring(art: &OurArt<'_>, updating: &mut Updating<'_>) -> Result<(), Error> {
    let originals = open(updating)?;
    let mut levels = Vec::new();
    for mut level in read(&originals, updating)? {
        let path = &level.original.path;
        level.tilesets.claim(art);
        let Level { stacks, parts, tilesets, .. } = &mut level;
        stacks.retain_mut(|stack| stack.paint(parts, tilesets, art));
        if level.stacks.is_empty() && !level.terrains.is_empty() {
            updating.warn(art.hint(&level.terrains, "").about(path));
            continue;
        }
        let fit = art.check_fit(level.map.orientation.lattice.grid, level.map.tile);
        levels.extend(updating.unless_failed(path, fit)?.map(|()| level));
    }
    let sketches = levels.iter().map(|level| level.sketch(&levels));
    let sketches = sketches.collect::<Result<Vec<_>, _>>()?;

    let mut left = Vec::from_iter(levels.iter().zip(&sketches));
    while let Some(shelf) = left.first().map(|(level, _)| level.tilesets.shelf.clone()) {
        let sharing = Vec::from_iter(left.extract_if(.., |(it, _)| it.tilesets.shelf == shelf));
        redraw(art, &shelf, &sharing, updating)?;
    }
    Ok(())
}

fn redraw(
    art: &OurArt<'_>,
    shelf: &Shelf,
    levels: &[(&Level<'_>, &Sketch)],
    updating: &mut Updating<'_>,
) -> Result<(), Error> {
    let sketches = Vec::from_iter(levels.iter().map(|level| level.1));
    art.redraw(shelf, &sketches, updating, &mut |redrawing, updating| {
        let mut redrawn = redrawing.levels.iter();
        for (level, _) in levels {
            let own = if level.stacks.is_empty() { None } else { redrawn.next() };
            if own.is_none() {
                let hint = art.hint(&level.terrains, &level.tilesets.path(&redrawing));
                updating.warn(hint.about(&level.original.path));
            }
            let written = write::level(level, art, &redrawing, own, updating);
            updating.unless_failed(&level.original.path, written)?;
        }
        Ok(())
    })
}

impl<'a> Level<'a> {
    fn read(
        original: &'a Original,
        origin: (i64, i64),
        updating: &mut Updating<'_>,
    ) -> Result<Self, Error> {
        let mut map = Document::parse(&original.text)?;
        let (entries, markup) = (std::mem::take(&mut map.tilesets), Markup::parse(&original.text)?);
        let leaves = layers::flatten(&map.layers);
        let parts =
            leaves.iter().map(|leaf| Part::read(leaf, &map, origin).map_err(|it| leaf.locate(it)));
        let parts = parts.collect::<Result<Vec<_>, _>>()?;
        let mut stacks = Stack::all(&leaves, &markup);
        stacks.retain(|stack| updating.is_chosen(&stack.full_name));

        let beside = Referenced { name: &original.path, files: updating.files };
        let tilesets = Tilesets::read(entries, &parts, markup.is_json, beside)?;
        let painted = stacks.iter().flat_map(|stack| &stack.sources).map(|source| &parts[source.0]);
        let used = std::collections::HashSet::<u32>::from_iter(
            painted.flat_map(Part::tiles).map(|(_, gid)| gid),
        );
        let terrains = used.into_iter().filter_map(|gid| tilesets.tile(gid).names.last().cloned());
        Ok(Self { original, terrains: terrains.collect(), map, markup, tilesets, parts, stacks })
    }

    /// The cells of a finite map.
    fn area(&self) -> Result<Option<Rect>, Error> {
        let (width, height) = self.map.size;
        (!self.map.is_infinite).then(|| canvas::area(0, 0, width, height)).transpose()
    }

    fn sketch(&self, all: &[Self]) -> Result<Sketch, Error> {
        let Some(first) = self.stacks.first() else { return Ok(Sketch::default()) };
        let (lattice, mut area) = (self.map.orientation.lattice, self.area()?);
        // An export with a dual grid has one more row and column, for its last vertices.
        if self.stacks.iter().flat_map(|stack| &stack.sources).any(|source| source.1)
            && let Some(Rect { width: width @ 2.., height: height @ 2.., .. }) = area
        {
            let less = Rect::new(0, 0, width - 1, height - 1);
            let mut cells = self.stacks.iter().flat_map(|stack| &stack.cells);
            area = cells.all(|&((x, y), _)| less.contains(x, y)).then_some(less).or(area);
        }
        // The first cell of an isometric map is not at its top left, even if it is in no world.
        let [(x, y), _] = self.map.orientation.place_in_world((0, 0), self.map.size.1);
        let [shift, zero] =
            [first.part(self).shift, (x as i32, y as i32)].map(|it| lattice.to_ours(it));
        let layers = self.stacks.iter().map(|stack| stack.painted(self, all)).collect();
        Ok(Sketch { area, shift: (shift.0 - zero.0, shift.1 - zero.1), layers })
    }
}
