//! `Document`, held to `Value`.

use std::io::Read;

use json_core::document::Node;
use json_core::{
    Document, ErrorKind, JsonUnmarshal, Kind, Options, Value, json, marshal, unmarshal,
    unmarshal_into, unmarshal_read,
};

const SAMPLE: &str =
    r#"{"name":"é\n","list":[null,true,false,-0,-5,1.5,18446744073709551616,[],{}],"a/b":{"":7}}"#;

fn document(text: &str) -> Document {
    text.parse().unwrap()
}

/// Compares through the lookups, not only through iteration.
fn assert_same(node: &Node, value: &Value) {
    assert_eq!(node.to_string(), value.to_string());
    assert_eq!(node.as_number().as_ref(), value.as_number());
    assert_eq!(
        (node.as_str(), node.as_bool()),
        (value.as_str(), value.as_bool())
    );
    assert_eq!(
        (node.is_null(), node.is_f64()),
        (value.is_null(), value.is_f64())
    );
    assert_eq!(
        node.as_array().map(|all| all.len()),
        value.as_array().map(Vec::len)
    );
    assert_eq!(
        node.as_object().map(|all| all.len()),
        value.as_object().map(|all| all.len())
    );
    for (position, element) in value.as_array().into_iter().flatten().enumerate() {
        assert_same(node.get(position).unwrap(), element);
    }
    for (name, member) in value.as_object().into_iter().flatten() {
        assert_same(node.get(name).unwrap(), member);
    }
    assert_eq!(node.get(node.elements().len()), None);
}

