//! Rules that finish a level: torches, tufts, shadows, wall faces and slopes.
//!
//! They are a second stage, beside the solver: cells in, an ordered list of [`Decal`]s out. A
//! [`Rule`] is a pattern of [`Test`]s round a cell, some dice, and the [`Prop`]s to place where both
//! agree. Rules never see tiles, so what shows in a cell depends only on the cells within their
//! [reach](Rules::reach), the position and the seed.
//!
//! ```
//! use tilewright::decor::{Prop, Rule, Rules, Test};
//! use tilewright::{Decorator, Grid, Map, Material, Materials};
//!
//! let materials = Materials::new([Material::new("wall")])?;
//! let torch = Rule::new("torch")
//!     .when(0, 0, Test::is(["wall"]))
//!     .when(0, 1, !Test::is(["wall"]))
//!     .places(Prop::new(0, (16, 16)));
//! let rules = Rules::new(&materials, (16, 16), [torch])?;
//! let mut map = Map::new(Grid::from_vec(vec![1, 1, 0], 1, 3)?, materials)?.with_rules(rules)?;
//!
//! let mut cells = Vec::new();
//! Decorator::new().draw(&map, map.bounds(), |decal| cells.push((decal.x, decal.y)));
//! assert_eq!(cells, [(0, 1)]);
//!
//! let changes = map.set(0, 1, 0)?; // dig, and the torch moves up
//! assert_eq!((changes.removed_decals()[0].y, changes.added_decals()[0].y), (1, 0));
//! # Ok::<(), tilewright::Error>(())
//! ```

mod apart;
mod compiled;
mod decal;
mod dice;
mod explain;
mod ldtk;
mod matcher;
mod planes;
mod prop;
mod ready_made;
mod rule;
mod rules;
mod test;

pub use decal::Decal;
pub use explain::Verdict;
pub use ldtk::{LdtkNoise, LdtkRule};
pub(crate) use matcher::Matcher;
pub use prop::{Choice, Prop};
pub use ready_made::FaceRow;
pub use rule::{Lattice, Matches, Noise, Rule};
pub use rules::Rules;
pub use test::Test;

use crate::{Rect, material::Dice};

/// The cells that rules run on.
pub(crate) trait Ground {
    /// Copies `area` of the rules' own layer, or of one of [`Rules::other_layers`].
    fn read(&self, other_layer: Option<usize>, area: Rect, out: &mut [u8]);

    /// The parts of `area` that are on the map or loaded, from the top left.
    fn present(&self, area: Rect, visit: &mut dyn FnMut(Rect));

    fn dice(&self) -> Dice;
}
