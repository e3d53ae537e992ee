//! Finds the whole values that the beginning of a document can be taken for.

use alloc::vec::Vec;

use super::Decoder;
use super::decoder::{BYTE_ORDER_MARK, OPEN_STRING_END};
use crate::error::{ErrorKind, Result};
use crate::options::Options;
use crate::wire::pieces::{Piece, pieces};
use crate::wire::string::whole_chars_end;

/// Text that is valid as far as it goes.
pub(crate) struct Prefix<'a> {
    text: &'a [u8],
    /// The values that have begun and not ended, from the outermost. Only the last may be a string.
    open: Vec<Open>,
    /// The end of the last finished value or opening bracket, or 0 if there is none.
    settled: usize,
}

struct Open {
    start: usize,
    /// Where the text would stop if this value, with its name and its comma, had not begun.
    absent_at: usize,
    closer: u8,
}

impl<'a> Prefix<'a> {
    /// Fails if no continuation could make `text` valid.
    #[inline]
    pub(crate) fn new(text: &'a [u8], options: &Options) -> Result<Self> {
        check(text, options).map(|()| Self::of_valid(text))
    }

    #[inline]
    fn of_valid(text: &'a [u8]) -> Self {
        let (mut open, mut settled) = (Vec::<Open>::new(), 0);
        let mut wants_name = false;
        let is_literal = |bare: &[u8]| matches!(bare, b"null" | b"true" | b"false");
        let first = text.iter().zip(BYTE_ORDER_MARK).take_while(|(a, b)| a == b);
        for (piece, range) in pieces(text, first.count()) {
            let opened = |closer| Open {
                start: range.start,
                absent_at: settled,
                closer,
            };
            match piece {
                Piece::Whitespace | Piece::Comment => {}
                Piece::Punctuation(b',') => {
                    wants_name = open.last().is_some_and(|inner| inner.closer == b'}');
                }
                Piece::Punctuation(b':') => wants_name = false,
                Piece::Punctuation(bracket @ (b'[' | b'{')) => {
                    wants_name = bracket == b'{';
                    open.push(opened(if wants_name { b'}' } else { b']' }));
                    settled = range.end;
                }
                Piece::Punctuation(_) => {
                    open.pop();
                    settled = range.end;
                }
                Piece::String | Piece::OpenString if wants_name => {}
                Piece::OpenString => open.push(opened(OPEN_STRING_END)),
                Piece::Bare if range.end == text.len() && !is_literal(&text[range.clone()]) => {}
                Piece::String | Piece::Bare => settled = range.end,
            }
        }
        Self {
            text,
            open,
            settled,
        }
    }

    /// How many values have begun and not ended.
    pub(crate) fn open_values(&self) -> usize {
        self.open.len()
    }

    /// Whether one of those starts at `offset`.
    pub(crate) fn is_open_at(&self, offset: u64) -> bool {
        self.open.iter().any(|open| open.start as u64 == offset)
    }

    /// The text up to the end of its last finished value or opening bracket.
    pub(crate) fn settled(&self) -> &'a [u8] {
        &self.text[..self.settled]
    }

    /// What there was when the open value inside `count` others had just begun.
    #[inline]
    pub(crate) fn at_opening(&self, count: usize) -> Self {
        Self::of_valid(&self.text[..=self.open[count].start])
    }

    /// What there was one token or character earlier, or with `skips_string` before the open string.
    #[inline]
    pub(crate) fn earlier(&self, skips_string: bool) -> Self {
        let end = match self.open_string() {
            Some(quote) if skips_string => quote,
            _ => self.end() - 1,
        };
        Self::of_valid(&self.text[..end])
    }

    /// The index of the quote that the open string starts with, if there is one.
    pub(crate) fn open_string(&self) -> Option<usize> {
        let last = self.open.last()?;
        (last.closer == OPEN_STRING_END).then_some(last.start)
    }

    /// The end of the last character that counts.
    pub(crate) fn end(&self) -> usize {
        (self.open_string()).map_or(self.settled, |quote| whole_chars_end(self.text, quote))
    }

    /// A decoder for which the outermost `count` open values are closed, and the others absent.
    #[inline]
    pub(crate) fn closing(&self, count: usize, options: &Options) -> Decoder<'a> {
        let end = (self.open.get(count)).map_or_else(|| self.end(), |absent| absent.absent_at);
        let closers = self.open[..count].iter().rev().map(|open| open.closer);
        Decoder::from_prefix(&self.text[..end], closers, options)
    }
}

#[inline]
fn check(text: &[u8], options: &Options) -> Result<()> {
    let unless_cut = |outcome: Result<()>| match outcome {
        Err(error) if error.kind() == ErrorKind::UnexpectedEnd => Ok(()),
        outcome => outcome,
    };
    unless_cut(options.validate(text))?;
    // The scanner judges a surrogate only once it is whole, so it is given the best ending for one.
    const PAIR: &[u8] = br"\ud800\udc00";
    let last_bytes = &text[text.len().saturating_sub(PAIR.len())..];
    if !last_bytes.windows(2).any(|pair| pair == br"\u") {
        return Ok(());
    }
    let Some((Piece::OpenString, string)) = pieces(text, 0).last() else {
        return Ok(());
    };
    let ending = match &text[whole_chars_end(text, string.start)..] {
        escape @ [b'\\', ..] if escape.len() < 6 => &PAIR[escape.len()..6],
        escape @ [b'\\', ..] => &PAIR[escape.len()..],
        _ => return Ok(()),
    };
    let options = options.clone().max_value_bytes(usize::MAX);
    unless_cut(options.validate(&[text, ending].concat()))
}
