//! The LDtk editor's projects.

mod choice;
#[cfg(feature = "export")]
mod definitions;
mod document;
#[cfg(feature = "export")]
mod layers;
mod read;
mod remarks;
#[cfg(feature = "export")]
mod rules;
#[cfg(feature = "export")]
mod write;

pub(crate) use read::read;
#[cfg(feature = "export")]
pub(crate) use write::write;

/// A UUID that is the same on every export, as games refer to levels by it.
fn iid(uid: u32) -> String {
    format!("711e0000-0000-4000-8000-{uid:012x}")
}

/// The editor keeps a project's `iid`, so this tells an export of ours even after it is saved.
fn project_iid() -> String {
    iid(0)
}
