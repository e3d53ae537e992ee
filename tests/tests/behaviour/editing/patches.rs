//! JSON Patch on values, and `diff`.

use std::fs;

use json_core::patch::{Operation, Patch, diff};
use json_core::{ErrorKind, JsonUnmarshal, Options, RawValue, Value, json, marshal, unmarshal};
use tests::{Random, data_dir};

fn patch(operations: Value) -> Patch {
    json_core::from_value(&operations).unwrap()
}

#[test]
fn public_cases_pass_on_values_and_texts() {
    #[derive(JsonUnmarshal)]
    struct Case {
        doc: RawValue,
        patch: RawValue,
        expected: Option<Value>,
        error: Option<String>,
    }
    let Some(dir) = data_dir() else { return };
    for file in ["tests.json", "spec_tests.json"] {
        let text = fs::read(dir.join("json-patch").join(file)).unwrap();
        let cases: Vec<Case> = Options::new()
            .allow_duplicate_names(true)
            .unmarshal(&text)
            .unwrap();
        assert!(cases.len() > 15);
        for case in cases {
            let before: Value = unmarshal(case.doc.as_str()).unwrap();
            let (mut value, patch) = (before.clone(), unmarshal::<Patch>(case.patch.as_str()));
            let applied = patch.clone().and_then(|patch| patch.apply(&mut value));
            let edited =
                patch.and_then(|patch| patch.apply_to_text(case.doc.as_str(), &Options::new()));
            let fails = case.error.is_some();
            assert_eq!(
                (applied.is_err(), edited.is_err()),
                (fails, fails),
                "{}",
                case.patch
            );
            assert_eq!(value, case.expected.unwrap_or(before), "{}", case.patch);
            assert!(
                edited
                    .iter()
                    .all(|text| text.parse::<Value>().unwrap() == value)
            );
        }
    }
}

#[test]
fn a_patch_is_written_as_it_is_read() {
    let text = r#"[{"op":"add","path":"/a~1b","value":null},{"op":"move","from":"/a","path":""}]"#;
    assert_eq!(marshal(&text.parse::<Patch>().unwrap()).unwrap(), text);
    for (text, kind, pointer) in [
        ("null", ErrorKind::WrongKind, ""),
        ("[null]", ErrorKind::WrongKind, "/0"),
        (
            r#"[{"op":"add","path":""}]"#,
            ErrorKind::MissingMember,
            "/0",
        ),
        (
            r#"[{"op":"drop","path":""}]"#,
            ErrorKind::UnknownVariant,
            "/0/op",
        ),
        (
            r#"[{"op":"remove","path":"a"}]"#,
            ErrorKind::InvalidValue,
            "/0/path",
        ),
        (
            r#"[{"op":"copy","path":"","from":1}]"#,
            ErrorKind::WrongKind,
            "/0/from",
        ),
    ] {
        let error = text.parse::<Patch>().unwrap_err();
        assert_eq!(
            (error.kind(), error.pointer().as_str()),
            (kind, pointer),
            "{text}"
        );
    }
}

#[test]
fn a_failure_names_its_operation_and_changes_nothing() {
    use ErrorKind::*;
    let before = r#"{"a":1,"b":[1.0,2],"c":{}}"#;
    for (failing, kind) in [
        (json!({"op": "remove", "path": "/a"}), MissingMember),
        (
            json!({"op": "add", "path": "/b/3", "value": 0}),
            MissingMember,
        ),
        (
            json!({"op": "add", "path": "/b/01", "value": 0}),
            InvalidValue,
        ),
        (
            json!({"op": "add", "path": "/b/0/x", "value": 0}),
            WrongKind,
        ),
        (
            json!({"op": "move", "from": "/c", "path": "/c/d"}),
            InvalidValue,
        ),
        (json!({"op": "remove", "path": ""}), InvalidValue),
        (
            json!({"op": "test", "path": "/b", "value": [1]}),
            TestFailed,
        ),
    ] {
        let first = [
            json!({"op": "remove", "path": "/a"}),
            json!({"op": "test", "path": "/b/0", "value": 1}),
        ];
        let mut value: Value = before.parse().unwrap();
        let unchanged = value.to_string();
        let error = patch(json!([first[0], first[1], failing]))
            .apply(&mut value)
            .unwrap_err();
        assert_eq!((error.kind(), error.pointer().as_str()), (kind, "/2"));
        assert!(error.message().starts_with("operation 2 ("), "{error}");
        assert_eq!(value.to_string(), unchanged);
    }
}

