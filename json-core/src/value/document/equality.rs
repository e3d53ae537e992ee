//! Compares documents and nodes with each other, with a `Value` and with primitives.

use alloc::string::String;

use super::{Document, Node};
use crate::value::tree::equal;
use crate::value::{Number, Value, compare_references, compare_with_primitives};

/// Each side is a type, and the tree that it derefs to.
macro_rules! compare_trees {
    ($($left:ty as $left_tree:ty, $right:ty as $right_tree:ty;)*) => {$(
        /// As for [`Value`]: the order of members does not count.
        impl PartialEq<$right> for $left {
            #[inline]
            fn eq(&self, other: &$right) -> bool {
                let (left, right): (&$left_tree, &$right_tree) = (self, other);
                equal(left, right)
            }
        }
    )*};
}

compare_trees! {
    Node as Node, Node as Node;
    Node as Node, Document as Node;
    Node as Node, Value as Value;
    Document as Node, Node as Node;
    Document as Node, Document as Node;
    Document as Node, Value as Value;
    Value as Value, Node as Node;
    Value as Value, Document as Node;
}

impl Eq for Node {}
impl Eq for Document {}

compare_with_primitives!(Node);
compare_references!(&Node);
