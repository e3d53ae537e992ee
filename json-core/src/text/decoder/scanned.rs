//! Gives text that a scan has just validated as a `str`, without checking it again.

use alloc::vec::Vec;
use core::num::NonZeroU64;

use super::{Decoder, Span};
use crate::error::Result;
use crate::options::switches::ALLOW_INVALID_UTF8;
use crate::wire::pieces::plain_json;
use crate::wire::simd::{WIDTH, ascii_stops};
use crate::wire::string;

/// The string that was read last. It borrows the decoder, so no step can change its bytes, which
/// are UTF-8: between the quotes if the span is plain, and else in the scratch buffer.
#[derive(Clone, Copy)]
pub(crate) struct Scanned<'de, 'a> {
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

/// ASCII text that is shorter than the block that it starts.
#[derive(Clone, Copy)]
pub(crate) struct ShortText<'a> {
    block: &'a [u8; 2 * WIDTH],
    len: usize,
}

impl<'a> ShortText<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn parts(self) -> (&'a [u8; 2 * WIDTH], usize) {
        (self.block, self.len)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn padded(self) -> Padded<'a> {
        let (bytes, len) = (self.block, self.len);
        Padded { bytes, len }
    }
}

/// A `str` of fewer than `8 * (WORDS + 1)` bytes, with no allocation. It is made of whole words,
/// since the compiler moves an array of bytes in odd pieces, which stall the loads after them.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct InlineStr<const WORDS: usize> {
    /// The bytes start with a copy of a whole `str`, and the very last is its length plus one.
    head: [u64; WORDS],
    /// The unused zero tells the variants of an enum around it apart.
    last: NonZeroU64,
}

impl<const WORDS: usize> InlineStr<WORDS> {
    pub(crate) const CAPACITY: usize = size_of::<Self>() - 1;

    #[inline]
    pub(crate) fn new(text: &str) -> Option<Self> {
        let (mut bytes, len) = ([0; 64], text.len());
        bytes.get_mut(..len)?.copy_from_slice(text.as_bytes());
        Self::from_block(Padded { bytes: &bytes, len })
    }

    /// `None` also if too few bytes follow the text for one copy of a fixed size.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn from_block(text: Padded<'_>) -> Option<Self> {
        const { assert!(size_of::<Self>() <= 64) };
        let (head, rest) = text.bytes.as_chunks().0.split_first_chunk::<WORDS>()?;
        if text.len > Self::CAPACITY {
            return None;
        }
        let last = u64::from_le_bytes(*rest.first()?) << 8 >> 8 | (text.len as u64 + 1) << 56;
        Some(Self {
            head: head.map(u64::from_ne_bytes),
            last: NonZeroU64::new(last.to_le())?,
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn padded(&self) -> Padded<'_> {
        let start = core::ptr::from_ref(self).cast();
        // SAFETY: these are the bytes of `self`, which is all integers with nothing between them.
        let bytes = unsafe { core::slice::from_raw_parts(start, size_of::<Self>()) };
        let len = usize::from(bytes[Self::CAPACITY]) - 1;
        Padded { bytes, len }
    }
}

impl<'a> Padded<'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(text: &'a str) -> Self {
        Self::whole(text.as_bytes())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn whole(bytes: &'a [u8]) -> Self {
        let len = bytes.len();
        Self { bytes, len }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn len(self) -> usize {
        self.len
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn as_str(self) -> &'a str {
        // SAFETY: `new` takes a `str`, and all else in this file gives only what a scan has validated.
        unsafe { core::str::from_utf8_unchecked(&self.bytes[..self.len]) }
    }

    /// `N` bytes that start with the whole text, if there are such.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn block<const N: usize>(self) -> Option<&'a [u8; N]> {
        self.bytes.first_chunk().filter(|_| self.len <= N)
    }
}

impl<'de, 'a> Scanned<'de, 'a> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn span(self) -> Span {
        self.span
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn text(self) -> &'a str {
        Padded::whole(self.dec.contents(self.span)).as_str()
    }

    /// The text, if it lies in the input as it is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn borrowed(self) -> Option<&'de str> {
        let span = Some(self.span).filter(|span| span.is_plain)?;
        let bytes = self.dec.input.borrow(span.quote + 1..span.end - 1)?;
        Some(Padded::whole(bytes).as_str())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn padded(self) -> Padded<'a> {
        let Self { dec, span } = self;
        let (bytes, len) = match span.is_plain {
            true => (&dec.bytes()[span.quote + 1..], span.end - span.quote - 2),
            false => (&dec.scratch[..], dec.scratch.len()),
        };
        Padded { bytes, len }
    }

    /// The string as it stands in the window, with its quotes and escapes, and in a slice too.
    #[cfg(feature = "serde")]
    pub(crate) fn spelling(self) -> (&'a [u8], Option<&'de [u8]>) {
        let range = self.span.quote..self.span.end;
        (
            &self.dec.bytes()[range.clone()],
            self.dec.input.borrow(range),
        )
    }
}

