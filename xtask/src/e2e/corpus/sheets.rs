//! The real sheets, and how the corpus's manifest says that each is read.

use std::{fs, path::Path};

use anyhow::{Context, Result};
use tilewright_art::{Image, Layout, SheetOptions};

/// File, layout (empty if it is none of ours), tile size, and where its blocks start.
type Entry = (&'static str, &'static str, u32, &'static [(u32, u32)]);

const WHOLE: &[(u32, u32)] = &[(0, 0)];

const MANIFEST: [Entry; 32] = [
    ("autotiler_12x4", "", 16, WHOLE),
    ("autotiler_box_hole2", "box-hole-2x2", 16, WHOLE),
    ("autotiler_tilesetter", "tilesetter", 16, WHOLE),
    ("blobator_subblob", "subblob", 32, WHOLE),
    ("blobator_subblob.expected", "blobator", 32, WHOLE),
    ("caeles_template_8x6", "caeles-8x6", 32, WHOLE),
    ("easyrpg_world", "rpgmaker-xp", 16, &[(96, 0), (144, 0), (144, 64)]),
    ("intersect_a2_ground", "rpgmaker-a2", 32, &[(128, 192), (64, 288)]),
    ("jess_dual_grass", "dual-grid", 16, WHOLE),
    ("kenney_box_hole2", "box-hole-2x2", 16, WHOLE),
    ("kenney_box_hole3", "box-hole-3x3", 16, WHOLE),
    ("kenney_corners", "dual-grid", 16, WHOLE),
    ("kenney_godot_stacked", "godot", 16, &[(0, 0), (0, 64), (0, 128)]),
    ("kenney_sides", "sides16", 16, WHOLE),
    ("kenney_tilesetter", "tilesetter", 16, &[(16, 0)]),
    ("lunarfyre_minitiles", "minitiles", 32, WHOLE),
    ("phaser_blob", "rpgmaker-a2", 16, WHOLE),
    ("phaser_blob.expected", "ascending-1x47", 16, WHOLE),
    ("phaser_roundrect", "rpgmaker-a2", 32, WHOLE),
    ("tiled_wangblob", "cr31-7x7", 32, WHOLE),
    ("toku_example", "wolf", 48, WHOLE),
    ("toku_example.expected", "cr31-8x6", 48, WHOLE),
    ("toku_wall", "wolf", 48, WHOLE),
    ("webtyler_brick_island", "island-plus", 16, WHOLE),
    ("webtyler_grass_island", "island-plus", 16, WHOLE),
    ("webtyler_grass_mini", "minitiles", 16, WHOLE),
    ("webtyler_margin", "minitiles", 16, WHOLE),
    ("webtyler_margin.expected", "godot", 16, WHOLE),
    ("webtyler_mini", "minitiles", 16, WHOLE),
    ("webtyler_mini.expected", "godot", 16, WHOLE),
    ("webtyler_mountains_a2", "rpgmaker-a2", 16, WHOLE),
    ("webtyler_short_5x2", "", 16, WHOLE),
];

/// A file of the corpus.
pub(super) struct RealSheet {
    pub(super) name: &'static str,
    pub(super) image: Image,
    /// A right reading for each block that is known to be sound.
    pub(super) readings: Vec<SheetOptions>,
}

pub(super) fn load(folder: &Path) -> Result<Vec<RealSheet>> {
    let load = |&(name, layout, tile, blocks): &Entry| {
        let mut readings = Vec::new();
        for &(x, y) in blocks.iter().filter(|_| !layout.is_empty()) {
            let options = SheetOptions::default().layout(Layout::named(layout)?).tile(tile, tile);
            let options = if name == "webtyler_margin" { options.cut(8, 12) } else { options };
            readings.push(options.at(x, y));
        }
        Ok(RealSheet { name, image: picture(&folder.join(format!("{name}.png")))?, readings })
    };
    MANIFEST.iter().map(load).collect()
}

pub(super) fn picture(path: &Path) -> Result<Image> {
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(Image::from_png(&bytes)?)
}
