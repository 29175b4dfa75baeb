//! The rule, one cell at a time. The bulk solver is held to these answers.

use crate::{Corner, Side, Tile};

impl Tile {
    /// Applies the rule to one cell. `connects(dx, dy)` says whether the neighbour at that offset
    /// joins it, and is asked only what the rule needs: 4 to 8 questions.
    ///
    /// ```
    /// use tilewright::Tile;
    ///
    /// let rows = [b".#.",
    ///             b".##",
    ///             b".##"];
    /// let tile = Tile::solve(|dx, dy| rows[(1 + dy) as usize][(1 + dx) as usize] == b'#');
    /// assert_eq!((tile.sides(), tile.corners()), (7, 1));
    /// assert_eq!((tile.byte(), tile.mask().bits()), (23, 29));
    /// ```
    #[inline]
    pub fn solve(mut connects: impl FnMut(i32, i32) -> bool) -> Self {
        let mut read = |(dx, dy)| connects(dx, dy);

        // The four sides pick one of the sixteen drawn tiles.
        let mut sides = 0;
        for side in Side::ALL {
            if read(side.offset()) {
                sides |= side.bit();
            }
        }
        let base = Self::from_parts(sides, 0);
        if base.is_final() {
            return base;
        }

        // An open corner whose diagonal does not connect takes a piece of the donor.
        let mut corners = 0;
        for corner in Corner::ALL {
            if base.is_open(corner) && !read(corner.offset()) {
                corners |= corner.bit();
            }
        }
        Self::from_parts(sides, corners)
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use crate::Tile;

    /// Offsets in the order of the blob mask's bits.
    const RING: [(i32, i32); 8] =
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

    #[test]
    fn reads_four_sides_then_only_the_diagonals_of_open_corners() {
        for ring in 0..=255_u8 {
            let filled = |place: usize| ring >> (place % 8) & 1 == 1;
            let open = [1, 3, 5, 7].into_iter().filter(|&at| filled(at - 1) && filled(at + 1));
            let expected: Vec<usize> = [0, 2, 4, 6].into_iter().chain(open).collect();

            let mut asked = Vec::new();
            let tile = Tile::solve(|dx, dy| {
                let place = RING.iter().position(|&offset| offset == (dx, dy)).unwrap();
                asked.push(place);
                filled(place)
            });

            assert_eq!(asked, expected, "neighbourhood {ring:08b}");
            assert_eq!(tile.reads() as usize, expected.len());
            let mask: u8 = expected.iter().filter(|&&at| filled(at)).map(|at| 1 << at).sum();
            assert_eq!(tile.mask().bits(), mask);
        }
    }
}
