//! The right to write one value. A `Written` comes only from using up the `Slot` of the same
//! lifetime, so even an impl that overrides a hidden method cannot write none, or two.

use core::marker::PhantomData;

use super::adapter::MarshalAs;
use crate::error::Result;
use crate::text::Encoder;

/// Ties two values together by a lifetime that can be neither lengthened nor shortened.
pub(crate) type Brand<'s> = PhantomData<fn(&'s ()) -> &'s ()>;

/// Where a value is to be written.
pub struct Slot<'s, 'e> {
    pub(crate) enc: &'s mut Encoder<'e>,
    pub(crate) pos: usize,
}

/// The end of the value.
pub struct Written<'s>(pub(crate) usize, Brand<'s>);

impl Written<'_> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn at(end: usize) -> Self {
        Self(end, PhantomData)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn of(end: Result<usize>) -> Result<Self> {
        end.map(Self::at)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn end(outcome: Result<Self>) -> Result<usize> {
        outcome.map(|written| written.0)
    }
}

impl<'s> Slot<'s, '_> {
    /// Has user code write the value through the public calls.
    #[inline]
    pub(crate) fn lend(
        self,
        write: impl FnOnce(&mut Encoder<'_>) -> Result<()>,
    ) -> Result<Written<'s>> {
        let loan = self.enc.lend(self.pos)?;
        let outcome = write(self.enc);
        self.enc.reclaim(&loan, outcome).map(Written::at)
    }
}

/// Writes `value` at `pos` as the adapter `A` does, and returns its end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn write<T: ?Sized, A: MarshalAs<T>>(
    enc: &mut Encoder<'_>,
    pos: usize,
    value: &T,
) -> Result<usize> {
    Written::end(A::__write(value, Slot { enc, pos }))
}
