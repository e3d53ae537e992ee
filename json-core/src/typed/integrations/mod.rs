//! Other crates' types and traits, each behind the feature of that crate's name.

#[cfg(feature = "serde")]
pub(crate) mod serde;
