//! The whole window, driven as a user would. The harness also refuses any control with no name.

mod art;
mod editors;
mod files;
mod grids;
mod keeping;
mod levels;
mod moving;
mod painting;
mod pictures;
mod random;
mod rules;
mod touch;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use eframe::egui::{DroppedFile, Event, Key, Modifiers, PointerButton, Pos2, Role, Shape};
use egui_kittest::{Harness, kittest::Queryable};
use tempfile::TempDir;

use super::{Window, theme};
use crate::{
    host::Host,
    model::{Cell, Contents, FileSet},
    studio::{Studio, View},
};

const LAPTOP: [f32; 2] = [1280.0, 800.0];
const PHONE: [f32; 2] = [360.0, 740.0];
const GRASS: u8 = 3;
const PATH: u8 = 4;
const WALL: u8 = 6;
const TREE: u8 = 7;

#[derive(Debug)]
struct Dropped(PathBuf);

impl DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

struct User {
    harness: Harness<'static, Option<Window>>,
    /// Dropped last, once the window has finished writing in it.
    folder: Arc<TempDir>,
}

impl User {
    fn new(size: [f32; 2]) -> Self {
        Self::in_folder(size, Arc::new(TempDir::new().unwrap()))
    }

    fn in_folder(size: [f32; 2], folder: Arc<TempDir>) -> Self {
        let state = folder.path().join("state");
        let show = move |ui: &mut eframe::egui::Ui, window: &mut Option<Window>| {
            window
                .get_or_insert_with(|| Window::new(ui.ctx(), Host::new(ui.ctx(), Some(&state))))
                .show(ui);
        };
        let builder = Harness::builder().with_size(size).with_step_dt(0.01).with_max_steps(100);
        Self {
            harness: builder.with_context_setup(theme::install).build_ui_state(show, None),
            folder,
        }
    }

    fn studio(&self) -> &Studio {
        &self.harness.state().as_ref().unwrap().studio
    }

    fn studio_mut(&mut self) -> &mut Studio {
        &mut self.harness.state_mut().as_mut().unwrap().studio
    }

    fn contents(&self) -> &Contents {
        self.studio().contents()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn settle(&mut self) {
        self.harness.run_steps(4);
    }

    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(
                start.elapsed() < Duration::from_secs(60),
                "gave up; it said {:?}",
                self.studio().messages
            );
            std::thread::sleep(Duration::from_millis(10));
            self.harness.step();
        }
        self.settle();
    }

    fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    fn click(&mut self, name: &str) {
        self.harness.get_all_by_role_and_label(Role::Button, name).last().unwrap().click();
        self.settle();
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Types over what a box holds, and leaves the cursor there.
    fn begin_typing(&mut self, name: &str, text: &str) {
        self.harness.get_all_by_role_and_label(Role::TextInput, name).last().unwrap().focus();
        self.settle();
        self.press(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.into()));
    }

    fn type_into(&mut self, name: &str, text: &str) {
        self.begin_typing(name, text);
        self.press(Modifiers::NONE, Key::Tab);
    }

    /// Closes the window as a crash would, and opens another.
    fn come_back(self) -> Self {
        let folder = Arc::clone(&self.folder);
        drop(self);
        Self::in_folder(LAPTOP, folder)
    }

    /// How many corners of pictures the last frame drew.
    fn vertices(&self) -> usize {
        let count =
            |shape: &Shape| if let Shape::Mesh(mesh) = shape { mesh.vertices.len() } else { 0 };
        self.harness.output().shapes.iter().map(|it| count(&it.shape)).sum()
    }

    fn layer_names(&self) -> Vec<&str> {
        self.contents().layers().iter().map(|layer| layer.name.as_str()).collect()
    }

    /// The project as it would be saved.
    fn files(&self) -> FileSet {
        self.studio().document.files_for(None).unwrap()
    }

    fn drop_file(&mut self, name: &str, bytes: &[u8]) {
        std::fs::write(self.path(name), bytes).unwrap();
        let file = Arc::new(Dropped(self.path(name)));
        self.harness.input_mut().dropped_files.push(file);
        self.settle();
        // A scan may have ended in the last frame, and a dialog does not show in its first.
        self.wait_until(|user| user.studio().scanning.is_empty());
    }

    fn view(&self) -> View {
        self.studio().camera.unwrap().view(&self.studio().stage.unwrap())
    }

    fn point(&self, cell: Cell) -> Pos2 {
        self.view().centre(cell)
    }

    fn drag(&mut self, button: PointerButton, points: &[Pos2]) {
        let press = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.harness.hover_at(points[0]);
        self.harness.event(press(points[0], true));
        points.iter().for_each(|&point| self.harness.hover_at(point));
        self.harness.event(press(points[points.len() - 1], false));
        self.settle();
    }

    fn paint(&mut self, button: PointerButton, cells: &[Cell]) {
        self.drag(button, &Vec::from_iter(cells.iter().map(|&cell| self.point(cell))));
    }

    /// A cell of the top layer.
    fn cell(&self, cell: Cell) -> u8 {
        self.contents().layers().last().unwrap().cell(cell)
    }
}
