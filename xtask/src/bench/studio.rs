//! Frames of the studio, measured by an example of its own so that this task needs no GUI library.

use anyhow::Result;

use super::Row;
use crate::shell::{Run, cargo};

pub(super) fn rows() -> Result<Vec<Row>> {
    let times =
        cargo("run --quiet --release --package tilewright-studio --example frames").read()?;
    let [small, large, small_close, large_close, far, whole]: [f64; 6] =
        serde_json::from_str(&times)?;
    let frame = 1.0 / 60.0;
    Ok(vec![
        Row::at_most("studio frame, painting at 100%: 4096x4096 / 64x64", large / small, 2.0),
        Row::at_most(
            "studio frame, painting at 200%: 4096x4096 / 64x64",
            large_close / small_close,
            2.0,
        ),
        Row::at_most("studio frame, painting 4096x4096 at 25% / a 60 Hz frame", far / frame, 1.0),
        Row::at_most(
            "studio frame, painting all 4096x4096 in view / a 60 Hz frame",
            whole / frame,
            1.0,
        ),
    ])
}
