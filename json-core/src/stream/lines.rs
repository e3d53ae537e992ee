//! The lines of a reader.

use alloc::boxed::Box;
use alloc::vec;
use core::iter::FusedIterator;
use core::marker::PhantomData;
use std::io::{self, Read};

use super::Feed;
use crate::error::Result;
use crate::options::Options;
use crate::typed::traits::JsonUnmarshalOwned;

const CHUNK: usize = 32 << 10;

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
    chunk: Box<[u8]>,
    feed: Feed,
    item: PhantomData<fn() -> T>,
}

impl<T: JsonUnmarshalOwned, R: Read> Lines<T, R> {
    /// As [`lines`], but the result's type can be named, and does not mention the lifetime of
    /// `options`.
    pub fn new(reader: R, options: &Options) -> Self {
        Self {
            reader,
            chunk: vec![0; CHUNK].into(),
            feed: Feed::lines(options),
            item: PhantomData,
        }
    }

    /// As `next`, but into `item`, which keeps its memory as under
    /// [`unmarshal_reusing`](crate::unmarshal_reusing).
    pub fn next_reusing(&mut self, item: &mut T) -> Option<Result<()>> {
        self.next_by(|feed| feed.next_reusing(item))
    }

    #[inline]
    fn next_by<Item>(&mut self, mut take: impl FnMut(&mut Feed) -> Option<Item>) -> Option<Item> {
        loop {
            let item = take(&mut self.feed);
            if item.is_some() || self.feed.is_done() {
                return item;
            }
            if let Err(error) = refill(&mut self.feed, &mut self.reader, &mut self.chunk) {
                self.feed.break_off(error);
            }
        }
    }
}

impl<T: JsonUnmarshalOwned, R: Read> Iterator for Lines<T, R> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        self.next_by(|feed| feed.next_value())
    }
}

fn refill(feed: &mut Feed, reader: &mut dyn Read, chunk: &mut [u8]) -> Result<()> {
    match reader.read(chunk) {
        Ok(0) => feed.finish(),
        Ok(count) => {
            let lie = || io::Error::other("the reader claims more bytes than it had room for");
            feed.push(chunk.get(..count).ok_or_else(lie)?)?;
        }
        Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

impl<T: JsonUnmarshalOwned, R: Read> FusedIterator for Lines<T, R> {}

debug_by_name!(Lines<T, R>);
