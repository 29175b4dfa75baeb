//! Frames of the studio, measured by an example of its own so that this task needs no GUI library.

use anyhow::Result;

use super::Row;
use crate::shell::{Run, cargo};

pub(super) fn rows() -> Result<Vec<Row>> {
    let times =
        cargo("run --quiet --release --package tilewright-studio --example frames").read()?;
    let [plain, decorated]: [[f64; 8]; 2] = serde_json::from_str(&times)?;
    Ok([("studio frame", plain), ("studio frame with rules", decorated)]
        .into_iter()
        .flat_map(rows_of)
        .collect())
}

fn rows_of((title, times): (&str, [f64; 8])) -> Vec<Row> {
    let [small, large, small_close, large_close, far, whole, ending, moving] = times;
    let frame = 1.0 / 60.0;
    let rows = [
        ("painting at 100%: 4096x4096 / 64x64", large / small, 2.0),
        ("painting at 200%: 4096x4096 / 64x64", large_close / small_close, 2.0),
        ("painting 4096x4096 at 25% / a 60 Hz frame", far / frame, 1.0),
        ("painting all 4096x4096 in view / a 60 Hz frame", whole / frame, 1.0),
        ("the end of a stroke on 4096x4096 / a 60 Hz frame", ending / frame, 1.0),
        ("moving 256x256 cells on 4096x4096 / a 60 Hz frame", moving / frame, 1.0),
    ];
    rows.map(|(name, ratio, most)| Row::at_most(format!("{title}, {name}"), ratio, most)).into()
}
