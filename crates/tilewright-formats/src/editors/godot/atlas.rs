//! A `TileSetAtlasSource`: a picture, and which of its pixels each tile and frame takes.

use std::collections::BTreeMap;

use tilewright::{Material, Rect};

use super::{
    DIGESTS, SOURCE_MATERIAL,
    project::{File, Project, Reference, Target},
    resource::{Section, Value},
};
use crate::Error;

/// A picture, and where the texture starts in it.
type Texture = (Reference, (u32, u32));

pub(super) struct Atlas {
    pub(super) texture: Option<Texture>,
    /// Whether an update has added it, for our art.
    pub(super) is_ours: bool,
    /// Of all its tiles.
    pub(super) material: Option<String>,
    margins: (u16, u16),
    separation: (u16, u16),
    region: (u16, u16),
    /// Those that are large or animated.
    tiles: BTreeMap<(u16, u16), Extent>,
}

/// What a tile takes of the atlas, counted in regions.
struct Extent {
    size: (u16, u16),
    /// Of frames. With 0, they are all in one row.
    columns: u16,
    separation: (u16, u16),
    speed: f64,
    seconds: Vec<f64>,
}

impl Extent {
    const PLAIN: Self =
        Self { size: (1, 1), columns: 0, separation: (0, 0), speed: 1.0, seconds: Vec::new() };
}

impl Atlas {
    pub(super) fn read(
        project: &mut Project<'_>,
        file: &File<'_>,
        section: &Section<'_>,
    ) -> Result<Self, Error> {
        let pair = |key, default| section.property(key).map_or(Ok(default), Value::pair);
        let material = section.property(SOURCE_MATERIAL).and_then(|it| it.text().ok());
        let mut atlas = Self {
            is_ours: section.property(DIGESTS).is_some(),
            material: material.filter(|it| !it.is_empty()).map(String::from),
            // Marks are of use without a picture.
            texture: texture(project, file, section.property("texture")).ok().flatten(),
            margins: pair("margins", (0, 0))?,
            separation: pair("separation", (0, 0))?,
            region: pair("texture_region_size", (16, 16))?,
            tiles: BTreeMap::new(),
        };
        for entry in &section.properties {
            let Some((place, key)) = Self::split_key(&entry.key) else { continue };
            if key != "size_in_atlas" && !key.starts_with("animation_") {
                continue;
            }
            let (tile, value) = (atlas.tiles.entry(place).or_insert(Extent::PLAIN), entry.value);
            let frame =
                key.strip_prefix("animation_frame_").and_then(|it| it.strip_suffix("/duration"));
            match (key, frame.map(str::parse::<usize>)) {
                ("size_in_atlas", _) => tile.size = value.pair()?,
                ("animation_columns", _) => tile.columns = value.scalar()?,
                ("animation_separation", _) => tile.separation = value.pair()?,
                ("animation_speed", _) => tile.speed = value.scalar()?,
                ("animation_frames_count", _) => {
                    tile.seconds.resize(value.scalar::<usize>()?.min(Material::MAX_FRAMES), 1.0);
                }
                (_, Some(Ok(frame))) if frame < Material::MAX_FRAMES => {
                    tile.seconds.resize(tile.seconds.len().max(frame + 1), 1.0);
                    tile.seconds[frame] = value.scalar()?;
                }
                _ => {}
            }
        }
        Ok(atlas)
    }

    /// Takes the `column:row/` off a tile's key.
    pub(super) fn split_key(key: &str) -> Option<((u16, u16), &str)> {
        let (place, rest) = key.split_once('/')?;
        let (column, row) = place.split_once(':')?;
        Some(((column.parse().ok()?, row.parse().ok()?), rest))
    }

    /// The pixels and the milliseconds of each frame of a tile: at least one.
    pub(super) fn frames(&self, place: (u16, u16)) -> Vec<(Rect, u32)> {
        let plain = Extent::PLAIN;
        let tile = self.tiles.get(&place).unwrap_or(&plain);
        let start = self.texture.as_ref().map_or((0, 0), |texture| texture.1);
        let span = |axis: fn((u16, u16)) -> u16, start: u32, step: u64| {
            let of = |pair| u64::from(axis(pair));
            let pitch = of(self.region) + of(self.separation);
            let first = of(place) + step * (of(tile.size) + of(tile.separation));
            let at = u64::from(start) + of(self.margins) + first * pitch;
            let length = (of(tile.size) * pitch).saturating_sub(of(self.separation));
            (at.min(1 << 20) as i32, length.min(1 << 20) as u32)
        };
        let frame = |(frame, seconds): (u64, &f64)| {
            let columns = if tile.columns == 0 { u64::MAX } else { tile.columns.into() };
            let (x, width) = span(|pair| pair.0, start.0, frame % columns);
            let (y, height) = span(|pair| pair.1, start.1, frame / columns);
            (Rect::new(x, y, width, height), (seconds / tile.speed * 1000.0).round() as u32)
        };
        let seconds = if tile.seconds.is_empty() { &[0.0] } else { &tile.seconds[..] };
        (0..).zip(seconds).map(frame).collect()
    }
}

/// Follows a texture that wraps another down to its picture.
fn texture(
    project: &mut Project<'_>,
    file: &File<'_>,
    value: Option<Value<'_>>,
) -> Result<Option<Texture>, Error> {
    let Some(value) = value else { return Ok(None) };
    if let Some(Target::Outside(reference)) = file.target(value)?
        && !reference.path.ends_with(".tres")
    {
        return Ok(Some((reference, (0, 0))));
    }
    let found = project.follow(file, value, |project, file, section| {
        let inner = section.property("diffuse_texture").or(section.property("atlas"));
        let region = section.property("region").map(|it| it.numbers("Rect2")).transpose()?;
        let [x, y, _, _] = region.unwrap_or_default().map(|it: f64| it as u32);
        let moved = |(picture, at): (_, (u32, u32))| {
            (picture, (at.0.saturating_add(x), at.1.saturating_add(y)))
        };
        Ok(texture(project, file, inner)?.map(moved))
    });
    found.map(Option::flatten)
}
