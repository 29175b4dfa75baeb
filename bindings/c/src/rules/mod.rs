//! Projects, their rules and the decals that those place: the `rules` feature.

// In the order of the header. The blank lines keep rustfmt from sorting them.
mod files;

mod project;

mod decals;

mod stamps;

mod layers;

mod ldtk;

mod level;

pub use self::{decals::*, files::*, layers::*, ldtk::*, level::*, project::*, stamps::*};

use std::ffi::{CString, c_char};

/// Some texts, kept as C wants them.
#[derive(Clone, Debug, Default)]
struct Texts(Vec<CString>);

impl Texts {
    fn new(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let whole = |text: &str| CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default();
        Self(texts.into_iter().map(|text| whole(text.as_ref())).collect())
    }

    /// Null past the last.
    fn get(&self, index: usize) -> *const c_char {
        self.0.get(index).map_or(std::ptr::null(), |text| text.as_ptr())
    }
}
