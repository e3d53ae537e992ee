//! Takes in keywords that were written by hand or by another library.

use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::{Purpose, Renderer, llm};
use crate::error::Result;
use crate::pointer::Pointer;
use crate::schema::definitions::Definition;
use crate::schema::keywords::{set, walk};
use crate::value::{Map, Value};

impl Renderer<'_> {
    /// Moves the `$defs` of `keywords` among the definitions, and returns the rest.
    pub(super) fn import(&mut self, keywords: &Value) -> Result<Value> {
        let mut root = keywords.clone();
        let mut own = Map::new();
        if let Some(keywords) = root.as_object_mut() {
            keywords.remove("$schema");
            if let Some(Value::Object(named)) = keywords.remove("$defs") {
                own = named;
            }
        }
        let first = self.definitions.len();
        let mut numbers = BTreeMap::from_iter(own.keys().zip(first..).map(|(name, number)| {
            (
                alloc::format!("#{}", Pointer::from_iter(["$defs", name])),
                number,
            )
        }));
        // The root is inlined, so a reference to it needs a copy. One that nothing uses is left out.
        let mut is_recursive = false;
        for schema in own.values_mut().chain([&mut root]) {
            walk(schema, &mut |schema| is_recursive |= schema["$ref"] == "#");
        }
        let mut named = Vec::from_iter(own);
        if is_recursive {
            numbers.insert("#".into(), first + named.len());
            named.push((
                root["title"].as_str().unwrap_or("Value").into(),
                root.clone(),
            ));
        }
        let renumbered = |mut schema: Value| {
            walk(&mut schema, &mut |schema| {
                if let Some(number) = schema["$ref"]
                    .as_str()
                    .and_then(|target| numbers.get(&unescaped(target)))
                {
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
                direction: self.direction(),
                schema,
            });
        }
        self.admitted(renumbered(root))
    }

    /// Holds keywords that this crate did not choose to the rules of the purpose.
    pub(super) fn admitted(&self, schema: Value) -> Result<Value> {
        match self.purpose {
            Purpose::Llm => {
                llm::tighten(schema).map_err(|reason| self.unsupported(reason, llm::GIVE_SHAPE))
            }
            _ => Ok(schema),
        }
    }
}

/// Undoes the percent signs of a URI.
fn unescaped(target: &str) -> String {
    let mut pieces = target.split('%');
    let mut bytes = Vec::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece
            .get(..2)
            .and_then(|digits| u8::from_str_radix(digits, 16).ok())
        {
            Some(byte) => bytes.extend([byte].iter().chain(&piece.as_bytes()[2..])),
            None => bytes.extend(b"%".iter().chain(piece.as_bytes())),
        }
    }
    String::from_utf8_lossy(&bytes).into()
}
