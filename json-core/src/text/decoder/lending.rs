//! Steps for serde's visitors, which take a string from the input or a transient one.

use super::{Decoder, Span};
use crate::error::Result;

#[derive(Clone, Copy)]
pub(crate) enum Text<'de, 'a> {
    Input(&'de str),
    Transient(&'a str),
}

impl Text<'_, '_> {
    #[inline(always)]
    pub(crate) fn as_str(&self) -> &str {
        match self {
            Self::Input(text) => text,
            Self::Transient(text) => text,
        }
    }
}

impl<'de> Decoder<'de> {
    /// Reads the string at `pos`, and returns it with its end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn lent_string(&mut self, pos: usize) -> Result<(Text<'de, '_>, usize)> {
        let span = self.string(pos)?.1;
        // SAFETY: the span was scanned on the line above.
        Ok((unsafe { self.lent(span) }, span.end))
    }

    /// As [`lent_string`](Self::lent_string), for a name of an object that is read as by a walk.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn lent_name(&mut self, pos: usize) -> Result<(Text<'de, '_>, usize)> {
        let span = self.scan_walked_name(pos)?.0;
        // SAFETY: the name was scanned, or equals one that was, and no buffer has changed since.
        Ok((unsafe { self.lent(span) }, span.end))
    }

    /// # Safety
    /// `span` is of the string that was read last, with its contents kept, and no step has run since.
    #[inline(always)]
    unsafe fn lent(&self, span: Span) -> Text<'de, '_> {
        use core::str::from_utf8_unchecked;
        // SAFETY: the scan left valid UTF-8 between the quotes or in `scratch`, as `span` says.
        unsafe {
            match self.input.slice().filter(|_| span.is_plain) {
                Some(input) => {
                    Text::Input(from_utf8_unchecked(&input[span.quote + 1..span.end - 1]))
                }
                None => Text::Transient(from_utf8_unchecked(self.contents(span))),
            }
        }
    }

    /// The error that has stopped the decoder, if any.
    #[inline]
    pub(crate) fn check_usable(&self) -> Result<()> {
        self.failed.clone().map_or(Ok(()), Err)
    }
}
