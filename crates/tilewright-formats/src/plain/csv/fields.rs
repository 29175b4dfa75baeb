//! What one field of a table means.

use std::collections::HashMap;

use crate::{
    Error, Symbol,
    cells::resolver::{REMEMBERED, Resolver},
};

/// The fields met so far, so that each spelling is parsed once.
pub(super) struct Fields {
    /// Fields of up to 7 bytes, packed with their length, where a multiplicative hash puts them.
    recent: Vec<(u64, (u8, bool))>,
    known: HashMap<Box<[u8]>, (u8, bool)>,
}

impl Fields {
    pub(super) fn new() -> Self {
        Self { recent: vec![(0, (0, false)); 1024], known: HashMap::new() }
    }

    /// The material of a field, and whether it is anything but blank.
    #[inline]
    pub(super) fn code(
        &mut self,
        field: &[u8],
        resolver: &mut Resolver<'_>,
    ) -> Result<(u8, bool), Error> {
        if field.len() > 7 {
            return self.look_up(field, resolver);
        }
        let key = field.iter().fold(1, |key, &byte| key << 8 | u64::from(byte));
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 54) as usize;
        if self.recent[slot].0 != key {
            self.recent[slot] = (key, self.look_up(field, resolver)?);
        }
        Ok(self.recent[slot].1)
    }

    fn look_up(&mut self, field: &[u8], resolver: &mut Resolver<'_>) -> Result<(u8, bool), Error> {
        if let Some(&known) = self.known.get(field) {
            return Ok(known);
        }
        let text = String::from_utf8_lossy(field);
        let text = text.trim();
        // The parser leaves the quotes on a field that has a space before them.
        let is_padded = field.first().is_some_and(u8::is_ascii_whitespace);
        let unquoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let symbol = Symbol::parse(unquoted.filter(|_| is_padded).unwrap_or(text));
        let word = symbol.as_word().filter(|_| !resolver.is_named(&symbol));
        if let Some(problem) = word.and_then(unfit) {
            let cause = format!("{} {problem}", symbol.quoted());
            return Err(Error::malformed(cause, "write each cell as an integer or a word"));
        }
        let known = (resolver.material(&symbol)?, symbol.as_word() != Some(""));
        if self.known.len() < REMEMBERED {
            self.known.insert(field.into(), known);
        }
        Ok(known)
    }
}

/// Why a field that is no integer is no word either.
fn unfit(word: &str) -> Option<&'static str> {
    let is_number = |text: &str| text.replace(',', ".").parse::<f64>().is_ok();
    let bracketed = word.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let is_accountants_negative = bracketed.or(word.strip_suffix('-')).is_some_and(is_number);
    let is_failed_formula = word.trim_start_matches('#').eq_ignore_ascii_case("n/a")
        || word.starts_with('#') && word.len() > 4 && word.ends_with(['!', '?']);
    if is_number(word) || is_failed_formula {
        Some("is not a whole number")
    } else if word.contains("---") && word.chars().all(|it| "-:+".contains(it)) {
        Some("is a rule under a heading")
    } else if is_accountants_negative {
        Some("looks like a negative number without its minus sign in front")
    } else {
        word.contains(char::is_control)
            .then_some("holds a tab, a line break or an invisible character")
    }
}
