//! Text as editors save it, made into UTF-8 with plain line ends.

use crate::{Error, conflict};

const SAVE_AS_UTF8: &str = "save the file as UTF-8";

/// Decodes UTF-8 or UTF-16 and drops a byte order mark. Lines then end in LF or CRLF.
/// Every text file comes this way, so this is also where a merge conflict is refused.
pub(crate) fn decode(mut bytes: Vec<u8>) -> Result<String, Error> {
    match bytes[..] {
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            return Err(Error::unsupported("the text is UTF-32", SAVE_AS_UTF8));
        }
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => bytes = narrowed(&bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => bytes = narrowed(&bytes, u16::from_be_bytes)?,
        _ => {}
    }
    let marks = bytes.chunks(3).take_while(|&chunk| chunk == "\u{feff}".as_bytes()).count();
    bytes.drain(..3 * marks);
    // DOS tools end a file with Ctrl-Z, and old Macs end lines with CR alone.
    bytes.pop_if(|last| *last == 0x1a);
    if memchr::memchr(b'\n', &bytes).is_none() {
        bytes.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
    }
    let text = String::from_utf8(bytes).map_err(|error| {
        let (bytes, offset) = (error.as_bytes(), error.utf8_error().valid_up_to());
        let cause = format!("byte 0x{:02x} is not UTF-8 or UTF-16 text", bytes[offset]);
        Error::malformed(cause, SAVE_AS_UTF8).at_offset(bytes, offset)
    })?;
    conflict::refuse(&text)?;
    Ok(text)
}

/// UTF-16 as UTF-8, less its byte order mark.
fn narrowed(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<Vec<u8>, Error> {
    let ((pairs, rest), mut text) = (bytes.as_chunks(), String::new());
    let units = pairs.iter().map(|&pair| unit(pair)).skip_while(|&it| it == 0xfeff);
    let is_whole = char::decode_utf16(units).all(|it| it.map(|it| text.push(it)).is_ok());
    if is_whole && rest.is_empty() {
        return Ok(text.into_bytes());
    }
    let error = Error::malformed("the UTF-16 text is broken", SAVE_AS_UTF8);
    Err(error.at_offset(text.as_bytes(), text.len()))
}
