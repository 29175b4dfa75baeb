//! Art on the graphics card.

use std::sync::Arc;

use eframe::egui::{
    Color32, ColorImage, Context, Id, Painter, Rect, TextureFilter, TextureHandle, TextureId,
    TextureOptions, Vec2, emath::GuiRounding, pos2, vec2,
};
use tilewright::{
    GridKind, Look, Materials,
    decor::{Rule, Rules},
};
use tilewright_art::{Art, Image, PropAtlas};
use tilewright_project::Project;

use crate::model::{Contents, samples};

/// Crisp when enlarged, and without sparkle when shrunk.
const PIXEL_ART: TextureOptions =
    TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
pub(crate) const WHOLE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

pub(crate) fn size_of((width, height): (u32, u32)) -> Vec2 {
    vec2(width as f32, height as f32)
}

fn longest_side(context: &Context) -> usize {
    context.input(|input| input.max_texture_side)
}

/// One picture. If it is larger than the card allows, it is thinned out to fit.
pub(crate) struct Texture {
    handle: TextureHandle,
    /// The size of the picture, in its own pixels.
    pub(crate) size: Vec2,
}

impl Texture {
    pub(crate) fn new(context: &Context, image: &Image) -> Self {
        let (width, height) = (image.width() as usize, image.height() as usize);
        let step = width.max(height).div_ceil(longest_side(context));
        let rows = (0..image.height()).step_by(step).map(|y| image.row(y));
        let pixels = rows.flat_map(|row| row.iter().step_by(step));
        let pixels = pixels.map(|&[r, g, b, a]| Color32::from_rgba_unmultiplied(r, g, b, a));
        let thinned =
            ColorImage::new([width.div_ceil(step), height.div_ceil(step)], pixels.collect());
        Self {
            handle: context.load_texture("art", thinned, PIXEL_ART),
            size: size_of(image.size()),
        }
    }

    /// The texture, and the place on it of some of the picture's pixels.
    pub(crate) fn part(&self, pixels: tilewright::Rect) -> (TextureId, Rect) {
        (self.handle.id(), super::widgets::part_of(WHOLE, self.size, pixels))
    }

    pub(crate) fn paint(&self, painter: &Painter, rect: Rect) {
        painter.image(self.handle.id(), rect, WHOLE, Color32::WHITE);
    }
}

/// Every tile of the project, on as many textures as it takes.
pub(crate) struct Atlas {
    materials: Materials,
    pages: Vec<Texture>,
    columns: u32,
    per_page: u32,
    pub(crate) tile: Vec2,
}

impl Atlas {
    pub(crate) fn new(context: &Context, art: &Art) -> Self {
        let (width, height) = art.tile_size();
        let side = longest_side(context).min(4096) as u32;
        let tiles: Vec<_> = art.tiles().collect();
        let columns = (side / (width + 2)).min(tiles.len() as u32).max(1);
        let per_page = columns * (side / (height + 2)).max(1);
        let pages = tiles
            .chunks(per_page as usize)
            .map_while(|tiles| Image::grid(tiles.iter().copied(), columns, 1).ok())
            .map(|page| Texture::new(context, &page))
            .collect();
        Self {
            materials: art.materials().clone(),
            pages,
            columns,
            per_page,
            tile: size_of((width, height)),
        }
    }

    /// The texture that holds one frame of a look, and the place on it.
    pub(crate) fn find(&self, look: Look, frame: usize) -> Option<(TextureId, Rect)> {
        let index = self.materials.atlas_index(look, frame)?;
        let (page, index) =
            (self.pages.get((index / self.per_page) as usize)?, index % self.per_page);
        let place = size_of((index % self.columns, index / self.columns));
        let corner = place * (self.tile + Vec2::splat(2.0)) + Vec2::splat(1.0);
        let uv = Rect::from_min_size((corner / page.size).to_pos2(), self.tile / page.size);
        Some((page.handle.id(), uv))
    }

    pub(crate) fn paint(&self, painter: &Painter, look: Look, rect: Rect, tint: Color32) {
        if let Some((texture, uv)) = self.find(look, 0) {
            painter.image(texture, rect, uv, tint);
        }
    }
}

/// Every frame of the pictures that rules place.
pub(crate) struct Props(PropAtlas, Texture);

impl Props {
    fn new(context: &Context, art: &Art) -> Option<Self> {
        let atlas = art.prop_atlas().ok()?;
        let texture = Texture::new(context, atlas.image());
        Some(Self(atlas, texture))
    }

    /// The texture that holds one frame of a prop, and the place on it.
    pub(crate) fn find(&self, prop: u32, frame: usize) -> Option<(TextureId, Rect)> {
        Some(self.1.part(self.0.place(prop, frame)?))
    }
}

/// Which frame of an animation shows, and for how many more milliseconds. `None` for still art.
pub(crate) fn frame_now(lengths: &[u32], millis: u64) -> Option<(usize, u64)> {
    let total = lengths.iter().map(|&length| u64::from(length)).sum();
    let (into_loop, mut end) = (millis.checked_rem(total).filter(|_| lengths.len() > 1)?, 0);
    lengths.iter().enumerate().find_map(|(frame, &length)| {
        end += u64::from(length);
        (end > into_loop).then(|| (frame, end - into_loop))
    })
}

