//! Sheets, from files to tile sets and back.
#![cfg(all(feature = "png", feature = "aseprite", feature = "layout-files"))]

mod art;
mod aseprite;
mod check;
mod convert;
mod detect;
mod grids;
mod layout_files;
mod make;
mod png_files;
mod read;
mod scan;
mod tables;
