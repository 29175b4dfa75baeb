//! The rule as LDtk's auto-layer rules.
//!
//! A rule tests each cell against one value, one group of values, or "anything", and a value is in
//! at most one group. Planes ask about sets of materials, so groups go to the sets that need them.

use std::collections::BTreeSet;

use tilewright::{Corner, Materials, Shape, Tiling};

const ANYTHING: i32 = 1_000_001;

type Set = BTreeSet<u8>;

/// The values of one IntGrid layer. In an export, each is the id of a material.
pub(crate) struct Values {
    pub(crate) all: Set,
    /// In an export, their uids count from 1.
    pub(crate) groups: Vec<Set>,
    /// In someone's project: the number, group uid and material of each value, from 1.
    theirs: Vec<(u32, i64, u8)>,
}

/// The rules of one material: one for each shape and each of the `centres`.
pub(crate) struct Rules {
    /// What the cell itself is tested for, and what its neighbours then are.
    pub(crate) tests: Vec<(i32, i32)>,
    /// Which of the tests a cell passes, by its value.
    pub(crate) test_of: [u8; 256],
    /// Whether the neighbours' test is the very set that the material joins.
    pub(crate) is_exact: bool,
}

impl Values {
    pub(crate) fn new(materials: &Materials, all: Set) -> Self {
        let mut values = Self { all, groups: Vec::new(), theirs: Vec::new() };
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

    /// Values that are someone's own, and so must stay in the groups that they are in. Each is
    /// given with its number, its group's uid and its material, or 0 for none.
    pub(crate) fn theirs(theirs: &[(u32, i64, u8)]) -> Self {
        let mut groups = std::collections::BTreeMap::<_, Set>::new();
        let numbered = (1..=u8::MAX).zip(theirs);
        for (cell, &(_, uid, _)) in numbered.clone().filter(|(_, it)| (1..999).contains(&it.1)) {
            groups.entry(uid).or_default().insert(cell);
        }
        let all = numbered.map(|(cell, _)| cell).collect();
        Self { all, groups: groups.into_values().collect(), theirs: theirs.into() }
    }

    fn their(&self, cell: u8) -> Option<(u32, i64, u8)> {
        self.theirs.get(usize::from(cell).checked_sub(1)?).copied()
    }

    pub(crate) fn number(&self, cell: u8) -> i32 {
        self.their(cell).map_or(cell.into(), |(number, ..)| number as i32)
    }

    pub(crate) fn material(&self, cell: u8) -> u8 {
        self.their(cell).map_or(cell, |(.., material)| material)
    }

    /// The values whose stack holds a material.
    pub(crate) fn holders(&self, materials: &Materials, id: u8) -> impl Iterator<Item = u8> {
        let holds = move |&cell: &u8| materials.stack(self.material(cell)).any(|below| below == id);
        self.all.iter().copied().filter(holds)
    }

    /// 0 for none.
    pub(crate) fn group_of(&self, value: u8) -> usize {
        self.groups.iter().position(|group| group.contains(&value)).map_or(0, |at| at + 1)
    }

    pub(crate) fn rules(&self, materials: &Materials, id: u8) -> Rules {
        let holders: Set = self.holders(materials, id).collect();
        let own = holders.iter().find(|&&cell| self.material(cell) == id).or(holders.first());
        let own = own.copied().unwrap_or(id);
        let joined = self.joined_by(materials, id);
        let tiling = materials.get(id).map(|material| material.tiling);
        // Failing the whole set, as much of it as one test covers.
        let around = |cell: u8| {
            let part = || self.groups.iter().find(|g| g.contains(&cell) && g.is_subset(&joined));
            self.test(&joined).or_else(|| self.test(part()?)).unwrap_or(self.number(cell))
        };
        let mut test_of = [0; 256];
        let tests = match self.test(&holders) {
            _ if tiling == Some(Tiling::DualGrid) => vec![(around(own), around(own))],
            Some(centre) => vec![(centre, around(own))],
            None => {
                holders.iter().zip(0..=255).for_each(|(&cell, at)| test_of[usize::from(cell)] = at);
                holders.iter().map(|&cell| (self.number(cell), around(cell))).collect()
            }
        };
        Rules {
            tests,
            test_of,
            is_exact: tiling == Some(Tiling::Single) || self.test(&joined).is_some(),
        }
    }

    fn joined_by(&self, materials: &Materials, id: u8) -> Set {
        self.all.iter().copied().filter(|&cell| materials.joins(id, self.material(cell))).collect()
    }

    /// The number in a pattern that matches just `set`, if there is one.
    fn test(&self, set: &Set) -> Option<i32> {
        match set.first() {
            Some(&only) if set.len() == 1 => Some(self.number(only)),
            _ if *set == self.all => Some(ANYTHING),
            first => {
                let at = self.groups.iter().position(|group| group == set)?;
                let uid = self.their(*first?).map_or(at as i32 + 1, |(_, uid, _)| uid as i32);
                Some(1000 * (uid + 1))
            }
        }
    }
}

/// The 3x3 cells that give `shape`, row by row: a test to pass, one to fail (negative), or 0.
pub(crate) fn pattern(shape: Shape, (centre, around): (i32, i32)) -> [i32; 9] {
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
        Shape::Hex(_) | Shape::HexDual(_) => {}
        _ => {}
    }
    pattern
}
