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

pub use tape::{Elements, Members, Node};

/// Any JSON value, read-only, in one allocation.
///
/// It is read and dropped much faster than a [`Value`](crate::Value), and holds the same: members
/// in their order, numbers exact. It derefs to its root [`Node`], which has the lookups. Nothing
/// about it recurses, so it takes any depth that `max_depth` allows. Its size is at most 4 GiB.
///
/// ```
/// use json_core::{Document, unmarshal};
///
/// let feed: Document = unmarshal(r#"{"posts": [{"id": 7, "tags": ["rust", "json"]}]}"#)?;
/// assert_eq!(feed["posts"][0]["id"], 7);
/// for post in feed["posts"].elements() {
///     let tags: Vec<String> = post["tags"].unmarshal()?;
///     assert_eq!(tags, ["rust", "json"]);
/// }
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Document(tape::Tape);

impl Document {
    /// The whole value.
    #[inline]
    pub fn root(&self) -> &Node {
        self.0.root()
    }
}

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

/// `null`. It does not allocate.
impl Default for Document {
    fn default() -> Self {
        Self(tape::Tape::NULL)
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
