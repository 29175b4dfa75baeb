use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::{Value, json};
use tilewright::{Tiling, advice::Flags};
use tilewright_art::{Report, SheetOptions, Source};
use tilewright_project::{Loader, demo::PROJECT, disk::Disk};

use crate::{
    args::{SheetFlags, sheet::input_name},
    output::{self, ReaderLeft},
    report,
};

/// The version of what `--json` prints.
const FORMAT: u32 = 1;

const EXAMPLES: &str = "\
Examples:
  tilewright check wall.png                        List the faults; exit 1 if there are any
  tilewright check wall.png -o marked.png          See them on the sheet and on a small map
  tilewright check wall.png --layout godot --json  For CI
  tilewright check                                 Every sheet of this folder's project";

/// Find seams, swapped tiles and missing corners in a sheet
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Check {
    /// A PNG or .aseprite sheet [default: every sheet of the project, read as it says]
    sheet: Option<String>,

    /// The project file [default: tilewright.toml]
    #[arg(long, value_name = "FILE", conflicts_with = "sheet")]
    project: Option<String>,

    /// Write the sheet, enlarged, beside a small map, with the faults marked
    #[arg(short, long, value_name = "MARKED.png", requires = "sheet")]
    output: Option<PathBuf>,

    /// Print the findings as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    flags: SheetFlags,
}

/// A sheet's name, and what was found in it.
struct Checked {
    name: String,
    report: Report,
}

impl Check {
    pub(crate) fn run(&self) -> Result<ExitCode> {
        let is_piped = self.output.as_deref().is_some_and(output::is_stdout);
        ensure!(!(is_piped && self.json), "--json takes standard output; give a file after -o");
        let mut disk = Disk::new();
        let sheets = match &self.sheet {
            Some(path) => {
                let (source, options) = self.flags.open(&mut disk, path)?;
                vec![Checked::new(path, &source, &options)?]
            }
            None => self.check_project(self.flags.options(&mut disk)?, &mut disk)?,
        };
        if let Some(path) = &self.output {
            output::write_image(path, &disk, &sheets[0].report.picture()?)?;
        }

        let is_sound = sheets.iter().all(Checked::is_sound);
        let text = if self.json {
            let objects = sheets.iter().map(Checked::json).collect::<Result<Vec<_>>>()?;
            match self.sheet {
                Some(_) => format!("{:#}\n", objects[0]),
                None => {
                    format!("{:#}\n", json!({"format": FORMAT, "ok": is_sound, "sheets": objects}))
                }
            }
        } else {
            sheets.iter().flat_map(Checked::lines).collect()
        };
        if is_piped {
            text.lines().for_each(report::say);
        } else if let Err(error) = output::print(text)
            // A closed pipe must not turn a failed check into a success.
            && !error.is::<ReaderLeft>()
        {
            return Err(error);
        }
        sheets.iter().for_each(Checked::summarise);
        Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn check_project(&self, options: SheetOptions, disk: &mut Disk) -> Result<Vec<Checked>> {
        let path = self.project.as_deref().or(Path::new(PROJECT).exists().then_some(PROJECT));
        let path = path.context("this folder has no tilewright.toml; name a sheet to check")?;
        let project = Loader::new().project(path).sheet_options(options).load(disk)?;
        // A plain tile meets nothing.
        let sheets: Vec<_> = project
            .sheets()
            .zip(project.sources())
            .filter(|((_, sheet), _)| sheet.layout().tiling() != Tiling::Single)
            .collect();
        ensure!(!sheets.is_empty(), "{path} has only plain tiles, so there is nothing to check");
        sheets
            .into_iter()
            .map(|((path, sheet), source)| Checked::new(path, source, sheet.options()))
            .collect()
    }
}

impl Checked {
    fn new(path: &str, source: &Source, options: &SheetOptions) -> Result<Self> {
        let name = input_name(path);
        let report = Report::check(source, options).context(name.clone())?;
        Ok(Self { name, report })
    }

    fn is_sound(&self) -> bool {
        self.report.findings().is_empty()
    }

    fn lines(&self) -> impl Iterator<Item = String> {
        self.report
            .findings()
            .iter()
            .map(|finding| format!("{}: {}\n", self.name, finding.message().worded(&Flags)))
    }

    fn summarise(&self) {
        let verdict = match self.report.findings().len() {
            0 => "no faults".to_owned(),
            1 => "1 fault".to_owned(),
            count => format!("{count} faults"),
        };
        report::sheet_summary(format_args!("{}: {verdict}", self.name), self.report.sheet());
    }

    fn json(&self) -> Result<Value> {
        let mut findings = Vec::new();
        for finding in self.report.findings() {
            let mut object = serde_json::to_value(finding)?;
            object["message"] = finding.message().worded(&Flags).into();
            findings.push(object);
        }
        let sheet = self.report.sheet();
        let warnings: Vec<_> =
            sheet.warnings().iter().map(|it| it.message().worded(&Flags)).collect();
        Ok(json!({
            "format": FORMAT,
            "sheet": self.name,
            "layout": sheet.layout().name(),
            "tile": sheet.options().get_tile(),
            "cut": sheet.options().get_cut(),
            "ok": self.is_sound(),
            "findings": findings,
            "warnings": warnings,
        }))
    }
}
