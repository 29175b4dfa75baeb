//! Godot's names for the sides and corners of a cell, which go by where they lie on the screen.

use tilewright::GridKind;

/// In the order of a mask's bits. Only the sides of a hex have bits.
pub(super) fn peering_bits(grid: GridKind) -> &'static [&'static str] {
    match grid {
        GridKind::Isometric => &[
            "top_right_side",
            "right_corner",
            "bottom_right_side",
            "bottom_corner",
            "bottom_left_side",
            "left_corner",
            "top_left_side",
            "top_corner",
        ],
        GridKind::HexPointy => &[
            "top_right_side",
            "right_side",
            "bottom_right_side",
            "bottom_left_side",
            "left_side",
            "top_left_side",
        ],
        GridKind::HexFlat => &[
            "top_side",
            "top_right_side",
            "bottom_right_side",
            "bottom_side",
            "bottom_left_side",
            "top_left_side",
        ],
        _ => &super::PEERING_BITS,
    }
}