#[test]
fn a_patch_cannot_grow_its_target_past_the_limits() {
    let repeated = |operation: Value, count| patch(vec![operation; count].into());
    let doubling = repeated(json!({"op": "copy", "from": "", "path": "/-"}), 500);
    let deepening = repeated(json!({"op": "copy", "from": "", "path": "/a"}), 2000);
    for (patch, text, kind) in [
        (doubling, "[1]", ErrorKind::TooLarge),
        (deepening, "{}", ErrorKind::TooDeep),
    ] {
        let mut value: Value = text.parse().unwrap();
        assert_eq!(patch.apply(&mut value).unwrap_err().kind(), kind);
        assert_eq!(value.to_string(), text);
        assert_eq!(
            patch
                .apply_to_text(text, &Options::new())
                .unwrap_err()
                .kind(),
            kind
        );
    }

    let add = patch(json!([{"op": "add", "path": "/a/-", "value": ["\n"]}]));
    let fits = |options: Options| add.apply_with(&mut json!({"a": [1]}), &options).is_ok();
    let size = r#"{"a":[1,["\n"]]}"#.len();
    assert!(fits(Options::new().max_value_bytes(size).max_depth(3)));
    assert!(!fits(Options::new().max_value_bytes(size - 1)));
    assert!(!fits(Options::new().max_depth(2)));
}

#[test]
fn many_operations_on_one_array_do_what_they_do_to_a_vec() {
    let mut random = Random(1);
    let mut model = Vec::from_iter(0..3000);
    let (mut value, mut operations) = (Value::from(model.clone()), Patch::new());
    for step in 0..12_000 {
        let index = random.below(model.len().min([usize::MAX, 40][step / 1000 % 2]));
        let path = format!("/{index}").parse().unwrap();
        if random.below(9) < [7, 2][step / 3000 % 2] {
            model.insert(index, step);
            operations.push(Operation::Add {
                path,
                value: step.into(),
            });
        } else {
            model.remove(index);
            operations.push(Operation::Remove { path });
        }
    }
    let edited = operations.apply_to_text(&value.to_string(), &Options::new());
    operations.apply(&mut value).unwrap();
    assert_eq!(value, Value::from(model));
    assert_eq!(edited.unwrap(), value.to_string());
}

fn random_value(random: &mut Random, depth: usize) -> Value {
    let len = random.below(7);
    match random.below(if depth == 0 { 2 } else { 5 }) {
        0 => random.below(4).into(),
        1 => json!([null, true, "", "a", 1.0, 0.5])[random.below(6)].clone(),
        2 => {
            let mut member = |_| {
                (
                    random.pick(&["", "-", "0", "a/~", "b"]).to_owned(),
                    random_value(random, depth - 1),
                )
            };
            Value::Object((0..len).map(&mut member).collect())
        }
        _ => Value::Array((0..len).map(|_| random_value(random, depth - 1)).collect()),
    }
}

#[track_caller]
fn checked_diff(from: &Value, to: &Value) -> Patch {
    let (patch, mut value) = (diff(from, to), from.clone());
    patch.apply(&mut value).unwrap();
    assert_eq!(&value, to, "from {from}");
    assert_eq!(patch.is_empty(), from == to);
    patch
}

#[test]
fn a_diff_gets_from_any_value_to_any_other() {
    let mut random = Random(2);
    for depth in (0..4).cycle().take(4000) {
        checked_diff(
            &random_value(&mut random, depth),
            &random_value(&mut random, depth),
        );
    }
    for (len, kinds) in [(300, 2), (2000, 5), (5000, 5000)] {
        let mut array = |len| Value::Array((0..len).map(|_| random.below(kinds).into()).collect());
        checked_diff(&array(len), &array(len + 7));
    }
}

#[test]
fn a_diff_has_an_operation_for_each_change() {
    let mut random = Random(3);
    for _ in 0..300 {
        let before = Vec::from_iter((0..random.below(60)).map(|_| random_value(&mut random, 1)));
        let (mut after, count) = (before.clone(), 1 + random.below(3));
        for _ in 0..count {
            after.insert(random.below(after.len() + 1), random_value(&mut random, 1));
        }
        let (before, after) = (json!({"a": before}), json!({"a": after}));
        assert_eq!(checked_diff(&before, &after).len(), count);
        assert_eq!(checked_diff(&after, &before).len(), count);
    }
    let changed = checked_diff(
        &json!([{"id": 1, "n": 0}, {"id": 2, "n": 0}]),
        &json!([{"id": 2, "n": 5}]),
    );
    let expected =
        json!([{"op": "remove", "path": "/0"}, {"op": "replace", "path": "/0/n", "value": 5}]);
    assert_eq!(changed, patch(expected));
}
