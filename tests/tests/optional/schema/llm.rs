//! The schemas for language models.

use json_core::{ErrorKind, JsonSchema, Map, json, schema};
use serde_json::Value;

use crate::schema::enums::{Internal, Level};

/// The keywords that OpenAI, Anthropic and Gemini all document.
const KEYWORDS: &[&str] = &[
    "$defs",
    "$ref",
    "additionalProperties",
    "anyOf",
    "description",
    "enum",
    "format",
    "items",
    "minItems",
    "properties",
    "required",
    "title",
    "type",
];

/// Checks the rules that the three services give for structured output.
pub fn assert_is_for_llm(root: &Value) {
    assert_eq!(root["type"], "object", "{root}");
    assert_keeps_rules(root, root, &[]);
}

/// `around` holds the references that led here.
fn assert_keeps_rules(root: &Value, schema: &Value, around: &[&str]) {
    let check = |holds: bool, rule: &str| assert!(holds, "{rule}: {schema} in {root}");
    check(schema.is_object(), "no boolean schema");
    let keywords = schema.as_object().unwrap();
    let has = |keyword: &str| keywords.contains_key(keyword);
    let types = schema["type"].as_array();
    let is =
        |name: &str| schema["type"] == name || types.is_some_and(|all| all.contains(&name.into()));

    check(
        keywords.keys().all(|it| KEYWORDS.contains(&&**it)),
        "known keywords",
    );
    check(
        ["type", "anyOf", "$ref"]
            .into_iter()
            .filter(|it| has(it))
            .count()
            == 1,
        "one shape",
    );
    let formats = ["date-time", "date", "time"];
    check(
        !has("format") || formats.iter().any(|it| schema["format"] == *it),
        "known formats",
    );
    check(schema["minItems"].as_u64() <= Some(1), "minItems of 0 or 1");
    check(
        !has("enum") || types.is_none() && (is("string") || is("integer")),
        "an enum of one type",
    );
    check(is("array") == has("items"), "arrays have items");
    if is("object") {
        let names = schema["properties"].as_object().unwrap().keys();
        let required = schema["required"].as_array().unwrap();
        check(names.len() == required.len(), "only members are required");
        check(
            names.cloned().all(|it| required.contains(&it.into())),
            "all members are required",
        );
        check(
            schema["additionalProperties"] == false,
            "objects are closed",
        );
    }
    if let Some(target) = schema["$ref"].as_str() {
        check(keywords.len() == 1, "a reference stands alone");
        check(!around.contains(&target), "no recursion");
        assert_keeps_rules(
            root,
            root.pointer(&target[1..]).unwrap(),
            &[around, &[target]].concat(),
        );
    }
    let members = schema["properties"]
        .as_object()
        .into_iter()
        .flat_map(|all| all.values());
    let branches = schema["anyOf"].as_array().into_iter().flatten();
    for inner in members.chain(branches).chain(keywords.get("items")) {
        assert_keeps_rules(root, inner, around);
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
        mood: Option<Mood>,
        link: url::Url,
        at: jiff::Timestamp,
        #[json(len = 2..=3)]
        marks: Vec<bool>,
        place: Place,
    }

    enum Mood { Calm }

    struct Place(
/// Latitude.
f64, #[json(range = -180.0..=180.0)] f64);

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
            "count": {"description": "The number must be at least -128 and at most 127.", "type": "integer"},
            "confidence": {"description": "How sure.", "anyOf": [{"$ref": "#/$defs/Level"}]},
            "urgency": {"$ref": "#/$defs/Level"},
            "mood": {"anyOf": [{"type": "string", "enum": ["Calm"]}, {"type": "null"}]},
            "link": {"description": "It must be in the format `uri`.", "type": "string"},
            "at": {"type": "string", "format": "date-time"},
            "marks": {"description": "The length must be at least 2 and at most 3.", "type": "array", "items": {"type": "boolean"}, "minItems": 1},
            "place": {
                "description": "Element 1: Latitude. Element 2: The number must be at least -180 and at most 180. The length must be at least 2 and at most 2.",
                "type": "array", "items": {"type": "number"}, "minItems": 1,
            },
        },
        "required": ["stars", "headline", "count", "confidence", "urgency", "mood", "link", "at", "marks", "place"],
        "additionalProperties": false,
        "$defs": {"Level": {"description": "\"high\": As high as it goes.", "type": "string", "enum": ["low", "high"]}},
    });
    assert_eq!(schema::for_llm::<Review>().unwrap(), expected);
}

#[test]
fn every_kind_of_enum_can_be_a_member() {
    use crate::schema::enums::*;

    assert!(schema::for_llm::<Holder<Internal>>().is_ok());
    assert!(schema::for_llm::<Holder<InternalRaw>>().is_ok());
    assert!(schema::for_llm::<Holder<ExternalOther>>().is_ok());
    assert!(schema::for_llm::<Holder<Numbered>>().is_ok());
    assert!(schema::for_llm::<Holder<Fallback>>().is_ok());
    assert!(schema::for_llm::<Holder<Firm>>().is_ok());
    judge! {
        Holder<External>; Holder<Internal>; Holder<Adjacent>; Holder<Untagged>; Holder<InternalRaw>; Holder<Numbered>;
        Holder<Fallback>; Holder<Level>; Holder<Firm>;
    }
}

#[test]
fn a_recursive_type_is_unrolled() {
    described! {
        struct Node {
            next: Option<Box<Node>>,
            children: Vec<Node>,
        }

        enum Sum {
            Zero,
            Both(Box<Sum>, Box<Sum>),
        }
    }

    let schema = crate::schema::judge::theirs(&schema::for_llm::<Node>().unwrap());
    assert_is_for_llm(&schema);
    let validator = crate::schema::judge::validator(&schema);
    let mut node = Value::Null;
    for depth in 1..=6 {
        node = serde_json::json!({"next": node, "children": []});
        assert_eq!(validator.is_valid(&node), depth <= 5, "{depth} deep");
    }
    judge! { Node; Sum; }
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
    assert_eq!(
        refusal::<Holder<crate::schema::enums::External>>(),
        "/items/*/pair: a tuple of several types cannot be described with `items` alone"
    );
    for root in [
        refusal::<Vec<u16>>(),
        refusal::<Option<Review>>(),
        refusal::<Internal>(),
    ] {
        assert_eq!(root, ": the root must be one object, and this type is not");
    }
}
