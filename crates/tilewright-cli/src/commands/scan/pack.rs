//! The blocks that the pixels of a picture show.

use anyhow::{Context, Result};
use serde_json::{Map, json};
use tilewright::Tiling;
use tilewright_art::{Error, Scan, Sheet, SheetOptions, Slot, Source, Table, Terrain};
use tilewright_project::{disk::Disk, open_art};

use super::listing::{Block, Listing, notes};
use crate::args::sheet::input_name;

pub(super) fn list(
    disk: &mut Disk,
    path: &str,
    options: &SheetOptions,
    is_drawn: bool,
) -> Result<Listing> {
    let source = open_art(disk, path)?;
    let list = |scan: Scan| {
        let blocks = scan.blocks().iter().map(|terrain| block(terrain, &scan, &source));
        Ok(Listing {
            tile: scan.tile(),
            margin: scan.margin(),
            spacing: scan.spacing(),
            colour_key: scan.colour_key(),
            blocks: blocks.collect::<Result<_, Error>>()?,
            picture: is_drawn.then(|| scan.picture(&source)).transpose()?,
        })
    };
    Scan::new(&source, options).and_then(list).context(input_name(path))
}

fn block(terrain: &Terrain, scan: &Scan, source: &Source) -> Result<Block, Error> {
    let (sheet, layout) = (Sheet::read(source, terrain.options())?, terrain.layout());
    let (name, table) = (layout.is_built_in().then(|| layout.to_string()), layout.to_table());
    let details = [
        ("layout", name.as_ref().map(|name| json!(name))),
        ("frames", Some(json!(sheet.frames().len()))),
        ("fill_variants", Some(json!(terrain.fill_variants()))),
        (
            "fill_at",
            table.as_ref().and_then(|it| distant_fill(it, terrain, scan)).map(|at| json!(at)),
        ),
    ];
    let details = details.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?)));
    Ok(Block {
        at: terrain.at(),
        size: terrain.size(),
        matching: (layout.tiling() != Tiling::Single).then(|| terrain.matching()),
        table,
        is_sure: terrain.is_sure(),
        notes: name.into_iter().chain(notes(&sheet, terrain.fill_variants().len())).collect(),
        details: Map::from_iter(details),
    })
}

/// The top left pixel of a fill that lies outside the block.
fn distant_fill(table: &Table, terrain: &Terrain, scan: &Scan) -> Option<(i32, i32)> {
    let &(_, (column, row)) = table.elsewhere().iter().find(|it| it.0 == Slot::Shape(u8::MAX))?;
    let ((x, y), (width, height)) = (terrain.at(), scan.tile()?);
    let pixel =
        |from: u32, tiles: i32, side: u32| from as i32 + tiles * (side + scan.spacing()) as i32;
    Some((pixel(x, column, width), pixel(y, row, height)))
}
