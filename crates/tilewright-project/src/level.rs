//! The cells of a project: its layers, and what their values mean.

use tilewright::{
    Edges, Grid, GridKind, Map, Materials, Rect,
    advice::{Message, Messages, Phrase, Setting},
    decor::Rules,
};
use tilewright_formats::{MapKind, Symbol};

use crate::{Error, decor::Decor, error::suggest};

/// Materials and the layers painted with them: a [`Project`](crate::Project) less its art.
#[derive(Clone, Debug)]
pub struct Level {
    /// What an export calls it, if it is one of several.
    pub(crate) name: Option<String>,
    pub(crate) materials: Materials,
    pub(crate) symbols: Vec<Vec<Symbol>>,
    pub(crate) empty: Vec<Symbol>,
    pub(crate) layers: Vec<Layer>,
    pub(crate) edges: Edges,
    pub(crate) seed: u64,
    pub(crate) decor: Decor,
    /// What it was loaded from, which tells it from another level exported into the same folder.
    pub(crate) source: String,
    pub(crate) remarks: Remarks,
}

/// One layer of a [`Level`], and where it came from.
#[derive(Clone, Debug)]
pub struct Layer {
    pub(crate) name: String,
    /// What chooses this layer and no other.
    pub(crate) label: String,
    pub(crate) map: Map,
    pub(crate) file: Option<(String, MapKind)>,
    /// Which `[[layer]]` of the project file it was read for.
    pub(crate) entry: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    pub(crate) notes: Messages,
    pub(crate) warnings: Messages,
}

impl Level {
    /// What the ids in the layers mean.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// The shape of the cells.
    pub fn grid(&self) -> GridKind {
        self.materials.grid()
    }

    /// How maps spell a material.
    pub fn symbols(&self, material: u8) -> &[Symbol] {
        self.symbols.get(usize::from(material).wrapping_sub(1)).map_or(&[], Vec::as_slice)
    }

    /// The symbols that the project file lists as `empty`.
    pub fn empty_symbols(&self) -> &[Symbol] {
        &self.empty
    }

    /// The id of the material with this name, or else with this symbol.
    pub fn material(&self, name: &str) -> Result<u8, Error> {
        let symbol = Symbol::parse(name);
        let by_symbol =
            || (1..=self.materials.count()).find(|&id| self.symbols(id).contains(&symbol));
        self.materials.id(name).or_else(by_symbol).ok_or_else(|| {
            let names = self.materials.iter().map(|(_, material)| material.name.as_str());
            Error::new(format!("there is no material {name:?}; {}", suggest(name, names)))
        })
    }

    /// What lies beyond a layer that does not say.
    pub fn edges(&self) -> Edges {
        self.edges
    }

    /// The seed of the variants.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The project's rules for a layer of this name, if it has any: for a map that a game makes.
    /// The [`layers`](Self::layers) have theirs already.
    pub fn rules(&self, layer: &str) -> Result<Option<Rules>, Error> {
        self.decor.rules(&self.materials, |name| name == layer)
    }

    /// The rules of every layer together, as a map has them that stands in for all.
    pub fn all_rules(&self) -> Result<Option<Rules>, Error> {
        self.decor.rules(&self.materials, |_| true)
    }

    /// The layers, lowest first, all of one size. There are none if no map was given.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The layers, to edit or keep.
    pub fn into_layers(self) -> Vec<Layer> {
        self.layers
    }

    /// The one layer, or an error that lists those to choose from.
    pub fn only_layer(&self) -> Result<&Layer, Error> {
        match self.layers.as_slice() {
            [layer] => Ok(layer),
            [] => Err(no_map()),
            layers => {
                let names: Vec<&str> = layers.iter().map(|layer| &*layer.label).collect();
                let choose = Phrase::new("choose with {}: ", [Setting::Layer]);
                let message = Message::new(format!("there are {} layers", names.len()));
                Err(Error::new(message.or(choose.then(format!("`{}`", names.join("`, `"))))))
            }
        }
    }

    /// All the cells of any layer, as a rectangle at (0, 0). Empty if there is no layer.
    pub fn bounds(&self) -> Rect {
        self.layers.first().map(|layer| layer.map.bounds()).unwrap_or_default()
    }

    /// Which value became which material, and all else that was worked out rather than given.
    pub fn notes(&self) -> &[String] {
        self.remarks.notes.texts()
    }

    /// What may not be as the author meant.
    pub fn warnings(&self) -> &[String] {
        self.remarks.warnings.texts()
    }

    /// The [`notes`](Self::notes), for a front end to word.
    pub fn note_messages(&self) -> &[Message] {
        self.remarks.notes.values()
    }

    /// The [`warnings`](Self::warnings), for a front end to word.
    pub fn warning_messages(&self) -> &[Message] {
        self.remarks.warnings.values()
    }
}

pub(crate) fn no_map() -> Error {
    Error::new("there is no map; name one, or add a [[layer]] to the project")
}

impl Layer {
    /// The name that the project or the editor gave it, or else that of its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cells, with the edge policy and seed.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// The cells, to edit or keep.
    pub fn into_map(self) -> Map {
        self.map
    }

    /// The path and kind of the file that it was read from, if any.
    pub fn file(&self) -> Option<(&str, MapKind)> {
        self.file.as_ref().map(|(path, kind)| (path.as_str(), *kind))
    }
}

/// `grid`, with its top left cell at `at` among empty cells.
pub(crate) fn padded(
    grid: Grid,
    at: (u32, u32),
    (width, height): (u32, u32),
) -> Result<Grid, Error> {
    if (grid.width(), grid.height()) == (width, height) {
        return Ok(grid);
    }
    let mut padded = Grid::new(width, height)?;
    let rows = grid.as_slice().chunks(grid.width().max(1) as usize);
    for (to, from) in
        padded.as_mut_slice().chunks_mut(width.max(1) as usize).skip(at.1 as usize).zip(rows)
    {
        to[at.0 as usize..][..from.len()].copy_from_slice(from);
    }
    Ok(padded)
}
