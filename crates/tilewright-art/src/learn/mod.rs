//! Reading the order of a 47-tile sheet from its pixels.
//!
//! Each tile in turn is supposed to be the fill. The others are ranked by how far their sides and
//! corners stray from it, which deals out the 47 masks. The mean look of each of the five cases of
//! each quarter then deals them again, until nothing moves. Of these deals, the one whose
//! borders join up best wins: the means alone cannot tell an inner corner from a filled one.

mod assign;

use tilewright::{Corner, Rect, Side, Tile};

use crate::{
    Donor, Error, Image, Layout, Rgba, SheetOptions, Source, Warning,
    border::{Case, difference, mean, pieces, premultiplied, strip},
    colour::is_clear,
    layout::Cell,
    scan::{JOINS_UP, roughness},
    sheet::{Block, Placement, keyed, quarters},
    tileset::Quarters,
};

/// A part of a tile is compared as at most this many samples a side.
const SAMPLES: u32 = 8;
const MAX_CELLS: u32 = 100;
const MAX_ROUNDS: usize = 6;
/// With more tiles in doubt than this, the picture is something else.
const MAX_DOUBTFUL: usize = 16;
const CASES: [Case; 5] = [Case::Outer, Case::Level, Case::Upright, Case::Inner, Case::Fill];

/// The order of a sheet, as its pixels show it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Learnt {
    /// A built-in layout, if the order turns out to be one; otherwise a new one.
    pub layout: Layout,
    /// The size of a tile.
    pub tile: (u32, u32),
    /// The tiles that a person should look at.
    pub warnings: Vec<Warning>,
}

impl Layout {
    /// Reads each tile's mask from a sheet that holds all 47 in any order.
    ///
    /// The tiles must run from `at` to the far edges of the picture. Without a tile size they are
    /// taken to be square.
    pub fn learn(source: &Source, options: &SheetOptions, name: &str) -> Result<Learnt, Error> {
        let picture = &*keyed(&source.frames()[0], options)?;
        let sizes = (4..=picture.height().min(1_024)).map(|side| (side, side));
        let sizes: Vec<_> = options.tile.map_or_else(|| sizes.collect(), |tile| vec![tile]);
        let grids = sizes.into_iter().filter_map(|tile| Grid::new(picture, options, tile));
        match grids.filter_map(|grid| grid.learn(name)).min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((roughness, learnt))
                if roughness < JOINS_UP && learnt.warnings.len() <= MAX_DOUBTFUL =>
            {
                Ok(learnt)
            }
            Some(_) => {
                Err(Error::Unlearnable("the tiles do not show the 47 shapes clearly enough"))
            }
            None => Err(Error::Unlearnable(
                "the picture is not a grid of 47 to 100 cells with at least 47 drawn",
            )),
        }
    }
}

/// What is compared of one drawn cell.
struct Look {
    cell: usize,
    quarters: [Vec<Rgba>; 4],
    /// The middle of each side, and the tip of each corner.
    sides: [Vec<Rgba>; 4],
    corners: [Vec<Rgba>; 4],
}

struct Grid<'a> {
    picture: &'a Image,
    placement: Placement,
    quarters: Quarters,
    size: (u32, u32),
    looks: Vec<Look>,
}

/// For each look, each quarter and each case: how far the look is from that case's mean.
type Misfits = Vec<[[u32; CASES.len()]; 4]>;