/// The contents and the end of the string at `quote`, if it is whole and valid under any options.
/// Unless they are to be kept, the contents are left empty.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn quick_string<'a, const KEEP: bool>(
    bytes: &'a [u8],
    quote: usize,
    scratch: &'a mut Vec<u8>,
) -> Option<(Padded<'a>, usize)> {
    let stop = string::ascii_end(bytes, quote + 1);
    let (end, is_plain) = match *bytes.get(stop)? {
        b'"' => (stop + 1, true),
        _ => (string::scan::<KEEP>(bytes, quote, stop, false, scratch).ok())
            .map(|scanned| (scanned.end, scanned.is_plain))?,
    };
    let (bytes, len) = match is_plain {
        _ if !KEEP => (bytes, 0),
        true => (bytes.get(quote + 1..)?, end - quote - 2),
        false => (&scratch[..], scratch.len()),
    };
    Some((Padded { bytes, len }, end))
}

impl<'de> Decoder<'de> {
    /// The string at `pos` and its end, if it is [short](super::short), ASCII and without escapes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn short_string(&self, pos: usize) -> Option<(ShortText<'_>, usize)> {
        let ahead = self.ahead(pos)?;
        let block: &[u8; 2 * WIDTH] = ahead[1..].first_chunk()?;
        let halves = block.as_chunks().0;
        let len =
            (ascii_stops(&halves[0]) | ascii_stops(&halves[1]) << WIDTH).trailing_zeros() as usize;
        (ahead[0] == b'"' && *block.get(len)? == b'"')
            .then_some((ShortText { block, len }, pos + len + 2))
    }

    /// As [`string_or_open`](Self::string_or_open), for text that is to be borrowed or copied.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn scanned_string(
        &mut self,
        pos: usize,
        takes_open: bool,
    ) -> Result<Scanned<'de, '_>> {
        let span = self.scan_string::<true>(pos, takes_open)?;
        Ok(Scanned { dec: self, span })
    }

    /// As [`name`](Self::name), refusing a duplicate.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn unique_name(&mut self, pos: usize) -> Result<(&str, Span)> {
        let span = self.name(pos)?;
        // This changes neither buffer.
        self.remember_name(span)?;
        Ok((Scanned { dec: self, span }.text(), span))
    }

    /// As [`unique_name`](Self::unique_name), where all of an object's names are read by this step.
    /// Also tells whether the name is new, where duplicates are allowed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn name_by_shape(&mut self, pos: usize) -> Result<(Scanned<'de, '_>, bool)> {
        // The name is scanned, or equals one that was.
        let (span, is_new) = self.scan_name_by_shape(pos)?;
        Ok((Scanned { dec: self, span }, is_new))
    }

    /// Validates the value at `pos`, and returns its text and its end. The text is borrowed from
    /// the input too, unless that is a reader, or invalid UTF-8, a comment or a trailing comma had
    /// to go.
    pub(crate) fn raw(&mut self, pos: usize) -> Result<(&str, Option<&'de str>, usize)> {
        let hold = self.hold(pos);
        self.comments.passed_any = false;
        let end = self.skip(pos);
        let range = self.release(hold)..end?;
        if self.open_string_end().is_some_and(|at| range.contains(&at)) {
            return Err(self.reject_open_string(range.start, range.end));
        }
        let (bytes, end) = (&self.input.bytes()[range.clone()], range.end);
        let plain = self.comments.passed_any.then(|| plain_json(bytes));
        let plain = plain.filter(|plain| plain.len() < bytes.len());
        if plain.is_some()
            || self.options.has(ALLOW_INVALID_UTF8) && simdutf8::basic::from_utf8(bytes).is_err()
        {
            self.scratch = string::repair(plain.as_deref().unwrap_or(bytes)).into_bytes();
            let repaired = core::str::from_utf8(&self.scratch).unwrap_or_default();
            return Ok((repaired, None, end));
        }
        let borrowed = self.input.borrow(range);
        // Outside strings a value without comments is ASCII, and its strings were checked, by the
        // skip or just above.
        let borrowed = borrowed.map(|bytes| Padded::whole(bytes).as_str());
        Ok((Padded::whole(bytes).as_str(), borrowed, end))
    }

    /// The text of the value at `pos`, if the fast path gets through it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn try_raw(&mut self, pos: usize) -> Option<Padded<'_>> {
        let len = self.try_skip(pos, self.stack.top.shape)? - pos;
        let bytes = &self.bytes()[pos..];
        Some(Padded { bytes, len })
    }
}
