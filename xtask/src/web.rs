//! The studio as a folder for any static host.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use clap::Args;

use crate::{
    shell::{Run, root, target},
    wasm,
};

const MAX_GZIPPED: usize = 3_000_000;

/// The page loads this, and so does the worker that makes its exports.
const START: &str = "import start from \"./studio.js\";\nstart();\n";

#[derive(Args)]
pub(crate) struct Web {
    /// The folder to write [default: target/web]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

impl Web {
    pub(crate) fn run(self) -> Result<()> {
        build(&self.output.unwrap_or_else(usual_folder))
    }
}

pub(crate) fn usual_folder() -> PathBuf {
    target().join("web")
}

/// Writes the site, and fails if it is too heavy.
pub(crate) fn build(folder: &Path) -> Result<()> {
    let mut bindgen = wasm::tool("wasm-bindgen")?;
    let module = wasm::build("tilewright-studio")?;
    let flags = "--target web --no-typescript --out-name studio --out-dir";
    bindgen.args(flags.split(' ')).arg(folder).arg(module).run()?;
    let module = folder.join("studio_bg.wasm");
    wasm::shrink(&module, &module)?;

    let source = root().join("crates/tilewright-studio");
    fs::copy(source.join("web/index.html"), folder.join("index.html"))?;
    fs::copy(source.join("fonts/OFL.txt"), folder.join("typeface-licence.txt"))?;
    fs::copy(root().join("crates/tilewright/LICENSE-HEAPS"), folder.join("noise-licence.txt"))?;
    fs::write(folder.join("start.js"), START)?;

    let loaded = ["index.html", "start.js", "studio.js", "studio_bg.wasm"];
    let sizes = loaded.map(|name| wasm::gzipped_len(&folder.join(name)));
    let size = sizes.into_iter().sum::<Result<usize>>()?;
    println!("  wrote {}: {:.2} MB gzipped", folder.display(), size as f64 / 1e6);
    ensure!(size < MAX_GZIPPED, "the web studio must stay under {MAX_GZIPPED} bytes gzipped");
    Ok(())
}
