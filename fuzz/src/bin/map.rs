//! Text, table, JSON, PNG and Moving AI maps. The first byte picks the kind and the legend.
#![no_main]

use tilewright_formats::{Legend, MapReader, NoFiles};

const NAMES: [&str; 7] = ["a.txt", "a.csv", "a.tsv", "a.json", "a.png", "a.map", "-"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, bytes @ ..] = input else { return };
    let legend = match choice / 8 % 3 {
        0 => Legend::guess(),
        1 => Legend::guess().merge().empty(['#'.into()]),
        _ => Legend::project().claim('#', 1).claim(1, 2).claim("wall", 3),
    };
    match MapReader::new(legend).read(
        NAMES[usize::from(choice % 8) % NAMES.len()],
        bytes,
        &mut NoFiles,
    ) {
        Ok(map) => {
            let highest = map.layers()[0].grid().as_slice().iter().copied().max();
            assert!(highest.is_some_and(|cell| cell == 0 || map.values().count() > 0));
        }
        Err(error) => assert!(error.file().is_some(), "{error}"),
    }
});
