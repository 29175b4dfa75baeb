//! The shape of the cells: which of them touch, and where they lie on screen.

mod kind;
mod pixels;
mod projection;

pub use kind::GridKind;
pub(crate) use pixels::Pixels;
pub use projection::Projection;
