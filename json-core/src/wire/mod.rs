//! Stateless scanners and printers for JSON's lexical pieces.
//!
//! Scanners take a byte slice and an index. They know nothing of nesting, options or I/O.

pub(crate) mod comment;
pub(crate) mod escape;
pub(crate) mod exact;
pub(crate) mod float;
pub(crate) mod lookahead;
pub(crate) mod minify;
pub(crate) mod number;
pub(crate) mod outline;
pub(crate) mod pieces;
pub(crate) mod print;
pub(crate) mod radix;
pub(crate) mod simd;
pub(crate) mod string;

/// Why a scanner stopped, and at which index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) cause: Cause,
    pub(crate) at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// The bytes ran out; more of them may complete the token.
    Truncated,
    ControlCharacter,
    BadEscape,
    LoneSurrogate,
    InvalidUtf8,
    LeadingZero,
    MissingDigit,
    BadLiteral,
}

impl Cause {
    pub(crate) fn at(self, at: usize) -> Fault {
        Fault { cause: self, at }
    }
}

#[inline]
pub(crate) const fn is_whitespace(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

/// What a byte may begin. One look in a table costs what one comparison does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Onset {
    /// Whitespace, a comment, or a control character.
    Gap,
    EndArray,
    /// Any other token, or a fault.
    Token,
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn onset(byte: u8) -> Onset {
    const ONSETS: &[Onset; 256] = &{
        let (mut onsets, mut byte) = ([Onset::Token; 256], 0);
        while byte <= b' ' as usize {
            onsets[byte] = Onset::Gap;
            byte += 1;
        }
        onsets[b'/' as usize] = Onset::Gap;
        onsets[b']' as usize] = Onset::EndArray;
        onsets
    };
    ONSETS[usize::from(byte)]
}

/// The `N` bytes at `at`, if there are that many.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn chunk<const N: usize>(bytes: &[u8], at: usize) -> Option<&[u8; N]> {
    // No index is larger, and knowing that spares the compiler a check for overflow.
    let at = at & isize::MAX as usize;
    bytes.get(at..at + N)?.first_chunk()
}

/// The index of the first byte at or after `at` that is not whitespace, or the length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn skip_whitespace(bytes: &[u8], mut at: usize) -> usize {
    while let Some(block) = chunk(bytes, at) {
        let others = simd::non_whitespace(block);
        if others != 0 {
            return at + others.trailing_zeros() as usize;
        }
        at += simd::WIDTH;
    }
    while bytes.get(at).is_some_and(|&byte| is_whitespace(byte)) {
        at += 1;
    }
    at
}

/// The boolean that `text` starts with, and its length. No branch tells the two apart.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn boolean(text: &[u8; 5]) -> Option<(bool, usize)> {
    let is_true = text.starts_with(b"true");
    (is_true != (text == b"false")).then_some((is_true, 5 - usize::from(is_true)))
}
