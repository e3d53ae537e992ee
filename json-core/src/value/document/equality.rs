//! Compares documents and nodes with each other, with a `Value` and with primitives.

use alloc::string::String;
use core::borrow::Borrow;

use super::{Document, Node};
use crate::value::map::Key;
use crate::value::tree::{Shape, Tree};
use crate::value::{Map, Number, Value};
use crate::value::{compare_references, compare_with_primitives};

fn equal<'l, 'r>(left: impl Tree<'l>, right: impl Tree<'r>) -> bool {
    let mut pending = alloc::vec![(left, right)];
    while let Some((left, right)) = pending.pop() {
        match (left.shape(), right.shape()) {
            (Shape::Literal(left), Shape::Literal(right)) if left == right => {}
            (Shape::Number(left), Shape::Number(right)) if left.borrow() == right.borrow() => {}
            (Shape::String(left), Shape::String(right)) if left == right => {}
            (Shape::Array(left), Shape::Array(right)) if left.len() == right.len() => {
                pending.extend(left.zip(right));
            }
            (Shape::Object(left), Shape::Object(right)) if left.len() == right.len() => {
                let mut by_name = Map::with_capacity(right.len());
                for (name, value) in right {
                    by_name.push_unique(Key::new(name), value);
                }
                for (name, value) in left {
                    match by_name.get(name) {
                        Some(other) => pending.push((value, *other)),
                        None => return false,
                    }
                }
            }
            _ => return false,
        }
    }
    true
}

/// Each side is a type, and the tree that it derefs to.
macro_rules! compare_trees {
    ($($left:ty as $left_tree:ty, $right:ty as $right_tree:ty;)*) => {$(
        /// As for [`Value`]: the order of members does not count.
        impl PartialEq<$right> for $left {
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
