//! The npm package, from its tarball: in Node, in a bare page, and in Phaser under Vite.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use tilewright::{Edge, Grid, Map, Material, Materials, Rect};
use tilewright_art::{Art, Image, Picture, Sheet, SheetOptions, Source};

use super::{expect_quoted, grids::Painted, keep, rules, scene::Scene};
use crate::{
    npm::{self, node},
    shell::{Run, root},
};

/// A corridor from the room, a branch off it, a lone hole and a corner of the map.
const CLICKS: [(i32, i32); 9] =
    [(15, 6), (16, 6), (17, 6), (18, 6), (17, 7), (17, 8), (17, 9), (4, 3), (0, 14)];

/// Just over the gzipped size of the module without rules, so that growth is noticed. The
/// benchmark holds the target, which is lower.
const MAX_WASM_KB: f64 = 140.0;

pub(super) fn check(scene: &Scene, grids: &[Painted]) -> Result<()> {
    let examples = ["bindings/js/examples/page.html", "bindings/js/examples/phaser/main.ts"];
    expect_quoted("docs/javascript.md", &["html", "ts"], &examples)?;
    expect_quoted("docs/javascript.md", &["mjs"], &["bindings/js/examples/project.mjs"])?;
    let files = [
        "test/api.test.mjs",
        "test/memory.test.mjs",
        "test/mirror.mjs",
        "test/paint.mjs",
        "test/rules.test.mjs",
        "test/rules.mjs",
        "examples/project.mjs",
        "examples/page.html",
        "examples/phaser",
    ];
    let installed = npm::install(&files)?;
    let folder = installed.path();
    for licence in ["LICENSE-APACHE", "LICENSE-HEAPS", "LICENSE-MIT"] {
        let is_there = folder.join("node_modules/tilewright").join(licence).exists();
        ensure!(is_there, "the npm package lacks {licence}");
    }
    let (size, with_rules) = (npm::wasm_kb(folder, "tilewright")?, npm::wasm_kb(folder, "rules")?);

    node(folder).args(["--test", "api.test.mjs", "memory.test.mjs", "rules.test.mjs"]).read()?;
    let script = |name: &str| {
        let mut script = node(folder);
        script.arg(folder.join(name));
        script
    };
    let cases = scene.compare(|_| script("mirror.mjs"))?;
    rules::check(scene, || script("rules.mjs"), script("project.mjs"))?;
    grids.iter().try_for_each(|case| case.check(script("paint.mjs")))?;
    check_types(folder)?;
    check_in_browser(folder)?;
    ensure!(size < MAX_WASM_KB, "the WebAssembly has grown to {size} kB, gzipped");
    println!(
        "  npm: {size:.1} kB, {with_rules:.0} with rules; equal to the command line in {cases} cases; Phaser digs under Vite"
    );
    Ok(())
}

/// Compiles the example against the declarations that were installed.
fn check_types(folder: &Path) -> Result<()> {
    let modules = root().join("bindings/js/node_modules");
    let options = serde_json::json!({
        "strict": true, "noEmit": true, "skipLibCheck": true, "target": "es2022", "module": "nodenext",
        "paths": { "phaser": [modules.join("phaser/types/phaser.d.ts")] },
    });
    let config = serde_json::json!({ "compilerOptions": options, "files": ["phaser/main.ts"] });
    fs::write(folder.join("tsconfig.json"), config.to_string())?;
    let compiler = modules.join("typescript/bin/tsc");
    node(folder).arg(&compiler).read()?;
    // Phaser's own declarations need `skipLibCheck`, which would hide a fault in ours.
    let alone = "--ignoreConfig --strict --noEmit --module nodenext node_modules/tilewright/dist/rules/index.d.ts";
    node(folder).arg(compiler).args(alone.split(' ')).read().map(drop)
}

fn check_in_browser(folder: &Path) -> Result<()> {
    npm::prepare("xtask/browser")?;
    let mut test = node(&root().join("bindings/js"));
    test.env("INSTALLED", folder).env("CLICKS", serde_json::to_string(&CLICKS)?);
    test.args(["--test", "test/browser.test.mjs"]).read()?;

    let expected = dug_room(&folder.join("phaser"))?;
    for name in ["built.png", "served.png"] {
        let shot = Image::from_png(&fs::read(folder.join(name))?)?;
        let (kept, is_right) = (keep("phaser.png", &shot)?, shot.pixels() == expected.pixels());
        ensure!(is_right, "{} is not the picture of the dug room", kept.display());
    }
    Ok(())
}

/// What the Phaser example must show after the clicks.
fn dug_room(example: &Path) -> Result<Image> {
    let materials = Materials::new([Material::new("sand"), Material::new("wall").over("sand")])?;
    let mut sets = Vec::new();
    for file in ["sand.png", "wall.png"] {
        let source = Source::decode(&fs::read(example.join(file))?)?;
        sets.push(Sheet::bake(&source, &SheetOptions::default())?.frames()[0].clone());
    }
    let art = Art::new(materials.clone(), |id, _, _| sets.get(usize::from(id) - 1).cloned())?;
    let grid = Grid::from_vec(vec![2; 24 * 15], 24, 15)?;
    let mut map = Map::new(grid, materials)?.with_edges(Edge::Extend);
    map.set_many(Rect::new(9, 5, 6, 4).cells().chain(CLICKS).map(|(x, y)| (x, y, 1)))?;
    Ok(Picture::new(&art, [&map], map.bounds()).scale(2).to_image()?)
}
