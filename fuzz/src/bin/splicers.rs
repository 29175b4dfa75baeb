//! Tiled maps and Godot scenes, updated with their own art or with ours. What is written can be
//! read, and a second run changes nothing. What follows a zero byte is the file's tile set.
#![no_main]

use std::{collections::HashMap, io, sync::LazyLock};

use tilewright_formats::{
    Symbol,
    export::{Exporter, Target},
    update::{OurArt, Updater},
};
use tilewright_project::{Loader, Project};

static DEMO: LazyLock<Project> =
    LazyLock::new(|| Loader::new().load(&mut tilewright_formats::NoFiles).expect("it is built in"));

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, bytes @ ..] = input else { return };
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (level, other) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let name = ["a.tmx", "a.tmj", "a.tscn"][usize::from(choice % 3)];
    let names = [name, "b.tsx", "b.tsj", "b.tres"].map(String::from);
    let mut files = HashMap::from(names.map(|it| (it, other.to_vec())));
    files.insert(name.into(), level.into());

    let materials = DEMO.art().materials().iter();
    let art = OurArt::new(Exporter::new(Target::Tiled, DEMO.art()));
    let art = materials.fold(art, |art, (id, it)| art.claim(Symbol::parse(&it.name), id));
    let update = |files: &HashMap<String, Vec<u8>>| {
        let mut read = |path: &str| files.get(path).cloned().ok_or(io::ErrorKind::NotFound.into());
        match choice & 128 {
            0 => Updater::new().update(name, &mut read),
            _ => Updater::new().update_with(&art, name, &mut read),
        }
    };
    let Ok(first) = update(&files) else { return };
    files.extend(first.files().map(|(path, bytes)| (path.into(), bytes.into())));
    assert_eq!(update(&files).expect("what was written can be read").files().len(), 0);
});
