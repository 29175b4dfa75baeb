//! LDtk's dice and noise, bit for bit as its editor has them.

mod gradients;

/// What makes a [`Rule`](super::Rule) one of LDtk's. List a layer's rules in the editor's order, and
/// give the terrain the layer's seed. Such a rule differs from ours in three ways:
///
/// - Its chance, choice and jitter are thrown with LDtk's dice, at the cell's own position. Choices
///   have no weights.
/// - LDtk's rules are drawn last to first, and beneath any others.
/// - They are all one group. A rule ends a cell if it breaks on a match, or if it may and places an
///   [opaque](super::Prop::opaque) prop there.
///
/// Without `breakOnMatch`, set [`Matches::Every`](super::Matches::Every) too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LdtkRule {
    /// The rule's `uid`.
    pub uid: i64,
    /// Its `breakOnMatch`.
    pub break_on_match: bool,
    /// Whether an opaque prop ends the cell: in the editor, if `alpha` is 1 and all six offsets 0.
    pub break_on_opaque: bool,
    /// Its noise, if `perlinActive`.
    pub noise: Option<LdtkNoise>,
}

impl LdtkRule {
    /// A rule with no noise, which breaks on a match.
    pub const fn new(uid: i64) -> Self {
        Self { uid, break_on_match: true, break_on_opaque: true, noise: None }
    }

    pub(super) fn problem(self) -> Option<&'static str> {
        let is_sound = |noise: LdtkNoise| noise.octaves <= 16 && noise.scale.abs() <= 1024.0;
        (!self.noise.is_none_or(is_sound))
            .then_some("needs noise with a scale of at most 1024 and at most 16 octaves")
    }
}

/// The Perlin noise of an LDtk rule, which fires only where it is not negative.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LdtkNoise {
    /// The rule's `perlinSeed`.
    pub seed: i64,
    /// Its `perlinScale`.
    pub scale: f64,
    /// Its `perlinOctaves`.
    pub octaves: u32,
}

impl LdtkNoise {
    /// Noise from its parts.
    pub const fn new(seed: i64, scale: f64, octaves: u32) -> Self {
        Self { seed, scale, octaves }
    }

    pub(super) fn at(self, layer_seed: i64, x: i32, y: i32) -> f64 {
        let (u, v) = (f64::from(x) * self.scale, f64::from(y) * self.scale);
        noise(layer_seed.wrapping_add(self.seed), u, v, self.octaves)
    }
}

/// A number below `count`.
#[inline]
pub(super) fn roll(seed: i64, x: i32, y: i32, count: u32) -> u32 {
    let position = x.wrapping_mul(374_761_393).wrapping_add(y.wrapping_mul(668_265_263));
    let bits = (seed as i32).wrapping_add(position);
    // The editor runs as JavaScript, where this product is a double and loses its low bits.
    let bits = (f64::from(bits ^ bits >> 13) * 1_274_126_177.0) as i64 as i32;
    (bits ^ bits >> 16) as u32 % count
}

fn noise(seed: i64, u: f64, v: f64, octaves: u32) -> f64 {
    let weighted = |number: u32| {
        let frequency = f64::from(1_u32 << number);
        octave((seed as u32).wrapping_add(number), u * frequency, v * frequency) / frequency
    };
    (0..octaves).map(weighted).sum()
}

#[inline]
fn octave(seed: u32, u: f64, v: f64) -> f64 {
    const PERIOD: u32 = 50;
    // The two lattice lines round a position, each with the distance from it.
    let lines = |at: f64| {
        let floor = at as i64 - i64::from(at < at as i64 as f64);
        let (line, part) = (floor.rem_euclid(PERIOD.into()) as u32, at - floor as f64);
        [(line, part), (if line + 1 == PERIOD { 0 } else { line + 1 }, part - 1.0)]
    };
    let (columns, rows) = (lines(u), lines(v));
    let slope = |(column, dx): (u32, f64), (row, dy): (u32, f64)| {
        let hash = seed.wrapping_mul(1013).wrapping_add(1619 * column + 31337 * row);
        let [x, y] = gradients::GRADIENTS[((hash ^ hash >> 8) & 255) as usize];
        (x * dx + y * dy) * 2.12
    };
    let blend = |[a, b]: [f64; 2], t: f64| a + t * t * t * (t * (t * 6.0 - 15.0) + 10.0) * (b - a);
    let along = |row| blend([slope(columns[0], row), slope(columns[1], row)], columns[0].1);
    blend([along(rows[0]), along(rows[1])], rows[0].1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_dice_fall_as_they_do_in_javascript() {
        let throws = [(1, 0, 0), (1_234_567, 3, 5), (9_999_999, 1000, 2000)];
        assert_eq!(throws.map(|(seed, x, y)| roll(seed, x, y, 100)), [92, 24, 24]);
    }

    #[test]
    fn the_noise_has_the_editors_values() {
        assert!((noise(42, 1.3, 2.7, 3) + 0.792_272).abs() < 1e-6);
        assert!((noise(1_234_567, 0.6, 1.0, 2) + 0.090_235).abs() < 1e-6);
        assert_eq!(noise(7, 3.0, -4.0, 2), 0.0);
    }
}
