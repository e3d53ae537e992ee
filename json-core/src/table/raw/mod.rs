//! Every pointer that a table leads to, behind types that are safe to use.
//!
//! A table forgets the types of a value's parts, and keeps their offsets and functions. The derives
//! vouch for a table by implementing [`Readable`] or [`Writable`]. Only this module pairs a table
//! with memory, and only with memory of the type that vouched for it:
//!
//! - A [`View`] is a value that is being written.
//! - A [`Draft`] is a value that is being read. It knows which of its slots are initialised, and
//!   drops those if it is given up.
//! - A [`Tree`] holds the drafts of the values that are embedded in another.

mod bits;
mod draft;
mod embedding;
mod entry;
mod memory;
mod name;
mod read_ops;
mod tree;
mod view;
pub(crate) mod whole;
mod write_ops;

pub(super) use bits::Bits;
pub(super) use draft::Draft;
pub use embedding::{embedding_slice_writer, read_embedding, write_embedding};
pub(super) use entry::Vacant;
pub use entry::{
    merge_table, read_table, reset_table, slice_writer, table_is_zero, table_presence, table_zero,
    write_table, zero_table,
};
pub(super) use name::{Name, PATTERN};
pub(crate) use read_ops::CatchAll;
pub use read_ops::{Maker, Read, Readable};
pub(super) use tree::Tree;
pub(super) use view::{Body, Items, Part, ScalarValue, View};
pub(crate) use write_ops::{Claim, Members};
pub use write_ops::{Writable, Write};

/// Makes a type that has [`Members`] and [`CatchAll`] embeddable as a catch-all, or with `opaque`
/// any type embeddable through its impls.
macro_rules! embeddable {
    ($type:ty, write [$($write:tt)*], read $de:lifetime [$($read:tt)*]) => {
        $crate::table::raw::embeddable!(@ $type, [$($write)*] <$crate::table::Node<$crate::table::Write>>::catch_all::<Self>(),
            $de [$($read)*] <$crate::table::Node<$crate::table::Read>>::catch_all::<Self>());
    };
    (opaque $type:ty) => {
        $crate::table::raw::embeddable!(@ $type, [] $crate::table::Node::OPAQUE, 'de [] $crate::table::Node::OPAQUE);
    };
    (@ $type:ty, [$($write:tt)*] $written:expr, $de:lifetime [$($read:tt)*] $node:expr) => {
        #[allow(unsafe_code)]
        // SAFETY: the node is made for `Self`, or says nothing about it.
        unsafe impl<$($write)*> $crate::table::Writable for $type {
            const NODE: &'static $crate::table::Node<$crate::table::Write> = &$written;
        }

        #[allow(unsafe_code)]
        // SAFETY: as above.
        unsafe impl<$de, $($read)*> $crate::table::Readable<$de> for $type {
            const NODE: &'static $crate::table::Node<$crate::table::Read> = &$node;
        }
    };
}
pub(crate) use embeddable;
