//! The entry points, which put a window round a host.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod desktop;
#[cfg(target_arch = "wasm32")]
mod web;
