//! Steps that read one literal, number or string.

use alloc::borrow::ToOwned;
use alloc::string::String;
use core::mem;

use super::Decoder;
use crate::error::{Error, Result};
use crate::options::switches::{ALLOW_DUPLICATE_NAMES, ALLOW_INVALID_UTF8};
use crate::text::grammar::Container;
use crate::text::names::duplicate_name;
use crate::wire::number::{self, Decimal};
use crate::wire::{self, Cause, string};

/// The string that was read last. It is void after the next step.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    /// The position of the opening quote.
    pub(crate) quote: usize,
    /// The position after the closing quote.
    pub(crate) end: usize,
    /// The bytes between the quotes are the contents, and need no escape.
    pub(crate) is_plain: bool,
}

impl Span {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn plain(quote: usize, end: usize) -> Self {
        Self {
            quote,
            end,
            is_plain: true,
        }
    }
}

impl<'de> Decoder<'de> {
    /// Reads `null`, `true` or `false`, whose first byte is at `pos`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn literal<const N: usize>(
        &mut self,
        pos: usize,
        literal: &'static [u8; N],
    ) -> Result<usize> {
        match wire::chunk(self.bytes(), pos) == Some(literal) {
            true => Ok(pos + N),
            false => self.split_literal(pos, literal),
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn split_literal(&mut self, mut pos: usize, literal: &[u8]) -> Result<usize> {
        for (index, &expected) in literal.iter().enumerate() {
            if pos + index >= self.bytes().len() && !self.refill(&mut pos) {
                return Err(self.truncated());
            }
            if self.byte(pos + index) != expected {
                return Err(self.fault(Cause::BadLiteral.at(pos + index)));
            }
        }
        Ok(pos + literal.len())
    }

    /// Reads the number at `pos`, and returns where it now starts as well.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn number(&mut self, pos: usize) -> Result<(usize, Decimal)> {
        match number::scan(self.bytes(), pos) {
            Ok(decimal) if decimal.end < self.bytes().len() => Ok((pos, decimal)),
            _ => self.split_number(pos),
        }
    }

    #[cold]
    #[inline(never)]
    fn split_number(&mut self, mut pos: usize) -> Result<(usize, Decimal)> {
        loop {
            match number::scan(self.bytes(), pos) {
                Ok(decimal) if decimal.end < self.bytes().len() => return Ok((pos, decimal)),
                Err(fault) if fault.cause != Cause::Truncated => return Err(self.fault(fault)),
                _ if self.extend_token(&mut pos) => {}
                _ => break,
            }
        }
        match number::scan(self.bytes(), pos) {
            Ok(decimal) if self.is_at_end() => Ok((pos, decimal)),
            _ => Err(self.truncated()),
        }
    }

    /// The text of a number that has just been read.
    #[inline]
    pub(crate) fn number_text(&self, start: usize, end: usize) -> &str {
        core::str::from_utf8(&self.bytes()[start..end]).unwrap_or_default()
    }

    /// Reads the string whose opening quote is at `pos`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn string(&mut self, pos: usize) -> Result<(&str, Span)> {
        self.string_or_open(pos, false)
    }

    /// As [`string`](Self::string). A type that takes any text also `takes_open` strings, in which
    /// a prefix stops.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn string_or_open(&mut self, pos: usize, takes_open: bool) -> Result<(&str, Span)> {
        let scanned = self.scanned_string(pos, takes_open)?;
        Ok((scanned.text(), scanned.span()))
    }

    /// Reads the string at `pos` over `value`. A decoder that has no scratch buffer yet unescapes
    /// in the memory of `value`, which an error then leaves empty.
    #[inline]
    pub(crate) fn string_over(&mut self, pos: usize, value: &mut String) -> Result<usize> {
        if !self.context.reuses || self.scratch.capacity() != 0 {
            let (text, span) = self.string_or_open(pos, true)?;
            text.clone_into(value);
            return Ok(span.end);
        }
        self.scratch = mem::take(value).into_bytes();
        let scanned = self.scanned_string(pos, true)?;
        let (borrowed, span) = (scanned.borrowed(), scanned.span());
        let mut bytes = mem::take(&mut self.scratch);
        if span.is_plain {
            bytes.clear();
        }
        if span.is_plain && borrowed.is_none() {
            bytes.extend_from_slice(self.contents(span));
        }
        *value = String::from_utf8(bytes).expect("a scanned string is UTF-8");
        value.push_str(borrowed.unwrap_or_default());
        Ok(span.end)
    }

    /// Validates the string at `pos` without unescaping it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn skip_string(&mut self, pos: usize) -> Result<usize> {
        Ok(self.scan_string::<false>(pos, true)?.end)
    }

    /// Reads the name at `pos` and makes it the current one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn name(&mut self, pos: usize) -> Result<Span> {
        self.mark_name(pos);
        self.scan_string::<true>(pos, false)
    }

    /// Makes the name at `pos` the one that pointers go through.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn mark_name(&mut self, pos: usize) {
        self.stack.top.mark = self.offset_of(pos);
    }

    /// Whether the string at `pos` is the current name, as it is while a map's key is read.
    pub(crate) fn is_at_name(&self, pos: usize) -> bool {
        let top = &self.stack.top;
        top.container == Container::Object && top.mark == self.offset_of(pos)
    }

    /// Refuses the name just read if the object has had it, unless duplicates are allowed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn remember_name(&mut self, span: Span) -> Result<()> {
        match self.options.has(ALLOW_DUPLICATE_NAMES) || self.note_name(span) {
            true => Ok(()),
            false => Err(self.duplicate(self.offset_of(span.quote))),
        }
    }

    /// For an object whose reader finds duplicates by itself. Should it fail, and the token calls
    /// skip the rest, they must know the name at `pos`. Returns where that now starts.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn keep_name_for_skipping(&mut self, pos: usize) -> Result<usize> {
        match self.goes_on_after_errors() {
            true => self.keep_name(pos),
            false => Ok(pos),
        }
    }

    #[inline(never)]
    fn keep_name(&mut self, pos: usize) -> Result<usize> {
        match self.options.has(ALLOW_DUPLICATE_NAMES) {
            true => Ok(pos),
            false => Ok(self.unique_name(pos)?.1.quote),
        }
    }

    /// Adds the name just read to its object's, and returns whether it is new there.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn note_name(&mut self, span: Span) -> bool {
        let bytes = self.input.bytes();
        let name = contents(bytes, &self.scratch, span);
        let stays = span.is_plain && self.input.slice().is_some();
        let place = stays.then_some(span.quote + 1);
        self.names.insert(self.stack.depth(), name, place, bytes)
    }

    /// Stops at the current name, which starts at `offset`, as a duplicate.
    #[cold]
    #[inline(never)]
    pub(crate) fn duplicate(&mut self, offset: u64) -> Error {
        let name = string::contents_lossy(self.bytes(), self.pos_of(offset)).unwrap_or_default();
        let end = string::find_end(self.bytes(), self.pos_of(offset + 1));
        let end = end.map_or(offset, |end| self.offset_of(end));
        let error = self.stop(duplicate_name(name.as_bytes()), offset, self.depth());
        self.failed.insert(error.spanning(offset..end)).clone()
    }

    /// Refuses the current name, from `offset` to `end`, for meaning what an earlier one did, as an
    /// alias does. The JSON is valid, so a caller that goes on after errors can; it must have
    /// remembered the name.
    #[cold]
    pub(crate) fn synonym(&mut self, offset: u64, end: usize) -> Error {
        if !self.resumes {
            return self.duplicate(offset);
        }
        let name = string::contents_lossy(self.bytes(), self.pos_of(offset)).unwrap_or_default();
        self.reject_name(duplicate_name(name.as_bytes()), end)
    }

    /// The unescaped bytes of the string just read.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn contents(&self, span: Span) -> &[u8] {
        contents(self.bytes(), &self.scratch, span)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn scan_string<const KEEP: bool>(
        &mut self,
        quote: usize,
        takes_open: bool,
    ) -> Result<Span> {
        let stop = string::ascii_end(self.bytes(), quote.wrapping_add(1));
        if self.byte(stop) == b'"' {
            return Ok(Span::plain(quote, stop + 1));
        }
        self.scan_unusual_string::<KEEP>(quote, stop, takes_open)
    }

    /// A string that is not all ASCII, has escapes, is faulty, or leaves the window.
    #[inline(never)]
    fn scan_unusual_string<const KEEP: bool>(
        &mut self,
        mut quote: usize,
        ascii_end: usize,
        takes_open: bool,
    ) -> Result<Span> {
        let (lenient, ascii_len) = (self.options.has(ALLOW_INVALID_UTF8), ascii_end - quote);
        loop {
            let (bytes, at) = (self.input.bytes(), quote + ascii_len);
            match string::scan::<KEEP>(bytes, quote, at, lenient, &mut self.scratch) {
                Ok(scanned) => {
                    if !scanned.is_utf8 {
                        self.scratch = string::repair(&self.scratch).into_bytes();
                    }
                    return Ok(Span {
                        quote,
                        end: scanned.end,
                        is_plain: scanned.is_plain,
                    });
                }
                Err(fault) if fault.cause == Cause::Truncated && self.extend_token(&mut quote) => {}
                Err(fault) if Some(fault.at) == self.open_string_end() => {
                    return self.open_string(quote, fault.at, takes_open);
                }
                Err(fault) => return Err(self.fault(fault)),
            }
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn contents<'a>(window: &'a [u8], scratch: &'a [u8], span: Span) -> &'a [u8] {
    match span.is_plain {
        true => &window[span.quote + 1..span.end - 1],
        false => scratch,
    }
}
