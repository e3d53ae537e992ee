//! Strict, fast, streaming JSON, after the design of Go's `encoding/json/v2`.
//!
//! ```
//! use json_core::{JsonMarshal, JsonUnmarshal, marshal, unmarshal};
//!
//! #[derive(JsonMarshal, JsonUnmarshal)]
//! struct User {
//!     name: String,
//!     #[json(omitzero)]
//!     age: u8,
//! }
//!
//! let user: User = unmarshal(r#"{"name": "Ada"}"#)?;
//! assert_eq!(marshal(&user)?, r#"{"name":"Ada"}"#);
//! # Ok::<(), json_core::Error>(())
//! ```

#![no_std]
#![warn(missing_docs)]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(feature = "axum")]
pub mod axum;
mod error;
mod keyed_hash;
mod options;
mod pointer;
pub mod stream;
mod text;
mod typed;
mod wire;

pub use error::{Category, Error, ErrorKind, Result};
#[cfg(feature = "derive")]
pub use json_derive::{JsonMarshal, JsonUnmarshal};
pub use options::Options;
pub use pointer::Pointer;
pub use text::{Decoder, Encoder, Kind, RawStr, RawValue, Token, canonicalize, reformat, validate};
pub use typed::calls::{marshal, marshal_append, unmarshal, unmarshal_into};
#[cfg(feature = "std")]
pub use typed::calls::{marshal_write, unmarshal_read, unmarshal_read_into};
pub use typed::document::Document;
#[cfg(feature = "serde")]
pub use typed::integrations::serde::{AsSerde, Serde};
#[doc(hidden)]
pub use typed::private as __private;
pub use typed::registry::{Foreign, Marshalers, Unmarshalers};
pub use typed::traits::{JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned};
pub use typed::value::{Map, Number, Value, ValueIndex, from_value, map, to_value};
pub use typed::{adapter, document, format};