impl<'a> Grid<'a> {
    fn new(picture: &'a Image, options: &SheetOptions, tile: (u32, u32)) -> Option<Self> {
        let (at, spacing) = (options.at.unwrap_or_default(), options.spacing.unwrap_or(0));
        let count = |side: u32, at: u32, tile: u32| {
            let room = side.checked_sub(at)?.checked_sub(options.margin.unwrap_or(0))?;
            room.checked_add(spacing)?.checked_div(tile.checked_add(spacing)?)
        };
        let size = (count(picture.width(), at.0, tile.0)?, count(picture.height(), at.1, tile.1)?);
        let cells = size.0.checked_mul(size.1).filter(|cells| (47..=MAX_CELLS).contains(cells))?;
        let blank = Layout::of_tiles("", size.0, vec![Cell::Blank; cells as usize]);
        let options = options.clone().tile(tile.0, tile.1);
        let placement = Placement::new(picture.size(), &blank, &options).ok()?;
        let quarters = quarters(&blank, tile, options.cut).ok()?;

        let mut looks = Vec::new();
        for cell in 0..cells as usize {
            let image = picture.cut_out(placement.area(0, blank.place(cell))).ok()?;
            if !image.pixels().iter().all(|&pixel| is_clear(pixel)) {
                looks.push(Look::new(cell, &image, quarters));
            }
        }
        (looks.len() >= Tile::ALL.len()).then_some(Self {
            picture,
            placement,
            quarters,
            size,
            looks,
        })
    }

    /// The likeliest order, and its roughness.
    fn learn(&self, name: &str) -> Option<(f32, Learnt)> {
        let mut deals: Vec<_> =
            self.looks.iter().map(|it| self.refine(self.first_deal(it))).collect();
        deals.sort_unstable();
        deals.dedup();
        let scored = deals.into_iter().map(|(deal, misfits)| {
            let layout = self.layout(&deal, name);
            let Self { picture, placement, quarters, .. } = *self;
            let block =
                Block { picture, donor: None, layout: &layout, placement, quarters, frame: 0 };
            (roughness(&block.borders(&pieces(&layout), Donor::Replace)), layout, deal, misfits)
        });
        let (roughness, layout, deal, misfits) = scored.min_by(|a, b| a.0.total_cmp(&b.0))?;

        let mut doubtful = Vec::new();
        for (&tile, &look) in Tile::ALL.iter().zip(&deal) {
            let own = misfit(&misfits[look], tile);
            if Tile::ALL.iter().any(|&it| it != tile && misfit(&misfits[look], it) <= own) {
                doubtful.push(self.looks[look].cell);
            }
        }
        doubtful.sort_unstable();

        let warnings = doubtful.iter().map(|&cell| layout.place(cell));
        let warnings = warnings.map(|(column, row)| Warning::Doubtful { column, row }).collect();

        let is_same = |known: &&Layout| {
            let agrees = |(a, b): (&Cell, &Cell)| *a == Cell::Blank || a == b;
            known.size() == self.size && layout.cells().iter().zip(known.cells()).all(agrees)
        };
        let layout = Layout::all().iter().find(is_same).cloned().unwrap_or(layout);
        Some((roughness, Learnt { layout, tile: self.quarters.tile, warnings }))
    }

    fn layout(&self, deal: &[usize], name: &str) -> Layout {
        let mut cells = vec![Cell::Blank; (self.size.0 * self.size.1) as usize];
        for (tile, &look) in Tile::ALL.iter().zip(deal) {
            cells[self.looks[look].cell] = Cell::Drawn(tile.mask().bits());
        }
        Layout::of_tiles(name, self.size.0, cells)
    }

    /// Edges and inner corners go to the tiles that differ most from `fill` in those places.
    fn first_deal(&self, fill: &Look) -> Vec<usize> {
        let gaps = |a: &[Vec<Rgba>; 4], b: &[Vec<Rgba>; 4]| -> [i64; 4] {
            std::array::from_fn(|at| {
                i64::from(difference(&a[at], &b[at])) * 64 / a[at].len() as i64
            })
        };
        let gap = |it: &Look| (gaps(&it.sides, &fill.sides), gaps(&it.corners, &fill.corners));
        let gaps: Vec<_> = self.looks.iter().map(gap).collect();
        self.deal(|look, tile| {
            let signed = |is_plain: bool, gap: i64| if is_plain { gap } else { -gap };
            let cost = |at: usize| {
                let is_filled = Case::of(tile, Corner::ALL[at]) == Case::Fill;
                signed(tile.connects(Side::ALL[at]), gaps[look].0[at])
                    + signed(is_filled, gaps[look].1[at])
            };
            (0..4).map(cost).sum()
        })
    }

