//! Materials from the terrains of an editor's tile set.

use tilewright::advice::Message;
use tilewright_formats::Files;

use super::{Material, Starter, names};
use crate::{Error, open_terrains};

impl Starter {
    /// Adds a material for each terrain of the tile set at `path`. It is not copied, so that what
    /// its editor saves shows at once; the project finds it at `from_project`.
    ///
    /// A terrain whose pictures cannot be read, or whose tiles are of another size than the first's,
    /// is left out with a warning.
    pub fn add_tile_set(
        &mut self,
        files: &mut dyn Files,
        path: &str,
        from_project: &str,
    ) -> Result<(), Error> {
        if self.materials.iter().any(|material| material.origin == path) {
            return Ok(());
        }
        let all = open_terrains(files, path)?;
        let (mut terrains, mut failures) = (Vec::new(), Vec::new());
        for terrain in all.iter() {
            match terrain.sheets(files) {
                Ok(_) => terrains.push(terrain),
                Err(error) => failures.push((terrain.name(), Error::from(error))),
            }
        }
        let Some((grid, tile)) = terrains.first().map(|first| first.cells()) else {
            return failures.into_iter().next().map_or(Ok(()), |(_, error)| Err(error));
        };
        self.expect_tile(path, tile)?;
        for (name, error) in failures {
            self.warnings.push(error.message().about(format_args!("{name:?} is left out")));
        }
        for other in terrains.extract_if(.., |terrain| terrain.cells() != (grid, tile)) {
            let cause = format!("{:?} is left out, as its tiles are of another size", other.name());
            self.warnings.push(Message::new(cause).about(path));
        }
        terrains.truncate(self.room(path, terrains.len()));

        self.grid = grid;
        let first = self.materials.len();
        for terrain in &terrains {
            let below = terrains.iter().position(|it| Some(it.name()) == terrain.over());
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
