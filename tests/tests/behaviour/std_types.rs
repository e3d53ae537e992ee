//! The standard library's types, their zeros, and merging into them.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt::Debug;
use std::net::{IpAddr, SocketAddr};
use std::num::NonZero;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use json_core::{
    Error, ErrorKind, JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Options, marshal,
    marshal_append, unmarshal, unmarshal_into,
};
use tests::unmarshal_both;

#[track_caller]
fn round_trip<T: JsonMarshal + JsonUnmarshalOwned + Debug + PartialEq>(value: T, text: &str) {
    assert_eq!(marshal(&value).unwrap(), text);
    assert_eq!(unmarshal_both::<T>(&Options::new(), text).unwrap(), value);
}

#[track_caller]
fn refusal<T: JsonUnmarshalOwned + Debug + PartialEq>(text: &str) -> ErrorKind {
    unmarshal_both::<T>(&Options::new(), text)
        .unwrap_err()
        .kind()
}

#[test]
fn integers_reach_their_limits_and_no_further() {
    macro_rules! limits {
        ($($type:ty),*) => {$(
            round_trip(<$type>::MIN, &<$type>::MIN.to_string());
            round_trip(<$type>::MAX, &<$type>::MAX.to_string());
            // No limit ends in a nine, so the next number differs in its last digit only.
            for limit in [<$type>::MIN, <$type>::MAX].into_iter().filter(|&limit| limit != 0) {
                let mut beyond = limit.to_string().into_bytes();
                *beyond.last_mut().unwrap() += 1;
                let beyond = format!("{} ", String::from_utf8(beyond).unwrap());
                assert_eq!(refusal::<$type>(&beyond), ErrorKind::OutOfRange);
            }
            assert_eq!(refusal::<$type>("1.0"), ErrorKind::WrongKind);
            assert_eq!(refusal::<$type>("1e2"), ErrorKind::WrongKind);
        )*};
    }
    limits!(
        u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize
    );
    for power in (0..20).map(|exponent| 10_u64.pow(exponent)) {
        round_trip([power - 1, power], &format!("[{},{power}]", power - 1));
    }
    assert_eq!(refusal::<u8>("-0"), ErrorKind::OutOfRange);
}

