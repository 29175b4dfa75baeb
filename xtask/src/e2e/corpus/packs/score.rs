//! Holding what the detector says against the truth.

use anyhow::Result;
use tilewright_art::{Error, Report, Scan, Sheet, SheetOptions, Source, Terrain, Warning};

use super::truth::{Block, INNER_CORNERS, Pack, RING, masks_of};

/// How many things were tried, and the names of those that failed.
#[derive(Default)]
pub(crate) struct Tally {
    pub(crate) tried: usize,
    pub(crate) failed: Vec<String>,
}

#[derive(Default)]
pub(crate) struct Score {
    pub(crate) grids: Tally,
    pub(crate) boxes: Tally,
    /// Of the areas that have inner corners, whether or not their box was found.
    pub(crate) inner_corners: Tally,
    pub(crate) tilings: Tally,
    pub(crate) sure: Tally,
    /// Of the sure blocks. Where a pack's truth is partial, only those on its known tiles count.
    pub(crate) promises: Tally,
    /// Paths, fences, strips and sets to turn.
    pub(crate) others: Tally,
    pub(crate) sheets: Tally,
    /// Of the sheets that were read without a question, or a warning that it is a guess.
    pub(crate) answers: Tally,
    pub(crate) checks: Tally,
}

/// A terrain that was found, with the top left pixel of the tile for each mask.
struct Found<'a> {
    terrain: &'a Terrain,
    masks: Vec<((i32, i32), u8)>,
}

impl Tally {
    fn add(&mut self, name: &str, has_passed: bool) {
        self.tried += 1;
        self.failed.extend((!has_passed).then(|| name.to_owned()));
    }

    pub(crate) fn passed(&self) -> usize {
        self.tried - self.failed.len()
    }
}

impl Score {
    /// Scans a pack with no flags.
    pub(crate) fn add_pack(&mut self, pack: &Pack) -> Result<()> {
        let scan = Scan::new(&pack.image.clone().into(), &SheetOptions::default())?;
        let grid = (scan.tile(), scan.margin(), scan.spacing());
        let is_right = grid == (Some((pack.tile, pack.tile)), pack.margin, pack.spacing);
        self.grids.add(&format!("{} as {grid:?}", pack.name), is_right);

        let found: Vec<_> = scan.blocks().iter().map(|it| Found::new(it, &scan)).collect();
        for block in &pack.blocks {
            let name = &format!("{}: {}", pack.name, block.name);
            if !block.has(&RING) {
                self.others.add(name, found.iter().any(|it| it.is_most_of(pack, block)));
                continue;
            }
            let its = found.iter().find(|it| it.agrees(pack, block, &RING));
            self.boxes.add(name, its.is_some());
            if block.has(&INNER_CORNERS) {
                let has_all = its.is_some_and(|it| it.agrees(pack, block, &INNER_CORNERS));
                self.inner_corners.add(name, has_all);
            }
            if let Some(Found { terrain, .. }) = its {
                self.tilings.add(name, terrain.matching() == block.matching);
                self.sure.add(name, terrain.is_sure());
            }
        }
        for sure in found.iter().filter(|it| it.terrain.is_sure()) {
            let is_true = |block: &Block| match block.has(&RING) {
                true => sure.agrees(pack, block, &RING),
                false => sure.is_most_of(pack, block),
            };
            if pack.is_exhaustive || pack.blocks.iter().any(|it| sure.overlaps(pack, it)) {
                let name = format!("{} at {:?}", pack.name, sure.terrain.at());
                self.promises.add(&name, pack.blocks.iter().any(is_true));
            }
        }
        Ok(())
    }

    /// Reads a single sheet with no flags. It is right if every tile is as the true flags give it.
    pub(crate) fn add_sheet(&mut self, pack: &Pack) -> Result<()> {
        let source = Source::from(pack.image.clone());
        let read = match Sheet::read(&source, &SheetOptions::default()) {
            Err(Error::Ambiguous { .. } | Error::Unrecognised { .. }) => {
                self.sheets.add(&pack.name, false);
                return Ok(());
            }
            read => read?,
        };
        let mut is_right = false;
        for reading in pack.blocks.iter().flat_map(|block| &block.readings) {
            is_right |= Sheet::read(&source, reading)?.frames() == read.frames();
        }
        self.sheets.add(&pack.name, is_right);
        if !read.warnings().contains(&Warning::Guessed) {
            self.answers.add(&format!("{} as {}", pack.name, read.options()), is_right);
        }
        Ok(())
    }

    /// Checks a clean picture with no flags.
    pub(crate) fn add_check(&mut self, pack: &Pack) {
        let reports = Report::check_all(&pack.image.clone().into(), &SheetOptions::default());
        let is_clean = |report: &Report| !report.counts() || report.findings().is_empty();
        let passes = reports.is_ok_and(|all| all.iter().all(is_clean));
        self.checks.add(&pack.name, passes);
    }
}

impl<'a> Found<'a> {
    fn new(terrain: &'a Terrain, scan: &Scan) -> Self {
        let (width, height) = scan.tile().unwrap_or_default();
        let [left, top, across, down] =
            [terrain.at().0, terrain.at().1, width + scan.spacing(), height + scan.spacing()]
                .map(|it| it as i32);
        let masks = masks_of(terrain.layout()).into_iter();
        let masks = masks.map(|((x, y), mask)| ((left + x * across, top + y * down), mask));
        Self { terrain, masks: masks.collect() }
    }

    /// Whether the tile that is read for each of `masks` is the true one, or a copy of it.
    fn agrees(&self, pack: &Pack, block: &Block, masks: &[u8]) -> bool {
        let has_size = self.terrain.options().get_tile() == Some((pack.tile, pack.tile));
        let agrees = |&mask: &u8| {
            let read = self.masks.iter().find(|it| it.1 == mask).and_then(|it| pack.tile_at(it.0));
            read.is_some()
                && read == block.spot_of(mask).and_then(|it| pack.tile_at(pack.corner(it)))
        };
        has_size && masks.iter().all(agrees)
    }

    fn is_most_of(&self, pack: &Pack, block: &Block) -> bool {
        let agreed = block.masks.iter().filter(|it| self.agrees(pack, block, &[it.1]));
        2 * agreed.count() > block.masks.len()
    }

    fn overlaps(&self, pack: &Pack, block: &Block) -> bool {
        let mut corners = block.masks.iter().map(|it| pack.corner(it.0));
        corners.any(|corner| self.masks.iter().any(|it| it.0 == corner))
    }
}
