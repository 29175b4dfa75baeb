//! Tilewright as a C library. `include/tilewright.h` is generated from these comments, and opens
//! with the rules that every function follows. Built for WebAssembly, it is also the npm package.
#![allow(unsafe_code, reason = "C passes raw pointers")]
#![allow(clippy::missing_safety_doc, reason = "the header states one contract for all")]

// In the order of the header. The blank lines keep rustfmt from sorting them.
mod status;

mod arguments;
mod types;

mod solver;

mod layout;

mod materials;

mod terrain;

mod sprite;

mod edit;

mod draw;

mod grid;

mod outline;

mod sheet;

mod image;

#[cfg(feature = "rules")]
mod rules;

#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(feature = "rules")]
pub use self::rules::*;
pub use self::{
    draw::*, edit::*, grid::*, image::*, layout::*, materials::*, outline::*, sheet::*, solver::*,
    sprite::*, status::*, terrain::*, types::*,
};
