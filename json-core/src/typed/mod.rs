//! Rust values: the traits, adapters, formats and registered functions.

#[macro_use]
mod macros;

pub(crate) mod adapter;
mod call_options;
mod calls;
pub(crate) mod collect;
#[doc(hidden)]
pub mod constraint;
pub(crate) mod format;
#[doc(hidden)]
pub(crate) mod hooks;
pub(crate) mod large;
pub(crate) mod merging;
mod null;
mod raw_merge;
#[allow(unsafe_code)]
pub(crate) mod registry;
#[macro_use]
pub(crate) mod serde_form;
#[doc(hidden)]
pub(crate) mod fixed;
pub(crate) mod read_facts;
#[allow(unsafe_code)]
pub(crate) mod short;
pub(crate) mod slot;
pub(crate) mod spelling;
#[doc(hidden)]
pub(crate) mod statics;
#[doc(hidden)]
#[allow(unsafe_code)]
pub(crate) mod target;
pub(crate) mod traits;
#[macro_use]
mod wrappers;
