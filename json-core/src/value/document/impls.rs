//! `Document` and `Node` as JSON.

use super::{Document, Node, build};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};
use crate::value::write_tree;

impl JsonMarshal for Node {
    writes!(|node, enc, pos| write_tree(node, enc, pos));
    zero_when!(|node| node.is_null());
}

impl JsonMarshal for Document {
    writes!(|document, enc, pos| write_tree(document.root(), enc, pos));
    zero_when!(|document| document.is_null());
    crate::registrable!();
}

impl<'de> JsonUnmarshal<'de> for Document {
    reads!('de, |dec, pos| match dec.is_patch_of(pos, b'{') {
        true => dec.merge_as_text(pos, "null"),
        false => build::read(dec, pos),
    }, merge |document, dec, pos| dec.merge_tree(document, pos));
    default_is_zero!();
    crate::registrable!();
}
