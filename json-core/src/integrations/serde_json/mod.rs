//! Conversions to and from serde_json's `Value`, and impls that let it be a field.

mod read;
mod write;

use alloc::string::ToString;
use alloc::vec::Vec;

use serde_json::Value as Theirs;

use crate::error::{Error, ErrorKind, Result};
use crate::pointer::Pointer;
use crate::text::stack_budget::StackBudget;
use crate::typed::hooks::Presence;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};
use crate::value::Repr;
use crate::value::depth::DropRoom;
use crate::value::{Map, Number, Value};

/// Nothing is lost, unless serde_json's `arbitrary_precision` has let in a float beyond the range of
/// `f64`. That becomes an infinity, which cannot be marshalled.
impl From<Theirs> for Value {
    fn from(value: Theirs) -> Self {
        let mut whole = Self::Null;
        let mut pending = alloc::vec![(value, &mut whole)];
        while let Some((value, place)) = pending.pop() {
            match value {
                Theirs::Null => {}
                Theirs::Bool(value) => *place = Self::Bool(value),
                Theirs::Number(number) => *place = Self::Number(ours(&number)),
                Theirs::String(text) => *place = Self::String(text),
                Theirs::Array(elements) => {
                    *place = Self::Array(elements.iter().map(|_| Self::Null).collect());
                    pending.extend(
                        elements
                            .into_iter()
                            .zip(place.as_array_mut().into_iter().flatten()),
                    );
                }
                Theirs::Object(members) => {
                    *place = Self::Object(members.keys().map(|name| (name, Self::Null)).collect());
                    let places = place.as_object_mut().into_iter().flat_map(Map::values_mut);
                    pending.extend(members.into_iter().map(|(_, value)| value).zip(places));
                }
            }
        }
        whole
    }
}

fn ours(number: &serde_json::Number) -> Number {
    let small = number.as_u64().map(Number::from);
    let small = small.or_else(|| number.as_i64().map(Number::from));
    small.unwrap_or_else(|| {
        let text = number.to_string();
        let limit = if text.starts_with('-') {
            f64::NEG_INFINITY
        } else {
            f64::INFINITY
        };
        text.parse().unwrap_or(Number(Repr::Float(limit)))
    })
}

/// Fails with [`ErrorKind::OutOfRange`] and a pointer at a number that serde_json would change.
/// Fails with [`ErrorKind::TooDeep`] if the thread has too little stack to drop the result.
/// Members end up sorted, unless serde_json's `preserve_order` is on.
impl TryFrom<Value> for Theirs {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        let mut whole = Theirs::Null;
        let (budget, _) = StackBudget::begin(usize::MAX);
        let mut room = DropRoom::new(budget, read::DROP_BYTES_PER_LEVEL);
        // Each value waits with its depth and its token, and `path` leads to the one in hand.
        let mut pending = alloc::vec![(&value, &mut whole, 0, Token::Root)];
        let mut path = Vec::new();
        while let Some((value, place, depth, token)) = pending.pop() {
            path.truncate(depth);
            path.push(token);
            *place = one_level(value, depth, &mut room).map_err(|error| at(&path, error))?;
            let first = pending.len();
            match (value, place) {
                (Value::Array(elements), Theirs::Array(places)) => {
                    let pairs = elements.iter().zip(places).enumerate();
                    pending.extend(pairs.map(|(index, (element, place))| {
                        (element, place, depth + 1, Token::Index(index))
                    }));
                }
                (Value::Object(members), Theirs::Object(places)) => {
                    pending.extend(places.iter_mut().filter_map(|(name, place)| {
                        let (name, member) = members.get_key_value(name)?;
                        Some((member, place, depth + 1, Token::Name(name)))
                    }));
                }
                _ => {}
            }
            pending[first..].reverse();
        }
        Ok(whole)
    }
}

enum Token<'a> {
    Root,
    Index(usize),
    Name(&'a str),
}

/// Converts a scalar, or a container with `null` for each of its items.
fn one_level(value: &Value, depth: usize, room: &mut DropRoom) -> Result<Theirs> {
    if value.is_array() || value.is_object() {
        room.enter(depth)?;
    }
    Ok(match value {
        Value::Null => Theirs::Null,
        Value::Bool(value) => Theirs::Bool(*value),
        Value::Number(number) => Theirs::Number(theirs(number).ok_or_else(|| {
            Error::new(
                ErrorKind::OutOfRange,
                "serde_json cannot hold the number exactly",
            )
        })?),
        Value::String(text) => Theirs::String(text.clone()),
        Value::Array(elements) => Theirs::Array(alloc::vec![Theirs::Null; elements.len()]),
        Value::Object(members) => Theirs::Object(
            members
                .keys()
                .map(|name| (name.into(), Theirs::Null))
                .collect(),
        ),
    })
}

#[cold]
fn at(path: &[Token<'_>], error: Error) -> Error {
    let mut pointer = Pointer::new();
    for token in path {
        match token {
            Token::Root => {}
            Token::Index(index) => pointer.push(&index.to_string()),
            Token::Name(name) => pointer.push(name),
        }
    }
    error.at(pointer, 0).finish()
}

fn theirs(number: &Number) -> Option<serde_json::Number> {
    match &number.0 {
        Repr::Unsigned(value) => Some((*value).into()),
        Repr::Negative(value) => Some((*value).into()),
        Repr::Float(value) => serde_json::Number::from_f64(*value),
        Repr::Decimal(_) | Repr::Big(_) => {
            let float = number
                .as_spelled_f64()
                .and_then(serde_json::Number::from_f64);
            let whole = || number.to_string().parse().ok();
            float.or_else(|| whole().filter(|whole| ours(whole) == *number))
        }
    }
}

crate::impls::floats::point_format!(Theirs);

impl JsonMarshal for Theirs {
    writes!(|value, enc, pos| write::value(enc, pos, value));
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
    reads!('de, |dec, pos| match dec.is_patch_of(pos, b'{') {
        true => dec.merge_as_text(pos, "null"),
        false => read::value(dec, pos),
    }, merge |value, dec, pos| dec.merge_tree(value, pos));
    default_is_zero!();
    crate::registrable!();
}
