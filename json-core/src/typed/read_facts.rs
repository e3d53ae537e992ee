//! What readers know of a type when it is compiled.

use alloc::string::String;
use core::any::TypeId;
use core::marker::PhantomData;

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
}

/// The facts of a `T` under one adapter. Unsafe code trusts `scalar` and `is_option`, so only this
/// module ties them to a type.
pub struct ReadFacts<T> {
    scalar: Scalar,
    /// The type is an `Option` of that scalar.
    is_option: bool,
    pub(crate) reuse: Reuse,
    /// Whether a value that was not read meets the constraints in its type.
    pub(crate) check: Option<fn(&mut T) -> bool>,
    exact_type: PhantomData<fn(T) -> T>,
}

impl<T> ReadFacts<T> {
    pub(crate) const NONE: Self = Self::new(Reuse::None, None);

    pub(crate) const fn new(reuse: Reuse, check: Option<fn(&mut T) -> bool>) -> Self {
        Self {
            scalar: Scalar::Other,
            is_option: false,
            reuse,
            check,
            exact_type: PhantomData,
        }
    }

    pub(crate) const fn of_scalar(reuse: Reuse) -> Self
    where
        T: IsScalar,
    {
        Self {
            scalar: T::KIND,
            ..Self::new(reuse, None)
        }
    }

    /// The scalar that the type is or holds, and whether that is in an `Option`.
    pub(crate) const fn scalar(&self) -> (Scalar, bool) {
        (self.scalar, self.is_option)
    }

    /// The facts of what holds a `T`, or adapts one, and passes a merge on to it.
    pub(crate) const fn passed_on<Outer>(
        self,
        check: Option<fn(&mut Outer) -> bool>,
    ) -> ReadFacts<Outer> {
        match self.reuse {
            Reuse::None => ReadFacts::new(Reuse::None, check),
            _ => ReadFacts::new(Reuse::ByMerging, check),
        }
    }

    pub(crate) const fn in_option(
        self,
        check: Option<fn(&mut Option<T>) -> bool>,
    ) -> ReadFacts<Option<T>> {
        ReadFacts {
            scalar: match self.is_option {
                true => Scalar::Other,
                false => self.scalar,
            },
            is_option: true,
            ..self.passed_on(check)
        }
    }
}
