//! Exports for Godot 4. The engine takes seconds for each frame, so a reader of ours, first held
//! to files that the editor saved, draws the other frames and the large maps.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use base64::{Engine, engine::general_purpose::STANDARD};

use super::{
    cases::Case,
    picture::{self, Stamp, mask_at},
    resource::{Resource, Section, arguments, numbers, string, vector},
};
use crate::shell::{Run, corpus};

type Point = (i64, i64);

const PEERING_BITS: [&str; 8] = [
    "top_side",
    "top_right_corner",
    "right_side",
    "bottom_right_corner",
    "bottom_side",
    "bottom_left_corner",
    "left_side",
    "top_left_corner",
];

struct TileSet {
    tile_size: Point,
    /// Of each terrain set.
    modes: Vec<u8>,
    sources: HashMap<i64, Source>,
}

#[derive(Default)]
struct Source {
    texture: PathBuf,
    margins: Point,
    separation: Point,
    size: Point,
    tiles: BTreeMap<Point, Tile>,
}

#[derive(Default)]
struct Tile {
    is_declared: bool,
    terrain_set: Option<usize>,
    peering: u8,
    polygons: usize,
    durations: Vec<f64>,
    frame_columns: i64,
    frame_separation: Point,
}

/// A source and the place of a tile in it, by cell.
type Cells = BTreeMap<Point, (i64, Point)>;

impl TileSet {
    fn of(scene: &Resource, node: &Section) -> Result<Self> {
        match node.need("tile_set")? {
            inner if inner.starts_with("Sub") => Self::read(scene, scene.follow(inner)?),
            outer => Self::load(&scene.file(outer)?),
        }
    }

    fn load(path: &Path) -> Result<Self> {
        let file = Resource::load(path)?;
        Self::read(&file, file.main()?)
    }

    fn read(file: &Resource, section: &Section) -> Result<Self> {
        let modes = (0..).map_while(|set| section.get(&format!("terrain_set_{set}/mode")));
        let modes = modes.map(str::parse).collect::<Result<Vec<u8>, _>>()?;
        let mut sources = HashMap::new();
        for (key, value) in &section.properties {
            if let Some(id) = key.strip_prefix("sources/") {
                sources.insert(id.parse()?, Source::read(file, file.follow(value)?)?);
            }
        }
        let has_physics = section.get("physics_layer_0/collision_layer").is_some();
        for tile in sources.values().flat_map(|source| source.tiles.values()) {
            ensure!(tile.polygons == 0 || has_physics, "a polygon is on no physics layer");
            let allowed = match tile.terrain_set.map(|set| modes.get(set)) {
                Some(None) => bail!("a tile is in no declared terrain set"),
                Some(Some(0)) => 0xff,
                Some(Some(1)) => 0xaa,
                Some(Some(_)) => 0x55,
                None => 0,
            };
            ensure!(tile.peering & !allowed == 0, "a tile has a peering bit that its mode lacks");
        }
        Ok(Self { tile_size: section.vector("tile_size", 16)?, modes, sources })
    }

    fn tile(&self, (source, at): (i64, Point)) -> Result<&Tile> {
        let tile = self.sources.get(&source).and_then(|source| source.tiles.get(&at));
        tile.with_context(|| format!("source {source} declares no tile at {at:?}"))
    }

    /// How many cells are of a corners-and-sides terrain. Each must have the peering bits that its
    /// neighbours imply.
    fn check_peering(&self, cells: &Cells) -> Result<usize> {
        let set_at = |at| cells.get(&at).and_then(|&cell| self.tile(cell).ok()?.terrain_set);
        let mut checked = 0;
        for (&at, &cell) in cells {
            let tile = self.tile(cell)?;
            if tile.terrain_set.is_some_and(|set| self.modes[set] == 0) {
                let mask = mask_at(at, |other| set_at(other) == tile.terrain_set);
                ensure!(
                    tile.peering == mask,
                    "cell {at:?} has peering bits {}, not {mask}",
                    tile.peering
                );
                checked += 1;
            }
        }
        Ok(checked)
    }
}

