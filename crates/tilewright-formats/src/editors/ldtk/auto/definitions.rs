//! What all the levels of a project share, and the making of each from its JSON.

use std::{collections::HashMap, sync::Arc};

use serde_json::Value;
use tilewright::advice::{Message, Messages};

use super::{
    Changes, Layer, Level, Tileset,
    document::{Defs, Document, GroupDef, InstanceJson, Kind, LayerDef, LevelJson},
    level::{count_cells, in_layer},
    rule_set::{RuleSet, Setting, beyond_limits},
    ruled::{Output, Ruled},
    saved::{self, Kept},
    values::Values,
};
use crate::{
    Error, cells::numbers::SAVE_AGAIN, editors::ldtk::is_export, error::quote, files::Referenced,
};

pub(crate) struct Definitions {
    /// Lowest first, without those of entities.
    pub(crate) layers: Vec<Arc<LayerDef>>,
    tilesets: Vec<Arc<Tileset>>,
    /// Whether the project's editor had [the shortcut](super::blocks).
    has_shortcut: bool,
    is_export: bool,
    /// By layer, tileset, the groups in force and whether the layer outgrows its IntGrid.
    rule_sets: HashMap<(usize, i64, Vec<bool>, bool), Arc<RuleSet>>,
    /// In all the levels made so far.
    cells: u64,
    pub(crate) warnings: Messages,
}

impl Definitions {
    pub(crate) fn new(
        document: Document<'_>,
        referenced: &mut Referenced<'_>,
    ) -> Result<Self, Error> {
        let has_shortcut = document.is_at_least(1, 5);
        let is_export = document.iid.as_deref().is_some_and(is_export);
        let Defs { mut layers, tilesets } = document.defs;
        layers.retain(|layer| layer.kind != Kind::Entities);
        if let Some(layer) = layers.iter().find(|layer| layer.grid_size == 0) {
            let error = Error::malformed("its `gridSize` is 0", SAVE_AGAIN);
            return Err(in_layer(error, &layer.identifier));
        }
        let mut warnings = Messages::default();
        let mut tilesets =
            Vec::from_iter(tilesets.iter().map(|it| Tileset::new(it, referenced.name)));
        for tileset in &mut tilesets {
            let users = layers.iter().filter(|layer| layer.tileset_uid() == Some(tileset.uid));
            let mut rules = users.flat_map(|it| &it.auto_rule_groups).flat_map(|it| &it.rules);
            if tileset.opaque.is_some() || rules.all(|rule| rule.break_on_match) {
                continue;
            }
            #[cfg(feature = "export")]
            tileset.look_at_picture(referenced.files);
            if tileset.opaque.is_none() {
                let cause = format!(
                    "neither the project nor a picture says which tiles of {} are opaque, so none hides the rules beneath it",
                    quote(tileset.name())
                );
                warnings.push(
                    Message::new(cause).or("save the project in LDtk").about(referenced.name),
                );
            }
        }
        Ok(Self {
            layers: layers.into_iter().rev().map(Arc::new).collect(),
            tilesets: tilesets.into_iter().map(Arc::new).collect(),
            has_shortcut,
            is_export,
            rule_sets: HashMap::new(),
            cells: 0,
            warnings,
        })
    }

    pub(crate) fn level(
        &mut self,
        json: &LevelJson<'_>,
        world: &str,
        position: (i32, i32),
    ) -> Result<Level, Error> {
        let layers = self.layers_of(json).map_err(|error| in_level(error, &json.identifier))?;
        Ok(Level {
            name: json.identifier.clone(),
            iid: json.iid.clone(),
            world: world.into(),
            position,
            depth: json.world_depth,
            size: (json.px_wid, json.px_hei),
            layers,
            changes: Changes::default(),
        })
    }

    fn layers_of(&mut self, level: &LevelJson<'_>) -> Result<Vec<Layer>, Error> {
        let mut layers = Vec::new();
        for (at, def) in self.layers.clone().iter().enumerate() {
            layers.push(self.layer(at, def, level).map_err(|e| in_layer(e, &def.identifier))?);
        }
        for at in 0..layers.len() {
            let ruled = self.ruled(at, &layers, level);
            layers[at].ruled = ruled.map_err(|error| in_layer(error, layers[at].name()))?;
        }
        saved::keep(&mut layers, level, self.is_export);
        Ok(layers)
    }

