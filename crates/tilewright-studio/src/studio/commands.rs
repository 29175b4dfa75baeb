//! Everything that a menu, a button or a key can ask for. The keys are Aseprite's and Tiled's.

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::{Studio, Workspace};
use crate::{
    error::Result,
    host::{HAS_DISK, Purpose},
    model::{Destination, Document, Scene, Tool, Toolbox},
    ui::dialogs::{ExportDialog, Keys, MakeSet, Resize, SaveSheet, Template},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    New,
    Open,
    OpenMap,
    Save,
    SaveAs,
    Export,
    Quit,
    Undo,
    Redo,
    Use(Tool),
    Smaller,
    Larger,
    PreviousMaterial,
    NextMaterial,
    LayerAbove,
    LayerBelow,
    AddLayer,
    ClearLayer,
    Resize,
    Generate(Scene),
    AddSheet,
    MakeSet,
    Template,
    SaveSheet,
    ZoomIn,
    ZoomOut,
    ActualSize,
    Fit,
    Grid,
    Numbers,
    Collision,
    Play,
    Show(Workspace),
    Keys,
}

const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::SHIFT, key)
}

const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

/// Each command with its name and its keys.
#[rustfmt::skip]
const TABLE: &[(Command, &str, &[KeyboardShortcut])] = &[
    (Command::Use(Tool::Brush), "Brush", &[key(Key::B)]),
    (Command::Use(Tool::Eraser), "Eraser", &[key(Key::E)]),
    (Command::Use(Tool::Line), "Line", &[key(Key::L)]),
    (Command::Use(Tool::Rectangle), "Rectangle", &[key(Key::U), key(Key::P)]),
    (Command::Use(Tool::Fill), "Fill", &[key(Key::G), key(Key::F)]),
    (Command::Use(Tool::Picker), "Picker", &[key(Key::I)]),
    (Command::Use(Tool::Pan), "Pan", &[key(Key::H)]),
    (Command::Smaller, "Smaller brush", &[key(Key::Minus)]),
    (Command::Larger, "Larger brush", &[key(Key::Plus), key(Key::Equals)]),
    (Command::PreviousMaterial, "Previous material", &[key(Key::OpenBracket)]),
    (Command::NextMaterial, "Next material", &[key(Key::CloseBracket)]),
    (Command::LayerAbove, "Layer above", &[key(Key::PageUp)]),
    (Command::LayerBelow, "Layer below", &[key(Key::PageDown)]),
    (Command::AddLayer, "New layer", &[shift(Key::N)]),
    (Command::ClearLayer, "Clear layer", &[key(Key::Delete)]),
    (Command::Resize, "Resize map…", &[key(Key::C)]),
    (Command::Undo, "Undo", &[ctrl(Key::Z)]),
    (Command::Redo, "Redo", &[ctrl(Key::Y), ctrl_shift(Key::Z)]),
    (Command::ZoomIn, "Zoom in", &[ctrl(Key::Plus), ctrl(Key::Equals)]),
    (Command::ZoomOut, "Zoom out", &[ctrl(Key::Minus)]),
    (Command::ActualSize, "Actual size", &[key(Key::Num1), ctrl(Key::Num0)]),
    (Command::Fit, "Whole map", &[key(Key::Num0), ctrl(Key::Slash)]),
    (Command::Grid, "Grid", &[ctrl(Key::Quote), ctrl(Key::G)]),
    (Command::Numbers, "Tile numbers", &[key(Key::T)]),
    (Command::Collision, "Collision outlines", &[key(Key::O)]),
    (Command::Play, "Play animation", &[key(Key::Enter)]),
    (Command::Show(Workspace::Map), "Map", &[key(Key::M)]),
    (Command::Show(Workspace::Art), "Art", &[key(Key::A)]),
    // A browser keeps Ctrl+N for itself.
    (Command::New, "New project", if HAS_DISK { &[ctrl(Key::N)] } else { &[] }),
    (Command::Open, "Open…", &[ctrl(Key::O)]),
    (Command::Save, "Save", &[ctrl(Key::S)]),
    (Command::SaveAs, "Save as…", if HAS_DISK { &[ctrl_shift(Key::S)] } else { &[] }),
    (Command::Export, "Export…", &[ctrl(Key::E)]),
    (Command::Quit, "Quit", if HAS_DISK { &[ctrl(Key::Q)] } else { &[] }),
    (Command::Keys, "Keys and gestures", &[key(Key::Questionmark)]),
    (Command::OpenMap, "Open a map…", &[]),
    (Command::Generate(Scene::Cave), "Generate a cave", &[]),
    (Command::Generate(Scene::Island), "Generate an island", &[]),
    (Command::AddSheet, "Add a sheet…", &[]),
    (Command::MakeSet, "Make a set from one tile…", &[]),
    (Command::Template, "Get a template…", &[]),
    (Command::SaveSheet, "Save in another layout…", &[]),
];

