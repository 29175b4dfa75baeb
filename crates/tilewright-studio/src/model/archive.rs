//! Several files as one: for downloads, for unsaved work, and for handing a job to a worker.

use std::io::{Cursor, Read, Write};

use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::Incoming;
use crate::error::{Error, Result};

/// All that one archive may unpack to.
const MAX_BYTES: u64 = 1 << 30;

pub(crate) fn zip<N: ToString, B: AsRef<[u8]>>(
    files: impl IntoIterator<Item = (N, B)>,
) -> Result<Vec<u8>> {
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .compression_level(Some(2));
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name.to_string(), options)?;
        archive.write_all(bytes.as_ref())?;
    }
    Ok(archive.finish()?.into_inner())
}

pub(crate) fn unzip(bytes: &[u8]) -> Result<Vec<Incoming>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let (mut files, mut room) = (Vec::new(), MAX_BYTES);
    for index in 0..archive.len() {
        let entry = archive.by_index(index)?;
        let (name, size) = (entry.name()?.replace('\\', "/"), entry.size());
        // The Finder adds a folder of its own, full of namesakes.
        if entry.is_dir() || name.starts_with("__MACOSX/") {
            continue;
        }
        room = room.checked_sub(size).ok_or(Error::Refused(
            "it unpacks to more than 1 GiB; take out what the project does not use",
        ))?;
        let mut bytes = Vec::new();
        entry.take(size).read_to_end(&mut bytes)?;
        files.push(Incoming::new(name, bytes));
    }
    Ok(files)
}
