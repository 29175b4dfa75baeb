//! What pressing, dragging and releasing on the map does.

mod selecting;

use std::collections::BTreeSet;

use tilewright::Tiling;

use self::selecting::{Drag, Selector};
use super::{
    Cell, Contents, Document, LayerId, MaterialId, PaintLayer,
    shapes::{self, Span},
};
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Brush,
    Eraser,
    Line,
    Rectangle,
    Fill,
    Select,
    Wand,
    Stamp,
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
    /// A brush starts with a line from where it last left off, and a selection is added to.
    pub(crate) continues: bool,
}

/// A tool that is down on the map.
#[derive(Clone, Copy, Debug)]
struct Held {
    tool: Tool,
    start: Cell,
    now: Cell,
    layer: usize,
    ink: u8,
}

#[derive(Debug)]
pub(crate) struct Toolbox {
    pub(crate) tool: Tool,
    pub(crate) size: u32,
    pub(crate) is_hollow: bool,
    /// No tool sees or touches these. They are still saved and exported.
    pub(crate) hidden: BTreeSet<LayerId>,
    pub(crate) selector: Selector,
    /// Each with where it last lay, so that if it goes, its neighbour is taken up.
    material: (MaterialId, u8),
    layer: (LayerId, usize),
    /// Whether the user named the layer. Until then, it goes by what is being done.
    is_layer_chosen: bool,
    held: Option<Held>,
    last_painted: Option<Cell>,
}

impl Toolbox {
    pub(crate) const MAX_SIZE: u32 = 64;

    pub(crate) fn new(contents: &Contents) -> Self {
        Self {
            tool: Tool::Brush,
            size: 1,
            is_hollow: false,
            hidden: BTreeSet::new(),
            selector: Selector::default(),
            material: (contents.material_id(1), 1),
            layer: (contents.layers()[0].id, 0),
            is_layer_chosen: false,
            held: None,
            last_painted: None,
        }
    }

    pub(crate) fn material(&self) -> u8 {
        self.material.1
    }

    pub(crate) fn material_id(&self) -> MaterialId {
        self.material.0
    }

    pub(crate) fn layer(&self) -> usize {
        self.layer.1
    }

    pub(crate) fn layer_id(&self) -> LayerId {
        self.layer.0
    }

    pub(crate) fn is_layer_chosen(&self) -> bool {
        self.is_layer_chosen
    }

    /// Takes up this material, or the nearest that there is, and stays on the layer.
    pub(crate) fn take_material(&mut self, contents: &Contents, cell: u8) {
        let cell = cell.clamp(1, contents.brush_count());
        self.material = (contents.material_id(cell), cell);
    }

    /// Takes up a material, and unless a layer has been chosen, the only one that holds it.
    pub(crate) fn choose_material(&mut self, contents: &Contents, cell: u8) {
        self.take_material(contents, cell);
        let own = contents.only_layer_with(cell).filter(|&at| self.shows(&contents.layers()[at]));
        if let Some(at) = own.filter(|_| !self.is_layer_chosen) {
            self.move_to_layer(contents, at);
        }
        self.go_where_material_is_taken(contents);
    }

    /// In an editor's level, each layer takes only its own terrains.
    fn go_where_material_is_taken(&mut self, contents: &Contents) {
        let takes = |&at: &usize| contents.takes(at, self.material());
        if let Some(at) = [self.layer()].into_iter().chain(0..contents.layers().len()).find(takes) {
            self.move_to_layer(contents, at);
        }
    }

    /// Goes to a layer because the user said so.
    pub(crate) fn choose_layer(&mut self, contents: &Contents, at: usize) {
        self.move_to_layer(contents, at);
        self.is_layer_chosen = true;
        let all = [self.material()].into_iter().chain(1..=contents.brush_count());
        if let Some(material) = all.into_iter().find(|&it| contents.takes(self.layer(), it)) {
            self.take_material(contents, material);
        }
    }

    /// Goes to the layer that seems meant.
    pub(crate) fn guess_layer(&mut self, contents: &Contents, at: usize) {
        self.move_to_layer(contents, at);
        self.is_layer_chosen = false;
    }

    fn move_to_layer(&mut self, contents: &Contents, at: usize) {
        let at = at.min(contents.layers().len() - 1);
        if self.layer.0 != contents.layers()[at].id {
            self.selector.land();
        }
        self.layer = (contents.layers()[at].id, at);
    }

    /// Finds the material and the layer again, after a change to the document.
    pub(crate) fn fit(&mut self, contents: &Contents) {
        self.take_material(
            contents,
            contents.find_material(self.material.0).unwrap_or(self.material.1),
        );
        self.move_to_layer(contents, contents.find_layer(self.layer.0).unwrap_or(self.layer.1));
    }

    pub(crate) fn shows(&self, layer: &PaintLayer) -> bool {
        !self.hidden.contains(&layer.id)
    }

    pub(crate) fn toggle_hidden(&mut self, layer: LayerId) {
        self.selector.land();
        if !self.hidden.remove(&layer) {
            self.hidden.insert(layer);
        }
    }

    /// The layer in hand, if it may be changed.
    pub(crate) fn open_layer(&self) -> Result<usize> {
        if self.hidden.contains(&self.layer.0) { Err(Error::HiddenLayer) } else { Ok(self.layer.1) }
    }

    /// The highest layer that shows something in a cell.
    fn top_layer(&self, contents: &Contents, cell: Cell) -> Option<usize> {
        contents.layers().iter().rposition(|layer| self.shows(layer) && layer.cell(cell) != 0)
    }

    pub(crate) fn is_held(&self) -> bool {
        self.held.is_some()
    }

