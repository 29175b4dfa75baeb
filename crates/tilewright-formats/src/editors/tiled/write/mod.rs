//! An export for Tiled. What goes into the files is settled here, and spelt by `xml` or `json`.

pub(super) mod json;
mod objects;
mod terrain;
pub(super) mod xml;

use objects::Object;

use crate::{
    Error,
    export::{
        output::Row,
        scene::{Plane, Scene, SceneLayer},
    },
};

/// A map's layers with their ids, lowest first.
struct LayerTree<'s> {
    size: (u32, u32),
    nodes: Vec<Node<'s>>,
    next_layer_id: usize,
    next_object_id: usize,
}

struct Node<'s> {
    id: usize,
    name: String,
    content: Content<'s>,
}

enum Content<'s> {
    Tiles(&'s SceneLayer<'s>, &'s Plane),
    /// The planes of one layer, kept together so that they are read back as one.
    Planes(Vec<Node<'s>>),
    Outlines(Vec<Object>),
}

impl<'s> LayerTree<'s> {
    fn of(scene: &'s Scene<'_, '_>) -> Result<Self, Error> {
        let (mut nodes, mut next_layer_id, mut next_object_id) = (Vec::new(), 1, 1);
        for layer in &scene.layers {
            let id = next_layer_id;
            let content = match &layer.planes[..] {
                [only] if !only.is_dual => Content::Tiles(layer, only),
                planes => {
                    next_layer_id += planes.len();
                    let node = |(plane, id): (&'s Plane, usize)| Node {
                        id,
                        name: plane.name.clone(),
                        content: Content::Tiles(layer, plane),
                    };
                    Content::Planes(planes.iter().zip(id + 1..).map(node).collect())
                }
            };
            nodes.push(Node { id, name: layer.name.into(), content });
            next_layer_id += 1;
        }
        for layer in &scene.layers {
            let objects = Object::of_outlines(&scene.collision_outlines(layer)?, next_object_id);
            if !objects.is_empty() {
                next_object_id += objects.len();
                let name = format!("{} collision", layer.name);
                nodes.push(Node { id: next_layer_id, name, content: Content::Outlines(objects) });
                next_layer_id += 1;
            }
        }
        let size = scene.size_with(scene.has_dual_grid());
        Ok(Self { size, nodes, next_layer_id, next_object_id })
    }
}

fn gid_rows(
    scene: &Scene<'_, '_>,
    layer: &SceneLayer<'_>,
    plane: &Plane,
) -> impl Iterator<Item = Row> {
    let rows = scene.rows(layer, plane, scene.size_with(scene.has_dual_grid()));
    rows.map(|row| Row::default().numbers(row.iter().map(|cell| cell.map_or(0, |it| it.slot + 1))))
}
