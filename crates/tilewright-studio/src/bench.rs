//! Measures whole frames without a window: input, painting, layout and tessellation.

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use eframe::egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};

use crate::{
    host::Host,
    model::{Contents, Scene},
    studio::Camera,
    ui::Window,
};

const FRAMES: u32 = 240;

/// A window, painting with a brush that circles without a pause.
struct Rig {
    context: Context,
    window: Window,
    frame: u32,
    times: Vec<Duration>,
}

impl Rig {
    /// A cave `side` cells across, at `zoom` or else wholly in view.
    fn new(side: u32, zoom: Option<f32>) -> Self {
        let context = Context::default();
        let window = Window::new(&context, Host::new(&context, None));
        let mut rig = Self { context, window, frame: 0, times: Vec::new() };
        rig.run(Vec::new());
        let studio = &mut rig.window.studio;
        let made = studio.document.edit("resizing", |it| it.resize((side, side), (0, 0)));
        let (material, layer) = (studio.toolbox.material(), studio.toolbox.layer());
        let cave =
            |it: &mut Contents| it.generate(Scene::Cave, material, layer, 1, &BTreeSet::new());
        made.and_then(|()| studio.document.edit("generating", cave)).expect("the cave can be made");
        let stage = studio.stage.expect("the map was laid out").showing(studio.contents());
        let camera = studio.camera.insert(Camera::fitting(&stage));
        zoom.into_iter().for_each(|zoom| camera.zoom_to(&stage, zoom, stage.window.center()));
        rig
    }

    fn run(&mut self, events: Vec<Event>) -> Duration {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1440.0, 900.0)));
        // The clock stands still, so that no copy for recovery is taken between strokes.
        let input = RawInput { screen_rect, events, time: Some(0.0), ..RawInput::default() };
        let start = Instant::now();
        let mut output = self.context.run_ui(input, |ui| self.window.show(ui));
        std::hint::black_box(self.context.tessellate(std::mem::take(&mut output.shapes), 1.0));
        output.drop_without_applying_deltas();
        start.elapsed()
    }

    fn paint(&mut self) {
        let before = self.window.studio.document.revision();
        let radius = 100.0 + self.frame as f32 * 0.8;
        let pos = Pos2::new(700.0, 450.0) + Vec2::angled(self.frame as f32 * 0.5) * radius;
        let press = Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed: true,
            modifiers: Modifiers::NONE,
        };
        let events = [Some(Event::PointerMoved(pos)), (self.frame == 0).then_some(press)];
        let time = self.run(events.into_iter().flatten().collect());
        assert_ne!(self.window.studio.document.revision(), before, "every frame must paint");
        self.times.push(time);
        self.frame += 1;
    }
}

/// The median seconds for a frame of painting, for each map side and zoom. They take turns, so that
/// a noisy moment falls on all alike.
pub fn frame_times<const N: usize>(cases: [(u32, Option<f32>); N]) -> [f64; N] {
    let mut rigs = cases.map(|(side, zoom)| Rig::new(side, zoom));
    (0..FRAMES).for_each(|_| rigs.iter_mut().for_each(Rig::paint));
    rigs.map(|mut rig| {
        rig.times.sort();
        rig.times[rig.times.len() / 2].as_secs_f64()
    })
}
