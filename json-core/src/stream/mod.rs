//! Reads and writes streams of any length, holding one item at a time.
//!
//! | Input or output | Use |
//! |---|---|
//! | top-level values, with any whitespace between | [`values`] |
//! | JSON Lines, going on after a broken line | [`lines`] |
//! | one long array, anywhere in a document | [`elements`] |
//! | chunks from async code, or without `std` | [`Feed`] |
//! | writing JSON Lines or one long array | [`Writer`] |
//!
//! An error's offset, line and column count from the start of the stream. Its pointer starts at
//! the top-level value. [`max_value_bytes`](crate::Options::max_value_bytes) limits each item that
//! is read, and not the stream.

#[cfg(feature = "std")]
mod elements;
mod feed;
mod frame;
#[cfg(feature = "std")]
mod lines;
#[cfg(feature = "std")]
mod values;
#[cfg(feature = "std")]
mod writer;

pub use feed::Feed;
#[cfg(feature = "std")]
pub use {
    elements::{Elements, elements},
    lines::{Lines, lines},
    values::{Values, values},
    writer::Writer,
};

use crate::error::{Category, Error};
use crate::text::Decoder;

/// Whether `error` is the one that stopped the decoder. If the rest of an item that did not fit
/// turns out to be broken, the decoder has stopped too, but has yet to say why.
fn is_fatal(error: &Error, dec: &Decoder<'_>) -> bool {
    dec.has_failed() && error.category() != Category::Semantic
}
