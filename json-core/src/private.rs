//! What derived code and the crate's macros call. None of it is public API.

pub use crate::context::mode;
use alloc::borrow::Cow;
pub use alloc::boxed::Box;
use alloc::string::ToString;
pub use alloc::vec::Vec;
pub use core::any::Any;
use core::fmt::Display;
use core::marker::PhantomData;
pub use core::option::Option;
use core::str::FromStr;

pub use super::table::read::{merge_table, read_table, reset_table, table_zero};
pub use super::table::write::{StructTable, table_is_zero, table_presence, write_table};
pub use super::table::{
    Embed, Enum, Field, Maker, Node, Other, Read, Readable, Style, Table, Tagging, Variant,
    Writable, Write, flag,
};
pub use super::value::literal;
use crate::error::{Error, Result};
use crate::text::{Decoder, Encoder};
pub use crate::typed::adapter::{
    ForeignLeaf, LegacyString, QuotableIn, QuotableOut, Registered, Stringify, StringifyFormat,
    Unregistered,
};
use crate::typed::adapter::{Own, Plain, UnmarshalAs};
pub use crate::typed::constraint;
pub use crate::typed::hooks::Presence;
pub use crate::typed::slot::{Slot, Written};
pub use crate::typed::statics::{AsAny, IfStatic};
pub use crate::typed::target::{Filled, Target};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};

/// The methods of `JsonMarshal` for a type that is `Writable`.
#[doc(hidden)]
#[macro_export]
macro_rules! __marshal_by_table {
    () => {
        #[inline]
        fn marshal_json(&self, __enc: &mut $crate::Encoder<'_>) -> $crate::Result<()> {
            $crate::__private::marshal_own(self, __enc)
        }

        #[inline]
        fn is_json_zero(&self) -> ::core::primitive::bool {
            $crate::__private::table_is_zero(self)
        }

        #[inline]
        fn __write<'__s>(
            &self,
            __slot: $crate::__private::Slot<'__s, '_>,
        ) -> $crate::Result<$crate::__private::Written<'__s>> {
            $crate::__private::write_table(self, __slot)
        }

        #[inline]
        fn __struct_table() -> $crate::__private::Option<$crate::__private::StructTable<Self>> {
            $crate::__private::StructTable::OF_TYPE
        }

        #[inline]
        fn __presence(&self) -> $crate::__private::Presence {
            $crate::__private::table_presence(self)
        }
    };
}

/// The methods of `JsonUnmarshal<'de>` for a type that is `Readable<'de>`.
#[doc(hidden)]
#[macro_export]
macro_rules! __unmarshal_by_table {
    ($de:lifetime) => {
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
        fn __reset(__value: &mut Self) -> ::core::primitive::bool {
            $crate::__private::reset_table(__value)
        }

        #[inline]
        fn __read<'__s>(
            __dec: &mut $crate::Decoder<$de>,
            __pos: ::core::primitive::usize,
            __out: $crate::__private::Target<'__s, Self>,
        ) -> $crate::Result<$crate::__private::Filled<'__s>> {
            $crate::__private::read_table(__dec, __pos, __out)
        }

        #[inline]
        fn __merge(
            &mut self,
            __dec: &mut $crate::Decoder<$de>,
            __pos: ::core::primitive::usize,
        ) -> $crate::Result<::core::primitive::usize> {
            $crate::__private::merge_table(self, __dec, __pos)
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

/// `A`, except that `null` does not give a zero.
struct Present<A>(PhantomData<A>);

impl<'de, T, A: UnmarshalAs<'de, T>> UnmarshalAs<'de, T> for Present<A> {
    reads_as!('de, T, |dec, pos, out| dec.without_zero(pos, |dec| A::__read(dec, pos, out)),
        merge |value, dec, pos| dec.without_zero(pos, |dec| A::__merge(value, dec, pos)));
}

pub fn unmarshal_present<'de, T: JsonUnmarshal<'de>>(dec: &mut Decoder<'de>) -> Result<T> {
    dec.unmarshal_as::<T, Present<Plain>>()
}

pub fn marshal_text<T: Display>(value: &T, enc: &mut Encoder<'_>) -> Result<()> {
    enc.marshal_as::<str, Own>(&value.to_string())
}

pub fn unmarshal_text<T: FromStr<Err: Display>>(dec: &mut Decoder<'_>) -> Result<T> {
    let text = dec.unmarshal_as::<Cow<'_, str>, Present<Own>>()?;
    text.parse().map_err(Error::custom)
}

#[inline]
pub fn erase<T>(field: &T) -> *const u8 {
    core::ptr::from_ref(field).cast()
}

#[inline]
pub fn erase_mut<T>(field: &mut T) -> *mut u8 {
    core::ptr::from_mut(field).cast()
}

#[inline]
pub fn nowhere() -> *mut u8 {
    core::ptr::null_mut()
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

/// Tells whether a concrete type has impls: an inherent constant beats that of [`NoImpl`].
pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: JsonMarshal + ?Sized> Probe<T> {
    pub const MARSHALS: bool = true;
}

impl<T: crate::typed::traits::JsonUnmarshalOwned> Probe<T> {
    pub const UNMARSHALS: bool = true;
}

pub trait NoImpl {
    const SCALAR: u16 = 0;
    const MARSHALS: bool = false;
    const UNMARSHALS: bool = false;
}

impl<T: ?Sized> NoImpl for Probe<T> {}
