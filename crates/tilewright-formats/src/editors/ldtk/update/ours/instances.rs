//! Our layers in one level, and the tiles and entities on them.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use twox_hash::XxHash64;

use super::definitions::{Added, Content, OurLayer};
use crate::{
    editors::{
        json_node::{Node, Object},
        ldtk::{
            iid,
            update::{
                Stored,
                tiles::{Saved, SavedList},
            },
            write::{decals, parts::changed},
        },
        updating::{Splice, Updating},
    },
    export::{Scene, filled},
};

const LISTS: [&str; 4] = ["intGridCsv", "autoLayerTiles", "gridTiles", "entityInstances"];

/// One of our layers in one level.
struct Filling<'f, 's, 'a> {
    stored: &'f Stored,
    scene: &'f Scene<'s, 'a>,
    added: &'f Added<'f>,
    layer: &'f OurLayer,
    /// That of the IntGrid that it belongs to.
    size: (u32, u32),
}

pub(super) fn fill(
    stored: &Stored,
    level: &Object<'_>,
    scene: &Scene<'_, '_>,
    added: &Added<'_>,
    updating: &mut Updating<'_>,
) -> Vec<Splice> {
    let all = Vec::from_iter(level.items("layerInstances").into_iter().map(Node::object));
    let find = |uid: i64| all.iter().find(|instance| instance.read("layerDefUid") == Some(uid));
    let file = stored.own_file.as_ref().map_or(updating.name, |file| &file.path);
    let mut splices = Vec::new();
    for layers in added.layers.chunk_by(|a, b| a.source == b.source) {
        let source = &added.sources[layers[0].source];
        let Some(mut below) = find(source.uid) else { continue };
        let (grid, mut new) = (&stored.level.layers()[source.layer], Vec::new());
        for layer in layers {
            let filling = Filling { stored, scene, added, layer, size: grid.size() };
            let cells = if let Some(found) = find(layer.uid.into()) {
                splices.extend(below.node.put_before(new.drain(..).rev()));
                below = found;
                filling.refresh(found, &mut splices)
            } else if matches!(layer.content, Content::Spare) {
                continue;
            } else {
                let head = layer.head(added, grid.cell_size());
                let uid = level.read("uid").unwrap_or(0);
                let instance = head.instance(&filling.iid(0), uid, grid.size(), grid.own_offset);
                let (x, y) = grid.offset();
                let instance =
                    changed(instance, json!({ "__pxTotalOffsetX": x, "__pxTotalOffsetY": y }));
                let (text, cells) = filling.spell(instance, below.node);
                new.push(text);
                cells
            };
            updating.report(file, &format!("{}/{}", stored.name, layer.identifier), cells);
        }
        splices.extend(below.node.put_before(new.drain(..).rev()));
    }
    splices
}

