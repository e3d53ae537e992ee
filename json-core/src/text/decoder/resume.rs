//! Takes a stream up again between two top-level values.

use super::lines::Lines;
use super::{BYTE_ORDER_MARK, Decoder};
use crate::error::{Error, Result};
use crate::pointer::Pointer;

/// A place between two top-level values of a stream.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bookmark {
    pub(crate) offset: u64,
    newlines: u64,
    line_start: u64,
}

impl Bookmark {
    /// Moves over the next bytes of the stream.
    pub(crate) fn pass(&mut self, bytes: &[u8]) {
        if let Some(last) = memchr::memrchr(b'\n', bytes) {
            self.newlines += 1 + memchr::memchr_iter(b'\n', &bytes[..last]).count() as u64;
            self.line_start = self.offset + last as u64 + 1;
        }
        self.offset += bytes.len() as u64;
    }

    /// As [`pass`](Self::pass), over `len` bytes of one line, whose line feed is the last if it `ends`.
    #[inline]
    pub(crate) fn pass_line(&mut self, len: usize, ends: bool) {
        self.offset += len as u64;
        if ends {
            (self.newlines, self.line_start) = (self.newlines + 1, self.offset);
        }
    }

    /// The start of a line, after `newlines` others.
    #[cfg(feature = "rayon")]
    pub(crate) fn at_line(offset: u64, newlines: u64) -> Self {
        Self {
            offset,
            newlines,
            line_start: offset,
        }
    }

    /// Moves over a leading byte order mark, which takes no column.
    pub(crate) fn pass_byte_order_mark(&mut self) {
        self.offset = BYTE_ORDER_MARK.len() as u64;
        self.line_start = self.offset;
    }

    /// Gives an error this position.
    pub(crate) fn place(&self, error: Error) -> Error {
        let mut error = error.at(Pointer::new(), self.offset);
        if let Some(position) = error.position_mut() {
            position.line_column = Some((self.newlines + 1, self.offset - self.line_start + 1));
        }
        error
    }
}

impl Decoder<'_> {
    /// Has a new decoder's input follow `bookmark`, so that its positions count the whole stream.
    #[inline]
    pub(crate) fn start_from(&mut self, bookmark: &Bookmark) {
        self.input.base = bookmark.offset;
        self.token_end = bookmark.offset;
        self.lines = Lines::starting_at(bookmark.offset, bookmark.newlines, bookmark.line_start);
    }

    /// Goes on after a timeout, another I/O error or an end of input that came between two top-level
    /// values. The next call asks the reader again, and positions keep counting.
    ///
    /// ```no_run
    /// use json_core::{Decoder, Options, Value};
    ///
    /// let mut log = std::fs::File::open("events.jsonl")?;
    /// let mut dec = Decoder::from_reader(&mut log, &Options::new());
    /// loop {
    ///     while dec.peek_kind()?.is_some() {
    ///         println!("{}", dec.unmarshal::<Value>()?);
    ///     }
    ///     std::thread::sleep(std::time::Duration::from_secs(1));
    ///     dec.resume()?;
    /// }
    /// # Ok::<(), json_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The error that stopped the decoder, if it came inside a value or is a syntax or limit error.
    /// Where input may pause inside a value, use a [`Feed`](crate::stream::Feed).
    pub fn resume(&mut self) -> Result<()> {
        if core::mem::take(&mut self.is_idle) {
            self.failed = None;
        }
        self.check_usable()?;
        #[cfg(feature = "std")]
        if self.is_between_values() {
            self.input.reopen();
        }
        Ok(())
    }
}
