//! Writing the simple kinds of map, and solved tiles.

use std::{
    collections::BTreeMap,
    io::{self, Write},
};

use tilewright::Grid;

use crate::{Error, MapKind, Symbol, reader::left_out, rows};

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
            MapKind::Text => crate::text::write(grid, &spellings, out),
            #[cfg(feature = "csv")]
            MapKind::Csv => crate::csv::write(grid, &spellings, ",", out),
            #[cfg(feature = "csv")]
            MapKind::Tsv => crate::csv::write(grid, &spellings, "\t", out),
            #[cfg(feature = "json")]
            MapKind::Json => crate::json::write(grid, &spellings, out),
            #[cfg(feature = "movingai")]
            MapKind::MovingAi => crate::movingai::write(grid, &spellings, out),
            #[cfg(feature = "png")]
            MapKind::Png => {
                let colour = |symbol: &Symbol| symbol.as_colour().unwrap_or_default();
                crate::png::write(grid, &symbols.iter().map(colour).collect::<Vec<_>>(), out)
            }
            kind => Err(left_out(kind)),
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

/// Prints solved tiles as CSV, fast: each byte becomes the number that a table gives it.
///
/// ```
/// use tilewright_formats::TileCsv;
///
/// let mut csv = TileCsv::new(&std::array::from_fn(|byte| if byte == 16 { -1 } else { byte as i32 }));
/// let mut file = Vec::new();
/// csv.write(&[2, 8, 16, 255], 2, &mut file)?;
/// assert_eq!(file, b"2,8\n-1,255\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileCsv {
    /// Each number and its comma, padded so that one fixed-size copy writes it.
    texts: Box<[[u8; Self::PADDED]; 256]>,
    lengths: [u8; 256],
    buffer: Vec<u8>,
}

impl TileCsv {
    const PADDED: usize = 16;
    /// Small enough to stay in the cache until it is written.
    const FLUSH_AT: usize = 128 << 10;

    /// A writer that prints byte `b` as `numbers[b]`.
    pub fn new(numbers: &[i32; 256]) -> Self {
        let (mut texts, mut lengths) = (Box::new([[0; Self::PADDED]; 256]), [0; 256]);
        for (byte, number) in numbers.iter().enumerate() {
            let text = format!("{number},");
            texts[byte][..text.len()].copy_from_slice(text.as_bytes());
            lengths[byte] = text.len() as u8;
        }
        Self { texts, lengths, buffer: Vec::new() }
    }

    /// Writes whole rows of `width` tiles. Call it once for a map, or once for each band of rows.
    /// It writes in large blocks, so `out` needs no buffer.
    pub fn write(&mut self, tiles: &[u8], width: u32, out: &mut dyn Write) -> io::Result<()> {
        let width = (width as usize).clamp(1, tiles.len().max(1));
        self.buffer.resize(Self::FLUSH_AT + (width + 1) * Self::PADDED, 0);
        let (buffer, texts, lengths) = (&mut self.buffer[..], &*self.texts, &self.lengths);
        let mut end = 0;
        for row in tiles.chunks(width) {
            for &tile in row {
                buffer[end..end + Self::PADDED].copy_from_slice(&texts[usize::from(tile)]);
                end += usize::from(lengths[usize::from(tile)]);
            }
            buffer[end - 1] = b'\n';
            if end >= Self::FLUSH_AT {
                out.write_all(&buffer[..std::mem::take(&mut end)])?;
            }
        }
        out.write_all(&buffer[..end])
    }
}
