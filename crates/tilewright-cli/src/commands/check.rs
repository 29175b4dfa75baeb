use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde_json::{Value, json};
use tilewright::{Tiling, advice::Flags};
use tilewright_art::{Report, SheetOptions, Terrain};
use tilewright_project::{
    Loader, demo::PROJECT, disk::Disk, open_sheet, open_terrains, terrains::is_tile_set,
};

use crate::{
    args::{GridFlag, SheetFlags, sheet::input_name},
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
  tilewright check island.png --grid hex-flat      A sheet of hexes
  tilewright check pack.png                        Every block that `scan` finds
  tilewright check                                 Every sheet of this folder's project";

/// Find seams, swapped tiles and missing corners in a sheet or a pack
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Check {
    /// A sheet, a pack or an editor's tile set [default: every sheet of the project, read as it says]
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
    grid: GridFlag,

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
        let options = self.grid.add_to(self.flags.options(&mut disk)?);
        let sheets = match &self.sheet {
            Some(path) if is_tile_set(path) && self.flags.terrain.is_none() => {
                check_tile_set(path, &options, &mut disk)?
            }
            Some(path) => self.check_file(path, &mut disk)?,
            None => self.check_project(options, &mut disk)?,
        };
        let counted = || sheets.iter().filter(|sheet| sheet.report.counts());
        let faulty = counted().find(|sheet| !sheet.is_sound());
        if let (Some(path), Some(shown)) = (&self.output, faulty.or(counted().next())) {
            output::write_image(path, &disk, &shown.report.picture()?)?;
        }

        let is_sound = faulty.is_none();
        let pack =
            self.sheet.as_deref().filter(|_| sheets[0].report.block().is_some()).map(input_name);
        let text = if self.json {
            let objects = sheets.iter().map(Checked::json).collect::<Result<Vec<_>>>()?;
            let whole = match (&pack, &self.sheet) {
                (Some(name), _) => pack_json(name, is_sound, objects),
                (None, Some(_)) if objects.len() == 1 => objects[0].clone(),
                (None, _) => json!({"format": FORMAT, "ok": is_sound, "sheets": objects}),
            };
            format!("{whole:#}\n")
        } else {
            counted().flat_map(Checked::lines).collect()
        };
        if is_piped {
            text.lines().for_each(report::say);
        } else if let Err(error) = output::print(text)
            // A closed pipe must not turn a failed check into a success.
            && !error.is::<ReaderLeft>()
        {
            return Err(error);
        }
        match pack {
            Some(name) => summarise_pack(&name, &sheets),
            None => sheets.iter().for_each(Checked::summarise),
        }
        Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }

    fn check_file(&self, path: &str, disk: &mut Disk) -> Result<Vec<Checked>> {
        let (name, (source, options)) = (input_name(path), self.flags.open(disk, path)?);
        let reports =
            Report::check_all(&source, &self.grid.add_to(options)).context(name.clone())?;
        let named = |(number, report): (u32, Report)| match report.block() {
            Some(_) => Checked { name: format!("{name}, block {number}"), report },
            None => Checked { name: name.clone(), report },
        };
        Ok((1..).zip(reports).map(named).collect())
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
        let mut checked = Vec::new();
        for &((path, sheet), source) in &sheets {
            let is_shared = sheets.iter().filter(|((other, _), _)| *other == path).count() > 1;
            let name = match sheet.options().get_at().filter(|_| is_shared && !is_tile_set(path)) {
                Some((x, y)) => format!("{path} at {x},{y}"),
                None => input_name(path),
            };
            let report = Report::check(source, sheet.options()).context(name.clone())?;
            checked.push(Checked { name, report });
        }
        Ok(checked)
    }
}

fn check_tile_set(path: &str, options: &SheetOptions, disk: &mut Disk) -> Result<Vec<Checked>> {
    let mut checked = Vec::new();
    for terrain in open_terrains(disk, path)?.iter() {
        let name = format!("{path}, terrain {:?}", terrain.name());
        let (source, options) = open_sheet(disk, path, Some(terrain.name()), options)?;
        let report = Report::check(&source, &options).context(name.clone())?;
        checked.push(Checked { name, report });
    }
    Ok(checked)
}

fn verdict(faults: usize) -> String {
    match faults {
        0 => "no faults".to_owned(),
        1 => "1 fault".to_owned(),
        count => format!("{count} faults"),
    }
}

fn summarise_pack(name: &str, blocks: &[Checked]) {
    let (counted, others): (Vec<_>, Vec<_>) =
        blocks.iter().partition(|block| block.report.counts());
    for Checked { name, .. } in others.into_iter().filter(|block| !block.is_sound()) {
        report::warn(format_args!("{name} is in doubt and does not join up, so it is not counted"));
    }
    let verdict = verdict(counted.iter().map(|block| block.report.findings().len()).sum());
    let sure = blocks.iter().filter(|it| it.report.block().is_some_and(Terrain::is_sure)).count();
    let (all, plural) = (blocks.len(), if blocks.len() == 1 { "" } else { "s" });
    report::say(format_args!(
        "{name}: {verdict} in the {all} block{plural} found ({sure} sure); `tilewright scan` shows them"
    ));
}

fn pack_json(name: &str, is_sound: bool, blocks: Vec<Value>) -> Value {
    let counted = blocks.iter().filter(|block| block["counts"] == true);
    let findings: Value =
        counted.filter_map(|it| it["findings"].as_array()).flatten().cloned().collect();
    json!({"format": FORMAT, "ok": is_sound, "sheet": name, "findings": findings, "blocks": blocks})
}

impl Checked {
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
        let verdict = verdict(self.report.findings().len());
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
        let mut object = json!({
            "format": FORMAT,
            "sheet": self.name,
            "layout": sheet.layout().name(),
            "tile": sheet.options().get_tile(),
            "cut": sheet.options().get_cut(),
            "ok": self.is_sound(),
            "findings": findings,
            "warnings": warnings,
        });
        if let Some(block) = self.report.block() {
            object["at"] = json!(block.at());
            object["sure"] = block.is_sure().into();
            object["counts"] = self.report.counts().into();
        }
        Ok(object)
    }
}
