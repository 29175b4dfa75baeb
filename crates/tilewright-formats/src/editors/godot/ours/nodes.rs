//! The splices that give one stack of a scene its new tiles.

use std::collections::HashSet;

use tilewright::Flip;

use super::{
    draft::{Draft, child},
    stacks::{Node, Stack, material_of},
};
use crate::{
    Error,
    editors::{
        OurArt,
        added::Kind,
        godot::{
            DECALS, FINITE, IGNORE,
            cells::{Cell, Stored, tile_id},
            plane::PLANE,
            scene::Scene,
            spelling::{Text, node_name},
        },
        our_art::{Added, Outcome, Redrawn, Tiles, differing},
        updating::Updating,
    },
    export::Geometry,
    names::unique,
};

const CELLS: &str = "tile_map_data";

/// What a new child takes from the layer that was painted, as a node does not pass it on.
const OF_LAYER: [&str; 5] =
    ["self_modulate", "light_mask", "y_sort_enabled", "collision_enabled", "use_kinematic_bodies"];
/// What a new layer of an export takes from its first plane.
const OF_PLANE: [&str; 3] = ["modulate", "z_index", "y_sort_enabled"];

pub(super) struct Writer<'w, 'a, 'u> {
    pub(super) art: &'w OurArt<'w>,
    pub(super) scene: &'w Scene,
    pub(super) geometry: Geometry,
    /// The text of a scene of props, or of none.
    pub(super) props: &'w dyn Fn(Option<&Added>) -> Result<String, Error>,
    pub(super) stack: &'w Stack<'w>,
    pub(super) redrawn: &'w Redrawn,
    /// For each terrain of the atlas.
    pub(super) sources: &'w [u16],
    pub(super) draft: &'w mut Draft<'a>,
    pub(super) updating: &'w mut Updating<'u>,
}

