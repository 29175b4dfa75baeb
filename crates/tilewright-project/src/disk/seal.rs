//! Tells a picture that we wrote from one that somebody has painted on since.
//!
//! The seal is a private chunk at the end of the PNG, which holds a hash of all before it. Readers
//! skip it. A picture whose seal is whole can be replaced with no copy kept.

use std::{
    fs::File,
    hash::Hasher,
    io::{self, BufReader, Read, Write},
    path::Path,
};

use twox_hash::XxHash64;

/// The chunk that closes every PNG.
const END: &[u8; 12] = b"\0\0\0\0IEND\xAE\x42\x60\x82";
const SEAL_LENGTH: usize = 20;

/// Passes a PNG on to a writer, and seals it.
#[derive(Debug)]
pub struct Sealed<W> {
    out: W,
    hasher: XxHash64,
    /// The last bytes so far, which may be the [`END`] that the seal goes before.
    tail: Vec<u8>,
}

impl<W: Write> Sealed<W> {
    /// Starts a picture.
    pub fn new(out: W) -> Self {
        Self { out, hasher: XxHash64::with_seed(0), tail: Vec::new() }
    }

    /// Ends the picture, and gives the writer back.
    pub fn finish(mut self) -> io::Result<W> {
        if self.tail == END {
            self.out.write_all(&self.seal())?;
        }
        self.out.write_all(&self.tail).map(|()| self.out)
    }

    fn seal(&self) -> Vec<u8> {
        let body = [&b"twRT"[..], &self.hasher.finish().to_be_bytes()].concat();
        [&8_u32.to_be_bytes(), &body[..], &crc32fast::hash(&body).to_be_bytes()].concat()
    }
}

impl<W: Write> Write for Sealed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let surplus = (self.tail.len() + bytes.len()).saturating_sub(END.len());
        let of_tail = surplus.min(self.tail.len());
        let (passed, held) = bytes.split_at(surplus - of_tail);
        for part in [&self.tail[..of_tail], passed] {
            self.hasher.write(part);
            self.out.write_all(part)?;
        }
        self.tail.drain(..of_tail);
        self.tail.extend_from_slice(held);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// Whether the file at `path` is just as [`Sealed`] wrote it.
pub fn is_sealed(path: &Path) -> bool {
    let check = || -> io::Result<bool> {
        let length = path.metadata()?.len().saturating_sub((SEAL_LENGTH + END.len()) as u64);
        let mut file = BufReader::with_capacity(1 << 16, File::open(path)?);
        let (mut again, mut rest) = (Sealed::new(io::sink()), Vec::new());
        io::copy(&mut (&mut file).take(length).chain(&END[..]), &mut again)?;
        file.read_to_end(&mut rest)?;
        Ok(rest == [&again.seal()[..], END].concat())
    };
    path.is_file() && check().unwrap_or(false)
}
