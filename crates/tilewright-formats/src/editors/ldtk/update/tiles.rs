//! A layer's list of tiles: whether it is right, and how to spell it if not.

use std::{
    borrow::Cow,
    collections::{BTreeSet, HashMap},
};

use serde::Deserialize;

use crate::editors::json_node::{Node, Object};
use crate::editors::{ldtk::auto::Tile, updating::Splice};

const KEY: &str = "autoLayerTiles";

/// A tile of a rule, as the file holds it.
#[derive(Clone, Copy, PartialEq, Deserialize)]
pub(super) struct Saved {
    pub(super) px: (i32, i32),
    pub(super) src: (u32, u32),
    pub(super) f: u8,
    pub(super) t: u32,
    /// The rule and the cell.
    pub(super) d: (u32, u32),
    /// Older editors save none, for 1.
    pub(super) a: Option<f64>,
}

impl Saved {
    pub(super) fn of(tile: Tile, columns: u32) -> Self {
        let cell = tile.y as u32 * columns + tile.x as u32;
        Self {
            px: tile.position,
            src: tile.source,
            f: u8::from(tile.flip.x) | u8::from(tile.flip.y) << 1,
            t: tile.id,
            d: (tile.rule.unwrap_or(0), cell),
            a: Some(tile.alpha()),
        }
    }

    /// All that it says, in a form that can be hashed.
    fn meaning(&self) -> impl Eq + std::hash::Hash + use<> {
        (self.px, self.src, self.f, self.t, self.d, self.a.unwrap_or(1.0).to_bits())
    }

    pub(super) fn cell(&self, columns: u32) -> (i32, i32) {
        ((self.d.1 % columns.max(1)) as i32, (self.d.1 / columns.max(1)) as i32)
    }

    pub(super) fn spelt(&self, is_spaced: bool, has_alpha: bool) -> String {
        let Self { px: (x, y), src: (u, v), f, t, d: (rule, cell), a } = *self;
        let alpha = a.filter(|&a| has_alpha || a != 1.0).map(|a| format!(r#", "a": {a}"#));
        let text = format!(
            r#"{{ "px": [{x},{y}], "src": [{u},{v}], "f": {f}, "t": {t}, "d": [{rule},{cell}]{} }}"#,
            alpha.unwrap_or_default()
        );
        if is_spaced { text } else { text.replace(' ', "") }
    }
}

/// The tiles that a layer instance holds now. One that makes no sense is `None`.
pub(super) struct SavedList<'o, 'a> {
    instance: &'o Object<'a>,
    tiles: Vec<(Node<'a>, Option<Saved>)>,
}

impl<'o, 'a> SavedList<'o, 'a> {
    pub(super) fn new(instance: &'o Object<'a>) -> Self {
        let tiles = instance.items(KEY).into_iter().map(|node| (node, node.read()));
        Self { instance, tiles: tiles.collect() }
    }

    fn sound(&self) -> impl Iterator<Item = Saved> {
        self.tiles.iter().filter_map(|(_, tile)| *tile)
    }

    /// The cells whose tiles are not as `wanted`, row by row, and the splice that puts them right.
    /// Tiles that stay keep their bytes. `has_alpha` is whether the editor saves an alpha of 1.
    pub(super) fn mend(
        &self,
        (columns, cell_size): (u32, u32),
        wanted: &[Saved],
        has_alpha: bool,
    ) -> (Vec<(i32, i32)>, Option<Splice>) {
        let saved = Vec::from_iter(self.sound());
        let is_sound = saved.len() == self.tiles.len();
        if is_sound && look_alike(&saved, wanted, cell_size) {
            return (Vec::new(), None);
        }
        let first = self.tiles.iter().find_map(|&(node, tile)| Some((node, tile?)));
        let has_alpha = first.map_or(has_alpha, |(_, tile)| tile.a.is_some());
        let is_minified = self.instance.node.line_start().is_empty();
        let is_spaced = first.map_or(!is_minified, |(node, _)| node.text.contains(' '));
        let texts =
            self.tiles.iter().filter_map(|&(node, tile)| Some((tile?.meaning(), node.text)));
        let texts: HashMap<_, _> = texts.collect();
        let items = wanted.iter().map(|tile| match texts.get(&tile.meaning()) {
            Some(&text) => Cow::Borrowed(text),
            None => Cow::Owned(tile.spelt(is_spaced, has_alpha)),
        });
        let columns = columns.max(1);
        let cells = changed_cells(&saved, wanted).into_iter();
        let cells = cells.map(|cell| ((cell % columns) as i32, (cell / columns) as i32));
        (cells.collect(), Some(self.instance.set_list(KEY, items)))
    }
}

/// Whether two lists are the same, or differ only in the order of tiles that cannot overlap.
fn look_alike(saved: &[Saved], wanted: &[Saved], cell_size: u32) -> bool {
    let are_same =
        |a: &[Saved], b: &[Saved]| a.iter().map(Saved::meaning).eq(b.iter().map(Saved::meaning));
    let within_cell =
        |tile: &Saved| [tile.px.0, tile.px.1].map(|at| at.rem_euclid(cell_size as i32));
    let by_place = |tiles: &[Saved]| {
        let mut tiles = tiles.to_vec();
        tiles.sort_by_key(|tile| tile.px);
        tiles
    };
    saved.len() == wanted.len()
        && (are_same(saved, wanted)
            || wanted.iter().all(|tile| within_cell(tile) == within_cell(&wanted[0]))
                && are_same(&by_place(saved), &by_place(wanted)))
}

/// The cells that gain or lose a tile; or if none does, those whose tiles are out of turn.
fn changed_cells(saved: &[Saved], wanted: &[Saved]) -> BTreeSet<u32> {
    let mut surplus = HashMap::new();
    for (tiles, step) in [(saved, 1), (wanted, -1)] {
        tiles
            .iter()
            .for_each(|tile| *surplus.entry((tile.d.1, tile.meaning())).or_insert(0) += step);
    }
    surplus.retain(|_, count| *count != 0);
    match surplus.is_empty() {
        false => surplus.into_keys().map(|(cell, _)| cell).collect(),
        true => {
            let moved = saved.iter().zip(wanted).filter(|(a, b)| a.meaning() != b.meaning());
            moved.map(|(tile, _)| tile.d.1).collect()
        }
    }
}
