//! Where the cells of each grid lie on screen.

mod pixels;
mod projection;

pub(crate) use pixels::Pixels;
pub use projection::Projection;
