//! Copies values from a decoder to an encoder, which is all that reformatting is.

use core::borrow::BorrowMut;

use super::Encoder;
use super::path::ARRAY;
use super::reorder::Reorder;
use crate::error::{Error, Result};
use crate::options::switches::{
    CANONICALIZE_EXACTLY, CANONICALIZE_RAW_FLOATS, CANONICALIZE_RAW_INTS, EXTRA_ESCAPES,
    PRESERVE_RAW_STRINGS, REORDER_RAW_OBJECTS, SPACED,
};
use crate::text::Decoder;
use crate::text::calls::check_canonical;
use crate::text::decoder::{FAST_PATH_DEPTH, Sink, Span};
use crate::text::grammar::Container;
use crate::wire::number::Decimal;
use crate::wire::{float, minify, string};

/// An integer with fewer digits than this is exact as an `f64`, so it is already canonical.
const EXACT_DIGITS: usize = 16;

struct Copier<'c, 'a> {
    enc: &'c mut Encoder<'a>,
    pos: usize,
    /// The depth at which the copy began, where the caller has placed the separator.
    floor: usize,
    reorder: Option<Reorder>,
}

impl Copier<'_, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn begin_value(&mut self) -> Result<usize> {
        match self.enc.path.mark >= ARRAY && self.enc.depth() > self.floor {
            true => self.enc.element(self.pos),
            false => Ok(self.pos),
        }
    }
}

