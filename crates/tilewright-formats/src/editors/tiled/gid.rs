//! A cell's number in a map: a tile, and in the top four bits how it is mirrored and turned.

use tilewright::Flip;

pub(super) fn split(gid: u32) -> (u32, Flip) {
    let is_set = |bit: u32| gid >> bit & 1 != 0;
    (gid & 0x0fff_ffff, Flip { x: is_set(31), y: is_set(30), diagonal: is_set(29) })
}

/// On a map of hexes, the diagonal's bit and the one below turn a tile by 60 and 120 degrees.
pub(super) fn is_turned_hex(gid: u32) -> bool {
    gid >> 28 & 3 != 0
}

pub(super) fn join(tile: u32, Flip { x, y, diagonal }: Flip) -> u32 {
    tile | u32::from(x) << 31 | u32::from(y) << 30 | u32::from(diagonal) << 29
}
