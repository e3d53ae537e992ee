//! serde_json with `arbitrary_precision`, CBOR, and impls that grow the stack.

use json_core::{AsSerde, ErrorKind, Options, Serde, marshal, unmarshal};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;

#[test]
fn their_value_keeps_its_digits() {
    let text = "[123456789012345678901234567890,19.90,-0,1e+400]";
    let theirs: Value = serde_json::from_str(text).unwrap();
    assert_eq!(theirs.to_string(), text);
    assert_eq!(unmarshal::<Value>(text).unwrap(), theirs);
    assert_eq!(unmarshal::<Serde<Value>>(text).unwrap().0, theirs);
    assert_eq!(marshal(&theirs).unwrap(), text);
    assert_eq!(marshal(&Serde(theirs)).unwrap(), text);
}

#[test]
fn the_name_of_their_number_is_a_name_like_any_other() {
    let text = r#"{"$serde_json::private::Number":"1"}"#;
    let object: Value = unmarshal(text).unwrap();
    assert_eq!(object["$serde_json::private::Number"], "1");
    assert_eq!(marshal(&object).unwrap(), text);
    let error = unmarshal::<Serde<Value>>(text).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidValue);
}

fn through_cbor<T: DeserializeOwned>(value: &impl Serialize) -> T {
    let mut bytes = Vec::new();
    ciborium::into_writer(value, &mut bytes).unwrap();
    ciborium::from_reader(&bytes[..]).unwrap()
}

#[test]
fn cbor_gives_back_the_same_value_under_a_tag() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(tag = "t")]
    enum Message {
        Note {
            text: AsSerde<String>,
            counts: AsSerde<Vec<u16>>,
            bytes: AsSerde<Vec<u8>>,
        },
    }

    for text in ["hi", r#""hi""#, "1", ""] {
        let message = Message::Note {
            text: AsSerde(text.into()),
            counts: AsSerde(vec![1, 2]),
            bytes: AsSerde(text.into()),
        };
        assert_eq!(through_cbor::<Message>(&message), message);
    }
}

#[test]
fn cbor_still_reads_json_that_was_written_as_a_string() {
    assert_eq!(through_cbor::<AsSerde<String>>(&r#""hi""#).0, "hi");
    assert_eq!(through_cbor::<AsSerde<Vec<u16>>>(&"[1,2]").0, [1, 2]);
}

/// Reads and writes each level on a new stack.
#[derive(Debug, PartialEq)]
struct Growing<T>(T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Growing<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        stacker::maybe_grow(usize::MAX, 2 << 20, || T::deserialize(deserializer)).map(Self)
    }
}

impl<T: Serialize> Serialize for Growing<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        stacker::maybe_grow(usize::MAX, 2 << 20, || self.0.serialize(serializer))
    }
}

#[test]
fn an_impl_may_switch_to_another_stack() {
    let flat: Serde<Growing<Vec<u8>>> = unmarshal("[1]").unwrap();
    assert_eq!(marshal(&flat).unwrap(), "[1]");
    let nested: Serde<Growing<Vec<Growing<Vec<Growing<u8>>>>>> = unmarshal("[[1,2],[3]]").unwrap();
    assert_eq!(marshal(&nested).unwrap(), "[[1,2],[3]]");
}

#[test]
fn the_budget_holds_on_another_stack() {
    #[derive(Debug, Deserialize)]
    struct Lists(#[expect(dead_code)] Vec<Lists>);

    let input = "[".repeat(1_000_000);
    let outcome = (Options::new().max_depth(usize::MAX)).unmarshal::<Serde<Growing<Lists>>>(&input);
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::TooDeep);
}

#[test]
fn as_serde_takes_their_numbers_but_not_the_name_of_one() {
    #[derive(Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        rest: json_core::Value,
    }

    let digits = r#"{"a":[1.00000000000000000001,2]}"#;
    for text in [digits, r#"{"$serde_json::private::Number":"1"}"#] {
        let ours: json_core::Value = serde_json::from_str(text).unwrap();
        assert_eq!(ours.to_string(), text);
    }
    let flattened: Flattened = serde_json::from_str(digits).unwrap();
    assert_eq!(flattened.rest.to_string(), digits);
}
