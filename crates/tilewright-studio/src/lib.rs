//! Tilewright Studio: paint with autotiles, on the desktop and in a browser.
//!
//! This is a program. It is a library as well only because a browser loads it as one.
//!
//! - `model` holds the document, the tools and the history, and knows nothing of windows.
//! - `studio` is the running program: what is selected, and what each command does.
//! - `ui` draws a studio, and queues what the user asks of it.
//! - `host` is all that differs between a desktop and a browser.

#[cfg(not(target_arch = "wasm32"))]
mod bench;
mod error;
mod host;
mod model;
mod studio;
mod ui;
mod wording;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use {bench::frame_times, host::run};
