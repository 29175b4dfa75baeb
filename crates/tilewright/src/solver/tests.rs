//! Holds every backend that this processor can run to the per-cell path.

use alloc::{format, vec, vec::Vec};

use fearless_simd::Level;

use super::{Relation, Solver};
use crate::{Cells, Edge, Edges, GridKind, HexMask, Material, Materials, NO_TILE, Rect, Tile};

fn backends() -> Vec<Solver> {
    let best = Solver::new().level;
    let levels = [Level::fallback(), best].into_iter();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = {
        use fearless_simd::Simd;
        levels
            .chain(best.as_sse2().map(Simd::level))
            .chain(best.as_sse4_2().map(Simd::level))
            .chain(best.as_avx2().map(Simd::level))
    };
    levels.map(|level| Solver { level, ..Solver::new() }).collect()
}

struct Random(u64);

impl Random {
    fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as u32 % bound
    }

    /// Mostly one value, so that every shape turns up, among others from `0..=last`.
    fn cells(&mut self, count: usize, last: u8) -> Vec<u8> {
        let values = u32::from(last) + 1;
        let common = 1 + self.below(last.into());
        (0..count)
            .map(|_| if self.below(5) < 3 { common } else { self.below(values) } as u8)
            .collect()
    }

    fn origin(&mut self) -> (i32, i32) {
        (self.below(8) as i32 - 5, self.below(8) as i32 - 5)
    }

    fn edges(&mut self) -> Edges {
        Edges { x: Edge::ALL[self.below(3) as usize], y: Edge::ALL[self.below(3) as usize] }
    }
}

fn assert_backends_agree(
    relation: &Relation,
    cells: Cells<'_>,
    tile: impl Fn(i32, i32) -> Option<Tile>,
) {
    let byte = |(x, y)| tile(x, y).map_or(NO_TILE, Tile::byte);
    let expected: Vec<u8> = cells.area().cells().map(byte).collect();
    assert_backends_give(relation, cells, &expected);
}

/// Both kinds of hex, with the first cell at `origin`. `joins(cell, neighbour)` is `None` for a cell
/// that shows nothing.
fn assert_hexes_agree(
    relation: &Relation,
    cells: Cells<'_>,
    origin: (i32, i32),
    joins: impl Fn(u8, u8) -> Option<bool>,
) {
    for grid in [GridKind::HexPointy, GridKind::HexFlat] {
        let byte = |(x, y)| {
            let joins = |dx, dy| joins(cells.get(x, y), cells.get(x + dx, y + dy));
            let mask = HexMask::solve(grid, origin.0 + x, origin.1 + y, |dx, dy| {
                joins(dx, dy) == Some(true)
            });
            joins(0, 0).map_or(NO_TILE, |_| mask.byte())
        };
        let expected: Vec<u8> = cells.area().cells().map(byte).collect();
        assert_backends_give(relation, cells.on_grid(grid).origin(origin.0, origin.1), &expected);
    }
}

fn same(cell: u8, neighbour: u8) -> Option<bool> {
    (cell != 0).then_some(cell == neighbour)
}

fn assert_backends_give(relation: &Relation, cells: Cells<'_>, expected: &[u8]) {
    for mut solver in backends() {
        let mut tiles = vec![0xaa; expected.len()];
        solver.run(relation, cells, &mut tiles);
        assert!(tiles == expected, "{:?} differs on {}", solver.level, cells.area());
    }
}

#[test]
fn every_width_height_and_edge() {
    let mut random = Random(1);
    for width in 1..=200 {
        for height in [1, 2, 7] {
            let data =
                random.cells((width * height) as usize, if width % 2 == 0 { 2 } else { 255 });
            for (&x, &y) in Edge::ALL.iter().flat_map(|x| Edge::ALL.iter().map(move |y| (x, y))) {
                let cells = Cells::new(&data, width, height).unwrap().edges(Edges { x, y });
                assert_backends_agree(&Relation::Same, cells, |x, y| cells.tile(x, y));
                assert_hexes_agree(&Relation::Same, cells, random.origin(), same);
            }
        }
    }
}

