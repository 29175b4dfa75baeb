//! New cells in place of a chunk's old ones, spelt as those were.

use std::{io::Write, ops::Range};

use atoi::FromRadix10Checked;
use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::{
    Error,
    editors::{
        tiled::document::{Chunk, Data},
        updating::{Splice, offset_in},
    },
};

/// The splices that turn `old` into `new`, which have their empty cells in the same places.
pub(super) fn splices(
    text: &str,
    chunk: &Chunk<'_>,
    old: &[u32],
    new: &[u32],
) -> Result<Vec<Splice>, Error> {
    if old == new {
        return Ok(Vec::new());
    }
    let (start, data) = (offset_in(text, chunk.source), chunk.source);
    let Data::Base64 { compression, .. } = &chunk.data else {
        let is_list = matches!(chunk.data, Data::List(_));
        let mut numbers =
            numbers(data).filter(|(range, _)| is_list || is_gid(&data[..range.start]));
        let mut splices = Vec::new();
        for (&old, &new) in old.iter().zip(new).filter(|&(&old, _)| old != 0) {
            let Some((range, _)) = numbers.next().filter(|&(_, number)| number == old) else {
                let cause = "its cells are not plain numbers";
                return Err(Error::unsupported(cause, "save the map in Tiled"));
            };
            if old != new {
                splices.push((start + range.start..start + range.end, new.to_string()));
            }
        }
        return Ok(splices);
    };

    let mut encoded = base64(new, compression)?;
    // Tiled's JSON escapes slashes.
    if data.contains("\\/") {
        encoded = encoded.replace('/', "\\/");
    }
    let before = data.len() - data.trim_ascii_start().len();
    Ok(vec![(start + before..start + before + data.trim_ascii().len(), encoded)])
}

/// The numbers other than 0 and where they are, in a list or in `<tile>` elements, with comments
/// passed over.
fn numbers(data: &str) -> impl Iterator<Item = (Range<usize>, u32)> {
    let (bytes, mut at) = (data.as_bytes(), 0);
    std::iter::from_fn(move || {
        loop {
            at += bytes[at..].iter().position(|byte| matches!(byte, b'1'..=b'9' | b'!'))?;
            if bytes[at] != b'!' {
                let (start, (number, length)) = (at, u32::from_radix_10_checked(&bytes[at..]));
                at += length;
                return Some((start..at, number?));
            }
            let rest = &data[at..];
            at += rest.strip_prefix("!--").and_then(|_| rest.find("-->")).unwrap_or(1);
        }
    })
}

/// Whether the number that follows `before` is the value of a `gid` attribute.
fn is_gid(before: &str) -> bool {
    let name = before.trim_end_matches(|it: char| it.is_whitespace() || "=\"'+0".contains(it));
    name.strip_suffix("gid").is_some_and(|it| it.ends_with(char::is_whitespace))
}

pub(super) fn base64(gids: &[u32], compression: &str) -> std::io::Result<String> {
    compressed(gids, compression).map(|bytes| STANDARD.encode(bytes))
}

fn compressed(gids: &[u32], compression: &str) -> std::io::Result<Vec<u8>> {
    let bytes = Vec::from_iter(gids.iter().flat_map(|gid| gid.to_le_bytes()));
    match &*compression.to_ascii_lowercase() {
        "zlib" => {
            let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
            encoder.write_all(&bytes).and_then(|()| encoder.finish())
        }
        "gzip" => {
            let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
            encoder.write_all(&bytes).and_then(|()| encoder.finish())
        }
        "zstd" => Ok(compress_to_vec(&bytes[..], CompressionLevel::Fastest)),
        _ => Ok(bytes),
    }
}
