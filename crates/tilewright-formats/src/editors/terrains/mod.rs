//! Terrains as each editor's reader gives them: for every shape, the ways to draw it.

mod drawing;
mod from_marks;
mod grids;
mod sheets;
mod variants;

use std::{cmp::Reverse, collections::BTreeSet};

use tilewright::{
    Flip, GridKind, Rect,
    advice::{Phrase, Setting},
};
use tilewright_art::{Matching, SheetOptions};

pub use self::sheets::TerrainSheet;
pub(crate) use self::{
    drawing::{Drawing, Frame, Picture, Piece},
    from_marks::from_marks,
    grids::from_hex_marks,
};
use crate::{
    Error, ErrorKind,
    error::{list, quote},
    names::UniqueNames,
};

/// The terrains in one file: at least one, each with a name of its own.
#[derive(Clone, Debug)]
pub struct Terrains {
    file: String,
    all: Vec<Terrain>,
}

/// A terrain of Tiled or Godot, or a group of LDtk's rules.
#[derive(Clone, Debug)]
pub struct Terrain {
    pub(crate) name: String,
    /// The terrain set or the layer that it belongs to.
    pub(crate) set: String,
    /// The file that was read, for errors.
    pub(crate) file: String,
    /// What else a map may call it.
    pub(crate) aliases: Vec<String>,
    pub(crate) matching: Option<Matching>,
    /// Whether its masks are those of hexes.
    pub(crate) is_hex: bool,
    pub(crate) tile: (u32, u32),
    /// What the file says of the grid, the cell and the offset of diamonds and hexes.
    pub(crate) fit: SheetOptions,
    /// The name of another terrain of its set.
    pub(crate) over: Option<String>,
    /// At least one. Those of one shape are in the file's order.
    pub(crate) choices: Vec<Choice>,
}

/// One way to draw one shape.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Choice {
    /// As a [`Table`](tilewright_art::Table) of the terrain's matching has it.
    pub(crate) mask: u8,
    /// Above 0.
    pub(crate) weight: f64,
    pub(crate) drawing: Drawing,
    /// Of the finished tile.
    pub(crate) flip: Flip,
}

impl Terrains {
    /// Where terrains share a name, the one with the most shapes keeps it, and the others go by
    /// `set/name`.
    pub(crate) fn new(file: &str, mut all: Vec<Terrain>) -> Self {
        let own: Vec<String> = all.iter().map(|it| it.name.clone()).collect();
        let mut order: Vec<usize> = (0..all.len()).collect();
        order.sort_by_cached_key(|&at| Reverse(all[at].shape_count()));
        let (mut plain, mut names) = (BTreeSet::new(), UniqueNames::default());
        for at in order {
            let (name, set) = (&own[at], all[at].set.clone());
            let full = format!("{set}/{name}");
            all[at].name = names.claim(if plain.insert(name) { name } else { &full });
            all[at].aliases.push(full);
            all[at].file = file.to_owned();
        }
        for at in 0..all.len() {
            let set = all[at].set.clone();
            let mut fellows = (0..all.len()).filter(|&other| all[other].set == set);
            let is_alone = fellows.clone().count() == 1;
            let below = fellows.find(|&other| all[at].over.as_ref() == Some(&own[other]));
            all[at].over = below.map(|below| all[below].name.clone());
            all[at].aliases.extend(is_alone.then_some(set));
        }
        Self { file: file.to_owned(), all }
    }

    /// In the file's order, but for LDtk's, where those with the most tiles come first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Terrain> + Clone {
        self.all.iter()
    }

    /// The terrain of this name. Failing that, one whose name differs only in letter case and
    /// punctuation, or that is known as `set/name`, by its set alone, or by its value in LDtk.
    pub fn find(&self, name: &str) -> Option<&Terrain> {
        let wanted = loosely(name);
        let is_like = |other: &String| !wanted.is_empty() && loosely(other) == wanted;
        (self.iter().find(|it| it.name == name))
            .or_else(|| self.iter().find(|it| is_like(&it.name)))
            .or_else(|| self.iter().find(|it| it.aliases.iter().any(is_like)))
    }

    /// The terrain of this name, or with no name the only one. The error lists them all.
    pub fn choose(&self, name: Option<&str>) -> Result<&Terrain, Error> {
        let cause = match (name, &self.all[..]) {
            (None, [only]) => return Ok(only),
            (None, all) => format!("it has {} terrains", all.len()),
            (Some(name), _) => match self.find(name) {
                Some(found) => return Ok(found),
                None => format!("no terrain is called {}", quote(name)),
            },
        };
        let help = Phrase::new("choose with {}: ", [Setting::Terrain]);
        let help = help.then(list(self.iter().map(Terrain::name)));
        Err(Error::new(ErrorKind::Choice, cause, help).in_file(&self.file))
    }
}

fn loosely(name: &str) -> String {
    name.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

impl Terrain {
    /// A terrain with no borders, from its tiles and their probabilities.
    pub(crate) fn plain(name: &str, tile: (u32, u32), tiles: Vec<(f64, Drawing)>) -> Self {
        let is_any_likely = tiles.iter().any(|&(weight, _)| weight > 0.0);
        let likely = tiles.into_iter().filter(|&(weight, _)| weight > 0.0 || !is_any_likely);
        let choice = |(weight, drawing)| {
            let weight = if is_any_likely { weight } else { 1.0 };
            Choice { mask: u8::MAX, weight, drawing, flip: Flip::NONE }
        };
        Self {
            name: name.to_owned(),
            set: name.to_owned(),
            file: String::new(),
            aliases: Vec::new(),
            matching: None,
            is_hex: false,
            fit: SheetOptions::default(),
            tile,
            over: None,
            choices: likely.map(choice).collect(),
        }
    }

    /// What [`Terrains::find`] knows it by.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which neighbours its tiles depend on, or `None` if it has no borders.
    pub fn matching(&self) -> Option<Matching> {
        self.matching
    }

    /// The width and height of a tile.
    pub fn tile_size(&self) -> (u32, u32) {
        self.tile
    }

    /// The shape of its cells, and the size of their box. Tiled's tilesets do not say if they are of
    /// hexes, and pass for square.
    pub fn cells(&self) -> (GridKind, (u32, u32)) {
        (self.fit.get_grid().unwrap_or_default(), self.fit.get_cell().unwrap_or(self.tile))
    }

    /// The terrain that its borders are drawn against, and that should therefore lie beneath it.
    pub fn over(&self) -> Option<&str> {
        self.over.as_deref()
    }

    /// For how many shapes it has a tile.
    pub fn shape_count(&self) -> usize {
        BTreeSet::from_iter(self.choices.iter().map(|choice| choice.mask)).len()
    }

    /// The picture, the pixels in it and the mask of each tile that is used as it was drawn.
    pub fn tiles(&self) -> impl Iterator<Item = (&str, Rect, u8)> {
        self.choices.iter().filter_map(|choice| {
            let piece = choice.drawing.frames.first()?.pieces.last()?;
            let is_as_drawn = choice.flip == Flip::NONE && piece.flip == Flip::NONE;
            is_as_drawn.then_some((&*piece.picture.path, piece.area, choice.mask))
        })
    }
}
