//! Questions and small forms, one at a time in front of the window.

mod block;
mod choose_part;
mod confirm;
mod export;
mod keys;
mod make;
mod offers;
mod pack;
mod pick_art;
mod read_sheet;
mod resize;
mod save;
mod shelf;
mod tile_set;

use std::path::{Path, PathBuf};

use eframe::egui::{
    Align, Color32, ComboBox, Context, Event, Id, Key, Label, Layout, Modal, Popup, Response,
    RichText, ScrollArea, Ui,
};
use tilewright::GridKind;

use self::{
    export::ExportDialog,
    keys::Keys,
    make::{MakeSet, Template},
    pack::Pack,
    pick_art::PickArt,
    read_sheet::ReadSheet,
    resize::Resize,
    save::{SaveAs, SaveSheet},
    shelf::Shelf,
    tile_set::TileSet,
};
use super::{icons::Icon, theme, widgets};
use crate::{
    error::Result,
    host::HAS_DISK,
    studio::{Prompt, Studio},
};

pub(super) trait Dialog {
    fn title(&self) -> String;

    fn width(&self) -> f32 {
        400.0
    }

    fn body(&mut self, ui: &mut Ui, studio: &Studio);

    /// What can be chosen besides cancelling. The first is the usual one, and Enter's.
    fn choices(&self) -> Vec<&'static str>;

    /// Whether the first choice can be made yet.
    fn is_ready(&self) -> bool {
        true
    }

    /// Takes in a prompt that this dialog asked for itself. Says whether it did.
    fn absorb(&mut self, _: &Prompt, _: &Studio) -> bool {
        false
    }

    /// Carries out a choice. After an error the dialog stays open.
    fn choose(&mut self, choice: usize, studio: &mut Studio) -> Result;
}

fn open(prompt: Prompt, studio: &Studio) -> Box<dyn Dialog> {
    match prompt {
        Prompt::Confirm(question) => Box::new(question),
        Prompt::ChoosePart(question) => Box::new(question),
        Prompt::ReadSheet(import) => Box::new(ReadSheet::new(*import)),
        Prompt::Pack(import, blocks) => Box::new(Pack::new(*import, blocks, studio.contents())),
        Prompt::TileSet(import) => Box::new(TileSet::new(*import)),
        Prompt::PickArt(choice, picture) => Box::new(PickArt::new(choice, picture, studio)),
        Prompt::MakeSet(name, fill) => Box::new(MakeSet::new(&name, fill)),
        Prompt::SaveAs(folder, then) => Box::new(SaveAs::new(&folder, then)),
        Prompt::Export => Box::new(ExportDialog::new(studio)),
        Prompt::Resize => Box::new(Resize::new(studio.contents())),
        Prompt::Template => Box::new(Template::new(studio)),
        Prompt::SaveSheet => Box::new(SaveSheet::new(studio)),
        Prompt::Keys => Box::new(Keys),
        Prompt::Shelf(shelf) => Box::new(Shelf::new(shelf)),
    }
}

