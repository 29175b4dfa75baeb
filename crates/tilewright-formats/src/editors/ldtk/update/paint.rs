//! Values put into a level's IntGrid layers.

use super::{Stored, load_levels};
use crate::{
    Error, Symbol,
    cells::numbers::SAVE_AGAIN,
    editors::{
        json_node::{Node, Object},
        ldtk::auto::Layer,
        painting::{Found, Painter, Stroke, Survey, object},
        updating::{Original, Updating},
    },
    json::parse,
    paint::Brush,
};

pub(in crate::editors::ldtk) const PAINTER: Painter =
    Painter { survey, paint, mends_each_layer: false };

/// One level, with the project's file and the names of all its levels.
fn read(
    updating: &mut Updating<'_>,
    number: usize,
) -> Result<(Original, Stored, Vec<String>), Error> {
    let project = updating.open(updating.name)?;
    let mut levels = load_levels(parse(&project.text)?, updating)?;
    if let Some(failure) = updating.update.failures().first() {
        return Err(failure.clone());
    }
    let names = levels.iter().flatten().map(|stored| stored.name.clone()).collect();
    let stored = levels.get_mut(number).and_then(Option::take);
    Ok((project, stored.ok_or_else(|| Error::malformed("it has no such level", "add one"))?, names))
}

/// The file that holds a level's layers, and those layers as it spells them.
fn instances<'a>(
    project: &'a Original,
    stored: &'a Stored,
    number: usize,
) -> Result<(&'a Original, Vec<Object<'a>>), Error> {
    let file = stored.own_file.as_ref().unwrap_or(project);
    let root = Node::root(&file.text)?.object();
    let level = match stored.own_file {
        Some(_) => Some(root),
        None => {
            let worlds = Vec::from_iter(root.items("worlds").into_iter().map(Node::object));
            let mut levels = worlds.iter().chain([&root]).flat_map(|world| world.items("levels"));
            levels.nth(number).map(Node::object)
        }
    };
    let layers = level.map(|level| level.items("layerInstances")).unwrap_or_default();
    Ok((file, layers.into_iter().map(Node::object).collect()))
}

fn survey(updating: &mut Updating<'_>, number: usize) -> Result<Survey, Error> {
    let (project, stored, levels) = read(updating, number)?;
    let (level, all) = (&stored.level, stored.level.layers());
    if all.iter().all(|layer| layer.tileset().is_none()) {
        return Err(Error::unsupported("it has no art of its own", "give a layer a tileset"));
    }
    let drawn_by = |source: &Layer| {
        let follows = |it: &&Layer| {
            it.def.auto_source_layer_def_uid.unwrap_or(it.def.uid) == source.def.uid
                && it.has_rules()
        };
        Vec::from_iter(all.iter().filter(follows).map(|it| it.name().to_owned()))
    };
    let grids = || all.iter().enumerate().filter(|(_, layer)| layer.is_int_grid());
    // Layers are painted on one grid: that of the one which most others follow.
    let side = grids().max_by_key(|(_, it)| drawn_by(it).len()).map_or(1, |it| it.1.cell_size());
    let (x, y) = level.position();
    let mut survey = Survey {
        levels,
        key: Some(level.iid()).filter(|iid| !iid.is_empty()).or(Some(level.name())).map(Into::into),
        cell: (side, side),
        origin: (x.into(), y.into()),
        ..Survey::default()
    };
    for (index, layer) in grids().filter(|(_, layer)| layer.cell_size() == side) {
        let offset = (layer.offset().0.into(), layer.offset().1.into());
        let found = Found {
            area: layer.bounds(),
            brushes: brushes(layer),
            drawn_by: drawn_by(layer),
            ..Found::new(layer.name().to_owned(), index, offset, survey.cell)
        };
        let held = |(x, y)| {
            let value = layer.get(x, y).filter(|&value| value != 0)?;
            Some(((x, y), layer.values().position(|(number, _)| number == value)))
        };
        survey.layers.push((found, layer.bounds().cells().filter_map(held).collect()));
    }
    for instance in instances(&project, &stored, number)?.1 {
        let entities = instance.items("entityInstances").into_iter();
        survey.objects.extend(entities.filter_map(|it| entity(&it.object())));
    }
    Ok(survey)
}

fn brushes(layer: &Layer) -> Vec<Brush> {
    let mut all: Vec<Brush> = Vec::new();
    for (number, def) in layer.def.values() {
        let name = def.identifier.clone().filter(|name| all.iter().all(|it| it.name != *name));
        all.push(Brush {
            name: name.unwrap_or_else(|| format!("{} {number}", layer.name())),
            colour: def.color.as_deref().and_then(|colour| Symbol::parse(colour).as_colour()),
        });
    }
    all
}

fn entity(json: &Object<'_>) -> Option<(String, tilewright::Rect)> {
    let ([x, y], pivot) = (json.read::<[f64; 2]>("px")?, json.read::<[f64; 2]>("__pivot")?);
    let (width, height) = (json.read::<f64>("width")?, json.read::<f64>("height")?);
    let place = [x - pivot[0] * width, y - pivot[1] * height, width, height];
    Some(object(&json.read::<String>("__identifier")?, place))
}

fn paint(updating: &mut Updating<'_>, number: usize, strokes: &[Stroke<'_>]) -> Result<(), Error> {
    let (project, stored, _) = read(updating, number)?;
    let ((file, instances), mut splices) = (instances(&project, &stored, number)?, Vec::new());
    for (found, dabs) in strokes {
        let layer = &stored.level.layers()[found.index];
        let instance = instances.iter().find(|it| it.read("layerDefUid") == Some(layer.def.uid));
        let cells = instance.map(|it| it.items("intGridCsv")).unwrap_or_default();
        for &((x, y), brush) in dabs {
            let cell = cells.get(y as usize * layer.size().0 as usize + x as usize);
            let cell =
                cell.ok_or_else(|| Error::unsupported("it has no `intGridCsv`", SAVE_AGAIN))?;
            let value = brush.and_then(|at| layer.values().nth(at)).map_or(0, |(value, _)| value);
            splices.push((cell.span(), value.to_string()));
        }
    }
    updating.save(file, splices);
    Ok(())
}
