//! `needed_switches`.

use std::collections::HashMap;
use std::time::Duration;

use json_core::{ErrorKind, JsonMarshal, JsonUnmarshal, Options, Value, needed_switches};

#[derive(JsonMarshal, JsonUnmarshal)]
struct Account<'a> {
    #[json(omitzero)]
    name: &'a str,
    #[json(omitzero)]
    first_name: String,
    #[json(omitzero)]
    pair: [u16; 2],
    #[json(omitzero)]
    key: [u8; 2],
    #[json(omitzero)]
    wait: Option<Duration>,
    #[json(omitempty)]
    count: Option<Count>,
    #[json(omitzero)]
    limits: HashMap<String, u8>,
}

#[derive(JsonMarshal, JsonUnmarshal)]
struct Count {
    #[json(omitempty)]
    n: u8,
}

#[test]
fn each_input_needs_just_the_switches_that_it_depends_on() {
    let cases: &[(&str, &[&str])] = &[
        (r#"{"name": "ada", "pair": [1, 2]}"#, &[]),
        (r#"{"limits": {"a": 1}}"#, &[]),
        (r#"{"name": "<"}"#, &["escape_for_html"]),
        (r#"{"NAME": "ada"}"#, &["match_case_insensitive_names"]),
        (r#"{"name": "a", "name": "b"}"#, &["allow_duplicate_names"]),
        (r#"{"pair": [1]}"#, &["unmarshal_array_from_any_length"]),
        (r#"{"key": [1, 2]}"#, &["format_byte_array_as_array"]),
        (r#"{"wait": 5}"#, &["format_duration_as_nano"]),
        (r#"{"count": {}}"#, &["omit_empty_with_legacy_semantics"]),
        // Two of v1's switches cancel out here.
        (r#"{"firstname": "ada"}"#, &[]),
        (r#"{"NAME": "a", "name": "b"}"#, &[]),
        (r#"{"firstname": "a", "name": "<"}"#, &["escape_for_html"]),
        (
            r#"{"firstname": "a", "NAME": "b"}"#,
            &[
                "match_case_insensitive_names",
                "match_case_sensitive_delimiter",
            ],
        ),
    ];
    for (input, needed) in cases {
        assert_eq!(
            needed_switches::<Account>(input).unwrap(),
            *needed,
            "{input}"
        );
    }
}

#[test]
fn a_hash_map_needs_sorting_whatever_its_seed() {
    for _ in 0..50 {
        let needed = needed_switches::<Account>(r#"{"limits": {"a": 1, "b": 2}}"#);
        assert_eq!(needed.unwrap(), ["deterministic"]);
    }
    let needed = |input| needed_switches::<Value>(input).unwrap();
    assert_eq!(needed(r#"{"b": 1, "a": 2}"#), ["deterministic"]);
    assert!(needed(r#"{"a": 1, "b": 2}"#).is_empty());
}

#[test]
fn what_v1_refuses_is_an_error() {
    let error = needed_switches::<Account>(r#"{"pair": [1, "x"]}"#).unwrap_err();
    assert_eq!(
        (error.kind(), error.pointer().as_str()),
        (ErrorKind::WrongKind, "/pair/1")
    );
}

#[test]
fn a_switch_that_is_already_on_is_not_needed() {
    let options = Options::new().escape_for_html(true).max_depth(2);
    let needed = options.needed_switches::<Value>(b"[\"<\xff\"]");
    assert_eq!(needed.unwrap(), ["allow_invalid_utf8"]);
    let error = options.needed_switches::<Value>("[[[]]]").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooDeep);
}
