//! The splices that give one map its new tiles.

use serde_json::{Value, json};

use super::{
    Level,
    markup::{Counter, Element, MapObject, TileObject},
    spelling::{Content, Speller},
    stacks::Stack,
    tilesets::Tile,
};
use crate::{
    Error,
    editors::{
        OurArt,
        added::Kind,
        our_art::{Added, Outcome, Redrawing, Redrawn, differing},
        tiled::{DECALS, DUAL_GRID, IGNORE},
        updating::{Splice, Updating},
    },
    export::{Scene, SceneLayer},
    marks::mend::Cell,
};

struct Writer<'w> {
    level: &'w Level<'w>,
    art: &'w OurArt<'w>,
    speller: Speller<'w>,
    first_gid: u32,
    next_layer: Counter,
    next_object: Counter,
    splices: Vec<Splice>,
    /// Each layer's name, and what becomes of it.
    reports: Vec<(String, Outcome)>,
}

/// A level with nothing `redrawn` only gets the tile set.
pub(super) fn level(
    level: &Level<'_>,
    art: &OurArt<'_>,
    redrawing: &Redrawing<'_, '_, '_>,
    redrawn: Option<&(&Scene<'_, '_>, Vec<Redrawn>)>,
    updating: &mut Updating<'_>,
) -> Result<(), Error> {
    let markup = &level.markup;
    let objects = markup.layers.iter().flat_map(|layer| &layer.objects).map(|object| object.tile.0);
    let (first_gid, source) = level.tilesets.first_gid(redrawing, objects)?;
    let mut writer = Writer {
        level,
        art,
        speller: Speller { markup, size: level.map.size, area: level.area()? },
        first_gid,
        next_layer: markup.next_layer.clone(),
        next_object: markup.next_object.clone(),
        splices: Vec::from_iter(source.and_then(|source| markup.add_tileset(first_gid, source))),
        reports: Vec::new(),
    };
    if let Some((scene, layers)) = redrawn {
        for ((stack, redrawn), solved) in level.stacks.iter().zip(layers).zip(&scene.layers) {
            let content =
                |added: &Added| content(level, first_gid, added, redrawn, (scene, solved));
            writer.side(stack, redrawn, true, &content)?;
            if stack.own.is_some() {
                writer.top(stack, redrawn)?;
                writer.side(stack, redrawn, false, &content)?;
            }
        }
    }
    let Writer { next_layer, next_object, mut splices, reports, .. } = writer;
    splices.extend([next_layer, next_object].into_iter().filter_map(Counter::splice));
    reports.into_iter().for_each(|(name, it)| it.report(&level.original.path, &name, updating));
    updating.save(level.original, splices);
    Ok(())
}

/// Its objects have no ids yet.
fn content(
    level: &Level<'_>,
    first_gid: u32,
    added: &Added,
    redrawn: &Redrawn,
    (scene, layer): (&Scene<'_, '_>, &SceneLayer<'_>),
) -> Content {
    let Some(props) = added.props else {
        return Content::Tiles(
            added.tiles.iter().map(|&(at, it)| (at, first_gid + it.1)).collect(),
        );
    };
    let (orientation, (width, height)) = (level.map.orientation, scene.tile_size());
    // The tile set's offset moves objects too.
    let (corner, offset) = (orientation.corner(redrawn.first_cell), scene.projection.art_offset());
    let left = corner.0 - redrawn.first_pixel.0 - i64::from(offset.0);
    let top = corner.1 - redrawn.first_pixel.1 - i64::from(offset.1);
    let objects = layer.decals[props].pieces.iter().map(|piece| {
        let at = (left + i64::from(piece.at.0), top + i64::from(piece.at.1));
        let [x, y] = orientation.object_at(at, (width, height)).map(number);
        json!({ "gid": first_gid + piece.slot, "x": x, "y": y, "width": width, "height": height })
    });
    Content::Objects(objects.collect())
}

/// Whole numbers are spelt without a point.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 { (value as i64).into() } else { value.into() }
}

