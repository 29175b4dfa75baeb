//! The document without a window. What it saves is judged by the loader that the command line uses.

mod art;
mod comments;
mod painting;
mod rules;
mod saving;

use tilewright::Map;
use tilewright_art::{Image, Layout, Picture};
use tilewright_project::{Entry, Key, Loader, Project, demo};

use super::{Cell, Contents, Document, FileSet, Gesture, Incoming, Tool, Toolbox, files};

const WATER: u8 = 1;
const GRASS: u8 = 3;
const WALL: u8 = 6;

/// The built-in wall, as a file in another layout and at another size.
pub(crate) fn sheet(name: &str, layout: &str, scale: u32) -> Incoming {
    let project = Loader::new().load(&mut demo::read).unwrap();
    let converted =
        project.sheet(WALL).unwrap().convert(&Layout::named(layout).unwrap(), 0).unwrap();
    Incoming::new(name, converted.image.scaled(scale).unwrap().to_png().unwrap())
}

/// Numbers below any given, the same for each seed.
pub(crate) fn dice(mut state: u64) -> impl FnMut(usize) -> usize {
    move |below| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % below
    }
}

/// The same picture with its red and blue swapped.
pub(crate) fn recoloured(png: &[u8]) -> Vec<u8> {
    let mut image = Image::from_png(png).unwrap();
    image.pixels_mut().iter_mut().for_each(|pixel| pixel.swap(0, 2));
    image.to_png().unwrap()
}

/// An `.aseprite` file of one layer, written from the format's description.
pub(crate) fn aseprite(frames: &[(Image, u16)]) -> Vec<u8> {
    let words = |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_le_bytes()));
    let sized = |body: Vec<u8>| [(body.len() as u32 + 4).to_le_bytes().to_vec(), body].concat();
    let (width, height) = (frames[0].0.width() as u16, frames[0].0.height() as u16);
    let mut file = words(&[0xA5E0, frames.len() as u16, width, height, 32, 1]);
    file.resize(124, 0);
    let mut chunks = vec![sized(words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0]))];
    for (image, millis) in frames {
        let cel = [words(&[0x2005, 0, 0, 0]), vec![255], vec![0; 9], words(&[width, height])];
        chunks.push(sized([&cel.concat(), image.as_bytes()].concat()));
        let header = words(&[0xF1FA, chunks.len() as u16, *millis, 0, 0, 0]);
        file.extend(sized([header, std::mem::take(&mut chunks).concat()].concat()));
    }
    sized(file)
}

/// An LDtk project of two levels side by side: `west` is `.#`, and `east` is `#.`.
pub(crate) fn ldtk(layout: &str) -> String {
    let level = |name: &str, x: u32, cells: [u8; 2]| {
        serde_json::json!({
            "identifier": name, "iid": name, "worldX": x, "worldY": 0, "worldDepth": 0,
            "pxWid": 32, "pxHei": 16,
            "layerInstances": [{
                "__identifier": "walls", "__type": "IntGrid", "layerDefUid": 1,
                "__cWid": 2, "__cHei": 1, "__gridSize": 16, "intGridCsv": cells,
            }],
        })
    };
    let walls = serde_json::json!({
        "identifier": "walls", "uid": 1, "__type": "IntGrid", "type": "IntGrid", "gridSize": 16,
        "intGridValues": [{ "value": 1 }],
    });
    let levels = [level("west", 0, [0, 1]), level("east", 32, [1, 0])];
    let project = serde_json::json!({
        "jsonVersion": "1.5.3", "worldLayout": layout, "defs": { "layers": [walls] }, "levels": levels,
    });
    project.to_string()
}

/// The pixels of each tile of a material, as far as they can be seen.
pub(crate) fn tiles(contents: &Contents, id: u8) -> Vec<[u8; 4]> {
    let set = contents.art().tile_set(id, 0, 0).unwrap();
    let pixels = set.tiling().shapes().flat_map(|shape| set.tile(shape).unwrap().pixels());
    pixels.map(|&pixel| if pixel[3] == 0 { [0; 4] } else { pixel }).collect()
}

/// A project of these text files, which may use any of the built-in sheets.
fn open(texts: &[(&str, &str)]) -> Document {
    let texts = texts.iter().map(|(name, text)| Incoming::new(*name, text.as_bytes()));
    let batch: Vec<_> =
        texts.chain(demo::FILES.iter().map(|(name, bytes)| Incoming::new(*name, *bytes))).collect();
    Document::open(&batch[0], &mut |path: &str| batch[0].read_among(&batch, path)).unwrap().0
}

fn saved(document: &Document) -> FileSet {
    document.files_for(None).unwrap()
}

fn text(document: &Document, name: &str) -> String {
    String::from_utf8(saved(document)[name].to_vec()).unwrap()
}

fn picture(document: &Document) -> Image {
    let contents = document.contents();
    let layers = contents.layers().iter().map(|layer| &layer.map);
    Picture::new(contents.art(), layers, contents.bounds()).to_image().unwrap()
}

/// Loads what the document saves, and holds it to what the document shows.
fn reloaded(document: &Document) -> Project {
    let files = saved(document);
    let project = Loader::new()
        .project(demo::PROJECT)
        .load(&mut |path: &str| files::read(&files, path))
        .unwrap();
    assert_eq!(project.level().materials(), document.contents().materials());
    let facts =
        |name: &str, map: &Map| (name.to_owned(), map.grid().clone(), map.edges(), map.seed());
    let theirs = project.level().layers().iter().map(|layer| facts(layer.name(), layer.map()));
    assert!(
        theirs.eq(document.contents().layers().iter().map(|layer| facts(&layer.name, &layer.map)))
    );
    assert_eq!(project.picture().unwrap().to_image().unwrap(), picture(document));
    project
}

fn stroke(document: &mut Document, toolbox: &mut Toolbox, gesture: Gesture, cells: &[Cell]) {
    toolbox.press(document, cells[0], gesture).unwrap();
    cells.iter().for_each(|&cell| toolbox.drag(document, cell).unwrap());
    toolbox.release(document);
}

fn holding(document: &Document, tool: Tool, layer: usize, material: u8) -> Toolbox {
    let mut toolbox = Toolbox::new(document.contents());
    toolbox.tool = tool;
    toolbox.choose_layer(document.contents(), layer);
    toolbox.take_material(document.contents(), material);
    toolbox
}

fn dab(document: &mut Document, layer: usize, material: u8, cell: Cell) {
    let mut toolbox = holding(document, Tool::Brush, layer, material);
    stroke(document, &mut toolbox, Gesture::default(), &[cell]);
}

const ROOM: &str = "format = 1
tile = 16

[[material]]
name = \"wall\"
symbols = [\"#\", \"@\"]
sheet = \"wall.png\"
layout = \"binary16\"

[[layer]]
map = \"room.txt\"
";

fn room(rows: &str) -> Document {
    open(&[(demo::PROJECT, ROOM), ("room.txt", &rows.replace(' ', "\n"))])
}

fn rows(document: &Document) -> String {
    text(document, "room.txt").trim().replace('\n', " ")
}
