//! What each editor does so that its levels can be [painted](crate::paint).

use tilewright::Rect;

use super::updating::Updating;
use crate::{Error, marks::mend::Cell, paint::Brush};

/// How many cells there are to paint on, on each side of the tiles of a layer with no bounds.
const ROOM: u32 = 16;

/// A cell, and one of its layer's brushes. `None` is a tile of no brush in a survey, and an empty
/// cell in a stroke.
pub(crate) type Dab = (Cell, Option<usize>);

/// A layer, and what changes in it, row by row.
pub(crate) type Stroke<'a> = (&'a Found, Vec<Dab>);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Painter {
    /// Looks at the level with this number.
    pub(crate) survey: fn(&mut Updating<'_>, usize) -> Result<Survey, Error>,
    /// Saves that level with the strokes on it, and no border mended.
    pub(crate) paint: fn(&mut Updating<'_>, usize, &[Stroke<'_>]) -> Result<(), Error>,
    /// If not, one layer's tiles may follow another's cells.
    pub(crate) mends_each_layer: bool,
}

#[derive(Default)]
pub(crate) struct Survey {
    pub(crate) levels: Vec<String>,
    /// What the drawer knows the level by.
    pub(crate) key: Option<String>,
    pub(crate) cell: (u32, u32),
    /// The pixel at which the drawer puts the level's cell 0,0.
    pub(crate) origin: (i64, i64),
    /// Lowest first, each with the cells that are not empty.
    pub(crate) layers: Vec<(Found, Vec<Dab>)>,
    /// In pixels from that cell.
    pub(crate) objects: Vec<(String, Rect)>,
}

/// A layer that can be painted.
#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub(crate) name: String,
    /// How the editor's module finds it again.
    pub(crate) index: usize,
    /// The cells that can be painted, as the editor numbers them.
    pub(crate) area: Rect,
    /// The whole cells by which it is moved.
    pub(crate) shift: Cell,
    pub(crate) brushes: Vec<Brush>,
    pub(crate) drawn_by: Vec<String>,
}

impl Found {
    /// A layer that draws its own tiles, and lies `offset` pixels off a grid of such `cell`s.
    pub(crate) fn new(name: String, index: usize, offset: (f64, f64), cell: (u32, u32)) -> Self {
        let cells = |pixels: f64, side: u32| {
            (pixels / f64::from(side.max(1)) + 0.5).floor().clamp(-1e6, 1e6) as i32
        };
        let shift = (cells(offset.0, cell.0), cells(offset.1, cell.1));
        let drawn_by = vec![name.clone()];
        Self { name, index, area: Rect::default(), shift, brushes: Vec::new(), drawn_by }
    }

    pub(crate) fn placed(&self) -> Rect {
        Rect { x: self.area.x + self.shift.0, y: self.area.y + self.shift.1, ..self.area }
    }
}

/// Gives layers that have no bounds one area, with room round all their tiles.
pub(crate) fn share_room(layers: &mut [(Found, Vec<Dab>)]) -> Result<(), Error> {
    let placed = layers.iter().flat_map(|(layer, cells)| {
        cells.iter().map(|((x, y), _)| Rect::new(x + layer.shift.0, y + layer.shift.1, 1, 1))
    });
    let mut placed = placed.peekable();
    let Rect { x, y, width, height } = match placed.peek() {
        Some(_) => crate::cells::canvas::bounds(placed)?,
        None => Rect::default(),
    };
    for (layer, _) in layers {
        let (x, y) = (x - ROOM as i32 - layer.shift.0, y - ROOM as i32 - layer.shift.1);
        layer.area = Rect::new(x, y, width + 2 * ROOM, height + 2 * ROOM);
    }
    Ok(())
}

pub(crate) fn plain_brush(name: &str) -> Brush {
    Brush { name: name.to_owned(), colour: None }
}

/// An object's pixels, from its top left and its size.
pub(crate) fn object(name: &str, [x, y, width, height]: [f64; 4]) -> (String, Rect) {
    let pixels = |it: f64| it.round().clamp(-1e9, 1e9) as i32;
    let side = |it: f64| pixels(it).unsigned_abs();
    (name.to_owned(), Rect::new(pixels(x), pixels(y), side(width), side(height)))
}
