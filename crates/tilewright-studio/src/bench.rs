//! Measures whole frames without a window: input, painting, layout and tessellation.

use std::{
    collections::BTreeSet,
    time::{Duration, Instant},
};

use eframe::egui::{Context, Event, Modifiers, PointerButton, Pos2, RawInput, Rect, Vec2, vec2};
use tilewright::Terrain;
use tilewright_project::demo;

use crate::{
    host::{Host, Purpose},
    model::{Contents, Gesture, Incoming, Scene, Tool},
    studio::Camera,
    ui::Window,
};

const FRAMES: u32 = 240;
const MIDDLE: Pos2 = Pos2::new(700.0, 450.0);

/// What the frame that is timed does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Work {
    /// A brush circles without a pause.
    Painting,
    /// A stroke is let go.
    Ending,
    /// A selection of 256 by 256 cells is dragged.
    Moving,
}

/// A cave to work on.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// What is done there.
    pub work: Work,
    /// In cells.
    pub side: u32,
    /// `None` has it wholly in view.
    pub zoom: Option<f32>,
    /// Whether it has the dungeon's art and rules, in place of the island's art.
    pub has_rules: bool,
}

struct Rig {
    work: Work,
    context: Context,
    window: Window,
    frame: u32,
    times: Vec<Duration>,
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

impl Rig {
    fn new(case: Case) -> Self {
        let context = Context::default();
        let window = Window::new(&context, Host::new(&context, None));
        let mut rig = Self { work: case.work, context, window, frame: 0, times: Vec::new() };
        rig.run(Vec::new());
        rig.prepare(case).expect("the cave can be made");
        if case.work != Work::Ending {
            rig.run(vec![Event::PointerMoved(MIDDLE), button(MIDDLE, true)]);
        }
        rig
    }

    fn prepare(&mut self, Case { work, side, zoom, has_rules }: Case) -> crate::error::Result {
        let studio = &mut self.window.studio;
        if has_rules {
            let files = demo::DUNGEON.iter().map(|&(name, bytes)| Incoming::new(name, bytes));
            studio.receive(Purpose::Anything, files.collect())?;
            studio.select(studio.contents().project().level().material("wall")?);
        }
        studio.document.edit("resizing", |it| it.resize((side, side), (0, 0)))?;
        let (material, layer) = (studio.toolbox.material(), studio.toolbox.layer());
        let cave =
            |it: &mut Contents| it.generate(Scene::Cave, material, layer, 1, &BTreeSet::new());
        studio.document.edit("generating", cave)?;
        assert_eq!(studio.contents().layers()[layer].map.rules().is_some(), has_rules);
        let stage = studio.stage.expect("the map was laid out").showing(studio.contents());
        let camera = studio.camera.insert(Camera::fitting(&stage));
        zoom.into_iter().for_each(|zoom| camera.zoom_to(&stage, zoom, stage.window.center()));
        if work == Work::Moving {
            let (first, toolbox) = (side as i32 / 2 - 128, &mut studio.toolbox);
            toolbox.tool = Tool::Select;
            toolbox.press(&mut studio.document, (first, first), Gesture::default())?;
            toolbox.drag(&mut studio.document, (first + 255, first + 255))?;
            toolbox.release(&mut studio.document);
        }
        Ok(())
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

    fn step(&mut self) {
        let before = self.window.studio.document.revision();
        let radius = 100.0 + self.frame as f32 * 0.8;
        let pos = MIDDLE + Vec2::angled(self.frame as f32 * 0.5) * radius;
        let mut events = vec![Event::PointerMoved(pos)];
        if self.work == Work::Ending {
            let start = pos - vec2(60.0, 0.0);
            self.run(vec![
                Event::PointerMoved(start),
                button(start, true),
                Event::PointerMoved(pos),
            ]);
            events = vec![button(pos, false)];
        }
        let time = self.run(events);
        assert_ne!(self.window.studio.document.revision(), before, "every step must paint");
        self.times.push(time);
        self.frame += 1;
    }
}

/// The median seconds for a frame of painting without rules, for each map side and zoom.
pub fn frame_times<const N: usize>(cases: [(u32, Option<f32>); N]) -> [f64; N] {
    case_times(cases.map(|(side, zoom)| Case {
        work: Work::Painting,
        side,
        zoom,
        has_rules: false,
    }))
}

/// The median seconds for a frame of each case. They take turns, so that a noisy moment falls on
/// all alike.
pub fn case_times<const N: usize>(cases: [Case; N]) -> [f64; N] {
    let mut rigs = cases.map(Rig::new);
    (0..FRAMES).for_each(|_| rigs.iter_mut().for_each(Rig::step));
    rigs.map(|mut rig| {
        rig.times.sort();
        rig.times[rig.times.len() / 2].as_secs_f64()
    })
}
