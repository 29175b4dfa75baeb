//! Painting terrain in a level that stays its editor's own file.
//!
//! An [`EditorLevel`] gives each layer that has terrains as a grid of [`Brush`] numbers. Change
//! copies of those grids, and [`EditorLevel::painted`] does what a person would: it puts a fill tile
//! or an IntGrid value in each cell that differs, and [updates](crate::update) the file. So the
//! result depends on the first file and the last grids alone, and undoing is the caller's affair.
//!
//! ```
//! use tilewright_formats::paint::EditorLevel;
//!
//! let text = r#"<map width="3" height="1" tilewidth="8" tileheight="8">
//!  <tileset firstgid="1"><wangsets><wangset type="edge"><wangcolor name="pipe"/>
//!   <wangtile tileid="0" wangid="0,0,1,0,0,0,1,0"/><wangtile tileid="1" wangid="0,0,0,0,0,0,1,0"/>
//!  </wangset></wangsets></tileset>
//!  <layer name="Pipes" width="3" height="1"><data encoding="csv">2,0,0</data></layer>
//! </map>"#;
//! let mut files = |_: &str| Ok(text.into());
//! let level = EditorLevel::open("level.tmx", 0, &mut files)?;
//! let mut grid = level.layers()[0].grid().clone();
//! grid.as_mut_slice()[1] = 1;
//! let painted = level.painted(&[&grid], &mut files)?;
//! assert_eq!(painted.file("level.tmx").unwrap(), text.replace("2,0,0<", "1,2,0<").as_bytes());
//! # Ok::<(), tilewright_formats::Error>(())
//! ```

use std::collections::BTreeMap;

use tilewright::{Grid, Rect, advice::Message};

pub use crate::editors::own_art::{Scenery, Sprite};
use crate::{
    Error, Files,
    cells::{canvas, rows},
    editors::{
        self,
        painting::{Dab, Found, Painter, Survey},
    },
    error::quote,
    update::{Update, Updater},
};

/// One level of a Tiled map, an LDtk project or a Godot 4 scene, ready to be painted.
#[derive(Clone, Debug)]
pub struct EditorLevel {
    path: String,
    painter: Painter,
    level: usize,
    levels: Vec<String>,
    /// What the editor's drawer knows this level by.
    key: Option<String>,
    cell: (u32, u32),
    bounds: Rect,
    corner: (i64, i64),
    brushes: Vec<Brush>,
    layers: Vec<TerrainLayer>,
    objects: Vec<(String, Rect)>,
}

/// A terrain, or an IntGrid value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Brush {
    /// No other of the level has it.
    pub name: String,
    /// The colour that the editor gives it, if that is known.
    pub colour: Option<[u8; 4]>,
}

/// A layer that can be painted.
#[derive(Clone, Debug)]
pub struct TerrainLayer {
    found: Found,
    /// The level's number for each of its own brushes, or 0 if the level has too many.
    numbers: Vec<u8>,
    grid: Grid,
}

/// The files that painting has changed.
#[derive(Clone, Debug, Default)]
pub struct Painted {
    files: BTreeMap<String, Vec<u8>>,
    warnings: Vec<Message>,
}

impl EditorLevel {
    /// Reads the file at `path`. Only LDtk has more than one `level`, counted from 0. Fails if no
    /// layer can be painted.
    pub fn open(path: &str, level: usize, files: &mut dyn Files) -> Result<Self, Error> {
        let open = |files: &mut dyn Files| {
            let remedy = "give a Tiled map, an LDtk project or a Godot 4 scene";
            let painter = editors::painter(path)
                .ok_or_else(|| Error::unsupported("this is no editor's level", remedy))?;
            let survey = (painter.survey)(&mut Updater::new().start(path, files), level)?;
            Self::new(path, painter, level, survey)
        };
        open(files).map_err(|error| error.in_file(path))
    }

