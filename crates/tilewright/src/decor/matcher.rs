//! Runs rules over an area, 64 cells at a time.
//!
//! Rules are *tried* in one order, as the first of a group shuts out the rest, and *drawn* in
//! another. So there are two steps. The first goes down the area in bands that fit the cache, and
//! notes where each rule fires as [`Hits`]: words of bits, with the empty ones left out. Patterns go
//! first, as they cost least, and dice are thrown only where one fits. The second step takes the
//! rules in drawing order and turns their bits into decals, which so need no sorting.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::{
    Decal, Ground, Lattice, Matches, Rules,
    apart::Claims,
    compiled::Compiled,
    planes::{Planes, ones, span, those},
    rules::Tables,
};
use crate::{Rect, material::Dice, shuffle::best_level};

const BAND_CELLS: u32 = 64 * 1024;

/// The cells, of 64 in a row from `(x, y)`, at which a rule fires in one orientation.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hits {
    pub(super) cells: u64,
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) orientation: u8,
}

/// Scratch memory for running rules.
#[derive(Clone, Debug, Default)]
pub(crate) struct Matcher {
    planes: Planes,
    /// A mask for each group, of the cells that are still open to it.
    open: Vec<u64>,
    /// A mask for each orientation of the rule at hand.
    fits: Vec<u64>,
    /// By rule: the hits so far, and where those of this band start.
    hits: Vec<(Vec<Hits>, usize)>,
    claims: Claims,
    sorted: Vec<Decal>,
}

impl Matcher {
    /// Gives the decals of the rules that fire in `area`, in drawing order.
    #[inline]
    pub(crate) fn run(
        &mut self,
        rules: &Rules,
        ground: &dyn Ground,
        area: Rect,
        mut place: impl FnMut(Decal),
    ) {
        let (tables, dice) = (&*rules.0, ground.dice());
        self.find(tables, ground, area);
        let rule = |number: &u16| &tables.rules[usize::from(*number)];
        for tier in tables.drawing_order.chunk_by(|a, b| rule(a).tier == rule(b).tier) {
            self.sorted.clear();
            for rule in tier.iter().map(rule) {
                let hits = &self.hits[usize::from(rule.number)].0;
                match rule.rule.sort {
                    true => decals(rule, dice, hits, |decal| self.sorted.push(decal)),
                    false => decals(rule, dice, hits, &mut place),
                }
            }
            self.sorted.sort_unstable();
            self.sorted.iter().copied().for_each(&mut place);
        }
    }

    fn find(&mut self, tables: &Tables, ground: &dyn Ground, area: Rect) {
        self.hits.resize_with(tables.rules.len(), Default::default);
        self.hits.iter_mut().for_each(|(hits, _)| hits.clear());
        let (level, mut parts) = (best_level(), 0);
        ground.present(area, &mut |part| {
            parts += 1;
            let height = (BAND_CELLS / part.width).max(16 + 4 * tables.rivalry);
            for y in part.rows().step_by(height as usize) {
                if let Some(band) = part.intersection(Rect { y: y as i32, height, ..part }) {
                    dispatch!(level, _simd => self.find_in_band(level, tables, ground, band));
                }
            }
        });
        if parts > 1 {
            // Chunks come from left to right, so this puts them row by row.
            self.hits.iter_mut().for_each(|(hits, _)| hits.sort_by_key(|hits| hits.y));
        }
    }

    /// It is inlined so as to be compiled for the widest vectors that there are.
    #[inline(always)]
    fn find_in_band(&mut self, level: Level, tables: &Tables, ground: &dyn Ground, band: Rect) {
        let Self { planes, open, fits, hits, claims, .. } = self;
        // Rivals for a place may lie outside the band.
        planes.read(level, ground, &tables.questions, band.grown(tables.rivalry), tables.sight);
        let (len, dice) = (planes.present.len(), ground.dice());
        open.clear();
        (0..tables.groups).for_each(|_| open.extend_from_slice(&planes.present));

        for (rule, (hits, start)) in tables.rules.iter().zip(hits.iter_mut()) {
            *start = hits.len();
            let open = rule.group.map(|group| &mut open[group * len..][..len]);
            let mut fits_somewhere = false;
            fits.clear();
            for (at, orientation) in rule.orientations.iter().enumerate() {
                fits.extend_from_slice(open.as_deref().unwrap_or(&planes.present));
                let mut tests = orientation.tests.iter();
                fits_somewhere |= loop {
                    let Some(&test) = tests.next() else { break true };
                    if !planes.narrow(&mut fits[at * len..], test) {
                        break false;
                    }
                };
            }
            if fits_somewhere {
                fire(rule, dice, planes, fits, open, hits);
            }
        }

        claims.settle(tables, dice, band, hits);
        if tables.rivalry > 0 {
            for hit in hits.iter_mut().flat_map(|(hits, start)| &mut hits[*start..]) {
                let columns = span(i64::from(band.x) - i64::from(hit.x), band.width);
                hit.cells &= if band.contains(band.x, hit.y) { columns } else { 0 };
            }
        }
    }
}

