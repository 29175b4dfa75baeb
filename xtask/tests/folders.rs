//! No two sibling folders of a crate import each other, directly or round a longer ring.
//!
//! Every path that starts with `crate` or `super` is followed, through re-exports, to the module that
//! defines what it names. Tests may import what they like.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// A path from the root of a crate.
type Names = Vec<String>;

#[derive(Default)]
struct Module {
    is_folder: bool,
    /// Each path as it is written, and the name that it goes by.
    paths: Vec<(Names, String)>,
}

#[derive(Default)]
struct Crate(BTreeMap<Names, Module>);

impl Crate {
    fn read(&mut self, folder: &Path, at: &[String]) {
        self.0.entry(at.to_vec()).or_default().is_folder = true;
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap();
            let inner = [at, &[name.to_owned()]].concat();
            if name == "tests" {
                continue;
            } else if path.is_dir() {
                self.read(&path, &inner);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let at = if ["mod", "lib", "main"].contains(&name) { at.to_vec() } else { inner };
                let tokens = fs::read_to_string(&path).unwrap().parse().unwrap();
                find_paths(tokens, &mut self.0.entry(at).or_default().paths);
            }
        }
    }

    /// The module that defines what `path` names when it is written in the module `from`.
    fn resolve(&self, from: &[String], path: &[String]) -> Names {
        let mut at = from.to_vec();
        for (index, name) in path.iter().enumerate() {
            let inner = [&at[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => at.clear(),
                "super" => drop(at.pop()),
                "self" => {}
                _ if self.0.contains_key(&inner) => at = inner,
                _ => {
                    let import = self.0[&at].paths.iter().find(|(_, known_as)| known_as == name);
                    return match import {
                        Some((source, _)) if index > 0 && source != path => {
                            self.resolve(&at, &[source, &path[index + 1..]].concat())
                        }
                        _ => at,
                    };
                }
            }
        }
        at
    }

    /// A line for each import that lies on a ring of sibling folders.
    fn rings(&self) -> Vec<String> {
        let mut imports = BTreeMap::new();
        for (from, module) in &self.0 {
            for (path, _) in &module.paths {
                let to = self.resolve(from, path);
                let Some(fork) = from.iter().zip(&to).position(|(from, to)| from != to) else {
                    continue;
                };
                let ends = (from[..=fork].to_vec(), to[..=fork].to_vec());
                if self.0[&ends.0].is_folder && self.0[&ends.1].is_folder {
                    let (from, to, path) = (from.join("/"), to.join("/"), path.join("::"));
                    imports.entry(ends).or_insert(format!("{from} uses {path}, of {to}"));
                }
            }
        }
        let leads = |start: &Names, goal: &Names| {
            let (mut seen, mut next) = (BTreeSet::new(), vec![start]);
            while let Some(folder) = next.pop() {
                let ends = imports.keys().filter(|(from, to)| from == folder && seen.insert(to));
                next.extend(ends.map(|(_, to)| to));
            }
            seen.contains(goal)
        };
        imports.iter().filter(|((from, to), _)| leads(to, from)).map(|it| it.1.clone()).collect()
    }
}

fn find_paths(tokens: TokenStream, paths: &mut Vec<(Names, String)>) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut rest = &tokens[..];
    while let Some((first, after)) = rest.split_first() {
        rest = match (first, after) {
            (TokenTree::Ident(word), [name, TokenTree::Group(_), after @ ..])
                if word == "mod" && name.to_string() == "tests" =>
            {
                after
            }
            (TokenTree::Ident(word), _) if word == "use" => read_tree(after, Vec::new(), paths),
            (TokenTree::Ident(word), [TokenTree::Punct(_), ..])
                if word == "crate" || word == "super" =>
            {
                let mut found = Vec::new();
                let after = read_tree(rest, Vec::new(), &mut found);
                paths.extend(found.into_iter().map(|(path, _)| (path, String::new())));
                after
            }
            (TokenTree::Group(group), _) => {
                find_paths(group.stream(), paths);
                after
            }
            _ => after,
        };
    }
}

/// Reads `a::b::{c, d::e as f}`, and gives the tokens that follow it.
fn read_tree<'a>(
    tokens: &'a [TokenTree],
    mut path: Names,
    paths: &mut Vec<(Names, String)>,
) -> &'a [TokenTree] {
    match tokens {
        [TokenTree::Ident(name), after @ ..] => {
            path.push(name.to_string());
            match after {
                [TokenTree::Punct(colon), _, after @ ..] if colon.as_char() == ':' => {
                    return read_tree(after, path, paths);
                }
                [TokenTree::Ident(word), alias, ..] if word == "as" => {
                    paths.push((path, alias.to_string()));
                }
                _ => paths.push((path, name.to_string())),
            }
            after
        }
        [TokenTree::Group(group), after @ ..] if group.delimiter() == Delimiter::Brace => {
            let inner: Vec<TokenTree> = group.stream().into_iter().collect();
            for branch in inner.split(|token| token.to_string() == ",").filter(|it| !it.is_empty())
            {
                read_tree(branch, path.clone(), paths);
            }
            after
        }
        _ => {
            paths.push((path, String::new()));
            tokens
        }
    }
}

fn rings(source: &Path) -> Vec<String> {
    let mut modules = Crate::default();
    modules.read(source, &[]);
    // The released `export::export` has to pick an editor, though the rest of `export` knows none.
    if source.ends_with("tilewright-formats/src") {
        let entry = modules.0.get_mut(&vec!["export".to_owned()]).unwrap();
        entry.paths.retain(|(path, _)| !path.iter().any(|name| name == "editors"));
    }
    modules.rings()
}

#[test]
fn no_two_sibling_folders_import_each_other() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let crates = fs::read_dir(root.join("crates")).unwrap().map(|entry| entry.unwrap().path());
    let mut found = Vec::new();
    for folder in crates.chain(["bindings/bevy", "bindings/c", "xtask"].map(|it| root.join(it))) {
        let name = folder.file_name().unwrap().display();
        found.extend(rings(&folder.join("src")).iter().map(|import| format!("{name}: {import}")));
    }
    assert!(found.is_empty(), "these imports form rings:\n{}", found.join("\n"));
}

#[test]
fn a_ring_is_found_through_re_exports_and_inline_paths() {
    let source = tempfile::tempdir().unwrap();
    let write = |name: &str, code: &str| {
        fs::create_dir_all(source.path().join(name).parent().unwrap()).unwrap();
        fs::write(source.path().join(name), code).unwrap();
    };
    write("lib.rs", "pub use self::{a::Apple as Fruit, b::Bean};");
    write("a/mod.rs", "use crate::{Bean, Error};");
    write("b/mod.rs", "fn grow() { super::c::inner::water() }");
    write("c/inner.rs", "mod tests { use crate::Fruit; }");
    assert_eq!(rings(source.path()), [""; 0]);

    write("c/inner.rs", "use crate::Fruit;");
    let ring = [
        "a uses crate::Bean, of b",
        "b uses super::c::inner::water, of c/inner",
        "c/inner uses crate::Fruit, of a",
    ];
    assert_eq!(rings(source.path()), ring);
}
