//! From an LDtk project to layers of materials.

use tilewright::Rect;

use super::{
    Remarks,
    document::{LayerDefinition, LayerInstance, Level, Project, World},
};
use crate::{
    Error, MapLayer, MapReader, Symbol,
    canvas::{self, Canvas},
    coder::Coder,
    error::{list, quote},
    files::Siblings,
    json::parse,
    numbers::{Cells, Known, SAVE_AGAIN, array_items},
};

pub(crate) fn read(
    text: &str,
    options: &MapReader,
    mut siblings: Siblings<'_>,
    coder: &mut Coder<'_>,
) -> Result<Vec<MapLayer>, Error> {
    let Project { defs, world_layout, levels, mut worlds } = parse(text)?;
    worlds.push(World { identifier: "World".into(), world_layout, levels });
    worlds.retain(|world| !world.levels.is_empty());
    let definitions = choose_layers(&defs.layers, options.layer.as_deref())?;
    let (world, levels) = choose_levels(&worlds, options.level.as_deref(), coder)?;

    let grid_size = definitions[0].grid_size.max(1);
    let place = |level| area_of(level, world, levels[0], grid_size).map_err(|e| in_level(e, level));
    let areas: Vec<Rect> = levels.iter().copied().map(place).collect::<Result<_, _>>()?;
    let bounds = canvas::bounds(areas.iter().copied())?;
    canvas::check_total(bounds, definitions.len())?;

    let mut read = |levels: &[(&Level<'_>, Rect)], bounds| {
        compose(levels, bounds, &definitions, &mut siblings, coder)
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
    } else if definitions.iter().all(|definition| Remarks::of(definition).spare_border) {
        canvas::drop_spare_border(&mut layers)?;
    }
    Ok(layers)
}

/// What the levels hold of `bounds`.
fn compose(
    levels: &[(&Level<'_>, Rect)],
    bounds: Rect,
    definitions: &[&LayerDefinition],
    siblings: &mut Siblings<'_>,
    coder: &mut Coder<'_>,
) -> Result<Vec<MapLayer>, Error> {
    let mut layers: Vec<Layer<'_>> = definitions.iter().map(|d| Layer::new(d, bounds)).collect();
    for &(level, area) in levels {
        let mut paint = |level: &Level<'_>| {
            let instances = level.layer_instances.as_deref().unwrap_or_default();
            let mut painted = layers.iter_mut().map(|layer| layer.paint(instances, area, coder));
            painted.try_for_each(|painted| painted.map_err(|error| in_level(error, level)))
        };
        match (&level.layer_instances, &level.external_rel_path) {
            (None, Some(path)) => {
                siblings.parse("level file", path, |text| paint(&parse(text)?))?
            }
            _ => paint(level)?,
        }
    }
    layers.into_iter().map(|layer| layer.canvas.into_layer(&layer.definition.identifier)).collect()
}

impl Remarks {
    /// A `doc` that someone has written themselves makes none.
    fn of(layer: &LayerDefinition) -> Self {
        layer.doc.as_deref().and_then(|doc| serde_json::from_str(doc).ok()).unwrap_or_default()
    }
}

fn in_level(error: Error, level: &Level<'_>) -> Error {
    error.within(format_args!("level {}", quote(&level.identifier)))
}

/// The IntGrid layers, lowest first.
fn choose_layers<'d>(
    all: &'d [LayerDefinition],
    name: Option<&str>,
) -> Result<Vec<&'d LayerDefinition>, Error> {
    let grids = || all.iter().rev().filter(|layer| layer.kind == "IntGrid");
    let choice =
        |cause: &str| Error::choice(cause, "layer", grids().map(|layer| &*layer.identifier));
    let chosen: Vec<_> =
        grids().filter(|layer| name.is_none_or(|n| layer.identifier == n)).collect();
    match (&chosen[..], name) {
        ([first, rest @ ..], _) if rest.iter().any(|layer| layer.grid_size != first.grid_size) => {
            Err(choice("the IntGrid layers have cells of different sizes"))
        }
        ([_, ..], _) => Ok(chosen),
        ([], Some(name)) if grids().next().is_some() => {
            Err(choice(&format!("no IntGrid layer is called {}", quote(name))))
        }
        ([], _) => {
            Err(Error::unsupported("the project has no IntGrid layer", "add one, and paint on it"))
        }
    }
}

