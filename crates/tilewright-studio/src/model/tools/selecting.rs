//! The tools and commands that make a selection, and act on it.

use tilewright::Rect;

use super::{Held, Tool, Toolbox};
use crate::{
    error::{Error, Result},
    model::{
        Cell, Contents, Document, PaintLayer,
        clip::{Clip, Turn},
        selection::Selection,
        shapes::{self, Span},
    },
};

#[derive(Debug, Default)]
pub(crate) struct Selector {
    /// Whether it takes every layer that shows, and not just the one in hand.
    pub(crate) takes_all_layers: bool,
    /// Whether the wand takes a material wherever it lies, and not just one patch of it.
    pub(crate) reaches_everywhere: bool,
    pub(super) selection: Option<Selection>,
    clipboard: Option<Clip>,
    stamp: Option<Clip>,
    /// The selection as it was when the pointer came down, and what the drag does to it.
    pub(super) drag: Option<(Option<Selection>, Drag)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Drag {
    Moves,
    Adds,
    Replaces,
}

impl Selector {
    pub(crate) fn selection(&self) -> Option<&Selection> {
        self.selection.as_ref()
    }

    pub(crate) fn clipboard(&self) -> Option<&Clip> {
        self.clipboard.as_ref()
    }

    pub(crate) fn stamp(&self) -> Option<&Clip> {
        self.stamp.as_ref()
    }

    pub(crate) fn deselect(&mut self) {
        self.selection = None;
    }

    /// Leaves what floats where it is, as it must be before other layers are taken.
    pub(crate) fn land(&mut self) {
        self.selection.iter_mut().for_each(Selection::land);
    }

    /// Undoing puts the cells back, which leaves a selection that had moved with them adrift.
    pub(crate) fn forget_if_moved(&mut self) {
        self.selection.take_if(|selection| selection.is_floating());
    }
}

impl Toolbox {
    fn selected_layers(&self, contents: &Contents) -> Result<Vec<usize>> {
        let layers = contents.layers();
        match self.selector.takes_all_layers {
            true => Ok((0..layers.len()).filter(|&at| self.shows(&layers[at])).collect()),
            false => Ok(vec![self.open_layer()?]),
        }
    }

    /// The selection, which floats no longer if anything else has changed the document.
    fn current(&mut self, document: &Document) -> Option<Selection> {
        let selection = self.selector.selection.as_mut()?;
        selection.land_if_outdated(document);
        Some(selection.clone())
    }

    fn fit_clip(&self, clip: &Clip, contents: &Contents) -> Result<Clip> {
        let mut clip = clip.fitted(contents, self.open_layer()?)?;
        clip.keep_layers(|id| !self.hidden.contains(&id));
        Ok(clip)
    }

    pub(super) fn press_selecting(
        &mut self,
        document: &mut Document,
        tool: Tool,
        cell: Cell,
        adds: bool,
    ) -> Result {
        let before = self.current(document);
        let drag = match &before {
            Some(_) if adds => Drag::Adds,
            Some(selection) if selection.contains(cell) => Drag::Moves,
            _ => Drag::Replaces,
        };
        if let Some(at) = self.top_layer(document.contents(), cell)
            && tool == Tool::Wand
            && drag == Drag::Replaces
            && !self.is_layer_chosen
        {
            self.guess_layer(document.contents(), at);
        }
        document.begin_stroke("moving");
        self.held = Some(Held { tool, start: cell, now: cell, layer: self.layer(), ink: 0 });
        self.selector.drag = Some((before, drag));
        match drag {
            Drag::Moves => Ok(()),
            _ if tool == Tool::Wand => {
                self.select(self.patch(document.contents(), cell)?, document)
            }
            // A click that goes nowhere selects nothing.
            Drag::Replaces => self.select(Vec::new(), document),
            Drag::Adds => self.select(shapes::rectangle(cell, cell, None), document),
        }
    }

    /// The cells of the material in `cell`, on the highest of the selected layers that has one.
    fn patch(&self, contents: &Contents, cell: Cell) -> Result<Vec<Span>> {
        let mut layers =
            self.selected_layers(contents)?.into_iter().map(|at| &contents.layers()[at]);
        let Some(layer) = layers.rfind(|layer| layer.cell(cell) != 0) else {
            return Ok(Vec::new());
        };
        let (grid, material) = (layer.map.grid(), layer.cell(cell));
        if !self.selector.reaches_everywhere {
            let open = grid.as_slice().iter().map(|&it| it == material).collect();
            return Ok(shapes::flood(&contents.projection(), open, grid.width(), cell));
        }
        let rows = grid.as_slice().chunks(grid.width() as usize).zip(0..);
        let runs = rows.flat_map(|(row, y)| shapes::runs(row, (0, y)));
        Ok(runs.filter(|&(_, it)| it == material).map(|(span, _)| span).collect())
    }

    fn select(&mut self, mut spans: Vec<Span>, document: &Document) -> Result {
        if let Some((Some(before), Drag::Adds)) = &self.selector.drag {
            spans.extend(before.spans());
        }
        self.selector.selection = Selection::of(spans, document.contents().bounds())?;
        Ok(())
    }

    pub(super) fn drag_selecting(
        &mut self,
        document: &mut Document,
        held: Held,
        to: Cell,
    ) -> Result {
        match &self.selector.drag {
            Some((Some(before), Drag::Moves)) => {
                document.clear_stroke()?;
                let layers = self.selected_layers(document.contents())?;
                let by = (to.0 - held.start.0, to.1 - held.start.1);
                let moved = before.moved(document, &layers, by);
                self.selector.selection =
                    Some(moved.or_else(|error| document.clear_stroke().and(Err(error)))?);
                Ok(())
            }
            _ if held.tool == Tool::Wand => Ok(()),
            _ => self.select(shapes::rectangle(held.start, to, None), document),
        }
    }

