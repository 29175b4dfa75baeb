//! The rule on hexes.

use std::fmt::{self, Formatter};

use tilewright::{GridKind, HexMask, HexPatch};

/// The cell at this world position and the six round it, from the three by three, in rows as they
/// lie on screen.
pub(super) fn arranged(
    grid: GridKind,
    (x, y): (i32, i32),
    symbols: &[[String; 3]; 3],
) -> Vec<Vec<&str>> {
    let at = |(u, v): (i32, i32)| {
        &*symbols[(v.wrapping_sub(y) + 1) as usize][(u.wrapping_sub(x) + 1) as usize]
    };
    let (side, own) = (Vec::from_iter(grid.neighbours(x, y).map(at)), at((x, y)));
    if grid == GridKind::HexFlat {
        vec![
            vec!["", side[0]],
            vec![side[5], "", side[1]],
            vec!["", own],
            vec![side[4], "", side[2]],
            vec!["", side[3]],
        ]
    } else {
        vec![
            vec!["", side[5], "", side[0]],
            vec![side[4], "", own, "", side[1]],
            vec!["", side[3], "", side[2]],
        ]
    }
}

pub(super) fn explain_mask(f: &mut Formatter<'_>, grid: GridKind, mask: HexMask) -> fmt::Result {
    let bits = mask.bits();
    explain_sides(f, grid, mask, "joined")?;
    writeln!(f, "  tile       {bits} of a hex-64 sheet: column {}, row {}", bits % 8, bits / 8)?;
    let piece = |corner: usize| match (mask.connects(corner + 5), mask.connects(corner)) {
        (true, true) => "fill",
        (false, false) => "outer corner",
        _ => "edge",
    };
    let first = if grid == GridKind::HexFlat { "top left" } else { "top" };
    let pieces = Vec::from_iter((0..6).map(piece)).join(", ");
    writeln!(f, "  pieces     clockwise from the {first} corner: {pieces}")
}

pub(super) fn explain_patch(f: &mut Formatter<'_>, grid: GridKind, patch: HexPatch) -> fmt::Result {
    writeln!(f, "  a third of each of the six triangles round this cell")?;
    explain_sides(f, grid, patch.sides(), "filled")?;
    let own = if patch.centre() {
        "with 64 for the cell itself"
    } else {
        "the cell itself is not filled"
    };
    writeln!(f, "  tile       {}; {own}", patch.bits())
}

fn explain_sides(f: &mut Formatter<'_>, grid: GridKind, mask: HexMask, state: &str) -> fmt::Result {
    let names = match grid {
        GridKind::HexFlat => ["N", "NE", "SE", "S", "SW", "NW"],
        _ => ["NE", "E", "SE", "SW", "W", "NW"],
    };
    let order = Vec::from_iter(names.into_iter().rev()).join(" ");
    let set = Vec::from_iter((0..6).filter(|&side| mask.connects(side)).map(|side| names[side]));
    let (bits, set) = (mask.bits(), if set.is_empty() { "none".to_owned() } else { set.join(" ") });
    writeln!(f, "  sides      {bits:06b} ({order}) = {bits}; {state}: {set}")
}
