//! `flatten`.

use std::collections::BTreeMap;

use json_core::{ErrorKind, JsonMarshal, JsonUnmarshal, marshal, unmarshal};

use crate::like_serde::{Unported, agree, ported};

ported! {
    struct Point { x: u8, y: Option<u8> }
    struct Newtype(Point);
    #[serde(untagged)]
    enum Untagged { Point(Point), Named { name: String } }
    #[serde(tag = "t")]
    enum Internal { Unit, Named { a: u8 } }
    enum External { Number(u8), Named { a: u8 } }
    #[serde(tag = "t", content = "c")]
    enum Adjacent { Number(u8) }
    struct Generic<T> { id: u8, #[serde(flatten)] inner: T }
}

/// Flattened as a field of that type, and as a parameter.
macro_rules! flattens {
    ($type:ty, $($members:literal),*) => {{
        ported! {
            struct Outer { id: u8, #[serde(flatten)] inner: $type }
        }
        let inputs = [$(concat!(r#"{"id":1,"#, $members, "}")),*];
        agree::<Outer>(&inputs);
        agree::<Generic<$type>>(&inputs);
    }};
}

#[test]
fn structs_enums_and_maps() {
    flattens!(Point, r#""x":1,"y":2"#);
    flattens!(Box<Newtype>, r#""x":1,"y":2"#);
    flattens!(Untagged, r#""x":1"#, r#""name":"n""#);
    flattens!(Internal, r#""t":"Unit""#, r#""a":1,"t":"Named""#);
    flattens!(External, r#""Number":1"#, r#""Named":{"a":1}"#);
    flattens!(Adjacent, r#""t":"Number","c":1"#);
    flattens!(BTreeMap<String, Vec<u8>>, r#""k":[1]"#);
    flattens!(serde_json::Value, r#""k":[1.0]"#);
    flattens!((), r#""k":1"#);
}

#[test]
fn types_with_only_serdes_impls() {
    ported! {
        struct Outer {
            #[serde(flatten)] range: std::ops::Range<u8>,
            id: u8,
        }
        struct Rest { #[serde(flatten)] range: std::ops::Range<u8>, #[serde(flatten)] rest: BTreeMap<String, u8> }
        struct Keyed { id: u8, #[serde(flatten)] rest: BTreeMap<Unported, Unported> }
        struct Extra { #[serde(flatten)] point: Point, #[serde(flatten)] rest: serde_json::Map<String, serde_json::Value> }
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Native {
        #[json(embed, serde)]
        range: std::ops::Range<u8>,
    }
    agree::<Outer>(&[r#"{"start":1,"id":2,"end":3}"#]);
    agree::<Rest>(&[r#"{"a":0,"start":1,"b":2,"end":3}"#]);
    agree::<Keyed>(&[r#"{"k":"v","id":2}"#]);
    agree::<Extra>(&[r#"{"x":1,"k":2}"#]);
    let text = r#"{"start":1,"end":3}"#;
    assert_eq!(marshal(&unmarshal::<Native>(text).unwrap()).unwrap(), text);
}

#[test]
fn an_option_is_none_unless_it_is_whole() {
    ported! {
        struct Loose { note: Option<u8> }
        struct Outer {
            #[serde(flatten, skip_serializing_if = "Option::is_none")] point: Option<Point>,
            #[serde(flatten)] loose: Option<Loose>,
            #[serde(flatten)] tagged: Option<Internal>,
            #[serde(flatten)] range: Option<std::ops::Range<u8>>,
        }
    }
    let inputs = [
        "{}",
        r#"{"y":1}"#,
        r#"{"t":"Named"}"#,
        r#"{"start":1}"#,
        r#"{"x":1,"note":2,"t":"Unit","start":3,"end":4}"#,
    ];
    for input in inputs {
        assert_eq!(
            crate::like_serde::compare::<Outer>(input),
            Ok(crate::like_serde::Verdict::Accepted)
        );
    }
    // serde makes `None` of this too, and loses the member.
    assert_eq!(
        unmarshal::<Outer>(r#"{"x":"1"}"#).unwrap_err().kind(),
        ErrorKind::WrongKind
    );
}

#[test]
fn functions_and_tests_on_a_flattened_field() {
    fn extensions<'de, D: serde::Deserializer<'de>>(
        input: D,
    ) -> Result<BTreeMap<String, u8>, D::Error> {
        let mut all: BTreeMap<String, u8> = serde::Deserialize::deserialize(input)?;
        all.retain(|name, _| name.starts_with("x-"));
        Ok(all)
    }
    fn is_origin(point: &Point) -> bool {
        point.x == 0
    }
    ported! {
        struct Outer {
            #[serde(flatten, skip_serializing_if = "is_origin")] point: Point,
            #[serde(flatten, default, deserialize_with = "extensions")] extensions: BTreeMap<String, u8>,
        }
    }
    agree::<Outer>(&[r#"{"x":1,"x-a":2,"b":3}"#]);
}

#[test]
fn unknown_members_are_denied_beside_a_flattened_struct() {
    ported! {
        #[serde(deny_unknown_fields)]
        struct Outer { id: u8, #[serde(flatten)] point: Point }
        #[serde(deny_unknown_fields)]
        struct Closed { a: u8 }
        struct Open { id: u8, #[serde(flatten)] closed: Closed }
    }
    agree::<Outer>(&[r#"{"id":1,"x":2}"#]);
    agree::<Open>(&[r#"{"id":1,"a":2}"#]);
}

#[test]
fn types_may_flatten_each_other() {
    ported! {
        struct Node { id: u8, #[serde(flatten)] kind: Kind }
        #[serde(tag = "t")]
        enum Kind { Leaf, Branch { children: Vec<Node> } }
        #[serde(tag = "op")]
        enum Expr { Value { v: u8 }, Not(Operand) }
        struct Operand { of: Box<Expr> }
    }
    agree::<Node>(&[r#"{"id":1,"t":"Branch","children":[{"id":2,"t":"Leaf"}]}"#]);
    agree::<Expr>(&[r#"{"op":"Not","of":{"op":"Value","v":1}}"#]);
}

#[test]
fn a_flattened_tuple_is_not_written() {
    ported! {
        struct Pair(u8, u8);
        struct Outer { id: u8, #[serde(flatten)] pair: Pair }
    }
    let pair = Pair(1, 2);
    let outer = Outer { id: 1, pair };
    assert!(serde_json::to_string(&outer).is_err());
    assert_eq!(marshal(&outer).unwrap_err().kind(), ErrorKind::WrongKind);
}
