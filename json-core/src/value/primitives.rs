//! Conversions from, and comparisons with, standard types.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Map, Number, Repr, Value};

macro_rules! from {
    ($($($(#[$doc:meta])* $source:ty),+ => |$value:pat_param| $convert:expr;)*) => {$($(
        $(#[$doc])*
        impl From<$source> for Value {
            #[inline]
            fn from($value: $source) -> Self {
                $convert
            }
        }
    )+)*};
}

from! {
    () => |()| Value::Null;
    bool => |value| Value::Bool(value);
    Number => |number| Value::Number(number);
    u8, u16, u32, u64, u128, usize => |value| Value::Number(value.into());
    i8, i16, i32, i64, i128, isize => |value| Value::Number(value.into());
    /// NaN and the infinities are held, but cannot be marshalled.
    f32 => |value| Number::from_f32(value).map_or(f64::from(value).into(), Value::Number);
    /// NaN and the infinities are held, but cannot be marshalled.
    f64 => |value| Value::Number(Number(Repr::Float(value)));
    String => |text| Value::String(text);
    &str, &String, Box<str>, Cow<'_, str>, char => |text| Value::String(text.into());
    Map => |members| Value::Object(members);
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, T::into)
    }
}

/// Always an array, even of bytes, which [`to_value`](crate::to_value) writes as base64.
impl<T: Into<Value>> From<Vec<T>> for Value {
    fn from(elements: Vec<T>) -> Self {
        elements.into_iter().collect()
    }
}

impl<T: Into<Value>, const N: usize> From<[T; N]> for Value {
    fn from(elements: [T; N]) -> Self {
        elements.into_iter().collect()
    }
}

impl<T: Into<Value> + Clone> From<&[T]> for Value {
    fn from(elements: &[T]) -> Self {
        elements.iter().cloned().collect()
    }
}

/// Collects an array.
impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self::Array(elements.into_iter().map(T::into).collect())
    }
}

/// Collects an object.
impl<K: Into<String>, V: Into<Value>> FromIterator<(K, V)> for Value {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(members: I) -> Self {
        let members = members.into_iter();
        Self::Object(members.map(|(key, value)| (key, value.into())).collect())
    }
}

/// Compares `$json`, which has `Value`'s accessors, with each primitive, both ways round.
macro_rules! compare_with_primitives {
    ($json:ty) => {
        $crate::value::compare_with_primitives!($json: str, &str, String => |json, text| {
            json.as_str() == Some(&text[..])
        });
        $crate::value::compare_with_primitives!($json: bool => |json, flag| {
            json.as_bool() == Some(*flag)
        });
        $crate::value::compare_with_primitives!($json:
            u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize => |json, integer| {
            json.as_number().is_some_and(|number| Number::from(*integer).eq(&number))
        });
        $crate::value::compare_with_primitives!($json: f32 => |json, float| {
            json.as_number().is_some_and(|number| number.equals_float(Number::from_f32(*float)))
        });
        $crate::value::compare_with_primitives!($json: f64 => |json, float| {
            json.as_number().is_some_and(|number| number.equals_float(Number::from_f64(*float)))
        });
    };
    ($json:ty: $($other:ty),+ => |$left:ident, $right:ident| $equal:expr) => {$(
        impl PartialEq<$other> for $json {
            #[inline]
            fn eq(&self, $right: &$other) -> bool {
                let $left = self;
                $equal
            }
        }

        impl PartialEq<$json> for $other {
            #[inline]
            fn eq(&self, json: &$json) -> bool {
                <$json as PartialEq<$other>>::eq(json, self)
            }
        }
    )+};
}
pub(crate) use compare_with_primitives;

compare_with_primitives!(Value);

/// So that what `get` and `pointer` return compares as it is.
macro_rules! compare_references {
    ($json:ty) => {
        $crate::value::compare_references!($json:
            bool f32 f64 u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
    };
    ($json:ty: $($other:ident)*) => {$(
        impl PartialEq<$other> for $json {
            #[inline]
            fn eq(&self, other: &$other) -> bool {
                **self == *other
            }
        }
    )*};
}
pub(crate) use compare_references;

compare_references!(&Value);
compare_references!(&mut Value);
