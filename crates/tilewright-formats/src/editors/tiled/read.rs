//! From a Tiled map to layers of materials.

use tilewright::Rect;

use super::{
    DUAL_GRID, PLANES, data,
    document::{Chunk, Content, Document, TilesetEntry, TreeNode},
    from_json, from_xml,
};
use crate::{
    Error, MapLayer, Symbol,
    cells::{
        canvas::{self, Canvas},
        numbers::{Cells, Known, SAVE_AGAIN},
        resolver::Resolver,
    },
    editors::Reading,
    error::{Part, list, quote},
    files::Referenced,
};

/// The top four bits of a gid turn and mirror the tile.
const WITHOUT_FLIPS: u32 = 0x0fff_ffff;

pub(super) fn read(reading: Reading<'_, '_>) -> Result<Vec<MapLayer>, Error> {
    let Reading { text, layer, referenced, resolver, .. } = reading;
    let Document { orientation, size, tile, mut tilesets, layers } =
        if is_json(text) { from_json::map(text)? } else { from_xml::map(text)? };
    if !orientation.eq_ignore_ascii_case("orthogonal") {
        let kind = if orientation == "staggered" { "staggered isometric" } else { &orientation };
        let cause = format!(
            "the map is {:.40}, so its cells are not on a square grid",
            kind.escape_debug().to_string()
        );
        return Err(Error::unsupported(cause, "only orthogonal maps can be tiled"));
    }

    let mut leaves = Vec::new();
    flatten(&layers, &Leaf::ROOT, &mut leaves);
    let has_spare_border = leaves.iter().any(Leaf::is_dual);
    let leaves = choose(leaves, layer, resolver)?;
    let placed: Vec<_> =
        leaves.iter().map(|leaf| leaf.areas(tile, resolver)).collect::<Result<_, _>>()?;
    let bounds = if placed.iter().all(Vec::is_empty) {
        canvas::bounds([canvas::area(0, 0, size.0, size.1)?])?
    } else {
        canvas::bounds(placed.iter().flatten().copied())?
    };
    let placed: Vec<_> = leaves.iter().zip(placed).collect();
    let stacks = || placed.chunk_by(|(a, _), (b, _)| std::ptr::eq(a.owner(), b.owner()));
    canvas::check_total(bounds, stacks().count())?;

    tilesets.sort_by_key(|entry| entry.first_gid);
    let mut tiles = Tiles { tilesets, referenced, resolver };
    let mut known = [Known::default(), Known::default()];
    let mut read = Vec::new();
    for stack in stacks() {
        let mut canvas = Canvas::new(bounds);
        for (leaf, areas) in stack {
            let is_dual = leaf.is_dual();
            let mut meaning = |gid| tiles.material(gid & WITHOUT_FLIPS, is_dual);
            for (chunk, &area) in leaf.chunks.iter().zip(areas) {
                let cells = Cells::new(area, &mut known[usize::from(is_dual)], &mut meaning);
                let mut cells = data::decode(&chunk.data, cells).map_err(|e| leaf.locate(e))?;
                if is_dual && area == bounds {
                    clear_last_vertices(&mut cells, area.width as usize);
                }
                canvas.paint(area, cells)?;
            }
        }
        read.push(canvas.into_layer(&stack[0].0.owner().name)?);
    }
    if has_spare_border {
        canvas::drop_spare_border(&mut read)?;
    }
    Ok(read)
}

fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

/// The last row and column of vertices tell of cells beyond the map.
fn clear_last_vertices(cells: &mut [u8], width: usize) {
    cells.iter_mut().skip(width - 1).step_by(width).for_each(|cell| *cell = 0);
    cells.iter_mut().rev().take(width).for_each(|cell| *cell = 0);
}

/// A tile layer, with what it inherits from its groups.
#[derive(Clone)]
struct Leaf<'d, 'a> {
    /// From the outermost group down to the layer itself.
    path: Vec<&'d TreeNode<'a>>,
    chunks: &'d [Chunk<'a>],
}

fn flatten<'d, 'a>(
    layers: &'d [TreeNode<'a>],
    parent: &Leaf<'d, 'a>,
    leaves: &mut Vec<Leaf<'d, 'a>>,
) {
    for layer in layers {
        let mut leaf = parent.clone();
        leaf.path.push(layer);
        match &layer.content {
            Content::Group(inner) => flatten(inner, &leaf, leaves),
            Content::Tiles(chunks) => leaves.push(Leaf { chunks, ..leaf }),
        }
    }
}

impl<'d, 'a> Leaf<'d, 'a> {
    const ROOT: Self = Self { path: Vec::new(), chunks: &[] };

    fn layer(&self) -> &'d TreeNode<'a> {
        self.path[self.path.len() - 1]
    }

