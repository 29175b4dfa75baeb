//! A number for each cell of a layer that may be vast and nearly empty.

use tilewright::Rect;

pub(crate) type Cell = (i32, i32);

const SIDE: usize = 32;
type Chunk = [u32; SIDE * SIDE];

/// Only chunks that were written to take memory. Every other cell is 0.
pub(super) struct Board {
    bounds: Rect,
    across: usize,
    /// Each chunk's place in `chunks`, whose first is blank and shared.
    directory: Vec<u32>,
    chunks: Vec<Chunk>,
}

impl Board {
    pub(super) fn new(bounds: Rect) -> Self {
        let [across, down] = [bounds.width, bounds.height].map(|it| (it as usize).div_ceil(SIDE));
        Self { bounds, across, directory: vec![0; across * down], chunks: vec![[0; _]] }
    }

    #[inline]
    pub(super) fn get(&self, cell: Cell) -> u32 {
        self.place(cell).map_or(0, |(chunk, at)| self.chunks[self.directory[chunk] as usize][at])
    }

    /// A cell out of bounds is left out.
    #[inline]
    pub(super) fn set(&mut self, cell: Cell, value: u32) {
        let Some((chunk, at)) = self.place(cell) else { return };
        if self.directory[chunk] == 0 && value != 0 {
            self.directory[chunk] = self.chunks.len() as u32;
            self.chunks.push([0; _]);
        }
        self.chunks[self.directory[chunk] as usize][at] = value;
    }

    /// The cells that are not 0, chunk by chunk.
    pub(super) fn filled(&self) -> impl Iterator<Item = Cell> {
        let used = self.directory.iter().enumerate().filter(|&(_, &place)| place != 0);
        used.flat_map(move |(chunk, &place)| {
            let (left, top) = (chunk % self.across * SIDE, chunk / self.across * SIDE);
            let filled = self.chunks[place as usize].iter().enumerate().filter(|it| *it.1 != 0);
            filled.map(move |(at, _)| {
                let (x, y) = (left + at % SIDE, top + at / SIDE);
                (self.bounds.x + x as i32, self.bounds.y + y as i32)
            })
        })
    }

    #[inline]
    fn place(&self, (x, y): Cell) -> Option<(usize, usize)> {
        let Rect { x: left, y: top, width, height } = self.bounds;
        let (x, y) = (x.wrapping_sub(left) as u32, y.wrapping_sub(top) as u32);
        (x < width && y < height).then(|| {
            let (x, y) = (x as usize, y as usize);
            (y / SIDE * self.across + x / SIDE, y % SIDE * SIDE + x % SIDE)
        })
    }
}
