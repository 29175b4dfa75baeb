//! Parts of textures, gathered to be drawn in order in as few calls as can be.

use std::sync::Arc;

use eframe::egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, TextureId, pos2};
use tilewright::Flip;

use crate::ui::textures::WHOLE;

#[derive(Default)]
pub(super) struct Meshes {
    done: Vec<Arc<Mesh>>,
    open: Mesh,
}

impl Meshes {
    pub(super) fn add(
        &mut self,
        (texture, uv): (TextureId, Rect),
        rect: Rect,
        flip: Flip,
        tint: Color32,
    ) {
        if self.open.texture_id != texture {
            self.close();
            self.open.texture_id = texture;
        }
        let first = self.open.vertices.len();
        self.open.add_rect_with_uv(rect, uv, tint);
        for vertex in self.open.vertices[first..].iter_mut().filter(|_| flip != Flip::NONE) {
            // Each corner shows the one that the flip brought there.
            let is_far =
                [(vertex.pos.x == rect.max.x) != flip.x, (vertex.pos.y == rect.max.y) != flip.y];
            let along = |axis: usize| {
                if is_far[axis ^ usize::from(flip.diagonal)] { uv.max[axis] } else { uv.min[axis] }
            };
            vertex.uv = pos2(along(0), along(1));
        }
    }

    fn close(&mut self) {
        if !self.open.is_empty() {
            self.done.push(Arc::new(std::mem::take(&mut self.open)));
        }
    }

    pub(super) fn paint(&mut self, painter: &Painter) {
        self.close();
        painter.extend(self.done.iter().cloned().map(Shape::Mesh));
    }
}

/// Stretches a whole texture over four corners, which go clockwise from its top left.
pub(super) fn paint_quad(painter: &Painter, texture: TextureId, corners: [Pos2; 4]) {
    let mut mesh = Mesh::with_texture(texture);
    mesh.add_rect_with_uv(Rect::ZERO, WHOLE, Color32::WHITE);
    for (vertex, corner) in mesh.vertices.iter_mut().zip([0, 1, 3, 2]) {
        vertex.pos = corners[corner];
    }
    painter.add(mesh);
}