impl<'de> Sink<'de> for Copier<'_, '_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn string(&mut self, dec: &mut Decoder<'de>, at: usize) -> Result<usize> {
        let span = dec.string(at)?.1;
        let pos = self.begin_value()?;
        self.pos = self.enc.copy_string(pos, dec, span);
        Ok(span.end)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn number(&mut self, dec: &mut Decoder<'de>, at: usize) -> Result<usize> {
        let (start, decimal) = dec.number(at)?;
        if self.enc.options.has(CANONICALIZE_EXACTLY) {
            check_canonical(dec, start, &decimal)?;
        }
        let pos = self.begin_value()?;
        let text = &dec.bytes()[start..decimal.end];
        self.pos = self.enc.raw_number(pos, text, &decimal);
        Ok(decimal.end)
    }

    #[inline(never)]
    fn name(&mut self, dec: &mut Decoder<'de>, at: usize) -> Result<usize> {
        let span = dec.name_by_shape(at)?.0.span();
        let pos = self.enc.separate(self.pos)?;
        if let Some(reorder) = &mut self.reorder {
            reorder.member(self.pos, pos, dec.contents(span));
        }
        self.pos = self.enc.copy_name(pos, dec, span);
        Ok(span.end)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn literal(&mut self, value: Option<bool>) -> Result<()> {
        let pos = self.begin_value()?;
        self.pos = self.enc.literal(pos, value);
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn open(&mut self, _: &mut Decoder<'de>, container: Container, _: u64) -> Result<()> {
        let pos = self.begin_value()?;
        self.pos = self.enc.open(pos, container)?;
        if let (Some(reorder), Container::Object) = (&mut self.reorder, container) {
            reorder.open();
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn close(&mut self, _: &mut Decoder<'de>, container: Container, _: usize) -> Result<()> {
        if let (Some(reorder), Container::Object) = (&mut self.reorder, container) {
            reorder.close(self.pos, self.enc.output.bytes());
        }
        self.pos = self.enc.close(self.pos, container);
        Ok(())
    }
}

impl Encoder<'_> {
    /// Copies the value at `at` in `dec` to `pos`, and returns its end in each.
    /// Being generic, this large loop is compiled only in the programs that copy text.
    #[inline(never)]
    pub(crate) fn copy_value<'de>(
        &mut self,
        pos: usize,
        dec: &mut impl BorrowMut<Decoder<'de>>,
        at: usize,
    ) -> Result<(usize, usize)> {
        let reorder = self.options.has(REORDER_RAW_OBJECTS).then(Reorder::default);
        if reorder.is_some() && self.output.flush_at != usize::MAX {
            return self.buffered(|enc| enc.copy_value(pos, dec, at));
        }
        let mut copier = Copier {
            floor: self.depth(),
            enc: self,
            pos,
            reorder,
        };
        let read = dec.borrow_mut().read_to_sink(at, &mut copier)?;
        let Copier { pos, reorder, .. } = copier;
        if let Some(reorder) = reorder {
            reorder.apply(self.output.bytes_mut(), pos);
        }
        Ok((pos, read))
    }

    /// Whether a value of `len` bytes that the fast path has passed needs nothing changed but its
    /// whitespace and escapes, and fits the limits and the buffer.
    #[inline]
    pub(crate) fn keeps_checked_text(&self, len: usize) -> bool {
        const CHANGES: u64 = CANONICALIZE_RAW_FLOATS
            | CANONICALIZE_RAW_INTS
            | REORDER_RAW_OBJECTS
            | EXTRA_ESCAPES
            | SPACED;
        let most = self.options.get_max_value_bytes();
        !self.options.has(CHANGES)
            && self.depth() + FAST_PATH_DEPTH <= self.options.get_max_depth()
            && len <= most.min(self.output.flush_at)
    }

    /// Writes valid text without its whitespace, unless an escape in it may have to be respelled.
    #[inline]
    pub(crate) fn minified(&mut self, pos: usize, text: &str) -> Option<usize> {
        let room = self.output.room(pos, text.len() + minify::SLACK);
        Some(pos + minify::minify(text.as_bytes(), room)?)
    }

    /// Validates and writes the text of one value.
    pub(crate) fn raw(&mut self, pos: usize, text: impl AsRef<[u8]>) -> Result<usize> {
        self.copy_from(pos, self.depth(), text.as_ref(), |enc, dec, at| {
            enc.copy_value(pos, dec, at)
        })
    }

    /// Runs `copy` on a decoder over `text`, which holds the value being written at `depth`.
    pub(crate) fn copy_from(
        &mut self,
        pos: usize,
        depth: usize,
        text: &[u8],
        copy: impl FnOnce(&mut Self, &mut Decoder<'_>, usize) -> Result<(usize, usize)>,
    ) -> Result<usize> {
        let offset = self.offset_of(pos);
        let mut dec = Decoder::from_slice(text, &self.options);
        let mut end = pos;
        let outcome = dec.only_value(|dec, at| {
            let read;
            (end, read) = copy(self, dec, at)?;
            Ok(read)
        });
        outcome.map_err(|error| self.adopt(error, dec.has_failed().then_some((depth, offset))))?;
        Ok(end)
    }

    /// Turns a position in a raw value, written at this depth and offset, into one in the output.
    #[cold]
    fn adopt(&mut self, error: Error, raw: Option<(usize, u64)>) -> Error {
        let trail = error.trail().cloned().unwrap_or_default();
        let (trail, offset) = match raw {
            Some((depth, start)) => (self.trail(depth).join(&trail), start),
            None => (trail, error.offset()),
        };
        error.at_output(trail, offset)
    }

    /// Writes the string that `dec` has just read.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn copy_string(&mut self, pos: usize, dec: &Decoder<'_>, span: Span) -> usize {
        if !span.is_plain || self.options.has(EXTRA_ESCAPES) {
            return self.respell_string(pos, dec, span);
        }
        // Most strings are short, and one fixed-size copy beats a call to `memcpy`.
        match crate::wire::chunk::<32>(dec.bytes(), span.quote) {
            Some(block) if span.end - span.quote <= block.len() => {
                self.padded(pos, block, span.end - span.quote)
            }
            _ => self.verbatim(pos, &dec.bytes()[span.quote..span.end]),
        }
    }

    #[inline(never)]
    fn respell_string(&mut self, pos: usize, dec: &Decoder<'_>, span: Span) -> usize {
        if !self.options.has(PRESERVE_RAW_STRINGS) {
            let contents = simdutf8::basic::from_utf8(dec.contents(span));
            return self.string(pos, contents.unwrap_or_default());
        }
        let spelled = &dec.bytes()[span.quote..span.end];
        match simdutf8::basic::from_utf8(spelled) {
            Ok(_) => self.preserved_string(pos, spelled),
            Err(_) => self.preserved_string(pos, string::repair(spelled).as_bytes()),
        }
    }

    /// Writes the name that `dec` has just read, and its colon.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn copy_name(&mut self, pos: usize, dec: &Decoder<'_>, span: Span) -> usize {
        self.mark_name(pos);
        let pos = self.copy_string(pos, dec, span);
        self.colon(pos)
    }

    /// Writes a number as it is spelled, unless the options canonicalise it.
    #[inline]
    pub(super) fn raw_number(&mut self, pos: usize, text: &[u8], decimal: &Decimal) -> usize {
        let has = |switches| self.options.has(switches);
        let respell = match decimal.is_integer {
            false => has(CANONICALIZE_RAW_FLOATS),
            true if text == b"-0" => has(CANONICALIZE_RAW_INTS | CANONICALIZE_RAW_FLOATS),
            true => has(CANONICALIZE_RAW_INTS) && decimal.digits >= EXACT_DIGITS,
        };
        if !respell {
            return self.verbatim(pos, text);
        }
        let exact = || float::parse(core::str::from_utf8(text).unwrap_or_default());
        let value: f64 = float::estimate(decimal).unwrap_or_else(exact);
        // Adding zero drops the sign of negative zero.
        self.any_float(pos, value.clamp(f64::MIN, f64::MAX) + 0.0, false)
    }
}
