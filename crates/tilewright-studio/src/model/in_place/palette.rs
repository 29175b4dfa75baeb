//! A plain material for each of an editor's terrains, whose tile is one that the editor gives it.

use std::sync::Arc;

use tilewright::{Grid, Rect};
use tilewright_art::{Image, Layout, Sheet, SheetOptions};
use tilewright_formats::{
    Files,
    paint::{EditorLevel, Scenery},
};
use tilewright_project::{Entry, Key, ProjectFile, demo};

use crate::{
    error::Result,
    model::{
        Cell, Contents, FileSet,
        files::{self, unique},
        materials::material_name,
    },
};

const GREY: [u8; 4] = [0x80, 0x86, 0x94, 0xff];

/// Contents that are still to be given their layers.
pub(super) fn contents(
    level: &EditorLevel,
    source: &mut dyn Files,
    scenery: &mut Scenery,
) -> Result<Contents> {
    let (width, height) = level.cell_size();
    let options = SheetOptions::default().layout(Layout::named("single")?).tile(width, height);
    let (mut settings, mut files) = (ProjectFile::new(demo::PROJECT), FileSet::new());
    settings.set(Entry::Project, Key::Tile((width, height)));
    let patches = paint_patches(level, source, scenery).unwrap_or_default();
    let brushes = level.brushes().iter().map(|it| (it.name.as_str(), it.colour));
    let mut names = Vec::new();
    for (at, (name, colour)) in brushes.chain([("other tiles", None)]).enumerate() {
        let mut tile = Image::new(width, height)?;
        if let Some(Some((layer, cell))) = patches.get(at) {
            copy_cell(&mut tile, scenery, level.layers()[*layer].drawn_by(), *cell)?;
        }
        if tile.pixels().iter().all(|pixel| pixel[3] == 0) {
            tile.pixels_mut().fill(colour.unwrap_or(GREY));
        }
        let (file, name) = (format!("{at}.png"), unique(material_name(name), "", &names));
        files.insert(file.clone(), tile.to_png()?.into());
        settings.add_material(&name, &file, &Sheet::read(&tile.into(), &options)?);
        names.push(name);
    }
    let project = settings.load_art(&mut |path: &str| files::read(&files, path), None)?;
    Contents::new(settings, files, Arc::new(project))
}

/// Draws a copy of the level with a patch of each brush, as far as there is room. Gives the layer
/// and the middle of the top of each, as many terrains are alike inside.
fn paint_patches(
    level: &EditorLevel,
    source: &mut dyn Files,
    scenery: &mut Scenery,
) -> Result<Vec<Option<(usize, Cell)>>> {
    let mut grids: Vec<Grid> = level.layers().iter().map(|it| it.grid().clone()).collect();
    let (width, height) = (grids[0].width(), grids[0].height());
    let mut slots = Rect::new(0, 0, width / 4, height / 4).cells();
    let mut patch = |brush: u8| {
        let layer = level.layers().iter().position(|layer| layer.takes(brush))?;
        let (column, row) = slots.next()?;
        let patch = Rect::new(4 * column + 1, 4 * row + 1, 3, 3);
        for (x, y) in Rect::new(4 * column, 4 * row, 4, 4).cells() {
            let cell = if patch.contains(x, y) { brush } else { 0 };
            grids[layer].as_mut_slice()[y as usize * width as usize + x as usize] = cell;
        }
        Some((layer, (patch.x + 1, patch.y)))
    };
    let patches = (1..=level.brushes().len() as u8).map(&mut patch).collect();
    let painted = level.painted(&Vec::from_iter(&grids), source)?;
    level.draw(&mut painted.over(source), scenery)?;
    Ok(patches)
}

/// Lays on `tile` what these layers of the scenery show in a cell.
fn copy_cell(tile: &mut Image, scenery: &Scenery, layers: &[String], (x, y): Cell) -> Result {
    let (width, height) = (i64::from(tile.width()), i64::from(tile.height()));
    for sprite in scenery.sprites().iter().filter(|it| layers.contains(&scenery.layers()[it.layer]))
    {
        let left = sprite.position.0 - i64::from(x) * width;
        let top = sprite.position.1 - i64::from(y) * height;
        if left.abs() < width && top.abs() < height {
            let part = scenery.pictures()[sprite.picture].crop(sprite.source)?;
            tile.lay(&part.flipped(sprite.flip), left as i32, top as i32);
        }
    }
    Ok(())
}
