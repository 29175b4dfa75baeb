//! The C header, whose functions, constants and structs never change. A test of the C crate holds
//! the header to the source.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use anyhow::{Result, ensure};

use super::{Release, expect_none};
use crate::{
    c,
    shell::{Run, root},
};

pub(super) fn check(release: &Release) -> Result<String> {
    let (released, today) = (declarations(release.root())?, declarations(root())?);
    let lost = released.difference(&today).map(|lost| format!("changed or gone: {lost}"));
    expect_none(&lost.collect::<Vec<_>>())?;

    // Built with the release's header, so with its layouts and numbers, and run on today's library.
    let program = c::program_path("released-api")?;
    let mut compiler = c::compiler("cc", "c11");
    compiler.current_dir(release.root().join("bindings/c")).arg("tests/api.c");
    compiler.arg(c::libraries()?.join("libtilewright_c.a"));
    compiler.args(["-lpthread", "-ldl", "-lm", "-o"]).arg(&program).run()?;
    Command::new(program).read()?;
    Ok(format!("{} declarations kept; the release's tests pass on this library", released.len()))
}

/// Each constant, type and function of a checkout's header, on one line.
fn declarations(checkout: &Path) -> Result<BTreeSet<String>> {
    let header = fs::read_to_string(checkout.join("bindings/c/include/tilewright.h"))?;
    let (mut found, mut open) = (BTreeSet::new(), String::new());
    let lines = header.lines().skip_while(|line| !line.starts_with("#include"));
    for line in lines.map(|line| line.split("//").next().unwrap_or_default().trim()) {
        if line.starts_with("#define") {
            found.insert(line.to_owned());
        } else if !(line.starts_with('#') || ["", "extern \"C\" {", "}"].contains(&line)) {
            open = format!("{open} {line}");
            if open.ends_with(';') && open.contains('{') == open.contains('}') {
                found.insert(without_parameter_names(open.trim()));
                open.clear();
            }
        }
    }
    ensure!(open.is_empty() && !found.is_empty(), "the header could not be read, at: {open}");
    Ok(found)
}

fn without_parameter_names(declaration: &str) -> String {
    let Some((name, parameters)) = declaration.split_once('(') else {
        return declaration.to_owned();
    };
    let is_in_name = |letter: char| letter.is_alphanumeric() || letter == '_';
    let parameters = parameters.trim_end_matches(");").split(',');
    let types: Vec<_> = parameters.map(|it| it.trim_end_matches(is_in_name).trim()).collect();
    format!("{name}({})", types.join(", "))
}
