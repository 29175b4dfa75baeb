use std::{fs, path::PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use tilewright_project::{demo, disk::Disk};

use crate::{output, report};

const EXAMPLES: &str = "\
Examples:
  tilewright new my-game && cd my-game && tilewright render --watch -o map.png";

/// Start a project: a commented tilewright.toml, with sheets and maps to change
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct New {
    /// The folder, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

impl New {
    pub(crate) fn run(&self) -> Result<()> {
        let files = demo::FILES.iter().map(|(name, bytes)| (self.folder.join(name), bytes));
        if let Some((taken, _)) = files.clone().find(|(path, _)| path.symlink_metadata().is_ok()) {
            bail!(
                "{} is there already, so nothing was written; choose another folder",
                taken.display()
            );
        }
        fs::create_dir_all(&self.folder)
            .map_err(|error| output::cannot_write(&self.folder, &error))?;
        for (path, bytes) in files {
            output::write(&path, &Disk::new(), |out| out.write_all(bytes))?;
        }
        report::say(format_args!(
            "wrote a project in {}; draw it there with `tilewright render -o map.png`",
            self.folder.display()
        ));
        Ok(())
    }
}
