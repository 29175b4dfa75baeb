//! New cells in place of a chunk's old ones, spelt as those were.

use std::{io::Write, ops::Range};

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
        let mut numbers = numbers(data).map(|it| start + it.start..start + it.end);
        let filled = old.iter().zip(new).filter(|&(&old, _)| old != 0);
        let found = filled.map(|(old, new)| {
            let range = numbers.next().filter(|it| text[it.clone()].parse() == Ok(*old))?;
            Some((range, old, new))
        });
        let changed = found.filter(|it| it.as_ref().is_none_or(|(_, old, new)| old != new));
        let splices: Option<_> =
            changed.map(|it| it.map(|(range, _, new)| (range, new.to_string()))).collect();
        return splices.ok_or_else(|| {
            Error::unsupported("its cells are not plain numbers", "save the map in Tiled")
        });
    };

    let mut encoded = base64(new, compression)?;
    // Tiled's JSON escapes slashes.
    if data.contains("\\/") {
        encoded = encoded.replace('/', "\\/");
    }
    let before = data.len() - data.trim_ascii_start().len();
    Ok(vec![(start + before..start + before + data.trim_ascii().len(), encoded)])
}

/// Where the numbers other than 0 are, in a list or in `<tile>` elements, with comments passed over.
fn numbers(data: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            at +=
                data.as_bytes()[at..].iter().position(|byte| matches!(byte, b'1'..=b'9' | b'!'))?;
            let (start, rest) = (at, &data[at..]);
            if rest.starts_with('!') {
                at += rest.strip_prefix("!--").and_then(|_| rest.find("-->")).unwrap_or(1);
            } else {
                at += rest.bytes().take_while(u8::is_ascii_digit).count();
                return Some(start..at);
            }
        }
    })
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
