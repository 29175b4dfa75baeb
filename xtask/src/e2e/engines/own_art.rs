//! `render --own-art` on Tiled maps, held to Tiled's own rasterizer.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};

use super::{Cli, picture};
use crate::shell::{Run, corpus, tiled};

const MAPS: [&str; 7] = [
    "formats/data/tiled/examples/desert.tmx",
    "formats/data/tiled/encodings/tiled_flipped.tmx",
    "formats/data/tiled/encodings/tiled_group_layers.tmx",
    "formats/data/tiled/encodings/tiled_base64_zlib_infinite.tmx",
    "formats/data/grids/tiled/hexagonal-mini.tmx",
    "formats/data/grids/tiled/perspective_walls.tmx",
    "projects/tiled-pixel-platformer/tilemaps/tiles-inf-compressed.tmx",
];

/// Tiles larger than their cells in every flip, drawn from the far corner, in layers that are moved,
/// tinted, faded and hidden; and a collection of pictures.
const ODD: &str = r##"<map version="1.8" orientation="orthogonal" renderorder="left-up" width="4" height="3" tilewidth="16" tileheight="12">
 <tileset firstgid="1" name="large" tilewidth="32" tileheight="20" margin="1" spacing="2" columns="7">
  <tileoffset x="-3" y="2"/><image source="odd.png" width="265" height="199"/>
 </tileset>
 <tileset firstgid="100" name="collection" tilewidth="265" tileheight="199" columns="0">
  <tile id="5"><image source="odd.png" width="265" height="199"/></tile>
 </tileset>
 <layer name="a" width="4" height="3"><data encoding="csv">0,0,0,0,0,0,0,0,0,105,0,0</data></layer>
 <group name="b" offsetx="5" offsety="-7" tintcolor="#ff8000">
  <layer name="c" width="4" height="3" offsetx="-9"><data encoding="csv">
   1,536870914,1073741827,1610612740,0,0,0,0,2147483657,2684354570,3221225483,3758096396
  </data></layer>
  <layer name="d" width="4" height="3" opacity="0.6"><data encoding="csv">0,0,0,0,0,25,0,0,0,0,0,0</data></layer>
 </group>
 <layer name="e" width="4" height="3" visible="0" offsety="3"><data encoding="csv">9,9,9,9,9,9,9,9,9,9,9,9</data></layer>
</map>"##;

/// These have faults, so they are compared once they are mended.
const DIAMONDS: [&str; 2] = [
    "formats/data/grids/tiled/isometric-small.tmx",
    "formats/data/tiled/examples/isometric_staggered_grass_and_water.tmx",
];

/// Tiles that overlap their neighbours, on every grid that is not square.
fn askew() -> impl Iterator<Item = String> {
    let zigzags =
        ["x", "y"].into_iter().flat_map(|axis| ["odd", "even"].map(|index| (axis, index)));
    let zigzags = zigzags.flat_map(|zigzag| ["staggered", "hexagonal"].map(|name| (name, zigzag)));
    zigzags.chain([("isometric", ("y", "odd"))]).map(|(name, (axis, index))| {
        format!(
            r#"<map orientation="{name}" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="6" width="4" height="3" tilewidth="20" tileheight="14">
 <tileset firstgid="1" name="a" tilewidth="24" tileheight="20" margin="1" spacing="2">
  <tileoffset x="-3" y="2"/><image source="odd.png" width="265" height="199"/>
 </tileset>
 <layer name="a" width="4" height="3"><data encoding="csv">1,12,0,34,25,2147483664,47,8,0,50,1073741885,3</data></layer>
</map>"#
        )
    })
}

pub(super) fn check_tiled(cli: &Cli, scratch: &Path) -> Result<()> {
    fs::write(
        scratch.join("odd.png"),
        fs::read(corpus("formats/data/tiled/examples/tmw_desert_spacing.png")?)?,
    )?;
    fs::write(scratch.join("odd.tmx"), ODD)?;
    tiled("tiled")
        .current_dir(scratch)
        .args(["--export-map", "json", "odd.tmx", "odd.tmj"])
        .read()?;
    let mut maps = vec![scratch.join("odd.tmx"), scratch.join("odd.tmj")];
    maps.extend(MAPS.map(corpus).into_iter().collect::<Result<Vec<_>>>()?);
    for (number, text) in askew().enumerate() {
        let map = scratch.join(format!("askew-{number}.tmx"));
        fs::write(&map, text)?;
        maps.push(map);
    }
    for name in ["isometric_grass_and_water.png", "isometric_grass_and_water.tsx"] {
        fs::write(scratch.join(name), fs::read(corpus("formats/data/grids/tiled")?.join(name))?)?;
    }
    for (number, name) in DIAMONDS.into_iter().enumerate() {
        let map = scratch.join(format!("diamonds-{number}.tmx"));
        fs::write(&map, fs::read(corpus(name)?)?)?;
        cli.command(scratch, "update").arg(&map).read()?;
        cli.command(scratch, "update --check").arg(&map).read()?;
        maps.push(map);
    }
    maps.iter()
        .try_for_each(|map| compare(cli, scratch, map).with_context(|| map.display().to_string()))
}

fn compare(cli: &Cli, scratch: &Path, map: &Path) -> Result<()> {
    cli.command(scratch, "render --own-art -o ours.png").arg(map).read()?;
    tiled("tmxrasterizer")
        .current_dir(scratch)
        .args(["--no-smoothing", "--hide-layer", "Object group"])
        .arg(map)
        .arg("theirs.png")
        .read()?;
    let (ours, theirs) =
        (picture::load(&scratch.join("ours.png"))?, picture::load(&scratch.join("theirs.png"))?);
    ensure!(ours.size() == theirs.size(), "it is {ours:?}, and {theirs:?} in Tiled");
    picture::expect_pixels(&theirs, (0, 0), &ours, 2)
}
