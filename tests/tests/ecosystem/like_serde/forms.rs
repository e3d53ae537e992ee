//! Built-in types take serde_json's form, and other types keep their own.

use std::collections::{BTreeMap, HashMap};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use json_core::{Decoder, Encoder, JsonMarshal, JsonUnmarshal, Result, marshal, unmarshal};
use serde_json::value::RawValue;

use crate::like_serde::{Unported, agree, both_refuse, ported, round_trip};

ported! {
    struct Page<T> { items: Vec<T> }
}

#[track_caller]
fn in_a_page<T>(item: T)
where
    Page<T>: crate::like_serde::Ported,
{
    round_trip(Page { items: vec![item] });
}

#[test]
fn bytes_are_arrays_and_floats_keep_their_point() {
    type Blob = Vec<u8>;
    ported! {
        struct Forms { blob: Blob, key: [u8; 2], boxed: Box<[u8]>, ratio: f32, sizes: BTreeMap<u8, Vec<f64>> }
    }
    agree::<Forms>(&[r#"{"blob":[1],"key":[2,3],"boxed":[],"ratio":1,"sizes":{"1":[2,0.5]}}"#]);
    in_a_page(vec![1_u8, 2]);
    in_a_page(1_u8);
    in_a_page(bytes::Bytes::from_static(b"hi"));
    in_a_page(Mutex::new(2.0));
}

#[test]
fn minus_zero_is_a_float() {
    both_refuse::<Page<i32>>(&[r#"{"items":[-0]}"#]);
    both_refuse::<Page<u8>>(&[r#"{"items":[-0]}"#]);
    agree::<Page<f64>>(&[r#"{"items":[-0]}"#]);
}

#[test]
fn times_durations_and_decimals() {
    in_a_page(Duration::from_millis(1500));
    in_a_page(SystemTime::UNIX_EPOCH + Duration::from_millis(1500));
    in_a_page(rust_decimal::Decimal::new(1990, 2));
    let instant = "2024-05-06T07:08:09.120+02:00";
    let fixed = chrono::DateTime::parse_from_rfc3339(instant).unwrap();
    in_a_page(fixed);
    in_a_page(fixed.to_utc());
    in_a_page(fixed.naive_utc());
    in_a_page(chrono::TimeDelta::seconds(90));
    in_a_page(instant.parse::<jiff::Timestamp>().unwrap());
    in_a_page(jiff::SignedDuration::from_secs(90));
    in_a_page(time::OffsetDateTime::UNIX_EPOCH);
    in_a_page(time::Time::MIDNIGHT);
}

#[test]
fn results() {
    in_a_page(Ok::<Vec<u8>, String>(vec![1]));
    in_a_page(Err::<u8, _>(2.0));
    ported! {
        struct Outcome { result: Result<Unported, u8> }
    }
    agree::<Outcome>(&[r#"{"result":{"Ok":"u"}}"#, r#"{"result":{"Err":1}}"#]);
}

#[test]
fn types_with_no_impl_use_serdes_inside_any_container() {
    type Map<V> = BTreeMap<String, V>;
    ported! {
        struct Leaf { bytes: Vec<u8> }
        struct Mixed {
            keys: HashMap<Unported, Vec<Leaf>>,
            range: std::ops::Range<u8>,
            aliased: Map<Unported>,
            pair: Option<(Unported, [Unported; 1])>,
            boxed: Box<Unported>,
            slice: Box<[Unported]>,
            raw: Box<RawValue>,
            path: Box<std::path::Path>,
            members: serde_json::Map<String, serde_json::Value>,
        }
    }
    agree::<Mixed>(&[
        r#"{"keys":{"k":[{"bytes":[1]}]},"range":{"start":1,"end":2},"aliased":{"a":"b"},"pair":["p",["q"]],
        "boxed":"b","slice":["s"],"raw":[1.5],"path":"/tmp","members":{"m":1}}"#,
    ]);
}

#[test]
fn derived_and_hand_written_types_keep_their_own_form() {
    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    struct Native {
        bytes: Vec<u8>,
        ratio: f64,
    }

    #[derive(Clone, Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(from = "Vec<u8>", into = "Vec<u8>")]
    struct Converted(Vec<u8>);
    impl From<Vec<u8>> for Converted {
        fn from(bytes: Vec<u8>) -> Self {
            Self(bytes)
        }
    }
    impl From<Converted> for Vec<u8> {
        fn from(converted: Converted) -> Self {
            converted.0
        }
    }

    #[derive(Debug, PartialEq)]
    struct ByHand(Vec<u8>);
    impl JsonMarshal for ByHand {
        fn marshal_json(&self, enc: &mut Encoder<'_>) -> Result<()> {
            enc.marshal(&self.0)
        }
    }
    impl<'de> JsonUnmarshal<'de> for ByHand {
        fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
            dec.unmarshal().map(Self)
        }
    }

    #[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
    #[json(like_serde)]
    struct Outer {
        native: Vec<Native>,
        converted: Converted,
        by_hand: ByHand,
        value: json_core::Value,
        after: Vec<u8>,
    }

    let text = r#"{"native":[{"bytes":"AQ==","ratio":2}],"converted":"Ag==","by_hand":"Aw==","value":2.0,"after":[4]}"#;
    assert_eq!(marshal(&unmarshal::<Outer>(text).unwrap()).unwrap(), text);
    let lacking = text.replace(r#""bytes":"AQ==","ratio":2"#, r#""ratio":null"#);
    assert_eq!(
        unmarshal::<Outer>(&lacking).unwrap().native,
        [Native {
            bytes: vec![],
            ratio: 0.0
        }]
    );
}

#[test]
fn an_enum_with_an_integer_repr_follows_its_serde_impl() {
    #[derive(
        Debug, serde_repr::Serialize_repr, serde_repr::Deserialize_repr, JsonMarshal, JsonUnmarshal,
    )]
    #[json(like_serde)]
    #[repr(u8)]
    enum Numbered {
        One = 1,
    }
    ported! {
        #[repr(u8)]
        enum Named { One = 1 }
    }
    #[derive(JsonMarshal, JsonUnmarshal)]
    #[json(like_serde)]
    #[serde(rename_all = "lowercase")]
    #[repr(u8)]
    enum Alone {
        One = 1,
    }
    round_trip(Numbered::One);
    round_trip(Named::One);
    assert_eq!(
        marshal(&unmarshal::<Alone>(r#""one""#).unwrap()).unwrap(),
        r#""one""#
    );
}
