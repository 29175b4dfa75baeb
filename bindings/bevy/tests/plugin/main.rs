//! The plugin in whole apps. `offscreen` needs a Vulkan driver; Mesa's software one will do.

mod cost;
mod editing;
mod game;
mod grids;
mod lifetime;
mod loading;
mod memory;
mod offscreen;
mod rules;