    /// The columns and rows of the line, rectangle or selection being drawn.
    pub(crate) fn extent(&self) -> Option<(u32, u32)> {
        let Held { tool, start, now, .. } = self.held?;
        let extent = (start.0.abs_diff(now.0) + 1, start.1.abs_diff(now.1) + 1);
        matches!(tool, Tool::Line | Tool::Rectangle | Tool::Select).then_some(extent)
    }

    /// How many cells across the tool's tip is.
    pub(crate) fn tip(&self) -> u32 {
        if matches!(self.tool, Tool::Brush | Tool::Eraser | Tool::Line) { self.size } else { 1 }
    }

    /// Takes up the topmost material that shows in a cell, and its layer.
    pub(crate) fn pick(&mut self, contents: &Contents, cell: Cell) {
        if let Some(at) = self.top_layer(contents, cell) {
            self.guess_layer(contents, at);
            self.take_material(contents, contents.layers()[at].cell(cell));
            self.go_where_material_is_taken(contents);
        }
    }

    pub(crate) fn press(
        &mut self,
        document: &mut Document,
        cell: Cell,
        gesture: Gesture,
    ) -> Result {
        self.release(document);
        let tool = if gesture.picks { Tool::Picker } else { self.tool };
        if matches!(tool, Tool::Select | Tool::Wand) {
            return self.press_selecting(document, tool, cell, gesture.continues);
        }
        let tool = if tool == Tool::Stamp && gesture.erases { Tool::Eraser } else { tool };
        let mut layer = if tool == Tool::Picker { self.layer() } else { self.open_layer()? };
        let ink = if gesture.erases || tool == Tool::Eraser { 0 } else { self.material() };
        if ink == 0 && !self.is_layer_chosen {
            // What is erased is what is seen, and not the ground beneath it.
            layer = layer.max(self.top_layer(document.contents(), cell).unwrap_or(0));
        }
        let is_inked = !matches!(tool, Tool::Picker | Tool::Stamp | Tool::Pan);
        if is_inked && !document.contents().takes(layer, ink) {
            return Err(Error::NotTaken);
        }
        document.begin_stroke("stroke");
        let now = self.last_painted.filter(|_| gesture.continues).unwrap_or(cell);
        self.held = Some(Held { tool, start: cell, now, layer, ink });
        if tool == Tool::Fill {
            let spans = self.flood(document.contents(), layer, cell);
            return document.paint(layer, spans.into_iter().map(|span| (span, ink)));
        }
        self.reach(document, cell)
    }

    /// The like cells that are joined to `start`, up to any wall that stands on a layer above.
    fn flood(&self, contents: &Contents, at: usize, start: Cell) -> Vec<Span> {
        let (layers, materials) = (contents.layers(), contents.materials());
        let grid = layers[at].map.grid();
        let Some(target) = grid.get(start.0, start.1) else { return Vec::new() };
        let mut open: Vec<bool> = grid.as_slice().iter().map(|&cell| cell == target).collect();
        // The ground runs on beneath things that join nothing, such as trees.
        let is_wall: [bool; 256] = std::array::from_fn(|cell| {
            materials.get(cell as u8).is_some_and(|it| it.tiling != Tiling::Single)
        });
        for above in layers[at + 1..].iter().filter(|layer| self.shows(layer)) {
            let starts_under_wall = is_wall[usize::from(above.cell(start))];
            for (is_open, &cell) in open.iter_mut().zip(above.map.grid().as_slice()) {
                *is_open &= is_wall[usize::from(cell)] == starts_under_wall;
            }
        }
        shapes::flood(&contents.projection(), open, grid.width(), start)
    }

    pub(crate) fn drag(&mut self, document: &mut Document, cell: Cell) -> Result {
        match self.held {
            Some(held) if held.now != cell => self.reach(document, cell),
            _ => Ok(()),
        }
    }

    fn reach(&mut self, document: &mut Document, to: Cell) -> Result {
        let Some(held @ Held { tool, start, now, layer, ink }) = self.held else { return Ok(()) };
        self.held = Some(Held { now: to, ..held });
        let projection = document.contents().projection();
        let shape = match tool {
            Tool::Brush | Tool::Eraser => shapes::line(&projection, now, to, self.size),
            Tool::Line => shapes::line(&projection, start, to, self.size),
            Tool::Rectangle => shapes::rectangle(start, to, self.is_hollow.then_some(self.size)),
            Tool::Picker => {
                self.pick(document.contents(), to);
                return Ok(());
            }
            Tool::Select | Tool::Wand => return self.drag_selecting(document, held, to),
            Tool::Stamp => return self.stamp(document, start, now, to),
            Tool::Fill | Tool::Pan => return Ok(()),
        };
        if matches!(tool, Tool::Line | Tool::Rectangle) {
            // The shape is really painted as it is dragged, so that its edges show as they will be.
            document.clear_stroke()?;
        }
        self.last_painted = Some(to);
        document.paint(layer, shape.into_iter().map(|span| (span, ink)))
    }

    pub(crate) fn release(&mut self, document: &mut Document) {
        self.held = None;
        match self.selector.drag.take() {
            Some((_, Drag::Replaces)) => {
                self.end_floating_stroke(document);
                self.fit(document.contents());
                self.go_to_selected_cells(document.contents());
            }
            Some(_) => self.end_floating_stroke(document),
            None => document.end_stroke(),
        }
    }

    /// Lets go, and leaves the map as it was before the press.
    pub(crate) fn cancel(&mut self, document: &mut Document) -> Result {
        let cleared = document.clear_stroke();
        if let Some((before, _)) = &self.selector.drag {
            self.selector.selection.clone_from(before);
        }
        self.release(document);
        cleared
    }
}
