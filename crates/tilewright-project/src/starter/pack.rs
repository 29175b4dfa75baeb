//! Materials from the blocks that a scan finds.

use tilewright::{GridKind, advice::Message};
use tilewright_art::{Layout, Scan, Sheet, SheetOptions, Source, Terrain, Warning};
use tilewright_formats::Files;
use toml_edit::{Array, InlineTable, Value};

use super::{Material, Starter, names};
use crate::{Error, open::read, spec::reading_keys};

/// What a block's fill variants weigh together, where its own fill weighs 1.
const VARIANTS_WEIGHT: f64 = 0.5;

impl Starter {
    /// Scans a picture, keeping to what `given` says, and adds a material for each block. The
    /// picture becomes one of the project's files. One without terrain is left out, with a warning.
    /// A picture of diamonds or hexes is read as one sheet.
    pub fn add_picture(
        &mut self,
        files: &mut dyn Files,
        path: &str,
        given: &SheetOptions,
    ) -> Result<(), Error> {
        let blame = |error: tilewright_art::Error| Error::new(error).in_file(path);
        let bytes = read(files, path)?;
        if self.pictures.iter().any(|(_, earlier)| *earlier == bytes) {
            return Ok(());
        }
        let source = Source::decode(&bytes).map_err(blame)?;
        if given.get_grid().is_some_and(|grid| grid != GridKind::Square) {
            return self.add_sheet(path, bytes, &Sheet::read(&source, given).map_err(blame)?);
        }
        let scan = Scan::new(&source, given).map_err(blame)?;
        let Some(tile) = scan.tile().filter(|_| !scan.blocks().is_empty()) else {
            self.warnings.push(Message::new("no terrain found, so it is left out").about(path));
            self.barren.push(path.to_owned());
            return Ok(());
        };
        self.expect_cells(path, GridKind::Square, tile)?;

        let file = names::file(path, self.pictures.iter().map(|(name, _)| name.as_str()));
        let room = self.room(path, scan.blocks().len());
        for (number, block) in (1..).zip(scan.blocks()).take(room) {
            let sheet = spelt_out(block).and_then(|it| Sheet::read(&source, &it)).map_err(blame)?;
            let name = names::unique(&names::material(&sheet, self.materials.len()), self.names());
            let mut comments = vec![format!("Block {number} of {file:?}.")];
            comments.extend(remarks(block, &sheet));
            let (origin, is_sure, keys) =
                (path.to_owned(), block.is_sure(), keys(&file, block, &sheet));
            self.materials.push(Material {
                name,
                origin,
                tile,
                is_sure,
                over: None,
                comments,
                keys,
            });
        }
        self.pictures.push((file, bytes));
        Ok(())
    }

    fn add_sheet(&mut self, path: &str, bytes: Vec<u8>, sheet: &Sheet) -> Result<(), Error> {
        let (set, options) = (&sheet.frames()[0], sheet.options());
        self.expect_cells(path, set.grid(), set.cell_size())?;
        if self.room(path, 1) == 0 {
            return Ok(());
        }
        let file = names::file(path, self.pictures.iter().map(|(name, _)| name.as_str()));
        let mut keys = vec![("sheet", file.as_str().into())];
        keys.extend(reading_keys(sheet).filter_map(|(key, value)| Some((key, value?))));
        let is_placed = options.get_at().is_some() || options.get_block().is_some();
        let tile = options.get_tile().filter(|_| is_placed);
        keys.extend(tile.map(|(x, y)| ("tile", Value::from_iter([x, y].map(i64::from)))));
        let offset = options.get_offset().filter(|&it| it != (0, 0));
        keys.extend(offset.map(|(x, y)| ("offset", Value::from_iter([x, y].map(i64::from)))));
        self.materials.push(Material {
            name: names::unique(&names::material(sheet, self.materials.len()), self.names()),
            origin: path.to_owned(),
            tile: set.cell_size(),
            is_sure: !sheet.warnings().contains(&Warning::Guessed),
            over: None,
            comments: Vec::new(),
            keys,
        });
        self.pictures.push((file, bytes));
        self.grid = set.grid();
        Ok(())
    }
}

/// A block's options, with a table that can be corrected in the place of a layout's name.
fn spelt_out(block: &Terrain) -> Result<SheetOptions, tilewright_art::Error> {
    let options = block.options().clone();
    // An engine's own blocks know more than their cells say, such as how fast water runs.
    let is_engine_block = block.layout().name().starts_with("rpgmaker");
    Ok(match block.layout().to_table().filter(|_| !is_engine_block) {
        Some(table) => options.layout(Layout::from_table(table)?),
        None => options,
    })
}

fn remarks(block: &Terrain, sheet: &Sheet) -> impl Iterator<Item = String> {
    let doubt =
        (!block.is_sure()).then_some("In doubt: look at it on the map, then correct or delete it.");
    let lacks = sheet.warnings().iter().filter(|it| matches!(it, Warning::Incomplete { .. }));
    doubt.map(str::to_owned).into_iter().chain(lacks.map(|lack| format!("Note: {lack}.")))
}

fn keys(file: &str, block: &Terrain, sheet: &Sheet) -> Vec<(&'static str, Value)> {
    let mut keys = vec![("sheet", file.into())];
    keys.extend(reading_keys(sheet).filter_map(|(key, value)| Some((key, value?))));
    if !sheet.face().is_empty() {
        keys.push(("face", true.into()));
    }
    if !block.fill_variants().is_empty() {
        keys.push(("variants", variants(file, block.fill_variants()).into()));
    }
    keys
}

/// One to a line.
fn variants(file: &str, places: &[(u32, u32)]) -> Array {
    let weight = (VARIANTS_WEIGHT / places.len() as f64 * 100.0).ceil() / 100.0;
    let mut list = Array::new();
    for &(x, y) in places {
        let at = Value::from_iter([x, y].map(i64::from));
        let keys = [("fill", Value::from(file)), ("at", at), ("weight", weight.into())];
        list.push_formatted(Value::from(InlineTable::from_iter(keys)).decorated("\n  ", ""));
    }
    list.set_trailing_comma(true);
    list.set_trailing("\n");
    list
}
