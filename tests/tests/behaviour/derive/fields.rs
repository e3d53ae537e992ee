//! Field attributes.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use json_core::ErrorKind::{DuplicateName, MissingMember, WrongKind};
use json_core::{JsonMarshal, JsonUnmarshal, Options, RawValue};

use super::{both_ways, error, fails, merged, read, rewrite, write};

#[test]
fn rename_and_alias() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Paint {
        #[json(skip)]
        hidden: u8,
        #[json(rename = "colour", alias = "color", alias = "hue")]
        shade: u8,
        #[json(rename = "", alias = "a\"b\\\n")]
        odd: u8,
    }
    both_ways(
        Paint {
            hidden: 0,
            shade: 1,
            odd: 2,
        },
        r#"{"colour":1,"":2}"#,
    );
    assert_eq!(
        rewrite::<Paint>(r#"{"a\"b\\\n":2,"hue":1,"shade":9}"#),
        r#"{"colour":1,"":2}"#
    );
    fails::<Paint>(r#"{"colour":1,"color":2}"#, DuplicateName, "/color");
}

#[test]
fn names_are_escaped_when_written() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Odd {
        #[json(rename = "a\"b\\\n<\u{2028}")]
        odd: u8,
    }
    both_ways(Odd { odd: 1 }, "{\"a\\\"b\\\\\\n<\u{2028}\":1}");
    let escaped = Options::v1().marshal(&Odd { odd: 1 }).unwrap();
    assert_eq!(escaped, r#"{"a\"b\\\n\u003c\u2028":1}"#);
}

#[derive(Debug, Default, PartialEq)]
struct NoImpl(u8);

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(reject_unknown)]
struct Account {
    #[json(skip)]
    cache: NoImpl,
    #[json(skip, default = NoImpl(7))]
    seeded: NoImpl,
    #[json(skip_marshal)]
    password: String,
    #[json(skip_unmarshal, default = 5)]
    score: u8,
}

