//! The rules that most games want, so that nobody need write their patterns.

use alloc::{format, string::String, vec::Vec};

use super::{Matches, Prop, Rule, Rules, Test};
use crate::{Corner, Material, Rect, Tiling};

/// The props of one row of a wall's face, each a tile in size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct FaceRow {
    /// Under a wall one cell wide.
    pub lone: Prop,
    /// The left end.
    pub left: Prop,
    /// Between the ends.
    pub middle: Prop,
    /// The right end.
    pub right: Prop,
    /// The left and the right half of `middle`, each with its other half clear. At an inner corner
    /// they run on beneath the wall, so that no ground shows through its ragged border.
    pub tucks: [Prop; 2],
}

impl FaceRow {
    /// From the lone, left, middle and right pieces, and the tucks.
    pub const fn new([lone, left, middle, right]: [Prop; 4], tucks: [Prop; 2]) -> Self {
        Self { lone, left, middle, right, tucks }
    }
}

/// Passes the cells that `material` joins.
fn joined(material: &Material) -> Test {
    Test::has([&material.name].into_iter().chain(&material.connects))
}

impl Rule {
    /// Strews props on `material`, at a share `density` of the places where all of `ground`, which
    /// is counted in cells from the rule's own, has it on top. It needs [choices](Self::places).
    pub fn scatter(name: impl Into<String>, material: &str, ground: Rect, density: f64) -> Self {
        // More than the limit is refused, so there is no need to list a vast area in full.
        let pattern = ground.cells().take(1024).map(|cell| (cell, Test::is([material]))).collect();
        Self { pattern, chance: density, ..Self::new(name) }
    }

    /// Turns each step of `material` that is one cell high, and rises to the right, into a slope.
    ///
    /// It needs a [choice](Self::places) one tile wide and two high: the triangle, which replaces
    /// the step's corner, and the tile beneath that. Outlines follow the slope. With
    /// [`mirror`](Self::mirror) it also serves the steps that fall.
    pub fn rising_slope(name: impl Into<String>, material: &Material) -> Self {
        Self::slope(name.into(), material, Corner::NW)
    }

    /// The same for steps that fall to the right, where those have art of their own.
    pub fn falling_slope(name: impl Into<String>, material: &Material) -> Self {
        Self::slope(name.into(), material, Corner::NE)
    }

    fn slope(name: String, material: &Material, cut: Corner) -> Self {
        let (own, ground, low) = (Test::has([&material.name]), joined(material), cut.offset().0);
        let mut rule = Self::new(name).when(0, 0, own.clone()).when(0, 1, own);
        for (dx, dy) in [(low, 0), (0, -1)] {
            rule = rule.when(dx, dy, !ground.clone());
        }
        for (dx, dy) in [(-low, 0), (low, 1), (-low, 1), (0, 2)] {
            rule = rule.when(dx, dy, ground.clone());
        }
        Self { replace: true, cut: Some(cut), ..rule }
    }

    /// Fills the corners of the open cells along a diagonal run of `material`, whether its cells
    /// touch by their corners or climb in steps of one. Both rules need the same
    /// [choices](Self::places), drawn for the top left corner; they are mirrored for the others.
    pub fn fillers(name: &str, material: &Material) -> [Self; 2] {
        let (own, open) = (Test::has([&material.name]), !joined(material));
        let corner = |name: String| {
            let rule = Self { mirror: (true, true), matches: Matches::Every, ..Self::new(name) };
            rule.when(0, 0, open.clone()).when(-1, 0, own.clone()).when(0, -1, own.clone())
        };
        let steps = corner(format!("{name} on steps")).when(-1, -1, !open.clone());
        [
            corner(name.into()).when(-1, -1, open.clone()),
            steps.when(1, -1, open.clone()).when(-1, 1, open.clone()),
        ]
    }

