//! Users' own layouts.

use tilewright_art::{Layout, SheetOptions};

use crate::art::*;

#[test]
fn every_layout_reads_the_same_from_its_file() {
    for layout in Layout::all() {
        let copy = Layout::from_toml(&layout.to_toml()).unwrap();
        let image = numbered(2 * layout.size().0, 2 * layout.size().1);
        let [a, b] = [layout, &copy]
            .map(|it| tiles(&image, &SheetOptions::default().layout(it.clone()).tile(2, 2)));
        assert_eq!((layout.name(), a), (copy.name(), b));
    }
}

#[test]
fn a_file_may_have_a_bom_crlf_and_any_name() {
    let clean = "name = 'a\"b\\c'\ncells = [[0, 17, 68, \"donor\", 255]]\n";
    let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n").replace("donor", " Donor "));
    let layout = Layout::from_toml(&saved).unwrap();
    assert_eq!(layout, Layout::from_toml(clean).unwrap());
    assert_eq!(Layout::from_toml(&layout.to_toml()).unwrap().name(), "a\"b\\c");
}

#[test]
fn a_fault_is_placed_and_explained() {
    let nested = format!("cells = {}", "[".repeat(5_000));
    for (text, words) in [
        ("cells = [\n[0, 3]]", "line 2, column 5: 3 is not one of the 47 masks"),
        ("cells = [[0, 300]]", "300 is not a cell"),
        ("cells = [[0, 1],\n [0]]", "line 2, column 2: this row is 1 wide"),
        ("cells = [[0, 255]]", "no cell can give the NE quarter of mask 1"),
        ("cells = []", "from 1 to 1024 cells"),
        ("cels = []", "unknown field `cels`"),
        ("format = 2\ncells = [[0]]", "reads format 1, not 2"),
        ("tiling = 'dual-grid'\ncells = [[2]]", "no cell has the corners 8"),
        (
            "cells = [[0]]\nsplices = [{ sides = 1, quarter = 'NW', from = [9, 9] }]",
            "a splice needs",
        ),
        (&nested, "line 1"),
    ] {
        let message = Layout::from_toml(text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}
