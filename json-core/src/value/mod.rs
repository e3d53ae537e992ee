//! JSON of any shape, as a tree that can be changed.

mod accessors;
pub(crate) mod build;
mod compact;
pub(crate) mod convert;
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
use core::mem;

pub(crate) use build::{Builder, TakeNumber};
pub use convert::{from_value, to_value};
pub use index::ValueIndex;
pub(crate) use index::{Step, follow};
pub use map::Map;
pub use number::Number;
pub(crate) use number::Repr;
pub(crate) use primitives::{compare_references, compare_with_primitives};
pub(crate) use write::write_tree;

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

accessors::accessors!(Value);

macro_rules! contents {
    ($($variant:ident, $what:literal: $as:ident -> $shared:ty, $as_mut:ident -> $owned:ty;)*) => {$(
        #[doc = concat!("The contents, if this is ", $what, ".")]
        pub fn $as(&self) -> Option<&$shared> {
            let Self::$variant(contents) = self else { return None };
            Some(contents)
        }

        #[doc = concat!("The contents, to change, if this is ", $what, ".")]
        pub fn $as_mut(&mut self) -> Option<&mut $owned> {
            let Self::$variant(contents) = self else { return None };
            Some(contents)
        }
    )*};
}

impl Value {
    /// The deepest nesting that is read into a `Value`. That much can be dropped on a 1 MiB
    /// stack, even in a debug build.
    pub const MAX_DEPTH: usize = 2048;

    contents! {
        Number, "a number": as_number -> Number, as_number_mut -> Number;
        String, "a string": as_str -> str, as_string_mut -> String;
        Array, "an array": as_array -> Vec<Value>, as_array_mut -> Vec<Value>;
        Object, "an object": as_object -> Map, as_object_mut -> Map;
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
