//! Outlines that step or break where two pieces meet.
//!
//! Real art seldom joins exactly, so a break alone is no fault. It is one if
//!
//! - the tile's edge would join far better a few pixels further in or out; or
//! - the tile joins worse than its peers, which agree with each other; or
//! - the break is greater than the art's own raggedness explains.
//!
//! Each is weighed against how the set's other tiles join, which is the artist's own standard.

use std::{cell::LazyCell, ops::Range};

use tilewright::{Rect, Shape, Side};

use super::{
    Subject,
    texture::{Break, Texture, is_close},
};
use crate::{
    Rgba,
    border::{Border, Case, Profile, lines, read_from},
};

/// How far an edge is tried inwards and outwards. A step of one pixel is only a slope.
const SHIFTS: [isize; 6] = [2, -2, 3, -3, 4, -4];
/// What matches best this far off is another part of the texture, and no edge that has slipped.
const FAR_SHIFTS: [isize; 2] = [6, -6];

/// Moving an edge must gain this much at each of its borders, summed over pixels and channels.
const NOTICEABLE: usize = 50;

/// It must also gain as much as the art changes anyway, on tiles of this many pixels, and more in
/// proportion on larger ones, where a step of a few pixels shows less.
const PLAIN_TILE: usize = 22;

/// A border that does not carry on into those that it meets.
pub(super) struct Seam<'a> {
    pub(super) border: &'a Border,
    pub(super) with: &'a Border,
    /// Along the border, from the start of its line.
    pub(super) span: Range<usize>,
}

/// A border, those that it meets, and how it meets the middling one. Going by that one, a bad tile
/// does not condemn all those that it touches.
struct Joint<'a> {
    border: &'a Border,
    partners: Vec<&'a Border>,
    with: &'a Border,
    found: Break,
}

struct Judge<'a> {
    subject: &'a Subject<'a>,
    texture: &'a Texture,
}

/// Whether most of the fill is not in the fill tile's colours, as where each case has a colour of its own.
pub(super) fn is_patchwork(borders: &[Border], texture: &Texture) -> bool {
    let is_inside = |it: &&Border| it.profile == Profile::Full && it.line.is_cut;
    let full: Vec<_> = borders.iter().filter(is_inside).collect();
    let is_foreign = |pixel: &&Rgba| !texture.is_fill(**pixel);
    let foreign = full
        .iter()
        .filter(|it| it.pixels.iter().filter(is_foreign).count() * 4 > it.pixels.len() * 3);
    foreign.count() * 2 > full.len()
}

pub(super) fn seams<'a>(
    subject: &Subject<'_>,
    borders: &'a [Border],
    texture: &Texture,
) -> Vec<Seam<'a>> {
    let judge = Judge { subject, texture };
    let joints = judge.joints(borders);
    let raggedness = LazyCell::new(|| judge.raggedness(borders));

    let (mut displaced, mut broken) = (Vec::new(), Vec::<&Joint<'_>>::new());
    for joint in joints.iter().filter(|joint| !joint.found.span.is_empty()) {
        let Joint { border, ref found, .. } = *joint;
        let excess = found.pixels.saturating_sub(speck(border));
        let is_broken = match usual(joint, &joints) {
            Some((usual, _)) if usual.border.pixels == border.pixels && *raggedness > 0 => false,
            _ if !border.line.is_cut && judge.is_displaced(border, &joints) => {
                displaced.push(joint);
                continue;
            }
            _ if excess == 0 || is_habitual(joint, &joints) => false,
            Some((usual, dissenters)) if usual.border.pixels != border.pixels => {
                excess > usual.found.pixels + if dissenters > 1 { *raggedness } else { 0 }
            }
            _ if excess <= judge.leeway_on_cut(joint) => false,
            _ if border.profile == Profile::Full => true,
            _ => excess > *raggedness * 2 && !judge.is_mitre(joint, borders),
        };
        broken.extend(is_broken.then_some(joint));
    }

    let mut seams: Vec<Seam<'a>> = Vec::new();
    let broken = broken.iter().filter(|joint| !is_half_a_corner(joint, &broken));
    for &&Joint { border, with, ref found, .. } in displaced.iter().chain(broken) {
        if !seams.iter().any(|it| std::ptr::eq(it.border, with) && std::ptr::eq(it.with, border)) {
            seams.push(Seam { border, with, span: found.span.clone() });
        }
    }
    seams
}

/// The value that so many tenths of `values` do not exceed.
fn quantile(values: impl Iterator<Item = usize>, tenths: usize) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.get(values.len() * tenths / 10).copied().unwrap_or(0)
}