    fn new(path: &str, painter: Painter, level: usize, survey: Survey) -> Result<Self, Error> {
        let Survey { levels, key, cell, origin, layers: mut found, objects } = survey;
        found.retain(|(layer, _)| !layer.brushes.is_empty() && layer.area.area() > 0);
        if found.is_empty() {
            let remedy = "mark a terrain in its tile set, and paint a little with it in the editor";
            return Err(Error::unsupported("it has no layer with terrains to paint", remedy));
        }
        let bounds = canvas::bounds(found.iter().map(|(layer, _)| layer.placed()))?;
        canvas::check_total(bounds, found.len())?;

        let mut brushes: Vec<Brush> = Vec::new();
        for brush in found.iter().flat_map(|(layer, _)| &layer.brushes) {
            if brushes.len() < 254 && brushes.iter().all(|known| known.name != brush.name) {
                brushes.push(brush.clone());
            }
        }
        let other = brushes.len() as u8 + 1;
        let number = |brush: &Brush| brushes.iter().position(|it| it.name == brush.name);
        let mut layers = Vec::new();
        for (found, cells) in found {
            let numbers = found.brushes.iter().map(|it| number(it).map_or(0, |at| at as u8 + 1));
            let numbers = Vec::from_iter(numbers);
            let mut grid = rows::empty_grid(bounds.width as usize, bounds.height as usize)?;
            for ((x, y), brush) in
                cells.into_iter().filter(|&((x, y), _)| found.area.contains(x, y))
            {
                let (x, y) = (x + found.shift.0 - bounds.x, y + found.shift.1 - bounds.y);
                grid.as_mut_slice()[y as usize * bounds.width as usize + x as usize] =
                    brush.map(|at| numbers[at]).filter(|&it| it != 0).unwrap_or(other);
            }
            layers.push(TerrainLayer { found, numbers, grid });
        }
        let pixels = |cells: i32, side: u32| i64::from(cells) * i64::from(side);
        let (left, top) = (pixels(bounds.x, cell.0), pixels(bounds.y, cell.1));
        let placed = |(name, at): (String, Rect)| {
            let along = |at: i32, start: i64| i32::try_from(i64::from(at) - start).ok();
            Some((name, Rect { x: along(at.x, left)?, y: along(at.y, top)?, ..at }))
        };
        let (objects, corner) =
            (objects.into_iter().filter_map(placed).collect(), (origin.0 + left, origin.1 + top));
        let path = path.to_owned();
        Ok(Self {
            path,
            painter,
            level,
            levels,
            key,
            cell,
            bounds,
            corner,
            brushes,
            layers,
            objects,
        })
    }

    /// The file that was opened.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The names of all the levels of an LDtk project. Other files have none.
    pub fn levels(&self) -> &[String] {
        &self.levels
    }

    /// The width and height of a cell, in pixels.
    pub fn cell_size(&self) -> (u32, u32) {
        self.cell
    }

    /// What the grids' cells hold, from 1. The number after the last stands for every tile that is
    /// no brush's, which can be painted over or erased but not painted.
    pub fn brushes(&self) -> &[Brush] {
        &self.brushes
    }

    /// Lowest first. There is at least one, and all are of one size. Where the editor's layers have
    /// no bounds, there is some room round their tiles.
    pub fn layers(&self) -> &[TerrainLayer] {
        &self.layers
    }

    /// The name of each object or entity, and its pixels from the grids' top left.
    pub fn objects(&self) -> &[(String, Rect)] {
        &self.objects
    }

