//! Writes whatever a serde format holds as JSON.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::as_serde::{Recursion, to_de};
use super::conventions::{NUMBER, TOML_DATE_TIME, is_format};
use crate::text::{Encoder, Token};

pub(super) struct Transcribe<'t, 'e> {
    pub(super) enc: &'t mut Encoder<'e>,
    pub(super) recursion: &'t Recursion,
    /// Bytes that are the whole value. They may be its JSON, from a binary format by way of serde's buffer.
    pub(super) whole_bytes: &'t mut Option<Vec<u8>>,
}

impl<'e> Transcribe<'_, 'e> {
    fn part(&mut self) -> Transcribe<'_, 'e> {
        Transcribe {
            enc: self.enc,
            recursion: self.recursion,
            whole_bytes: self.whole_bytes,
        }
    }
}

impl<'de> DeserializeSeed<'de> for Transcribe<'_, '_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.recursion.check().map_err(to_de)?;
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E: de::Error>(self, value: $type) -> Result<(), E> {
            self.enc.marshal(&value).map_err(to_de)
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
        visit_f32: f32, visit_str: &str
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<(), E> {
        if self.enc.depth() == 0 {
            *self.whole_bytes = Some(bytes.into());
        }
        self.enc.marshal(bytes).map_err(to_de)
    }

    /// A float keeps a fraction or an exponent, or a rounded integer could pass for an exact one.
    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        let written = match value.is_finite() {
            true => self.enc.write_token(Token::Number(&format!("{value:?}"))),
            false => self.enc.marshal(&value),
        };
        written.map_err(to_de)
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.enc.write_token(Token::Null).map_err(to_de)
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

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut elements: A) -> Result<(), A::Error> {
        self.enc.write_token(Token::BeginArray).map_err(to_de)?;
        while elements.next_element_seed(self.part())?.is_some() {}
        self.enc.write_token(Token::EndArray).map_err(to_de)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut members: A) -> Result<(), A::Error> {
        let mut name = members.next_key::<AnyName>()?;
        match name.as_ref().map(|name| name.0.as_str()) {
            Some(NUMBER) => {
                let text: String = members.next_value()?;
                return self.enc.write_token(Token::Number(&text)).map_err(to_de);
            }
            Some(TOML_DATE_TIME) if is_format::<A::Error>("toml") => {
                return members.next_value_seed(self);
            }
            _ => {}
        }
        self.enc.write_token(Token::BeginObject).map_err(to_de)?;
        while let Some(AnyName(text)) = name {
            self.enc.write_token(Token::String(&text)).map_err(to_de)?;
            members.next_value_seed(self.part())?;
            name = members.next_key()?;
        }
        self.enc.write_token(Token::EndObject).map_err(to_de)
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
