//! What each command does.

use tilewright::Look;

use super::{Command, Prompt, Studio, Workspace};
use crate::{
    error::Result,
    host::Purpose,
    model::{Destination, Document, Toolbox},
};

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
            Command::Export => self.ask(Prompt::Export),
            Command::Resize => self.ask(Prompt::Resize),
            Command::MakeSet => {
                let art = self.contents().art();
                let look = art
                    .materials()
                    .get(material)
                    .map(|it| Look::new(material, it.tiling.fill(), 0));
                if let Some(fill) = look.and_then(|look| art.tile(look, 0)) {
                    self.ask(Prompt::MakeSet("new terrain".into(), fill.clone()));
                }
            }
            Command::Template => self.ask(Prompt::Template),
            Command::SaveSheet => self.ask(Prompt::SaveSheet),
            Command::Keys => self.ask(Prompt::Keys),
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
                self.document.edit("clearing the layer", |it| it.clear_layer(layer))?;
                let name = &self.contents().layers()[layer].name;
                self.messages.say(format!("Cleared the layer {name}. Undo brings it back."));
                self.workspace = Workspace::Map;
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