impl Writer<'_> {
    /// Redraws the cells of the layer that was painted.
    fn top(&mut self, stack: &Stack, redrawn: &Redrawn) -> Result<(), Error> {
        let (part, tilesets) = (stack.part(self.level), &self.level.tilesets);
        let mut gids =
            Vec::from_iter(redrawn.top.iter().map(|&(at, it)| (at, self.first_gid + it.1)));
        gids.sort_unstable_by_key(|&((x, y), _)| (y, x));
        let drawn = part.own_tiles().filter(|&(_, gid)| tilesets.tile(gid).material != 0);
        let mut outcome = Outcome::new(differing(drawn.collect(), gids.clone()));
        let loses_data = |tile: &Tile| tile.material != 0 && tile.has_data && !tile.is_ours;
        let unlike = part.own_tiles().filter(|&(_, gid)| loses_data(tilesets.tile(gid)));
        outcome.had_data.extend(unlike.map(|(cell, _)| cell));
        self.splices.extend(part.splices(self.speller.markup.text, &gids)?);
        self.reports.push((part.name.clone(), outcome));
        Ok(())
    }

    /// Fills, adds and clears the layers on one side of the painted one, or else all planes.
    fn side(
        &mut self,
        stack: &Stack,
        redrawn: &Redrawn,
        is_beneath: bool,
        content: &dyn Fn(&Added) -> Content,
    ) -> Result<(), Error> {
        let elements = &self.level.markup.layers;
        let is_wanted = |layer: &&Added| stack.own.is_none() || layer.is_beneath == is_beneath;
        let wanted = Vec::from_iter(redrawn.added.iter().filter(is_wanted));
        // Art with no rules has no say over the decals of an export.
        let keeps_decals = stack.own.is_none() && !self.art.has_rules();
        let is_kept = |kind| keeps_decals && matches!(kind, Kind::Decals | Kind::Props);
        let has = stack.added.iter().filter(|it| it.2 == is_beneath && !is_kept(it.1));
        let has = Vec::from_iter(has.map(|&(at, kind, _)| (kind, &elements[at])));
        let named = Vec::from_iter(has.iter().map(|(kind, element)| (*kind, &*element.name)));
        let pairs = Added::pair(&wanted, &named, self.art.materials());

        let own = stack.own.map(|at| &elements[at]);
        let Some(model) = own.or(has.iter().map(|it| it.1).find(|it| it.part.is_some())) else {
            return Ok(());
        };
        for (added, pair) in wanted.iter().zip(&pairs) {
            let (anchor, is_before) = match *pair {
                Ok(at) => {
                    self.refill(stack, has[at].1, content(added))?;
                    continue;
                }
                Err(at) if at < has.len() => (has[at].1, true),
                Err(_) if is_beneath && own.is_some() => (model, true),
                Err(_) => (has.last().map_or(model, |it| it.1), false),
            };
            let text = self.add(stack, model, added, content(added))?;
            self.splices.push(self.speller.markup.beside(&anchor.span, is_before, &text));
        }
        for (_, &(kind, element)) in has.iter().enumerate().filter(|it| !pairs.contains(&Ok(it.0)))
        {
            let is_props = kind == Kind::Props;
            let nothing = if is_props { Content::Objects(vec![]) } else { Content::Tiles(vec![]) };
            self.refill(stack, element, nothing)?;
        }
        Ok(())
    }

    fn refill(
        &mut self,
        stack: &Stack,
        layer: &Element,
        mut content: Content,
    ) -> Result<(), Error> {
        let part = layer.part.map(|part| &self.level.parts[part]);
        let old = Vec::from_iter(part.into_iter().flat_map(|part| part.own_tiles()));
        if let (Content::Tiles(tiles), None) = (&mut content, stack.own) {
            // People paint on an export's planes, and what the art does not draw is theirs.
            let is_theirs = |&&(_, gid): &&(Cell, u32)| {
                let tile = self.level.tilesets.tile(gid);
                tile.material == 0 && (!tile.is_ours || !tile.names.is_empty())
            };
            tiles.extend(old.iter().filter(is_theirs));
        }
        let is_prop = |it: &&MapObject| !it.is_described && self.level.tilesets.is_ours(it.tile.0);
        let (props, theirs): (Vec<_>, Vec<_>) = layer.objects.iter().partition(is_prop);
        let changed =
            self.settle(&mut content, old, &Vec::from_iter(props.iter().map(|it| it.tile)));
        if !changed.is_empty() {
            self.splices.extend(self.speller.refill(layer, &content, &theirs)?);
        }
        let name = part.map_or_else(|| self.full_name(stack, &layer.name), |it| it.name.clone());
        self.reports.push((name, Outcome::new(changed)));
        Ok(())
    }

    fn add(
        &mut self,
        stack: &Stack,
        model: &Element,
        added: &Added,
        mut content: Content,
    ) -> Result<String, Error> {
        let (name, role) = match stack.own {
            Some(_) => {
                let owner =
                    model.id.map_or_else(|| format!("\"{}\"", model.name), |it| it.to_string());
                let role = format!("{} {owner}", added.kind.role(added.is_beneath));
                (format!("{} {}", model.name, added.name), Some(role))
            }
            None => {
                let role = match added.kind {
                    Kind::Tiles => added.connects.then_some(IGNORE),
                    Kind::Vertices => Some(DUAL_GRID),
                    Kind::Decals | Kind::Props => Some(DECALS),
                };
                (added.name.clone(), role.map(String::from))
            }
        };
        // Tiled numbers the layers of an old map itself, from 1.
        let id = self.next_layer.is_stored().then(|| ("id", Value::from(self.next_layer.take())));
        let mut attributes = Vec::from_iter(id.into_iter().chain([("name", name.clone().into())]));
        attributes.extend(model.inherited.iter().filter(|_| stack.own.is_some()).cloned());
        for (key, by) in [("offsetx", added.offset.0), ("offsety", added.offset.1)] {
            let own = attributes.extract_if(.., |it| it.0 == key).next().map(|it| it.1);
            let own = own.and_then(|it| it.as_f64().or_else(|| it.as_str()?.trim().parse().ok()));
            let offset = own.unwrap_or(0.0) + f64::from(by);
            attributes.extend((offset != 0.0).then(|| (key, number(offset))));
        }
        let changed = self.settle(&mut content, Vec::new(), &[]);
        self.reports.push((self.full_name(stack, &name), Outcome::new(changed)));
        self.speller.layer(model, attributes, role, &content)
    }

    /// Cuts content to the map, gives new objects their ids, and lists the cells that change.
    fn settle(
        &mut self,
        content: &mut Content,
        old_tiles: Vec<(Cell, u32)>,
        old_objects: &[TileObject],
    ) -> Vec<Cell> {
        match content {
            Content::Tiles(tiles) => {
                tiles.retain(|&((x, y), _)| self.speller.area.is_none_or(|it| it.contains(x, y)));
                differing(old_tiles, tiles.clone())
            }
            Content::Objects(objects) => {
                let read = |it: &Value, key: &str| it[key].as_f64().unwrap_or(0.0);
                let new =
                    objects.iter().map(|it| (read(it, "gid") as u32, read(it, "x"), read(it, "y")));
                let (new, (width, height)) = (Vec::from_iter(new), self.level.map.tile);
                // Tiled keeps six digits.
                let is_same = |(a, b): (&TileObject, &TileObject)| {
                    a.0 == b.0 && (a.1 - b.1).abs().max((a.2 - b.2).abs()) <= 0.5
                };
                let same = new.iter().zip(old_objects).take_while(|&it| is_same(it)).count();
                let cell = |&(_, x, y): &TileObject| {
                    (
                        (x / f64::from(width)).floor() as i32,
                        (y / f64::from(height)).ceil() as i32 - 1,
                    )
                };
                let moved = |(one, others): (&[TileObject], &[TileObject])| {
                    let key = |it: &TileObject| (it.0, it.1 as i64, it.2 as i64);
                    let others = std::collections::HashSet::<_>::from_iter(others.iter().map(key));
                    Vec::from_iter(one.iter().filter(|it| !others.contains(&key(it))).map(cell))
                };
                let (new, old) = (&new[same..], &old_objects[same..]);
                let mut changed = [(new, old), (old, new)].map(moved).concat();
                // If only their order differs, the first that is out of it stands for all.
                changed.extend(new.first().or(old.first()).map(cell));
                changed.sort_unstable_by_key(|&(x, y)| (y, x));
                changed.dedup();
                if !changed.is_empty() {
                    objects.iter_mut().for_each(|it| it["id"] = self.next_object.take().into());
                }
                changed
            }
        }
    }

    fn full_name(&self, stack: &Stack, name: &str) -> String {
        let sibling = &stack.part(self.level).name;
        format!("{}{name}", &sibling[..sibling.rfind('/').map_or(0, |slash| slash + 1)])
    }
}
