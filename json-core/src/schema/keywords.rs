//! Builds and walks the JSON of schemas.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};
use core::ops::{Bound, RangeInclusive};

use crate::json;
use crate::value::{Map, Number, Value};

pub(super) const ANYTHING: Value = Value::Bool(true);
pub(super) const NOTHING: Value = Value::Bool(false);

/// The keywords of `schema`, which becomes an object if it was a boolean.
pub(super) fn keywords_of(schema: &mut Value) -> &mut Map {
    match schema {
        Value::Object(keywords) => return keywords,
        Value::Bool(false) => *schema = json!({"not": {}}),
        _ => *schema = json!({}),
    }
    keywords_of(schema)
}

pub(super) fn set(schema: &mut Value, keyword: &str, value: impl Into<Value>) {
    keywords_of(schema).insert(keyword.into(), value.into());
}

pub(super) fn with(mut schema: Value, keyword: &str, value: impl Into<Value>) -> Value {
    set(&mut schema, keyword, value);
    schema
}

pub(super) fn remove(schema: &mut Value, keyword: &str) -> Option<Value> {
    schema.as_object_mut()?.remove(keyword)
}

/// Adds a keyword, unless its value is `true` or empty, and so says nothing.
pub(super) fn say(schema: &mut Value, keyword: &str, value: impl Into<Value>) {
    let value = value.into();
    if ![ANYTHING, json!({}), json!([])].contains(&value) {
        set(schema, keyword, value);
    }
}

/// Puts `docs` first among the keywords.
pub(super) fn described(mut schema: Value, docs: &str) -> Value {
    keywords_of(&mut schema).shift_insert(0, "description".into(), docs.into());
    schema
}

/// The list under `keyword`, which is empty if there is none.
pub(super) fn list<'s>(schema: &'s Value, keyword: &str) -> &'s [Value] {
    schema[keyword].as_array().map_or(&[], Vec::as_slice)
}

pub(super) fn has_type(schema: &Value, name: &str) -> bool {
    schema["type"] == name || list(schema, "type").iter().any(|each| each == name)
}

pub(super) fn type_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_integer() => "integer",
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}

/// Whether the keyword only tells of a value, and rules none out.
pub(super) fn is_annotation(keyword: &str) -> bool {
    matches!(
        keyword,
        "title" | "description" | "$comment" | "$id" | "examples" | "format"
    ) || matches!(keyword, "default" | "deprecated" | "readOnly" | "writeOnly")
        || keyword.starts_with("x-")
}

/// What `keywords` say, as sentences.
pub(super) fn in_words(mut keywords: Map) -> String {
    const NUMBER: [(&str, &str); 4] = [
        ("minimum", "at least"),
        ("exclusiveMinimum", "more than"),
        ("maximum", "at most"),
        ("exclusiveMaximum", "less than"),
    ];
    const LENGTH: [(&str, &str); 4] = [
        ("minLength", "at least"),
        ("minItems", "at least"),
        ("maxLength", "at most"),
        ("maxItems", "at most"),
    ];
    let mut sentences = Vec::new();
    for (subject, sides) in [("number", NUMBER), ("length", LENGTH)] {
        let side = |(keyword, words)| Some(format!("{words} {}", keywords.remove(keyword)?));
        let sides = Vec::from_iter(sides.into_iter().filter_map(side)).join(" and ");
        sentences.extend((!sides.is_empty()).then(|| format!("The {subject} must be {sides}.")));
    }
    sentences.extend(keywords.iter().map(sentence));
    sentences.join(" ")
}

