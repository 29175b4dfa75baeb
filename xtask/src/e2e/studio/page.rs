//! The web build in headless Chromium. `xtask/browser/studio.mjs` plays the session.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};
use tilewright_art::Image;

use super::{Expected, SESSION, screenshots};
use crate::{npm, shell::Run, web};

pub(super) fn check(expected: &Expected) -> Result<()> {
    let (site, downloads, shots) =
        (web::usual_folder(), expected.scratch.join("downloads"), screenshots()?);
    web::build(&site)?;
    fs::create_dir(&downloads)?;
    let (level, prop) = (tiled_level(expected, "level", '.')?, expected.scratch.join("bush.png"));
    fs::copy(expected.project.join("tree.png"), &prop)?;
    let job = serde_json::json!({
        "site": site, "downloads": downloads, "shots": shots, "sheet": expected.sheet,
        "prop": prop, "level": level, "session": SESSION,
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
    // The command line's file has one chunk more, by which it knows the picture for its own.
    let ours = Image::from_png(&fs::read(downloads.join("map.png"))?)?;
    let is_same = ours == picture(expected, &expected.project, "")?;
    ensure!(is_same, "the page's PNG is not the command line's");
    for ratio in [1, 2] {
        check_rule(expected, &downloads.join(format!("rules-{ratio}")))?;
        check_level(expected, &level, &downloads.join(format!("painted-{ratio}.tmx")))?;
    }
    println!(
        "  page: painted, undid, took a drop, survived a reload, exported, reopened its download, made a rule, and painted a Tiled map"
    );
    Ok(())
}

/// A folder with a Tiled map, whose very middle has this symbol, and its tile set.
fn tiled_level(expected: &Expected, name: &str, middle: char) -> Result<PathBuf> {
    fs::write(
        expected.project.join("room.txt"),
        format!(".....\n.##..\n.#{middle}..\n.....\n....."),
    )?;
    let alone = expected.scratch.as_path();
    let export = "export expected/room.txt --sheet expected/wall.png --to tiled -o";
    expected.run(alone, &format!("{export} {name}")).map(|()| alone.join(name))
}

/// Holds a project that was given a rule by eye to one in which that rule was typed.
fn check_rule(expected: &Expected, saved: &Path) -> Result<()> {
    unzip(saved)?;
    let typed = saved.with_extension("typed");
    Command::new(&expected.tilewright).arg("new").arg(&typed).read()?;
    let (file, wall) = (typed.join("tilewright.toml"), "name = \"wall\"");
    let scatter = format!("{wall}\nscatter = {{ sheet = 'tree.png', density = 0.15 }}");
    fs::write(&file, fs::read_to_string(&file)?.replace(wall, &scatter))?;
    ensure!(
        picture(expected, saved, "")? == picture(expected, &typed, "")?,
        "the rule is not the one typed"
    );
    Ok(())
}

/// Holds a Tiled map that was painted to one that was exported with that cell filled.
fn check_level(expected: &Expected, level: &Path, painted: &Path) -> Result<()> {
    fs::copy(painted, level.join("painted.tmx"))?;
    let wanted = picture(expected, &tiled_level(expected, "wanted", '#')?, "map.tmx --own-art ")?;
    ensure!(
        picture(expected, level, "painted.tmx --own-art ")? == wanted,
        "the Tiled map is painted wrongly"
    );
    Ok(())
}

fn picture(expected: &Expected, folder: &Path, arguments: &str) -> Result<Image> {
    expected.run(folder, &format!("render {arguments}-o seen.png"))?;
    Ok(Image::from_png(&fs::read(folder.join("seen.png"))?)?)
}

/// Unpacks `folder.zip` into `folder`, with a reader that is not the studio's own.
fn unzip(folder: &Path) -> Result<()> {
    Command::new("unzip").arg(folder.with_extension("zip")).arg("-d").arg(folder).read().map(drop)
}
