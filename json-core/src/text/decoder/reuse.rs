//! Lets one buffer serve reader after reader.

use alloc::vec::Vec;
use std::io::Read;

use super::Decoder;
use super::input::Input;
use crate::options::Options;

impl<'de> Decoder<'de> {
    /// As [`from_reader`](Self::from_reader), but reads into the memory of `buffer`, whose contents
    /// are ignored. With [`into_buffer`](Self::into_buffer), it spares each new reader an allocation.
    ///
    /// ```
    /// use json_core::{Decoder, Options};
    ///
    /// let (mut buffer, mut sum) = (Vec::new(), 0);
    /// for message in ["1", "2"] {
    ///     let mut reader = message.as_bytes();
    ///     let mut dec = Decoder::with_buffer(&mut reader, buffer, &Options::new());
    ///     sum += dec.unmarshal::<u32>()?;
    ///     buffer = dec.into_buffer();
    /// }
    /// assert_eq!(sum, 3);
    /// # Ok::<(), json_core::Error>(())
    /// ```
    #[inline]
    pub fn with_buffer(reader: &'de mut dyn Read, buffer: Vec<u8>, options: &Options) -> Self {
        let mut dec = Self::from_slice(b"", options);
        dec.input = Input::with_buffer(reader, buffer);
        dec
    }

    /// Ends the decoder and gives its buffer, emptied. Take the
    /// [`unread_buffer`](Self::unread_buffer) first if you need it.
    #[inline]
    pub fn into_buffer(self) -> Vec<u8> {
        let mut buffer = self.input.into_buffer();
        buffer.clear();
        buffer
    }

    /// Starts afresh on another reader, even after an error. Only the buffer's memory is kept.
    ///
    /// The decoder's type borrows every reader for the same time. For readers that come and go, use
    /// [`with_buffer`](Self::with_buffer).
    #[doc(alias = "Reset")]
    #[inline]
    pub fn reset(&mut self, reader: &'de mut dyn Read, options: &Options) {
        let old = core::mem::replace(self, Self::from_slice(b"", options));
        self.input = Input::with_buffer(reader, old.into_buffer());
    }
}
