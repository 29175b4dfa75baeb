//! Exporting again into a folder whose every file, the manifest included, holds the input.
#![no_main]

use std::sync::LazyLock;

use tilewright_project::{
    Loader, Project, demo,
    export::{Exporter, Target},
};

static PROJECT: LazyLock<Project> = LazyLock::new(|| {
    let options = tilewright_art::SheetOptions::default().tile(2, 2).layout(Default::default());
    Loader::new()
        .sheet("wall.png")
        .sheet_options(options)
        .load(&mut demo::read)
        .expect("the demo's sheet loads")
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, bytes @ ..] = input else { return };
    let target = [Target::Tiled, Target::Godot4, Target::Godot3, Target::Ldtk, Target::Json]
        [usize::from(choice % 5)];
    let exporter = Exporter::new(target).force(choice & 128 != 0);
    if let Ok(plan) = exporter.plan(&PROJECT, &mut |_: &str| Ok(bytes.to_vec()), |_| {}) {
        assert!(plan.files().all(|(name, _)| !name.contains(['/', '\\'])));
    }
});
