use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::Args;
use tilewright::Rect;
use tilewright_art::RenderError;
use tilewright_project::{MapKind, OwnArt, disk::Disk, draw_own_art};

use crate::{
    args::{ArtFlags, MapFlags, parse},
    output,
    report::{self, Progress},
    watch,
};

const EXAMPLES: &str = "\
Examples:
  tilewright render -o demo.png                      The built-in scene, or this folder's project
  tilewright render level.txt -o level.png           Built-in art: # wall, ~ water, g grass, : sand
  tilewright render level.csv --sheet 1=wall.png --sheet 2=water.png -o level.png
  tilewright render world.ldtk --own-art -o world.png
  tilewright render --sheet wall.png --scale 3 --watch -o preview.png
  tilewright render --animate --region 0,0,20,12 -o corner.png";

/// Draw a map as a PNG
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Render {
    /// A text, CSV, JSON, PNG, Moving AI, Tiled or LDtk map [default: the project's layers, else
    /// a built-in map]
    map: Option<String>,

    /// Where to write [default: tilewright.png, or standard output if that is redirected]
    #[arg(short, long, value_name = "OUT.png")]
    output: Option<PathBuf>,

    /// Draw an editor's file with its own tile sets, as that editor would after `update`
    #[arg(long, requires = "map")]
    #[arg(conflicts_with_all = ["animate", "sheets", "project", "seed", "empty", "merge", "edge"])]
    own_art: bool,

    /// Only these cells, exactly as they look in the whole picture
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse::region)]
    region: Option<Rect>,

    /// Make each pixel a square of N
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    scale: u32,

    /// Show this frame of each animation, counting from 0 and looping
    #[arg(long, value_name = "N", default_value_t = 0)]
    frame: usize,

    /// Write one loop of the animations as an animated PNG
    #[arg(long, conflicts_with = "frame")]
    animate: bool,

    /// Use at most N threads; the file is the same [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,

    /// Draw again whenever a sheet, a map or the project file is saved
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    art: ArtFlags,

    #[command(flatten)]
    map_flags: MapFlags,
}

impl Render {
    pub(crate) fn run(&self) -> Result<()> {
        let default = if self.watch || io::stdout().is_terminal() { "tilewright.png" } else { "-" };
        let path = self.output.as_deref().unwrap_or(Path::new(default));
        let is_piped = output::is_stdout(path) || self.map.as_deref() == Some("-");
        ensure!(!(self.watch && is_piped), "--watch needs files; give names in place of `-`");
        watch::run(self.watch, |disk| match self.map.as_deref().filter(|_| self.own_art) {
            Some(map) => self.draw_own_art(map, path, disk),
            None => self.draw(path, disk),
        })
    }

    fn draw_own_art(&self, map: &str, path: &Path, disk: &mut Disk) -> Result<()> {
        let how = self.region.into_iter().fold(self.map_flags.own_art(), OwnArt::region);
        let drawn = draw_own_art(disk, map, &how.frame(self.frame))?;
        let scaled = (self.scale > 1).then(|| drawn.image().scaled(self.scale)).transpose()?;
        let image = scaled.as_ref().unwrap_or(drawn.image());
        output::write_image(path, disk, image)?;
        let (name, (width, height)) = (output::name(path), image.size());
        report::remarks(
            format_args!("wrote {name}: {width}x{height} px"),
            drawn.warnings(),
            drawn.notes(),
        );
        Ok(())
    }

    fn draw(&self, path: &Path, disk: &mut Disk) -> Result<()> {
        let loader = self.map_flags.loader(self.map.as_deref()).sample_map(true);
        let project = self.art.add_to(loader, disk)?.load(disk)?;
        let region = self.region.unwrap_or(project.level().bounds());
        let picture = project.picture_of(region)?;
        let picture =
            picture.scale(self.scale).frame(self.frame).threads(self.threads.unwrap_or(0));
        let (width, height) = picture.size()?;

        output::write_png(path, disk, |out| {
            let mut progress = Progress::new();
            let progress = |done, total| progress.update(done, total);
            let written = if self.animate {
                picture.write_animated_png(out, progress)
            } else {
                picture.write_png(out, progress)
            };
            written.map_err(|error| match error {
                RenderError::Io(error) => error,
                other => io::Error::other(other),
            })
        })?;
        let (name, Rect { width: columns, height: rows, .. }) = (output::name(path), region);
        report::summary(
            format_args!("wrote {name}: {columns}x{rows} cells, {width}x{height} px"),
            project.level(),
        );
        if self.passes_over_own_art() {
            report::say("this is the built-in art; --own-art draws the file with its own");
        }
        Ok(())
    }

    fn passes_over_own_art(&self) -> bool {
        let kind = self.map.as_deref().and_then(MapKind::from_name);
        matches!(kind, Some(MapKind::Tiled | MapKind::Ldtk | MapKind::Godot))
            && !self.art.has_sheets()
            && self.map_flags.project().is_none()
    }
}
