//! Reaches every item from its crate's root as a user would, through re-exports, and compares it
//! with the release's item of the same path.

use std::{
    collections::{BTreeMap, HashMap},
    fs,
    path::Path,
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{
    item::{Item, TypeNames},
    rights,
};

const AUTO_TRAITS: [&str; 5] = ["Send", "Sync", "Unpin", "UnwindSafe", "RefUnwindSafe"];

/// Gives the number of items in the release's `libraries`, and a line for each that is lost.
pub(super) fn compare(
    released: &Path,
    today: &Path,
    libraries: &[&str],
    dependencies: &[&str],
) -> Result<(usize, Vec<String>)> {
    let names = [libraries, dependencies].concat();
    let (released, today) = (read(released, &names)?, read(today, &names)?);
    let (was, is) = (Api::new(&released), Api::new(&today));
    let (old_names, new_names) = (was.type_names(&was), is.type_names(&was));

    let (mut count, mut breaks) = (0, Vec::new());
    for (path, old) in &was.items {
        if !libraries.iter().any(|library| path.split("::").next() == Some(library)) {
            continue;
        }
        let new = is.items.get(path).map_or(&[][..], Vec::as_slice);
        let kept: Vec<Value> = new.iter().map(|item| item.signature(&new_names)).collect();
        count += old.len();
        if !old.iter().all(|item| kept.contains(&item.signature(&old_names))) {
            breaks.push(match new.first() {
                Some(item) => format!("{path} has another signature, at {}", item.place()),
                None => format!("{path} is gone"),
            });
        } else {
            let pairs = old.iter().flat_map(|old| new.iter().map(move |new| (*old, *new)));
            // A field and a method may share a name.
            let pairs = pairs.filter(|(old, new)| old.inner().0 == new.inner().0);
            let lost = pairs.flat_map(|(old, new)| rights::lost(old, new, &old_names));
            breaks.extend(lost.map(|right| format!("{path} {right}")));
        }
    }
    ensure!(count > 0, "rustdoc's description of the release could not be read");
    Ok((count, breaks))
}

fn read(folder: &Path, libraries: &[&str]) -> Result<Vec<Value>> {
    let files = libraries.iter().map(|library| folder.join(format!("{library}.json")));
    let parse = |file: &Path| Ok::<_, anyhow::Error>(fs::read_to_string(file)?.parse()?);
    files.map(|file| parse(&file).with_context(|| file.display().to_string())).collect()
}

struct Api<'a> {
    /// Each item that has a path, by the path of its definition.
    defined: HashMap<String, Item<'a>>,
    /// By public path. A trait that a type implements counts as a member of it.
    items: BTreeMap<String, Vec<Item<'a>>>,
}

impl<'a> Api<'a> {
    fn new(crates: &'a [Value]) -> Self {
        let mut api = Self { defined: HashMap::new(), items: BTreeMap::new() };
        for library in crates {
            for json in library["index"].as_object().into_iter().flat_map(|all| all.values()) {
                let item = Item { library, json };
                api.defined.extend(item.definition(&json["id"]).map(|path| (path, item)));
            }
        }
        for library in crates {
            let root = Item { library, json: &library["index"][library["root"].to_string()] };
            api.add(root.name().to_owned(), root);
        }
        api
    }

    fn add(&mut self, path: String, item: Item<'a>) {
        self.add_members(&path, item);
        self.items.entry(path).or_default().push(item);
    }

    fn add_members(&mut self, path: &str, owner: Item<'a>) {
        let (kind, inner) = owner.inner();
        let is_all_public =
            ["enum", "variant", "trait"].contains(&kind) || !inner["trait"].is_null();
        for member in owner.members().chain(owner.listed("/impls")) {
            match member.inner() {
                ("impl", block) => self.add_impl(path, member, block),
                _ if !is_all_public && !member.is_public() => {}
                ("use", import) => self.add_import(path, member, import),
                _ => self.add(format!("{path}::{}", member.name()), member),
            }
        }
    }

    fn add_impl(&mut self, path: &str, item: Item<'a>, block: &Value) {
        let name = block["trait"]["path"].as_str().and_then(|path| path.rsplit("::").next());
        let name = name.unwrap_or_default();
        let is_unstable = block["is_synthetic"] == true && !AUTO_TRAITS.contains(&name);
        // Blanket implementations follow from the rest.
        if is_unstable || block["is_negative"] == true || !block["blanket_impl"].is_null() {
            return;
        }
        if block["trait"].is_null() {
            return self.add_members(path, item);
        }
        // An impl that names a private type or trait is out of a user's reach.
        if !item.names_private(block) {
            let key = format!("{path}::<impl {name}>");
            let types = item.members().filter(|it| it.inner().0 == "assoc_type");
            self.items.entry(key).or_default().extend(types.chain([item]));
        }
    }

    fn add_import(&mut self, path: &str, item: Item<'a>, import: &Value) {
        let id = &import["id"];
        let elsewhere = || self.defined.get(&item.definition(id)?).copied();
        match item.local(id).or_else(elsewhere) {
            Some(source) if import["is_glob"] == true => self.add_members(path, source),
            Some(source) => {
                self.add(format!("{path}::{}", import["name"].as_str().unwrap_or("_")), source);
            }
            None => {}
        }
    }

    fn type_names(&self, release: &Self) -> TypeNames<'_> {
        // Backwards, so that the first path of each is the one that stays.
        let released =
            self.items.iter().rev().filter(|(path, _)| release.items.contains_key(*path));
        released
            .flat_map(|(path, items)| items.iter().map(move |item| (item, path.as_str())))
            .filter_map(|(item, path)| Some((item.definition(&item.json["id"])?, path)))
            .collect()
    }
}
