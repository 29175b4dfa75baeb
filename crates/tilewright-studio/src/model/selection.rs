//! Cells that are selected, and what can be done with them as one.
//!
//! Whatever is moved or pasted is really painted at once, so borders mend while it is dragged, and
//! what shows is always what would be saved. But it *floats*: the selection remembers what it
//! covers, and puts that back when it moves on. Any other change to the document lands it for good.

use tilewright::{Grid, Rect};

use super::{
    Cell, Contents, Document,
    clip::{Clip, Turn, runs},
    shapes::{self, Span},
};
use crate::error::Result;

#[derive(Clone, Debug)]
pub(crate) struct Selection {
    corner: Cell,
    /// 1 for each cell that is selected.
    mask: Grid,
    floating: Option<Floating>,
}

#[derive(Clone, Debug)]
struct Floating {
    clip: Clip,
    /// For each layer of the clip, what it covers.
    beneath: Vec<(usize, Grid)>,
    /// The revision of the document for which that holds.
    revision: u64,
}

impl Selection {
    /// The parts of `spans` that are on the map, if there are any.
    pub(super) fn of(spans: impl IntoIterator<Item = Span>, map: Rect) -> Result<Option<Self>> {
        let spans = Vec::from_iter(spans.into_iter().filter_map(|span| span.clip(map)));
        let Some(Rect { x, y, width, height }) = shapes::bounds(spans.iter().copied()) else {
            return Ok(None);
        };
        let mut mask = Grid::new(width, height)?;
        for span in spans {
            let span = Span { y: span.y - y, left: span.left - x, right: span.right - x };
            mask.as_mut_slice()[span.range(width)].fill(1);
        }
        Ok(Some(Self { corner: (x, y), mask, floating: None }))
    }

    /// Paints a clip that has been fitted, as a part of the stroke, and selects it.
    pub(super) fn floating(clip: Clip, document: &mut Document, corner: Cell) -> Result<Self> {
        let restaggered = clip.restaggered(document.contents(), corner)?;
        let mask = restaggered.map_or_else(|| clip.mask.clone(), |it| it.mask);
        let area = Rect { x: corner.0, y: corner.1, ..mask.bounds() };
        let covered =
            |(_, at, _): &(_, usize, _)| Ok((*at, cells_in(document.contents(), *at, area)?));
        let beneath = clip.layers.iter().map(covered).collect::<Result<_>>()?;
        clip.paint(document, corner)?;
        let revision = document.revision();
        Ok(Self { corner, mask, floating: Some(Floating { clip, beneath, revision }) })
    }

    pub(crate) fn bounds(&self) -> Rect {
        Rect { x: self.corner.0, y: self.corner.1, ..self.mask.bounds() }
    }

    pub(crate) fn contains(&self, (x, y): Cell) -> bool {
        self.mask.get(x - self.corner.0, y - self.corner.1) == Some(1)
    }

    pub(super) fn spans(&self) -> impl Iterator<Item = Span> {
        runs(&self.mask, self.corner).filter(|&(_, cell)| cell != 0).map(|(span, _)| span)
    }

    pub(super) fn is_floating(&self) -> bool {
        self.floating.is_some()
    }

    /// Stops floating, unless the document is still as this left it.
    pub(super) fn land_if_outdated(&mut self, document: &Document) {
        self.floating.take_if(|floating| floating.revision != document.revision());
    }

    pub(super) fn land(&mut self) {
        self.floating = None;
    }

    /// Notes that the document is as this left it, whatever its revision says.
    pub(super) fn keep_floating(&mut self, document: &Document) {
        self.floating.iter_mut().for_each(|floating| floating.revision = document.revision());
    }

    /// What floats, or else the selected cells of `layers`.
    pub(super) fn copy(&self, contents: &Contents, layers: &[usize]) -> Result<Clip> {
        if let Some(floating) = &self.floating {
            return Ok(floating.clip.clone());
        }
        let layer = |&at: &usize| {
            let mut cells = cells_in(contents, at, self.bounds())?;
            cells
                .as_mut_slice()
                .iter_mut()
                .zip(self.mask.as_slice())
                .for_each(|(cell, is_in)| *cell *= is_in);
            Ok((contents.layers()[at].id, at, cells))
        };
        let layers = layers.iter().map(layer).collect::<Result<_>>()?;
        Ok(Clip::new(contents, self.corner, self.mask.clone(), layers))
    }

    /// As [`copy`](Self::copy), and takes those cells off the map as a part of the stroke.
    pub(super) fn lift(&self, document: &mut Document, layers: &[usize]) -> Result<Clip> {
        let clip = self.copy(document.contents(), layers)?;
        match &self.floating {
            Some(Floating { beneath, .. }) => beneath
                .iter()
                .try_for_each(|(at, grid)| document.paint(*at, runs(grid, self.corner)))?,
            None => layers
                .iter()
                .try_for_each(|&at| document.paint(at, self.spans().map(|it| (it, 0))))?,
        }
        Ok(clip)
    }

    /// Moves it as a part of the stroke.
    pub(super) fn moved(
        &self,
        document: &mut Document,
        layers: &[usize],
        by: Cell,
    ) -> Result<Self> {
        let clip = self.lift(document, layers)?;
        Self::floating(clip, document, (self.corner.0 + by.0, self.corner.1 + by.1))
    }

    /// Turns it about its middle as a part of the stroke. Four turns leave it where it was.
    pub(super) fn turned(
        &self,
        document: &mut Document,
        layers: &[usize],
        turn: Turn,
    ) -> Result<Self> {
        let before = self.lift(document, layers)?;
        let clip = before.turned(turn, document.contents().grid())?;
        let shift = (before.mask.width() as i32 - clip.mask.width() as i32) / 2;
        Self::floating(clip, document, (self.corner.0 + shift, self.corner.1 - shift))
    }
}

/// The cells of a layer in `area`, which is empty where it is off the map.
fn cells_in(contents: &Contents, layer: usize, area: Rect) -> Result<Grid> {
    let (from, mut to) = (contents.layers()[layer].map.grid(), Grid::new(area.width, area.height)?);
    shapes::copy_cells(from, &mut to, (-area.x, -area.y));
    Ok(to)
}
