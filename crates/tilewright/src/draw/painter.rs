//! Lists what to draw for a rectangle of terrain.

use alloc::vec::Vec;

use fearless_simd::{Level, dispatch};

use super::{
    job::Job,
    rows::{RUN, Row, Rows},
};
use crate::{
    Error, GridKind, Look, Rect, Shape, Sprite, Terrain, Tile, decor::Rules, error::expect_length,
    material::Pass, shuffle::best_level,
};

/// What [`Painter::pass_indices`] writes where nothing shows.
pub const NO_INDEX: u16 = u16::MAX;

/// Turns any rectangle of a [`Terrain`] into sprites or atlas indices, on the vector path. It
/// keeps its scratch memory, so one painter can run every frame without allocating.
///
/// ```
/// use tilewright::{Grid, Map, Material, Materials, Painter};
///
/// let materials = Materials::new([Material::new("dirt"), Material::new("grass").over("dirt")])?;
/// let map = Map::new(Grid::from_vec(vec![1, 2], 2, 1)?, materials.clone())?;
///
/// let mut drawn = Vec::new();
/// Painter::new().draw(&map, map.bounds(), |sprite| {
///     drawn.push((sprite.x, materials.atlas_index(sprite.look, 0)));
/// });
/// assert_eq!(drawn, [(0, Some(2)), (1, Some(13)), (1, Some(47))]);
/// # Ok::<(), tilewright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Painter {
    opaque: Vec<bool>,
    rows: Rows,
}

impl Painter {
    /// A painter that leaves nothing out.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out tiles that lie wholly behind opaque ones. `opaque` says, for each place in the
    /// [atlas](crate::Materials::atlas_entries), whether every pixel of that tile is opaque. Only
    /// square cells hide each other.
    #[must_use]
    pub fn skip_hidden(self, opaque: impl IntoIterator<Item = bool>) -> Self {
        Self { opaque: opaque.into_iter().collect(), ..self }
    }

    /// Gives every sprite that shows in `area`, from back to front. That includes the dual-grid
    /// tiles of one more column and row, which reach half-way into it, and no tile that a decal
    /// [replaces](crate::decor::Rule::replace).
    ///
    /// Each plane comes row by row. Where art is larger than its cell, a
    /// [`Composition`](crate::Composition) gives the order in which it overlaps.
    pub fn draw(&mut self, terrain: &impl Terrain, area: Rect, mut draw: impl FnMut(Sprite)) {
        for pass in terrain.materials().solver_passes().iter().filter(|_| area.area() > 0) {
            self.draw_pass(terrain, pass, pass.reach(area), &mut draw);
        }
    }

    pub(super) fn draw_pass(
        &mut self,
        terrain: &impl Terrain,
        pass: &Pass,
        area: Rect,
        draw: &mut impl FnMut(Sprite),
    ) {
        self.sprites(terrain, &Job::pass(terrain.materials(), pass, |_| 0), area, draw);
    }

    /// Gives the sprites of one material's plane for exactly the cells of `area`. For a dual grid
    /// on a map, ask for one more column and row than the map has.
    pub fn draw_plane(
        &mut self,
        terrain: &impl Terrain,
        material: u8,
        area: Rect,
        mut draw: impl FnMut(Sprite),
    ) -> Result<(), Error> {
        let materials = terrain.materials();
        let job = Job::plane(materials, material, materials.expect_plane(material)?);
        self.sprites(terrain, &job, area, &mut draw);
        Ok(())
    }

    /// Writes the atlas index that one plane shows at each cell of `area`, `millis` into the
    /// animation, or -1 for none.
    pub fn indices(
        &mut self,
        terrain: &impl Terrain,
        material: u8,
        area: Rect,
        millis: u64,
        indices: &mut [i32],
    ) -> Result<(), Error> {
        expect_length(indices, area.area())?;
        let materials = terrain.materials();
        let job = Job::plane(materials, material, materials.expect_plane(material)?);
        let (level, first) = (best_level(), materials.frame_start_at(material, millis) as i32);
        if !job.covers(terrain, area) {
            indices.fill(-1);
        }
        self.rows(terrain, &job, area, &mut |row| {
            widen(level, first, row.tiles, &mut indices[area.index_of(row.x, row.y)..][..row.len]);
        });
        Ok(())
    }

    /// Writes the atlas index that one of the [passes](crate::Materials::passes) shows at each cell
    /// of `area`, `millis` into the animation, or [`NO_INDEX`] for none: one layer of a GPU tile
    /// map, ready to upload. For a dual grid on a map, ask for one more column and row than the
    /// map has.
    ///
    /// ```
    /// use tilewright::{Grid, Map, Material, Materials, NO_INDEX, Painter};
    ///
    /// let materials = Materials::new([Material::new("rock"), Material::new("ice")])?;
    /// let map = Map::new(Grid::from_vec(vec![1, 0, 2], 3, 1)?, materials)?;
    /// let mut indices = [0; 3];
    /// Painter::new().pass_indices(&map, 0, map.bounds(), 0, &mut indices)?;
    /// assert_eq!(indices, [0, NO_INDEX, 47]);
    /// # Ok::<(), tilewright::Error>(())
    /// ```
    pub fn pass_indices(
        &mut self,
        terrain: &impl Terrain,
        pass: usize,
        area: Rect,
        millis: u64,
        indices: &mut [u16],
    ) -> Result<(), Error> {
        expect_length(indices, area.area())?;
        let materials = terrain.materials();
        let pass = materials.expect_pass(pass)?;
        if materials.atlas_len() > NO_INDEX.into() {
            return Err(Error::AtlasTooLarge { tiles: materials.atlas_len() });
        }
        let job = Job::pass(materials, pass, |id| materials.frame_start_at(id, millis) as u16);
        if !job.covers(terrain, area) {
            indices.fill(NO_INDEX);
        }
        self.rows(terrain, &job, area, &mut |row| {
            indices[area.index_of(row.x, row.y)..][..row.len]
                .copy_from_slice(&row.tiles[..row.len]);
        });
        Ok(())
    }