    /// As in the editor, a layer that the level lacks is there, and empty.
    fn layer(
        &mut self,
        at: usize,
        def: &Arc<LayerDef>,
        level: &LevelJson<'_>,
    ) -> Result<Layer, Error> {
        let instance = level.instance(def.uid);
        let whole = (level.px_wid.div_ceil(def.grid_size), level.px_hei.div_ceil(def.grid_size));
        let size = instance.map_or(whole, |it| (it.columns, it.rows));
        count_cells(&mut self.cells, size, def.grid_size)?;
        let tileset = def
            .tileset_uid()
            .map(|uid| instance.and_then(|instance| instance.override_tileset_uid).unwrap_or(uid));
        let mut layer = Layer {
            def: def.clone(),
            size,
            own_offset: instance.map_or((0, 0), |it| (it.px_offset_x, it.px_offset_y)),
            is_visible: instance.is_none_or(|instance| instance.visible),
            tileset: self.tilesets.iter().find(|it| Some(it.uid) == tileset).cloned(),
            values: (def.kind == Kind::IntGrid).then(|| Values::empty(def, size)).transpose()?,
            by_hand: Vec::new(),
            ruled: None,
        };
        let Some(instance) = instance else { return Ok(layer) };
        if let Some(values) = &mut layer.values
            && let Some(value) = values.read(instance)?
        {
            let cause = format!("it has no value {value}, so cells that hold it count as empty");
            let place =
                format!("level {}, layer {}", quote(&level.identifier), quote(&def.identifier));
            self.warnings.push(Message::new(cause).or("add that value in LDtk").about(place));
        }
        if def.kind == Kind::Tiles {
            layer.place_by_hand(at, &instance.grid_tiles);
        }
        Ok(layer)
    }

    /// The rules of the layer `at`, if it has an IntGrid to read and a tileset to draw with.
    fn ruled(
        &mut self,
        at: usize,
        layers: &[Layer],
        level: &LevelJson<'_>,
    ) -> Result<Option<Ruled>, Error> {
        let (layer, def) = (&layers[at], &*layers[at].def);
        let find = |uid: Option<i64>| layers.iter().position(|layer| Some(layer.def.uid) == uid);
        let source = match def.kind {
            Kind::IntGrid => Some(at),
            Kind::AutoLayer => find(def.auto_source_layer_def_uid),
            Kind::Tiles | Kind::Entities => None,
        };
        let (Some(source), Some(tileset)) = (source, layer.tileset()) else { return Ok(None) };
        let Some(values) = &layers[source].values else { return Ok(None) };

        let instance = level.instance(def.uid);
        let biome = biome(def, level);
        let applied = def.auto_rule_groups.iter().map(|it| applies(it, biome.as_deref(), instance));
        let outgrows_source = !values.bounds.encloses(layer.bounds());
        let key = (at, tileset.uid, applied.collect::<Vec<_>>(), outgrows_source);
        let set = match self.rule_sets.get(&key) {
            Some(set) => set.clone(),
            None => {
                let (source, has_shortcut) = (&*layers[source].def, self.has_shortcut);
                let setting =
                    Setting { layer: def, source, tileset, has_shortcut, outgrows_source };
                let set = Arc::new(RuleSet::new(&setting, &key.2)?);
                self.rule_sets.entry(key).or_insert(set).clone()
            }
        };
        let killers = find(def.auto_tiles_killed_by_other_layer_uid).map(|at| &layers[at].by_hand);
        let killed = killers.into_iter().flatten().map(|tile| (tile.x, tile.y)).collect();
        let output = Output { set, layer: at, bounds: layer.bounds(), killed, kept: Kept::new() };
        let seed = instance.map_or(0, |instance| instance.seed);
        Ruled::new(output, (source, values), seed).map(Some).map_err(beyond_limits)
    }
}

pub(crate) fn in_level(error: Error, name: &str) -> Error {
    error.within(format_args!("level {}", quote(name)))
}

/// The values of the level's field that a layer takes its biome from, if there is one.
fn biome<'l>(layer: &LayerDef, level: &'l LevelJson<'_>) -> Option<Vec<&'l str>> {
    let uid = layer.biome_field_uid?;
    let field = level.field_instances.iter().find(|field| field.def_uid == Some(uid))?;
    let values = field.value.as_array().map_or(std::slice::from_ref(&field.value), Vec::as_slice);
    Some(values.iter().filter_map(Value::as_str).collect())
}

fn applies(group: &GroupDef, biome: Option<&[&str]>, instance: Option<&InstanceJson<'_>>) -> bool {
    let mut required = group.required_biome_values.iter().map(String::as_str);
    match biome.filter(|_| group.active && required.len() > 0) {
        Some(biome) if group.biome_requirement_mode == 0 => required.any(|it| biome.contains(&it)),
        Some(biome) => required.all(|it| biome.contains(&it)),
        None => {
            let is_chosen = instance.is_some_and(|it| it.optional_rules.contains(&group.uid));
            group.active && !group.is_optional || is_chosen
        }
    }
}
