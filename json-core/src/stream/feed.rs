//! Values from chunks that the caller brings.

use alloc::vec::Vec;
use core::fmt;
use core::task::Poll;
#[cfg(feature = "std")]
use std::io;

use super::feed_items::ItemCursor;
use super::feed_lines::LineCursor;
use super::route::Route;
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::text::Decoder;
use crate::text::decoder::{Arrived, Bookmark, Parked, ReadValue};
use crate::typed::traits::JsonUnmarshal;

/// Dropping bytes has a cost for each open array or object, so a few are left to gather.
const LEAST_DROPPED: usize = 1 << 10;

/// Takes chunks of a stream, cut anywhere, and gives whole values. It does no I/O, so it suits
/// async code and needs no `std`.
///
/// After each [`push`](Self::push), call [`next_value`](Self::next_value) until it gives `None`.
/// The feed then holds only the value that is still arriving, which
/// [`max_value_bytes`](Options::max_value_bytes) limits. At the end of the input call
/// [`finish`](Self::finish) and take the rest. The work is linear in the input, however small the
/// chunks are.
///
/// ```
/// use json_core::{Options, stream::Feed};
///
/// let mut feed = Feed::new(&Options::new());
/// feed.push(b"[1, 2] [3")?;
/// assert_eq!(feed.next_value::<Vec<u32>>().transpose()?, Some(vec![1, 2]));
/// assert_eq!(feed.next_value::<Vec<u32>>().transpose()?, None);
/// feed.push(b"4] 5")?;
/// assert_eq!(feed.next_value::<Vec<u32>>().transpose()?, Some(vec![34]));
/// feed.finish();
/// assert_eq!(feed.next_value::<u32>().transpose()?, Some(5));
/// # Ok::<(), json_core::Error>(())
/// ```
pub struct Feed {
    /// The input is its first `filled` bytes. The rest is room for a reader.
    buffer: Vec<u8>,
    filled: usize,
    /// The stream offset of the buffer's first byte.
    base: u64,
    cursor: Cursor,
    finished: bool,
    /// What the input ended in, if it broke off.
    io_error: Option<Error>,
    /// The error that ends the values.
    failed: Option<Error>,
    /// The caller has had the last value, or that error.
    has_ended: bool,
}

enum Cursor {
    Lines(LineCursor),
    /// One decoder sees the whole stream.
    Items(ItemCursor, Parked),
}

impl Feed {
    /// A feed of top-level values, with any whitespace between them.
    ///
    /// A value that does not fit gives its error, and the next value follows. A syntax or limit
    /// error ends the values. A fault is found when its value is complete, or else by the time
    /// twice as much of the value has arrived as comes before the fault.
    #[inline]
    pub fn new(options: &Options) -> Self {
        Self::of_items(None, options)
    }

    /// A feed of JSON Lines. A line that is not exactly one value, is too long or does not fit
    /// gives one error, and the next line follows. Blank lines are skipped.
    #[inline]
    pub fn lines(options: &Options) -> Self {
        let lines = LineCursor::new(options, Bookmark::default());
        Self::with_cursor(Cursor::Lines(lines), options)
    }

    /// A feed of the elements of the array at the JSON Pointer `pointer`, which is `""` if the whole
    /// document is the array. What lies around the array is validated and dropped as it arrives.
    ///
    /// An element that does not fit gives its error, and the next element follows. Any other error
    /// ends the values: a fault anywhere in the document, nothing at the pointer, or something other
    /// than an array there. These are the items and errors of `stream::elements`.
    ///
    /// ```
    /// use json_core::{Options, stream::Feed};
    ///
    /// let mut feed = Feed::elements("/words", &Options::new());
    /// feed.push(r#"{"count": 2, "words": ["alpha", "be"#)?;
    /// assert_eq!(feed.next_value().transpose()?, Some("alpha"));
    /// assert_eq!(feed.next_value::<&str>().transpose()?, None);
    /// feed.push(r#"ta"]}"#)?;
    /// feed.finish();
    /// assert_eq!(feed.next_value().transpose()?, Some("beta"));
    /// assert!(feed.next_value::<&str>().is_none() && feed.is_done());
    /// # Ok::<(), json_core::Error>(())
    /// ```
    #[inline]
    pub fn elements(pointer: &str, options: &Options) -> Self {
        let route = Route::new(pointer);
        let malformed = route.as_ref().err().cloned();
        let mut feed = Self::of_items(route.ok(), options);
        feed.failed = feed.failed.or(malformed);
        feed
    }

    #[inline]
    fn of_items(route: Option<Route>, options: &Options) -> Self {
        let decoder = Parked::for_pushed_input(options);
        Self::with_cursor(Cursor::Items(ItemCursor::new(route), decoder), options)
    }

    #[inline]
    fn with_cursor(cursor: Cursor, options: &Options) -> Self {
        Self {
            buffer: Vec::new(),
            filled: 0,
            base: 0,
            cursor,
            finished: false,
            io_error: None,
            failed: options.check_unmarshalers().err(),
            has_ended: false,
        }
    }

    /// Adds the next bytes of the stream. It fails after [`finish`](Self::finish), and repeats the
    /// error that has ended the values, if one has.
    pub fn push(&mut self, chunk: impl AsRef<[u8]>) -> Result<()> {
        self.push_bytes(chunk.as_ref())
    }

