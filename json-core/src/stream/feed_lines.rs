//! Finds the lines in a feed. A decoder serves until a line fails, so a broken one harms no other.

use alloc::format;

use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::options::switches::{REJECT_BOM, REPORT_ERRORS_WITH_LEGACY_SEMANTICS};
use crate::text::decoder::{Arrived, BYTE_ORDER_MARK, Bookmark, Parked, ReadValue};
use crate::text::{Decoder, Kind};
use crate::wire;

#[derive(Default)]
pub(super) struct LineCursor {
    options: Options,
    /// The one that has read the last line, unless that failed.
    decoder: Option<Parked>,
    /// How many bytes of the buffer have been dealt with, and where in the stream that is.
    pub(super) taken: usize,
    bookmark: Bookmark,
    /// How much of the arriving line has been searched for its end.
    searched: usize,
    /// The rest of the line is to be dropped.
    drops_line: bool,
}

impl LineCursor {
    /// For a buffer that starts at `bookmark`.
    pub(super) fn new(options: &Options, bookmark: Bookmark) -> Self {
        Self {
            options: options.clone(),
            bookmark,
            ..Self::default()
        }
    }

    /// Reads the next line if it has arrived. In a buffer that `is_whole`, the last needs no break.
    #[inline]
    pub(super) fn next<'de>(
        &mut self,
        buffer: &'de [u8],
        is_whole: bool,
        read: ReadValue<'_, 'de>,
    ) -> Option<Result<()>> {
        loop {
            let input = match &buffer[self.taken..] {
                line @ [b'!'..=b'~', ..] if !self.drops_line => line,
                _ => self.seek_line(buffer, is_whole)?,
            };
            match self.next_line(input, is_whole, read)? {
                Ok(false) => {}
                outcome => return Some(outcome.map(drop).map_err(Error::finish)),
            }
        }
    }

    /// Drops the unfinished line, and places `error` after it.
    pub(super) fn break_off(&mut self, buffer: &[u8], error: Error) -> Error {
        self.take(&buffer[self.taken..]);
        self.bookmark.place(error).finish()
    }

    fn take(&mut self, bytes: &[u8]) {
        self.taken += bytes.len();
        self.bookmark.pass(bytes);
        self.searched = self.searched.saturating_sub(bytes.len());
    }

    /// Drops what stands before the next line's value, and returns the input from there on.
    #[inline(never)]
    fn seek_line<'de>(&mut self, buffer: &'de [u8], is_whole: bool) -> Option<&'de [u8]> {
        if self.drops_line {
            let rest = &buffer[self.taken..];
            let newline = memchr::memchr(b'\n', rest);
            self.drops_line = newline.is_none();
            self.take(&rest[..newline.unwrap_or(rest.len())]);
        }
        loop {
            let rest = &buffer[self.taken..];
            let (blank, line) = rest.split_at(wire::skip_whitespace(rest, 0));
            self.take(blank);
            if !line.starts_with(BYTE_ORDER_MARK) {
                let may_be_mark = !is_whole && BYTE_ORDER_MARK.starts_with(line);
                return (!line.is_empty() && !may_be_mark).then_some(line);
            }
            // Files that were joined end to end each bring their own.
            match self.bookmark.offset {
                _ if self.options.has(REJECT_BOM) => return Some(line),
                0 => {
                    self.taken = BYTE_ORDER_MARK.len();
                    self.bookmark = Bookmark::at_line(BYTE_ORDER_MARK.len() as u64, 0);
                }
                _ => self.take(BYTE_ORDER_MARK),
            }
        }
    }

    /// Reads a line once all of it is there, and says whether it held more than comments.
    fn next_line<'de>(
        &mut self,
        input: &'de [u8],
        is_last_line: bool,
        read: ReadValue<'_, 'de>,
    ) -> Option<Result<bool>> {
        // Room for the largest value and a CRLF.
        let most = self.options.get_max_value_bytes().saturating_add(2);
        let input = &input[..input.len().min(most)];
        let newline = memchr::memchr(b'\n', &input[self.searched..]).map(|at| self.searched + at);
        let mut is_too_long = newline.is_none() && input.len() == most;
        if newline.is_none() && !is_too_long && !is_last_line {
            self.searched = input.len();
            return None;
        }
        let line = &input[..newline.unwrap_or(input.len())];
        let (start, mut len) = (self.bookmark, line.len());
        let text = Arrived {
            bytes: line.strip_suffix(b"\r").unwrap_or(line),
            base: start.offset,
            is_last: true,
            io_error: None,
        };
        // Should an impl panic, the next call goes on at the next line, with a new decoder.
        self.drops_line = true;
        let kept = self.decoder.take();
        let mut decoder = kept.unwrap_or_else(|| Parked::for_pushed_input(&self.options));
        let outcome = decoder.resume_on(text, |dec| {
            dec.pin_arrived();
            dec.start_from(&start);
            dec.see_past_line(input);
            if line.starts_with(b"/") && matches!(dec.peek_kind(), Ok(None)) {
                return Ok(false);
            }
            match dec.read_item(read) {
                Ok(()) if dec.arrived_rest().is_empty() => Ok(true),
                outcome if is_at_next_file(dec) => {
                    (self.searched, is_too_long) = (len, false);
                    len = dec.pos_of(dec.offset());
                    outcome.map(|()| true)
                }
                Ok(()) => expect_line_end(dec).map(|()| true),
                Err(error) => Err(explain(dec, error)),
            }
        });
        self.decoder = outcome.is_ok().then_some(decoder);
        self.drops_line = is_too_long;
        let ends = newline == Some(len);
        len += usize::from(ends);
        self.bookmark.pass_line(len, ends);
        (self.taken, self.searched) = (self.taken + len, self.searched.saturating_sub(len));
        if is_too_long && outcome.is_ok() {
            let limit = self.options.get_max_value_bytes();
            let message = format!("a line is longer than {limit} bytes");
            let error = start.place(Error::new(ErrorKind::TooLarge, message));
            return Some(Err(error.with_hint("`max_value_bytes` sets the limit")));
        }
        Some(outcome)
    }
}

