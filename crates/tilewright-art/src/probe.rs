//! What the tiles of a sheet of diamonds or hexes show at their sides and corners.
//!
//! Their borders are slanted, and hexes have no square to be laid flat in, so they are not compared
//! pixel by pixel. Each side or corner is sampled for colours that the fill does not have: an
//! outline, a cliff, another ground or nothing. Detection and `check` both rest on this.

use std::collections::BTreeSet;

use tilewright::{Rect, Shape, Side, Tiling};

use crate::{
    Image, Rgba, TileSet,
    border::premultiplied,
    colour::is_clear,
    grid::{DIAMOND, triangles},
    layout::Cell,
    sheet::{Part, Reader},
};

type Point = (f32, f32);

/// Samples each way in one spot.
const STEPS: u32 = 16;
/// Borders show if there is this much more of other colours where they should be.
const LEAST_CONTRAST: f32 = 0.1;

/// A part of a tile's outline. Side `i` runs clockwise from corner `i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Side(usize),
    Corner(usize),
}

/// One spot of one tile.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Probe {
    /// Among the parts.
    pub(crate) part: usize,
    pub(crate) spot: Spot,
    /// Whether the material should reach it.
    pub(crate) is_inside: bool,
    /// How much of it is unlike the fill, from 0 to 1.
    pub(crate) foreign: f32,
    pub(crate) area: Rect,
}

/// Where a border leaves a tile, to go on in the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crossing {
    pub(crate) part: usize,
    pub(crate) side: usize,
    /// Which way the side runs on screen, from outside the material. Crossings that agree can meet.
    pub(crate) heading: (i32, i32),
    /// How far along the side the fill starts, and how long the side is, in pixels.
    pub(crate) depth: f32,
    pub(crate) length: f32,
    pub(crate) area: Rect,
}

/// What one frame shows.
pub(crate) struct Survey {
    pub(crate) probes: Vec<Probe>,
    pub(crate) crossings: Vec<Crossing>,
}

/// One tile, and what its layout says of it.
struct Specimen<'a> {
    image: &'a Image,
    fill: &'a Image,
    colours: &'a BTreeSet<Rgba>,
    corners: Vec<Point>,
    /// Whether the material reaches each corner, and each side where that counts.
    holds: Vec<bool>,
    joins: Option<Vec<bool>>,
}

impl Survey {
    /// `set` is what the parts make.
    pub(crate) fn new(reader: &Reader, parts: &[Part], set: &TileSet) -> Self {
        let mut survey = Self { probes: Vec::new(), crossings: Vec::new() };
        for (at, part) in parts.iter().enumerate().filter(|(_, part)| !part.is_blank()) {
            let Some((corners, holds, joins)) = expected(reader, part) else { continue };
            let cells = reader.layout.cells();
            let fill = match (cells[part.cell], corners.len()) {
                (Cell::Drawn(number), 3) => {
                    let full = parts.iter().find(|it| cells[it.cell] == Cell::Drawn(number | 7));
                    &full.unwrap_or(part).image
                }
                _ => set.get(set.tiling().fill()),
            };
            let Some(colours) = &colours_within(fill, &corners) else { continue };
            // In a tall corner set, one ground may overhang the other's corner.
            let may_be_hidden = joins.is_none() && reader.tile.1 > reader.footprint.cell().1;
            let specimen = Specimen { image: &part.image, fill, colours, corners, holds, joins };
            // Only the inner corners of a donor are read.
            let is_donor = cells[part.cell].is_donor();
            let is_read = |it: &Probe| !(it.is_inside && (is_donor || may_be_hidden));
            survey.probes.extend(specimen.probes(at).filter(is_read));
            if !is_donor {
                survey.crossings.extend(specimen.crossings(at));
            }
        }
        survey
    }

    /// What is usual at spots like this one: inside the material, and outside it. `None` if the
    /// two cannot be told apart.
    fn levels(&self, like: Spot) -> Option<[f32; 2]> {
        let is_alike =
            |it: &&Probe| matches!(it.spot, Spot::Side(_)) == matches!(like, Spot::Side(_));
        let [inside, outside] = [true, false].map(|is_inside| {
            let probes = self.probes.iter().filter(is_alike).filter(|it| it.is_inside == is_inside);
            median(probes.map(|it| it.foreign).collect())
        });
        let (inside, outside) = (inside.unwrap_or(0.0), outside?);
        (outside - inside >= LEAST_CONTRAST).then_some([inside, outside])
    }

