//! Building the C library, and programs that use it.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use crate::shell::{Run, build, root, target};

/// Builds the static and the shared library, optimised if this task is, and gives their folder.
pub(crate) fn libraries() -> Result<PathBuf> {
    build("tilewright-c", "--lib")
}

/// A compiler, such as `cc -std=c11`, in `bindings/c`, that takes every warning as an error.
pub(crate) fn compiler(program: &str, standard: &str) -> Command {
    let mut compiler = Command::new(program);
    compiler.current_dir(root().join("bindings/c")).arg(format!("-std={standard}"));
    compiler.args(["-O2", "-g", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Iinclude"]);
    compiler
}

/// Where the program made from a source file goes.
pub(crate) fn program_path(source: &str) -> Result<PathBuf> {
    let folder = target().join("c");
    fs::create_dir_all(&folder)?;
    Ok(folder.join(Path::new(source).file_stem().unwrap_or_default()))
}

/// Builds a source file of `bindings/c` against the static library, and gives the program's path.
pub(crate) fn program(source: &str) -> Result<PathBuf> {
    let (library, program) = (libraries()?.join("libtilewright_c.a"), program_path(source)?);
    let mut compiler = compiler("cc", "c11");
    compiler
        .arg(source)
        .arg(library)
        .args(["-lpthread", "-ldl", "-lm", "-o"])
        .arg(&program)
        .run()?;
    Ok(program)
}
