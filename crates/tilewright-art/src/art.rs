//! The tiles of every material together.

use std::sync::Arc;

use tilewright::{GridKind, Look, Materials, Placed, Projection, Shape, Subject, Tiling};

use crate::{Error, Image, TileSet, error::check_size, grid::Footprint, image::MAX_TILE};

/// A picture for every look of some [`Materials`], all of one size, and the props of their
/// rules. Clones share their pixels.
#[derive(Clone, Debug)]
pub struct Art {
    materials: Materials,
    projection: Projection,
    /// By material, then variant, then frame.
    sets: Vec<Vec<Vec<TileSet>>>,
    /// By id, then frame.
    props: Option<Arc<[Vec<Image>]>>,
}

impl Art {
    /// Asks `tile_set(material, variant, frame)` for each frame of each variant of each material.
    ///
    /// A fill-only variant takes a set of [`Tiling::Single`]; the others take one of their
    /// material's tiling. Fails if a set is missing, or of another tiling, grid or cell size.
    /// Diamonds and hexes may differ in size and offset, and are padded until they do not.
    pub fn new(
        materials: Materials,
        mut tile_set: impl FnMut(u8, usize, usize) -> Option<TileSet>,
    ) -> Result<Self, Error> {
        let (mut sets, mut cell) = (Vec::<Vec<Vec<TileSet>>>::new(), None);
        for (id, material) in materials.iter() {
            let mut variants = Vec::new();
            for (number, variant) in material.variants.iter().enumerate() {
                let tiling = if variant.fill_only { Tiling::Single } else { material.tiling };
                let frames = (0..material.frame_count()).map(|frame| {
                    let set = tile_set(id, number, frame).filter(|set| set.tiling() == tiling);
                    let set =
                        set.ok_or(Error::Options("a material lacks tiles of its own kind"))?;
                    let (found, wanted) = (set.cell_size(), *cell.get_or_insert(set.cell_size()));
                    if set.grid() != materials.grid() {
                        Err(Error::Options("a material's tiles are drawn for another grid"))
                    } else if found == wanted {
                        Ok(set)
                    } else {
                        Err(Error::Mismatch { what: "a tile", found, wanted })
                    }
                });
                variants.push(frames.collect::<Result<_, _>>()?);
            }
            sets.push(variants);
        }
        let projection = cell.and_then(|cell| Projection::new(materials.grid(), cell).ok());
        let mut projection = projection.ok_or(Error::Options("art needs at least one material"))?;
        if materials.grid() != GridKind::Square {
            let footprint = holding_all(&projection, sets.iter().flatten().flatten())?;
            for set in sets.iter_mut().flatten().flatten() {
                *set = set.padded(footprint)?;
            }
            projection = footprint.projection;
        }
        Ok(Self { materials, projection, sets, props: None })
    }

    /// Adds the pictures that [rules](tilewright::decor) place, in place of any that it had. Each is
    /// a list of frames, and its position is its [id](tilewright::decor::Prop::id).
    #[must_use]
    pub fn with_props(self, props: impl IntoIterator<Item = Vec<Image>>) -> Self {
        Self { props: Some(props.into_iter().collect()), ..self }
    }

    /// The frames of each prop, by id.
    pub fn props(&self) -> &[Vec<Image>] {
        self.props.as_deref().unwrap_or_default()
    }

    /// One frame of a prop. One that has fewer frames loops.
    pub fn prop(&self, id: u32, frame: usize) -> Option<&Image> {
        let frames = self.props().get(id as usize)?;
        frames.get(frame.checked_rem(frames.len())?)
    }

    /// The picture of a placed tile or decal, before it is flipped.
    pub fn image(&self, placed: &Placed) -> Option<&Image> {
        match placed.subject {
            Subject::Tile(look) => self.tile(look, placed.frame),
            Subject::Decal(decal) => self.prop(decal.prop, placed.frame),
            _ => None,
        }
    }

    /// The materials that this draws.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// The width and height of every tile.
    pub fn tile_size(&self) -> (u32, u32) {
        self.projection.art_size()
    }

    /// The shape of the cells.
    pub fn grid(&self) -> GridKind {
        self.projection.grid()
    }

    /// The width and height of a cell's box. Diamonds and hexes may have larger tiles, by an even
    /// number of pixels each way.
    pub fn cell_size(&self) -> (u32, u32) {
        self.projection.cell_size()
    }

    /// How far right and down a tile's bottom left lies from that of its cell's box.
    pub fn offset(&self) -> (i32, i32) {
        self.projection.art_offset()
    }

    /// Where cells and their tiles lie, for terrain whose origin is (0, 0).
    pub fn projection(&self) -> Projection {
        self.projection
    }

    /// One frame of one variant of a material.
    pub fn tile_set(&self, material: u8, variant: usize, frame: usize) -> Option<&TileSet> {
        self.sets.get(usize::from(material).checked_sub(1)?)?.get(variant)?.get(frame)
    }

    /// One frame of a look, or `None` if the materials have no such tile.
    pub fn tile(&self, look: Look, frame: usize) -> Option<&Image> {
        self.materials.atlas_index(look, frame)?;
        let set = self.tile_set(look.material, look.variant.into(), frame)?;
        set.tile(look.shape).or_else(|| set.tile(Shape::Single))
    }

    /// Every tile, in the order of [`Materials::atlas_index`].
    pub fn tiles(&self) -> impl Iterator<Item = &Image> {
        self.materials.atlas_entries().filter_map(|(look, frame)| self.tile(look, frame))
    }

    /// Every tile in one picture, laid out by [`Image::grid`].
    pub fn atlas(&self, columns: u32, extrude: u32) -> Result<Image, Error> {
        Image::grid(self.tiles(), columns, extrude)
    }

    /// For each tile, whether it hides all that lies behind it: what
    /// [`Painter::skip_hidden`](tilewright::Painter::skip_hidden) asks for.
    pub fn opaque(&self) -> impl Iterator<Item = bool> {
        self.tiles().map(|tile| tile.pixels().iter().all(|pixel| pixel[3] == u8::MAX))
    }
}

/// The smallest tile that holds the cell and those of all `sets`. An engine that centres it on
/// its cell does so on a whole pixel.
fn holding_all<'a>(
    cells: &Projection,
    sets: impl Iterator<Item = &'a TileSet>,
) -> Result<Footprint, Error> {
    let (width, height) = cells.cell_size();
    let [mut left, mut right, mut above, mut below] = [0; 4];
    for set in sets {
        let ((x, y), tile) = (set.offset(), set.tile_size());
        (left, right) = (left.max(-x), right.max(x + tile.0 as i32 - width as i32));
        (above, below) = (above.max(tile.1 as i32 - height as i32 - y), below.max(y));
    }
    let grown = |side: u32, by: i32| side + (by as u32).next_multiple_of(2);
    let size = (grown(width, left + right), grown(height, above + below));
    let tile = check_size("a tile that holds all the art at its offsets", size, 2 * MAX_TILE)?;
    Footprint::new(cells.grid(), (width, height), tile, Some((-left, below)))
}
