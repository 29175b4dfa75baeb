//! Reading sheets with no flags.

use anyhow::{Result, ensure};
use tilewright::{BlobMask, Shape, Tile};
use tilewright_art::{Error, Image, Layout, Sheet, SheetOptions, Source, Warning};

use super::sheets::RealSheet;

#[derive(Default)]
struct Tally {
    right: usize,
    asked: Vec<String>,
    wrong: Vec<String>,
}

impl Tally {
    /// A reading is right if it gives the same tiles as the true one. Where a picture holds several
    /// sets, any answer but a question is wrong.
    fn add(&mut self, name: String, image: &Image, truth: &[SheetOptions]) -> Result<()> {
        let source = Source::from(image.clone());
        let read = match Sheet::read(&source, &SheetOptions::default()) {
            Err(Error::Ambiguous { .. } | Error::Unrecognised { .. }) => {
                self.asked.push(name);
                return Ok(());
            }
            read => read?,
        };
        let place = |it: &SheetOptions| {
            let gutters = (it.get_margin().unwrap_or(0), it.get_spacing().unwrap_or(0));
            (it.get_layout().cloned(), it.get_tile(), it.get_at().unwrap_or_default(), gutters)
        };
        // Part of a set, with a warning of what it lacks, is no silent mistake.
        let is_partial = read.warnings().iter().any(|it| matches!(it, Warning::Incomplete { .. }));
        match truth {
            [truth] if place(truth) == place(read.options()) => self.right += 1,
            [truth] if Sheet::read(&source, truth)?.frames() == read.frames() => self.right += 1,
            [] if is_as_learnt(&source, &read) => self.right += 1,
            [_] if is_partial => self.asked.push(name),
            _ => self.wrong.push(format!("{name} as {}", read.options())),
        }
        Ok(())
    }

    fn report(&self, what: &str) -> Result<()> {
        let (right, asked, wrong) = (self.right, self.asked.len(), self.wrong.len());
        println!("detection, {what}: {right} right, {asked} asked or warned, {wrong} wrong");
        ensure!(wrong == 0, "misread:\n  {}", self.wrong.join("\n  "));
        ensure!(right >= 2 * asked, "fewer than two in three were read unasked");
        Ok(())
    }
}

/// An order that has no name is held to what `learn` makes of it, by another method.
fn is_as_learnt(source: &Source, read: &Sheet) -> bool {
    let given = SheetOptions::default();
    let learnt = Layout::learn(source, &given, "learnt");
    let learnt = learnt.and_then(|it| Sheet::read(source, &given.layout(it.layout)));
    learnt.is_ok_and(|it| it.frames() == read.frames())
}

pub(super) fn real_sheets(sheets: &[RealSheet]) -> Result<()> {
    let mut tally = Tally::default();
    for sheet in sheets {
        tally.add(sheet.name.to_owned(), &sheet.image, &sheet.readings)?;
    }
    tally.report("real sheets")?;
    println!("  asked about: {}", tally.asked.join(", "));
    Ok(())
}

/// Many layouts have no real sheet, so each real set is also tried in every layout.
pub(super) fn converted_sheets(sheets: &[RealSheet]) -> Result<()> {
    let mut tally = Tally::default();
    for (name, sheet) in sets_of_47(sheets)? {
        for layout in Layout::all().iter().filter(|layout| layout.name() != "single") {
            let converted = sheet.convert(layout, 0)?;
            tally.add(format!("{name} in {layout}"), &converted.image, &[converted.options])?;
        }
    }
    tally.report("real art in every layout")
}

/// Each real set is shuffled into an order of no tool's, which `learn` must find again.
pub(super) fn learning(sheets: &[RealSheet]) -> Result<()> {
    let masks = Tile::ALL.map(|tile| tile.mask().bits());
    let shuffled: Vec<i32> =
        (0..48).map(|at| masks.get(at * 29 % 48).map_or(-1, |&it| it.into())).collect();
    let order =
        Layout::from_toml(&format!("cells = {:?}", shuffled.chunks(12).collect::<Vec<_>>()))?;

    let (mut right, mut doubted, mut wrong) = (0, Vec::new(), Vec::new());
    for (name, sheet) in sets_of_47(sheets)? {
        let source = Source::from(sheet.convert(&order, 0)?.image);
        match Layout::learn(&source, &SheetOptions::default(), order.name()) {
            Ok(learnt) if learnt.layout == order => right += 1,
            Ok(learnt) if learnt.warnings.is_empty() => wrong.push(name),
            _ => doubted.push(name),
        }
    }
    println!("learning shuffled real sets: {right} exact, in doubt {doubted:?}, wrong {wrong:?}");
    ensure!(wrong.is_empty() && right >= 2 * doubted.len(), "too few orders were learnt");

    // No table of this order is published, but its first four columns are a box and its strips.
    let unknown = sheets.iter().find(|sheet| sheet.name == "autotiler_12x4");
    let source = Source::from(unknown.expect("it is in the manifest").image.clone());
    let learnt = Layout::learn(&source, &SheetOptions::default(), "autotiler")?;
    ensure!(learnt.tile == (16, 16) && learnt.warnings.is_empty(), "{learnt:?}");
    for (cell, mask) in
        (0..).zip([28, 124, 112, 16, 31, 255, 241, 17, 7, 199, 193, 1, 4, 68, 64, 0])
    {
        let shape = Shape::Blob(BlobMask::from_neighbours(mask).tile());
        let place = learnt.layout.index_of(shape);
        ensure!(place == Some(cell / 4 * 12 + cell % 4), "mask {mask} was learnt at {place:?}");
    }
    Ok(())
}

/// Every real block that has all 47 shapes.
fn sets_of_47(sheets: &[RealSheet]) -> Result<Vec<(&'static str, Sheet)>> {
    let mut sets = Vec::new();
    for sheet in sheets {
        for reading in &sheet.readings {
            let read = Sheet::read(&sheet.image.clone().into(), reading)?;
            if !["sides16", "dual-grid"].contains(&read.layout().name()) {
                sets.push((sheet.name, read));
            }
        }
    }
    Ok(sets)
}
