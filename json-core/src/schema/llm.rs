//! The narrow kind of schema that OpenAI, Anthropic and Gemini all hold their models to.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::vec::Vec;
use core::mem::take;

use super::definitions::{Definition, Document, referent, uses};
use super::keywords::{NOTHING, has_type, in_words, is_annotation, noted, null, remove, set, walk};
use super::portable::{make_portable, split_enum};
use crate::error::{Error, ErrorKind, Result};
use crate::json;
use crate::value::{Map, Value};

/// The formats that all three document.
const FORMATS: [&str; 3] = ["date-time", "date", "time"];

/// How many recursive types may stand inside each other. OpenAI allows ten levels in all.
const MOST_UNROLLED: usize = 5;

pub(super) fn no_shape() -> Error {
    refusal("a value of any shape cannot be described with closed objects")
}

fn refusal(reason: &'static str) -> Error {
    Error::new(ErrorKind::Unsupported, reason)
        .with_hint("give the field another type, or `schema_as`")
}

pub(super) fn no_names() -> Error {
    refusal("a map cannot be a closed object, since its names are not known")
        .with_hint("use a struct, or a `Vec` of entries")
}

/// Narrows a schema to that kind, or says why it cannot be. What is taken out goes in `$comment`.
pub(super) fn tighten(schema: &mut Value) -> Result<()> {
    if *schema == NOTHING {
        return Ok(());
    }
    if let Some(only) = remove(schema, "const") {
        set(schema, "enum", [only]);
    }
    if schema.get("anyOf").is_none()
        && let Some(branches) = remove(schema, "oneOf")
    {
        set(schema, "anyOf", branches);
    }
    split_enum(schema);
    let has = |name: &str| schema.get(name).is_some();
    if has("allOf") || has("oneOf") || has("anyOf") && has("type") {
        return Err(refusal(
            "schemas that must all hold cannot be described with `anyOf` alone",
        ));
    }
    if !(has("type") || has("$ref") || has("anyOf")) {
        return Err(no_shape());
    }
    if has_type(schema, "object") {
        close(schema)?;
    }
    if has_type(schema, "array") {
        unify_items(schema)?;
    }
    put_in_words(schema);
    for (keyword, value) in schema.as_object_mut().into_iter().flat_map(Map::iter_mut) {
        match (keyword, value) {
            ("items", item) => tighten(item)?,
            ("anyOf", Value::Array(all)) => all.iter_mut().try_for_each(tighten)?,
            ("properties" | "$defs", Value::Object(all)) => {
                all.values_mut().try_for_each(tighten)?
            }
            _ => {}
        }
    }
    Ok(())
}

/// Makes an object require all its members, and allow no others.
fn close(object: &mut Value) -> Result<()> {
    let names = match object["properties"].as_object() {
        Some(properties) => Value::from_iter(properties.keys()),
        None if object["additionalProperties"] == NOTHING => json!([]),
        None => return Err(no_names()),
    };
    set(object, "required", names);
    set(object, "additionalProperties", false);
    Ok(())
}

/// Gives an array one schema for all its elements. What is said of each goes in its own words.
fn unify_items(array: &mut Value) -> Result<()> {
    let elements = remove(array, "prefixItems");
    let elements = elements.iter().filter_map(Value::as_array).flatten();
    for (number, mut element) in (1_usize..).zip(elements.cloned()) {
        tighten(&mut element)?;
        let words = ["description", "$comment"].map(|name| remove(&mut element, name));
        let words = Vec::from_iter(words.iter().flatten().filter_map(Value::as_str)).join(" ");
        if !words.is_empty() {
            *array = noted(take(array), &format!("Element {number}: {words}"));
        }
        if array["items"].is_object() && array["items"] != element {
            let error = refusal("a tuple of several types cannot be described with `items` alone");
            return Err(error.with_hint("give its elements names"));
        }
        set(array, "items", element);
    }
    match array.get("items") {
        None if array["maxItems"] == 0 => set(array, "items", null()),
        None => return Err(no_shape()),
        Some(_) => {}
    }
    Ok(())
}

