//! What a painter draws in one go: a whole pass, or one of its planes.

use crate::{
    Materials, Rect, Terrain, Tiling,
    material::{Pass, Plane, Relation},
    shuffle::Nibbles,
};

pub(super) struct Job<'a> {
    pub(super) materials: &'a Materials,
    pub(super) relation: &'a Relation,
    pub(super) tiling: Tiling,
    /// Its first material. A dual one has no other.
    pub(super) lowest: u8,
    /// Whether any of its materials has `connects`, and whether any has variants.
    pub(super) connects: bool,
    pub(super) varies: bool,
    /// Whether each has the 47 shapes, and no variants.
    pub(super) is_plain: bool,
    /// By cell value, the material that is drawn for it, or 0.
    pub(super) member_of: [u8; 256],
    /// By material, the index of its fill, and the low and high bytes of its first tile's number.
    pub(super) fills: [u8; 256],
    pub(super) firsts: [[u8; 256]; 2],
}

impl<'a> Job<'a> {
    /// Each material's tiles are numbered from what `first` gives.
    pub(super) fn pass(
        materials: &'a Materials,
        pass: &'a Pass,
        first: impl Fn(u8) -> u16,
    ) -> Self {
        let mut job = Self::new(materials, &pass.members, &pass.relation, pass.tiling);
        job.member_of = *pass.member_of;
        for &id in &pass.members {
            let at = usize::from(id);
            [job.firsts[0][at], job.firsts[1][at]] = first(id).to_le_bytes();
        }
        job
    }

    /// Its tiles are numbered from 0.
    pub(super) fn plane(materials: &'a Materials, id: u8, plane: &'a Plane) -> Self {
        let mut job = Self::new(materials, &[id], &plane.relation, plane.material.tiling);
        for cell in (1..=materials.count()).filter(|&cell| plane.holders.contains(cell)) {
            job.member_of[usize::from(cell)] = id;
        }
        job
    }

    #[inline]
    fn new(materials: &'a Materials, ids: &[u8], relation: &'a Relation, tiling: Tiling) -> Self {
        let (mut connects, mut varies, mut fills) = (false, false, [0; 256]);
        let mut is_plain = true;
        for (id, material) in ids.iter().filter_map(|&id| Some((id, materials.get(id)?))) {
            connects |= !material.connects.is_empty();
            varies |= material.variants.len() > 1;
            is_plain &= material.tiling == Tiling::Blob && !varies;
            fills[usize::from(id)] = material.tiling.fill().index() as u8;
        }
        let (lowest, member_of, firsts) = (ids[0], [0; 256], [[0; 256]; 2]);
        Self {
            materials,
            relation,
            tiling,
            lowest,
            connects,
            varies,
            is_plain,
            member_of,
            fills,
            firsts,
        }
    }

    pub(super) fn first(&self, id: u8) -> u16 {
        u16::from_le_bytes([self.firsts[0][usize::from(id)], self.firsts[1][usize::from(id)]])
    }

    /// As much of one of its tables as is in use.
    #[inline]
    pub(super) fn blocks<'t>(&self, table: &'t [u8; 256]) -> &'t [Nibbles] {
        &table.as_chunks().0[..=usize::from(self.materials.count()) / 16]
    }

    /// Whether it gives a tile, or the lack of one, for every cell of `area`.
    pub(super) fn covers(&self, terrain: &impl Terrain, area: Rect) -> bool {
        let mut cells = 0;
        terrain.shown_parts(area, &mut |part, shown| {
            cells += part.area() * u64::from(shown.draws(self.tiling));
        });
        cells == area.area()
    }
}
