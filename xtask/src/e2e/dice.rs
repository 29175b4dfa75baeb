//! Chance that is the same on every run.

use anyhow::Result;
use tilewright_art::Image;

pub(super) struct Dice(pub(super) u64);

impl Dice {
    pub(super) fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        self.0 ^ self.0 >> 32
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
        (self.roll() >> 33) as usize % count
    }

    pub(super) fn pick<T: Copy>(&mut self, all: &[T]) -> T {
        all[self.below(all.len())]
    }

    /// Noise with holes in it, so that a wrong tile, place or order is sure to show.
    pub(super) fn noise(
        &mut self,
        (width, height): (u32, u32),
        is_translucent: bool,
    ) -> Result<Image> {
        let mut sheet = Image::new(width, height)?;
        for pixel in sheet.pixels_mut() {
            let [.., r, g, b, chance] = self.roll().to_le_bytes();
            *pixel = match chance {
                ..60 => [0; 4],
                60..160 if is_translucent => [r, g, b, chance],
                _ => [r, g, b, 255],
            };
        }
        Ok(sheet)
    }
}
