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

/// A text map with a specimen of each symbol, in reading order.
pub(super) fn of_all(symbols: &[char]) -> String {
    let columns = (1..).find(|columns| columns * columns >= symbols.len()).unwrap_or(1);
    let mut map = String::new();
    for band in symbols.chunks(columns) {
        for row in SPECIMEN {
            for column in 0..columns {
                let filled = band.get(column).copied().unwrap_or('.');
                map.extend(row.chars().map(|cell| if cell == '#' { filled } else { cell }));
            }
            map.push('\n');
        }
    }
    map
}
