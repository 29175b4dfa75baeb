//! Godot scenes: read as a map, as art, and updated. What follows a zero byte is every other file.
#![no_main]

use tilewright_formats::{Legend, MapReader, terrains::Terrains, update::Updater};

const NAME: &str = "a.tscn";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(2, |&byte| byte == 0);
    let (scene, other) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let files = |scene: Vec<u8>| {
        move |path: &str| Ok(if path == NAME { scene.clone() } else { other.to_vec() })
    };
    if let Err(error) = MapReader::new(Legend::guess()).read(NAME, scene, &mut files(scene.into()))
    {
        assert!(error.file().is_some(), "{error}");
    }
    _ = Terrains::read(NAME, scene, &mut files(scene.into()));

    let Ok(update) = Updater::new().update(NAME, &mut files(scene.into())) else { return };
    for (_, mended) in update.files() {
        let again = Updater::new().update(NAME, &mut files(mended.into()));
        assert_eq!(again.expect("what was written can be read").files().len(), 0);
    }
});
