//! Which symbol stands for which material.

use std::collections::{HashMap, HashSet};

use crate::Symbol;

/// Tells a [`MapReader`](crate::MapReader) what the values in a map mean.
#[derive(Clone, Debug)]
#[must_use]
pub struct Legend {
    pub(crate) guesses: bool,
    pub(crate) claims: HashMap<Symbol, u8>,
    pub(crate) empty: Option<HashSet<Symbol>>,
    pub(crate) merges: bool,
}

impl Legend {
    /// For a file that comes alone. Each value that is not claimed becomes a material of its own,
    /// with the lowest number still free, in the order met.
    ///
    /// In a table, `0` is empty only if there is no `-1`. In a picture, white is empty only if no
    /// pixel is transparent. [`MapFile::notes`](crate::MapFile::notes) says which it was.
    pub fn guess() -> Self {
        Self { guesses: true, claims: HashMap::new(), empty: None, merges: false }
    }

    /// For a map with a project. Nothing is guessed: the values that the kind of map takes as
    /// empty are so unless claimed, and any other value that is not claimed is an error.
    pub fn project() -> Self {
        Self { guesses: false, ..Self::guess() }
    }

    /// Makes `symbol` stand for `material`, from 1 to 255. The first claim on a symbol stands.
    pub fn claim(mut self, symbol: impl Into<Symbol>, material: u8) -> Self {
        self.claims.entry(symbol.into()).or_insert(material);
        self
    }

    /// Makes these values empty, even if they are claimed.
    ///
    /// Under [`guess`](Self::guess) they take the place of the usual empty values, so that a map
    /// can be read inside out; a blank field, a transparent pixel and a cell with no tile stay
    /// empty. Under [`project`](Self::project) they add to the usual ones.
    pub fn empty(mut self, symbols: impl IntoIterator<Item = Symbol>) -> Self {
        let mut symbols = symbols.into_iter().peekable();
        if symbols.peek().is_some() {
            self.empty.get_or_insert_default().extend(symbols);
        }
        self
    }

    /// Makes every value that is not empty material 1.
    pub fn merge(mut self) -> Self {
        self.merges = true;
        self
    }

    /// Whether the caller has said what `symbol` means.
    pub(crate) fn names(&self, symbol: &Symbol) -> bool {
        self.claims.contains_key(symbol) || self.makes_empty(symbol)
    }

    pub(crate) fn makes_empty(&self, symbol: &Symbol) -> bool {
        self.empty.as_ref().is_some_and(|empty| empty.contains(symbol))
    }
}
