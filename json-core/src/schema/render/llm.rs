//! The narrow kind of schema that language models are held to.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::error::{Error, ErrorKind, Result};
use crate::pointer::Pointer;
use crate::schema::keywords::{ANYTHING, described, keywords_of, set, walk, with};
use crate::value::Value;

pub(super) const NO_SHAPE: &str = "a value of any shape cannot be described with closed objects";
pub(super) const GIVE_SHAPE: &str = "give the field another type, or `schema_as`";

fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name
        || schema["type"]
            .as_array()
            .is_some_and(|types| types.iter().any(|each| each == name))
}

/// Narrows hand-written keywords to that kind, or says why they cannot be.
pub(super) fn tighten(mut schema: Value) -> Result<Value, &'static str> {
    let mut refusal = None;
    walk(&mut schema, &mut |schema| {
        let is_object = has_type(schema, "object");
        let is_number = has_type(schema, "integer") || has_type(schema, "number");
        let is_list = has_type(schema, "array") && schema["maxItems"] != 0;
        if *schema == ANYTHING {
            refusal = Some(NO_SHAPE);
        }
        let Some(keywords) = schema.as_object_mut() else {
            return;
        };
        let has_any = |names: &[&str]| names.iter().any(|name| keywords.contains_key(name));
        if !has_any(&["type", "$ref", "anyOf", "oneOf", "enum", "const"])
            || is_list && !has_any(&["items", "prefixItems"])
        {
            refusal = Some(NO_SHAPE);
        } else if has_any(&["allOf"])
            || has_any(&["oneOf"]) && has_any(&["anyOf"])
            || is_object && has_any(&["oneOf", "anyOf"])
        {
            refusal = Some("schemas that must all hold cannot be described with `anyOf` alone");
        } else if is_object
            && !has_any(&["properties"])
            && keywords
                .get("additionalProperties")
                .is_none_or(|others| *others != false)
        {
            refusal = Some("a map cannot be a closed object, since its names are not known");
        }
        if let Some(branches) = keywords.remove("oneOf") {
            keywords.insert("anyOf".into(), branches);
        }
        keywords.retain(|keyword, _| keyword != "default" && !(is_number && keyword == "format"));
        if is_object {
            let names = Vec::from_iter(
                keywords_of(&mut schema["properties"])
                    .keys()
                    .map(String::from),
            );
            set(schema, "required", names);
            set(schema, "additionalProperties", false);
        }
    });
    refusal.map_or(Ok(schema), Err)
}

/// Checks the root, moves the notes into the descriptions, and leaves each `$ref` alone.
pub(in crate::schema) fn finish(mut root: Value) -> Result<Value> {
    if root["type"] != "object" {
        let error = Error::new(
            ErrorKind::Unsupported,
            "the root must be one object, and this type is not",
        );
        return Err(error
            .with_hint("make it a field of a struct")
            .at(Pointer::new(), 0));
    }
    walk(&mut root, &mut |schema| {
        let Some(keywords) = schema.as_object_mut() else {
            return;
        };
        if keywords.len() > 1
            && let Some(target) = keywords.remove("$ref")
        {
            keywords.insert("anyOf".into(), [with(ANYTHING, "$ref", target)].into());
        }
        if let Some(Value::String(note)) = keywords.remove("$comment") {
            let docs = match keywords.get("description").and_then(Value::as_str) {
                Some(docs) => format!("{docs}\n\n{note}"),
                None => note,
            };
            *schema = described(schema.take(), &docs);
        }
    });
    Ok(root)
}
