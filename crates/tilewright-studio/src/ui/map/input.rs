//! Turns the mouse, the wheel and fingers into strokes and moves of the camera.

use eframe::egui::{
    CursorIcon, Event, Key, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Response, Vec2,
};

use crate::{
    error::{Error, Result},
    model::{Cell, Gesture, Tool},
    studio::{Camera, Stage, Studio},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Grip {
    #[default]
    None,
    Tool(PointerButton),
    Pan(PointerButton, Pos2),
    /// Two fingers have come down, and nothing is painted until all have lifted.
    Pinch,
}

#[derive(Default)]
pub(super) struct Pointer {
    grip: Grip,
    /// The cell that the tool would act on.
    pub(super) aim: Option<Cell>,
    /// When a touchpad last scrolled.
    glided: Option<f64>,
}

impl Pointer {
    pub(super) fn follow(
        &mut self,
        canvas: &Response,
        studio: &mut Studio,
        camera: &mut Camera,
        stage: &Stage,
        is_free: bool,
    ) -> Result {
        let context = &canvas.ctx;
        let input = context.input(Clone::clone);
        let is_ours = |at: Pos2| {
            is_free
                && canvas.rect.contains(at)
                && context.layer_id_at(at).is_none_or(|it| it == canvas.layer_id)
        };
        let pans = studio.toolbox.tool == Tool::Pan
            || input.key_down(Key::Space) && !context.text_edit_focused();
        let hover = input.pointer.latest_pos().filter(|&at| is_ours(at));

        if let Some(touch) = input.multi_touch().filter(|touch| is_ours(touch.start_pos)) {
            if std::mem::replace(&mut self.grip, Grip::Pinch) != Grip::Pinch {
                studio.toolbox.cancel(&mut studio.document)?;
            }
            camera.pan(stage, touch.translation_delta);
            camera.pinch(stage, touch.zoom_delta, touch.center_pos);
        }
        // Every event is followed, not just the last of the frame, so that a fast curve stays one.
        for event in &input.events {
            let view = camera.view(stage);
            match (event, self.grip, hover) {
                (
                    &Event::PointerButton { pos, button, pressed: true, modifiers },
                    Grip::None,
                    _,
                ) if is_ours(pos) => {
                    let gesture = Gesture {
                        erases: button == PointerButton::Secondary,
                        picks: modifiers.alt,
                        continues: modifiers.shift,
                    };
                    inspect(studio, view.cell_at(pos));
                    // egui does this only for a click, and a stroke is a drag.
                    context.memory_mut(|memory| memory.stop_text_input());
                    if pans || button == PointerButton::Middle {
                        self.grip = Grip::Pan(button, pos);
                    } else if matches!(button, PointerButton::Primary | PointerButton::Secondary) {
                        refuse_if_hidden(studio, gesture)?;
                        self.grip = Grip::Tool(button);
                        studio.toolbox.press(&mut studio.document, view.cell_at(pos), gesture)?;
                    }
                }
                (&Event::PointerMoved(pos), Grip::Tool(_), _) => {
                    studio.toolbox.drag(&mut studio.document, view.cell_at(pos))?
                }
                (&Event::PointerMoved(pos), Grip::Pan(button, from), _) => {
                    camera.pan(stage, pos - from);
                    self.grip = Grip::Pan(button, pos);
                }
                (
                    &Event::PointerButton { button, pressed: false, .. },
                    Grip::Tool(held) | Grip::Pan(held, _),
                    _,
                ) if button == held => {
                    self.let_go(studio);
                }
                (Event::Key { key: Key::Escape, pressed: true, .. }, Grip::Tool(_), _) => {
                    studio.toolbox.cancel(&mut studio.document)?
                }
                (&Event::Zoom(factor), _, Some(at)) => camera.pinch(stage, factor, at),
                (&Event::MouseWheel { unit, delta, modifiers, source, .. }, _, Some(at)) => {
                    let points = if unit == MouseWheelUnit::Point { delta } else { delta * NOTCH };
                    let is_touchpad = match source {
                        MouseWheelSource::Unknown => self.seems_a_touchpad(unit, delta, input.time),
                        source => source != MouseWheelSource::Wheel,
                    };
                    match (is_touchpad, modifiers.command) {
                        (true, true) => camera.pinch(stage, (points.y / 100.0).exp(), at),
                        (true, false) => camera.pan(stage, points),
                        _ if modifiers.shift || points.y == 0.0 => {
                            camera.pan(stage, Vec2::X * (points.x + points.y))
                        }
                        // A fine wheel gives a notch in parts.
                        _ if points.y.abs() < NOTCH => {
                            camera.pinch(stage, (points.y / 100.0).exp(), at)
                        }
                        _ => camera.step(stage, points.y > 0.0, at),
                    }
                }
                _ => {}
            }
        }
        // The release may have gone to another window.
        if self.grip != Grip::None && !input.pointer.any_down() && !input.any_touches() {
            self.let_go(studio);
        }

        let is_panning = matches!(self.grip, Grip::Pan(..) | Grip::Pinch);
        let cell = hover.map(|at| camera.view(stage).cell_at(at));
        cell.filter(|_| !is_panning).into_iter().for_each(|cell| inspect(studio, cell));
        self.aim = cell.filter(|_| !pans && !is_panning);
        if hover.is_some() {
            context.set_cursor_icon(if is_panning {
                CursorIcon::Grabbing
            } else if pans {
                CursorIcon::Grab
            } else {
                CursorIcon::Crosshair
            });
        }
        Ok(())
    }

    fn let_go(&mut self, studio: &mut Studio) {
        self.grip = Grip::None;
        studio.toolbox.release(&mut studio.document);
    }

    /// A wheel zooms and a touchpad pans, but a browser reports both in points. A glide starts
    /// gently, and may then go as fast as it likes.
    fn seems_a_touchpad(&mut self, unit: MouseWheelUnit, delta: Vec2, now: f64) -> bool {
        let is_gliding = self.glided.is_some_and(|then| now - then < 0.25);
        let is_touchpad = unit == MouseWheelUnit::Point && (is_gliding || delta.length() < NOTCH);
        self.glided = is_touchpad.then_some(now);
        is_touchpad
    }
}

/// The least that one notch of a wheel scrolls, in points.
const NOTCH: f32 = 40.0;

fn inspect(studio: &mut Studio, cell: Cell) {
    if studio.inspected != Some(cell) && studio.contents().bounds().contains(cell.0, cell.1) {
        studio.set(move |studio| studio.inspected = Some(cell));
    }
}

fn refuse_if_hidden(studio: &Studio, gesture: Gesture) -> Result {
    let paints = !gesture.picks && studio.toolbox.tool != Tool::Picker;
    match paints && studio.hidden.contains(&studio.contents().layers()[studio.toolbox.layer].name) {
        true => Err(Error::Refused("this layer is hidden; show it to paint on it")),
        false => Ok(()),
    }
}
