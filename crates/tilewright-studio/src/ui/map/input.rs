//! Turns the mouse, the wheel and fingers into strokes and moves of the camera.

use eframe::egui::{
    CursorIcon, Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Rect,
    Response, TouchPhase, Vec2,
};

use crate::{
    error::{Error, Result},
    model::{Cell, Gesture, Tool},
    studio::{Camera, Stage, Studio},
};

/// The least that one notch of a wheel scrolls, in points.
const NOTCH: f32 = 40.0;
/// A finger that has gone further than this many points, or been down for longer than this many
/// seconds, is neither tapping nor the first of two.
const FINGER_SLIP: f32 = 16.0;
const FINGER_LAG: f64 = 0.3;

const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowLeft, Vec2::LEFT),
    (Key::ArrowRight, Vec2::RIGHT),
    (Key::ArrowUp, Vec2::UP),
    (Key::ArrowDown, Vec2::DOWN),
];
/// In points: for a press, and for each second that it is held.
const ARROW_STEP: f32 = 32.0;
const SCROLL_SPEED: f32 = 800.0;

/// What the rest of the window wants of the pointer.
#[derive(Clone, Copy)]
pub(in crate::ui) struct Claims {
    /// No menu or dialog is open.
    pub(in crate::ui) is_free: bool,
    /// The inspector is open where there may be nothing to hover with.
    pub(in crate::ui) taps_inspect: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Grip {
    #[default]
    None,
    Tool(PointerButton),
    Pan(PointerButton),
    /// A finger that pans if it moves, and inspects or picks if it does not.
    Tap,
    /// Two fingers have come down, and nothing is painted until all have lifted.
    Pinch,
}

/// The way that the pointer has come since it went down.
#[derive(Clone, Copy, Default)]
struct Trail {
    since: f64,
    end: Pos2,
    length: f32,
}

#[derive(Default)]
pub(super) struct Pointer {
    grip: Grip,
    trail: Trail,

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
        claims: Claims,
    ) -> Result {
        let context = &canvas.ctx;
        let input = context.input(Clone::clone);
        let is_ours = |at: Pos2| {
            claims.is_free
                && canvas.rect.contains(at)
                && context.layer_id_at(at).is_none_or(|it| it == canvas.layer_id)
        };
        let pans = studio.toolbox.tool == Tool::Pan
            || input.key_down(Key::Space) && !context.text_edit_focused();
        let is_finger =
            input.any_touches() || input.events.iter().any(|it| matches!(it, Event::Touch { .. }));
        let taps = is_finger && (claims.taps_inspect || studio.toolbox.tool == Tool::Picker);
        let has_keys = claims.is_free && !context.egui_wants_keyboard_input();
        let hover = input.pointer.latest_pos().filter(|&at| is_ours(at));

        if let Some(touch) = input.multi_touch().filter(|touch| is_ours(touch.start_pos)) {
            let is_late =
                input.time - self.trail.since > FINGER_LAG || self.trail.length > FINGER_SLIP;
            match std::mem::replace(&mut self.grip, Grip::Pinch) {
                Grip::Tool(_) if is_late => studio.toolbox.release(&mut studio.document),
                Grip::Tool(_) => studio.toolbox.cancel(&mut studio.document)?,
                _ => {}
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
                    // egui does this only for a click, and a stroke is a drag.
                    context.memory_mut(|memory| memory.stop_text_input());
                    self.trail = Trail { since: input.time, end: pos, length: 0.0 };
                    self.grip = match button {
                        _ if taps => Grip::Tap,
                        _ if pans || button == PointerButton::Middle => Grip::Pan(button),
                        _ => press(studio, view.cell_at(pos), button, modifiers)?,
                    };
                }
                (&Event::PointerMoved(pos), Grip::Tool(_) | Grip::Pan(_) | Grip::Tap, _) => {
                    let step = pos - std::mem::replace(&mut self.trail.end, pos);
                    self.trail.length += step.length();
                    match self.grip {
                        Grip::Tool(_) => studio
                            .toolbox
                            .drag(&mut studio.document, view.cell_at(canvas.rect.clamp(pos)))?,
                        _ => camera.pan(stage, step),
                    }
                }
                (&Event::PointerButton { pos, pressed: false, .. }, Grip::Tap, _) => {
                    if self.trail.length <= FINGER_SLIP {
                        tap(studio, view.cell_at(pos));
                    }
                    self.let_go(studio);
                }
                (
                    &Event::PointerButton { button, pressed: false, .. },
                    Grip::Tool(held) | Grip::Pan(held),
                    _,
                ) if button == held => {
                    self.let_go(studio);
                }
                // The system has taken the finger, and no release will come.
                (Event::Touch { phase: TouchPhase::Cancel, .. }, ..) => self.let_go(studio),
                (Event::Key { key: Key::Escape, pressed: true, .. }, Grip::Tool(_), _) => {
                    studio.toolbox.cancel(&mut studio.document)?
                }
                (Event::Key { key: Key::Escape, pressed: true, .. }, ..) if has_keys => {
                    studio.toolbox.selector.deselect()
                }
                // A press that is over within a frame must move the map too.
                (&Event::Key { key, pressed: true, repeat: false, .. }, ..) if has_keys => {
                    ARROWS
                        .iter()
                        .filter(|it| it.0 == key)
                        .for_each(|it| camera.pan(stage, -it.1 * ARROW_STEP));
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
        let is_down = input.any_touches() || input.pointer.any_down() && self.grip != Grip::Pinch;
        if self.grip != Grip::None && !is_down {
            self.let_go(studio);
        }

        let arrows = ARROWS.iter().filter(|it| has_keys && input.key_down(it.0));
        let speed = arrows.fold(self.edge_speed(canvas.rect), |sum, it| sum + it.1 * SCROLL_SPEED);
        if speed != Vec2::ZERO {
            camera.pan(stage, -speed * input.stable_dt.min(0.1));
            let cell = camera.view(stage).cell_at(canvas.rect.clamp(self.trail.end));
            studio.toolbox.drag(&mut studio.document, cell)?;
            context.request_repaint();
        }

        let is_panning = matches!(self.grip, Grip::Pan(..) | Grip::Tap | Grip::Pinch);
        let cell = hover.map(|at| camera.view(stage).cell_at(at)).filter(|_| !is_panning && !taps);
        cell.filter(|_| !studio.is_pinned).into_iter().for_each(|cell| inspect(studio, cell));
        studio.aim = cell.filter(|_| !pans);
        if hover.is_some() {
            context.set_cursor_icon(match (is_panning, pans) {
                (true, _) => CursorIcon::Grabbing,
                (false, true) => CursorIcon::Grab,
                (false, false) => CursorIcon::Crosshair,
            });
        }
        Ok(())
    }

    /// How fast the view moves while a tool is dragged past its edge: the further, the faster.
    fn edge_speed(&self, window: Rect) -> Vec2 {
        // A finger cannot leave the screen, so the edge lies a little inside.
        const MARGIN: f32 = 10.0;
        let is_dragged = matches!(self.grip, Grip::Tool(_)) && self.trail.length > FINGER_SLIP;
        let beyond = self.trail.end
            - window.shrink(MARGIN.min(window.size().min_elem() / 2.0)).clamp(self.trail.end);
        let speed = (beyond / MARGIN * SCROLL_SPEED / 4.0)
            .clamp(Vec2::splat(-SCROLL_SPEED), Vec2::splat(SCROLL_SPEED));
        if is_dragged { speed } else { Vec2::ZERO }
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

fn press(studio: &mut Studio, cell: Cell, button: PointerButton, held: Modifiers) -> Result<Grip> {
    if held.command || !studio.is_pinned {
        inspect(studio, cell);
    }
    studio.is_pinned |= held.command;
    if held.command || !matches!(button, PointerButton::Primary | PointerButton::Secondary) {
        return Ok(Grip::None);
    }
    let gesture = Gesture {
        erases: button == PointerButton::Secondary,
        picks: held.alt,
        continues: held.shift,
    };
    studio.messages.withdraw(&Error::NotTaken);
    studio.toolbox.press(&mut studio.document, cell, gesture).map(|()| Grip::Tool(button))
}

fn tap(studio: &mut Studio, cell: Cell) {
    inspect(studio, cell);
    if studio.toolbox.tool == Tool::Picker {
        studio.toolbox.pick(studio.document.contents(), cell);
    }
}

fn inspect(studio: &mut Studio, cell: Cell) {
    if studio.inspected != Some(cell) && studio.contents().bounds().contains(cell.0, cell.1) {
        studio.set(move |studio| studio.inspected = Some(cell));
    }
}