/// One level, or all those that lie at one depth of a world.
fn choose_levels<'d, 'a>(
    worlds: &'d [World<'a>],
    name: Option<&str>,
    coder: &mut Coder<'_>,
) -> Result<(&'d World<'a>, Vec<&'d Level<'a>>), Error> {
    let choice = |cause: &str, among: &[World<'_>]| {
        let whole = among.iter().filter(|world| among.len() > 1 && world.is_spatial());
        let levels = among.iter().flat_map(|world| &world.levels).map(|level| &*level.identifier);
        Error::choice(cause, "level", whole.map(|world| &*world.identifier).chain(levels))
    };
    let world = match (name, worlds) {
        (_, []) => return Err(Error::malformed("the project has no levels", "add one")),
        (None, [world]) => world,
        (None, _) => return Err(choice("the project has several worlds", worlds)),
        (Some(name), _) => {
            for world in worlds {
                let own =
                    name.strip_prefix(&world.identifier).and_then(|rest| rest.strip_prefix('/'));
                if let Some(level) =
                    world.levels.iter().find(|l| l.identifier == own.unwrap_or(name))
                {
                    return Ok((world, vec![level]));
                }
            }
            let missing =
                || choice(&format!("no level or world is called {}", quote(name)), worlds);
            worlds.iter().find(|world| world.identifier == name).ok_or_else(missing)?
        }
    };
    if !world.is_spatial() && world.levels.len() > 1 {
        return Err(choice(
            "the levels are a sequence, not one place",
            std::slice::from_ref(world),
        ));
    }
    let depth = world.levels.iter().map(|level| level.world_depth).min_by_key(|d| d.unsigned_abs());
    let (levels, others): (Vec<_>, Vec<_>) =
        world.levels.iter().partition(|level| Some(level.world_depth) == depth);
    if !others.is_empty() {
        let names = list(others.iter().map(|level| &*level.identifier));
        coder.note(format!("levels at other depths are left out: {names}"));
    }
    Ok((world, levels))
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
            format!("move it to a multiple of {size} pixels, or choose one level with --level"),
        ));
    }
    let [x, y] = position(level).map(|pixels| pixels.div_euclid(size.into()));
    canvas::area(x, y, level.px_wid.div_ceil(size.into()), level.px_hei.div_ceil(size.into()))
}

/// One IntGrid layer, across all the levels.
struct Layer<'d> {
    definition: &'d LayerDefinition,
    remarks: Remarks,
    known: Known,
    canvas: Canvas,
}

impl<'d> Layer<'d> {
    fn new(definition: &'d LayerDefinition, bounds: Rect) -> Self {
        let (known, canvas) = (Known::default(), Canvas::new(bounds));
        Self { definition, remarks: Remarks::of(definition), known, canvas }
    }

    fn paint(
        &mut self,
        instances: &[LayerInstance<'_>],
        level: Rect,
        coder: &mut Coder<'_>,
    ) -> Result<(), Error> {
        let Self { definition, remarks, known, canvas } = self;
        let Some(instance) = instances.iter().find(|i| i.layer_def_uid == definition.uid) else {
            return Ok(());
        };
        if (instance.offset_x, instance.offset_y) != (0, 0) {
            coder.note("layer offsets are ignored");
        }
        let mut meaning = |value| coder.code(&symbol(value, definition, remarks, coder));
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
fn symbol(value: u32, layer: &LayerDefinition, remarks: &Remarks, coder: &Coder<'_>) -> Symbol {
    let number = Symbol::from(i64::from(value));
    let mut values = layer.int_grid_values.iter().zip(1..);
    let defined = values.find(|&(defined, place)| defined.value.unwrap_or(place) == value);
    let identifier = defined.and_then(|(defined, _)| defined.identifier.as_ref());
    let Some(identifier) = identifier.filter(|name| !name.is_empty()) else { return number };
    let name = remarks.materials.get(identifier).unwrap_or(identifier);
    let spellings = [Symbol::parse(name), Symbol::parse(&name.to_lowercase()), number];
    // Being made empty under any spelling comes before every claim.
    let emptied = spellings.iter().find(|symbol| coder.is_made_empty(symbol));
    emptied
        .or_else(|| spellings.iter().find(|s| coder.is_named(s)))
        .unwrap_or(&spellings[0])
        .clone()
}
