//! Presents a string that has been read, as a member's name, a map's key or a unit variant.

use serde::de::value::{BorrowedStrDeserializer, StrDeserializer};
use serde::de::{Deserializer, Error as _, Expected, Unexpected, Visitor};

use super::super::conventions::RAW_VALUE;
use super::super::failure::{Failure, Outcome};
use super::number::Number;
use super::{forward, numbers, visit_entry};
use crate::error::ErrorKind;
use crate::text::decoder::Scanned;
use crate::typed::traits::JsonUnmarshalOwned;
use crate::wire::number::{Decimal, scan_whole};
use crate::wire::string::repair;

enum Text<'de, 'a> {
    Input(&'de str),
    Transient(&'a str),
}

pub(super) struct Name<'de, 'a> {
    text: Text<'de, 'a>,
    /// A member's name, whose spelling a raw value may ask for.
    member: Option<Scanned<'de, 'a>>,
    /// How many more options and newtypes it may lie in, since a type can be a cycle of them.
    wrappers: u8,
}

impl<'de, 'a> Name<'de, 'a> {
    #[inline(always)]
    pub(super) fn new(string: Scanned<'de, 'a>, is_member: bool) -> Self {
        Self {
            text: match string.borrowed() {
                Some(text) => Text::Input(text),
                None => Text::Transient(string.text()),
            },
            member: is_member.then_some(string),
            wrappers: 64,
        }
    }

    #[inline(always)]
    pub(super) fn as_str(&self) -> &str {
        let (Text::Input(text) | Text::Transient(text)) = self.text;
        text
    }

    fn inner(mut self) -> Outcome<Self> {
        let endless = || Failure::new(ErrorKind::TooDeep, "the type of a key is a cycle");
        self.wrappers = self.wrappers.checked_sub(1).ok_or_else(endless)?;
        Ok(self)
    }

    fn misfit(&self, expected: &dyn Expected) -> Failure {
        Failure::invalid_value(Unexpected::Str(self.as_str()), expected)
    }

    fn decimal(&self, expected: &dyn Expected) -> Outcome<Decimal> {
        scan_whole(self.as_str()).ok_or_else(|| self.misfit(expected))
    }

    fn integer<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        Number::integer(self.as_str(), &self.decimal(&visitor)?, false)?.visit(visitor)
    }

    fn own<T: JsonUnmarshalOwned>(self, expected: &dyn Expected) -> Outcome<T> {
        self.decimal(expected)?;
        Ok(crate::calls::unmarshal(self.as_str())?)
    }
}

impl<'de> Deserializer<'de> for Name<'de, '_> {
    type Error = Failure;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.text {
            Text::Input(text) => visitor.visit_borrowed_str(text),
            Text::Transient(text) => visitor.visit_str(text),
        }
    }

    numbers!();
    forward!(deserialize_bytes: deserialize_byte_buf());
    serde::forward_to_deserialize_any! {
        char str string unit unit_struct seq tuple tuple_struct map struct identifier ignored_any
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.as_str().parse() {
            Ok(value) => visitor.visit_bool(value),
            Err(_) => Err(self.misfit(&visitor)),
        }
    }

    fn deserialize_bytes<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        match self.text {
            Text::Input(text) => visitor.visit_borrowed_bytes(text.as_bytes()),
            Text::Transient(text) => visitor.visit_bytes(text.as_bytes()),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Outcome<V::Value> {
        visitor.visit_some(self.inner()?)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Outcome<V::Value> {
        let (RAW_VALUE, Some(member)) = (name, self.member) else {
            return visitor.visit_newtype_struct(self.inner()?);
        };
        let (spelling, input) = member.spelling();
        match input.and_then(|input| str::from_utf8(input).ok()) {
            Some(json) => visit_entry(name, BorrowedStrDeserializer::new(json), visitor),
            // Invalid UTF-8, where that is allowed, is replaced.
            None => visit_entry(name, &*repair(spelling), visitor),
        }
    }

    #[inline]
    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Outcome<V::Value> {
        match self.text {
            Text::Input(text) => visitor.visit_enum(BorrowedStrDeserializer::new(text)),
            Text::Transient(text) => visitor.visit_enum(StrDeserializer::new(text)),
        }
    }
}
