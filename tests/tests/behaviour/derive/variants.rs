//! Untagged and skipped variants, boolean tags, and adapters on variants.

use json_core::ErrorKind::{MissingMember, UnknownVariant, Unsupported};
use json_core::adapter::{Quoted, Text};
use json_core::{JsonMarshal, JsonUnmarshal, marshal};

use super::{both_ways, error, fails, merged, read, write};

#[test]
fn untagged_variants_are_tried_in_order_after_the_tagged_ones() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(rename_all = "lowercase")]
    enum Choice {
        Auto,
        Limit(u8),
        #[json(untagged)]
        Function {
            name: String,
        },
        #[json(untagged)]
        Small(u8),
        #[json(untagged)]
        Large(u64),
        #[json(untagged)]
        Word(String),
        #[json(untagged)]
        Unset,
    }
    both_ways(Choice::Auto, r#""auto""#);
    both_ways(Choice::Limit(1), r#"{"limit":1}"#);
    both_ways(Choice::Function { name: "f".into() }, r#"{"name":"f"}"#);
    both_ways(Choice::Small(1), "1");
    both_ways(Choice::Large(300), "300");
    both_ways(Choice::Word("small".into()), r#""small""#);
    both_ways(Choice::Unset, "null");
    assert_eq!(merged(Choice::Auto, "300"), Choice::Large(300));
    assert_eq!(merged(Choice::Small(1), r#""auto""#), Choice::Auto);
    assert_eq!(error::<Vec<Choice>>("[true]").pointer().as_str(), "/0");
}

#[test]
fn untagged_variants_beside_a_tag() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "t")]
    enum Internal {
        Known {
            a: u8,
        },
        #[json(untagged)]
        Pair(u8, u8),
        #[json(untagged)]
        Foreign {
            t: String,
        },
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "t", content = "c")]
    enum Adjacent {
        Known(u8),
        #[json(untagged)]
        Bare(u8),
    }
    both_ways(Internal::Known { a: 1 }, r#"{"t":"Known","a":1}"#);
    both_ways(Internal::Pair(1, 2), "[1,2]");
    both_ways(Internal::Foreign { t: "x".into() }, r#"{"t":"x"}"#);
    both_ways(Adjacent::Known(1), r#"{"t":"Known","c":1}"#);
    both_ways(Adjacent::Bare(1), "1");
}

#[test]
fn skipped_variants() {
    #[derive(Debug, PartialEq)]
    struct NoImpls;
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    enum State {
        #[json(skip)]
        Open(NoImpls),
        #[json(skip_marshal)]
        Old(u8),
        #[json(skip_unmarshal)]
        New(u8),
        Closed,
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(untagged)]
    enum Either {
        #[json(skip)]
        Hidden(u8),
        Shown(u8),
    }
    both_ways(State::Closed, r#""Closed""#);
    assert_eq!(read::<State>(r#"{"Old":1}"#), State::Old(1));
    assert_eq!(write(&State::New(1)), r#"{"New":1}"#);
    for input in [r#"{"Open":null}"#, r#"{"New":1}"#] {
        assert_eq!(error::<State>(input).kind(), UnknownVariant);
    }
    assert!(!error::<State>(r#""Opne""#).to_string().contains("Open"));
    for state in [State::Open(NoImpls), State::Old(1)] {
        let error = marshal(&[state]).unwrap_err();
        assert_eq!(
            (error.kind(), error.pointer().as_str()),
            (Unsupported, "/0")
        );
    }
    assert_eq!(merged(State::Open(NoImpls), r#"{"Old":1}"#), State::Old(1));
    both_ways(Either::Shown(1), "1");
    assert_eq!(marshal(&Either::Hidden(1)).unwrap_err().kind(), Unsupported);
}

#[test]
fn boolean_tags() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "ok")]
    enum Reply {
        #[json(rename = true)]
        Done { id: u8 },
        #[json(rename = false, alias = "no")]
        Failed { error: String },
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    enum Mode {
        #[json(rename = true)]
        On,
        #[json(rename = "off", alias = false)]
        Off,
    }
    both_ways(Reply::Done { id: 1 }, r#"{"ok":true,"id":1}"#);
    both_ways(
        Reply::Failed { error: "e".into() },
        r#"{"ok":false,"error":"e"}"#,
    );
    assert_eq!(
        read::<Reply>(r#"{"id":1,"ok":true}"#),
        Reply::Done { id: 1 }
    );
    assert_eq!(
        read::<Reply>(r#"{"ok":"no"}"#),
        Reply::Failed { error: "".into() }
    );
    assert_eq!(error::<Reply>(r#"{"ok":"true"}"#).pointer().as_str(), "/ok");
    fails::<Reply>(r#"{"id":1}"#, MissingMember, "");
    both_ways(Mode::On, "true");
    assert_eq!(read::<Mode>("false"), Mode::Off);
}

#[test]
fn adapters_on_variants() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    enum Key {
        #[json(with = "Quoted")]
        Id(u64),
        #[json(with = "(Text, _)")]
        Release(semver::Version, u8),
    }
    both_ways(Key::Id(7), r#"{"Id":"7"}"#);
    both_ways(
        Key::Release(semver::Version::new(1, 2, 3), 4),
        r#"{"Release":["1.2.3",4]}"#,
    );
}

#[test]
fn names_for_each_direction_and_for_all_fields() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(
        rename_all(marshal = "UPPERCASE", unmarshal = "lowercase"),
        rename_all_fields = "camelCase"
    )]
    enum Change {
        Move {
            to_x: u8,
            #[json(rename(marshal = "out", unmarshal = "in"))]
            to_y: u8,
        },
        #[json(rename(marshal = 1), rename_all = "kebab-case")]
        Turn { by_angle: u8 },
    }
    let (moved, turned) = (
        Change::Move { to_x: 1, to_y: 2 },
        Change::Turn { by_angle: 3 },
    );
    assert_eq!(write(&moved), r#"{"MOVE":{"toX":1,"out":2}}"#);
    assert_eq!(
        read::<Change>(r#"{"move":{"toX":1,"in":2,"out":9}}"#),
        moved
    );
    assert_eq!(write(&turned), r#"{"1":{"by-angle":3}}"#);
    assert_eq!(read::<Change>(r#"{"turn":{"by-angle":3}}"#), turned);
}

#[test]
fn other_holds_an_unknown_integer_tag() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    enum Status {
        #[json(rename = 200)]
        Ok,
        #[json(other)]
        Unknown(u16),
    }
    both_ways(Status::Ok, "200");
    both_ways(Status::Unknown(418), "418");
    assert_eq!(error::<[Status; 1]>("[70000]").pointer().as_str(), "/0");
}
