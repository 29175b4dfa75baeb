//! A scene's tile layers, with all that they take from the nodes above them.

use std::rc::Rc;

use tilewright_art::Rgba;

use super::{
    cells::{Cell, Stored},
    plane::Plane,
    project::{File, Project},
    tile_set::TileSet,
    tree::{self, Look, MAX_NESTING, Node, SharedTileSet},
};
use crate::{
    Error, ErrorKind,
    editors::added::Kind,
    error::{Part, quote},
};

const MAX_LAYERS: usize = 4_096;

const CONVERT: &str = "select it in Godot 4.3 or later, and in the TileMap panel's tool menu choose \
                       \"Extract TileMap layers as individual TileMapLayer nodes\"";

pub(super) struct Scene {
    /// In the order in which the tree is drawn.
    pub(super) layers: Vec<Layer>,
    /// What is left out, and why.
    pub(super) notes: Vec<String>,
}

/// A `TileMapLayer`.
pub(super) struct Layer {
    /// The names of the nodes from the root down to it.
    pub(super) path: Vec<Rc<str>>,
    /// How many nodes of the path lie above the last hidden one, if any is hidden.
    pub(super) hidden_at: Option<usize>,
    /// With what it inherits applied.
    pub(super) look: Look,
    tile_set: Option<SharedTileSet>,
    pub(super) stored: Option<Rc<Stored>>,
    /// Whether it has the script of TileMapDual, an add-on whose layers hold only fill tiles.
    pub(super) is_tiled_by_script: bool,
    /// Whether the role in its look is not inherited.
    pub(super) has_own_role: bool,
    pub(super) plane: Option<Rc<Plane>>,
}

impl Scene {
    pub(super) fn read(project: &mut Project<'_>, text: &str, name: &str) -> Result<Self, Error> {
        let file = File::parse(name, text)?;
        if file.sections[0].kind != "gd_scene" {
            return Err(Error::unsupported(
                "this is a resource, not a scene",
                "give the scene that uses it",
            ));
        }
        let nodes = tree::expand(project, &file)?;
        let mut children = vec![Vec::new(); nodes.len()];
        for (at, node) in nodes.iter().enumerate() {
            node.parent.into_iter().for_each(|parent| children[parent].push(at));
        }
        let mut walk =
            Walk { nodes: &nodes, children, path: Vec::new(), layers: Vec::new(), old: Vec::new() };
        if !nodes.is_empty() {
            walk.visit(0, &Look::default(), None)?;
        }
        if walk.layers.len() + walk.old.len() > MAX_LAYERS {
            return Err(Error::too_large(format_args!(
                "the scene has over {MAX_LAYERS} tile layers"
            )));
        }
        let old = |name| format!("{name} is a TileMap node, which TileMapLayer has replaced");
        match walk.old.first() {
            Some(first) if walk.layers.is_empty() => Err(Error::unsupported(old(first), CONVERT)),
            _ => Ok(Self {
                notes: walk
                    .old
                    .iter()
                    .map(|it| format!("{}, so it is left out; {CONVERT}", old(it)))
                    .collect(),
                layers: walk.layers,
            }),
        }
    }

    /// Keeps the layers that are called `name`, or lie below a node that is.
    pub(super) fn keep_only(&mut self, name: &str) -> Result<(), Error> {
        if self.layers.iter().all(|layer| layer.depth_of(name).is_none()) {
            let names: Vec<String> = self.layers.iter().map(|it| self.short_name(it)).collect();
            let cause = format_args!("no tile layer is called {}", quote(name));
            return Err(Error::choice(cause, Part::Layer, names.iter().map(String::as_str)));
        }
        self.layers.retain(|layer| layer.depth_of(name).is_some());
        Ok(())
    }

    /// As much of the end of a layer's path as tells it from the others.
    pub(super) fn short_name(&self, layer: &Layer) -> String {
        let shared = |other: &Layer| {
            layer.path.iter().rev().zip(other.path.iter().rev()).take_while(|(a, b)| a == b).count()
        };
        let others = self.layers.iter().filter(|other| !std::ptr::eq(*other, layer));
        let length = others.map(shared).max().unwrap_or(0) + 1;
        layer.path[layer.path.len().saturating_sub(length)..].join("/")
    }
}

impl Layer {
    pub(super) fn cells(&self) -> Vec<Cell> {
        self.stored.as_ref().map(|stored| stored.cells()).unwrap_or_default()
    }

