//! Everything that a menu, a button or a key can ask for. The keys are Aseprite's and Tiled's.

use eframe::egui::{Context, Event, Key, KeyboardShortcut, Modifiers};
use tilewright::GridKind;

use super::Workspace;
use crate::{
    host::HAS_DISK,
    model::{Scene, Tool, Turn},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    New,
    NewOn(GridKind),
    Open,
    OpenMap,
    Shelf,
    Save,
    SaveAs,
    Export,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    SelectAll,
    Deselect,
    Turn(Turn),
    AllLayers,
    Everywhere,
    Use(Tool),
    Smaller,
    Larger,
    PreviousMaterial,
    NextMaterial,
    LayerAbove,
    LayerBelow,
    AddLayer,
    AddLevel,
    CopyLevel,
    RemoveLevel,
    Blank,
    Delete,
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
    Minimap,
    Pin,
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
    (Command::Use(Tool::Select), "Select", &[key(Key::R)]),
    (Command::Use(Tool::Wand), "Select by material", &[key(Key::W)]),
    (Command::Use(Tool::Stamp), "Stamp", &[key(Key::S)]),
    (Command::Use(Tool::Picker), "Picker", &[key(Key::I)]),
    (Command::Use(Tool::Pan), "Pan", &[key(Key::H)]),
    (Command::Smaller, "Smaller brush", &[key(Key::Minus)]),
    (Command::Larger, "Larger brush", &[key(Key::Plus), key(Key::Equals)]),
    (Command::PreviousMaterial, "Previous material", &[key(Key::OpenBracket)]),
    (Command::NextMaterial, "Next material", &[key(Key::CloseBracket)]),
    (Command::LayerAbove, "Layer above", &[key(Key::PageUp)]),
    (Command::LayerBelow, "Layer below", &[key(Key::PageDown)]),
    (Command::AddLayer, "New layer", &[shift(Key::N)]),
    (Command::Delete, "Clear selection or layer", &[key(Key::Delete)]),
    (Command::Cut, "Cut", &[ctrl(Key::X)]),
    (Command::Copy, "Copy", &[ctrl(Key::C)]),
    (Command::Paste, "Paste", &[ctrl(Key::V)]),
    (Command::SelectAll, "Select all", &[ctrl(Key::A)]),
    (Command::Deselect, "Deselect", &[ctrl(Key::D)]),
    (Command::Turn(Turn::MirrorAcross), "Mirror left to right", &[key(Key::X)]),
    (Command::Turn(Turn::MirrorDown), "Mirror top to bottom", &[key(Key::Y)]),
    (Command::Turn(Turn::Clockwise), "Turn clockwise", &[key(Key::Z)]),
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
    (Command::Minimap, "Minimap", &[key(Key::N)]),
    (Command::Pin, "Pin the inspected cell", &[key(Key::K)]),
    (Command::Show(Workspace::Map), "Map", &[key(Key::M)]),
    (Command::Show(Workspace::Art), "Art", &[key(Key::A)]),
    (Command::Show(Workspace::Rules), "Rules", &[key(Key::D)]),
    // A browser keeps Ctrl+N for itself.
    (Command::New, "New project", if HAS_DISK { &[ctrl(Key::N)] } else { &[] }),
    (Command::Open, "Open…", &[ctrl(Key::O)]),
    (Command::Save, "Save", &[ctrl(Key::S)]),
    (Command::SaveAs, "Save as…", if HAS_DISK { &[ctrl_shift(Key::S)] } else { &[] }),
    (Command::Export, "Export…", &[ctrl(Key::E)]),
    (Command::Quit, "Quit", if HAS_DISK { &[ctrl(Key::Q)] } else { &[] }),
    (Command::Keys, "Keys and gestures", &[key(Key::Questionmark)]),
    (Command::NewOn(GridKind::Isometric), "New isometric project", &[]),
    (Command::NewOn(GridKind::HexPointy), "New hex project, pointy tops", &[]),
    (Command::NewOn(GridKind::HexFlat), "New hex project, flat tops", &[]),
    (Command::OpenMap, "Open a map…", &[]),
    (Command::AllLayers, "Select on all layers", &[]),
    (Command::Everywhere, "Select the material everywhere", &[]),
    (Command::AddLevel, "New level", &[]),
    (Command::CopyLevel, "Duplicate level", &[]),
    (Command::RemoveLevel, "Remove level", &[]),
    (Command::Blank, "Blank map", &[shift(Key::B)]),
    (Command::Shelf, "Earlier work…", &[]),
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

    pub(crate) fn for_key(key: Key, held: Modifiers) -> Option<Self> {
        // Some keyboards need Shift for a digit or a mark, so only letters take notice of it.
        let is_held = |wanted| match (Key::A..=Key::Z).contains(&key) {
            true => held.matches_exact(wanted),
            false => held.matches_logically(wanted),
        };
        let matches = |it: &KeyboardShortcut| it.logical_key == key && is_held(it.modifiers);
        Self::all().find(|command| command.keys().iter().any(matches))
    }

    /// Takes the commands whose keys were pressed out of this frame's input, in order. One that
    /// comes while a text box has the keyboard ends the typing.
    pub(crate) fn pressed(context: &Context) -> Vec<Self> {
        let (has_focus, is_typing) =
            (context.egui_wants_keyboard_input(), context.text_edit_focused());
        let is_meant = |command: &Self| match command {
            Self::New | Self::Open | Self::Save | Self::SaveAs | Self::Export | Self::Quit => true,
            // Enter presses the control that has the focus.
            Self::Play => !has_focus,
            _ => !is_typing,
        };
        let mut commands = Vec::new();
        context.input_mut(|input| {
            input.events.retain(|event| {
                let command = match *event {
                    Event::Key { key, modifiers, pressed: true, .. } => {
                        Self::for_key(key, modifiers)
                    }
                    // A desktop sends these in place of their keys, and a browser as well as them.
                    Event::Cut if HAS_DISK => Some(Self::Cut),
                    Event::Copy if HAS_DISK => Some(Self::Copy),
                    Event::Paste(_) if HAS_DISK => Some(Self::Paste),
                    _ => None,
                };
                let command = command.filter(is_meant);
                commands.extend(command);
                command.is_none()
            });
        });
        if !commands.is_empty() {
            context.memory_mut(|memory| memory.stop_text_input());
        }
        commands
    }
}
