//! The plan where there is a project file, which says what each symbol means.

use tilewright_formats::{Files, Legend, MapKind, Symbol, names};

use super::{Plan, ReadLayer};
use crate::{
    Error, Loader,
    error::suggest,
    level::padded,
    loose::LooseSheet,
    open::stem,
    spec::{LayerSpec, LevelSpec, MaterialSpec, Spec},
};

impl Loader {
    pub(super) fn plan_project(
        &self,
        mut spec: Spec,
        files: &mut dyn Files,
    ) -> Result<Plan, Error> {
        let listed = Vec::from_iter(spec.levels.iter().flat_map(LevelSpec::layers));
        let all = spec.layers.iter().filter(|_| !listed.is_empty()).chain(listed.iter().copied());
        let layer_names = all.map(|layer| layer.own_name().to_owned()).collect();
        if let Some(level) = self.listed_level.and_then(|at| spec.levels.get(at)) {
            spec.layers = level.layers().to_vec();
        }
        spec.layers.retain(|_| !self.skips_layers);
        // Those with no value go first, so that the others win over them.
        let (unnamed, named): (Vec<_>, Vec<_>) =
            self.sheets.iter().partition(|sheet| sheet.value.is_none());
        self.check_one_default()?;
        // The project's tile size is that of its own art.
        (spec.tile, spec.cell) =
            if unnamed.is_empty() { (spec.tile, spec.cell) } else { (None, None) };
        for sheet in unnamed.into_iter().chain(named) {
            for material in drawn_by(sheet, &mut spec.materials)? {
                (material.main.sheet, material.durations) = (sheet.spec(), None);
                material.main.overrides.clear();
                material.variants.clear();
            }
        }

        let numbered = || (1..=u8::MAX).zip(&spec.materials);
        let symbols = numbered().flat_map(|(id, spec)| {
            spec.symbols.iter().map(move |(symbol, _)| (symbol.clone(), id))
        });
        let names = numbered().map(|(id, spec)| (Symbol::parse(&spec.name.text), id));
        let legend = symbols
            .chain(names)
            .fold(Legend::project(), |legend, (symbol, id)| legend.claim(symbol, id));
        let mut plan = Plan { layer_names, ..Plan::default() };
        let legend = self.with_settings(legend.empty(spec.empty.clone()));
        let layers = self.map_layer().map_or_else(|| spec.layers.clone(), |layer| vec![layer]);
        for (at, layer) in layers.into_iter().enumerate() {
            let map = self.read_map(&layer, &legend, files)?;
            plan.add(&layer, self.map.is_none().then_some(at), map);
        }
        if self.map.is_some() {
            // One of the project's own maps, or an export of it, must tile as it does there.
            for ReadLayer { name, edges, .. } in &mut plan.layers {
                let is_namesake = |own: &&LayerSpec| {
                    own.name.as_ref() == Some(name) || stem(&own.map.text) == name
                };
                *edges = spec.layers.iter().find(is_namesake).and_then(|own| own.edges);
            }
            return Ok(Plan { spec, ..plan });
        }
        plan.align_layers()?;
        let labels = names::labels(plan.layers.iter().map(|layer| layer.name.as_str()));
        plan.layers
            .iter_mut()
            .zip(&labels)
            .for_each(|(layer, label)| layer.label.clone_from(label));
        if let Some(name) = &self.layer {
            plan.layers.retain(|layer| layer.name == *name || layer.label == *name);
            if plan.layers.is_empty() {
                let help = suggest(name, labels.iter().map(String::as_str));
                return Err(Error::new(format!("the project has no layer {name:?}; {help}")));
            }
        }
        Ok(Plan { spec, ..plan })
    }
}

impl Plan {
    /// Layers taken one by one from a Tiled map lie as they do in it, though a hidden one may start
    /// further left or up than the rest.
    fn align_layers(&mut self) -> Result<(), Error> {
        let origins = Vec::from_iter(self.layers.iter().map(|it| (it.file.clone(), it.origin)));
        for layer in
            self.layers.iter_mut().filter(|it| matches!(it.file, Some((_, MapKind::Tiled))))
        {
            let others = origins.iter().filter(|(file, _)| *file == layer.file);
            let origin = others.fold(layer.origin, |(x, y), (_, at)| (x.min(at.0), y.min(at.1)));
            let at = (layer.origin.0.abs_diff(origin.0), layer.origin.1.abs_diff(origin.1));
            let size =
                (at.0.saturating_add(layer.grid.width()), at.1.saturating_add(layer.grid.height()));
            (layer.grid, layer.origin) =
                (padded(std::mem::take(&mut layer.grid), at, size)?, origin);
        }
        Ok(())
    }
}

/// The project's materials whose art a loose sheet replaces.
fn drawn_by<'a>(
    sheet: &LooseSheet,
    materials: &'a mut [MaterialSpec],
) -> Result<&'a mut [MaterialSpec], Error> {
    let Some(value) = &sheet.value else { return Ok(materials) };
    let symbol = Symbol::parse(value);
    let by_symbol =
        || materials.iter().position(|spec| spec.symbols.iter().any(|(other, _)| *other == symbol));
    match materials.iter().position(|spec| spec.name.text == *value).or_else(by_symbol) {
        Some(at) => Ok(&mut materials[at..=at]),
        None => {
            let help = suggest(value, materials.iter().map(|spec| spec.name.text.as_str()));
            Err(Error::new(format!("the project has no material or symbol {value:?}; {help}")))
        }
    }
}
