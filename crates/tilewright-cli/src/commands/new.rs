use std::{
    fs,
    path::{Component, MAIN_SEPARATOR, Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueEnum};
use tilewright::GridKind;
use tilewright_art::SheetOptions;
use tilewright_project::{Starter, demo, disk::Disk, terrains::is_tile_set};

use crate::{
    args::{GridFlag, SheetFlags},
    output, report,
};

const EXAMPLES: &str = "\
Examples:
  tilewright new my-game --from pack.png           A material for each terrain in your art
  tilewright new my-game --from desert.tsx         Or for each that an editor has marked
  tilewright new my-game && cd my-game && tilewright render --watch -o map.png
  tilewright new my-crypt --starter dungeon
  tilewright new my-realm --grid hex-pointy        The island, in hexes";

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

    /// Start from your own art: pictures to find terrains in, which are copied into the folder,
    /// or tile sets of Tiled, Godot or LDtk, which stay where they are
    #[arg(long, value_name = "PICTURE|TILESET", num_args = 1.., conflicts_with = "starter")]
    from: Vec<String>,

    #[command(flatten)]
    grid: GridFlag,

    #[command(flatten)]
    flags: SheetFlags,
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
    fn files(self, grid: GridKind) -> Result<&'static [(&'static str, &'static [u8])]> {
        Ok(match self {
            Self::Island => demo::on_grid(grid),
            _ if grid != GridKind::Square => {
                bail!("only the island is {grid}; leave out --starter")
            }
            Self::Dungeon => demo::DUNGEON,
            Self::Platformer => demo::PLATFORMER,
        })
    }
}

impl New {
    pub(crate) fn run(&self) -> Result<()> {
        let mut disk = Disk::new();
        let options = self.flags.options(&mut disk)?;
        ensure!(
            self.flags.terrain.is_none(),
            "every terrain gets a material, so leave out --terrain"
        );
        let mut contents = String::new();
        if self.from.is_empty() {
            ensure!(options == SheetOptions::default(), "sheet flags need a picture after --from");
            self.write(self.starter.files(self.grid.or_square())?, &disk)?;
        } else {
            if self.from.iter().all(|path| is_tile_set(path)) {
                report::unused_on_tile_set(&options);
            }
            let starter = self.gather(&mut disk, &self.grid.add_to(options))?;
            self.write(&starter.files()?, &disk)?;
            starter.warnings().iter().for_each(report::advise);
            contents = match (starter.material_count(), starter.doubtful_count()) {
                (1, 0) => " with 1 material".to_owned(),
                (1, _) => " with 1 material, which is in doubt".to_owned(),
                (all, 0) => format!(" with {all} materials"),
                (all, doubtful) => format!(" with {all} materials, {doubtful} marked as in doubt"),
            };
        }
        report::say(format_args!(
            "wrote a project in {}{contents}; draw it there with `tilewright render -o map.png`",
            self.folder.display()
        ));
        Ok(())
    }

    fn gather(&self, disk: &mut Disk, options: &SheetOptions) -> Result<Starter> {
        let mut starter = Starter::new();
        for path in &self.from {
            if is_tile_set(path) {
                let from_project = seen_from(&self.folder, Path::new(path))?;
                starter.add_tile_set(disk, path, &from_project, self.grid.grid)?;
            } else {
                starter.add_picture(disk, path, options)?;
            }
        }
        Ok(starter)
    }

    /// Writes nothing if any of the files would replace another.
    fn write(&self, files: &[(impl AsRef<Path>, impl AsRef<[u8]>)], disk: &Disk) -> Result<()> {
        let files = files.iter().map(|(name, bytes)| (self.folder.join(name), bytes.as_ref()));
        // A picture may lie in the folder already.
        let is_in_place = |path: &Path, bytes: &[u8]| {
            !self.from.is_empty()
                && !path.ends_with(demo::PROJECT)
                && fs::read(path).is_ok_and(|there| there == bytes)
        };
        let files: Vec<_> = files.filter(|(path, bytes)| !is_in_place(path, bytes)).collect();
        if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
            bail!(
                "{} is there already, so nothing was written; choose another folder",
                taken.display()
            );
        }
        fs::create_dir_all(&self.folder)
            .map_err(|error| output::cannot_write(&self.folder, &error))?;
        files
            .iter()
            .try_for_each(|(path, bytes)| output::write(path, disk, |out| out.write_all(bytes)))
    }
}

/// The way to `file` from `folder`, which need not exist yet.
fn seen_from(folder: &Path, file: &Path) -> Result<String> {
    // Links are followed as far as there is anything to follow, since `..` follows them too.
    let real = |path: &Path| {
        let path = std::path::absolute(path)?;
        let found = path.ancestors().find_map(|there| {
            Some(there.canonicalize().ok()?.join(path.strip_prefix(there).ok()?))
        });
        anyhow::Ok(found.unwrap_or(path))
    };
    let (folder, file) = (real(folder)?, real(file)?);
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    // From another drive, there is no way up.
    let up = folder.components().skip(shared).filter(|_| shared > 0).map(|_| Component::ParentDir);
    let path = PathBuf::from_iter(up.chain(file.components().skip(shared)));
    Ok(path.to_string_lossy().replace(MAIN_SEPARATOR, "/"))
}
