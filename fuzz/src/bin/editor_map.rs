//! Tiled and LDtk maps. What follows a zero byte is every file that the map refers to.
#![no_main]

use tilewright_formats::{Legend, MapReader};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [choice, bytes @ ..] = input else { return };
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    let (map, other) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    let name = ["a.tmx", "a.tmj", "a.ldtk"][usize::from(choice % 3)];
    let legend = if choice & 128 == 0 { Legend::guess().merge() } else { Legend::guess() };
    match MapReader::new(legend).read(name, map, &mut |_: &str| Ok(other.to_vec())) {
        Ok(map) => {
            let first = map.layers()[0].grid().bounds();
            assert!(map.layers().iter().all(|layer| layer.grid().bounds() == first));
        }
        Err(error) => assert!(error.file().is_some(), "{error}"),
    }
});
