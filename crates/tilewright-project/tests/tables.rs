//! Blocks of a pack, spelt in the project file as tables.

use std::io;

use tilewright::{BlobMask, Look, Rect, Shape, Tiling};
use tilewright_art::Image;
use tilewright_project::{Error, Loader, Project};

const BOX: &str = "cells = [[28, 124, 112], [31, 255, 241], [7, 199, 193]]";

/// A project of materials with these keys, in a pack of 2 px tiles. A pixel's red and green are
/// the column and row of its tile.
fn load(materials: &[&str]) -> Result<Project, Error> {
    let mut pack = Image::new(16, 16).unwrap();
    for ((x, y), pixel) in Rect::new(0, 0, 16, 16).cells().zip(pack.pixels_mut()) {
        *pixel = [x as u8 / 2, y as u8 / 2, 0, 255];
    }
    let entry = |(at, keys)| format!("[[material]]\nname = 'm{at}'\nsheet = 'pack.png'\n{keys}\n");
    let text = format!("tile = 2\n{}", (1..).zip(materials).map(entry).collect::<String>());
    Loader::new().project("tilewright.toml").load(&mut |path: &str| match path {
        "tilewright.toml" => Ok(text.clone().into_bytes()),
        "pack.png" => Ok(pack.to_png().unwrap()),
        _ => Err(io::Error::from(io::ErrorKind::NotFound)),
    })
}

/// The tile of the pack that gives the top left pixel of the first material's tile for `mask`.
fn source(project: &Project, mask: u8, frame: usize) -> (u8, u8) {
    let look = Look::new(1, Shape::Blob(BlobMask::from_neighbours(mask).tile()), 0);
    let [column, row, ..] = project.art().tile(look, frame).unwrap().pixels()[0];
    (column, row)
}

#[test]
fn cells_lie_over_the_picture_from_at() {
    let project = load(&["at = [4, 2]\n\
        cells = [[28, 124, 112, -1], [31, '.', 241, 127], [7, 199, 193, -1]]\n\
        elsewhere = [{ cell = 255, from = [-2, 5] }]\n\
        frames_at = [[0, 0], [0, 3]]"])
    .unwrap();
    let sources = |frame| [28, 193, 127, 255].map(|mask| source(&project, mask, frame));
    assert_eq!(sources(0), [(2, 1), (4, 3), (5, 2), (0, 6)]);
    assert_eq!(sources(1), [(2, 4), (4, 6), (5, 5), (0, 6)]);
}

#[test]
fn a_named_layout_keeps_its_tiling_unless_that_is_amended() {
    let project =
        load(&["layout = 'box-hole-2x2'", "layout = 'box-hole-2x2'\ntiling = 'Corners'"]).unwrap();
    let tilings = [1, 2].map(|id| project.level().materials().get(id).unwrap().tiling);
    assert_eq!(tilings, [Tiling::Blob, Tiling::DualGrid]);
}

#[test]
fn sets_that_lack_the_same_share_one_warning() {
    let project = load(&[BOX, &format!("at = [6, 0]\n{BOX}")]).unwrap();
    let warning = "pack.png: the set lacks inner corners, so bends show the fill (\"m1\", \"m2\")";
    assert_eq!(project.level().warnings(), [warning]);
}

#[test]
fn a_slip_in_a_table_is_underlined() {
    for (keys, underlined, words) in [
        ("cells = [[4, 68, 66]]", "66", "did you mean 64?"),
        ("cells = [[4, 68, 640]]", "640", "from 0 to 255"),
        ("cells = [[4, 68], [64]]", "[64]", "pad with -1"),
        ("cells = [4, 68, 64]", "4", "brackets of its own"),
        ("cells = [[-1]]", "[[-1]]", "no tile of the table shows a shape"),
        ("cells = [[4]]\nlayout = 'godot'", "'godot'", "give just one"),
        ("cells = [[4]]\ntiling = 'corner'", "'corner'", "did you mean `corners`?"),
        ("cells = [[4]]\nframes_at = [0, 1]", "0", "[column, row]"),
        ("tiling = 'corners'", "'corners'", "needs `cells`"),
    ] {
        let error = load(&[keys]).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        let excerpt = error.excerpt().unwrap();
        let (line, marks) = excerpt.split_once('\n').unwrap();
        let marked = line.chars().zip(marks.chars()).filter(|it| it.1 == '^').map(|it| it.0);
        assert_eq!(marked.collect::<String>(), underlined, "{error}");
    }
}
