//! The one stream of placed images, from which pictures, windows and exports are all made.

use alloc::vec::Vec;

use crate::{
    Decorator, Flip, GridKind, Look, Map, Painter, Projection, Rect, Sprite, Terrain, decor::Decal,
    grid::Pixels, material::Pass,
};

/// Which image is placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Subject {
    /// A tile of a material.
    Tile(Look),
    /// The prop of a decal.
    Decal(Decal),
}

/// One image, and where and how it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Placed {
    /// The image.
    pub subject: Subject,
    /// Which of its frames.
    pub frame: usize,
    /// The pixel at which its top left goes, with the layer's offset.
    pub position: (i64, i64),
    /// How it is mirrored or turned.
    pub flip: Flip,
    /// From 0, unseen, to 255, as drawn. It includes the layer's.
    pub opacity: u8,
    /// The cell that it is drawn for.
    pub cell: (i32, i32),
    /// Its layer, counted from the lowest.
    pub layer: usize,
}

/// Which frame each animation shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Moment {
    /// This frame of each, counting from 0 and looping.
    Frame(usize),
    /// Each as it stands after this many milliseconds.
    Millis(u64),
}

impl Moment {
    /// The frame that shows, of an animation whose frames last so long.
    fn frame_of(self, durations: &[u32]) -> usize {
        match self {
            Self::Frame(frame) => frame % durations.len().max(1),
            Self::Millis(millis) => crate::material::frame_at(durations, millis),
        }
    }
}

/// Layers of terrain at one moment, as images placed from back to front.
///
/// ```
/// use tilewright::{Composition, Grid, LayerStyle, Map, Material, Materials, Painter};
///
/// let ground = Map::new(Grid::from_vec(vec![1], 1, 1)?, Materials::new([Material::new("a")])?)?;
/// let roof = ground.clone().with_style(LayerStyle::default().offset(0, -4).opacity(128));
///
/// let mut drawn = Vec::new();
/// Composition::new([&ground, &roof], (16, 16)).draw(&mut Painter::new(), ground.bounds(), |it| {
///     drawn.push((it.position, it.opacity));
/// });
/// assert_eq!(drawn, [((0, 0), 255), ((0, -4), 128)]);
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Composition<'a, T = Map> {
    layers: Vec<&'a T>,
    projection: Projection,
    moment: Moment,
}

impl<'a, T: Terrain> Composition<'a, T> {
    /// The first frame of layers given lowest first, whose tiles have this width and height.
    pub fn new(layers: impl IntoIterator<Item = &'a T>, (width, height): (u32, u32)) -> Self {
        let layers: Vec<_> = layers.into_iter().collect();
        let grid = layers.first().map_or(GridKind::Square, |layer| layer.materials().grid());
        let [width, height] = [width, height].map(|side| side.clamp(1, 1 << 16));
        Self::projected(layers, Projection::unchecked(grid, (width, height)))
    }

    /// The same, for cells and art that lie as `projection` says. Each layer's hexes are staggered
    /// by its own [origin](Terrain::origin). Where tiles can overlap, those of a pass come by rising
    /// [depth](Projection::depth).
    pub fn projected(layers: impl IntoIterator<Item = &'a T>, projection: Projection) -> Self {
        Self { layers: layers.into_iter().collect(), projection, moment: Moment::Frame(0) }
    }

    /// Shows another moment of the animations.
    pub fn at(self, moment: Moment) -> Self {
        Self { moment, ..self }
    }

    /// Gives every image that can show in the pixels of `area`, from back to front: for each
    /// layer its planes, and then its decals, but for those that lie under a plane.
    pub fn draw(&self, painter: &mut Painter, area: Rect, mut draw: impl FnMut(Placed)) {
        for layer in 0..self.layers.len() {
            self.draw_layer(painter, layer, self.projection(layer).art_span(area), &mut draw);
        }
    }

    /// Gives every image that shows in these pixels, in the same order: what a camera sees, or one
    /// strip of a large picture.
    pub fn draw_pixels(&self, painter: &mut Painter, pixels: Rect, mut draw: impl FnMut(Placed)) {
        for layer in 0..self.layers.len() {
            self.draw_layer(painter, layer, pixels.into(), &mut draw);
        }
    }

    /// Gives one of a layer's [passes](crate::Materials::passes), for exactly the layer's own cells
    /// in `area`: what an engine keeps in one tile layer. For a dual grid on a map, ask for one
    /// more column and row than the map has. Tiles that decals replace are left out.
    pub fn draw_pass(
        &self,
        painter: &mut Painter,
        layer: usize,
        pass: usize,
        area: Rect,
        mut draw: impl FnMut(Placed),
    ) {
        if let Some(&terrain) = self.layers.get(layer)
            && let Some(pass) = terrain.materials().solver_passes().get(pass)
        {
            self.tiles(painter, layer, pass, &[area], None, &mut draw);
        }
    }

    /// Gives the decals that a layer's own cells in `area` [own](Decorator::owned_by), from back to
    /// front. Those that lie [under](Decal::under) a plane come first.
    pub fn draw_decals(&self, layer: usize, area: Rect, mut draw: impl FnMut(Placed)) {
        if let Some(&terrain) = self.layers.get(layer) {
            Decorator::new().owned_by(terrain, area, |decal| draw(self.placed(layer, decal)));
        }
    }

