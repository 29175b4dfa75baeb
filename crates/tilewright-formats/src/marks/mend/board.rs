//! A number for each cell of a layer that may be vast and nearly empty.

use tilewright::Rect;

pub(crate) type Cell = (i32, i32);

pub(super) const SIDE: usize = 32;
/// One row of a chunk.
type Run = [u32; SIDE];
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

    /// Another of the same bounds.
    pub(super) fn blank(&self) -> Self {
        Self::new(self.bounds)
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
        self.runs().flat_map(|((left, y), run)| {
            (left..).zip(run).filter(|&(_, &value)| value != 0).map(move |(x, _)| (x, y))
        })
    }

    /// The rows of each chunk that is in use, each with its first cell.
    pub(super) fn runs(&self) -> impl Iterator<Item = (Cell, &Run)> {
        let used = self.directory.iter().enumerate().filter(|&(_, &place)| place != 0);
        used.flat_map(move |(chunk, &place)| {
            let left = self.bounds.x + (chunk % self.across * SIDE) as i32;
            let top = self.bounds.y + (chunk / self.across * SIDE) as i32;
            (top..).map(move |y| (left, y)).zip(self.chunks[place as usize].as_chunks().0)
        })
    }

    /// The row of a chunk that holds `cell`.
    pub(super) fn run(&self, cell: Cell) -> &Run {
        self.place(cell).map_or(&[0; _], |(chunk, at)| {
            &self.chunks[self.directory[chunk] as usize].as_chunks().0[at / SIDE]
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
