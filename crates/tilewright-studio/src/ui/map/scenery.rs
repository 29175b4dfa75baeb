//! Draws an editor's level with its own art. What cannot be painted here is dimmed.

use std::sync::Arc;

use eframe::egui::{self, Align2, Color32, Painter, Stroke, StrokeKind, vec2};
use tilewright::{Grid, Look, Rect, Shape};
use tilewright_formats::paint::Scenery;

use super::{
    meshes::Meshes,
    overlays,
    tiles::{MOST_TILED, Source},
};
use crate::{
    error::Result,
    model::InPlace,
    studio::{Studio, View},
    ui::{
        textures::{Cached, Gallery, Texture},
        theme,
    },
    wording::worded,
};

/// The tint of a layer that cannot be painted: darker, and clear enough to paint beneath.
const DIM: Color32 = Color32::from_rgba_premultiplied(110, 110, 120, 200);

pub(super) struct OwnArt {
    in_place: Arc<InPlace>,
    scenery: Scenery,
    textures: Vec<Texture>,
    /// The revision that was drawn last, and its cells.
    drawn: Option<(u64, Vec<Grid>)>,
    /// What was said of that drawing.
    warnings: Vec<String>,
    meshes: Cached<(Source, View, Option<u64>), Meshes>,
}

impl OwnArt {
    /// What `kept` holds for the level that is open, if that is an editor's.
    pub(super) fn of<'a>(kept: &'a mut Option<Self>, studio: &Studio) -> Option<&'a mut Self> {
        let open = studio.contents().in_place();
        kept.take_if(|it| open.is_none_or(|open| !Arc::ptr_eq(open, &it.in_place)));
        let in_place = Arc::clone(open?);
        let (scenery, textures, drawn, warnings, meshes) = Default::default();
        Some(kept.get_or_insert(Self { in_place, scenery, textures, drawn, warnings, meshes }))
    }

    /// Mends the level again if it has been painted. A heavy one waits for the stroke to end.
    pub(super) fn catch_up(&mut self, context: &egui::Context, studio: &mut Studio) -> Result {
        let revision = studio.document.revision();
        let must_wait = studio.toolbox.is_held() && !self.in_place.is_light();
        if self.drawn.as_ref().is_some_and(|(drawn, _)| *drawn == revision || must_wait) {
            return Ok(());
        }
        let grids = studio.contents().layers().iter().map(|layer| layer.map.grid().clone());
        self.drawn = Some((revision, grids.collect()));
        let painted = studio.contents().draw_in_place(&self.in_place, &mut self.scenery)?;
        let new = &self.scenery.pictures()[self.textures.len()..];
        self.textures.extend(new.iter().map(|picture| Texture::new(context, picture)));

        let warnings = Vec::from_iter(painted.warnings().iter().map(worded));
        if !studio.toolbox.is_held() && warnings != self.warnings {
            let old = std::mem::replace(&mut self.warnings, warnings).join("\n");
            studio.messages.0.retain(|message| message.text != old);
            studio.messages.warn(self.warnings.clone());
        }
        Ok(())
    }

    pub(super) fn paint(
        &mut self,
        painter: &Painter,
        studio: &Studio,
        gallery: &Gallery,
        view: &View,
    ) {
        let source = (studio.document.revision(), studio.toolbox.hidden.clone());
        let mut meshes = std::mem::take(&mut self.meshes);
        let key = (source, *view, self.drawn.as_ref().map(|it| it.0));
        meshes.get(key, || self.quads(studio, gallery, view)).paint(painter);
        self.meshes = meshes;

        for (name, Rect { x, y, width, height }) in self.in_place.level.objects() {
            let rect = view.pixels((i64::from(*x), i64::from(*y)), (*width, *height));
            let rect = rect.union(egui::Rect::from_center_size(rect.center(), vec2(6.0, 6.0)));
            if view.window.intersects(rect) {
                // Those with no name may be props by the hundred.
                let ink = theme::MUTED.gamma_multiply(if name.is_empty() { 0.25 } else { 1.0 });
                painter.rect_stroke(rect, 2, Stroke::new(1.0, ink), StrokeKind::Inside);
                if view.cell_size().min_elem() >= 16.0 && !name.is_empty() {
                    let (at, anchor) = (rect.center_top(), Align2::CENTER_BOTTOM);
                    overlays::tag(painter, at, anchor, name.clone(), 10.0, theme::MUTED);
                }
            }
        }
    }

    fn quads(&self, studio: &Studio, gallery: &Gallery, view: &View) -> Meshes {
        let (layers, mut meshes) = (studio.contents().layers(), Meshes::default());
        let pairs = || self.in_place.level.layers().iter().zip(layers);
        let shade = |name: &String| match pairs().find(|(own, _)| own.drawn_by().contains(name)) {
            Some((_, layer)) => studio.toolbox.shows(layer).then_some(Color32::WHITE),
            None => Some(DIM),
        };
        let shades = Vec::from_iter(self.scenery.layers().iter().map(shade));
        for sprite in self.scenery.sprites() {
            let Some(shade) = shades[sprite.layer] else { continue };
            let Rect { width, height, .. } = sprite.source;
            let size = if sprite.flip.diagonal { (height, width) } else { (width, height) };
            let rect = view.pixels(sprite.position, size);
            if view.window.intersects(rect) {
                let [red, green, blue, alpha] = sprite.tint;
                let tint = Color32::from_rgba_unmultiplied(red, green, blue, alpha);
                let part = self.textures[sprite.picture].part(sprite.source);
                meshes.add(part, rect, sprite.flip, tint * shade);
            }
        }

        // Cells that nothing draws, or that are yet to be mended, show their material's own tile.
        let area = view.visible(studio.contents().bounds()).filter(|it| it.area() <= MOST_TILED);
        let drawn = self.drawn.iter().flat_map(|(_, grids)| grids);
        for ((own, layer), drawn) in
            pairs().zip(drawn).filter(|((_, it), _)| studio.toolbox.shows(it))
        {
            let is_bare = own.drawn_by().is_empty();
            for (x, y) in area.iter().flat_map(|area| area.cells()) {
                let (now, before) = (layer.cell((x, y)), drawn.get(x, y).unwrap_or(0));
                let tint = match now {
                    _ if now == before && (now == 0 || !is_bare) => continue,
                    0 => Color32::from_black_alpha(200),
                    _ => Color32::from_white_alpha(if is_bare { 110 } else { 255 }),
                };
                let look = Look::new(if now == 0 { before } else { now }, Shape::Single, 0);
                if let Some(part) = gallery.atlas.find(look, 0) {
                    meshes.add(
                        part,
                        view.rect(Rect::new(x, y, 1, 1)),
                        tilewright::Flip::NONE,
                        tint,
                    );
                }
            }
        }
        meshes
    }
}
