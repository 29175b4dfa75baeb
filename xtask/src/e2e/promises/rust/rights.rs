//! What a caller may do with an item, beyond what its types say.

use std::collections::BTreeSet;

use serde_json::Value;

use super::item::{Item, TypeNames};

/// Each thing that `old` allowed and `new` does not, worded to follow the item's path.
pub(super) fn lost(old: Item, new: Item, public: &TypeNames) -> Vec<String> {
    let (had, has) = (rights(old), rights(new));
    let lost = had.difference(&has).map(|right| format!("can no longer be {right}"));
    let (needed, needs) = (required(old), required(new));
    let added = needs.difference(&needed).filter(|_| !is_sealed(old, public));
    lost.chain(added.map(|name| format!("now needs `{name}`"))).collect()
}

/// Whether a trait builds on one of its own crate that no user can name, and so none can implement.
fn is_sealed(item: Item, public: &TypeNames) -> bool {
    let bounds = item.inner().1["bounds"].as_array().into_iter().flatten();
    let mut ids = bounds.map(|bound| &bound["trait_bound"]["trait"]["id"]);
    ids.any(|id| {
        item.local(id).is_some_and(|it| it.json["crate_id"] == 0)
            && item.definition(id).is_none_or(|path| !public.contains_key(&path))
    })
}

fn rights(item: Item) -> BTreeSet<String> {
    let (kind, inner) = item.inner();
    let mut attributes = item.json["attrs"].as_array().into_iter().flatten();
    let is_hidden = item.json["attrs"].to_string().contains("doc(hidden)");
    let simple = [
        (!is_hidden, "found in the documentation"),
        (inner["header"]["is_const"] == true, "called in a constant"),
        (inner["header"]["is_unsafe"] == false, "called without `unsafe`"),
        (inner["is_unsafe"] == false, "used without `unsafe`"),
        (inner["is_dyn_compatible"] == true, "used as `dyn`"),
    ];
    let mut rights: BTreeSet<String> =
        simple.into_iter().filter(|&(holds, _)| holds).map(|(_, right)| right.into()).collect();
    let layouts = attributes.clone().filter_map(|attribute| attribute.get("repr"));
    rights.extend(layouts.map(|layout| format!("laid out as {layout}")));

    let is_closed = match kind {
        "struct" => item.members().all(Item::is_public),
        _ => ["enum", "variant"].contains(&kind),
    };
    if is_closed && !attributes.any(|attribute| attribute == "non_exhaustive") {
        let names = Vec::from_iter(BTreeSet::from_iter(item.members().map(Item::name)));
        rights.insert(format!("built or matched from just [{}]{}", names.join(", "), form(inner)));
    }
    if kind == "enum" && item.members().all(|variant| variant.inner().1["kind"] == "plain") {
        let mut next = 0_i128;
        for variant in item.members() {
            let given = variant.inner().1["discriminant"]["value"].as_str();
            let number = given.and_then(|number| number.parse().ok()).unwrap_or(next);
            rights.insert(format!("cast with {} as {number}", variant.name()));
            next = number + 1;
        }
    }
    rights
}

/// With no fields, `A`, `A()` and `A {}` differ in nothing else.
fn form(inner: &Value) -> &'static str {
    match &inner["kind"] {
        Value::String(_) => ", as a unit",
        kind if kind.get("tuple").is_some() => ", as a tuple",
        _ => "",
    }
}

/// What every implementation of a trait must give.
fn required(item: Item<'_>) -> BTreeSet<&str> {
    let has_no_default = |member: &Item| match member.inner() {
        ("function", function) => function["has_body"] == false,
        ("assoc_const", constant) => constant["value"].is_null(),
        (_, alias) => alias["type"].is_null(),
    };
    let members = item.members().filter(|_| item.inner().0 == "trait");
    members.filter(has_no_default).map(Item::name).collect()
}
