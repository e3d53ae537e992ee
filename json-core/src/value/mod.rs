//! JSON of any shape, as a tree that can be changed.

mod build;
mod compact;
mod convert;
pub(crate) mod depth;
pub mod document;
pub(crate) mod edit;
mod impls;
mod index;
#[doc(hidden)]
pub mod literal;
pub mod map;
mod number;
mod primitives;
pub(crate) mod show;
mod traits;
pub(crate) mod tree;
mod write;

use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, mem};

#[cfg(feature = "serde_json")]
pub(crate) use build::stop_at_container;
pub(crate) use build::{Builder, TakeNumber};
#[cfg(feature = "patch")]
pub(crate) use convert::without_line;
pub use convert::{from_value, to_value};
pub use index::ValueIndex;
pub(crate) use index::{Step, follow};
pub use map::Map;
pub use number::Number;
pub(crate) use number::Repr;
pub(crate) use primitives::{compare_references, compare_with_primitives};
pub(crate) use write::write_tree;

use crate::text::Kind;

/// Any JSON value.
///
/// Objects keep their order and numbers their exact value. `{}` prints compact JSON and
/// `{:#}` indents it by two spaces. To read without changing anything,
/// [`Document`](crate::Document) is faster.
///
/// ```
/// use json_core::{Value, json, unmarshal};
///
/// let mut user: Value = unmarshal(r#"{"name": "Ada", "tags": ["admin"]}"#)?;
/// assert_eq!(user["tags"][0], "admin");
/// user["address"]["city"] = json!("London");
/// assert_eq!(user.to_string(), r#"{"name":"Ada","tags":["admin"],"address":{"city":"London"}}"#);
/// # Ok::<(), json_core::Error>(())
/// ```
///
/// # Depth
///
/// Dropping a value recurses, and nothing else does. So whatever `max_depth` allows, no value is
/// read that is deeper than [`Value::MAX_DEPTH`], or than the reading thread has the stack to drop.
#[derive(Default)]
pub enum Value {
    /// `null`.
    #[default]
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(Number),
    /// A string.
    String(String),
    /// An array.
    Array(Vec<Value>),
    /// An object.
    Object(Map),
}

macro_rules! accessors {
    ($($variant:ident, $what:literal: $is:ident $(, $as:ident -> $shared:ty, $as_mut:ident -> $owned:ty)?;)*) => {$(
        #[doc = concat!("Whether this is ", $what, ".")]
        pub fn $is(&self) -> bool {
            matches!(self, Self::$variant { .. })
        }
        $(
            #[doc = concat!("The contents, if this is ", $what, ".")]
            pub fn $as(&self) -> Option<&$shared> {
                match self {
                    Self::$variant(contents) => Some(contents),
                    _ => None,
                }
            }

            #[doc = concat!("The contents, to change, if this is ", $what, ".")]
            pub fn $as_mut(&mut self) -> Option<&mut $owned> {
                match self {
                    Self::$variant(contents) => Some(contents),
                    _ => None,
                }
            }
        )?
    )*};
}

/// Forwards to [`Number`]'s accessors, for a type that has `as_number`.
macro_rules! number_accessors {
    () => {
        $crate::value::number_accessors! {
            is_i64 "an integer that fits an `i64`", is_u64 "an integer that fits a `u64`",
            is_f64 "a number with a fraction or an exponent";
            as_i64 -> i64 "The integer, if this is one that fits.",
            as_u64 -> u64 "The integer, if this is one that fits.",
            as_i128 -> i128 "The integer, if this is one that fits.",
            as_u128 -> u128 "The integer, if this is one that fits.",
            as_f64 -> f64 "The nearest float, if this is a number within the range of `f64`."
        }
    };
    ($($is:ident $what:literal),*; $($as:ident -> $out:ident $doc:literal),*) => {
        $(
            #[doc = concat!("Whether this is ", $what, ".")]
            pub fn $is(&self) -> bool {
                self.as_number().is_some_and(|number| number.$is())
            }
        )*
        $(
            #[doc = $doc]
            pub fn $as(&self) -> Option<$out> {
                self.as_number()?.$as()
            }
        )*
    };
}
pub(crate) use number_accessors;

impl Value {
    /// The deepest nesting that is read into a `Value`. That much can be dropped on a 1 MiB
    /// stack, even in a debug build.
    pub const MAX_DEPTH: usize = 2048;

    /// The kind of the value's first token.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Null => Kind::Null,
            Self::Bool(_) => Kind::Bool,
            Self::Number(_) => Kind::Number,
            Self::String(_) => Kind::String,
            Self::Array(_) => Kind::BeginArray,
            Self::Object(_) => Kind::BeginObject,
        }
    }

    accessors! {
        Null, "`null`": is_null;
        Bool, "`true` or `false`": is_boolean;
        Number, "a number": is_number, as_number -> Number, as_number_mut -> Number;
        String, "a string": is_string, as_str -> str, as_string_mut -> String;
        Array, "an array": is_array, as_array -> Vec<Value>, as_array_mut -> Vec<Value>;
        Object, "an object": is_object, as_object -> Map, as_object_mut -> Map;
    }

    number_accessors!();

    /// `Some` if this is `null`.
    pub fn as_null(&self) -> Option<()> {
        self.is_null().then_some(())
    }

    /// The contents, if this is `true` or `false`.
    pub fn as_bool(&self) -> Option<bool> {
        match self {
            Self::Bool(value) => Some(*value),
            _ => None,
        }
    }

    /// Moves the value out and leaves `null`.
    ///
    /// ```
    /// let mut reply = json_core::json!({"items": [1, 2]});
    /// assert_eq!(reply["items"].take().to_string(), "[1,2]");
    /// assert_eq!(reply.to_string(), r#"{"items":null}"#);
    /// ```
    pub fn take(&mut self) -> Self {
        mem::take(self)
    }

    /// Sorts every object, at any depth, by the bytes of its names.
    #[inline]
    pub fn sort_all_objects(&mut self) {
        let mut pending = alloc::vec![self];
        while let Some(value) = pending.pop() {
            match value {
                Self::Array(elements) => pending.extend(elements),
                Self::Object(members) => {
                    members.sort_keys();
                    pending.extend(members.values_mut());
                }
                _ => {}
            }
        }
    }
}

/// `null`, so that `value.get(name).unwrap_or_default()` works.
impl Default for &Value {
    fn default() -> Self {
        static NULL: Value = Value::Null;
        &NULL
    }
}

/// Compact JSON, or indented by two spaces under `{:#}`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show::display(self, f)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        show::debug(self, f)
    }
}
