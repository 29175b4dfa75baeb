//! Weighted variants, and the hash that keeps them in place.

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
}

pub(crate) fn name_key(name: &str) -> u64 {
    longer_key(0xcbf2_9ce4_8422_2325, name)
}

/// The key that a name with this `key` has once `suffix` is added to it.
pub(crate) fn longer_key(key: u64, suffix: &str) -> u64 {
    suffix.bytes().fold(key, |key, byte| (key ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

#[inline]
const fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// Scales a roll down to `0..total`.
#[inline]
pub(super) const fn share(roll: u32, total: u32) -> u32 {
    ((roll as u64 * total as u64) >> 32) as u32
}

/// The variant that `roll` falls to. Their weights must fit a `u32` together.
#[inline]
pub(crate) fn pick(variants: &[Variant], on_fill: bool, roll: u32) -> u8 {
    let weights =
        variants.iter().map(|variant| variant.weight * u32::from(on_fill || !variant.fill_only));
    let target = share(roll, weights.clone().sum());
    // Counting the variants passed has no branch for the processor to guess wrong.
    let (mut reached, mut passed) = (0, 0);
    for weight in weights {
        reached += weight;
        passed += u8::from(reached <= target);
    }
    passed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_parts_of_the_hash_match_their_published_vectors() {
        assert_eq!(name_key("foobar"), 0x8594_4171_f739_67e8);
        // The first output of SplitMix64 from a state of zero.
        assert_eq!(mix(0x9e37_79b9_7f4a_7c15), 0xe220_a839_7b1d_cdaf);
    }
}