#[test]
fn types_that_are_strings() {
    round_trip('é', r#""é""#);
    round_trip("::1".parse::<IpAddr>().unwrap(), r#""::1""#);
    round_trip(SocketAddr::from(([127, 0, 0, 1], 80)), r#""127.0.0.1:80""#);
    round_trip(PathBuf::from("a/b"), r#""a/b""#);
    round_trip(Box::<str>::from("\"\n"), r#""\"\n""#);
    round_trip(Arc::<str>::from("x"), r#""x""#);
    assert_eq!(refusal::<char>(r#""ab""#), ErrorKind::InvalidValue);
}

#[test]
fn types_with_no_zero_refuse_null() {
    assert_eq!(refusal::<char>("null"), ErrorKind::WrongKind);
    assert_eq!(refusal::<IpAddr>("null"), ErrorKind::WrongKind);
    assert_eq!(refusal::<NonZero<u8>>("null"), ErrorKind::WrongKind);
    assert_eq!(refusal::<(u8, char)>("null"), ErrorKind::WrongKind);
    assert_eq!(refusal::<[char; 1]>("null"), ErrorKind::WrongKind);
    assert_eq!(refusal::<NonZero<u8>>("0"), ErrorKind::OutOfRange);
    assert_eq!(
        unmarshal::<(u8, String, [i8; 2])>("null").unwrap(),
        Default::default()
    );
}

#[test]
fn sequences_and_wrappers() {
    round_trip(VecDeque::from([1_u8, 2]), "[1,2]");
    round_trip(BTreeSet::from([2, 1]), "[1,2]");
    round_trip(Box::<[u8]>::from([1, 2]), r#""AQI=""#);
    round_trip(Arc::<[u16]>::from([1, 2]), "[1,2]");
    round_trip(
        ((), Rc::new(Cell::new(1)), RefCell::new(true)),
        "[null,1,true]",
    );
    assert_eq!(marshal(&unmarshal::<Mutex<u8>>("3").unwrap()).unwrap(), "3");
    assert_eq!(refusal::<(u8, u8)>("[1]"), ErrorKind::WrongLength);
    assert_eq!(refusal::<[u16; 1]>("[1,2]"), ErrorKind::WrongLength);
}

#[test]
fn unpadded_base64() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Key {
        #[json(format = "base64url_nopad")]
        x: Vec<u8>,
        #[json(format = "base64_nopad")]
        y: BTreeMap<u8, [u8; 2]>,
    }
    round_trip(
        Key {
            x: vec![251, 255],
            y: [(1, [251, 255])].into(),
        },
        r#"{"x":"-_8","y":{"1":"+/8"}}"#,
    );
    assert_eq!(refusal::<Key>(r#"{"x":"-_8="}"#), ErrorKind::InvalidValue);
}

#[test]
fn strings_borrow_whenever_they_can() {
    let texts: Vec<Option<Cow<'_, str>>> = unmarshal(r#"["plain é", "a\nb"]"#).unwrap();
    assert!(matches!(
        texts[..],
        [Some(Cow::Borrowed("plain é")), Some(Cow::Owned(_))]
    ));
    let error = unmarshal::<&str>(r#""a\nb""#).unwrap_err();
    assert!(error.message().contains("Cow"), "{error}");
}

#[test]
fn a_key_is_any_type_written_as_a_string_or_a_number() {
    round_trip(BTreeMap::from([(-1_i128, 0)]), r#"{"-1":0}"#);
    round_trip(BTreeMap::from([('x', 0)]), r#"{"x":0}"#);
    assert_eq!(
        refusal::<BTreeMap<i8, u8>>(r#"{"0":1,"-0":2}"#),
        ErrorKind::DuplicateName
    );
    assert_eq!(
        marshal(&BTreeMap::from([((1, 2), 0)])).unwrap_err().kind(),
        ErrorKind::WrongKind
    );

    let mut map = BTreeMap::from([(0_i8, 0_u8)]);
    assert_eq!(
        unmarshal_into(r#"{"0":1,"-0":2}"#, &mut map)
            .unwrap_err()
            .kind(),
        ErrorKind::DuplicateName
    );
}

#[test]
fn a_key_of_the_wrong_kind_is_in_its_own_pointer() {
    let input = r#"{"true":1}"#;
    let error =
        tests::unmarshal_both::<BTreeMap<(u8, u8), u8>>(&Options::new(), input).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::WrongKind);
    assert_eq!((error.pointer().as_str(), error.offset()), ("/true", 1));
}

#[test]
fn deterministic_sorts_maps_by_name_and_hash_sets_by_text() {
    let value = (
        HashMap::from([(9, 0), (10, 0), (-1, 0)]),
        HashSet::from([9, 10, 100]),
    );
    let options = Options::new().deterministic(true).space_after_comma(true);
    assert_eq!(
        options.marshal(&value).unwrap(),
        r#"[{"-1":0, "10":0, "9":0}, [10, 100, 9]]"#
    );
}

#[derive(Debug, Default, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Limits {
    cpu: u8,
    disk: u8,
    #[json(skip)]
    local: u8,
}

#[test]
fn merging_goes_through_pointers_and_cells() {
    let limits = || Limits {
        cpu: 1,
        disk: 2,
        local: 3,
    };
    let mut value = Some(Box::new(Rc::new(RefCell::new(limits()))));
    unmarshal_into(r#"{"cpu":9}"#, &mut value).unwrap();
    let inner = value.as_mut().unwrap();
    assert_eq!(*inner.borrow(), Limits { cpu: 9, ..limits() });

    unmarshal_into("null", inner).unwrap();
    assert_eq!(
        *inner.borrow(),
        Limits {
            local: 3,
            ..Limits::default()
        }
    );

    let other_owner = Rc::clone(inner);
    assert_eq!(
        unmarshal_into(r#"{"cpu":9}"#, inner).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
    assert_eq!(other_owner.borrow().cpu, 0);
}

#[test]
fn v1_stores_nothing_from_invalid_input() {
    let mut limits = Limits::default();
    assert!(
        Options::v1()
            .unmarshal_into(r#"{"cpu":9,"disk":}"#, &mut limits)
            .is_err()
    );
    assert_eq!(limits, Limits::default());
}

#[test]
fn a_failed_append_leaves_the_vec_as_it_was() {
    let mut out = b"before".to_vec();
    let error = marshal_append(&mut out, &(vec!["x"; 1000], f32::INFINITY)).unwrap_err();
    assert_eq!((error.pointer().as_str(), &out[..]), ("/1", &b"before"[..]));
}

#[test]
fn errors_and_options_are_small_and_shareable() {
    fn shareable<T: Send + Sync + 'static>() {}
    shareable::<Error>();
    shareable::<Options>();
    assert_eq!(size_of::<Result<(), Error>>(), size_of::<usize>());
}
