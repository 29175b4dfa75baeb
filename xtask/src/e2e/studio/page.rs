//! The web build in headless Chromium. `xtask/browser/studio.mjs` plays the session.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, ensure};

use super::{Expected, SESSION, screenshots};
use crate::{npm, shell::Run, web};

pub(super) fn check(expected: &Expected) -> Result<()> {
    let (site, downloads, shots) =
        (web::usual_folder(), expected.scratch.join("downloads"), screenshots()?);
    web::build(&site)?;
    fs::create_dir(&downloads)?;
    let job = serde_json::json!({
        "site": site, "downloads": downloads, "shots": shots, "sheet": expected.sheet, "session": SESSION,
    });
    npm::node(&npm::prepare("xtask/browser")?).arg("studio.mjs").arg(job.to_string()).run()?;

    for moment in ["", "-reloaded", "-saved", "-reopened"] {
        let shot = shots.join(format!("studio-page{moment}.png"));
        ensure!(
            expected.is_on_screen(&expected.project, &shot)?,
            "{} is not the command line's picture",
            shot.display()
        );
    }
    let [export, saved] =
        ["tilewright-tiled", "tilewright-project"].map(|name| downloads.join(name));
    [&export, &saved].into_iter().try_for_each(|folder| unzip(folder))?;
    expected.check_export(&export, &saved)?;
    expected.run(&expected.project, "render -o whole.png")?;
    let is_same =
        fs::read(downloads.join("map.png"))? == fs::read(expected.project.join("whole.png"))?;
    ensure!(is_same, "the page's PNG is not the command line's");
    println!(
        "  page: painted, undid, took a drop, survived a reload, exported, and reopened its download"
    );
    Ok(())
}

/// Unpacks `folder.zip` into `folder`, with a reader that is not the studio's own.
fn unzip(folder: &Path) -> Result<()> {
    Command::new("unzip").arg(folder.with_extension("zip")).arg("-d").arg(folder).read().map(drop)
}
