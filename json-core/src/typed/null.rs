//! What `null` means to a type that has no use for it: its zero, where that is allowed.

use core::fmt::Display;

use crate::context::mode;
use crate::error::Result;
use crate::options::switches::{MERGE_WITH_LEGACY_SEMANTICS, NULL_IS_NOT_ZERO, REJECT_NULL};
use crate::text::Decoder;

impl Decoder<'_> {
    /// Whether `null` may not stand for a zero here.
    #[inline]
    pub(crate) fn rejects_null(&self) -> bool {
        self.options.has(REJECT_NULL | NULL_IS_NOT_ZERO)
            || self.context.modes & mode::REJECT_NULL != 0
    }

    /// Reads the value at `pos`, which is not `expected`, as the `null` that stands for a zero.
    #[cold]
    #[inline(never)]
    pub(crate) fn null_as_zero(&mut self, pos: usize, expected: &dyn Display) -> Result<usize> {
        match self.byte(pos) == b'n' && !self.rejects_null() {
            true => self.literal(pos, b"null"),
            false => Err(self.wrong_kind(pos, expected)),
        }
    }

    /// As [`null_as_zero`](Self::null_as_zero), for a type that may have no zero.
    #[cold]
    #[inline(never)]
    pub(crate) fn zero_from_null<T>(
        &mut self,
        pos: usize,
        expected: &dyn Display,
        zero: impl FnOnce() -> Option<T>,
    ) -> Result<(T, usize)> {
        match (self.byte(pos) == b'n').then(zero).flatten() {
            Some(zero) => Ok((zero, self.null_as_zero(pos, expected)?)),
            None => Err(self.wrong_kind(pos, expected)),
        }
    }

    /// Runs `read` so that a `null` at `pos` fits only a type whose own form it is.
    #[inline]
    pub(crate) fn without_zero<T>(&mut self, pos: usize, read: impl FnOnce(&mut Self) -> T) -> T {
        let flags = self.options.flags;
        if self.byte(pos) == b'n' {
            self.options.flags |= NULL_IS_NOT_ZERO;
        }
        let outcome = read(self);
        self.options.flags = flags;
        outcome
    }

    /// Whether merging the value at `pos` leaves a scalar, array or struct alone, as in Go's v1.
    #[inline]
    pub(crate) fn is_ignored_null(&self, pos: usize) -> bool {
        self.options.has(MERGE_WITH_LEGACY_SEMANTICS)
            && self.byte(pos) == b'n'
            && !self.rejects_null()
    }
}