/// The joints between other tiles than that of `border`, and of its kind: in the fill, or not.
fn others<'a, 'b>(
    border: &'a Border,
    joints: &'a [Joint<'b>],
) -> impl Iterator<Item = &'a Joint<'b>> {
    let kind = |it: &Border| (it.line.is_cut, it.profile == Profile::Full);
    joints.iter().filter(move |it| {
        kind(it.border) == kind(border)
            && ![it.border, it.with].iter().any(|it| it.piece.cell == border.piece.cell)
    })
}

/// Whether other whole tiles of the set often break half as much.
fn is_habitual(joint: &Joint<'_>, joints: &[Joint<'_>]) -> bool {
    let habit = || quantile(others(joint.border, joints).map(|it| it.found.pixels), 9);
    !joint.border.line.is_cut && joint.found.pixels <= 2 * habit()
}

/// Whether this is an inner corner that carries on one of its two edges, as where a wall stands on
/// grass. One that is drawn wrong breaks with both.
fn is_half_a_corner(joint: &Joint<'_>, broken: &[&Joint<'_>]) -> bool {
    let corner = [joint.border, joint.with].into_iter().find(|it| it.piece.is_inner_corner());
    corner.filter(|it| !it.line.is_cut).is_some_and(|corner| {
        let mut borders = broken.iter().flat_map(|it| [it.border, it.with]);
        !borders.any(|it| it.piece == corner.piece && it.side != corner.side)
    })
}

/// Where no outline should be, a break this small is part of the texture.
fn speck(border: &Border) -> usize {
    if border.profile == Profile::Full { border.pixels.len() / 4 } else { 0 }
}

