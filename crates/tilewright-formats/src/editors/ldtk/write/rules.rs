//! The rule as LDtk's auto-layer rules.
//!
//! A rule tests each cell against one value, one group of values, or "anything", and a value is in
//! at most one group. Planes ask about sets of materials, so groups go to the sets that need them.

use std::collections::BTreeSet;

use tilewright::{Corner, Materials, Shape, Tiling};

const ANYTHING: i32 = 1_000_001;

type Set = BTreeSet<u8>;

/// The values of one IntGrid layer.
pub(super) struct Values {
    pub(super) all: Set,
    /// Their uids count from 1.
    pub(super) groups: Vec<Set>,
}

/// The rules of one material: one for each shape and each of the `centres`.
pub(super) struct Rules {
    /// What the cell itself is tested for, and what its neighbours then are.
    pub(super) tests: Vec<(i32, i32)>,
    /// Which of the tests a cell passes, by its value.
    pub(super) test_of: [u8; 256],
    /// Whether the neighbours' test is the very set that the material joins.
    pub(super) is_exact: bool,
}

impl Values {
    pub(super) fn new(materials: &Materials, all: Set) -> Self {
        let mut values = Self { all, groups: Vec::new() };
        let has_borders = |&id: &u8| materials.get(id).is_some_and(|m| m.tiling != Tiling::Single);
        let bordered = values.all.iter().copied().filter(has_borders);
        let wanted: Vec<Set> = bordered.map(|id| values.joined_by(materials, id)).collect();
        for set in wanted {
            if values.test(&set).is_none()
                && values.groups.iter().all(|group| group.is_disjoint(&set))
            {
                values.groups.push(set);
            }
        }
        values
    }

    /// 0 for none.
    pub(super) fn group_of(&self, value: u8) -> usize {
        self.groups.iter().position(|group| group.contains(&value)).map_or(0, |at| at + 1)
    }

    pub(super) fn rules(&self, materials: &Materials, id: u8) -> Rules {
        let holds = |&cell: &u8| materials.stack(cell).any(|below| below == id);
        let holders: Set = self.all.iter().copied().filter(holds).collect();
        let joined = self.joined_by(materials, id);
        let tiling = materials.get(id).map(|material| material.tiling);
        // Failing the whole set, as much of it as one test covers.
        let around = |cell: u8| {
            let part = || self.groups.iter().find(|g| g.contains(&cell) && g.is_subset(&joined));
            self.test(&joined).or_else(|| self.test(part()?)).unwrap_or(cell.into())
        };
        let mut test_of = [0; 256];
        let tests = match self.test(&holders) {
            _ if tiling == Some(Tiling::DualGrid) => vec![(around(id), around(id))],
            Some(centre) => vec![(centre, around(id))],
            None => {
                holders.iter().zip(0..=255).for_each(|(&cell, at)| test_of[usize::from(cell)] = at);
                holders.iter().map(|&cell| (cell.into(), around(cell))).collect()
            }
        };
        Rules {
            tests,
            test_of,
            is_exact: tiling == Some(Tiling::Single) || self.test(&joined).is_some(),
        }
    }

    fn joined_by(&self, materials: &Materials, id: u8) -> Set {
        self.all.iter().copied().filter(|&cell| materials.joins(id, cell)).collect()
    }

    /// The number in a pattern that matches just `set`, if there is one.
    fn test(&self, set: &Set) -> Option<i32> {
        match set.first() {
            Some(&only) if set.len() == 1 => Some(only.into()),
            _ if *set == self.all => Some(ANYTHING),
            _ => self.groups.iter().position(|group| group == set).map(|at| 1000 * (at as i32 + 2)),
        }
    }
}

/// The 3x3 cells that give `shape`, row by row: a test to pass, one to fail (negative), or 0.
pub(super) fn pattern(shape: Shape, (centre, around): (i32, i32)) -> [i32; 9] {
    let mut pattern = [0; 9];
    pattern[4] = centre;
    let mut set = |(dx, dy): (i32, i32), passes: bool| {
        pattern[(4 + 3 * dy + dx) as usize] = if passes { around } else { -around };
    };
    match shape {
        Shape::Blob(tile) => {
            tilewright::Side::ALL
                .into_iter()
                .for_each(|side| set(side.offset(), tile.connects(side)));
            let open = Corner::ALL.into_iter().filter(|&corner| tile.is_open(corner));
            open.for_each(|corner| set(corner.offset(), !tile.has_piece(corner)));
        }
        Shape::Dual(vertex) => {
            for corner in Corner::ALL {
                let (dx, dy) = corner.offset();
                set((dx.min(0), dy.min(0)), vertex.has(corner));
            }
        }
        Shape::Single => {}
        _ => {}
    }
    pattern
}
