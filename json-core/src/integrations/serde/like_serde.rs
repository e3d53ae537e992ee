//! The adapters through which a `like_serde` type reaches serde's impls and functions.

use alloc::borrow::Cow;
use core::fmt;
use core::marker::PhantomData;

use serde::de::value::Error as Absent;
use serde::de::{Error as _, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{ViaSerde, read, write};
use crate::error::Result;
use crate::text::grammar::not_one_value;
use crate::text::{Decoder, Encoder};
use crate::typed::adapter::{MarshalAs, UnmarshalAs, replace_whole};
use crate::typed::hooks::Optionality;
use crate::typed::read_facts::ReadFacts;

/// [`ViaSerde`] for a whole member, which may be absent if the impl asks for an `Option`.
pub struct SerdeMember;

impl<'de, T: Deserialize<'de>> UnmarshalAs<'de, T> for SerdeMember {
    reads_as!('de, T, |dec, pos, out| ViaSerde::__read(dec, pos, out),
        merge |value, dec, pos| ViaSerde::__merge(value, dec, pos));

    fn zero_as() -> Option<T> {
        T::deserialize(Nothing).ok()
    }

    const __READ_FACTS: ReadFacts<T> = ReadFacts {
        optionality: || Optionality::Option,
        ..ReadFacts::usual::<Self>()
    };
}

/// The input of a member that is absent.
struct Nothing;

impl<'de> Deserializer<'de> for Nothing {
    type Error = Absent;

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Absent> {
        Err(Absent::custom(""))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Absent> {
        visitor.visit_none()
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 i128 u8 u16 u32 u64 u128 f32 f64 char str string bytes byte_buf unit
        unit_struct newtype_struct seq tuple tuple_struct map struct enum identifier ignored_any
    }
}

/// [`ViaSerde`] if `IS_NATIVE` is false. As a bound it asks for serde's impls only then, and as an
/// adapter it is used only then.
pub struct SerdeUnless<const IS_NATIVE: bool>;

impl<T: Serialize + ?Sized> MarshalAs<T> for SerdeUnless<false> {
    writes_as!(|value: &T, enc, pos| write::whole(enc, pos, value));
}

impl<'de, T: Deserialize<'de>> UnmarshalAs<'de, T> for SerdeUnless<false> {
    reads_as!('de, T, |dec, pos, out| ViaSerde::__read(dec, pos, out),
        merge |value, dec, pos| ViaSerde::__merge(value, dec, pos));
}

impl<T: ?Sized> MarshalAs<T> for SerdeUnless<true> {
    fn marshal_as(_: &T, _: &mut Encoder<'_>) -> Result<()> {
        Err(not_one_value())
    }
}

impl<'de, T> UnmarshalAs<'de, T> for SerdeUnless<true> {
    fn unmarshal_as(_: &mut Decoder<'de>) -> Result<T> {
        Err(not_one_value())
    }
}

/// The function of `serialize_with`, as a type.
pub trait SerializeWith<T> {
    /// Calls the function.
    fn serialize<S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error>;
}

/// The function of `deserialize_with`, as a type.
pub trait DeserializeWith<'de, T> {
    /// Calls the function.
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<T, D::Error>;
}

/// The adapter that runs the function `F` on the bridge.
pub struct SerdeFunction<F>(PhantomData<F>);

/// A value, or a reference to one, whose serde impl is the function `F`.
struct With<F, T>(T, PhantomData<F>);

impl<T, F: SerializeWith<T>> Serialize for With<F, &T> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        F::serialize(self.0, serializer)
    }
}

impl<'de, T, F: DeserializeWith<'de, T>> Deserialize<'de> for With<F, T> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        F::deserialize(deserializer).map(|value| Self(value, PhantomData))
    }
}

impl<T, F: SerializeWith<T>> MarshalAs<T> for SerdeFunction<F> {
    writes_as!(|value: &T, enc, pos| write::whole(enc, pos, &With::<F, _>(value, PhantomData)));
}

impl<'de, T, F: DeserializeWith<'de, T>> UnmarshalAs<'de, T> for SerdeFunction<F> {
    reads_as!('de, T, |dec, pos, out| {
        out.take(read::whole::<With<F, T>>(dec, pos).map(|(with, end)| (with.0, end)))
    }, merge |value, dec, pos| replace_whole::<T, Self>(value, dec, pos));
}

/// What serde's `borrow` reads a `Cow<[u8]>` with. It takes the bytes of a string.
pub struct BorrowBytes;

impl<'de: 'a, 'a> DeserializeWith<'de, Cow<'a, [u8]>> for BorrowBytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Cow<'a, [u8]>, D::Error> {
        deserializer.deserialize_bytes(BytesOrText("a string"))
    }
}

/// Takes bytes, or those of a string. It holds the words for what it expects.
pub(super) struct BytesOrText(pub(super) &'static str);

impl<'de> Visitor<'de> for BytesOrText {
    type Value = Cow<'de, [u8]>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Self::Value, E> {
        Ok(Cow::Borrowed(bytes))
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Self::Value, E> {
        Ok(Cow::Owned(bytes.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Cow::Owned(text.as_bytes().into()))
    }
}

macro_rules! left_to_serde {
    ($($name:ident $(<$de:lifetime>)?: $serde:path { $($method:tt)* })*) => {$(
        /// A `like_serde` type that no table can describe.
        #[diagnostic::on_unimplemented(
            message = "`like_serde` leaves `{Self}` to serde's impls, and it lacks one",
            note = "a type that is packed or unsized, or has two fields with one name, must keep \
                    serde's derives"
        )]
        pub trait $name $(<$de>)?: $serde {
            /// Runs serde's impl.
            $($method)*
        }
    )*};
}
left_to_serde! {
    LeftToSerialize: Serialize {
        fn write(&self, enc: &mut Encoder<'_>) -> Result<()> {
            enc.marshal_as::<Self, ViaSerde>(self)
        }
    }
    LeftToDeserialize<'de>: Deserialize<'de> {
        fn read(dec: &mut Decoder<'de>) -> Result<Self> {
            dec.unmarshal_as::<Self, ViaSerde>()
        }
    }
}

#[diagnostic::do_not_recommend]
impl<T: Serialize + ?Sized> LeftToSerialize for T {}

#[diagnostic::do_not_recommend]
impl<'de, T: Deserialize<'de>> LeftToDeserialize<'de> for T {}
