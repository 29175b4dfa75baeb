use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::Args;
use tilewright_art::Image;
use tilewright_project::disk::Disk;

use crate::{
    args::{parse, sheet::LayoutChoice},
    output, report,
};

const EXAMPLES: &str = "\
Examples:
  tilewright template --layout island-plus -o wall.png   The easiest to draw: its tiles lie joined up
  tilewright template --layout minitiles --tile 32 -o wall.png   Only five tiles
  tilewright template --tile 16x24 -o wall.png";

/// Write a guide sheet to paint over
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Template {
    /// A name from `tilewright layouts`, or a .toml file of your own
    #[arg(long, value_name = "NAME", default_value = "binary16", value_parser = LayoutChoice::parse)]
    layout: LayoutChoice,

    /// The size of a tile, in pixels
    #[arg(long, value_name = "W[xH]", default_value = "16", value_parser = parse::size)]
    tile: (u32, u32),

    /// Where to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
}

impl Template {
    pub(crate) fn run(&self) -> Result<()> {
        let mut disk = Disk::new();
        let (layout, (width, height)) = (self.layout.open(&mut disk)?, self.tile);
        let template = layout.template(width, height)?;
        keep_painted(&self.output, &template)?;
        output::write_image(&self.output, &disk, &template)?;
        report::say(format_args!(
            "wrote {}: the {layout} template with {width}x{height} tiles, {} to draw",
            output::name(&self.output),
            layout.tile_count()
        ));
        Ok(())
    }
}

/// A template is painted over where it lies, so running the command again must not destroy it.
fn keep_painted(path: &Path, template: &Image) -> Result<()> {
    let Some(bytes) = path.is_file().then(|| fs::read(path).ok()).flatten() else { return Ok(()) };
    let guide_colours: HashSet<_> = template.pixels().iter().collect();
    let is_paint = |pixel: &[u8; 4]| pixel[3] > 0 && !guide_colours.contains(pixel);
    if Image::from_png(&bytes).is_ok_and(|earlier| earlier.pixels().iter().any(is_paint)) {
        let mut names = (1..).map(|number| path.with_extension(format!("old{number}.png")));
        let spare = names.find(|name| !name.exists()).unwrap_or_default();
        output::write(&spare, &Disk::new(), |out| out.write_all(&bytes))?;
        report::warn(format_args!(
            "{} was painted on, so it is kept as {}",
            path.display(),
            spare.display()
        ));
    }
    Ok(())
}
