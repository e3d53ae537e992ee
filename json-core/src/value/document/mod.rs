//! [`Document`], with its nodes and iterators.

mod build;
mod duplicates;
mod equality;
mod impls;
mod node;
#[allow(unsafe_code)]
mod tape;

use alloc::borrow::ToOwned;
use core::borrow::Borrow;
use core::fmt;
use core::ops::Deref;

pub use tape::{Document, Elements, Members, Node};

impl Deref for Document {
    type Target = Node;

    #[inline]
    fn deref(&self) -> &Node {
        self.root()
    }
}

impl AsRef<Node> for Document {
    fn as_ref(&self) -> &Node {
        self
    }
}

impl Borrow<Node> for Document {
    fn borrow(&self) -> &Node {
        self
    }
}

impl From<&Node> for Document {
    fn from(node: &Node) -> Self {
        node.to_owned()
    }
}

/// Compact JSON, or indented by two spaces under `{:#}`.
impl fmt::Display for Document {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self.root(), f)
    }
}

impl fmt::Debug for Document {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.root(), f)
    }
}
