//! A map's tile layers, each with what it inherits from its groups, and which of them are read.

use tilewright::Rect;

use super::{
    DECALS, DUAL_GRID, IGNORE, PLANES,
    document::{Chunk, Content, Document, TreeNode},
};
use crate::{
    Error, MapLayer,
    cells::{canvas, resolver::Resolver},
    editors::added::Kind,
    error::{Part, list, quote},
    names,
};

/// A tile layer, and the groups that it lies in.
#[derive(Clone)]
pub(super) struct Leaf<'d, 'a> {
    /// From the outermost group down to the layer itself, each with its [label](names::labels).
    path: Vec<(&'d TreeNode<'a>, String)>,
    pub(super) chunks: &'d [Chunk<'a>],
}

/// Every tile layer, lowest first.
pub(super) fn flatten<'d, 'a>(tree: &'d [TreeNode<'a>]) -> Vec<Leaf<'d, 'a>> {
    fn list<'d, 'a>(
        nodes: &'d [TreeNode<'a>],
        depth: usize,
        all: &mut Vec<(usize, &'d TreeNode<'a>)>,
    ) {
        for node in nodes {
            all.push((depth, node));
            if let Content::Group(inner) = &node.content {
                list(inner, depth + 1, all);
            }
        }
    }
    let (mut all, mut path, mut leaves) = (Vec::new(), Vec::new(), Vec::new());
    list(tree, 0, &mut all);
    let labels = names::labels(all.iter().map(|(_, node)| &*node.name));
    for ((depth, node), label) in all.into_iter().zip(labels) {
        path.truncate(depth);
        path.push((node, label));
        if let Content::Tiles(chunks) = &node.content {
            leaves.push(Leaf { path: path.clone(), chunks });
        }
    }
    leaves
}

impl<'d, 'a> Leaf<'d, 'a> {
    fn layer(&self) -> &'d TreeNode<'a> {
        self.path[self.path.len() - 1].0
    }

    /// How far down the path the layer of our map is: this one, or the group whose plane it is.
    fn owner_depth(&self) -> usize {
        let group = self.path.iter().position(|(node, _)| node.role.as_deref() == Some(PLANES));
        group.unwrap_or(self.path.len() - 1)
    }

    pub(super) fn owner(&self) -> &'d TreeNode<'a> {
        self.path[self.owner_depth()].0
    }

    pub(super) fn is_dual(&self) -> bool {
        self.layer().role.as_deref() == Some(DUAL_GRID)
    }

    pub(super) fn is_left_alone(&self) -> bool {
        self.path.iter().any(|(node, _)| is_ignored(node))
    }

    /// Whether it is one of the layers in an export's group.
    pub(super) fn is_plane(&self) -> bool {
        self.owner_depth() + 1 < self.path.len()
    }

    pub(super) fn is_owner_left_alone(&self) -> bool {
        self.path[..=self.owner_depth()].iter().any(|(node, _)| is_ignored(node))
    }

    /// As [`full_name`](Self::full_name), of its owner.
    pub(super) fn owner_name(&self) -> String {
        Vec::from_iter(self.path[..=self.owner_depth()].iter().map(|it| &*it.0.name)).join("/")
    }

    /// Whether an update has added it, for what another layer cannot show.
    pub(super) fn is_added(&self) -> bool {
        self.layer().role.as_deref().and_then(Kind::of_role).is_some()
    }

    /// The names of its groups and its own, parted by `/`.
    pub(super) fn full_name(&self) -> String {
        Vec::from_iter(self.path.iter().map(|(node, _)| &*node.name)).join("/")
    }

    pub(super) fn is_decals(&self) -> bool {
        self.layer().role.as_deref() == Some(DECALS)
    }

    pub(super) fn is_visible(&self) -> bool {
        self.is_visible_below(0)
    }

    fn is_visible_below(&self, depth: usize) -> bool {
        self.path[depth..].iter().all(|(node, _)| node.is_visible)
    }

    /// How far down the path `name` applies: as a label, a name or the end of a `group/layer` path.
    fn depth_of(&self, name: &str) -> Option<usize> {
        (0..self.path.len()).find(|&depth| {
            let mut rest = Some(name);
            self.path[depth].1 == name
                || self.path[..=depth].iter().rev().any(|(layer, _)| {
                    let before = rest.and_then(|rest| rest.strip_suffix(&layer.name));
                    rest = before.and_then(|before| before.strip_suffix('/'));
                    before == Some("")
                })
        })
    }

    /// Its offset and its groups'.
    pub(super) fn pixel_offset(&self) -> (f64, f64) {
        self.path
            .iter()
            .fold((0.0, 0.0), |(x, y), (node, _)| (x + node.offset.0, y + node.offset.1))
    }

