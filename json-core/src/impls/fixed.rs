//! Steps through an array that must have a given length, for `[T; N]` and tuples.

use alloc::format;

use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::UNMARSHAL_ARRAY_FROM_ANY_LENGTH;
use crate::text::Decoder;
use crate::text::decoder::Next;

pub(crate) struct Fixed {
    start: u64,
    len: usize,
    next: Next,
}

#[cold]
pub(super) fn wrong_length(expected: usize, unit: &str, found: &str) -> Error {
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
        let zero = dec
            .options
            .has(UNMARSHAL_ARRAY_FROM_ANY_LENGTH)
            .then(zero)
            .flatten();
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
        let error = dec.place(
            wrong_length(len, "elements", "more"),
            start,
            dec.depth() - 1,
        );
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
