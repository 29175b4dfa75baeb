//! Putting the add-on into the Godot project that an export goes to.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tilewright_godot_addon::FILES;
use tilewright_project::disk::{Batch, Draft};

use crate::{output, report};

/// The root of the Godot project that `folder` lies in.
pub(crate) fn project_of(folder: &Path) -> Result<PathBuf> {
    let real = fs::canonicalize(folder).map_err(|error| output::cannot_write(folder, &error))?;
    let root = real.ancestors().find(|above| above.join("project.godot").is_file());
    root.map(Path::to_owned).with_context(|| {
        format!(
            "--addon needs a Godot project, and there is no project.godot in or above {}; give a folder of your game after -o",
            folder.display()
        )
    })
}

/// Writes the files that are missing or differ, all or none, and keeps a copy of any it replaces.
pub(crate) fn install(project: &Path) -> Result<()> {
    let stale = FILES.iter().map(|&(name, bytes)| (project.join(name), bytes));
    let stale = Vec::from_iter(stale.filter(|(path, bytes)| !is_current(path, bytes)));
    if stale.is_empty() {
        return Ok(());
    }
    let (_writing, mut batch) = (output::hold_interrupts(), Batch::new());
    for (path, bytes) in stale {
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| {
            let mut draft = Draft::new(&path)?;
            draft.keep_copy();
            draft.write_all(bytes).map(|()| draft)
        });
        batch.add(written.map_err(|error| output::cannot_write(&path, &error))?);
    }
    batch.commit()?.iter().for_each(report::say);
    report::say(format_args!(
        "put the add-on in {}; turn it on in Project > Project Settings > Plugins",
        project.join("addons").join("tilewright").display()
    ));
    Ok(())
}

/// Version control may have changed the line ends.
fn is_current(path: &Path, wanted: &[u8]) -> bool {
    let plain = |bytes: &[u8]| Vec::from_iter(bytes.iter().copied().filter(|&byte| byte != b'\r'));
    fs::read(path).is_ok_and(|found| plain(&found) == plain(wanted))
}
