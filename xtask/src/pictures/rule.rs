//! The pictures that teach the rule, and those of the project file's features.

use anyhow::{Context, Result};
use tilewright::{Rect, Shape, Tile};
use tilewright_art::Image;
use tilewright_project::{Loader, Project, demo};

use super::{PAPER, fill_clear, save};

const MARK: [u8; 4] = [230, 60, 90, 255];
const SCALE: u32 = 4;

pub(super) fn draw() -> Result<()> {
    let walls = with_map(".#.\n.##\n.##\n")?;
    let set = walls.art().tile_set(1, 0, 0).context("the walls have art")?;
    let tile = |byte| {
        Tile::from_byte(byte).and_then(|tile| set.tile(Shape::Blob(tile))).context("that is a tile")
    };

    let drawn = (0..20).map(|at| match (at % 5, at / 5) {
        (4, 0) => tile(255).map(Some),
        (4, _) => Ok(None),
        (column, row) => tile(column + 4 * row).map(Some),
    });
    save("rule-sheet.png", &spaced(&drawn.collect::<Result<Vec<_>>>()?, 5)?)?;
    save("rule-47.png", &spaced(&Tile::ALL.map(|tile| set.tile(Shape::Blob(tile))), 12)?)?;

    // The base tile, the donor, the finished tile, and that tile in its place.
    let scene = walls.picture()?.to_image()?;
    let mut steps = Image::new(136, 56)?;
    for (x, y, image) in
        [(4, 20, tile(7)?), (28, 20, tile(255)?), (52, 20, tile(23)?), (84, 4, &scene)]
    {
        steps.paste(image, x, y);
    }
    fill_clear(&mut steps, PAPER);
    let mut steps = steps.scaled(SCALE)?;
    let north_east = |x| Rect::new(x + 8, 20, 8, 8);
    for area in [north_east(4), north_east(28), north_east(52), Rect::new(100, 20, 16, 16)] {
        outline(&mut steps, area);
    }
    save("rule-steps.png", &steps)?;

    let demo = Loader::new().load(&mut demo::read)?;
    let mut moving = Vec::new();
    demo.picture_of(Rect::new(2, 14, 24, 11))?
        .scale(2)
        .write_animated_png(&mut moving, |_, _| {})?;
    Ok(std::fs::write(crate::shell::root().join("docs/images/stack.png"), moving)?)
}

fn with_map(text: &str) -> Result<Project> {
    Ok(Loader::new().map("map.txt").load(&mut |_: &str| Ok(text.into()))?)
}

fn spaced(tiles: &[Option<&Image>], columns: u32) -> Result<Image> {
    let rows = (tiles.len() as u32).div_ceil(columns);
    let mut sheet = Image::new(columns * 20 + 4, rows * 20 + 4)?;
    for ((column, row), tile) in Rect::new(0, 0, columns, rows).cells().zip(tiles) {
        if let Some(tile) = tile {
            sheet.paste(tile, 4 + column * 20, 4 + row * 20);
        }
    }
    fill_clear(&mut sheet, PAPER);
    Ok(sheet.scaled(3)?)
}

/// Draws a line round `area`, which is given in unscaled pixels.
fn outline(image: &mut Image, area: Rect) {
    let inner = Rect::new(
        area.x * SCALE as i32,
        area.y * SCALE as i32,
        area.width * SCALE,
        area.height * SCALE,
    );
    let outer = Rect::new(inner.x - 2, inner.y - 2, inner.width + 4, inner.height + 4);
    let width = image.width() as i32;
    for (x, y) in outer.cells().filter(|&(x, y)| !inner.contains(x, y)) {
        image.pixels_mut()[(y * width + x) as usize] = MARK;
    }
}
