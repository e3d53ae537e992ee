//! Turns [modes](crate::context::mode) on for the length of one value.

use core::marker::PhantomData;

use super::leaves::{same_to_read, same_to_write};
use super::{MarshalAs, UnmarshalAs};
use crate::text::Decoder;
use crate::typed::slot::write;

/// `A`, with `MODES` on beside those of the type that the field belongs to.
pub struct WithModes<const MODES: u8, A>(PhantomData<A>);

impl<const MODES: u8, T, A: MarshalAs<T>> MarshalAs<T> for WithModes<MODES, A> {
    writes_as!(|value: &T, enc, pos| {
        enc.with_modes(enc.modes() | MODES, |enc| write::<T, A>(enc, pos, value))
    });
    same_to_write!(T, A::is_zero_as, A);
}

impl<'de, const MODES: u8, T, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, T> for WithModes<MODES, A> {
    reads_as!('de, T, |dec, pos, out| {
        dec.with_modes(dec.context.modes | MODES, |dec| A::__read(dec, pos, out))
    }, merge |value, dec, pos| {
        dec.with_modes(dec.context.modes | MODES, |dec| A::__merge(value, dec, pos))
    });
    same_to_read!(T, A::zero_as, A);
}

impl Decoder<'_> {
    /// Runs `read` with just these modes on.
    #[inline]
    pub(crate) fn with_modes<T>(&mut self, modes: u8, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = core::mem::replace(&mut self.context.modes, modes);
        let outcome = read(self);
        self.context.modes = outer;
        outcome
    }
}