impl Filling<'_, '_, '_> {
    /// That of the layer for 0, and else of one of its entities.
    fn iid(&self, number: usize) -> String {
        let (level, uid) = (&self.stored.level, self.layer.uid);
        let key = format!("{} {} {uid} {number}", level.iid(), level.name());
        iid(self.scene.atlas.places.identity, XxHash64::oneshot(0, key.as_bytes()) >> 16)
    }

    /// The solver's tiles, each filed under the rule that gives its shape.
    fn tiles(&self) -> Vec<Saved> {
        let Self { scene, layer, size, .. } = *self;
        let Content::Plane(plane, by_material) = &layer.content else { return Vec::new() };
        let (side, offset) = (scene.tile_size().0 as i32, scene.offset_of(plane).0);
        let mut tiles = Vec::new();
        for (row, y) in scene.rows(&scene.layers[layer.source], plane, size).zip(0..) {
            for (x, tile) in filled(&row) {
                let Some(look) = tile.look else { continue };
                let (rules, uids) = &by_material[&look.material];
                let cell =
                    self.added.sources[layer.source].cell(&self.stored.level, x as i32, y as i32);
                let test = usize::from(rules.test_of[usize::from(cell)]);
                let (u, v) = scene.atlas.geometry.pixel(tile.slot);
                tiles.push(Saved {
                    px: (x as i32 * side + offset, y as i32 * side + offset),
                    src: (u as u32, v as u32),
                    f: 0,
                    t: tile.slot,
                    d: (
                        uids[test * (uids.len() / rules.tests.len()) + look.shape.index()],
                        y * size.0 + x,
                    ),
                    a: Some(1.0),
                });
            }
        }
        tiles
    }

    /// What belongs in one of its lists of decals.
    fn decals(&self, list: &str) -> Vec<Value> {
        let run = match self.layer.content {
            Content::Decals(run) if decals::kind(run).1 == list => run,
            _ => return Vec::new(),
        };
        let (x, y) = self.stored.level.position();
        let pieces = decals::pieces(&self.scene.layers[self.layer.source], run).zip(1..);
        Vec::from_iter(pieces.map(|(piece, number)| match run.is_on_grid {
            true => decals::grid_tile(self.scene.atlas, piece, self.size.0),
            false => {
                let definition = &self.added.entities[&piece.slot];
                decals::entity(definition, &self.iid(number), piece.at, (x.into(), y.into()))
            }
        }))
    }

    fn cell_of(&self, decal: &Value) -> (i32, i32) {
        let side = i64::from(self.scene.tile_size().0);
        [0, 1].map(|axis| decal["px"][axis].as_i64().unwrap_or(0).div_euclid(side) as i32).into()
    }

    /// A new instance to go beside `neighbour`, and the cells that it fills.
    fn spell(&self, head: Value, neighbour: Node<'_>) -> (String, Vec<(i32, i32)>) {
        let (mut text, mut cells) = (head.to_string(), BTreeSet::new());
        text.pop();
        for list in LISTS {
            let (tiles, decals) =
                (if list == LISTS[1] { self.tiles() } else { Vec::new() }, self.decals(list));
            cells.extend(tiles.iter().map(|tile| tile.cell(self.size.0)));
            cells.extend(decals.iter().map(|decal| self.cell_of(decal)));
            let items = tiles.iter().map(|tile| tile.spelt(false, true));
            text += &format!(
                ",\"{list}\":{}",
                neighbour.list(items.chain(decals.iter().map(Value::to_string)))
            );
        }
        (text + "}", cells.into_iter().collect())
    }

    /// Mends an instance that is there already, and gives the cells that change.
    fn refresh(&self, instance: &Object<'_>, splices: &mut Vec<Splice>) -> Vec<(i32, i32)> {
        let mut sizes = json!({ "__cWid": self.size.0, "__cHei": self.size.1 });
        if instance.read::<String>("__tilesetRelPath").is_some() {
            sizes["__tilesetRelPath"] = self.added.tileset.1.into();
            sizes["__tilesetDefUid"] = self.added.tileset.0.into();
        }
        splices.extend(instance.set_all(&sizes));
        let grid = (self.size.0, self.scene.tile_size().0);
        let (mut cells, splice) = SavedList::new(instance).mend(grid, &self.tiles(), true);
        splices.extend(splice);
        for list in [LISTS[2], LISTS[3]] {
            // The editor saves hand-placed tiles cell by cell.
            let meaning = |decals: &[Value]| {
                let words = |it: &Value| {
                    let art = ["tilesetUid", "x", "y"].map(|key| &it["__tile"][key]);
                    json!([it["px"], it["t"], it["src"], it["defUid"], art]).to_string()
                };
                let mut all = Vec::from_iter(decals.iter().map(|it| (self.cell_of(it), words(it))));
                all.sort_by_key(|&(cell, _)| cell);
                all
            };
            let wanted = self.decals(list);
            let items = instance.items(list).into_iter();
            let items = items.map(|node| (node.text, node.read::<Value>().unwrap_or_default()));
            let (theirs, ours): (Vec<_>, Vec<_>) =
                items.partition(|(_, it)| self.added.their_entities.contains(&it["defUid"]));
            let (old, new) =
                (meaning(&Vec::from_iter(ours.into_iter().map(|it| it.1))), meaning(&wanted));
            if old != new {
                let (old, new) = (BTreeSet::from_iter(old), BTreeSet::from_iter(new));
                cells.extend(old.symmetric_difference(&new).map(|&(cell, _)| cell));
                let kept = theirs.into_iter().map(|(text, _)| text.to_owned());
                splices
                    .push(instance.set_list(list, wanted.iter().map(Value::to_string).chain(kept)));
            }
        }
        BTreeSet::from_iter(cells).into_iter().collect()
    }
}
