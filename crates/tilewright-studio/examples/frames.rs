//! Prints the seconds that frames take, as JSON, for `cargo xtask bench`: without rules, and with.

use tilewright_studio::{Case, Work, case_times};

fn main() {
    let cases = [
        (Work::Painting, 64, Some(1.0)),
        (Work::Painting, 4096, Some(1.0)),
        (Work::Painting, 64, Some(2.0)),
        (Work::Painting, 4096, Some(2.0)),
        (Work::Painting, 4096, Some(0.25)),
        (Work::Painting, 4096, None),
        (Work::Ending, 4096, Some(1.0)),
        (Work::Moving, 4096, Some(1.0)),
    ];
    let times = [false, true].map(|has_rules| {
        case_times(cases.map(|(work, side, zoom)| Case { work, side, zoom, has_rules }))
    });
    println!("{times:?}");
}
