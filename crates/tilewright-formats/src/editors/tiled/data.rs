//! The encodings of a layer's cells.

use std::io::{self, Read};

use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};
use tilewright::Rect;

use super::document::Data;
use crate::{
    Error,
    cells::numbers::{Cells, Known, SAVE_AGAIN},
    error::quote,
};

/// Feeds each gid to `cells`, which stops data that inflates past its declared size.
pub(super) fn decode<T: Copy>(data: &Data<'_>, mut cells: Cells<'_, T>) -> Result<Vec<T>, Error> {
    match data {
        Data::List(list) => cells.push_list(list)?,
        Data::Gids(gids) => gids.iter().try_for_each(|&gid| cells.push(gid))?,
        Data::Base64 { text, compression } => {
            let compact: String = text.split_ascii_whitespace().collect();
            let bytes = STANDARD_PAD_INDIFFERENT.decode(compact).map_err(broken)?;
            push_all(&mut inflate(&bytes, compression)?, &mut cells)?;
        }
    }
    cells.finish()
}

/// The gids as they are, flips and all.
pub(super) fn gids(data: &Data<'_>, area: Rect) -> Result<Vec<u32>, Error> {
    decode(data, Cells::new(area, &mut Known::default(), &mut Ok))
}

fn inflate<'a>(bytes: &'a [u8], compression: &str) -> Result<Box<dyn Read + 'a>, Error> {
    Ok(match &*compression.to_ascii_lowercase() {
        "" => Box::new(bytes),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(bytes)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(bytes)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(bytes).map_err(broken)?),
        other => {
            let cause = format!("the compression {} is unknown", quote(other));
            return Err(Error::unsupported(cause, "save the layer as CSV, zlib, gzip or zstd"));
        }
    })
}

fn push_all<T: Copy>(source: &mut dyn Read, cells: &mut Cells<'_, T>) -> Result<(), Error> {
    const BLOCK: u64 = 64 << 10;
    let mut block = Vec::new();
    loop {
        block.clear();
        let length = source.take(BLOCK).read_to_end(&mut block).map_err(broken)?;
        let (gids, rest) = block.as_chunks();
        gids.iter().try_for_each(|&gid| cells.push(u32::from_le_bytes(gid)))?;
        if !rest.is_empty() {
            return Err(broken(io::ErrorKind::UnexpectedEof));
        }
        if (length as u64) < BLOCK {
            return Ok(());
        }
    }
}

fn broken(error: impl std::fmt::Display) -> Error {
    let error = error.to_string();
    Error::malformed(
        format_args!("the data is damaged ({})", error.trim_end_matches('.')),
        SAVE_AGAIN,
    )
}
