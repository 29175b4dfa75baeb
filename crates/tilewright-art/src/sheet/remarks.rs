//! What a user should hear about a sheet that was read all the same.

use std::fmt;

/// Something that was worked out rather than given.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// The pixels gave this reading, spelt as command-line flags.
    Detected(String),
    /// The donor is clear along its cut lines, so it was drawn over the base tiles.
    OverlayDonor,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Detected(flags) => write!(f, "read as {flags}"),
            Self::OverlayDonor => f.write_str("the donor is an overlay"),
        }
    }
}

/// Something that may not be what the artist meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// The picture ends this many pixels early, across and down.
    Short(u32, u32),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Short(across, down) => write!(
                f,
                "the picture is short by {across} px across and {down} px down; the missing \
                 pixels are taken as transparent"
            ),
        }
    }
}
