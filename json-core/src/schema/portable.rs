//! The last touches to a schema that other tools read, many of which know only part of the draft.

use alloc::format;
use alloc::vec::Vec;

use super::keywords::{
    described, distinct, has_type, keywords_of, null, remove, set, type_of, walk,
};
use crate::json;
use crate::value::Value;

/// Respells `root` with its meaning kept. MCP clients drop all of a server's tools if a property's
/// schema is a boolean or an object has no `properties`, and few tools show a `$comment`.
pub(super) fn make_portable(root: &mut Value) {
    keywords_of(root);
    walk(root, &mut |schema| {
        split_enum(schema);
        if has_type(schema, "object") {
            let properties = keywords_of(&mut schema["properties"]).values_mut();
            properties.for_each(|each| _ = keywords_of(each));
        }
        if let Some(Value::String(note)) = remove(schema, "$comment") {
            let docs = match schema["description"].as_str() {
                Some(docs) => format!("{docs}\n\n{note}"),
                None => note,
            };
            *schema = described(schema.take(), &docs);
        }
    });
}

/// Gives each type among the values of an `enum` a branch of its own.
pub(super) fn split_enum(schema: &mut Value) {
    if schema["type"].is_string() || schema.get("anyOf").is_some() {
        return;
    }
    let Some(Value::Array(values)) = remove(schema, "enum") else {
        return;
    };
    let branch = |name| {
        let values = values.iter().filter(|value| type_of(value) == name);
        match name {
            "null" => null(),
            _ => json!({"type": name, "enum": Value::from_iter(values.cloned())}),
        }
    };
    let mut branches = Vec::from_iter(distinct(values.iter().map(type_of)).into_iter().map(branch));
    remove(schema, "type");
    match &mut branches[..] {
        [only] => keywords_of(schema).append(keywords_of(only)),
        _ => set(schema, "anyOf", branches),
    }
}
