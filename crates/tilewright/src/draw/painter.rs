//! Lists what to draw for a rectangle of terrain.

use alloc::vec::Vec;

use crate::{
    Cells, Error, GridKind, HexMask, Look, NO_TILE, Rect, Shape, Solver, Sprite, Terrain, Tile,
    Tiling,
    decor::Rules,
    error::expect_length,
    material::{Neighbourhood, Pass, Relation},
    terrain::{Replaced, Shown},
};

/// What [`Painter::pass_indices`] writes where nothing shows.
pub const NO_INDEX: u16 = u16::MAX;

/// How many cells are solved at once, so that scratch memory does not grow with the area.
const BAND_CELLS: u32 = 64 * 1024;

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
    solver: Solver,
    opaque: Vec<bool>,
    cells: Vec<u8>,
    tiles: Vec<u8>,
    replaced: Vec<Replaced>,
}

impl Painter {
    /// A painter that leaves nothing out.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves out tiles that lie wholly behind opaque ones. `opaque` says, for each place in the
    /// [atlas](crate::Materials::atlas_entries), whether every pixel of that tile is opaque.
    #[must_use]
    pub fn skip_hidden(self, opaque: impl IntoIterator<Item = bool>) -> Self {
        Self { opaque: opaque.into_iter().collect(), ..self }
    }

