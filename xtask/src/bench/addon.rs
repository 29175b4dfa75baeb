//! The Godot add-on against the engine's own terrain solver, both in the engine.

use std::collections::HashMap;

use anyhow::{Context, Result};

use super::Row;
use crate::addon::Project;

pub(super) fn rows() -> Result<Vec<Row>> {
    let project = Project::new()?;
    project.run("--import")?;
    let printed = project.run("--script tests/bench.gd")?;
    let times: HashMap<String, f64> =
        serde_json::from_str(printed.lines().last().context("the engine printed no times")?)?;
    let ratio = |time: &str, other: &str| times[time] / times[other];
    Ok(vec![
        Row::at_least(
            "Godot add-on, paint 256x256 noise, update included: speed over the engine's solver",
            ratio("engine map", "our map"),
            30.0,
        )
        .headline("Paint 256x256 in Godot, over its own solver"),
        Row::at_least(
            "Godot add-on, paint one cell, update included: speed over the engine's solver",
            ratio("engine cell", "our cell"),
            3.0,
        )
        .headline("Paint one cell in Godot, over its own solver"),
        Row::at_most(
            "Godot add-on, paint one cell, its own share: time at 1024x1024 over 256x256",
            ratio("large share", "small share"),
            2.0,
        ),
    ])
}
