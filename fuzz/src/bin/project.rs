//! The project file, beside the demo's sheets and maps. Whatever loads must also draw.
#![no_main]

use tilewright::Rect;
use tilewright_project::{Loader, demo};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let mut files =
        |path: &str| if path == "a.toml" { Ok(text.to_vec()) } else { demo::read(path) };
    match Loader::new().project("a.toml").sample_map(true).load(&mut files) {
        Ok(project) => {
            let corner = project.picture_of(Rect::new(0, 0, 1, 1)).expect("a map has a cell");
            corner.to_image().expect("loaded art draws");
        }
        Err(error) => drop((error.to_string(), error.excerpt())),
    }
});
