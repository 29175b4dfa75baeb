use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use tilewright_art::Layout;
use tilewright_project::{disk::Disk, open_art};

use crate::{
    args::{SheetFlags, sheet::input_name},
    output, report,
};

const EXAMPLES: &str = "\
Examples:
  tilewright learn bought.png -o bought.toml
  tilewright convert bought.png --layout bought.toml --to godot -o for-godot.png";

/// Read the order of a 47-tile sheet from its pixels, and write it as a layout file
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(|arg| match arg.get_id().as_str() {
    "layout" | "block" | "frames" | "donor" | "donor_sheet" => arg.hide(true).conflicts_with("sheet"),
    _ => arg,
}))]
pub(crate) struct Learn {
    /// A PNG or .aseprite sheet that holds all 47 tiles, in any order
    sheet: String,

    /// Where to write. The layout is named after the file
    #[arg(short, long, value_name = "OUT.toml", default_value = "-")]
    output: PathBuf,

    #[command(flatten)]
    flags: SheetFlags,
}

impl Learn {
    pub(crate) fn run(&self) -> Result<()> {
        let mut disk = Disk::new();
        let options = self.flags.options(&mut disk)?;
        let stem = self.output.file_stem().filter(|_| !output::is_stdout(&self.output));
        let name = stem.map_or("custom".into(), |stem| stem.to_string_lossy());
        let source = open_art(&mut disk, &self.sheet)?;
        let learnt =
            Layout::learn(&source, &options, &name).with_context(|| input_name(&self.sheet))?;
        output::write(&self.output, &disk, |out| {
            out.write_all(learnt.layout.to_toml().as_bytes())
        })?;

        report::sheet_warnings(&learnt.warnings);
        let (written, (width, height)) = (output::name(&self.output), learnt.tile);
        let order = match Layout::all().contains(&learnt.layout) {
            true => format!("the order of --layout {}", learnt.layout),
            false => "an order of their own".to_owned(),
        };
        report::say(format_args!("wrote {written}: 47 tiles of {width}x{height}, in {order}"));
        Ok(())
    }
}
