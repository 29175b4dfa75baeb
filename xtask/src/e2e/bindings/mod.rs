//! The C library, the npm package and the Bevy plugin, against the command line on the same maps.

mod bevy;
mod c;
mod dig;
mod grids;
mod npm;
mod packages;
mod recipes;
mod rules;
mod scene;

use std::{fs, path::PathBuf};

use anyhow::{Result, ensure};
use tilewright_art::Image;

use crate::shell::{root, target};

pub(super) fn check() -> Result<()> {
    let (scene, grids) = (scene::Scene::new()?, grids::Painted::on_every_grid()?);
    super::all([
        packages::check(),
        c::check(&scene),
        recipes::check(&grids),
        npm::check(&scene, &grids),
        bevy::check(&scene),
        dig::check(),
    ])
}

/// Writes a screenshot where it can be looked at, or copied into the manual, and gives its path.
fn keep(name: &str, screenshot: &Image) -> Result<PathBuf> {
    let folder = target().join("screenshots");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(name), screenshot.to_png()?)?;
    Ok(folder.join(name))
}

/// Holds each block of code in one of `languages` on a page to be part of an example that is run.
fn expect_quoted(page: &str, languages: &[&str], examples: &[&str]) -> Result<()> {
    let read = |path: &str| fs::read_to_string(root().join(path));
    let examples = examples.iter().map(|path| read(path)).collect::<Result<Vec<_>, _>>()?;
    let text = read(page)?;
    let blocks = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let mut count = 0;
    for (_, code) in blocks.filter(|(language, _)| languages.contains(language)) {
        let is_run = examples.iter().any(|example| example.contains(code));
        ensure!(is_run, "{page} shows code that is in no example:\n{code}");
        count += 1;
    }
    ensure!(count > 0, "{page} shows no example");
    Ok(())
}
