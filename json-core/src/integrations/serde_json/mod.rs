//! Conversions to and from serde_json's `Value`, and impls that let it be a field.

mod read;
mod write;

use alloc::string::ToString;

use serde_json::Value as Theirs;

use self::read::Numbers;
use crate::error::{Error, Result};
use crate::options::Options;
use crate::text::Decoder;
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};
use crate::value::{Map, Number, Repr, Value};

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
                    let places = place.as_array_mut().into_iter().flatten();
                    pending.extend(elements.into_iter().zip(places));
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
        let sign = if text.starts_with('-') { -1.0 } else { 1.0 };
        let infinite = Number(Repr::Float(sign * f64::INFINITY));
        text.parse().unwrap_or(infinite)
    })
}

/// Fails with `OutOfRange` and a pointer at a number that serde_json would change.
/// Fails with `TooDeep` if the thread has too little stack to drop the result.
/// Members end up sorted, unless serde_json's `preserve_order` is on.
impl TryFrom<Value> for Theirs {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        let unlimited = Options::new()
            .max_depth(usize::MAX)
            .max_value_bytes(usize::MAX);
        let with_points = unlimited.clone().format_float_with_point(true);
        let text = with_points.marshal(&value)?;
        let mut whole = Theirs::Null;
        Decoder::from_slice(&text, &unlimited).only_value(|dec, pos| {
            let end;
            (whole, end) = read::value(dec, pos, Numbers::Exact)?;
            Ok(end)
        })?;
        Ok(whole)
    }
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
    zero_when!(|value| value.is_null());
    crate::registrable!();
}

impl<'de> JsonUnmarshal<'de> for Theirs {
    reads!('de, |dec, pos| match dec.is_patch_of(pos, b'{') {
        true => dec.merge_as_text(pos, "null"),
        false => read::value(dec, pos, Numbers::Rounded),
    }, merge |value, dec, pos| dec.merge_tree(value, pos));
    default_is_zero!();
    crate::registrable!();
}
