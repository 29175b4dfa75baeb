//! A map that shows off every material.

/// Bends, arms, a hole, a diagonal and a lone cell, with room round them for deep borders and
/// below them for wall faces.
const SPECIMEN: [&str; 11] = [
    ".............",
    "...####...#..",
    "...#####..#..",
    ".########.#..",
    ".#..####.....",
    ".#..#####....",
    ".#######.###.",
    "...#.###.###.",
    ".#.#.....###.",
    ".............",
    ".............",
];

/// A text map with a specimen of each material, in reading order. Each is given as its symbol, and
/// that of the material that it lies over.
pub(super) fn of_all(materials: &[(char, Option<char>)]) -> String {
    let columns = (1..).find(|columns| columns * columns >= materials.len()).unwrap_or(1);
    let mut map = String::new();
    for band in materials.chunks(columns) {
        for row in SPECIMEN {
            for column in 0..columns {
                let (own, ground) = band.get(column).copied().unwrap_or(('.', None));
                let spell = |cell| if cell == '#' { own } else { ground.unwrap_or(cell) };
                map.extend(row.chars().map(spell));
            }
            map.push('\n');
        }
    }
    map
}
