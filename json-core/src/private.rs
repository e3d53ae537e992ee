//! What derived code and the crate's macros call. None of it is public API.

#[path = "private/conversions.rs"]
mod conversions;
#[path = "private/embeds.rs"]
mod embeds;
#[path = "private/probes.rs"]
mod probes;
#[cfg(feature = "serde")]
#[path = "private/routes.rs"]
mod routes;

pub use alloc::boxed::Box;
pub use alloc::vec::Vec;
pub use core::any::Any;
use core::marker::PhantomData;
pub use core::option::Option;

#[cfg(feature = "serde")]
pub use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::conversions::*;
pub use self::embeds::*;
pub use self::probes::*;
#[cfg(feature = "serde")]
pub use self::routes::*;
pub use super::table::raw::{
    merge_table, read_embedding, read_table, reset_table, table_facts, table_zero, zero_table,
};
pub use super::table::write::{
    Visitor, WHOLE, Zero, embed, embed_as, glance, glance_at_tag, is_explicit_null, is_zero, null,
    via, wrapped_presence, write_derived,
};
pub use super::table::{
    Embed, Enum, Field, Maker, Node, Other, Read, Readable, Style, Table, Tagging, Variant,
    Writable, Write, flag,
};
pub use super::value::literal;
pub use crate::context::mode;
use crate::error::Result;
#[cfg(feature = "serde")]
pub use crate::integrations::serde::{ViaSerde, like_serde::*};
#[cfg(feature = "schema")]
pub use crate::schema::support as schema;
use crate::text::{Decoder, Encoder};
use crate::typed::adapter::Own;
pub use crate::typed::adapter::{
    ForeignLeaf, LegacyString, Member, QuotableIn, QuotableOut, Registered, Stringify,
    StringifyFormat, Unregistered,
};
pub use crate::typed::constraint;
pub use crate::typed::hooks::{Facts, Glance, Numbers, Optionality, Presence};
pub use crate::typed::read_facts::ReadFacts;
pub use crate::typed::slot::{Slot, Written};
pub use crate::typed::statics::{AsAny, IfStatic};
pub use crate::typed::target::{Filled, Target};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

/// The methods of `JsonMarshal` for a type that is `Writable`.
#[doc(hidden)]
#[macro_export]
macro_rules! __marshal_by_writer {
    ($integers:literal $floats:literal $($scalar:ident)?) => {
        #[inline]
        fn marshal_json(&self, __enc: &mut $crate::Encoder<'_>) -> $crate::Result<()> {
            $crate::__private::marshal_own(self, __enc)
        }

        #[inline]
        fn __write<'__s>(
            &self,
            __slot: $crate::__private::Slot<'__s, '_>,
        ) -> $crate::Result<$crate::__private::Written<'__s>> {
            $crate::__private::write_derived(self, __slot)
        }

        #[inline]
        fn __facts() -> $crate::__private::Facts {
            $crate::__private::Facts::with_numbers($integers, $floats)$(.$scalar())?
        }
    };
}

/// The methods of `JsonUnmarshal<'de>` for a type that is `Readable<'de>`.
#[doc(hidden)]
#[macro_export]
macro_rules! __unmarshal_by_table {
    ($de:lifetime $read:ident) => {
        const __READ_FACTS: $crate::__private::ReadFacts<Self> =
            $crate::__private::table_facts::<$de, Self>();

        #[inline]
        fn unmarshal_json(__dec: &mut $crate::Decoder<$de>) -> $crate::Result<Self> {
            $crate::__private::unmarshal_own(__dec)
        }

        #[inline]
        fn merge_json(&mut self, __dec: &mut $crate::Decoder<$de>) -> $crate::Result<()> {
            $crate::__private::merge_own(self, __dec)
        }

        #[inline]
        fn json_zero() -> $crate::__private::Option<Self> {
            $crate::__private::table_zero::<$de, Self>()
        }

        #[inline]
        fn __zero(
            __out: $crate::__private::Target<'_, Self>,
        ) -> $crate::__private::Option<$crate::__private::Filled<'_>> {
            $crate::__private::zero_table::<'_, $de, Self>(__out)
        }

        #[inline]
        fn __reset(__value: &mut Self) -> ::core::primitive::bool {
            $crate::__private::reset_table(__value)
        }

        #[inline]
        fn __read<'__s>(
            __dec: &mut $crate::Decoder<$de>,
            __pos: ::core::primitive::usize,
            __out: $crate::__private::Target<'__s, Self>,
        ) -> $crate::Result<$crate::__private::Filled<'__s>> {
            $crate::__private::$read(__dec, __pos, __out)
        }

        #[inline]
        fn __merge(
            &mut self,
            __dec: &mut $crate::Decoder<$de>,
            __pos: ::core::primitive::usize,
        ) -> $crate::Result<::core::primitive::usize> {
            $crate::__private::merge_table(self, __dec, __pos)
        }

        $crate::__clone_if_able!();
    };
}

