//! Draws the cells that show, at a cost that depends on the window and not on the map.

use std::{collections::BTreeSet, sync::Arc};

use eframe::egui::{self, Color32, ColorImage, Mesh, Painter, TextureHandle, TextureOptions};
use tilewright::{Composition, Material, Moment, Rect, Subject};

use crate::{
    studio::{Studio, View},
    ui::textures::{Cached, Gallery, WHOLE},
};

/// With more cells than this in view, each is drawn as one colour.
pub(super) const MOST_TILED: u64 = 50_000;

/// What both ways of drawing depend on: the revision, and the layers that are hidden.
type Source = (u64, BTreeSet<String>);

#[derive(Default)]
pub(super) struct Tiles {
    near: Cached<(Source, View, Vec<usize>), Quads>,
    far: Cached<(Source, Rect, u32), TextureHandle>,
}

struct Quads {
    meshes: Vec<Arc<Mesh>>,
    /// Whether each material is among them.
    shows: [bool; 256],
}

impl Tiles {
    pub(super) fn paint(
        &mut self,
        painter: &Painter,
        studio: &Studio,
        gallery: &Gallery,
        view: &View,
        area: Rect,
    ) {
        let (context, bounds) = (painter.ctx(), studio.contents().bounds());
        let source = (studio.document.revision(), studio.hidden.clone());
        // Dual-grid tiles hang over the map's border.
        let painter = painter.with_clip_rect(view.rect(area));
        if area.area() > MOST_TILED {
            let longest = context.input(|input| input.max_texture_side).min(2048) as u32 - 1;
            let step = (view.cell_size().min_elem().recip().ceil() as u32)
                .max(area.width.max(area.height).div_ceil(longest));
            let lattice = lattice(area, step);
            let texture = self.far.get((source, lattice, step), || {
                context.load_texture(
                    "overview",
                    overview(studio, gallery, bounds, lattice, step),
                    TextureOptions::NEAREST,
                )
            });
            let covered = Rect::new(
                lattice.x * step as i32,
                lattice.y * step as i32,
                lattice.width * step,
                lattice.height * step,
            );
            painter.image(texture.id(), view.rect(covered), WHOLE, Color32::WHITE);
            return;
        }

        let materials = studio.contents().materials();
        let millis =
            if studio.is_playing { context.input(|input| input.time * 1000.0) as u64 } else { 0 };
        let frames: Vec<usize> =
            materials.iter().map(|(_, material)| material.frame_at(millis)).collect();
        let quads =
            self.near.get((source, *view, frames), || quads(studio, gallery, view, area, millis));
        painter.extend(quads.meshes.iter().cloned().map(egui::Shape::Mesh));

        let moving =
            materials.iter().filter(|&(id, _)| studio.is_playing && quads.shows[usize::from(id)]);
        if let Some(wait) =
            moving.filter_map(|(_, material)| until_next_frame(material, millis)).min()
        {
            // egui wakes a frame early, and would then spin until the time had come.
            context.request_repaint_after_secs(
                wait as f32 / 1000.0 + context.input(|input| input.predicted_dt),
            );
        }
    }
}

fn until_next_frame(material: &Material, millis: u64) -> Option<u64> {
    let lengths = || material.frames.iter().map(|&length| u64::from(length));
    let into_loop = millis.checked_rem(lengths().sum()).filter(|_| material.frame_count() > 1)?;
    Some(lengths().take(material.frame_at(millis) + 1).sum::<u64>() - into_loop)
}

fn quads(studio: &Studio, gallery: &Gallery, view: &View, area: Rect, millis: u64) -> Quads {
    let mut painter = tilewright::Painter::new().skip_hidden(gallery.opaque.iter().copied());
    let (mut meshes, mut shows) = (Vec::<Mesh>::new(), [false; 256]);
    let tile = studio.contents().art().tile_size();
    let (corner, pixel) = (view.corner((area.x, area.y)), view.cell_size() / gallery.atlas.tile);
    let first = (i64::from(area.x) * i64::from(tile.0), i64::from(area.y) * i64::from(tile.1));
    let layers = Composition::new(studio.shown_layers().map(|layer| &layer.map), tile);
    layers.at(Moment::Millis(millis)).draw(&mut painter, area, |placed| {
        let Subject::Tile(look) = placed.subject else { return };
        let Some((texture, uv)) = gallery.atlas.find(look, placed.frame) else { return };
        shows[usize::from(look.material)] = true;
        if meshes.last().is_none_or(|mesh| mesh.texture_id != texture) {
            meshes.push(Mesh::with_texture(texture));
        }
        let (x, y) = placed.position;
        let offset = egui::vec2((x - first.0) as f32, (y - first.1) as f32);
        // Both ends are worked out alike, so that neighbours meet with no crack.
        let rect = egui::Rect::from_min_max(
            corner + offset * pixel,
            corner + (offset + gallery.atlas.tile) * pixel,
        );
        let tint = Color32::from_white_alpha(placed.opacity);
        meshes.last_mut().into_iter().for_each(|mesh| mesh.add_rect_with_uv(rect, uv, tint));
    });
    Quads { meshes: meshes.into_iter().map(Arc::new).collect(), shows }
}

/// The blocks of `step` cells that cover `area`. They are fixed to the map, so a pan does not shimmer.
fn lattice(area: Rect, step: u32) -> Rect {
    let (x, y) = (area.x as u32, area.y as u32);
    let (right, bottom) = ((x + area.width).div_ceil(step), (y + area.height).div_ceil(step));
    Rect::new((x / step) as i32, (y / step) as i32, right - x / step, bottom - y / step)
}

/// One pixel for each block, in the colour of its first cell.
fn overview(
    studio: &Studio,
    gallery: &Gallery,
    bounds: Rect,
    lattice: Rect,
    step: u32,
) -> ColorImage {
    let (width, step) = (lattice.width as usize, step as usize);
    let mut image = vec![Color32::TRANSPARENT; lattice.area() as usize];
    for layer in studio.shown_layers() {
        let rows = layer.map.grid().as_slice().chunks(bounds.width as usize);
        let rows = rows.skip(lattice.y as usize * step).step_by(step);
        for (pixels, row) in image.chunks_mut(width).zip(rows) {
            for (pixel, &cell) in
                pixels.iter_mut().zip(row[lattice.x as usize * step..].iter().step_by(step))
            {
                let colour = gallery.colours[usize::from(cell)];
                match colour.a() {
                    0 => {}
                    255 => *pixel = colour,
                    _ => *pixel = pixel.blend(colour),
                }
            }
        }
    }
    ColorImage::new([width, lattice.height as usize], image)
}
