//! `unmarshal_all` in the standard containers, around impls, and at its limit.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::atomic::{AtomicBool, Ordering};

use json_core::ErrorKind::*;
use json_core::{Decoder, Error, JsonUnmarshal, Map, Options, Result, unmarshal_all};

use crate::errors::{assert_errors, assert_errors_with};

#[test]
fn sequences_and_sets_go_on() {
    let input = r#"[1, "a", [2, {"b": 3}], 4, -5]"#;
    let expected = [(WrongKind, "/1"), (WrongKind, "/2"), (OutOfRange, "/4")];
    assert_errors::<Vec<u16>>(input, &expected);
    assert_errors::<BTreeSet<u16>>(input, &expected);
    assert_errors::<Option<Box<[u16]>>>(input, &expected);
    assert_errors::<Vec<Vec<u16>>>(
        "[[true, 1, false], 2, [], [true]]",
        &[
            (WrongKind, "/0/0"),
            (WrongKind, "/0/2"),
            (WrongKind, "/1"),
            (WrongKind, "/3/0"),
        ],
    );
}

#[test]
fn arrays_and_tuples_go_on_and_still_count() {
    assert_errors::<[u16; 3]>("[true, 1, {}]", &[(WrongKind, "/0"), (WrongKind, "/2")]);
    assert_errors::<(String, u8, bool)>(
        "[1, 300, 1]",
        &[(WrongKind, "/0"), (OutOfRange, "/1"), (WrongKind, "/2")],
    );
    let miscounted = [
        (WrongKind, "/0/0"),
        (WrongLength, "/0"),
        (WrongKind, "/1/1"),
        (WrongLength, "/1"),
        (WrongLength, "/2"),
    ];
    let input = "[[true], [1, true, [3], 4], [1, 2, 3]]";
    assert_errors::<Vec<[u16; 2]>>(input, &miscounted);
    assert_errors::<Vec<(u16, u16)>>(input, &miscounted);
    let any_length = Options::new().unmarshal_array_from_any_length(true);
    assert_errors_with::<Vec<(u16, u16)>>(
        &any_length,
        input,
        &[(WrongKind, "/0/0"), (WrongKind, "/1/1")],
    );
}

#[test]
fn maps_go_on_after_a_bad_key_or_value() {
    let input = r#"{"x": [1], "1": true, "2": 2, "300" : 3, "4": {}}"#;
    let expected = [
        (InvalidValue, "/x"),
        (WrongKind, "/1"),
        (OutOfRange, "/300"),
        (WrongKind, "/4"),
    ];
    assert_errors::<BTreeMap<u8, u8>>(input, &expected);
    assert_errors::<HashMap<u8, u8>>(input, &expected);
    assert_errors::<Map<bool>>(
        r#"{"a/b": 1, "c": 2}"#,
        &[(WrongKind, "/a~1b"), (WrongKind, "/c")],
    );
}

#[test]
fn the_name_of_a_failed_member_still_counts() {
    assert_errors::<Map<u8>>(
        r#"{"a": true, "a": 1, "b": true}"#,
        &[(WrongKind, "/a"), (DuplicateName, "/a")],
    );
}

#[test]
fn any_other_error_is_the_last() {
    let two = [(WrongKind, "/0/0"), (WrongKind, "/1/0")];
    for (input, last) in [
        ("[[true], [true, tru], [true]]", (InvalidSyntax, "/1/1")),
        ("[[true], [true 1], [true]]", (InvalidSyntax, "/1")),
        ("[[true], [[1,]], [true]]", (InvalidSyntax, "/1/0/1")),
        ("[[true], [true]", (UnexpectedEnd, "")),
        ("[[true], [true]] []", (TrailingData, "")),
    ] {
        assert_errors::<Vec<Vec<u16>>>(input, &[two[0], two[1], last]);
    }
    assert_errors::<Vec<u16>>("[tru, true]", &[(InvalidSyntax, "/0")]);
    assert_errors::<u16>("true 1", &[(WrongKind, ""), (TrailingData, "")]);
    let shallow = Options::new().max_depth(2);
    assert_errors_with::<Vec<u16>>(
        &shallow,
        "[[[1]], true]",
        &[(WrongKind, "/0"), (TooDeep, "/0/0")],
    );
}

/// A list that is `None` if it has a mistake, or else with `REPLACES` is an error of its own.
#[derive(Debug, PartialEq)]
struct Lenient<const REPLACES: bool>(Option<Vec<u16>>);

impl<'de, const REPLACES: bool> JsonUnmarshal<'de> for Lenient<REPLACES> {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        match dec.unmarshal() {
            Err(error) if REPLACES => Err(Error::custom(error.pointer())),
            list => Ok(Self(list.ok())),
        }
    }
}

#[derive(Debug, PartialEq)]
struct Forwarding(Vec<u16>);

impl<'de> JsonUnmarshal<'de> for Forwarding {
    fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
        dec.unmarshal().map(Self)
    }
}

#[test]
fn an_impl_decides_what_becomes_of_the_errors_inside_it() {
    let input = "[[true, true], 1]";
    assert_errors::<(Lenient<false>, bool)>(input, &[(WrongKind, "/1")]);
    assert_errors::<(Lenient<true>, bool)>(input, &[(Custom, "/0"), (WrongKind, "/1")]);
    assert_errors::<(Forwarding, bool)>(
        input,
        &[(WrongKind, "/0/0"), (WrongKind, "/0/1"), (WrongKind, "/1")],
    );
}

#[test]
fn a_second_reading_that_succeeds_does_not_hide_the_first_error() {
    #[derive(Debug)]
    struct Fickle;

    impl<'de> JsonUnmarshal<'de> for Fickle {
        fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
            static ASKED: AtomicBool = AtomicBool::new(false);
            dec.skip_value()?;
            match ASKED.swap(true, Ordering::Relaxed) {
                true => Ok(Self),
                false => Err(Error::custom("not yet")),
            }
        }
    }
    assert_eq!(
        unmarshal_all::<Fickle>("1").unwrap_err()[0].reason(),
        "not yet"
    );
}

#[test]
fn errors_stop_at_the_limit() {
    let count = |options: Options, mistakes: usize| {
        let input = format!("[{}[]]", "[true],".repeat(mistakes));
        let errors = options.unmarshal_all::<Vec<Vec<u16>>>(&input).unwrap_err();
        assert_eq!(
            errors.last().unwrap().pointer(),
            &*format!("/{}/0", errors.len() - 1)
        );
        assert_eq!(
            errors.to_string().lines().count(),
            errors.len() + usize::from(errors.is_truncated())
        );
        (errors.len(), errors.is_truncated())
    };
    assert_eq!(count(Options::new(), 100), (100, false));
    assert_eq!(count(Options::new(), 101), (100, true));
    assert_eq!(count(Options::new(), 1_000_000), (100, true));
    assert_eq!(count(Options::new().max_errors(1), 1), (1, false));
    assert_eq!(count(Options::new().max_errors(0), 2), (1, true));
    assert_eq!(
        count(Options::new().max_errors(usize::MAX), 5000),
        (5000, false)
    );
}

#[test]
fn good_input_may_be_borrowed() {
    assert_eq!(unmarshal_all::<Vec<&str>>(r#"["a"]"#).unwrap(), ["a"]);
}
