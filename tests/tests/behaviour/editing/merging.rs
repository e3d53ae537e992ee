//! JSON Merge Patch, on dynamic and typed values.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use json_core::patch::{merge, merge_typed};
use json_core::{
    Document, ErrorKind, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Map, Options, RawValue,
    Value, json, to_value, unmarshal,
};

/// The target, the patch and the result of each example in appendix A of RFC 7396.
const EXAMPLES: [[&str; 3]; 15] = [
    [r#"{"a":"b"}"#, r#"{"a":"c"}"#, r#"{"a":"c"}"#],
    [r#"{"a":"b"}"#, r#"{"b":"c"}"#, r#"{"a":"b","b":"c"}"#],
    [r#"{"a":"b"}"#, r#"{"a":null}"#, "{}"],
    [r#"{"a":"b","b":"c"}"#, r#"{"a":null}"#, r#"{"b":"c"}"#],
    [r#"{"a":["b"]}"#, r#"{"a":"c"}"#, r#"{"a":"c"}"#],
    [r#"{"a":"c"}"#, r#"{"a":["b"]}"#, r#"{"a":["b"]}"#],
    [
        r#"{"a":{"b":"c"}}"#,
        r#"{"a":{"b":"d","c":null}}"#,
        r#"{"a":{"b":"d"}}"#,
    ],
    [r#"{"a":[{"b":"c"}]}"#, r#"{"a":[1]}"#, r#"{"a":[1]}"#],
    [r#"["a","b"]"#, r#"["c","d"]"#, r#"["c","d"]"#],
    [r#"{"a":"b"}"#, r#"["c"]"#, r#"["c"]"#],
    [r#"{"a":"foo"}"#, "null", "null"],
    [r#"{"a":"foo"}"#, r#""bar""#, r#""bar""#],
    [r#"{"e":null}"#, r#"{"a":1}"#, r#"{"e":null,"a":1}"#],
    ["[1,2]", r#"{"a":"b","c":null}"#, r#"{"a":"b"}"#],
    ["{}", r#"{"a":{"bb":{"ccc":null}}}"#, r#"{"a":{"bb":{}}}"#],
];

#[track_caller]
fn merged<T: JsonMarshal + JsonUnmarshalOwned + Clone>(
    target: &str,
    patch: &str,
    options: &Options,
) -> Value {
    let mut typed: T = unmarshal(target).unwrap();
    merge_typed(patch, &mut typed, options).expect(patch);
    to_value(&typed).unwrap()
}

#[derive(Clone, JsonMarshal, JsonUnmarshal)]
struct CatchAll<Rest> {
    #[json(embed)]
    rest: Rest,
}

#[test]
fn the_examples_of_the_rfc_hold_for_every_dynamic_type() {
    let nulls_in_arrays = [
        r#"{"a":1}"#,
        r#"{"a":[{"b":null}]}"#,
        r#"{"a":[{"b":null}]}"#,
    ];
    for [target, patch, result] in EXAMPLES.into_iter().chain([nulls_in_arrays]) {
        let (mut value, result): (Value, Value) =
            (target.parse().unwrap(), result.parse().unwrap());
        merge(&mut value, &patch.parse().unwrap());
        assert_eq!(value.to_string(), result.to_string());

        let mut ways = vec![merged::<Value> as fn(&str, &str, &Options) -> Value];
        ways.extend([
            merged::<RawValue>,
            merged::<Document>,
            merged::<Option<Box<Value>>>,
        ]);
        if target.starts_with('{') && patch.starts_with('{') {
            ways.extend([
                merged::<Map>,
                merged::<Map<RawValue>>,
                merged::<Map<Document>>,
                merged::<HashMap<String, Value>>,
                merged::<CatchAll<BTreeMap<String, Value>>>,
                merged::<CatchAll<RawValue>>,
            ]);
        }
        for (index, way) in ways.into_iter().enumerate() {
            for options in [Options::new(), Options::v1(), Options::strict()] {
                assert_eq!(way(target, patch, &options), result, "way {index}: {patch}");
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(omitzero)]
struct Account {
    #[json(required)]
    name: Arc<str>,
    #[json(default = 20, range = 1..=100)]
    page: u8,
    email: Option<String>,
    phone: Option<Option<String>>,
    #[json(len = ..=2)]
    quotas: BTreeMap<u8, Quota>,
    rows: Vec<BTreeMap<String, Option<u8>>>,
    login: Option<Login>,
    plan: Option<Plan>,
    #[json(embed, prefix = "x-")]
    extra: RawValue,
    #[json(skip)]
    secret: u8,
}

#[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(omitzero)]
struct Quota {
    soft: u8,
    hard: u8,
}

#[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
enum Plan {
    Team { seats: u8, days: u8 },
    Trial(u8),
}

#[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(tag = "by")]
enum Login {
    Key { hosts: BTreeMap<String, u8> },
    Password,
}

const ACCOUNT: &str = r#"{"name": "a", "page": 5, "email": "e", "phone": "p",
    "plan": {"Team": {"seats": 1, "days": 2}}, "x-a": {"b": 1, "c": 2}, "x-d": 3,
    "quotas": {"1": {"soft": 1, "hard": 2}, "2": {}}, "login": {"by": "Key", "hosts": {"x": 1, "y": 2}}}"#;

#[test]
fn a_typed_value_is_patched_as_its_json_would_be() {
    for patch in [
        r#"{"name": "b", "email": null}"#,
        r#"{"page": null}"#,
        r#"{"quotas": {"1": {"soft": 3}, "2": null, "3": {"hard": 1}, "4": null}}"#,
        r#"{"quotas": {"1": {"soft": null}}}"#,
        r#"{"quotas": {"7": {}, "1": null, "8": {"hard": null}, "2": null}, "email": null}"#,
        r#"{"quotas": null, "login": null}"#,
        r#"{"rows": [{"a": null}]}"#,
        r#"{"login": {"hosts": {"x": null}}}"#,
        r#"{"login": {"hosts": {"x": null}, "by": "Key"}}"#,
        r#"{"login": {"by": "Password", "hosts": null}}"#,
        r#"{"phone": null, "unknown": null}"#,
        r#"{"plan": {"Team": {"seats": 5}}}"#,
        r#"{"plan": {"Team": null, "Trial": 7}}"#,
        r#"{"plan": {"Trial": 7, "Team": null, "Other": null}}"#,
        r#"{"x-a": {"b": null}, "page": 2, "x-d": null, "x-e": [null]}"#,
    ] {
        let mut value: Value = ACCOUNT.parse().unwrap();
        merge(&mut value, &patch.parse().unwrap());
        let expected = to_value(&json_core::from_value::<Account>(&value).unwrap()).unwrap();
        let strict = Options::new()
            .reject_null(true)
            .reject_unknown_members(true);
        for options in [Options::new(), strict] {
            assert_eq!(
                merged::<Account>(ACCOUNT, patch, &options),
                expected,
                "{patch}"
            );
        }
    }
}

#[test]
fn a_typed_value_is_patched_wholly_or_not_at_all() {
    let before = Account {
        secret: 7,
        ..unmarshal(ACCOUNT).unwrap()
    };
    let mut account = before.clone();
    for (patch, kind, pointer) in [
        (
            r#"{"email": null, "page": 0}"#,
            ErrorKind::Constraint,
            "/page",
        ),
        (
            r#"{"quotas": {"1": null}, "name": null}"#,
            ErrorKind::WrongKind,
            "/name",
        ),
        (
            r#"{"quotas": {"1": null, "1": {}}}"#,
            ErrorKind::DuplicateName,
            "/quotas/1",
        ),
        (r#"{"quotas": {"3": {}}}"#, ErrorKind::Constraint, "/quotas"),
        (
            r#"{"quotas": {"1": null, "x": null}}"#,
            ErrorKind::InvalidValue,
            "/quotas/x",
        ),
        (r#"{"page": 9} 1"#, ErrorKind::TrailingData, ""),
    ] {
        let error = merge_typed(patch, &mut account, &Options::new()).unwrap_err();
        assert_eq!((error.kind(), error.pointer().as_str()), (kind, pointer));
        assert_eq!(account, before);
    }
    merge_typed(r#"{"page": 9}"#, &mut account, &Options::new()).unwrap();
    assert_eq!(account, Account { page: 9, ..before });
}

#[test]
fn many_changes_keep_the_order_of_the_other_entries() {
    let name = |index: usize| format!("n{index}");
    let target = Value::Object(
        (0..3000)
            .map(|index| (name(index), json!({"a": index})))
            .collect(),
    );
    let changes = [
        json!(null),
        json!({"a": null, "n3": null}),
        json!(null),
        json!([null]),
    ];
    let change = |index| (name(index), changes[index % 4].clone());
    let patch = Value::Object(
        (0..4000)
            .filter(|index| index % 7 != 3)
            .map(change)
            .collect(),
    );
    let mut expected = target.clone();
    merge(&mut expected, &patch);
    for way in [
        merged::<Map>,
        merged::<CatchAll<Map>>,
        merged::<RawValue>,
        merged::<CatchAll<RawValue>>,
    ] {
        let result = way(&target.to_string(), &patch.to_string(), &Options::new());
        assert_eq!(result.to_string(), expected.to_string());
    }
}

#[test]
fn ordinary_merging_still_keeps_the_entry() {
    let mut value = json!({"a": 1});
    json_core::unmarshal_into(r#"{"a": null}"#, &mut value).unwrap();
    assert_eq!(value, json!({"a": null}));
}
