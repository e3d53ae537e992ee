//! Reads an untagged enum of scalars with no trial, when the value plainly fits a variant and plainly
//! fits none before it.

use alloc::string::String;

use super::misfit::has_other_spellings;
use super::read_any;
use crate::error::Result;
use crate::options::switches::GENERAL_PATHS_ONLY;
use crate::table::model::Enum;
use crate::table::raw::{Read, Vacant};
use crate::text::Decoder;
use crate::typed::adapter::Own;
use crate::typed::scalar::{IsScalar, Scalar};
use crate::typed::target::{self, Filled};
use crate::typed::traits::JsonUnmarshal;
use crate::wire::{float, number};

#[inline(never)]
pub(super) fn read<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &Enum<Read>,
) -> Result<Filled<'s>> {
    if dec.options.has(GENERAL_PATHS_ONLY) || has_other_spellings(dec, &shape.keys) {
        return read_any(dec, pos, vacant);
    }
    match dec.byte(pos) {
        b'"' => read_whole::<String>(dec, pos, vacant, shape),
        b't' | b'f' => read_whole::<bool>(dec, pos, vacant, shape),
        b'-' | b'0'..=b'9' => read_number(dec, pos, vacant, shape),
        _ => read_any(dec, pos, vacant),
    }
}

/// The first variant that `is_wanted` or that is of a type about which nothing is known.
#[cfg_attr(not(debug_assertions), inline(always))]
fn first_of(shape: &Enum<Read>, is_wanted: impl Fn(Scalar) -> bool) -> Option<(usize, Scalar)> {
    let kinds = shape
        .variants
        .iter()
        .map(|variant| variant.table.fields[0].scalar());
    kinds
        .enumerate()
        .find(|&(_, kind)| kind == Scalar::Other || is_wanted(kind))
}

/// For a type that takes every valid value of its kind.
#[cfg_attr(not(debug_assertions), inline(always))]
fn read_whole<'s, 'de, V: IsScalar + JsonUnmarshal<'de>>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &Enum<Read>,
) -> Result<Filled<'s>> {
    match first_of(shape, |kind| kind == V::KIND) {
        Some((variant, kind)) if kind == V::KIND => {
            let (value, end) = target::read::<V, Own>(dec, pos)?;
            Ok(vacant.fill_scalar(variant, value, end))
        }
        _ => read_any(dec, pos, vacant),
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn read_number<'s, 'de>(
    dec: &mut Decoder<'de>,
    pos: usize,
    vacant: Vacant<'s, 'de>,
    shape: &Enum<Read>,
) -> Result<Filled<'s>> {
    let decimal = match number::scan(dec.bytes(), pos) {
        Ok(decimal) if decimal.end < dec.bytes().len() => decimal,
        _ => return read_any(dec, pos, vacant),
    };
    let is_wanted = |kind| match kind {
        Scalar::String | Scalar::Bool => false,
        kind => decimal.is_integer || kind == Scalar::F64,
    };
    // Whether `-0` is an integer depends on the type and its modes.
    let is_plain =
        decimal.digits < number::SAFE_DIGITS && (decimal.significand != 0 || !decimal.negative);
    let magnitude = is_plain.then_some(decimal.significand as i64);
    let integer = magnitude.map(|magnitude| {
        if decimal.negative {
            -magnitude
        } else {
            magnitude
        }
    });
    macro_rules! fill {
        ($variant:ident, $type:ty, $value:expr) => {
            if let Some(value) = $value {
                return Ok(vacant.fill_scalar::<$type>($variant, value, decimal.end));
            }
        };
        ($variant:ident, $type:ty) => {
            fill!(
                $variant,
                $type,
                integer.and_then(|integer| <$type>::try_from(integer).ok())
            )
        };
    }
    match first_of(shape, is_wanted) {
        Some((variant, Scalar::F64)) => fill!(variant, f64, float::estimate(&decimal)),
        Some((variant, Scalar::I64)) => fill!(variant, i64, integer),
        Some((variant, Scalar::U64)) => fill!(variant, u64),
        Some((variant, Scalar::I32)) => fill!(variant, i32),
        Some((variant, Scalar::U32)) => fill!(variant, u32),
        _ => {}
    }
    read_any(dec, pos, vacant)
}
