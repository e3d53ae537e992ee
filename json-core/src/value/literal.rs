//! The `json!` macro, and what its expansion calls.

use alloc::string::String;

use super::{Map, Number, Value, to_value};
use crate::typed::traits::JsonMarshal;

/// Builds a [`Value`] from JSON syntax.
///
/// A value may be any expression whose type has [`JsonMarshal`], and is only borrowed. A name may
/// be any expression that converts into a `String`. Trailing commas are allowed, and a repeated
/// name takes its last value. As with `Value::from`, a float that is not finite is held, and
/// marshalling the value fails.
///
/// ```
/// use json_core::json;
///
/// let (unit, readings) = ("cm", vec![3, 5]);
/// let report = json!({
///     "count": readings.len(),
///     format!("length_{unit}"): readings,
///     "notes": [null, {"checked": true}],
/// });
/// assert_eq!(report.to_string(), r#"{"count":2,"length_cm":[3,5],"notes":[null,{"checked":true}]}"#);
/// ```
///
/// # Panics
///
/// If an expression cannot be marshalled, such as a `Duration`, or a collection that holds NaN.
/// [`to_value`] returns that error instead.
#[macro_export]
macro_rules! json {
    (null) => { $crate::Value::Null };
    ([$($elements:tt)*]) => { $crate::__json_array!([] $($elements)*) };
    ({$($members:tt)*}) => { $crate::__json_object!([] $($members)*) };
    ($value:expr) => {{
        #[allow(unused_imports)]
        use $crate::__private::literal::Marshalled as _;
        $crate::__private::literal::Operand(&$value).json_literal()
    }};
}

/// The first argument gathers the elements that are done. Every step takes as many as it can, so
/// that long literals stay within the compiler's recursion limit.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_array {
    ([$($done:expr,)*] $($value:tt),* $(,)?) => {
        $crate::Value::Array($crate::__private::Vec::from([$($done,)* $($crate::json!($value),)*]))
    };
    ([$($done:expr,)*] $value:tt, $($rest:tt)*) => {
        $crate::__json_array!([$($done,)* $crate::json!($value),] $($rest)*)
    };
    ([$($done:expr,)*] $value:expr $(, $($rest:tt)*)?) => {
        $crate::__json_array!([$($done,)* $crate::json!($value),] $($($rest)*)?)
    };
}

/// As `__json_array`. An expression cannot be followed by a colon, so a name of several tokens is
/// gathered one token at a time.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_object {
    ([$($done:expr,)*] $($name:tt : $value:tt),* $(,)?) => {
        $crate::__private::literal::object([
            $($done,)* $($crate::__json_object!(@member $name $value),)*
        ])
    };
    ([$($done:expr,)*] $name:tt : $value:tt, $($rest:tt)*) => {
        $crate::__json_object!([$($done,)* $crate::__json_object!(@member $name $value),] $($rest)*)
    };
    ([$($done:expr,)*] $name:tt : $value:expr $(, $($rest:tt)*)?) => {
        $crate::__json_object!(
            [$($done,)* $crate::__json_object!(@member $name $value),] $($($rest)*)?
        )
    };
    ([$($done:expr,)*] $name:tt : $($rest:tt)*) => {
        ::core::compile_error!("expected a value after the colon")
    };
    ([$($done:expr,)*] $first:tt $($rest:tt)*) => {
        $crate::__json_object!(@name [$($done,)*] ($first) $($rest)*)
    };
    (@name $done:tt $name:tt : $($rest:tt)*) => { $crate::__json_object!($done $name : $($rest)*) };
    (@name $done:tt $name:tt $(, $($rest:tt)*)?) => {
        ::core::compile_error!("expected a colon and a value after the name")
    };
    (@name $done:tt ($($name:tt)*) $next:tt $($rest:tt)*) => {
        $crate::__json_object!(@name $done ($($name)* $next) $($rest)*)
    };
    (@member ($name:expr) $value:tt) => {
        $crate::__private::literal::member($name, $crate::json!($value))
    };
    (@member $name:tt $value:tt) => {
        $crate::__private::literal::member($name, $crate::json!($value))
    };
}

pub fn object<const N: usize>(members: [(String, Value); N]) -> Value {
    Value::Object(Map::from(members))
}

pub fn member(name: impl Into<String>, value: Value) -> (String, Value) {
    (name.into(), value)
}

/// An expression in a literal. Method lookup finds a leaf's own method before [`Marshalled`].
pub struct Operand<'a, T: ?Sized>(pub &'a T);

pub trait Marshalled {
    fn json_literal(&self) -> Value;
}

/// A type whose `Value` is known without marshalling it.
pub trait Leaf {
    fn to_leaf(&self) -> Value;
}

macro_rules! leaves {
    ($($leaf:ty)*) => {$(
        impl Leaf for $leaf {
            #[inline]
            fn to_leaf(&self) -> Value {
                Value::from(Clone::clone(self))
            }
        }
    )*};
}
leaves!(bool f32 f64 u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize String Number Map Value);

impl Leaf for str {
    fn to_leaf(&self) -> Value {
        self.into()
    }
}

impl<T: Leaf + ?Sized> Leaf for &T {
    fn to_leaf(&self) -> Value {
        T::to_leaf(self)
    }
}

impl<T: Leaf> Leaf for Option<T> {
    fn to_leaf(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::to_leaf)
    }
}

impl<T: Leaf + ?Sized> Operand<'_, T> {
    pub fn json_literal(&self) -> Value {
        self.0.to_leaf()
    }
}

impl<T: JsonMarshal + ?Sized> Marshalled for Operand<'_, T> {
    #[track_caller]
    fn json_literal(&self) -> Value {
        match to_value(self.0) {
            Ok(value) => value,
            Err(error) => panic!("json! cannot marshal an expression: {error}"),
        }
    }
}
