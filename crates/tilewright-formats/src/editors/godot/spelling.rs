//! Names and values as the engine's text files spell them.

use std::{fmt, io::Write};

use crate::export::Output;

pub(super) fn write_position(out: &mut Output, (x, y): (i32, i32)) -> std::io::Result<()> {
    if (x, y) == (0, 0) { Ok(()) } else { writeln!(out, "position = Vector2({x}, {y})") }
}

/// Without the characters that have a meaning in a node path.
pub(super) fn node_name(name: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || ".:@/\"%\\".contains(c), "_");
    if name.trim().is_empty() { "Layer".into() } else { name }
}

/// A user's text, as a string in quotes.
pub(super) struct Text<'a>(pub(super) &'a str);

impl fmt::Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("\"")?;
        self.0.chars().try_for_each(|character| match character {
            '"' | '\\' => write!(f, "\\{character}"),
            '\n' => f.write_str("\\n"),
            '\t' => f.write_str("\\t"),
            '\r' => f.write_str("\\r"),
            '\0'..' ' => f.write_str("\u{fffd}"),
            _ => write!(f, "{character}"),
        })?;
        f.write_str("\"")
    }
}

/// The coordinates of some points, measured from an origin.
pub(super) struct Points<'a>(pub(super) &'a [(i32, i32)], pub(super) (f64, f64));

impl fmt::Display for Points<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(points, origin) = self;
        points.iter().enumerate().try_for_each(|(index, &(x, y))| {
            let comma = if index == 0 { "" } else { ", " };
            write!(f, "{comma}{}, {}", f64::from(x) - origin.0, f64::from(y) - origin.1)
        })
    }
}

/// Milliseconds as seconds, which Godot wants to see a point in.
pub(super) fn seconds(millis: u32) -> String {
    format!("{:?}", f64::from(millis) / 1000.0)
}
