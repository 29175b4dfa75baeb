//! Writing the simple kinds of map.

use std::{collections::BTreeMap, io::Write};

use tilewright::Grid;

use crate::{Error, MapKind, Symbol, cells::rows};

/// Writes a grid so that a [`MapReader`](crate::MapReader) gives it back whole.
///
/// ```
/// use tilewright::Grid;
/// use tilewright_formats::{MapKind, MapWriter};
///
/// let mut file = Vec::new();
/// let grid = Grid::from_vec(vec![1, 1, 0, 0], 2, 2)?;
/// MapWriter::new(MapKind::Text).symbol(1, '#').write(&grid, &mut file)?;
/// assert_eq!(file, b"##\n..\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct MapWriter {
    kind: MapKind,
    symbols: BTreeMap<u8, Symbol>,
    /// Every symbol offered, used or not, and for which material.
    offered: BTreeMap<Symbol, u8>,
}

impl MapWriter {
    /// A writer that knows no symbols yet.
    pub fn new(kind: MapKind) -> Self {
        Self { kind, symbols: BTreeMap::new(), offered: BTreeMap::new() }
    }

    /// Offers a spelling for `material`, or for empty cells if that is 0. Offer all that a
    /// material claims: the first that the kind [can spell](MapKind::can_spell) is used, and
    /// empty cells get a usual value that no material has offered.
    pub fn symbol(mut self, material: u8, symbol: impl Into<Symbol>) -> Self {
        let symbol = symbol.into();
        let owner = *self.offered.entry(symbol.clone()).or_insert(material);
        if owner == material && self.kind.can_spell(&symbol) {
            self.symbols.entry(material).or_insert(symbol);
        }
        self
    }

    /// Writes the map. If some cell cannot be spelt, nothing is written.
    pub fn write(&self, grid: &Grid, out: &mut dyn Write) -> Result<(), Error> {
        if !self.kind.is_writable() {
            let cause = format!("{} files hold more than cells", self.kind);
            return Err(Error::unsupported(
                cause,
                "export to it, or save as text, CSV, JSON or PNG",
            ));
        }
        rows::check_map_size(grid.width() as usize, grid.height() as usize)?;
        let symbols = self.symbols_for(grid)?;
        let spellings: Vec<String> = symbols.iter().map(Symbol::to_string).collect();
        match self.kind {
            #[cfg(feature = "text")]
            MapKind::Text => crate::plain::text::write(grid, &spellings, out),
            #[cfg(feature = "csv")]
            MapKind::Csv => crate::plain::csv::write(grid, &spellings, ",", out),
            #[cfg(feature = "csv")]
            MapKind::Tsv => crate::plain::csv::write(grid, &spellings, "\t", out),
            #[cfg(feature = "json")]
            MapKind::Json => crate::plain::json::write(grid, &spellings, out),
            #[cfg(feature = "movingai")]
            MapKind::MovingAi => crate::plain::movingai::write(grid, &spellings, out),
            #[cfg(feature = "png")]
            MapKind::Png => {
                let colour = |symbol: &Symbol| symbol.as_colour().unwrap_or_default();
                crate::plain::png::write(grid, &symbols.iter().map(colour).collect::<Vec<_>>(), out)
            }
            kind => Err(Error::left_out(kind)),
        }
    }

    /// A symbol for each number up to the highest in the grid.
    fn symbols_for(&self, grid: &Grid) -> Result<Vec<Symbol>, Error> {
        let mut used = [false; 256];
        grid.as_slice().iter().for_each(|&cell| used[usize::from(cell)] = true);
        let usual = self.kind.usual_empties().into_iter().find(|s| !self.offered.contains_key(s));
        let symbol = |material: u8| match (self.symbols.get(&material), &usual) {
            (Some(symbol), _) => Ok(symbol.clone()),
            (None, Some(empty)) if material == 0 => Ok(empty.clone()),
            _ if !used[usize::from(material)] => Ok(Symbol::parse("")),
            _ => Err(self.unspelt(material)),
        };
        (0..=used.iter().rposition(|&used| used).unwrap_or(0) as u8).map(symbol).collect()
    }

    fn unspelt(&self, material: u8) -> Error {
        let needed = match self.kind {
            MapKind::Png => "a colour",
            MapKind::Text | MapKind::MovingAi => "a single character",
            _ => "an integer or a word",
        };
        let who =
            if material == 0 { "an empty cell".into() } else { format!("material {material}") };
        Error::unsupported(
            format_args!("{who} has no symbol that {} maps can hold", self.kind),
            format!("give it {needed} as a symbol, or save as another kind of map"),
        )
    }
}

/// `marks` go before the map, between cells, between rows and after the map.
pub(crate) fn write_rows(
    grid: &Grid,
    spellings: &[String],
    marks: [&str; 4],
    out: &mut dyn Write,
) -> Result<(), Error> {
    let [before, between_cells, between_rows, after] = marks;
    let mut line = String::new();
    for (y, row) in grid.as_slice().chunks(grid.width().max(1) as usize).enumerate() {
        line.clear();
        for (x, &cell) in row.iter().enumerate() {
            line.push_str(match (x, y) {
                (0, 0) => before,
                (0, _) => between_rows,
                _ => between_cells,
            });
            line.push_str(&spellings[usize::from(cell)]);
        }
        out.write_all(line.as_bytes())?;
    }
    Ok(out.write_all(after.as_bytes())?)
}
