//! What pressing, dragging and releasing on the map does.

use super::{Cell, Document, shapes};
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Brush,
    Eraser,
    Line,
    Rectangle,
    Fill,
    Picker,
    Pan,
}

/// How the pointer came down.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gesture {
    /// Whatever the tool, it paints nothingness.
    pub(crate) erases: bool,
    /// Whatever the tool, it picks.
    pub(crate) picks: bool,
    /// A brush starts with a line from where it last left off.
    pub(crate) continues: bool,
}

#[derive(Debug)]
pub(crate) struct Toolbox {
    pub(crate) tool: Tool,
    pub(crate) size: u32,
    pub(crate) is_hollow: bool,
    pub(crate) material: u8,
    pub(crate) layer: usize,
    /// The tool in use, and where it came down.
    held: Option<(Tool, Cell)>,
    last: Option<Cell>,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            size: 1,
            is_hollow: false,
            material: 1,
            layer: 0,
            held: None,
            last: None,
        }
    }
}

impl Toolbox {
    pub(crate) const MAX_SIZE: u32 = 64;

    pub(crate) fn is_held(&self) -> bool {
        self.held.is_some()
    }

    /// The columns and rows of the line or rectangle being drawn.
    pub(crate) fn extent(&self) -> Option<(u32, u32)> {
        let ((tool, from), to) = self.held.zip(self.last)?;
        let extent = (from.0.abs_diff(to.0) + 1, from.1.abs_diff(to.1) + 1);
        matches!(tool, Tool::Line | Tool::Rectangle).then_some(extent)
    }

    /// How many cells across the tool's tip is.
    pub(crate) fn tip(&self) -> u32 {
        if matches!(self.tool, Tool::Brush | Tool::Eraser | Tool::Line) { self.size } else { 1 }
    }

    /// Keeps the material and the layer among those that exist.
    pub(crate) fn fit(&mut self, document: &Document) {
        self.material = self.material.clamp(1, document.contents().materials().count());
        self.layer = self.layer.min(document.contents().layers().len() - 1);
    }

    pub(crate) fn press(
        &mut self,
        document: &mut Document,
        cell: Cell,
        gesture: Gesture,
    ) -> Result {
        self.fit(document);
        let tool = if gesture.picks { Tool::Picker } else { self.tool };
        let ink = if gesture.erases || tool == Tool::Eraser { 0 } else { self.material };
        document.begin_stroke(self.layer, ink);
        self.held = Some((tool, cell));
        if tool == Tool::Fill {
            return document
                .paint(&shapes::flood(document.contents().layers()[self.layer].map.grid(), cell));
        }
        self.reach(document, self.last.filter(|_| gesture.continues).unwrap_or(cell), cell)
    }

    pub(crate) fn drag(&mut self, document: &mut Document, cell: Cell) -> Result {
        match self.last {
            Some(last) if last != cell => self.reach(document, last, cell),
            _ => Ok(()),
        }
    }

    fn reach(&mut self, document: &mut Document, from: Cell, to: Cell) -> Result {
        let Some((tool, start)) = self.held else { return Ok(()) };
        self.last = Some(to);
        let shape = match tool {
            Tool::Brush | Tool::Eraser => {
                return document.paint(&shapes::line(from, to, self.size));
            }
            Tool::Line => shapes::line(start, to, self.size),
            Tool::Rectangle => shapes::rectangle(start, to, self.is_hollow.then_some(self.size)),
            Tool::Picker => {
                let layers = document.contents().layers().iter().enumerate();
                let top =
                    layers.map(|(at, layer)| (at, layer.cell(to))).rfind(|&(_, cell)| cell != 0);
                (self.layer, self.material) = top.unwrap_or((self.layer, self.material));
                return Ok(());
            }
            Tool::Fill | Tool::Pan => return Ok(()),
        };
        // The shape is really painted as it is dragged, so that its edges show as they will be.
        document.clear_stroke()?;
        document.paint(&shape)
    }

    pub(crate) fn release(&mut self, document: &mut Document) {
        self.held = None;
        document.end_stroke();
    }

    /// Lets go, and leaves the map as it was before the press.
    pub(crate) fn cancel(&mut self, document: &mut Document) -> Result {
        let cleared = document.clear_stroke();
        self.release(document);
        cleared
    }
}
