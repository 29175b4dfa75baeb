//! The nodes that together show one grid of materials.

use std::collections::{BTreeSet, HashMap, HashSet};

use tilewright::{Edges, Rect};

use super::draft::{Draft, path_of};
use crate::{
    Error,
    editors::{
        OurArt,
        added::Kind,
        godot::{
            DECALS, IGNORE,
            plane::Plane,
            scene::{Layer, Scene},
            spelling::node_name,
            tile_set::TileSet,
        },
        our_art::Painted,
        updating::Updating,
    },
    marks::mend::Cell,
};

pub(super) struct Stack<'s> {
    /// The layer that is painted, or an export's planes, which all are.
    pub(super) layers: Vec<&'s Layer>,
    /// What the first of an export's planes says of them.
    pub(super) plane: Option<&'s Plane>,
    pub(super) set: &'s TileSet,
    /// The nodes that are ours to fill, lowest first.
    pub(super) added: Vec<Node<'s>>,
    cells: Vec<(Cell, u8)>,
}

pub(super) struct Node<'s> {
    pub(super) kind: Kind,
    pub(super) is_beneath: bool,
    pub(super) name: String,
    /// `None` if it holds props.
    pub(super) layer: Option<&'s Layer>,
    /// `None` if it comes as it is from another scene.
    pub(super) section: Option<usize>,
}

impl Layer {
    /// From the root of its scene, as a node names its parent.
    pub(super) fn node_path(&self) -> String {
        node_path(&self.path)
    }

    pub(super) fn parent_path(&self) -> String {
        node_path(&self.path[..self.path.len() - 1])
    }
}

fn node_path(names: &[std::rc::Rc<str>]) -> String {
    if names.len() < 2 { ".".into() } else { names[1..].join("/") }
}

/// The terrains that are painted in some stacks.
pub(super) fn terrains_of<'a, 's: 'a>(
    stacks: impl IntoIterator<Item = &'a Stack<'s>>,
) -> BTreeSet<String> {
    let names = stacks.into_iter().flat_map(|stack| {
        let cells = stack.layers.iter().flat_map(|layer| layer.cells());
        let used = HashSet::<_>::from_iter(cells.map(|cell| cell.tile));
        used.into_iter().filter_map(|tile| stack.set.name_of(tile))
    });
    names.map(String::from).collect()
}

impl<'s> Stack<'s> {
    /// Those that are chosen, and whose cells are this file's to change. No cells are read yet.
    pub(super) fn all(
        scene: &'s Scene,
        draft: &Draft<'_>,
        updating: &Updating<'_>,
    ) -> Result<Vec<Self>, Error> {
        let mut stacks: Vec<Self> = Vec::new();
        for layer in &scene.layers {
            let (role, plane) = (layer.look.role.as_deref(), layer.plane.as_deref());
            // An export has its planes ignored if they connect, and that is for plain updates.
            let is_ignored = role == Some(IGNORE) && (plane.is_none() || !layer.has_own_role);
            let is_here = layer.stored.as_ref().is_none_or(|it| *it.file == *draft.path())
                && draft.node(&layer.node_path()).is_some();
            let is_chosen = updating.is_chosen(&layer.path.join("/"))
                || plane.is_some_and(|plane| updating.is_chosen(&plane.layer));
            if is_ignored || role == Some(DECALS) || layer.is_added() || layer.is_tiled_by_script {
                continue;
            }
            let is_sibling = |it: &&mut Self| {
                it.plane.zip(plane).is_some_and(|(a, b)| a.layer == b.layer)
                    && it.layers[0].parent_path() == layer.parent_path()
            };
            if let Some(stack) = stacks.iter_mut().find(is_sibling) {
                stack.layers.push(layer);
            } else if is_here
                && is_chosen
                && let Some(set) = layer.tile_set()?
            {
                let (layers, added, cells) = (vec![layer], Vec::new(), Vec::new());
                stacks.push(Self { layers, plane, set, added, cells });
            }
        }
        stacks.iter_mut().for_each(|stack| stack.find_added(scene, draft));
        Ok(stacks)
    }

    /// The path of the node that ours are children of.
    pub(super) fn parent(&self) -> String {
        if self.plane.is_some() { self.layers[0].parent_path() } else { self.layers[0].node_path() }
    }