/// The joint that most of this one's peers copy exactly, and how many do not. How that joins is
/// the artist's intent.
fn usual<'a, 'b>(joint: &Joint<'_>, joints: &'a [Joint<'b>]) -> Option<(&'a Joint<'b>, usize)> {
    let kind = |it: &Border| (it.line, it.side, it.profile, it.piece.case());
    let peers: Vec<_> = joints.iter().filter(|it| kind(it.border) == kind(joint.border)).collect();
    peers.iter().copied().find_map(|peer| {
        let copies = peers.iter().filter(|it| it.border.pixels == peer.border.pixels).count();
        (copies >= 3 && copies * 2 > peers.len()).then_some((peer, peers.len() - copies))
    })
}

/// Whether an outline crosses this border and runs straight on behind it.
fn is_on_edge(border: &Border) -> bool {
    matches!(border.profile, Profile::Rim | Profile::ReversedRim)
        && match border.piece.drawn {
            Shape::Dual(vertex) => [3, 6, 9, 12].contains(&vertex.corners()),
            Shape::Blob(_) => matches!(border.piece.case(), Some(Case::Level | Case::Upright)),
            Shape::Single => false,
            Shape::Hex(_) | Shape::HexDual(_) => false,
            _ => false,
        }
}

impl Judge<'_> {
    fn joints<'a>(&self, borders: &'a [Border]) -> Vec<Joint<'a>> {
        let each = lines(borders).flat_map(|line| line.iter().map(move |border| (border, line)));
        each.filter_map(|(border, line)| self.joint(border, line)).collect()
    }

    fn joint<'a>(&self, border: &'a Border, line: &'a [Border]) -> Option<Joint<'a>> {
        let mut partners: Vec<_> =
            line.iter().filter(|it| self.subject.meetings.has(border, it)).collect();
        // A tile's own far side moves with it, and inner corners are the least like anything else.
        let is_other = |it: &&Border| it.piece.cell != border.piece.cell;
        let is_plain = |it: &&Border| !it.piece.is_inner_corner();
        for is_telling in [&is_other as &dyn Fn(&&Border) -> bool, &is_plain] {
            if partners.iter().any(is_telling) {
                partners.retain(is_telling);
            }
        }
        let meet =
            |&with: &&'a Border| (self.texture.break_between(&border.pixels, &with.pixels), with);
        let mut breaks: Vec<_> = partners.iter().map(meet).collect();
        breaks.sort_by_key(|(found, _)| found.pixels);
        let (found, with) = breaks.get(breaks.len().checked_sub(1)? / 2)?.clone();
        Some(Joint { border, partners, with, found })
    }

    /// A splice may break where the tiles do as drawn, and where the outline is still curving.
    fn leeway_on_cut(&self, joint: &Joint<'_>) -> usize {
        let leeway = |border: &Border| {
            let pixel = self.subject.block.reader(&border.piece, self.subject.donor);
            let beyond = read_from(border.line.start, moved(border.area, border.side, 1), pixel);
            let own = self.texture.break_between(&border.pixels, &beyond);
            let is_curving = border.piece.case() == Some(Case::Outer)
                || border.profile == Profile::Rim && !own.span.is_empty();
            2 * own.pixels + usize::from(is_curving) * border.pixels.len() / 4
        };
        if joint.border.line.is_cut { leeway(joint.border).max(leeway(joint.with)) } else { 0 }
    }

    /// Whether all of this tile's edge would meet its partners far better if it were moved.
    fn is_displaced(&self, border: &Border, joints: &[Joint<'_>]) -> bool {
        let edge = |it: &Border| (it.piece.cell, it.line.start, is_on_edge(it));
        let along: Vec<_> = joints.iter().filter(|it| edge(it.border) == edge(border)).collect();
        let mismatch = |shift| along.iter().map(|joint| self.mismatch(joint, shift)).sum::<usize>();
        let least = |shifts: &[isize]| shifts.iter().map(|&it| mismatch(it)).min().unwrap_or(0);
        is_on_edge(border) && {
            let (now, best) = (mismatch(0), least(&SHIFTS));
            let gain = now.saturating_sub(best) / along.len();
            best * 3 < now * 2
                && gain > NOTICEABLE
                && best <= least(&[1, -1]).min(least(&FAR_SHIFTS))
                && gain > self.grain(&along, others(border, joints))
        }
    }

    /// How much a border, moved along by `shift`, differs from the middling one of its partners.
    fn mismatch(&self, joint: &Joint<'_>, shift: isize) -> usize {
        let each = |it: &&Border| self.texture.mismatch(&joint.border.pixels, &it.pixels, shift);
        let mut each: Vec<_> = joint.partners.iter().map(each).collect();
        each.sort_unstable();
        each[(each.len() - 1) / 2]
    }

    /// What a shift could gain by chance, given how much an edge changes from row to row inside its
    /// tile, and across the joints of others.
    fn grain<'a, 'b: 'a>(
        &self,
        edge: &[&Joint<'_>],
        others: impl Iterator<Item = &'a Joint<'b>>,
    ) -> usize {
        let inside = edge.iter().flat_map(|joint| {
            let rows: Vec<_> = self.rows_behind(joint.border).collect();
            Vec::from_iter(rows.windows(2).map(|pair| self.texture.mismatch(&pair[0], &pair[1], 0)))
        });
        let across = others.filter(|it| is_on_edge(it.border)).map(|it| self.mismatch(it, 0));
        let (width, height) = self.subject.block.quarters.tile;
        quantile(inside, 5).max(quantile(across, 5)) * width.min(height) as usize / PLAIN_TILE
    }

    /// How far the outline wanders inside a typical piece of straight edge.
    fn raggedness(&self, borders: &[Border]) -> usize {
        let wander = |border: &Border| {
            let rows = self.rows_behind(border);
            rows.map(|row| self.texture.break_between(&border.pixels, &row).pixels).max()
        };
        let on_edge = borders.iter().filter(|it| is_on_edge(it) && !it.line.is_cut);
        let mut wanders: Vec<usize> = on_edge.filter_map(wander).collect();
        wanders.sort_unstable();
        wanders.get(wanders.len() * 3 / 4).copied().unwrap_or(0)
    }

    /// At an inner corner two edges meet, and one may run over the other, as grass meets a wall.
    /// Then the outline changes only in colour, or breaks in colours that only the other edge has.
    fn is_mitre(&self, joint: &Joint<'_>, borders: &[Border]) -> bool {
        let (corner, edge) = match joint.border.piece.is_inner_corner() {
            true => (joint.border, joint.with),
            false => (joint.with, joint.border),
        };
        if !corner.piece.is_inner_corner() {
            return false;
        }
        let [a, b] = [corner, edge].map(|it| self.texture.silhouette(&it.pixels));
        let other = borders.iter().find(|it| is_on_edge(it) && it.line.start == corner.side);
        let [own, other] = [Some(edge), other].map(|it| {
            it.into_iter().flat_map(|it| self.rows_behind(it)).flatten().collect::<Vec<_>>()
        });
        let has = |colours: &[Rgba], pixel: Rgba| colours.iter().any(|&it| is_close(it, pixel));
        self.texture.break_between(&a, &b).pixels == 0
            || corner.pixels.iter().any(|&pixel| has(&other, pixel) && !has(&own, pixel))
    }

    /// The rows of a piece, from this border inwards.
    fn rows_behind(&self, border: &Border) -> impl Iterator<Item = Vec<Rgba>> {
        let pixel = self.subject.block.reader(&border.piece, self.subject.donor);
        let Rect { width, height, .. } = self.subject.block.quarters.area(border.piece.quarter);
        let depth = if matches!(border.side, Side::N | Side::S) { height } else { width };
        let (area, side, start) = (border.area, border.side, border.line.start);
        (0..depth as i32).map(move |depth| read_from(start, moved(area, side, -depth), &pixel))
    }
}

fn moved(area: Rect, towards: Side, steps: i32) -> Rect {
    let (dx, dy) = towards.offset();
    Rect { x: area.x + dx * steps, y: area.y + dy * steps, ..area }
}
