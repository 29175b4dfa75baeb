//! The Godot add-on: its zip for the asset library, and a project to run it in.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{
    screen::Screen,
    shell::{godot4, root, target},
};

/// The asset library leaves out the one folder at the top of a zip.
const TOP: &str = "tilewright-godot-addon";

pub(crate) fn source() -> PathBuf {
    root().join("bindings/godot")
}

/// Writes the zip, and gives its path.
pub(crate) fn pack() -> Result<PathBuf> {
    let folder = target().join("addon");
    fs::create_dir_all(&folder)?;
    let path = folder.join(TOP).with_extension("zip");
    let mut zip = ZipWriter::new(File::create(&path)?);
    for file in files("addons")? {
        zip.start_file(format!("{TOP}/{file}"), SimpleFileOptions::default())?;
        zip.write_all(&fs::read(source().join(file))?)?;
    }
    zip.finish()?;
    Ok(path)
}

/// Those in a folder of the source, in order, less any that Godot left there.
pub(crate) fn files(folder: &str) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(source().join(folder))? {
        let path = format!("{folder}/{}", entry?.file_name().display());
        if source().join(&path).is_dir() {
            found.extend(files(&path)?);
        } else if !path.ends_with(".uid") && !path.ends_with(".import") {
            found.push(path);
        }
    }
    found.sort();
    Ok(found)
}

/// A copy of the demo and the tests, with the add-on from the zip.
pub(crate) struct Project(TempDir);

impl Project {
    pub(crate) fn new() -> Result<Self> {
        let project = Self(TempDir::new()?);
        ZipArchive::new(File::open(pack()?)?)?.extract(project.0.path())?;
        for file in [files("demo")?, files("tests")?, vec!["project.godot".into()]].concat() {
            project.write(&file, fs::read(source().join(&file))?)?;
        }
        Ok(project)
    }

    pub(crate) fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(TOP).join(file)
    }

    pub(crate) fn write(&self, file: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        let path = self.path(file);
        fs::create_dir_all(path.parent().unwrap_or(Path::new(".")))?;
        Ok(fs::write(path, bytes)?)
    }

    /// Runs the engine with no window, and gives what it prints. `arguments` are split at spaces.
    pub(crate) fn run(&self, arguments: &str) -> Result<String> {
        self.start(Command::new("timeout"), &format!("--headless {arguments}"))
    }

    /// The same in a window, on a screen of its own.
    pub(crate) fn show(&self, arguments: &str) -> Result<String> {
        let screen = Screen::start()?;
        let arguments = format!("--audio-driver Dummy --single-window {arguments}");
        self.start(screen.command("timeout"), &arguments)
    }

    /// A script that fails to load leaves the engine running for ever, so it runs under `timeout`.
    fn start(&self, mut timeout: Command, arguments: &str) -> Result<String> {
        let godot = timeout.arg("300").arg(godot4());
        godot.args(arguments.split(' ')).current_dir(self.path(""));
        godot.envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, self.0.path())));
        let output = godot.output().context("timeout could not be started")?;
        let [out, messages] = [output.stdout, output.stderr]
            .map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        // The tests listen for other messages themselves.
        let is_fault = |line: &str| line.contains("SCRIPT ERROR") || line.contains(" leaked ");
        ensure!(
            output.status.success() && !messages.lines().any(is_fault),
            "{godot:?} ended with {}:\n{out}{messages}",
            output.status
        );
        Ok(out)
    }
}
