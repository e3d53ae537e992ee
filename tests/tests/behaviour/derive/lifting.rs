//! A struct's own tag, prefixes, and embeds whose names are not known.

use std::collections::BTreeMap;

use json_core::ErrorKind::{DuplicateName, UnknownName, WrongKind};
use json_core::{Decoder, Encoder, JsonMarshal, JsonUnmarshal, Map, Result, Value, json, marshal};

use super::{both_ways, error, fails, fails_at, merged, read};

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Address {
    city: String,
    #[json(alias = "code")]
    zip: u32,
}

fn address(zip: u32) -> Address {
    Address {
        city: "c".into(),
        zip,
    }
}

#[test]
fn a_struct_writes_its_tag_and_checks_it_if_present() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "type", rename = "point", reject_unknown)]
    struct Point {
        x: u8,
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "type")]
    struct Empty {}
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "type", rename_all = "lowercase")]
    enum Shape {
        Point(Point),
    }
    both_ways(Point { x: 1 }, r#"{"type":"point","x":1}"#);
    both_ways(Empty {}, r#"{"type":"Empty"}"#);
    assert_eq!(read::<Point>(r#"{"x":1}"#), Point { x: 1 });
    assert_eq!(read::<Point>(r#"{"x":1,"type":"point"}"#), Point { x: 1 });
    fails_at::<Point>(r#"{"x":1,"type":"line"}"#, "/type", r#""line""#);
    fails::<Point>(r#"{"type":"point","type":"point"}"#, DuplicateName, "/type");
    both_ways(Shape::Point(Point { x: 1 }), r#"{"type":"point","x":1}"#);
}

#[test]
fn a_prefix_lets_one_type_be_embedded_twice() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(reject_unknown)]
    struct Person {
        #[json(embed, prefix = "home_")]
        home: Address,
        #[json(embed, prefix = "work\"")]
        work: Option<Address>,
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Order {
        #[json(embed, prefix = "to_")]
        to: Person,
        #[json(embed, prefix = "x-")]
        extensions: Map<u8>,
    }
    let person = |work| Person {
        home: address(1),
        work,
    };
    both_ways(
        person(Some(address(2))),
        r#"{"home_city":"c","home_zip":1,"work\"city":"c","work\"zip":2}"#,
    );
    assert_eq!(merged(person(None), r#"{"home_code":5}"#).home, address(5));
    fails::<Person>(r#"{"zip":1}"#, UnknownName, "/zip");
    fails::<Person>(r#"{"home_zip":""}"#, WrongKind, "/home_zip");
    let extensions = [("a".to_owned(), 2)].into_iter().collect();
    both_ways(
        Order {
            to: person(None),
            extensions,
        },
        r#"{"to_home_city":"c","to_home_zip":1,"x-a":2}"#,
    );
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Newtype(Address);

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(untagged)]
enum Contact {
    Mail { mail: String },
    Post(Address),
}

#[derive(Debug, PartialEq)]
struct ByHand(Address);

impl JsonMarshal for ByHand {
    fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
        enc.marshal(&self.0)
    }
}

impl<'de> JsonUnmarshal<'de> for ByHand {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        dec.unmarshal().map(Self)
    }
}

/// `value`, whose own members are `members`, under `embed` and beside a tag.
macro_rules! lifts {
    ($type:ty, $value:expr, $members:expr) => {{
        #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
        struct Outer {
            id: u8,
            #[json(embed)]
            inner: $type,
        }
        #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
        #[json(tag = "t")]
        enum Tagged {
            A($type),
        }
        let outer = Outer {
            id: 1,
            inner: $value,
        };
        assert_eq!(read::<Outer>(&format!(r#"{{{},"id":1}}"#, $members)), outer);
        both_ways(outer, &format!(r#"{{"id":1,{}}}"#, $members));
        both_ways(Tagged::A($value), &format!(r#"{{"t":"A",{}}}"#, $members));
    }};
}

#[test]
fn any_type_that_is_an_object_can_be_embedded() {
    let members = r#""city":"c","zip":2"#;
    lifts!(Newtype, Newtype(address(2)), members);
    lifts!(Contact, Contact::Post(address(2)), members);
    lifts!(Contact, Contact::Mail { mail: "m".into() }, r#""mail":"m""#);
    lifts!(ByHand, ByHand(address(2)), members);
    lifts!(
        Option<Box<ByHand>>,
        Some(Box::new(ByHand(address(2)))),
        members
    );
    lifts!(Value, json!({"city": "c", "zip": 2}), members);
    lifts!(BTreeMap<u8, bool>, BTreeMap::from([(7, true)]), r#""7":true"#);
}

#[test]
fn errors_in_such_an_embed_keep_their_position() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Outer {
        id: u8,
        #[json(embed)]
        inner: ByHand,
    }
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Any {
        id: u8,
        #[json(embed)]
        inner: Value,
    }
    fails_at::<Vec<Outer>>(
        "[{\"city\":\"c\",\n\"id\":1,\"zip\":false}]",
        "/0/zip",
        "false",
    );
    assert_eq!(
        error::<Any>(r#"{"a":1,"id":1,"a":2}"#).kind(),
        DuplicateName
    );
    let clash = marshal(&Any {
        id: 1,
        inner: json!({"id": 2}),
    });
    assert_eq!(clash.unwrap_err().kind(), DuplicateName);
    assert!(
        marshal(&Any {
            id: 1,
            inner: json!([])
        })
        .is_err()
    );
}

#[test]
fn a_parameter_may_be_any_such_type() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct WithId<T> {
        id: u8,
        #[json(embed)]
        inner: T,
    }
    let text = r#"{"id":1,"city":"c","zip":2}"#;
    both_ways(
        WithId {
            id: 1,
            inner: Newtype(address(2)),
        },
        text,
    );
    both_ways(
        WithId {
            id: 1,
            inner: Contact::Post(address(2)),
        },
        text,
    );
    both_ways(
        WithId {
            id: 1,
            inner: json!({"city": "c", "zip": 2}),
        },
        text,
    );
}

#[test]
fn an_optional_untagged_embed_does_not_drop_a_member_that_is_wrong() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum Either {
        Left { left: u8 },
        Right { right: char },
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Outer {
        #[json(embed)]
        either: Option<Either>,
    }
    assert_eq!(read::<Outer>(r#"{"other":1}"#).either, None);
    for input in [
        r#"{"left":"x"}"#,
        r#"{"left":"x","other":1}"#,
        r#"{"other":1,"left":"x"}"#,
    ] {
        let error = error::<Outer>(input);
        assert_eq!(
            (error.kind(), error.pointer().as_str()),
            (WrongKind, "/left")
        );
    }
}
