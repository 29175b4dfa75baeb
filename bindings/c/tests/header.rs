//! The committed header is the one that the source generates.

use std::{env, fs, path::Path};

#[test]
fn the_header_is_in_step_with_the_source() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let config = cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(root.join("src/lib.rs"));
    let mut generated = Vec::new();
    builder.generate().unwrap().write(&mut generated);
    let generated = String::from_utf8(generated).unwrap();

    let path = root.join("include/tilewright.h");
    if env::var_os("TILEWRIGHT_BLESS").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap().lines().eq(generated.lines()),
        "the header is stale: run `TILEWRIGHT_BLESS=1 cargo test -p tilewright-c`"
    );
}
