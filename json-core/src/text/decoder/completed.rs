//! Reads the beginning of a document as if what is open in it had been closed.

use alloc::vec::Vec;

use super::input::Source;
use super::{Decoder, Span};
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::text::grammar::Expect;
use crate::wire::string;

/// Stands for the quote that would close an open string. Every scanner refuses it, so only the
/// steps that ask for an open string get one, and the others pay nothing to tell.
pub(crate) const OPEN_STRING_END: u8 = 0;

impl<'de> Decoder<'de> {
    /// A decoder over `prefix` and then `closers`, whose results borrow from `prefix`.
    pub(crate) fn from_prefix(
        prefix: &'de [u8],
        closers: impl Iterator<Item = u8>,
        options: &Options,
    ) -> Self {
        let mut completed = Vec::with_capacity(prefix.len() + closers.size_hint().0);
        completed.extend_from_slice(prefix);
        completed.extend(closers);
        Self::new(Source::Completed(prefix, completed), options)
    }

    /// The position of the [`OPEN_STRING_END`], if the input has one.
    pub(super) fn open_string_end(&self) -> Option<usize> {
        let end = self.input.slice()?.len();
        (self.bytes().get(end) == Some(&OPEN_STRING_END)).then_some(end)
    }

    /// Ends the scan of the open string at `quote`, which has reached `last`.
    #[cold]
    pub(super) fn open_string(
        &mut self,
        quote: usize,
        last: usize,
        is_taken: bool,
    ) -> Result<Span> {
        // A conversion or a hand-written impl may take the text for something else, such as a number.
        let is_lent =
            (0..=self.depth()).any(|depth| self.stack.level(depth).expect == Expect::Done);
        if !is_taken || is_lent {
            return Err(self.reject_open_string(quote, last + 1));
        }
        if simdutf8::basic::from_utf8(&self.scratch).is_err() {
            self.scratch = string::repair(&self.scratch).into_bytes();
        }
        Ok(Span {
            quote,
            end: last + 1,
            is_plain: self.scratch == self.bytes()[quote + 1..last],
        })
    }

    /// The error for a value from `start` to `end` that has no use for an open string.
    #[cold]
    pub(super) fn reject_open_string(&mut self, start: usize, end: usize) -> Error {
        let error = Error::new(ErrorKind::InvalidValue, "the string has not ended yet");
        self.reject(error, self.offset_of(start), end)
    }
}
