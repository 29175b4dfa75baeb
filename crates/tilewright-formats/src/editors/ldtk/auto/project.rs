//! A whole project, with its levels wherever they are kept.

use tilewright::advice::{Message, Messages};

use super::{
    Level,
    definitions::Definitions,
    document::{Document, LevelJson, WorldJson},
};
use crate::{Error, Files, encoding::decode, files::Referenced, json::parse};

/// The pixels between the levels of a linear world.
const GAP: u32 = 32;

/// The levels of a `.ldtk` file, with its rules ready to run on them.
#[derive(Clone, Debug)]
pub struct Project {
    levels: Vec<Level>,
    warnings: Messages,
}

impl Project {
    /// Reads the project called `name`, and through `files` any levels that are saved apart.
    pub fn read(
        name: &str,
        bytes: impl Into<Vec<u8>>,
        files: &mut dyn Files,
    ) -> Result<Self, Error> {
        let project = decode(bytes.into())
            .and_then(|text| Self::from_text(&text, &mut Referenced { name, files }));
        project.map_err(|error| error.in_file(name))
    }

    pub(crate) fn from_text(text: &str, referenced: &mut Referenced<'_>) -> Result<Self, Error> {
        let mut document: Document<'_> = parse(text)?;
        let worlds = document.take_worlds();
        let mut definitions = Definitions::new(document, referenced)?;
        let mut levels = Vec::new();
        for world in &worlds {
            for (json, position) in world.levels.iter().zip(positions(world)) {
                let mut level =
                    |json: &LevelJson<'_>| definitions.level(json, &world.identifier, position);
                levels.push(match json.own_file() {
                    Some(path) => {
                        referenced.parse("level file", path, |text| level(&parse(text)?))?
                    }
                    None => level(json)?,
                });
            }
        }
        Ok(Self { levels, warnings: definitions.warnings })
    }

    /// The levels of every world, in the project's order.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The levels, to edit.
    pub fn levels_mut(&mut self) -> &mut [Level] {
        &mut self.levels
    }

    /// The level with this identifier or `iid`. `World/Level` tells two of one name apart.
    pub fn level(&self, name: &str) -> Option<&Level> {
        self.levels.iter().find(|level| is_called(level, name))
    }

    /// That [level](Self::level), to edit.
    pub fn level_mut(&mut self, name: &str) -> Option<&mut Level> {
        self.levels.iter_mut().find(|level| is_called(level, name))
    }

    /// Where the file may not mean what its author thinks.
    pub fn warnings(&self) -> &[Message] {
        self.warnings.values()
    }
}

fn is_called(level: &Level, name: &str) -> bool {
    let own = name.strip_prefix(level.world()).and_then(|rest| rest.strip_prefix('/'));
    level.name() == own.unwrap_or(name) || !name.is_empty() && level.iid() == name
}

pub(crate) fn positions(world: &WorldJson<'_>) -> impl Iterator<Item = (i32, i32)> {
    let mut next = 0_i32;
    let mut advance = move |length: u32| {
        let after = next.saturating_add_unsigned(length.saturating_add(GAP));
        std::mem::replace(&mut next, after)
    };
    world.levels.iter().map(move |level: &LevelJson<'_>| match world.world_layout.as_deref() {
        Some("Free" | "GridVania") => (level.world_x, level.world_y),
        Some("LinearVertical") => (0, advance(level.px_hei)),
        _ => (advance(level.px_wid), 0),
    })
}
