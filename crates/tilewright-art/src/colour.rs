//! Pixels, and the one way in which they are blended.

/// Red, green, blue and straight (not premultiplied) alpha, exactly as the artist's file has them.
pub type Rgba = [u8; 4];

pub(crate) const CLEAR: Rgba = [0; 4];

pub(crate) const fn is_clear(pixel: Rgba) -> bool {
    pixel[3] == 0
}

/// With its alpha scaled by `opacity`, rounded to nearest.
#[inline]
pub(crate) const fn faded([red, green, blue, alpha]: Rgba, opacity: u8) -> Rgba {
    [red, green, blue, ((alpha as u16 * opacity as u16 + 127) / 255) as u8]
}

/// Source-over in integers, rounded to nearest. Exact when either is clear or `top` is opaque.
#[inline]
pub(crate) fn over(top: Rgba, below: Rgba) -> Rgba {
    match (top[3], below[3]) {
        (0, _) => below,
        (255, _) | (_, 0) => top,
        (top_alpha, below_alpha) => {
            let top_share = u32::from(top_alpha) * 255;
            let below_share = u32::from(below_alpha) * u32::from(255 - top_alpha);
            let total = top_share + below_share;
            let mix = |channel: usize| {
                let sum =
                    u32::from(top[channel]) * top_share + u32::from(below[channel]) * below_share;
                ((sum + total / 2) / total) as u8
            };
            [mix(0), mix(1), mix(2), ((total + 127) / 255) as u8]
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn over_is_the_textbook_formula_rounded(top: Rgba, below: Rgba) {
            prop_assume!(!is_clear(top));
            let [a, b] = [top[3], below[3]].map(|alpha| f64::from(alpha) / 255.0);
            let alpha = a + b * (1.0 - a);
            let blended = over(top, below).map(f64::from);
            prop_assert!((blended[3] - alpha * 255.0).abs() <= 0.501);
            for channel in 0..3 {
                let sum = f64::from(top[channel]) * a + f64::from(below[channel]) * b * (1.0 - a);
                prop_assert!((blended[channel] - sum / alpha).abs() <= 0.501);
            }
        }
    }
}