/// Whether a byte order mark follows the line's value, as when a file with no final line break has
/// been joined to another.
#[cold]
fn is_at_next_file(dec: &Decoder<'_>) -> bool {
    let is_after_value = dec.pos_of(dec.offset()) > 0 && dec.depth() == 0;
    is_after_value
        && !dec.has_failed()
        && dec.unread_buffer().starts_with(BYTE_ORDER_MARK)
        && !dec.options.has(REJECT_BOM)
}

/// Rewords the error of a line's value, which may be one that spans lines.
#[cold]
fn explain(dec: &mut Decoder<'_>, error: Error) -> Error {
    const SPANS_LINES: &str = "for values that span lines, such as an indented array, use \
                               `stream::elements` or `stream::values`";
    let is_cut_short = |error: Error| error.kind() == ErrorKind::UnexpectedEnd;
    match dec.has_failed() {
        true if error.kind() == ErrorKind::UnexpectedEnd => {
            let reason = match dec.options.get_allow_comments() {
                true => "the line ends inside a value or a comment",
                false => "the line ends inside a value",
            };
            error.reworded(reason).with_hint(SPANS_LINES)
        }
        true if dec.peek_kind().is_err_and(is_cut_short) => error.with_hint(SPANS_LINES),
        false if dec.options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS) => {
            expect_line_end(dec).err().unwrap_or(error)
        }
        _ => error,
    }
}

fn expect_line_end(dec: &mut Decoder<'_>) -> Result<()> {
    let error = match dec.expect_end() {
        Err(error) if error.kind() == ErrorKind::TrailingData => error,
        outcome => return outcome,
    };
    let rest = dec.unread_buffer();
    let (gap, rest) = rest.split_at(wire::skip_whitespace(rest, 0));
    Err(match rest.first() {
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
    })
}
