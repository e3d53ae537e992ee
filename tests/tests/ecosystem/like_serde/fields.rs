//! serde's attributes on structs and their fields.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use json_core::{ErrorKind, JsonMarshal, JsonUnmarshal, marshal, unmarshal, unmarshal_into};

use crate::like_serde::{Unported, agree, both_refuse, ported, round_trip};

#[test]
fn absence_and_null_are_errors_unless_serde_allows_them() {
    type Maybe = Option<Unported>;
    ported! {
        struct Inner { note: Option<u8> }
        struct Id(u32);
        struct Nothing;
        struct Record {
            name: String, count: u32, wide: i64, flag: bool, ratio: f64, small: u8,
            list: Vec<u16>, map: BTreeMap<String, i8>, pair: (u8, String), grid: [u16; 2],
            inner: Inner, inners: Vec<Inner>, id: Id, nothing: Nothing, unit: (), any: serde_json::Value,
            maybe: Option<String>, boxed: Box<Option<u8>>, aliased: Maybe, foreign: Unported,
        }
    }
    agree::<Record>(&[
        r#"{"name":"n","count":1,"wide":-2,"flag":true,"ratio":2.0,"small":3,"list":[4],"map":{"k":5},
        "pair":[6,"p"],"grid":[7,8],"inner":{"note":1},"inners":[{}],"id":9,"nothing":null,"unit":null,
        "any":{"b":1.0,"a":[]},"maybe":"m","boxed":1,"aliased":"a","foreign":"f"}"#,
    ]);
    agree::<Inner>(&["{}"]);
    agree::<Id>(&["1"]);
}