impl Writer<'_, '_, '_> {
    pub(super) fn write(mut self) -> Result<(), Error> {
        let (stack, parent) = (self.stack, self.stack.parent());
        let layers =
            self.scene.layers.iter().filter(|it| it.path.len() > 1 && it.parent_path() == parent);
        let mut names =
            HashSet::from_iter(layers.filter_map(|it| Some(it.path.last()?.to_string())));
        let Some(own) = self.draft.node(&stack.layers[0].node_path()) else { return Ok(()) };
        let sides: &[bool] = if stack.plane.is_some() { &[true] } else { &[true, false] };
        // Sections that are added at one place come after any property that is.
        let mut sections = Vec::new();
        let mut end = self.draft.file.sections[own].span.end;
        for &is_beneath in sides {
            let is_wanted = |it: &&Added| stack.plane.is_some() || it.is_beneath == is_beneath;
            let wanted = Vec::from_iter(self.redrawn.added.iter().filter(is_wanted));
            // Art with no rules has no say over the decals of an export.
            let keeps_decals = stack.plane.is_some() && !self.art.has_rules();
            let is_kept =
                |it: &Node<'_>| keeps_decals && matches!(it.kind, Kind::Decals | Kind::Props);
            let has = stack.added.iter().filter(|it| it.is_beneath == is_beneath && !is_kept(it));
            let has = Vec::from_iter(has);
            let named = Vec::from_iter(has.iter().map(|node| (node.kind, &*node.name)));
            let pairs = Added::pair(&wanted, &named, self.art.materials());

            for at in 0..=has.len() {
                let next = has.get(at).and_then(|node| node.section);
                let place = next.map_or(end, |next| self.draft.file.sections[next - 1].span.end);
                for (added, _) in wanted.iter().zip(&pairs).filter(|it| *it.1 == Err(at)) {
                    sections.push((place, self.add(own, added, &mut names)?));
                }
                let Some(node) = has.get(at) else { break };
                let added = pairs.iter().position(|pair| *pair == Ok(at)).map(|at| wanted[at]);
                end = next.map_or(end, |next| self.draft.end_of_branch(next));
                sections.extend(self.refill(own, node, added)?.map(|section| (end, section)));
            }
            if is_beneath && stack.plane.is_none() {
                self.top();
            }
        }
        sections.iter().for_each(|(at, text)| self.draft.splice(*at..*at, &format!("\n\n{text}")));
        Ok(())
    }

    /// Redraws the cells of the layer that was painted.
    fn top(&mut self) {
        let (layer, set) = (self.stack.layers[0], self.stack.set);
        let (mut old, new) = (layer.cells(), self.cells(&self.redrawn.top));
        let redrawn = HashSet::<_>::from_iter(new.iter().map(|cell| (cell.x, cell.y)));
        old.retain(|cell| redrawn.contains(&(cell.x, cell.y)));
        let changed = changed(&old, &new);
        if let Some(stored) = layer.stored.as_ref().filter(|_| !changed.is_empty()) {
            self.draft.splice(stored.span.clone(), &stored.with(new.into_iter()));
        }
        let mut outcome = Outcome::new(changed);
        let lost = old.iter().filter(|cell| set.has_data(cell.tile) && !set.is_made(cell.tile));
        outcome.had_data.extend(lost.map(|cell| (i32::from(cell.x), i32::from(cell.y))));
        outcome.report(self.draft.path(), &self.scene.short_name(layer), self.updating);
    }

    /// Gives a node of ours its tiles, or none. One that comes from another scene needs a section.
    fn refill(
        &mut self,
        own: usize,
        node: &Node<'_>,
        added: Option<&Added>,
    ) -> Result<Option<String>, Error> {
        let Some(layer) = node.layer else { return self.refill_props(node, added).map(|()| None) };
        let (old, set) = (layer.cells(), self.stack.set);
        let mut new = added.map(|added| self.cells(&added.tiles)).unwrap_or_default();
        if self.stack.plane.is_some() {
            // People paint on an export's planes, and what the art does not draw is theirs.
            let is_theirs = |cell: &&Cell| {
                let is_decal = set.is_made(cell.tile) && set.name_of(cell.tile).is_none();
                !is_decal && material_of(set, cell.tile, self.art) == 0
            };
            new.extend(old.iter().filter(is_theirs));
        }
        let (changed, mut properties) = (changed(&old, &new), Vec::new());
        if !changed.is_empty() {
            properties.push((CELLS, Stored::value_of(new)));
        }
        if !layer.tile_set().is_ok_and(|own| own.is_some_and(|own| own.home == set.home)) {
            properties.push(("tile_set", self.tile_set(own)?));
        }
        Outcome::new(changed).report(
            self.draft.path(),
            &self.scene.short_name(layer),
            self.updating,
        );
        let Some(section) = node.section else {
            let head =
                format!("[node name={} parent={}]", Text(&node.name), Text(&self.stack.parent()));
            return Ok((!properties.is_empty()).then(|| section(head, &properties)));
        };
        properties.iter().for_each(|(key, value)| self.draft.set(section, key, value));
        Ok(None)
    }

    /// The section of a new node. `own` is that of the layer that was painted, or the first plane.
    fn add(
        &mut self,
        own: usize,
        added: &Added,
        names: &mut HashSet<String>,
    ) -> Result<String, Error> {
        let (stack, parent) = (self.stack, self.stack.parent());
        let wanted =
            stack.plane.map_or(added.name.clone(), |it| format!("{} {}", it.layer, added.name));
        let name = unique(&node_name(&wanted), "_", |name| {
            self.draft.node(&child(&parent, name)).is_some() || !names.insert(name.into())
        });
        let mut properties = match stack.plane {
            Some(_) => self.like_planes(own, added),
            None => self.like_layer(own, added),
        };
        let [name_text, parent_text] = [&name, &parent].map(|it| Text(it).to_string());
        if added.kind == Kind::Props {
            let scene = self.props_scene(&name, Some(added))?;
            let head = format!("[node name={name_text} parent={parent_text} instance={scene}]");
            properties.retain(|(key, _)| {
                !["collision_enabled", "use_kinematic_bodies", "y_sort_origin"].contains(key)
            });
            return Ok(section(head, &properties));
        }
        let cells = self.cells(&added.tiles);
        Outcome::new(changed(&[], &cells)).report(self.draft.path(), &name, self.updating);
        properties
            .splice(..0, [(CELLS, Stored::value_of(cells)), ("tile_set", self.tile_set(own)?)]);
        let head = format!("[node name={name_text} type=\"TileMapLayer\" parent={parent_text}]");
        Ok(section(head, &properties))
    }

    fn like_layer(&self, own: usize, added: &Added) -> Vec<(&'static str, String)> {
        let mut properties = self.copied(own, &OF_LAYER);
        properties.push(("use_parent_material", "true".into()));
        properties.extend(added.is_beneath.then(|| ("show_behind_parent", "true".into())));
        if self.stack.layers[0].look.is_y_sorted {
            // Where rows are sorted together, this keeps each cell's tiles in their order.
            properties.push(("y_sort_origin", if added.is_beneath { "-1" } else { "1" }.into()));
        } else if !self.stack.set.lattice.is_square() {
            properties.retain(|property| property.0 != "y_sort_enabled");
            properties.push(("y_sort_enabled", "true".into()));
        }
        properties.extend(position((0.0, 0.0), added.offset));
        properties.push(role(&added.kind.role(added.is_beneath)));
        properties
    }

    fn like_planes(&self, own: usize, added: &Added) -> Vec<(&'static str, String)> {
        let (mut properties, model) = (self.copied(own, &OF_PLANE), &self.draft.file.sections[own]);
        let [x, y] = model
            .property("position")
            .and_then(|it| it.numbers("Vector2").ok())
            .unwrap_or([0.0; 2]);
        let is_dual =
            self.stack.added.iter().any(|it| it.section == Some(own) && it.kind == Kind::Vertices);
        let [left, up] = if is_dual { self.stack.set.dual_lift() } else { [0.0; 2] };
        properties.extend(position((x + left, y + up), added.offset));
        if matches!(added.kind, Kind::Decals | Kind::Props) {
            properties.push(role(DECALS));
            return properties;
        }
        properties.extend(self.copied(own, &["script"]));
        if let Some((whole, list)) =
            model.property(PLANE).and_then(|it| Some((it.span(), it.member("materials")?.span())))
        {
            let names = Vec::from_iter(added.materials.iter().map(|name| Text(name).to_string()));
            let [before, after] =
                [whole.start..list.start, list.end..whole.end].map(|it| self.draft.text(it));
            properties.push((PLANE, format!("{before}[{}]{after}", names.join(", "))));
        }
        let bounds = self.stack.plane.and_then(|plane| plane.bounds);
        let spare = u32::from(added.kind == Kind::Vertices);
        let finite = bounds.map(|it| format!("{FINITE}{}x{}", it.width + spare, it.height + spare));
        properties.extend(added.connects.then(|| IGNORE.into()).or(finite).map(|it| role(&it)));
        properties
    }

    fn copied(&self, section: usize, keys: &[&'static str]) -> Vec<(&'static str, String)> {
        let section = &self.draft.file.sections[section];
        keys.iter().filter_map(|&key| Some((key, section.property(key)?.raw().into()))).collect()
    }

    /// A value for the tile set of the section `own`, which may come from another scene.
    fn tile_set(&mut self, own: usize) -> Result<String, Error> {
        let file = &*self.stack.set.home.0;
        if let Some((_, value)) = self.copied(own, &["tile_set"]).pop() {
            return Ok(value);
        }
        if file.ends_with(".tres") {
            return Ok(self.draft.refer("TileSet", file, self.updating.files));
        }
        let cause =
            format!("its tile set is built into {file}, where no layer of ours can share it");
        Err(self.stack.layers[0].locate(Error::unsupported(cause, "save it as a .tres file")))
    }

    /// Less those beyond Godot's 16 bits.
    fn cells(&self, tiles: &Tiles) -> Vec<Cell> {
        let cell = |&((x, y), (terrain, slot)): &((i32, i32), (usize, u32))| {
            let (column, row) = self.geometry.cell(slot);
            let tile = tile_id([self.sources[terrain], column as u16, row as u16, 0]);
            Some(Cell { x: x.try_into().ok()?, y: y.try_into().ok()?, tile, flip: Flip::NONE })
        };
        tiles.iter().filter_map(cell).collect()
    }
}

fn changed(old: &[Cell], new: &[Cell]) -> Vec<(i32, i32)> {
    let placed = |all: &[Cell]| {
        Vec::from_iter(all.iter().map(|it| ((it.x.into(), it.y.into()), (it.tile, it.flip))))
    };
    differing(placed(old), placed(new))
}

pub(super) fn section(head: String, properties: &[(&str, String)]) -> String {
    properties.iter().fold(head, |text, (key, value)| format!("{text}\n{key} = {value}"))
}

fn role(role: &str) -> (&'static str, String) {
    ("metadata/tilewright", Text(role).to_string())
}

fn position((x, y): (f64, f64), by: (i32, i32)) -> Option<(&'static str, String)> {
    let (x, y) = (x + f64::from(by.0), y + f64::from(by.1));
    ((x, y) != (0.0, 0.0)).then(|| ("position", format!("Vector2({x}, {y})")))
}
