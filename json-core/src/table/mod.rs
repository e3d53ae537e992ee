//! The engine for derived types: the constant tables that the derives emit, and the shared code
//! that runs them.
//!
//! - [`model`] is the constant data, and the rules that readers, writers and schemas share.
//! - [`raw`] holds every pointer, behind types that are safe to use.
//! - [`read`] and [`write`](mod@write) are the policy, in safe code.

pub(crate) mod model;
#[allow(unsafe_code)]
pub(crate) mod raw;
mod read;
mod recursion;
mod write;

pub use model::{Embed, Enum, Field, Node, Other, Style, Table, Tagging, Variant, flag};
pub use raw::{Maker, Read, Readable, Writable, Write};
