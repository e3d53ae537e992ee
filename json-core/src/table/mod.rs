//! The engine for derived types: the constant tables that the derives emit, and the shared code
//! that runs them.
//!
//! - [`model`] is the constant data, and the rules that readers, writers and schemas share.
//! - [`raw`] holds every pointer into a value, behind types that are safe to use.
//! - [`read`] is the policy for reading, in safe code.
//! - [`write`](mod@write) has the helpers that derived writers call, all safe code.

pub(crate) mod model;
#[allow(unsafe_code)]
mod name;
#[allow(unsafe_code)]
pub(crate) mod raw;
pub(crate) mod read;
mod recursion;
pub(crate) mod write;

pub use model::{Embed, Enum, Field, Node, Other, Style, Table, Tagging, Variant, flag};
pub use raw::{Maker, Read, Readable};
pub use write::{Writable, Write};
