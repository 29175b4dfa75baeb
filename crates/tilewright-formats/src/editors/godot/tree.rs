//! A scene's nodes, with all that they take from other files.
//!
//! A node may be an instance of another scene, and a scene whose root is one inherits from it. The
//! file then holds only what differs, so a layer's section may have cells and no type. Instances are
//! expanded here, with each section applied on top, as the engine does.

use std::{collections::HashMap, rc::Rc};

use tilewright_art::Rgba;

use super::{
    ROLE,
    cells::Stored,
    plane::{PLANE, Plane},
    project::{File, Project, Reference, Target},
    resource::{Section, Value},
    tile_set::TileSet,
};
use crate::{Error, ErrorKind, cells::numbers::SAVE_AGAIN, error::quote};

/// With every instance expanded.
const MAX_NODES: usize = 1 << 20;
pub(super) const MAX_NESTING: usize = 128;

/// A tile set's fault matters only if a layer that uses it is wanted.
pub(super) type SharedTileSet = Rc<Result<TileSet, Error>>;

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
pub(super) struct Node {
    pub(super) name: Rc<str>,
    /// An earlier node.
    pub(super) parent: Option<usize>,
    pub(super) class: Rc<str>,
    pub(super) look: Look,
    pub(super) own_tint: Option<Rgba>,
    pub(super) is_hidden: bool,
    pub(super) is_disabled: bool,
    pub(super) has_absolute_z: bool,
    pub(super) is_behind_parent: bool,
    pub(super) plane: Option<Rc<Plane>>,
    pub(super) is_tiled_by_script: bool,
    pub(super) tile_set: Option<SharedTileSet>,
    pub(super) stored: Option<Rc<Stored>>,
    /// Why the scene that it comes from could not be read.
    pub(super) fault: Option<Error>,
}

/// The root first, and each node after its parent.
pub(super) fn expand(project: &mut Project<'_>, file: &File<'_>) -> Result<Vec<Node>, Error> {
    Expander::default().nodes(project, file)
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
