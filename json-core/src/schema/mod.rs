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
mod limits;
mod patterns;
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
pub(crate) use {derived::short_name, generator::for_guest};

use crate::error::Result;
use crate::value::Value;

/// What the derive calls.
#[doc(hidden)]
pub mod support {
    pub use super::derived::{Body, Derived, Enum, Field, Holds, Style, Tagging, Variant};
    pub use super::impls::adapters::{Described, Function};
    pub use super::probes::*;
    pub use super::{Direction, JsonSchema, Schema, SchemaAs};

    /// Brings the methods into scope, and no name.
    pub mod questions {
        pub use super::{
            Accepts as _, Describes as _, DescribesSerde as _, NoAnswer as _, Reads as _,
            Writes as _,
        };
    }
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

/// A schema for a language model's structured output or tool calls. It allows one spelling of each
/// value: objects are closed, every member is required, and constraints are in the descriptions.
///
/// # Errors
/// As for [`for_marshal`], and also if `T` is no object, or holds a map or a value of any shape.
pub fn for_llm<T: JsonSchema + ?Sized>() -> Result<Value> {
    Generator::default().for_llm::<T>()
}
