//! Running npm and Node, and making the npm package.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::Result;

use crate::{
    shell::{Run, root, target},
    wasm,
};

/// npm in `folder`. `arguments` are split at spaces.
pub(crate) fn npm(folder: &Path, arguments: &str) -> Command {
    let mut npm = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    npm.current_dir(folder).args(arguments.split_whitespace());
    npm
}

/// Node in `folder`.
pub(crate) fn node(folder: &Path) -> Command {
    let mut node = Command::new("node");
    node.current_dir(folder);
    node
}

/// Installs the locked dependencies of a folder of the checkout, such as `xtask/browser`, unless
/// they are there already, and gives its path.
pub(crate) fn prepare(folder: &str) -> Result<PathBuf> {
    let folder = root().join(folder);
    if npm(&folder, "ls").read().is_err() {
        npm(&folder, "ci --prefer-offline").read()?;
    }
    Ok(folder)
}

/// Builds the package, and gives the path of its tarball.
pub(crate) fn pack() -> Result<PathBuf> {
    let source = prepare("bindings/js")?;
    let (dist, out) = (source.join("dist"), target().join("npm"));
    if dist.exists() {
        fs::remove_dir_all(&dist)?;
    }
    npm(&source, "run build").read()?;
    wasm::optimise(&wasm::build_smallest("tilewright-c")?, &dist.join("tilewright.wasm"))?;
    wasm::strip(&wasm::build("tilewright-c")?, &dist.join("rules.wasm"))?;
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(root().join(licence), source.join(licence))?;
    }
    fs::copy(root().join("crates/tilewright/LICENSE-HEAPS"), source.join("LICENSE-HEAPS"))?;
    fs::create_dir_all(&out)?;
    let name = npm(&source, "pack --pack-destination").arg(&out).read()?;
    Ok(out.join(name.trim()))
}

/// Installs the tarball as a stranger would, in an empty folder and with no registry, and copies in
/// some files of `bindings/js`, where they see only the installed package.
pub(crate) fn install(files: &[&str]) -> Result<tempfile::TempDir> {
    let (tarball, folder) = (pack()?, tempfile::tempdir()?);
    fs::write(folder.path().join("package.json"), r#"{ "private": true, "type": "module" }"#)?;
    npm(folder.path(), "install --offline").arg(tarball).read()?;
    for file in files {
        let from = root().join("bindings/js").join(file);
        copy(&from, &folder.path().join(from.file_name().unwrap_or_default()))?;
    }
    Ok(folder)
}

/// The gzipped size of a WebAssembly module that is installed in `folder`, in kB.
pub(crate) fn wasm_kb(folder: &Path, name: &str) -> Result<f64> {
    let module = folder.join(format!("node_modules/tilewright/dist/{name}.wasm"));
    Ok(wasm::gzipped_len(&module)? as f64 / 1000.0)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_file() {
        fs::copy(from, to)?;
        return Ok(());
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        copy(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}
