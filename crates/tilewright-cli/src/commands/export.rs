use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{
    Args,
    builder::{PossibleValuesParser, TypedValueParser},
};
use tilewright_project::{
    disk::{Disk, Draft, Folder},
    export::{Collision, Exporter, Target},
};

use crate::{
    addon,
    args::{ArtFlags, MapFlags},
    output,
    report::{self, Progress},
    watch,
};

const EXAMPLES: &str = "\
Examples:
  tilewright export --sheet wall.png --to tiled -o tiles          A tile set to paint with
  tilewright export level.txt --sheet wall.png --solid --to godot4 -o game/terrain
  tilewright export --to godot4 --addon -o game/terrain           With the add-on, to paint on in Godot
  tilewright export levels/*.txt --to tiled -o tiles              Several levels round one tile set
  tilewright export --to ldtk --watch -o world                    This folder's project, on every save

Export into the same folder again whenever the art changes. Tiles keep their places, a map
that you have edited there is left alone, and a Tiled or Godot 4 tile set keeps your edits.";

/// Write a tile set that autotiles in your editor, and the map already tiled
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Export {
    /// Text, CSV, JSON, PNG, Moving AI, Tiled or LDtk maps. Several share the tile set, each named
    /// after its file [default: the project's layers and levels, else only the tile set is written]
    #[arg(value_name = "MAP")]
    maps: Vec<String>,

    /// The editor or engine
    #[arg(long, value_name = "TARGET", value_parser = PossibleValuesParser::new(Target::ALL.iter().map(|target| target.name())).try_map(|name| name.parse::<Target>()))]
    to: Target,

    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    /// Repeat each tile's border N pixels outwards, so that nothing bleeds when the camera zooms
    /// [default: 1; for LDtk 0, or what the folder has]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1024))]
    extrude: Option<u32>,

    /// Make every material solid
    #[arg(long)]
    solid: bool,

    /// Where solid materials get their shapes: on the tiles, so that they follow later painting,
    /// or merged into outlines, for a finished level
    #[arg(long, value_name = "KIND", default_value_t, value_parser = PossibleValuesParser::new(Collision::ALL.iter().map(|kind| kind.name())).try_map(|name| name.parse::<Collision>()))]
    collision: Collision,

    /// For godot4: put Tilewright's add-on into the Godot project, and on the scene's layers, so
    /// that painting there gives the tiles that `render` draws
    #[arg(long)]
    addon: bool,

    /// Export again whenever a sheet, a map or the project file is saved
    #[arg(long)]
    watch: bool,

    /// Write over files that were edited, or that no export wrote, keeping copies in .tilewright/.
    /// With --watch, only at first
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    art: ArtFlags,

    #[command(flatten)]
    map_flags: MapFlags,
}

impl Export {
    pub(crate) fn run(&self) -> Result<()> {
        ensure!(
            !output::is_stdout(&self.output),
            "an export is several files; give a folder after -o"
        );
        ensure!(
            !(self.watch && self.maps.iter().any(|map| map == "-")),
            "--watch needs files; give a name in place of `-`"
        );
        ensure!(
            !self.output.is_file(),
            "{} is a file; give a folder after -o",
            self.output.display()
        );
        ensure!(
            !self.addon || self.to == Target::Godot4,
            "the add-on is for Godot 4, not {}; leave out --addon, or use --to godot4",
            self.to
        );
        // Work done in the editor while we watch must outlive the next save of the art.
        let mut is_first = true;
        watch::run(self.watch, |disk| self.export(is_first, disk).inspect(|()| is_first = false))
    }

    fn export(&self, is_first: bool, disk: &mut Disk) -> Result<()> {
        let loader = self.map_flags.loader(None).solid(self.solid);
        let project = self.art.add_to(loader, disk)?.load_levels(&self.maps, disk)?;
        let exporter = Exporter::new(self.to)
            .collision(self.collision)
            .addon(self.addon)
            .force(self.force && is_first);
        let exporter = self.extrude.map_or(exporter, |extrude| exporter.extrude(extrude));
        let mut folder = Folder::locked(&self.output)?;
        let game = (self.addon && is_first).then(|| addon::project_of(&self.output)).transpose()?;
        let mut progress = Progress::new();
        let show = move |share: f32| progress.update((share * 1000.0) as u64, 1000);
        let plan = exporter
            .plan(&project, &mut folder, show)
            .with_context(|| format!("exporting into {}", self.output.display()))?;
        // A scene must never name a script that is not there.
        game.as_deref().map(addon::install).transpose()?;
        let writing = output::hold_interrupts();
        let copies = folder.apply(&plan, disk, Draft::new)?;
        drop((writing, folder));

        plan.warning_messages().iter().for_each(report::advise);
        copies.iter().for_each(report::say);
        let (folder, names) =
            (self.output.display(), Vec::from_iter(plan.files().map(|(name, _)| name)));
        let done = match names.len() {
            0 => format!("nothing to write in {folder}"),
            1..=5 => format!("wrote {} in {folder}", names.join(", ")),
            count => format!("wrote {count} files in {folder}"),
        };
        report::summary(done, project.level());
        Ok(())
    }
}
