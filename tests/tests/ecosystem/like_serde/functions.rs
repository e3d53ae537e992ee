//! `with`, `serialize_with` and `deserialize_with`.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::like_serde::{agree, ported};

pub mod shown {
    use std::fmt::Display;
    use std::str::FromStr;

    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<T: Display, S: Serializer>(
        value: &T,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_str(value)
    }

    pub fn deserialize<'de, T: FromStr<Err: Display>, D: Deserializer<'de>>(
        input: D,
    ) -> Result<T, D::Error> {
        String::deserialize(input)?
            .parse()
            .map_err(D::Error::custom)
    }
}

fn null_as_default<'de, T: Default + Deserialize<'de>, D: Deserializer<'de>>(
    input: D,
) -> Result<T, D::Error> {
    Ok(Option::deserialize(input)?.unwrap_or_default())
}

fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(input).map(Some)
}

fn length<S: Serializer>(text: &str, serializer: S) -> Result<S::Ok, S::Error> {
    (text.len() as f64).serialize(serializer)
}

#[test]
fn on_fields() {
    ported! {
        struct Fields {
            #[serde(with = "shown")] id: u64,
            #[serde(serialize_with = "length")] text: String,
            #[serde(deserialize_with = "null_as_default")] list: Vec<u8>,
            #[serde(default, deserialize_with = "null_as_default")] count: u32,
            #[serde(deserialize_with = "Option::deserialize")] needed: Option<u8>,
            #[serde(default, deserialize_with = "present", skip_serializing_if = "Option::is_none")]
            patch: Option<Option<u8>>,
        }
        struct Tuple(#[serde(with = "shown")] u8, u8);
    }
    agree::<Fields>(&[r#"{"id":"1","text":"abc","list":[1],"count":2,"needed":3,"patch":4}"#]);
    agree::<Tuple>(&[r#"["1",2]"#]);
}

#[test]
fn on_generic_fields() {
    ported! {
        struct Shown<T> {
            #[serde(with = "shown", bound(serialize = "T: std::fmt::Display", deserialize = "T: std::str::FromStr<Err: std::fmt::Display>"))]
            value: T,
        }
        #[serde(bound(deserialize = "T: Deserialize<'de> + Default"))]
        struct Lenient<T> { #[serde(deserialize_with = "null_as_default")] value: T }
    }
    agree::<Shown<u8>>(&[r#"{"value":"1"}"#]);
    agree::<Lenient<u8>>(&[r#"{"value":1}"#]);
}

#[test]
fn on_variants() {
    fn sum<S: Serializer>(a: &u8, b: &u8, serializer: S) -> Result<S::Ok, S::Error> {
        (u16::from(*a) + u16::from(*b)).serialize(serializer)
    }
    fn halves<'de, D: Deserializer<'de>>(input: D) -> Result<(u8, u8), D::Error> {
        u8::deserialize(input).map(|sum| (sum / 2, sum - sum / 2))
    }
    fn zero<S: Serializer>(serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(0)
    }
    fn any_number<'de, D: Deserializer<'de>>(input: D) -> Result<(), D::Error> {
        u8::deserialize(input).map(drop)
    }
    ported! {
        enum Shapes {
            #[serde(with = "shown")] Newtype(u8),
            #[serde(with = "shown")] One { only: u8 },
            #[serde(serialize_with = "sum", deserialize_with = "halves")] Tuple(u8, u8),
            #[serde(serialize_with = "sum", deserialize_with = "halves")] Named { a: u8, b: u8 },
            #[serde(serialize_with = "zero", deserialize_with = "any_number")] Unit,
        }
    }
    agree::<Shapes>(&[
        r#"{"Newtype":"1"}"#,
        r#"{"One":"1"}"#,
        r#"{"Tuple":5}"#,
        r#"{"Named":5}"#,
        r#"{"Unit":5}"#,
    ]);
    let mut shape = Shapes::Tuple(0, 0);
    json_core::unmarshal_into(r#"{"Tuple":5}"#, &mut shape).unwrap();
    assert!(matches!(shape, Shapes::Tuple(2, 3)));
}