impl Source {
    /// Lines take effect in order, so any that comes too early is an error.
    fn read(file: &Resource, section: &Section) -> Result<Self> {
        let mut source = Self { size: (16, 16), ..Self::default() };
        for (key, value) in &section.properties {
            let Some((place, key)) = key.split_once('/') else {
                ensure!(source.tiles.is_empty(), "`{key}` comes after a tile");
                match key.as_str() {
                    "texture" => source.texture = file.file(value)?,
                    "margins" => source.margins = vector(value)?,
                    "separation" => source.separation = vector(value)?,
                    "texture_region_size" => source.size = vector(value)?,
                    "resource_name" => drop(string(value)?),
                    _ => bail!("a source has no `{key}`"),
                }
                continue;
            };
            let tile = source.tiles.entry(vector(&place.replace(':', ","))?).or_default();
            tile.set(key, value).with_context(|| format!("{place}/{key}"))?;
        }
        for (&at, tile) in &source.tiles {
            ensure!(tile.is_declared, "tile {at:?} is never declared");
            let mut later = (1..tile.durations.len()).map(|frame| tile.frame(at, frame));
            ensure!(
                later.all(|at| !source.tiles.contains_key(&at)),
                "a frame of {at:?} is a tile too"
            );
        }
        Ok(source)
    }

    fn pixel(&self, at: Point) -> Point {
        let along = |at, margin, size, gap| margin + at * (size + gap);
        (
            along(at.0, self.margins.0, self.size.0, self.separation.0),
            along(at.1, self.margins.1, self.size.1, self.separation.1),
        )
    }

    fn check_texture(&self) -> Result<()> {
        let (width, height) = picture::load(&self.texture)?.size();
        for (&at, tile) in &self.tiles {
            let (x, y) = self.pixel(tile.frame(at, tile.durations.len().max(1) - 1));
            ensure!(
                x + self.size.0 <= width.into() && y + self.size.1 <= height.into(),
                "tile {at:?} leaves its texture"
            );
        }
        Ok(())
    }
}

impl Tile {
    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match key.split('/').collect::<Vec<_>>()[..] {
            ["animation_columns"] if self.durations.is_empty() => {
                self.frame_columns = value.parse()?
            }
            ["animation_separation"] if self.durations.is_empty() => {
                self.frame_separation = vector(value)?
            }
            [frame, "duration"] if frame == format!("animation_frame_{}", self.durations.len()) => {
                self.durations.push(value.parse()?);
            }
            ["0"] => self.is_declared = true,
            ["animation_speed" | "animation_mode" | "next_alternative_id" | "size_in_atlas"] => {}
            [alternative, ..] if alternative.parse().is_ok_and(|number: u16| number > 0) => {}
            ["0", ..] if !self.is_declared => bail!("it comes before the tile is declared"),
            ["0", "terrain_set"] => self.terrain_set = Some(value.parse()?),
            ["0", "terrain"] if self.terrain_set.is_some() => {}
            ["0", "terrains_peering_bit", name] if self.terrain_set.is_some() => {
                self.peering |=
                    1 << PEERING_BITS.iter().position(|bit| *bit == name).context("no such bit")?;
            }
            ["0", "physics_layer_0", polygon, "points"]
                if polygon == format!("polygon_{}", self.polygons) =>
            {
                let count = numbers(value)?.len();
                ensure!(count >= 6 && count % 2 == 0, "a polygon needs three points");
                self.polygons += 1;
            }
            ["0", "physics_layer_0", _, "one_way"] if self.polygons > 0 => {}
            ["0", "physics_layer_0", "linear_velocity" | "angular_velocity"] => {}
            ["0", "probability"] => drop(value.parse::<f64>()?),
            ["0", "custom_data_0"] => {}
            _ => bail!("it is unknown, or out of order"),
        }
        Ok(())
    }

    fn frame(&self, at: Point, frame: usize) -> Point {
        let (frame, columns, gap) = (frame as i64, self.frame_columns, self.frame_separation);
        let (x, y) = if columns > 0 { (frame % columns, frame / columns) } else { (frame, 0) };
        (at.0 + (1 + gap.0) * x, at.1 + (1 + gap.1) * y)
    }
}

fn cells(node: &Section) -> Result<Cells> {
    let bytes = match (node.get("tile_map_data"), node.get("layer_0/tile_data")) {
        (Some(data), _) => {
            let bytes = STANDARD.decode(string(arguments(data))?)?;
            bytes.strip_prefix(&[0, 0]).context("the format number is not 0")?.to_vec()
        }
        (None, Some(data)) => {
            numbers(data)?.into_iter().flat_map(|n| (n as i32).to_le_bytes()).collect()
        }
        (None, None) => Vec::new(),
    };
    let (records, rest) = bytes.as_chunks::<12>();
    ensure!(rest.is_empty(), "the cells end in mid-record");
    let cell = |record: &[u8; 12]| {
        let field = |at: usize| i64::from(i16::from_le_bytes([record[2 * at], record[2 * at + 1]]));
        ((field(0), field(1)), (field(2), (field(3), field(4))))
    };
    Ok(records.iter().map(cell).collect())
}

