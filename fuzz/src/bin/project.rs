//! The project file, beside the sheets and maps of the built-in ones. Whatever loads must also draw.
//!
//! An input that starts with `+` is added to the end of the dungeon's file, after the start of a
//! rule, so that the keys of rules are reached without a corpus.
#![no_main]

use std::io;

use tilewright::{Decorator, Rect};
use tilewright_project::{Loader, demo};

const RULE: &[u8] = b"
[[rule]]
name = 'fuzzed'
layer = 'rooms'
sheet = 'props.png'
legend = { W = 'wall', o = { not = 'wall' }, T = { has = 'gold', layer = 'things' } }
pattern = ['Wo', 'o?']
";

fn built_in(path: &str) -> io::Result<Vec<u8>> {
    let mut files = [demo::DUNGEON, demo::PLATFORMER, demo::FILES].into_iter().flatten();
    let found = files.find(|(name, _)| *name == path);
    found.map(|(_, bytes)| bytes.to_vec()).ok_or(io::ErrorKind::NotFound.into())
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let text = match input {
        [b'+', keys @ ..] => {
            [&built_in(demo::PROJECT).expect("it is built in")[..], RULE, keys].concat()
        }
        whole => whole.to_vec(),
    };
    let mut files = |path: &str| if path == "a.toml" { Ok(text.clone()) } else { built_in(path) };
    match Loader::new().project("a.toml").sample_map(true).load(&mut files) {
        Ok(project) => {
            let corner = project.level().bounds().intersection(Rect::new(0, 0, 4, 4));
            let corner = project.picture_of(corner.expect("a map has a cell"));
            corner.expect("it is on the map").to_image().expect("loaded art draws");
            for layer in project.level().layers() {
                let mut map = layer.map().clone();
                map.set(0, 0, 0).expect("a map has a cell");
                Decorator::explain(&map, 0, 0);
            }
        }
        Err(error) => drop((error.to_string(), error.excerpt())),
    }
});
