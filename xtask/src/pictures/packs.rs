//! The example pack: what a scan finds in it, and the project that it makes.

use std::{collections::BTreeMap, fs, io};

use anyhow::Result;
use tilewright_art::{Scan, SheetOptions, Source};
use tilewright_project::{Loader, Starter, demo::PROJECT};

use super::save;
use crate::shell::root;

pub(super) fn draw() -> Result<()> {
    let (pack, options) = (fs::read(root().join("examples/pack.png"))?, SheetOptions::default());
    let source = Source::decode(&pack)?;
    save("scan.png", &Scan::new(&source, &options)?.picture(&source)?)?;

    let mut starter = Starter::new();
    starter.add_picture(&mut |_: &str| Ok(pack.clone()), "pack.png", &options)?;
    let files = BTreeMap::from_iter(starter.files()?);
    let mut read =
        |name: &str| files.get(name).cloned().ok_or(io::Error::from(io::ErrorKind::NotFound));
    let project = Loader::new().project(PROJECT).load(&mut read)?;
    save("from-pack.png", &project.picture()?.scale(2).to_image()?)
}