/// The figures are those that the samples are known to have.
pub(super) fn prove_reader(data: &Path) -> Result<()> {
    let samples = data.join("godot4");
    for (file, count) in [("skeleton/level.tscn", 565), ("dual/Jess.tscn", 3225)] {
        let scene = Resource::load(&samples.join(file))?;
        let node = scene.of_type("TileMapLayer").next().context("no TileMapLayer")?;
        let (tiles, cells) = (TileSet::of(&scene, node)?, cells(node)?);
        ensure!(cells.len() == count, "{file} has {} cells", cells.len());
        cells.values().try_for_each(|&cell| tiles.tile(cell).map(drop))?;
    }
    TileSet::load(&samples.join("skeleton/tileset.tres"))?
        .sources
        .values()
        .try_for_each(Source::check_texture)?;

    let scene = Resource::load(&samples.join("terrains/sidescroller_example.tscn"))?;
    let check = |node| TileSet::of(&scene, node)?.check_peering(&cells(node)?);
    let checked: usize = scene.of_type("TileMap").map(check).sum::<Result<_>>()?;
    ensure!(checked == 1014, "{checked} cells of the side-scroller were checked");

    let scene = Resource::load(&samples.join("terrains/animation_example.tscn"))?;
    let animated = TileSet::read(&scene, scene.of_type("TileSet").next().context("no TileSet")?)?;
    let mut tiles = animated.sources.values().flat_map(|source| source.tiles.values());
    ensure!(tiles.any(|tile| tile.durations.len() > 1), "no animation was found");
    Ok(())
}

pub(super) fn check(case: &Case, folder: &Path) -> Result<()> {
    let is_small = case.frames.len() > 1;
    if is_small {
        check_in_engine(case, folder)?;
    }
    if case.has_decals { Ok(()) } else { check_with_reader(case, folder) }
}

/// The engine loads it with no complaint, paints it the same again if a brush can, and draws it.
fn check_in_engine(case: &Case, folder: &Path) -> Result<()> {
    let (frame, time) = if case.has_decals { (1, "150") } else { (0, "0") };
    let (wanted, drawn) = (&case.frames[frame], folder.with_file_name("godot4.png"));
    let size = format!("{}x{}", wanted.width(), wanted.height());
    let mut oracle = Command::new("python3");
    oracle.arg("-B").arg(corpus("oracles/godot4-check-export")?).arg(folder);
    oracle.args((!case.is_plain).then_some("--no-repaint"));
    oracle.args(["--time", time, "--size", &size, "--picture"]).arg(&drawn).read()?;
    picture::expect_pixels(&picture::load(&drawn)?, (0, 0), wanted, case.tolerance)
}

fn check_with_reader(case: &Case, folder: &Path) -> Result<()> {
    let scene = Resource::load(&folder.join("map.tscn"))?;
    let tiles = TileSet::load(&folder.join("tileset.tres"))?;
    for source in tiles.sources.values() {
        source.check_texture()?;
        let masks: BTreeSet<u8> = source.tiles.values().map(|tile| tile.peering).collect();
        let mode =
            source.tiles.values().find_map(|tile| tile.terrain_set).map(|set| tiles.modes[set]);
        ensure!(
            matches!((mode, masks.len()), (Some(0), 47) | (Some(1), 15) | (None, 1)),
            "a terrain lacks cases"
        );
    }
    for (frame, wanted) in case.frames.iter().enumerate() {
        let mut stamps = Vec::new();
        for node in scene.of_type("TileMapLayer") {
            ensure!(scene.file(node.need("tile_set")?)? == folder.join("tileset.tres"));
            let (cells, offset) = (cells(node)?, node.vector("position", 0)?);
            if case.is_plain && frame == 0 {
                tiles.check_peering(&cells)?;
            }
            for ((x, y), cell) in cells {
                let (tile, source) = (tiles.tile(cell)?, &tiles.sources[&cell.0]);
                let from = source.pixel(tile.frame(cell.1, frame % tile.durations.len().max(1)));
                let to = (offset.0 + x * tiles.tile_size.0, offset.1 + y * tiles.tile_size.1);
                stamps.push(Stamp { file: source.texture.clone(), from, size: source.size, to });
            }
        }
        picture::expect_drawing(&stamps, wanted, case.tolerance)
            .with_context(|| format!("frame {frame}"))?;
    }
    Ok(())
}
