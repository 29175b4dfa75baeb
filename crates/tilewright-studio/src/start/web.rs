//! The studio as a page.

use eframe::egui::{Key, Modifiers};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::KeyboardEvent;

use crate::{
    error::{Error, Result},
    host::web::{Host, Store, page, window, worker},
    studio::Command,
    ui::Window,
};

/// Runs when the module has loaded: as the page, or as the worker that makes its exports.
#[wasm_bindgen(start)]
fn start() {
    if web_sys::window().is_none() {
        return worker::serve();
    }
    spawn_local(async {
        let outcome = open_page().await;
        if let Some(notice) = page().get_element_by_id("notice") {
            match outcome {
                Ok(()) => _ = notice.set_attribute("hidden", ""),
                Err(error) => notice.set_text_content(Some(&format!(
                    "The studio needs WebGL, and could not start: {error}"
                ))),
            }
        }
    });
}

async fn open_page() -> Result {
    let canvas =
        page().get_element_by_id("studio").ok_or(Error::Refused("the page has no canvas"))?;
    // Before the first frame, so that nobody paints on a project that is about to be replaced.
    let store = Store::open().await;
    claim_keys()?;
    let options = eframe::WebOptions { dithering: false, ..Default::default() };
    let start = |creation: &eframe::CreationContext<'_>| {
        let context = &creation.egui_ctx;
        Ok(Box::new(Window::new(context, Host::new(context, store))) as _)
    };
    Ok(eframe::WebRunner::new().start(canvas.unchecked_into(), options, Box::new(start)).await?)
}

/// Keeps the browser from acting on the studio's keys too, as by zooming the page with the map.
fn claim_keys() -> Result {
    let claim = Closure::<dyn Fn(_)>::new(|event: KeyboardEvent| {
        let held =
            Modifiers { shift: event.shift_key(), alt: event.alt_key(), ..Modifiers::COMMAND };
        let command = Key::from_name(&event.key()).and_then(|key| Command::for_key(key, held));
        // Text boxes get the clipboard from the browser.
        let is_shared = matches!(command, Some(Command::Cut | Command::Copy | Command::Paste));
        if (event.ctrl_key() || event.meta_key()) && command.is_some() && !is_shared {
            event.prevent_default();
        }
    });
    let claim = claim.into_js_value();
    Ok(window().add_event_listener_with_callback_and_bool(
        "keydown",
        claim.unchecked_ref(),
        true,
    )?)
}