/// Whether all three services document the keyword.
fn is_documented(keyword: &str) -> bool {
    matches!(keyword, "type" | "enum" | "anyOf" | "format")
        || matches!(keyword, "title" | "description" | "$comment")
        || matches!(keyword, "$ref" | "$defs" | "items" | "minItems")
        || matches!(keyword, "properties" | "required" | "additionalProperties")
}

/// Replaces the keywords that some service refuses with sentences.
fn put_in_words(schema: &mut Value) {
    let (is_string, is_boolean) = (has_type(schema, "string"), schema["type"] == "boolean");
    let mut refused = Map::new();
    for (keyword, value) in schema.as_object_mut().map(take).into_iter().flatten() {
        match &*keyword {
            "format" if !is_string => continue,
            "enum" if is_boolean => {}
            "minItems" if value.as_u64() > Some(1) => set(schema, &keyword, 1),
            "format" if !FORMATS.iter().any(|known| value == *known) => {}
            "examples" | "deprecated" => {}
            name if is_documented(name) => {
                set(schema, &keyword, value);
                continue;
            }
            name if is_annotation(name) => continue,
            _ => {}
        }
        refused.insert(keyword, value);
    }
    *schema = noted(take(schema), &in_words(refused));
}

/// Copies definitions so that none refers to itself, which Anthropic and Gemini refuse.
#[derive(Default)]
struct Unroller {
    originals: Vec<Definition>,
    copies: Vec<Definition>,
    /// The copy of each original at each depth, unless no value fits it.
    numbers: BTreeMap<(usize, usize), Option<usize>>,
}

impl Unroller {
    fn unroll(&mut self, schema: &mut Value, depth: usize) {
        walk(schema, &mut |schema| match referent(schema) {
            Some(original) => match self.copy(original, depth) {
                Some(number) => set(schema, "$ref", number),
                None => *schema = NOTHING,
            },
            None => prune(schema),
        });
    }

    fn copy(&mut self, original: usize, depth: usize) -> Option<usize> {
        if let Some(known) = self.numbers.get(&(original, depth)) {
            return *known;
        }
        let mut copy = self.originals[original].clone();
        let reached = uses(&copy.schema, |number| self.originals[number].schema.clone());
        match depth + usize::from(reached.contains_key(&original)) {
            inner @ ..=MOST_UNROLLED => self.unroll(&mut copy.schema, inner),
            _ => copy.schema = NOTHING,
        }
        let number = (copy.schema != NOTHING).then_some(self.copies.len());
        self.copies.push(copy);
        self.numbers.insert((original, depth), number);
        number
    }
}

/// Takes out the parts that no value fits. If the schema needs one of them, no value fits it.
fn prune(schema: &mut Value) {
    if let Some(Value::Array(branches)) = schema.get_mut("anyOf") {
        branches.retain(|branch| *branch != NOTHING);
    }
    let mut members = schema["properties"].as_object().into_iter().flatten();
    let has_no_items = schema["items"] == NOTHING;
    if schema["anyOf"] == json!([])
        || members.any(|(_, member)| *member == NOTHING)
        || has_no_items && schema["minItems"].as_u64() > Some(0)
    {
        *schema = has_type(schema, "null").then(null).unwrap_or(NOTHING);
    } else if has_no_items {
        set(schema, "items", null());
        set(schema, "maxItems", 0);
    }
}

/// Gives the whole schema its last form, with no recursion, in which each `$ref` stands alone.
pub(super) fn finish((mut root, originals): (Value, Vec<Definition>)) -> Result<Value> {
    let mut unroller = Unroller {
        originals,
        ..Unroller::default()
    };
    unroller.unroll(&mut root, 0);
    let mut root = Document::new((root, unroller.copies)).standing_alone();
    if root["type"] != "object" {
        let error = refusal("the root must be one object, and this type is not");
        return Err(error.with_hint("make it a field of a struct"));
    }
    tighten(&mut root)?;
    make_portable(&mut root);
    walk(&mut root, &mut |schema| {
        let has_more = schema.as_object().is_some_and(|all| all.len() > 1);
        if has_more && let Some(target) = remove(schema, "$ref") {
            set(schema, "anyOf", json!([{"$ref": target}]));
        }
    });
    Ok(root)
}
