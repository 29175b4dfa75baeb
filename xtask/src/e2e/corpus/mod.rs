//! Sheets against other people's: their tables, their tools' output and their art.

mod detection;
mod faults;
mod ldtk;
mod oracles;
mod packs;
mod regions;
mod sheets;

use anyhow::Result;

use crate::shell::corpus;

pub(super) fn check() -> Result<()> {
    let sheets = sheets::load(&corpus("sheets")?)?;
    super::all([
        ldtk::replay(),
        oracles::tables(),
        oracles::pairs(),
        regions::fit_together(),
        detection::real_sheets(&sheets),
        detection::converted_sheets(&sheets),
        detection::learning(&sheets),
        packs::table(&corpus("packs")?),
        faults::proposed_cut(&sheets),
        faults::run(&sheets),
    ])
}