    fn push_bytes(&mut self, chunk: &[u8]) -> Result<()> {
        if let Some(error) = &self.failed {
            return Err(error.clone());
        }
        if self.finished {
            let message = "a feed takes no more input after `finish`";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        self.drop_taken();
        self.buffer.truncate(self.filled);
        self.buffer.extend_from_slice(chunk);
        self.filled = self.buffer.len();
        Ok(())
    }

    /// Marks the end of the input. [`next_value`](Self::next_value) then also gives a last number
    /// or line that nothing follows, or the error for a value that was cut short.
    pub fn finish(&mut self) {
        self.finished = true;
    }

    /// The next value, which may borrow from the feed. `None` if more input is needed, or if the
    /// feed [is done](Self::is_done).
    pub fn next_value<'de, T: JsonUnmarshal<'de>>(&'de mut self) -> Option<Result<T>> {
        let mut item = None;
        let outcome = self.next(&mut |dec, pos| dec.keep_at(pos, &mut item))?;
        outcome.map(|()| item).transpose()
    }

    /// As `next_value`, but into `item`, which keeps its memory as under
    /// [`unmarshal_reusing`](crate::unmarshal_reusing).
    pub fn next_reusing<'de, T: JsonUnmarshal<'de>>(
        &'de mut self,
        item: &mut T,
    ) -> Option<Result<()>> {
        self.next(&mut |dec, pos| dec.reuse_at(pos, item))
    }

    /// Whether no value can follow: the input has ended and all of it has been taken, or an error
    /// has ended the values.
    pub fn is_done(&self) -> bool {
        let is_spent = self.finished && self.io_error.is_none() && self.taken() == self.filled;
        let may_end = !matches!(&self.cursor, Cursor::Items(items, _) if !items.may_end);
        self.has_ended || self.failed.is_none() && is_spent && may_end
    }

    /// Ends the input with an I/O error. It follows whatever a blocking stream would give before it.
    #[cfg(any(feature = "std", feature = "futures"))]
    pub(super) fn break_off(&mut self, error: Error) {
        self.io_error = Some(error);
        self.finish();
    }

    #[inline]
    pub(super) fn next<'de>(&'de mut self, read: ReadValue<'_, 'de>) -> Option<Result<()>> {
        if let Some(error) = &self.failed {
            let is_news = !core::mem::replace(&mut self.has_ended, true);
            return is_news.then(|| Err(error.clone().finish()));
        }
        let bytes = &self.buffer[..self.filled];
        let arrived = || Arrived {
            bytes,
            base: self.base,
            is_last: self.finished,
            io_error: self.io_error.as_ref(),
        };
        match &mut self.cursor {
            Cursor::Lines(lines) => {
                let is_whole = self.finished && self.io_error.is_none();
                lines.next(bytes, is_whole, read).or_else(|| {
                    let error = lines.break_off(bytes, self.io_error.clone()?);
                    (self.failed, self.has_ended) = (Some(error.clone()), true);
                    Some(Err(error))
                })
            }
            Cursor::Items(..) if self.has_ended => None,
            Cursor::Items(items, decoder) => decoder.resume_on(arrived(), |dec| {
                let outcome = match items.seek(dec, self.finished) {
                    Poll::Ready(found) => {
                        dec.pin_arrived();
                        dec.read_found(found, &mut self.has_ended, read)
                    }
                    Poll::Pending => None,
                };
                items.taken = self.filled.saturating_sub(dec.arrived_rest().len());
                if let Some(Err(error)) = &outcome {
                    // The rest of an item that did not fit may have been broken.
                    let last = self.has_ended.then(|| error.clone());
                    self.failed = last.or(dec.check_usable().err()).map(Error::finish);
                }
                outcome.map(|outcome| outcome.map_err(Error::finish))
            }),
        }
    }

    /// How many bytes of the buffer have been dealt with.
    fn taken(&self) -> usize {
        match &self.cursor {
            Cursor::Lines(lines) => lines.taken,
            Cursor::Items(items, _) => items.taken,
        }
    }

    fn drop_taken(&mut self) {
        let taken = self.taken();
        // No more is moved than is dropped, which keeps the work linear.
        if taken < LEAST_DROPPED.max(self.filled - taken) {
            return;
        }
        match &mut self.cursor {
            Cursor::Lines(lines) => lines.taken = 0,
            Cursor::Items(items, decoder) => {
                let dropped = Arrived {
                    bytes: &self.buffer[..taken],
                    base: self.base,
                    is_last: false,
                    io_error: None,
                };
                decoder.resume_on(dropped, Decoder::forget_arrived);
                items.taken = 0;
            }
        }
        self.base += taken as u64;
        self.buffer.copy_within(taken..self.filled, 0);
        self.filled -= taken;
    }
}

#[cfg(feature = "std")]
impl Feed {
    /// How many bytes a reader is asked for.
    const ROOM: usize = 32 << 10;

    /// Where a reader is to put the next bytes of the stream.
    pub(super) fn room(&mut self) -> &mut [u8] {
        self.drop_taken();
        let end = self.filled + Self::ROOM;
        self.buffer.resize(end.max(self.buffer.len()), 0);
        &mut self.buffer[self.filled..end]
    }

    /// Takes the outcome of a read into the [`room`](Self::room), and returns how many bytes came.
    pub(super) fn receive(&mut self, outcome: io::Result<usize>) -> usize {
        match outcome {
            Ok(0) => self.finish(),
            Ok(count @ ..=Self::ROOM) => {
                self.filled += count;
                return count;
            }
            Ok(_) => {
                let lie = io::Error::other("the reader claims more bytes than it had room for");
                self.break_off(lie.into());
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.break_off(error.into()),
        }
        0
    }
}

impl fmt::Debug for Feed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Feed")
            .field("offset", &(self.base + self.taken() as u64))
            .field("buffered", &(self.filled - self.taken()))
            .finish_non_exhaustive()
    }
}
