//! Exports, as whole processes into an empty folder.

use std::{fs, path::Path, process::Command};

use anyhow::Result;
use tilewright_formats::{MapKind, MapWriter, export::Target};

use super::{Row, job, maps, timing::quickest};
use crate::shell;

pub(super) fn rows() -> Result<Vec<Row>> {
    let (tilewright, scratch) = (shell::tilewright()?, super::scratch()?);
    let scratch = scratch.path();
    let writer = MapWriter::new(MapKind::Text).symbol(1, '#').symbol(2, '~').symbol(3, 'g');
    for side in [1024, 2048] {
        let mut file = Vec::new();
        writer.write(&maps::cave(side, 3), &mut file)?;
        fs::write(scratch.join(format!("{side}.txt")), file)?;
    }
    let export = |target: Target, side: u32| {
        let (mut command, folder) =
            (Command::new(&tilewright), format!("{}-{side}", target.name()));
        command.current_dir(scratch).args(["export", &format!("{side}.txt"), "--solid"]);
        command.args(["--to", target.name(), "-o", &folder]);
        into_empty(command, &scratch.join(folder))
    };

    let mut ours = export(Target::Tiled, 1024)?;
    fs::rename(scratch.join("tiled-1024"), scratch.join("result"))?;
    let mut resave = shell::newest_tiled();
    resave.current_dir(scratch).args([
        "--export-map",
        "tmx",
        "result/map.tmx",
        "result/resaved.tmx",
    ]);
    let [ours, theirs] = quickest([&mut ours, &mut job(resave)?]);
    let mut rows = vec![
        Row::at_least(
            "export 1024² to Tiled: speed over Tiled loading and saving the result",
            theirs / ours,
            1.0,
        )
        .headline("export, over Tiled loading and saving the result"),
    ];

    // Below 1024 cells a side, starting up and writing the atlas would be most of the time.
    for &target in Target::ALL {
        let [small, large] = quickest([&mut export(target, 1024)?, &mut export(target, 2048)?]);
        let name =
            format!("export to {}: time per cell at 2048² over that at 1024²", target.name());
        rows.push(Row::at_most(name, large / 4.0 / small, 1.5));
    }
    Ok(rows)
}

/// A [`job`] that first clears `output`.
fn into_empty(command: Command, output: &Path) -> Result<impl FnMut() + use<>> {
    let (mut run, output) = (job(command)?, output.to_owned());
    Ok(move || {
        let _ = fs::remove_dir_all(&output);
        run();
    })
}
