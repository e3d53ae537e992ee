//! Reading through serde's impls.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Debug;

use json_core::ErrorKind::*;
use json_core::{Decoder, JsonMarshal, JsonUnmarshal, Options, Result, Serde, marshal, unmarshal};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tests::{Random, unmarshal_both};

use crate::{at, fault};

#[derive(Serialize, Deserialize, Debug, PartialEq, PartialOrd, Eq, Ord)]
pub enum Shape {
    Dot,
    Circle(u8),
    Line(i8, i8),
    Box { w: u8, h: Option<u8> },
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
#[serde(tag = "t")]
pub enum Tagged {
    A { x: i64 },
    B,
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
#[serde(untagged)]
pub enum Either {
    Number(f64),
    Words(Vec<String>),
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
pub struct Wrapper(char);

#[derive(Serialize, Deserialize, Debug, PartialEq)]
pub struct Everything {
    numbers: (u8, i64, u64, i128, f32, f64),
    text: (String, Wrapper, (), bool),
    shapes: Vec<Shape>,
    tagged: Vec<Tagged>,
    either: [Either; 2],
    by_number: BTreeMap<i16, Option<bool>>,
    by_flag: BTreeMap<bool, u8>,
    by_variant: BTreeMap<Shape, u8>,
    bytes: std::ffi::CString,
    #[serde(flatten)]
    rest: BTreeMap<String, u8>,
}

pub const EVERYTHING: &str = concat!(
    r#"{"numbers":[255,-9223372036854775808,18446744073709551615,-170141183460469231731687303715884105728,0.1,-2.5e-7],"#,
    r#""text":["a\né","ß",null,true],"#,
    r#""shapes":["Dot",{"Circle":1},{"Line":[-1,2]},{"Box":{"w":3,"h":null}}],"#,
    r#""tagged":[{"t":"A","x":-4},{"t":"B"}],"either":[1.5,["x"]],"#,
    r#""by_number":{"-3":null,"7":false},"by_flag":{"true":1},"by_variant":{"Dot":2},"#,
    r#""bytes":[104,105],"more":9}"#
);

pub fn read_with<T: DeserializeOwned + Debug + PartialEq>(
    options: &Options,
    input: &str,
) -> Result<T> {
    unmarshal_both::<Serde<T>>(options, input).map(|Serde(value)| value)
}

pub fn read<T: DeserializeOwned + Debug + PartialEq>(input: &str) -> Result<T> {
    read_with(&Options::new(), input)
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct User {
    #[serde(alias = "login")]
    name: String,
    age: Option<u8>,
}

#[test]
fn the_data_model_is_serde_jsons() {
    assert_eq!(
        read::<Everything>(EVERYTHING).unwrap(),
        serde_json::from_str(EVERYTHING).unwrap()
    );
    assert_eq!(read::<User>(r#"["a", 1]"#).unwrap().age, Some(1));
    assert_eq!(read::<Shape>(r#"{"Dot": null}"#).unwrap(), Shape::Dot);
}

/// Success implies serde_json's value, and whatever only this crate refuses is a duplicate.
#[test]
fn damaged_input_is_judged_as_serde_json_judges_it() {
    const PIECES: &[&str] = &[
        "", ",", ":", "[", "]", "{", "}", "\"", "1", "-", "null", " ", ".5", "\"w\":1,",
    ];
    let mut random = Random(7);
    let mut accepted = 0;
    for _ in 0..4000 {
        let start = random.below(EVERYTHING.len());
        let (Some(head), Some(tail)) = (
            EVERYTHING.get(..start),
            EVERYTHING.get(start + random.below(3)..),
        ) else {
            continue;
        };
        let input = [head, PIECES[random.below(PIECES.len())], tail].concat();
        match (
            read::<Everything>(&input),
            serde_json::from_str::<Everything>(&input),
        ) {
            (Ok(ours), Ok(theirs)) => {
                assert_eq!(ours, theirs, "{input}");
                accepted += 1;
            }
            (Ok(_), Err(error)) => panic!("{input}: {error}"),
            (Err(error), Ok(_)) => assert_eq!(error.kind(), DuplicateName, "{input}"),
            (Err(_), Err(_)) => {}
        }
    }
    assert!(accepted > 100);
}

#[test]
fn errors_have_their_kind_and_position() {
    let cases = [
        (r#"[{"name":"a","age":300}]"#, OutOfRange, "/0/age", 19),
        (
            r#"[{"name":"a","age":99999999999999999999}]"#,
            OutOfRange,
            "/0/age",
            19,
        ),
        (r#"[{"name":"a","age":1.5}]"#, WrongKind, "/0/age", 19),
        (r#"[{"name":null}]"#, WrongKind, "/0/name", 9),
        (r#"[{"name":{"a":1}}]"#, WrongKind, "/0/name", 9),
        (r#"[{"name":"a"},{"age":1}]"#, MissingMember, "/1", 14),
        (r#"[{"name":"a","name":"b"}]"#, DuplicateName, "/0/name", 13),
        (
            r#"[{"name":"a","login":"b"}]"#,
            DuplicateName,
            "/0/login",
            13,
        ),
        (r#"[{"x":1,"\u0078":2}]"#, DuplicateName, "/0/x", 8),
        (r#"[{"x":{"y":1,"y":2}}]"#, DuplicateName, "/0/x/y", 13),
        (r#"[{"x":"\ud800"}]"#, InvalidUtf8, "/0/x", 7),
        (r#"[["a",1,2]]"#, WrongLength, "/0", 1),
        (r#"[["a"]]"#, WrongLength, "/0", 1),
        (r#"[["a",1,]]"#, InvalidSyntax, "/0/2", 8),
    ];
    for (input, kind, pointer, offset) in cases {
        let error = read::<Vec<User>>(input).unwrap_err();
        let found = (
            error.kind(),
            error.pointer().as_str(),
            error.offset(),
            error.line_column(),
        );
        assert_eq!(
            found,
            (kind, pointer, offset, Some((1, offset + 1))),
            "{input}"
        );
    }
    assert_eq!(
        fault(read::<BTreeMap<String, u8>>(r#"{"a":1,"a":1}"#)),
        at(DuplicateName, "/a")
    );
    assert_eq!(
        fault(read::<BTreeMap<u8, u8>>(r#"{"01":1}"#)),
        at(InvalidValue, "/01")
    );
    assert_eq!(fault(read::<[Shape; 1]>(r#"[{}]"#)), at(WrongLength, "/0"));
    assert_eq!(
        fault(read::<Shape>(r#"{"Circle":1,"Dot":null}"#)),
        at(WrongLength, "")
    );
    assert_eq!(
        fault(read::<Shape>(r#"{"Box":{"w":-1}}"#)),
        at(OutOfRange, "/Box/w")
    );
    assert_eq!(fault(read::<f32>("1e39")), at(OutOfRange, ""));
    assert_eq!(fault(read::<Either>("1e999")), at(OutOfRange, ""));
}

#[test]
fn messages_do_not_quote_strings() {
    let errors = [
        read::<Shape>(r#""secret""#).unwrap_err(),
        read::<char>(r#""secret""#).unwrap_err(),
        read::<Tagged>(r#"{"t":"A","x":"secret"}"#).unwrap_err(),
    ];
    assert_eq!(
        errors.each_ref().map(|error| error.kind()),
        [UnknownVariant, InvalidValue, WrongKind]
    );
    assert!(
        errors
            .iter()
            .all(|error| !error.to_string().contains("secret"))
    );
}

#[test]
fn options_apply() {
    let strict = Options::new().reject_unknown_members(true);
    assert_eq!(
        fault(read_with::<User>(&strict, r#"{"login":"a","x":1}"#)),
        at(UnknownName, "/x")
    );
    let quoted = Options::new().stringify_numbers(true);
    assert_eq!(
        read_with::<(i8, f64)>(&quoted, r#"["-1","0.5"]"#).unwrap(),
        (-1, 0.5)
    );
    assert_eq!(fault(read_with::<u8>(&quoted, "1 ")), at(WrongKind, ""));
    let lax = Options::new()
        .allow_duplicate_names(true)
        .allow_invalid_utf8(true);
    let map = read_with::<BTreeMap<u8, char>>(&lax, r#"{"1":"a","1":"\ud800"}"#).unwrap();
    assert_eq!(map, BTreeMap::from([(1, '\u{fffd}')]));
}

#[test]
fn recursion_is_limited() {
    #[derive(Deserialize, Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Endless(Option<Box<Endless>>);

    let deep = "[".repeat(100_000);
    for options in [Options::new(), Options::new().max_depth(usize::MAX)] {
        assert_eq!(
            options
                .unmarshal::<Serde<serde_json::Value>>(&deep)
                .unwrap_err()
                .kind(),
            TooDeep
        );
    }
    assert_eq!(
        unmarshal::<Serde<Endless>>("1").unwrap_err().kind(),
        TooDeep
    );
    assert_eq!(
        fault(read::<BTreeMap<Endless, u8>>(r#"{"a":1}"#)),
        at(TooDeep, "/a")
    );
}

#[test]
fn strings_and_names_are_borrowed() {
    #[derive(Deserialize)]
    struct View<'a> {
        map: BTreeMap<&'a str, &'a str>,
        #[serde(borrow)]
        text: Cow<'a, str>,
    }
    let Serde(View { map, text }) = unmarshal(r#"{"map":{"é":"b"},"text":"c"}"#).unwrap();
    assert_eq!(map["é"], "b");
    assert!(matches!(text, Cow::Borrowed("c")));
}

#[test]
fn a_stream_goes_on_after_a_value_that_does_not_fit() {
    let misfits = [
        r#"{"Box":{"w":[1,{}],"h":1}}"#,
        r#"{"Box":{"w":300,"h":1}}"#,
        r#"{"Box":{}}"#,
        r#"{"Line":[1,2,[3],4]}"#,
        r#"{"Circle":1,"x":[2]}"#,
        r#"{"Oval":{"a":1}}"#,
        r#""Oval""#,
        "{}",
        "[[]]",
    ];
    for misfit in misfits {
        let input = format!("{misfit} \"Dot\"");
        let mut dec = Decoder::from_slice(&input, &Options::new());
        assert!(dec.unmarshal::<Serde<Shape>>().is_err(), "{misfit}");
        assert_eq!(dec.offset(), misfit.len() as u64, "{misfit}");
        assert_eq!(
            dec.unmarshal::<Serde<Shape>>().unwrap().0,
            Shape::Dot,
            "{misfit}"
        );
    }
}

#[test]
fn a_field_uses_serde() {
    #[derive(JsonMarshal, JsonUnmarshal, Debug, PartialEq)]
    struct Drawing {
        #[json(serde)]
        first: Shape,
        #[json(serde, omitzero)]
        others: Vec<Shape>,
        #[json(serde, omitempty)]
        owner: Option<User>,
    }
    let drawing = |input| unmarshal_both::<Drawing>(&Options::new(), input);
    let text = r#"{"first":{"Circle":1}}"#;
    assert_eq!(marshal(&drawing(text).unwrap()).unwrap(), text);
    assert_eq!(fault(drawing("{}")), at(MissingMember, ""));
    assert_eq!(
        fault(drawing(r#"{"others":["Dot",{"Line":[1,""]}]}"#)),
        at(WrongKind, "/others/1/Line/1")
    );
}
