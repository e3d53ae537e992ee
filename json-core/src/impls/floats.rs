//! Floats, and the `nonfinite` and `point` formats.

use super::numbers::out_of_range;
use crate::error::{Error, ErrorKind, Result};
use crate::options::switches::{FORMAT_FLOAT_WITH_POINT, STRINGIFY_NUMBERS};
use crate::text::{Decoder, Encoder};
use crate::typed::adapter::{MarshalAs, Own, UnmarshalAs, quotable_numbers};
use crate::typed::format::NonFinite;
use crate::typed::hooks::Glance;
use crate::typed::read_facts::{Reuse, ScalarOf};
use crate::typed::traits::{JsonMarshal, JsonUnmarshal};
use crate::wire::float::{self, Float};
use crate::wire::number;

#[cfg_attr(not(debug_assertions), inline(always))]
fn write<F: Float>(enc: &mut Encoder<'_>, pos: usize, value: F) -> Result<usize> {
    if value.into().is_finite() {
        let end = enc.plain_float(pos, value);
        return Ok(enc.quote_if_stringified(pos, end));
    }
    let error = Error::new(ErrorKind::OutOfRange, "JSON has no NaN or infinity")
        .with_hint("`format = \"nonfinite\"` would write it as a string");
    Err(enc.reject(error, pos))
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read<F: Float>(dec: &mut Decoder<'_>, pos: usize) -> Result<(F, usize)> {
    if !dec.options.has(STRINGIFY_NUMBERS)
        && let Ok(decimal) = number::scan(dec.bytes(), pos)
        && decimal.end < dec.bytes().len()
        && let Some(value) = float::estimate(&decimal)
    {
        return Ok((value, decimal.end));
    }
    read_unusual(dec, pos)
}

#[inline(never)]
fn read_unusual<F: Float>(dec: &mut Decoder<'_>, pos: usize) -> Result<(F, usize)> {
    let (value, end) = dec.typed_number(pos, F::NAME, |text, decimal| {
        let value: F = float::estimate(decimal).unwrap_or_else(|| float::parse(text));
        let finite = value.into().is_finite().then_some(value);
        finite.ok_or_else(|| out_of_range(F::NAME))
    })?;
    Ok((value.unwrap_or(F::from_f64(0.0)), end))
}

const NON_FINITE: [(&str, f64); 3] = [
    ("NaN", f64::NAN),
    ("Infinity", f64::INFINITY),
    ("-Infinity", f64::NEG_INFINITY),
];

struct OrNamed;

impl<F: Float> MarshalAs<F> for OrNamed {
    writes_as!(|value: &F, enc, pos| {
        let wide: f64 = (*value).into();
        let is_it = |named: f64| named == wide || (named.is_nan() && wide.is_nan());
        match NON_FINITE.iter().find(|(_, named)| is_it(*named)) {
            Some((name, _)) => Ok(enc.string(pos, name)),
            None => write(enc, pos, *value),
        }
    });
}

impl<'de, F: Float> UnmarshalAs<'de, F> for OrNamed {
    reads_as!('de, F, |dec, pos, out| {
        if dec.byte(pos) != b'"' {
            return out.take(read(dec, pos));
        }
        let (text, span) = dec.string(pos)?;
        match NON_FINITE.iter().find(|(name, _)| *name == text) {
            Some((_, named)) => Ok(out.fill(F::from_f64(*named), span.end)),
            None => out.take(read(dec, span.quote)),
        }
    });
}

/// The type's own form, under `format_float_with_point`.
pub(crate) struct WithPoint;

impl<T: JsonMarshal + ?Sized> MarshalAs<T> for WithPoint {
    writes_as!(|value: &T, enc, pos| {
        enc.with_switches(FORMAT_FLOAT_WITH_POINT, true, |enc| {
            crate::typed::slot::write::<T, Own>(enc, pos, value)
        })
    });
}

/// Gives the `point` format to types that are floats or may hold some.
macro_rules! point_format {
    ($($type:ty),*) => {$(
        has_format!([] $type, $crate::typed::format::Point: $crate::impls::floats::WithPoint, $crate::typed::adapter::Own);
    )*};
}
pub(crate) use point_format;

macro_rules! floats {
    ($($type:ty: $facts:tt),*) => {$(
        impl JsonMarshal for $type {
            writes!(|value, enc, pos| write(enc, pos, *value));
            zero_when!(|value| *value == 0.0);
            // An `f32` has shorter digits than the same `f64`.
            scalar!(FLOAT, |value| match value.is_finite() && size_of::<Self>() == size_of::<f64>() {
                true => Glance::Float((*value).into()),
                false => Glance::Unknown,
            });
            crate::registrable!();
        }

        impl<'de> JsonUnmarshal<'de> for $type {
            reads!('de, |dec, pos| read(dec, pos), facts $facts);
            default_is_zero!();
            crate::registrable!();
        }

        has_format!([] $type, NonFinite: OrNamed);
        point_format!($type);
        quotable_numbers!($type);
        ranged!($type, $type, |number, bound| number.partial_cmp(bound));
        ranged!($type, i64, |number, bound| number.partial_cmp(&(*bound as $type)));
    )*};
}
floats!(f32: {}, f64: { scalar: ScalarOf::ITSELF, reuse: Reuse::ByMerging });