    /// Unless a layer was chosen, leaves one with nothing in the selection for one with something.
    pub(super) fn go_to_selected_cells(&mut self, contents: &Contents) {
        let Some(selection) = &self.selector.selection else { return };
        let has_cells = |layer: &PaintLayer| {
            self.shows(layer)
                && selection.spans().flat_map(|it| it.rect().cells()).any(|it| layer.cell(it) != 0)
        };
        if self.is_layer_chosen || has_cells(&contents.layers()[self.layer()]) {
            return;
        }
        if let Some(at) = contents.layers().iter().rposition(has_cells) {
            self.guess_layer(contents, at);
        }
    }

    /// Ends a stroke that the selection made, after which it still floats.
    pub(super) fn end_floating_stroke(&mut self, document: &mut Document) {
        document.end_stroke();
        self.selector.selection.iter_mut().for_each(|it| it.keep_floating(document));
    }

    /// Stamps side by side from where the stroke began, so that a drag lays a pattern.
    pub(super) fn stamp(
        &mut self,
        document: &mut Document,
        start: Cell,
        from: Cell,
        to: Cell,
    ) -> Result {
        let none = Error::Refused("there is nothing to stamp; select some cells first");
        let clip = self.fit_clip(self.selector.stamp.as_ref().ok_or(none)?, document.contents())?;
        let (first, (width, height)) = (clip.corner_around(start), clip.size());
        let slot = |(x, y): Cell| {
            ((x - first.0).div_euclid(width as i32), (y - first.1).div_euclid(height as i32))
        };
        shapes::walk(slot(from), slot(to)).try_for_each(|(x, y)| {
            clip.paint(document, (first.0 + x * width as i32, first.1 + y * height as i32))
        })
    }

    /// Makes a stamp of the selection, or if there is neither yet, of the clipboard.
    pub(crate) fn take_up_stamp(&mut self, document: &Document) -> Result {
        if let Some(selection) = self.current(document) {
            let layers = self.selected_layers(document.contents())?;
            self.selector.stamp = Some(selection.copy(document.contents(), &layers)?);
        }
        self.selector.deselect();
        self.selector.stamp =
            self.selector.stamp.take().or_else(|| self.selector.clipboard.clone());
        Ok(())
    }

    pub(crate) fn select_all(&mut self, document: &Document) -> Result {
        let Rect { width, height, .. } = document.contents().bounds();
        self.select(
            shapes::rectangle((0, 0), (width as i32 - 1, height as i32 - 1), None),
            document,
        )
    }

    pub(crate) fn copy(&mut self, document: &Document) -> Result {
        let Some(selection) = self.current(document) else { return Ok(()) };
        let layers = self.selected_layers(document.contents())?;
        self.selector.clipboard = Some(selection.copy(document.contents(), &layers)?);
        Ok(())
    }

    pub(crate) fn delete(&mut self, document: &mut Document) -> Result {
        self.change_selection(document, "deleting", |selection, document, layers| {
            selection.lift(document, layers).map(|_| None)
        })
    }

    /// Turns the stamp if that is in hand, and otherwise the selection.
    pub(crate) fn turn(&mut self, document: &mut Document, turn: Turn) -> Result {
        if let Some(stamp) = self.selector.stamp.as_mut().filter(|_| self.tool == Tool::Stamp) {
            *stamp = stamp.turned(turn, document.contents().grid())?;
            return Ok(());
        }
        let label = if turn == Turn::Clockwise { "turning" } else { "mirroring" };
        self.change_selection(document, label, |selection, document, layers| {
            selection.turned(document, layers, turn).map(Some)
        })
    }

    fn change_selection(
        &mut self,
        document: &mut Document,
        label: &'static str,
        change: impl FnOnce(&Selection, &mut Document, &[usize]) -> Result<Option<Selection>>,
    ) -> Result {
        let Some(selection) = self.current(document) else { return Ok(()) };
        let layers = self.selected_layers(document.contents())?;
        document.begin_stroke(label);
        let changed = change(&selection, document, &layers);
        self.finish_change(document, changed)
    }

    /// Pastes round `middle`, or as near as leaves it on the map, ready to be dragged.
    pub(crate) fn paste(&mut self, document: &mut Document, middle: Cell) -> Result {
        let Some(clip) = &self.selector.clipboard else { return Ok(()) };
        let clip = self.fit_clip(clip, document.contents())?;
        let (map, (x, y), (width, height)) =
            (document.contents().bounds(), clip.corner_around(middle), clip.size());
        let on_map = |at: i32, side: u32, own: u32| at.min(side as i32 - own as i32).max(0);
        let corner = (on_map(x, map.width, width), on_map(y, map.height, height));
        self.tool = Tool::Select;
        document.begin_stroke("pasting");
        let pasted = Selection::floating(clip, document, corner).map(Some);
        self.finish_change(document, pasted)
    }

    fn finish_change(
        &mut self,
        document: &mut Document,
        changed: Result<Option<Selection>>,
    ) -> Result {
        self.selector.selection =
            changed.or_else(|error| document.clear_stroke().and(Err(error)))?;
        self.end_floating_stroke(document);
        Ok(())
    }
}
