//! Values from chunks that the caller brings.

use alloc::format;
use alloc::vec::Vec;
use core::fmt;

use super::arrival::Arrival;
use super::feed_elements::ElementCursor;
use super::is_fatal;
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::options::switches::{REJECT_BOM, REPORT_ERRORS_WITH_LEGACY_SEMANTICS};
use crate::text::decoder::{Arrived, BYTE_ORDER_MARK, Bookmark};
use crate::text::{Decoder, Kind};
use crate::typed::traits::JsonUnmarshal;
use crate::wire::{self, Cause};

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
    buffer: Vec<u8>,
    /// Kept apart from the buffer, which values borrow from.
    cursor: Cursor,
    /// In a feed of elements, this finds the items for the cursor.
    elements: Option<ElementCursor>,
}

pub(super) struct Cursor {
    options: Options,
    /// How many bytes of the buffer have been dealt with, and where in the stream that is. In a feed
    /// of elements the bookmark only has the offset of the buffer's start.
    taken: usize,
    bookmark: Bookmark,
    by_line: bool,
    arrival: Arrival,
    /// How much of the arriving line has been searched for its end.
    searched: usize,
    /// The rest of the line is to be dropped.
    in_long_line: bool,
    has_had_value: bool,
    finished: bool,
    /// What the input ended in, if it broke off.
    io_error: Option<Error>,
    /// The error that ends the values, and whether the caller has had it.
    failed: Option<Error>,
    reported: bool,
}

pub(super) type ReadItem<'r, 'de> = &'r mut dyn FnMut(&mut Decoder<'de>) -> Result<()>;

impl Feed {
    /// A feed of top-level values, with any whitespace between them.
    ///
    /// A value that does not fit gives its error, and the next value follows. A syntax or limit
    /// error ends the values. A fault is found when its value is complete, or else by the time
    /// twice as much of the value has arrived as comes before the fault.
    pub fn new(options: &Options) -> Self {
        Self {
            buffer: Vec::new(),
            cursor: Cursor::new(options),
            elements: None,
        }
    }

    /// A feed of JSON Lines. A line that is not exactly one value, is too long or does not fit
    /// gives one error, and the next line follows. Blank lines are skipped.
    pub fn lines(options: &Options) -> Self {
        let mut feed = Self::new(options);
        feed.cursor.by_line = true;
        feed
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
    pub fn elements(pointer: &str, options: &Options) -> Self {
        let mut feed = Self::new(options);
        match pointer.parse() {
            Ok(pointer) => feed.elements = Some(ElementCursor::new(&pointer, options)),
            Err(error) => feed.cursor.failed = feed.cursor.failed.or(Some(error)),
        }
        feed
    }

    /// Adds the next bytes of the stream. It fails after [`finish`](Self::finish), and repeats the
    /// error that has ended the values, if one has.
    pub fn push(&mut self, chunk: impl AsRef<[u8]>) -> Result<()> {
        self.push_bytes(chunk.as_ref())
    }

    fn push_bytes(&mut self, chunk: &[u8]) -> Result<()> {
        if let Some(error) = &self.cursor.failed {
            return Err(error.clone());
        }
        if self.cursor.finished {
            let message = "a feed takes no more input after `finish`";
            return Err(Error::new(ErrorKind::Unsupported, message));
        }
        // No more is moved than is dropped, which keeps the work linear.
        if self.cursor.taken >= LEAST_DROPPED.max(self.buffer.len() - self.cursor.taken) {
            self.drop_taken();
        }
        self.buffer.extend_from_slice(chunk);
        Ok(())
    }

    /// Marks the end of the input. [`next_value`](Self::next_value) then also gives a last number
    /// or line that nothing follows, or the error for a value that was cut short.
    pub fn finish(&mut self) {
        self.cursor.finished = true;
    }

    /// The next value, which may borrow from the feed. `None` if more input is needed, or if the
    /// feed [is done](Self::is_done).
    pub fn next_value<'de, T: JsonUnmarshal<'de>>(&'de mut self) -> Option<Result<T>> {
        read_item(|read| self.next(read))
    }

    /// Whether no value can follow: the input has ended and all of it has been taken, or an error
    /// has ended the values.
    pub fn is_done(&self) -> bool {
        let cursor = &self.cursor;
        match &self.elements {
            _ if cursor.failed.is_some() => cursor.reported,
            Some(elements) => elements.has_ended(),
            None => {
                let rest = &self.buffer[cursor.taken..];
                cursor.finished && cursor.io_error.is_none() && cursor.bookmark.gap.may_end(rest)
            }
        }
    }

    /// Ends the input with an I/O error. It follows whatever a blocking stream would give before it.
    #[cfg(any(feature = "std", feature = "futures"))]
    pub(super) fn break_off(&mut self, error: Error) {
        self.cursor.io_error = Some(error);
        self.finish();
    }

    fn next<'de>(&'de mut self, read: ReadItem<'_, 'de>) -> Option<Result<()>> {
        let cursor = &mut self.cursor;
        let (Some(elements), None) = (&mut self.elements, &cursor.failed) else {
            return cursor.next(&self.buffer, read);
        };
        let arrived = Arrived {
            bytes: &self.buffer,
            base: cursor.bookmark.offset,
            is_last: cursor.finished,
            io_error: cursor.io_error.as_ref(),
        };
        let outcome = elements.next(arrived, &mut cursor.taken, read);
        if let (true, Some(Err(error))) = (elements.has_ended(), &outcome) {
            (cursor.failed, cursor.reported) = (Some(error.clone().finish()), true);
        }
        outcome
    }

