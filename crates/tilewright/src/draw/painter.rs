//! Lists what to draw for a rectangle of terrain.

use alloc::vec::Vec;

use super::runs::{Job, RUN, Runs};
use crate::{
    Error, GridKind, Look, Rect, Shape, Sprite, Terrain, decor::Rules, error::expect_length,
    material::Pass,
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
    runs: Runs,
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
        self.sprites(terrain, Job::pass(pass), area, draw);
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
        self.sprites(terrain, job, area, &mut draw);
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
        let plane = materials.expect_plane(material)?;
        let first = plane.atlas.frame_start(plane.material.frame_at(millis)) as i32;
        let index = |tile| if tile == NO_INDEX { -1 } else { first + i32::from(tile) };
        self.fill(terrain, Job::plane(materials, material, plane), area, index, indices);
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
        let mut firsts = [0; 256];
        for (id, plane) in pass.members.iter().filter_map(|&id| Some((id, materials.plane(id)?))) {
            firsts[usize::from(id)] =
                plane.atlas.frame_start(plane.material.frame_at(millis)) as u16;
        }
        self.fill(terrain, Job::pass(pass).numbered_from(&firsts), area, |tile| tile, indices);
        Ok(())
    }

    fn fill<T: Copy>(
        &mut self,
        terrain: &impl Terrain,
        job: Job<'_>,
        area: Rect,
        index: impl Fn(u16) -> T,
        indices: &mut [T],
    ) {
        if !job.covers(terrain, area) {
            indices.fill(index(NO_INDEX));
        }
        let culls = self.culls(terrain);
        let Self { opaque, runs } = self;
        runs.visit(terrain, job, area, &mut |run| {
            let indices = &mut indices[area.index_of(run.x, run.y)..][..run.len];
            let write = |(out, &tile): (&mut T, &u16)| *out = index(tile);
            match indices.first_chunk_mut::<RUN>() {
                // A length that is known needs no loop.
                Some(whole) => whole.iter_mut().zip(&run.tiles).for_each(write),
                None => indices.iter_mut().zip(&run.tiles).for_each(write),
            }
            if culls {
                job.sprites(terrain.materials(), run, |sprite| {
                    if is_hidden(opaque, terrain, sprite) {
                        indices[sprite.x.abs_diff(run.x) as usize] = index(NO_INDEX);
                    }
                });
            }
        });
    }

    fn sprites(
        &mut self,
        terrain: &impl Terrain,
        job: Job<'_>,
        area: Rect,
        draw: &mut impl FnMut(Sprite),
    ) {
        let (culls, materials) = (self.culls(terrain), terrain.materials());
        let Self { opaque, runs } = self;
        runs.visit(terrain, job, area, &mut |run| {
            job.sprites(materials, run, |sprite| {
                if !culls || !is_hidden(opaque, terrain, sprite) {
                    draw(sprite);
                }
            });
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

/// A tile is hidden by one opaque tile on its own grid, or by four on the other.
#[inline(never)]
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
