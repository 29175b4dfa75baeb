//! A scene's tile layers, with all that they take from other nodes and other files.
//!
//! A node may be an instance of another scene, and a scene whose root is one inherits from it. The
//! file then holds only what differs, so a layer's section may have cells and no type. Instances are
//! expanded here, with each section applied on top, as the engine does.

use std::{collections::HashMap, rc::Rc};

use tilewright_art::Rgba;

use super::{
    ROLE,
    cells::{Cell, Stored},
    plane::{PLANE, Plane},
    project::{File, Project, Reference, Target},
    resource::{Section, Value},
    tile_set::TileSet,
};
use crate::{
    Error, ErrorKind,
    cells::numbers::SAVE_AGAIN,
    editors::added::Kind,
    error::{Part, quote},
};

/// With every instance expanded.
const MAX_NODES: usize = 1 << 20;
const MAX_LAYERS: usize = 4_096;
const MAX_NESTING: usize = 128;

const CONVERT: &str = "select it in Godot 4.3 or later, and in the TileMap panel's tool menu choose \
                       \"Extract TileMap layers as individual TileMapLayer nodes\"";

/// A tile set's fault matters only if a layer that uses it is wanted.
type SharedTileSet = Rc<Result<TileSet, Error>>;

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

/// What a node passes on to those below it.
#[derive(Clone)]
pub(super) struct Look {
    pub(super) position: [f64; 2],
    pub(super) scale: [f64; 2],
    pub(super) is_turned: bool,
    pub(super) tint: Rgba,
    pub(super) z_index: i32,
    pub(super) is_y_sorted: bool,
    /// Its metadata of our name.
    pub(super) role: Option<Rc<str>>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            position: [0.0; 2],
            scale: [1.0; 2],
            is_turned: false,
            tint: [255; 4],
            z_index: 0,
            is_y_sorted: false,
            role: None,
        }
    }
}

#[derive(Clone, Default)]
struct Node {
    name: Rc<str>,
    /// An earlier node.
    parent: Option<usize>,
    class: Rc<str>,
    look: Look,
    own_tint: Option<Rgba>,
    is_hidden: bool,
    is_disabled: bool,
    has_absolute_z: bool,
    is_behind_parent: bool,
    plane: Option<Rc<Plane>>,
    is_tiled_by_script: bool,
    tile_set: Option<SharedTileSet>,
    stored: Option<Rc<Stored>>,
    /// Why the scene that it comes from could not be read.
    fault: Option<Error>,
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
        let nodes = Expander::default().nodes(project, &file)?;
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

/// Reads each scene and tile set once, however often it is used.
#[derive(Default)]
struct Expander {
    scenes: HashMap<Reference, Rc<Result<Vec<Node>, Error>>>,
    /// By file and spelling.
    tile_sets: HashMap<(Rc<str>, String), Option<SharedTileSet>>,
    nodes_made: usize,
}

impl Expander {
    /// The root first, and each node after its parent.
    fn nodes(&mut self, project: &mut Project<'_>, file: &File<'_>) -> Result<Vec<Node>, Error> {
        let mut tree = Tree::default();
        for section in file.sections.iter().filter(|section| section.kind == "node") {
            let text = |key| section.attribute(key).map(Value::text).transpose();
            let name: Rc<str> = text("name")?.unwrap_or_default().into();
            let parent = match text("parent")? {
                Some(path) if !tree.nodes.is_empty() => Some(tree.find(&path)),
                None if tree.nodes.is_empty() => None,
                _ => {
                    let cause =
                        format!("the node {} is not below the scene's one root", quote(&name));
                    return Err(Error::malformed(cause, SAVE_AGAIN));
                }
            };
            let before = tree.nodes.len();
            let at = match (section.attribute("instance"), text("type")?) {
                (Some(scene), _) => tree.graft(parent, name, &*self.scene(project, file, scene)?),
                (None, Some(class)) => {
                    tree.add(Node { name, parent, class: class.into(), ..Node::default() })
                }
                (None, None) => tree.child(parent, &name),
            };
            self.nodes_made += tree.nodes.len() - before;
            if self.nodes_made.max(tree.nodes.len()) > MAX_NODES {
                return Err(Error::too_large("with its instances, the scene has over 2^20 nodes"));
            }
            self.apply(project, file, section, &mut tree.nodes[at])?;
        }
        Ok(tree.nodes)
    }

