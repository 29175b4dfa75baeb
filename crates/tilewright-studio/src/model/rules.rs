//! Keeps the project's rules on the layers, whose decals then come out with their tiles.

use tilewright::{Rect, Terrain};

use super::{Contents, contents::take};
use crate::error::Result;

impl Contents {
    /// Gives each layer its rules, and a copy of each other layer that they read.
    pub(super) fn attach_rules(&mut self) -> Result {
        for at in 0..self.layers.len() {
            let rules = match self.settings.is_lone_map() {
                true => self.project.level().all_rules(),
                false => self.project.level().rules(&self.layers[at].name),
            };
            let Some(rules) = rules? else { continue };
            let mut map = take(&mut self.layers[at].map).with_rules(rules.clone())?;
            for name in rules.other_layers() {
                map = match self.layer_named(name) {
                    Some(other) if other != at => {
                        map.with_other_layer(name, &self.layers[other].map)?
                    }
                    _ => map.clone().with_other_layer(name, &map)?,
                };
            }
            self.layers[at].map = map;
        }
        Ok(())
    }

    /// Brings the copies of layer `at` up to date, after `area` of it was painted.
    pub(super) fn update_readers(&mut self, at: usize, area: Rect) -> Result {
        for reader in 0..self.layers.len() {
            let rules = self.layers[reader].map.rules();
            if rules.is_some_and(|rules| rules.other_layers().contains(&self.layers[at].name)) {
                let Ok([reader, painted]) = self.layers.get_disjoint_mut([reader, at]) else {
                    return self.attach_rules();
                };
                reader.map.follow(&painted.name, &painted.map, area)?;
            }
        }
        Ok(())
    }
}
