//! Plants each kind of break in a small crate, and has the real rustdoc describe it.

use std::{fs, process::Command};

use super::api;
use crate::shell::Run;

/// Before, after, and what is said of it. Nothing is said of a harmless change.
const CHANGES: &[[&str; 3]] = &[
    ["pub fn f() {}", "fn f() {}", "f is gone"],
    ["pub fn f(_: u8) {}", "pub fn f(_: u16) {}", "f has another signature"],
    ["pub fn f<T>() {}", "pub fn f<T: Copy>() {}", "f has another signature"],
    ["pub const fn f() {}", "pub fn f() {}", "called in a constant"],
    ["pub fn f() {}", "pub unsafe fn f() {}", "called without `unsafe`"],
    ["pub fn f() {}", "#[doc(hidden)] pub fn f() {}", "documentation"],
    ["pub const C: u8 = 0;", "pub const C: i8 = 0;", "C has another signature"],
    ["pub struct S(pub u8);", "pub struct S(pub i8);", "S::0 has another signature"],
    ["pub struct S { pub a: u8 }", "pub struct S { pub a: u8, b: u8 }", "just [a]"],
    ["pub struct S;", "pub struct S {}", "as a unit"],
    ["pub struct S;", "#[non_exhaustive] pub struct S;", "built or matched"],
    ["#[repr(C)] pub struct S(u8);", "pub struct S(u8);", "laid out"],
    ["#[derive(Clone)] pub struct S;", "pub struct S;", "<impl Clone> is gone"],
    ["pub struct S(u8);", "pub struct S(std::rc::Rc<u8>);", "<impl Send> is gone"],
    [
        "pub struct S; impl S { pub fn f(&self) {} }",
        "pub struct S; impl S { pub fn f(self) {} }",
        "S::f has",
    ],
    ["pub enum E { A }", "pub enum E { A, B }", "just [A]"],
    ["pub enum E { A { a: u8 } }", "pub enum E { A { a: u8, b: u8 } }", "just [a]"],
    ["pub enum E { A, B }", "pub enum E { B, A }", "cast with A as 0"],
    ["pub trait T {}", "pub trait T { fn f(&self); }", "now needs `f`"],
    ["pub trait T { fn f(&self) {} }", "pub trait T { fn f(&self); }", "now needs `f`"],
    ["pub trait T {}", "pub trait T: Send {}", "T has another signature"],
    ["pub trait T {}", "pub trait T { fn f() {} }", "used as `dyn`"],
    [
        "pub struct S { pub a: u8 } impl S { pub fn a() {} }",
        "pub struct S { pub a: u8 } impl S { pub fn a() {} }",
        "",
    ],
    [
        "mod m { pub trait S {} } pub trait T: m::S {}",
        "mod m { pub trait S {} } pub trait T: m::S { fn f(&self); }",
        "",
    ],
    [
        "pub trait S {} pub trait T: S {}",
        "pub trait S {} pub trait T: S { fn f(&self); }",
        "now needs `f`",
    ],
    ["pub fn f(a: u8) {}", "pub const fn f(b: u8) {} pub fn g() {}", ""],
    ["pub struct S(u8);", "#[derive(Clone)] pub struct S { a: u8, b: u8 }", ""],
    [
        "pub struct S; pub fn f(_: S) {}",
        "mod m { pub struct R; } pub use m::R as S; pub fn f(_: S) {}",
        "",
    ],
    ["#[non_exhaustive] pub enum E { A }", "#[non_exhaustive] pub enum E { A, B }", ""],
    ["pub trait T { fn f(&self); }", "pub trait T { fn f(&self) {} fn g(&self) {} }", ""],
];

#[test]
fn every_planted_break_is_found_and_no_harmless_change() {
    let [before, after] = [0, 1].map(|side| {
        let folder = tempfile::tempdir().unwrap();
        let modules = CHANGES.iter().enumerate();
        let modules = modules.map(|(at, change)| format!("pub mod m{at} {{ {} }}", change[side]));
        fs::write(folder.path().join("planted.rs"), modules.collect::<String>()).unwrap();
        let mut rustdoc = Command::new("rustdoc");
        rustdoc.current_dir(&folder).env("RUSTC_BOOTSTRAP", "1");
        rustdoc.args("planted.rs --edition 2024 -o . -Z unstable-options".split(' '));
        rustdoc.args([
            "--output-format=json",
            "--document-private-items",
            "--document-hidden-items",
        ]);
        rustdoc.read().unwrap();
        folder
    });
    let (_, breaks) = api::compare(before.path(), after.path(), &["planted"], &[]).unwrap();
    for (at, [_, after, words]) in CHANGES.iter().enumerate() {
        let module = format!("planted::m{at}::");
        let said: String = breaks.iter().filter(|it| it.starts_with(&module)).cloned().collect();
        assert!(said.contains(words) && said.is_empty() == words.is_empty(), "{after}: {said:?}");
    }
}
