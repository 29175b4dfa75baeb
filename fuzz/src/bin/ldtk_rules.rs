//! LDtk's rules: loaded, run, edited, drawn and updated. What follows a zero byte is every other file.
#![no_main]

use std::collections::BTreeSet;

use tilewright::Rect;
use tilewright_formats::{
    OwnArt,
    ldtk::{Level, Project, Tile},
    update::Updater,
};

/// The tiles of the cells that an edit at the origin can reach, and more.
fn corner(level: &Level) -> BTreeSet<Tile> {
    let mut tiles = BTreeSet::new();
    for layer in level.layers() {
        layer.tiles_of(Rect::new(0, 0, 16, 16), |tile| assert!(tiles.insert(tile)));
    }
    tiles
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut parts = input.splitn(2, |&byte| byte == 0);
    let (text, other) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let mut files = |_: &str| Ok(other.to_vec());
    let mut project = match Project::read("a.ldtk", text, &mut files) {
        Ok(project) => project,
        Err(error) => return assert!(error.file().is_some(), "{error}"),
    };
    for level in project.levels_mut() {
        let grids = level.layers().iter().filter_map(|it| Some((it.name(), it.values().next()?.0)));
        for (name, value) in Vec::from_iter(grids.map(|(name, value)| (name.to_owned(), value))) {
            let before = corner(level);
            if level.set_many(&name, [(0, 0, value), (1, 0, 0)]).is_ok() {
                let after = corner(level);
                assert!(before.difference(&after).eq(level.changes().removed()));
                assert!(after.difference(&before).eq(level.changes().added()));
            }
        }
    }
    let update = |text: &[u8]| {
        let mut files = |path: &str| Ok(if path == "a.ldtk" { text } else { other }.to_vec());
        let update = Updater::new().update("a.ldtk", &mut files)?;
        let own = update.files().find(|&(path, _)| path == "a.ldtk");
        Ok::<_, tilewright_formats::Error>(own.map(|(_, bytes)| bytes.to_vec()))
    };
    if let Ok(Some(once)) = update(text) {
        assert_eq!(update(&once), Ok(None));
    }
    let _ = OwnArt::new().region(Rect::new(0, 0, 2, 2)).draw("a.ldtk", text, &mut files);
});
