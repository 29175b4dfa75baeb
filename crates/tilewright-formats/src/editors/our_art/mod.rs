//! Art of ours, to be brought into an editor's file.

mod layers;
mod outcome;
mod redraw;
mod shelf;
mod sketch;

use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap},
    fmt,
};

use tilewright::{Edges, Grid, Map, Materials, advice::Message, decor::Rules};

pub use self::redraw::Needs;
pub(crate) use self::{
    layers::{Added, Redrawn, Tiles},
    outcome::{Outcome, differing},
    redraw::{Bringer, Redrawing},
    shelf::Shelf,
    sketch::{Painted, Sketch},
};
use crate::{
    Symbol,
    editors::updating::Updating,
    error::{list, quote},
    export::{Exporter, Plane},
};

type RulesOf<'a> = dyn Fn(&dyn Fn(&str) -> bool) -> Option<Rules> + 'a;

/// Materials with their tiles, and which of a file's values each draws.
#[must_use]
pub struct OurArt<'a> {
    pub(crate) exporter: Exporter<'a>,
    claims: HashMap<Symbol, u8>,
    pub(crate) edges: Edges,
    /// By the name of a layer, in lower case.
    layer_edges: HashMap<String, Edges>,
    seed: u64,
    rules: Box<RulesOf<'a>>,
}

impl<'a> OurArt<'a> {
    /// The art, colliders and variant names of an exporter that has no layers. Its target does not
    /// matter.
    pub fn new(exporter: Exporter<'a>) -> Self {
        let (claims, edges, layer_edges) = Default::default();
        Self { exporter, claims, edges, layer_edges, seed: 0, rules: Box::new(|_| None) }
    }

    /// Has `material` draw the value that the file spells as `symbol`. The first claim stands.
    pub fn claim(mut self, symbol: Symbol, material: u8) -> Self {
        self.claims.entry(symbol).or_insert(material);
        self
    }

    /// What lies beyond each level.
    pub fn edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// What lies beyond the layers of this name, in any case, in place of that.
    pub fn layer_edges(mut self, name: &str, edges: Edges) -> Self {
        self.layer_edges.insert(name.to_lowercase(), edges);
        self
    }

    /// The seed of the variants and rules.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Gives a layer its rules. The function is handed a test of whether a name means that layer.
    pub fn rules(self, rules: impl Fn(&dyn Fn(&str) -> bool) -> Option<Rules> + 'a) -> Self {
        Self { rules: Box::new(rules), ..self }
    }

    fn edges_of(&self, layer: &str) -> Edges {
        self.layer_edges.get(&layer.to_lowercase()).copied().unwrap_or(self.edges)
    }

    /// Whether an export of it has planes that plain updates are to ignore.
    pub(crate) fn is_beyond_marks(&self) -> bool {
        Plane::all(self.materials(), |_| true).iter().any(|it| it.is_beyond_marks(self.materials()))
    }

    pub(crate) fn has_rules(&self) -> bool {
        (self.rules)(&|_| true).is_some()
    }

    pub(crate) fn materials(&self) -> &'a Materials {
        self.exporter.art.materials()
    }

    /// The material that claims the first of these spellings that any does, or else 0.
    pub(crate) fn material(&self, spellings: impl IntoIterator<Item = Symbol>) -> u8 {
        spellings.into_iter().find_map(|it| self.claims.get(&it).copied()).unwrap_or(0)
    }

    /// Warns of each layer that a rule draws on or reads, and that is not among a level's.
    pub(crate) fn warn_of_missing_layers(&self, layers: &[&str], updating: &mut Updating<'_>) {
        let missing = RefCell::new(BTreeSet::new());
        (self.rules)(&|name| {
            if layers.len() > 1 && !layers.iter().any(|own| own.eq_ignore_ascii_case(name)) {
                missing.borrow_mut().insert(quote(name));
            }
            true
        });
        for name in missing.into_inner() {
            let cause = format!("rules name the layer {name}, but the art draws none of that name");
            let help = format!("name one of {}", list(layers.iter().copied()));
            updating.warn(Message::new(cause).or(help).about(updating.name));
        }
    }

    /// A level's layers with their rules. One that is alone answers to every name.
    pub(crate) fn maps(
        &self,
        layers: Vec<(&str, Grid)>,
        origin: (i32, i32),
    ) -> Result<Vec<Map>, tilewright::Error> {
        let mut bare = Vec::new();
        for (name, grid) in layers {
            let map = Map::new(grid, self.materials().clone())?.with_edges(self.edges_of(name));
            bare.push((name, map.with_seed(self.seed).with_origin(origin.0, origin.1)));
        }
        let is_called = |own: &str, name: &str| bare.len() == 1 || own.eq_ignore_ascii_case(name);
        let ruled = |(own, map): &(&str, Map)| {
            let Some(rules) = (self.rules)(&|name| is_called(own, name)) else {
                return Ok(map.clone());
            };
            let mut map = map.clone().with_rules(rules.clone())?;
            for name in rules.other_layers() {
                if let Some((_, other)) = bare.iter().find(|(other, _)| is_called(other, name)) {
                    map = map.with_other_layer(name, other)?;
                }
            }
            Ok(map)
        };
        bare.iter().map(ruled).collect()
    }
}

impl fmt::Debug for OurArt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OurArt").field("claims", &self.claims).finish_non_exhaustive()
    }
}
