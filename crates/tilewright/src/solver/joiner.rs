//! A [`Relation`](super::Relation), applied to a vector of cells at a time.
//!
//! Everything here is `inline(always)` and free of closures, so that it is compiled into the
//! caller with the instruction set chosen there.

use alloc::vec::Vec;

use fearless_simd::prelude::*;

use crate::{
    material::{Classes, IdSet},
    shuffle::{Nibbles, look_up, table},
};

/// Lane by lane: whether the cell shows nothing, and whether each neighbour joins it.
pub(super) struct Joined<S: Simd> {
    pub(super) empty: S::mask8s,
    pub(super) neighbours: [S::mask8s; 8],
}

pub(super) trait Joiner<S: Simd>: Copy {
    /// Whether cells join just those that they equal.
    const IS_PLAIN: bool = false;
    /// Whether it costs so little that one more copy of the cells would show.
    const IS_QUICK: bool = false;

    fn join(self, simd: S, cells: S::u8s, neighbours: [S::u8s; 8]) -> Joined<S>;
}

/// `[T; 8]::map`, whose closure could not be relied on to inline.
macro_rules! each {
    ($item:ident in $array:expr => $body:expr) => {
        each!($item, $array, $body, 0 1 2 3 4 5 6 7)
    };
    ($item:ident, $array:expr, $body:expr, $($index:literal)*) => {
        [$({ let $item = $array[$index]; $body }),*]
    };
}

#[derive(Clone, Copy)]
pub(super) struct Same;

impl<S: Simd> Joiner<S> for Same {
    const IS_PLAIN: bool = true;

    #[inline(always)]
    fn join(self, _: S, cells: S::u8s, neighbours: [S::u8s; 8]) -> Joined<S> {
        Joined {
            empty: cells.simd_eq(0),
            neighbours: each!(neighbour in neighbours => neighbour.simd_eq(cells)),
        }
    }
}

/// The tables of [`Classes`], held in registers.
#[derive(Clone, Copy)]
pub(super) struct ByClass<S: Simd> {
    wants: [S::u8s; 2],
    offers: [S::u8s; 2],
}

impl<S: Simd> ByClass<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, Classes { wants, offers, .. }: &Classes) -> Self {
        Self {
            wants: [table(simd, &wants[0]), table(simd, &wants[1])],
            offers: [table(simd, &offers[0]), table(simd, &offers[1])],
        }
    }
}

impl<S: Simd> Joiner<S> for ByClass<S> {
    const IS_QUICK: bool = true;

    #[inline(always)]
    fn join(self, _: S, cells: S::u8s, neighbours: [S::u8s; 8]) -> Joined<S> {
        let low = self.wants[0].swizzle_dyn_within_blocks(cells);
        let high = self.wants[1].swizzle_dyn_within_blocks(cells);
        let wanted = low | high;
        Joined {
            empty: wanted.simd_eq(0),
            neighbours: each!(neighbour in neighbours => {
                let offered = self.offers[0].swizzle_dyn_within_blocks(neighbour) & low
                    | self.offers[1].swizzle_dyn_within_blocks(neighbour) & high;
                offered.simd_eq(wanted)
            }),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct ByPartner<'a>(pub(super) &'a [Vec<Nibbles>]);

impl<S: Simd> Joiner<S> for ByPartner<'_> {
    #[inline(always)]
    fn join(self, simd: S, cells: S::u8s, neighbours: [S::u8s; 8]) -> Joined<S> {
        let mut joined = Same.join(simd, cells, neighbours);
        for blocks in self.0 {
            let partners = look_up(simd, blocks, cells);
            if partners.simd_eq(cells).all_true() {
                break;
            }
            joined.empty |= partners.simd_eq(0);
            for (joins, neighbour) in joined.neighbours.iter_mut().zip(neighbours) {
                *joins |= neighbour.simd_eq(partners);
            }
        }
        joined
    }
}

#[derive(Clone, Copy)]
pub(super) struct BySet<'a>(pub(super) &'a [IdSet; 256]);

impl<S: Simd> Joiner<S> for BySet<'_> {
    #[inline(always)]
    fn join(self, simd: S, cells: S::u8s, neighbours: [S::u8s; 8]) -> Joined<S> {
        // No instruction searches 256 sets at once, so the lanes take turns.
        let (mut shows, mut bits) = (S::u8s::splat(simd, 0), S::u8s::splat(simd, 0));
        for lane in 0..S::u8s::LEN {
            let set = &self.0[usize::from(cells[lane])];
            shows[lane] = set.contains(cells[lane]).into();
            for (bit, neighbour) in neighbours.iter().enumerate() {
                bits[lane] |= u8::from(set.contains(neighbour[lane])) << bit;
            }
        }
        Joined {
            empty: shows.simd_eq(0),
            neighbours: each!(bit in [1_u8, 2, 4, 8, 16, 32, 64, 128] => (bits & bit).simd_eq(bit)),
        }
    }
}