/// Shows the last of `dialogs`, once they have been brought in step with the studio's prompts.
pub(super) fn show(context: &Context, studio: &mut Studio, dialogs: &mut Vec<Box<dyn Dialog>>) {
    dialogs.truncate(studio.prompts.open);
    for prompt in std::mem::take(&mut studio.prompts.waiting) {
        if !dialogs.last_mut().is_some_and(|dialog| dialog.absorb(&prompt, studio)) {
            dialogs.push(open(prompt, studio));
        }
    }
    let Some(mut dialog) = dialogs.pop() else { return };
    studio.prompts.open = dialogs.len();
    let screen = context.content_rect().size();
    // A key that is still held from the last question must not answer this one.
    let is_enter =
        |it: &Event| matches!(it, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. });
    let is_entered = !Popup::is_any_open(context)
        && (context.text_edit_focused() || !context.egui_wants_keyboard_input())
        && context.input(|input| input.events.iter().any(is_enter));
    let margin = if screen.x < 500.0 { 14 } else { 20 };
    let modal = Modal::new(Id::unique(("dialog", dialog.title())))
        .backdrop_color(Color32::from_black_alpha(150));
    let (mut chosen, mut is_cancelled) = (None, false);
    let modal = modal.frame(theme::floating(margin).corner_radius(12)).show(context, |ui| {
        ui.set_width(dialog.width().min(screen.x - 18.0 - 2.0 * f32::from(margin)));
        ui.spacing_mut().item_spacing.y = 10.0;
        let title = |ui: &mut Ui| {
            drop(ui.add(Label::new(RichText::new(dialog.title()).heading()).truncate()))
        };
        widgets::sides(ui, title, |ui| {
            is_cancelled = widgets::icon_button(ui, Icon::CLOSE, "Close").clicked()
        });
        let height = screen.y - 170.0;
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| dialog.body(ui, studio));

        let choices = dialog.choices();
        ui.add_space(2.0);
        ui.spacing_mut().interact_size.y = 32.0;
        widgets::sides(
            ui,
            |_| {},
            |ui| {
                ui.spacing_mut().button_padding = [12.0, 5.0].into();
                for (at, text) in choices.iter().enumerate() {
                    let button = match at {
                        0 => ui.add_enabled(dialog.is_ready(), widgets::primary(text)),
                        _ => ui.button(*text),
                    };
                    let is_chosen = button.clicked() || at == 0 && is_entered && button.enabled();
                    chosen = chosen.or(is_chosen.then_some(at));
                }
                is_cancelled |= ui.available_width() > 72.0 && ui.button("Cancel").clicked();
            },
        );
    });
    let is_escaped = modal.should_close() && !modal.backdrop_response.clicked();
    let outcome = chosen.map(|choice| dialog.choose(choice, studio));
    if is_cancelled || is_escaped || matches!(outcome, Some(Ok(()))) {
        context.request_repaint();
    } else {
        dialogs.insert(studio.prompts.open, dialog);
        studio.prompts.open += 1;
    }
    studio.report(outcome.unwrap_or(Ok(())));
}

/// A folder that can be typed or browsed for. In a browser there is only the name of the download.
#[derive(Clone)]
struct FolderBox(String);

impl FolderBox {
    fn new(folder: &Path) -> Self {
        Self(folder.display().to_string())
    }

    fn show(&mut self, ui: &mut Ui, studio: &Studio) {
        if !HAS_DISK {
            return;
        }
        widgets::field(ui, "Folder", |ui| {
            let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Browse…").clicked()
                    && let Some(folder) = studio.host.pick_folder()
                {
                    *self = Self::new(&folder);
                }
                ui.add(widgets::line_edit(&mut self.0))
            });
            row.inner
        });
    }

    fn path(&self) -> PathBuf {
        let typed = Path::new(self.0.trim());
        let at_home =
            typed.strip_prefix("~").ok().and_then(|rest| Some(std::env::home_dir()?.join(rest)));
        at_home.or_else(|| std::path::absolute(typed).ok()).unwrap_or_else(|| typed.to_owned())
    }
}

/// A list of the built-in layouts, after `nothing` if it may be left unset.
fn layout_list(
    ui: &mut Ui,
    grid: GridKind,
    chosen: &mut Option<tilewright_art::Layout>,
    nothing: Option<&str>,
) -> Response {
    let text =
        chosen.as_ref().map(|layout| layout.name()).or(nothing).unwrap_or_default().to_owned();
    let list = ComboBox::from_id_salt("layout").selected_text(text).icon(widgets::chevron).show_ui(
        ui,
        |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            nothing.into_iter().for_each(|text| drop(ui.selectable_value(chosen, None, text)));
            // Sets that lack shapes can be read, but not written.
            let tables = tilewright_art::Layout::tables().iter().filter(|_| nothing.is_some());
            for layout in
                tilewright_art::Layout::for_grid(grid).chain(tables.filter(|it| it.serves(grid)))
            {
                let row = ui.selectable_value(chosen, Some(layout.clone()), layout.name());
                row.on_hover_text(describe(layout));
            }
        },
    );
    list.response
}

fn describe(layout: &tilewright_art::Layout) -> String {
    format!("Tiles to draw: {}. Used by: {}.", layout.tile_count(), layout.used_by())
}

/// The words on a button that puts a file somewhere.
const GIVE: &str = if HAS_DISK { "Save" } else { "Download" };
