use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use tilewright_project::{Numbering, Solution, disk::Disk};

use crate::{
    args::{MapFlags, sheet::LayoutChoice},
    output, report,
};

const EXAMPLES: &str = "\
Examples:
  tilewright solve level.txt                       sides + 16 * corners for each cell
  tilewright solve level.txt --as mask             The blob masks that other tools use
  tilewright solve level.txt --as godot -o level.csv   Places in a sheet of that layout
  tilewright solve ground.txt --material sand      One plane, also where others lie on it";

/// Print the tile of every cell as CSV, with -1 for none
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Solve {
    /// A text, CSV, JSON, PNG, Moving AI, Tiled or LDtk map
    map: String,

    /// How to number the tiles: tile, mask, the name of a layout, or a .toml file of your own
    #[arg(long = "as", value_name = "tile|mask|LAYOUT", default_value = "tile", value_parser = NumberingChoice::parse)]
    numbering: NumberingChoice,

    /// Solve this material's plane, by name or symbol [default: the top one of each cell]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    material: Option<String>,

    /// Where to write
    #[arg(short, long, value_name = "OUT.csv", default_value = "-")]
    output: PathBuf,

    #[command(flatten)]
    map_flags: MapFlags,
}

#[derive(Clone)]
enum NumberingChoice {
    Plain(Numbering),
    Layout(LayoutChoice),
}

impl NumberingChoice {
    fn parse(word: &str) -> Result<Self, String> {
        match word.to_lowercase().as_str() {
            "tile" => Ok(Self::Plain(Numbering::Tile)),
            "mask" => Ok(Self::Plain(Numbering::Mask)),
            _ => LayoutChoice::parse(word)
                .map(Self::Layout)
                .map_err(|error| format!("this is not `tile` or `mask`, and {error}")),
        }
    }
}

impl Solve {
    pub(crate) fn run(&self) -> Result<()> {
        let mut disk = Disk::new();
        let level = self.map_flags.loader(Some(&self.map)).load_level(&mut disk)?;
        let material = self.material.as_deref().map(|name| level.material(name)).transpose()?;
        let numbering = match &self.numbering {
            NumberingChoice::Plain(numbering) => numbering.clone(),
            NumberingChoice::Layout(choice) => Numbering::Layout(choice.open(&mut disk)?),
        };
        let mut solution = Solution::new(level.only_layer()?.map(), material, &numbering)?;
        output::write(&self.output, &disk, |out| solution.write_csv(out))?;
        report::summary(
            format_args!("solved {}x{} cells", level.bounds().width, level.bounds().height),
            &level,
        );
        Ok(())
    }
}
