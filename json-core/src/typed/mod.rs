//! Rust values: the traits, their impls, and the drivers behind the derives.

#[macro_use]
mod macros;

pub mod adapter;
pub(crate) mod calls;
mod erased;
pub mod format;
#[doc(hidden)]
mod hooks;
#[macro_use]
mod impls;
pub mod document;
pub(crate) mod integrations;
mod null;
#[doc(hidden)]
pub mod private;
pub(crate) mod registry;
#[doc(hidden)]
mod slot;
#[doc(hidden)]
mod statics;
#[doc(hidden)]
mod table;
#[doc(hidden)]
mod target;
#[cfg_attr(
    not(any(feature = "chrono", feature = "jiff", feature = "time")),
    allow(
        unused,
        reason = "no type is civil, and without `std` none is an instant"
    )
)]
mod time;
pub(crate) mod traits;
pub(crate) mod value;
mod wrappers;
