//! Whole sets from four pieces or one tile.

use tilewright_art::{Edging, Image, Symmetry, TileSet};

use crate::art::*;

/// A tile as text: `letter` names each colour.
fn drawing(set: &TileSet, byte: u8, letter: impl Fn([u8; 4]) -> char) -> String {
    let tile = set.tile(blob(byte)).unwrap();
    let row = |y| tile.row(y).iter().map(|&pixel| letter(pixel)).collect::<String>();
    (0..tile.height()).map(row).collect::<Vec<_>>().join(" ")
}

#[test]
fn pieces_are_turned_or_mirrored() {
    let rows = [b"abefijmn", b"cdghklop"];
    let pieces = painted(8, 2, |x, y| [rows[y as usize][x as usize], 0, 0, 255]);
    let draw = |symmetry, byte| {
        let set = TileSet::from_pieces(std::slice::from_ref(&pieces), symmetry).unwrap();
        drawing(&set, byte, |pixel| pixel[0].into())
    };
    assert_eq!(draw(Symmetry::Turn, 0), "ijki kllj jllk ikji");
    assert_eq!(draw(Symmetry::Turn, 23), "fhom egpn fhab egcd");
    assert_eq!(draw(Symmetry::Turn, 10), "efef ghgh hghg fefe");
    assert_eq!(draw(Symmetry::Mirror, 0), "ijji kllk kllk ijji");
    assert_eq!(draw(Symmetry::Mirror, 23), "egnm fhpo fhdc egba");
    assert!(TileSet::from_pieces(&[numbered(9, 2)], Symmetry::Turn).is_err());
}

fn letter(pixel: [u8; 4]) -> char {
    match pixel {
        CLEAR => '.',
        RED => '#',
        _ => 'o',
    }
}

#[test]
fn an_outline_is_rounded_outside_and_notched_inside() {
    let set =
        TileSet::from_fill(&numbered(6, 6), &Edging::default().colour(RED).radius(3)).unwrap();
    assert_eq!(drawing(&set, 0, letter), ".####. ##oo## #oooo# #oooo# ##oo## .####.");
    assert_eq!(drawing(&set, 23, letter), "#oooo# #ooooo #ooooo #ooooo #ooooo #ooooo");
    assert_eq!(set.tile(blob(15)), Some(&numbered(6, 6)));
    assert!(TileSet::from_fill(&numbered(6, 6), &Edging::default().radius(4)).is_err());
}

#[test]
fn a_strip_cuts_the_fill_above_it_and_lies_over_the_rest() {
    let strip: Image = painted(2, 2, |x, y| if x == y { RED } else { CLEAR });
    let set = TileSet::from_fill(&numbered(4, 4), &Edging::default().strip(strip)).unwrap();
    assert_eq!(drawing(&set, 14, letter), "#.#. o#o# oooo oooo");
    assert_eq!(drawing(&set, 13, letter), "ooo# oo#. ooo# oo#.");
}
