//! What the traits' hidden methods tell about a type or a value.

use alloc::vec::Vec;

use crate::error::Result;
use crate::text::Encoder;

/// What the rules for omitting need to know about a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Presence {
    Present,
    /// `false`, 0, or of length 0: empty to Go's v1.
    Empty,
    None,
    Some,
    /// The outer `None` of an `Option<Option<T>>`, which a field never writes.
    Absent,
    /// The `Some(None)` of an `Option<Option<T>>`, which a field always writes.
    Null,
}

impl Presence {
    /// The presence of a wrapper around this value, which is no longer a nested option.
    #[inline]
    pub(crate) fn wrapped(self) -> Self {
        match self {
            Self::Absent => Self::None,
            Self::Null => Self::Some,
            other => other,
        }
    }
}

/// What a map needs to know about a key.
pub enum Key<'a> {
    /// It is this string, unless a function is registered for `String`.
    Text(&'a str),
    /// Different keys of its type are written differently.
    Distinct,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Optionality {
    Plain,
    Option,
    /// `Option<Option<T>>`.
    Nested,
}

/// The identity, which only `u8` can offer.
pub struct FromBytes<T> {
    pub(crate) all: fn(Vec<u8>) -> Vec<T>,
    #[cfg_attr(
        not(any(feature = "arrayvec", feature = "smallvec")),
        expect(dead_code)
    )]
    pub(crate) one: fn(u8) -> T,
}

impl FromBytes<u8> {
    pub(crate) const IDENTITY: Self = Self {
        all: core::convert::identity,
        one: core::convert::identity,
    };
}

/// Writes a slice that is not empty as an array, in one call; or returns `None` if it cannot.
pub struct SliceWriter<T>(pub(crate) WriteSlice<T>);

type WriteSlice<T> = fn(&mut Encoder<'_>, usize, &[T]) -> Option<Result<usize>>;

/// Says that a type's zero is `None`, and points to the bytes of one. Only an `Option` has this.
pub struct NoneOf<T>(pub(crate) *const T);

impl<T> NoneOf<Option<T>> {
    const BYTES: *const Option<T> = &None;
    pub(crate) const NONE: Self = Self(Self::BYTES);
}
