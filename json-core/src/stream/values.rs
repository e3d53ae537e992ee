//! The top-level values of a reader.

use core::marker::PhantomData;
use std::io::Read;

use crate::error::{Error, Result};
use crate::options::Options;
use crate::text::Decoder;
use crate::text::decoder::Parked;
use crate::typed::traits::JsonUnmarshalOwned;

/// Iterates over the top-level values of `reader`: JSON Lines, or values with any whitespace
/// between them.
///
/// A value that does not fit `T` yields its error, and the next value follows. A syntax, limit or
/// I/O error is the last item; [`lines`](super::lines) goes on at the next line instead.
///
/// Each value is returned as soon as it is complete, even if the reader stays open. (A top-level
/// number is complete at the byte after it.) The reader needs no `BufReader`. The iterator is
/// `Send` if the reader is; to store it in a struct or return it, use [`Values::new`].
///
/// ```
/// use json_core::{Options, stream};
///
/// let input = "[1, 2]\n[3, true]\n[]".as_bytes();
/// let mut rows = stream::values::<Vec<u32>>(input, &Options::new());
/// assert_eq!(rows.next().unwrap()?, [1, 2]);
/// assert_eq!(rows.next().unwrap().unwrap_err().line_column(), Some((2, 5)));
/// assert!(rows.next().unwrap()?.is_empty());
/// assert!(rows.next().is_none());
/// # Ok::<(), json_core::Error>(())
/// ```
#[doc(alias = "StreamDeserializer", alias = "into_iter")]
pub fn values<'r, T: JsonUnmarshalOwned>(
    reader: impl Read + 'r,
    options: &Options,
) -> Values<T, impl Read + 'r> {
    Values::new(reader, options)
}

/// The iterator of [`values`].
#[must_use = "iterators are lazy"]
pub struct Values<T, R> {
    reader: R,
    decoder: Parked,
    ended: bool,
    item: PhantomData<fn() -> T>,
}

impl<T: JsonUnmarshalOwned, R: Read> Values<T, R> {
    /// As [`values`], but the result's type can be named, and does not mention the lifetime of
    /// `options`.
    pub fn new(reader: R, options: &Options) -> Self {
        Self {
            reader,
            decoder: Parked::new(options),
            ended: false,
            item: PhantomData,
        }
    }

    #[inline]
    fn next_by(
        &mut self,
        read: impl FnOnce(&mut Decoder<'_>, usize) -> Result<usize>,
    ) -> Option<Result<()>> {
        self.seek_and_read(|dec| Ok(dec.peek_kind()?.is_some()), read)
    }

    /// Reads an item if `seek` finds one. Any error from `seek` is the last item, and so is the
    /// one that a panic leaves in the decoder.
    #[inline]
    pub(super) fn seek_and_read(
        &mut self,
        seek: impl FnOnce(&mut Decoder<'_>) -> Result<bool>,
        read: impl FnOnce(&mut Decoder<'_>, usize) -> Result<usize>,
    ) -> Option<Result<()>> {
        if self.ended {
            return None;
        }
        let item = self.decoder.resume(&mut self.reader, |dec| {
            let found = dec.options.check_unmarshalers().and_then(|()| seek(dec));
            dec.read_found(found, &mut self.ended, read)
        });
        item.map(|item| item.map_err(Error::finish))
    }
}

blocking_iterator!(Values);