    /// Whether an update has added it, for what another layer cannot show.
    pub(super) fn is_added(&self) -> bool {
        self.look.role.as_deref().and_then(Kind::of_role).is_some()
    }

    /// `None` if it has none. Fails if that cannot be read.
    pub(super) fn tile_set(&self) -> Result<Option<&TileSet>, Error> {
        let set = self.tile_set.as_deref().map(Result::as_ref).transpose();
        set.map_err(|error| self.locate(error.clone()))
    }

    pub(super) fn square_tile_set(&self) -> Result<Option<&TileSet>, Error> {
        let set = self.tile_set()?;
        set.map_or(Ok(()), TileSet::expect_squares).map(|()| set).map_err(|it| self.locate(it))
    }

    /// How far down the path `name` applies, as a name or as the end of a `parent/child` path.
    fn depth_of(&self, name: &str) -> Option<usize> {
        let parts = || name.rsplit('/');
        let ends_at = |&depth: &usize| {
            let above = self.path[..=depth].iter().rev().take(parts().count());
            above.map(|it| &**it).eq(parts())
        };
        (0..self.path.len()).find(ends_at)
    }

    /// A layer that was asked for by name shows, unless something below that name is hidden.
    pub(super) fn is_shown(&self, chosen: Option<&str>) -> bool {
        self.hidden_at <= chosen.and_then(|name| self.depth_of(name))
    }

    pub(super) fn locate(&self, error: Error) -> Error {
        error.within(format_args!("layer {}", quote(&self.path[self.path.len() - 1])))
    }
}

/// Goes down the tree, and gathers the layers.
struct Walk<'n> {
    nodes: &'n [Node],
    children: Vec<Vec<usize>>,
    path: Vec<Rc<str>>,
    layers: Vec<Layer>,
    /// The names of `TileMap` nodes.
    old: Vec<String>,
}

impl Walk<'_> {
    fn visit(&mut self, at: usize, above: &Look, hidden_at: Option<usize>) -> Result<(), Error> {
        let (node, depth) = (&self.nodes[at], self.path.len());
        if depth == MAX_NESTING {
            let cause = format!("nodes are nested more than {MAX_NESTING} deep");
            return Err(Error::new(ErrorKind::TooLarge, cause, "flatten the scene"));
        }
        // These are not drawn, and what lies below them starts afresh.
        let fresh = Look { role: above.role.clone(), ..Look::default() };
        let above = if matches!(&*node.class, "Node" | "CanvasLayer") { &fresh } else { above };
        let own = &node.look;
        let look = Look {
            position: [0, 1].map(|it| above.position[it] + above.scale[it] * own.position[it]),
            scale: [0, 1].map(|it| above.scale[it] * own.scale[it]),
            is_turned: above.is_turned || own.is_turned,
            tint: tinted(above.tint, own.tint),
            z_index: own.z_index.saturating_add(if node.has_absolute_z {
                0
            } else {
                above.z_index
            }),
            is_y_sorted: own.is_y_sorted,
            role: own.role.clone().or(above.role.clone()),
        };
        let hidden_at = if node.is_hidden { Some(depth) } else { hidden_at };

        self.path.push(Rc::clone(&node.name));
        let children = std::mem::take(&mut self.children[at]).into_iter();
        let (behind, before): (Vec<_>, Vec<_>) =
            children.partition(|&it| self.nodes[it].is_behind_parent);
        behind.into_iter().try_for_each(|child| self.visit(child, &look, hidden_at))?;
        if &*node.class == "TileMap" {
            self.old.push(quote(&node.name));
        } else if &*node.class == "TileMapLayer" || node.stored.is_some() {
            let lost = || node.fault.clone().map(|fault| Rc::new(Err(fault)));
            self.layers.push(Layer {
                path: self.path.clone(),
                hidden_at: if node.is_disabled { Some(depth) } else { hidden_at },
                look: Look {
                    tint: tinted(look.tint, node.own_tint.unwrap_or([255; 4])),
                    ..look.clone()
                },
                tile_set: node.tile_set.clone().or_else(lost),
                stored: node.stored.clone(),
                is_tiled_by_script: node.is_tiled_by_script,
                has_own_role: own.role.is_some(),
                plane: node.plane.clone(),
            });
        }
        before.into_iter().try_for_each(|child| self.visit(child, &look, hidden_at))?;
        self.path.pop();
        Ok(())
    }
}

pub(super) fn tinted(colour: Rgba, tint: Rgba) -> Rgba {
    std::array::from_fn(|at| ((u16::from(colour[at]) * u16::from(tint[at]) + 127) / 255) as u8)
}