impl Command {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.0)
    }

    pub(crate) fn label(self) -> &'static str {
        TABLE.iter().find(|row| row.0 == self).map_or("", |row| row.1)
    }

    pub(crate) fn keys(self) -> &'static [KeyboardShortcut] {
        TABLE.iter().find(|row| row.0 == self).map_or(&[], |row| row.2)
    }

    /// Takes the commands whose keys were pressed out of this frame's input, in order.
    pub(crate) fn pressed(context: &Context) -> Vec<Self> {
        let find = |key: Key, held: Modifiers| {
            // Some keyboards need Shift for a digit or a mark, so only letters take notice of it.
            let is_letter = (Key::A..=Key::Z).contains(&key);
            let matches = |it: &KeyboardShortcut| {
                it.logical_key == key
                    && if is_letter {
                        held.matches_exact(it.modifiers)
                    } else {
                        held.matches_logically(it.modifiers)
                    }
            };
            Self::all().find(|command| command.keys().iter().any(matches))
        };
        let mut commands = Vec::new();
        context.input_mut(|input| {
            input.events.retain(|event| {
                let &eframe::egui::Event::Key { key, modifiers, pressed: true, .. } = event else {
                    return true;
                };
                find(key, modifiers).map(|command| commands.push(command)).is_none()
            });
        });
        commands
    }
}

impl Studio {
    pub(crate) fn can(&self, command: Command) -> bool {
        match command {
            Command::Undo => self.document.undo_label().is_some(),
            Command::Redo => self.document.redo_label().is_some(),
            Command::Smaller => self.toolbox.size > 1,
            Command::Larger => self.toolbox.size < Toolbox::MAX_SIZE,
            _ => true,
        }
    }

    /// Whether a command that chooses or toggles something is in force.
    pub(crate) fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Use(tool) => self.toolbox.tool == tool,
            Command::Show(workspace) => self.workspace == workspace,
            Command::Grid => self.overlays.grid,
            Command::Numbers => self.overlays.numbers,
            Command::Collision => self.overlays.collision,
            Command::Play => self.is_playing,
            _ => false,
        }
    }

    pub(crate) fn queue(&self, command: Command) {
        self.later(move |studio| studio.run(command));
    }

    pub(crate) fn run(&mut self, command: Command) -> Result {
        self.toolbox.release(&mut self.document);
        let Toolbox { material, layer, size, .. } = self.toolbox;
        let materials = self.contents().materials().count();
        match command {
            Command::New => self.leave_document(|studio| {
                studio.replace_document(Document::built_in());
                Ok(())
            })?,
            Command::Quit => self.leave_document(|studio| {
                studio.is_closing = true;
                Ok(())
            })?,
            Command::Open => self.host.pick(Purpose::Anything),
            Command::OpenMap => self.host.pick(Purpose::Map),
            Command::AddSheet => self.host.pick(Purpose::Art(Destination::NewMaterial)),
            Command::Save => self.save(None)?,
            Command::SaveAs => self.save_as(None),
            Command::Export => self.ask(ExportDialog::new(self)),
            Command::Resize => self.ask(Resize::new(self.contents())),
            Command::MakeSet => self.ask(MakeSet::from_material(self.contents(), material)?),
            Command::Template => self.ask(Template::new(self)),
            Command::SaveSheet => self.ask(SaveSheet::new(self)),
            Command::Keys => self.ask(Keys),
            Command::Undo => self.document.undo()?,
            Command::Redo => self.document.redo()?,
            Command::Use(tool) => (self.toolbox.tool, self.workspace) = (tool, Workspace::Map),
            Command::Smaller => self.toolbox.size = (size - 1).max(1),
            Command::Larger => self.toolbox.size = (size + 1).min(Toolbox::MAX_SIZE),
            Command::PreviousMaterial => {
                self.select(if material > 1 { material - 1 } else { materials })
            }
            Command::NextMaterial => self.select(material % materials + 1),
            Command::LayerAbove => self.toolbox.layer += 1,
            Command::LayerBelow => self.toolbox.layer = layer.saturating_sub(1),
            Command::AddLayer => {
                self.document.edit("adding the layer", |it| it.add_layer())?;
                self.toolbox.layer = self.contents().layers().len() - 1;
            }
            Command::ClearLayer => {
                self.document.edit("clearing the layer", |it| it.clear_layer(layer))?
            }
            Command::Generate(scene) => {
                self.scenes_made += 1;
                let seed = self.scenes_made;
                self.document.edit("generating", |it| it.generate(scene, material, layer, seed))?;
                self.workspace = Workspace::Map;
            }
            Command::ZoomIn | Command::ZoomOut | Command::ActualSize => self.zoom(command),
            Command::Fit => self.show_whole_map(),
            Command::Grid => self.overlays.grid ^= true,
            Command::Numbers => self.overlays.numbers ^= true,
            Command::Collision => self.overlays.collision ^= true,
            Command::Play => self.is_playing ^= true,
            Command::Show(workspace) => self.workspace = workspace,
        }
        Ok(())
    }

    fn zoom(&mut self, command: Command) {
        let (Some(camera), Some(stage)) = (&mut self.camera, &self.stage) else { return };
        match command {
            Command::ActualSize => camera.zoom_to(stage, 1.0, stage.window.center()),
            _ => camera.step(stage, command == Command::ZoomIn, stage.window.center()),
        }
    }
}
