//! What every reader of JSON shares.

use crate::{Error, ErrorKind};

/// Parses a file that an editor saved.
pub(crate) fn parse<'a, T: serde::Deserialize<'a>>(text: &'a str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| syntax(&error, crate::cells::numbers::SAVE_AGAIN))
}

/// Words the parser's complaint as our own, with the place first.
pub(crate) fn syntax(error: &serde_json::Error, help: &str) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause: String = cause.chars().take(200).collect();
    let place = format!("line {}, column {}", error.line(), error.column().max(1));
    if cause == "recursion limit exceeded" {
        Error::new(ErrorKind::TooLarge, "the JSON is nested more than 128 deep", "use fewer groups")
            .within(place)
    } else if error.is_eof() {
        Error::malformed("the JSON ends too soon", "check that the file is whole").within(place)
    } else {
        Error::malformed(cause, help).within(place)
    }
}