/// Asks for a frame when an animation moves on.
pub(crate) fn wake_after(context: &Context, millis: u64) {
    // egui wakes a frame early, and would then spin until the time had come.
    context
        .request_repaint_after_secs(millis as f32 / 1000.0 + context.input(|it| it.predicted_dt));
}

/// A value that is made again only when its key changes.
pub(crate) struct Cached<K, V>(Option<(K, V)>);

impl<K, V> Default for Cached<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Cached<K, V> {
    pub(crate) fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &mut V {
        self.0.take_if(|(known, _)| *known != key);
        &mut self.0.get_or_insert_with(|| (key, make())).1
    }
}

/// What is drawn from a project's art, and is made again when that changes.
pub(crate) struct Gallery {
    pub(crate) atlas: Atlas,
    pub(crate) props: Option<Props>,
    rules: Option<Rules>,
    thumbnails: Vec<Option<Texture>>,
    /// Which tiles hide what is behind them.
    pub(crate) opaque: Vec<bool>,
    /// What each cell looks like from far away.
    pub(crate) colours: [Color32; 256],
}

impl Gallery {
    pub(crate) fn of<'a>(
        cache: &'a mut Cached<ArtKey, Self>,
        context: &Context,
        contents: &Contents,
    ) -> &'a Self {
        cache.get(ArtKey::of(contents), || Self::new(context, contents.project()))
    }

    fn new(context: &Context, project: &Project) -> Self {
        let (art, materials) = (project.art(), project.art().materials());
        let thumbnail =
            |id| Some(Texture::new(context, &samples::thumbnail(art.tile_set(id, 0, 0)?).ok()?));
        // A diamond or a hex covers its cell, however little of its picture that is.
        let fill = |id| {
            let tile = art.tile(Look::new(id, materials.get(id)?.tiling.fill(), 0), 0)?;
            let [red, green, blue, cover] = samples::mean_colour(tile);
            let cover = if art.grid() == GridKind::Square { cover } else { u8::MAX };
            Some(Color32::from_rgba_unmultiplied(red, green, blue, cover))
        };
        let fills: Vec<_> = (0..=u8::MAX).map(|id| fill(id).unwrap_or_default()).collect();
        let stacked = |cell: usize| {
            let stack = materials.stack(cell as u8).map(|id| fills[usize::from(id)]);
            stack.fold(Color32::TRANSPARENT, |above, beneath| beneath.blend(above))
        };
        Self {
            atlas: Atlas::new(context, art),
            props: Props::new(context, art),
            rules: project.level().all_rules().ok().flatten(),
            thumbnails: (1..=materials.count()).map(thumbnail).collect(),
            opaque: art.opaque().collect(),
            colours: std::array::from_fn(stacked),
        }
    }

    /// The first picture that the rule of this name places, and its size.
    pub(crate) fn rule_art(&self, name: &str) -> Option<(TextureId, Rect, Vec2)> {
        // A rule that stands for several gives each a longer name. A face's first are slivers.
        let is_part = |rule: &&Rule| rule.name.starts_with(name);
        let rules = self.rules.as_ref()?;
        let last_part = || rules.iter().filter(is_part).last();
        let rule = rules.iter().find(|rule| rule.name == name).or_else(last_part)?;
        let prop = rule.choices.first()?.props.first()?;
        let (texture, uv) = self.props.as_ref()?.find(prop.id, 0)?;
        Some((texture, uv, size_of(prop.size)))
    }

    pub(crate) fn paint_thumbnail(&self, painter: &Painter, material: u8, rect: Rect) {
        if let Some(Some(texture)) = self.thumbnails.get(usize::from(material).wrapping_sub(1)) {
            let size = texture.size * (rect.size() / texture.size).min_elem();
            let corner = (rect.center() - size / 2.0).round_to_pixels(painter.pixels_per_point());
            texture.paint(painter, Rect::from_min_size(corner, size));
        }
    }
}

/// Stands for a project's art in the key of a cache: equal only to itself.
#[derive(Clone)]
pub(crate) struct ArtKey(Arc<Project>);

impl ArtKey {
    pub(crate) fn of(contents: &Contents) -> Self {
        Self(Arc::clone(contents.project()))
    }
}

impl PartialEq for ArtKey {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// The pattern that stands for transparency, in squares of this size from the top left of `rect`.
pub(crate) fn chequer(painter: &Painter, rect: Rect, square: Vec2) {
    let (context, id) = (painter.ctx(), Id::unique("chequer"));
    let texture = context.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let (dark, light) =
            (Color32::from_rgb(0x20, 0x23, 0x2b), Color32::from_rgb(0x27, 0x2b, 0x34));
        let image = ColorImage::new([2, 2], vec![dark, light, light, dark]);
        let texture = context.load_texture("chequer", image, TextureOptions::NEAREST_REPEAT);
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    let uv = Rect::from_min_size(pos2(0.0, 0.0), rect.size() / square / 2.0);
    painter.image(texture.id(), rect, uv, Color32::WHITE);
}
