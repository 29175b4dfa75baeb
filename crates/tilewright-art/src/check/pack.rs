//! Checking a picture that may hold any number of terrains.

use super::Report;
use crate::{Error, Scan, SheetOptions, Source, Terrain};

impl Report {
    /// Checks each block that a [`Scan`] finds: at least one. If `options` name or place a block,
    /// or the picture is a single sheet, that gives the only report, as [`check`](Self::check) does.
    pub fn check_all(source: &Source, options: &SheetOptions) -> Result<Vec<Self>, Error> {
        let alone = || Self::check(source, options).map(|report| vec![report]);
        let is_placed = options.at.is_some() || options.block.is_some();
        if options.layout.is_some() || is_placed || options.projected().is_some() {
            return alone();
        }
        let scan = Scan::new(source, options)?;
        if scan.blocks().len() < 2 {
            match alone() {
                Err(Error::Ambiguous { .. }) if !scan.blocks().is_empty() => {}
                result => return result,
            }
        }
        let is_any_sure = scan.blocks().iter().any(Terrain::is_sure);
        let check = |block: &Terrain| {
            let (report, counts) =
                (Self::check(source, block.options())?, block.is_sure() || !is_any_sure);
            Ok(Self { block: Some(block.clone()), counts, ..report })
        };
        scan.blocks().iter().map(check).collect()
    }

    /// The block that was checked, if [`check_all`](Self::check_all) took the picture for a pack.
    pub fn block(&self) -> Option<&Terrain> {
        self.block.as_ref()
    }

    /// Whether its findings should be held against the picture. A block that is in doubt, beside
    /// others that are sure, may be no terrain at all.
    pub fn counts(&self) -> bool {
        self.counts
    }
}
