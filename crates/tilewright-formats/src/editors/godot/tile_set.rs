//! A `TileSet` resource: its terrain marks, and where each tile's pixels lie.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
    rc::Rc,
};

use tilewright::{Flip, GridKind};
use tilewright_art::Rgba;

use super::{
    FRINGE, MATERIAL, TILESET,
    atlas::Atlas,
    cells::{tile_id, tile_numbers},
    project::{File, Project},
    resource::{Section, Value},
};
use crate::{
    Error, ErrorKind,
    cells::lattice::{Lattice, Order},
    marks::{MarkedTile, Marks, Matching, Terrain, TerrainSet, TileId},
    names::file_name,
};

const MAX_TILES: usize = 1 << 20;

pub(super) struct TileSet {
    /// Its file, and where its section starts in that.
    pub(super) home: (Rc<str>, usize),
    /// The size of a cell.
    pub(super) cell: (u32, u32),
    pub(super) lattice: Lattice,
    /// The pixels of one of the lattice's steps.
    pitch: [f64; 2],
    /// Whether it has terrains on hexes that only their corners tell apart.
    pub(super) has_hex_corners: bool,
    pub(super) terrain_sets: Vec<TerrainSet>,
    pub(super) atlases: BTreeMap<u16, Atlas>,
    pub(super) tiles: BTreeMap<TileId, Tile>,
}

/// One alternative of a tile.
pub(super) struct Tile {
    pub(super) flip: Flip,
    pub(super) tint: Rgba,
    /// How far up and left of the cell's centre its own centre is drawn.
    pub(super) origin: (i32, i32),
    pub(super) z_index: i32,
    pub(super) probability: f64,
    /// What its custom data of that name says.
    pub(super) material: Option<String>,
    /// Whether its own cell is empty.
    pub(super) is_fringe: bool,
    /// The number of its terrain set in the file.
    set: Option<usize>,
    centre: Terrain,
    marks: Marks,
    /// How many corners of a hex have a terrain.
    hex_corners: usize,
    /// Its custom data, and which kinds of shape it has.
    behaviour: BTreeMap<String, String>,
    /// A hash of its collision polygons.
    collision: u64,
    /// The terrain that it belongs to, by set and place.
    terrain: Option<(usize, Terrain)>,
}

impl Default for Tile {
    fn default() -> Self {
        Self {
            flip: Flip::NONE,
            tint: [255; 4],
            origin: (0, 0),
            z_index: 0,
            probability: 1.0,
            material: None,
            set: None,
            centre: 0,
            marks: Marks::default(),
            hex_corners: 0,
            is_fringe: false,
            behaviour: BTreeMap::new(),
            collision: 0,
            terrain: None,
        }
    }
}

impl TileSet {
    pub(super) fn read(
        project: &mut Project<'_>,
        file: &File<'_>,
        section: &Section<'_>,
    ) -> Result<Self, Error> {
        let class = file.class_of(section);
        if class != "TileSet" {
            let cause =
                format!("this is a {:.60}, not a TileSet", class.escape_debug().to_string());
            return Err(Error::unsupported(cause, "give the file that the tile set is saved in"));
        }
        let cell: (u32, u32) = section.property("tile_size").map_or(Ok((16, 16)), Value::pair)?;
        let (lattice, [across, down]) = lattice(section)?;
        let mut set = Self {
            home: (Rc::clone(&file.path), section.span.start),
            cell,
            lattice,
            pitch: [across * f64::from(cell.0), down * f64::from(cell.1)],
            has_hex_corners: false,
            terrain_sets: Vec::new(),
            atlases: BTreeMap::new(),
            tiles: BTreeMap::new(),
        };
        let material_key = section.properties.iter().find_map(|entry| {
            let layer = entry.key.strip_prefix("custom_data_layer_")?.strip_suffix("/name")?;
            entry
                .value
                .text()
                .ok()?
                .eq_ignore_ascii_case(MATERIAL)
                .then(|| format!("custom_data_{layer}"))
        });
        for entry in &section.properties {
            let Some(Ok(source)) = entry.key.strip_prefix("sources/").map(str::parse) else {
                continue;
            };
            project.follow(file, entry.value, |project, file, section| {
                // The other kind of source holds scenes.
                if file.class_of(section) == "TileSetAtlasSource" {
                    set.atlases.insert(source, Atlas::read(project, file, section)?);
                    set.add_tiles(source, section, material_key.as_deref())?;
                }
                Ok(())
            })?;
        }
        for (number, terrain_set) in terrain_sets(section)? {
            set.add_terrain_set(number, terrain_set);
        }
        Ok(set)
    }

