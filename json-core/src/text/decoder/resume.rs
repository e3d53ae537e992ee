//! Takes a stream up again between two top-level values.

use super::Decoder;
use super::lines::{Bookmark, Lines};
use crate::error::Result;
use crate::text::grammar::Level;

impl Decoder<'_> {
    /// Starts on new input that follows `bookmark`, so that positions count the whole stream. The
    /// decoder must be new, or have read all of its last input without an error.
    #[inline]
    pub(crate) fn start_from(&mut self, bookmark: &Bookmark) {
        self.input.base = bookmark.offset;
        self.settle(0);
        (self.stack.top, self.comments) = (Level::TOP, Default::default());
        self.lines = Lines::starting_at(*bookmark);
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
