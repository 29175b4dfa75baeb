//! Every reader, on files built in the tests.

mod godot;
mod ldtk;
mod round_trip;
mod simple;
mod survey;
mod terrains;
mod tiled;

use std::io;

use tilewright_formats::{Error, Legend, MapFile, MapLayer, MapReader, NoFiles};

fn guess() -> MapReader {
    MapReader::new(Legend::guess())
}

fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Result<MapFile, Error> {
    guess().read(name, bytes, &mut NoFiles)
}

fn refusal(name: &str, bytes: impl Into<Vec<u8>>) -> String {
    read(name, bytes).unwrap_err().to_string()
}

/// Serves one file.
fn beside<'a>(name: &'a str, text: &'a str) -> impl FnMut(&str) -> io::Result<Vec<u8>> + 'a {
    move |path| if path == name { Ok(text.into()) } else { Err(io::ErrorKind::NotFound.into()) }
}

/// The symbol of each cell, `_` if empty, with `/` between rows.
fn spell(map: &MapFile, layer: &MapLayer) -> String {
    let cell = |&id: &u8| if id == 0 { "_".into() } else { map.symbols(id)[0].to_string() };
    let rows = layer.grid().as_slice().chunks(layer.grid().width() as usize);
    rows.map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join(" / ")
}

#[track_caller]
fn cells(map: Result<MapFile, Error>) -> String {
    let map = map.unwrap_or_else(|error| panic!("{error}"));
    spell(&map, map.only_layer().unwrap())
}

#[track_caller]
fn assert_says(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message:?} lacks some of {parts:?}");
}
