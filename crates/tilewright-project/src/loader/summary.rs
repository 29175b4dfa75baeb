//! Says which value became which material.

use std::collections::BTreeMap;

use tilewright::Materials;
use tilewright_formats::Symbol;

/// Such as `"#" = wall, "." = empty`.
pub(super) fn legend_line(found: &BTreeMap<u8, Vec<Symbol>>, materials: &Materials) -> String {
    const MOST_SYMBOLS: usize = 4;
    const MOST_MATERIALS: usize = 12;
    let entry = |(&id, symbols): (&u8, &Vec<Symbol>)| {
        let spelt = |symbol: &Symbol| {
            symbol.as_word().map_or_else(|| symbol.to_string(), |word| format!("{word:?}"))
        };
        let shown: Vec<String> = symbols.iter().take(MOST_SYMBOLS).map(spelt).collect();
        let more = if symbols.len() > MOST_SYMBOLS { " and others" } else { "" };
        let name = materials.get(id).map_or("empty", |material| &material.name);
        format!("{}{more} = {}", shown.join(" "), name.escape_debug())
    };
    let mut entries: Vec<String> = found.range(1..).map(entry).collect();
    if entries.len() > MOST_MATERIALS {
        let hidden = entries.drain(MOST_MATERIALS..).count();
        entries.push(format!("{hidden} more"));
    }
    entries.extend(found.get_key_value(&0).map(entry));
    entries.join(", ")
}
