//! The text of a file, as it is written.

use std::io;

/// A file in memory. Running out of that is an error, not an abort.
#[derive(Default)]
pub(crate) struct Output(Vec<u8>);

impl Output {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn into_bytes(self) -> Vec<u8> {
        self.0
    }

    #[inline]
    pub(crate) fn number(&mut self, number: impl itoa::Integer) -> io::Result<()> {
        self.text(itoa::Buffer::new().format(number))
    }

    #[inline]
    pub(crate) fn text(&mut self, text: &str) -> io::Result<()> {
        io::Write::write_all(self, text.as_bytes())
    }

    /// Writes numbers with commas between them.
    pub(crate) fn list<N: itoa::Integer>(
        &mut self,
        numbers: impl IntoIterator<Item = N>,
    ) -> io::Result<()> {
        for (index, number) in numbers.into_iter().enumerate() {
            if index > 0 {
                self.text(",")?;
            }
            self.number(number)?;
        }
        Ok(())
    }
}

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