#[test]
fn lookups() {
    let doc = document(SAMPLE);
    assert_eq!(doc["name"], "é\n");
    assert_eq!(doc["list"][4], -5);
    assert_eq!(doc["list"][6].as_u128(), Some(1 << 64));
    assert_eq!(doc.pointer("/a~1b/").unwrap(), 7);
    assert_eq!(doc.pointer("/list/01"), None);
    assert!(doc["absent"][2]["x"].is_null() && doc.get("absent").is_none());
    assert_eq!(
        Vec::from_iter(doc.members().map(|(name, _)| name)),
        ["name", "list", "a/b"]
    );
    assert_eq!((doc.kind(), doc.elements().len()), (Kind::BeginObject, 0));
    assert_eq!(marshal(&doc).unwrap(), SAMPLE);
    assert_eq!(marshal(&doc["a/b"]).unwrap(), r#"{"":7}"#);
    assert_eq!(Document::default().to_string(), "null");
}

#[test]
fn arrays_of_every_length_are_indexed_right() {
    for len in 0..70_usize {
        let element = |n: usize| match n % 4 {
            0 => json!("x".repeat(n)),
            1 => Value::from_iter(0..n),
            2 => json!({"n": n}),
            _ => json!(null),
        };
        let value = json!({"list": Value::from_iter((0..len).map(element)), "after": len});
        let doc = document(&value.to_string());
        assert_same(&doc, &value);
        let list: Document = doc["list"].to_owned();
        assert_same(list.root(), &value["list"]);
    }
}

/// Random JSON in which names often repeat.
fn random_text(state: &mut u64, depth: u32) -> String {
    *state = state
        .wrapping_mul(6_364_136_223_846_793_005)
        .wrapping_add(1);
    let (choice, len) = ((*state >> 33) % 10, (*state >> 50) % 5);
    let mut items = |named: bool| {
        let item = |_| {
            let name = ["\"a\":", "\"b\":", "\"\\u0061\":"][(*state >> 40) as usize % 3];
            format!(
                "{}{}",
                if named { name } else { "" },
                random_text(state, depth - 1)
            )
        };
        Vec::from_iter((0..len).map(item)).join(",")
    };
    match choice {
        0..6 if depth > 0 => format!("{{{}}}", items(true)),
        6 if depth > 0 => format!("[{}]", items(false)),
        _ => ["null", "1", "\"s\"", "-2.5", "true"][len as usize].into(),
    }
}

#[test]
fn duplicates_are_resolved_or_refused_as_in_a_value() {
    let (mut state, mut refused) = (7, 0);
    for _ in 0..400 {
        let text = random_text(&mut state, 4);
        for options in [
            Options::new(),
            Options::new().allow_duplicate_names(true),
            Options::v1(),
        ] {
            match (
                options.unmarshal::<Document>(&text),
                options.unmarshal::<Value>(&text),
            ) {
                (Ok(doc), Ok(value)) => assert_same(&doc, &value),
                (doc, value) => {
                    assert_eq!(doc.unwrap_err().to_string(), value.unwrap_err().to_string());
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 50);
}

#[test]
fn it_is_written_and_printed_as_a_value_is() {
    let (doc, value) = (document(SAMPLE), SAMPLE.parse::<Value>().unwrap());
    for options in [
        Options::v1(),
        Options::new().stringify_numbers(true).indent(" "),
    ] {
        assert_eq!(
            options.marshal(&doc).unwrap(),
            options.marshal(&value).unwrap()
        );
    }
    assert_eq!(format!("{doc:#} {doc:?}"), format!("{value:#} {value:?}"));
    assert_eq!(doc.to_value().unwrap().to_string(), SAMPLE);
}

#[test]
fn a_reader_gives_the_same_at_every_split() {
    for split in 0..SAMPLE.len() {
        let (head, tail) = SAMPLE.as_bytes().split_at(split);
        assert_eq!(
            unmarshal_read::<Document>(head.chain(tail))
                .unwrap()
                .to_string(),
            SAMPLE
        );
    }
}

#[test]
fn nodes_become_typed_values_and_documents_are_fields() {
    #[derive(Debug, JsonUnmarshal)]
    struct Envelope {
        id: u8,
        body: Document,
    }
    let doc = document(r#"{"mail": [{"id": 1, "body": {"a": [2]}}, {"id": 2}, {"id": "3"}]}"#);
    let mut first: Envelope = doc["mail"][0].unmarshal().unwrap();
    assert_eq!((first.id, first.body["a"][0].as_u64()), (1, Some(2)));
    assert!(
        doc["mail"][1]
            .unmarshal::<Envelope>()
            .unwrap()
            .body
            .is_null()
    );
    let error = doc["mail"].unmarshal::<Vec<Envelope>>().unwrap_err();
    assert_eq!(
        (error.kind(), error.pointer().as_str()),
        (ErrorKind::WrongKind, "/2/id")
    );
    let quoted = Options::new().stringify_numbers(true);
    assert_eq!(
        doc["mail"][2]
            .unmarshal_with::<Envelope>(&quoted)
            .unwrap()
            .id,
        3
    );

    unmarshal_into(r#"{"body": {"b": 1}}"#, &mut first).unwrap();
    assert_eq!(first.body.to_string(), r#"{"a":[2],"b":1}"#);
}

#[test]
fn equality_ignores_the_order_of_members() {
    let doc = document(r#"{"a": [1, {"b": null}], "c": "d"}"#);
    assert_eq!(doc, document(r#"{"c": "d", "a": [1.0, {"b": null}]}"#));
    for other in [
        r#"{"a": [1, {"b": false}], "c": "d"}"#,
        r#"{"a": [1, {"b": null}], "e": "d"}"#,
    ] {
        assert_ne!(doc, document(other));
    }
}

#[test]
fn any_depth_fits_a_small_stack() {
    let text = format!("{}1{}", r#"[{"a":"#.repeat(20_000), "}]".repeat(20_000));
    assert_eq!(
        unmarshal::<Document>(&text).unwrap_err().kind(),
        ErrorKind::TooDeep
    );
    let on_small_stack = std::thread::Builder::new()
        .stack_size(256 << 10)
        .spawn(move || {
            let options = Options::new()
                .max_depth(usize::MAX)
                .allow_duplicate_names(true);
            let doc: Document = options.unmarshal(&text).unwrap();
            assert!(options.marshal(&doc).unwrap() == text && doc.to_string() == text);
            assert!(doc == doc.clone() && format!("{doc:?}").contains("Number(1)"));
            let twice: Document = options
                .unmarshal(&format!(r#"{{"a":0,"a":{text}}}"#))
                .unwrap();
            assert!(twice["a"] == *doc);
            doc
        });
    let doc = on_small_stack.unwrap().join().unwrap();
    assert_eq!(doc.to_value().unwrap_err().kind(), ErrorKind::TooDeep);
}
