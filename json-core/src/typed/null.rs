//! What `null` means to a type that has no use for it: its zero, where that is allowed.

use core::fmt::Display;

use crate::context::mode;
use crate::error::Result;
use crate::options::switches::{MERGE_WITH_LEGACY_SEMANTICS, REJECT_NULL};
use crate::text::Decoder;

impl Decoder<'_> {
    /// Whether `null` may not stand for a zero here.
    #[inline]
    pub(crate) fn rejects_null(&self) -> bool {
        self.context.null_is_not_zero || self.is_strict_about_null()
    }

    /// Whether `reject_null` is in force, as an option or as an attribute.
    #[inline]
    pub(crate) fn is_strict_about_null(&self) -> bool {
        self.options.has(REJECT_NULL) || self.context.modes & mode::REJECT_NULL != 0
    }

    /// Reads the value at `pos`, which is not `expected`, as the `null` that stands for a zero.
    #[cold]
    #[inline(never)]
    pub(crate) fn null_as_zero(&mut self, pos: usize, expected: &dyn Display) -> Result<usize> {
        self.null_as_empty(pos, expected, 0)
    }

    /// As [`null_as_zero`](Self::null_as_zero), for a type whose zero is written as `null` under
    /// this switch. An untagged enum does not count that zero as invented.
    #[cold]
    #[inline(never)]
    pub(crate) fn null_as_empty(
        &mut self,
        pos: usize,
        expected: &dyn Display,
        switch: u64,
    ) -> Result<usize> {
        if self.byte(pos) != b'n' || self.rejects_null() {
            return Err(self.wrong_kind(pos, expected));
        }
        self.context.attempts.flaws.has_invented_zero |= !self.options.has(switch);
        self.literal(pos, b"null")
    }

    /// Runs `read` on a `null` that is how the field's own attribute writes its zero.
    #[cold]
    pub(crate) fn with_null_as_own_form<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let rules = self.rules();
        let null_is_not_zero = core::mem::take(&mut self.context.null_is_not_zero);
        let has_invented_zero = self.context.attempts.flaws.has_invented_zero;
        self.context.modes &= !mode::REJECT_NULL;
        self.options.flags &= !REJECT_NULL;
        let outcome = read(self);
        self.set_rules(rules);
        self.context.null_is_not_zero = null_is_not_zero;
        self.context.attempts.flaws.has_invented_zero = has_invented_zero;
        outcome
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
        let outer = self.context.null_is_not_zero;
        self.context.null_is_not_zero |= self.byte(pos) == b'n';
        let outcome = read(self);
        self.context.null_is_not_zero = outer;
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
