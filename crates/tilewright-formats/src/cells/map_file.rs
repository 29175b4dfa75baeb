//! What reading a map gives.

use tilewright::{
    Grid, GridKind, LayerStyle,
    advice::{Message, Messages},
};

use crate::{Error, MapKind, Symbol, error::Part};

/// A map whose values have been turned into material numbers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapFile {
    pub(crate) name: String,
    pub(crate) kind: MapKind,
    pub(crate) layers: Vec<MapLayer>,
    pub(crate) symbols: Vec<Vec<Symbol>>,
    pub(crate) notes: Messages,
    pub(crate) warnings: Vec<Message>,
}

impl MapFile {
    /// The format that the file turned out to be in.
    pub fn kind(&self) -> MapKind {
        self.kind
    }

    /// The kind of grid that an editor's file says it is on. A plain map says nothing.
    ///
    /// The cells are numbered as [`GridKind`] has them, whichever way the file stores them.
    pub fn grid(&self) -> Option<GridKind> {
        let stated = self.layers.first().and_then(|layer| layer.grid_kind);
        stated.or((self.kind == MapKind::Ldtk).then_some(GridKind::Square))
    }

    /// What was guessed or left out, a short phrase each, for a summary.
    pub fn notes(&self) -> &[String] {
        self.notes.texts()
    }

    /// The [notes](Self::notes), for a front end to word.
    pub fn note_messages(&self) -> &[Message] {
        self.notes.values()
    }

    /// What is amiss in the file, though it could be read.
    pub fn warning_messages(&self) -> &[Message] {
        &self.warnings
    }

    /// Each material found in the map, by rising number, with the symbols that became it.
    pub fn values(&self) -> impl Iterator<Item = (u8, &[Symbol])> {
        (1..=255).map(|id| (id, self.symbols(id))).filter(|(_, symbols)| !symbols.is_empty())
    }

    /// The symbols found that became `material`, in the order met. For 0, those taken as empty.
    /// Only the first few thousand symbols of a file are listed.
    pub fn symbols(&self, material: u8) -> &[Symbol] {
        self.symbols.get(usize::from(material)).map_or(&[], Vec::as_slice)
    }

    /// The layers, lowest first. There is at least one, and all have the same size and origin.
    pub fn layers(&self) -> &[MapLayer] {
        &self.layers
    }

    /// The layers, lowest first.
    pub fn into_layers(self) -> Vec<MapLayer> {
        self.layers
    }

    /// The one layer, or an error that lists the names to choose from.
    pub fn only_layer(&self) -> Result<&MapLayer, Error> {
        if let [layer] = &self.layers[..] {
            return Ok(layer);
        }
        let cause = format!("the map has {} layers, and one is needed", self.layers.len());
        Err(Error::choice(cause, Part::Layer, self.layers.iter().map(MapLayer::label))
            .in_file(&self.name))
    }
}

/// One grid of a [`MapFile`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapLayer {
    pub(crate) name: String,
    pub(crate) grid: Grid,
    pub(crate) origin: (i32, i32),
    pub(crate) neighbours: Vec<(i32, i32, u8)>,
    pub(crate) label: String,
    pub(crate) style: LayerStyle,
    pub(crate) tile_size: Option<(u32, u32)>,
    pub(crate) grid_kind: Option<GridKind>,
}

impl MapLayer {
    pub(crate) fn new(name: &str, grid: Grid, origin: (i32, i32)) -> Self {
        let (neighbours, style, tile_size, grid_kind) = Default::default();
        let (name, label) = (name.into(), name.into());
        Self { name, label, grid, origin, neighbours, style, tile_size, grid_kind }
    }

    /// Shows it as its editor does, where cells are `tile_size` pixels and opacity is from 0 to 1.
    pub(crate) fn styled(self, tile_size: (u32, u32), offset: (i32, i32), opacity: f64) -> Self {
        let style = LayerStyle::default()
            .offset(offset.0, offset.1)
            .opacity((opacity * 255.0).round() as u8);
        Self { style, tile_size: Some(tile_size), ..self }
    }

    /// What [`MapReader::layer`](crate::MapReader::layer) takes to read just this layer: its name,
    /// or `Ground#2` for the second of several called `Ground`.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its opacity and its groups', and what is left of their offsets once the cells have been
    /// moved, in pixels of the [`tile_size`](Self::tile_size).
    pub fn style(&self) -> LayerStyle {
        self.style
    }

    /// The size of a cell in the editor, in pixels.
    pub fn tile_size(&self) -> Option<(u32, u32)> {
        self.tile_size
    }

    /// For one level of an LDtk world, the cells of other levels that lie just beyond the grid, as
    /// [`Map::with_neighbours`](tilewright::Map::with_neighbours) takes them.
    pub fn neighbours(&self) -> &[(i32, i32, u8)] {
        &self.neighbours
    }

    /// The name that the editor gave it. In a simple map, the file's name without its extension.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cells.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// Where the grid's top left cell lies in the editor's world, in cells.
    pub fn origin(&self) -> (i32, i32) {
        self.origin
    }
}
