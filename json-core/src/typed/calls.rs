//! The calls by which an encoder or decoder takes and gives Rust values.

use super::adapter::{MarshalAs, Plain, UnmarshalAs, replace};
use super::slot::write;
use super::target::{read, read_over};
use super::traits::{JsonMarshal, JsonUnmarshal};
use crate::error::Result;
use crate::options::switches::{
    ALLOW_DUPLICATE_NAMES, MERGE_WITH_LEGACY_SEMANTICS, REPORT_ERRORS_WITH_LEGACY_SEMANTICS,
};
use crate::text::unwind::Poison;
use crate::text::{Decoder, Encoder};

impl Encoder<'_> {
    /// Writes `value`, with the function registered for its type or else its impl. Where a name
    /// comes next, it is written as a map key is.
    #[inline]
    #[doc(alias = "MarshalEncode")]
    pub fn marshal<T: JsonMarshal + ?Sized>(&mut self, value: &T) -> Result<()> {
        self.marshal_as::<T, Plain>(value)
    }

    #[inline]
    pub(crate) fn marshal_as<T: ?Sized, A: MarshalAs<T>>(&mut self, value: &T) -> Result<()> {
        self.options().check_marshalers()?;
        self.value(&mut |enc, pos| write::<T, A>(enc, pos, value))
    }
}

impl<'de> Decoder<'de> {
    /// Reads the next value, with the function registered for `T` or else its impl. Where a name
    /// comes next, it is read as a map key is.
    #[inline]
    #[doc(alias = "UnmarshalDecode")]
    pub fn unmarshal<T: JsonUnmarshal<'de>>(&mut self) -> Result<T> {
        self.unmarshal_as::<T, Plain>()
    }

    /// Merges the next value into `value`, as [`unmarshal_into`](crate::unmarshal_into) does.
    #[inline]
    pub fn merge<T: JsonUnmarshal<'de>>(&mut self, value: &mut T) -> Result<()> {
        self.overlaying(|dec| dec.merge_as::<T, Plain>(value))
    }

    pub(crate) fn unmarshal_as<T, A: UnmarshalAs<'de, T>>(&mut self) -> Result<T> {
        self.options.check_unmarshalers()?;
        let (call, pos) = self.begin_value()?;
        let flaws = self.context.attempts.flaws;
        match self.poisoned_by_panic(|dec| read::<T, A>(dec, pos)) {
            Ok((value, end)) => self.end_call(&call, end).map(|()| value),
            Err(error) => {
                // If the caller goes on, it is without this value and its flaws.
                self.context.attempts.flaws = flaws;
                Err(self.recover(&call, error))
            }
        }
    }

    /// Validates the value at `pos` before it is merged, as Go's v1 does, and returns where it now
    /// starts. A fresh value needs no such pass, since nobody sees it if the call fails.
    pub(crate) fn validate_first(&mut self, pos: usize, is_whole_input: bool) -> Result<usize> {
        if !self.options.has(REPORT_ERRORS_WITH_LEGACY_SEMANTICS) {
            return Ok(pos);
        }
        let hold = self.hold(pos);
        let end = self.skip(pos)?;
        if is_whole_input {
            self.look_for_trailing_data(end)?;
        }
        Ok(self.release(hold))
    }

    /// Has `read` take the next value of a stream, whose options have been checked.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read_item(
        &mut self,
        read: impl FnOnce(&mut Self, usize) -> Result<usize>,
    ) -> Result<()> {
        let (call, pos) = self.begin_value()?;
        match self.poisoned_by_panic(|dec| read(dec, pos)) {
            Ok(end) => self.end_call(&call, end),
            Err(error) => Err(self.recover(&call, error)),
        }
    }

    /// Reads the next item of a stream if one was `found`, and notes whether the items have `ended`.
    /// Only a value that does not fit is an error that they outlast.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read_found(
        &mut self,
        found: Result<bool>,
        ended: &mut bool,
        read: impl FnOnce(&mut Self, usize) -> Result<usize>,
    ) -> Option<Result<()>> {
        if !matches!(found, Ok(true)) {
            *ended = true;
            return found.err().map(Err);
        }
        let item = self.read_item(read);
        *ended = matches!(&item, Err(error) if self.has_failed_with(error));
        Some(item)
    }

    /// Reads the value at `pos` afresh, and puts it in `place`.
    #[inline]
    pub(crate) fn keep_at<T: JsonUnmarshal<'de>>(
        &mut self,
        pos: usize,
        place: &mut Option<T>,
    ) -> Result<usize> {
        let (value, end) = read::<T, Plain>(self, pos)?;
        *place = Some(value);
        Ok(end)
    }

    /// Reads the value at `pos` into `value`, which keeps only its memory.
    #[inline]
    pub(crate) fn reuse_at<T: JsonUnmarshal<'de>>(
        &mut self,
        pos: usize,
        value: &mut T,
    ) -> Result<usize> {
        // Under these, a merge may be meant as one.
        let merging = ALLOW_DUPLICATE_NAMES | MERGE_WITH_LEGACY_SEMANTICS;
        match self.options.has(merging) || self.options.unmarshaler_filter != 0 {
            true => replace::<T, Plain>(value, self, pos),
            false => self.reusing(true, |dec| read_over::<T, Plain>(value, dec, pos)),
        }
    }

    #[inline]
    fn reusing<T>(&mut self, reuses: bool, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = core::mem::replace(&mut self.context.reuses, reuses);
        let outcome = read(self);
        self.context.reuses = outer;
        outcome
    }

    pub(crate) fn merge_as<T, A: UnmarshalAs<'de, T>>(&mut self, value: &mut T) -> Result<()> {
        self.options.check_unmarshalers()?;
        let (call, mut pos) = self.begin_value()?;
        if call.is_outermost {
            pos = self.validate_first(pos, false)?;
        }
        match self.poisoned_by_panic(|dec| dec.reusing(false, |dec| A::__merge(value, dec, pos))) {
            Ok(end) => self.end_call(&call, end),
            Err(error) => Err(self.recover(&call, error)),
        }
    }
}
