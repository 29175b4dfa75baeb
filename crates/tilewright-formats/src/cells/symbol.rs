//! How a map spells a value.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

/// A value as a map spells it: a character or word, an integer, or a colour.
///
/// Spellings that mean the same are one symbol:
///
/// ```
/// use tilewright_formats::Symbol;
///
/// assert_eq!(Symbol::parse("1.0"), Symbol::from(1));
/// assert_eq!(Symbol::from('1'), Symbol::from(1));
/// assert_eq!(Symbol::parse("e\u{301}"), Symbol::from('é'));
/// assert_eq!(Symbol::parse("#8B5A2B"), Symbol::colour([0x8b, 0x5a, 0x2b, 255]));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(Value);

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Value {
    Integer(i64),
    Word(Box<str>),
    Colour([u8; 4]),
}

impl Symbol {
    /// Reads an integer (`7`, `7.0`), a colour (`#rrggbb`, `#rrggbbaa`), or else a word.
    /// Spaces round it are dropped, unless they are all there is.
    pub fn parse(text: &str) -> Self {
        let trimmed = text.trim();
        if let Some(integer) = parse_integer(trimmed) {
            integer.into()
        } else if let Some(rgba) = parse_colour(trimmed) {
            Self::colour(rgba)
        } else {
            let word = if trimmed.is_empty() { text } else { trimmed };
            Self(Value::Word(if word.is_ascii() { word.into() } else { word.nfc().collect() }))
        }
    }

    /// A colour, as red, green, blue and alpha. All fully transparent colours are one symbol.
    pub const fn colour(rgba: [u8; 4]) -> Self {
        Self(Value::Colour(if rgba[3] == 0 { [0; 4] } else { rgba }))
    }

    /// The number, if this is one.
    pub const fn as_integer(&self) -> Option<i64> {
        if let Value::Integer(integer) = self.0 { Some(integer) } else { None }
    }

    /// Red, green, blue and alpha, if this is a colour.
    pub const fn as_colour(&self) -> Option<[u8; 4]> {
        if let Value::Colour(rgba) = self.0 { Some(rgba) } else { None }
    }

    /// The text, if this is neither a number nor a colour.
    pub fn as_word(&self) -> Option<&str> {
        if let Value::Word(word) = &self.0 { Some(word) } else { None }
    }

    /// Whether this is the lack of a value: a blank field or a transparent pixel.
    pub(crate) fn is_nothing(&self) -> bool {
        self.as_word() == Some("") || self.as_colour() == Some([0; 4])
    }

    /// The tile's own number, if this is one with Tiled's flips in its top three bits.
    pub(crate) fn unflipped(&self) -> Option<Self> {
        let number = self.as_integer()?;
        let bits = u32::try_from(number).or(i32::try_from(number).map(i32::cast_unsigned)).ok()?;
        let tile = bits & 0x1fff_ffff;
        (tile != bits && tile < 1 << 20).then(|| i64::from(tile).into())
    }

    /// For messages: words in quotes, so that a space or a full stop can be seen.
    pub(crate) fn quoted(&self) -> String {
        self.as_word().map_or_else(|| self.to_string(), crate::error::quote)
    }
}

/// Programs write whole numbers as `1.0`, `1,00` or `1.0e+00`, and some keyboards give a true
/// minus or full-width digits.
fn parse_integer(text: &str) -> Option<i64> {
    if !text.is_ascii() {
        let plain = |character: char| match character {
            '\u{2212}' | '－' => Some('-'),
            '０'..='９' => char::from_digit(character as u32 - '０' as u32, 10),
            _ => character.is_ascii().then_some(character),
        };
        return parse_integer(&text.chars().map(plain).collect::<Option<String>>()?);
    }
    if text.contains("e+") || text.contains("E+") {
        let number: f64 = text.replace(',', ".").parse().ok()?;
        return (number.fract() == 0.0 && number.abs() < 9e15).then_some(number as i64);
    }
    let whole = match text.split_once(['.', ',']) {
        // "1,000" may be a thousand.
        Some((_, "000")) if text.contains(',') => return None,
        Some((whole, zeros)) if !zeros.is_empty() && zeros.bytes().all(|b| b == b'0') => whole,
        Some(_) => return None,
        None => text,
    };
    whole.parse().ok()
}

fn parse_colour(text: &str) -> Option<[u8; 4]> {
    let hex = text.strip_prefix('#').filter(|hex| hex.bytes().all(|b| b.is_ascii_hexdigit()))?;
    let number = u32::from_str_radix(hex, 16).ok()?;
    match hex.len() {
        6 => Some((number << 8 | 255).to_be_bytes()),
        8 => Some(number.to_be_bytes()),
        _ => None,
    }
}

impl From<i64> for Symbol {
    fn from(integer: i64) -> Self {
        Self(Value::Integer(integer))
    }
}

impl From<char> for Symbol {
    fn from(character: char) -> Self {
        Self::parse(character.encode_utf8(&mut [0; 4]))
    }
}

impl From<&str> for Symbol {
    fn from(text: &str) -> Self {
        Self::parse(text)
    }
}

/// The spelling that [`Symbol::parse`] reads back.
impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Value::Integer(integer) => integer.fmt(f),
            Value::Word(ref word) => f.pad(word),
            Value::Colour([r, g, b, 255]) => write!(f, "#{r:02x}{g:02x}{b:02x}"),
            Value::Colour(rgba) => write!(f, "#{:08x}", u32::from_be_bytes(rgba)),
        }
    }
}
