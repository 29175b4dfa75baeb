//! A map that comes by itself, on its way into the project.

use tilewright::{Grid, GridKind, Map, Terrain};
use tilewright_art::Layout;
use tilewright_formats::Files;
use tilewright_project::{Entry, Key, Level, Loader, Project};

use super::{Contents, Incoming, file_name, files, shapes};
use crate::error::Result;

/// Which part of a Tiled or LDtk file to read. Blank means all.
#[derive(Clone, Debug, Default)]
pub(crate) struct MapChoice {
    pub(crate) level: String,
    pub(crate) layer: String,
}

impl Contents {
    /// Puts the layers of a map in the place of the project's. Values that no material claims
    /// become materials, with built-in art until they are given their own.
    pub(crate) fn open_map(
        &mut self,
        map: &Incoming,
        choice: &MapChoice,
        beside: &mut dyn Files,
    ) -> Result {
        let name = file_name(&map.name);
        let mut loader = Loader::new().map(name).grid(self.grid());
        if !choice.level.is_empty() {
            loader = loader.level(&choice.level);
        }
        if !choice.layer.is_empty() {
            loader = loader.layer(&choice.layer);
        }
        let mut source = map.with(beside);
        let level = match self.read_level(&loader, name, &mut source) {
            Ok(level) => level,
            Err(_) => {
                self.adopt_materials(&loader.load(&mut source)?)?;
                self.read_level(&loader, name, &mut source)?
            }
        };

        let replaced = Vec::from_iter(self.layers.iter().map(|layer| layer.name.clone()));
        (self.layers, self.editor_layers) = (Vec::new(), None);
        let mut loaded = Vec::new();
        for layer in level.into_layers() {
            let own = layer.file().filter(|(_, kind)| kind.is_writable());
            let own = own.map(|(_, kind)| (self.name_for(map), kind));
            let entry = self.settings.add_layer();
            if let Some((file, _)) = &own {
                self.store(file, map);
                self.settings.set(entry, Key::Map(file));
            }
            loaded.push((layer, own));
        }
        replaced.iter().for_each(|_| self.settings.remove(Entry::Layer(0)));
        for (layer, own) in loaded {
            self.push_layer(layer.name().to_owned(), usually_staggered(layer.into_map())?, own);
        }
        // As on the command line, a lone map stands in for every layer that rules name.
        if let [only] = &self.layers[..] {
            replaced.iter().for_each(|old| self.settings.move_rules(Some(old), &only.name));
        }

        self.reload()
    }

    fn read_level(&self, loader: &Loader, map: &str, source: &mut dyn Files) -> Result<Level> {
        Ok(loader.clone().project(self.settings.path()).load_level(
            &mut |path: &str| match path {
                _ if path == self.settings.path() => Ok(self.settings.to_string().into_bytes()),
                _ if path != map && self.art_files.contains(path) => files::read(&self.files, path),
                _ => source.read(path),
            },
        )?)
    }

    /// Claims each symbol of `other`: for the material of the same name, or else for a new one.
    fn adopt_materials(&mut self, other: &Project) -> Result {
        for (id, material) in other.level().materials().iter() {
            let is_new =
                |symbol: &&_| self.project.level().material(&ToString::to_string(symbol)).is_err();
            let symbols: Vec<_> =
                other.level().symbols(id).iter().filter(is_new).cloned().collect();
            if symbols.is_empty() {
                continue;
            }
            let owner = match self.materials().id(&material.name) {
                Some(owner) => owner,
                None => {
                    let (width, height) = self.art().cell_size();
                    let layout = Layout::usual(self.grid());
                    let image = match other.art().tile_set(id, 0, 0) {
                        Some(set) if set.cell_size() == (width, height) => {
                            set.convert(&layout, 0)?.image
                        }
                        _ => layout.template_on(self.grid(), width, height)?,
                    };
                    self.add_drawn_material(&material.name, &image, &layout)?
                }
            };
            symbols
                .iter()
                .for_each(|symbol| self.settings.set(Entry::Material(owner), Key::Symbol(symbol)));
        }
        self.reload()
    }
}

/// Our own maps cannot say that their first line of hexes is a shifted one, as an editor's may. An
/// empty line before it keeps every cell's neighbours.
fn usually_staggered(map: Map) -> Result<Map> {
    let (x, y) = match map.materials().grid() {
        GridKind::HexPointy => (0, map.origin().1 & 1),
        GridKind::HexFlat => (map.origin().0 & 1, 0),
        _ => (0, 0),
    };
    if (x, y) == (0, 0) {
        return Ok(map);
    }
    let mut grid = Grid::new(map.grid().width() + x as u32, map.grid().height() + y as u32)?;
    shapes::copy_cells(map.grid(), &mut grid, (x, y));
    let padded = Map::new(grid, map.materials().clone())?;
    Ok(padded.with_edges(map.edges()).with_seed(map.seed()).with_style(map.style()))
}
