use std::{env, fs, path::PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use tilewright_project::disk::Disk;

use crate::{output, report};

const TILED_EXTENSION: &str = include_str!("../../assets/tiled-extension.js");

const EXAMPLES: &str = "\
Examples:
  tilewright install tiled                       Adds Map > Mend Terrain to Tiled
  tilewright install tiled --on-save             Also mends every map as it is saved
  tilewright install tiled --into my-game/extensions   For one Tiled project";

/// Add Tilewright to an editor
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Install {
    editor: Editor,

    /// Mend each map as it is saved, and not only on request
    #[arg(long)]
    on_save: bool,

    /// The editor's folder of extensions [default: your own]
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Editor {
    Tiled,
}

impl Install {
    pub(crate) fn run(&self) -> Result<()> {
        let Editor::Tiled = self.editor;
        let folder = self.into.clone().or_else(tiled_extensions);
        let folder = folder
            .context("your home folder is unknown; give Tiled's extensions folder after --into")?;
        // An editor that is started from the desktop may not have the shell's PATH.
        let program = serde_json::to_string(&env::current_exe()?)?;
        let script = TILED_EXTENSION
            .replacen("ON_SAVE = false", &format!("ON_SAVE = {}", self.on_save), 1)
            .replacen("PROGRAM = \"tilewright\"", &format!("PROGRAM = {program}"), 1);
        let path = folder.join("tilewright.js");
        fs::create_dir_all(&folder).map_err(|error| output::cannot_write(&folder, &error))?;
        output::write(&path, &Disk::new(), |out| out.write_all(script.as_bytes()))?;
        report::say(format_args!("wrote {}; Tiled now has Map > Mend Terrain", path.display()));
        Ok(())
    }
}

fn tiled_extensions() -> Option<PathBuf> {
    let name = if cfg!(any(windows, target_os = "macos")) { "Tiled" } else { "tiled" };
    let settings = if cfg!(windows) { dirs::config_local_dir() } else { dirs::preference_dir() };
    Some(settings?.join(name).join("extensions"))
}
