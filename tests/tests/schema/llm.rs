//! The schemas for language models.

use json_core::{ErrorKind, JsonSchema, Map, json, schema};
use serde_json::Value;

use crate::enums::{Internal, Level};

/// Checks the rules of structured output.
pub fn assert_is_for_llm(root: &Value) {
    assert_eq!(root["type"], "object", "{root}");
    let mut pending = vec![root];
    while let Some(schema) = pending.pop() {
        let keywords = schema
            .as_object()
            .unwrap_or_else(|| panic!("{schema} in {root}"));
        let is = |name: &str| {
            schema["type"] == name
                || schema["type"]
                    .as_array()
                    .is_some_and(|all| all.contains(&name.into()))
        };
        for keyword in ["oneOf", "allOf", "default", "$comment", "patternProperties"] {
            assert!(!keywords.contains_key(keyword), "{keyword} in {root}");
        }
        assert!(
            !keywords.contains_key("$ref") || keywords.len() == 1,
            "{root}"
        );
        assert!(!keywords.contains_key("format") || is("string"), "{root}");
        if is("object") {
            let names = schema["properties"].as_object().unwrap().keys();
            let required = schema["required"].as_array().unwrap();
            assert!(
                names.len() == required.len()
                    && names.cloned().all(|name| required.contains(&name.into())),
                "{root}"
            );
            assert_eq!(schema["additionalProperties"], false, "{root}");
        }
        pending.extend(
            ["properties", "$defs"]
                .iter()
                .filter_map(|name| schema[name].as_object())
                .flat_map(|all| all.values()),
        );
        pending.extend(
            ["anyOf", "prefixItems"]
                .iter()
                .filter_map(|name| schema[name].as_array())
                .flatten(),
        );
        pending.extend(keywords.get("items"));
    }
}

described! {
    struct Review {
        /// The verdict.
        #[json(range = 1..=5)]
        stars: u8,
        #[json(len = ..=80, pattern = "^[A-Z]")]
        headline: Option<String>,
        #[json(default = 3, alias = "n")]
        count: i8,
        /// How sure.
        confidence: Level,
        urgency: Level,
        #[json(skip_unmarshal)]
        id: u8,
        replies: Vec<Review>,
    }

    struct Holder<T> {
        items: Vec<T>,
    }
}

#[test]
fn constraints_are_words_and_every_member_is_required() {
    let expected = json!({
        "type": "object",
        "properties": {
            "stars": {"description": "The verdict.\n\nThe number must be at least 1 and at most 5.", "type": "integer"},
            "headline": {
                "description": "The length must be at most 80. It must match the regular expression `^[A-Z]`.",
                "type": ["string", "null"],
            },
            "count": {"type": "integer", "minimum": -128, "maximum": 127},
            "confidence": {"description": "How sure.", "anyOf": [{"$ref": "#/$defs/Level"}]},
            "urgency": {"$ref": "#/$defs/Level"},
            "replies": {"type": "array", "items": {"$ref": "#"}},
        },
        "required": ["stars", "headline", "count", "confidence", "urgency", "replies"],
        "additionalProperties": false,
        "$defs": {"Level": {"description": "\"high\": As high as it goes.", "type": "string", "enum": ["low", "high"]}},
    });
    assert_eq!(schema::for_llm::<Review>().unwrap(), expected);
}

#[test]
fn every_kind_of_enum_can_be_a_member() {
    use crate::enums::*;

    type All = (
        External,
        Internal,
        Adjacent,
        Untagged,
        InternalRaw,
        ExternalOther,
        Numbered,
        Fallback,
    );
    assert!(schema::for_llm::<Holder<All>>().is_ok());
    judge! {
        Holder<External>; Holder<Internal>; Holder<Adjacent>; Holder<Untagged>; Holder<InternalRaw>; Holder<Numbered>;
        Holder<Fallback>; Holder<Level>; Holder<Firm>;
    }
}

#[test]
fn what_cannot_be_said_is_an_error_that_says_where() {
    fn refusal<T: JsonSchema>() -> String {
        let error = schema::for_llm::<T>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Unsupported);
        format!("{}: {}", error.pointer(), error.reason())
    }

    assert_eq!(
        refusal::<Holder<Map<u8>>>(),
        "/items/*: a map cannot be a closed object, since its names are not known"
    );
    assert_eq!(
        refusal::<Holder<(u8, json_core::Value)>>(),
        "/items/*/1: a value of any shape cannot be described with closed objects"
    );
    for root in [
        refusal::<Vec<u16>>(),
        refusal::<Option<Review>>(),
        refusal::<Internal>(),
    ] {
        assert_eq!(root, ": the root must be one object, and this type is not");
    }
}
