use std::{path::PathBuf, process::ExitCode};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::json;
use tilewright_art::Report;
use tilewright_project::disk::Disk;

use crate::{
    args::{
        SheetFlags,
        sheet::{input_name, open_art},
    },
    output::{self, ReaderLeft},
    report,
};

const EXAMPLES: &str = "\
Examples:
  tilewright check wall.png                        List the faults; exit 1 if there are any
  tilewright check wall.png -o marked.png          See them on the sheet and on a small map
  tilewright check wall.png --layout godot --json  For CI";

/// Find seams, swapped tiles and missing corners in a sheet
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Check {
    /// A PNG or .aseprite sheet
    sheet: String,

    /// Write the sheet, enlarged, beside a small map, with the faults marked
    #[arg(short, long, value_name = "MARKED.png")]
    output: Option<PathBuf>,

    /// Print the findings as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: SheetFlags,
}

impl Check {
    pub(crate) fn run(&self) -> Result<ExitCode> {
        let is_piped = self.output.as_deref().is_some_and(output::is_stdout);
        ensure!(!(is_piped && self.json), "--json takes standard output; give a file after -o");
        let mut disk = Disk::new();
        let options = self.flags.options(&mut disk)?;
        let name = input_name(&self.sheet);
        let source = open_art(&self.sheet, &mut disk)?;
        let checked = Report::check(&source, &options).with_context(|| name.clone())?;
        if let Some(path) = &self.output {
            output::write_image(path, &disk, &checked.picture()?)?;
        }

        let findings = checked.findings();
        let lines = findings.iter().map(|finding| format!("{name}: {finding}\n"));
        let text = if self.json { as_json(&name, &checked)? } else { lines.collect() };
        if is_piped {
            text.lines().for_each(report::say);
        } else if let Err(error) = output::print(text)
            // A closed pipe must not turn a failed check into a success.
            && !error.is::<ReaderLeft>()
        {
            return Err(error);
        }
        let verdict = match findings.len() {
            0 => "no faults".to_owned(),
            1 => "1 fault".to_owned(),
            count => format!("{count} faults"),
        };
        report::sheet_summary(format_args!("{name}: {verdict}"), checked.sheet());
        Ok(if findings.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn as_json(name: &str, checked: &Report) -> Result<String> {
    let mut findings = Vec::new();
    for finding in checked.findings() {
        let mut object = serde_json::to_value(finding)?;
        object["message"] = finding.to_string().into();
        findings.push(object);
    }
    let sheet = checked.sheet();
    let warnings: Vec<_> = sheet.warnings().iter().map(ToString::to_string).collect();
    let document = json!({
        "format": 1,
        "sheet": name,
        "layout": sheet.layout().name(),
        "tile": sheet.options().get_tile(),
        "cut": sheet.options().get_cut(),
        "ok": findings.is_empty(),
        "findings": findings,
        "warnings": warnings,
    });
    Ok(format!("{document:#}\n"))
}
