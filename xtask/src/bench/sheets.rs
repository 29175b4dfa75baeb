//! Detection and `check`, which have to be quick enough to run on every save.

use std::hint::black_box;

use anyhow::{Result, ensure};
use tilewright_art::{Image, Layout, Report, Sheet, SheetOptions, Source};
use tilewright_project::demo;

use super::{Row, timing::quickest};

pub(super) fn rows() -> Result<Vec<Row>> {
    // Enlarged pixel art is the hard case: its small indexed PNG decodes the quickest.
    let wall = Image::from_png(&demo::read("wall.png")?)?.scaled(4)?;
    let wall = Sheet::bake(&wall.into(), &SheetOptions::default())?;
    let (mut detecting, mut checking) = (0.0_f64, 0.0_f64);
    for name in ["binary16", "godot", "rpgmaker-a2", "rpgmaker-xp", "minitiles"] {
        let converted = wall.convert(&Layout::named(name)?, 0)?;
        let png = converted.image.to_png()?;
        let (source, unknown) = (Source::decode(&png)?, SheetOptions::default());
        ensure!(Sheet::read(&source, &unknown)?.layout().name() == name, "{name} was misread");
        let [decode, detect, check] = quickest([
            &mut || drop(black_box(Source::decode(&png))),
            &mut || drop(black_box(Sheet::read(&source, &unknown))),
            &mut || drop(black_box(Report::check(&source, &converted.options))),
        ]);
        eprintln!("  {name}: detection {:.1}x, check {:.1}x", detect / decode, check / decode);
        (detecting, checking) = (detecting.max(detect / decode), checking.max(check / decode));
    }
    let row = |what: &str, ratio| {
        Row::at_most(
            format!("{what}, 64 px tiles, worst of five layouts: time over decoding the PNG"),
            ratio,
            50.0,
        )
    };
    Ok(vec![row("layout detection", detecting), row("check", checking)])
}
