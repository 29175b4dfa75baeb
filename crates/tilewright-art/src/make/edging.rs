//! A whole set from one fill tile.

use super::{Spot, paint};
use crate::{
    Error, Image, Rgba, TileSet,
    border::{Case, mean},
    colour::{CLEAR, is_clear, over},
    error::check_size,
    image::MAX_TILE,
};

/// What [`TileSet::from_fill`] draws where the material ends. The default is a dark outline, one
/// pixel wide, with rounded corners.
#[derive(Clone, Debug, Default)]
pub struct Edging {
    strip: Option<Image>,
    outline: Option<u32>,
    colour: Option<Rgba>,
    radius: Option<u32>,
    inset: u32,
}

impl Edging {
    /// A drawing of the top edge, to be turned for the other sides and bent round the corners.
    ///
    /// It is drawn over the fill. Clear pixels above the drawing cut the fill away.
    #[must_use]
    pub fn strip(self, strip: Image) -> Self {
        Self { strip: Some(strip), ..self }
    }

    /// The width of the outline: 1 if unset, or 0 with a strip.
    #[must_use]
    pub fn outline(self, pixels: u32) -> Self {
        Self { outline: Some(pixels), ..self }
    }

    /// The colour of the outline. If unset, a dark shade of the fill.
    #[must_use]
    pub fn colour(self, colour: Rgba) -> Self {
        Self { colour: Some(colour), ..self }
    }

    /// The radius of outer corners; 0 is square. If unset, a quarter of the tile.
    #[must_use]
    pub fn radius(self, pixels: u32) -> Self {
        Self { radius: Some(pixels), ..self }
    }

    /// How far inside its cell the material ends.
    #[must_use]
    pub fn inset(self, pixels: u32) -> Self {
        Self { inset: pixels, ..self }
    }
}

impl TileSet {
    /// Makes all 47 tiles from one that repeats, by drawing `edging` round it.
    pub fn from_fill(fill: &Image, edging: &Edging) -> Result<Self, Error> {
        let size = check_size("a tile", fill.size(), MAX_TILE)?;
        let brush = Brush::new(edging, fill, size.0.min(size.1) / 2).ok_or(Error::Options(
            "the outline, the edge strip and the corner radius must each fit in half a tile, \
             with the inset",
        ))?;
        paint(fill, size, |spot| {
            brush.paint(fill.at(spot.at.0, spot.at.1), depth(spot, brush.inset, brush.radius))
        })
    }
}

/// An [`Edging`] with its defaults settled.
pub(super) struct Brush<'a> {
    strip: Option<&'a Image>,
    outline: u32,
    colour: Rgba,
    pub(super) radius: u32,
    pub(super) inset: u32,
}

impl<'a> Brush<'a> {
    /// `None` if the edging reaches more than `deepest` pixels into a tile.
    pub(super) fn new(edging: &'a Edging, fill: &Image, deepest: u32) -> Option<Self> {
        let (strip, inset) = (edging.strip.as_ref(), edging.inset);
        let room = deepest.checked_sub(inset)?;
        let outline = edging.outline.unwrap_or(u32::from(strip.is_none()).min(room));
        let radius = edging.radius.unwrap_or((fill.width().min(fill.height()) / 4).min(room));
        let colour = edging.colour.unwrap_or_else(|| shade(fill));
        let fits = outline.max(radius).max(strip.map_or(0, Image::height)) <= room;
        fits.then_some(Self { strip, outline, colour, radius, inset })
    }

    /// What becomes of a pixel of the fill that lies so far inside an edge, and so far along it.
    pub(super) fn paint(&self, ground: Rgba, edge: Option<(i32, u32)>) -> Rgba {
        let Some((depth, along)) = edge else { return ground };
        let Ok(depth) = u32::try_from(depth) else { return CLEAR };
        let pixel = match self.strip {
            Some(strip) if depth < strip.height() => {
                let column = along % strip.width();
                if (0..=depth).all(|y| is_clear(strip.at(column, y))) {
                    return CLEAR;
                }
                over(strip.at(column, depth), ground)
            }
            _ => ground,
        };
        if depth < self.outline { over(self.colour, pixel) } else { pixel }
    }
}

/// How far inside the material a pixel lies, and how far along the nearest edge.
fn depth(spot: Spot, inset: u32, radius: u32) -> Option<(i32, u32)> {
    let (u, v) = (spot.inward.0 as i32, spot.inward.1 as i32);
    let (inset, radius) = (inset as i32, radius as i32);
    // From a grid point to the centre of the pixel this far off, rounded down.
    let reach = |u: i32, v: i32| ((2 * u + 1).pow(2) + (2 * v + 1).pow(2)).isqrt() / 2;
    let centre = inset + radius - 1;
    let (depth, is_level) = match spot.case {
        Case::Fill => return None,
        Case::Level => (v, true),
        Case::Upright => (u, false),
        Case::Outer if u <= centre && v <= centre => {
            (centre - reach(centre - u, centre - v), v <= u)
        }
        Case::Outer => (u.min(v), v <= u),
        Case::Inner if radius == 0 => (u.max(v), v >= u),
        Case::Inner => (reach(u, v), v >= u),
    };
    Some((depth - inset, if is_level { spot.at.0 } else { spot.at.1 }))
}

/// A colour that stands out from the fill: darker, unless it is dark already.
fn shade(fill: &Image) -> Rgba {
    let [r, g, b, _] = mean(fill.pixels().iter().copied().filter(|&pixel| !is_clear(pixel)));
    let is_dark = r.max(g).max(b) < 64;
    let [r, g, b] = [r, g, b].map(|channel| if is_dark { channel + 80 } else { channel / 5 * 2 });
    [r, g, b, 255]
}
