//! Finding and running other programs. Whatever is missing is named, never skipped.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

/// The top of the checkout.
pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the checkout")
}

/// Where Cargo builds.
pub(crate) fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// A file or folder of the corpus: real sheets, real engine files and the engines' own checks.
pub(crate) fn corpus(path: &str) -> Result<PathBuf> {
    let folder = env::var_os("TILEWRIGHT_CORPUS")
        .context("set TILEWRIGHT_CORPUS to the folder that holds sheets/, formats/ and oracles/")?;
    let path = std::path::absolute(folder)?.join(path);
    ensure!(path.exists(), "{} is missing; check TILEWRIGHT_CORPUS", path.display());
    Ok(path)
}

/// Cargo, at the top of the checkout. `arguments` are split at spaces.
pub(crate) fn cargo(arguments: &str) -> Command {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(root()).args(arguments.split_whitespace());
    // Build scripts watch these, so passing on the ones that Cargo set for us would rebuild them.
    for (name, _) in env::vars_os() {
        if name.to_str().is_some_and(|name| {
            name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_")
        }) {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// Cargo in a folder of the checkout that is a workspace of its own, and builds in its own `target`.
pub(crate) fn cargo_in(folder: &str, arguments: &str) -> Command {
    let mut cargo = cargo(arguments);
    cargo.current_dir(root().join(folder)).env_remove("CARGO_TARGET_DIR");
    cargo
}

/// Builds a package's `part`, such as `--lib`, optimised if this task is, and gives its folder.
pub(crate) fn build(package: &str, part: &str) -> Result<PathBuf> {
    let (selection, folder) = match cfg!(debug_assertions) {
        // With the features that the tests have, so that what they built serves here too.
        true => ("--workspace --test cli".to_owned(), "debug"),
        false => (format!("--release --package {package}"), "release"),
    };
    cargo(&format!("build --quiet {selection} {part}")).run()?;
    Ok(target().join(folder))
}

/// Builds the command line, and gives its path.
pub(crate) fn tilewright() -> Result<PathBuf> {
    let folder = build("tilewright-cli", "--bin tilewright")?;
    Ok(folder.join("tilewright").with_extension(env::consts::EXE_EXTENSION))
}

/// One of Tiled's programs, with no need of a display.
pub(crate) fn tiled(program: &str) -> Command {
    let mut command = Command::new(program);
    command.env("QT_QPA_PLATFORM", "offscreen");
    command
}

/// Tiled 1.12 or later, which `.ci/newest-editors` installs.
pub(crate) fn newest_tiled() -> Command {
    tiled("tiled-new")
}

/// Godot 4.6 or later, which `.ci/newest-editors` installs.
pub(crate) fn godot4() -> OsString {
    env::var_os("GODOT4").unwrap_or("godot4".into())
}

pub(crate) trait Run {
    /// Runs to success, with its messages on our standard error.
    fn run(&mut self) -> Result<()>;

    /// Runs to success and gives its standard output. Its messages are shown only if it fails.
    fn read_bytes(&mut self) -> Result<Vec<u8>>;

    /// The same, as text.
    fn read(&mut self) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.read_bytes()?).into_owned())
    }
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.stdout(std::io::stderr()).status().with_context(|| missing(self))?;
        ensure!(status.success(), "{self:?} failed with {status}");
        Ok(())
    }

    fn read_bytes(&mut self) -> Result<Vec<u8>> {
        let output = self.stdin(Stdio::null()).output().with_context(|| missing(self))?;
        let [out, messages] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        ensure!(
            output.status.success(),
            "{self:?} failed with {}:\n{out}{messages}",
            output.status
        );
        Ok(output.stdout)
    }
}

fn missing(command: &Command) -> String {
    format!(
        "{} could not be started; is it installed? .ci/run lists what is needed",
        command.get_program().display()
    )
}
