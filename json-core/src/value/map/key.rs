//! A member's name, which needs no allocation when it is short.

use alloc::boxed::Box;
use alloc::string::String;
use core::num::NonZeroU8;

use crate::text::decoder::Padded;

/// The longest name that is kept inline.
const INLINE: usize = 23;

#[derive(Clone)]
pub(crate) struct Key(Repr);

#[derive(Clone)]
enum Repr {
    Inline(Inline),
    Heap(Box<str>),
}

/// The first `len_plus_one - 1` bytes are a copy of a whole `str`.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
struct Inline {
    bytes: [u8; INLINE],
    /// The unused zero tells `Repr`'s variants apart.
    len_plus_one: NonZeroU8,
}

impl Key {
    pub(crate) fn new(name: &str) -> Self {
        if name.len() > INLINE {
            return Self(Repr::Heap(name.into()));
        }
        let mut bytes = [0; INLINE];
        bytes[..name.len()].copy_from_slice(name.as_bytes());
        Self::inline(bytes, name.len())
    }

    #[inline(always)]
    pub(crate) fn from_padded(name: Padded<'_>) -> Self {
        match name.block() {
            Some(&bytes) => Self::inline(bytes, name.len()),
            None => Self::new(name.as_str()),
        }
    }

    /// `bytes` starts with a whole `str` of this length.
    #[inline(always)]
    fn inline(bytes: [u8; INLINE], len: usize) -> Self {
        let len_plus_one = NonZeroU8::MIN.saturating_add(len as u8);
        Self(Repr::Inline(Inline {
            bytes,
            len_plus_one,
        }))
    }

    #[inline]
    pub(crate) fn as_str(&self) -> &str {
        match &self.0 {
            Repr::Inline(inline) => {
                let bytes = &inline.bytes[..usize::from(inline.len_plus_one.get() - 1)];
                // SAFETY: these bytes were copied from a whole `str`, and never change.
                unsafe { core::str::from_utf8_unchecked(bytes) }
            }
            Repr::Heap(name) => name,
        }
    }
}

impl From<String> for Key {
    fn from(name: String) -> Self {
        match name.len() > INLINE {
            true => Self(Repr::Heap(name.into_boxed_str())),
            false => Self::new(&name),
        }
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        match key.0 {
            Repr::Inline(_) => key.as_str().into(),
            Repr::Heap(name) => name.into(),
        }
    }
}
