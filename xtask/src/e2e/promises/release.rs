//! The source of the release, unpacked from git history.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, cargo, root, target};

pub(super) const VERSION: &str = "0.1.0";
const COMMIT: &str = "d891b90f1f249b44d13c3843278fdd863beb5d95";

/// What the release's command line is called, so that it does not replace today's.
const PROGRAM: &str = "tilewright-released";

pub(super) struct Release {
    folder: PathBuf,
}

impl Release {
    pub(super) fn unpack() -> Result<Self> {
        let folder = target().join("promises").join(COMMIT);
        if !folder.exists() {
            fs::create_dir_all(target().join("promises"))?;
            let draft = tempfile::tempdir_in(target().join("promises"))?;
            let archive = draft.path().join("source.tar");
            let mut git = Command::new("git");
            git.current_dir(root()).args(["archive", COMMIT, "--output"]).arg(&archive);
            git.read().with_context(|| {
                format!("release {VERSION} is commit {COMMIT}: try `git fetch --unshallow`")
            })?;
            Command::new("tar").current_dir(&draft).arg("-xf").arg(archive).run()?;
            set_apart(draft.path())?;
            fs::rename(draft.keep(), &folder)?;
        }
        Ok(Self { folder })
    }

    pub(super) fn root(&self) -> &Path {
        &self.folder
    }

    /// Builds the release's command line, and gives its path.
    pub(super) fn tilewright(&self) -> Result<PathBuf> {
        // With the tests' features it shares their dependencies, and it need not be quick.
        let mut build = cargo("build --quiet --workspace --test loading --bin");
        build.arg(PROGRAM);
        for package in ["tilewright", "tilewright-art"] {
            build.arg(format!("--config=profile.dev.package.{package}.opt-level=0"));
        }
        build.arg("--target-dir").arg(target()).current_dir(&self.folder).run()?;
        Ok(target().join("debug").join(PROGRAM).with_extension(env::consts::EXE_EXTENSION))
    }
}

/// The release builds in today's `target` folders, to share their dependencies. Cargo would take
/// its crates for today's there, unless their versions differ.
fn set_apart(folder: &Path) -> Result<()> {
    let version = format!("\nversion = \"{VERSION}");
    let marked = format!("{version}+released");
    for (manifest, from, to) in [
        ("Cargo.toml", version.as_str(), marked.as_str()),
        ("bindings/bevy/Cargo.toml", &version, &marked),
        (
            "crates/tilewright-cli/Cargo.toml",
            "name = \"tilewright\"",
            &format!("name = {PROGRAM:?}"),
        ),
    ] {
        let text = fs::read_to_string(folder.join(manifest))?;
        ensure!(text.contains(from), "the release's {manifest} has no {from:?}");
        fs::write(folder.join(manifest), text.replacen(from, to, 1))?;
    }
    Ok(())
}
