//! Converts between trees and typed values, by way of their text, so that every attribute and
//! option means just what it does elsewhere.

use core::borrow::Borrow;

use super::Value;
use super::tree::Tree;
use super::write::to_text;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::typed::traits::{JsonMarshal, JsonUnmarshalOwned};

/// The [`Value`] of what `value` is marshalled as.
///
/// ```
/// use json_core::{json, to_value};
///
/// assert_eq!(to_value(&("x", [1.5, 2.0], None::<u8>))?, json!(["x", [1.5, 2], null]));
/// # Ok::<(), json_core::Error>(())
/// ```
pub fn to_value<T: JsonMarshal + ?Sized>(value: &T) -> Result<Value> {
    Options::new().to_value(value)
}

/// Reads a `T` from a [`Value`] or a reference to one, as from the value's text.
///
/// An error has its pointer. Its offset is into the compact text, and it has no line or column.
///
/// ```
/// use json_core::{from_value, json};
///
/// let reply = json!({"ports": [80, 443], "weights": [1, -1]});
/// assert_eq!(from_value::<Vec<u16>>(&reply["ports"])?, [80, 443]);
/// assert_eq!(from_value::<Vec<u16>>(&reply["weights"]).unwrap_err().pointer().as_str(), "/1");
/// # Ok::<(), json_core::Error>(())
/// ```
pub fn from_value<T: JsonUnmarshalOwned>(value: impl Borrow<Value>) -> Result<T> {
    Options::new().from_value(value)
}

impl Options {
    /// As [`to_value`], marshalling with these options.
    pub fn to_value<T: JsonMarshal + ?Sized>(&self, value: &T) -> Result<Value> {
        self.read_back(&self.marshal(value)?)
    }

    /// As [`from_value`], unmarshalling with these options.
    pub fn from_value<T: JsonUnmarshalOwned>(&self, value: impl Borrow<Value>) -> Result<T> {
        self.unmarshal_tree(value.borrow())
    }

    /// Reads this crate's own output, to which no unmarshaler or size limit applies.
    fn read_back(&self, text: &str) -> Result<Value> {
        let options = Options::new()
            .allow_duplicate_names(self.get_allow_duplicate_names())
            .merge_with_legacy_semantics(self.get_merge_with_legacy_semantics())
            .max_depth(self.get_max_depth())
            .max_value_bytes(usize::MAX);
        options.unmarshal(text).map_err(without_line)
    }

    pub(crate) fn unmarshal_tree<'a, T: JsonUnmarshalOwned>(
        &self,
        tree: impl Tree<'a>,
    ) -> Result<T> {
        self.unmarshal(&to_text(tree)?).map_err(without_line)
    }
}

/// The caller never sees the text that the line and column would refer to.
pub(crate) fn without_line(mut error: Error) -> Error {
    if let Some(position) = error.position_mut() {
        position.line_column = None;
    }
    error
}
