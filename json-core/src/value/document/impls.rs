//! `Document` and `Node` as JSON.

use super::{Document, Node, build};
use crate::typed::adapter::{Own, replace};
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

/// Merging replaces the whole document.
impl<'de> JsonUnmarshal<'de> for Document {
    reads!('de, |dec, pos| match () {
        #[cfg(feature = "patch")]
        () if dec.is_patch_of(pos, b'{') => dec.patched(pos, &"null"),
        () => build::read(dec, pos).map(|(tape, end)| (Self(tape), end)),
    }, merge |document, dec, pos| {
        #[cfg(feature = "patch")]
        if dec.is_patch_of(pos, b'{') {
            return dec.patch_in_place(pos, document);
        }
        replace::<Self, Own>(document, dec, pos)
    });
    default_is_zero!();
    crate::registrable!();
}
