//! What readers know of a type when it is compiled.

use alloc::string::String;
use alloc::vec::Vec;
use core::any::TypeId;
use core::marker::PhantomData;

use super::adapter::UnmarshalAs;
use super::hooks::Optionality;
use super::large::replace_with_zero;
use super::target::{Filled, Target};

/// One of the most common types, which are read with no call when their values are short.
pub trait IsScalar {
    const KIND: Scalar;
}

macro_rules! scalars {
    ($($name:ident: $type:ty,)*) => {
        #[derive(Clone, Copy, PartialEq)]
        pub enum Scalar {
            Other,
            $($name,)*
        }

        $(impl IsScalar for $type {
            const KIND: Scalar = Scalar::$name;
        })*

        /// Whether a function registered for this type would be missed without that call.
        pub(crate) fn is_scalar(id: TypeId) -> bool {
            [$(TypeId::of::<$type>(), TypeId::of::<Option<$type>>()),*].contains(&id)
        }
    };
}

scalars! {
    String: String,
    Bool: bool,
    U32: u32,
    U64: u64,
    I32: i32,
    I64: i64,
    F64: f64,
}

/// How much of an old value's memory a type can keep.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reuse {
    None,
    /// Its merge leaves nothing of the old value in a call that reuses, unless it is given `null`.
    ByMerging,
    /// And neither does its reset, which only empties it.
    ByMergingOrEmptying,
}

impl Reuse {
    /// Whether a merge will do for the value that starts with `byte`.
    #[inline]
    pub(crate) fn merges(self, byte: u8) -> bool {
        self != Self::None && byte != b'n'
    }

    /// That of what holds or adapts such a type, and passes a merge on to it.
    pub(crate) const fn passed_on(self) -> Self {
        match self {
            Self::None => Self::None,
            _ => Self::ByMerging,
        }
    }
}

/// The scalar that a `T` is or holds, and whether that is in an `Option`. Unsafe code trusts it, so
/// only this module ties it to a type.
pub(crate) struct ScalarOf<T>(Scalar, bool, PhantomData<fn(T) -> T>);

impl<T: IsScalar> ScalarOf<T> {
    pub(crate) const ITSELF: Self = Self(T::KIND, false, PhantomData);
}

impl<T> ScalarOf<T> {
    const OTHER: Self = Self(Scalar::Other, false, PhantomData);

    pub(crate) const fn in_option(self) -> ScalarOf<Option<T>> {
        ScalarOf(
            if self.1 { Scalar::Other } else { self.0 },
            true,
            PhantomData,
        )
    }
}

/// The identity, which only `u8` can offer.
pub(crate) struct FromBytes<T> {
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

/// The bytes of a zero that owns nothing. Unsafe code copies them, so they must be those of a constant.
pub(crate) enum Blank<T> {
    Unknown,
    None(*const T),
    Empty(*const T),
}

/// Only as a whole constant does a value outlive its expression.
impl<T> Blank<T> {
    pub(crate) const NONE: *const Option<T> = &None;
    pub(crate) const NO_ITEMS: *const Vec<T> = &Vec::new();
}

/// The facts of a `T` under one adapter.
pub struct ReadFacts<T> {
    pub(crate) scalar: ScalarOf<T>,
    pub(crate) blank: Blank<T>,
    pub(crate) from_bytes: Option<FromBytes<T>>,
    pub(crate) reuse: Reuse,
    /// Whether a value that was not read meets the constraints in its type.
    pub(crate) check: Option<fn(&mut T) -> bool>,
    /// Makes the zero in place.
    pub(crate) zero: fn(Target<'_, T>) -> Option<Filled<'_>>,
    /// Zeroes all but the fields that are never read, and returns whether there is a zero.
    pub(crate) reset: fn(&mut T) -> bool,
    /// A clone, if the type is known to be `Clone`. A merge patch needs one of what an `Rc` shares.
    pub(crate) clone: fn(&T) -> Option<T>,
    pub(crate) optionality: fn() -> Optionality,
    /// What `null` gives a field that is `Nested`.
    pub(crate) some_none: fn() -> Option<T>,
}

/// Whether `value` meets the constraints in its type, if that has any.
#[inline]
pub(crate) fn is_valid<'de, T, A: UnmarshalAs<'de, T>>(value: &mut T) -> bool {
    fact!(A.check).is_none_or(|check| check(value))
}

#[inline]
pub(crate) fn try_clone<'de, T, A: UnmarshalAs<'de, T>>(value: &T) -> Option<T> {
    fact!(A.clone)(value)
}

/// The answer of most types, which share this one function.
#[inline]
fn plain() -> Optionality {
    Optionality::Plain
}

impl<T> ReadFacts<T> {
    /// Those of an impl that has only its public methods.
    pub const fn usual<'de, A: UnmarshalAs<'de, T> + ?Sized>() -> Self {
        Self {
            scalar: ScalarOf::OTHER,
            blank: Blank::Unknown,
            from_bytes: None,
            reuse: Reuse::None,
            check: None,
            zero: |out| A::zero_as().map(|zero| out.fill(zero, 0)),
            reset: replace_with_zero::<T, A>,
            clone: |_| None,
            optionality: plain,
            some_none: || None,
        }
    }

    /// Those of an adapter that changes nothing but the text.
    pub(crate) const fn in_other_text(self) -> Self {
        Self {
            scalar: ScalarOf::OTHER,
            from_bytes: None,
            reuse: Reuse::None,
            check: None,
            ..self
        }
    }

    /// With this way to clone.
    pub const fn cloned_by(self, clone: fn(&T) -> Option<T>) -> Self {
        Self { clone, ..self }
    }

    /// May be absent just when `inner` may.
    pub const fn as_optional_as<Inner>(self, inner: ReadFacts<Inner>) -> Self {
        let optionality = inner.optionality;
        Self {
            optionality,
            ..self
        }
    }

    /// The scalar that the type is or holds, and whether that is in an `Option`.
    pub(crate) const fn scalar(&self) -> (Scalar, bool) {
        (self.scalar.0, self.scalar.1)
    }
}