    /// Gives every sprite that shows in `area`, from back to front. That includes the dual-grid
    /// tiles of one more column and row, which reach half-way into it, and no tile that a decal
    /// [replaces](crate::decor::Rule::replace).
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
        if pass.tiling.is_dual() {
            self.vertices(terrain, pass.members[0], area, draw);
        } else {
            self.cells(
                terrain,
                &pass.relation,
                |cell| pass.member_of[usize::from(cell)],
                area,
                draw,
            );
        }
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
        let plane = terrain.materials().expect_plane(material)?;
        match plane.material.tiling {
            Tiling::DualGrid | Tiling::HexDual => self.vertices(terrain, material, area, &mut draw),
            Tiling::Blob | Tiling::Single | Tiling::Hex => {
                self.cells(terrain, &plane.relation, |_| material, area, &mut draw)
            }
        }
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
        let frame = materials.expect_plane(material)?.material.frame_at(millis);
        indices.fill(-1);
        self.draw_plane(terrain, material, area, |Sprite { x, y, look }| {
            indices[area.index_of(x, y)] =
                materials.atlas_index(look, frame).map_or(-1, |at| at as i32);
        })
    }

    /// Writes the atlas index that one of the [passes](crate::Materials::passes) shows at each cell
    /// of `area`, `millis` into the animation, or [`NO_INDEX`] for none.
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
        indices.fill(NO_INDEX);
        self.draw_pass(terrain, pass, area, &mut |Sprite { x, y, look }| {
            indices[area.index_of(x, y)] =
                materials.atlas_index_at(look, millis).map_or(NO_INDEX, |at| at as u16);
        });
        Ok(())
    }

    /// Draws the planes that `plane_of` picks from each cell's stack, joined by `relation`.
    fn cells(
        &mut self,
        terrain: &impl Terrain,
        relation: &Relation,
        plane_of: impl Fn(u8) -> u8,
        area: Rect,
        draw: &mut impl FnMut(Sprite),
    ) {
        let (materials, dice) = (terrain.materials(), terrain.dice());
        self.bands(terrain, area, Tiling::Blob, |painter, band| {
            let (apron, width) = (band.with_apron(), band.width as usize);
            let (left, top) = dice.place(apron.x, apron.y);
            let cells = Cells::packed(&painter.cells, apron.width, apron.height)
                .on_grid(materials.grid())
                .origin(left, top);
            painter.tiles.resize(band.area() as usize, 0);
            painter.solver.run(
                relation,
                cells.narrowed(Rect { x: 1, y: 1, ..band }),
                &mut painter.tiles,
            );
            painter.replaced.clear();
            terrain.replaced(band, &mut painter.replaced);
            for &(x, y, _) in painter.replaced.iter().filter(|it| plane_of(it.2) == it.2) {
                painter.tiles[band.index_of(x, y)] = NO_TILE;
            }

            for (y, tiles) in (band.y..).zip(painter.tiles.chunks_exact(width)) {
                let cells = &painter.cells[apron.index_of(band.x, y)..];
                for (x, (&tile, &cell)) in (band.x..).zip(tiles.iter().zip(cells)) {
                    if tile == NO_TILE {
                        continue;
                    }
                    let id = plane_of(cell);
                    let Some(plane) = materials.plane(id) else { continue };
                    let shape = match plane.material.tiling {
                        Tiling::Single => Shape::Single,
                        Tiling::Blob => Shape::Blob(Tile::from_parts(tile & 15, tile >> 4)),
                        Tiling::Hex => Shape::Hex(HexMask(tile & 63)),
                        Tiling::DualGrid | Tiling::HexDual => continue,
                    };
                    painter.offer(
                        terrain,
                        Sprite::new(x, y, plane.pick_variant(id, shape, dice, x, y)),
                        draw,
                    );
                }
            }
        });
    }

    fn vertices(
        &mut self,
        terrain: &impl Terrain,
        id: u8,
        area: Rect,
        draw: &mut impl FnMut(Sprite),
    ) {
        let Some(plane) = terrain.materials().plane(id) else { return };
        let dice = terrain.dice();
        self.bands(terrain, area, plane.material.tiling, |painter, band| {
            let apron = band.with_apron();
            band.cells().for_each(|(x, y)| {
                let around =
                    Neighbourhood::new(&painter.cells, apron.width as usize, apron.index_of(x, y));
                if let Some(shape) = plane.shape(around, dice.place(x, y)) {
                    painter.offer(
                        terrain,
                        Sprite::new(x, y, plane.pick_variant(id, shape, dice, x, y)),
                        draw,
                    );
                }
            });
        });
    }

    /// Reads each band of `area` where `tiling` is drawn into `self.cells`, with its apron.
    fn bands(
        &mut self,
        terrain: &impl Terrain,
        area: Rect,
        tiling: Tiling,
        mut visit: impl FnMut(&mut Self, Rect),
    ) {
        terrain.shown_parts(area, &mut |part, shown: Shown| {
            let height = (BAND_CELLS / part.width).max(4);
            let tops = part.rows().step_by(height as usize).filter(|_| shown.draws(tiling));
            for band in tops.filter_map(|y| part.intersection(Rect { y: y as i32, height, ..part }))
            {
                self.cells.resize(band.with_apron().area() as usize, 0);
                terrain.read(band.with_apron(), &mut self.cells);
                visit(self, band);
            }
        });
    }

    #[inline]
    fn offer(&self, terrain: &impl Terrain, sprite: Sprite, draw: &mut impl FnMut(Sprite)) {
        // What lies behind an opaque tile shows through a translucent layer, or if a decal replaces it.
        if self.opaque.is_empty()
            || terrain.materials().grid() != GridKind::Square
            || terrain.rules().is_some_and(Rules::replace_tiles)
            || terrain.style().opacity < u8::MAX
            || !self.is_hidden(terrain, sprite)
        {
            draw(sprite);
        }
    }

    /// A tile is hidden by one opaque tile on its own grid, or by four on the other.
    fn is_hidden(&self, terrain: &impl Terrain, Sprite { x, y, look }: Sprite) -> bool {
        let materials = terrain.materials();
        let Some(pass) = materials.plane(look.material).map(|plane| plane.pass) else {
            return false;
        };
        let is_opaque = |look: Look| {
            let mut places = (0..).map_while(|frame| materials.atlas_index(look, frame));
            places.all(|at| self.opaque.get(at as usize) == Some(&true))
        };
        let covers = |id, x, y| terrain.look(x, y, id).is_some_and(is_opaque);
        let cell_covered = |(x, y)| {
            let mut stack = materials.cell_planes(terrain.get(x, y).unwrap_or(0));
            stack.any(|(id, plane)| plane.pass > pass && covers(id, x, y))
        };
        let vertex_covered = |(x, y)| {
            materials.dual_planes().any(|(id, plane)| plane.pass > pass && covers(id, x, y))
        };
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
}