    fn draw_layer(
        &self,
        painter: &mut Painter,
        layer: usize,
        pixels: Pixels,
        draw: &mut impl FnMut(Placed),
    ) {
        if pixels.is_empty() {
            return;
        }
        let (terrain, projection) = (self.layers[layer], self.projection(layer));
        let (dx, dy) = terrain.style().offset;
        let pixels = pixels.moved(-i64::from(dx), -i64::from(dy));

        let mut decals = self.decals_in(layer, pixels).into_iter().peekable();
        for pass in terrain.materials().solver_passes() {
            let is_under = |decal: &Decal| decal.under.is_some_and(|id| pass.members.contains(&id));
            while let Some(decal) = decals.next_if(is_under) {
                draw(self.placed(layer, decal));
            }
            if projection.is_plain() {
                let cells = pass.reach(projection.under(pixels));
                self.tiles(painter, layer, pass, &[cells], None, draw);
            } else {
                let parts = self.parts(layer, projection.boxes_behind(pixels));
                self.tiles(painter, layer, pass, &parts, Some(pixels), draw);
            }
        }
        decals.for_each(|decal| draw(self.placed(layer, decal)));
    }

    /// A layer's decals that touch these of its own pixels, in order.
    fn decals_in(&self, layer: usize, pixels: Pixels) -> Vec<Decal> {
        let (terrain, projection) = (self.layers[layer], self.projection(layer));
        let Some(rules) = terrain.rules() else { return Vec::new() };
        let (mut decorator, mut decals) = (Decorator::new(), Vec::new());
        if projection.grid() == GridKind::Square {
            decorator.draw(terrain, projection.under(pixels), |decal| decals.push(decal));
            return decals;
        }
        let (cell, overhang) = (projection.cell_size(), i64::from(rules.overhang()) + 1);
        let near = pixels.grown(overhang * i64::from(cell.0), overhang * i64::from(cell.1));
        let shows =
            |decal: &Decal| Pixels::new(projection.decal(decal), decal.size).touches(pixels);
        for part in self.parts(layer, near) {
            decorator.owned_by(terrain, part, |decal| decals.extend(Some(decal).filter(shows)));
        }
        decals.sort_unstable();
        decals
    }

    /// Rectangles, none overlapping, that hold a layer's cells in these of its own pixels.
    fn parts(&self, layer: usize, pixels: Pixels) -> Vec<Rect> {
        let (projection, mut parts) = (self.projection(layer), Vec::new());
        self.layers[layer].shown_parts(projection.under(pixels), &mut |cells, _| {
            projection.parts_under(cells, pixels, &mut |part| parts.push(part));
        });
        parts
    }

    /// Gives the tiles of `parts`, but for those that miss the pixels of `view`.
    fn tiles(
        &self,
        painter: &mut Painter,
        layer: usize,
        pass: &Pass,
        parts: &[Rect],
        view: Option<Pixels>,
        draw: &mut impl FnMut(Placed),
    ) {
        let (terrain, projection) = (self.layers[layer], self.projection(layer));
        let (materials, style) = (terrain.materials(), terrain.style());
        let mut frames = [0; 256];
        for (id, material) in pass.members.iter().filter_map(|&id| Some((id, materials.get(id)?))) {
            frames[usize::from(id)] = self.moment.frame_of(&material.frames) as u8;
        }
        let mut place = |sprite: Sprite| {
            let (x, y) = projection.sprite(&sprite);
            draw(Placed {
                subject: Subject::Tile(sprite.look),
                frame: frames[usize::from(sprite.look.material)].into(),
                position: (x + i64::from(style.offset.0), y + i64::from(style.offset.1)),
                flip: Flip::NONE,
                opacity: style.opacity,
                cell: (sprite.x, sprite.y),
                layer,
            });
        };
        if projection.is_plain() {
            return parts
                .iter()
                .for_each(|&part| painter.draw_pass(terrain, pass, part, &mut place));
        }
        let shows = |sprite: &Sprite| {
            let image = Pixels::new(projection.sprite(sprite), projection.art_size());
            view.is_none_or(|view| view.touches(image))
        };
        let mut sprites = Vec::new();
        for &part in parts {
            painter
                .draw_pass(terrain, pass, part, &mut |it| sprites.extend(Some(it).filter(shows)));
        }
        sprites.sort_by_key(|sprite| projection.depth(sprite.x, sprite.y));
        sprites.into_iter().for_each(place);
    }

    fn placed(&self, layer: usize, decal: Decal) -> Placed {
        let terrain = self.layers[layer];
        let rule = terrain.rules().and_then(|rules| rules.get(decal.rule));
        let frames = rule.map_or(&[][..], |rule| &rule.frames);
        let (style, (x, y)) = (terrain.style(), self.projection(layer).decal(&decal));
        Placed {
            subject: Subject::Decal(decal),
            frame: (self.moment.frame_of(frames) + usize::from(decal.phase)) % frames.len().max(1),
            position: (x + i64::from(style.offset.0), y + i64::from(style.offset.1)),
            flip: decal.flip,
            opacity: ((u16::from(decal.opacity) * u16::from(style.opacity) + 127) / 255) as u8,
            cell: (decal.x, decal.y),
            layer,
        }
    }

    fn projection(&self, layer: usize) -> Projection {
        let (x, y) = self.layers[layer].origin();
        self.projection.with_origin(x, y)
    }
}
