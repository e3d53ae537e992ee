//! Takes in keywords that were written by hand or by another library.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use super::Renderer;
use crate::error::Result;
use crate::pointer::Pointer;
use crate::schema::definitions::Definition;
use crate::schema::keywords::{keywords_of, remove, set, walk};
use crate::value::Value;

impl Renderer<'_> {
    /// Moves the `$defs` of `keywords` among the definitions, and returns the rest.
    pub(super) fn import(&mut self, keywords: &Value) -> Result<Value> {
        let mut root = keywords.clone();
        remove(&mut root, "$schema");
        let mut own = keywords_of(&mut remove(&mut root, "$defs").unwrap_or_default()).clone();
        let first = self.definitions.len();
        let target_of = |name| format!("#{}", Pointer::from_iter(["$defs", name]));
        let targets = Vec::from_iter(own.keys().map(target_of).chain(["#".into()]));
        let mut is_recursive = false;
        for schema in own.values_mut().chain([&mut root]) {
            walk(schema, &mut |schema| {
                let target = unescaped(schema["$ref"].as_str().unwrap_or_default());
                if let Some(position) = targets.iter().position(|each| *each == target) {
                    is_recursive |= target == "#";
                    set(schema, "$ref", first + position);
                }
            });
        }
        // The root is inlined, so a reference to it needs a copy.
        let title = root["title"].as_str().unwrap_or("Value");
        let copy = is_recursive.then(|| (title.into(), root.clone()));
        for (name, schema) in own.into_iter().chain(copy) {
            self.definitions.push(Definition {
                type_id: None,
                name,
                direction: self.direction,
                schema: self.admitted(schema)?,
            });
        }
        self.admitted(root)
    }
}

/// Undoes the percent signs of a URI.
fn unescaped(target: &str) -> String {
    let mut pieces = target.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let digits = piece.get(..2).unwrap_or_default();
        match u8::from_str_radix(digits, 16).ok() {
            Some(byte) => bytes.extend([byte].iter().chain(&piece.as_bytes()[2..])),
            None => bytes.extend(b"%".iter().chain(piece.as_bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into()
}
