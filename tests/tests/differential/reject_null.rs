//! The option `reject_null`, and `Options::strict()`.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt::Debug;
use std::time::Duration;

use json_core::ErrorKind::{MissingMember, UnknownName, WrongKind};
use json_core::{Document, JsonUnmarshal, JsonUnmarshalOwned, Map, Options, RawValue, Value};
use tests::OneByte;

use crate::compare::{read_alike, refusal};
use crate::models::{Leaf, Wide131};

const REJECTING: Options = Options::new().reject_null(true);

macro_rules! derived {
    ($($item:item)*) => { $(#[derive(Debug, PartialEq, JsonUnmarshal)] $item)* };
}

derived! {
    struct Field<T> { v: T }
    struct Embedding<T> { #[json(embed)] inner: T }
    struct Newtype<T>(T);
    struct Tuple<T>(u8, T);
    struct Unit;

    enum External<T> { Newtype(T), Tuple(u8, T), Named { v: T } }

    #[json(tag = "t")]
    enum Internal<T> { Named { v: T } }

    #[json(tag = "t", content = "c")]
    enum Adjacent<T> { Newtype(T) }

    enum Level { #[json(default)] Low, High }
}

/// The errors of merging `input` into what `start` gives, by each path and from a reader.
fn merge_errors<T: JsonUnmarshalOwned>(start: &str, input: &str) -> [Option<json_core::Error>; 3] {
    let value = || json_core::unmarshal::<T>(start).expect(start);
    [
        REJECTING.unmarshal_into(input, &mut value()),
        REJECTING.unmarshal_read_into(OneByte(input.as_bytes()), &mut value()),
        REJECTING
            .__general_paths_only()
            .unmarshal_into(input, &mut value()),
    ]
    .map(Result::err)
}

/// `input` is read by default. Under the option its `null` is refused, when merging too.
#[track_caller]
fn refused<T: JsonUnmarshalOwned + Debug>(input: &str, pointer: &str) {
    let fresh =
        [REJECTING, Options::strict()].map(|options| read_alike::<T>(&options, input).err());
    for error in fresh.into_iter().chain(merge_errors::<T>(input, input)) {
        let error = error.expect(input);
        let found = (error.kind(), error.pointer().as_str(), error.offset());
        let offset = input.find("null").unwrap() as u64;
        assert_eq!(found, (WrongKind, pointer, offset), "{input}");
    }
}

/// The option changes nothing about `input`.
#[track_caller]
fn taken<T: JsonUnmarshalOwned + Debug>(input: &str, _pointer: &str) {
    let [with, without] = [REJECTING, Options::new()]
        .map(|options| format!("{:?}", read_alike::<T>(&options, input).expect(input)));
    assert_eq!(with, without);
    let errors = merge_errors::<T>(input, input);
    assert!(errors.iter().all(Option::is_none), "{input}: {errors:?}");
}

macro_rules! in_every_place {
    ($check:ident, $type:ty) => {
        $check::<$type>("null", "");
        $check::<Field<$type>>(r#"{"v":null}"#, "/v");
        $check::<Embedding<Field<$type>>>(r#"{"v":null}"#, "/v");
        $check::<Embedding<Option<Box<Field<$type>>>>>(r#"{"v":null}"#, "/v");
        $check::<Embedding<Map<$type>>>(r#"{"k":null}"#, "/k");
        $check::<Vec<$type>>("[null]", "/0");
        $check::<[$type; 1]>("[null]", "/0");
        $check::<Option<Vec<Box<$type>>>>("[null]", "/0");
        $check::<Map<$type>>(r#"{"k":null}"#, "/k");
        $check::<BTreeMap<u8, $type>>(r#"{"1":null}"#, "/1");
        $check::<(u8, $type)>("[1,null]", "/1");
        $check::<Tuple<$type>>("[1,null]", "/1");
        $check::<Newtype<$type>>("null", "");
        $check::<External<$type>>(r#"{"Newtype":null}"#, "/Newtype");
        $check::<External<$type>>(r#"{"Tuple":[1,null]}"#, "/Tuple/1");
        $check::<External<$type>>(r#"{"Named":{"v":null}}"#, "/Named/v");
        $check::<Internal<$type>>(r#"{"t":"Named","v":null}"#, "/v");
        $check::<Internal<$type>>(r#"{"v":null,"t":"Named"}"#, "/v");
        $check::<Adjacent<$type>>(r#"{"t":"Newtype","c":null}"#, "/c");
        $check::<Adjacent<$type>>(r#"{"c":null,"t":"Newtype"}"#, "/c");
    };
}

macro_rules! of_every_type {
    ($check:ident: $($type:ty),*) => {$(
        $check::<$type>("null", "");
        $check::<Field<$type>>(r#"{"v":null}"#, "/v");
    )*};
}

#[test]
fn null_is_refused_in_every_place() {
    in_every_place!(refused, u32);
    refused::<External<u32>>(r#"{"Named":null}"#, "/Named");
    refused::<External<u32>>(r#"{"Tuple":null}"#, "/Tuple");
}

#[test]
fn an_option_takes_null_in_every_place() {
    in_every_place!(taken, Option<u32>);
}

#[test]
fn null_is_refused_for_every_type_with_a_zero() {
    of_every_type!(refused: bool, i64, u128, f64, String, Box<str>, Vec<u8>, [u8; 2], Vec<u32>);
    of_every_type!(refused: BTreeSet<u8>, HashMap<String, u8>, Map, (u8, u8), Leaf, Tuple<u8>, Level);
}

#[test]
fn types_that_hold_null_take_it() {
    of_every_type!(taken: (), Unit, Value, Document, RawValue, Option<Option<u8>>, Box<Option<u8>>);
    taken::<Value>(r#"[null,{"k":null}]"#, "");
    taken::<Leaf>(r#"{"unknown":null}"#, "");
}

#[test]
fn null_is_refused_under_any_attribute() {
    derived! {
        struct Marked {
            #[json(default = 7)]
            preset: u8,
            #[json(omitzero)]
            zero: u8,
            #[json(omitempty)]
            empty: String,
            #[json(string)]
            quoted: u64,
            #[json(format = "hex")]
            hex: Vec<u8>,
            #[json(format = "sec")]
            wait: Duration,
            #[json(format = "emitempty")]
            list: Vec<u32>,
        }

        #[json(default)]
        #[derive(Default)]
        struct Defaulted { v: u8 }
    }
    for name in ["preset", "zero", "empty", "quoted", "hex", "wait", "list"] {
        refused::<Marked>(&format!(r#"{{"{name}":null}}"#), &format!("/{name}"));
    }
    refused::<Defaulted>(r#"{"v":null}"#, "/v");
    refused::<Defaulted>("null", "");
    refused::<Wide131>(r#"{"d31":null,"last":1}"#, "/d31");
}

#[test]
fn an_emitnull_field_takes_null_but_its_elements_do_not() {
    derived! {
        struct Nullable {
            #[json(format = "emitnull")]
            list: Vec<u32>,
            #[json(format = "emitnull")]
            map: BTreeMap<String, u8>,
        }
    }
    taken::<Nullable>(r#"{"list":null,"map":null}"#, "");
    refused::<Nullable>(r#"{"list":[null]}"#, "/list/0");
    refused::<Nullable>(r#"{"map":{"k":null}}"#, "/map/k");
}

#[test]
fn an_untagged_variant_gets_no_zero_from_null() {
    derived! {
        #[json(untagged)]
        enum Either { Nothing, Text(String), Ints(Vec<i64>) }
    }
    refused::<Either>("[1,null]", "/1");
    taken::<Either>("null", "");
}

#[test]
fn a_merge_refuses_null_over_a_value_and_still_empties_an_option() {
    let start = r#"{"k":{"x":5,"y":"s"}}"#;
    for (input, pointer) in [(r#"{"k":{"x":null}}"#, "/k/x"), (r#"{"k":null}"#, "/k")] {
        for error in merge_errors::<Map<Leaf>>(start, input) {
            let error = error.expect(input);
            assert_eq!(
                (error.kind(), error.pointer().as_str()),
                (WrongKind, pointer)
            );
        }
    }
    let mut leaf: Leaf = json_core::unmarshal(r#"{"x":5,"y":"s"}"#).unwrap();
    Options::strict()
        .unmarshal_into(r#"{"y":null}"#, &mut leaf)
        .unwrap();
    assert_eq!((leaf.x, leaf.y), (5, None));
}

#[test]
fn an_absent_member_is_not_null() {
    assert_eq!(
        read_alike::<Field<u32>>(&REJECTING, "{}").unwrap(),
        Field { v: 0 }
    );
}

#[test]
fn strict_is_three_switches() {
    let strict = Options::strict();
    let spelled = REJECTING
        .reject_missing_members(true)
        .reject_unknown_members(true);
    assert_eq!(format!("{strict:?}"), format!("{spelled:?}"));
    assert!(strict.get_reject_null() && !Options::new().get_reject_null());

    assert_eq!(refusal::<Leaf>(&strict, "{}"), (MissingMember, "".into()));
    assert_eq!(
        refusal::<Leaf>(&strict, r#"{"x":1,"z":1}"#),
        (UnknownName, "/z".into())
    );
    assert_eq!(read_alike::<Leaf>(&strict, r#"{"x":1}"#).unwrap().x, 1);
}
