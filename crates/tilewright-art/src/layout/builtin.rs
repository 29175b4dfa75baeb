//! The layouts that have names. Numbers are blob masks: N=1, NE=2, E=4, SE=8, S=16, SW=32, W=64,
//! NW=128.

use std::borrow::Cow;

use tilewright::{Corner, Tiling};

use super::{CROSS, Cell, Layout, Splice};

/// A grid of cells. A number is a finished tile, `_` is blank, and anything else is in brackets.
macro_rules! cells {
    (@ _) => { Cell::Blank };
    (@ $mask:literal) => { Cell::Drawn($mask) };
    (@ [$cell:expr]) => { $cell };
    ($($cell:tt)*) => { &[$(cells!(@ $cell)),*] };
}

const DONOR: Cell = Cell::Donor(CROSS);

/// Box sheets take the inner half of a vertical strip's end from the box's sides, where RPG Maker
/// XP takes it from the corners.
const fn strip_ends(columns: u16) -> [Splice; 4] {
    let (west, east) = (columns, columns + 2);
    [
        Splice { sides: 1, quarter: Corner::NW, cell: west },
        Splice { sides: 1, quarter: Corner::NE, cell: east },
        Splice { sides: 4, quarter: Corner::SW, cell: west },
        Splice { sides: 4, quarter: Corner::SE, cell: east },
    ]
}

pub(super) const fn layout(
    name: &'static str,
    used_by: &'static str,
    tiling: Tiling,
    splices: &'static [Splice],
    columns: u32,
    cells: &'static [Cell],
) -> Layout {
    let (name, cells, splices) =
        (Cow::Borrowed(name), Cow::Borrowed(cells), Cow::Borrowed(splices));
    Layout { name, used_by, tiling, columns, cells, splices, table: None }
}