    /// What this is a layer of the map under: itself, or the group whose plane it is.
    fn owner(&self) -> &'d TreeNode<'a> {
        let group = self.path.iter().find(|layer| layer.role.as_deref() == Some(PLANES));
        group.copied().unwrap_or(self.layer())
    }

    fn is_dual(&self) -> bool {
        self.layer().role.as_deref() == Some(DUAL_GRID)
    }

    /// How far down the path `name` applies, as a name or as the end of a `group/layer` path.
    fn depth_of(&self, name: &str) -> Option<usize> {
        (0..self.path.len()).find(|&depth| {
            let mut rest = Some(name);
            self.path[..=depth].iter().rev().any(|layer| {
                let before = rest.and_then(|rest| rest.strip_suffix(&layer.name));
                rest = before.and_then(|before| before.strip_suffix('/'));
                before == Some("")
            })
        })
    }

    /// Where each chunk lies, in cells.
    fn areas(&self, tile: (f64, f64), resolver: &mut Resolver<'_>) -> Result<Vec<Rect>, Error> {
        let (x, y) =
            self.path.iter().fold((0.0, 0.0), |(x, y), l| (x + l.offset.0, y + l.offset.1));
        let (x, y) = (x / tile.0.max(1.0), y / tile.1.max(1.0));
        // A dual grid lies half a tile up and left of its cells.
        let (x, y) = if self.is_dual() { (x.ceil(), y.ceil()) } else { (x, y) };
        if x.fract() != 0.0 || y.fract() != 0.0 {
            resolver.note("layer offsets are cut to whole cells");
        }
        let shift = |at: i32, by: f64| i64::from(at) + i64::from(by as i32);
        let area = |Chunk { at, size, .. }: &Chunk<'_>| {
            canvas::area(shift(at.0, x), shift(at.1, y), size.0, size.1).map_err(|e| self.locate(e))
        };
        self.chunks.iter().map(area).collect()
    }

    fn locate(&self, error: Error) -> Error {
        error.within(format_args!("layer {}", quote(&self.layer().name)))
    }
}

/// The layers under `name`, or else all. Hidden ones are left out, unless they are all there is.
fn choose<'d, 'a>(
    mut leaves: Vec<Leaf<'d, 'a>>,
    name: Option<&str>,
    resolver: &mut Resolver<'_>,
) -> Result<Vec<Leaf<'d, 'a>>, Error> {
    if leaves.is_empty() {
        return Err(Error::unsupported("the map has no tile layer", "add one, and paint on it"));
    }
    if let Some(name) = name {
        if leaves.iter().all(|leaf| leaf.depth_of(name).is_none()) {
            let names = leaves.iter().flat_map(|leaf| &leaf.path).map(|layer| &*layer.name);
            return Err(Error::choice(
                format_args!("no tile layer is called {}", quote(name)),
                Part::Layer,
                names,
            ));
        }
        leaves.retain(|leaf| leaf.depth_of(name).is_some());
    }
    let is_shown = |leaf: &Leaf<'_, '_>| {
        let below_choice = name.and_then(|name| leaf.depth_of(name)).map_or(0, |depth| depth + 1);
        leaf.path[below_choice..].iter().all(|layer| layer.is_visible)
    };
    let (shown, hidden): (Vec<_>, Vec<_>) = leaves.into_iter().partition(is_shown);
    if shown.is_empty() {
        return Ok(hidden);
    }
    if !hidden.is_empty() {
        let names = list(hidden.iter().map(|leaf| &*leaf.layer().name));
        resolver.note(format!("hidden layers are left out: {names}"));
    }
    Ok(shown)
}

/// Finds what a gid is made of, and reads an external tileset when it is first needed.
struct Tiles<'a, 'b, 'c> {
    tilesets: Vec<TilesetEntry>,
    referenced: Referenced<'a>,
    resolver: &'b mut Resolver<'c>,
}

impl Tiles<'_, '_, '_> {
    fn material(&mut self, gid: u32, is_dual: bool) -> Result<u8, Error> {
        if gid == 0 {
            return Ok(0);
        }
        let Some(entry) = self.tilesets.iter_mut().rfind(|entry| entry.first_gid <= gid) else {
            return Err(Error::malformed(format_args!("tile {gid} is in no tileset"), SAVE_AGAIN));
        };
        if let Some(source) = entry.source.take() {
            entry.tileset = self.referenced.parse("tileset", &source, |text| {
                if is_json(text) { from_json::tileset(text) } else { from_xml::tileset(text) }
            })?;
        }
        let tile = gid - entry.first_gid;
        if is_dual && !entry.tileset.holds_south_east(tile) {
            return Ok(0);
        }
        let number = || Symbol::from(i64::from(gid) - 1);
        self.resolver.material(&entry.tileset.name(tile).map_or_else(number, Symbol::parse))
    }
}
