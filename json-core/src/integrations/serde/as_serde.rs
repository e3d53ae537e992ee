//! Lets a type with this crate's impls sit inside a serde type, by way of its JSON.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::cell::Cell;
use core::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, Visitor};
use serde::ser::{self, Serialize, Serializer};

use super::conventions::is_format;
use super::transcribe::Transcribe;
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::text::stack_budget::StackBudget;
use crate::text::{Decoder, Encoder, Token};
use crate::typed::traits::{JsonMarshal, JsonUnmarshalOwned};
use crate::value::Repr;
use crate::value::{Number, Value};

/// Gives serde impls to a type that has this crate's, so that it can sit inside a serde type.
///
/// A human-readable format gets the structure of the value's JSON. Any other gets that JSON as
/// bytes, which works even where the format does not describe itself.
///
/// serde has no decimal type. A number that an `f64` would round is refused when writing, and has
/// been rounded by the format when reading: give such a field `#[json(string)]`. The same goes for
/// reading an integer beyond 64 bits from serde_json, which is an error without it.
///
/// ```
/// use json_core::{AsSerde, JsonMarshal, Serde};
///
/// #[derive(JsonMarshal)]
/// struct Key {
///     #[json(format = "hex")]
///     id: [u8; 2],
/// }
///
/// // A `Result` has serde's impls only.
/// let reply: Result<_, ()> = Ok(AsSerde(Key { id: [0xca, 0xfe] }));
/// assert_eq!(json_core::marshal(&Serde(reply))?, r#"{"Ok":{"id":"cafe"}}"#);
/// # Ok::<(), json_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AsSerde<T>(pub T);

impl<T: JsonMarshal> Serialize for AsSerde<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = crate::calls::marshal(&self.0).map_err(to_ser)?;
        if !serializer.is_human_readable() {
            // Not as a string: serde's buffer claims to be human-readable, and a string that came
            // out of it would pass for the value itself.
            return serializer.serialize_bytes(text.as_bytes());
        }
        let (mut value, has_long_integer) = exact_value(&text).map_err(to_ser)?;
        if has_long_integer {
            let with_points = Options::new()
                .format_float_with_point(true)
                .to_value(&self.0);
            restore_long_floats(&mut value, &with_points.map_err(to_ser)?);
        }
        Structure(&value, &Recursion::new()).serialize(serializer)
    }
}

impl<'de, T: JsonUnmarshalOwned> Deserialize<'de> for AsSerde<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut text = Vec::new();
        if deserializer.is_human_readable() {
            let (recursion, mut whole_bytes) = (Recursion::new(), None);
            let enc = &mut Encoder::from_vec(&mut text, &Options::new());
            Transcribe {
                enc,
                recursion: &recursion,
                whole_bytes: &mut whole_bytes,
            }
            .deserialize(deserializer)?;
            if let Some(Ok(value)) = whole_bytes.as_ref().map(crate::calls::unmarshal) {
                return Ok(Self(value));
            }
        } else if is_format::<D::Error>("cbor") || is_format::<D::Error>("cibor") {
            // Asked for bytes, these would refuse the strings that earlier versions wrote.
            text = deserializer.deserialize_any(JsonText)?;
        } else {
            text = deserializer.deserialize_byte_buf(JsonText)?;
        }
        crate::calls::unmarshal(&text).map(Self).map_err(to_de)
    }
}

/// Takes a value's JSON from a binary format.
struct JsonText;

impl<'de> Visitor<'de> for JsonText {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON, as bytes or a string")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Vec<u8>, E> {
        Ok(text.into())
    }
}

/// Stops before the thread's stack ends. The depth is bounded already, so no budget applies.
pub(super) struct Recursion(Cell<StackBudget>);

impl Recursion {
    fn new() -> Self {
        Self(Cell::new(StackBudget::begin(usize::MAX).0))
    }

    pub(super) fn check(&self) -> Result<()> {
        let mut budget = self.0.get();
        if budget.is_low() {
            budget.check(usize::MAX)?;
            self.0.set(budget);
        }
        Ok(())
    }
}

/// The caller never sees the text that an offset would refer to.
fn describe(error: &Error) -> String {
    match error.pointer().as_str() {
        "" => error.message().into(),
        pointer => format!("{} (at {})", error.message(), crate::error::Shown(pointer)),
    }
}

fn to_ser<E: ser::Error>(error: Error) -> E {
    E::custom(describe(&error))
}

pub(super) fn to_de<E: de::Error>(error: Error) -> E {
    E::custom(describe(&error))
}

/// The value of `text`, unless serde's data model would change one of its numbers. Also tells
/// whether it has an integer beyond `i64`.
fn exact_value(text: &str) -> Result<(Value, bool)> {
    let mut has_long_integer = false;
    let mut dec = Decoder::from_slice(text, &Options::new());
    while let Some(token) = dec.read_token()? {
        let Token::Number(number) = token else {
            continue;
        };
        has_long_integer |= number
            .parse::<i128>()
            .is_ok_and(|integer| i64::try_from(integer).is_err());
        if !is_exact(number) {
            let message = "serde cannot hold the number exactly";
            let error = Error::new(ErrorKind::OutOfRange, message)
                .with_hint("`#[json(string)]` would quote it");
            return Err(error.at(dec.pointer(), 0));
        }
    }
    Ok((crate::calls::unmarshal(text)?, has_long_integer))
}

/// A whole float is written as an integer, and few formats take one beyond `i64`. `with_points` is
/// the same value, and tells which of them are floats.
fn restore_long_floats(value: &mut Value, with_points: &Value) {
    let mut pending = alloc::vec![(value, with_points)];
    while let Some(pair) = pending.pop() {
        match pair {
            (Value::Number(number), Value::Number(float))
                if !number.is_i64() && number == float =>
            {
                number.clone_from(float);
            }
            (Value::Array(elements), Value::Array(others)) => {
                pending.extend(elements.iter_mut().zip(others))
            }
            (Value::Object(members), Value::Object(others)) => {
                pending.extend(members.values_mut().zip(others.values()));
            }
            _ => {}
        }
    }
}

fn is_exact(text: &str) -> bool {
    let digits = |text: &str| {
        let mantissa = text.split(['e', 'E']).next().unwrap_or_default();
        mantissa
            .replace(['-', '.'], "")
            .trim_matches('0')
            .to_string()
    };
    let float = || text.parse().ok().and_then(Number::from_f64);
    text.parse::<i128>().is_ok()
        || text.parse::<u128>().is_ok()
        || float().is_some_and(|float| digits(&float.to_string()) == digits(text))
}

struct Structure<'a>(&'a Value, &'a Recursion);

impl Serialize for Structure<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.1.check().map_err(to_ser)?;
        let part = |value| Structure(value, self.1);
        match self.0 {
            Value::Null => serializer.serialize_none(),
            Value::Bool(value) => serializer.serialize_bool(*value),
            Value::Number(number) => match (&number.0, number.as_u128(), number.as_i128()) {
                (Repr::Unsigned(value), ..) => serializer.serialize_u64(*value),
                (Repr::Negative(value), ..) => serializer.serialize_i64(*value),
                (_, Some(value), _) => serializer.serialize_u128(value),
                (_, _, Some(value)) => serializer.serialize_i128(value),
                _ => number.as_f64().serialize(serializer),
            },
            Value::String(text) => serializer.serialize_str(text),
            Value::Array(elements) => serializer.collect_seq(elements.iter().map(part)),
            Value::Object(members) => {
                serializer.collect_map(members.iter().map(|(name, value)| (name, part(value))))
            }
        }
    }
}
