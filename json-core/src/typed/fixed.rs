//! Steps through an array that must have a given length, for `[T; N]` and tuples.

use alloc::format;

use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::UNMARSHAL_ARRAY_FROM_ANY_LENGTH;
use crate::text::Decoder;
use crate::text::decoder::Next;
use crate::text::grammar::not_one_value;
use crate::typed::collect::{Check, Mistakes};

#[derive(Clone, Copy)]
pub(crate) struct Fixed {
    start: u64,
    len: usize,
    next: Next,
}

#[cold]
pub(crate) fn wrong_length(expected: usize, unit: &str, found: &str) -> Error {
    let message = format!("expected exactly {expected} {unit}, found {found}");
    Error::new(ErrorKind::WrongLength, message)
        .with_hint("`unmarshal_array_from_any_length` would pad or cut it")
}

impl Fixed {
    /// Enters the array whose `[` is at `pos`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn open(dec: &mut Decoder<'_>, pos: usize, len: usize) -> Result<Self> {
        Ok(Self {
            start: dec.offset_of(pos),
            len,
            next: dec.open_array(pos)?,
        })
    }

    /// Where the next element starts, unless the array has ended.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn element(&self) -> Option<usize> {
        match self.next {
            Next::Item(pos) => Some(pos),
            Next::End(_) => None,
        }
    }

    /// Goes on from the end of an element.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn advance(&mut self, dec: &mut Decoder<'_>, end: usize) -> Result<()> {
        self.next = dec.next_element(end)?;
        Ok(())
    }

    /// What stands in for an element that the array lacks, if anything may.
    #[inline]
    pub(crate) fn padding<T>(
        &self,
        dec: &mut Decoder<'_>,
        zero: impl FnOnce() -> Option<T>,
    ) -> Result<T> {
        let may_pad = dec.options.has(UNMARSHAL_ARRAY_FROM_ANY_LENGTH);
        let zero = may_pad.then(zero).flatten();
        dec.context.attempts.flaws.has_invented_zero = true;
        zero.ok_or_else(|| {
            let (Next::Item(end) | Next::End(end)) = self.next;
            dec.reject(wrong_length(self.len, "elements", "fewer"), self.start, end)
        })
    }

    /// A semantic error about the whole array, however much of it has been read.
    #[cold]
    pub(crate) fn reject(&self, dec: &mut Decoder<'_>, error: Error) -> Error {
        match self.next {
            Next::End(end) => dec.reject(error, self.start, end),
            Next::Item(pos) => {
                let error = dec.place(error, self.start, dec.depth() - 1);
                dec.abandon(error, pos)
            }
        }
    }

    /// The current element has failed with `error`. If errors are being collected, this looks for
    /// those of the rest, with the check for each index or else the last.
    #[cold]
    #[inline(never)]
    pub(crate) fn fail<'de>(
        mut self,
        dec: &mut Decoder<'de>,
        error: Error,
        checks: &[Check<'de>],
    ) -> Error {
        if dec.context.max_errors == 0 {
            return error;
        }
        let depth = (1..=dec.depth()).rfind(|&depth| dec.stack.level(depth).start == self.start);
        let mut mistakes = Mistakes::at_depth(depth.unwrap_or(0));
        let mut outcome = Err(error);
        loop {
            let end = outcome.or_else(|error| mistakes.skip(dec, error));
            let count = dec.stack.top.mark as usize;
            if let Err(last) = end.and_then(|end| self.advance(dec, end)) {
                return mistakes.end_with(last);
            }
            let end = match self.element() {
                _ if count == self.len => self.close(dec),
                None => self
                    .padding(dec, || Some(()))
                    .and_then(|()| self.close(dec)),
                Some(pos) => {
                    outcome = checks[count.min(checks.len() - 1)](dec, pos);
                    continue;
                }
            };
            return match end {
                Ok(end) => mistakes
                    .finish(dec, end)
                    .err()
                    .unwrap_or_else(not_one_value),
                Err(last) => mistakes.end_with(last),
            };
        }
    }

    /// Returns the array's end.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn close(self, dec: &mut Decoder<'_>) -> Result<usize> {
        match self.next {
            Next::End(end) => Ok(end),
            Next::Item(pos) => excess(dec, pos, self.start, self.len),
        }
    }
}

#[cold]
fn excess(dec: &mut Decoder<'_>, mut pos: usize, start: u64, len: usize) -> Result<usize> {
    if !dec.options.has(UNMARSHAL_ARRAY_FROM_ANY_LENGTH) {
        let error = wrong_length(len, "elements", "more");
        let error = dec.place(error, start, dec.depth() - 1);
        return Err(dec.abandon(error, pos));
    }
    loop {
        let end = dec.skip(pos)?;
        match dec.next_element(end)? {
            Next::Item(next) => pos = next,
            Next::End(end) => return Ok(end),
        }
    }
}
