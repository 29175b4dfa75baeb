//! Status codes, their messages, and the guard that keeps panics on this side.

use std::{
    any::Any,
    cell::RefCell,
    collections::TryReserveError,
    ffi::{CStr, CString, c_char},
    panic::{AssertUnwindSafe, catch_unwind},
};

use tilewright::advice::{Setting, Value};

/// `TW_OK`, or one of the `TW_ERROR_` codes.
pub type TwStatus = i32;

/// Done.
pub const TW_OK: TwStatus = 0;
/// A pointer is null.
pub const TW_ERROR_NULL: TwStatus = 1;
/// A buffer is too short, is misaligned or overlaps another.
pub const TW_ERROR_BUFFER: TwStatus = 2;
/// A value is not one that the function takes.
pub const TW_ERROR_ARGUMENT: TwStatus = 3;
/// A place is off the map, or in a chunk that is not loaded.
pub const TW_ERROR_OUT_OF_BOUNDS: TwStatus = 4;
/// A size is over a limit.
pub const TW_ERROR_TOO_LARGE: TwStatus = 5;
/// There is not enough memory. An edit that gives this was not made.
pub const TW_ERROR_MEMORY: TwStatus = 6;
/// A material does not exist, or is described wrongly.
pub const TW_ERROR_MATERIAL: TwStatus = 7;
/// A sheet cannot be read or written as asked.
pub const TW_ERROR_SHEET: TwStatus = 8;
/// A bug in the library. Free the handle, and please report the message.
pub const TW_ERROR_INTERNAL: TwStatus = 9;
/// A file is missing, or has a mistake in it. The message names the file and the place.
pub const TW_ERROR_FILE: TwStatus = 10;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why this thread's last failed call failed, or "". It lasts until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn tw_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// The version of the library, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn tw_version() -> *const c_char {
    let version = concat!(env!("CARGO_PKG_VERSION"), "\0");
    CStr::from_bytes_with_nul(version.as_bytes()).unwrap_or_default().as_ptr()
}

pub(crate) struct Failure {
    status: TwStatus,
    message: String,
}

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

impl Failure {
    pub(crate) fn new(status: TwStatus, message: impl Into<String>) -> Self {
        Self { status, message: message.into() }
    }

    fn bug(panic: &dyn Any) -> Self {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Self::new(TW_ERROR_INTERNAL, format!("a bug in Tilewright: {text}"))
    }

    /// Says what the failure concerns.
    pub(crate) fn about(self, subject: &str) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }

    fn record(self) -> TwStatus {
        let message = CString::new(self.message).unwrap_or_default();
        // A thread that is shutting down has lost its message, but still gets the status.
        let _ = LAST_ERROR.try_with(|last| last.replace(message));
        self.status
    }
}

/// Runs the body of an exported function.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> TwStatus {
    // WebAssembly cannot catch a panic, and would still carry the code for it in every function.
    let outcome = if cfg!(panic = "unwind") {
        catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| Err(Failure::bug(&*panic)))
    } else {
        body()
    };
    outcome.map_or_else(Failure::record, |()| TW_OK)
}

impl From<tilewright::Error> for Failure {
    fn from(error: tilewright::Error) -> Self {
        use tilewright::Error as E;
        let status = match error {
            E::BufferLength { .. } => TW_ERROR_BUFFER,
            E::OutOfBounds { .. } | E::NotLoaded { .. } | E::ChunkTooFar { .. } => {
                TW_ERROR_OUT_OF_BOUNDS
            }
            E::TooLarge { .. } | E::TooManyMaterials { .. } | E::AtlasTooLarge { .. } => {
                TW_ERROR_TOO_LARGE
            }
            E::OutOfMemory { .. } => TW_ERROR_MEMORY,
            E::NoSuchMaterial { .. }
            | E::DuplicateName { .. }
            | E::UnknownName { .. }
            | E::OverCycle { .. }
            | E::BadMaterial { .. } => TW_ERROR_MATERIAL,
            _ => TW_ERROR_ARGUMENT,
        };
        Self::new(status, error.to_string())
    }
}

impl From<tilewright_art::Error> for Failure {
    fn from(error: tilewright_art::Error) -> Self {
        use tilewright_art::Error as E;
        let status = match error {
            E::OutOfMemory { .. } => TW_ERROR_MEMORY,
            E::UnknownLayout { .. } => TW_ERROR_ARGUMENT,
            _ => TW_ERROR_SHEET,
        };
        Self::new(status, error.message().worded(&setter))
    }
}

/// A setting as C sets it or, in WebAssembly, as the npm package's option.
fn setter(setting: Setting, _: Option<&Value>) -> Option<String> {
    use Setting::{
        At, Cell, Cut, Donor, Frames, Grid, Layout, Layouts, Margin, Offset, Spacing, Tile,
    };
    let is_npm = cfg!(target_family = "wasm");
    match setting {
        Layout | Tile | At | Margin | Spacing | Cut | Donor | Frames | Grid | Cell | Offset => {
            Some([if is_npm { "`" } else { "`tw_sheet_set_" }, setting.name(), "`"].concat())
        }
        Layouts => Some(if is_npm { "`layouts()`" } else { "`tw_layout_name`" }.into()),
        _ => None,
    }
}

impl From<TryReserveError> for Failure {
    fn from(_: TryReserveError) -> Self {
        Self::new(TW_ERROR_MEMORY, "there is not enough memory; ask for a smaller area")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        assert_eq!(guard(|| panic!("at {}", tw_version().is_null())), TW_ERROR_INTERNAL);
        let message = LAST_ERROR.with_borrow(CString::clone);
        assert_eq!(message.as_c_str(), c"a bug in Tilewright: at false");
    }
}
