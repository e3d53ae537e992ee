//! Why an input may be valid under its schema and still be refused.

use json_core::{Error, ErrorKind};
use serde_json::Value;

/// Each is a row of the manual's table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Excuse {
    DuplicateNames,
    SpellingOfNumbers,
    IgnoredCase,
    Calendars,
    GrammarsAndSizes,
    LineBreaksInBytes,
    NumbersInQuotes,
    OrderOfMembers,
    SerdeImpls,
    UsersCode,
}

#[test]
fn the_manual_lists_every_excuse() {
    let manual = include_str!("../../../../docs/schema.md");
    for (excuse, row) in [
        (Excuse::DuplicateNames, "Duplicate names"),
        (Excuse::SpellingOfNumbers, "The spelling of a number"),
        (Excuse::IgnoredCase, "Ignored case"),
        (Excuse::Calendars, "Calendars"),
        (Excuse::GrammarsAndSizes, "Grammars and sizes"),
        (Excuse::LineBreaksInBytes, "Line breaks in bytes"),
        (Excuse::NumbersInQuotes, "Numbers in quotes"),
        (Excuse::OrderOfMembers, "The order of members"),
        (Excuse::SerdeImpls, "serde's impls"),
        (Excuse::UsersCode, "Your own code"),
    ] {
        assert!(manual.contains(&format!("| {row} |")), "{excuse:?}");
    }
}

pub fn any_part(value: &Value, test: &dyn Fn(&Value) -> bool) -> bool {
    test(value)
        || value
            .as_array()
            .into_iter()
            .flatten()
            .any(|element| any_part(element, test))
        || value
            .as_object()
            .into_iter()
            .flatten()
            .any(|(_, member)| any_part(member, test))
}

/// Whether the float is whole, and so an integer to a validator.
fn is_whole_float(value: &Value) -> bool {
    value.is_f64() && value.as_f64().is_some_and(|float| float.fract() == 0.0)
}

impl Excuse {
    /// Whether this accounts for `error`. `is_respelled` tells a name in another case from a known one.
    pub fn covers(self, input: &Value, error: &Error, is_respelled: &dyn Fn(&str) -> bool) -> bool {
        let (kind, reason) = (error.kind(), error.reason());
        let at_fault = input
            .pointer(error.pointer().as_str())
            .unwrap_or(&Value::Null);
        let is_about_value = matches!(kind, ErrorKind::InvalidValue | ErrorKind::OutOfRange);
        let mentions = |words: &[&str]| words.iter().any(|word| reason.contains(word));
        match self {
            Self::DuplicateNames => kind == ErrorKind::DuplicateName,
            // An untagged enum may report another variant's error.
            Self::SpellingOfNumbers => {
                any_part(at_fault, &is_whole_float) || mentions(&["exponent"]) && at_fault.is_f64()
            }
            Self::IgnoredCase => any_part(input, &|part| {
                part.as_str().is_some_and(is_respelled)
                    || part
                        .as_object()
                        .is_some_and(|all| all.keys().any(|name| is_respelled(name)))
            }),
            Self::Calendars => {
                is_about_value
                    && mentions(&[
                        "day out of range",
                        "in the layout",
                        "cannot read a `",
                        "time zone",
                        "too large",
                    ])
            }
            Self::GrammarsAndSizes => {
                is_about_value && mentions(&["IP", "URL", "Decimal"])
                    || mentions(&["bytes of text"])
                    || kind == ErrorKind::Constraint
                        && at_fault.as_array().is_some_and(|all| {
                            // A set has counted fewer, since some were repeats once they were read.
                            (0..all.len()).any(|len| reason.ends_with(&format!("found {len}")))
                        })
            }
            Self::LineBreaksInBytes => {
                at_fault.is_string() && mentions(&["not valid", "bytes", "a length"])
            }
            Self::NumbersInQuotes => {
                let is_number = |text: &str| text == "null" || text.parse::<f64>().is_ok();
                let is_integer = |text: &str| {
                    text.trim_start_matches('-')
                        .bytes()
                        .all(|byte| byte.is_ascii_digit())
                };
                let is_name = error
                    .pointer()
                    .last_token()
                    .is_some_and(|name| is_number(&name) && !is_integer(&name));
                is_name
                    || at_fault.as_str().is_some_and(|text| {
                        is_number(text)
                            && (!is_integer(text)
                                || mentions(&["f32", "f64", "expected a number"])
                                    && kind != ErrorKind::WrongKind)
                    })
            }
            Self::OrderOfMembers => any_part(input, &|part| {
                part.as_object().is_some_and(|all| all.len() > 1)
            }),
            Self::SerdeImpls => {
                error.pointer().as_str().starts_with("/v")
                    && !at_fault.is_null()
                    && !at_fault.is_boolean()
            }
            Self::UsersCode => kind == ErrorKind::Custom,
        }
    }
}

/// The same value to a validator, with each whole float spelled as an integer.
pub fn with_integers(value: &Value) -> Value {
    match value {
        Value::Array(elements) => elements.iter().map(with_integers).collect(),
        Value::Object(members) => (members.iter())
            .map(|(name, member)| (name, with_integers(member)))
            .collect(),
        _ => match value
            .as_f64()
            .filter(|float| is_whole_float(value) && float.abs() < 1e15)
        {
            Some(whole) => (whole as i64).into(),
            None => value.clone(),
        },
    }
}
