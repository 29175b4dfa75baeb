//! The places where one entry names another, which must follow when that is renamed.

use toml_edit::{Item, Value, visit_mut::VisitMut};

use super::{
    MATERIAL, ProjectFile, RULE,
    values::{EachValue, items_mut, replace, set},
};

/// The keys of a material that are rules of their own.
const READY_MADE: [&str; 4] = ["face", "scatter", "slope", "fillers"];

impl ProjectFile {
    /// Whether a rule draws on the layer of this name, or reads it.
    pub fn has_rules_for(&self, layer: &str) -> bool {
        let mut is_named = false;
        self.clone().each_layer_in_rules(|value| is_named |= value.as_str() == Some(layer));
        is_named
    }

    /// Has the rules that name the layer `from` name the layer `to`. With `None`, it is each
    /// `[[rule]]` that names no layer, as it need not while there is only one.
    pub fn move_rules(&mut self, from: Option<&str>, to: &str) {
        if from.is_some() {
            return self.each_layer_in_rules(|value| {
                if value.as_str() == from {
                    replace(value, to);
                }
            });
        }
        for rule in self.tables(RULE).filter(|rule| !rule.contains_key("layer")) {
            set(rule, "layer", to);
        }
    }

    fn each_layer_in_rules(&mut self, mut visit: impl FnMut(&mut Value)) {
        let mut layers = EachValue(|key: &str, value: &mut Value| {
            if key == "layer" {
                visit(value);
            }
        });
        self.tables(RULE).for_each(|rule| layers.visit_table_mut(rule));
        for (key, item) in self.tables(MATERIAL).flat_map(|table| table.iter_mut()) {
            if READY_MADE.contains(&key.get()) {
                layers.visit_item_mut(item);
            }
        }
    }

    pub(super) fn rename_material_mentions(&mut self, old: &str, new: &str) {
        let rename = |value: &mut Value| {
            if value.as_str() == Some(old) {
                replace(value, new);
            }
        };
        let rename_all = |item: Option<&mut Item>| items_mut(item).into_iter().for_each(rename);
        for material in self.tables(MATERIAL) {
            ["over", "connects"].into_iter().for_each(|key| rename_all(material.get_mut(key)));
        }
        let mut tests = EachValue(|key: &str, value: &mut Value| {
            if key != "layer" {
                rename(value);
            }
        });
        for rule in self.tables(RULE) {
            rename_all(rule.get_mut("under"));
            rule.get_mut("legend").into_iter().for_each(|legend| tests.visit_item_mut(legend));
        }
    }
}