    fn scene(
        &mut self,
        project: &mut Project<'_>,
        file: &File<'_>,
        value: Value<'_>,
    ) -> Result<Rc<Result<Vec<Node>, Error>>, Error> {
        let Some(Target::Outside(reference)) = file.target(value)? else {
            return Ok(Rc::new(Ok(Vec::new())));
        };
        if let Some(known) = self.scenes.get(&reference) {
            return Ok(Rc::clone(known));
        }
        // It stands until the scene has been read, and so is met only by one that holds itself.
        let endless = Error::malformed("the scene holds an instance of itself", SAVE_AGAIN);
        self.scenes.insert(reference.clone(), Rc::new(Err(endless.in_file(&file.path))));
        let nodes = match project.open(&reference, |project, file| self.nodes(project, file)) {
            Err(error) if error.kind() == ErrorKind::TooLarge => return Err(error),
            nodes => Rc::new(nodes),
        };
        self.scenes.insert(reference, Rc::clone(&nodes));
        Ok(nodes)
    }

    fn apply(
        &mut self,
        project: &mut Project<'_>,
        file: &File<'_>,
        section: &Section<'_>,
        node: &mut Node,
    ) -> Result<(), Error> {
        for entry in &section.properties {
            let (value, look) = (entry.value, &mut node.look);
            // Other classes, and scripts, use some of these keys for values of other types.
            let is = |wanted: bool| value.raw().parse() == Ok(wanted);
            let vector = || value.arguments("Vector2").and_then(|_| value.numbers("Vector2").ok());
            let colour = || value.arguments("Color").and_then(|_| value.colour().ok());
            match &*entry.key {
                "tile_map_data" => node.stored = Some(Rc::new(Stored::read(&file.path, value)?)),
                "tile_set" => node.tile_set = self.tile_set(project, file, value),
                "script" => {
                    let is_dual = |path: &str| {
                        path.to_lowercase().replace('_', "").ends_with("tilemapdual.gd")
                    };
                    node.is_tiled_by_script = matches!(file.target(value), Ok(Some(Target::Outside(it))) if is_dual(&it.path));
                }
                "visible" => node.is_hidden = is(false),
                "enabled" => node.is_disabled = is(false),
                "show_behind_parent" => node.is_behind_parent = is(true),
                PLANE => node.plane = Plane::read(value).map(Rc::new),
                "z_as_relative" => node.has_absolute_z = is(false),
                "y_sort_enabled" => look.is_y_sorted = is(true),
                "z_index" => look.z_index = value.raw().parse().unwrap_or(0),
                "position" => look.position = vector().unwrap_or([0.0; 2]),
                "scale" => look.scale = vector().unwrap_or([1.0; 2]),
                "rotation" => look.is_turned = value.raw().parse().is_ok_and(|it: f64| it != 0.0),
                "modulate" => look.tint = colour().unwrap_or([255; 4]),
                "self_modulate" => node.own_tint = colour(),
                key if key.strip_prefix("metadata/") == Some(ROLE) => {
                    look.role = Some(value.text().unwrap_or(value.raw().into()).into());
                }
                key if key.starts_with("layer_") && key.ends_with("/tile_data") => {
                    node.class = "TileMap".into();
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn tile_set(
        &mut self,
        project: &mut Project<'_>,
        file: &File<'_>,
        value: Value<'_>,
    ) -> Option<SharedTileSet> {
        let read = || {
            let set = project.follow(file, value, TileSet::read);
            set.map_err(|error| error.in_file(&file.path)).transpose().map(Rc::new)
        };
        let key = (Rc::clone(&file.path), value.raw().to_owned());
        self.tile_sets.entry(key).or_insert_with(read).clone()
    }
}

#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    by_name: HashMap<(Option<usize>, Rc<str>), usize>,
}

impl Tree {
    fn add(&mut self, node: Node) -> usize {
        self.by_name.insert((node.parent, Rc::clone(&node.name)), self.nodes.len());
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    /// Adds an instance of a scene, and gives its root.
    fn graft(
        &mut self,
        parent: Option<usize>,
        name: Rc<str>,
        scene: &Result<Vec<Node>, Error>,
    ) -> usize {
        let nodes = scene.as_deref().unwrap_or_default();
        let root = nodes.first().cloned();
        let root = root
            .unwrap_or_else(|| Node { fault: scene.as_ref().err().cloned(), ..Node::default() });
        let root = self.add(Node { name, parent, ..root });
        for node in nodes.iter().skip(1) {
            self.add(Node { parent: node.parent.map(|it| it + root), ..node.clone() });
        }
        root
    }

    /// A node that is not there belongs to a scene that could not be read, and is made up.
    fn child(&mut self, parent: Option<usize>, name: &str) -> usize {
        self.by_name.get(&(parent, name.into())).copied().unwrap_or_else(|| {
            let fault = parent.and_then(|parent| self.nodes[parent].fault.clone());
            self.add(Node { name: name.into(), parent, fault, ..Node::default() })
        })
    }

    /// The node at a path from the root.
    fn find(&mut self, path: &str) -> usize {
        let names = path.split('/').filter(|&name| name != ".").take(MAX_NESTING);
        names.fold(0, |parent, name| self.child(Some(parent), name))
    }
}
