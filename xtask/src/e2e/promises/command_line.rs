//! The command line: whatever arguments the release takes, today's takes.
//!
//! Arguments are parsed in order, and `-h` ends the parsing with success. So a line that ends in
//! `-h` tells whether the rest is understood, and does nothing. Lines are made from each flag
//! and many values, and the release picks those that count.

use std::{collections::BTreeSet, path::Path, process::Command};

use anyhow::{Context, Result, ensure};

use super::{Release, expect_none};
use crate::shell::{Run, tilewright};

/// Spellings that the release takes, and that its help does not show.
const ALIASES: [&str; 3] = ["--color", "--color-key", "--to"];

/// A value of each form that some flag takes.
const VALUES: [&str; 16] = [
    "0",
    "1",
    "256",
    "0.5",
    "2,3",
    "-2,-3",
    "0,0,4,4",
    "16x8",
    "ff00ff",
    "#ff00ff80",
    "a.png",
    "a.toml",
    "#=a.png",
    "binary16",
    "wrap",
    "empty,extend",
];

pub(super) fn check(release: &Release) -> Result<String> {
    let (released, today) = (release.tilewright()?, tilewright()?);
    let overview = help(&released, "")?;
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands = (listed.take_while(|line| !line.is_empty()))
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|&name| !name.is_empty() && name != "help");

    let (mut breaks, mut count) = (Vec::new(), 0);
    for command in commands.chain([""]) {
        let was = help(&released, command)?;
        let Ok(is) = help(&today, command) else {
            breaks.push(format!("the command `{command}` is gone"));
            continue;
        };
        if required(&is)?.len() > required(&was)?.len() {
            breaks.push(format!("`{command}` now needs {}", required(&is)?.join(" ")));
        }
        for line in lines(&was).iter().map(|arguments| format!("{command} {arguments}")) {
            if help(&released, &line).is_ok() {
                count += 1;
                breaks.extend(help(&today, &line).is_err().then(|| format!("refused: {line}")));
            }
        }
    }
    for layout in Command::new(&released).arg("layouts").read()?.split_whitespace() {
        let line = format!("template --layout {layout}");
        if help(&released, &line).is_ok() && help(&today, &line).is_err() {
            breaks.push(format!("refused: {line}"));
        }
    }
    ensure!(count > 0, "the release took no arguments at all");
    expect_none(&breaks)?;
    Ok(format!("{count} uses of the release's commands and flags are still understood"))
}

fn help(program: &Path, arguments: &str) -> Result<String> {
    Command::new(program).args(arguments.split_whitespace()).arg("-h").read()
}

/// Each flag that a command's help mentions, alone and with each value, and each value alone.
fn lines(help: &str) -> Vec<String> {
    let words: Vec<&str> = help.split_whitespace().collect();
    let choices = (words.split(|&word| word == "values:").skip(1))
        .filter_map(|rest| rest.split_inclusive(|word| word.ends_with(']')).next())
        .flatten()
        .map(|word| word.trim_end_matches([',', ']']));
    let values: BTreeSet<&str> = choices.chain(VALUES).collect();
    let flags: BTreeSet<&str> = (words.iter().map(|word| word.trim_end_matches(',')))
        .filter(|word| word.starts_with('-') && word.ends_with(char::is_alphabetic))
        .filter(|&flag| !["-h", "--help"].contains(&flag))
        .chain(ALIASES)
        .collect();

    let mut lines: Vec<String> = values.iter().chain(&flags).map(|&word| word.into()).collect();
    for flag in flags {
        lines.extend(values.iter().map(|value| format!("{flag}={value}")));
    }
    lines
}

/// What the usage line shows in angle brackets: a value, or a choice of flags, that must be given.
fn required(help: &str) -> Result<Vec<&str>> {
    let usage = help.lines().find(|line| line.starts_with("Usage:")).context("no usage line")?;
    let mut depth = 0;
    let items = usage.split(|letter| {
        depth += i32::from("<[".contains(letter)) - i32::from(">]".contains(letter));
        letter == ' ' && depth == 0
    });
    Ok(items.filter(|item| item.starts_with('<')).collect())
}
