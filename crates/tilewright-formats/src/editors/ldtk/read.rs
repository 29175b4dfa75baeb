//! From an LDtk project to layers of materials.

use tilewright::{
    Rect,
    advice::{Phrase, Setting},
};

use super::{
    choice::{choose_layers, choose_levels},
    document::{LayerDefinition, LayerInstance, Level, Project, World},
    project_iid,
    remarks::Remarks,
};
use crate::{
    Error, MapLayer, Symbol,
    cells::{
        canvas::{self, Canvas},
        numbers::{Cells, Known, SAVE_AGAIN, array_items},
        resolver::Resolver,
    },
    editors::Reading,
    error::quote,
    files::Referenced,
    json::parse,
};

pub(super) fn read(reading: Reading<'_, '_>) -> Result<Vec<MapLayer>, Error> {
    let Reading { text, layer, level, mut referenced, resolver } = reading;
    let Project { iid, defs, world_layout, levels, mut worlds } = parse(text)?;
    let is_export = iid == Some(project_iid());
    if is_export {
        resolver.expect_only_names();
    }
    worlds.push(World { identifier: "World".into(), world_layout, levels });
    worlds.retain(|world| !world.levels.is_empty());
    let definitions = choose_layers(&defs.layers, layer)?;
    let (world, levels) = choose_levels(&worlds, level, resolver)?;

    let grid_size = definitions[0].grid_size.max(1);
    let place = |level| area_of(level, world, levels[0], grid_size).map_err(|e| in_level(e, level));
    let areas: Vec<Rect> = levels.iter().copied().map(place).collect::<Result<_, _>>()?;
    let bounds = canvas::bounds(areas.iter().copied())?;
    canvas::check_total(bounds, definitions.len())?;

    let mut read = |levels: &[(&Level<'_>, Rect)], bounds| {
        let layers = definitions.iter().map(|d| IntGrid::new(d, bounds, is_export)).collect();
        compose(levels, layers, &mut referenced, resolver)
    };
    let placed: Vec<_> = levels.iter().copied().zip(areas).collect();
    let mut layers = read(&placed, bounds)?;

    // A level chosen from a world is still solved as part of it.
    let apron = Rect::new(bounds.x - 1, bounds.y - 1, bounds.width + 2, bounds.height + 2);
    let is_beside = |other: &&Level<'_>| {
        world.is_spatial()
            && levels.len() == 1
            && other.world_depth == levels[0].world_depth
            && !std::ptr::eq(*other, levels[0])
    };
    let others =
        world.levels.iter().filter(is_beside).filter_map(|level| Some((level, place(level).ok()?)));
    let touching: Vec<_> = others.filter(|(_, area)| area.intersection(apron).is_some()).collect();
    if !touching.is_empty() {
        let shared = touching.iter().filter_map(|(_, area)| area.intersection(apron));
        let beyond = shared.flat_map(Rect::cells).filter(|&(x, y)| !bounds.contains(x, y));
        for (layer, around) in layers.iter_mut().zip(read(&touching, apron)?) {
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

/// Paints the levels onto blank layers.
fn compose(
    levels: &[(&Level<'_>, Rect)],
    mut layers: Vec<IntGrid<'_>>,
    referenced: &mut Referenced<'_>,
    resolver: &mut Resolver<'_>,
) -> Result<Vec<MapLayer>, Error> {
    for &(level, area) in levels {
        let mut paint = |level: &Level<'_>| {
            let instances = level.layer_instances.as_deref().unwrap_or_default();
            let mut painted = layers.iter_mut().map(|layer| layer.paint(instances, area, resolver));
            painted.try_for_each(|painted| painted.map_err(|error| in_level(error, level)))
        };
        match (&level.layer_instances, &level.external_rel_path) {
            (None, Some(path)) => {
                referenced.parse("level file", path, |text| paint(&parse(text)?))?
            }
            _ => paint(level)?,
        }
    }
    layers.into_iter().map(|layer| layer.canvas.into_layer(&layer.definition.identifier)).collect()
}

fn in_level(error: Error, level: &Level<'_>) -> Error {
    error.within(format_args!("level {}", quote(&level.identifier)))
}

/// Where a level lies, in cells. All must line up with the `first`.
fn area_of(
    level: &Level<'_>,
    world: &World<'_>,
    first: &Level<'_>,
    size: u32,
) -> Result<Rect, Error> {
    let position = |level: &Level<'_>| match world.is_spatial() {
        true => [level.world_x, level.world_y].map(i64::from),
        false => [0, 0],
    };
    let remainder = |level| position(level).map(|pixels| pixels.rem_euclid(size.into()));
    if remainder(level) != remainder(first) {
        return Err(Error::unsupported(
            format_args!("its cells do not line up with those of {}", quote(&first.identifier)),
            format!("move it to a multiple of {size} pixels"),
        )
        .or(Phrase::new("choose one level with {}", [Setting::Level])));
    }
    let [x, y] = position(level).map(|pixels| pixels.div_euclid(size.into()));
    canvas::area(x, y, level.px_wid.div_ceil(size.into()), level.px_hei.div_ceil(size.into()))
}

/// One IntGrid layer, across all the levels.
struct IntGrid<'d> {
    definition: &'d LayerDefinition,
    remarks: Remarks,
    /// Whether we exported it. Its numbers then follow the order of a project, and mean nothing.
    is_export: bool,
    known: Known,
    canvas: Canvas,
}

impl<'d> IntGrid<'d> {
    fn new(definition: &'d LayerDefinition, bounds: Rect, is_export: bool) -> Self {
        let (known, canvas) = (Known::default(), Canvas::new(bounds));
        let remarks = Remarks::from_doc(definition.doc.as_deref());
        Self { definition, remarks, is_export, known, canvas }
    }

    fn paint(
        &mut self,
        instances: &[LayerInstance<'_>],
        level: Rect,
        resolver: &mut Resolver<'_>,
    ) -> Result<(), Error> {
        let Self { definition, remarks, is_export, known, canvas } = self;
        let Some(instance) = instances.iter().find(|i| i.layer_def_uid == definition.uid) else {
            return Ok(());
        };
        if (instance.offset_x, instance.offset_y) != (0, 0) {
            resolver.note("layer offsets are ignored");
        }
        let mut meaning = |value: u32| {
            let number = Symbol::from(i64::from(value));
            match definition.identifier_of(value).map(|identifier| remarks.name(identifier)) {
                Some(name) => {
                    resolver.material(&spelling(&name, (!*is_export).then_some(number), resolver))
                }
                None if value == 0 && *is_export => Ok(0),
                None => resolver.material(&number),
            }
        };
        let mut read = || {
            let own = canvas::area(0, 0, instance.columns, instance.rows)?;
            let values = instance.int_grid_csv.and_then(|raw| array_items(raw.get()));
            let values =
                values.ok_or_else(|| Error::malformed("it has no `intGridCsv`", SAVE_AGAIN))?;
            let mut cells = Cells::new(own, known, &mut meaning);
            cells.push_list(values)?;
            canvas.paint(Rect { x: level.x, y: level.y, ..own }, cells.finish()?)
        };
        read()
            .map_err(|error| error.within(format_args!("layer {}", quote(&definition.identifier))))
    }
}

/// A value goes by its name, unless the caller knows it only in lower case or by its number.
fn spelling(name: &str, number: Option<Symbol>, resolver: &Resolver<'_>) -> Symbol {
    let spellings =
        || [name, &name.to_lowercase()].map(Symbol::parse).into_iter().chain(number.clone());
    // Being made empty under any spelling comes before every claim.
    let emptied = spellings().find(|symbol| resolver.is_made_empty(symbol));
    emptied.or_else(|| spellings().find(|s| resolver.is_named(s))).unwrap_or_else(|| name.into())
}
