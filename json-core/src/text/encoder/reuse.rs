//! Lets one buffer serve writer after writer.

use alloc::vec::Vec;
use std::io::Write;

use super::Encoder;
use super::output::Home;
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
