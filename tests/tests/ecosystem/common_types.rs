//! uuid, url, rust_decimal, bytes and indexmap.

use std::collections::BTreeMap;
use std::error::Error as _;
use std::fmt::Debug;

use bytes::{Bytes, BytesMut};
use indexmap::{IndexMap, IndexSet};
use json_core::ErrorKind::*;
use json_core::{JsonMarshal, JsonUnmarshal, JsonUnmarshalOwned, Options, Result, marshal};
use rust_decimal::Decimal;
use tests::{Random, unmarshal_both};
use url::Url;
use uuid::Uuid;

use crate::{at, fault};

fn rewrite<T: JsonMarshal + JsonUnmarshalOwned + Debug + PartialEq>(input: &str) -> Result<String> {
    marshal(&unmarshal_both::<T>(&Options::new(), input)?)
}

#[test]
fn uuids() {
    let id = "67e55044-10b1-426f-9247-bb680e5fe0c8";
    for spelling in [
        id.to_uppercase(),
        id.replace('-', ""),
        format!("urn:uuid:{id}"),
        format!("{{{id}}}"),
    ] {
        let keyed = rewrite::<BTreeMap<Uuid, Uuid>>(&format!(r#"{{"{spelling}":"{spelling}"}}"#));
        assert_eq!(keyed.unwrap(), format!(r#"{{"{id}":"{id}"}}"#));
        let twice = rewrite::<BTreeMap<Uuid, u8>>(&format!(r#"{{"{id}":1,"{spelling}":2}}"#));
        assert_eq!(twice.unwrap_err().kind(), DuplicateName);
    }
    assert_eq!(
        fault(rewrite::<Vec<Uuid>>(r#"[""]"#)),
        at(InvalidValue, "/0")
    );
    assert_eq!(fault(rewrite::<Uuid>("null")), at(WrongKind, ""));
}

#[test]
fn urls() {
    let keyed = rewrite::<BTreeMap<Url, Url>>(r#"{"HTTP://Example.com:80":"data:,a\"b"}"#);
    assert_eq!(keyed.unwrap(), r#"{"http://example.com/":"data:,a\"b"}"#);
    let error = rewrite::<Url>(r#""/relative""#).unwrap_err();
    assert_eq!(
        error.source().unwrap().downcast_ref(),
        Some(&url::ParseError::RelativeUrlWithoutBase)
    );
    assert_eq!(fault(rewrite::<Url>("null")), at(WrongKind, ""));
}

#[test]
fn decimals_are_exact() {
    let cases = [
        ("1.50", "1.50"),
        ("-0.1", "-0.1"),
        ("100", "100"),
        ("1.5e3", "1500"),
        ("150E-2", "1.50"),
        ("-0.00", "0.00"),
        ("0e999999999999999999999", "0"),
        ("null", "0"),
        ("1e-28", "0.0000000000000000000000000001"),
        ("1000e-31", "0.0000000000000000000000000001"),
        ("0.00000000000000000000000000000000001e35", "1"),
        (
            "-79228162514264337593543950335",
            "-79228162514264337593543950335",
        ),
        (
            "79228162514264337593543950335.000",
            "79228162514264337593543950335",
        ),
        (
            "9.000000000000000000000000000000000",
            "9.000000000000000000000000000",
        ),
    ];
    for (input, output) in cases {
        assert_eq!(rewrite::<Decimal>(input).unwrap(), output, "{input}");
    }
    let too_much = [
        "79228162514264337593543950336",
        "1e29",
        "1e-29",
        "9.0000000000000000000000000001",
        "1e999999999999999999999",
        "1e-999999999999999999999",
    ];
    for input in too_much {
        assert_eq!(
            fault(rewrite::<Decimal>(input)),
            at(OutOfRange, ""),
            "{input}"
        );
    }
}

#[test]
fn any_decimal_comes_back_with_its_scale() {
    let mut random = Random(3);
    for _ in 0..5000 {
        let bits = i128::from(random.bits() as i64) << 32 | i128::from(random.bits() as u32);
        let value =
            Decimal::from_i128_with_scale(bits >> random.below(96), random.below(29) as u32);
        let back: Decimal = json_core::unmarshal(&marshal(&value).unwrap()).unwrap();
        assert_eq!(
            (back.mantissa(), back.scale()),
            (value.mantissa(), value.scale())
        );
    }
}

#[test]
fn decimals_in_quotes_and_as_keys() {
    #[derive(JsonMarshal, JsonUnmarshal, Debug, PartialEq)]
    struct Price {
        #[json(string)]
        amount: Decimal,
        #[json(omitzero)]
        tax: Decimal,
    }
    assert_eq!(
        rewrite::<Price>(r#"{"amount":"1.10","tax":0.0}"#).unwrap(),
        r#"{"amount":"1.10"}"#
    );
    assert_eq!(
        fault(rewrite::<Price>(r#"{"tax":"1"}"#)),
        at(WrongKind, "/tax")
    );
    assert_eq!(
        fault(rewrite::<Price>(r#"{"amount":"1_0"}"#)),
        at(InvalidValue, "/amount")
    );
    assert_eq!(
        rewrite::<BTreeMap<Decimal, u8>>(r#"{"1.0":1}"#).unwrap(),
        r#"{"1.0":1}"#
    );
    assert_eq!(
        fault(rewrite::<BTreeMap<Decimal, u8>>(r#"{"1.0":1,"1":2}"#)),
        at(DuplicateName, "/1")
    );
}

#[test]
fn byte_buffers() {
    #[derive(JsonMarshal, JsonUnmarshal, Debug, PartialEq)]
    #[json(omitzero)]
    struct Packet {
        plain: Bytes,
        #[json(format = "hex")]
        hex: Vec<BytesMut>,
        #[json(format = "array")]
        array: Option<Bytes>,
        keyed: BTreeMap<Bytes, BytesMut>,
    }
    for text in [
        "{}",
        r#"{"plain":"aGk=","hex":["00ff"],"array":[1,2],"keyed":{"AA==":"AQ=="}}"#,
    ] {
        assert_eq!(rewrite::<Packet>(text).unwrap(), text);
    }
    assert_eq!(json_core::unmarshal::<Bytes>(r#""aGk=""#).unwrap(), "hi");
    assert_eq!(
        fault(rewrite::<Packet>(r#"{"hex":["0"]}"#)),
        at(InvalidValue, "/hex/0")
    );
}

#[test]
fn index_maps_keep_their_order() {
    #[derive(JsonMarshal, JsonUnmarshal, Debug, PartialEq)]
    struct Page {
        tags: IndexSet<u8>,
        #[json(serde)]
        spans: IndexMap<String, std::ops::Range<u8>>,
        #[json(embed)]
        rest: IndexMap<String, u8>,
    }
    let text = r#"{"tags":[2,1],"spans":{"x":{"start":1,"end":2}},"z":1,"a":2}"#;
    assert_eq!(rewrite::<Page>(text).unwrap(), text);
    let mut map: IndexMap<u8, u8> = json_core::unmarshal(r#"{"2":0,"1":0}"#).unwrap();
    json_core::unmarshal_into(r#"{"0":5,"2":5}"#, &mut map).unwrap();
    assert_eq!(marshal(&map).unwrap(), r#"{"2":5,"1":0,"0":5}"#);
    assert_eq!(
        Options::new().deterministic(true).marshal(&map).unwrap(),
        r#"{"0":5,"1":0,"2":5}"#
    );
    assert_eq!(
        fault(rewrite::<IndexMap<u8, u8>>(r#"{"1":0,"1":0}"#)),
        at(DuplicateName, "/1")
    );
}
