//! Every pointer that a table leads to, behind types that are safe to use.
//!
//! A table forgets the types of a value's parts, and keeps their offsets and functions. The derives
//! vouch for a table by implementing [`Readable`]. Only this module pairs a table
//! with memory, and only with memory of the type that vouched for it:
//!
//! - A [`Draft`] is a value that is being read. It knows which of its slots are initialised, and
//!   drops those if it is given up.
//! - A [`Tree`] holds the drafts of the values that are embedded in another.

mod bits;
mod draft;
mod embedding;
mod entry;
mod makers;
mod memory;
mod read_ops;
mod tree;
pub(crate) mod whole;

pub(super) use bits::Bits;
pub(super) use draft::{Draft, Order, Stop};
pub use embedding::read_embedding;
pub(super) use entry::Vacant;
pub use entry::{merge_table, read_table, table_facts, table_zero};
pub use makers::Maker;
pub(crate) use read_ops::CatchAll;
pub use read_ops::{Read, Readable};
pub(super) use tree::Tree;

/// Makes a type that has [`CatchAll`] embeddable as a catch-all, or with `opaque` any type
/// embeddable through its impl.
macro_rules! embeddable {
    (opaque $type:ty) => {
        $crate::table::raw::embeddable!(@ $type, 'de [] $crate::table::Node::OPAQUE);
    };
    ($type:ty, $de:lifetime [$($read:tt)*]) => {
        $crate::table::raw::embeddable!(@ $type,
            $de [$($read)*] <$crate::table::Node<$crate::table::Read>>::catch_all::<Self>());
    };
    (@ $type:ty, $de:lifetime [$($read:tt)*] $node:expr) => {
        #[allow(unsafe_code)]
        // SAFETY: the node is made for `Self`, or says nothing about it.
        unsafe impl<$de, $($read)*> $crate::table::Readable<$de> for $type {
            const NODE: &'static $crate::table::Node<$crate::table::Read> = &$node;
        }
    };
}
pub(crate) use embeddable;
