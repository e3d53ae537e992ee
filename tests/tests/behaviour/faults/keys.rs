//! Map keys.

use std::collections::{BTreeMap, HashMap};

use json_core::{Decoder, ErrorKind, JsonMarshal, JsonUnmarshal, Options, Result, marshal};

use crate::faults::read;

#[test]
fn a_boolean_is_a_key() {
    let text = r#"{"false":0,"true":1}"#;
    let map: BTreeMap<bool, u8> = read(text).unwrap();
    assert_eq!(map, BTreeMap::from([(false, 0), (true, 1)]));
    assert_eq!(marshal(&map).unwrap(), text);
    let sorted = Options::new().deterministic(true);
    assert_eq!(
        sorted.marshal(&HashMap::<_, _>::from_iter(map)).unwrap(),
        text
    );

    let error = read::<BTreeMap<bool, u8>>(r#"{"True":1}"#).unwrap_err();
    assert_eq!(
        (error.kind(), error.pointer().as_str()),
        (ErrorKind::WrongKind, "/True")
    );
    let twice = read::<BTreeMap<bool, u8>>(r#"{"true":1,"tru\u0065":2}"#);
    assert_eq!(twice.unwrap_err().kind(), ErrorKind::DuplicateName);
}

#[test]
fn a_wrapped_boolean_is_a_key_and_a_quoted_value_is_not_a_boolean() {
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord, JsonMarshal, JsonUnmarshal)]
    struct Flag(bool);

    let map: BTreeMap<Flag, bool> = read(r#"{"true":false}"#).unwrap();
    assert_eq!(marshal(&map).unwrap(), r#"{"true":false}"#);
    for options in [Options::new(), Options::new().stringify_numbers(true)] {
        let error = options.unmarshal::<BTreeMap<bool, bool>>(r#"{"true":"true"}"#);
        assert_eq!(error.unwrap_err().kind(), ErrorKind::WrongKind);
    }
}

#[test]
fn a_key_sees_one_pointer_from_a_slice_and_a_reader() {
    /// The decoder's pointer before and after the key is read.
    #[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Seen(String, String);

    impl<'de> JsonUnmarshal<'de> for Seen {
        fn unmarshal_json(dec: &mut Decoder<'de>) -> Result<Self> {
            let before = dec.pointer().to_string();
            dec.skip_value()?;
            Ok(Self(before, dec.pointer().to_string()))
        }
    }

    let long = "k".repeat(9000);
    for name in ["key", "a\\u0062", &long] {
        let maps: Vec<BTreeMap<Seen, u8>> = read(&format!(r#"[{{"{name}":1}}]"#)).unwrap();
        let pointer = format!("/0/{}", name.replace("\\u0062", "b"));
        assert_eq!(maps[0].keys().next(), Some(&Seen(pointer.clone(), pointer)));
    }
}
