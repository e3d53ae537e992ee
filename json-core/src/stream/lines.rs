//! The lines of a reader.

use core::marker::PhantomData;
use std::io::Read;

use super::Feed;
use crate::error::Result;
use crate::options::Options;
use crate::text::Decoder;
use crate::typed::traits::JsonUnmarshalOwned;

/// Iterates over [JSON Lines](https://jsonlines.org): exactly one value on each line.
///
/// A line that is not JSON, is too long or does not fit `T` yields one error, and the next line
/// follows. Only an I/O error ends the iterator early. Blank lines and byte order marks between
/// values are skipped, lines may end in CRLF, and the last needs no line break.
///
/// Each value is returned as soon as its line has ended, even if the reader stays open. The reader
/// needs no `BufReader`. The iterator is `Send` if the reader is; to store it in a struct or return
/// it, use [`Lines::new`].
///
/// ```
/// use json_core::{Options, stream};
///
/// let input = "[1, 2]\r\n[3,\r\n\r\n[4]".as_bytes();
/// let mut rows = stream::lines::<Vec<u32>>(input, &Options::new());
/// assert_eq!(rows.next().unwrap()?, [1, 2]);
/// assert_eq!(rows.next().unwrap().unwrap_err().line_column(), Some((2, 4)));
/// assert_eq!(rows.next().unwrap()?, [4]);
/// assert!(rows.next().is_none());
/// # Ok::<(), json_core::Error>(())
/// ```
#[doc(alias = "jsonl", alias = "ndjson")]
pub fn lines<'r, T: JsonUnmarshalOwned>(
    reader: impl Read + 'r,
    options: &Options,
) -> Lines<T, impl Read + 'r> {
    Lines::new(reader, options)
}

/// The iterator of [`lines`].
#[must_use = "iterators are lazy"]
pub struct Lines<T, R> {
    reader: R,
    feed: Feed,
    item: PhantomData<fn() -> T>,
}

impl<T: JsonUnmarshalOwned, R: Read> Lines<T, R> {
    /// As [`lines`], but the result's type can be named, and does not mention the lifetime of
    /// `options`.
    pub fn new(reader: R, options: &Options) -> Self {
        Self {
            reader,
            feed: Feed::lines(options),
            item: PhantomData,
        }
    }

    #[inline]
    fn next_by(
        &mut self,
        mut read: impl FnMut(&mut Decoder<'_>, usize) -> Result<usize>,
    ) -> Option<Result<()>> {
        loop {
            let item = self.feed.next(&mut read);
            if item.is_some() || self.feed.is_done() {
                return item;
            }
            let outcome = self.reader.read(self.feed.room());
            self.feed.receive(outcome);
        }
    }
}

blocking_iterator!(Lines);
