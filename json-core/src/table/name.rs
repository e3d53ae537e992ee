//! A name in a table, with the punctuation that lets it be copied or compared in one step.

use crate::wire::lookahead;
use crate::wire::simd::{self, WIDTH};

/// The bytes of `,"name":` that are copied or compared in one step.
pub(super) const PATTERN: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Name {
    /// The start of a static `str` that is longer than [`PATTERN`], and has the name from its third
    /// byte on.
    text: *const u8,
    len: u32,
    /// The lanes of a block that lie past `"name":`, and in any case the last.
    ignored: i16,
    /// The length of `"name":`, or more than any pattern's if the name cannot be compared as one.
    pub(super) span: u8,
    /// Its bit in a filter of an object's [names](lookahead::names).
    pub(super) filter_bit: u8,
}

impl Name {
    pub(super) const fn new(text: &'static str, len: usize, is_plain: bool) -> Self {
        let bytes = text.as_bytes();
        assert!(
            bytes.len() > PATTERN
                && len <= u32::MAX as usize
                && bytes[1] == b'"'
                && bytes[len + 2] == b'"'
        );
        Self {
            text: bytes.as_ptr(),
            len: len as u32,
            filter_bit: lookahead::name_bit(&[bytes[1], bytes[2], bytes[3], bytes[4]]),
            ignored: -1 << if len + 3 < WIDTH { len + 3 } else { WIDTH - 1 },
            span: if is_plain && len < PATTERN {
                len as u8 + 3
            } else {
                u8::MAX
            },
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn len(&self) -> usize {
        self.len as usize
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn as_str(&self) -> &'static str {
        // SAFETY: `new` checked that these bytes of a static `str` lie between two ASCII ones.
        unsafe {
            str::from_utf8_unchecked(core::slice::from_raw_parts(self.text.add(2), self.len()))
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) const fn as_bytes(&self) -> &'static [u8] {
        self.as_str().as_bytes()
    }

    /// Whether `input` starts with `"name":`, or only with `"name"` unless that must have a `COLON`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn starts<const COLON: bool>(&self, input: &[u8; PATTERN]) -> bool {
        let (pattern, span) = (self.pattern(1), usize::from(self.span));
        let same = simd::equal_lanes(&input.as_chunks().0[0], &pattern.as_chunks().0[0]);
        same as i16 | self.ignored >> u8::from(!COLON) == -1
            && (span < WIDTH || simd::common_prefix(input, pattern) + usize::from(!COLON) >= span)
    }

    /// The first bytes of the name and of what follows it.
    #[inline(always)]
    pub(super) fn head(&self) -> &'static [u8; PATTERN / 2] {
        self.pattern(0)[2..]
            .first_chunk()
            .expect("the pattern is longer")
    }

    /// `,"name":` and its padding; without the comma if `skip` is 1.
    #[inline(always)]
    pub(super) fn pattern(&self, skip: usize) -> &'static [u8; PATTERN] {
        // SAFETY: `new` checked that the static text is longer than `PATTERN`.
        unsafe { &*self.text.add(skip & 1).cast() }
    }
}
