//! From an LDtk project to layers of materials.

use tilewright::Rect;

use super::{
    choice::{choose_layers, choose_levels},
    document::{LayerDefinition, LayerInstance, Level, Project, World},
    placement::{Lattice, LevelFile, position},
    remarks::Remarks,
};
use crate::{
    Error, MapLayer, Symbol,
    cells::{
        canvas::{self, Canvas},
        numbers::{Cells, Known, array_items},
        resolver::Resolver,
    },
    editors::Reading,
    error::{list, quote},
    json::parse,
};

/// LDtk saves a level that was not touched just as it found it.
const PAINT_AND_SAVE: &str = "change a cell of that level in LDtk and save, which writes it anew";
/// More cells than this are missing only if the size is wrong.
const MOST_MISSING: u64 = 1 << 20;

/// A level, its instance of each layer and where those lie, and the cells that it covers.
struct PlacedLevel<'f, 'd, 'a> {
    file: &'f LevelFile<'d, 'a>,
    layers: Vec<Option<LayerInstance<'f>>>,
    areas: Vec<Rect>,
    covered: Rect,
}

impl<'f, 'd, 'a> PlacedLevel<'f, 'd, 'a> {
    fn new(
        file: &'f LevelFile<'d, 'a>,
        layers: Vec<Option<LayerInstance<'f>>>,
        lattice: &mut Lattice,
    ) -> Result<Self, Error> {
        let (areas, covered) = lattice.place(file, &layers).map_err(|error| file.locate(error))?;
        Ok(Self { file, layers, areas, covered })
    }
}

pub(super) fn read(reading: Reading<'_, '_>) -> Result<Vec<MapLayer>, Error> {
    let Reading { text, layer, level, mut referenced, resolver } = reading;
    let Project { iid, defs, world_layout, levels, mut worlds } = parse(text)?;
    let is_export = iid.as_deref().is_some_and(super::is_export);
    if is_export {
        resolver.expect_only_names();
    }
    worlds.push(World { identifier: "World".into(), world_layout, levels });
    worlds.retain(|world| !world.levels.is_empty());
    let mut definitions = choose_layers(&defs.layers, layer)?;
    let (world, levels) = choose_levels(&worlds, level, resolver)?;
    let size = definitions[0].grid_size.max(1);

    let mut open = |level| LevelFile::open(level, world, &mut referenced);
    let files: Vec<_> = levels.iter().copied().map(&mut open).collect::<Result<_, _>>()?;
    let mut instances: Vec<_> =
        files.iter().map(|it| it.layers(&definitions)).collect::<Result<_, _>>()?;
    if layer.is_none() {
        leave_out_hidden(&mut definitions, &mut instances, resolver);
    }
    let mut lattice = Lattice::new(size, &files[0], &instances[0]);
    let placed = files
        .iter()
        .zip(instances)
        .map(|(file, layers)| PlacedLevel::new(file, layers, &mut lattice));
    let placed: Vec<_> = placed.collect::<Result<_, _>>()?;
    let bounds = canvas::bounds(placed.iter().map(|level| level.covered))?;
    canvas::check_total(bounds, definitions.len())?;

    let mut layers = Vec::new();
    for (at, definition) in definitions.iter().enumerate() {
        let opacity = placed.iter().find_map(|level| level.layers[at].as_ref()?.opacity);
        let cells = compose(definition, at, &placed, bounds, is_export, resolver)?;
        layers.push(cells.styled((size, size), lattice.shift(at), opacity.unwrap_or(1.0)));
    }

    // A level chosen from a world is still solved as part of it.
    let is_near =
        |other: &&Level<'_>| matches!(levels[..], [only] if are_near(only, other, world, size));
    let near: Vec<_> = world.levels.iter().filter(is_near).map(open).collect::<Result<_, _>>()?;
    let apron = Rect::new(bounds.x - 1, bounds.y - 1, bounds.width + 2, bounds.height + 2);
    let mut touching = Vec::new();
    for file in &near {
        let level = PlacedLevel::new(file, file.layers(&definitions)?, &mut lattice).ok();
        touching.extend(level.filter(|level| level.covered.intersection(apron).is_some()));
    }
    if !touching.is_empty() {
        let shared = touching.iter().filter_map(|level| level.covered.intersection(apron));
        let beyond = shared.flat_map(Rect::cells).filter(|&(x, y)| !bounds.contains(x, y));
        for (at, layer) in layers.iter_mut().enumerate() {
            let around = compose(definitions[at], at, &touching, apron, is_export, resolver)?;
            let cell = |(x, y)| {
                Some((x - bounds.x, y - bounds.y, around.grid.get(x - apron.x, y - apron.y)?))
            };
            layer.neighbours = beyond.clone().filter_map(cell).collect();
        }
    } else if definitions.iter().all(|d| Remarks::from_doc(d.doc.as_deref()).spare_border) {
        canvas::drop_spare_border(&mut layers)?;
    }
    Ok(layers)
}

/// Whether two levels lie within a cell of each other.
fn are_near(a: &Level<'_>, b: &Level<'_>, world: &World<'_>, size: u32) -> bool {
    let reaches = |from: &Level<'_>, to: &Level<'_>| {
        let ([x, y], [to_x, to_y]) = (position(from, world), position(to, world));
        let far = |start: i64, pixels: u64| {
            start.saturating_add_unsigned(pixels.saturating_add(size.into()))
        };
        far(x, from.px_wid) > to_x && far(y, from.px_hei) > to_y
    };
    world.is_spatial()
        && a.world_depth == b.world_depth
        && !std::ptr::eq(a, b)
        && reaches(a, b)
        && reaches(b, a)
}

