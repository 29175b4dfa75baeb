//! The Bevy plugin: its own tests, a frame drawn offscreen, and its example in a window.

use std::{env, fs, process::Command};

use anyhow::{Result, ensure};

use super::{expect_quoted, scene::Scene};
use crate::{
    desktop::Window,
    shell::{Run, cargo_in, root},
};

const PLUGIN: &str = "bindings/bevy";

pub(super) fn check(scene: &Scene) -> Result<()> {
    expect_quoted("docs/bevy.md", &["rust"], &["bindings/bevy/examples/dig.rs"])?;
    // This builds the example too, with the same features.
    cargo_in(PLUGIN, "test --quiet").run()?;

    let mut test = cargo_in(PLUGIN, "test --quiet --test plugin -- --ignored offscreen::scene");
    test.env("TILEWRIGHT_SCENE", scene.folder()).read()?;
    let is_same = fs::read(scene.folder().join("bevy.rgba"))? == scene.third_frame()?.as_bytes();
    ensure!(is_same, "Bevy's frame is not what the command line renders");

    dig(scene)?;
    println!("  Bevy: its frames are the command line's, offscreen and in the example's window");
    Ok(())
}

/// Clicks on grass in the example, whose window must then show the map with sand there.
fn dig(scene: &Scene) -> Result<()> {
    let (plugin, (x, y)) = (root().join(PLUGIN), (9, 6));
    let assets = plugin.join("assets");
    let mut map = fs::read(assets.join("island.txt"))?;
    let stride = map.iter().take_while(|&&byte| byte != b'\n').count() + 1;
    map[y as usize * stride + x as usize] = b':';
    let dug = tempfile::tempdir()?;
    for file in fs::read_dir(&assets)? {
        let file = file?;
        fs::copy(file.path(), dug.path().join(file.file_name()))?;
    }
    fs::write(dug.path().join("island.txt"), map)?;

    let example =
        plugin.join("target/debug/examples/dig").with_extension(env::consts::EXE_EXTENSION);
    let mut example = Command::new(example);
    example
        .env("BEVY_ASSET_ROOT", &plugin)
        .env("RUST_LOG", "error")
        .env("XDG_RUNTIME_DIR", dug.path());
    let mut window = Window::open(&mut example, "Click to dig")?;
    for (what, folder) in [("the island", assets.as_path()), ("the hole", dug.path())] {
        let frames =
            (0..4).map(|at| scene.picture(folder, &format!("render --scale 2 --frame {at}")));
        let frames = frames.collect::<Result<Vec<_>>>()?;
        window.shows(what, |shot| frames.iter().any(|frame| frame.pixels() == shot.pixels()))?;
        window.act((32 * x + 16, 32 * y + 16), "click 1")?;
    }
    Ok(())
}
