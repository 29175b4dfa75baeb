//! Tiled maps and Godot scenes, updated with their own art or with ours. What is written can be
//! read, and a second run changes nothing. What follows a zero byte is the file's tile set.
#![no_main]

use std::{collections::HashMap, io};

use tilewright_formats::{
    NoFiles, Symbol,
    export::{Exporter, Target},
    update::{OurArt, Updater},
};
use tilewright_project::{Loader, Project};

thread_local! {
    static DEMO: Project = Loader::new().load(&mut NoFiles).expect("it is built in");
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| DEMO.with(|demo| check(input, demo)));

fn check(input: &[u8], demo: &Project) {
    let [choice, bytes @ ..] = input else { return };
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (level, other) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let name = ["a.tmx", "a.tmj", "a.tscn"][usize::from(choice % 3)];
    let names = [name, "b.tsx", "b.tsj", "b.tres"].map(String::from);
    let mut files = HashMap::from(names.map(|it| (it, other.to_vec())));
    files.insert(name.into(), level.into());

    let materials = demo.art().materials().iter();
    let art = OurArt::new(Exporter::new(Target::Tiled, demo.art()));
    let art = materials.fold(art, |art, (id, it)| art.claim(Symbol::parse(&it.name), id));
    let update = |files: &HashMap<String, Vec<u8>>| {
        let mut read =
            |path: &str| files.get(path).cloned().ok_or(io::Error::from(io::ErrorKind::NotFound));
        match choice & 128 {
            0 => Updater::new().update(name, &mut read),
            _ => Updater::new().update_with(&art, name, &mut read),
        }
    };
    let Ok(first) = update(&files) else { return };
    files.extend(first.files().map(|(path, bytes)| (path.into(), bytes.into())));
    assert_eq!(update(&files).expect("what was written can be read").files().len(), 0);
}
