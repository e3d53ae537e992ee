//! Lets a type with this crate's impls sit inside a serde type, by way of its JSON.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, Serialize, Serializer};

use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::text::{Decoder, Encoder, Token};
use crate::typed::traits::{JsonMarshal, JsonUnmarshalOwned};
use crate::value::Repr;
use crate::value::{Number, Value};

/// Gives serde impls to a type that has this crate's, so that it can sit inside a serde type.
///
/// A human-readable format gets the structure of the value's JSON. Any other gets that JSON as one
/// string, which works even where the format does not describe itself.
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
        match serializer.is_human_readable() {
            true => Structure(&exact_value(&text).map_err(to_ser)?).serialize(serializer),
            false => serializer.serialize_str(&text),
        }
    }
}

impl<'de, T: JsonUnmarshalOwned> Deserialize<'de> for AsSerde<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut text = Vec::new();
        if deserializer.is_human_readable() {
            Transcribe(&mut Encoder::from_vec(&mut text, &Options::new()))
                .deserialize(deserializer)?;
        } else {
            text = String::deserialize(deserializer)?.into();
        }
        crate::calls::unmarshal(&text).map(Self).map_err(to_de)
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

fn to_de<E: de::Error>(error: Error) -> E {
    E::custom(describe(&error))
}

/// The value of `text`, unless serde's data model would change one of its numbers.
fn exact_value(text: &str) -> Result<Value> {
    let mut dec = Decoder::from_slice(text, &Options::new());
    while let Some(token) = dec.read_token()? {
        if matches!(token, Token::Number(number) if !is_exact(number)) {
            let message = "serde cannot hold the number exactly";
            let error = Error::new(ErrorKind::OutOfRange, message)
                .with_hint("`#[json(string)]` would quote it");
            return Err(error.at(dec.pointer(), 0));
        }
    }
    crate::calls::unmarshal(text)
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

struct Structure<'a>(&'a Value);

impl Serialize for Structure<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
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
            Value::Array(elements) => serializer.collect_seq(elements.iter().map(Structure)),
            Value::Object(members) => {
                serializer.collect_map(members.iter().map(|(name, value)| (name, Structure(value))))
            }
        }
    }
}

/// Writes whatever it visits as JSON.
struct Transcribe<'t, 'e>(&'t mut Encoder<'e>);

impl<'de> DeserializeSeed<'de> for Transcribe<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<(), E> {
            self.0.marshal(&value).map_err(to_de)
        }
    )*};
}

impl<'de> Visitor<'de> for Transcribe<'_, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that JSON can hold")
    }

    scalars! {
        visit_bool: bool, visit_u64: u64, visit_i64: i64, visit_u128: u128, visit_i128: i128,
        visit_f32: f32, visit_str: &str, visit_bytes: &[u8]
    }

    /// A float keeps a fraction or an exponent, or a rounded integer could pass for an exact one.
    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        let written = match value.is_finite() {
            true => self.0.write_token(Token::Number(&format!("{value:?}"))),
            false => self.0.marshal(&value),
        };
        written.map_err(to_de)
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.0.write_token(Token::Null).map_err(to_de)
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_some<D: Deserializer<'de>>(self, inner: D) -> Result<(), D::Error> {
        self.deserialize(inner)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<(), D::Error> {
        self.deserialize(inner)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<(), A::Error> {
        self.0.write_token(Token::BeginArray).map_err(to_de)?;
        while elements.next_element_seed(Transcribe(self.0))?.is_some() {}
        self.0.write_token(Token::EndArray).map_err(to_de)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<(), A::Error> {
        let mut name = members.next_key::<AnyName>()?;
        // With `arbitrary_precision`, serde_json presents a number as a map that holds its text.
        if name
            .as_ref()
            .is_some_and(|name| name.0 == "$serde_json::private::Number")
        {
            let text: String = members.next_value()?;
            return self.0.write_token(Token::Number(&text)).map_err(to_de);
        }
        self.0.write_token(Token::BeginObject).map_err(to_de)?;
        while let Some(AnyName(text)) = name {
            self.0.write_token(Token::String(&text)).map_err(to_de)?;
            members.next_value_seed(Transcribe(self.0))?;
            name = members.next_key()?;
        }
        self.0.write_token(Token::EndObject).map_err(to_de)
    }
}

/// A key of a format whose keys need not be strings.
struct AnyName(String);

impl<'de> Deserialize<'de> for AnyName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(String::new()))
    }
}

macro_rules! names {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, key: $type) -> Result<Self, E> {
            Ok(Self(key.to_string()))
        }
    )*};
}

impl Visitor<'_> for AnyName {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or an integer as a key")
    }

    names!(visit_str: &str, visit_u64: u64, visit_i64: i64, visit_u128: u128, visit_i128: i128);
}
