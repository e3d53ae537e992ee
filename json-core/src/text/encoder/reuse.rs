//! Lets one buffer serve encoder after encoder.

use alloc::vec::Vec;
use std::io::Write;

use super::Encoder;
use super::output::Home;
use crate::error::Result;
use crate::options::Options;

impl<'a> Encoder<'a> {
    /// As [`new`](Self::new), but buffers in the memory of `buffer`, whose contents are ignored.
    /// With [`into_buffer`](Self::into_buffer), it spares each new writer an allocation.
    ///
    /// ```
    /// use json_core::{Encoder, Options};
    ///
    /// let mut buffer = Vec::new();
    /// for reply in ["yes", "no"] {
    ///     let mut socket = Vec::new();
    ///     let mut enc = Encoder::with_buffer(&mut socket, buffer, &Options::new());
    ///     enc.marshal(reply)?;
    ///     buffer = enc.into_buffer();
    ///     assert_eq!(socket, format!("\"{reply}\"\n").as_bytes());
    /// }
    /// # Ok::<(), json_core::Error>(())
    /// ```
    pub fn with_buffer(writer: &'a mut dyn Write, mut buffer: Vec<u8>, options: &Options) -> Self {
        buffer.clear();
        Self::with_home(Home::Writer(writer, buffer), options)
    }

    /// Has `write` go on from the first `len` bytes of `buffer`, and returns where it ended. The
    /// bytes after that stay in the buffer, which spares the next call zeroing them.
    #[inline]
    pub(crate) fn writing_over(
        buffer: &'a mut Vec<u8>,
        len: usize,
        options: &Options,
        write: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<usize> {
        let mut enc = Self::from_vec(buffer, options);
        enc.output.base = (len as u64).wrapping_neg();
        enc.output.set_len(len);
        let end = write(&mut enc).map(|()| enc.output.len());
        enc.output.set_len(usize::MAX);
        end
    }

    /// Ends the encoder and gives its buffer, emptied. What it held of an unfinished value is dropped.
    pub fn into_buffer(mut self) -> Vec<u8> {
        self.output.take_buffer()
    }

    /// Starts afresh on another writer, even after an error. Only the buffer's memory is kept.
    ///
    /// The encoder's type borrows every writer for the same time. For writers that come and go, use
    /// [`with_buffer`](Self::with_buffer).
    #[doc(alias = "Reset")]
    pub fn reset(&mut self, writer: &'a mut dyn Write, options: &Options) {
        *self = Self::with_buffer(writer, self.output.take_buffer(), options);
    }
}
