//! Weighted variants, and the hash that keeps them in place.

use alloc::vec::Vec;

/// One of the ways a material is drawn, with its share of the cells.
///
/// The pick depends only on the seed, the material's name and the cell's world position:
///
/// ```text
/// key  = FNV-1a (64 bits) of the name's UTF-8 bytes
/// mix  = the finaliser of SplitMix64
/// hash = mix(mix(seed ^ key) ^ (x as u32 | (y as u32) << 32))
/// roll = (hash >> 32) * total weight >> 32
/// ```
///
/// The variants that can draw the cell's shape share out `0..total weight` in their order, and
/// `roll` falls to one of them. This will never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Variant {
    /// How often it is picked, relative to the others.
    pub weight: u32,
    /// Whether it is only a fill tile, and so never picked where a border shows.
    pub fill_only: bool,
}

impl Variant {
    /// A whole sheet.
    pub const fn sheet(weight: u32) -> Self {
        Self { weight, fill_only: false }
    }

    /// One more fill tile.
    pub const fn fill(weight: u32) -> Self {
        Self { weight, fill_only: true }
    }
}

/// What, beside its name, decides a material's picks on one map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(unreachable_pub, reason = "named by the sealed half of `Terrain`")]
pub struct Dice {
    pub(crate) seed: u64,
    /// The world position of cell (0, 0).
    pub(crate) origin: (i32, i32),
}

impl Dice {
    /// Where a cell lies in the world.
    #[inline]
    pub(crate) const fn place(self, x: i32, y: i32) -> (i32, i32) {
        (x.wrapping_add(self.origin.0), y.wrapping_add(self.origin.1))
    }

    #[inline]
    pub(crate) fn roll(self, key: u64, x: i32, y: i32) -> u32 {
        let (x, y) = self.place(x, y);
        let position = u64::from(x as u32) | u64::from(y as u32) << 32;
        (mix(mix(self.seed ^ key) ^ position) >> 32) as u32
    }

    /// The rolls of a row of cells from `(x, y)`. It is [`mix`] in halves of 32 bits, of which a
    /// vector holds twice as many, and along a row the first step's high half does not change.
    #[inline(always)]
    pub(crate) fn rolls<const N: usize>(self, key: u64, x: i32, y: i32) -> [u32; N] {
        let (x, y) = self.place(x, y);
        let row = mix(self.seed ^ key) ^ u64::from(y as u32) << 32;
        let mut rolls = [0; N];
        for (step, roll) in (0..).zip(&mut rolls) {
            let bits = (row as u32 ^ x.wrapping_add(step) as u32, (row >> 32) as u32);
            let (_, high) = mix_halves(mix_halves(bits, 30, FACTORS[0]), 27, FACTORS[1]);
            *roll = high ^ high >> 31;
        }
        rolls
    }
}

/// `(bits ^ bits >> shift) * factor`, on a low and a high half.
#[inline(always)]
fn mix_halves((low, high): (u32, u32), shift: u32, factor: u64) -> (u32, u32) {
    let (low, high) = (low ^ low >> shift ^ high << (32 - shift), high ^ high >> shift);
    let (by_low, by_high) = (factor as u32, (factor >> 32) as u32);
    let carry = ((u64::from(low) * u64::from(by_low)) >> 32) as u32;
    let crossed = low.wrapping_mul(by_high).wrapping_add(high.wrapping_mul(by_low));
    (low.wrapping_mul(by_low), carry.wrapping_add(crossed))
}

pub(crate) fn name_key(name: &str) -> u64 {
    longer_key(0xcbf2_9ce4_8422_2325, name)
}

/// The key that a name with this `key` has once `suffix` is added to it.
pub(crate) fn longer_key(key: u64, suffix: &str) -> u64 {
    suffix.bytes().fold(key, |key, byte| (key ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

const FACTORS: [u64; 2] = [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];

#[inline]
const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(FACTORS[0]);
    bits = (bits ^ bits >> 27).wrapping_mul(FACTORS[1]);
    bits ^ bits >> 31
}

/// The variant that `roll` falls to. Their weights must fit a `u32` together.
#[inline]
pub(crate) fn pick(variants: &[Variant], on_fill: bool, roll: u32) -> u8 {
    let weights =
        variants.iter().map(|variant| variant.weight * u32::from(on_fill || !variant.fill_only));
    let target = ((u64::from(roll) * u64::from(weights.clone().sum::<u32>())) >> 32) as u32;
    // Counting the variants passed has no branch for the processor to guess wrong.
    let (mut reached, mut passed) = (0, 0);
    for weight in weights {
        reached += weight;
        passed += u8::from(reached <= target);
    }
    passed
}

/// [`pick`] for many rolls at once. Each rung is the least roll that passes a variant, and how many
/// tiles further on the next one lies.
pub(crate) struct Ladder(Vec<(u32, u16)>);

impl Ladder {
    pub(crate) fn new(
        variants: &[Variant],
        on_fill: bool,
        shifts: impl Iterator<Item = u16> + Clone,
    ) -> Self {
        let weights =
            variants.iter().map(|it| u64::from(it.weight) * u64::from(on_fill || !it.fill_only));
        let (total, mut reached, mut rungs) = (weights.clone().sum::<u64>(), 0, Vec::new());
        for (weight, (from, to)) in weights.zip(shifts.clone().zip(shifts.skip(1))) {
            reached += weight;
            if reached < total {
                rungs.push(((reached << 32).div_ceil(total) as u32, to - from));
            }
        }
        Self(rungs)
    }

    /// How far on from the main sheet's tile lies that of the variant which each roll picks.
    #[inline(always)]
    pub(crate) fn climb<const N: usize>(&self, rolls: &[u32; N]) -> [u16; N] {
        let mut shifts = [0; N];
        for &(least, step) in &self.0 {
            for (shift, &roll) in shifts.iter_mut().zip(rolls) {
                *shift += step & u16::from(roll >= least).wrapping_neg();
            }
        }
        shifts
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ladder_agrees_with_a_pick_on_both_sides_of_each_rung() {
        let variants = [
            Variant::sheet(0),
            Variant::sheet(3),
            Variant::fill(1 << 31),
            Variant::sheet(7),
            Variant::fill(0),
        ];
        for on_fill in [false, true] {
            let ladder = Ladder::new(&variants, on_fill, 0..5);
            let edges = ladder.0.iter().flat_map(|&(least, _)| [least.wrapping_sub(1), least]);
            for roll in edges {
                assert_eq!(ladder.climb(&[roll]), [pick(&variants, on_fill, roll).into()]);
            }
        }
    }

    #[test]
    fn the_parts_of_the_hash_match_their_published_vectors() {
        assert_eq!(name_key("foobar"), 0x8594_4171_f739_67e8);
        // The first output of SplitMix64 from a state of zero.
        assert_eq!(mix(0x9e37_79b9_7f4a_7c15), 0xe220_a839_7b1d_cdaf);
    }
}