/// Notes where a rule fires, given where each orientation fits, and closes those cells to its group.
#[inline(always)]
fn fire(
    rule: &Compiled,
    dice: Dice,
    planes: &Planes,
    fits: &[u64],
    mut open: Option<&mut [u64]>,
    hits: &mut Vec<Hits>,
) {
    let (len, count) = (planes.present.len(), rule.orientations.len());
    let ends_group = rule.always_ends_group();

    if count == 1 && !rule.is_choosy && ends_group == Some(true) {
        // Every word is written and only the full ones are kept, with no branch to guess wrong.
        let (mut kept, mut end) = ([Hits::default(); 64], 0);
        for (y, row) in (planes.window.y..).zip(fits.chunks_exact(planes.stride)) {
            for (x, &cells) in (planes.window.x..).step_by(64).zip(row) {
                kept[end % 64] = Hits { cells, x, y, orientation: 0 };
                end += usize::from(cells != 0);
                if end == 64 {
                    hits.extend_from_slice(&kept);
                    end = 0;
                }
            }
        }
        hits.extend_from_slice(&kept[..end]);
        if let Some(open) = open {
            open.iter_mut().zip(fits).for_each(|(open, fired)| *open &= !fired);
        }
        return;
    }

    let words = (0..planes.window.height as i32)
        .flat_map(|row| (0..planes.stride as i32).map(move |column| (column * 64, row)))
        .map(|(dx, dy)| (planes.window.x + dx, planes.window.y + dy));
    for (word, (x, y)) in words.enumerate() {
        let mut ways = [0; 8];
        let ways = &mut ways[..count];
        ways.iter_mut().enumerate().for_each(|(at, way)| *way = fits[at * len + word]);
        let mut fired = ways.iter().fold(0, |any, way| any | way);
        let throw = |bit: u32| rule.throw(dice, x + bit as i32, y);
        if rule.is_choosy {
            if rule.rule.lattice != Lattice::every(1, 1) {
                fired = those(fired, |bit| throw(bit).is_on_lattice());
            }
            fired = throw(0).lucky_among(fired);
            if rule.has_noise() {
                fired = those(fired, |bit| throw(bit).is_in_patch());
            }
        }
        if fired == 0 {
            continue;
        }
        choose_ways(rule.rule.matches, ways, fired, |bit, count| throw(bit).orientation(count));
        for (orientation, &cells) in (0..).zip(&*ways).filter(|(_, cells)| **cells != 0) {
            hits.push(Hits { cells, x, y, orientation });
            let flip = rule.orientations[usize::from(orientation)].flip;
            if let Some(open) = &mut open {
                open[word] &= !match ends_group {
                    Some(true) => cells,
                    Some(false) => 0,
                    None => those(cells, |bit| rule.choice_ends_group(throw(bit).choice(flip))),
                };
            }
        }
    }
}

/// Leaves in `ways`, a word for each orientation, only what is used at the cells that `fired`.
#[inline]
pub(super) fn choose_ways(
    matches: Matches,
    ways: &mut [u64],
    mut fired: u64,
    pick: impl Fn(u32, u32) -> u32,
) {
    for way in ways.iter_mut() {
        *way &= fired;
        if matches == Matches::First {
            fired &= !*way;
        }
    }
    if matches == Matches::Random {
        for bit in ones(fired) {
            let fits = |way: &u64| way >> bit & 1 == 1;
            let picked = pick(bit, ways.iter().filter(|way| fits(way)).count() as u32);
            for (number, way) in (0..).zip(ways.iter_mut().filter(|way| fits(way))) {
                *way &= !(u64::from(number != picked) << bit);
            }
        }
    }
}

/// Gives a rule's decals row by row, and at each cell by orientation.
#[inline]
fn decals(rule: &Compiled, dice: Dice, hits: &[Hits], mut place: impl FnMut(Decal)) {
    if !hits.is_empty()
        && let Some(decal) = rule.only_decal(dice)
    {
        return each_cell(hits, |x, y| place(Decal { x, y, ..decal }));
    }
    for ways in hits.chunk_by(|a, b| (a.x, a.y) == (b.x, b.y)) {
        let Hits { x, y, .. } = ways[0];
        for bit in ones(ways.iter().fold(0, |any, way| any | way.cells)) {
            for way in ways.iter().filter(|way| way.cells >> bit & 1 == 1) {
                rule.place(rule.throw(dice, x + bit as i32, y), way.orientation, &mut place);
            }
        }
    }
}

/// Visits the cells of `hits` in order. Most words have a few, and a loop over those would end at
/// a point that the processor cannot guess; so the first few are listed whether they are there or not.
#[inline]
fn each_cell(hits: &[Hits], mut visit: impl FnMut(i32, i32)) {
    const ROOM: usize = 128;
    let (mut listed, mut end) = ([(0, 0); ROOM], 0);
    for (at, &Hits { mut cells, x, y, .. }) in hits.iter().enumerate() {
        loop {
            for _ in 0..3 {
                listed[end % ROOM] = (x.wrapping_add_unsigned(cells.trailing_zeros()), y);
                end += usize::from(cells != 0);
                cells &= cells.wrapping_sub(1);
            }
            if cells == 0 {
                break;
            }
        }
        if end >= ROOM - 64 || at + 1 == hits.len() {
            listed[..end].iter().for_each(|&(x, y)| visit(x, y));
            end = 0;
        }
    }
}
