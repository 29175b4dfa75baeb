//! The manual's pictures, drawn by the product.

mod sheets;

use std::fs;

use anyhow::Result;
use tilewright_art::Image;
use tilewright_project::{Loader, demo};

use crate::shell::root;

pub(crate) fn draw() -> Result<()> {
    fs::create_dir_all(root().join("docs/images"))?;
    sheets::draw()?;
    save("demo.png", &Loader::new().load(&mut demo::read)?.picture()?.scale(2).to_image()?)
}

/// Writes `docs/images/{name}`.
fn save(name: &str, image: &Image) -> Result<()> {
    Ok(fs::write(root().join("docs/images").join(name), image.to_png()?)?)
}
