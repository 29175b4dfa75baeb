//! Which cells join which, packed into the form that vectors can test most cheaply.
//!
//! `over` and `connects` make "joins" any relation on 256 values, but a vector can only compare
//! bytes, or look each up in a table of 16. So the relation is studied once, when the materials are
//! made. Most projects need plain equality, or have so few kinds of cell that a table of 16 holds
//! them. The two slower forms are for those that have more, so that no project is refused.

use alloc::{boxed::Box, vec, vec::Vec};

use crate::{material::IdSet, shuffle::Nibbles};

/// Above this, a table for each partner costs more than testing lane by lane.
const MOST_PARTNERS: usize = 16;

/// For each value of a cell, the values of a neighbour that join it. Cheapest form first.
pub(crate) enum Relation {
    /// Every cell joins its own value and no other.
    Same,
    /// The values fall into at most 15 classes that behave alike.
    Classes(Classes),
    /// Table `i` gives the `i`th value that a cell joins, or the cell itself past the end of its
    /// list. The first gives 0 for a cell that shows nothing.
    Partners(Vec<Vec<Nibbles>>),
    /// The set that each value joins: empty for a cell that shows nothing.
    Sets(Box<[IdSet; 256]>),
}

/// A neighbour joins when the 16 bits that it offers include the one that the cell wants.
pub(crate) struct Classes {
    /// The class of each value, unless the values are small enough to be their own.
    pub(crate) class_of: Option<Box<[u8; 256]>>,
    pub(crate) wants: [Nibbles; 2],
    pub(crate) offers: [Nibbles; 2],
}

impl Relation {
    /// `joins(value)` is the set that a cell joins, which holds `value` itself, or `None` if the
    /// cell shows nothing. It is asked about `1..=last`.
    pub(crate) fn new(last: u8, joins: impl Fn(u8) -> Option<IdSet>) -> Self {
        let mut sets = Box::new([IdSet::default(); 256]);
        for value in 1..=last {
            sets[usize::from(value)] = joins(value).unwrap_or_default();
        }
        let used = &sets[..=usize::from(last)];
        let longest = used.iter().map(IdSet::len).max().unwrap_or(0);

        if used[1..].iter().all(|set| set.len() == 1) {
            Self::Same
        } else if let Some(classes) = Classes::new(used) {
            Self::Classes(classes)
        } else if longest <= MOST_PARTNERS {
            Self::Partners(partner_tables(used, longest))
        } else {
            Self::Sets(sets)
        }
    }
}

impl Classes {
    fn new(sets: &[IdSet]) -> Option<Self> {
        let mut distinct = Vec::new();
        let mut wants = Vec::new();
        for set in sets {
            let shows = *set != IdSet::default();
            wants.push(if shows { 1_u16 << place_among(&mut distinct, *set)? } else { 0 });
        }
        let offers = |value| {
            let bits = distinct.iter().enumerate().filter(|(_, set)| set.contains(value));
            bits.map(|(bit, _)| 1_u16 << bit).sum::<u16>()
        };
        let values = (0..=u8::MAX).zip(wants).map(|(value, wants)| (wants, offers(value)));

        let mut classes = Vec::new();
        let class_of = if sets.len() <= 16 {
            classes.extend(values);
            None
        } else {
            let mut class_of = Box::new([0; 256]);
            for (class, behaviour) in class_of.iter_mut().zip(values) {
                *class = place_among(&mut classes, behaviour)?;
            }
            Some(class_of)
        };
        classes.resize(16, (0, 0));
        let bytes = |bits: fn((u16, u16)) -> u16| {
            [0, 1].map(|byte| core::array::from_fn(|at| bits(classes[at]).to_le_bytes()[byte]))
        };
        Some(Self { class_of, wants: bytes(|class| class.0), offers: bytes(|class| class.1) })
    }
}

/// The position of `item` in `known`, adding it if need be, unless that would make 17.
fn place_among<T: PartialEq>(known: &mut Vec<T>, item: T) -> Option<u8> {
    let place = known.iter().position(|other| *other == item).unwrap_or_else(|| {
        known.push(item);
        known.len() - 1
    });
    (place < 16).then_some(place as u8)
}

fn partner_tables(sets: &[IdSet], longest: usize) -> Vec<Vec<Nibbles>> {
    // A cell's own value needs no table, but the first table is always consulted.
    let mut tables = vec![vec![[0; 16]; sets.len().div_ceil(16)]; longest.max(2) - 1];
    for (value, set) in (0..=u8::MAX).zip(sets).filter(|(value, set)| set.contains(*value)) {
        let mut partners = set.iter().filter(|&partner| partner != value);
        for table in &mut tables {
            table.as_flattened_mut()[usize::from(value)] = partners.next().unwrap_or(value);
        }
    }
    tables
}
