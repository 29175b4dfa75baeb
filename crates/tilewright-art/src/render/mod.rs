//! Terrain and art in, pixels out, a band of rows at a time.

#[cfg(feature = "png")]
mod animation;
mod canvas;
#[cfg(feature = "png")]
mod encode;
#[cfg(feature = "png")]
mod indexed;
mod stamps;
#[cfg(feature = "png")]
mod workers;

use std::io;

use tilewright::{GridKind, Map, Moment, Painter, Rect, Terrain, decor::Rules};

use self::{
    canvas::{Canvas, TrueColour},
    stamps::Stamps,
};
use crate::{Art, Error, Image};

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message shows what its fields mean")]
pub enum RenderError {
    #[error(
        "the picture would be {width}x{height} pixels, but must have from 1 to 2^32, with sides \
         under 2^31; draw a region of the map, or at a smaller scale"
    )]
    #[non_exhaustive]
    Size { width: u64, height: u64 },

    #[error("a layer does not have the materials that the art was made for")]
    OtherMaterials,

    #[error("the rule {rule:?} was made for other art: its tiles or prop {prop} differ in size")]
    #[non_exhaustive]
    OtherProps { rule: String, prop: u32 },

    #[error(
        "the animations take more than {limit} steps to come round together; give them lengths \
         that divide each other, or draw one frame"
    )]
    #[non_exhaustive]
    LongLoop { limit: usize },

    #[error(transparent)]
    Art(#[from] Error),

    #[error(transparent)]
    Io(#[from] io::Error),
}

/// A rectangle of terrain, ready to be drawn. Any part has exactly the pixels that it has in the
/// whole, and pixels come out as the artist drew them. Diamonds and hexes get the picture that Tiled
/// gives them: the smallest that holds the boxes of the cells.
///
/// ```
/// # use tilewright::{Grid, Map, Material, Materials};
/// # use tilewright_art::{Art, Image, Picture, Sheet, SheetOptions};
/// # let source = Image::new(80, 64)?.into();
/// let sheet = Sheet::bake(&source, &SheetOptions::default())?;
/// let materials = Materials::new([Material::new("wall")])?;
/// let art = Art::new(materials.clone(), |_, _, _| sheet.frames().first().cloned())?;
/// let map = Map::new(Grid::from_vec(vec![1, 1, 0, 1], 2, 2)?, materials)?;
///
/// let image = Picture::new(&art, [&map], map.bounds()).scale(3).to_image()?;
/// assert_eq!(image.size(), (96, 96));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Picture<'a, T = Map> {
    art: &'a Art,
    layers: Vec<&'a T>,
    area: Rect,
    scale: u32,
    moment: Moment,
    #[cfg_attr(not(feature = "png"), expect(dead_code))]
    threads: usize,
}

impl<'a, T: Terrain + Sync> Picture<'a, T> {
    /// The cells of `area`, from layers given lowest first.
    pub fn new(art: &'a Art, layers: impl IntoIterator<Item = &'a T>, area: Rect) -> Self {
        let layers = layers.into_iter().collect();
        Self { art, layers, area, scale: 1, moment: Moment::Frame(0), threads: 0 }
    }

    /// Makes each pixel a square of `scale` pixels a side.
    pub fn scale(self, scale: u32) -> Self {
        Self { scale, ..self }
    }

    /// Shows this frame of every animation, counting from 0 and looping.
    pub fn frame(self, frame: usize) -> Self {
        Self { moment: Moment::Frame(frame), ..self }
    }

    /// Shows every animation as it stands after `millis`.
    pub fn time(self, millis: u64) -> Self {
        Self { moment: Moment::Millis(millis), ..self }
    }

    /// Writes PNG files on at most this many threads; the bytes are the same on any number. The
    /// default, 0, is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The width and height in pixels, or why the picture cannot be drawn.
    pub fn size(&self) -> Result<(u32, u32), RenderError> {
        let (width, height) = self.view().1;
        let [width, height] = [width, height].map(|it| it.saturating_mul(self.scale.into()));
        if width.max(height) >= 1 << 31 || !(1..=1 << 32).contains(&(width * height)) {
            return Err(RenderError::Size { width, height });
        }
        if self.layers.iter().any(|layer| layer.materials() != self.art.materials()) {
            return Err(RenderError::OtherMaterials);
        }
        self.rules().try_for_each(|rules| self.check_props(rules))?;
        Ok((width as u32, height as u32))
    }

    fn rules(&self) -> impl Iterator<Item = &Rules> {
        self.layers.iter().filter_map(|layer| layer.rules())
    }

    /// Refuses rules whose decals could not all be drawn.
    fn check_props(&self, rules: &Rules) -> Result<(), RenderError> {
        for rule in rules.iter() {
            for prop in rule.choices.iter().flat_map(|choice| &choice.props) {
                let frames = self.art.props().get(prop.id as usize).filter(|it| !it.is_empty());
                let fits =
                    frames.is_some_and(|it| it.iter().all(|frame| frame.size() == prop.size));
                if !fits || rules.tile_size() != self.art.cell_size() {
                    return Err(RenderError::OtherProps { rule: rule.name.clone(), prop: prop.id });
                }
            }
        }
        Ok(())
    }

    /// Draws the whole picture in memory.
    pub fn to_image(&self) -> Result<Image, RenderError> {
        let (width, height) = self.size()?;
        let mut image = Image::new(width / self.scale, height / self.scale)?;
        let stamps = Stamps::new(self.art, &TrueColour);
        let canvas = Canvas {
            picture: self,
            ink: &TrueColour,
            stamps: &stamps,
            stride: image.width() as usize,
        };
        canvas.draw(&mut Painter::new(), self.moment, 0, image.pixels_mut());
        Ok(if self.scale == 1 { image } else { image.scaled(self.scale)? })
    }
}

impl<T: Terrain> Picture<'_, T> {
    /// The pixel of the world at the top left, and the size before it is scaled.
    fn view(&self) -> ((i64, i64), (u64, u64)) {
        let (Rect { x, y, width, height }, (across, down)) = (self.area, self.art.cell_size());
        if self.art.grid() == GridKind::Square {
            let size = (u64::from(width) * u64::from(across), u64::from(height) * u64::from(down));
            return (self.art.projection().position(x, y), size);
        }
        let (left, top) = self.layers.first().map_or((0, 0), |layer| layer.origin());
        let pixels = self.art.projection().with_origin(left, top).bounds(self.area);
        ((pixels.x.into(), pixels.y.into()), (pixels.width.into(), pixels.height.into()))
    }
}