#[test]
fn skipped_fields() {
    let account: Account = read(r#"{"password":"p","score":[true]}"#);
    let expected = Account {
        cache: NoImpl(0),
        seeded: NoImpl(7),
        password: "p".into(),
        score: 5,
    };
    assert_eq!(account, expected);
    assert_eq!(write(&account), r#"{"score":5}"#);
    fails::<Account>(
        r#"{"cache":1}"#,
        json_core::ErrorKind::UnknownName,
        "/cache",
    );
}

#[test]
fn merging_never_changes_a_field_that_is_not_read() {
    let account = |password: &str| Account {
        cache: NoImpl(1),
        seeded: NoImpl(2),
        password: password.into(),
        score: 3,
    };
    assert_eq!(
        merged(account("old"), r#"{"score":9,"password":"new"}"#),
        account("new")
    );
    assert_eq!(merged(account("old"), "null"), account(""));
}

#[test]
fn a_one_way_name_is_kept_from_the_catch_all() {
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Open {
        #[json(skip_marshal)]
        secret: u8,
        #[json(skip_unmarshal)]
        derived: u8,
        #[json(embed)]
        rest: BTreeMap<String, u8>,
    }
    assert_eq!(
        rewrite::<Open>(r#"{"secret":1,"derived":2,"z":3}"#),
        r#"{"derived":0,"z":3}"#
    );
    let leaking = Open {
        secret: 0,
        derived: 0,
        rest: [("secret".into(), 1)].into(),
    };
    assert_eq!(
        json_core::marshal(&leaking).unwrap_err().kind(),
        DuplicateName
    );
}

#[test]
fn omitzero_by_function() {
    fn is_odd(number: &u8) -> bool {
        number % 2 == 1
    }
    #[derive(JsonMarshal)]
    struct Sparse {
        #[json(omitzero = is_odd)]
        number: u8,
        #[json(omitzero = "str::is_empty")]
        text: String,
    }
    assert_eq!(
        write(&Sparse {
            number: 1,
            text: String::new()
        }),
        "{}"
    );
    assert_eq!(
        write(&Sparse {
            number: 0,
            text: "t".into()
        }),
        r#"{"number":0,"text":"t"}"#
    );
}

#[test]
fn omitzero_leaves_out_only_what_absence_restores() {
    fn is_small(number: &u8) -> bool {
        *number < 10
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Server {
        #[json(omitzero, default = 80)]
        port: u16,
        #[json(omitzero = is_small, default = 2)]
        workers: u8,
    }
    both_ways(
        Server {
            port: 80,
            workers: 2,
        },
        "{}",
    );
    both_ways(
        Server {
            port: 0,
            workers: 0,
        },
        r#"{"port":0,"workers":0}"#,
    );
}

#[test]
fn the_omit_zero_option_respects_defaults_without_needing_equality() {
    #[derive(Default, JsonMarshal)]
    struct Opaque(u8);
    #[derive(JsonMarshal)]
    struct Server {
        #[json(default = 80)]
        port: u16,
        #[json(default = Opaque(1))]
        opaque: Opaque,
    }
    let options = Options::new().omit_zero_struct_fields(true);
    let text = |port| {
        options
            .marshal(&Server {
                port,
                opaque: Opaque(0),
            })
            .unwrap()
    };
    assert_eq!(text(80), r#"{"opaque":0}"#);
    assert_eq!(text(0), r#"{"port":0,"opaque":0}"#);
}

#[test]
fn omitempty_with_a_default_that_is_the_zero() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Lists {
        #[json(omitempty, default)]
        bare: Vec<u16>,
        #[json(omitempty, default = Vec::new())]
        spelled: Vec<u16>,
        #[json(omitempty, default = None)]
        maybe: Option<u8>,
    }
    both_ways(
        Lists {
            bare: vec![],
            spelled: vec![],
            maybe: None,
        },
        "{}",
    );
}

#[test]
fn defaults_fill_absent_and_null_members() {
    fn host() -> String {
        "localhost".into()
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Config<'a> {
        #[json(default = host())]
        host: String,
        #[json(default = "/")]
        path: &'a str,
        #[json(default = Self::RETRIES)]
        retries: NonZeroU8,
        #[json(default = Some(30))]
        timeout: Option<u8>,
    }
    impl Config<'_> {
        const RETRIES: NonZeroU8 = NonZeroU8::MIN;
    }
    let config = |timeout| Config {
        host: host(),
        path: "/",
        retries: NonZeroU8::MIN,
        timeout,
    };
    assert_eq!(
        json_core::unmarshal::<Config<'_>>("{}").unwrap(),
        config(Some(30))
    );
    let nulls = r#"{"host":null,"path":null,"retries":null,"timeout":null}"#;
    assert_eq!(
        json_core::unmarshal::<Config<'_>>(nulls).unwrap(),
        config(None)
    );
}

#[test]
fn required() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Form {
        #[json(required)]
        id: u8,
        #[json(required)]
        note: Option<u8>,
        #[json(required)]
        any: RawValue,
    }
    let form = || read::<Form>(r#"{"id":1,"note":null,"any":null}"#);
    assert_eq!(
        form(),
        Form {
            id: 1,
            note: None,
            any: read("null")
        }
    );
    assert_eq!(error::<Form>(r#"{"id":1,"any":1}"#).kind(), MissingMember);
    fails::<Form>(r#"{"id":null}"#, WrongKind, "/id");
    fails::<Form>("null", WrongKind, "");
    assert_eq!(merged(form(), "{}"), form());
}

#[test]
fn string_quotes_numbers_and_their_wrappers() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Id(u64);
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Quoted {
        #[json(string)]
        id: Option<Id>,
        #[json(string)]
        boxed: Box<f32>,
        #[json(string = "legacy")]
        flag: bool,
        #[json(string = "legacy")]
        text: String,
    }
    let value = Quoted {
        id: Some(Id(7)),
        boxed: Box::new(0.5),
        flag: true,
        text: "t".into(),
    };
    both_ways(
        value,
        r#"{"id":"7","boxed":"0.5","flag":"true","text":"\"t\""}"#,
    );
    fails::<Quoted>(r#"{"id":7}"#, WrongKind, "/id");
}

#[test]
fn a_double_option_tells_absent_from_null_whatever_its_attributes() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Patch {
        #[json(omitempty, string)]
        size: Option<Option<u8>>,
    }
    both_ways(Patch { size: None }, "{}");
    both_ways(Patch { size: Some(None) }, r#"{"size":null}"#);
    both_ways(
        Patch {
            size: Some(Some(1)),
        },
        r#"{"size":"1"}"#,
    );
}

#[test]
fn attributes_on_unnamed_fields() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Row(
        #[json(skip)] NoImpl,
        #[json(string)] u8,
        #[json(format = "hex")] Vec<u8>,
    );
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    enum Cell {
        Row(#[json(string)] u8, #[json(skip)] NoImpl, bool),
    }
    both_ways(Row(NoImpl(0), 1, vec![171]), r#"["1","ab"]"#);
    both_ways(Cell::Row(1, NoImpl(0), true), r#"{"Row":["1",true]}"#);
}

#[test]
fn an_unread_field_without_default_takes_its_zero() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Limits {
        #[json(default = 3)]
        tries: u8,
    }
    #[derive(Debug, JsonMarshal, JsonUnmarshal)]
    struct Job {
        #[json(skip)]
        own: Limits,
        #[json(skip_unmarshal)]
        shown: Box<Limits>,
        #[json(embed)]
        rest: json_core::Map<u8>,
    }
    let job: Job = read(r#"{"own":1,"shown":{"tries":9}}"#);
    assert_eq!(job.own, Limits { tries: 3 });
    assert_eq!(write(&job), r#"{"shown":{"tries":3},"own":1}"#);

    #[derive(Debug, JsonUnmarshal)]
    enum Side {
        Left,
    }
    #[derive(Debug, JsonUnmarshal)]
    struct Lane {
        #[json(skip)]
        _side: Side,
    }
    #[derive(Debug, JsonUnmarshal)]
    struct Pair(u8, #[json(skip)] Side);
    let error = fails::<Lane>("{}", MissingMember, "");
    assert!(error.to_string().contains("_side"), "{error}");
    fails::<Vec<Pair>>("[[1]]", MissingMember, "/0");
    fails::<Vec<Pair>>("[[1,2]]", MissingMember, "/0");
}

#[test]
fn null_leaves_unread_fields_alone_at_any_depth() {
    use std::{cell::RefCell, rc::Rc};

    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Counter {
        count: u8,
        #[json(skip)]
        handle: u8,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Outer {
        plain: Counter,
        wrapped: Rc<RefCell<Box<Counter>>>,
        optional: Option<Counter>,
    }
    let outer = |count, optional| Outer {
        plain: Counter { count, handle: 2 },
        wrapped: Rc::new(RefCell::new(Box::new(Counter { count, handle: 3 }))),
        optional,
    };
    let before = outer(1, Some(read("{}")));
    assert_eq!(merged(before, "null"), outer(0, None));
}

#[test]
fn omitempty_takes_a_default_that_is_spelled_as_the_zero() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Note {
        #[json(omitempty, default = String::from(""))]
        text: String,
        #[json(omitempty, default = std::time::Duration::ZERO, format = "sec")]
        age: std::time::Duration,
    }
    assert_eq!(super::rewrite::<Note>("{}"), r#"{"age":0}"#);
}

#[test]
fn omitzero_counts_negative_zero_as_zero() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Level {
        #[json(omitzero)]
        omitted: f64,
        kept: f64,
    }
    let text = super::rewrite::<Level>(r#"{"omitted":-0,"kept":-0}"#);
    assert_eq!(text, r#"{"kept":-0}"#);
}
