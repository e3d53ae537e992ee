//! What is written reads back into the place that it came from.

use std::collections::BTreeMap;

use json_core::{ErrorKind, JsonMarshal, JsonUnmarshal, Map, RawValue, Value, marshal, unmarshal};

#[track_caller]
fn duplicate(value: &impl JsonMarshal) -> String {
    let error = marshal(value).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::DuplicateName);
    error.pointer().to_string()
}

#[test]
fn a_catch_all_never_writes_the_name_of_a_field() {
    #[derive(JsonMarshal, JsonUnmarshal)]
    struct Account<Rest> {
        #[json(rename(marshal = "admin", unmarshal = "x"), omitzero)]
        admin: bool,
        #[json(embed)]
        rest: Rest,
    }
    let input = r#"{"admin":true}"#;
    let map: Account<Map> = unmarshal(input).unwrap();
    let raw: Account<RawValue> = unmarshal(input).unwrap();
    let opaque: Account<Value> = unmarshal(input).unwrap();
    assert_eq!(
        [duplicate(&map), duplicate(&raw), duplicate(&opaque)],
        ["/admin"; 3]
    );

    #[derive(JsonMarshal)]
    struct Role {
        role: String,
    }
    #[derive(JsonMarshal)]
    struct User {
        #[json(omitempty, alias = "labels")]
        tags: Vec<String>,
        patch: Option<Option<u8>>,
        #[json(embed, prefix = "own_")]
        role: Option<Role>,
        #[json(embed)]
        rest: BTreeMap<&'static str, u8>,
    }
    let with = |name| User {
        tags: vec![],
        patch: None,
        role: None,
        rest: BTreeMap::from([(name, 1)]),
    };
    for name in ["tags", "labels", "patch", "own_role"] {
        assert_eq!(duplicate(&with(name)), format!("/{name}"));
    }
    assert_eq!(marshal(&with("role")).unwrap(), r#"{"role":1}"#);
}

#[test]
fn a_catch_all_never_writes_a_tag_or_the_name_of_an_embedded_field() {
    #[derive(JsonMarshal)]
    struct Flags {
        #[json(omitzero)]
        admin: bool,
    }
    #[derive(JsonMarshal)]
    struct Beside {
        #[json(embed)]
        flags: Flags,
        #[json(embed)]
        rest: BTreeMap<&'static str, u8>,
    }
    #[derive(JsonMarshal)]
    #[json(tag = "type")]
    struct Tagged {
        #[json(embed)]
        rest: BTreeMap<&'static str, u8>,
    }
    let beside = |name| Beside {
        flags: Flags { admin: false },
        rest: BTreeMap::from([(name, 1)]),
    };
    assert_eq!(duplicate(&beside("admin")), "/admin");
    assert_eq!(marshal(&beside("other")).unwrap(), r#"{"other":1}"#);
    let rest = BTreeMap::from([("type", 1)]);
    assert_eq!(duplicate(&Tagged { rest }), "/type");
}

#[test]
fn a_field_with_the_name_of_the_tag_around_it_is_refused() {
    #[derive(JsonMarshal)]
    #[json(tag = "type")]
    struct Point {
        x: u8,
    }
    #[derive(JsonMarshal)]
    #[json(tag = "type")]
    enum Tagged {
        Inner,
    }
    #[derive(JsonMarshal)]
    #[json(untagged)]
    enum Body {
        Field { r#type: &'static str },
        Enum(Tagged),
        Struct(Point),
    }
    #[derive(JsonMarshal)]
    #[json(tag = "type")]
    enum Event {
        Move(Body),
    }
    for body in [
        Body::Field { r#type: "other" },
        Body::Field { r#type: "Move" },
        Body::Enum(Tagged::Inner),
    ] {
        assert_eq!(duplicate(&Event::Move(body)), "/type");
    }
    // A struct's tag holds nothing that could be lost.
    let text = marshal(&Event::Move(Body::Struct(Point { x: 1 })));
    assert_eq!(text.unwrap(), r#"{"type":"Move","x":1}"#);
}

#[track_caller]
fn reads_back<T>(value: T, text: &str)
where
    T: JsonMarshal + for<'de> JsonUnmarshal<'de> + PartialEq + std::fmt::Debug,
{
    assert_eq!(marshal(&value).unwrap(), text);
    assert_eq!(unmarshal::<T>(text).unwrap(), value);
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(untagged)]
enum Either<First, Second> {
    First(First),
    Second(Second),
}

fn second<First, Second>(value: Second) -> Either<First, Second> {
    Either::Second(value)
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Pixel {
    x: i32,
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Point {
    x: f64,
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Circle {
    radius: f64,
}

#[test]
fn a_whole_float_keeps_its_point_where_an_earlier_variant_would_take_it() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(untagged)]
    enum Number {
        Int(i64),
        Float(f64),
        Ints(Vec<u8>, bool),
        Floats(Vec<f32>, bool),
        Count { n: u32 },
        Mean { n: Option<f64> },
        Other { m: f64 },
    }
    reads_back(Number::Int(2), "2");
    reads_back(Number::Float(2.0), "2.0");
    reads_back(Number::Floats(vec![1.0, 2.5], true), "[[1.0,2.5],true]");
    reads_back(Number::Mean { n: Some(2.0) }, r#"{"n":2.0}"#);
    reads_back(Number::Other { m: 2.0 }, r#"{"m":2}"#);

    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Id(u64);
    reads_back(second::<Id, f32>(2.0), "2.0");
    reads_back(second::<Vec<i8>, _>(vec![2.0]), "[2.0]");
    reads_back(second::<Pixel, _>(Point { x: 2.0 }), r#"{"x":2.0}"#);
    reads_back(second::<Map<u8>, _>(Point { x: 2.0 }), r#"{"x":2.0}"#);
}

#[test]
fn a_whole_float_has_no_point_where_none_is_needed() {
    reads_back(second::<String, _>(2.0), "2");
    reads_back(second::<f64, _>(vec![2.0]), "[2]");
    reads_back(second::<u8, _>(Point { x: 2.0 }), r#"{"x":2}"#);
    reads_back(
        second::<Pixel, _>(Circle { radius: 2.0 }),
        r#"{"radius":2}"#,
    );
}
