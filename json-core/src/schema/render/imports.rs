//! Takes in keywords that were written by hand or by another library.

use alloc::collections::BTreeMap;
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
        let targets =
            (own.keys()).map(|name| alloc::format!("#{}", Pointer::from_iter(["$defs", name])));
        let mut numbers = BTreeMap::from_iter(targets.zip(first..));
        // The root is inlined, so a reference to it needs a copy. One that nothing uses is left out.
        let mut is_recursive = false;
        for schema in own.values_mut().chain([&mut root]) {
            walk(schema, &mut |schema| is_recursive |= schema["$ref"] == "#");
        }
        let mut named = Vec::from_iter(own);
        if is_recursive {
            numbers.insert("#".into(), first + named.len());
            let name = root["title"].as_str().unwrap_or("Value");
            named.push((name.into(), root.clone()));
        }
        let renumbered = |mut schema: Value| {
            walk(&mut schema, &mut |schema| {
                let target = schema["$ref"].as_str().map(unescaped);
                if let Some(number) = target.and_then(|target| numbers.get(&target)) {
                    set(schema, "$ref", *number);
                }
            });
            schema
        };
        for (name, schema) in named {
            let schema = self.admitted(renumbered(schema))?;
            self.definitions.push(Definition {
                type_id: None,
                name,
                direction: self.direction,
                schema,
            });
        }
        self.admitted(renumbered(root))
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