#[rustfmt::skip]
pub(super) static ALL: [Layout; 26] = [
    layout(
        "binary16", "Tilewright: each tile lies where its four side bits say",
        Tiling::Blob, &[], 5, cells![
              0   1   4   7 [DONOR]
             16  17  28  31       _
             64 193  68 199       _
            112 241 124 255       _
    ]),
    layout(
        "binary16-strip", "Tilewright: the same in one row",
        Tiling::Blob, &[], 17, cells![
              0   1   4   7  16  17  28  31  64 193  68 199 112 241 124 255 [DONOR]
    ]),
    layout(
        "island-plus", "webtyler (4x4plus); the easiest to draw",
        Tiling::Blob, &[], 5, cells![
             16  28 124 112 [DONOR]
             17  31 255 241       _
              1   7 199 193       _
              0   4  68  64       _
    ]),
    layout(
        "box-plus", "webtyler (3x3plus)",
        Tiling::Blob, &strip_ends(4), 4, cells![
             28 124 112 [DONOR]
             31 255 241       _
              7 199 193       _
    ]),
    layout(
        "box-hole-2x2", "Autotiler, Kenney packs",
        Tiling::Blob, &strip_ends(5), 5, cells![
             28 124 112 [Cell::Donor(247)] [Cell::Donor(223)]
             31 255 241 [Cell::Donor(253)] [Cell::Donor(127)]
              7 199 193                  _                  _
    ]),
    layout(
        "box-hole-3x3", "Kenney packs, TileBitTools",
        Tiling::Blob, &strip_ends(6), 6, cells![
             28 124 112 [Cell::Donor(247)] [Cell::Spare(199)] [Cell::Donor(223)]
             31 255 241 [Cell::Spare(241)]                  _  [Cell::Spare(31)]
              7 199 193 [Cell::Donor(253)] [Cell::Spare(124)] [Cell::Donor(127)]
    ]),
    layout(
        "rpgmaker-a2", "RPG Maker VX, MV and MZ ground blocks; phaser3-autotile",
        Tiling::Blob, &[], 2, cells![
            [Cell::Spare(0)] [DONOR]
                          28     112
                           7     193
    ]),
    layout(
        "rpgmaker-xp", "RPG Maker XP, 2000 and 2003",
        Tiling::Blob, &[], 3, cells![
            [Cell::Spare(0)]   _ [DONOR]
                          28 124     112
                          31 255     241
                           7 199     193
    ]),
    layout(
        "subblob", "Blobator input",
        Tiling::Blob, &[], 2, cells![
            [Cell::Spare(0)] [Cell::Hole]
                          28          112
                           7          193
    ]),
    layout(
        "minitiles", "webtyler, Godot Autotile Assembler",
        Tiling::Blob, &[], 5, cells![
              0  17  68 [DONOR] 255
    ]),
    layout(
        "wolf", "WOLF RPG Editor",
        Tiling::Blob, &[], 1, cells![
              0  17  68 [DONOR] 255
    ]),
    layout(
        "godot", "Godot 3 (3x3 minimal), Godot 4, webtyler",
        Tiling::Blob, &[], 12, cells![
             16  20  84  80 213  92 116  87  28 125 124 112
             17  21  85  81  29 127 253 113  31 119   _ 245
              1   5  69  65  23 223 247 209  95 255 221 241
              0   4  68  64 117  71 197  93   7 199 215 193
    ]),
    layout(
        "gamemaker", "GameMaker (47 tiles)",
        Tiling::Blob, &[], 8, cells![
              _ 255 127 253 125 247 119 245
            117 223  95 221  93 215  87 213
             85  31  29  23  21 124 116  92
             84 241 209 113  81 199  71 197
             69  17  68  28  20 112  80 193
             65   7   5  16   4   1  64   0
    ]),
    layout(
        "gamemaker-12x4", "GameMaker, as webtyler writes it",
        Tiling::Blob, &[], 12, cells![
              _ 255 127 253 125 247 119 245 117 223  95 221
             93 215  87 213  85  31  29  23  21 124 116  92
             84 241 209 113  81 199  71 197  69  17  68  28
             20 112  80 193  65   7   5  16   4   1  64   0
    ]),
    layout(
        "gamemaker-fill-last", "GameMaker, as Nerulio Studio writes it",
        Tiling::Blob, &[], 8, cells![
              _ 127 253 125 247 119 245 117
            223  95 221  93 215  87 213  85
             31  29  23  21 124 116  92  84
            241 209 113  81 199  71 197  69
             17  68  28  20 112  80 193  65
              7   5  16   4   1  64   0 255
    ]),
    layout(
        "cr31-7x7", "cr31's blob tilesets, Tiled",
        Tiling::Blob, &[], 7, cells![
              0   4  92 124 116  80   0
             16  20  87 223 241  21  64
             29 117  85  71 221 125 112
             31 253 113  28 127 247 209
             23 199 213  95 255 245  81
              5  84  93 119 215 193  17
              0   1   7 197  69  68  65
    ]),
    layout(
        "cr31-8x6", "cr31's blob tilesets, blob-tile-generator",
        Tiling::Blob, &[], 8, cells![
             20  68  92 112  28 124 116  80
             21  84  87 221 127 255 241  17
             29 117  85  95 247 215 209   1
             23 213  81  31 253 125 113  16
              5  69  93 119 223 255 245  65
              0   4  71 193   7 199 197  64
    ]),
    layout(
        "caeles-8x6", "Caeles's template on OpenGameArt",
        Tiling::Blob, &[], 8, cells![
              0   4  92 112  28 124 116  64
             20  84  87 221 127 255 245  80
             29 117  85  95 247 215 209   1
             23 213  81  31 253 125 113  16
             21  69  93 119 223 255 241  17
              5  68  71 193   7 199 197  65
    ]),
    layout(
        "caeles-7x7", "Caeles's template on OpenGameArt",
        Tiling::Blob, &[], 7, cells![
              0   4  84  92 124 116  80
             16  28 117  95 255 253 113
             21  87 221 127 255 247 209
             29 125 119 199 215 213  81
             31 255 241  20  65  17   1
             23 223 245  85  68  93 112
              5  71 197  69  64   7 193
    ]),
    layout(
        "tilesetter", "Tilesetter, Autotiler output",
        Tiling::Blob, &[], 11, cells![
             28 124 112  16  20 116  92  80  84 221   _
             31 255 241  17  23 247 223 209 215 119   _
              7 199 193   1  29 253 127 113 125  93 117
              4  68  64   0   5 197  71  65  69  87 213
              _   _   _   _  21 245  95  81  85   _   _
    ]),
    layout(
        "ascending-8x6", "Your own code: the 47 masks in rising order",
        Tiling::Blob, &[], 8, cells![
              0   1   4   5   7  16  17  20
             21  23  28  29  31  64  65  68
             69  71  80  81  84  85  87  92
             93  95 112 113 116 117 119 124
            125 127 193 197 199 209 213 215
            221 223 241 245 247 253 255   _
    ]),
    layout(
        "ascending-1x47", "phaser3-autotile output",
        Tiling::Blob, &[], 1, cells![
              0   1   4   5   7  16  17  20  21  23  28  29  31  64  65  68
             69  71  80  81  84  85  87  92  93  95 112 113 116 117 119 124
            125 127 193 197 199 209 213 215 221 223 241 245 247 253 255
    ]),
    layout(
        "blobator", "Blobator output",
        Tiling::Blob, &[], 7, cells![
              0   1   4   5   7  16  17
             20  21  23  28  29  31  64
             65 193  68  69 197  71 199
             80  81 209  84  85 213  87
            215  92  93 221  95 223 112
            113 241 116 117 245 119 247
            124 125 253 127 255   _   _
    ]),
    layout(
        "sides16", "Godot (16 tiles, sides only), Tiled edge sets",
        Tiling::Blob, &[], 4, cells![
             16  20  84  80
             17  21  85  81
              1   5  69  65
              0   4  68  64
    ]),
    layout(
        "dual-grid", "Dual-grid systems, Godot (2x2), Tiled corner sets",
        Tiling::DualGrid, &[], 4, cells![
             32  10 168  40
            136  42 170 162
              2 130 138 160
              0   8  34 128
    ]),
    layout(
        "single", "Props, slopes and platforms: one plain tile",
        Tiling::Single, &[], 1, cells![
            255
    ]),
];
