//! A new project from a user's art: a material for each terrain, and a map of them all.

mod map;
mod names;
mod pack;
mod tile_set;

use std::fmt::Write;

use tilewright::{
    GridKind,
    advice::{Message, Phrase, Setting},
};
use toml_edit::Value;

use crate::{Error, demo::PROJECT};

const MAP: &str = "map.txt";
const MAX_MATERIALS: usize = u8::MAX as usize;

const ABOUT_CELLS: &str = r#"#
# `cells` lies over the picture, from the pixel `at`. Each number says where the material goes
# on round that tile, by adding up the places below. -1 is a tile to skip.
#
#   128   1   2
#    64   .   4      so 28 = 4 + 8 + 16 is a top left corner, and 255 the fill
#    32  16   8
#
# `tiling` is "blob", "sides" (no inner corners) or "corners" (a deep border).
"#;

/// A new project, made from the terrains in packs and in editors' tile sets.
///
/// ```
/// use tilewright_art::SheetOptions;
/// use tilewright_project::{Starter, demo};
///
/// let mut starter = Starter::new();
/// starter.add_picture(&mut demo::read, "wall.png", &SheetOptions::default())?;
/// let names: Vec<_> = starter.files()?.into_iter().map(|(name, _)| name).collect();
/// assert_eq!(names, ["wall.png", "map.txt", "tilewright.toml"]);
/// # Ok::<(), tilewright_project::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Starter {
    grid: GridKind,
    /// To copy in, by their names in the project.
    pictures: Vec<(String, Vec<u8>)>,
    materials: Vec<Material>,
    /// The pictures that have no terrain.
    barren: Vec<String>,
    warnings: Vec<Message>,
}

#[derive(Clone, Debug)]
struct Material {
    name: String,
    /// The file that it came from.
    origin: String,
    tile: (u32, u32),
    is_sure: bool,
    /// The index of the material beneath it.
    over: Option<usize>,
    comments: Vec<String>,
    /// Those after `name` and `symbols`.
    keys: Vec<(&'static str, Value)>,
}

impl Starter {
    /// With no materials yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The name and content of each file: the pictures, the map, and last the project file. Fails
    /// if no terrain was found.
    pub fn files(&self) -> Result<Vec<(String, Vec<u8>)>, Error> {
        let Some(Material { tile: (width, height), .. }) = self.materials.first() else {
            let give =
                Phrase::new("give {} and {} if you know them", [Setting::Tile, Setting::Spacing]);
            let cause = Message::new("no terrain found").or(give);
            return Err(Error::new(cause).in_file(&self.barren.join(", ")));
        };
        let names: Vec<_> = self.materials.iter().map(|material| material.name.as_str()).collect();
        let symbols = names::symbols(&names);

        let mut text = format!(
            "# Paint in {MAP}, with each material's symbol. Rename the materials, and delete any you like.\n"
        );
        if self.materials.iter().flat_map(|it| &it.keys).any(|(key, _)| *key == "cells") {
            text += ABOUT_CELLS;
        }
        let tile = if width == height { width.to_string() } else { format!("[{width}, {height}]") };
        _ = match self.grid {
            GridKind::Square => writeln!(text, "format = 1\ntile = {tile}"),
            grid => writeln!(text, "format = 1\ngrid = \"{grid}\"\ncell = {tile}"),
        };
        for (material, &symbol) in self.materials.iter().zip(&symbols) {
            material.write(&mut text, symbol);
            if let Some(below) = material.over {
                _ = writeln!(text, "over = {}", Value::from(names[below]));
            }
        }
        _ = writeln!(text, "\n[[layer]]\nmap = \"{MAP}\"");

        let grounds = self.materials.iter().map(|material| material.over.map(|at| symbols[at]));
        let specimens: Vec<_> = symbols.iter().copied().zip(grounds).collect();
        let texts = [(MAP, map::of_all(&specimens)), (PROJECT, text)];
        let texts = texts.map(|(name, text)| (name.to_owned(), text.into_bytes()));
        Ok(self.pictures.iter().cloned().chain(texts).collect())
    }

    /// How many materials it has.
    pub fn material_count(&self) -> usize {
        self.materials.len()
    }

    /// How many of them come from blocks that are in doubt, and are marked so by a comment.
    pub fn doubtful_count(&self) -> usize {
        self.materials.iter().filter(|material| !material.is_sure).count()
    }

    /// What was left out.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.materials.iter().map(|material| material.name.as_str())
    }

    /// Refuses a file whose cells are not the shape and size of those that came before.
    fn expect_cells(
        &self,
        path: &str,
        grid: GridKind,
        (width, height): (u32, u32),
    ) -> Result<(), Error> {
        if let Some(first) = self.materials.first().filter(|_| grid != self.grid) {
            let cause = format!(
                "its cells are {grid}, but those of {} are {}, and a project has one grid; start \
                 a project from each",
                first.origin, self.grid
            );
            return Err(Error::new(cause).in_file(path));
        }
        match self.materials.first().filter(|first| first.tile != (width, height)) {
            None => Ok(()),
            Some(Material { origin, tile: (x, y), .. }) => Err(Error::new(format!(
                "its tiles are {width}x{height}, but those of {origin} are {x}x{y}, and a project \
                 has one tile size; start a project from each, or scale one picture to match"
            ))
            .in_file(path)),
        }
    }

    /// For how many more materials there is room, of the `wanted` of the file at `path`.
    fn room(&mut self, path: &str, wanted: usize) -> usize {
        let room = MAX_MATERIALS - self.materials.len();
        if wanted > room {
            let cause = format!(
                "a project holds {MAX_MATERIALS} materials, so the last {} are left out",
                wanted - room
            );
            self.warnings.push(Message::new(cause).about(path));
        }
        room
    }
}

impl Material {
    fn write(&self, text: &mut String, symbol: char) {
        text.push('\n');
        self.comments.iter().for_each(|comment| _ = writeln!(text, "# {comment}"));
        let name = Value::from(&self.name);
        _ = writeln!(text, "[[material]]\nname = {name}\nsymbols = [\"{symbol}\"]");
        for (key, value) in &self.keys {
            _ = writeln!(text, "{key} = {}", value.clone().decorated("", ""));
        }
    }
}