    /// The probes that plainly show what they should not.
    pub(crate) fn mistakes(&self) -> Vec<Probe> {
        let levels = [Spot::Side(0), Spot::Corner(0)].map(|like| self.levels(like));
        let is_wrong = |probe: &Probe| {
            let Some([inside, outside]) =
                levels[usize::from(matches!(probe.spot, Spot::Corner(_)))]
            else {
                return false;
            };
            match probe.is_inside {
                true => probe.foreign > inside + 0.6 * (outside - inside),
                // A border at the back may be far thinner than the cliff at the front.
                false => probe.foreign < inside + 0.03,
            }
        };
        self.probes.iter().copied().filter(is_wrong).collect()
    }

    /// From 0, if every spot is as the layout says, to 1, if no border can be made out.
    pub(crate) fn misfit(&self) -> f32 {
        match self.probes.first().and_then(|first| self.levels(first.spot)) {
            Some(_) => self.mistakes().len() as f32 / self.probes.len() as f32,
            None => 1.0,
        }
    }
}

/// A tile's corners, whether the material reaches each, and whether each side joins.
type Expected = (Vec<Point>, Vec<bool>, Option<Vec<bool>>);

fn expected(reader: &Reader, part: &Part) -> Option<Expected> {
    let footprint = &reader.footprint;
    let point = |(x, y): (i32, i32)| (x as f32, y as f32);
    let corners = footprint.corners().into_iter().map(point).collect();
    match (reader.layout.shape_in(part.cell), reader.layout.cells()[part.cell]) {
        (Some(Shape::Blob(tile)), _) => {
            let holds = DIAMOND.map(|corner| tile.is_open(corner) && !tile.has_piece(corner));
            Some((corners, holds.into(), Some(Side::ALL.map(|side| tile.connects(side)).into())))
        }
        (Some(Shape::Dual(vertex)), _) => {
            Some((corners, DIAMOND.map(|corner| vertex.has(corner)).into(), None))
        }
        (Some(Shape::Hex(mask)), _) => {
            let holds = (0..6).map(|corner| mask.connects(corner + 5) && mask.connects(corner));
            Some((corners, holds.collect(), Some((0..6).map(|side| mask.connects(side)).collect())))
        }
        (None, Cell::Drawn(number)) if reader.layout.tiling() == Tiling::HexDual => {
            let round = triangles::round(footprint, reader.tile, reader.offset);
            let it = round.into_iter().find(|it| it.direction == number & triangles::REVERSED)?;
            let (x, y) = (footprint.cut.0 as i32 - it.at.0, footprint.cut.1 as i32 - it.at.1);
            let corners = it.steps.map(|step| point((x + step.0, y + step.1)));
            Some((corners.into(), it.bits.map(|bit| number & bit != 0).into(), None))
        }
        (Some(Shape::Single | Shape::HexDual(_)) | None, _) => None,
        _ => None,
    }
}

