//! The impls for the standard library's types.

#[macro_use]
mod constrained;
#[macro_use]
pub(crate) mod bytes;
#[macro_use]
pub(crate) mod sequences;
#[macro_use]
pub(crate) mod maps;

mod arrays;
mod base64_engines;
mod cells;
pub(crate) mod entries;
pub(crate) mod floats;
mod integers;
pub(crate) mod numbers;
mod options;
mod pointers;
mod raw;
#[macro_use]
pub(crate) mod sets;
mod simple;
pub(crate) mod spanned;
#[macro_use]
pub(crate) mod strings;
#[cfg_attr(
    not(any(feature = "chrono", feature = "jiff", feature = "time")),
    allow(
        unused,
        reason = "no type is civil, and without `std` none is an instant"
    )
)]
pub(crate) mod time;
mod tuples;