    /// What its and its groups' tints and opacities multiply each channel by.
    pub(super) fn tint(&self) -> [u8; 4] {
        let shares = self.path.iter().fold([1.0; 4], |shares: [f64; 4], (node, _)| {
            let digits = node.tint.as_deref().map_or("", |tint| tint.trim_start_matches('#'));
            let opaque = if digits.len() == 8 { 0 } else { 0xff00_0000 };
            let colour = u32::from_str_radix(digits, 16).map_or(u32::MAX, |it| it | opaque);
            let mut own = colour.rotate_left(8).to_be_bytes().map(|it| f64::from(it) / 255.0);
            own[3] *= node.opacity.clamp(0.0, 1.0);
            std::array::from_fn(|at| shares[at] * own[at])
        });
        shares.map(|share| (share * 255.0).round() as u8)
    }

    /// Its offset and its groups', as whole cells and the pixels left over. Only squares are moved
    /// by cells.
    fn offset(&self, map: &Document<'_>) -> [(i32, i32); 2] {
        let (tile, is_square) = (map.tile, map.orientation.lattice.is_square());
        // A dual grid lies half a tile up and left of its cells, which on diamonds is straight up.
        let dual = (if is_square { tile.0 / 2 } else { 0 }, tile.1 / 2);
        let dual = if self.is_dual() { (dual.0.into(), dual.1.into()) } else { (0.0, 0.0) };
        let along = |tile: u32, pick: fn((f64, f64)) -> f64| {
            let pixels = (pick(self.pixel_offset()) + pick(dual)).round() as i32;
            let tile = i32::try_from(tile).unwrap_or(i32::MAX).max(1);
            if is_square { (pixels / tile, pixels % tile) } else { (0, pixels) }
        };
        let (x, y) = (along(tile.0, |it| it.0), along(tile.1, |it| it.1));
        [(x.0, y.0), (x.1, y.1)]
    }

    /// Where each chunk lies, in cells.
    pub(super) fn areas(&self, map: &Document<'_>) -> Result<Vec<Rect>, Error> {
        let [(x, y), _] = self.offset(map);
        let shift = |at: i32, by: i32| i64::from(at) + i64::from(by);
        let area = |Chunk { at, size, .. }: &Chunk<'_>| {
            canvas::area(shift(at.0, x), shift(at.1, y), size.0, size.1).map_err(|e| self.locate(e))
        };
        self.chunks.iter().map(area).collect()
    }

    /// The layer of our map whose lowest plane this is.
    pub(super) fn layer_of(
        &self,
        cells: canvas::Canvas,
        map: &Document<'_>,
    ) -> Result<MapLayer, Error> {
        let (depth, [_, offset]) = (self.owner_depth(), self.offset(map));
        let opacity = self.path.iter().map(|(node, _)| node.opacity.clamp(0.0, 1.0)).product();
        let layer = cells.into_layer(&self.owner().name)?.styled(map.tile, offset, opacity);
        Ok(MapLayer { label: self.path[depth].1.clone(), ..layer })
    }

    pub(super) fn locate(&self, error: Error) -> Error {
        error.within(format_args!("layer {}", quote(&self.path[self.path.len() - 1].1)))
    }
}

fn is_ignored(node: &TreeNode<'_>) -> bool {
    node.role.as_ref().is_some_and(|role| role.trim().eq_ignore_ascii_case(IGNORE))
}

/// The layers under `name`, or else all. Hidden ones are left out, unless they are all there is.
pub(super) fn choose<'l, 'd, 'a>(
    leaves: &'l [Leaf<'d, 'a>],
    name: Option<&str>,
    resolver: &mut Resolver<'_>,
) -> Result<Vec<&'l Leaf<'d, 'a>>, Error> {
    if leaves.is_empty() {
        return Err(Error::unsupported("the map has no tile layer", "add one, and paint on it"));
    }
    let below_choice =
        |leaf: &Leaf<'_, '_>| name.map_or(Some(0), |name| Some(leaf.depth_of(name)? + 1));
    let (shown, hidden): (Vec<_>, Vec<_>) =
        (leaves.iter().filter(|leaf| below_choice(leaf).is_some()))
            .partition(|leaf| below_choice(leaf).is_some_and(|depth| leaf.is_visible_below(depth)));
    match (shown.is_empty(), hidden.is_empty()) {
        (true, true) => {
            let labels = leaves.iter().flat_map(|leaf| &leaf.path).map(|(_, label)| &**label);
            let cause = format!("no tile layer is called {}", quote(name.unwrap_or_default()));
            Err(Error::choice(cause, Part::Layer, labels))
        }
        (true, false) => Ok(hidden),
        (false, true) => Ok(shown),
        (false, false) => {
            let names = list(hidden.iter().map(|leaf| &*leaf.layer().name));
            resolver.note(format!("hidden layers are left out: {names}"));
            Ok(shown)
        }
    }
}
