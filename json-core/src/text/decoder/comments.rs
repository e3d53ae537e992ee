//! Comments and trailing commas. Plain JSON gets here only between top-level values.

use super::Decoder;
use super::failure::Wanted;
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::{ALLOW_INVALID_UTF8, ALLOW_TRAILING_COMMAS};
use crate::text::grammar::Container;
use crate::wire::comment::Gap;
use crate::wire::{Cause, Fault, skip_whitespace};

#[derive(Clone, Copy, Default)]
pub(super) struct Comments {
    /// The comment that the input last ran out in, and the stream offset at which it goes on.
    pub(super) open: (Gap, u64),
    /// A comment or a trailing comma has been passed since this was cleared.
    pub(super) passed_any: bool,
}

impl Decoder<'_> {
    /// As [`find_token`](Self::find_token), where comments are allowed. A comment is never kept
    /// in memory for its own sake, however long it is.
    #[inline(never)]
    pub(super) fn find_token_among_comments(&mut self, pos: &mut usize) -> Result<bool> {
        let lenient = self.options.has(ALLOW_INVALID_UTF8);
        let mut gap = self.open_gap(*pos);
        loop {
            if gap == Gap::Blank {
                *pos = skip_whitespace(self.bytes(), *pos);
                self.comments.passed_any |= self.byte(*pos) == b'/';
            }
            match gap.skip(self.bytes(), *pos, lenient) {
                Ok(token) => {
                    *pos = token;
                    return Ok(true);
                }
                Err(fault) if fault.cause == Cause::Truncated => *pos = fault.at,
                Err(Fault { at, .. }) => {
                    let error = Error::new(ErrorKind::InvalidUtf8, "invalid UTF-8 in a comment")
                        .with_hint("`allow_invalid_utf8` would ignore it");
                    return Err(self.stop_in_comment(error, at));
                }
            }
            if !self.refill(pos) {
                break;
            }
        }
        self.comments.open = (gap, self.offset_of(*pos));
        if self.is_at_end() && !gap.may_end(self.bytes().get(*pos..).unwrap_or_default()) {
            let error = Error::new(ErrorKind::UnexpectedEnd, "the input ends inside a comment");
            return Err(self.stop_in_comment(error, self.bytes().len()));
        }
        Ok(false)
    }

    /// The comment that `pos` is inside, if the input last ran out there.
    pub(super) fn open_gap(&self, pos: usize) -> Gap {
        match self.comments.open {
            (gap, offset) if offset == self.offset_of(pos) => gap,
            _ => Gap::Blank,
        }
    }

    #[cold]
    fn stop_in_comment(&mut self, error: Error, pos: usize) -> Error {
        self.stop(error, self.offset_of(pos), self.depth().saturating_sub(1))
    }

    /// Whether the token at `pos`, which follows a comma, may close the innermost container.
    #[cold]
    #[inline(never)]
    pub(super) fn closes_after_comma(&mut self, pos: usize) -> bool {
        let closes = matches!(
            (self.stack.top.container, self.byte(pos)),
            (Container::Array, b']') | (Container::Object, b'}')
        );
        self.comments.passed_any |= closes;
        closes && self.options.has(ALLOW_TRAILING_COMMAS)
    }

    /// Leaves the object whose last comma is followed by no name, but by the token at `pos`.
    #[cold]
    #[inline(never)]
    pub(super) fn leave_object_after_comma(&mut self, pos: usize) -> Result<usize> {
        match self.closes_after_comma(pos) {
            true => Ok(self.leave_object(pos)),
            false => Err(self.unexpected(pos, Wanted::Name)),
        }
    }
}