fn sentence((keyword, value): (&str, &Value)) -> String {
    match (keyword, value.as_str()) {
        ("pattern", Some(text)) => format!("It must match the regular expression `{text}`."),
        ("format", Some(name)) => format!("It must be in the format `{name}`."),
        ("contentEncoding", Some(name)) => format!("It must be encoded in {name}."),
        ("not", _) if !value["const"].is_null() => format!("It must not be {}.", value["const"]),
        ("enum", _) => format!("It must be one of {value}."),
        ("examples", _) => format!("Examples: {value}."),
        ("uniqueItems", _) if *value == true => "Its elements must all differ.".into(),
        ("deprecated", _) if *value == true => "It is deprecated.".into(),
        _ => format!("It must fit the JSON Schema `{}`.", json!({keyword: value})),
    }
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

/// Adds a condition: its keywords stand beside the others, unless that would change their meaning.
pub(super) fn and(mut schema: Value, condition: Value) -> Value {
    let clashes = |keyword: &str| match keyword {
        // These look at the keywords beside them.
        "properties" | "patternProperties" | "additionalProperties" | "items" => true,
        _ => !is_annotation(keyword) && schema.get(keyword).is_some(),
    };
    match condition {
        Value::Object(more) if !more.keys().any(clashes) => return overlaid(schema, more),
        _ => push(&mut schema, "allOf", condition),
    }
    schema
}

/// Adds `value` to the list under `keyword`.
pub(super) fn push(schema: &mut Value, keyword: &str, value: Value) {
    match keywords_of(schema).entry(keyword).or_insert(json!([])) {
        Value::Array(list) if !list.contains(&value) => list.push(value),
        _ => {}
    }
}

/// Adds `min{noun}` and `max{noun}` for the ends of `len`, where they rule anything out.
pub(super) fn counted(mut schema: Value, len: &RangeInclusive<usize>, noun: &str) -> Value {
    if *len.start() > 0 {
        set(&mut schema, &format!("min{noun}"), *len.start());
    }
    if *len.end() < usize::MAX {
        set(&mut schema, &format!("max{noun}"), *len.end());
    }
    schema
}

pub(super) fn bounded(mut schema: Value, (least, most): &(Bound<Number>, Bound<Number>)) -> Value {
    for (bound, inclusive, exclusive) in [
        (least, "minimum", "exclusiveMinimum"),
        (most, "maximum", "exclusiveMaximum"),
    ] {
        match bound {
            Bound::Included(end) => set(&mut schema, inclusive, end.clone()),
            Bound::Excluded(end) => set(&mut schema, exclusive, end.clone()),
            Bound::Unbounded => {}
        }
    }
    schema
}

pub(super) fn null() -> Value {
    json!({"type": "null"})
}

pub(super) fn or_null(schema: Value, has_null: bool) -> Value {
    match has_null {
        true => any_of([schema, null()]),
        false => schema,
    }
}

pub(super) fn matching(pattern: impl Into<String>) -> Value {
    json!({"type": "string", "pattern": pattern.into()})
}

/// Just these strings, integers or booleans.
pub(super) fn one_of_values(values: impl IntoIterator<Item: Into<Value>>) -> Value {
    let values = distinct(values.into_iter().map(Into::into));
    let types = of_types(values.iter().map(type_of));
    match values.is_empty() {
        true => NOTHING,
        false => with(types, "enum", values),
    }
}

/// What fits `schema`, but none of `values`.
pub(super) fn except(schema: Value, values: Vec<Value>) -> Value {
    match values.is_empty() {
        true => schema,
        false => and(schema, json!({"not": {"enum": values}})),
    }
}

pub(super) fn of_types<'n>(names: impl IntoIterator<Item = &'n str>) -> Value {
    match &distinct(names)[..] {
        [only] => json!({"type": only}),
        names => json!({"type": names}),
    }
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
    let (has_null, mut branches) = (branches.contains(&null()), distinct(branches));
    branches.retain(|branch| *branch != NOTHING && *branch != null());
    if has_null && !(branches.len() == 1 && make_nullable(&mut branches[0])) {
        branches.push(null());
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
    let is_blind = (BLIND_TO_TYPE.iter()).any(|keyword| schema.get(*keyword).is_some());
    match &schema["type"] {
        _ if is_blind => return false,
        Value::Null => return false,
        Value::Array(_) => push(schema, "type", "null".into()),
        only if *only == "null" => {}
        _ => schema["type"] = json!([schema["type"], "null"]),
    }
    if schema.get("enum").is_some() {
        push(schema, "enum", Value::Null);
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
        let inner = match keyword {
            "allOf" | "anyOf" | "oneOf" | "prefixItems" => {
                value.as_array_mut().into_iter().flatten().collect()
            }
            "properties" | "patternProperties" | "dependentSchemas" | "$defs" => {
                Vec::from_iter(value.as_object_mut().into_iter().flat_map(Map::values_mut))
            }
            "additionalProperties" | "unevaluatedProperties" | "propertyNames" => vec![value],
            "items" | "unevaluatedItems" | "contains" | "contentSchema" => vec![value],
            "not" | "if" | "then" | "else" => vec![value],
            _ => continue,
        };
        inner.into_iter().for_each(|each| walk(each, visit));
    }
    visit(schema);
}
