//! The one stream of placed images, from which pictures, windows and exports are all made.

use alloc::vec::Vec;

use crate::{
    Decorator, Flip, Look, Map, Painter, Rect, Sprite, Terrain, decor::Decal, material::Pass,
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
    tile: (u32, u32),
    moment: Moment,
}

impl<'a, T: Terrain> Composition<'a, T> {
    /// The first frame of layers given lowest first, whose tiles have this width and height.
    pub fn new(layers: impl IntoIterator<Item = &'a T>, (width, height): (u32, u32)) -> Self {
        let tile = (width.max(1), height.max(1));
        Self { layers: layers.into_iter().collect(), tile, moment: Moment::Frame(0) }
    }

    /// Shows another moment of the animations.
    pub fn at(self, moment: Moment) -> Self {
        Self { moment, ..self }
    }

    /// Gives every image that can show in the pixels of `area`, from back to front: for each
    /// layer its planes, and then its decals, but for those that lie under a plane.
    pub fn draw(&self, painter: &mut Painter, area: Rect, mut draw: impl FnMut(Placed)) {
        for (layer, &terrain) in self.layers.iter().enumerate().filter(|_| area.area() > 0) {
            let (area, materials) =
                (self.cells_behind(area, terrain.style().offset), terrain.materials());
            let mut decals = Vec::new();
            Decorator::new().draw(terrain, area, |decal| decals.push(decal));

            let mut decals = decals.into_iter().peekable();
            for pass in materials.solver_passes() {
                let is_under =
                    |decal: &Decal| decal.under.is_some_and(|id| pass.members.contains(&id));
                while let Some(decal) = decals.next_if(is_under) {
                    draw(self.placed(layer, decal));
                }
                self.tiles(painter, layer, pass, pass.reach(area), &mut draw);
            }
            decals.for_each(|decal| draw(self.placed(layer, decal)));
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
            self.tiles(painter, layer, pass, area, &mut draw);
        }
    }

    /// Gives the decals that a layer's own cells in `area` [own](Decorator::owned_by), from back to
    /// front. Those that lie [under](Decal::under) a plane come first.
    pub fn draw_decals(&self, layer: usize, area: Rect, mut draw: impl FnMut(Placed)) {
        if let Some(&terrain) = self.layers.get(layer) {
            Decorator::new().owned_by(terrain, area, |decal| draw(self.placed(layer, decal)));
        }
    }

    fn tiles(
        &self,
        painter: &mut Painter,
        layer: usize,
        pass: &Pass,
        area: Rect,
        draw: &mut impl FnMut(Placed),
    ) {
        let terrain = self.layers[layer];
        let (materials, style) = (terrain.materials(), terrain.style());
        let mut frames = [0; 256];
        for (id, material) in pass.members.iter().filter_map(|&id| Some((id, materials.get(id)?))) {
            frames[usize::from(id)] = self.moment.frame_of(&material.frames) as u8;
        }
        painter.draw_pass(terrain, pass, area, &mut |sprite: Sprite| {
            let (x, y) = sprite.position(self.tile);
            draw(Placed {
                subject: Subject::Tile(sprite.look),
                frame: frames[usize::from(sprite.look.material)].into(),
                position: (x + i64::from(style.offset.0), y + i64::from(style.offset.1)),
                flip: Flip::NONE,
                opacity: style.opacity,
                cell: (sprite.x, sprite.y),
                layer,
            });
        });
    }

    fn placed(&self, layer: usize, decal: Decal) -> Placed {
        let terrain = self.layers[layer];
        let rule = terrain.rules().and_then(|rules| rules.get(decal.rule));
        let frames = rule.map_or(&[][..], |rule| &rule.frames);
        let (style, (x, y)) = (terrain.style(), decal.position(self.tile));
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

    /// The cells of a layer moved by `offset` pixels that lie behind the cells of `area`.
    fn cells_behind(&self, area: Rect, offset: (i32, i32)) -> Rect {
        let span = |start: i32, len: u32, offset: i32, tile: u32| {
            let (back, tile) = (-i64::from(offset), i64::from(tile));
            let first = i64::from(start) + back.div_euclid(tile);
            let first = first.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            (first, len.saturating_add((back % tile != 0).into()))
        };
        let (x, width) = span(area.x, area.width, offset.0, self.tile.0);
        let (y, height) = span(area.y, area.height, offset.1, self.tile.1);
        Rect::new(x, y, width, height)
    }
}
