//! What derived code and the crate's macros call. None of it is public API.

#[path = "private/conversions.rs"]
mod conversions;
#[path = "private/probes.rs"]
mod probes;
#[path = "private/routes.rs"]
mod routes;

pub use alloc::boxed::Box;
pub use alloc::vec::Vec;
pub use core::any::Any;
pub use core::option::Option;

#[cfg(feature = "serde")]
pub use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::conversions::*;
pub use self::probes::*;
pub use self::routes::*;
pub use super::table::raw::{merge_table, read_embedding, read_table, table_facts, table_zero};
pub use super::table::write::{
    NO_PREFIX, Tag, Visitor, WHOLE, Zero, embed, embed_as, glance, is_explicit_null, is_zero, null,
    via, wrapped_presence, write_derived,
};
pub use super::table::{
    Embed, Enum, Field, Maker, Node, Other, Read, Readable, Style, Table, Tagging, Variant,
    Writable, Write, flag,
};
pub use super::value::literal;
pub use crate::context::mode;
#[cfg(feature = "serde")]
pub use crate::integrations::serde::{ViaSerde, like_serde::*};
#[cfg(feature = "schema")]
pub use crate::schema::support as schema;
pub use crate::typed::adapter::{
    LegacyString, MarshalAs, Member, Own, QuotableIn, QuotableOut, Registered, Stringify,
    StringifyFormat, UnmarshalAs, Unregistered,
};
pub use crate::typed::constraint;
pub use crate::typed::hooks::{Facts, Glance, Presence};
pub use crate::typed::read_facts::ReadFacts;
pub use crate::typed::slot::{Slot, Written};
pub use crate::typed::statics::{AsAny, IfStatic};
pub use crate::typed::target::{Filled, Target};
use crate::typed::traits::JsonMarshal;

/// The methods of `JsonMarshal` for a type that is `Writable`.
#[doc(hidden)]
#[macro_export]
macro_rules! __marshal_by_writer {
    ($integers:literal $floats:literal $($scalar:ident)?) => {
        #[inline]
        fn marshal_json(&self, __enc: &mut $crate::Encoder<'_>) -> $crate::Result<()> {
            <$crate::__private::Own as $crate::__private::MarshalAs<Self>>::marshal_as(self, __enc)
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
        #[inline]
        fn unmarshal_json(__dec: &mut $crate::Decoder<$de>) -> $crate::Result<Self> {
            <$crate::__private::Own as $crate::__private::UnmarshalAs<$de, Self>>::unmarshal_as(
                __dec,
            )
        }

        #[inline]
        fn merge_json(&mut self, __dec: &mut $crate::Decoder<$de>) -> $crate::Result<()> {
            <$crate::__private::Own as $crate::__private::UnmarshalAs<$de, Self>>::merge_as(
                self, __dec,
            )
        }

        #[inline]
        fn json_zero() -> $crate::__private::Option<Self> {
            $crate::__private::table_zero::<$de, Self>()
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
    };
}

/// The function that clones a `$type` and converts it, if the types can, and else gives `None`.
#[doc(hidden)]
#[macro_export]
macro_rules! __copier {
    ($type:ty, $copy:ty) => {{
        #[allow(unused_imports)]
        use $crate::__private::NoImpl as _;
        <$crate::__private::Probe<($type, $copy)>>::copy
    }};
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
pub fn numbers<T: JsonMarshal>() -> Facts {
    T::__facts()
}

#[inline]
pub fn erase_mut<T>(field: &mut T) -> *mut u8 {
    core::ptr::from_mut(field).cast()
}

#[cold]
pub fn nowhere() -> ! {
    unreachable!("the variant has other fields")
}
