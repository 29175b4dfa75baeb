//! Exports, planned into a folder in memory.

mod again;
mod content;
mod decals;
mod edited;
mod grids;
mod levels;
mod merged;

use std::{collections::BTreeMap, io};

use tilewright_art::Image;
use tilewright_project::{
    Error, Files, Loader, Project,
    export::{Exporter, Plan},
};

#[derive(Clone, Default, PartialEq)]
struct Folder(BTreeMap<String, Vec<u8>>);

impl Files for Folder {
    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.0.get(name).cloned().ok_or(io::ErrorKind::NotFound.into())
    }
}

impl Folder {
    fn export(&mut self, exporter: Exporter, project: &Project) -> Result<Plan, Error> {
        let plan = exporter.plan(project, self, |_| {})?;
        self.0.extend(plan.files().map(|(name, bytes)| (name.into(), bytes.into())));
        Ok(plan)
    }

    fn of(exporter: Exporter, project: &Project) -> Self {
        let mut folder = Self::default();
        folder.export(exporter, project).unwrap();
        folder
    }

    fn text(&self, name: &str) -> &str {
        std::str::from_utf8(&self.0[name]).unwrap()
    }

    fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(self.text(name)).unwrap()
    }

    fn edit(&mut self, name: &str) {
        self.0.get_mut(name).unwrap().push(b' ');
    }
}

/// A table for a material whose art is the sheet numbered `sheet`.
fn material(name: &str, sheet: u8, more: &str) -> String {
    let layout = if more.contains("layout") { "" } else { "layout = 'binary16'" };
    format!(
        "[[material]]\nname = '{name}'\nsymbols = [{sheet}]\nsheet = '{sheet}.png'\n{layout}\n{more}\n"
    )
}

/// A project of `side`-pixel tiles, with a layer if `map` has any cells. In `N.png`, each pixel's
/// red is N and its green is the number of its tile.
fn project(side: u32, materials: &[String], map: &str) -> Project {
    let layer = if map.is_empty() { "" } else { "[[layer]]\nmap = 'level.txt'" };
    let toml = format!("tile = {side}\n{}{layer}", materials.concat());
    let mut files = |path: &str| match path.strip_suffix(".png") {
        Some(number) => {
            let mut sheet = Image::new(5 * side, 4 * side).unwrap();
            for (at, pixel) in (0..).zip(sheet.pixels_mut()) {
                let tile = at / side % 5 + at / (5 * side * side) * 5;
                *pixel = [number.parse().unwrap(), tile as u8, 0, 255];
            }
            Ok(sheet.to_png().unwrap())
        }
        None => Ok(if path == "level.txt" { map } else { &toml }.as_bytes().to_vec()),
    };
    Loader::new().project("tilewright.toml").load(&mut files).unwrap()
}

#[track_caller]
fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks some of {parts:?}");
}