    /// Drops the bytes that have been dealt with.
    fn drop_taken(&mut self) {
        let cursor = &mut self.cursor;
        if let Some(elements) = &mut self.elements {
            elements.forget(&self.buffer[..cursor.taken], cursor.bookmark.offset);
            cursor.bookmark.offset += cursor.taken as u64;
        }
        self.buffer.drain(..core::mem::take(&mut cursor.taken));
    }
}

impl Cursor {
    fn new(options: &Options) -> Self {
        Self {
            options: options.clone(),
            taken: 0,
            bookmark: Bookmark::default(),
            by_line: false,
            arrival: Arrival::default(),
            searched: 0,
            in_long_line: false,
            has_had_value: false,
            finished: false,
            io_error: None,
            failed: options.check_unmarshalers().err(),
            reported: false,
        }
    }

    /// For whole lines that start at `bookmark`.
    #[cfg(feature = "rayon")]
    pub(super) fn over_lines(options: &Options, bookmark: Bookmark) -> Self {
        Self {
            bookmark,
            by_line: true,
            finished: true,
            ..Self::new(options)
        }
    }

    pub(super) fn next<'de>(
        &mut self,
        buffer: &'de [u8],
        read: ReadItem<'_, 'de>,
    ) -> Option<Result<()>> {
        if let Some(error) = &self.failed {
            return (!core::mem::replace(&mut self.reported, true)).then(|| Err(error.clone()));
        }
        self.next_arrived(buffer, read)
            .or_else(|| self.report_io_error(buffer))
    }

    fn next_arrived<'de>(
        &mut self,
        buffer: &'de [u8],
        read: ReadItem<'_, 'de>,
    ) -> Option<Result<()>> {
        loop {
            let input = self.seek_item(buffer)?;
            if !self.by_line {
                return self.is_ready(input).then(|| self.read_value(input, read));
            }
            match self.next_line(input, read)? {
                Ok(false) => {}
                outcome => return Some(outcome.map(drop)),
            }
        }
    }

    /// Ends the values with the I/O error, if there is one, after all that has been pushed.
    fn report_io_error(&mut self, buffer: &[u8]) -> Option<Result<()>> {
        let error = self.io_error.take()?;
        self.take(&buffer[self.taken..]);
        self.reported = true;
        let error = self.bookmark.place(error).finish();
        Some(Err(self.failed.insert(error).clone()))
    }

    fn take(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.taken += bytes.len();
            self.bookmark.pass(bytes);
            self.arrival = Arrival::default();
            self.searched = self.searched.saturating_sub(bytes.len());
        }
    }

    /// Drops what stands before the next item, and returns the input from its first byte on.
    fn seek_item<'de>(&mut self, buffer: &'de [u8]) -> Option<&'de [u8]> {
        loop {
            let item = self.pass_gap(buffer)?;
            if item.first() != BYTE_ORDER_MARK.first() {
                return Some(item);
            }
            if !item.starts_with(BYTE_ORDER_MARK) {
                return (self.finished || !BYTE_ORDER_MARK.starts_with(item)).then_some(item);
            }
            // Files that were joined end to end each bring their own.
            match self.bookmark.offset {
                _ if self.options.has(REJECT_BOM) => return Some(item),
                0 => {
                    self.taken = BYTE_ORDER_MARK.len();
                    self.bookmark.pass_byte_order_mark();
                }
                _ if self.by_line || self.has_had_value => self.take(BYTE_ORDER_MARK),
                _ => return Some(item),
            }
        }
    }

    /// Drops whitespace, comments and the rest of a line that was too long.
    fn pass_gap<'de>(&mut self, buffer: &'de [u8]) -> Option<&'de [u8]> {
        if self.in_long_line {
            let rest = &buffer[self.taken..];
            let newline = memchr::memchr(b'\n', rest);
            self.in_long_line = newline.is_none();
            self.take(&rest[..newline.unwrap_or(rest.len())]);
        }
        let rest = &buffer[self.taken..];
        if self.options.get_allow_comments() && !self.by_line {
            return self.pass_comments(rest);
        }
        let (blank, item) = rest.split_at(wire::skip_whitespace(rest, 0));
        self.take(blank);
        (!item.is_empty()).then_some(item)
    }

    /// Drops the whitespace and comments that `rest` starts with, and returns what follows if that
    /// is an item, or a fault for a decoder to report.
    fn pass_comments<'de>(&mut self, rest: &'de [u8]) -> Option<&'de [u8]> {
        let lenient = self.options.get_allow_invalid_utf8();
        let outcome = self.bookmark.gap.skip(rest, 0, lenient);
        let (passed, item) = rest.split_at(outcome.unwrap_or_else(|fault| fault.at));
        self.take(passed);
        let ran_out = outcome.is_err_and(|fault| fault.cause == Cause::Truncated);
        (!ran_out || self.finished && !self.bookmark.gap.may_end(item)).then_some(item)
    }

    fn decoder<'de>(&self, input: &'de [u8]) -> Decoder<'de> {
        Decoder::from_bookmark(input, &self.options, &self.bookmark)
    }

    /// Whether the value that `input` starts with can be read or refused.
    fn is_ready(&mut self, input: &[u8]) -> bool {
        self.finished || self.arrival.is_ready(input, &self.options)
    }

    fn read_value<'de>(&mut self, input: &'de [u8], read: ReadItem<'_, 'de>) -> Result<()> {
        let mut dec = self.decoder(input);
        dec.end_input_with(self.io_error.as_ref());
        let outcome = read(&mut dec);
        if dec.has_failed() {
            self.failed = dec.peek_kind().err().map(Error::finish);
            self.reported = outcome.as_ref().is_err_and(|error| is_fatal(error, &dec));
        } else {
            let len = dec.pos_of(dec.offset()).clamp(1, input.len());
            self.take(&input[..len]);
            self.has_had_value = true;
            self.bookmark.after_bare = Kind::of(input[0]).is_some_and(Kind::is_bare);
        }
        outcome
    }

    /// Reads a line once all of it is there, and says whether it held more than comments.
    fn next_line<'de>(
        &mut self,
        input: &'de [u8],
        read: ReadItem<'_, 'de>,
    ) -> Option<Result<bool>> {
        // Room for the largest value and a CRLF.
        let most = self.options.get_max_value_bytes().saturating_add(2);
        let input = &input[..input.len().min(most)];
        let newline = memchr::memchr(b'\n', &input[self.searched..]).map(|at| self.searched + at);
        self.in_long_line = newline.is_none() && input.len() == most;
        let is_last_line = self.finished && self.io_error.is_none();
        if newline.is_none() && !self.in_long_line && !is_last_line {
            self.searched = input.len();
            return None;
        }
        let line = &input[..newline.unwrap_or(input.len())];
        let start = self.bookmark;
        let mut dec = self.decoder(line.strip_suffix(b"\r").unwrap_or(line));
        let mut outcome = match line.starts_with(b"/") && matches!(dec.peek_kind(), Ok(None)) {
            true => Ok(false),
            false => read_line(&mut dec, read).map(|()| true),
        };
        let mut len = line.len();
        if let Err(error) = &outcome
            && (error.kind() == ErrorKind::TrailingData || !dec.has_failed())
            && is_at_next_file(&dec)
        {
            (self.searched, self.in_long_line) = (len, false);
            len = dec.pos_of(dec.offset());
            if dec.has_failed() {
                outcome = Ok(true);
            }
        }
        self.take(&line[..len]);
        Some(match outcome {
            Ok(_) if self.in_long_line => Err(start.place(self.line_too_long())),
            outcome => outcome,
        })
    }

    fn line_too_long(&self) -> Error {
        let limit = self.options.get_max_value_bytes();
        let message = format!("a line is longer than {limit} bytes");
        Error::new(ErrorKind::TooLarge, message).with_hint("`max_value_bytes` sets the limit")
    }
}