/// Each level hides layers for itself. They are read all the same if they are all there is.
fn leave_out_hidden(
    definitions: &mut Vec<&LayerDefinition>,
    levels: &mut [Vec<Option<LayerInstance<'_>>>],
    resolver: &mut Resolver<'_>,
) {
    let is_hidden = |layer: &LayerInstance<'_>| layer.visible == Some(false);
    if levels.iter().flatten().flatten().all(is_hidden) {
        return;
    }
    for at in (0..definitions.len()).rev() {
        let hidden =
            levels.iter_mut().filter_map(|level| level[at].take_if(|it| is_hidden(it))).count();
        let name = list([&*definitions[at].identifier]);
        if hidden == levels.len() {
            resolver.note(format!("hidden layers are left out: {name}"));
            definitions.remove(at);
            levels.iter_mut().for_each(|level| drop(level.remove(at)));
        } else if hidden > 0 {
            resolver.note(format!(
                "layer {name} is left out where it is hidden, in {hidden} of {} levels",
                levels.len()
            ));
        }
    }
}

/// One IntGrid layer, across the levels. `at` is its place among their layers.
fn compose(
    definition: &LayerDefinition,
    at: usize,
    levels: &[PlacedLevel<'_, '_, '_>],
    bounds: Rect,
    is_export: bool,
    resolver: &mut Resolver<'_>,
) -> Result<MapLayer, Error> {
    let (mut known, mut canvas) = (Known::default(), Canvas::new(bounds));
    let (remarks, name) =
        (Remarks::from_doc(definition.doc.as_deref()), quote(&definition.identifier));
    for PlacedLevel { file, layers, areas, covered } in levels {
        let Some(instance) = &layers[at] else { continue };
        // The numbers of an export follow the order of a project, and mean nothing.
        let mut meaning = |value: u32| {
            let number = Symbol::from(i64::from(value));
            match definition.identifier_of(value).map(|identifier| remarks.name(identifier)) {
                Some(name) => {
                    resolver.material(&spelling(&name, (!is_export).then_some(number), resolver))
                }
                None if value == 0 && is_export => Ok(0),
                None => resolver.material(&number),
            }
        };
        let area = areas[at];
        let cells = Cells::new(Rect { x: 0, y: 0, ..area }, &mut known, &mut meaning);
        let locate = |error: Error| file.locate(error.within(format_args!("layer {name}")));
        let (mut cells, missing) = values(instance, cells).map_err(locate)?;
        if missing > 0 {
            let (level, all) = (quote(&file.level.identifier), area.area());
            resolver.warn(format!("level {level}, layer {name}: the last {missing} of its {all} cells are missing, and are taken as 0"));
        }
        if !covered.encloses(area) {
            let outside =
                cells.iter_mut().zip(area.cells()).filter(|(_, (x, y))| !covered.contains(*x, *y));
            if outside.map(|(cell, _)| std::mem::take(cell)).fold(0, u8::max) > 0 {
                resolver.note(format!(
                    "cells that the offset of layer {name} moves out of their level are left out"
                ));
            }
        }
        canvas.paint(area, cells)?;
    }
    canvas.into_layer(&definition.identifier)
}

/// A layer's cells, and how many at the end were missing, which LDtk takes as 0.
fn values(layer: &LayerInstance<'_>, mut cells: Cells<'_>) -> Result<(Vec<u8>, u64), Error> {
    let all = layer.columns * layer.rows;
    let list = layer.int_grid_csv.and_then(|raw| array_items(raw.get())).map(str::trim_ascii);
    let (count, missing) = match (list, &layer.int_grid) {
        (None | Some(""), Some(filled)) => {
            let mut filled = filled.clone();
            filled.sort_by_key(|cell| cell.coord_id);
            filled.dedup_by_key(|cell| cell.coord_id);
            let mut count = 0;
            for cell in filled.iter().take_while(|cell| cell.coord_id < all) {
                (count..cell.coord_id).try_for_each(|_| cells.push(0))?;
                cells.push(cell.v.saturating_add(1).try_into().unwrap_or(0))?;
                count = cell.coord_id + 1;
            }
            (count, 0)
        }
        (Some(list), _) => {
            let count = memchr::memchr_iter(b',', list.as_bytes()).count() as u64
                + u64::from(!list.is_empty());
            if count > all || all - count > MOST_MISSING {
                let cause = format!(
                    "{}x{} cells are declared, but the data holds {count}",
                    layer.columns, layer.rows
                );
                return Err(Error::malformed(cause, PAINT_AND_SAVE));
            }
            cells.push_list(list)?;
            (count, all - count)
        }
        (None, None) => return Err(Error::malformed("it has no `intGridCsv`", PAINT_AND_SAVE)),
    };
    (count..all).try_for_each(|_| cells.push(0))?;
    Ok((cells.finish()?, missing))
}

/// A value goes by its name, unless the caller knows it only in lower case or by its number.
fn spelling(name: &str, number: Option<Symbol>, resolver: &Resolver<'_>) -> Symbol {
    let spellings =
        || [name, &name.to_lowercase()].map(Symbol::parse).into_iter().chain(number.clone());
    // Being made empty under any spelling comes before every claim.
    let emptied = spellings().find(|symbol| resolver.is_made_empty(symbol));
    emptied.or_else(|| spellings().find(|s| resolver.is_named(s))).unwrap_or_else(|| name.into())
}
