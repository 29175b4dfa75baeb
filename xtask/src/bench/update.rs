//! `update`, as whole processes, on maps that were painted roughly here and there.

use std::{fs, path::Path, process::Command};

use anyhow::Result;

use super::{Row, maps, timing::quickest};
use crate::shell::{self, Run};

/// One tile in so many is painted over with the fill.
const DAMAGE: usize = 100;

pub(super) fn rows() -> Result<Vec<Row>> {
    let scratch = super::scratch()?;
    let (binary, folder) = (shell::tilewright()?, scratch.path());
    let tilewright = |arguments: &str| {
        let mut command = Command::new(&binary);
        command.current_dir(folder).args(arguments.split_whitespace());
        command
    };
    let rough = |side| {
        fs::write(folder.join("cave.txt"), maps::text(&maps::cave(side, 1)))?;
        tilewright("export cave.txt --to tiled -o .").read()?;
        let text = fs::read_to_string(folder.join("map.tmx"))?;
        let fields = text.split(',').enumerate();
        let paint = |(at, gid): (usize, _)| {
            if at % DAMAGE == 1 && str::parse::<u32>(gid).is_ok() { "47" } else { gid }
        };
        anyhow::Ok(Vec::from_iter(fields.map(paint)).join(","))
    };
    let update = |level: &str, count: usize| {
        let (level, names) =
            (level.to_owned(), Vec::from_iter((0..count).map(|it| format!("{it}.tmx"))));
        let mut command = tilewright("update");
        command.args(&names);
        move || {
            names.iter().for_each(|name| {
                fs::write(Path::join(folder, name), &level).expect("there is room")
            });
            command.read().expect("the maps are sound");
        }
    };

    let large = rough(1024)?;
    let mut resave = shell::newest_tiled();
    resave.current_dir(folder).args(["--export-map", "tmx", "map.tmx", "resaved.tmx"]).read()?;
    let [ours, theirs] = quickest([&mut update(&large, 1), &mut || drop(resave.read())]);
    let small = rough(64)?;
    let [few, many] = quickest([&mut update(&small, 20), &mut update(&small, 200)]);
    Ok(vec![
        Row::at_least(
            "update a 1024² Tiled map: speed over Tiled loading and saving it",
            theirs / ours,
            3.0,
        )
        .headline("update, over Tiled loading and saving the map"),
        Row::at_most(
            "update: time for each of 200 levels over that for each of 20",
            many / 10.0 / few,
            1.5,
        ),
    ])
}