    fn sprites(
        &mut self,
        terrain: &impl Terrain,
        job: &Job<'_>,
        area: Rect,
        draw: &mut impl FnMut(Sprite),
    ) {
        let atlas = job.materials.atlas();
        // Where `draw` is compiled for the commonest kind of look, its tests of the kind fold away.
        let plain = |id, at| Look::new(id, Shape::Blob(Tile::ALL[usize::from(at)]), 0);
        self.rows(terrain, job, area, &mut |row| match job.is_plain {
            true => sprites_of(&row, plain, draw),
            false => sprites_of(&row, |id, at| atlas.look(id, at), draw),
        });
    }

    /// Visits the rows of a job, less the tiles that are hidden.
    fn rows(
        &mut self,
        terrain: &impl Terrain,
        job: &Job<'_>,
        area: Rect,
        visit: &mut dyn FnMut(Row<'_>),
    ) {
        let (culls, opaque) = (self.culls(terrain), &self.opaque);
        self.rows.visit(terrain, job, area, &mut |row| {
            for at in (0..row.len).take_while(|_| culls) {
                let (id, tile) = (row.members[at], row.tiles[at]);
                let look = || job.materials.atlas().look(id, tile - job.first(id));
                if tile != NO_INDEX
                    && is_hidden(opaque, terrain, Sprite::new(row.x + at as i32, row.y, look()))
                {
                    row.tiles[at] = NO_INDEX;
                    row.shown[at / RUN] &= !(1 << (at % RUN));
                }
            }
            visit(row);
        });
    }

    /// What lies behind an opaque tile shows through a translucent layer, or if a decal replaces it.
    fn culls(&self, terrain: &impl Terrain) -> bool {
        !self.opaque.is_empty()
            && terrain.materials().grid() == GridKind::Square
            && !terrain.rules().is_some_and(Rules::replace_tiles)
            && terrain.style().opacity == u8::MAX
    }
}

/// As arguments, the tables are known to stay as they are whatever `draw` writes.
#[inline(never)]
fn sprites_of(row: &Row<'_>, look: impl Fn(u8, u16) -> Look, draw: &mut impl FnMut(Sprite)) {
    let runs = row.members.as_chunks::<RUN>().0.iter().zip(row.tiles.as_chunks::<RUN>().0);
    for (x, ((members, tiles), &shown)) in (row.x..).step_by(RUN).zip(runs.zip(&*row.shown)) {
        let mut left = shown;
        while left != 0 {
            let at = left.trailing_zeros() as usize;
            left &= left - 1;
            draw(Sprite::new(x + at as i32, row.y, look(members[at], tiles[at])));
        }
    }
}

/// Adds `first` to tiles that are numbered from 0. Of those only [`NO_INDEX`] has its top bit set,
/// which is spread over the sum to make it -1.
fn widen(level: Level, first: i32, tiles: &[u16], indices: &mut [i32]) {
    dispatch!(level, _simd => for (index, &tile) in indices.iter_mut().zip(tiles) {
        let tile = i32::from(tile as i16);
        *index = (first + tile) | tile >> 31;
    });
}

/// A tile is hidden by one opaque tile on its own grid, or by four on the other.
fn is_hidden(opaque: &[bool], terrain: &impl Terrain, Sprite { x, y, look }: Sprite) -> bool {
    let materials = terrain.materials();
    let Some(pass) = materials.plane(look.material).map(|plane| plane.pass) else {
        return false;
    };
    let is_opaque = |look: Look| {
        let mut places = (0..).map_while(|frame| materials.atlas_index(look, frame));
        places.all(|at| opaque.get(at as usize) == Some(&true))
    };
    let covers = |id, x, y| terrain.look(x, y, id).is_some_and(is_opaque);
    let cell_covered = |(x, y)| {
        let mut stack = materials.cell_planes(terrain.get(x, y).unwrap_or(0));
        stack.any(|(id, plane)| plane.pass > pass && covers(id, x, y))
    };
    let vertex_covered =
        |(x, y)| materials.dual_planes().any(|(id, plane)| plane.pass > pass && covers(id, x, y));
    match look.shape {
        Shape::Dual(_) => {
            vertex_covered((x, y)) || Rect::new(x - 1, y - 1, 2, 2).cells().all(cell_covered)
        }
        Shape::Hex(_) | Shape::HexDual(_) => false,
        Shape::Blob(_) | Shape::Single => {
            cell_covered((x, y)) || Rect::new(x, y, 2, 2).cells().all(vertex_covered)
        }
    }
}