    /// Reads the keys `column:row/alternative` and those below them.
    fn add_tiles(
        &mut self,
        source: u16,
        section: &Section<'_>,
        material_key: Option<&str>,
    ) -> Result<(), Error> {
        for entry in &section.properties {
            let Some(((column, row), rest)) = Atlas::split_key(&entry.key) else { continue };
            let (alternative, key) = rest.split_once('/').unwrap_or((rest, ""));
            let Ok(alternative) = alternative.parse() else { continue };
            let tile = self.tiles.entry(tile_id([source, column, row, alternative])).or_default();
            tile.set(key, entry.value, self.lattice.grid)?;
            if Some(key) == material_key {
                tile.material =
                    entry.value.text().ok().filter(|it| !it.is_empty()).map(String::from);
            }
        }
        if self.tiles.len() > MAX_TILES {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "the tile set has over 2^20 tiles",
                "split it",
            ));
        }
        Ok(())
    }

    fn add_terrain_set(&mut self, number: usize, mut set: TerrainSet) {
        let is_hex = self.lattice.grid.is_hex();
        let minds_corners = is_hex && set.matching == Matching::Both;
        if is_hex && set.matching == Matching::Corners {
            self.has_hex_corners = true;
        } else if is_hex {
            set.matching = Matching::Sides;
        }
        // Godot drops the marks that the set's mode or its list of terrains has no room for.
        let known = |mark: Terrain| if usize::from(mark) <= set.terrains.len() { mark } else { 0 };
        let counts = |place: usize| match set.matching {
            matching if is_hex => matching == Matching::Sides,
            Matching::Sides => place.is_multiple_of(2),
            Matching::Corners => !place.is_multiple_of(2),
            Matching::Both => true,
        };
        for (&id, tile) in self.tiles.iter_mut().filter(|(_, tile)| tile.set == Some(number)) {
            let marks =
                std::array::from_fn(|at| if counts(at) { known(tile.marks.0[at]) } else { 0 });
            (tile.marks, tile.centre) = (Marks(marks), known(tile.centre));
            let count = |mark: &Terrain| marks.iter().filter(|&other| other == mark).count();
            let most = marks.into_iter().filter(|&it| it != 0).max_by_key(|it| (count(it), !*it));
            let Some(terrain) = Some(tile.centre).filter(|&it| it != 0).or(most) else { continue };
            tile.terrain = Some((self.terrain_sets.len(), terrain));
            let mut hasher = DefaultHasher::new();
            tile.behaviour.hash(&mut hasher);
            let Tile { marks, centre, mut probability, collision, .. } = *tile;
            // A hex with a hole at a corner is a last resort, as only sides are matched.
            let is_inner = |&side: &usize| marks.0[side] != 0 && marks.0[(side + 1) % 6] != 0;
            if minds_corners && tile.hex_corners < (0..6).filter(is_inner).count() {
                probability *= 1e-9;
            }
            set.tiles.push(MarkedTile {
                id,
                marks,
                centre,
                probability,
                behaviour: hasher.finish(),
                collision,
            });
        }
        self.terrain_sets.push(set);
    }

    pub(super) fn has_terrains(&self) -> bool {
        self.terrain_sets.iter().any(|set| !set.tiles.is_empty())
    }

    /// What a tile is made of: its `material`, or else its terrain.
    pub(super) fn name_of(&self, id: TileId) -> Option<&str> {
        let tile = self.tiles.get(&id)?;
        let terrain = |(set, terrain): (usize, Terrain)| {
            &self.terrain_sets[set].terrains[usize::from(terrain) - 1]
        };
        let of_source = || self.atlas_of(id)?.material.as_ref();
        tile.material.as_ref().or_else(of_source).or(tile.terrain.map(terrain)).map(String::as_str)
    }

    fn atlas_of(&self, id: TileId) -> Option<&Atlas> {
        self.atlases.get(&tile_numbers(id)[0])
    }

    pub(super) fn may_be_exported(&self) -> bool {
        file_name(&self.home.0) == TILESET
    }

    /// Whether an update has added a tile, for our art.
    pub(super) fn is_brought(&self, id: TileId) -> bool {
        self.atlas_of(id).is_some_and(|atlas| atlas.is_ours)
    }

    /// Whether an update or an export has made a tile.
    pub(super) fn is_made(&self, id: TileId) -> bool {
        let texture = self.atlas_of(id).and_then(|atlas| atlas.texture.as_ref());
        let is_in_atlas = texture.is_some_and(|it| file_name(&it.0.path).starts_with("atlas-"));
        self.is_brought(id) || self.may_be_exported() && is_in_atlas
    }

    /// Whether a tile has custom data or shapes.
    pub(super) fn has_data(&self, id: TileId) -> bool {
        self.tiles.get(&id).is_some_and(|tile| !tile.behaviour.is_empty())
    }

    /// Whether a terrain lies on the corners of four-sided cells.
    pub(super) fn is_of_corners(&self, terrain: &str) -> bool {
        let mut sets = self.terrain_sets.iter().filter(|set| set.matching == Matching::Corners);
        !self.lattice.grid.is_hex() && sets.any(|set| set.terrains.iter().any(|it| it == terrain))
    }

    /// A dual grid lies half a tile, rounded down, left of its cells and up: on diamonds, straight up.
    pub(super) fn dual_lift(&self) -> [f64; 2] {
        [if self.lattice.is_square() { self.cell.0 } else { 0 }, self.cell.1]
            .map(|it| (it / 2).into())
    }

    /// For a tile of a corner set, whether its terrain lies at its south-east corner.
    pub(super) fn holds_south_east(&self, id: TileId) -> Option<bool> {
        let tile = self.tiles.get(&id)?;
        let (set, terrain) = tile.terrain?;
        let has_corners = self.terrain_sets[set].matching == Matching::Corners;
        (has_corners && !self.lattice.grid.is_hex()).then(|| tile.marks.0[3] == terrain)
    }

    /// The top left of the box round a cell, in pixels.
    pub(super) fn corner(&self, cell: (i32, i32)) -> [f64; 2] {
        let (across, down) = self.lattice.steps(cell);
        [across as f64 * self.pitch[0], down as f64 * self.pitch[1]]
    }

    pub(super) fn expect_squares(&self) -> Result<(), Error> {
        if self.lattice.is_square() {
            return Ok(());
        }
        let cause = format!("the tile set's grid is {}", self.lattice.grid.name());
        Err(Error::unsupported(cause, "only square tile sets can be used for this"))
    }
}

