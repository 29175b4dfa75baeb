//! Changes single values and lists, leaving the comments and spacing round them.

use toml_edit::{Array, Decor, Item, KeyMut, TableLike, Value, visit_mut::VisitMut};

use super::comments::{self, remove_key};

/// Gives `slot` a new value, keeping the comment beside it, and the quotes of text that is the same.
pub(super) fn replace(slot: &mut Value, value: impl Into<Value>) {
    let (value, decor) = (value.into(), slot.decor().clone());
    if value.is_str() && value.as_str() == slot.as_str() {
        return;
    }
    *slot = value;
    *slot.decor_mut() = decor;
}

pub(super) fn set(table: &mut dyn TableLike, key: &str, value: impl Into<Value>) {
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(slot) => replace(slot, value),
        None => {
            // In an inline table, the space before the brace belongs to the last value.
            let last = table.iter_mut().last().and_then(|(_, item)| item.as_value_mut());
            let last = last.map(Value::decor_mut);
            let is_space = |it: &&mut Decor| it.suffix().and_then(|it| it.as_str()) == Some(" ");
            last.filter(is_space).into_iter().for_each(|decor| decor.set_suffix(""));
            table.insert(key, Item::Value(value.into()));
        }
    }
}

pub(super) fn set_or_remove(table: &mut dyn TableLike, key: &str, value: Option<impl Into<Value>>) {
    match value {
        Some(value) => set(table, key, value),
        None => remove_key(table, key),
    }
}

/// The items of a list. A lone value counts as a list of one.
pub(super) fn items_mut(item: Option<&mut Item>) -> Vec<&mut Value> {
    match item.and_then(Item::as_value_mut) {
        Some(Value::Array(list)) => list.iter_mut().collect(),
        value => value.into_iter().collect(),
    }
}

/// Changes the list under `key`, and removes the key if nothing is left.
pub(super) fn edit_list(table: &mut dyn TableLike, key: &str, change: impl FnOnce(&mut Array)) {
    let mut list = match table.get(key).cloned().map(Item::into_value) {
        Some(Ok(Value::Array(list))) => list,
        lone => lone.into_iter().flatten().map(|value| value.decorated("", "")).collect(),
    };
    change(&mut list);
    if !list.to_string().contains('\n') {
        list.fmt();
    }
    set_or_remove(table, key, (!list.is_empty()).then_some(list));
}

/// Takes every mention of `name` out of the list under `key`.
pub(super) fn remove_from_list(table: &mut dyn TableLike, key: &str, name: &str) {
    let is_name = |item: &&mut Value| item.as_str() == Some(name);
    while let Some(at) = items_mut(table.get_mut(key)).iter().position(is_name) {
        edit_list(table, key, |list| comments::remove_item(list, at));
    }
}

/// Calls back with each value, or item of a list, and the key that it lies under, at any depth.
pub(super) struct EachValue<F>(pub(super) F);

impl<F: FnMut(&str, &mut Value)> VisitMut for EachValue<F> {
    fn visit_table_like_kv_mut(&mut self, key: KeyMut<'_>, item: &mut Item) {
        items_mut(Some(item)).into_iter().for_each(|value| self.0(key.get(), value));
        self.visit_item_mut(item);
    }
}
