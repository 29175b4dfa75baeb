//! The files of Tilewright's add-on for Godot 4, for programs that install it.

#![no_std]

/// Each file's path from the root of a Godot project, and its content.
pub const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));
