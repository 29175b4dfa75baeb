//! What `cargo package` puts in each crate: its licences, and every file that its source includes.

use std::{collections::BTreeSet, fs, path::Path};

use anyhow::{Result, ensure};

use crate::shell::{Run, cargo_in, root};

pub(super) fn check() -> Result<()> {
    let mut folders = Vec::from(["bevy", "c", "godot"].map(|name| format!("bindings/{name}")));
    for entry in fs::read_dir(root().join("crates"))? {
        folders.push(format!("crates/{}", entry?.file_name().display()));
    }
    crate::e2e::all(folders.iter().map(|folder| check_crate(folder)))?;
    println!("  packages: {} crates hold their licences and all that they include", folders.len());
    Ok(())
}

fn check_crate(folder: &str) -> Result<()> {
    let listed = cargo_in(folder, "package --list --allow-dirty --exclude-lockfile").read()?;
    let path = root().join(folder);
    for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
        ensure!(listed.lines().any(|file| file == licence), "{folder} is packed without {licence}");
        // Without symbolic links, git checks out a file that holds only the link's target.
        let is_whole = fs::read(path.join(licence))? == fs::read(root().join(licence))?;
        ensure!(is_whole, "{folder}/{licence} is not the licence's text");
    }

    let packed = BTreeSet::from_iter(listed.lines().map(str::to_owned));
    for source in packed.iter().filter(|file| file.ends_with(".rs")) {
        for included in includes(&fs::read_to_string(path.join(source))?) {
            let inside = resolve(source, included);
            ensure!(
                inside.is_some_and(|it| packed.iter().any(|file| Path::new(file).starts_with(&it))),
                "{folder}/{source} includes {included}, which is not in the package"
            );
        }
    }
    Ok(())
}

/// The path of each included file or, where it is put together by `concat!`, of its folder.
fn includes(source: &str) -> impl Iterator<Item = &str> {
    let calls = ["include_str!(", "include_bytes!("].map(|call| source.split(call).skip(1));
    calls.into_iter().flatten().filter_map(|arguments| {
        let arguments = arguments.trim_start().trim_start_matches("concat!(").trim_start();
        arguments.strip_prefix('"')?.split('"').next()
    })
}

/// Where `path`, as written in the file `from`, lies in the package; `None` if it leads outside.
fn resolve(from: &str, path: &str) -> Option<String> {
    let mut parts = Vec::from_iter(from.split('/'));
    parts.pop();
    for part in path.split('/') {
        match part {
            ".." => drop(parts.pop()?),
            "." | "" => {}
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}
