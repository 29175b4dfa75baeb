//! Changes to rules, each made by editing the project file and loading it again.

use tilewright_art::Source;
use tilewright_formats::terrains::is_tile_set;
use tilewright_project::{Pattern, PatternCell, RuleArt, RuleEntry, RuleId, RuleKey, Switch};

use super::{Contents, Incoming, Sort, files::unique, import::tile_places};
use crate::error::{Error, Result};

/// What a picture's tiles are picked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RuleChoice {
    /// A new rule of this kind, about this material.
    New(RuleId, u8),
    Existing(RuleId),
}

impl RuleChoice {
    pub(crate) fn rule(self) -> RuleId {
        let (Self::New(id, _) | Self::Existing(id)) = self;
        id
    }
}

/// How a picture is divided into tiles, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lattice {
    pub(crate) start: (u32, u32),
    pub(crate) spacing: u32,
    pub(crate) colour_key: Option<[u8; 3]>,
}

impl Contents {
    pub(crate) fn rules(&self) -> Vec<RuleEntry> {
        self.settings.rules()
    }

    /// The pictures that the project has, any of which may hold props.
    pub(crate) fn pictures(&self) -> impl Iterator<Item = Incoming> {
        let files = self.art_files.iter().filter(|name| !is_tile_set(name));
        let files = files.map(|name| Incoming::new(name, self.files[name].clone()));
        files.filter(|file| file.sort() == Sort::Art)
    }

    /// The tiles of a picture, as the project reads any that it has from there already.
    pub(crate) fn lattice_of(&self, name: &str) -> Lattice {
        let tile = self.art().cell_size();
        let through = |(x, y): (u32, u32), spacing: u32, colour_key| Lattice {
            start: (x % (tile.0 + spacing), y % (tile.1 + spacing)),
            spacing,
            colour_key,
        };
        let sheet = self.project.sheets().find(|(path, _)| *path == name).and_then(|(_, sheet)| {
            let (first, options) = (tile_places(sheet).next()?, sheet.options());
            let at = (first.x as u32, first.y as u32);
            Some(through(at, options.get_spacing().unwrap_or(0), options.get_colour_key()))
        });
        let prop = || {
            let art =
                self.rules().into_iter().filter_map(|it| it.art).find(|it| it.sheet == name)?;
            Some(through(art.at, art.spacing, art.colour_key))
        };
        sheet.or_else(prop).unwrap_or_default()
    }

    /// Gives a rule its art, which lies in `picture`, and takes that into the project if it is new.
    /// A new rule is for the layer that holds its material, or else for `layer`.
    pub(crate) fn give_rule_art(
        &mut self,
        choice: RuleChoice,
        picture: &Incoming,
        mut art: RuleArt,
        layer: usize,
    ) -> Result<RuleId> {
        Source::decode(&picture.bytes)?;
        let known = self.art_files.iter().find(|name| self.files[*name] == picture.bytes);
        let is_named =
            |name: &&String| **name == picture.name && self.files[*name] == picture.bytes;
        let sheet = self.art_files.iter().find(is_named).or(known).cloned().unwrap_or_else(|| {
            let name = self.name_for(picture);
            self.store(&name, picture);
            name
        });
        let id = match choice {
            RuleChoice::New(like, material) => self.add_rule(like, material, art.size.1, layer),
            RuleChoice::Existing(id) => id,
        };
        art.sheet = sheet;
        self.set_rule(id, &RuleKey::Art(art)).map(|()| id)
    }

    /// A rule that shows as soon as it has art, which is so many `rows` high.
    fn add_rule(&mut self, like: RuleId, material: u8, rows: u32, layer: usize) -> RuleId {
        let (name, mut keys) = (self.name_of(material).to_owned(), Vec::new());
        if let RuleId::Written(_) = like {
            let taken = self.rules().into_iter().map(|rule| rule.name);
            keys.push(RuleKey::Name(unique(&format!("on {name}"), "", taken)));
            if self.layers.len() > 1 || self.levels().len() > 1 {
                let layer = &self.layers[self.only_layer_with(material).unwrap_or(layer)];
                keys.push(RuleKey::Layer(Some(layer.name.clone())));
            }
            let rows = vec![vec![PatternCell::Is(name)]];
            keys.push(RuleKey::Pattern(Pattern::new(rows, (0, 0))));
        }
        if let RuleId::Written(_) | RuleId::Scatter(..) = like {
            let is_scatter = matches!(like, RuleId::Scatter(..));
            keys.extend(is_scatter.then_some(RuleKey::Chance(0.15)));
            // What is tall stands on its cell, and hides what stands behind it.
            if rows > 1 {
                keys.push(RuleKey::Offset((0, -(((rows - 1) * self.art().cell_size().1) as i32))));
                keys.push(RuleKey::Switch(Switch::Sort, true));
                keys.extend(is_scatter.then_some(RuleKey::Switch(Switch::Apart, true)));
            }
        }
        let id = self.settings.add_rule(like);
        keys.iter().for_each(|key| self.settings.set_rule(id, key));
        id
    }

    pub(crate) fn set_rule(&mut self, id: RuleId, key: &RuleKey) -> Result {
        if matches!(key, RuleKey::Name(name) if name.trim().is_empty()) {
            return Err(Error::Refused("a rule needs a name that is not blank"));
        }
        self.settings.set_rule(id, key);
        self.reload()
    }

    pub(crate) fn remove_rule(&mut self, id: RuleId) -> Result {
        self.settings.remove_rule(id);
        self.reload()
    }
}
