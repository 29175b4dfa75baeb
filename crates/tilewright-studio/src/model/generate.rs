//! Caves and islands to try art on.

use tilewright::Grid;

/// A number from 0 to 1 that depends on nothing but its arguments.
fn random(seed: u64, x: i32, y: i32) -> f32 {
    let mut bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ ((x as u64) << 32 | y as u32 as u64);
    for _ in 0..2 {
        bits = (bits ^ bits >> 31).wrapping_mul(0xd6e8_feb8_6659_fd93);
    }
    (bits >> 40) as f32 / (1 << 24) as f32
}

/// Smooth noise from 0 to 1, with hills about one unit apart.
fn hills(seed: u64, x: f32, y: f32) -> f32 {
    let blend = |a: f32, b: f32, t: f32| a + (b - a) * t * t * (3.0 - 2.0 * t);
    let (column, row) = (x as i32, y as i32);
    let along = |row| blend(random(seed, column, row), random(seed, column + 1, row), x.fract());
    blend(along(row), along(row + 1), y.fract())
}

/// Fills `grid` with winding chambers, walled in by `rock`.
pub(crate) fn cave(grid: &mut Grid, rock: u8, seed: u64) {
    let (width, height) = (grid.width() as usize, grid.height() as usize);
    let is_rim = |x, y| x == 0 || y == 0 || x + 1 == width || y + 1 == height;
    let scatter = |(x, y)| u8::from(is_rim(x as usize, y as usize) || random(seed, x, y) < 0.44);
    let mut walls: Vec<u8> = grid.bounds().cells().map(scatter).collect();
    // Each cell sides with most of the nine around it, which turns speckle into chambers.
    for _ in 0..3 {
        let before = walls.clone();
        for y in 1..height.saturating_sub(1) {
            for x in 1..width.saturating_sub(1) {
                let three = |y: usize| before[y * width + x - 1..][..3].iter().sum::<u8>();
                walls[y * width + x] = u8::from(three(y - 1) + three(y) + three(y + 1) >= 5);
            }
        }
    }
    grid.as_mut_slice().iter_mut().zip(walls).for_each(|(cell, wall)| *cell = wall * rock);
}

/// Fills `grid` with an island. `bands` go from the sea to the middle.
pub(crate) fn island(grid: &mut Grid, bands: &[u8], seed: u64) {
    let (width, height) = (grid.width() as f32, grid.height() as f32);
    let bay = (width.min(height) / 4.0).max(2.0);
    let shore = (0.8 / bay).clamp(0.04, 0.14);
    for ((x, y), cell) in grid.bounds().cells().zip(grid.as_mut_slice()) {
        let (x, y) = (x as f32 + 0.5, y as f32 + 0.5);
        let from_middle = (2.0 * x / width - 1.0).hypot(2.0 * y / height - 1.0);
        let land = 0.7 * hills(seed, x / bay, y / bay) + 0.3 * hills(!seed, x / 3.0, y / 3.0);
        let height = 0.42 + 0.56 * land - from_middle * from_middle.sqrt();
        let band = (height / shore).ceil().max(0.0) as usize;
        *cell = bands.get(band).or(bands.last()).copied().unwrap_or(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn made(width: u32, height: u32, make: impl FnOnce(&mut Grid)) -> Grid {
        let mut grid = Grid::new(width, height).unwrap();
        make(&mut grid);
        grid
    }

    fn share(grid: &Grid, cell: u8) -> f32 {
        grid.as_slice().iter().filter(|&&it| it == cell).count() as f32
            / grid.as_slice().len() as f32
    }

    fn rim(grid: &Grid) -> impl Iterator<Item = u8> {
        let (right, bottom) = (grid.width() as i32 - 1, grid.height() as i32 - 1);
        let is_rim = move |&(x, y): &(i32, i32)| x == 0 || y == 0 || x == right || y == bottom;
        grid.bounds().cells().filter(is_rim).filter_map(|(x, y)| grid.get(x, y))
    }

    #[test]
    fn a_cave_is_closed_roomy_and_follows_its_seed() {
        for seed in 0..20 {
            let grid = made(48, 27, |grid| cave(grid, 3, seed));
            assert!(rim(&grid).all(|cell| cell == 3));
            assert!((0.3..0.75).contains(&share(&grid, 0)), "seed {seed}");
            assert_eq!(grid, made(48, 27, |grid| cave(grid, 3, seed)));
            assert_ne!(grid, made(48, 27, |grid| cave(grid, 3, seed + 1)));
        }
    }

    #[test]
    fn an_island_has_every_band_and_sea_all_round() {
        for seed in 0..20 {
            let grid = made(48, 27, |grid| island(grid, &[1, 2, 3], seed));
            assert!(rim(&grid).all(|cell| cell == 1));
            assert!([1, 2, 3].iter().all(|&band| share(&grid, band) > 0.04), "seed {seed}");
        }
    }

    #[test]
    fn the_smallest_maps_are_filled_too() {
        assert_eq!(made(1, 2, |grid| cave(grid, 1, 0)).as_slice(), [1, 1]);
        assert_eq!(made(1, 1, |grid| island(grid, &[0, 1], 0)).as_slice(), [1]);
    }
}
