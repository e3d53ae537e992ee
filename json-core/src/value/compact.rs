//! Writes a tree of ordinary depth into memory, without whitespace.
//!
//! It reports no errors, so it need not keep the encoder's stack, which errors take their pointer from.
//! Every function returns `None` if the tree goes deeper than `levels`, or holds a NaN.

use core::borrow::Borrow;

use super::tree::{Shape, Tree, sorted};
use crate::options::switches::{DETERMINISTIC, SPACED};
use crate::text::Encoder;

/// Few enough to recurse through on whatever stack is left.
const MOST_LEVELS: usize = if cfg!(debug_assertions) { 8 } else { 64 };

/// Returns the tree's end, or `None` if it must be written again in the general way.
pub(super) fn write_compact<'a>(
    tree: impl Tree<'a>,
    enc: &mut Encoder<'_>,
    pos: usize,
) -> Option<usize> {
    if enc.options().has(SPACED) || enc.has_writer() {
        return None;
    }
    let levels = enc.options().get_max_depth().saturating_sub(enc.depth());
    value(tree, enc, pos, levels.min(MOST_LEVELS))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn value<'a>(
    tree: impl Tree<'a>,
    enc: &mut Encoder<'_>,
    pos: usize,
    levels: usize,
) -> Option<usize> {
    match tree.shape() {
        Shape::Literal(value) => Some(enc.literal(pos, value)),
        Shape::Number(number) => number.borrow().write_finite(enc, pos),
        Shape::String(text) => Some(enc.string(pos, text)),
        _ if levels == 0 => None,
        Shape::Array(elements) if elements.len() == 0 => Some(enc.verbatim(pos, b"[]")),
        Shape::Array(elements) => array(elements, enc, pos, levels - 1),
        Shape::Object(members) if members.len() == 0 => Some(enc.verbatim(pos, b"{}")),
        Shape::Object(members) if enc.options().has(DETERMINISTIC) => {
            object(sorted(members), enc, pos, levels - 1)
        }
        Shape::Object(members) => object(members, enc, pos, levels - 1),
    }
}

/// There is at least one element.
#[inline(never)]
fn array<'a>(
    elements: impl Iterator<Item: Tree<'a>>,
    enc: &mut Encoder<'_>,
    mut pos: usize,
    levels: usize,
) -> Option<usize> {
    let mut before = b'[';
    for element in elements {
        pos = enc.punctuation(pos, before);
        pos = value(element, enc, pos, levels)?;
        before = b',';
    }
    Some(enc.punctuation(pos, b']'))
}

/// There is at least one member.
#[inline(never)]
fn object<'a, T: Tree<'a>>(
    members: impl Iterator<Item = (&'a str, T)>,
    enc: &mut Encoder<'_>,
    mut pos: usize,
    levels: usize,
) -> Option<usize> {
    let mut before = b'{';
    for (name, member) in members {
        pos = enc.punctuation(pos, before);
        pos = enc.string(pos, name);
        pos = enc.punctuation(pos, b':');
        pos = value(member, enc, pos, levels)?;
        before = b',';
    }
    Some(enc.punctuation(pos, b'}'))
}