    fn find_added(&mut self, scene: &'s Scene, draft: &Draft<'_>) {
        let parent = self.parent();
        let kind_of = |name: &str, role: Option<&str>| match self.plane {
            None => Kind::of_role(role?).map(|(kind, is_beneath, _)| (kind, is_beneath)),
            Some(plane) => {
                let rest =
                    name.strip_prefix(&node_name(&plane.layer)).filter(|_| role == Some(DECALS))?;
                let kinds = [(" decals", Kind::Decals), (" props", Kind::Props)];
                kinds.into_iter().find(|it| rest.starts_with(it.0)).map(|it| (it.1, true))
            }
        };
        let children =
            scene.layers.iter().filter(|it| it.path.len() > 1 && it.parent_path() == parent);
        let layers = children.filter_map(|layer| {
            let name = layer.path[layer.path.len() - 1].to_string();
            let (kind, is_beneath) = match self.layers.iter().any(|it| std::ptr::eq(*it, layer)) {
                true if self.is_dual(layer) => (Kind::Vertices, true),
                true => (Kind::Tiles, true),
                false => {
                    kind_of(&name, layer.look.role.as_deref()).filter(|it| it.0 != Kind::Props)?
                }
            };
            let section = draft.node(&layer.node_path());
            Some(Node { kind, is_beneath, name, layer: Some(layer), section })
        });
        let sections = draft.file.sections.iter().enumerate().filter(|it| it.1.kind == "node");
        let props = sections.filter_map(|(at, section)| {
            let name = section.attribute("name")?.text().ok()?.into_owned();
            let role = section.property("metadata/tilewright")?.text().ok()?;
            let (kind, is_beneath) = kind_of(&name, Some(&role))?;
            (kind == Kind::Props && path_of(section) == super::draft::child(&parent, &name))
                .then_some(Node { kind, is_beneath, name, layer: None, section: Some(at) })
        });
        let mut added = Vec::from_iter(layers.chain(props));
        added.sort_by_key(|node| node.section);
        self.added = added;
    }

    /// Whether one of an export's planes is of a dual grid.
    fn is_dual(&self, layer: &Layer) -> bool {
        layer
            .plane
            .as_ref()
            .is_some_and(|it| it.materials.iter().any(|name| self.set.is_of_corners(name)))
    }

    /// Reads its cells, and says whether there is anything to draw or to clear.
    pub(super) fn paint(&mut self, art: &OurArt<'_>) -> bool {
        let is_ignored = |layer: &&Layer| layer.look.role.as_deref() == Some(IGNORE);
        if self.layers.iter().any(is_ignored) && !art.is_beyond_marks() {
            return false;
        }
        let (set, mut known) = (self.set, HashMap::new());
        for cell in self.layers.iter().flat_map(|layer| layer.cells()) {
            let material = *known.entry(cell.tile).or_insert_with(|| {
                let is_filled =
                    self.plane.is_none() || set.holds_south_east(cell.tile) != Some(false);
                if is_filled { material_of(set, cell.tile, art) } else { 0 }
            });
            self.cells
                .extend((material != 0).then_some(((cell.x.into(), cell.y.into()), material)));
        }
        !self.cells.is_empty() || self.plane.is_none() && !self.added.is_empty()
    }

    /// What an export's map must cover: all that it did, as far as that shows, and all that is painted.
    pub(super) fn extent(&self) -> Vec<Rect> {
        let decals =
            self.added.iter().filter(|it| it.kind == Kind::Decals).filter_map(|it| it.layer);
        let decals = decals.flat_map(Layer::cells).map(|it| (it.x.into(), it.y.into()));
        let cells = self.cells.iter().map(|it| it.0).chain(decals);
        let stated = self.plane.map(|plane| plane.bounds.unwrap_or(Rect::new(0, 0, 1, 1)));
        cells.map(|(x, y)| Rect::new(x, y, 1, 1)).chain(stated).collect()
    }

    /// `edges` are those that were asked for, in place of any that an export gave it.
    pub(super) fn painted(&self, edges: Option<Edges>) -> Painted {
        let own = self.layers[0].path.last().map(|name| name.to_string());
        Painted {
            name: self.plane.map(|plane| plane.layer.clone()).or(own).unwrap_or_default(),
            lattice: self.set.lattice,
            cells: self.cells.clone(),
            beyond: Vec::new(),
            edges: edges.or(self.plane.and_then(|plane| plane.edges)),
            is_planes: self.plane.is_some(),
        }
    }
}

/// 0 unless the art draws it.
pub(super) fn material_of(set: &TileSet, tile: crate::marks::TileId, art: &OurArt<'_>) -> u8 {
    art.claim_of(&Vec::from_iter(set.name_of(tile).map(String::from)), set.is_made(tile))
}
