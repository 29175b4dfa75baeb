//! The starter projects, and what rules add to one.

use std::io;

use anyhow::Result;
use tilewright::Rect;
use tilewright_art::Image;
use tilewright_project::{Loader, Project, demo};

use super::save;

pub(super) fn draw() -> Result<()> {
    for (name, files) in [("dungeon.png", demo::DUNGEON), ("platformer.png", demo::PLATFORMER)] {
        save(name, &load(files, str::to_owned)?.picture()?.scale(2).to_image()?)?;
    }

    let no_rules = |text: &str| text.split("[[rule]]").next().unwrap_or_default().to_owned();
    let steps = [
        load(demo::DUNGEON, |text| no_rules(text).replace("face =", "# face ="))?,
        load(demo::DUNGEON, no_rules)?,
        load(demo::DUNGEON, str::to_owned)?,
    ];
    let mut row = Image::new(3 * 320 + 2 * 16, 288)?;
    for (at, project) in (0..).zip(steps) {
        let corner = project.picture_of(Rect::new(4, 0, 10, 9))?.scale(2).to_image()?;
        row.paste(&corner, at * (320 + 16), 0);
    }
    save("rules-steps.png", &row)
}

fn load(files: &[(&str, &[u8])], edit: impl Fn(&str) -> String) -> Result<Project> {
    let mut read = |path: &str| match files.iter().find(|(name, _)| *name == path) {
        Some(&(demo::PROJECT, text)) => Ok(edit(&String::from_utf8_lossy(text)).into_bytes()),
        Some((_, bytes)) => Ok(bytes.to_vec()),
        None => Err(io::Error::from(io::ErrorKind::NotFound)),
    };
    Ok(Loader::new().project(demo::PROJECT).load(&mut read)?)
}
