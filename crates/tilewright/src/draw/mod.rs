//! From terrain to the images that show it, in the order in which they are drawn.

mod composition;
mod job;
mod painter;
mod quad;
mod rows;
mod shapes;

pub use composition::{Composition, Moment, Placed, Subject};
pub use painter::{NO_INDEX, Painter};
pub use quad::{Quad, SheetGeometry};
