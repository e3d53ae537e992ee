//! Builds and walks the JSON of schemas.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::json;
use crate::value::{Map, Value};

pub(super) const ANYTHING: Value = Value::Bool(true);
pub(super) const NOTHING: Value = Value::Bool(false);

/// The keywords of `schema`, which becomes an object if it was a boolean.
pub(super) fn keywords_of(schema: &mut Value) -> &mut Map {
    match schema {
        Value::Object(keywords) => keywords,
        _ => {
            *schema = if *schema == NOTHING {
                json!({"not": {}})
            } else {
                json!({})
            };
            keywords_of(schema)
        }
    }
}

pub(super) fn set(schema: &mut Value, keyword: &str, value: impl Into<Value>) {
    keywords_of(schema).insert(keyword.into(), value.into());
}

pub(super) fn with(mut schema: Value, keyword: &str, value: impl Into<Value>) -> Value {
    set(&mut schema, keyword, value);
    schema
}

/// Puts `docs`, if there are any, first among the keywords.
pub(super) fn described(mut schema: Value, docs: &str) -> Value {
    if !docs.is_empty() {
        keywords_of(&mut schema).shift_insert(0, "description".into(), docs.into());
    }
    schema
}

/// Adds something that no keyword can say.
pub(super) fn noted(schema: Value, note: &str) -> Value {
    if note.is_empty() {
        return schema;
    }
    let note = match schema["$comment"].as_str() {
        Some(earlier) => format!("{earlier} {note}"),
        None => note.into(),
    };
    with(schema, "$comment", note)
}

/// Adds conditions, each of them a schema.
pub(super) fn and(mut schema: Value, mut conditions: Vec<Value>) -> Value {
    let keywords = keywords_of(&mut schema);
    conditions.retain_mut(|condition| {
        let more = keywords_of(condition);
        let clashes = more.keys().any(|keyword| keywords.contains_key(keyword));
        if !clashes {
            keywords.append(more);
        }
        clashes
    });
    match conditions.is_empty() {
        true => schema,
        false => with(schema, "allOf", conditions),
    }
}

pub(super) fn null() -> Value {
    json!({"type": "null"})
}

pub(super) fn matching(pattern: impl Into<String>) -> Value {
    json!({"type": "string", "pattern": Value::from(pattern.into())})
}

/// Just these strings, integers or booleans.
pub(super) fn one_of_values(values: Vec<Value>) -> Value {
    let type_of = |value: &Value| match value {
        Value::String(_) => "string",
        Value::Bool(_) => "boolean",
        _ => "integer",
    };
    let mut types = distinct(values.iter().map(type_of));
    let types = match types.len() {
        0 => return NOTHING,
        1 => Value::from(types.remove(0)),
        _ => Value::from(types),
    };
    with(with(ANYTHING, "type", types), "enum", distinct(values))
}

pub(super) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut kept = Vec::new();
    for item in items {
        if !kept.contains(&item) {
            kept.push(item);
        }
    }
    kept
}

/// Whatever fits one of the `alternatives`, said as briefly as can be.
pub(super) fn any_of(alternatives: impl IntoIterator<Item = Value>) -> Value {
    let mut branches = Vec::new();
    for mut alternative in alternatives {
        let is_bare = (alternative.as_object()).is_some_and(|keywords| keywords.len() == 1);
        match alternative.get_mut("anyOf").and_then(Value::as_array_mut) {
            Some(inner) if is_bare => branches.append(inner),
            _ => branches.push(alternative),
        }
    }
    if branches.contains(&ANYTHING) {
        return ANYTHING;
    }
    branches.retain(|branch| *branch != NOTHING);
    let mut branches = distinct(branches);
    if let Some(at) = branches.iter().position(|branch| *branch == null()) {
        branches.remove(at);
        let is_taken = match &mut branches[..] {
            [only] => make_nullable(only),
            _ => false,
        };
        if !is_taken {
            branches.push(null());
        }
    }
    match branches.len() {
        0 => NOTHING,
        1 => branches.remove(0),
        _ => with(ANYTHING, "anyOf", branches),
    }
}

/// Adds `null` to the types of `schema`, unless some keyword would still refuse it.
fn make_nullable(schema: &mut Value) -> bool {
    const BLIND_TO_TYPE: [&str; 7] = ["$ref", "allOf", "anyOf", "oneOf", "not", "if", "const"];
    let mut types = match &schema["type"] {
        _ if BLIND_TO_TYPE
            .iter()
            .any(|keyword| schema.get(*keyword).is_some()) =>
        {
            return false;
        }
        Value::Array(types) => types.clone(),
        Value::Null => return false,
        only => alloc::vec![only.clone()],
    };
    types.push("null".into());
    match distinct(types) {
        types if types.len() > 1 => set(schema, "type", types),
        _ => {}
    }
    if let Some(values) = schema.get_mut("enum").and_then(Value::as_array_mut)
        && !values.contains(&Value::Null)
    {
        values.push(Value::Null);
    }
    true
}

/// `base`, with the keywords of `over` in place of its own.
pub(super) fn overlaid(mut base: Value, over: Map) -> Value {
    for (keyword, value) in over {
        base = match (&*keyword, value.as_str()) {
            ("description", Some(docs)) => described(base, docs),
            ("$comment", Some(note)) => noted(base, note),
            _ => with(base, &keyword, value),
        };
    }
    base
}

/// Gives `visit` each schema inside `schema`, the inner before the outer, and then `schema` itself.
pub(super) fn walk(schema: &mut Value, visit: &mut dyn FnMut(&mut Value)) {
    for (keyword, value) in schema.as_object_mut().into_iter().flat_map(Map::iter_mut) {
        match (keyword, value) {
            ("allOf" | "anyOf" | "oneOf" | "prefixItems", Value::Array(schemas)) => {
                schemas.iter_mut().for_each(|schema| walk(schema, visit));
            }
            (
                "properties" | "patternProperties" | "dependentSchemas" | "$defs",
                Value::Object(schemas),
            ) => {
                schemas.values_mut().for_each(|schema| walk(schema, visit));
            }
            (
                "items"
                | "contains"
                | "additionalProperties"
                | "propertyNames"
                | "not"
                | "if"
                | "then"
                | "else"
                | "unevaluatedItems"
                | "unevaluatedProperties"
                | "contentSchema",
                schema,
            ) => walk(schema, visit),
            _ => {}
        }
    }
    visit(schema);
}
