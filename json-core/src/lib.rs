//! Strict, fast, streaming JSON with derives, after the design of Go's `encoding/json/v2`.
//!
//! ```
//! use json_core::{JsonMarshal, JsonUnmarshal, marshal, unmarshal};
//!
//! #[derive(Debug, JsonMarshal, JsonUnmarshal)]
//! struct User {
//!     #[json(required)]
//!     name: String,
//!     #[json(omitzero)]
//!     age: u8,
//! }
//!
//! let user: User = unmarshal(r#"{"name": "Ada"}"#)?;
//! assert_eq!(user.age, 0);
//! assert_eq!(marshal(&user)?, r#"{"name":"Ada"}"#);
//!
//! let error = unmarshal::<Vec<User>>(r#"[{"name": "Ada", "age": 300}]"#).unwrap_err();
//! assert_eq!(error.pointer(), "/0/age");
//! # Ok::<(), json_core::Error>(())
//! ```
//!
//! To *marshal* is to write a Rust value as JSON, and to *unmarshal* is to read one. A *member*
//! is a name and its value in an object.
//!
#![cfg_attr(
    feature = "derive",
    doc = "Start with the [tutorial](_manual::tutorial). The [cookbook](_manual::cookbook) has whole \
           tasks, and the [manual](_manual) has a page on each topic."
)]
//!
//! # Defaults
//!
//! - **An absent member, or `null`, gives the field's zero** (`0`, `""`, an empty `Vec`), unless
//!   the field or its struct is `#[json(required)]`. A type with no natural zero, such as a
//!   timestamp, must be present. [`Options::strict`] refuses absent members, `null` and unknown
//!   members for a whole call, and `#[json(strict)]` for a type.
//! - A duplicate name, invalid UTF-8 and trailing data are errors, even where nothing is stored.
//! - Names match exactly. Unknown members are validated and skipped.
//! - Bytes are base64, and instants are RFC 3339. A duration needs a [`format`](mod@format).
//!
//! # Where to look
//!
//! | To | Use |
//! |---|---|
//! | write a value | [`marshal`], [`marshal_append`], [`marshal_write`] |
//! | read a value | [`unmarshal`], [`unmarshal_read`] |
//! | read one part of a document, or what has arrived of it | [`unmarshal_at`], [`unmarshal_partial`] |
//! | read into an old value's memory | [`unmarshal_reusing`] |
//! | merge into a value | [`unmarshal_into`] |
//! | see the attributes | [their page](_manual::attributes) of the manual |
//! | indent, loosen, tighten or limit | [`Options`], which has each call as a method |
//! | check or rewrite text | [`validate`], [`reformat`], [`canonicalize`] |
//! | hold JSON of any shape | [`Value`] and [`json!`]; [`Document`] to only read it; [`RawValue`] to keep its text |
//! | handle JSON Lines, a long array or async input | [`stream`] |
//! | work token by token | [`Decoder`], [`Encoder`] |
//! | give a type another form | [`adapter`], [`format`](mod@format), [`Marshalers`], [`Unmarshalers`] |
//! | learn what failed, and where | [`Error`]; [`unmarshal_all`] for every mistake at once |
//!
//! # Features
//!
//! `std`, `derive` and `zmij` are on by default. The others add impls for other crates' types, serde's
//! traits, axum, async streams, schemas and patches. [The manual](_manual::ecosystem) lists them all.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![warn(missing_docs)]
// The overviews link to items of the default features.
#![cfg_attr(
    not(all(feature = "std", feature = "derive")),
    allow(rustdoc::broken_intra_doc_links)
)]
#![deny(unsafe_code)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

// The layers, lowest first. Each uses only those before it.
mod error;

mod keyed_hash;

mod options;

mod pointer;

mod context;

mod wire;

mod text;

#[macro_use]
mod typed;

#[doc(hidden)]
mod table;

#[macro_use]
mod impls;

mod value;

mod calls;

mod from_str;

pub mod stream;

#[cfg(feature = "patch")]
pub mod patch;

#[cfg(feature = "schema")]
#[macro_use]
pub mod schema;

mod integrations;

pub mod adapter;

pub mod format;

// The `tests` package runs the manual's examples, with the crates that they need.
#[cfg(all(doc, not(doctest), feature = "derive"))]
#[path = "manual.rs"]
pub mod _manual;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

pub use calls::{
    marshal, marshal_append, needed_switches, to_raw_value, unmarshal, unmarshal_all, unmarshal_at,
    unmarshal_into, unmarshal_partial, unmarshal_reusing,
};
#[cfg(feature = "std")]
pub use calls::{marshal_write, unmarshal_read, unmarshal_read_into};
pub use error::{Category, Error, ErrorKind, Errors, Result};
pub use impls::spanned::Spanned;
#[cfg(feature = "axum")]
pub use integrations::axum;
#[cfg(feature = "serde")]
pub use integrations::serde::{AsSerde, Serde};
#[cfg(feature = "derive")]
pub use json_core_derive::{JsonMarshal, JsonUnmarshal};
pub use options::Options;
pub use pointer::Pointer;
#[cfg(feature = "schema")]
#[doc(inline)]
pub use schema::JsonSchema;
pub use text::{Decoder, Encoder, Kind, RawStr, RawValue, Token, canonicalize, reformat, validate};
pub use text::{NumberToken, quote, unquote};
pub use typed::registry::{Foreign, Marshalers, Unmarshalers};
pub use typed::traits::{JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned};
pub use value::document::{self, Document};
pub use value::{Map, Number, Value, ValueIndex, from_value, map, to_value};
