//! Conversions to and from serde_json's `Value`, and impls that let it be a field.

use alloc::string::ToString;

use serde_json::Value as Theirs;

use super::serde::ViaSerde;
use crate::error::{Error, ErrorKind, Result};
use crate::pointer::Pointer;
use crate::typed::adapter::replace;
use crate::typed::hooks::Presence;
use crate::typed::slot::write;
use crate::typed::target::read;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};
use crate::value::Repr;
use crate::value::{Number, Value};

/// Nothing is lost, unless serde_json's `arbitrary_precision` is on: a fraction then becomes the
/// nearest finite `f64`.
impl From<Theirs> for Value {
    fn from(value: Theirs) -> Self {
        match value {
            Theirs::Null => Self::Null,
            Theirs::Bool(value) => Self::Bool(value),
            Theirs::Number(number) => Self::Number(ours(&number)),
            Theirs::String(text) => Self::String(text),
            Theirs::Array(elements) => Self::Array(elements.into_iter().map(Self::from).collect()),
            Theirs::Object(members) => {
                let members = members.into_iter();
                Self::Object(
                    members
                        .map(|(name, value)| (name, Self::from(value)))
                        .collect(),
                )
            }
        }
    }
}

fn ours(number: &serde_json::Number) -> Number {
    let small = number.as_u64().map(Number::from);
    let small = small.or_else(|| number.as_i64().map(Number::from));
    small.unwrap_or_else(|| {
        let text = number.to_string();
        let limit = if text.starts_with('-') {
            f64::MIN
        } else {
            f64::MAX
        };
        text.parse().unwrap_or(Number(Repr::Float(limit)))
    })
}

/// Fails with [`ErrorKind::OutOfRange`] and a pointer at an integer that serde_json would round.
/// Members end up sorted, unless serde_json's `preserve_order` is on.
impl TryFrom<Value> for Theirs {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        convert(value).map_err(|pointer| {
            let message = "serde_json cannot hold the integer exactly";
            Error::new(ErrorKind::OutOfRange, message)
                .at(pointer, 0)
                .finish()
        })
    }
}

fn convert(value: Value) -> Result<Theirs, Pointer> {
    Ok(match value {
        Value::Null => Theirs::Null,
        Value::Bool(value) => Theirs::Bool(value),
        Value::Number(number) => Theirs::Number(theirs(&number).ok_or(Pointer::new())?),
        Value::String(text) => Theirs::String(text),
        Value::Array(elements) => {
            let mut converted = alloc::vec::Vec::with_capacity(elements.len());
            for (index, element) in elements.into_iter().enumerate() {
                converted.push(convert(element).map_err(|at| inside(&index.to_string(), at))?);
            }
            Theirs::Array(converted)
        }
        Value::Object(members) => {
            let mut converted = serde_json::Map::new();
            for (name, value) in members {
                let value = convert(value).map_err(|at| inside(&name, at))?;
                converted.insert(name, value);
            }
            Theirs::Object(converted)
        }
    })
}

#[cold]
fn inside(token: &str, mut pointer: Pointer) -> Pointer {
    let mut outer = Pointer::new();
    outer.push(token);
    pointer.prepend(&outer);
    pointer
}

fn theirs(number: &Number) -> Option<serde_json::Number> {
    match &number.0 {
        Repr::Unsigned(value) => Some((*value).into()),
        Repr::Negative(value) => Some((*value).into()),
        Repr::Float(value) => serde_json::Number::from_f64(*value),
        Repr::Big(text) => {
            let float = number.as_f64().and_then(serde_json::Number::from_f64);
            let mut candidates = text.parse().into_iter().chain(float);
            candidates.find(|candidate| ours(candidate) == *number)
        }
    }
}

crate::impls::floats::point_format!(Theirs);

impl JsonMarshal for Theirs {
    writes!(|value, enc, pos| write::<Self, ViaSerde>(enc, pos, value));
    crate::registrable!();

    fn is_json_zero(&self) -> bool {
        self.is_null()
    }

    fn __presence(&self) -> Presence {
        if self.is_null() {
            Presence::Empty
        } else {
            Presence::Present
        }
    }
}

impl<'de> JsonUnmarshal<'de> for Theirs {
    reads!('de, |dec, pos| read::<Self, ViaSerde>(dec, pos),
        merge |value, dec, pos| replace::<Self, ViaSerde>(value, dec, pos));
    default_is_zero!();
    crate::registrable!();
}
