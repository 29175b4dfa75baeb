use std::{fs, path::PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use tilewright_project::{demo, disk::Disk};

use crate::{output, report};

const EXAMPLES: &str = "\
Examples:
  tilewright new my-game && cd my-game && tilewright render --watch -o map.png
  tilewright new my-crypt --starter dungeon";

/// Start a project: a commented tilewright.toml, with sheets and maps to change
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct New {
    /// The folder, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Which project to start from
    #[arg(long, value_name = "NAME", default_value = "island")]
    starter: Example,
}

#[derive(Clone, Copy, ValueEnum)]
enum Example {
    /// Stacked ground, variants and moving water
    Island,
    /// Seen from above, with rules for wall faces, shadows and torches
    Dungeon,
    /// Seen from the side, with rules for slopes, grass and vines
    Platformer,
}

impl Example {
    fn files(self) -> &'static [(&'static str, &'static [u8])] {
        match self {
            Self::Island => demo::FILES,
            Self::Dungeon => demo::DUNGEON,
            Self::Platformer => demo::PLATFORMER,
        }
    }
}

impl New {
    pub(crate) fn run(&self) -> Result<()> {
        let files =
            self.starter.files().iter().map(|(name, bytes)| (self.folder.join(name), bytes));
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
