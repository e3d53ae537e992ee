//! The forms of structs, and the attributes that go on a whole type.

use std::marker::PhantomData;

use json_core::ErrorKind::{MissingMember, UnknownName, WrongKind};
use json_core::{JsonMarshal, JsonUnmarshal};

use super::{both_ways, error, fails, fails_at, merged, read, write};

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Unit;

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Pair(u8, String);

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Point {
    x: u8,
    y: u8,
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Newtype(Point);

#[test]
fn forms() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct NoMembers {}
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct NoItems();
    both_ways(Unit, "null");
    both_ways(Pair(1, "n".into()), r#"[1,"n"]"#);
    both_ways(Newtype(Point { x: 1, y: 2 }), r#"{"x":1,"y":2}"#);
    both_ways(NoMembers {}, "{}");
    both_ways(NoItems(), "[]");
    fails::<Unit>("{}", WrongKind, "");
    fails::<Pair>("[1,2]", WrongKind, "/1");
    error::<Pair>("[1]");
    error::<Pair>(r#"[1,"n",2]"#);
    assert_eq!(read::<Pair>("null"), Pair(0, String::new()));
    assert_eq!(
        merged(Newtype(Point { x: 1, y: 2 }), r#"{"y":3}"#),
        Newtype(Point { x: 1, y: 3 })
    );
}

#[test]
fn rename_all() {
    macro_rules! check {
        ($($rule:literal $field:literal $variant:literal,)*) => {$({
            #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
            #[json(rename_all = $rule)]
            struct Fields {
                max_size_2x: Variants,
                #[json(rename = "as_Written")]
                kept: u8,
            }
            #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
            #[json(rename_all = $rule)]
            enum Variants {
                VeryLarge,
            }
            let text = format!(r#"{{"{}":"{}","as_Written":1}}"#, $field, $variant);
            both_ways(Fields { max_size_2x: Variants::VeryLarge, kept: 1 }, &text);
        })*};
    }
    check! {
        "lowercase" "max_size_2x" "verylarge",
        "UPPERCASE" "MAX_SIZE_2X" "VERYLARGE",
        "PascalCase" "MaxSize2x" "VeryLarge",
        "camelCase" "maxSize2x" "veryLarge",
        "snake_case" "max_size_2x" "very_large",
        "SCREAMING_SNAKE_CASE" "MAX_SIZE_2X" "VERY_LARGE",
        "kebab-case" "max-size-2x" "very-large",
        "SCREAMING-KEBAB-CASE" "MAX-SIZE-2X" "VERY-LARGE",
    }
}

#[test]
fn case_on_a_field_beats_the_container() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(case = "ignore")]
    struct Header {
        #[json(alias = "mime")]
        content_type: u8,
        #[json(case = "strict")]
        etag: u8,
    }
    let expected = Header {
        content_type: 1,
        etag: 0,
    };
    assert_eq!(read::<Header>(r#"{"Content-Type":1,"ETag":2}"#), expected);
    assert_eq!(read::<Header>(r#"{"MIME":1}"#), expected);
}

#[test]
fn omitting_passes_over_a_required_field() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(omitzero)]
    struct Zeros {
        a: u8,
        #[json(required)]
        b: u8,
    }
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(omitempty)]
    struct Empties {
        a: String,
        number: u8,
        #[json(required)]
        b: String,
    }
    both_ways(Zeros { a: 0, b: 0 }, r#"{"b":0}"#);
    both_ways(
        Empties {
            a: String::new(),
            number: 0,
            b: String::new(),
        },
        r#"{"number":0,"b":""}"#,
    );
}

#[test]
fn required_passes_over_optional_omitted_and_defaulted_fields() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(required)]
    struct Form {
        id: u8,
        maybe: Option<u8>,
        #[json(omitzero)]
        zero: u8,
        #[json(omitempty)]
        empty: String,
        #[json(default = 4)]
        size: u8,
        #[json(skip_unmarshal)]
        unread: u8,
    }
    let expected = Form {
        id: 1,
        maybe: None,
        zero: 0,
        empty: String::new(),
        size: 4,
        unread: 0,
    };
    assert_eq!(read::<Form>(r#"{"id":1}"#), expected);
    assert_eq!(error::<Form>("{}").kind(), MissingMember);
    fails::<Form>(r#"{"id":null}"#, WrongKind, "/id");
}

#[test]
fn default_takes_absent_fields_from_the_type() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(default, omitzero)]
    struct Config {
        host: String,
        port: u16,
        #[json(default = 9)]
        retries: u8,
        #[json(skip)]
        epoch: u8,
    }
    impl Default for Config {
        fn default() -> Self {
            Self {
                host: "localhost".into(),
                port: 80,
                retries: 1,
                epoch: 2,
            }
        }
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(default = Self { low: 1, high: 9 })]
    struct Range {
        low: u8,
        high: u8,
    }
    both_ways(
        Config {
            retries: 9,
            ..Config::default()
        },
        "{}",
    );
    both_ways(
        Config {
            port: 0,
            ..Config::default()
        },
        r#"{"port":0,"retries":1}"#,
    );
    assert_eq!(read::<Range>(r#"{"low":3}"#), Range { low: 3, high: 9 });
}

#[test]
fn omitempty_keeps_an_empty_value_that_the_default_would_replace() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(default, omitempty)]
    struct Search {
        paths: Vec<String>,
        ignored: Vec<String>,
    }
    impl Default for Search {
        fn default() -> Self {
            Self {
                paths: vec![".".into()],
                ignored: vec![],
            }
        }
    }
    both_ways(
        Search {
            paths: vec![],
            ignored: vec![],
        },
        r#"{"paths":[]}"#,
    );
}

#[test]
fn reject_unknown_is_not_inherited_by_fields() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(reject_unknown)]
    struct Closed {
        point: Point,
    }
    assert_eq!(
        read::<Closed>(r#"{"point":{"z":1}}"#),
        Closed {
            point: Point { x: 0, y: 0 }
        }
    );
    assert_eq!(
        fails_at::<Closed>(r#"{"z":1}"#, "/z", r#""z""#).kind(),
        UnknownName
    );
}

#[test]
fn transparent() {
    struct NoImpl;
    #[derive(JsonMarshal, JsonUnmarshal)]
    #[json(transparent)]
    struct Id<T> {
        kind: PhantomData<T>,
        #[json(skip)]
        lookups: u8,
        #[json(string)]
        number: u64,
    }
    let id: Id<NoImpl> = json_core::unmarshal(r#""7""#).unwrap();
    assert_eq!((id.number, id.lookups), (7, 0));
    assert_eq!(write(&id), r#""7""#);
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
#[json(validate = Span::is_ordered)]
struct Span {
    from: u8,
    to: u8,
}

impl Span {
    fn is_ordered(&self) -> Result<(), &'static str> {
        if self.from <= self.to {
            Ok(())
        } else {
            Err("the span runs backwards")
        }
    }
}

#[test]
fn validate_runs_after_reading_and_merging() {
    both_ways(Span { from: 1, to: 2 }, r#"{"from":1,"to":2}"#);
    let refused = fails_at::<Vec<Span>>(r#"[{},{"from":1}]"#, "/1", r#"{"from"#);
    assert!(refused.to_string().contains("runs backwards"), "{refused}");
    let mut span = Span { from: 1, to: 2 };
    assert!(json_core::unmarshal_into(r#"{"from":3}"#, &mut span).is_err());
}

#[test]
fn a_validated_type_has_no_zero_and_is_checked_when_embedded() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Holder {
        #[json(omitzero)]
        span: Span,
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Lifted {
        #[json(embed)]
        span: Span,
    }
    both_ways(
        Holder {
            span: Span { from: 0, to: 0 },
        },
        r#"{"span":{"from":0,"to":0}}"#,
    );
    assert_eq!(error::<Holder>("{}").kind(), MissingMember);
    fails::<Holder>(r#"{"span":null}"#, WrongKind, "/span");
    assert_eq!(
        read::<Lifted>(r#"{"to":1}"#),
        Lifted {
            span: Span { from: 0, to: 1 }
        }
    );
    error::<Lifted>(r#"{"from":1}"#);
}

#[test]
fn validate_on_an_enum() {
    fn is_positive(size: &Size) -> Result<(), String> {
        match size {
            Size::Bytes(0) => Err("empty".into()),
            Size::Bytes(_) => Ok(()),
        }
    }
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(validate = is_positive)]
    enum Size {
        Bytes(u8),
    }
    assert_eq!(read::<Size>(r#"{"Bytes":1}"#), Size::Bytes(1));
    fails_at::<[Size; 1]>(r#"[{"Bytes":0}]"#, "/0", "{");
}

#[test]
fn is_zero() {
    #[derive(JsonMarshal)]
    #[json(is_zero = Self::is_nothing)]
    struct Money {
        cents: u8,
        currency: &'static str,
    }
    impl Money {
        fn is_nothing(&self) -> bool {
            self.cents == 0
        }
    }
    #[derive(JsonMarshal)]
    struct Bill {
        #[json(omitzero)]
        tip: Money,
    }
    let bill = |cents| {
        write(&Bill {
            tip: Money {
                cents,
                currency: "EUR",
            },
        })
    };
    assert_eq!(bill(0), "{}");
    assert_eq!(bill(1), r#"{"tip":{"cents":1,"currency":"EUR"}}"#);
}

#[test]
fn null_is_no_way_round_reject_missing_members() {
    #[derive(Debug, JsonUnmarshal)]
    #[allow(dead_code)]
    struct Point {
        x: u8,
    }
    #[derive(Debug, JsonUnmarshal)]
    #[json(tag = "t")]
    #[allow(dead_code)]
    enum Mark {
        #[json(default)]
        Dot { x: u8 },
    }
    #[derive(Debug, JsonUnmarshal)]
    #[allow(dead_code)]
    struct Hint {
        x: Option<u8>,
    }
    let strict = json_core::Options::new().reject_missing_members(true);
    let refusals = [
        strict.unmarshal::<Vec<Point>>("[null]").map(drop),
        strict.unmarshal::<Mark>("null").map(drop),
        strict.unmarshal_into("null", &mut Point { x: 1 }),
        strict.unmarshal_into("null", &mut Mark::Dot { x: 1 }),
    ];
    for refusal in refusals {
        assert_eq!(refusal.unwrap_err().kind(), json_core::ErrorKind::WrongKind);
    }
    assert!(strict.unmarshal::<Hint>("null").is_ok());
}

#[test]
fn a_struct_that_requires_an_unwritten_field_is_never_zero() {
    #[derive(JsonMarshal)]
    #[allow(dead_code)]
    struct Login {
        #[json(required, skip_marshal)]
        password: String,
    }
    let password = String::new();
    assert!(!Login { password }.is_json_zero());
}