    /// The files as they would be if the layers held `grids`, one for each. Only layers that differ
    /// are mended. `files` must give what they gave to [`open`](Self::open).
    pub fn painted(&self, grids: &[&Grid], files: &mut dyn Files) -> Result<Painted, Error> {
        let (mut painted, mut strokes) = (Painted::default(), Vec::new());
        for (layer, grid) in self.layers.iter().zip(grids) {
            let dabs = layer.dabs(grid, self.bounds, &mut painted.warnings);
            strokes.extend((!dabs.is_empty()).then_some((&layer.found, dabs)));
        }
        if strokes.is_empty() {
            return Ok(painted);
        }
        let updater = Updater::new();
        let mut rough = updater.start(&self.path, files);
        (self.painter.paint)(&mut rough, self.level, &strokes)
            .map_err(|error| error.in_file(&self.path))?;
        painted.take(&rough.update);

        let updaters = match self.painter.mends_each_layer {
            true => strokes.iter().map(|(layer, _)| Updater::new().layer(&layer.name)).collect(),
            false => vec![Updater::new()],
        };
        for updater in updaters {
            let update = updater.update(&self.path, &mut painted.over(files))?;
            // A layer that has just lost its last terrain needs no hint.
            let warnings = update.warnings().iter().filter(|_| !update.layers().is_empty());
            painted.warnings.extend(warnings.cloned());
            painted.take(&update);
        }
        Ok(painted)
    }

    /// Fills `scenery` with the level's tiles as `files` have them, which may be
    /// [painted](Painted::over) ones. Pictures that it has already are not read again.
    pub fn draw(&self, files: &mut dyn Files, scenery: &mut Scenery) -> Result<(), Error> {
        scenery
            .draw(&self.path, self.key.as_deref(), self.corner, files)
            .map_err(|error| error.in_file(&self.path))
    }
}

impl TerrainLayer {
    /// Its name, after those of any groups that it is in.
    pub fn name(&self) -> &str {
        &self.found.name
    }

    /// The cells as the file has them.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Whether the brush with this number can be painted on it.
    pub fn takes(&self, brush: u8) -> bool {
        brush != 0 && self.numbers.contains(&brush)
    }

    /// The [layers of the scenery](Scenery::layers) whose tiles follow its cells. An IntGrid that
    /// no rules draw has none.
    pub fn drawn_by(&self) -> &[String] {
        &self.found.drawn_by
    }

    /// The cells in which `grid` differs, row by row, as the editor numbers them.
    fn dabs(&self, grid: &Grid, bounds: Rect, warnings: &mut Vec<Message>) -> Vec<Dab> {
        let (Found { area, shift, name, .. }, mut dabs, mut lost) = (&self.found, Vec::new(), 0);
        let pairs = self.grid.as_slice().iter().zip(grid.as_slice());
        for (at, (_, &new)) in pairs.enumerate().filter(|(_, (old, new))| old != new) {
            let (column, row) = (at % bounds.width as usize, at / bounds.width as usize);
            let (x, y) = (bounds.x + column as i32 - shift.0, bounds.y + row as i32 - shift.1);
            let brush = self.numbers.iter().position(|&number| number == new && new != 0);
            match area.contains(x, y) && (new == 0 || brush.is_some()) {
                true => dabs.push(((x, y), brush)),
                false => lost += 1,
            }
        }
        if lost > 0 {
            let cause = format!("cells outside it, or of a terrain it lacks, are left out: {lost}");
            warnings.push(Message::new(cause).about(format_args!("layer {}", quote(name))));
        }
        dabs
    }
}

impl Painted {
    /// The path and new content of each file that changes.
    pub fn files(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.files.iter().map(|(path, bytes)| (path.as_str(), bytes.as_slice()))
    }

    /// The new content of one file, if it changes.
    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(Vec::as_slice)
    }

    /// What could not be painted or mended.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// Gives the files that change as they are now, and any other from `files`.
    pub fn over(&self, files: &mut dyn Files) -> impl Files {
        |path: &str| self.file(path).map_or_else(|| files.read(path), |bytes| Ok(bytes.to_vec()))
    }

    fn take(&mut self, update: &Update) {
        self.files.extend(update.files().map(|(path, bytes)| (path.to_owned(), bytes.to_vec())));
    }
}
