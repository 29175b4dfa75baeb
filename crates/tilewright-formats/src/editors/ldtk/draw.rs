//! Levels as the editor shows them.

use tilewright::{Flip, Rect, advice::Message};

use super::auto::{Layer, Level, Project};
use crate::{
    Error, Files, Symbol,
    editors::own_art::{Canvas, Drawing, Stamp},
    error::{Part, list, quote},
};

pub(super) fn draw(drawing: Drawing<'_>) -> Result<(), Error> {
    let Drawing { text, layer, level, mut referenced, canvas, .. } = drawing;
    let project = Project::from_text(text, &mut referenced)?;
    project.warnings().iter().for_each(|warning| canvas.warnings.push(warning.clone()));
    let levels = choose_levels(&project, level, canvas)?;
    let all = levels[0].layers();
    if let Some(name) = layer.filter(|&name| levels[0].layer(name).is_none()) {
        let cause = format!("no layer of cells or tiles is called {}", quote(name));
        return Err(Error::choice(cause, Part::Layer, all.iter().map(Layer::name)));
    }
    let is_chosen = |one: &&Layer| layer.is_none_or(|name| one.name() == name);
    let has_tiles = all.iter().filter(is_chosen).any(|layer| layer.tileset().is_some());
    if !has_tiles {
        canvas.notes.push("there are no tiles, so IntGrid values are drawn in their colours");
    }

    let edges = levels.iter().map(|level| {
        let ((x, y), (width, height)) = (level.position(), level.size());
        let (x, y) = (i64::from(x), i64::from(y));
        [x, y, x + i64::from(width), y + i64::from(height)]
    });
    let bounds =
        edges.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
    let cell = all.iter().filter(is_chosen).map(Layer::cell_size).min().unwrap_or(1);
    canvas.start(bounds.unwrap_or_default(), (cell, cell))?;

    for level in levels {
        let shown = level.layers().iter().filter(is_chosen);
        for one in shown.filter(|one| layer.is_some() || one.is_visible()) {
            // The editor masks a layer to its own size, and not to its cells.
            let ((x, y), (width, height)) = (level.position(), level.size());
            let own = |side: u32, offset: i32| side.saturating_sub(offset.max(0) as u32);
            canvas.clip(Rect::new(
                x,
                y,
                own(width, one.own_offset.0),
                own(height, one.own_offset.1),
            ));
            let origin = (
                i64::from(x) + i64::from(one.offset().0),
                i64::from(y) + i64::from(one.offset().1),
            );
            canvas.enter_layer(one.name());
            match has_tiles {
                true => draw_tiles(one, origin, referenced.files, canvas)?,
                false => draw_values(one, origin, canvas)?,
            }
        }
    }
    Ok(())
}

/// One level, or those that lie at one depth of a world.
fn choose_levels<'p>(
    project: &'p Project,
    name: Option<&str>,
    canvas: &mut Canvas,
) -> Result<Vec<&'p Level>, Error> {
    if let Some(level) = name.and_then(|name| project.level(name)) {
        return Ok(vec![level]);
    }
    let all = project.levels();
    let Some(first) = all.first() else {
        return Err(Error::malformed("the project has no levels", "add one"));
    };
    let has_worlds = all.iter().any(|level| level.world() != first.world());
    let world = all.iter().filter(|level| name.map_or(!has_worlds, |name| level.world() == name));
    let Some(depth) = world.clone().map(Level::depth).min_by_key(|depth| depth.unsigned_abs())
    else {
        let cause = name.map_or("the project has several worlds".into(), |name| {
            format!("no level or world is called {}", quote(name))
        });
        let worlds = all.iter().map(Level::world).filter(|_| has_worlds);
        return Err(Error::choice(cause, Part::Level, worlds.chain(all.iter().map(Level::name))));
    };
    let (levels, others): (Vec<_>, Vec<_>) = world.partition(|level| level.depth() == depth);
    if !others.is_empty() {
        let names = list(others.iter().map(|level| level.name()));
        canvas.notes.push(format!("levels at other depths are left out: {names}"));
    }
    Ok(levels)
}

fn draw_tiles(
    layer: &Layer,
    origin: (i64, i64),
    files: &mut dyn Files,
    canvas: &mut Canvas,
) -> Result<(), Error> {
    let mut tiles = Vec::new();
    layer.tiles(|tile| tiles.push(tile));
    let Some(tileset) = layer.tileset().filter(|_| !tiles.is_empty()) else { return Ok(()) };
    let Some(path) = tileset.path() else {
        let name = quote(tileset.name());
        let cause = format!("the tileset {name} has no picture file, so its tiles are left out");
        canvas.warnings.push(Message::new(cause));
        return Ok(());
    };
    let (picture, side) = (canvas.picture(files, path, None)?, tileset.tile_size());
    let (cell, size) = (f64::from(layer.cell_size()), f64::from(side));
    for tile in tiles {
        // The editor hangs a tile from a point of its cell, and mirrors it about that point. Only
        // one that was placed by hand is itself moved by the pivot.
        let shift = |pivot: f64, is_flipped: bool| {
            let before = if tile.rule.is_none() { pivot * size } else { 0.0 };
            let start = if is_flipped { cell + before - size } else { -before };
            (pivot * cell + start).round() as i64
        };
        let x =
            i64::from(tile.position.0).saturating_add(shift(layer.def.tile_pivot_x, tile.flip.x));
        let y =
            i64::from(tile.position.1).saturating_add(shift(layer.def.tile_pivot_y, tile.flip.y));
        let source = Rect::new(tile.source.0 as i32, tile.source.1 as i32, side, side);
        let tint = Stamp::fade(tile.alpha() * layer.opacity());
        let at = (x.saturating_add(origin.0), y.saturating_add(origin.1));
        canvas.stamp(Stamp { picture, source, flip: tile.flip, tint }, at)?;
    }
    Ok(())
}

fn draw_values(layer: &Layer, origin: (i64, i64), canvas: &mut Canvas) -> Result<(), Error> {
    let side = layer.cell_size();
    let white = canvas.square(side, [255; 4])?;
    let colours =
        std::collections::HashMap::<_, _>::from_iter(layer.def.values().map(|(number, def)| {
            let colour = def.color.as_deref().and_then(|colour| Symbol::parse(colour).as_colour());
            (number, colour.unwrap_or([0, 0, 0, 255]))
        }));
    for (x, y) in layer.bounds().cells() {
        let Some(&[red, green, blue, _]) = layer.get(x, y).and_then(|it| colours.get(&it)) else {
            continue;
        };
        let tint = [red, green, blue, Stamp::fade(layer.opacity())[3]];
        let source = Rect::new(0, 0, side, side);
        let pixel = |cell: i32, origin: i64| origin + i64::from(cell) * i64::from(side);
        let at = (pixel(x, origin.0), pixel(y, origin.1));
        canvas.stamp(Stamp { picture: white, source, flip: Flip::NONE, tint }, at)?;
    }
    Ok(())
}