/// `JsonUnmarshal::__clone`, for a type that may or may not be `Clone`.
#[doc(hidden)]
#[macro_export]
macro_rules! __clone_if_able {
    () => {
        #[inline]
        fn __clone(__value: &Self) -> $crate::__private::Option<Self> {
            $crate::__private::Copier::<Self, Self>::NEW.copy(__value)
        }
    };
}

/// The half of `registrable!` that reading calls.
#[doc(hidden)]
#[macro_export]
macro_rules! __registrable_to_read {
    () => {
        #[inline]
        fn __if_static<__V: $crate::__private::IfStatic<Self>>(
            __visitor: __V,
        ) -> $crate::__private::Option<__V::Out> {
            $crate::__private::Option::Some(__visitor.run())
        }
    };
}

#[inline]
pub fn marshal_own<T: JsonMarshal>(value: &T, enc: &mut Encoder<'_>) -> Result<()> {
    enc.marshal_as::<T, Own>(value)
}

#[inline]
pub fn unmarshal_own<'de, T: JsonUnmarshal<'de>>(dec: &mut Decoder<'de>) -> Result<T> {
    dec.unmarshal_as::<T, Own>()
}

#[inline]
pub fn merge_own<'de, T: JsonUnmarshal<'de>>(value: &mut T, dec: &mut Decoder<'de>) -> Result<()> {
    dec.merge_as::<T, Own>(value)
}

#[inline]
pub fn numbers<T: JsonMarshal>() -> Numbers {
    T::__facts().numbers
}

#[inline]
pub fn erase_mut<T>(field: &mut T) -> *mut u8 {
    core::ptr::from_mut(field).cast()
}

#[cold]
pub fn nowhere() -> *mut u8 {
    unreachable!("the variant has no such field")
}

#[cold]
pub fn not_bare() -> ! {
    unreachable!("the variant has fields")
}

/// `(&Compare(value)).equals(&other)` compares if the type can, and says no if it cannot.
pub struct Compare<'a, T>(pub &'a T);

pub trait ByEq<T> {
    fn equals(&self, other: &T) -> bool;
}

impl<T: PartialEq> ByEq<T> for Compare<'_, T> {
    fn equals(&self, other: &T) -> bool {
        self.0 == other
    }
}

pub trait NeverEq<T> {
    fn equals(&self, _other: &T) -> bool {
        false
    }
}

impl<T> NeverEq<T> for &Compare<'_, T> {}

/// `Copier::<T, Copy>::NEW.copy(value)` clones and converts if the types can. Otherwise the call
/// falls through to [`NoCopier`].
pub struct Copier<T, Copy>(PhantomData<(T, Copy)>);

pub struct NoCopier;

impl<T, Copy> Copier<T, Copy> {
    pub const NEW: Self = Self(PhantomData);
}

impl<T: Clone + Into<Copy>, Copy> Copier<T, Copy> {
    pub fn copy(&self, value: &T) -> Option<Copy> {
        Some(value.clone().into())
    }
}

impl<T, Copy> core::ops::Deref for Copier<T, Copy> {
    type Target = NoCopier;

    fn deref(&self) -> &NoCopier {
        &NoCopier
    }
}

impl NoCopier {
    pub fn copy<T, Copy>(&self, _value: &T) -> Option<Copy> {
        None
    }
}

/// `(&&&Blank::<T>::NEW).blank()` is the value of a field that is never read: its `Default`, or
/// else a derived type's zero. For any other type, the error asks for `Default`.
pub struct Blank<T>(PhantomData<T>);

impl<T> Blank<T> {
    pub const NEW: Self = Self(PhantomData);
}

pub trait ByDefault<T> {
    fn blank(&self) -> Option<T>;
}

impl<T: Default> ByDefault<T> for &&Blank<T> {
    fn blank(&self) -> Option<T> {
        Some(T::default())
    }
}

pub trait ByZero<T> {
    fn blank(&self) -> Option<T>;
}

impl<'de, T: Readable<'de>> ByZero<T> for &Blank<T> {
    fn blank(&self) -> Option<T> {
        T::json_zero()
    }
}

pub trait ByNeither<T> {
    fn blank(&self) -> Option<T>
    where
        T: Default,
    {
        Some(T::default())
    }
}

impl<T> ByNeither<T> for Blank<T> {}

/// Tells what a concrete type implements.
pub struct Probe<T: ?Sized>(PhantomData<T>);
