//! Externally, internally and adjacently tagged enums.

use std::borrow::Cow;
use std::collections::BTreeMap;

use json_core::ErrorKind::{DuplicateName, MissingMember, OutOfRange, UnknownName, WrongKind};
use json_core::{JsonMarshal, JsonUnmarshal, Options, RawValue};

use super::{both_ways, error, fails, fails_at, merged, outcome, read, rewrite, write};

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Point {
    x: i32,
    y: i32,
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
enum External {
    Unit,
    Newtype(String),
    Tuple(u8, String),
    Named { a: u8, b: String },
    NoItems(),
    NoMembers {},
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(tag = "t")]
enum Internal {
    Unit,
    Newtype(Point),
    Boxed(Box<Point>),
    Map(BTreeMap<String, u8>),
    Named { a: u8, b: String },
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(tag = "t", content = "c")]
enum Adjacent {
    Unit,
    Newtype(String),
    Tuple(u8, String),
    Named { a: u8, b: String },
}

#[test]
fn external_forms() {
    both_ways(External::Unit, r#""Unit""#);
    both_ways(External::Newtype("n".into()), r#"{"Newtype":"n"}"#);
    both_ways(External::Tuple(1, "n".into()), r#"{"Tuple":[1,"n"]}"#);
    both_ways(
        External::Named {
            a: 1,
            b: "n".into(),
        },
        r#"{"Named":{"a":1,"b":"n"}}"#,
    );
    both_ways(External::NoItems(), r#"{"NoItems":[]}"#);
    both_ways(External::NoMembers {}, r#"{"NoMembers":{}}"#);
    assert_eq!(read::<External>(r#""\u0055nit""#), External::Unit);
}

#[test]
fn external_faults() {
    fails_at::<External>(r#" "Nope""#, "", r#""Nope""#);
    fails_at::<External>(r#"{"Nope":1}"#, "/Nope", r#""Nope""#);
    fails_at::<External>(r#"{"Newtype":"n","Tuple":[1,""]}"#, "/Tuple", r#""Tuple""#);
    fails::<External>(
        r#"{"Newtype":"n","Newtype":"m"}"#,
        DuplicateName,
        "/Newtype",
    );
    fails::<External>(r#"{"Named":{"a":256}}"#, OutOfRange, "/Named/a");
    fails::<External>(r#"{"Tuple":[1,2]}"#, WrongKind, "/Tuple/1");
    for wrong in ["null", "1", "[]", "true", r#""Newtype""#] {
        fails::<External>(wrong, WrongKind, "");
    }
    error::<External>("{}");
    error::<External>(r#"{"Tuple":[1]}"#);
}

#[test]
fn an_unknown_tag_is_not_quoted_in_the_message() {
    for message in [
        error::<External>(r#""hunter2""#).to_string(),
        error::<Internal>(r#"{"t":"hunter2"}"#).to_string(),
    ] {
        assert!(
            !message.contains("hunter2") && message.contains("Unit"),
            "{message}"
        );
    }
}

#[test]
fn internal_forms() {
    both_ways(Internal::Unit, r#"{"t":"Unit"}"#);
    both_ways(
        Internal::Newtype(Point { x: 1, y: 2 }),
        r#"{"t":"Newtype","x":1,"y":2}"#,
    );
    both_ways(
        Internal::Boxed(Box::new(Point { x: 1, y: 2 })),
        r#"{"t":"Boxed","x":1,"y":2}"#,
    );
    both_ways(
        Internal::Map([("k".into(), 1)].into()),
        r#"{"t":"Map","k":1}"#,
    );
    both_ways(
        Internal::Named {
            a: 1,
            b: "n".into(),
        },
        r#"{"t":"Named","a":1,"b":"n"}"#,
    );
}

#[test]
fn an_internal_tag_may_stand_anywhere() {
    for input in [
        r#"{"t":"Named","a":1,"b":"n","z":{"t":"Unit"}}"#,
        r#"{"a":1,"z":{"t":"Unit"},"t":"Named","b":"n"}"#,
        r#" { "z" : [ "t" ] , "b" : "n" , "a" : 1 , "\u0074" : "Named" } "#,
    ] {
        assert_eq!(
            read::<Internal>(input),
            Internal::Named {
                a: 1,
                b: "n".into()
            }
        );
    }
    assert_eq!(
        rewrite::<Internal>(r#"{"k":1,"t":"Map"}"#),
        r#"{"t":"Map","k":1}"#
    );
}

#[test]
fn internal_faults_keep_their_position() {
    fails_at::<Internal>(r#"{"t":"Named","a":"one"}"#, "/a", r#""one""#);
    fails_at::<Internal>(r#"{"a":"one","t":"Named"}"#, "/a", r#""one""#);
    fails_at::<Vec<Internal>>(r#"[{"t":"Unit"},{"y":true,"t":"Boxed"}]"#, "/1/y", "true");
    fails_at::<Internal>(r#"{"a":1,"t":"Nope"}"#, "/t", r#""Nope""#);
    fails::<Internal>(r#"{"t":true}"#, WrongKind, "/t");
    fails::<Internal>(r#"{"t":"Unit","t":"Unit"}"#, DuplicateName, "/t");
    fails::<Internal>(r#"{"a":1,"a":2,"t":"Named"}"#, DuplicateName, "/a");
    fails::<Internal>(r#""Unit""#, WrongKind, "");
    assert_eq!(error::<Internal>(r#"{"a":1}"#).kind(), MissingMember);
    let late = error::<Internal>("{\n\"a\":-1,\n\"t\":\"Named\"\n}");
    assert_eq!(late.line_column(), Some((2, 5)));
}

#[test]
fn adjacent_forms() {
    both_ways(Adjacent::Unit, r#"{"t":"Unit"}"#);
    both_ways(Adjacent::Newtype("n".into()), r#"{"t":"Newtype","c":"n"}"#);
    both_ways(
        Adjacent::Tuple(1, "n".into()),
        r#"{"t":"Tuple","c":[1,"n"]}"#,
    );
    both_ways(
        Adjacent::Named {
            a: 1,
            b: "n".into(),
        },
        r#"{"t":"Named","c":{"a":1,"b":"n"}}"#,
    );
    assert_eq!(
        read::<Adjacent>(r#"{"c":[1,"n"],"z":0,"t":"Tuple"}"#),
        Adjacent::Tuple(1, "n".into())
    );
    assert_eq!(read::<Adjacent>(r#"{"t":"Unit","c":null}"#), Adjacent::Unit);
}

#[test]
fn adjacent_faults_keep_their_position() {
    fails_at::<Adjacent>(r#"{"t":"Named","c":{"a":"one"}}"#, "/c/a", r#""one""#);
    fails_at::<Adjacent>(r#"{"c":{"a":"one"},"t":"Named"}"#, "/c/a", r#""one""#);
    fails::<Adjacent>(r#"{"t":"Newtype","c":"n","c":"m"}"#, DuplicateName, "/c");
    fails::<Adjacent>(r#"{"t":"Unit","c":1}"#, WrongKind, "/c");
    assert_eq!(error::<Adjacent>(r#"{"c":"n"}"#).kind(), MissingMember);
}

/// Runs the same checks on one enum in each tagged representation. `$wrap` makes the JSON of a
/// variant from its tag and its members.
macro_rules! in_every_tagging {
    ($($module:ident [$($tagging:tt)*] $inside:literal $wrap:expr;)*) => {$(
        mod $module {
            use super::*;

            const WRAP: fn(&str, &str) -> String = $wrap;

            #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
            #[json($($tagging)*)]
            #[json(rename_all = "kebab-case", reject_unknown)]
            enum Event {
                #[json(alias = "login", rename_all = "camelCase")]
                SignedIn {
                    #[json(required)]
                    user_id: u128,
                    #[json(string, omitzero)]
                    session_id: u64,
                    #[json(default = 3, omitzero)]
                    tries_left: u8,
                    #[json(skip)]
                    cache: Vec<u8>,
                    #[json(format = "hex", omitempty, alias = "sum")]
                    check_sum: Vec<u8>,
                },
                #[json(rename = "moved")]
                Move {
                    by_floor: BTreeMap<i8, bool>,
                    #[json(embed)]
                    to: Point,
                    #[json(case = "ignore")]
                    note: RawValue,
                },
            }

            #[derive(Debug, PartialEq, JsonUnmarshal)]
            #[json($($tagging)*)]
            enum Borrowing<'a> {
                Text { plain: &'a str, escaped: Cow<'a, str> },
            }

            fn signed_in(session_id: u64, tries_left: u8, check_sum: &[u8]) -> Event {
                let (user_id, cache, check_sum) = (u128::MAX, Vec::new(), check_sum.to_vec());
                Event::SignedIn { user_id, session_id, tries_left, cache, check_sum }
            }

            #[test]
            fn field_attributes_apply() {
                let id = format!(r#""userId":{}"#, u128::MAX);
                let full = format!(r#"{id},"sessionId":"9","triesLeft":0,"checkSum":"ff""#);
                for (value, members) in [(signed_in(0, 3, &[]), &id), (signed_in(9, 0, &[255]), &full)] {
                    assert_eq!(read::<Event>(&WRAP(r#""signed-in""#, members)), value);
                    assert_eq!(read::<Event>(&WRAP(r#""login""#, members)), value);
                    let written = write(&value);
                    assert!(written.contains(members.as_str()), "{written}");
                    assert_eq!(read::<Event>(&written), value);
                }
                let aliased = WRAP(r#""login""#, &format!(r#""sum":"01",{id}"#));
                assert_eq!(read::<Event>(&aliased), signed_in(0, 3, &[1]));
            }

            #[test]
            fn raw_values_integer_keys_and_embeds_work() {
                let input = WRAP(r#""moved""#, r#""NOTE":[1.50, 2],"y":2,"by_floor":{"-1":true}"#);
                let Event::Move { by_floor, to, note } = read(&input) else { panic!() };
                assert_eq!((by_floor, to), ([(-1, true)].into(), Point { x: 0, y: 2 }));
                assert_eq!(note.as_str(), "[1.50, 2]");
            }

            #[test]
            fn members_are_checked() {
                let inside = |member| format!("{}/{member}", $inside);
                fails::<Event>(&WRAP(r#""moved""#, r#""x":1,"z":1"#), UnknownName, &inside("z"));
                fails_at::<Event>(&WRAP(r#""moved""#, r#""x":1.5"#), &inside("x"), "1.5");
                assert_eq!(error::<Event>(&WRAP(r#""login""#, r#""sum":"""#)).kind(), MissingMember);
            }

            #[test]
            fn strings_are_borrowed() {
                let input = WRAP(r#""Text""#, r#""plain":"a","escaped":"b""#);
                let Borrowing::Text { plain, escaped } = json_core::unmarshal(&input).unwrap();
                assert!(plain == "a" && matches!(escaped, Cow::Borrowed("b")));
            }

            #[test]
            fn merging_keeps_an_unchanged_variant_and_replaces_another() {
                let patch = WRAP(r#""signed-in""#, r#""triesLeft":1"#);
                assert_eq!(merged(signed_in(9, 3, &[1]), &patch), signed_in(9, 1, &[1]));
                let other = WRAP(r#""moved""#, r#""x":1"#);
                assert_eq!(merged(signed_in(9, 3, &[1]), &other), read(&other));
            }
        }
    )*};
}

in_every_tagging! {
    external [] "/moved" |tag, members| format!("{{{tag}:{{{members}}}}}");
    tag_first [tag = "t"] "" |tag, members| format!(r#"{{"t":{tag},{members}}}"#);
    tag_last [tag = "t"] "" |tag, members| format!(r#"{{{members},"t":{tag}}}"#);
    content_last [tag = "t", content = "c"] "/c" |tag, members| format!(r#"{{"t":{tag},"c":{{{members}}}}}"#);
    content_first [tag = "t", content = "c"] "/c" |tag, members| format!(r#"{{"c":{{{members}}},"t":{tag}}}"#);
}

#[test]
fn integer_tags() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    enum Code {
        #[json(rename = 200, alias = 204, alias = "ok")]
        Ok,
        #[json(rename = -1)]
        Lost,
        #[json(rename = 0x10)]
        Moved(String),
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "v")]
    enum Version {
        #[json(rename = 1)]
        One { a: u8 },
        #[json(rename = "2")]
        Two { a: u8 },
    }
    both_ways(Code::Ok, "200");
    both_ways(Code::Lost, "-1");
    both_ways(Code::Moved("n".into()), r#"{"16":"n"}"#);
    assert_eq!(read::<[Code; 2]>(r#"[204,"ok"]"#), [Code::Ok, Code::Ok]);
    for wrong in ["201", "200.5", r#""200""#] {
        error::<Code>(wrong);
    }
    both_ways(Version::One { a: 5 }, r#"{"v":1,"a":5}"#);
    both_ways(Version::Two { a: 5 }, r#"{"v":"2","a":5}"#);
    assert_eq!(read::<Version>(r#"{"a":5,"v":1}"#), Version::One { a: 5 });
    fails_at::<Version>(r#"{"v":"1"}"#, "/v", r#""1""#);
    fails_at::<Version>(r#"{"v":2}"#, "/v", "2");
}

#[test]
fn unit_variants_are_map_keys() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, JsonMarshal, JsonUnmarshal)]
    enum Key {
        Name,
        #[json(rename = 7)]
        Number,
    }
    both_ways(
        BTreeMap::from([(Key::Name, 1), (Key::Number, 2)]),
        r#"{"Name":1,"7":2}"#,
    );
}

#[test]
fn the_default_variant_is_the_zero() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    enum Level {
        Low,
        #[json(default)]
        Normal,
    }
    #[derive(Debug, Default, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(default)]
    enum Mode {
        Fast,
        #[default]
        Safe,
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(omitzero)]
    struct Job {
        level: Level,
        mode: Mode,
    }
    #[derive(Debug, JsonUnmarshal)]
    struct NoZero {
        _kind: External,
    }
    both_ways(
        Job {
            level: Level::Normal,
            mode: Mode::Safe,
        },
        "{}",
    );
    both_ways(
        Job {
            level: Level::Low,
            mode: Mode::Fast,
        },
        r#"{"level":"Low","mode":"Fast"}"#,
    );
    assert_eq!(read::<Level>("null"), Level::Normal);
    assert_eq!(error::<NoZero>("{}").kind(), MissingMember);
    fails::<NoZero>(r#"{"_kind":null}"#, WrongKind, "/_kind");
}

#[test]
fn the_default_variant_stands_in_for_an_absent_tag() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "t", content = "c")]
    enum Reply {
        Failed(String),
        #[json(default)]
        Done(u8),
    }
    assert_eq!(read::<Reply>(r#"{"c":4}"#), Reply::Done(4));
    assert_eq!(read::<Reply>("null"), Reply::Done(0));
    let patched = merged(Reply::Failed("old".into()), r#"{"c":"new"}"#);
    assert_eq!(patched, Reply::Failed("new".into()));
}

#[test]
fn other_as_a_unit_or_a_name() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "t", reject_unknown)]
    enum Dropped {
        Known,
        #[json(other)]
        Unknown,
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    enum Colour {
        Red,
        #[json(other)]
        Other(String),
    }
    both_ways(Dropped::Unknown, r#"{"t":"Unknown"}"#);
    assert_eq!(read::<Dropped>(r#"{"a":[1],"t":"New"}"#), Dropped::Unknown);
    assert_eq!(error::<Dropped>("{}").kind(), MissingMember);
    both_ways(Colour::Red, r#""Red""#);
    both_ways(Colour::Other("teal".into()), r#""teal""#);
    both_ways(Colour::Other("Other".into()), r#""Other""#);
    fails::<Colour>("[]", WrongKind, "");
}

#[test]
fn other_as_a_raw_value_is_written_back() {
    macro_rules! check {
        ([$($tagging:tt)*] $known:literal $($unknown:literal)*) => {{
            #[derive(Debug, JsonMarshal, JsonUnmarshal)]
            #[json(reject_unknown, $($tagging)*)]
            enum Message {
                Known { a: u8 },
                #[json(other)]
                Unknown(RawValue),
            }
            assert!(matches!(read($known), Message::Known { a: 1 }));
            $(
                assert!(matches!(read($unknown), Message::Unknown(raw) if raw.as_str() == $unknown));
                assert_eq!(rewrite::<Message>($unknown), $unknown);
            )*
        }};
    }
    check!([] r#"{"Known":{"a":1}}"# r#""New""# r#"{"New":[1.0]}"# r#"{"Unknown":1}"#);
    check!([tag = "t"] r#"{"t":"Known","a":1}"# r#"{"a":1.0,"t":"New"}"# r#"{"t":"Unknown"}"# r#"{"t":7}"#);
    check!([tag = "t", content = "c"] r#"{"t":"Known","c":{"a":1}}"# r#"{"c":1.0,"z":0,"t":"New"}"#);
}

#[test]
fn case_applies_to_tags_and_fields() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(tag = "kind", case = "ignore")]
    enum Loose {
        PowerOn { delay_ms: u8 },
    }
    assert_eq!(
        read::<Loose>(r#"{"DelayMs":4,"KIND":"power-on"}"#),
        Loose::PowerOn { delay_ms: 4 }
    );
    error::<Internal>(r#"{"T":"Unit"}"#);
    error::<Internal>(r#"{"t":"unit"}"#);
}

#[test]
fn options_reach_inside_variants() {
    let strict = Options::new().reject_unknown_members(true);
    let refused = outcome::<Internal>(&strict, r#"{"z":1,"t":"Named"}"#).unwrap_err();
    assert_eq!(
        (refused.kind(), refused.pointer().as_str()),
        (UnknownName, "/z")
    );
    assert!(outcome::<Internal>(&strict, r#"{"a":1,"t":"Named"}"#).is_ok());
    let pretty = Options::new()
        .indent(" ")
        .marshal(&Adjacent::Tuple(1, "n".into()));
    assert_eq!(
        pretty.unwrap(),
        "{\n \"t\": \"Tuple\",\n \"c\": [\n  1,\n  \"n\"\n ]\n}"
    );
}

#[test]
fn an_enum_with_no_variants_reads_nothing() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    enum Never {}
    error::<Never>(r#""Anything""#);
    both_ways(None::<Never>, "null");
}

#[test]
fn nested_tag_last_objects() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(tag = "t")]
    enum Chain {
        Link { next: Box<Chain> },
        End,
    }
    let (mut input, mut value) = (r#"{"t":"End"}"#.to_owned(), Chain::End);
    for _ in 0..100 {
        input = format!(r#"{{"next":{input},"t":"Link"}}"#);
        value = Chain::Link {
            next: Box::new(value),
        };
    }
    assert_eq!(read::<Chain>(&input), value);
}