    /// Hangs a face below the south edges of `material`, with its `rows` given from the top.
    ///
    /// The face of a dual-grid material lies on that grid, and has no lone piece or tucks.
    pub fn face(material: &Material, rows: &[FaceRow]) -> Vec<Self> {
        // More rows than a pattern can see are refused.
        let rows = (1..Rules::MAX_PATTERN as i32 + 1).zip(rows);
        match material.tiling {
            Tiling::Blob | Tiling::Single | Tiling::Hex | Tiling::HexDual => {
                let tucks = rows.clone().flat_map(|(drop, row)| tucks(material, drop, row));
                tucks.chain(rows.flat_map(|(drop, row)| pieces(material, drop, row))).collect()
            }
            Tiling::DualGrid => {
                rows.rev().flat_map(|(drop, row)| dual_pieces(material, drop, row)).collect()
            }
        }
    }
}

/// A rule for the cells that have a face, `drop` rows below their wall, in the column `dx` away.
fn hanging(material: &Material, part: &str, drop: i32, dx: i32) -> Rule {
    let rule = Rule::new(format!("{} face, row {drop}, {part}", material.name));
    let rule = rule.when(dx, -drop, Test::has([&material.name]));
    (1 - drop..=0).fold(rule, |rule, dy| rule.when(dx, dy, !joined(material)))
}

fn pieces(material: &Material, drop: i32, row: &FaceRow) -> [Rule; 4] {
    let side = |goes_on: bool| if goes_on { joined(material) } else { !joined(material) };
    let pieces = [
        ("lone", row.lone, false, false),
        ("left", row.left, false, true),
        ("middle", row.middle, true, true),
        ("right", row.right, true, false),
    ];
    pieces.map(|(part, prop, west, east)| {
        let rule = hanging(material, part, drop, 0).places(prop);
        rule.when(-1, -drop, side(west)).when(1, -drop, side(east))
    })
}

/// Where the wall beside a face comes further south, the face runs on behind it, or behind its face.
fn tucks(material: &Material, drop: i32, row: &FaceRow) -> impl Iterator<Item = Rule> {
    let wall = || Test::has([&material.name]);
    [("left", -1, row.tucks[0]), ("right", 1, row.tucks[1])].into_iter().flat_map(
        move |(side, dx, prop)| {
            let tuck = |behind: &str| {
                let rule = hanging(material, &format!("{side} tuck behind the {behind}"), drop, dx);
                rule.when(0, -drop, wall()).when(0, 1 - drop, wall()).places(prop)
            };
            let under = Some(material.name.clone());
            let behind_wall = Rule { under, ..tuck("wall").when(0, 0, wall()) };
            let behind_face = (drop > 1).then(|| tuck("face").when(0, 0, !wall()));
            [behind_wall].into_iter().chain(behind_face)
        },
    )
}

/// A face hangs below each upper corner of a vertex that is in the material while the corner under
/// it is not. The wall is drawn over it, so nothing need be tested further down.
fn dual_pieces(material: &Material, drop: i32, row: &FaceRow) -> impl Iterator<Item = Rule> {
    // The NW, NE, SW and SE cells of the vertex: in the material, out of it, or either.
    let pieces = [
        ("left", row.left, [Some(false), Some(true), None, Some(false)]),
        ("middle", row.middle, [Some(true), Some(true), None, Some(false)]),
        ("middle at a corner", row.middle, [Some(true), Some(true), Some(false), Some(true)]),
        ("right", row.right, [Some(true), Some(false), Some(false), None]),
    ];
    // Each cell draws for the vertex at its lower left, and the last of a row for both lower ones.
    let pieces = pieces.into_iter().flat_map(|piece| [(piece, 0), (piece, 1)]);
    pieces.map(move |((part, prop, corners), column)| {
        let name = format!("{} face, row {drop}, {part}", material.name);
        let mut rule = match column {
            0 => Rule::new(name),
            _ => Rule::new(name + ", at the border").when(1, 0, Test::default().beyond(true)),
        };
        for ((dx, dy), is_in) in [(-1, 0), (0, 0), (-1, 1), (0, 1)].into_iter().zip(corners) {
            let Some(is_in) = is_in else { continue };
            let test = if is_in { joined(material) } else { !joined(material) };
            rule = rule.when(column + dx, dy - drop, test);
        }
        let (width, height) = (prop.size.0 as i32, prop.size.1 as i32);
        let prop = prop.offset(column * width - width / 2, height - height / 2);
        Rule { under: Some(material.name.clone()), ..rule.places(prop) }
    })
}
