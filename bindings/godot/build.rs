//! Lists the add-on's files, so that a new one cannot be forgotten.

use std::{env, error::Error, fs, path::Path};

const ADDON: &str = "addons/tilewright";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={ADDON}");
    let (mut folders, mut entries) = (vec![ADDON.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(&folder)? {
            let name = entry?.file_name().display().to_string();
            let path = format!("{folder}/{name}");
            // Opening the demo leaves these, and each project must have its own.
            if name.starts_with('.') || name.ends_with(".uid") || name.ends_with(".import") {
                continue;
            } else if Path::new(&path).is_dir() {
                folders.push(path);
            } else {
                let whole = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?})");
                entries.push(format!("({path:?}, include_bytes!({whole}))"));
            }
        }
    }
    entries.sort();
    let list = format!("&[{}]", entries.join(", "));
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("files.rs"), list)?)
}
