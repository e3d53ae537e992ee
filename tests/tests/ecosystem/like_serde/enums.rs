//! serde's four forms of enums, and its attributes on variants.

use std::collections::BTreeMap;

use crate::like_serde::functions::shown;
use crate::like_serde::{Unported, agree, both_refuse, compare, ported, round_trip};

ported! {
    struct Point { x: u8, y: Option<u8> }
    struct Nothing;
}

#[test]
fn external() {
    ported! {
        #[serde(rename_all = "snake_case", rename_all_fields = "UPPERCASE")]
        enum Shapes {
            #[serde(alias = "none")] Unit,
            Newtype(u8), Maybe(Option<u8>), Tuple(u8, String), NoItems(), NoMembers {},
            Named { a: u8, #[serde(default)] b: String },
            #[serde(rename(serialize = "out", deserialize = "in"))] Ways,
        }
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        enum Key { A, #[serde(other)] Other }
        struct Keys(BTreeMap<Key, Key>);
    }
    agree::<Shapes>(&[
        r#""unit""#,
        r#""none""#,
        r#"{"unit":null}"#,
        r#"{"newtype":1}"#,
        r#"{"maybe":1}"#,
        r#"{"tuple":[1,"a"]}"#,
        r#"{"no_items":[]}"#,
        r#"{"no_members":{}}"#,
        r#"{"named":{"A":1,"B":"b"}}"#,
        r#""in""#,
    ]);
    both_refuse::<Shapes>(&[r#""newtype""#, r#""maybe""#, r#""no_members""#, r#""out""#]);
    agree::<Keys>(&[r#"{"A":"A","z":"z"}"#, r#"{"A":{"z":null}}"#]);
}

#[test]
fn internal() {
    ported! {
        #[serde(tag = "t")]
        enum Shapes {
            Unit, Newtype(Point), Boxed(Box<Point>), Map(BTreeMap<String, u8>), Empty(Nothing),
            Named { a: u8, b: Option<String> }, Range(std::ops::Range<u8>), Nested(Inner),
            Any(serde_json::Value), #[serde(other)] Other,
        }
        #[serde(tag = "u", deny_unknown_fields)]
        enum Inner { Named { a: u8 }, Unit }
    }
    agree::<Shapes>(&[
        r#"{"t":"Unit"}"#,
        r#"{"t":"Newtype","x":1,"y":2}"#,
        r#"{"x":1,"t":"Boxed"}"#,
        r#"{"t":"Map","k":1}"#,
        r#"{"t":"Named","a":1,"b":"b"}"#,
        r#"{"t":"Range","start":1,"end":2}"#,
        r#"{"t":"Nested","u":"Named","a":1}"#,
        r#"{"t":"Nested","u":"Unit"}"#,
        r#"{"t":"Any","k":[1]}"#,
        r#"{"t":"z","k":1}"#,
    ]);
    assert_eq!(
        compare::<Shapes>(r#"{"t":"Empty"}"#),
        Ok(crate::like_serde::Verdict::Accepted)
    );
}

#[test]
fn adjacent() {
    ported! {
        #[serde(tag = "t", content = "c")]
        enum Shapes { Unit, Newtype(u8), Maybe(Option<u8>), Tuple(u8, u8), Named { a: Option<u8> }, #[serde(other)] Other }
        #[serde(tag = "t", content = "c", deny_unknown_fields)]
        enum Closed { Named { a: u8 }, #[serde(with = "shown")] Shown(u8) }
    }
    agree::<Shapes>(&[
        r#"{"t":"Unit"}"#,
        r#"{"t":"Unit","c":null}"#,
        r#"{"t":"Newtype","c":1}"#,
        r#"{"t":"Maybe","c":1}"#,
        r#"{"t":"Tuple","c":[1,2]}"#,
        r#"{"t":"Named","c":{"a":1}}"#,
        r#"{"t":"z"}"#,
    ]);
    agree::<Closed>(&[r#"{"t":"Named","c":{"a":1}}"#, r#"{"t":"Shown","c":"1"}"#]);
}

#[test]
fn untagged() {
    ported! {
        #[serde(untagged)]
        enum Shapes {
            Unit, Small(u8), Float(f64), Text(Unported), Bytes(Vec<u8>), Sparse(Vec<Option<i64>>),
            Pair(String, bool), Point(Point), Named { a: u8, #[serde(default)] b: u8 }, Loose { c: Option<u8> },
        }
    }
    agree::<Shapes>(&[
        "1",
        "[1,2]",
        r#"["a",true]"#,
        r#"{"x":1}"#,
        r#"{"a":1,"b":2}"#,
        r#"{"c":1}"#,
    ]);
}

#[test]
fn untagged_variants_also_take_a_known_tag_with_a_bad_payload() {
    ported! {
        enum External { Auto, Limit(u8), #[serde(untagged)] Any(serde_json::Value) }
        #[serde(tag = "t")]
        enum Internal { Named { a: u8 }, #[serde(untagged)] Bare { t: String }, #[serde(untagged)] Number(u8) }
        #[serde(tag = "t", content = "c")]
        enum Adjacent { Number(u8), #[serde(untagged)] Bare { c: String } }
    }
    agree::<External>(&[r#""Auto""#, r#"{"Limit":1}"#]);
    agree::<Internal>(&[r#"{"t":"Named","a":1}"#]);
    agree::<Adjacent>(&[r#"{"t":"Number","c":1}"#]);
}

#[test]
fn skipped_variants_and_fields() {
    #[derive(Debug, Default)]
    struct NoImpls;
    ported! {
        enum State {
            #[serde(skip)] Open(NoImpls),
            #[serde(skip_serializing)] Old(u8),
            #[serde(skip_deserializing)] New(u8),
            Hollow(#[serde(skip)] NoImpls),
            Short(u8, #[serde(default, skip_serializing_if = "Option::is_none")] Option<u8>),
        }
    }
    agree::<State>(&[r#"{"Old":1}"#, r#""Hollow""#, r#"{"Short":[1,2]}"#]);
    both_refuse::<State>(&[r#"{"New":1}"#, r#"{"Open":null}"#]);
    for state in [State::Open(NoImpls), State::New(1)] {
        assert_eq!(compare::compare_written(&state), Ok(()));
    }
}

#[test]
fn a_structs_tag_is_written_and_not_checked() {
    ported! {
        #[serde(tag = "type", rename = "dot")]
        struct Dot { x: u8 }
    }
    round_trip(Dot { x: 1 });
}

#[test]
fn a_unit_beside_a_tag_has_no_other_members() {
    ported! {
        struct Marker;
        #[serde(tag = "t")]
        enum Holder { Marked(Marker), Empty(()), Bare }
    }
    agree::<Holder>(&[
        r#"{"t":"Marked"}"#,
        r#"{"t":"Empty"}"#,
        r#"{"t":"Bare","x":1}"#,
    ]);
    for input in [r#"{"t":"Marked","x":1}"#, r#"{"x":1,"t":"Empty"}"#] {
        assert_eq!(
            crate::like_serde::compare::<Holder>(input),
            Ok(crate::like_serde::Verdict::Refused)
        );
    }
}

#[test]
fn an_untagged_key_is_a_string() {
    ported! {
        #[derive(PartialEq, Eq, PartialOrd, Ord)]
        #[serde(untagged)]
        enum Key { Flag(Box<bool>), Number(u8), Text(String) }
        struct Counts(std::collections::BTreeMap<Key, u8>);
    }
    agree::<Counts>(&[r#"{"true":1,"2":2,"c":3}"#]);
}
