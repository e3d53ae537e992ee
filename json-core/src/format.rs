//! Formats: other spellings of a type's value, chosen for a field by `#[json(format = ...)]`.
//!
//! A format is a marker type. The built-in ones are named by a string, such as `format = "hex"`,
//! and your own by its path:
//!
//! ```
//! use json_core::format::{Format, MarshalFormat, UnmarshalFormat};
//! use json_core::{Decoder, Encoder, Error, JsonMarshal, JsonUnmarshal, Result};
//!
//! struct Octal;
//!
//! impl Format for Octal {}
//!
//! impl MarshalFormat<Octal> for u32 {
//!     fn marshal_format(&self, enc: &mut Encoder<'_>) -> Result<()> {
//!         enc.marshal(&format!("{self:o}"))
//!     }
//! }
//!
//! impl<'de> UnmarshalFormat<'de, Octal> for u32 {
//!     fn unmarshal_format(dec: &mut Decoder<'de>) -> Result<Self> {
//!         u32::from_str_radix(&dec.unmarshal::<String>()?, 8).map_err(Error::custom)
//!     }
//! }
//!
//! #[derive(JsonMarshal, JsonUnmarshal)]
//! struct Files {
//!     #[json(format = Octal)]
//!     modes: Vec<u32>,
//! }
//!
//! assert_eq!(json_core::marshal(&Files { modes: vec![0o644] })?, r#"{"modes":["644"]}"#);
//! # Ok::<(), json_core::Error>(())
//! ```

pub use crate::impls::time::markers::public::*;
pub use crate::typed::format::*;
