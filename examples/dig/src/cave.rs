//! An endless cave, made up a chunk at a time round whatever is in view.

use std::collections::HashMap;

use tilewright::{Error, Material, Materials, Rect, Terrain, World};

pub const SAND: u8 = 1;
pub const MOSS: u8 = 2;
pub const ROCK: u8 = 3;

const CHUNK: u32 = 16;

pub struct Cave {
    pub world: World,
    /// The chunks that are out of sight, so that tunnels are still there on the way back.
    stored: HashMap<(i32, i32), Vec<u8>>,
}

impl Cave {
    pub fn new() -> Result<Self, Error> {
        let materials = Materials::new([
            Material::new("sand"),
            Material::new("moss").over("sand"),
            Material::new("rock").over("sand").solid(true),
        ])?;
        Ok(Self {
            world: World::new(materials, CHUNK)?.with_unloaded(ROCK)?,
            stored: HashMap::new(),
        })
    }

    /// Loads the chunks under `view` and one more each way, and unloads the rest.
    pub fn stream(&mut self, view: Rect) -> Result<(), Error> {
        let (left, top) = self.world.chunk_of(view.x, view.y);
        let wanted = Rect::new(left - 1, top - 1, view.width / CHUNK + 4, view.height / CHUNK + 4);

        let far = self.world.chunks().filter(|&((x, y), _)| !wanted.contains(x, y));
        for (chunk, cells) in far.map(|(at, cells)| (at, cells.to_vec())).collect::<Vec<_>>() {
            self.stored.insert(chunk, cells);
            self.world.unload(chunk)?;
        }
        for chunk in wanted.cells() {
            if let (None, Some(area)) = (self.world.chunk(chunk), self.world.chunk_area(chunk)) {
                let cells = self.stored.remove(&chunk);
                self.world
                    .load(chunk, &cells.unwrap_or_else(|| area.cells().map(untouched).collect()))?;
            }
        }
        Ok(())
    }

    pub fn is_open(&self, x: i32, y: i32) -> bool {
        self.world.get(x, y).is_some_and(|cell| cell != ROCK)
    }
}

/// A cell before anybody digs: a clearing at the origin, rock round it, and then winding caves.
fn untouched((x, y): (i32, i32)) -> u8 {
    let (across, down) = (x as f32, y as f32);
    let ripple = |size: f32, shift: f32| {
        (across / size + shift + 1.7 * (down / size / 1.3).sin()).sin()
            * (down / size - shift + 1.3 * (across / size / 1.7).cos()).sin()
    };
    let is_open = match across.hypot(down * 1.6) {
        ..2.9 => true,
        ..7.5 => false,
        _ => ripple(2.9, 0.4) > 0.12,
    };
    match is_open {
        true if ripple(2.3, 2.0) > 0.15 => MOSS,
        true => SAND,
        false => ROCK,
    }
}
