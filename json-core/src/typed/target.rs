//! Decoding in place. A `Filled` comes only from initialising the `Target` of the same lifetime,
//! so even an impl that overrides a hidden method cannot pass off uninitialised memory.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::mem::{self, MaybeUninit};

use super::adapter::UnmarshalAs;
use super::read_facts::Scalar;
use super::short::read_short;
use super::slot::Brand;
use crate::error::Result;
use crate::text::Decoder;

pub struct Target<'s, T>(&'s mut MaybeUninit<T>, Brand<'s>);

/// The end of the value.
pub struct Filled<'s>(usize, Brand<'s>);

impl Filled<'_> {
    /// # Safety
    /// The target of the same lifetime has been initialised through its `as_mut_ptr`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) unsafe fn assume(end: usize) -> Self {
        Self(end, PhantomData)
    }
}

impl<'s, T> Target<'s, T> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn fill(self, value: T, end: usize) -> Filled<'s> {
        self.0.write(value);
        Filled(end, PhantomData)
    }

    /// Fills the target with a value that a step has read.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn take(self, read: Result<(T, usize)>) -> Result<Filled<'s>> {
        match read {
            Ok((value, end)) => Ok(self.fill(value, end)),
            Err(error) => Err(error),
        }
    }

    /// Has user code read the value at `pos` through the public calls.
    #[inline]
    pub(crate) fn lend<'de>(
        self,
        dec: &mut Decoder<'de>,
        pos: usize,
        read: impl FnOnce(&mut Decoder<'de>) -> Result<T>,
    ) -> Result<Filled<'s>> {
        let loan = dec.lend(pos)?;
        match read(dec) {
            Ok(value) => Ok(self.fill(value, dec.reclaim(&loan)?)),
            Err(error) => Err(dec.reclaim_failed(&loan, error)),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn memory(&mut self) -> &mut MaybeUninit<T> {
        self.0
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn as_mut_ptr(&mut self) -> *mut u8 {
        self.0.as_mut_ptr().cast()
    }
}

impl<'s, T> Target<'s, Vec<T>> {
    /// Has `read` add to an empty vector in place. Moving one so soon would stall the processor.
    #[inline(always)]
    pub(crate) fn collect(
        self,
        read: impl FnOnce(&mut Vec<T>) -> Result<usize>,
    ) -> Result<Filled<'s>> {
        let unfinished = Unfinished(self.0.write(Vec::new()));
        let end = read(unfinished.0)?;
        mem::forget(unfinished);
        Ok(Filled(end, self.1))
    }
}

/// Frees a vector that its target is not going to own.
struct Unfinished<'s, T>(&'s mut Vec<T>);

impl<T> Drop for Unfinished<'_, T> {
    fn drop(&mut self) {
        *self.0 = Vec::new();
    }
}

impl<'s, T> Target<'s, Option<T>> {
    /// Reads the value at `pos` as a `Some`, in place if it can.
    #[inline(always)]
    pub(crate) fn read_some<'de, A: UnmarshalAs<'de, T>>(
        self,
        dec: &mut Decoder<'de>,
        pos: usize,
    ) -> Result<Filled<'s>> {
        if const { size_of::<Option<T>>() != size_of::<T>() } {
            return self.move_some::<A>(dec, pos);
        }
        // SAFETY: an `Option` that is no larger than its `T` lends all its memory as a `&mut T`, so any
        // `T` that is put there makes it a `Some`.
        let inner = unsafe { &mut *self.0.as_mut_ptr().cast() };
        A::__read(dec, pos, Target(inner, self.1))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn move_some<'de, A: UnmarshalAs<'de, T>>(
        self,
        dec: &mut Decoder<'de>,
        pos: usize,
    ) -> Result<Filled<'s>> {
        match read::<T, A>(dec, pos) {
            Ok((value, end)) => Ok(self.fill(Some(value), end)),
            Err(error) => Err(error),
        }
    }
}

/// Reads the value at `pos` as the adapter `A` does. `out` is initialised if it succeeds.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_into<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(
    dec: &mut Decoder<'de>,
    pos: usize,
    out: &mut MaybeUninit<T>,
) -> Result<usize> {
    // Floats in arrays tend to be long.
    if const { matches!(A::__READ_FACTS.scalar().0, Scalar::Other | Scalar::F64) } {
        return read_by_adapter::<T, A>(dec, pos, out);
    }
    let place = out.as_mut_ptr().cast();
    // SAFETY: the facts are those of `T`.
    match unsafe { read_short(dec, pos, const { A::__READ_FACTS.scalar() }, place, true) } {
        Some(end) => Ok(end),
        None => read_long::<T, A>(dec, pos, out),
    }
}

#[inline(never)]
fn read_long<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(
    dec: &mut Decoder<'de>,
    pos: usize,
    out: &mut MaybeUninit<T>,
) -> Result<usize> {
    read_by_adapter::<T, A>(dec, pos, out)
}

/// As [`read_into`], without trying [`read_short`].
#[inline(always)]
pub(crate) fn read_by_adapter<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(
    dec: &mut Decoder<'de>,
    pos: usize,
    out: &mut MaybeUninit<T>,
) -> Result<usize> {
    end_of(A::__read(dec, pos, Target(out, PhantomData)))
}

/// Merges the value at `pos` into `value`. In a call that reuses, nothing of that survives.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_over<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(
    value: &mut T,
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<usize> {
    if const { !matches!(A::__READ_FACTS.scalar().0, Scalar::Other) }
        // SAFETY: the facts are those of `T`.
        && let Some(end) = unsafe { read_short(dec, pos, const { A::__READ_FACTS.scalar() }, (&raw mut *value).cast(), false) }
    {
        return Ok(end);
    }
    match dec.context.reuses && !fact!(A.reuse).merges(dec.byte(pos)) {
        true => super::adapter::replace::<T, A>(value, dec, pos),
        false => A::__merge(value, dec, pos),
    }
}

