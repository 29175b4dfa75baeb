//! Keeps the author's comments when part of the project file is taken out or respelt.
//!
//! A comment at the end of a line goes when that line does. One on a line of its own stays.

use toml_edit::{Array, Decor, RawString, Table, TableLike};

fn text(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// The whole lines before something, if they hold a comment.
pub(super) fn above(decor: &Decor) -> Option<String> {
    let prefix = text(decor.prefix());
    let lines = &prefix[..prefix.rfind('\n')? + 1];
    lines.contains('#').then(|| lines.to_owned())
}

/// Puts `lines` before whatever is above something already, or else before `usual`.
pub(super) fn put_above(decor: &mut Decor, lines: &str, usual: &str) {
    let own = decor.prefix().and_then(RawString::as_str).unwrap_or(usual);
    decor.set_prefix(format!("{lines}{own}"));
}

/// The comments above the key pass to the next one, or if it was the last, to the one before.
pub(super) fn remove_key(table: &mut dyn TableLike, key: &str) {
    let Some(at) = table.iter().position(|(name, _)| name == key) else { return };
    let lines = table.key(key).and_then(|key| above(key.leaf_decor()));
    table.remove(key);
    let values = table.iter_mut().filter(|(_, item)| item.is_value());
    if let (Some(lines), Some((mut heir, _))) = (lines, values.take(at + 1).last()) {
        put_above(heir.leaf_decor_mut(), &lines, "");
    }
}

/// What lies before item `at` of a list, or before its closing bracket. It begins with the rest of
/// the line of the item before.
fn gap(list: &Array, at: usize) -> &str {
    text(list.get(at).map_or(Some(list.trailing()), |item| item.decor().prefix()))
}

fn set_gap(list: &mut Array, at: usize, gap: String) {
    match list.get_mut(at) {
        Some(item) => item.decor_mut().set_prefix(gap),
        None => list.set_trailing(gap),
    }
}

/// Without a last comma, the end of a list belongs to its last item. This gives it to the list.
fn close(list: &mut Array) {
    let end = list.iter().last().map_or("", |last| text(last.decor().suffix())).to_owned();
    if !list.trailing_comma() && end.contains('\n') {
        list.iter_mut().last().into_iter().for_each(|last| last.decor_mut().set_suffix(""));
        list.set_trailing_comma(true);
        list.set_trailing(end);
    }
}

pub(super) fn remove_item(list: &mut Array, at: usize) {
    close(list);
    let (before, after) = (gap(list, at), gap(list, at + 1));
    let joined = match (before.rsplit_once('\n'), after.split_once('\n')) {
        (Some((kept, _)), Some((_, rest))) => format!("{kept}\n{rest}"),
        (_, None) if at + 1 < list.len() || before.contains('#') => before.to_owned(),
        _ => after.to_owned(),
    };
    list.remove(at);
    set_gap(list, at, joined);
}

/// Adds to a list, on a line of its own if the others have theirs.
pub(super) fn push(list: &mut Array, value: impl Into<toml_edit::Value>) {
    close(list);
    let last = list.len().saturating_sub(1);
    let Some((_, indent)) = gap(list, last).rsplit_once('\n') else { return list.push(value) };
    let end = gap(list, list.len());
    let (comments, end) = end.split_at(end.rfind('\n').unwrap_or(0));
    let (prefix, end) = (format!("{comments}\n{indent}"), end.to_owned());
    list.push_formatted(value.into().decorated(prefix, ""));
    list.set_trailing(end);
}

/// Makes each inline table of a list a table of its own, under the comments that lay round it.
pub(super) fn into_tables(mut list: Array) -> Vec<Table> {
    close(&mut list);
    let comments = |text: &str| -> String {
        text.lines()
            .filter_map(|line| Some(format!("{}\n", line[line.find('#')?..].trim())))
            .collect()
    };
    let table = |at: usize| {
        let mut table = list.get(at)?.as_inline_table()?.clone().into_table();
        let (before, after) = (gap(&list, at), gap(&list, at + 1));
        let before = if at == 0 { before } else { before.split_once('\n').unwrap_or_default().1 };
        let after = if at + 1 == list.len() { after } else { after.lines().next().unwrap_or("") };
        table.decor_mut().set_prefix(format!("\n{}{}", comments(before), comments(after)));
        Some(table)
    };
    (0..list.len()).filter_map(table).collect()
}
