//! `unmarshal_partial`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::net::IpAddr;

use json_core::{
    Document, ErrorKind, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Options, RawValue, Value,
    marshal, unmarshal_partial,
};

use crate::editing::relaxed;

/// Each case is a prefix and the JSON of what it gives, which is empty for `None`.
#[track_caller]
fn gives<T: JsonMarshal + JsonUnmarshalOwned>(cases: &[(&str, &str)]) {
    for (prefix, expected) in cases {
        let so_far = relaxed().unmarshal_partial::<T>(prefix).expect(prefix);
        let written = so_far.map(|value| marshal(&value).unwrap());
        assert_eq!(written.unwrap_or_default(), *expected, "{prefix}");
    }
}

#[test]
fn what_is_open_is_closed_or_absent() {
    let cases = [
        ("", ""),
        ("\u{feff} /* a", ""),
        ("12", ""),
        ("12 ", "12"),
        ("tru", ""),
        ("true", "true"),
        ("\"", "\"\""),
        (r#""a\"#, r#""a""#),
        (r#""a\u00e"#, r#""a""#),
        (r#""a\n\ud83d\ude0"#, r#""a\n""#),
        (r#""a\ud83d\ude00"#, "\"a😀\""),
        ("[[1,-", "[[1]]"),
        ("[1,2.5e", "[1]"),
        ("[1, /* 2", "[1]"),
        ("[1/", "[1]"),
        ("[[],null", "[[],null]"),
        (r#"{"a":1,"a"#, r#"{"a":1}"#),
        (r#"{"a":1,"b""#, r#"{"a":1}"#),
        (r#"{"a":1,"b": "#, r#"{"a":1}"#),
        (r#"{"a":{"b":["c"#, r#"{"a":{"b":["c"]}}"#),
    ];
    gives::<Value>(&cases);
    gives::<Document>(&cases);
    let cut_inside_a_character = &"[\"aé".as_bytes()[..4];
    assert_eq!(
        unmarshal_partial(cut_inside_a_character).unwrap(),
        Some(["a"])
    );
}

#[test]
fn only_a_string_type_takes_an_open_string() {
    let (cut, taken) = (
        [(r#"["ab","c"#, r#"["ab"]"#)],
        [(r#"["ab","c"#, r#"["ab","c"]"#)],
    );
    gives::<Vec<String>>(&taken);
    gives::<Vec<Option<Box<str>>>>(&taken);
    assert_eq!(unmarshal_partial(r#""a"#).unwrap(), Some("a"));
    assert_eq!(
        unmarshal_partial(r#""a\n"#).unwrap(),
        Some(Cow::from("a\n"))
    );
    gives::<Vec<RawValue>>(&cut);
    gives::<Vec<char>>(&[(r#"["a","c"#, r#"["a"]"#)]);
    gives::<Vec<Vec<u8>>>(&[(r#"["AQID"#, "[]")]);
    gives::<Vec<IpAddr>>(&[(r#"["10.0.0.1"#, "[]")]);
    let quoted = Options::new().stringify_numbers(true);
    assert_eq!(quoted.unmarshal_partial::<u8>("\"12").unwrap(), None);
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
#[json(tag = "type")]
enum Step {
    Say {
        text: String,
    },
    SayAll,
    Wait {
        #[json(required)]
        seconds: u8,
    },
    #[json(other)]
    Unknown(RawValue),
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
#[json(omitzero)]
struct Plan {
    #[json(len = 3..)]
    title: Option<String>,
    level: Option<Level>,
    steps: Vec<Step>,
    place: Option<(u8, u8)>,
    either: Option<Either>,
    #[json(embed)]
    rest: BTreeMap<String, String>,
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
enum Level {
    Low,
    Lower,
    Custom { name: String },
}

#[derive(Debug, JsonMarshal, JsonUnmarshal)]
#[json(untagged)]
enum Either {
    Pair { left: u8, right: u8 },
    Text(String),
}

#[test]
fn an_unfinished_value_that_does_not_fit_yet_is_absent() {
    gives::<Plan>(&[
        ("{", "{}"),
        (r#"{"title":"Go"#, "{}"),
        (r#"{"title":"Go o"#, r#"{"title":"Go o"}"#),
        (r#"{"level":"Low"#, "{}"),
        (r#"{"level":"Low""#, r#"{"level":"Low"}"#),
        (r#"{"level":{"Cus"#, "{}"),
        (
            r#"{"level":{"Custom":{"name":"a"#,
            r#"{"level":{"Custom":{"name":"a"}}}"#,
        ),
        (r#"{"steps":[{"type":"Say"#, "{}"),
        (r#"{"steps":[{"text":"Hi","ty"#, "{}"),
        (
            r#"{"steps":[{"type":"Say","text":"H"#,
            r#"{"steps":[{"type":"Say","text":"H"}]}"#,
        ),
        (
            r#"{"steps":[{"type":"SayAll"},{"type":"Wait","seconds":1"#,
            r#"{"steps":[{"type":"SayAll"}]}"#,
        ),
        (r#"{"place":[1,2"#, "{}"),
        (r#"{"place":[1,2 "#, r#"{"place":[1,2]}"#),
        (r#"{"either":{"left":1,"#, "{}"),
        (r#"{"either":"a"#, r#"{"either":"a"}"#),
        (r#"{"note":"a"#, r#"{"note":"a"}"#),
        ("[1,", ""),
    ]);
    gives::<Step>(&[(r#"{"type":"Wait","#, "")]);
}

#[test]
fn what_cannot_come_right_is_an_error_at_its_place() {
    use ErrorKind::*;
    for (prefix, kind, offset) in [
        (r#"{"a" 1"#, InvalidSyntax, 5),
        (r#"{"a":tx"#, InvalidSyntax, 6),
        (r#"{"a":"","a":"#, DuplicateName, 8),
        ("{} {", TrailingData, 3),
        (r#"{"title":"Go","#, Constraint, 9),
        (r#"{"level":"Lo","#, UnknownVariant, 9),
        (r#"{"place":[true,"#, WrongKind, 10),
        (r#"{"steps":[{"type":"Wait"},{"#, MissingMember, 10),
        (r#"{"steps":[{"type":"Say","text":1,"#, WrongKind, 31),
        (r#"{"steps":[{"text":1,"type":"Say""#, WrongKind, 18),
    ] {
        let error = unmarshal_partial::<Plan>(prefix).unwrap_err();
        assert_eq!((error.kind(), error.offset()), (kind, offset), "{prefix}");
    }
    for prefix in [
        &br#""\udc"#[..],
        br#""\ud800a"#,
        br#""\ud800\u00"#,
        b"\"\xff",
        b"\"\n",
        br#""\x"#,
    ] {
        assert!(
            unmarshal_partial::<Value>(prefix).is_err(),
            "{}",
            prefix.escape_ascii()
        );
    }
    let error = unmarshal_partial::<Value>(&"[".repeat(5000)).unwrap_err();
    assert_eq!(error.kind(), TooDeep);
}
