//! The recipes for C#, LÖVE and Python, copied out of the checkout as the manual says.

use std::{env::consts, fs, path::Path, process::Command};

use anyhow::Result;
use tempfile::TempDir;

use super::{expect_quoted, grids::Painted, keep};
use crate::{
    c,
    desktop::Window,
    e2e::all,
    shell::{Run, root},
};

const PAGE: &str = "docs/recipes.md";

pub(super) fn check(cases: &[Painted]) -> Result<()> {
    all([csharp(cases), love(cases), python(cases)])?;
    println!("  recipes: C# under Mono, LÖVE and pygame draw and paint every grid");
    Ok(())
}

fn csharp(cases: &[Painted]) -> Result<()> {
    expect_quoted(PAGE, &["csharp"], &["examples/csharp/Paint.cs"])?;
    let folder = copy("csharp")?;
    let mut compiler = Command::new("mcs");
    compiler.current_dir(&folder).args(["-warnaserror", "Paint.cs", "Tilewright.cs"]).read()?;
    cases.iter().try_for_each(|case| case.check(run("mono", &folder.path().join("Paint.exe"))))
}

fn love(cases: &[Painted]) -> Result<()> {
    expect_quoted(PAGE, &["lua"], &["examples/love/main.lua"])?;
    let folder = copy("love")?;
    cases.iter().try_for_each(|case| play("love", run("love", folder.path()), case))
}

fn python(cases: &[Painted]) -> Result<()> {
    expect_quoted(PAGE, &["python"], &["examples/python/paint.py"])?;
    let folder = copy("python")?;
    // Debian's own Python is the one that has Debian's pygame.
    let game = || run("/usr/bin/python3", &folder.path().join("paint.py"));
    cases.iter().try_for_each(|case| play("pygame", game(), case))
}

/// A folder of `examples`, with the shared library in it.
fn copy(example: &str) -> Result<TempDir> {
    let folder = tempfile::tempdir()?;
    for file in fs::read_dir(root().join("examples").join(example))? {
        let file = file?;
        if file.file_type()?.is_file() {
            fs::copy(file.path(), folder.path().join(file.file_name()))?;
        }
    }
    let library = [consts::DLL_PREFIX, "tilewright_c", consts::DLL_SUFFIX].concat();
    fs::copy(c::libraries()?.join(&library), folder.path().join(&library))?;
    Ok(folder)
}

fn run(runtime: &str, program: &Path) -> Command {
    let mut command = Command::new(runtime);
    // In another locale, SDL names its window in an encoding that xdotool cannot read.
    command.arg(program).env("LC_ALL", "C");
    command.env("ALSOFT_DRIVERS", "null").env("PYGAME_HIDE_SUPPORT_PROMPT", "1");
    command
}

fn play(name: &str, mut game: Command, case: &Painted) -> Result<()> {
    let mut window = Window::open(game.arg(case.project()), "Click to paint")?;
    window.shows("the map", |shot| shot.pixels().iter().any(|it| it[1] > 0))?;
    window.act(case.click, "click 1")?;
    let shot = window.shows(&format!("the painted {} map in {name}", case.grid), |shot| {
        case.is_shown_by(&Vec::from_iter(shot.pixels().iter().flat_map(|it| [it[0], it[1], it[2]])))
    })?;
    keep(&format!("{name}-{}.png", case.grid), &shot).map(drop)
}
