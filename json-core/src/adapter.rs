//! Adapters: other ways to write and read a type, chosen for a field by `#[json(with = "...")]`.
//!
//! An adapter is a marker type that implements [`MarshalAs`] and [`UnmarshalAs`]. The containers
//! are adapters too, so the attribute is written in the shape of the field, with [`Plain`] for
//! any part that keeps its own form.
//!
//! ```
//! use std::collections::BTreeMap;
//!
//! use json_core::adapter::{MarshalAs, Plain, UnmarshalAs};
//! use json_core::{Decoder, Encoder, JsonMarshal, JsonUnmarshal, Result};
//!
//! struct YesNo;
//!
//! impl MarshalAs<bool> for YesNo {
//!     fn marshal_as(value: &bool, enc: &mut Encoder<'_>) -> Result<()> {
//!         enc.marshal(if *value { "yes" } else { "no" })
//!     }
//! }
//!
//! impl<'de> UnmarshalAs<'de, bool> for YesNo {
//!     fn unmarshal_as(dec: &mut Decoder<'de>) -> Result<bool> {
//!         Ok(dec.unmarshal::<String>()? == "yes")
//!     }
//! }
//!
//! #[derive(JsonMarshal, JsonUnmarshal)]
//! struct Poll {
//!     #[json(with = "BTreeMap<Plain, YesNo>")]
//!     votes: BTreeMap<String, bool>,
//! }
//!
//! let poll: Poll = json_core::unmarshal(r#"{"votes":{"ada":"yes"}}"#)?;
//! assert!(poll.votes["ada"]);
//! # Ok::<(), json_core::Error>(())
//! ```

#[cfg(feature = "serde")]
pub use crate::integrations::serde::ViaSerde;
pub use crate::typed::adapter::*;
