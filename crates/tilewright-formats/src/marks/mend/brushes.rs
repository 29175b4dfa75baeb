//! The terrains of a palette as things to paint roughly with, before the borders are mended.

use tilewright::{Flip, GridKind};

use super::{Cell, Palette, palette::Member};
use crate::{
    marks::{TerrainSet, TileId},
    names::UniqueNames,
};

pub(crate) struct Brushes {
    palette: Palette,
    /// Each terrain's name, its likeliest fill, and what that is to its set.
    all: Vec<(String, TileId, Member)>,
    /// For each set, whether its unmarked corners may stand for another of its terrains.
    omits_ground: Vec<bool>,
}

impl Brushes {
    pub(crate) fn new(sets: &[TerrainSet]) -> Self {
        let (palette, mut all, mut names) =
            (Palette::new(sets, GridKind::Square), Vec::new(), UniqueNames::default());
        for (number, set) in (0..).zip(sets) {
            let tiles = Vec::from_iter(set.tiles.iter().filter_map(|tile| {
                let members = palette.members(palette.piece(tile.id, Flip::NONE));
                Some((tile, *members.iter().find(|member| member.set == number)?))
            }));
            // A road may have no crossing, and then its fullest tile will do.
            let is_of_cells = palette.sets[number as usize].is_of_cells;
            for (terrain, name) in (1..=u8::MAX).zip(&set.terrains) {
                let own = tiles.iter().filter(|(_, it)| it.owner == terrain);
                let fill = own.filter(|(_, it)| it.is_fill || is_of_cells).rev().max_by_key(|it| {
                    let marks = it.1.marks.0.iter().filter(|&&mark| mark != 0).count();
                    (marks, (it.0.probability * 1e6) as u64)
                });
                let name = [name, &set.name].into_iter().find(|it| !it.trim().is_empty());
                let name = name.map_or("terrain", String::as_str);
                all.extend(fill.map(|&(tile, member)| (names.claim(name), tile.id, member)));
            }
        }
        let omits_ground = palette.sets.iter().map(|set| set.may_omit_ground()).collect();
        Self { palette, all, omits_ground }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.all.iter().map(|(name, ..)| name.as_str())
    }

    pub(crate) fn is_marked(&self, tile: TileId) -> bool {
        self.palette.is_marked(tile)
    }

    /// The brush that a tile counts as. A border between two terrains counts as neither, so that
    /// painting it with either fills it in.
    pub(crate) fn of(&self, tile: TileId) -> Option<usize> {
        let members = self.palette.members(self.palette.piece(tile, Flip::NONE)).iter();
        let mut whole = members.filter(|it| {
            let is_alone = it.marks.0.iter().all(|&mark| mark == 0 || mark == it.owner);
            it.is_fill
                || self.palette.sets[it.set as usize].is_of_cells
                || (is_alone && !self.omits_ground[it.set as usize])
        });
        whole.find_map(|it| {
            self.all.iter().position(|(.., fill)| (fill.set, fill.owner) == (it.set, it.owner))
        })
    }

    /// One of a brush's fills, picked by probability.
    pub(crate) fn fill(&self, brush: usize, cell: Cell) -> (TileId, Flip) {
        let (_, tile, member) = self.all[brush];
        let picked = self.palette.sets[member.set as usize].pick(member, member.marks, cell);
        picked.map_or((tile, Flip::NONE), |piece| self.palette.tile(piece))
    }
}
