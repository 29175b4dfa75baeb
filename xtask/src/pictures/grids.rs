//! The pictures of diamonds and hexes.

use std::fs;

use anyhow::Result;
use tilewright::GridKind;
use tilewright_art::{Image, Layout, Sheet, SheetOptions};
use tilewright_formats::NoFiles;
use tilewright_project::{Loader, demo};

use super::{save, sheets::in_a_row};
use crate::shell::root;

pub(super) fn draw() -> Result<()> {
    fs::create_dir_all(root().join("docs/images/grids"))?;
    for grid in [GridKind::Isometric, GridKind::HexPointy, GridKind::HexFlat] {
        let island = Loader::new().grid(grid).load(&mut NoFiles)?;
        save(&format!("grids/{grid}.png"), &island.picture()?.scale(2).to_image()?)?;
    }

    let sheet = |grid: GridKind, name: &str| {
        let picture = Image::from_png(&demo::read_on(grid, name)?)?;
        let options = SheetOptions::default().grid(grid).layout(Layout::usual(grid));
        anyhow::Ok((Sheet::bake(&picture.clone().into(), &options)?, picture))
    };
    let (grass, island) = sheet(GridKind::HexPointy, "grass.png")?;
    let all = grass.convert(&Layout::named("hex-64")?, 0)?.image;
    save("grids/island-64.png", &in_a_row(&[island, all])?)?;

    let (wall, small) = sheet(GridKind::Isometric, "wall.png")?;
    let all = wall.convert(&Layout::named("ascending-8x6")?, 0)?.image;
    save("grids/diamonds-47.png", &in_a_row(&[small, all])?)?;

    let (sand, squares) = sheet(GridKind::Square, "sand.png")?;
    let diamonds = sand.convert_to_isometric(&Layout::default(), 32, 16)?.image;
    save("grids/make.png", &in_a_row(&[squares, diamonds])?)?;

    for layout in Layout::hexes() {
        let pointy = layout.template_on(GridKind::HexPointy, 28, 32)?;
        let both = [pointy, layout.template_on(GridKind::HexFlat, 32, 28)?];
        save(&format!("layouts/{layout}.png"), &in_a_row(&both)?)?;
    }
    Ok(())
}
