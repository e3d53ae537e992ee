//! Reads and writes streams of any length, holding one item at a time.
//!
//! | Input or output | Use |
//! |---|---|
//! | top-level values, with any whitespace between | [`values`] |
//! | JSON Lines, going on after a broken line | [`lines`] |
//! | one long array, anywhere in a document | [`elements`] |
//! | any of these, from chunks that you push, even without `std` | [`Feed`] |
//! | any of these, from an async `Stream` of chunks | `Chunks`, with the feature `futures` |
//! | any of these, from or to tokio's I/O | `AsyncReader` and `AsyncWriter`, with `tokio` |
//! | JSON Lines in memory, on every core | `par_lines`, with `rayon` |
//! | writing JSON Lines or one long array | [`Writer`] |
//! | the same as an async `Stream` of chunks, such as an HTTP response | `ChunkWriter`, with `futures` |
//!
//! An error's offset, line and column count from the start of the stream. Its pointer starts at
//! the top-level value. [`max_value_bytes`](crate::Options::max_value_bytes) limits each item that
//! is read, and not the stream.

/// Shows only the name of a type whose source need not be `Debug`.
#[cfg(any(feature = "std", feature = "futures"))]
macro_rules! debug_by_name {
    ($name:ident<$($parameter:ident),*>) => {
        impl<$($parameter),*> core::fmt::Debug for $name<$($parameter),*> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

/// Makes `$name` an iterator over the items that its method `next_by` finds.
#[cfg(feature = "std")]
macro_rules! blocking_iterator {
    ($name:ident) => {
        impl<T: JsonUnmarshalOwned, R: Read> $name<T, R> {
            /// As `next`, but into `item`, which keeps its memory as under
            /// [`unmarshal_reusing`](crate::unmarshal_reusing).
            pub fn next_reusing(&mut self, item: &mut T) -> Option<Result<()>> {
                self.next_by(|dec, pos| dec.reuse_at(pos, item))
            }
        }

        impl<T: JsonUnmarshalOwned, R: Read> Iterator for $name<T, R> {
            type Item = Result<T>;

            fn next(&mut self) -> Option<Result<T>> {
                let mut item = None;
                let outcome = self.next_by(|dec, pos| dec.keep_at(pos, &mut item))?;
                outcome.map(|()| item).transpose()
            }
        }

        impl<T: JsonUnmarshalOwned, R: Read> core::iter::FusedIterator for $name<T, R> {}

        debug_by_name!($name<T, R>);
    };
}

mod arrival;
#[cfg(feature = "tokio")]
mod async_reader;
#[cfg(feature = "tokio")]
mod async_writer;
#[cfg(all(feature = "futures", feature = "std"))]
mod chunk_writer;
#[cfg(feature = "futures")]
mod chunks;
#[cfg(feature = "std")]
mod elements;
mod feed;
mod feed_items;
mod feed_lines;
#[cfg(feature = "std")]
mod lines;
#[cfg(feature = "futures")]
mod pace;
#[cfg(feature = "rayon")]
mod par_lines;
mod route;
#[cfg(feature = "std")]
mod values;
#[cfg(feature = "std")]
mod writer;

#[cfg(all(feature = "futures", feature = "std"))]
pub use chunk_writer::ChunkWriter;
#[cfg(feature = "futures")]
pub use chunks::Chunks;
pub use feed::Feed;
#[cfg(feature = "rayon")]
pub use par_lines::{ParLines, par_lines};
#[cfg(feature = "tokio")]
pub use {async_reader::AsyncReader, async_writer::AsyncWriter};
#[cfg(feature = "std")]
pub use {
    elements::{Elements, elements},
    lines::{Lines, lines},
    values::{Values, values},
    writer::Writer,
};
