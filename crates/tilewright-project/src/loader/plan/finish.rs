//! From a plan, and materials whose art has been read, to a level.

use tilewright::{Grid, Map, Material, Materials, advice::Messages};

use super::{Plan, ReadLayer};
use crate::{
    Error, Layer, Level, Loader, decor::Decor, demo, level::padded, loader::summary::legend_line,
    open::file_name, spec::MaterialSpec,
};

impl Loader {
    /// Makes the level, now that the materials are known in full.
    pub(in crate::loader) fn finish(
        &self,
        plan: Plan,
        materials: Vec<Material>,
    ) -> Result<Level, Error> {
        let Plan { spec, grid: kind, mut layers, found, mut remarks, .. } = plan;
        let materials =
            Materials::on_grid(kind, materials).map_err(|error| blame(error, &spec.materials))?;
        let mut notes = Messages::default();
        if !layers.is_empty() {
            notes.push(legend_line(&found, &materials));
        } else if self.sample_map {
            let grid = demo::sample_map(kind, materials.count())?;
            layers.push(ReadLayer { name: "sample".into(), grid, ..ReadLayer::default() });
            notes.push("there is no map, so this is a sample of every shape");
        }
        notes.extend(remarks.notes.values().iter().cloned());
        remarks.notes = notes;

        let largest = |side: fn(&Grid) -> u32| {
            layers.iter().map(|layer| side(&layer.grid)).max().unwrap_or(0)
        };
        let (width, height) = (largest(Grid::width), largest(Grid::height));
        let seed = self.seed.unwrap_or(spec.seed);
        let layer =
            |ReadLayer {
                 name, label, style, grid, origin, neighbours, edges, file, entry, ..
             }| {
                if (grid.width(), grid.height()) != (width, height) {
                    remarks.notes.push(format!(
                        "layer {name:?} is padded with empty cells to {width}x{height}"
                    ));
                }
                let edges = self.edges.or(edges).unwrap_or(spec.edges);
                kind.check_edges(edges, (width, height))?;
                let map = Map::new(padded(grid, (0, 0), (width, height))?, materials.clone())?
                    .with_neighbours(neighbours)?
                    .with_edges(edges)
                    .with_style(style)
                    .with_seed(seed)
                    .with_origin(origin.0, origin.1);
                Ok(Layer { name, label, map, file, entry })
            };
        let layers = layers.into_iter().map(layer).collect::<Result<_, Error>>()?;
        let symbols = spec
            .materials
            .into_iter()
            .map(|spec| spec.symbols.into_iter().map(|(symbol, _)| symbol).collect());
        let edges = self.edges.unwrap_or(spec.edges);
        Ok(Level {
            name: None,
            source: self.source(),
            materials,
            symbols: symbols.collect(),
            empty: spec.empty,
            layers,
            edges,
            seed,
            decor: Decor::default(),
            remarks,
        })
    }

    /// The map or else the project, with the part that was chosen. It is stored in manifests, so an
    /// absolute path, which is one machine's alone, gives only its last part.
    fn source(&self) -> String {
        let path = self.map.as_deref().or(self.project.as_deref()).unwrap_or_default();
        let path = if std::path::Path::new(path).has_root() { file_name(path) } else { path };
        let path = path.replace('\\', "/");
        let parts = self.level.iter().chain(&self.layer).map(|part| format!(" ({part})"));
        path.trim_start_matches("./").to_owned() + &String::from_iter(parts)
    }
}

/// Points at the material that the core refused.
fn blame(error: tilewright::Error, materials: &[MaterialSpec]) -> Error {
    let named = |name: &String| materials.iter().find(|spec| spec.name.text == *name);
    let culprit = match &error {
        tilewright::Error::OverCycle { names, .. } => {
            names.first().and_then(named).and_then(|spec| spec.over.as_ref())
        }
        tilewright::Error::BadMaterial { material, .. } => named(material).map(|spec| &spec.name),
        _ => None,
    };
    Error::new(error).at(culprit.and_then(|text| text.place.as_ref()))
}
