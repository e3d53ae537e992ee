//! Presents a value's JSON to a serde format, as that format's own arrays, maps and scalars.

use alloc::string::String;

use serde::ser::{Serialize, Serializer};

use super::as_serde::{Recursion, to_ser};
use crate::calls::unmarshal;
use crate::error::{Error, ErrorKind, Result};
use crate::options::Options;
use crate::text::{Decoder, Token};
use crate::value::{Number, Value};

pub(super) fn serialize<S: Serializer>(
    marshal: &dyn Fn(&Options) -> Result<String>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let (value, plain) = trees(marshal).map_err(to_ser)?;
    let plain = plain.as_ref().unwrap_or(&value);
    Structure(&value, plain, &Recursion::new()).serialize(serializer)
}

/// The value with a point in each float, which tells it from an integer. A float in quotes must not
/// gain one, so if there may be any, also the value without.
fn trees(marshal: &dyn Fn(&Options) -> Result<String>) -> Result<(Value, Option<Value>)> {
    let text = marshal(&Options::new().format_float_with_point(true))?;
    let mut dec = Decoder::from_slice(&text, &Options::new());
    while let Some(token) = dec.read_token()? {
        if matches!(token, Token::Number(number) if !fits_serde(number)) {
            let reason = "serde cannot hold the number exactly, unless it is written as a string";
            return Err(Error::new(ErrorKind::OutOfRange, reason).at(dec.pointer(), 0));
        }
    }
    let plain = (text.contains(".0\"")).then(|| unmarshal(&marshal(&Options::new())?));
    Ok((unmarshal(&text)?, plain.transpose()?))
}

fn fits_serde(number: &str) -> bool {
    number.parse::<i128>().is_ok()
        || number.parse::<u128>().is_ok()
        || (number.parse::<Number>()).is_ok_and(|number| number.as_exact_f64().is_some())
}

/// Takes its numbers from the first tree, and its strings and names from the second.
struct Structure<'a>(&'a Value, &'a Value, &'a Recursion);

impl Serialize for Structure<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.2.check().map_err(to_ser)?;
        let part = |(value, plain)| Structure(value, plain, self.2);
        match (self.0, self.1) {
            (Value::Number(number), _) => serialize_number(number, serializer),
            (Value::Bool(value), _) => serializer.serialize_bool(*value),
            (_, Value::String(text)) => serializer.serialize_str(text),
            (Value::Array(elements), Value::Array(plain)) => {
                serializer.collect_seq(elements.iter().zip(plain).map(part))
            }
            (Value::Object(members), Value::Object(plain)) => {
                let values = members.values().zip(plain.values()).map(part);
                serializer.collect_map(plain.keys().zip(values))
            }
            _ => serializer.serialize_none(),
        }
    }
}

/// Few formats take 128 bits, so those come last.
fn serialize_number<S: Serializer>(number: &Number, serializer: S) -> Result<S::Ok, S::Error> {
    let (wide, signed_wide) = (number.as_u128(), number.as_i128());
    match (number.as_u64(), number.as_i64(), wide, signed_wide) {
        (Some(value), ..) => serializer.serialize_u64(value),
        (_, Some(value), ..) => serializer.serialize_i64(value),
        (.., Some(value), _) => serializer.serialize_u128(value),
        (.., Some(value)) => serializer.serialize_i128(value),
        _ => serializer.serialize_f64(number.as_f64().unwrap_or(f64::NAN)),
    }
}
