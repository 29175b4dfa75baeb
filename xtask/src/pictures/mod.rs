//! The manual's pictures, drawn by the product.

mod decals;
mod grids;
mod packs;
mod rule;
mod sheets;

use std::fs;

use anyhow::Result;
use tilewright_art::Image;
use tilewright_formats::NoFiles;
use tilewright_project::{
    Loader, demo,
    export::{Exporter, Target},
};

use crate::shell::root;

const PAPER: [u8; 4] = [246, 244, 238, 255];

pub(crate) fn draw() -> Result<()> {
    fs::create_dir_all(root().join("docs/images"))?;
    decals::draw()?;
    rule::draw()?;
    sheets::draw()?;
    grids::draw()?;
    packs::draw()?;
    save("atlas.png", &exported_atlas()?.scaled(3)?)?;
    save("demo.png", &Loader::new().load(&mut demo::read)?.picture()?.scale(2).to_image()?)
}

/// The atlas of an export of the built-in wall.
fn exported_atlas() -> Result<Image> {
    let project = Loader::new().map("wall.txt").load(&mut |_: &str| Ok(b"#".to_vec()))?;
    let plan = Exporter::new(Target::Json).plan(&project, &mut NoFiles, |_| {})?;
    Ok(Image::from_png(plan.files().next().map_or(&[], |(_, atlas)| atlas))?)
}

/// Writes `docs/images/{name}`.
fn save(name: &str, image: &Image) -> Result<()> {
    Ok(fs::write(root().join("docs/images").join(name), image.to_png()?)?)
}

fn fill_clear(image: &mut Image, colour: [u8; 4]) {
    image.pixels_mut().iter_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = colour);
}
