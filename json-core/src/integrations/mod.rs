//! Other crates' types and traits, each behind the feature of that crate's name.

#[cfg(any(feature = "arrayvec", feature = "smallvec"))]
#[macro_use]
mod inline_vec;

#[cfg(feature = "arrayvec")]
mod arrayvec;
#[cfg(feature = "axum")]
pub mod axum;
#[cfg(feature = "bytes")]
mod bytes;
#[cfg(feature = "compact_str")]
mod compact_str;
#[cfg(feature = "indexmap")]
mod indexmap;
#[cfg(feature = "rust_decimal")]
mod rust_decimal;
#[cfg(feature = "schemars")]
mod schemars;
#[cfg(feature = "serde")]
pub(crate) mod serde;
#[cfg(feature = "serde_json")]
mod serde_json;
#[cfg(feature = "smallvec")]
mod smallvec;
#[cfg(feature = "url")]
mod url;
#[cfg(feature = "uuid")]
mod uuid;