impl Specimen<'_> {
    fn corner(&self, corner: usize) -> Point {
        self.corners[corner % self.corners.len()]
    }

    fn is_foreign(&self, (x, y): Point) -> Option<bool> {
        let (x, y) = (x.floor() as i32 as u32, y.floor() as i32 as u32);
        // Artists differ over the pixels on the very edge.
        (!is_clear(self.fill.at(x, y)))
            .then(|| !self.colours.contains(&coarse(self.image.at(x, y))))
    }

    fn probes(&self, part: usize) -> impl Iterator<Item = Probe> {
        let count = self.corners.len();
        let sides = self.joins.iter().flatten().enumerate().map(move |(side, &is_inside)| {
            let (from, to) = (self.corner(side), self.corner(side + 1));
            let points = grid(|along, deep| {
                between(between(from, to, 0.34 + 0.32 * along), centre(&self.corners), 0.4 * deep)
            });
            self.probe(part, Spot::Side(side), is_inside, points)
        });
        // Beside a side that does not join, or among hexes, a corner says nothing more.
        let counts = move |&corner: &usize| {
            self.joins.as_ref().is_none_or(|it| count == 4 && it[corner] && it[(corner + 3) % 4])
        };
        sides.chain((0..count).filter(counts).map(move |corner| {
            let [before, own, after] = [count - 1, 0, 1].map(|step| self.corner(corner + step));
            let points = grid(|a, b| {
                let (a, b) = (between(own, before, 0.22 * a), between(own, after, 0.22 * b));
                (a.0 + b.0 - own.0, a.1 + b.1 - own.1)
            });
            self.probe(part, Spot::Corner(corner), self.holds[corner], points)
        }))
    }

    fn probe(&self, part: usize, spot: Spot, is_inside: bool, points: Vec<Point>) -> Probe {
        let seen: Vec<bool> = points.iter().filter_map(|&point| self.is_foreign(point)).collect();
        let foreign = seen.iter().filter(|&&it| it).count() as f32 / seen.len().max(1) as f32;
        Probe { part, spot, is_inside, foreign, area: bounds(&points) }
    }

    fn crossings(&self, part: usize) -> impl Iterator<Item = Crossing> {
        let count = self.corners.len();
        let ends = (0..count).flat_map(move |side| {
            [(side, side, (side + 1) % count), (side, (side + 1) % count, side)]
        });
        ends.filter(|&(_, from, _)| !self.holds[from]).filter_map(move |(side, from, to)| {
            // A corner set's border is deep and often has height, so where it starts says little.
            self.joins.as_ref().filter(|joins| joins[side])?;
            let (from, to, middle) = (self.corner(from), self.corner(to), centre(&self.corners));
            let length = (to.0 - from.0).hypot(to.1 - from.1);
            // A pixel or so inside the tile.
            let halfway = between(from, to, 0.5);
            let inside =
                between(halfway, middle, 1.0 / (middle.0 - halfway.0).hypot(middle.1 - halfway.1));
            let steps = (length / 2.0) as usize;
            let point = |step: usize| {
                let (x, y) = between(from, to, (step as f32 + 0.5) / length);
                (x + inside.0 - halfway.0, y + inside.1 - halfway.1)
            };
            let points: Vec<Point> = (0..steps).map(point).collect();
            // The fill starts where the most of what is foreign, less what is not, lies behind.
            let mut best = (0, 0);
            (1..).zip(&points).fold(0, |lead, (depth, &point)| {
                let lead = lead + self.is_foreign(point).map_or(0, |it| if it { 2 } else { -1 });
                best = best.max((lead, -depth));
                lead
            });
            let heading = ((to.0 - from.0) as i32, (to.1 - from.1) as i32);
            let heading = (heading.0.signum(), heading.1.signum());
            Some(Crossing {
                part,
                side,
                heading,
                depth: -best.1 as f32,
                length,
                area: bounds(&points),
            })
        })
    }
}

/// The colours of the fill. `None` if it is mostly clear, as that of a river or a fence is.
fn colours_within(fill: &Image, corners: &[Point]) -> Option<BTreeSet<Rgba>> {
    let turn = |(x, y): Point, at: usize| {
        let (a, b) = (corners[at], corners[(at + 1) % corners.len()]);
        (b.0 - a.0) * (y - a.1) - (b.1 - a.1) * (x - a.0)
    };
    let is_within = |&(x, y): &(i32, i32)| {
        (0..corners.len()).all(|at| turn((x as f32 + 0.5, y as f32 + 0.5), at) >= 0.0)
    };
    let pixels = fill.bounds().cells().filter(is_within).map(|(x, y)| fill.at(x as u32, y as u32));
    let (clear, drawn): (Vec<Rgba>, Vec<Rgba>) = pixels.partition(|&pixel| is_clear(pixel));
    (drawn.len() > clear.len()).then(|| drawn.into_iter().map(coarse).collect())
}

/// So that the grain of painted art does not count.
fn coarse(pixel: Rgba) -> Rgba {
    premultiplied(pixel).map(|channel| channel >> 4)
}

/// `point` at even steps from 0 to 1, both ways.
fn grid(point: impl Fn(f32, f32) -> Point) -> Vec<Point> {
    let share = |step: u32| (step as f32 + 0.5) / STEPS as f32;
    (0..STEPS * STEPS).map(|at| point(share(at % STEPS), share(at / STEPS))).collect()
}

fn between(a: Point, b: Point, share: f32) -> Point {
    (a.0 + (b.0 - a.0) * share, a.1 + (b.1 - a.1) * share)
}

fn centre(corners: &[Point]) -> Point {
    let (x, y) = corners.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    (x / corners.len() as f32, y / corners.len() as f32)
}

fn bounds(points: &[Point]) -> Rect {
    let span = |axis: fn(&Point) -> f32| {
        let pixels = points.iter().map(|point| axis(point).floor() as i32);
        let (first, last) = (pixels.clone().min().unwrap_or(0), pixels.max().unwrap_or(0));
        (first, last.abs_diff(first) + 1)
    };
    let ((x, width), (y, height)) = (span(|it| it.0), span(|it| it.1));
    Rect::new(x, y, width, height)
}

pub(crate) fn median(mut values: Vec<f32>) -> Option<f32> {
    values.sort_by(f32::total_cmp);
    values.get(values.len() / 2).copied()
}
