//! The tile layers that together show one grid of materials.

use tilewright::Rect;

use super::{Level, markup::Markup, tilesets::Tilesets};
use crate::{
    editors::{
        OurArt,
        added::Kind,
        our_art::Painted,
        tiled::{DECALS, DUAL_GRID, layers::Leaf, update::part::Part},
    },
    marks::mend::Cell,
};

pub(super) struct Stack {
    name: String,
    pub(super) full_name: String,
    /// The element of the layer that is painted. `None` for an export's planes, which all are.
    pub(super) own: Option<usize>,
    /// The parts that say what each cell is made of, and whether each is a dual grid.
    pub(super) sources: Vec<(usize, bool)>,
    /// The elements that are ours to fill, lowest first, and whether each lies beneath.
    pub(super) added: Vec<(usize, Kind, bool)>,
    /// Whether a plane is to be ignored, as an export has those that connect.
    has_ignored: bool,
    /// As its map numbers them.
    pub(super) cells: Vec<(Cell, u8)>,
}

impl Stack {
    /// Lowest first, less those that are to be left alone. No cells are read yet.
    pub(super) fn all(leaves: &[Leaf<'_, '_>], markup: &Markup<'_>) -> Vec<Self> {
        let numbered = Vec::from_iter(leaves.iter().enumerate());
        let owned = numbered.chunk_by(|a, b| std::ptr::eq(a.1.owner(), b.1.owner()));
        let stack = |leaves: &[(usize, &Leaf<'_, '_>)]| {
            let (part, first) = leaves[0];
            let at = markup.layers.iter().position(|it| it.part == Some(part))?;
            let own = &markup.layers[at];
            let elements = markup.layers.iter().enumerate();
            let mut stack = Self {
                name: first.owner().name.clone(),
                full_name: first.owner_name(),
                own: (!first.is_plane()).then_some(at),
                sources: Vec::new(),
                added: Vec::new(),
                has_ignored: leaves.iter().any(|(_, leaf)| leaf.is_left_alone()),
                cells: Vec::new(),
            };
            if first.is_plane() {
                let planes = leaves.iter().filter(|(_, leaf)| !leaf.is_decals());
                stack.sources.extend(planes.map(|(part, leaf)| (*part, leaf.is_dual())));
                let inside = elements.filter(|(_, it)| it.parent == own.parent);
                stack.added.extend(inside.filter_map(|(at, it)| {
                    let kind = match (it.part, it.role.as_deref()) {
                        (None, Some(DECALS)) => Kind::Props,
                        (None, _) => return None,
                        (_, Some(DECALS)) => Kind::Decals,
                        (_, Some(DUAL_GRID)) => Kind::Vertices,
                        _ => Kind::Tiles,
                    };
                    Some((at, kind, true))
                }));
                return (!first.is_owner_left_alone()).then_some(stack);
            }
            stack.sources.push((part, false));
            stack.added.extend(elements.filter_map(|(at, it)| {
                let (kind, is_beneath, owner) = Kind::of_role(it.role.as_deref()?)?;
                let is_named = owner.strip_prefix('"') == Some(&format!("{}\"", own.name));
                let is_own = own.id.is_some() && owner.parse().ok() == own.id
                    || is_named && it.parent == own.parent;
                (is_own && it.part.is_none() == (kind == Kind::Props))
                    .then_some((at, kind, is_beneath))
            }));
            let is_painted = !first.is_decals() && !first.is_dual() && !first.is_added();
            (is_painted && !first.is_left_alone()).then_some(stack)
        };
        owned.filter_map(stack).filter(|stack| !stack.sources.is_empty()).collect()
    }

    /// Reads its cells, and says whether there is anything to draw or to clear.
    pub(super) fn paint(
        &mut self,
        parts: &[Part<'_>],
        tilesets: &Tilesets,
        art: &OurArt<'_>,
    ) -> bool {
        if self.has_ignored && !art.is_beyond_marks() {
            return false;
        }
        for &(part, is_dual) in &self.sources {
            self.cells.extend(parts[part].own_tiles().filter_map(|(cell, gid)| {
                let tile = tilesets.tile(gid);
                (tile.material != 0 && (!is_dual || tile.holds_south_east))
                    .then_some((cell, tile.material))
            }));
        }
        !self.cells.is_empty() || self.own.is_some() && !self.added.is_empty()
    }

    pub(super) fn part<'l, 'a>(&self, level: &'l Level<'a>) -> &'l Part<'a> {
        &level.parts[self.sources[0].0]
    }

    /// `all` are the maps of its world.
    pub(super) fn painted(&self, level: &Level<'_>, all: &[Level<'_>]) -> Painted {
        let own = self.part(level);
        let Rect { x, y, width, height } = own.bounds;
        // In a zigzag, the diamond above is two rows away.
        let around = Rect::new(x - 2, y - 2, width + 4, height + 4);
        let others =
            all.iter().flat_map(|it| it.stacks.iter().map(move |stack| (stack, stack.part(it))));
        let touching = others.filter(|(stack, part)| {
            stack.full_name == self.full_name && own.adjoins(part) && !own.overlaps(part)
        });
        let beyond = touching.filter(|_| !own.is_infinite()).flat_map(|(stack, part)| {
            stack.cells.iter().filter_map(move |&((x, y), material)| {
                let (x, y) = (x + part.shift.0, y + part.shift.1);
                around.contains(x, y).then_some(((x - own.shift.0, y - own.shift.1), material))
            })
        });
        Painted {
            name: self.name.clone(),
            lattice: own.lattice(),
            cells: self.cells.clone(),
            beyond: beyond.collect(),
            edges: None,
            is_planes: self.own.is_none(),
        }
    }
}
