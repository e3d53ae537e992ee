//! Every way of getting a zero counts against an untagged variant, and `reject_null` refuses it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt::Debug;
use std::rc::Rc;
use std::time::Duration;

use json_core::{
    Decoder, ErrorKind, JsonUnmarshal, JsonUnmarshalOwned, Map, Options, Result, Spanned, Value,
};
use tests::unmarshal_both;

use crate::faults::read;

#[derive(Debug, PartialEq, JsonUnmarshal)]
#[json(untagged)]
enum OrAny<T> {
    Typed(T),
    Any(Value),
}

/// `T` reads `input` only by inventing a zero for its `null`.
#[track_caller]
fn invents<T: JsonUnmarshalOwned + Debug + PartialEq>(input: &str) {
    read::<T>(input).unwrap();
    let chosen = read::<OrAny<T>>(input).unwrap();
    assert_eq!(chosen, OrAny::Any(input.parse().unwrap()));
    let refused = unmarshal_both::<T>(&Options::new().reject_null(true), input);
    assert_eq!(refused.unwrap_err().kind(), ErrorKind::WrongKind);
}

#[test]
fn in_each_kind_of_container() {
    invents::<Vec<[u16; 2]>>("[null]");
    invents::<Vec<[u8; 2]>>("[null]");
    invents::<Vec<Box<[u64; 1000]>>>("[null]");
    invents::<Vec<Vec<u8>>>("[null]");
    invents::<Vec<(bool, String)>>("[null]");
    invents::<VecDeque<Rc<str>>>("[null]");
    invents::<Vec<BTreeSet<u16>>>("[null]");
    invents::<Vec<Map>>("[null]");
    invents::<Vec<Spanned<f32>>>("[null]");
    invents::<BTreeMap<bool, Map<u16>>>(r#"{"true":{"a":null}}"#);
    #[cfg(feature = "ecosystem")]
    {
        invents::<Vec<bytes::Bytes>>("[null]");
        invents::<Vec<rust_decimal::Decimal>>("[null]");
        invents::<Vec<indexmap::IndexMap<String, u16>>>("[null]");
    }
}

#[test]
fn under_each_kind_of_attribute() {
    #[derive(Debug, PartialEq, JsonUnmarshal)]
    struct Fields {
        #[json(format = "hex")]
        hex: Vec<[u8; 3000]>,
        #[json(format = "sec")]
        waits: Vec<Duration>,
        #[json(string)]
        quoted: u16,
        #[json(range = ..10)]
        small: u16,
        #[json(len = ..10)]
        short: Vec<u16>,
    }

    let whole = r#"{"hex":[],"waits":[],"quoted":"1","small":1,"short":[]}"#;
    assert!(matches!(read(whole), Ok(OrAny::<Fields>::Typed(_))));
    for (name, null) in [
        ("hex", "[null]"),
        ("waits", "[null]"),
        ("quoted", "null"),
        ("small", "null"),
        ("short", "[null]"),
    ] {
        let mut input: Value = whole.parse().unwrap();
        input[name] = null.parse().unwrap();
        invents::<Vec<Fields>>(&format!("[{input}]"));
    }
}

#[test]
fn padding_is_invented_too() {
    let any_length = Options::new().unmarshal_array_from_any_length(true);
    let chosen = unmarshal_both::<OrAny<[u16; 2]>>(&any_length, "[1]");
    assert!(matches!(chosen, Ok(OrAny::Any(_))), "{chosen:?}");
    let chosen = unmarshal_both::<OrAny<[u8; 2]>>(&any_length, r#""AQ==""#);
    assert!(matches!(chosen, Ok(OrAny::Any(_))), "{chosen:?}");
}

#[test]
fn a_zero_in_a_read_that_failed_was_never_used() {
    #[derive(Debug, PartialEq)]
    struct Lenient(Option<Vec<u16>>);

    impl<'de> JsonUnmarshal<'de> for Lenient {
        fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
            Ok(Self(dec.unmarshal().ok()))
        }
    }

    let [without, with] = ["[true]", "[null,true]"].map(read::<OrAny<Lenient>>);
    assert_eq!(without.unwrap(), OrAny::Typed(Lenient(None)));
    assert_eq!(with.unwrap(), OrAny::Typed(Lenient(None)));
}
