//! JSON Schemas (draft 2020-12) that describe what this crate writes and reads.
//!
//! The [`JsonSchema`](macro@JsonSchema) derive reads the same attributes as the other two, and doc
//! comments. What a type writes often differs from what it accepts, so it has a schema for each.
//!
//! ```
//! use json_core::{JsonMarshal, JsonSchema, JsonUnmarshal, json, schema};
//!
//! #[derive(JsonMarshal, JsonUnmarshal, JsonSchema)]
//! #[json(rename_all = "camelCase")]
//! struct Retry {
//!     /// How often to try.
//!     #[json(range = 1..=10)]
//!     most_tries: u8,
//! }
//!
//! assert_eq!(
//!     schema::for_marshal::<Retry>()?["properties"]["mostTries"],
//!     json!({"description": "How often to try.", "type": "integer", "minimum": 1, "maximum": 10}),
//! );
//! # Ok::<(), json_core::Error>(())
//! ```
//!
#![cfg_attr(
    feature = "derive",
    doc = "The [manual](crate::_manual::schema) has more, and lists the rules that a schema cannot say."
)]

// A type gives a `Schema`, a description that knows nothing of options. `render` applies the options
// and makes JSON of it, and `definitions` decides which types are named and which are inlined.
mod definitions;
#[doc(hidden)]
mod derived;
mod description;
pub(crate) mod form;
mod generator;
#[macro_use]
mod impls;
mod keywords;
#[doc(hidden)]
mod limits;
mod llm;
mod patterns;
mod portable;
#[doc(hidden)]
mod probes;
mod render;
mod traits;

pub use description::Schema;
pub use generator::Generator;
#[cfg(feature = "derive")]
pub use json_core_derive::JsonSchema;
pub use traits::{Direction, FormatSchema, JsonSchema, SchemaAs};

#[cfg(feature = "schemars")]
pub(crate) use {
    definitions::Document,
    derived::short_name,
    render::{Purpose, Renderer},
};

use crate::error::Result;
use crate::value::Value;

/// What the derive calls.
#[doc(hidden)]
pub mod support {
    pub use alloc::{borrow::Cow, rc::Rc, vec::Vec};

    #[cfg(feature = "schemars")]
    pub use schemars;

    pub use super::derived::*;
    pub use super::impls::adapters::{Described, Function};
    pub use super::limits::Limits;
    pub use super::probes::*;
    pub use super::{Direction, JsonSchema, Schema, SchemaAs};
    pub use crate::value::Value;
    pub use core::option::Option::{None, Some};
}

/// Without schemars, `impl_serde` has no trait to give.
#[cfg(not(feature = "schemars"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_schemars {
    ($($header:tt)*) => {};
}

/// The schema of what [`marshal`](crate::marshal) writes for a `T` that meets its constraints. A
/// member that is always written is `required`.
///
/// # Errors
/// [`Unsupported`](crate::ErrorKind::Unsupported) if a part has no JSON form, as a duration with no
/// `format`. The error's pointer says where, with `*` for any element or entry.
pub fn for_marshal<T: JsonSchema + ?Sized>() -> Result<Value> {
    Generator::default().for_marshal::<T>()
}

/// The schema of what [`unmarshal`](crate::unmarshal) accepts for a `T`.
///
/// By default that is a lot: absent members, and `null` for any zero. A [`Generator`] with
/// [`Options::strict`](crate::Options::strict) gives a shorter schema.
///
/// # Errors
/// As for [`for_marshal`].
pub fn for_unmarshal<T: JsonSchema + ?Sized>() -> Result<Value> {
    Generator::default().for_unmarshal::<T>()
}

/// A schema for the structured output or tool calls of OpenAI's, Anthropic's and Gemini's models.
/// Objects are closed, every member is required, and constraints are in the descriptions.
///
/// # Errors
/// As for [`for_marshal`], and also if `T` is no object, or holds a map, a tuple of several types or
/// a value of any shape.
pub fn for_llm<T: JsonSchema + ?Sized>() -> Result<Value> {
    Generator::default().for_llm::<T>()
}
