//! What went wrong and what would help, as values.
//!
//! The same remedy is a flag on the command line, a key in a project file, a control in the studio
//! and a setter in C. So a library never spells it: its [`Message`] names a [`Setting`], and each
//! front end brings a [`Wording`]. Text from users' files lies beside the settings, and is never
//! searched or rewritten.
//!
//! ```
//! use tilewright::advice::{Message, Phrase, Setting, Value};
//!
//! let message = Message::new("--tile.png is not a whole number of tiles")
//!     .or(Phrase::new("give {}", [Setting::Tile.to(16)]))
//!     .or(Phrase::new("try {}", [Setting::Learn]));
//!
//! // This front end cannot learn a layout, so that remedy is left out.
//! let controls = |setting, value: Option<&Value>| match (setting, value) {
//!     (Setting::Tile, Some(size)) => Some(format!("a Tile Size of {size}")),
//!     _ => None,
//! };
//! assert_eq!(
//!     message.worded(&controls),
//!     "--tile.png is not a whole number of tiles; give a Tile Size of 16"
//! );
//! ```

mod message;
mod setting;

pub use message::{Message, Messages, Phrase};
pub use setting::{Flags, Hint, Plain, Setting, Value, Wording};
