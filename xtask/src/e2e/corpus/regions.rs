//! A large real map, cut up with `--region` and drawn through GNU parallel as the manual shows.

use std::{fs, process::Command};

use anyhow::{Result, ensure};
use tilewright::Rect;
use tilewright_art::Image;

use crate::shell::{self, Run, corpus};

pub(super) fn fit_together() -> Result<()> {
    let (folder, tilewright) = (tempfile::tempdir()?, shell::tilewright()?);
    let run = |command: &mut Command| command.current_dir(folder.path()).read();
    run(Command::new(&tilewright).args(["new", "."]))?;
    // Ponds on grass, so that stacks and variants cross the cuts.
    let city = fs::read_to_string(corpus("formats/data/movingai/Paris_0_256.map")?)?;
    let rows: Vec<&str> = city.lines().skip(4).collect();
    fs::write(
        folder.path().join("world.txt"),
        rows.join("\n").replace('.', "g").replace('@', "o"),
    )?;

    run(Command::new(&tilewright).args(["render", "world.txt", "-o", "whole.png"]))?;
    let job = "render world.txt --threads 1 --region {1},{2},64,64 -o part-{1}-{2}.png ::: 0 64 128 192 ::: 0 64 128 192";
    run(Command::new("parallel").arg("--quote").arg(&tilewright).args(job.split(' ')))?;

    let open = |name: &str| anyhow::Ok(Image::from_png(&fs::read(folder.path().join(name))?)?);
    let mut joined = Image::new(4096, 4096)?;
    for (x, y) in Rect::new(0, 0, 4, 4).cells().map(|(column, row)| (column * 64, row * 64)) {
        joined.paste(&open(&format!("part-{x}-{y}.png"))?, x * 16, y * 16);
    }
    ensure!(
        joined.pixels() == open("whole.png")?.pixels(),
        "the regions differ from the whole picture"
    );
    println!("  16 regions drawn through GNU parallel make the whole picture");
    Ok(())
}
