//! The terrains of a tile set, or of those that a scene holds or uses.

use std::collections::{BTreeMap, HashMap};

use tilewright::Flip;

use super::{
    cells::tile_numbers,
    project::{File, Project},
    tile_set::TileSet,
};
use crate::{
    Error,
    editors::terrains::{Drawing, Frame, Picture, Piece, Terrain, from_hex_marks, from_marks},
    files::Referenced,
    marks::TileId,
};

pub(super) fn read(text: &str, referenced: Referenced<'_>) -> Result<Vec<Terrain>, Error> {
    let file = File::parse(referenced.name, text)?;
    let project = &mut Project::new(referenced.name, referenced.files);
    let mut sets = Vec::new();
    if let Some(main) = file.sections.iter().rfind(|section| section.kind == "resource") {
        sets.push(TileSet::read(project, &file, main)?);
    }
    let mut used: Vec<_> = file.sections.iter().filter_map(|it| it.property("tile_set")).collect();
    let mut seen = std::collections::HashSet::new();
    used.retain(|value| seen.insert(value.raw()));
    for value in used {
        sets.extend(project.follow(&file, value, TileSet::read)?);
    }

    let mut terrains = Vec::new();
    for (number, set) in (1..).zip(&sets) {
        let grid = set.lattice.grid;
        if set.has_hex_corners {
            let cause = "the tile set has hexes that are matched by their corners";
            return Err(Error::unsupported(cause, "give its picture, in the layout hex-dual"));
        }
        let from_marks = if grid.is_hex() { from_hex_marks } else { from_marks };
        let mut drawer = Drawer::new(set);
        let mut draw = |id| drawer.drawing(project, id, Flip::NONE).ok_or_else(no_picture);
        let first = terrains.len();
        for terrain_set in &set.terrain_sets {
            terrains.extend(from_marks(terrain_set, &mut |id| Ok((set.cell, draw(id)?)))?);
        }
        let mut plain = BTreeMap::<_, Vec<_>>::new();
        for (&id, tile) in set.tiles.iter().filter(|(_, tile)| !tile.is_marked()) {
            if let Some(name) = &tile.material
                && terrains[first..].iter().all(|terrain| terrain.name != *name)
            {
                plain.entry(name).or_default().push((tile.probability, draw(id)?));
            }
        }
        terrains
            .extend(plain.into_iter().map(|(name, tiles)| Terrain::plain(name, set.cell, tiles)));
        for terrain in terrains[first..].iter_mut().filter(|_| !set.lattice.is_square()) {
            terrain.grow_from_cell(grid);
        }
        for terrain in terrains[first..].iter_mut().filter(|_| sets.len() > 1) {
            terrain.set = format!("tile set {number}, {}", terrain.set);
        }
    }
    Ok(terrains)
}

fn no_picture() -> Error {
    Error::unsupported(
        "an atlas with terrain tiles has no picture file",
        "give it a PNG as its texture",
    )
}

/// Works out how the engine draws the tiles of one tile set.
pub(super) struct Drawer<'s> {
    set: &'s TileSet,
    /// By source.
    pictures: HashMap<u16, Picture>,
}

impl<'s> Drawer<'s> {
    pub(super) fn new(set: &'s TileSet) -> Self {
        Self { set, pictures: HashMap::new() }
    }

    /// A tile in a cell that is flipped by `flip`. `None` if there is no such tile or picture.
    pub(super) fn drawing(
        &mut self,
        project: &mut Project<'_>,
        id: TileId,
        flip: Flip,
    ) -> Option<Drawing> {
        let [source, column, row, _] = tile_numbers(id);
        let (tile, atlas) = (self.set.tiles.get(&id)?, self.set.atlases.get(&source)?);
        let (texture, _) = atlas.texture.as_ref()?;
        let located = || Picture { path: project.locate(texture).into(), colour_key: None };
        let picture = self.pictures.entry(source).or_insert_with(located);

        let swapped = |(x, y): (i64, i64), is_swapped| if is_swapped { (y, x) } else { (x, y) };
        let origin = swapped((tile.origin.0.into(), tile.origin.1.into()), flip.diagonal);
        let origin =
            (if flip.x { -origin.0 } else { origin.0 }, if flip.y { -origin.1 } else { origin.1 });
        // The cell's flip comes after the tile's own, so a transpose swaps that one's axes.
        let own = tile.flip;
        let (x, y) = if flip.diagonal { (own.y, own.x) } else { (own.x, own.y) };
        let flip = Flip { x: x ^ flip.x, y: y ^ flip.y, diagonal: own.diagonal ^ flip.diagonal };
        let frame = |(area, millis): (tilewright::Rect, u32)| {
            let (width, height) = swapped((area.width.into(), area.height.into()), flip.diagonal);
            let start = |cell: u32, side: i64, origin: i64| {
                ((i64::from(cell) - side).div_euclid(2) - origin).clamp(-1 << 24, 1 << 24) as i32
            };
            let at =
                (start(self.set.cell.0, width, origin.0), start(self.set.cell.1, height, origin.1));
            let piece = Piece { picture: picture.clone(), area, at, flip, tint: tile.tint };
            Frame { pieces: vec![piece], millis }
        };
        Some(Drawing { frames: atlas.frames((column, row)).into_iter().map(frame).collect() })
    }
}
