//! Holds a `like_serde` type to serde_json, on an input and on changes to it. The check of ported
//! crates uses this file too.

use std::fmt::Debug;

use json_core::{ErrorKind, JsonMarshal, JsonUnmarshalOwned, Value};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub trait Ported: Serialize + DeserializeOwned + JsonMarshal + JsonUnmarshalOwned + Debug {}

impl<T: Serialize + DeserializeOwned + JsonMarshal + JsonUnmarshalOwned + Debug> Ported for T {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Accepted,
    Refused,
    /// serde reads a struct from an array of its fields, and sometimes a variant from its index.
    /// This library does neither.
    ByPosition,
}

/// Values of every kind, to put where another is expected.
const STRANGERS: &[&str] = &[
    "null",
    "true",
    "0",
    "1",
    "-1",
    "300",
    "2.5",
    "4294967296",
    r#""""#,
    r#""text""#,
    "[]",
    "[null]",
    "[1,2]",
    r#"["a"]"#,
    "{}",
    r#"{"stranger":1}"#,
];

/// How many ways [`change`] has to change one value.
pub const CHANGES: usize = STRANGERS.len() + 3;

/// The pointer of every value in `tree`.
pub fn pointers(tree: &Value) -> Vec<String> {
    let inside = |token: String, child| {
        let token = token.replace('~', "~0").replace('/', "~1");
        pointers(child)
            .into_iter()
            .map(move |rest| format!("/{token}{rest}"))
    };
    let mut found = vec![String::new()];
    match tree {
        Value::Array(items) => found.extend(
            (0..)
                .zip(items)
                .flat_map(|(i, item)| inside(format!("{i}"), item)),
        ),
        Value::Object(members) => found.extend(
            members
                .iter()
                .flat_map(|(name, value)| inside(name.to_string(), value)),
        ),
        _ => {}
    }
    found
}

/// The text of `tree` with the value at `pointer` replaced, removed, added to or reversed.
pub fn change(tree: &Value, pointer: &str, way: usize) -> String {
    let mut tree = tree.clone();
    match (
        way.checked_sub(STRANGERS.len()),
        tree.pointer_mut(pointer).unwrap(),
    ) {
        (None, value) => *value = json_core::unmarshal(STRANGERS[way]).unwrap(),
        (Some(0), Value::Object(members)) => drop(members.insert("unknown".into(), Value::from(1))),
        (Some(0), Value::Array(items)) => items.extend(items.last().cloned()),
        (Some(1), Value::Object(members)) => {
            let all: Vec<_> = std::mem::take(members).into_iter().collect();
            *members = all.into_iter().rev().collect();
        }
        (Some(1), Value::Array(items)) => items.reverse(),
        _ => remove(&mut tree, pointer),
    }
    tree.to_string()
}

fn remove(tree: &mut Value, pointer: &str) {
    let Some((parent, token)) = pointer.rsplit_once('/') else {
        return;
    };
    match tree.pointer_mut(parent) {
        Some(Value::Array(items)) => drop(items.remove(token.parse().unwrap())),
        Some(Value::Object(members)) => {
            drop(members.remove(&token.replace("~1", "/").replace("~0", "~")))
        }
        _ => {}
    }
}

/// Reads `input` with both libraries, and writes what each has read. `Err` says how they differ.
pub fn compare<T: Ported>(input: &str) -> Result<Verdict, String> {
    let differ = |how: String| {
        Err(format!(
            "{}: {how}\n  on {input}",
            std::any::type_name::<T>()
        ))
    };
    let ours = json_core::unmarshal::<T>(input);
    let streamed = json_core::unmarshal_read::<T>(input.as_bytes());
    let place = |error: &json_core::Error| (error.kind(), error.offset());
    if ours.as_ref().err().map(place) != streamed.as_ref().err().map(place) {
        return differ(format!("a slice gives {ours:?}, and a reader {streamed:?}"));
    }
    match (ours, serde_json::from_str::<T>(input)) {
        (Err(_), Err(_)) => Ok(Verdict::Refused),
        (Ok(ours), Err(error)) => differ(format!("read as {ours:?}, but serde_json says: {error}")),
        (Err(error), Ok(theirs)) if is_refused_by_position(input, &theirs, &error) => {
            Ok(Verdict::ByPosition)
        }
        (Err(error), Ok(theirs)) => differ(format!("{error}, but serde_json reads {theirs:?}")),
        (Ok(ours), Ok(theirs)) => {
            // Two hash maps of the same entries differ in their order, and a `Value` does not.
            let sorted = |value| serde_json::to_value(value).ok();
            let debugged = |value: &T| {
                let mut text = format!("{value:?}").into_bytes();
                text.sort_unstable();
                text
            };
            if sorted(&ours) != sorted(&theirs) || debugged(&ours) != debugged(&theirs) {
                return match is_read_by_position(input, &theirs, None) {
                    true => Ok(Verdict::ByPosition),
                    false => differ(format!("read as {ours:?}, and by serde_json as {theirs:?}")),
                };
            }
            compare_written(&ours).map_or_else(differ, |()| Ok(Verdict::Accepted))
        }
    }
}

pub fn compare_written<T: Serialize + JsonMarshal>(value: &T) -> Result<(), String> {
    match (json_core::marshal(value), serde_json::to_string(value)) {
        (Err(_), Err(_)) => Ok(()),
        (Ok(ours), Ok(theirs)) if ours == theirs || differ_in_exponents(&ours, &theirs) => Ok(()),
        (ours, theirs) => Err(format!(
            "written as {ours:?}, and by serde_json as {theirs:?}"
        )),
    }
}

/// Large and small floats may be laid out differently.
fn differ_in_exponents(ours: &str, theirs: &str) -> bool {
    let pieces = |text| str::split(text, [',', ':', '[', ']', '{', '}']);
    let is_same_float = |a: &str, b: &str| {
        (a.contains('e') || b.contains('e')) && a.parse::<f64>().is_ok_and(|a| Ok(a) == b.parse())
    };
    pieces(ours).count() == pieces(theirs).count()
        && pieces(ours)
            .zip(pieces(theirs))
            .all(|(a, b)| a == b || is_same_float(a, b))
}

fn is_refused_by_position<T: Serialize>(input: &str, theirs: &T, error: &json_core::Error) -> bool {
    error.kind() == ErrorKind::WrongKind
        && is_read_by_position(input, theirs, Some(error.pointer().as_str()))
}

/// Whether serde_json writes an object, or nothing, where it has read an array, or a name where it
/// has read an integer.
fn is_read_by_position<T: Serialize>(input: &str, theirs: &T, at: Option<&str>) -> bool {
    let (input, output) = (
        json_core::unmarshal::<Value>(input).unwrap(),
        serde_json::to_value(theirs).unwrap(),
    );
    let candidates = at.map_or_else(|| pointers(&input), |at| vec![at.to_owned()]);
    candidates.iter().any(
        |pointer| match (input.pointer(pointer), output.pointer(pointer)) {
            (Some(Value::Array(_)), written) => {
                written.map_or(at.is_some(), serde_json::Value::is_object)
            }
            (Some(Value::Number(_)), Some(written)) => written.is_string(),
            _ => false,
        },
    )
}
