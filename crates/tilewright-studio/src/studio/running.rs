//! What each command does.

use tilewright::GridKind;

use super::{Command, Prompt, Studio, Workspace};
use crate::{
    error::{Error, Result},
    host::Purpose,
    model::{Contents, Destination, Document, Scene, Tool, Toolbox, samples},
};

impl Studio {
    pub(crate) fn can(&self, command: Command) -> bool {
        let selector = &self.toolbox.selector;
        match command {
            _ if self.is_barred(command) => false,
            Command::RemoveLevel => self.contents().levels().len() > 1,
            Command::Undo => self.document.undo_label().is_some(),
            Command::Redo => self.document.redo_label().is_some(),
            Command::Cut | Command::Copy | Command::Deselect => selector.selection().is_some(),
            Command::Paste => selector.clipboard().is_some(),
            Command::Turn(turn) if !turn.suits(self.contents().grid()) => false,
            Command::Turn(_) if self.toolbox.tool == Tool::Stamp => selector.stamp().is_some(),
            Command::Turn(_) => selector.selection().is_some(),
            Command::Smaller => self.toolbox.size > 1,
            Command::Larger => self.toolbox.size < Toolbox::MAX_SIZE,
            _ => true,
        }
    }

    /// Whether it is for a project, while what is open is an editor's own level.
    fn is_barred(&self, command: Command) -> bool {
        use Command::*;
        self.contents().in_place().is_some()
            && matches!(
                command,
                OpenMap
                    | SaveAs
                    | Export
                    | AddLayer
                    | AddLevel
                    | CopyLevel
                    | RemoveLevel
                    | Resize
                    | Generate(_)
                    | AddSheet
                    | MakeSet
                    | SaveSheet
                    | Numbers
                    | Collision
                    | Show(Workspace::Art | Workspace::Rules)
            )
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
            Command::Pin => self.is_pinned,
            Command::Minimap => self.overlays.minimap,
            Command::AllLayers => self.toolbox.selector.takes_all_layers,
            Command::Everywhere => self.toolbox.selector.reaches_everywhere,
            _ => false,
        }
    }

    pub(crate) fn queue(&self, command: Command) {
        self.later(move |studio| studio.run(command));
    }

    pub(crate) fn run(&mut self, command: Command) -> Result {
        self.toolbox.release(&mut self.document);
        if self.is_barred(command) {
            return Err(Error::OnlyCells);
        }
        let (material, layer, size) =
            (self.toolbox.material(), self.toolbox.layer(), self.toolbox.size);
        let materials = self.contents().brush_count();
        match command {
            Command::New => self.run(Command::NewOn(GridKind::Square))?,
            Command::NewOn(grid) => self.leave_document(move |studio| {
                studio.replace_document(Document::built_in_on(grid));
                Ok(())
            })?,
            Command::Quit => self.leave_document(|studio| {
                studio.shelve_if_at_risk();
                studio.is_closing = true;
                Ok(())
            })?,
            Command::Open => self.host.pick(Purpose::Anything),
            Command::Shelf => self.host.list_shelf(),
            Command::OpenMap => self.host.pick(Purpose::Map),
            Command::AddSheet => self.host.pick(Purpose::Art(Destination::NewMaterial)),
            Command::Save => self.save(None)?,
            Command::SaveAs => self.save_as(None),
            Command::Export => self.ask(Prompt::Export),
            Command::Resize => self.ask(Prompt::Resize),
            Command::MakeSet => {
                let fill = samples::texture(self.contents().art(), material)?;
                self.ask(Prompt::MakeSet("new terrain".into(), fill));
            }
            Command::Template => self.ask(Prompt::Template),
            Command::SaveSheet => self.ask(Prompt::SaveSheet),
            Command::Keys => self.ask(Prompt::Keys),
            Command::Undo => self.travel(Document::undo)?,
            Command::Redo => self.travel(Document::redo)?,
            Command::AddLevel => self.change_level("adding the level", |it| it.add_level(false))?,
            Command::CopyLevel => {
                self.change_level("copying the level", |it| it.add_level(true))?
            }
            Command::RemoveLevel => {
                let name = self.contents().level_name();
                self.change_level("removing the level", Contents::remove_level)?;
                self.messages.say(format!("Removed the level {name}. Undo brings it back."));
            }
            Command::Blank => {
                self.document.edit("blanking the map", |it| it.blank(&self.toolbox.hidden))?;
                self.messages.say("Emptied every layer that shows. Undo brings them back.");
                self.show_map();
            }
            Command::Cut
            | Command::Copy
            | Command::Paste
            | Command::SelectAll
            | Command::Turn(_) => {
                self.show_map();
                self.edit_selection(command)?;
            }
            Command::Deselect => self.toolbox.selector.deselect(),
            Command::AllLayers => {
                self.toolbox.selector.land();
                self.toolbox.selector.takes_all_layers ^= true;
            }
            Command::Everywhere => self.toolbox.selector.reaches_everywhere ^= true,
            Command::Use(tool) => {
                self.toolbox.tool = tool;
                self.show_map();
                match tool {
                    Tool::Stamp => self.toolbox.take_up_stamp(&self.document)?,
                    Tool::Select | Tool::Wand | Tool::Pan | Tool::Picker => {}
                    Tool::Brush | Tool::Eraser | Tool::Line | Tool::Rectangle | Tool::Fill => {
                        self.toolbox.selector.deselect()
                    }
                }
            }
            Command::Smaller => self.toolbox.size = (size - 1).max(1),
            Command::Larger => self.toolbox.size = (size + 1).min(Toolbox::MAX_SIZE),
            Command::PreviousMaterial => {
                self.select(if material > 1 { material - 1 } else { materials })
            }
            Command::NextMaterial => self.select(material % materials + 1),
            Command::LayerAbove => self.select_layer(layer + 1),
            Command::LayerBelow => self.select_layer(layer.saturating_sub(1)),
            Command::AddLayer => {
                self.document.edit("adding the layer", |it| it.add_layer())?;
                self.select_layer(self.contents().layers().len() - 1);
            }
            Command::Delete if self.toolbox.selector.selection().is_some() => {
                self.show_map();
                self.toolbox.delete(&mut self.document)?;
            }
            Command::Delete => {
                let layer = self.toolbox.open_layer()?;
                self.document.edit("clearing the layer", |it| it.clear_layer(layer))?;
                let name = &self.contents().layers()[layer].name;
                self.messages.say(format!("Cleared the layer {name}. Undo brings it back."));
                self.show_map();
            }
            Command::Generate(scene) => self.generate(scene)?,
            Command::ZoomIn | Command::ZoomOut | Command::ActualSize => self.zoom(command),
            Command::Fit => self.show_whole_map(),
            Command::Grid => self.overlays.grid ^= true,
            Command::Minimap => self.overlays.minimap ^= true,
            Command::Numbers => self.overlays.numbers ^= true,
            Command::Collision => self.overlays.collision ^= true,
            Command::Play => self.is_playing ^= true,
            Command::Pin => self.is_pinned ^= true,
            Command::Show(workspace) => self.workspace = workspace,
        }
        Ok(())
    }

    fn edit_selection(&mut self, command: Command) -> Result {
        let Self { toolbox, document, .. } = self;
        match command {
            Command::SelectAll => {
                toolbox.tool = Tool::Select;
                toolbox.select_all(document)
            }
            Command::Turn(turn) => toolbox.turn(document, turn),
            Command::Paste => {
                let view = self.camera.zip(self.stage).map(|(camera, stage)| camera.view(&stage));
                let middle = view.map(|view| view.cell_at(view.window.center()));
                toolbox.paste(document, self.aim.or(middle).unwrap_or_default())
            }
            _ => {
                toolbox.copy(document)?;
                self.has_copied = true;
                if command == Command::Cut { toolbox.delete(document) } else { Ok(()) }
            }
        }
    }

    fn generate(&mut self, scene: Scene) -> Result {
        const LABEL: &str = "generating";
        self.toolbox.open_layer()?;
        let generate = move |studio: &mut Self| {
            studio.scenes_made += 1;
            studio.show_map();
            let (toolbox, seed) = (&studio.toolbox, studio.scenes_made);
            let (material, layer) = (toolbox.material(), toolbox.open_layer()?);
            studio
                .document
                .edit(LABEL, |it| it.generate(scene, material, layer, seed, &toolbox.hidden))
        };
        if self.document.undo_label() == Some(LABEL) {
            return generate(self);
        }
        self.replace_map(
            "The new scene takes the place of every layer that shows.".into(),
            generate,
        )
    }

    fn zoom(&mut self, command: Command) {
        let (Some(camera), Some(stage)) = (&mut self.camera, &self.stage) else { return };
        match command {
            Command::ActualSize => camera.zoom_to(stage, 1.0, stage.window.center()),
            _ => camera.step(stage, command == Command::ZoomIn, stage.window.center()),
        }
    }
}
