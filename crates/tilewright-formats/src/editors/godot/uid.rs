//! The `uid` that the editor gives a file as it saves it, and by which other files then refer to it.

use super::resource::Resource;
use crate::{Files, export::ExportedFile};

/// Puts the uid of the folder's file of that name into the header of an exported scene or resource.
pub(super) fn keep(file: &mut ExportedFile, folder: &mut dyn Files) {
    if !file.bytes.starts_with(b"[gd_") {
        return;
    }
    let uid = folder.read(&file.name).ok().and_then(|earlier| uid_in(&earlier));
    if let Some((uid, end)) = uid.zip(memchr::memchr(b']', &file.bytes)) {
        file.bytes.splice(end..end, format!(" uid={uid}").into_bytes());
    }
}

/// Only the header is read, as the rest may be large, or broken.
fn uid_in(file: &[u8]) -> Option<String> {
    let header = str::from_utf8(&file[..=memchr::memchr(b']', file)?]).ok()?;
    let uid = Resource::parse(header).ok()?.sections[0].attribute("uid")?;
    uid.text().ok()?.starts_with("uid://").then(|| uid.raw().into())
}
