//! `range`, `len`, `pattern` and `validate` on fields.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU8;
use std::ops::RangeInclusive;

use json_core::ErrorKind::*;
use json_core::adapter::UnmarshalAs;
use json_core::{
    Decoder, JsonMarshal, JsonUnmarshal, Map, Number, Options, Result, Spanned, marshal, unmarshal,
    unmarshal_into,
};
use rust_decimal::Decimal;

use crate::errors::{assert_errors, assert_errors_with, read};

/// Reads each input as a field with these attributes and this type.
macro_rules! field {
    ([$($attribute:tt)*] $type:ty, takes [$($good:expr),*], refuses $kind:ident [$($bad:expr),*]) => {{
        #[derive(Debug, PartialEq, JsonUnmarshal)]
        struct Holder {
            #[json($($attribute)*)]
            value: $type,
        }
        let object = |value: &str| format!(r#"{{"value":{value}}}"#);
        $(assert_errors::<Holder>(&object($good), &[]);)*
        $(
            assert_errors::<Holder>(&object($bad), &[($kind, "/value")]);
            assert_eq!(read::<Holder>(&object($bad)).unwrap_err().offset(), 9);
        )*
    }};
}

#[test]
fn every_form_of_range_bounds_a_number() {
    const PORTS: RangeInclusive<u16> = 1024..=2048;
    field!([range = 1..=100] u8, takes ["1", "100"], refuses Constraint ["0", "101"]);
    field!([range = -5..5] i64, takes ["-5", "4", "null"], refuses Constraint ["-6", "5"]);
    field!([range = 2.., required] u128, takes ["2"], refuses Constraint ["1"]);
    field!([range = ..0] i8, takes ["-1"], refuses Constraint ["0"]);
    field!([range = ..=0.5] f32, takes ["0.5"], refuses Constraint ["0.51"]);
    field!([range = ..] f64, takes ["1e300"], refuses WrongKind ["true"]);
    field!([range = 0..=1] f64, takes ["0", "-0", "1"], refuses Constraint ["-1e-9", "1.1"]);
    field!([range = PORTS] u16, takes ["1024"], refuses Constraint ["80"]);
    field!([range = 2..4] NonZeroU8, takes ["3"], refuses Constraint ["1"]);
    field!([range = 1..10] Number, takes ["1", "9.5"], refuses Constraint ["0.5", "10", &"9".repeat(400)]);
    field!([range = 0..=1] Decimal, takes ["1.00"], refuses Constraint ["1.000000000000000000001"]);
    field!([range = 1..5, string] Option<Box<u32>>, takes [r#""4""#, "null"], refuses Constraint [r#""5""#]);
    field!([range = 1..5] Option<Option<Spanned<u32>>>, takes ["4", "null"], refuses Constraint ["0"]);
    field!([range = 0.0.., format = "nonfinite"] f64, takes [r#""Infinity""#], refuses Constraint [r#""NaN""#]);
}

#[test]
fn len_counts_code_points_bytes_or_items() {
    field!([len = 2..=3] String, takes [r#""ab""#, r#""😀😀😀""#, r#""\ud83d\ude00\ud83d\ude00\ud83d\ude00""#],
        refuses Constraint [r#""😀""#, r#""abcd""#, &format!("{:?}", "x".repeat(1000))]);
    field!([len = 2] Vec<u8>, takes [r#""AAA=""#], refuses Constraint [r#""AA==""#, r#""AAAA""#]);
    field!([len = ..2, format = "array"] Vec<u8>, takes ["[1]"], refuses Constraint ["[1,2]"]);
    field!([len = 1..] Option<Box<str>>, takes ["null", r#""a""#], refuses Constraint [r#""""#]);
    field!([len = 1..=2] Vec<Vec<u16>>, takes ["[[1,2,3],[]]"], refuses Constraint ["[]", "[[],[],[]]"]);
    field!([len = ..=1] BTreeSet<u16>, takes ["[1]"], refuses Constraint ["[1,1]"]);
    field!([len = ..=0] Box<[bool]>, takes ["[]"], refuses Constraint ["[true]"]);
    field!([len = 1] BTreeMap<u8, Vec<u16>>, takes [r#"{"1":[1,2]}"#], refuses Constraint ["{}", r#"{"1":[],"2":[]}"#]);
    field!([len = ..2] Map, takes ["{}"], refuses Constraint [r#"{"a":1,"b":2}"#]);
}

#[test]
fn a_pattern_may_match_anywhere_unless_it_is_anchored() {
    field!([pattern = "^[a-z]+$"] String, takes [r#""\u0061b""#], refuses Constraint [r#""a1""#, r#""a\n""#, r#""""#]);
    field!([pattern = r"\d"] Option<String>, takes [r#""a1b""#, "null"], refuses Constraint [r#""ab""#]);
    field!([pattern = r"\bé\w\b"] Box<str>, takes [r#""à éü""#], refuses Constraint [r#""àéü""#]);
    field!([pattern = "^(a+)+$"] String, takes [r#""aa""#], refuses Constraint [&format!(r#""{}!""#, "a".repeat(5000))]);
}

fn is_trimmed(text: &str) -> Result<(), &str> {
    (text.trim() == text)
        .then_some(())
        .ok_or("has spaces around it")
}

fn is_given<T>(value: &Option<T>) -> Result<(), String> {
    value.as_ref().map(drop).ok_or("is null".into())
}

fn is_not_default(value: &(impl Default + PartialEq)) -> Result<(), &'static str> {
    (*value != Default::default())
        .then_some(())
        .ok_or("is the default")
}

#[test]
fn validate_takes_the_field_or_what_it_wraps() {
    field!([validate = is_trimmed] String, takes [r#""a""#], refuses Custom [r#"" a""#]);
    field!([validate = is_trimmed] Option<Box<String>>, takes [r#""a""#, "null"], refuses Custom [r#"" a""#]);
    field!([validate = is_given] Option<u8>, takes ["1"], refuses Custom ["null"]);
    field!([validate = is_not_default] (u8, u8), takes ["[0,1]"], refuses Custom ["[0,0]"]);
    field!([validate = is_trimmed, len = ..3] String, takes [r#""a""#], refuses Constraint [r#"" a ""#]);
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Pool {
    #[json(range = 1..=100)]
    size: u32,
    #[json(range = 1.., default = 5)]
    retries: u32,
    #[json(len = ..=2)]
    labels: BTreeMap<String, u8>,
}

#[test]
fn a_zero_that_breaks_a_constraint_is_no_zero() {
    assert_errors::<Pool>("{}", &[(MissingMember, "")]);
    assert_errors::<Pool>(r#"{"size":null}"#, &[(WrongKind, "/size")]);
    assert_errors::<Vec<Pool>>("[null]", &[(WrongKind, "/0")]);
    assert_eq!(
        read::<Pool>(r#"{"size":1,"labels":null}"#).unwrap().retries,
        5
    );

    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Given {
        #[json(validate = is_given)]
        value: Option<u8>,
    }
    assert_errors::<Given>("{}", &[(MissingMember, "")]);
}

#[test]
fn merging_checks_the_merged_value_and_writing_checks_nothing() {
    let merge = |options: Options, input| {
        let mut pool: Pool = unmarshal(r#"{"size":1,"labels":{"a":1,"b":2}}"#).unwrap();
        (options.unmarshal_into(input, &mut pool))
            .map(|()| pool.size)
            .map_err(|error| error.kind())
    };
    assert_eq!(
        merge(Options::new(), r#"{"size":7,"labels":{"a":3}}"#),
        Ok(7)
    );
    assert_eq!(merge(Options::new(), r#"{"size":0}"#), Err(Constraint));
    assert_eq!(merge(Options::new(), r#"{"size":null}"#), Err(WrongKind));
    assert_eq!(merge(Options::v1(), r#"{"size":null}"#), Ok(1));
    assert_eq!(
        merge(Options::new(), r#"{"labels":{"c":3}}"#),
        Err(Constraint)
    );
    let repeats = r#"{"size":1,"labels":{"a":1,"a":2,"a":3}}"#;
    assert_errors_with::<Pool>(&Options::v1(), repeats, &[]);

    let empty = Pool {
        size: 0,
        retries: 0,
        labels: BTreeMap::new(),
    };
    assert_eq!(
        marshal(&empty).unwrap(),
        r#"{"size":0,"retries":0,"labels":{}}"#
    );
}

#[test]
fn a_reason_gives_the_bounds() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Shares(#[json(range = 0.0..1.0)] f64, #[json(len = 2..)] String);
    let reason = |input| read::<Shares>(input).unwrap_err().reason().to_owned();
    assert_eq!(
        reason(r#"[1,"ab"]"#),
        "expected a number that is at least 0 and less than 1"
    );
    assert_eq!(
        reason(r#"[0,"a"]"#),
        "expected a length of at least 2, found 1"
    );
    let error = read::<Pool>(r#"{"size":101}"#).unwrap_err();
    assert_eq!(
        (error.reason(), error.span()),
        ("expected a number from 1 to 100", Some(8..11))
    );
}

#[test]
fn constraints_hold_in_newtypes_variants_embeds_and_generic_types() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Percent(#[json(range = ..=100)] u8);
    assert_errors::<BTreeMap<String, Percent>>(r#"{"a":100,"b":101}"#, &[(Constraint, "/b")]);

    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(tag = "type")]
    enum Job {
        Pool(Pool),
        Wait {
            #[json(range = 1..)]
            seconds: u32,
        },
    }
    let jobs = r#"[{"size":0,"type":"Pool"},{"type":"Wait","seconds":0}]"#;
    assert_errors::<Vec<Job>>(jobs, &[(Constraint, "/0/size"), (Constraint, "/1/seconds")]);

    #[derive(Debug, PartialEq, JsonUnmarshal)]
    #[json(untagged)]
    enum List {
        Short(#[json(len = ..2)] Vec<u16>),
        Long(Vec<u16>),
    }
    assert_eq!(read::<List>("[1,2]").unwrap(), List::Long(vec![1, 2]));

    #[derive(Debug, JsonUnmarshal)]
    struct Page<'a, T, const MOST: usize> {
        #[json(len = Self::LEAST..=MOST)]
        items: Vec<T>,
        #[json(pattern = "^p")]
        title: Cow<'a, str>,
        #[json(len = ..3)]
        code: &'a str,
    }
    impl<T, const MOST: usize> Page<'_, T, MOST> {
        const LEAST: usize = 1;
    }
    let mut page: Page<'_, bool, 1> = unmarshal(r#"{"items":[true],"title":"p"}"#).unwrap();
    for input in [
        r#"{"items":[true,true]}"#,
        r#"{"title":"q"}"#,
        r#"{"code":"abc"}"#,
    ] {
        assert_eq!(
            unmarshal_into(input, &mut page).unwrap_err().kind(),
            Constraint
        );
    }
}

#[test]
fn what_is_far_past_its_len_is_not_stored() {
    thread_local!(static MADE: Cell<usize> = const { Cell::new(0) });

    #[derive(Debug)]
    struct Counted;

    impl<'de> JsonUnmarshal<'de> for Counted {
        fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
            MADE.set(MADE.get() + 1);
            dec.skip_value().map(|()| Self)
        }
    }

    #[derive(Debug, JsonUnmarshal)]
    struct Batch {
        #[json(len = ..=3)]
        list: Option<Vec<Counted>>,
        #[json(len = ..=3)]
        map: Map<Counted>,
    }
    let list = format!(r#"{{"list":[{}0]}}"#, "0,".repeat(10_000));
    assert_eq!(
        (unmarshal::<Batch>(&list).unwrap_err().kind(), MADE.take()),
        (Constraint, 3)
    );
    let members = String::from_iter((0..10_000).map(|key| format!(r#""{key}":0,"#)));
    let map = format!(r#"{{"map":{{{members}"":0}}}}"#);
    assert_eq!(
        (unmarshal::<Batch>(&map).unwrap_err().kind(), MADE.take()),
        (Constraint, 4)
    );
}

#[test]
fn len_is_that_of_the_value_an_adapter_makes() {
    struct Trimmed;

    impl<'de> UnmarshalAs<'de, String> for Trimmed {
        fn unmarshal_as(dec: &mut Decoder<'de>) -> Result<String> {
            Ok(dec.unmarshal::<String>()?.trim().into())
        }
    }
    field!([len = ..=1, with = "Trimmed"] String, takes [&format!(r#""{:500}""#, "a")], refuses Constraint [r#""ab""#]);
}
