//! Decoding in place. A `Filled` comes only from initialising the `Target` of the same lifetime,
//! so even an impl that overrides a hidden method cannot pass off uninitialised memory.

use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;
use core::alloc::Layout;
use core::marker::PhantomData;
use core::mem::{self, MaybeUninit};

use super::adapter::UnmarshalAs;
use super::slot::Brand;
use crate::error::Result;
use crate::text::Decoder;
use crate::text::decoder::ShortText;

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
    pub(crate) fn as_mut_ptr(&mut self) -> *mut u8 {
        self.0.as_mut_ptr().cast()
    }
}

/// Puts `new` in erased memory, dropping what is there unless that `is_fresh`.
///
/// # Safety
/// `value` is valid for a `T`, and holds one unless it `is_fresh`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) unsafe fn store<T>(value: *mut u8, new: T, is_fresh: bool) {
    // SAFETY: the caller's promise.
    unsafe {
        if is_fresh {
            value.cast::<T>().write(new)
        } else {
            *value.cast::<T>() = new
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
    end_of(A::__read(dec, pos, Target(out, PhantomData)))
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
    match read_into::<T, A>(dec, pos, &mut out) {
        // SAFETY: `read_into` succeeded.
        Ok(end) => Ok((unsafe { out.assume_init() }, end)),
        Err(error) => Err(error),
    }
}

/// Reads the value at `pos` into a new box.
#[inline]
pub(crate) fn read_boxed<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(
    dec: &mut Decoder<'de>,
    pos: usize,
) -> Result<(Box<T>, usize)> {
    let mut out = Box::new_uninit();
    // SAFETY: `read_into` succeeded.
    read_into::<T, A>(dec, pos, &mut out).map(|end| (unsafe { out.assume_init() }, end))
}

/// Makes the zero of the adapter `A`, if it has one. `out` is initialised if this returns true.
#[inline]
pub(crate) fn zero_into<'de, T, A: UnmarshalAs<'de, T> + ?Sized>(out: &mut MaybeUninit<T>) -> bool {
    A::__zero(Target(out, PhantomData)).is_some()
}

/// Makes the zero of the adapter `A` in a new box.
pub(crate) fn zero_boxed<'de, T, A: UnmarshalAs<'de, T> + ?Sized>() -> Option<Box<T>> {
    let mut out = Box::new_uninit();
    // SAFETY: `zero_into` succeeded.
    zero_into::<T, A>(&mut out).then(|| unsafe { out.assume_init() })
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

impl From<ShortText<'_>> for String {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from(text: ShortText<'_>) -> Self {
        let mut string = Self::new();
        assign_short(text, &mut string);
        string
    }
}

/// Puts `text` in the place of what `string` has. It copies whole words, since any allocator gives
/// those, and so needs no branch on the length.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn assign_short(text: ShortText<'_>, string: &mut String) {
    const WORD: usize = 8;
    let (block, len) = text.parts();
    let room = len.next_multiple_of(WORD);
    if room == 0 {
        return string.clear();
    }
    // SAFETY: `room` is from one word to the whole block, and the string has that much memory. Each
    // word lies inside both, and together they cover the `len` bytes, which are ASCII.
    unsafe {
        if string.capacity() < room {
            let layout = Layout::from_size_align_unchecked(room, 1);
            let memory = alloc::alloc::alloc(layout);
            if memory.is_null() {
                alloc::alloc::handle_alloc_error(layout);
            }
            *string = String::from_raw_parts(memory, 0, room);
        }
        let (bytes, last) = (string.as_mut_vec(), room - WORD);
        for at in [0, last.min(WORD), last.min(2 * WORD), last] {
            (bytes.as_mut_ptr().add(at)).copy_from_nonoverlapping(block.as_ptr().add(at), WORD);
        }
        bytes.set_len(len);
    }
}

/// `String::from`, without its two calls, which for a short string cost a tenth of the whole read.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn owned_string(text: &str) -> String {
    #[inline(always)]
    fn copy_ends<const N: usize>(from: &[u8], to: &mut [MaybeUninit<u8>]) {
        if let (Some(head), Some(tail)) = (from.first_chunk::<N>(), from.last_chunk::<N>()) {
            to[..N].copy_from_slice(&head.map(MaybeUninit::new));
            to[from.len() - N..].copy_from_slice(&tail.map(MaybeUninit::new));
        }
    }
    let (from, len) = (text.as_bytes(), text.len());
    if len == 0 {
        return String::new();
    }
    let layout = Layout::for_value(from);
    // SAFETY: the layout is that of `len` bytes, not zero, and each arm copies all of the `str`.
    unsafe {
        let memory = alloc::alloc::alloc(layout);
        if memory.is_null() {
            alloc::alloc::handle_alloc_error(layout);
        }
        let to = core::slice::from_raw_parts_mut(memory.cast(), len);
        match len {
            33.. => memory.copy_from_nonoverlapping(from.as_ptr(), len),
            16.. => copy_ends::<16>(from, to),
            8.. => copy_ends::<8>(from, to),
            4.. => copy_ends::<4>(from, to),
            2.. => copy_ends::<2>(from, to),
            _ => copy_ends::<1>(from, to),
        }
        String::from_raw_parts(memory, len, len)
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
