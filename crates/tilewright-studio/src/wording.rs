//! Words for the window.

use tilewright::{
    GridKind,
    advice::{Message, Setting, Value, Wording},
};
use tilewright_project::{Keys, export::Collision};

/// What the export dialog calls each kind of collision.
pub(crate) const COLLISIONS: [(&str, Collision); 3] =
    [("On tiles", Collision::Tiles), ("Outlines", Collision::Outline), ("None", Collision::None)];

/// Names a setting by its control, or else by its key in the project file.
struct Controls;

impl Wording for Controls {
    fn word(&self, setting: Setting, value: Option<&Value>) -> Option<String> {
        Some(match (setting, value) {
            (Setting::Cut, Some(Value::Pair(x, y))) => format!("a cut at {x},{y}"),
            (Setting::Collision, Some(Value::Text(name))) => {
                let (label, _) = COLLISIONS.iter().find(|(_, it)| it.name() == name)?;
                format!("Collision “{label}”")
            }
            (Setting::Collision, _) => "Collision".into(),
            (Setting::Extrude, Some(pixels)) => format!("Extrude {pixels}"),
            (Setting::Extrude, None) => "Extrude".into(),
            (Setting::Force, _) => "Force".into(),
            (Setting::Solid, _) => "a material's Solid box".into(),
            _ => return Keys.word(setting, value),
        })
    }
}

/// A library's message, with its advice in the studio's terms.
pub(crate) fn worded(message: &Message) -> String {
    message.worded(&Controls)
}

/// A number of things whose plural ends in `s`.
pub(crate) fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// The shape and size of a grid's cells.
pub(crate) fn cells((grid, (width, height)): (GridKind, (u32, u32))) -> String {
    match grid {
        GridKind::Square => format!("{width}×{height} pixels"),
        _ => format!("{grid}, of {width}×{height} pixels"),
    }
}

/// How long ago something was, in its largest unit.
pub(crate) fn ago(seconds: u64) -> String {
    let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
    let (length, unit) = units.into_iter().find(|it| seconds >= it.0).unwrap_or((1, "second"));
    count((seconds / length) as usize, unit) + " ago"
}

#[cfg(test)]
mod tests {
    use tilewright::advice::Phrase;

    use super::*;

    #[test]
    fn settings_become_controls_or_keys_and_file_names_are_left_alone() {
        for (hint, words) in [
            (Setting::Layout.into(), "; use `layout`"),
            (Setting::ColourKey.into(), "; use `colour_key`"),
            (Setting::Force.into(), "; use Force"),
            (Setting::Cut.to((7, 8)), "; use a cut at 7,8"),
            (Setting::Collision.to("outline"), "; use Collision “Outlines”"),
            (Setting::Merge.into(), ""),
            (Setting::Learn.into(), ""),
        ] {
            let message =
                Message::new("--tile.png").or(Phrase::new("use {}", [hint])).about("a --force.png");
            assert_eq!(worded(&message), format!("a --force.png: --tile.png{words}"));
        }
    }

    #[test]
    fn one_thing_is_singular() {
        assert_eq!([0, 1, 2].map(|it| count(it, "cell")), ["0 cells", "1 cell", "2 cells"]);
    }
}
