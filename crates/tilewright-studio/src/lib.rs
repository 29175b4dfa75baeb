//! Tilewright Studio: paint with autotiles, on the desktop and in a browser.
//!
//! This is a program. It is a library as well only because a browser loads it as one.
//!
//! Each folder knows only those above it here:
//!
//! - `model` holds the document, the tools and the history, and knows nothing of windows.
//! - `host` is all that differs between a desktop and a browser.
//! - `studio` is the running program: what is selected, and what each command does.
//! - `ui` draws a studio, and queues what the user asks of it.
//! - `start` has the entry points.

#[cfg(not(target_arch = "wasm32"))]
mod bench;
mod error;
mod host;
mod model;
mod start;
mod studio;
mod ui;
mod wording;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use {
    bench::{Case, Work, case_times, frame_times},
    start::desktop::run,
};