#[test]
fn names() {
    ported! {
        #[serde(rename_all = "camelCase", deny_unknown_fields)]
        struct Names {
            first_name: u8,
            #[serde(rename = "2nd", alias = "second", alias = "2nd")]
            second: u8,
            #[serde(rename(serialize = "out", deserialize = "in"))]
            third: u8,
            #[serde(rename(serialize = "only_out"))]
            fourth_one: u8,
            r#type: u8,
        }
        #[serde(rename_all(serialize = "SCREAMING-KEBAB-CASE", deserialize = "PascalCase"), expecting = "ways")]
        struct Ways { first_name: u8 }
    }
    agree::<Names>(&[
        r#"{"firstName":1,"2nd":2,"in":3,"fourthOne":4,"type":5}"#,
        r#"{"firstName":1,"second":2,"in":3,"fourthOne":4,"type":5}"#,
    ]);
    both_refuse::<Names>(&[r#"{"firstName":1,"2nd":2,"second":2,"in":3,"fourthOne":4,"type":5}"#]);
    agree::<Ways>(&[r#"{"FirstName":1}"#]);
}

#[test]
fn defaults_serve_absence_and_not_null() {
    fn seven() -> u32 {
        7
    }
    fn some() -> Option<u8> {
        Some(1)
    }
    fn text() -> serde_json::Value {
        "text".into()
    }
    ported! {
        struct Fields {
            #[serde(default)] a: String,
            #[serde(default = "seven")] b: u32,
            #[serde(default = "some")] c: Option<u8>,
            #[serde(default = "text")] d: serde_json::Value,
            #[serde(default)] e: Unported,
            #[serde(default = "seven", skip_serializing_if = "is_odd")] f: u32,
        }
    }
    #[derive(Debug, serde::Serialize, serde::Deserialize, JsonMarshal, JsonUnmarshal)]
    #[json(like_serde)]
    #[serde(default = "Whole::new")]
    struct Whole {
        a: u8,
        #[serde(default)]
        b: u8,
        #[serde(skip)]
        c: u8,
    }
    fn is_odd(value: &u32) -> bool {
        value % 2 == 1
    }
    impl Whole {
        fn new() -> Self {
            Self { a: 1, b: 2, c: 3 }
        }
    }
    agree::<Fields>(&["{}", r#"{"a":"a","b":1,"c":2,"d":3,"e":"e","f":4}"#]);
    agree::<Whole>(&[r#"{"a":5,"b":6,"c":7}"#]);
    assert_eq!(unmarshal::<Whole>("{}").unwrap().c, 3);
}

#[test]
fn skips() {
    #[derive(Debug, Default)]
    struct NoImpls;
    ported! {
        #[serde(deny_unknown_fields)]
        struct Account {
            #[serde(skip)] _cache: NoImpls,
            #[serde(skip_serializing)] password: String,
            #[serde(skip_deserializing)] seen: u8,
            #[serde(skip_serializing_if = "Option::is_none")] nick: Option<String>,
            #[serde(skip_serializing_if = "Vec::is_empty")] tags: Vec<u8>,
            #[serde(skip_serializing_if = "std::ops::Not::not")] admin: bool,
        }
        struct Tuple(u8, #[serde(skip)] u8, #[serde(skip_serializing)] u8, #[serde(skip_deserializing)] u8);
        struct Newtype(#[serde(skip)] u8);
    }
    let input = r#"{"password":"secret","nick":"n","tags":[1],"admin":true}"#;
    agree::<Account>(&[input]);
    both_refuse::<Account>(&[
        &input.replace("nick", "seen"),
        &input.replace("nick", "_cache"),
        &input.replace(r#""tags":[1],"#, ""),
    ]);
    let account: Account = unmarshal(input).unwrap();
    assert!(!marshal(&account).unwrap().contains(&account.password));
    agree::<Tuple>(&["[1,2]"]);
    let tuple = Tuple(1, 2, 3, 4);
    assert_eq!(marshal(&tuple).unwrap(), "[1,4]");
    assert_eq!((tuple.1, tuple.2), (2, 3));
    round_trip(Newtype(1));
}

#[test]
fn a_nested_option_is_nothing_special() {
    type Patch = Option<Option<u8>>;
    ported! {
        struct Update {
            a: Option<Option<u8>>,
            b: Patch,
            #[serde(skip_serializing_if = "Option::is_none")]
            c: Option<Option<u8>>,
        }
    }
    for value in [None, Some(None), Some(Some(1))] {
        round_trip(Update {
            a: value,
            b: value,
            c: value,
        });
    }
}

#[test]
fn transparent_and_converted_types() {
    ported! {
        #[serde(transparent)]
        struct Maybe { inner: Option<u8>, marker: PhantomData<u8>, #[serde(skip)] _seen: bool }
        struct Opaque(Option<u8>);
        #[derive(Clone)]
        #[serde(from = "Option<u8>", into = "Vec<u8>")]
        struct Level(u8);
        #[derive(Clone)]
        #[serde(try_from = "Unported", into = "Unported", rename_all = "lowercase")]
        enum Word { Text }
        struct Holder { maybe: Maybe, opaque: Opaque, level: Level, word: Word }
    }
    impl From<Option<u8>> for Level {
        fn from(level: Option<u8>) -> Self {
            Self(level.unwrap_or(9))
        }
    }
    impl From<Level> for Vec<u8> {
        fn from(level: Level) -> Self {
            vec![level.0]
        }
    }
    impl TryFrom<Unported> for Word {
        type Error = &'static str;
        fn try_from(word: Unported) -> Result<Self, Self::Error> {
            (word.0 == "text")
                .then_some(Self::Text)
                .ok_or("another word")
        }
    }
    impl From<Word> for Unported {
        fn from(_: Word) -> Self {
            Self("text".into())
        }
    }
    agree::<Holder>(&[r#"{"maybe":1,"opaque":2,"level":3,"word":"text"}"#]);
}

#[test]
fn json_attributes_win_and_serdes_derives_may_be_absent() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(like_serde, rename_all = "UPPERCASE")]
    #[serde(rename_all = "camelCase")]
    struct Mixed {
        #[serde(rename = "serde")]
        #[json(rename(marshal = "json"))]
        a: u8,
        #[serde(with = "nowhere")]
        #[json(format = "hex")]
        b: Vec<u8>,
        #[serde(default)]
        #[json(required, string)]
        c: u8,
        #[json(omitzero)]
        d: u8,
    }
    let mut mixed: Mixed = unmarshal(r#"{"serde":1,"B":"ff","C":"3"}"#).unwrap();
    assert_eq!(marshal(&mixed).unwrap(), r#"{"json":1,"B":"ff","C":"3"}"#);
    let error = unmarshal::<Mixed>(r#"{"serde":1,"B":"ff"}"#).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MissingMember);
    unmarshal_into(r#"{"D":4}"#, &mut mixed).unwrap();
    assert_eq!(
        mixed,
        Mixed {
            a: 1,
            b: vec![255],
            c: 3,
            d: 4
        }
    );
}
