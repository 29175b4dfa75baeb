//! How to read a map.

use std::path::Path;

use clap::Args;
use tilewright::Edges;
use tilewright_project::{Loader, OwnArt, Symbol, demo::PROJECT};

use super::{GridFlag, parse};

#[derive(Args)]
#[command(next_help_heading = "Map")]
pub(crate) struct MapFlags {
    /// The project file [default: tilewright.toml, if the current folder has one]
    #[arg(long, value_name = "FILE")]
    project: Option<String>,

    /// Ignore the current folder's tilewright.toml
    #[arg(long, conflicts_with = "project")]
    no_project: bool,

    #[command(flatten)]
    grid: GridFlag,

    /// What lies beyond the map, for both axes or for each: empty, extend or wrap
    #[arg(long, value_name = "X[,Y]", value_parser = parse::edges)]
    edge: Option<Edges>,

    /// Deals the variants anew
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The values that are empty cells, in place of the usual ones
    #[arg(long, value_name = "V[,V]", allow_hyphen_values = true)]
    empty: Vec<String>,

    /// Make all values that are not empty one material
    #[arg(long)]
    merge: bool,

    /// Only this layer of a Tiled map, an LDtk project or the project file
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,

    /// Only this one of the project's levels, or this level or world of an LDtk project
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
}

impl MapFlags {
    pub(crate) fn own_art(&self) -> OwnArt {
        self.level.iter().fold(self.layer.iter().fold(OwnArt::new(), OwnArt::layer), OwnArt::level)
    }

    pub(crate) fn project(&self) -> Option<&str> {
        let found = (!self.no_project && Path::new(PROJECT).exists()).then_some(PROJECT);
        self.project.as_deref().or(found)
    }

    pub(crate) fn loader(&self, map: Option<&str>) -> Loader {
        let empty = self
            .empty
            .iter()
            .flat_map(|list| if list == "," { vec![","] } else { list.split(',').collect() });

        let mut loader = Loader::new().merge(self.merge).empty(empty.map(Symbol::parse));
        loader = self.project().into_iter().fold(loader, Loader::project);
        loader = map.into_iter().fold(loader, Loader::map);
        loader = self.grid.grid.into_iter().fold(loader, Loader::grid);
        loader = self.edge.into_iter().fold(loader, Loader::edges);
        loader = self.seed.into_iter().fold(loader, Loader::seed);
        loader = self.layer.iter().fold(loader, Loader::layer);
        self.level.iter().fold(loader, Loader::level)
    }
}
