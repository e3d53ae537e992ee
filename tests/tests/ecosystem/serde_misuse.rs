//! Impls that break serde's rules get an error, never bad JSON or a panic.

use std::cell::RefCell;
use std::fmt;

use json_core::ErrorKind::*;
use json_core::{Decoder, Options, Serde, marshal, validate};
use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, SerializeMap, SerializeSeq, SerializeStruct};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tests::{OneByte, Random};

use crate::serde_read::read;
use crate::{at, fault};

thread_local!(static RANDOM: RefCell<Random> = const { RefCell::new(Random(1)) });

fn roll(sides: usize) -> usize {
    RANDOM.with_borrow_mut(|random| random.below(sides))
}

/// Makes calls at random, and drops every error.
#[derive(Debug)]
struct Erratic;

impl Serialize for Erratic {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match roll(12) {
            0 => Err(ser::Error::custom("no")),
            1 => serializer.serialize_f64(f64::NAN),
            2 | 3 => {
                let mut map = serializer.serialize_map(Some(0))?;
                for _ in 0..roll(5) {
                    drop(if roll(2) == 0 {
                        map.serialize_key(self)
                    } else {
                        map.serialize_value(self)
                    });
                }
                map.end()
            }
            4 | 5 => {
                let mut seq = serializer.serialize_seq(Some(0))?;
                (0..roll(3)).for_each(|_| drop(seq.serialize_element(self)));
                seq.end()
            }
            6 | 7 => {
                let name = ["S", "$serde_json::private::RawValue"][roll(2)];
                let mut fields = serializer.serialize_struct(name, 0)?;
                (0..roll(3)).for_each(|_| drop(fields.serialize_field(["a", "b"][roll(2)], self)));
                fields.end()
            }
            8 => serializer.serialize_bool(true),
            _ => serializer.serialize_str(["1", "[", "a"][roll(3)]),
        }
    }
}

impl<'de> Deserialize<'de> for Erratic {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let outcome = match roll(16) {
            0 => Ok(Self),
            1 => Err(de::Error::custom("no")),
            2 => deserializer.deserialize_u8(Self),
            3 => deserializer.deserialize_map(Self),
            4..8 => deserializer.deserialize_ignored_any(Self),
            _ => deserializer.deserialize_any(Self),
        };
        if roll(8) == 0 { outcome } else { Ok(Self) }
    }
}

impl<'de> Visitor<'de> for Erratic {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("anything")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut seq: A) -> Result<Self, A::Error> {
        (0..roll(6)).for_each(|_| drop(seq.next_element::<Self>()));
        Ok(Self)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        for _ in 0..roll(12) {
            match roll(2) {
                0 => drop(map.next_key::<Self>()),
                _ => drop(map.next_value::<Self>()),
            }
        }
        Ok(Self)
    }
}

#[test]
fn an_erratic_impl_writes_valid_json_or_fails() {
    let mut containers = 0;
    for round in 0..20_000 {
        let options = Options::new()
            .deterministic(round % 2 == 0)
            .multiline(round % 3 == 0);
        if let Ok(text) = options.marshal(&Serde(Erratic)) {
            validate(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
            containers += usize::from(text.contains(','));
        }
    }
    assert!(containers > 50);
}

#[test]
fn an_erratic_impl_never_accepts_bad_json() {
    let inputs = [
        r#"{"a":1,"a":2}"#,
        "[1,]",
        "[[1 2]]",
        r#"{"a" 1}"#,
        r#"[{"a":tru}]"#,
        r#"["\x"]"#,
        "[[1]",
    ];
    for input in inputs.iter().cycle().take(20_000) {
        assert!(
            json_core::unmarshal::<Serde<Erratic>>(input).is_err(),
            "{input}"
        );
    }
}

#[test]
fn an_erratic_impl_leaves_the_decoder_behind_its_value() {
    let inputs = [
        r#"{"a":[1,"x"],"b":{"c":null}}"#,
        r#"[[],{},[{"a":1}],2]"#,
        "7",
    ];
    for (round, input) in inputs.iter().cycle().take(20_000).enumerate() {
        let stream = format!("{input} true");
        let mut reader = OneByte(stream.as_bytes());
        let mut dec = match round % 2 {
            0 => Decoder::from_slice(&stream, &Options::new()),
            _ => Decoder::from_reader(&mut reader, &Options::new()),
        };
        drop(dec.unmarshal::<Serde<Erratic>>());
        assert_eq!(
            (dec.offset(), dec.depth()),
            (input.len() as u64, 0),
            "{input}"
        );
        assert!(dec.unmarshal::<bool>().unwrap());
    }
}

#[test]
fn an_error_may_be_dropped_only_after_a_whole_value() {
    #[derive(Debug, PartialEq)]
    struct Lenient(Option<u8>);
    impl<'de> Deserialize<'de> for Lenient {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            Ok(Self(u8::deserialize(deserializer).ok()))
        }
    }
    let values = read::<[Lenient; 4]>(r#"["x", 300, null, 1]"#).unwrap();
    assert_eq!(values.map(|value| value.0), [None, None, None, Some(1)]);
    assert_eq!(
        fault(read::<Vec<Lenient>>("[1, [2]]")),
        at(NotOneValue, "/1")
    );
    assert_eq!(
        fault(read::<(Lenient, IgnoredAny)>("[01, 2]")),
        at(InvalidSyntax, "/0")
    );
}

#[test]
fn a_display_that_fails_is_an_error() {
    struct Mute;
    impl fmt::Display for Mute {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            Err(fmt::Error)
        }
    }
    assert_eq!(
        fault(marshal(&Serde([format_args!("{}", Mute)]))),
        at(Custom, "/0")
    );
}