/// Apart, so that its locals are in no frame of a recursion.
#[cfg_attr(not(debug_assertions), inline(always))]
fn end_of(outcome: Result<Filled<'_>>) -> Result<usize> {
    match outcome {
        Ok(filled) => Ok(filled.0),
        Err(error) => Err(error),
    }
}

/// Reads the value at `pos` as the adapter `A` does, and returns it with its end.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<(T, usize)> {
    let mut out = MaybeUninit::uninit();
    // What may recurse is spared the frame of `read_into` in a debug build.
    let outcome = match const { matches!(A::__READ_FACTS.scalar().0, Scalar::Other) } {
        true => read_by_adapter::<T, A>(dec, pos, &mut out),
        false => read_into::<T, A>(dec, pos, &mut out),
    };
    match outcome {
        // SAFETY: the read succeeded.
        Ok(end) => Ok((unsafe { out.assume_init() }, end)),
        Err(error) => Err(error),
    }
}

/// Has `fill` make a value in a new box. Recursion runs through here, so it never has a frame.
#[inline(always)]
fn boxed<T, E>(
    fill: impl for<'s> FnOnce(Target<'s, T>) -> Result<Filled<'s>, E>,
) -> Result<(Box<T>, usize), E> {
    let mut out = Box::new_uninit();
    let end = fill(Target(&mut out, PhantomData)).map(|filled| filled.0);
    // SAFETY: a `Filled` has come of the target.
    end.map(|end| (unsafe { out.assume_init() }, end))
}

/// Reads the value at `pos` into a new box.
#[inline]
pub(crate) fn read_boxed<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<(Box<T>, usize)> {
    boxed(
        #[inline(always)]
        |out| A::__read(dec, pos, out),
    )
}

/// Makes the zero of the adapter `A`, if it has one. `out` is initialised if this returns true.
#[inline]
pub(crate) fn zero_into<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(out: &mut MaybeUninit<T>) -> bool {
    fact!(A.zero)(Target(out, PhantomData)).is_some()
}

/// Makes the zero of the adapter `A` in a new box.
pub(crate) fn zero_boxed<'de, T, A: UnmarshalAs<'de, T> + ?Sized>() -> Option<Box<T>> {
    Some(boxed(|out| fact!(A.zero)(out).ok_or(())).ok()?.0)
}

/// Reads the value at `pos` onto the end of `items`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_pushed<'de, T, A: UnmarshalAs<'de, T>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    items: &mut Vec<T>,
) -> Result<usize> {
    items.reserve(1);
    let end = read_into::<T, A>(dec, pos, &mut items.spare_capacity_mut()[0])?;
    // SAFETY: `read_into` has initialised the first spare element.
    unsafe { items.set_len(items.len() + 1) };
    Ok(end)
}

/// A value under a key, as a map keeps it.
#[derive(Clone)]
pub(crate) struct Keyed<K, T> {
    pub(crate) key: K,
    pub(crate) value: T,
}

/// As [`read_pushed`], under `key`. A value that was moved so soon after it was written would stall the processor.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn read_keyed<'de, K, T, A: UnmarshalAs<'de, T>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    items: &mut Vec<Keyed<K, T>>,
    key: K,
) -> Result<usize> {
    items.reserve(1);
    let item = items.spare_capacity_mut()[0].as_mut_ptr();
    // SAFETY: the first spare element is counted once both its fields are initialised.
    unsafe {
        let end = read_into::<T, A>(dec, pos, &mut *(&raw mut (*item).value).cast())?;
        (&raw mut (*item).key).write(key);
        items.set_len(items.len() + 1);
        Ok(end)
    }
}

/// An array being filled from the front, which drops what it has if it is left unfinished.
pub(crate) struct PartialArray<'s, T, const N: usize> {
    items: &'s mut [MaybeUninit<T>; N],
    len: usize,
    brand: Brand<'s>,
}

impl<'s, T, const N: usize> PartialArray<'s, T, N> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn new(Target(array, brand): Target<'s, [T; N]>) -> Self {
        // SAFETY: an uninitialised array and an array of uninitialised elements are alike.
        let items = unsafe { &mut *array.as_mut_ptr().cast() };
        Self {
            items,
            len: 0,
            brand,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn push(&mut self, item: T) {
        self.items[self.len].write(item);
        self.len += 1;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn read<'de, A: UnmarshalAs<'de, T>>(
        &mut self,
        dec: &mut Decoder<'de>,
        pos: usize,
    ) -> Result<usize> {
        let end = read_into::<T, A>(dec, pos, &mut self.items[self.len])?;
        self.len += 1;
        Ok(end)
    }

    /// Adds the zero of the adapter `A`, if it has one.
    pub(crate) fn push_zero<'de, A: UnmarshalAs<'de, T>>(&mut self) -> Option<()> {
        zero_into::<T, A>(&mut self.items[self.len]).then(|| self.len += 1)
    }

    /// `None` unless the array is full.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn finish(self, end: usize) -> Option<Filled<'s>> {
        let filled = (self.len == N).then_some(Filled(end, self.brand))?;
        mem::forget(self);
        Some(filled)
    }
}

impl<T, const N: usize> Drop for PartialArray<'_, T, N> {
    fn drop(&mut self) {
        let items =
            core::ptr::slice_from_raw_parts_mut(self.items.as_mut_ptr().cast::<T>(), self.len);
        // SAFETY: the first `len` elements are initialised, and nothing else owns them.
        unsafe { items.drop_in_place() };
    }
}
