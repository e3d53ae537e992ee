//! Gives the string that a scan has just validated as a `str`, without checking it again.

use super::{Decoder, Span};
use crate::error::Result;

/// The string that was read last. It borrows the decoder, so no step can change its bytes, which
/// are UTF-8: between the quotes if the span is plain, and else in the scratch buffer.
#[derive(Clone, Copy)]
pub(super) struct Scanned<'de, 'a> {
    dec: &'a Decoder<'de>,
    span: Span,
}

/// A `str` and whatever bytes follow it, so that a short one can be copied as a block of fixed size.
#[derive(Clone, Copy)]
pub(crate) struct Padded<'a> {
    bytes: &'a [u8],
    /// This many of the bytes are UTF-8.
    len: usize,
}

impl<'a> Padded<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(text: &'a str) -> Self {
        let (bytes, len) = (text.as_bytes(), text.len());
        Self { bytes, len }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn len(self) -> usize {
        self.len
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn as_str(self) -> &'a str {
        // SAFETY: `new` takes a `str`, and `Scanned` gives only what a scan has validated.
        unsafe { core::str::from_utf8_unchecked(&self.bytes[..self.len]) }
    }

    /// `N` bytes that start with the whole text, if there are such.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn block<const N: usize>(self) -> Option<&'a [u8; N]> {
        self.bytes.first_chunk().filter(|_| self.len <= N)
    }
}

impl<'de, 'a> Scanned<'de, 'a> {
    #[inline(always)]
    pub(super) fn span(self) -> Span {
        self.span
    }

    #[cfg(feature = "serde")]
    #[inline(always)]
    pub(super) fn decoder(self) -> &'a Decoder<'de> {
        self.dec
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn text(self) -> &'a str {
        let bytes = self.dec.contents(self.span);
        Padded {
            bytes,
            len: bytes.len(),
        }
        .as_str()
    }

    /// The text, if it lies in the input as it is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn borrowed(self) -> Option<&'de str> {
        let input = self.dec.input.slice().filter(|_| self.span.is_plain)?;
        let bytes = &input[self.span.quote + 1..self.span.end - 1];
        Some(
            Padded {
                bytes,
                len: bytes.len(),
            }
            .as_str(),
        )
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn padded(self) -> Padded<'a> {
        let Self { dec, span } = self;
        let (bytes, len) = match span.is_plain {
            true => (&dec.bytes()[span.quote + 1..], span.end - span.quote - 2),
            false => (&dec.scratch[..], dec.scratch.len()),
        };
        Padded { bytes, len }
    }
}

impl<'de> Decoder<'de> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn scanned_string(
        &mut self,
        pos: usize,
        takes_open: bool,
    ) -> Result<Scanned<'de, '_>> {
        let span = self.scan_string::<true>(pos, takes_open)?;
        Ok(Scanned { dec: self, span })
    }

    /// Remembering a name changes neither buffer.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn scanned_unique_name(&mut self, pos: usize) -> Result<Scanned<'de, '_>> {
        let span = self.name(pos)?;
        self.remember_name(span)?;
        Ok(Scanned { dec: self, span })
    }

    /// The name is scanned, or equals one that was. Also tells whether it is new to its object.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn scanned_walked_name(&mut self, pos: usize) -> Result<(Scanned<'de, '_>, bool)> {
        let (span, is_new) = self.scan_walked_name(pos)?;
        Ok((Scanned { dec: self, span }, is_new))
    }
}