#[test]
fn tall_narrow_maps_span_several_bands() {
    let mut random = Random(2);
    for width in [1, 2, 5, 15, 31] {
        let data = random.cells(width as usize * 6000, 2);
        let cells = Cells::new(&data, width, 6000).unwrap().edges(random.edges());
        assert_hexes_agree(&Relation::Same, cells, random.origin(), same);
        assert_backends_agree(&Relation::Same, cells, |x, y| cells.tile(x, y));
    }
}

#[test]
fn windows_of_strided_cells() {
    let mut random = Random(3);
    for _ in 0..500 {
        let (width, height) = (1 + random.below(150), 1 + random.below(8));
        let stride = (width + random.below(40)) as usize;
        let data = random.cells(stride * (height as usize - 1) + width as usize, 3);
        let (x, y) = (random.below(width), random.below(height));
        let (columns, rows) = (random.below(width - x + 1), random.below(height - y + 1));
        let cells = Cells::with_stride(&data, width, height, stride).unwrap().edges(random.edges());
        let cells = cells.window(Rect::new(x as i32, y as i32, columns, rows)).unwrap();
        assert_hexes_agree(&Relation::Same, cells, random.origin(), same);
        assert_backends_agree(&Relation::Same, cells, |x, y| cells.tile(x, y));
    }
}

#[test]
fn every_form_of_relation() {
    let mut random = Random(4);
    let mut forms_seen = [0; 5];
    for width in 1..=200 {
        let count = [3, 15, 16, 40, 255][width as usize % 5];
        let links = [0, 1, 2, 20][random.below(4) as usize];
        let materials = Materials::new((0..count).map(|at| {
            let mut material = Material::new(format!("{at}"));
            material.connects.extend((0..links).map(|_| format!("{}", random.below(count))));
            material.over =
                (at > 0 && random.below(4) == 0).then(|| format!("{}", random.below(at)));
            material
        }))
        .unwrap();
        let data = random.cells(width as usize * 4, count as u8);
        let cells = Cells::new(&data, width, 4).unwrap().edges(random.edges());

        let origin = random.origin();
        let mut check = |relation: &Relation, plane_of: &dyn Fn(u8) -> Option<u8>| {
            forms_seen[match relation {
                Relation::Same => 0,
                Relation::Classes(classes) => 1 + usize::from(classes.class_of.is_some()),
                Relation::Partners(_) => 3,
                Relation::Sets(_) => 4,
            }] += 1;
            assert_hexes_agree(relation, cells, origin, |cell, neighbour| {
                Some(materials.joins(plane_of(cell)?, neighbour))
            });
            assert_backends_agree(relation, cells, |x, y| {
                let plane = plane_of(cells.get(x, y))?;
                Some(Tile::solve(|dx, dy| materials.joins(plane, cells.get(x + dx, y + dy))))
            });
        };
        check(materials.top(), &|cell| materials.stack(cell).next());
        check(&materials.plane(1).unwrap().relation, &|cell| {
            materials.stack(cell).find(|&id| id == 1)
        });
        for pass in materials.solver_passes().iter().take(2) {
            check(&pass.relation, &|cell| {
                materials.stack(cell).find(|id| pass.members.contains(id))
            });
        }
    }
    assert!(forms_seen.iter().all(|&count| count > 0), "{forms_seen:?}");
}

#[cfg(feature = "threads")]
#[test]
fn threads_give_the_same_bytes() {
    let mut random = Random(5);
    for (grid, width, height) in [(GridKind::Square, 2049, 2050), (GridKind::HexPointy, 65_536, 65)]
    {
        let data = random.cells(width as usize * height as usize, 2);
        let cells = Cells::new(&data, width, height).unwrap().edges(Edge::Wrap).on_grid(grid);
        let [alone, shared] = [1, 4].map(|threads| {
            let (mut solver, mut tiles) = (Solver::new().threads(threads), vec![0xaa; data.len()]);
            assert_eq!(solver.bands(data.len()), threads);
            solver.solve(cells, &mut tiles).unwrap();
            tiles
        });
        assert!(alone == shared);
    }
}