/// Has `next` find an item and read it as a `T`.
#[inline]
pub(super) fn read_item<'de, T: JsonUnmarshal<'de>>(
    next: impl FnOnce(ReadItem<'_, 'de>) -> Option<Result<()>>,
) -> Option<Result<T>> {
    let mut value = None;
    let outcome = next(&mut |dec| {
        value = Some(dec.unmarshal()?);
        Ok(())
    })?;
    outcome.map(|()| value).map_err(Error::finish).transpose()
}

/// Whether a byte order mark follows the line's value, as when a file with no final line break has
/// been joined to another.
#[cold]
fn is_at_next_file(dec: &Decoder<'_>) -> bool {
    let is_after_value = dec.pos_of(dec.offset()) > 0 && dec.depth() == 0;
    is_after_value
        && dec.unread_buffer().starts_with(BYTE_ORDER_MARK)
        && !dec.options.has(REJECT_BOM)
}

fn read_line<'de>(dec: &mut Decoder<'de>, read: ReadItem<'_, 'de>) -> Result<()> {
    const SPANS_LINES: &str = "for values that span lines, such as an indented array, use \
                               `stream::elements` or `stream::values`";
    let is_cut_short = |error: Error| error.kind() == ErrorKind::UnexpectedEnd;
    match read(dec) {
        Ok(()) => expect_line_end(dec),
        Err(error) if dec.has_failed() && error.kind() == ErrorKind::UnexpectedEnd => {
            let reason = match dec.options.get_allow_comments() {
                true => "the line ends inside a value or a comment",
                false => "the line ends inside a value",
            };
            Err(error.reworded(reason).with_hint(SPANS_LINES))
        }
        Err(error) if dec.has_failed() && dec.peek_kind().is_err_and(is_cut_short) => {
            Err(error.with_hint(SPANS_LINES))
        }
        Err(error) if !dec.has_failed() && dec.options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS) => {
            expect_line_end(dec).and(Err(error))
        }
        Err(error) => Err(error),
    }
}

fn expect_line_end(dec: &mut Decoder<'_>) -> Result<()> {
    dec.expect_end().map_err(|error| {
        if error.kind() != ErrorKind::TrailingData {
            return error;
        }
        let rest = dec.unread_buffer();
        let (gap, rest) = rest.split_at(wire::skip_whitespace(rest, 0));
        match rest.first() {
            _ if gap.contains(&b'\r') => error
                .reworded("a line must end in LF or CRLF, not in CR alone")
                .with_hint("`stream::values` takes any whitespace between values"),
            Some(b',') => error
                .reworded("expected the end of the line, found `,`")
                .with_hint("for an array, use `stream::elements`"),
            Some(&byte) if Kind::of(byte).is_some_and(|kind| !kind.is_end()) => error
                .reworded("expected the end of the line")
                .with_hint("for several values on one line, use `stream::values`"),
            _ => error.reworded("expected the end of the line after its one value"),
        }
    })
}

impl fmt::Debug for Feed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Feed")
            .field("offset", &self.cursor.bookmark.offset)
            .field("buffered", &(self.buffer.len() - self.cursor.taken))
            .finish_non_exhaustive()
    }
}
