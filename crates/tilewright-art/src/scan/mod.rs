//! Finding the terrain in a picture: the one detector, for packs and for single sheets.
//!
//! A picture is first tried as one known layout that fills it (`whole`), which is quick and settles
//! most sheets. Otherwise it is a pack: `grid` lists the grids that it might be drawn on, `find`
//! looks for blocks on each, and the grid wins that has most to say for it, blocks included.
//! [`Sheet::read`](crate::Sheet::read) is the same search, which then wants one answer (`read`).

mod edge;
mod find;
mod grid;
mod key;
mod pack;
mod projected;
mod read;
mod roughness;
mod single;
mod terrain;
mod tiles;
mod whole;

pub use self::terrain::Terrain;
use self::{grid::Grid, pack::Pack, whole::Whole};
pub(crate) use self::{roughness::roughness, whole::JOINS_UP};
use crate::{
    Error, Image, Layout, SheetOptions, Source,
    error::check_size,
    image::{MAX_SHEET, MAX_TILE},
    sheet::{Placement, keyed},
};

/// The grid of a picture, and the terrains on it.
///
/// ```
/// use tilewright_art::{Image, Layout, Scan, Sheet, SheetOptions, Source};
///
/// let mut pack = Image::new(256, 128)?;
/// pack.paste(&Layout::named("godot")?.template(16, 16)?, 32, 48);
/// let pack = Source::from(pack);
///
/// let scan = Scan::new(&pack, &SheetOptions::default())?;
/// let terrain = &scan.blocks()[0];
/// assert_eq!((scan.tile(), terrain.at()), (Some((16, 16)), (32, 48)));
/// let sheet = Sheet::read(&pack, terrain.options())?;
/// # Ok::<(), tilewright_art::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scan {
    grid: Option<Grid>,
    colour_key: Option<[u8; 3]>,
    blocks: Vec<Terrain>,
}

impl Scan {
    /// Looks for terrain in the first frame of `source`, keeping to whatever `given` says.
    ///
    /// A picture without terrain is no error: it has no [`blocks`](Self::blocks).
    pub fn new(source: &Source, given: &SheetOptions) -> Result<Self, Error> {
        if given.projected().is_some() {
            return Err(Error::Options("only packs of square tiles can be scanned"));
        }
        let picture = &source.frames()[0];
        Self::after(picture, given, whole::read(picture, given).ok())
    }

    /// The size of a tile, in pixels. `None` if the picture shows no grid and no terrain.
    pub fn tile(&self) -> Option<(u32, u32)> {
        self.grid.map(|grid| grid.tile)
    }

    /// The pixels before the first tile.
    pub fn margin(&self) -> u32 {
        self.grid.map_or(0, Grid::margin)
    }

    /// The pixels between one tile and the next.
    pub fn spacing(&self) -> u32 {
        self.grid.map_or(0, |grid| grid.spacing)
    }

    /// The red, green and blue that were given, or found, to stand for transparent.
    pub fn colour_key(&self) -> Option<[u8; 3]> {
        self.colour_key
    }

    /// The terrains, in reading order.
    pub fn blocks(&self) -> &[Terrain] {
        &self.blocks
    }

    /// Weighs the reading of the picture as a `whole` against what it holds as a pack.
    fn after(picture: &Image, given: &SheetOptions, whole: Option<Whole>) -> Result<Self, Error> {
        check_size("a sheet", picture.size(), MAX_SHEET)?;
        if let Some(tile) = given.tile {
            check_size("a tile", tile, MAX_TILE)?;
        }
        let whole = whole.and_then(|whole| Some((Self::of_whole(picture, &whole)?, whole)));
        if let Some((scan, whole)) = &whole
            && (whole.is_plain || given.block.is_some())
        {
            return scan.clone().second_opinion(picture, given, whole);
        }

        let colour_key = given.colour_key.or_else(|| key::colour_key(picture));
        let given = &SheetOptions { colour_key, ..given.clone() };
        let keyed = &*keyed(picture, given)?;
        let pack = Pack::search(keyed, given);

        Ok(match whole {
            Some((scan, whole)) if scan.is_borne_out_by(&pack, &whole) => scan,
            _ if single::is_one_tile(keyed, given, &pack) => Self::of_one_tile(picture, given)?,
            _ => Self { grid: pack.grid, colour_key, blocks: pack.blocks },
        })
    }

    fn of_whole(picture: &Image, whole: &Whole) -> Option<Self> {
        let layout = whole.options.layout.as_ref()?;
        let placement = Placement::new(picture.size(), layout, &whole.options).ok()?;
        let first = placement.area(0, (0, 0));
        let spacing = whole.options.spacing.unwrap_or(0);
        let grid = Grid { tile: placement.tile, origin: (first.x as u32, first.y as u32), spacing };
        let block = Terrain::whole(layout, grid, &whole.options, whole.joins_up);
        Some(Self { grid: Some(grid), colour_key: whole.options.colour_key, blocks: vec![block] })
    }

    fn of_one_tile(picture: &Image, given: &SheetOptions) -> Result<Self, Error> {
        let single = Layout::named("single")?;
        let grid = Grid { tile: picture.size(), origin: (0, 0), spacing: 0 };
        let blocks = vec![Terrain::whole(&single, grid, given, false)];
        Ok(Self { grid: Some(grid), colour_key: given.colour_key, blocks })
    }

    /// A small layout that holds a box joins up for the sake of that box, even if its other tiles
    /// are misread, and whether its border is shallow or deep. So the box is looked at by itself.
    fn second_opinion(
        self,
        picture: &Image,
        given: &SheetOptions,
        whole: &Whole,
    ) -> Result<Self, Error> {
        let first = &self.blocks[0];
        let name = first.layout().name();
        let has_box = name.starts_with("box-") || ["island-plus", "sides16"].contains(&name);
        let is_open = given.layout.is_none() && given.block.is_none() && given.frames.is_none();
        let is_doubted = is_open && given.donor_image.is_none() && (has_box || !whole.is_exact);
        let Some(grid) = self.grid.filter(|_| is_doubted) else { return Ok(self) };
        let grid = if given.at.is_some() { grid } else { grid.extended() };
        let mut blocks = Pack::on(&*keyed(picture, given)?, grid, given).blocks;
        blocks.retain(Terrain::is_sure);
        let is_better = blocks.iter().any(|block| block.improves_on(first));
        Ok(if is_better { Self { grid: Some(grid), blocks, ..self } } else { self })
    }

    /// Whether all that is sure in `pack` is this one block, or a part of it. Oblong tiles also
    /// give way to square ones that explain the picture.
    fn is_borne_out_by(&self, pack: &Pack, whole: &Whole) -> bool {
        let mut sure = pack.blocks.iter().filter(|block| block.is_sure());
        let gives_way = |block: &Terrain| whole.is_exact && block.is_rivalled_by(&whole.options);
        let is_oblong = self.tile().is_some_and(|(width, height)| width != height);
        !(is_oblong && pack.explains_most())
            && sure.all(|block| block.is_part_of(&self.blocks[0]) || gives_way(block))
    }
}
