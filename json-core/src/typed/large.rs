//! Keeps a large value off the stack, where even an unused local of its type could overflow it.
//!
//! Each choice is an `if const`, so that the branch not taken has no room in the frame.

use alloc::boxed::Box;
use core::slice;

use super::adapter::UnmarshalAs;
use super::target::{read_boxed, zero_boxed};
use crate::error::Result;
use crate::text::Decoder;

/// Whether a `T` is worth an allocation to keep it off the stack.
pub(crate) const fn is_large<T>() -> bool {
    size_of::<T>() > 2048
}

/// `mem::swap` has a whole `T` in its frame when it is not optimised.
fn swap<T>(left: &mut T, right: &mut T) {
    slice::from_mut(left).swap_with_slice(slice::from_mut(right));
}

/// Reads a new value on the heap, and puts it in the place of `value`.
pub(crate) fn replace_by_way_of_heap<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(
    value: &mut T,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    let (mut new, end): (Box<T>, usize) = read_boxed::<T, A>(dec, pos)?;
    swap(value, &mut new);
    Ok(end)
}

/// Puts the zero in the place of `value`, and returns whether there is one.
#[inline]
pub(crate) fn replace_with_zero<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(value: &mut T) -> bool {
    if const { is_large::<T>() } {
        let zero = zero_boxed::<T, A>();
        zero.map(|mut zero| swap(value, &mut zero)).is_some()
    } else {
        A::zero_as().map(|zero| *value = zero).is_some()
    }
}
