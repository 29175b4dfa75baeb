//! Materials from the terrains of an editor's tile set.

use tilewright::{GridKind, advice::Message};
use tilewright_art::{Sheet, SheetOptions};
use tilewright_formats::Files;

use super::{Material, Starter, names};
use crate::{Error, open_terrains};

impl Starter {
    /// Adds a material for each terrain of the tile set at `path`. It is not copied, so that what
    /// its editor saves shows at once; the project finds it at `from_project`.
    ///
    /// A terrain whose pictures cannot be read, or whose tiles are of another size than the first's,
    /// is left out with a warning. `grid` is for a file that does not say its own, as Tiled's
    /// tilesets of hexes do not.
    pub fn add_tile_set(
        &mut self,
        files: &mut dyn Files,
        path: &str,
        from_project: &str,
        grid: Option<GridKind>,
    ) -> Result<(), Error> {
        if self.materials.iter().any(|material| material.origin == path) {
            return Ok(());
        }
        let all = open_terrains(files, path)?;
        let (mut terrains, mut failures) = (Vec::new(), Vec::new());
        let given = grid.into_iter().fold(SheetOptions::default(), SheetOptions::grid);
        for terrain in all.iter() {
            let read = terrain.sheets(files).map_err(Error::from).and_then(|sheets| {
                let sheet =
                    Sheet::read(sheets[0].source(), &sheets[0].options().clone().or(given.clone()));
                sheet.map_err(|error| Error::new(error).in_file(path))
            });
            match read.map(|sheet| (sheet.frames()[0].grid(), sheet.frames()[0].cell_size())) {
                Ok(cells) => terrains.push((terrain, cells)),
                Err(error) => failures.push((terrain.name(), error)),
            }
        }
        let Some(&(_, cells @ (grid, tile))) = terrains.first() else {
            return failures.into_iter().next().map_or(Ok(()), |(_, error)| Err(error));
        };
        self.expect_cells(path, grid, tile)?;
        for (name, error) in failures {
            self.warnings.push(error.message().about(format_args!("{name:?} is left out")));
        }
        for (other, _) in terrains.extract_if(.., |(_, own)| *own != cells) {
            let cause = format!("{:?} is left out, as its tiles are of another size", other.name());
            self.warnings.push(Message::new(cause).about(path));
        }
        terrains.truncate(self.room(path, terrains.len()));

        self.grid = grid;
        let first = self.materials.len();
        for (terrain, _) in &terrains {
            let below = terrains.iter().position(|(it, _)| Some(it.name()) == terrain.over());
            self.materials.push(Material {
                name: names::unique(terrain.name(), self.names()),
                origin: path.to_owned(),
                tile,
                is_sure: true,
                over: below.map(|at| first + at),
                comments: Vec::new(),
                keys: vec![("sheet", from_project.into()), ("terrain", terrain.name().into())],
            });
        }
        Ok(())
    }
}
