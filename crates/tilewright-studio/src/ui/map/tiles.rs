//! Draws the cells that show, at a cost that depends on the window and not on the map.

use std::collections::BTreeSet;

use eframe::egui::{Color32, ColorImage, Painter, TextureHandle, TextureOptions};
use tilewright::{Composition, Moment, Rect, Subject, Terrain};

use super::meshes::{Meshes, paint_quad};
use crate::{
    model::LayerId,
    studio::{Studio, View},
    ui::textures::{Cached, Gallery, frame_now, wake_after},
};

/// With more cells than this in view, each is drawn as one colour.
pub(super) const MOST_TILED: u64 = 50_000;

/// What both ways of drawing depend on: the revision, and the layers that are hidden.
pub(super) type Source = (u64, BTreeSet<LayerId>);

#[derive(Default)]
pub(super) struct Tiles {
    near: Cached<(Source, View, Vec<Option<usize>>), Quads>,
    far: Cached<(Source, Rect, u32), TextureHandle>,
}

struct Quads {
    meshes: Meshes,
    /// Whether each material is among them.
    shows: [bool; 256],
    has_decals: bool,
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
        let source = (studio.document.revision(), studio.toolbox.hidden.clone());
        // Dual-grid tiles hang over the map's border.
        let painter = painter.with_clip_rect(view.area(view.projection.art_bounds(bounds)));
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
            paint_quad(&painter, texture.id(), view.quad(covered));
            return;
        }

        let materials = studio.contents().materials();
        let millis =
            if studio.is_playing { context.input(|input| input.time * 1000.0) as u64 } else { 0 };
        let rules =
            studio.shown_layers().filter_map(|layer| layer.map.rules()).flat_map(|it| it.iter());
        // Each animation, with its material if it is not a rule's.
        let lengths = (materials.iter().map(|(id, it)| (Some(id), &it.frames)))
            .chain(rules.map(|rule| (None, &rule.frames)));
        let clocks = Vec::from_iter(lengths.map(|(id, lengths)| (id, frame_now(lengths, millis))));
        let frames = clocks.iter().map(|(_, now)| now.map(|(frame, _)| frame)).collect();
        let quads = self.near.get((source, *view, frames), || quads(studio, gallery, view, millis));
        quads.meshes.paint(&painter);

        let shows = |id: Option<u8>| id.map_or(quads.has_decals, |id| quads.shows[usize::from(id)]);
        let moving = clocks.iter().filter(|&&(id, _)| studio.is_playing && shows(id));
        if let Some(wait) = moving.filter_map(|(_, now)| now.map(|(_, left)| left)).min() {
            wake_after(context, wait);
        }
    }
}

fn quads(studio: &Studio, gallery: &Gallery, view: &View, millis: u64) -> Quads {
    let mut painter = tilewright::Painter::new().skip_hidden(gallery.opaque.iter().copied());
    let (mut meshes, mut shows, mut has_decals) = (Meshes::default(), [false; 256], false);
    let shown = view.seen().intersection(view.projection.art_bounds(studio.contents().bounds()));
    let layers = studio.shown_layers().map(|layer| &layer.map);
    let layers = Composition::projected(layers, view.projection).at(Moment::Millis(millis));
    layers.draw_pixels(&mut painter, shown.unwrap_or_default(), |placed| {
        let (found, size) = match placed.subject {
            Subject::Tile(look) => {
                shows[usize::from(look.material)] = true;
                (gallery.atlas.find(look, placed.frame), view.projection.art_size())
            }
            Subject::Decal(decal) => {
                has_decals = true;
                (
                    gallery.props.as_ref().and_then(|it| it.find(decal.prop, placed.frame)),
                    decal.size,
                )
            }
            _ => return,
        };
        let Some(part) = found else { return };
        let tint = Color32::from_white_alpha(placed.opacity);
        meshes.add(part, view.pixels(placed.position, size), placed.flip, tint);
    });
    Quads { meshes, shows, has_decals }
}

/// The blocks of `step` cells that cover `area`. They are fixed to the map, so a pan does not shimmer.
pub(super) fn lattice(area: Rect, step: u32) -> Rect {
    let (x, y) = (area.x as u32, area.y as u32);
    let (right, bottom) = ((x + area.width).div_ceil(step), (y + area.height).div_ceil(step));
    Rect::new((x / step) as i32, (y / step) as i32, right - x / step, bottom - y / step)
}

/// One pixel for each block, in the colour of its first cell.
pub(super) fn overview(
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
