//! The text of a file, as it is written.

use std::io;

/// A file in memory. Running out of that is an error, not an abort.
#[derive(Default)]
pub(crate) struct Output(pub(crate) Vec<u8>);

impl io::Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_all(bytes).map(|()| bytes.len())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.try_reserve(bytes.len())?;
        self.0.extend_from_slice(bytes);
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One row of a layer, spelt out. Nearly all of a large file is rows, so they bypass `fmt` and serde.
#[derive(Default)]
pub(crate) struct Row(pub(crate) Vec<u8>);

impl Row {
    #[inline]
    pub(crate) fn text(mut self, text: &str) -> Self {
        self.0.extend_from_slice(text.as_bytes());
        self
    }

    /// Adds numbers with commas between them.
    #[inline]
    pub(crate) fn numbers(self, numbers: impl IntoIterator<Item = impl itoa::Integer>) -> Self {
        numbers.into_iter().enumerate().fold(self, |row, (index, number)| {
            if index == 0 { row } else { row.text(",") }.text(itoa::Buffer::new().format(number))
        })
    }
}
