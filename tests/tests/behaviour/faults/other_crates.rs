//! serde_json's private names, and `AsSerde` in formats with habits of their own.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use json_core::{AsSerde, ErrorKind, JsonMarshal, JsonUnmarshal, Serde, marshal, unmarshal};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::faults::read;

const RESERVED: [&str; 2] = [
    "$serde_json::private::RawValue",
    "$serde_json::private::Number",
];

#[test]
fn a_reserved_name_is_never_an_order_to_parse_again() {
    #[derive(Debug, PartialEq, Deserialize)]
    struct Flattened {
        id: u8,
        #[serde(flatten)]
        rest: Value,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(tag = "t")]
    enum Tagged {
        Any(Value),
    }

    #[derive(Debug, PartialEq, Deserialize)]
    struct Plain {}

    let smuggled = r#"{"a":1,"a":2}"#;
    for name in RESERVED {
        let object = json!({ name: smuggled });
        let text = object.to_string();
        assert_eq!(read::<Value>(&text).unwrap(), object);
        assert_eq!(marshal(&object).unwrap(), text);
        assert_eq!(
            read::<Serde<BTreeMap<String, String>>>(&text).unwrap()[name],
            smuggled
        );
        assert_eq!(read::<Serde<Plain>>(&text).unwrap().0, Plain {});
        for error in [
            read::<Serde<Value>>(&text).unwrap_err(),
            read::<Serde<Flattened>>(&text.replacen('{', r#"{"id":1,"#, 1)).unwrap_err(),
            read::<Serde<Tagged>>(&text.replacen('{', r#"{"t":"Any","#, 1)).unwrap_err(),
        ] {
            assert_eq!(
                (error.kind(), &error.pointer().as_str()[1..]),
                (ErrorKind::InvalidValue, name)
            );
        }
    }
}

#[test]
fn their_value_is_read_as_serde_json_reads_it() {
    let text = r#"{"b":[1,-2,0.1,-0,1e2,18446744073709551616],"a":{"\u0061":[null,true,{}]}}"#;
    let theirs: Value = serde_json::from_str(text).unwrap();
    assert_eq!(read::<Value>(text).unwrap(), theirs);
    assert_eq!(
        Value::try_from(json_core::Value::from(theirs.clone())).unwrap(),
        theirs
    );
}

#[test]
fn their_raw_value_is_a_key() {
    #[derive(Debug, Deserialize, Serialize)]
    struct Key(Box<RawValue>);

    impl Ord for Key {
        fn cmp(&self, other: &Self) -> std::cmp::Ordering {
            self.0.get().cmp(other.0.get())
        }
    }

    impl PartialOrd for Key {
        fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
            Some(self.cmp(other))
        }
    }

    impl PartialEq for Key {
        fn eq(&self, other: &Self) -> bool {
            self.cmp(other).is_eq()
        }
    }

    impl Eq for Key {}

    let map = read::<Serde<BTreeMap<Key, u8>>>(r#"{"\u0061":1,"b":2}"#).unwrap();
    assert_eq!(
        Vec::from_iter(map.keys().map(|key| key.0.get())),
        [r#""\u0061""#, r#""b""#]
    );
    assert_eq!(marshal(&map).unwrap(), r#"{"a":1,"b":2}"#);
    let twice = unmarshal::<Serde<BTreeMap<Key, u8>>>(r#"{"\u0061":1,"a":2}"#);
    assert_eq!(twice.unwrap_err().kind(), ErrorKind::DuplicateName);
}

#[derive(Debug, PartialEq, JsonMarshal, JsonUnmarshal)]
struct Star {
    masses: Vec<f64>,
    seen: SystemTime,
}

#[test]
fn a_whole_float_stays_a_float() {
    let masses = vec![2.0, 1e18, 1e19, -1e20];
    let star = AsSerde(Star {
        masses,
        seen: UNIX_EPOCH,
    });
    let value = serde_json::to_value(&star).unwrap();
    assert_eq!(value["masses"], json!([2.0, 1e18, 1e19, -1e20]));
    assert_eq!(
        toml::from_str::<AsSerde<Star>>(&toml::to_string(&star).unwrap()).unwrap(),
        star
    );
    let mixed = serde_json::to_value(AsSerde((10_u64.pow(19), 1e19))).unwrap();
    assert!(mixed[0].is_u64() && mixed[1].is_f64());
}

#[test]
fn a_toml_date_time_is_a_timestamp() {
    let star: AsSerde<Star> = toml::from_str("seen = 1970-01-01 01:00:01+01:00").unwrap();
    assert_eq!(star.seen, UNIX_EPOCH + Duration::from_secs(1));
    let lookalike = r#"{"$__toml_private_datetime":"x"}"#;
    let value: AsSerde<json_core::Value> = serde_json::from_str(lookalike).unwrap();
    assert_eq!(value.to_string(), lookalike);
}

#[test]
fn postcard_gets_the_bytes_that_a_string_had() {
    let as_string = postcard::to_allocvec(r#""hi""#).unwrap();
    assert_eq!(postcard::to_allocvec(&AsSerde("hi")).unwrap(), as_string);
    assert_eq!(
        postcard::from_bytes::<AsSerde<String>>(&as_string)
            .unwrap()
            .0,
        "hi"
    );
}