    fn refine(&self, mut deal: Vec<usize>) -> (Vec<usize>, Misfits) {
        let mut misfits = self.misfits(&deal);
        for _ in 0..MAX_ROUNDS {
            let next = self.deal(|look, tile| misfit(&misfits[look], tile));
            if next == deal {
                break;
            }
            deal = next;
            misfits = self.misfits(&deal);
        }
        (deal, misfits)
    }

    /// The look that each of the 47 tiles gets.
    fn deal(&self, cost: impl Fn(usize, Tile) -> i64) -> Vec<usize> {
        let row = |tile| (0..self.looks.len()).map(|look| cost(look, tile)).collect();
        assign::cheapest(&Tile::ALL.map(row))
    }

    fn misfits(&self, deal: &[usize]) -> Misfits {
        let typical = |at: usize, case: Case| -> Vec<Rgba> {
            let dealt = Tile::ALL.iter().zip(deal);
            let dealt = dealt.filter(|&(&tile, _)| Case::of(tile, Corner::ALL[at]) == case);
            let parts: Vec<_> = dealt.map(|(_, &look)| &self.looks[look].quarters[at]).collect();
            (0..parts[0].len()).map(|pixel| mean(parts.iter().map(|part| part[pixel]))).collect()
        };
        let means = [0, 1, 2, 3].map(|at| CASES.map(|case| typical(at, case)));
        let misfits = |look: &Look| {
            [0, 1, 2, 3].map(|at| means[at].each_ref().map(|it| difference(it, &look.quarters[at])))
        };
        self.looks.iter().map(misfits).collect()
    }
}

fn misfit(misfits: &[[u32; CASES.len()]; 4], tile: Tile) -> i64 {
    let quarters = misfits.iter().zip(Corner::ALL);
    quarters.map(|(cases, quarter)| i64::from(cases[Case::of(tile, quarter) as usize])).sum()
}

impl Look {
    fn new(cell: usize, tile: &Image, quarters: Quarters) -> Self {
        let (width, height) = tile.size();
        let depth = (width.min(height) / 8).max(1);
        let middle = |side: Side| {
            let area = strip(tile.bounds(), side, depth);
            match side {
                Side::N | Side::S => Rect { x: (width - depth) as i32 / 2, width: depth, ..area },
                Side::E | Side::W => Rect { y: (height - depth) as i32 / 2, height: depth, ..area },
            }
        };
        let tip = |corner: Corner| {
            let (upright, level) = corner.sides();
            strip(strip(tile.bounds(), upright, depth), level, depth)
        };
        Self {
            cell,
            quarters: Corner::ALL.map(|quarter| shrunk(tile, quarters.area(quarter))),
            sides: Side::ALL.map(|side| shrunk(tile, middle(side))),
            corners: Corner::ALL.map(|corner| shrunk(tile, tip(corner))),
        }
    }
}

/// `area`, averaged down to at most [`SAMPLES`] a side.
fn shrunk(tile: &Image, area: Rect) -> Vec<Rgba> {
    let step = (area.width.div_ceil(SAMPLES).max(1), area.height.div_ceil(SAMPLES).max(1));
    let grid = Rect::new(0, 0, area.width.div_ceil(step.0), area.height.div_ceil(step.1));
    let sample = |(x, y): (i32, i32)| {
        let block =
            Rect::new(area.x + x * step.0 as i32, area.y + y * step.1 as i32, step.0, step.1);
        let pixels = block.intersection(area).into_iter().flat_map(Rect::cells);
        mean(pixels.map(|(x, y)| premultiplied(tile.at(x as u32, y as u32))))
    };
    grid.cells().map(sample).collect()
}
