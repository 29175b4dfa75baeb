//! Runs the manual's Rust examples as doctests.

#[cfg(doctest)]
#[doc = include_str!("../../docs/library.md")]
struct Library;

#[cfg(doctest)]
#[doc = include_str!("../../docs/ldtk-rules.md")]
struct LdtkRules;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;
