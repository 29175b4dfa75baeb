//! What every reader shares: from the values in a file to grids of material numbers.

pub(crate) mod canvas;
pub(crate) mod lattice;
pub(crate) mod legend;
pub(crate) mod map_file;
pub(crate) mod numbers;
pub(crate) mod resolver;
pub(crate) mod rows;
pub(crate) mod symbol;
