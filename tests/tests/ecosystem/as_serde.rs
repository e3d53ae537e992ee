//! A derived type inside a serde type.

use json_core::{AsSerde, JsonMarshal, JsonUnmarshal};
use rust_decimal::Decimal;
use serde::{Deserialize, Serialize};

#[derive(JsonMarshal, JsonUnmarshal, Debug, PartialEq)]
struct Key {
    #[json(format = "hex")]
    id: Vec<u8>,
    #[json(omitzero)]
    weights: Vec<f64>,
    uses: i64,
}

#[derive(Serialize, Deserialize, Debug, PartialEq)]
struct Outer {
    key: AsSerde<Key>,
}

fn outer() -> Outer {
    let key = AsSerde(Key {
        id: vec![0xca, 0xfe],
        weights: vec![0.1, 2.0],
        uses: -3,
    });
    Outer { key }
}

#[test]
fn a_readable_format_gets_the_structure() {
    let text = serde_json::to_string(&outer()).unwrap();
    assert_eq!(
        text,
        r#"{"key":{"id":"cafe","weights":[0.1,2.0],"uses":-3}}"#
    );
    assert_eq!(serde_json::from_str::<Outer>(&text).unwrap(), outer());
    let text = toml::to_string(&outer()).unwrap();
    assert_eq!(
        text,
        "[key]\nid = \"cafe\"\nweights = [0.1, 2.0]\nuses = -3\n"
    );
    assert_eq!(toml::from_str::<Outer>(&text).unwrap(), outer());
}

#[test]
fn a_format_that_does_not_describe_itself_works() {
    let bytes = postcard::to_allocvec(&outer()).unwrap();
    assert_eq!(postcard::from_bytes::<Outer>(&bytes).unwrap(), outer());
}

#[test]
fn errors_say_where() {
    let message = |text| serde_json::from_str::<Outer>(text).unwrap_err().to_string();
    assert!(message(r#"{"key":{"weights":[1,"x"]}}"#).contains("(at /weights/1)"));
    assert!(message(r#"{"key":{"uses":1,"uses":2}}"#).contains("duplicate name"));
}

#[test]
fn numbers_are_not_rounded() {
    let write = |text: &str| serde_json::to_string(&AsSerde([text.parse::<Decimal>().unwrap()]));
    assert_eq!(write("19.90").unwrap(), "[19.9]");
    assert!(
        write("0.12345678901234567890123")
            .unwrap_err()
            .to_string()
            .contains("(at /0)")
    );
    assert_eq!(
        serde_json::to_string(&AsSerde(u128::MAX)).unwrap(),
        u128::MAX.to_string()
    );
    let long = serde_json::from_str::<AsSerde<u128>>("18446744073709551617");
    assert_eq!(long.unwrap().0, (1 << 64) + 1);
}

#[test]
fn the_wrappers_lend_their_values() {
    let mut key = outer().key;
    key.uses += 1;
    assert_eq!(key.uses, -2);
    assert_eq!(json_core::Serde::from("ab").len(), 2);
    assert_eq!(AsSerde::from(7), AsSerde(7));
}
