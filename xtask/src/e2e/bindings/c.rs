//! The C library: static and shared, from C and C++, under valgrind.

use std::{path::Path, process::Command};

use anyhow::{Result, ensure};

use super::{expect_quoted, rules, scene::Scene};
use crate::{c, shell::Run};

const EXAMPLE: &str = "examples/dig.c";

/// The first three are the places of masks 28, 124 and 112 in Godot's template.
const EXAMPLE_PRINTS: &str =
    "top row: 8 10 11 -1\n9 tiles changed\nan outline of 8 points\na hole of 4 points\n";

/// Masks 4 and 64 are the third and the fourteenth tile of an atlas.
const DRAW_PRINTS: &str =
    "a texture of 144x108, with a red of 200\n37,1 goes to 0,0\n91,19 goes to 16,0\n";

pub(super) fn check(scene: &Scene) -> Result<()> {
    expect_quoted(
        "docs/c.md",
        &["c"],
        &[
            "bindings/c/examples/dig.c",
            "bindings/c/examples/draw.c",
            "bindings/c/examples/hexes.c",
            "bindings/c/examples/project.c",
        ],
    )?;
    let examples = [
        (valgrind(&c::program(EXAMPLE)?), EXAMPLE_PRINTS),
        (shared_from_cpp()?, EXAMPLE_PRINTS),
        (valgrind(&c::program("examples/draw.c")?), DRAW_PRINTS),
        (Command::new(c::program("examples/hexes.c")?), "cell 3,3 is drawn at 98,72\n"),
    ];
    for (mut example, expected) in examples {
        let printed = example.read()?;
        ensure!(printed == expected, "{example:?} printed:\n{printed}");
    }
    c::compiler("cc", "c99").args(["-fsyntax-only", EXAMPLE]).run()?;
    valgrind(&c::program("tests/api.c")?).run()?;

    let mirror = c::program("tests/mirror.c")?;
    // The real maps would take valgrind minutes, and call nothing that the small scene does not.
    let cases = scene.compare(|arguments| match arguments.starts_with("solve") {
        true if !arguments.contains("scene") => Command::new(&mirror),
        _ => valgrind(&mirror),
    })?;
    let (program, mut example) =
        (c::program("tests/rules.c")?, valgrind(&c::program("examples/project.c")?));
    example.arg("tilewright.toml");
    rules::check(scene, || Command::new(&program), example)?;
    println!("  C: clean under valgrind, and equal to the command line in {cases} cases");
    Ok(())
}

fn valgrind(program: &Path) -> Command {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--leak-check=full", "--error-exitcode=9"]).arg(program);
    valgrind
}

fn shared_from_cpp() -> Result<Command> {
    let (folder, program) = (c::libraries()?, c::program_path("dig-cpp")?);
    let mut compiler = c::compiler("c++", "c++11");
    compiler.args(["-xc++", EXAMPLE, "-L"]).arg(&folder).args(["-ltilewright_c", "-o"]);
    compiler.arg(&program).run()?;
    let mut example = Command::new(program);
    example.env("LD_LIBRARY_PATH", folder);
    Ok(example)
}
