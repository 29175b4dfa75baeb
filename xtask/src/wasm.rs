//! Building for WebAssembly.
//!
//! `TILEWRIGHT_WASM_TOOLS` is a list of folders, written like `PATH`, in which `cargo`, `rustc`,
//! `wasm-opt` and `wasm-bindgen` are looked for first. Unset, the usual ones must serve.

use std::{
    env, fs,
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use flate2::{Compression, write::GzEncoder};

use crate::shell::{self, Run};

const TARGET: &str = "wasm32-unknown-unknown";
const TOOLS: &str = "TILEWRIGHT_WASM_TOOLS";

/// A program of the WebAssembly toolchain, or an error that names it.
pub(crate) fn tool(program: &str) -> Result<Command> {
    let command = || with_tools(Command::new(program));
    command()?.arg("--version").read().with_context(|| {
        format!("{program} is missing: install it, and put its folder on PATH or in {TOOLS}")
    })?;
    command()
}

fn with_tools(mut command: Command) -> Result<Command> {
    let lists = [TOOLS, "PATH"].map(env::var_os);
    command.env("PATH", env::join_paths(lists.iter().flatten().flat_map(env::split_paths))?);
    Ok(command)
}

/// Builds a package's library as a module, and gives its path.
pub(crate) fn build(package: &str) -> Result<PathBuf> {
    build_with(package, "wasm", &[])
}

/// The same with no optional feature, and in the npm package's own profile.
pub(crate) fn build_smallest(package: &str) -> Result<PathBuf> {
    build_with(package, "npm", &["--no-default-features"])
}

fn build_with(package: &str, profile: &str, flags: &[&str]) -> Result<PathBuf> {
    let library = tool("rustc")?.args(["--print", "target-libdir", "--target", TARGET]).read()?;
    ensure!(
        Path::new(library.trim()).exists(),
        "Rust has no {TARGET} target: run `rustup target add {TARGET}`, or put the folder of a \
         toolchain that has it in {TOOLS}"
    );
    // The compiler may be another, and the two would keep rebuilding each other's work.
    let folder = shell::target().join("wasm");
    with_tools(shell::cargo("rustc --quiet --lib --crate-type cdylib"))?
        .args(["--package", package, "--profile", profile, "--target", TARGET, "--target-dir"])
        .arg(&folder)
        .args(flags)
        .run()?;
    Ok(folder.join(TARGET).join(profile).join(package.replace('-', "_")).with_extension("wasm"))
}

/// Writes a smaller copy of a module. `to` may be `from`.
pub(crate) fn optimise(from: &Path, to: &Path) -> Result<()> {
    // Like functions compress better when they stay whole and lie side by side.
    let passes = "-Oz --one-caller-inline-max-function-size=0 --gufa -Oz --reorder-functions-by-name --strip-producers";
    tool("wasm-opt")?.args(passes.split(' ')).arg(from).arg("-o").arg(to).run()
}

/// As [`optimise`], in one round, for a module that is too large for more.
pub(crate) fn shrink(from: &Path, to: &Path) -> Result<()> {
    let passes =
        "-Oz --one-caller-inline-max-function-size=0 --reorder-functions-by-name --strip-producers";
    tool("wasm-opt")?.args(passes.split(' ')).arg(from).arg("-o").arg(to).run()
}

/// Writes a copy without the names of its functions, where optimising would take minutes.
pub(crate) fn strip(from: &Path, to: &Path) -> Result<()> {
    tool("wasm-opt")?.args(["--strip-debug", "--strip-producers"]).arg(from).arg("-o").arg(to).run()
}

/// How many bytes a browser would download.
pub(crate) fn gzipped_len(file: &Path) -> Result<usize> {
    let mut gzip = GzEncoder::new(Vec::new(), Compression::best());
    gzip.write_all(&fs::read(file)?)?;
    Ok(gzip.finish()?.len())
}
