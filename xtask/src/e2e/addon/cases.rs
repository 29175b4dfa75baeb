//! Generated projects and edits, with an export of what the library makes of each step.

use anyhow::{Context, Result};
use serde_json::json;
use tilewright::{Edge, Edges, Grid, GridKind, Map, Material, Materials, Rect, Tiling, Variant};
use tilewright_art::{Art, Image, Layout, Sheet, SheetOptions, TileSet};
use tilewright_formats::{
    NoFiles,
    export::{Exporter, Places, Target},
};

use crate::{addon::Project, e2e::dice::Dice};

const GRIDS: [GridKind; 5] = [
    GridKind::Square,
    GridKind::Isometric,
    GridKind::Square,
    GridKind::HexPointy,
    GridKind::HexFlat,
];
/// Each is tried on every grid.
const KINDS: [Kind; 5] = [Kind::Open, Kind::Bounded, Kind::Open, Kind::Bounded, Kind::Flat];
const STEPS: [&str; 4] = ["step0", "step1", "step2", "step3"];
const NAMES: [&str; 5] = ["water", "sand", "höhle \"2\"", "moss, dry", "wall"];
const CELL: (u32, u32) = (16, 16);

/// A cell and what it becomes.
type Edit = (i32, i32, u8);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Open,
    /// With edge policies, and some cells beyond the border.
    Bounded,
    /// With one plane, for which the add-on has a short cut.
    Flat,
}

pub(super) fn write(project: &Project) -> Result<()> {
    (0..KINDS.len() * GRIDS.len())
        .try_for_each(|case| write_case(project, case).context(format!("case {case}")))
}

fn write_case(project: &Project, case: usize) -> Result<()> {
    let (dice, grid) = (&mut Dice(case as u64), GRIDS[case % GRIDS.len()]);
    let kind = KINDS[case / GRIDS.len()];
    let is_bounded = kind == Kind::Bounded;
    let count = 2 + dice.below(NAMES.len() - 1);
    let materials = Materials::on_grid(grid, (0..count).map(|at| material(dice, kind, at, count)))?;
    let mut map = empty_map(dice, &materials, is_bounded)?;
    // An export has no tiles beyond the map, where a dual grid of hexes would have a fringe.
    let margin = u32::from(grid.is_hex() && !is_bounded);
    let Rect { width, height, .. } = map.bounds();
    let area = Rect::new(margin as i32, margin as i32, width - 2 * margin, height - 2 * margin);

    let (mut maps, mut steps) = (Vec::new(), Vec::new());
    for step in 0..STEPS.len() {
        // The first step has one material, so that the add-on must make the planes of the others.
        let mut edits = strokes(dice, area, if step == 0 { 1 } else { count });
        map.set_many(edits.iter().copied())?;
        if step == 0 {
            let cells = map.bounds().cells().zip(map.grid().as_slice());
            edits = cells.map(|((x, y), &id)| (x, y, id)).collect();
        }
        let name = |id| materials.get(id).map_or("", |material| &material.name);
        steps.push(Vec::from_iter(edits.iter().map(|&(x, y, id)| (x, y, name(id)))));
        maps.push(map.clone());
    }

    let art = art(&materials)?;
    let exporter = Exporter::new(Target::Godot4, &art).addon(true);
    let exporter =
        STEPS.iter().zip(&maps).fold(exporter, |it, (name, map)| it.map(name).layer("map", map));
    for file in exporter.export(&Places::default(), &mut NoFiles, &mut |_| {})?.files() {
        project.write(&format!("cases/{case}/{}", file.name), &file.bytes)?;
    }
    // In Godot it is always the odd hexes that are shifted, so a map may start one further in.
    let left = map.origin().0 & i32::from(grid == GridKind::HexFlat);
    let top = map.origin().1 & i32::from(grid == GridKind::HexPointy);
    let area = (left, top, width, height);
    let edits = json!({"area": area, "is_bounded": is_bounded, "steps": steps});
    project.write(&format!("cases/{case}/case.json"), edits.to_string())
}

fn material(dice: &mut Dice, kind: Kind, at: usize, count: usize) -> Material {
    let tilings = [Tiling::DualGrid, Tiling::Blob, Tiling::Blob, Tiling::Single];
    let tiling = dice.pick(&tilings[usize::from(kind == Kind::Flat)..]);
    let mut material = Material::new(NAMES[at]).tiling(tiling).solid(dice.below(2) == 0);
    if kind != Kind::Flat && at > 0 && dice.below(3) > 0 {
        material = material.over(dice.pick(&NAMES[..at]));
    }
    let other = dice.pick(&NAMES[..count]);
    if tiling == Tiling::Blob && other != NAMES[at] {
        material = material.connects(other);
    }
    let all = [Variant::sheet(3), Variant::fill(2), Variant::fill(0), Variant::sheet(2)];
    material.variants(all.into_iter().take(1 + dice.below(all.len())))
}

fn empty_map(dice: &mut Dice, materials: &Materials, is_bounded: bool) -> Result<Map> {
    let [width, height] = [0; 2].map(|_| 6 + 2 * dice.below(5) as u32);
    let [x, y] = [0; 2].map(|_| dice.below(2001) as i32 - 1000);
    let grid = Grid::from_vec(vec![0; (width * height) as usize], width, height)?;
    let map = Map::new(grid, materials.clone())?.with_seed(dice.roll()).with_origin(x, y);
    if !is_bounded {
        return Ok(map);
    }
    let edges = Edges { x: dice.pick(Edge::ALL), y: dice.pick(Edge::ALL) };
    Ok(map.with_edges(edges).with_neighbours([(-1, 2, 1), (-1, 3, 0), (3, -1, 2)])?)
}

/// Small rectangles, of which some cross the border and are cut off.
fn strokes(dice: &mut Dice, area: Rect, materials: usize) -> Vec<Edit> {
    let stroke = |_| {
        let [x, y] = [area.width, area.height].map(|side| dice.below(side as usize + 2) as i32 - 1);
        let [width, height] = [0; 2].map(|_| 1 + dice.below(4) as u32);
        let id = dice.below(materials + 1) as u8;
        let cells = Rect::new(x, y, width, height).intersection(area);
        cells.into_iter().flat_map(Rect::cells).map(move |(x, y)| (x, y, id))
    };
    (0..12).flat_map(stroke).collect()
}

fn art(materials: &Materials) -> Result<Art> {
    let grid = materials.grid();
    let bake = |tiling: Tiling| -> Result<TileSet> {
        let layout = Layout::for_grid(grid).find(|layout| layout.tiling() == grid.tiling(tiling));
        let layout = layout.context("a tiling has no layout")?;
        let picture: Image = layout.template_on(grid, CELL.0, CELL.1)?;
        let options = SheetOptions::default().layout(layout.clone()).grid(grid);
        let options = if grid == GridKind::Square { options } else { options.cell(CELL.0, CELL.1) };
        // The tiles of this one are triangles, which are smaller than a cell.
        let is_triangles = layout.tiling() == Tiling::HexDual;
        let options = if is_triangles { options } else { options.tile(CELL.0, CELL.1) };
        Ok(Sheet::bake(&picture.into(), &options)?.frames()[0].clone())
    };
    let sets = [bake(Tiling::Blob)?, bake(Tiling::DualGrid)?, bake(Tiling::Single)?];
    Ok(Art::new(materials.clone(), |id, variant, _| {
        let material = materials.get(id)?;
        let is_fill = material.variants[variant].fill_only;
        let tiling = if is_fill { Tiling::Single } else { material.tiling };
        sets.iter().find(|set| set.tiling() == tiling).cloned()
    })?)
}
