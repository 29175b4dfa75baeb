//! Editors' tile sets: read as art, and merged into as if someone had edited an export's.
#![no_main]

use std::sync::LazyLock;

use tilewright_art::{Layout, Sheet, SheetOptions};
use tilewright_formats::{
    NoFiles,
    export::{Export, Exporter, Places, Target},
    terrains::Terrains,
};
use tilewright_project::{Loader, demo};

const NAMES: [&str; 4] = ["tileset.tsx", "tileset.tsj", "tileset.tres", "a.ldtk"];

static EXPORTS: LazyLock<[Export; 3]> = LazyLock::new(|| {
    let layout = Layout::named("dual-grid").expect("it is built in");
    let options = SheetOptions::default().tile(2, 2).layout(layout);
    let loader = Loader::new().sheet("wall.png").sheet_options(options);
    let project = loader.load(&mut demo::read).expect("the demo's sheet loads");
    [Target::Tiled, Target::TiledJson, Target::Godot4].map(|target| {
        let exporter = Exporter::new(target, project.art());
        exporter.export(&Places::default(), &mut NoFiles, &mut |_| {}).expect("it exports")
    })
});

fn read_as_art(name: &str, bytes: &[u8]) {
    let mut picture = |_: &str| demo::read("wall.png");
    match Terrains::read(name, bytes, &mut picture) {
        Ok(terrains) => {
            let sheets = terrains.iter().take(2).flat_map(|it| it.sheets(&mut picture)).flatten();
            sheets.take(2).for_each(|sheet| _ = Sheet::read(sheet.source(), sheet.options()));
        }
        Err(error) => assert!(error.file().is_some(), "{error}"),
    }
}

/// With no baseline, whatever the file lacks is added, and a second merge finds nothing to add.
fn merge(export: &Export, name: &str, bytes: &[u8]) {
    let file = export.files().iter().find(|file| file.name == name).expect("it is exported");
    let merge = |bytes: &[u8]| export.merge(name, bytes, &file.footing, None).expect("it fits");
    if let Some(once) = merge(bytes).ok().and_then(|merged| merged.bytes) {
        assert_eq!(merge(&once).expect("what was written can be read").bytes, None);
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, bytes @ ..] = input else { return };
    let kind = usize::from(choice % 4);
    match EXPORTS.get(kind).filter(|_| choice & 128 != 0) {
        Some(export) => merge(export, NAMES[kind], bytes),
        None => read_as_art(NAMES[kind], bytes),
    }
});
