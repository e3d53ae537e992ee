//! Presents a value's JSON to a serde format, as that format's own arrays, maps and scalars.

use alloc::string::String;
use alloc::vec::Vec;

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::as_serde::{Recursion, to_ser};
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::text::{Decoder, Token};
use crate::value::Number;

/// The values and names in the order of the text. Unlike a tree, it is dropped without recursion.
pub(super) struct Structure {
    items: Vec<Item>,
    recursion: Recursion,
}

enum Item {
    Null,
    Bool(bool),
    Unsigned(u128),
    Negative(i128),
    Float(f64),
    String(String),
    Array(Extent),
    Object(Extent),
}

#[derive(Clone, Copy, Default)]
struct Extent {
    /// How many names and values lie directly inside.
    len: usize,
    /// The index of the first item that does not lie inside.
    end: usize,
}

impl Structure {
    pub(super) fn of(marshal: &dyn Fn(&Options) -> Result<String>) -> Result<Self> {
        // The point tells a whole float from an integer. A float in quotes must not gain one.
        let text = marshal(&Options::new().format_float_with_point(true))?;
        let plain = text.contains(".0\"").then(|| marshal(&Options::new()));
        let plain = plain.transpose()?;
        let decoder = |text| Decoder::from_slice(text, &Options::new());
        let (mut dec, mut plain) = (decoder(&text), plain.as_ref().map(decoder));

        let (mut items, mut open) = (Vec::new(), Vec::<(usize, usize)>::new());
        while let Some(token) = dec.read_token()? {
            let plain = plain.as_mut().map(Decoder::read_token).transpose()?;
            let item = match (token, plain.flatten()) {
                (Token::EndArray | Token::EndObject, _) => {
                    let ((start, len), end) = (open.pop().unwrap_or_default(), items.len());
                    if let Item::Array(extent) | Item::Object(extent) = &mut items[start] {
                        *extent = Extent { len, end };
                    }
                    continue;
                }
                (Token::BeginArray, _) => Item::Array(Extent::default()),
                (Token::BeginObject, _) => Item::Object(Extent::default()),
                (Token::Null, _) => Item::Null,
                (Token::Bool(value), _) => Item::Bool(value),
                (Token::String(_), Some(Token::String(text))) | (Token::String(text), _) => {
                    Item::String(text.into())
                }
                (Token::Number(text), _) => number(text).ok_or_else(|| inexact(&dec))?,
            };
            if let Some((_, len)) = open.last_mut() {
                *len += 1;
            }
            if let Item::Array(_) | Item::Object(_) = item {
                open.push((items.len(), 0));
            }
            items.push(item);
        }
        let recursion = Recursion::new();
        Ok(Self { items, recursion })
    }
}

/// The number, unless serde's data model would change it.
fn number(text: &str) -> Option<Item> {
    let integer = text.parse().map(Item::Unsigned);
    let integer = integer.or_else(|_| text.parse().map(Item::Negative));
    let float = || text.parse::<Number>().ok()?.as_exact_f64();
    integer.ok().or_else(|| float().map(Item::Float))
}

#[cold]
fn inexact(dec: &Decoder<'_>) -> Error {
    let reason = "serde cannot hold the number exactly, unless it is written as a string";
    Error::new(ErrorKind::OutOfRange, reason).at(dec.pointer(), 0)
}

impl Serialize for Structure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Part(self, 0).serialize(serializer)
    }
}

/// The value or name with this index.
#[derive(Clone, Copy)]
struct Part<'a>(&'a Structure, usize);

impl Part<'_> {
    /// What lies directly inside this array or object.
    fn parts(self, extent: Extent) -> impl Iterator<Item = Self> {
        let next = |&Self(whole, index): &Self| match whole.items.get(index)? {
            Item::Array(extent) | Item::Object(extent) => Some(Self(whole, extent.end)),
            _ => Some(Self(whole, index + 1)),
        };
        core::iter::successors(Some(Self(self.0, self.1 + 1)), next).take(extent.len)
    }
}

impl Serialize for Part<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.recursion.check().map_err(to_ser)?;
        match self.0.items[self.1] {
            Item::Null => serializer.serialize_none(),
            Item::Bool(value) => serializer.serialize_bool(value),
            // Few formats take 128 bits.
            Item::Unsigned(value) => match value.try_into() {
                Ok(value) => serializer.serialize_u64(value),
                Err(_) => serializer.serialize_u128(value),
            },
            Item::Negative(value) => match value.try_into() {
                Ok(value) => serializer.serialize_i64(value),
                Err(_) => serializer.serialize_i128(value),
            },
            Item::Float(value) => serializer.serialize_f64(value),
            Item::String(ref text) => serializer.serialize_str(text),
            Item::Array(extent) => {
                let mut elements = serializer.serialize_seq(Some(extent.len))?;
                for element in self.parts(extent) {
                    elements.serialize_element(&element)?;
                }
                elements.end()
            }
            Item::Object(extent) => {
                let mut members = serializer.serialize_map(Some(extent.len / 2))?;
                let mut parts = self.parts(extent);
                while let (Some(name), Some(value)) = (parts.next(), parts.next()) {
                    members.serialize_entry(&name, &value)?;
                }
                members.end()
            }
        }
    }
}