impl Tile {
    /// Whether it is in a terrain set, with a terrain.
    pub(super) fn is_marked(&self) -> bool {
        self.terrain.is_some()
    }

    fn set(&mut self, key: &str, value: Value<'_>, grid: GridKind) -> Result<(), Error> {
        // Terrains count from 0, and -1 is none.
        let terrain = || value.scalar().map(|it: i32| it.saturating_add(1).try_into().unwrap_or(0));
        match key.split_once('/').unwrap_or((key, "")) {
            ("flip_h", _) => self.flip.x = value.scalar()?,
            ("flip_v", _) => self.flip.y = value.scalar()?,
            ("transpose", _) => self.flip.diagonal = value.scalar()?,
            ("modulate", _) => self.tint = value.colour()?,
            ("texture_origin" | "texture_offset", _) => self.origin = value.pair()?,
            ("metadata", FRINGE) => self.is_fringe = true,
            ("z_index", _) => self.z_index = value.scalar()?,
            ("probability", _) => {
                self.probability = value.scalar::<f64>()?.max(0.0).min(f32::MAX.into())
            }
            ("terrain_set", _) => self.set = value.scalar::<i32>()?.try_into().ok(),
            ("terrain", _) => self.centre = terrain()?,
            ("terrains_peering_bit", name) => {
                match super::peering::peering_bits(grid).iter().position(|bit| *bit == name) {
                    Some(place) => self.marks.0[place] = terrain()?,
                    None => self.hex_corners += usize::from(name.ends_with("_corner")),
                }
            }
            (layer, "") if layer.starts_with("custom_data_") => {
                self.behaviour.insert(layer.to_owned(), value.raw().to_owned());
            }
            (layer, part) if part.starts_with("polygon") && value.raw() != "0" => {
                self.behaviour.insert(layer.to_owned(), String::new());
                if layer.starts_with("physics_") {
                    let mut hasher = DefaultHasher::new();
                    (self.collision, key, value.raw()).hash(&mut hasher);
                    self.collision = hasher.finish();
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// The grid, and how much of a cell one of its steps is. Offset squares meet as hexes do.
fn lattice(section: &Section<'_>) -> Result<(Lattice, [f64; 2]), Error> {
    let choice = |key, count: usize| {
        let Some(value) = section.property(key) else { return Ok(0) };
        let choice = value.scalar().ok().filter(|&it: &usize| it < count);
        choice.ok_or_else(|| value.fault(&format!("is no `{key}` that Godot has")))
    };
    let shifts_columns = choice("tile_offset_axis", 2)? == 1;
    let order = [
        Order::Zigzag { shifts_columns, shifts_even: false },
        Order::Zigzag { shifts_columns, shifts_even: true },
        Order::StairsRight,
        Order::StairsDown,
        Order::DiamondRight,
        Order::DiamondDown,
    ][choice("tile_layout", 6)?];
    let shape = choice("tile_shape", 4)?;
    let overlap = if shape == 2 { 1.0 } else { 0.75 };
    let (grid, pitch) = match shape {
        0 => return Ok((Lattice::default(), [1.0; 2])),
        1 => (GridKind::Isometric, [0.5; 2]),
        _ if shifts_columns => (GridKind::HexFlat, [overlap, 0.5]),
        _ => (GridKind::HexPointy, [0.5, overlap]),
    };
    Ok((Lattice { grid, order }, pitch))
}

/// The keys `terrain_set_N/…`, by N, with no tiles yet.
fn terrain_sets(section: &Section<'_>) -> Result<BTreeMap<usize, TerrainSet>, Error> {
    let mut sets = BTreeMap::new();
    for entry in &section.properties {
        let parts = entry.key.strip_prefix("terrain_set_").and_then(|rest| rest.split_once('/'));
        let Some((Ok(number), key)) = parts.map(|(it, key)| (it.parse::<u8>(), key)) else {
            continue;
        };
        let set = sets.entry(number.into()).or_insert_with(|| TerrainSet {
            name: format!("terrain set {number}"),
            matching: Matching::Both,
            terrains: Vec::new(),
            tiles: Vec::new(),
            flips: Vec::new(),
            prefers_unflipped: true,
        });
        if key == "mode" {
            let modes = [Matching::Both, Matching::Corners, Matching::Sides];
            let mode = modes.get(entry.value.scalar::<usize>()?);
            set.matching = *mode.ok_or_else(|| entry.value.fault("is not a terrain mode"))?;
        }
        let parts = key.strip_prefix("terrain_").and_then(|rest| rest.split_once('/'));
        let Some((Ok(terrain), key)) = parts.map(|(it, key)| (it.parse::<usize>(), key)) else {
            continue;
        };
        if terrain >= Terrain::MAX.into() {
            return Err(entry.value.fault("belongs to terrain 256 or later, and the limit is 255"));
        }
        // As the editor names them.
        set.terrains.extend((set.terrains.len()..=terrain).map(|at| format!("Terrain {at}")));
        if key == "name" && !entry.value.text()?.trim().is_empty() {
            set.terrains[terrain] = entry.value.text()?.into_owned();
        }
    }
    Ok(sets)
}
